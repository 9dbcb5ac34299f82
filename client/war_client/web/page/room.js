/** People gathering: the waiting room, and the invitation on a television. */

/** @import {Chair, ScreenView, WaitingRoomView} from "./types.js" */
import { h, text, word } from "./dom.js";
import { drawLogo, drawQrCode } from "./pieces.js";
import { drawEmoji } from "./player.js";

/** @param {WaitingRoomView} room */
export function drawRoom({ about, chairs, invitation, code }) {
  return h("div.room", {}, [
    h("p.about", {}, about),
    drawChairs(chairs),
    chairs.some((chair) => !chair.taken) &&
      h("div.invitation", {}, [
        drawQrCode("", code),
        h(
          "div",
          {},
          invitation.map((line) => text("p", line)),
        ),
      ]),
  ]);
}

/** @param {ScreenView} screen */
export function drawInvitation({ invitation, link, table }) {
  return h("div.gathering", {}, [
    drawQrCode(link),
    h("div.welcome", {}, [
      drawLogo(),
      h("h2", {}, table?.title || word("name")),
      text("p", invitation?.call ?? ""),
      text("p.address", link),
      table?.room && drawChairs(table.room.chairs),
      table && h("p", { "data-prompt": true }, table.prompt.text),
    ]),
  ]);
}

/** @param {Chair[]} chairs */
function drawChairs(chairs) {
  const drawn = chairs.map(({ name, taken, state, animal, state_picture }, index) =>
    h("li.chair", { key: name, "data-seat": index, "data-taken": taken, "--colour": `var(--seat${index})` }, [
      h("span.avatar", { "aria-hidden": "true" }, taken ? animal || ([...name][0] ?? "") : "🪑"),
      h("b.name", {}, name),
      state && h("span.state", {}, [drawEmoji("span", state_picture), h("span", {}, state)]),
    ]),
  );
  return h("ul.chairs", {}, drawn);
}
