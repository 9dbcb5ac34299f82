/** The shapes of presenter/screen_view.py, which says what each field means. */

/**
 * @typedef {{name: string, place: string, note: string, figures: string[], mark: string, share: number | null}} Line
 * @typedef {{caption: string, headings: string[], lines: Line[], matches: Line[][], fed_from: string,
 *   minor: boolean}} Column
 * @typedef {{columns: Column[], caption: string}} Page
 * @typedef {{place: number, names: string[], detail: string}} Step
 * @typedef {{call: string, address: string}} Invitation
 * @typedef {{kind: string, title: string, about: string, figure: string, figure_label: string, footnote: string,
 *   invitation: Invitation | null, podium: Step[], pages: Page[], page_seconds: number, alert: string}} ScreenView
 * @typedef {import("./types.js").View & {screen?: ScreenView | null}} ProjectorView
 */

export {};
