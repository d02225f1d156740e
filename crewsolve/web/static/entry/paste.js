// An attempt that is typed, pasted, or in a file.
/** @import {Context, Screen} from "../types.js" */
import { link, visit } from "../address.js";
import { guarded } from "../overlays.js";
import { ask, messageOf } from "../server.js";
import { h } from "../table/dom.js";

const MOST_BYTES = 1_000_000;
const EXAMPLE = `mission: 3

hands:
  North: P3 B2 B8 G4 G5 …
  East:  P1 P2 P8 P9 B4 …
  South: P6 P7 B1 B3 B5 …
  West:  rest

tasks:
  South: Y3(2)
  West:  Y7(1)

tricks:
  P7 P5 P3 P9`;

/** @type {(context: Context) => Screen} */
export function pasteScreen(context) {
  let text = "";
  let fault = "";

  /** @param {() => Promise<object>} read */
  const send = (read) =>
    guarded(async () => {
      try {
        const { name, hasBoard } = await ask("paste", await read());
        visit(hasBoard ? link("board", name) : link(""));
      } catch (error) {
        fault = messageOf(error);
        context.redraw();
      }
    })();

  /** @param {{target: HTMLInputElement}} event */
  const onFile = ({ target }) =>
    send(async () => {
      const file = target.files?.[0] ?? new Blob();
      if (file.size > MOST_BYTES) throw new Error("This is over 1 MB, and no attempt is.");
      // The bytes go as they are, since the server knows more encodings than the browser would guess.
      const bytes = new Uint8Array(await file.arrayBuffer());
      return { text: Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""), bytes: true };
    });

  const view = () =>
    h(
      "div.stack.narrow",
      {},
      h("h1", {}, "Paste or open an attempt"),
      h("textarea", {
        placeholder: EXAMPLE,
        spellcheck: "false",
        autocapitalize: "off",
        "aria-label": "The attempt, typed or as JSON",
        oninput: (/** @type {{target: HTMLTextAreaElement}} */ { target }) => {
          text = target.value;
        },
      }),
      h("p.error", { role: "alert" }, fault),
      h(
        "div.buttons",
        {},
        h("label.button", {}, "Open a file", h("input.unseen-input", { type: "file", onchange: onFile })),
        h("button.button.primary", { onclick: () => send(async () => ({ text })) }, "Review"),
      ),
    );
  return { view };
}
