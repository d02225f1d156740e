// One phone's copy of a form that several may be filling in.
/** @import {Context} from "../types.js" */
/** @import {Aim, Entry, Form} from "./types.js" */
import { Awaited, ask, messageOf, Unreachable } from "../server.js";

/** @typedef {Record<string, {was: unknown, now: unknown}>} Changes A key is a field, or "hand" and a seat. */
/** @typedef {{changes: Changes, part: string, aim: Aim}} Edit With where the user was, for undo to return to. */

const POLL_MS = 1000;
const UNDO_DEPTH = 200;

/** @type {(form: Form, wanted: Partial<Form>) => Changes} */
function changesTo(form, { hands = [], ...fields }) {
  const changes = Object.entries(fields).map(([key, now]) => [key, { was: Reflect.get(form, key), now }]);
  const handChanges = hands.flatMap((now, seat) =>
    now === form.hands[seat] ? [] : [[`hand${seat}`, { was: form.hands[seat], now }]],
  );
  return Object.fromEntries([...changes, ...handChanges]);
}

/** @type {(form: Form, changes: Changes) => Form} */
function changed(form, changes) {
  const values = Object.fromEntries(Object.entries(changes).map(([key, { now }]) => [key, now]));
  const hands = form.hands.map((hand, seat) => /** @type {string[]} */ (values[`hand${seat}`] ?? hand));
  return { ...form, ...values, hands };
}

/** A tap shows at once and is sent in its turn. If the server is away, taps wait for it. */
export class SharedForm {
  /** @type {(Edit & {insist?: boolean, isUndo?: boolean})[]} */
  unsent = [];
  /** @type {{words: string, edit?: Edit} | undefined} With `edit`, it may be insisted on. */
  refusal;
  offline = "";
  #sending = false;

  /**
   * @param {Context} context
   * @param {(edit: Edit) => void} onRefusal
   */
  constructor(context, onRefusal) {
    this.context = context;
    this.onRefusal = onRefusal;
    /** @type {Awaited<Entry>} */
    this.entry = new Awaited(context, "entry", { name: context.name });
    /** @type {{done: Edit[], unsent: Edit[]}} */
    const kept = JSON.parse(sessionStorage.getItem(context.name) ?? '{"done": [], "unsent": []}');
    this.done = kept.done;
    this.unsent = kept.unsent;
    const timer = setInterval(() => this.#poll(), POLL_MS);
    context.signal.addEventListener("abort", () => clearInterval(timer));
  }

  /** @returns {Form | undefined} */
  get form() {
    const saved = this.entry.value?.form;
    return saved && this.unsent.reduce((form, edit) => changed(form, edit.changes), saved);
  }

  /** @type {(wanted: Partial<Form>, part: string, aim: Aim) => void} */
  change(wanted, part, aim) {
    if (this.form) this.#queue({ changes: changesTo(this.form, wanted), part, aim });
  }

  insist() {
    if (this.refusal?.edit) this.#queue({ ...this.refusal.edit, insist: true });
  }

  /** Take back this phone's last edit, and return it. */
  undo() {
    const last = this.done.pop();
    if (last) {
      const reversed = Object.entries(last.changes).map(([key, { was, now }]) => [
        key,
        { was: now, now: was },
      ]);
      this.#queue({ ...last, changes: Object.fromEntries(reversed), insist: true, isUndo: true });
    }
    return last;
  }

  /** @param {SharedForm["unsent"][number]} edit */
  #queue(edit) {
    this.refusal = undefined;
    this.unsent.push(edit);
    if (!edit.isUndo) this.done = [...this.done.slice(-UNDO_DEPTH), edit];
    this.#keep();
    this.#send();
  }

  #keep() {
    sessionStorage.setItem(this.context.name, JSON.stringify({ done: this.done, unsent: this.unsent }));
    if (!this.context.signal.aborted) this.context.redraw();
  }

  async #send() {
    if (this.#sending) return;
    this.#sending = true;
    while (this.unsent.length) {
      const [edit] = this.unsent;
      try {
        const { changes, insist } = edit;
        /** @type {Entry} */
        const entry = await ask("edit", { name: this.context.name, changes, insist });
        [this.entry.value, this.offline] = [entry, ""];
        if (entry.slip) this.#refuse({ words: entry.slip, edit });
        else this.unsent.shift();
      } catch (error) {
        this.offline =
          error instanceof Unreachable ? "The server does not answer. Your taps wait for it." : "";
        if (this.offline) break;
        this.#refuse({ words: messageOf(error) });
      }
      this.#keep();
    }
    this.#sending = false;
    this.#keep();
  }

  /**
   * The taps that came after a refused one rest on it, so they go too.
   * @param {SharedForm["refusal"]} refusal
   */
  #refuse(refusal) {
    const [first] = this.unsent;
    this.done.splice(this.done.length - this.unsent.filter((edit) => !edit.isUndo).length);
    [this.unsent, this.refusal] = [[], refusal];
    if (!this.context.signal.aborted) this.onRefusal(first);
  }

  async #poll() {
    const known = this.entry.value;
    if (this.unsent.length) return this.#send();
    if (!known || document.hidden) return;
    try {
      const entry = await ask(
        "entry",
        { name: this.context.name, version: known.version },
        this.context.signal,
      );
      if (entry.form && this.entry.value === known && !this.unsent.length) this.entry.value = entry;
      this.offline = "";
    } catch (error) {
      this.offline = messageOf(error);
    }
    if (!this.context.signal.aborted) this.context.redraw();
  }
}
