/** A table's page: the bar, story, prompt and buttons that surround each of its stages. */

/** @import {Child} from "./dom.js" */
/** @import {Action, Intent, PageView, TableView, View} from "./types.js" */
import { choiceKey, drawChoice } from "./choices.js";
import { drawButton, followLearner } from "./cues.js";
import { focusOn, h, text, word } from "./dom.js";
import { react } from "./effects.js";
import { drawFelt, pileAction } from "./felt.js";
import { narrate } from "./narrator.js";
import { drawEmoji, drawOffer, drawPlayer } from "./player.js";
import { drawResults } from "./results.js";
import { drawRoom } from "./room.js";
import { isMuted } from "./sounds.js";

const IN_THE_BAR = ["leave", "menu"];
const GOLD = ["ready", "rematch", "take_seat", "skip_to_end", "results", "carry_on"];
/** These are gold only while they are the way to be playing soonest, which is when they take Enter. */
const GOLD_WITH_ENTER = ["join_others", "own_table", "add_bot", "tournament"];

/**
 * @param {TableView} table
 * @param {View} view
 * @param {Child} corner what a projector shows in place of the buttons, since it has no controls
 */
export function drawTable(table, view, corner = null) {
  const projector = Boolean(corner);
  const covered = isCovered(view);
  const { felt, room, results } = table;
  const prompt = h("p.prompt", { id: "prompt", "data-prompt": true, "data-yours": table.awaits_you }, [
    drawEmoji("span", table.prompt_picture),
    h("span", {}, table.prompt.text),
    text("b.countdown", table.countdown),
  ]);
  const story = [...table.story.map((line) => line.text), covered ? "" : view.notice].filter(Boolean);
  const answering = table.choice?.kind === "answer";
  return h("div.table", { "data-stage": table.stage, "data-answering": answering, inert: covered }, [
    drawBar(table, view, projector),
    h("div.notices", {}, [felt && drawRules(felt.rules.slice(0, projector ? 3 : 2)), drawHoldup(table, answering)]),
    felt && drawFelt(table, felt, [prompt, table.choice && drawChoice(table.choice, felt.numbers)]),
    !felt && h("div.stage", {}, [room && drawRoom(room), results && drawResults(results, table.celebration), prompt]),
    h("div.notes", {}, [text("p.elsewhere", table.elsewhere), !covered && drawOffer(view.player)]),
    drawStory(story),
    corner || (!answering && drawActions(table)),
  ]);
}

/** @param {TableView} table @param {View} view @param {boolean} projector */
function drawBar(table, view, projector) {
  const [leave, menu] = IN_THE_BAR.map((id) => {
    const action = table.actions.find((each) => each.id === id);
    return action && !projector && h(`button.icon.${id}`, { "data-action": id, "aria-label": action.label });
  });
  // A keypad takes the place of the row of buttons, so help moves up here.
  const help = table.choice?.kind === "answer" && table.actions.find(({ id }) => id === "help");
  const sound = { "data-local": "sound", "aria-label": word("sound"), "aria-pressed": String(!isMuted()) };
  return h("div.bar", {}, [
    leave,
    h("div.heading", {}, [text("h2", table.title), text("p", [...table.facts].reverse().join(" · "))]),
    drawPlayer(view.player),
    !projector && help && h("button.icon.help", { "data-action": "help", "aria-label": help.label }, "?"),
    !projector && !help && h("button.icon.sound", sound),
    menu,
  ]);
}

/** Draws the most important of the rules that hold all match long. Help has them all. @param {string[]} rules */
function drawRules(rules) {
  return h("p.rules", {}, [drawEmoji("span", "📖"), h("span", {}, rules.join(" · "))]);
}

/**
 * Draws what holds the match up. A keypad hides the row of buttons, so the one for an offer to finish comes here.
 * @param {TableView} table
 * @param {boolean} answering
 */
function drawHoldup({ holdup, actions }, answering) {
  if (!holdup) return null;
  const finish = answering && actions.find(({ id, main }) => id === "finish" && main);
  const button = finish && h("button.button", { "data-action": "finish" }, finish.label);
  return h("p.holdup", {}, [h("span", {}, holdup), button]);
}

/** @param {string[]} lines oldest first */
function drawStory(lines) {
  const [latest, ...earlier] = lines.map((line) => text("p", line)).reverse();
  return h("div.story", { "aria-hidden": "true" }, [h("div", {}, [latest, h("div.earlier", {}, earlier)])]);
}

/** @param {TableView} table */
function drawActions(table) {
  const onPiles = table.felt?.seats.map((seat) => pileAction(table, seat)) ?? [];
  const shown = table.actions.filter((each) => each.main && !IN_THE_BAR.includes(each.id) && !onPiles.includes(each));
  const first = shown[0];
  const hasGold = first && (GOLD.includes(first.id) || leads(first) || table.choice !== null);
  /** @param {Action} action */
  const button = (action) => {
    const { id, label, key_name, icon } = action;
    const gold = Boolean(hasGold) && action === first;
    const awaited = gold && !table.choice && (table.awaits_you || id === "carry_on" || id === "results");
    const props = { key: id, "data-action": id, "data-gold": gold, "data-key": key_name };
    return drawButton(props, icon, label, awaited);
  };
  // While the others are awaited, the gold button's place stays empty, so that a second tap there does nothing.
  const gap = !hasGold && !table.felt && !table.awaits_you && h("div.no-gold");
  return h("div.actions", {}, [gap, ...shown.map(button)]);
}

/** Whether Enter makes this action the way to be playing soonest. @param {Action} action */
function leads({ id, keys }) {
  return GOLD_WITH_ENTER.includes(id) && keys.includes("enter");
}

/** Whether another page lies over the table. @param {View} view */
function isCovered({ pages }) {
  return pages.length > 1;
}

/** @param {TableView} table @param {string} key @returns {Intent | null} */
export function tableKey({ actions, choice }, key) {
  if (key === "escape") return { type: "back" };
  const action = actions.find(({ keys }) => keys.includes(key));
  const inChoice = choice && choiceKey(choice, key);
  if (inChoice) return inChoice;
  const mayBeTyping = choice?.kind === "answer" && key.length === 1;
  if (action) return { type: "do", action: action.id, ...(mayBeTyping && { key }) };
  return mayBeTyping ? { type: "sign", sign: key } : null;
}

/** Gives the focus back to the player's pile once another page has closed. @param {PageView} [topBefore] */
export function focusTable(topBefore) {
  if (topBefore && topBefore.type !== "table") focusOn("[data-pile]");
}

/** @param {TableView | null} before @param {TableView | null} now @param {View} view */
export function tableChanged(before, now, view) {
  if (now) narrate(now, view.id, isCovered(view));
  react(before, now);
  followLearner(before, now, view);
  scrollToNews(before, now);
}

/**
 * Brings a new stage's top, or a new question, into sight. This matters when large text makes the table scroll.
 * @param {TableView | null} before @param {TableView | null} now
 */
function scrollToNews(before, now) {
  if (before?.stage !== now?.stage) document.querySelector(".table")?.scrollTo(0, 0);
  if (now?.choice && !before?.choice) document.querySelector(".question")?.scrollIntoView({ block: "end" });
}
