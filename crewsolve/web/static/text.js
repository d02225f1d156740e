// An attempt as text: pasted, from a file, or stored. How it is read shows before it is saved.
/** @import {Fault, Read, Reading} from "./payloads.js" */
/** @import {Context, Screen} from "./types.js" */
/** @import {View} from "./table/dom.js" */
import { link, visit } from "./address.js";
import { kept } from "./kept.js";
import { discardButton } from "./logbook.js";
import { guarded } from "./overlays.js";
import { Awaited, ask, faultView, messageOf, waiting } from "./server.js";
import { classes, h } from "./table/dom.js";

const MOST_BYTES = 1_000_000;
const TYPING_MS = 400;
const READINGS_SHOWN = 30; // And every one with a fault.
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
export function textScreen(context) {
  const { name, signal, redraw } = context;
  const draft = kept(localStorage, `draft:${name}`, { text: "", version: "" });
  const stored = name ? new Awaited(context, "text", { name }) : undefined;
  let text = "";
  /** @type {Read | undefined} */
  let read;
  let error = "";
  let typing = 0;

  /** @type {(typed: string, wait?: number) => void} */
  function setText(typed, wait = 0) {
    [text, error] = [typed, ""];
    draft.set({ text, version: stored?.value?.version ?? "" });
    clearTimeout(typing);
    if (text.trim()) typing = setTimeout(() => readText({ text }), wait);
    redraw();
  }

  /** @param {{text: string, bytes?: boolean}} body */
  async function readText(body) {
    try {
      const answer = await ask("text/read", body, signal);
      if (body.bytes || answer.text === text) read = answer;
      if (body.bytes) setText(answer.text);
    } catch (failure) {
      error = messageOf(failure);
    }
    if (!signal.aborted) redraw();
  }

  /** @param {{target: HTMLInputElement}} event */
  async function onFile({ target }) {
    // The bytes go as they are, since the server knows more encodings than the browser would guess.
    const bytes = new Uint8Array(
      await (target.files?.[0] ?? new Blob()).slice(0, MOST_BYTES + 1).arrayBuffer(),
    );
    await readText({ text: Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""), bytes: true });
  }

  const save = guarded(async () => {
    const saved = await ask("text/save", { text, name: name || null, version: stored?.value?.version });
    draft.forget();
    visit(saved.screen ? link(saved.screen, saved.name) : link(""));
  });

  /** @param {Fault} fault */
  function faultRow({ words, line }) {
    const lines = text.split("\n");
    const index = (line ?? 0) - 1;
    function select() {
      const box = /** @type {HTMLTextAreaElement} */ (document.querySelector("textarea"));
      const start = lines.slice(0, index).reduce((sum, each) => sum + each.length + 1, 0);
      box.focus();
      box.setSelectionRange(start, start + lines[index].length);
      box.scrollTop = (box.scrollHeight * index) / lines.length - box.clientHeight / 2;
    }
    const remark = () => setText(lines.with(index, `# ${lines[index]}`).join("\n"));
    return h(
      "div.stack.tight",
      { role: "alert" },
      index in lines && h("pre", {}, lines[index].trim()),
      h("p.error", {}, line && `Line ${line}: `, words),
      index in lines &&
        h(
          "div.buttons",
          {},
          h("button.button", { onclick: select }, "Mend it"),
          h("button.button", { onclick: remark }, "Make it a remark"),
        ),
    );
  }

  /** @type {(reading: Reading, place: number, all: Reading[]) => View | false} */
  const readingView = ({ title, clean, notes, faults }, place, all) =>
    (place < READINGS_SHOWN || faults.length > 0) &&
    h(
      "section.panel.reading",
      { class: classes({ faulty: faults.length }) },
      h(
        "h2",
        {},
        [all.length > 1 && `Attempt ${place + 1}`, title].filter(Boolean).join(": ") ||
          "This cannot be read yet",
      ),
      faults.map(faultRow),
      notes.map((words) => h("p.soft", {}, words)),
      clean &&
        h(
          "details",
          { open: all.length === 1 && !faults.length },
          h("summary", {}, "As it is read"),
          h("pre", {}, clean),
        ),
    );

  let isOpen = false;
  function view() {
    if (stored && !stored.value)
      return h("div.stack.narrow", {}, stored.standIn(), stored.error && discardButton(name));
    if (!isOpen) {
      isOpen = true;
      const { text: typed, version } = draft.get();
      text = version === (stored?.value?.version ?? "") ? typed : (stored?.value?.text ?? "");
      if (text.trim()) readText({ text });
    }
    const attempts = text.trim() && read?.text === text ? read.attempts : undefined;
    const maySave = attempts && (Boolean(name) || attempts.every(({ counts }) => counts));
    return h(
      "div.stack.narrow",
      {},
      h("h1", {}, name || "Paste or open an attempt"),
      h(
        "textarea",
        {
          placeholder: EXAMPLE,
          spellcheck: "false",
          autocapitalize: "off",
          "aria-label": "The attempt, typed or as JSON",
          oninput: (/** @type {{target: HTMLTextAreaElement}} */ { target }) =>
            setText(target.value, TYPING_MS),
        },
        text,
      ),
      h(
        "div.buttons",
        {},
        name
          ? discardButton(name)
          : h("label.button", {}, "Open a file", h("input.unseen-input", { type: "file", onchange: onFile })),
        h(
          "button.button.primary",
          { "aria-disabled": !maySave, onclick: () => maySave && save() },
          "Save and review",
        ),
      ),
      error ? faultView(error, () => setText(text)) : !attempts && text.trim() && waiting("Reading"),
      attempts?.map(readingView),
    );
  }
  return { view };
}
