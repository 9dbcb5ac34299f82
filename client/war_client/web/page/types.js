/** The shapes of presenter/view.py, presenter/intents.py and web/visitor.py, which say what each field means. */

/**
 * @typedef {{text: string, spoken: string}} Wording
 * @typedef {Wording & {number: number}} StoryLine
 * @typedef {{id: string, label: string, keys: string[], main: boolean}} Action
 * @typedef {{id: string, label: string, detail: string, download: string}} Item
 * @typedef {{caption: string, headings: string[], rows: string[][], yours: number | null}} Board
 * @typedef {{title: string, text: string[], items: Item[], cursor: number, typed: boolean, default: string,
 *   closable: boolean, boards: Board[]}} MenuView
 * @typedef {{label: string, card: number}} Option
 * @typedef {{kind: "one" | "order" | "amounts" | "answer", options: Option[], cursor: number, warning: string,
 *   question: string, typed: string, fraction: boolean}} ChoiceView
 * @typedef {{fact: string, remark: string, right: boolean}} SumView
 * @typedef {{name: string, you: boolean, status: {kind: string, text: string} | null, out: boolean, count: number,
 *   count_text: string, score_text: string, thickness: number, laid: number[], won: boolean,
 *   gain: {text: string, loss: boolean} | null, prisoners: number[], staked: number, staked_text: string,
 *   flip: string | null, sum: SumView | null}} SeatView
 * @typedef {{kind: "held" | "war" | "stakes" | "taken", text: string, count: number, why: string}} PotView
 * @typedef {{name: string, card: number, banner: string}} HouseView
 * @typedef {{seats: SeatView[], pot: PotView | null, house: HouseView | null, beat: number | null, rules: string[],
 *   round: number, cards_up: number}} FeltView
 * @typedef {{name: string, taken: boolean, state: string}} Chair
 * @typedef {{about: string, invitation: string[], chairs: Chair[]}} WaitingRoomView
 * @typedef {{seat: number, place: string, name: string, count_text: string, wins_text: string,
 *   rematch_text: string, score_text: string}} Placing
 * @typedef {{samples: number[][], zero_is_out: boolean, axis: string, title: string}} Chart
 * @typedef {{headline: string, placings: Placing[], facts: string[], verdict: string, verified: boolean, code: string,
 *   chart: Chart | null, spoken: string[], practice: string[]}} ResultsView
 * @typedef {{stage: "waiting" | "playing" | "results", title: string, facts: string[], room: WaitingRoomView | null,
 *   felt: FeltView | null, results: ResultsView | null, story: StoryLine[], prompt: Wording, countdown: string,
 *   choice: ChoiceView | null, actions: Action[], standing: string, alert: string, auto: boolean, awaits_you: boolean,
 *   celebration: {text: string} | null, rings: number}} TableView
 * @typedef {{id: number, notice: string, menu: MenuView | null, table: TableView | null, ready: boolean}} View
 * @typedef {{view?: View, refusal?: string, retry?: boolean, afresh?: string}} Update
 * @typedef {{type: string, [field: string]: string | number}} Intent Without the id of the view that it answers.
 */

export {};
