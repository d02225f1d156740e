// Small facts of a form, each with a button that removes it. Nothing that is stored may stay hidden.
/** @import {Form} from "../payloads.js" */
/** @import {Editor} from "./types.js" */
/** @import {View} from "../table/dom.js" */
import { spoken } from "../table/cards.js";
import { h, icon } from "../table/dom.js";
import { prose } from "../table/prose.js";

/** @type {(editor: Editor, words: string, without: Partial<Form>) => View} */
export const factView = ({ change }, words, without) =>
  h(
    "p.given",
    {},
    h("span", {}, prose(words)),
    h("button.close", { "aria-label": `Remove: ${words}`, onclick: () => change(without) }, icon("cross")),
  );

/**
 * A line for each player that the field names, but for the keys that have a control of their own.
 * @type {(editor: Editor, field: "played" | "holders" | "roles", asked?: string[]) => View[]}
 */
export function seatFacts(editor, field, asked = []) {
  const entries = Object.entries(editor.form[field]);
  const unasked = entries.filter(([key]) => !asked.includes(key));
  return unasked.map(([key, seat]) => {
    const deed =
      field === "roles"
        ? `has the role “${key}”`
        : `${field === "played" ? "played" : "was dealt"} ${spoken(key)}`;
    const others = Object.fromEntries(entries.filter(([other]) => other !== key));
    return factView(editor, `${editor.entry.names[seat]} ${deed}`, { [field]: others });
  });
}

/** @param {Editor} editor */
export function talkFacts(editor) {
  const { names } = editor.entry;
  return editor.form.talk.map((remark, place, all) => {
    const { seat, says, topic, card, to } = remark;
    const words = `${names[seat]} said “${says}”${to === undefined ? "" : ` to ${names[to]}`}`;
    return factView(editor, `${words}, on ${card ? spoken(card) : `the ${topic}`}`, {
      talk: all.toSpliced(place, 1),
    });
  });
}
