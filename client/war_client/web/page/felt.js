/** A match in play: the seats, and the pot or the house between them. */

/** @import {Child} from "./dom.js" */
/** @import {FeltView, HouseView, SeatView, Status, SumView, TableView} from "./types.js" */
import { cardBack, chipStack } from "./cards.js";
import { drawPileHand } from "./cues.js";
import { h, text, word } from "./dom.js";
import { drawFan, drawNumber } from "./pieces.js";
import { drawEmoji } from "./player.js";

/** An emoji for each tag that a child needs to understand. @type {Record<string, string | undefined>} */
const STATUS_PICTURES = { thinking: "⏳", ready: "✅", away: "💤", left: "🚪", stand_in: "🤖" };

/** The action that a tap on this seat's pile means just now, if any. @param {TableView} table @param {SeatView} seat */
export function pileAction(table, seat) {
  if (table.choice || !(seat.you || seat.flip)) return undefined;
  return table.actions.find(({ id }) => id === seat.flip || id === "flip" || id === "results");
}

/** @param {TableView} table @param {FeltView} felt @param {Child[]} question the prompt, and any choice */
export function drawFelt(table, felt, question) {
  const { seats, house } = felt;
  const own = seats.filter((seat) => seat.you || seat.flip === "flip_first");
  const opposite = seats.filter((seat) => seat.flip === "flip_second");
  const near = own.length ? own : seats.slice(house ? 0 : Math.ceil(seats.length / 2));
  const far = seats.filter((seat) => !near.includes(seat) && !opposite.includes(seat));
  /** @param {string} tag @param {SeatView[]} some */
  const row = (tag, some) =>
    some.length > 0 &&
    h(
      tag,
      {},
      some.map((seat) => drawSeat(table, felt, seat)),
    );
  const props = {
    "data-shared": opposite.length > 0,
    "data-war": felt.pot?.kind === "war",
    "data-rescue": felt.pot?.kind === "rescue",
    "data-decided": seats.some((seat) => seat.won),
    "data-last-round": seats.some((seat) => seat.laid_when),
    "data-asking": table.choice !== null,
    "--seats": seats.length,
  };
  return h("div.felt", props, [
    row("div.row.opposite", opposite),
    opposite.length > 0 && h("p.across", { "aria-hidden": "true" }, felt.pot?.text ?? ""),
    row("div.row.far", far),
    house ? drawHouse(house, felt.round) : drawPot(felt),
    h("div.question", {}, question),
    row("div.row.near", near),
  ]);
}

/** @param {TableView} table @param {FeltView} felt @param {SeatView} seat */
function drawSeat(table, felt, seat) {
  const index = felt.seats.indexOf(seat);
  const props = {
    key: index,
    "data-seat": index,
    "data-won": seat.won,
    "data-sitting-out": seat.status?.kind === "sitting_out",
    "--colour": `var(--seat${index})`,
  };
  const { status, gain } = seat;
  return h("div.seat", props, [
    h("p.plate", {}, [
      h("span.who", {}, [drawEmoji("span", seat.animal), h("b.name", {}, seat.name)]),
      h("span.count", {}, seat.count_text),
      text("span.count.score", seat.score_text),
      seat.you && h("span.unseen", {}, word("you")),
    ]),
    h("div.cards", {}, [
      h("div.place", {}, [
        drawPile(table, felt, seat),
        h("div.played", {}, [
          drawFan("div.laid", [...Array(seat.staked).fill(0), ...seat.laid], felt.round, felt.cards_up, felt.numbers),
          gain && h("b.gain", { key: `${felt.round} ${gain.text}`, "data-loss": gain.loss }, gain.text),
        ]),
      ]),
    ]),
    seat.prisoners.length > 0 && drawFan("div.prisoners", [...seat.prisoners].reverse(), 0, 1, felt.numbers),
    seat.sum ? drawSum(seat.sum) : felt.has_sums && h("p.no-sum"),
    h("p.tags", {}, [
      status && status.kind !== "online" && drawStatus(status),
      text("span.status", seat.laid_when),
      text("span.staked", seat.staked_text),
    ]),
  ]);
}

/** @param {Status} status */
function drawStatus({ kind, text: words }) {
  return h("span.status", { "data-kind": kind }, [
    drawEmoji("span", STATUS_PICTURES[kind] ?? ""),
    h("span", {}, words),
  ]);
}

/** @param {SumView} sum */
function drawSum({ fact, remark, right }) {
  return h("p.sum", { key: fact, "data-right": right }, [h("b", {}, fact), text("span.remark", remark)]);
}

/** @param {TableView} table @param {FeltView} felt @param {SeatView} seat */
function drawPile(table, felt, seat) {
  const picture = felt.house
    ? h("span.chips", { key: seat.thickness }, () => chipStack(seat.thickness))
    : h("span.piece", { "--thickness": seat.thickness }, cardBack);
  const action = pileAction(table, seat);
  const onABreak = table.actions.some(({ id }) => id === "carry_on");
  const isDue = table.awaits_you && !onABreak && seat.status?.kind !== "ready";
  const awaited = action !== undefined && (action.id === "results" || isDue);
  const hand = awaited && drawPileHand(`${felt.round} ${seat.laid.length}`);
  const stack = [h("span.stack", { "data-empty": seat.count === 0 }, [picture, hand])];
  if (!(seat.you || seat.flip)) return h("div.pile", {}, stack);
  const props = {
    "data-pile": action !== undefined,
    "data-action": action?.id,
    "data-awaited": awaited,
    "aria-label": action?.label ?? seat.count_text,
    "aria-disabled": action ? null : "true",
  };
  return h("button.pile", props, [...stack, h("span.key-name", { "data-key": action?.key_name })]);
}

/** @param {FeltView} felt */
function drawPot({ pot, beat, round, number }) {
  const lines = pot?.text.split("\n") ?? [""];
  const pictures = pot?.pictures ?? [];
  const drawn = lines.map((line, index) =>
    h("span.line", {}, [drawEmoji("span", pictures[index] ?? ""), h("span", {}, line)]),
  );
  const props = {
    key: `${round} ${beat} ${pot?.kind}`,
    "data-kind": pot?.kind,
    "data-beat": beat,
    "--beat": beat,
    "--letters": Math.max(...lines.map((line, index) => line.length + 1.5 * (pictures[index] ?? "").length)),
    "--lines": lines.length,
  };
  return h("div.middle", { "data-number": number !== null }, [
    number && drawNumber(number),
    pot && h("p.pot", props, drawn),
    pot && beat === null && text("p.why", pot.why),
  ]);
}

/** @param {HouseView} house @param {number} round */
function drawHouse({ name, card, banner }, round) {
  return h("div.middle.house", {}, [
    h("b", {}, name),
    drawFan("div.laid", [card], round),
    h("p.pot", { "data-kind": "war" }, banner),
  ]);
}
