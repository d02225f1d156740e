// One phone's copy of a form that several may be filling in. A tap shows at once, and is saved in its turn.
/** @import {Entry, Form} from "../payloads.js" */
/** @import {Context} from "../types.js" */
/** @import {Refusal, Tap} from "./outbox.js" */
/** @import {Changes, Edit, Where} from "./types.js" */
import { kept } from "../kept.js";
import { ask, messageOf, pause } from "../server.js";
import { outbox } from "./outbox.js";

const POLL_MS = 1000;
const UNDO_DEPTH = 200;

/** @type {(form: Form, wanted: Partial<Form>) => Changes} */
function changesTo(form, wanted) {
  const { hands = form.hands, ...fields } = wanted;
  /** @type {(values: object) => [string, Changes[string]][]} */
  const whole = (values) =>
    Object.entries(values).map(([key, now]) => [key, { was: Reflect.get(form, key), now }]);
  if (hands.length !== form.hands.length) return Object.fromEntries(whole(wanted));
  const handChanges = hands.flatMap((now, seat) =>
    now === form.hands[seat] ? [] : [[`hand${seat}`, { was: form.hands[seat], now }]],
  );
  return Object.fromEntries([...whole(fields), ...handChanges]);
}

/** @type {(form: Form, changes: Changes) => Form} */
function changed(form, changes) {
  const values = Object.fromEntries(Object.entries(changes).map(([key, { now }]) => [key, now]));
  const hands = form.hands.map((hand, seat) => /** @type {string[]} */ (values[`hand${seat}`] ?? hand));
  return { ...form, hands, ...values };
}

/** @type {(changes: Changes) => Changes} */
const reversed = (changes) =>
  Object.fromEntries(Object.entries(changes).map(([key, { was, now }]) => [key, { was: now, now: was }]));

/** @param {string} name What this tab remembers of an attempt: its taps, for undo, and where the next one goes. */
export const memoryOf = (name) =>
  kept(sessionStorage, `entry:${name}`, {
    folder: "",
    done: /** @type {Edit[]} */ ([]),
    where: /** @type {Where} */ ({ part: "", aim: {} }),
  });

export class SharedForm {
  /** @type {Entry | undefined} As the server last sent it. */
  entry;
  /** @type {Refusal | undefined} */
  refusal;
  error = "";

  /**
   * @param {Context} context
   * @param {(where: Where) => void} returnTo
   */
  constructor(context, returnTo) {
    this.context = context;
    this.returnTo = returnTo;
    this.memory = memoryOf(context.name).get();
    outbox.follower = {
      owns: (tap) => this.#owns(tap),
      onAnswer: (entry) => this.#receive(entry),
      onRefusal: (refusal) => this.#refused(refusal),
    };
    context.signal.addEventListener("abort", () => (outbox.follower = undefined));
    this.#follow();
  }

  /** @param {Tap} tap */
  #owns({ folder, name }) {
    return name === this.context.name && folder === (this.entry?.folder ?? folder);
  }

  get unsent() {
    return outbox.edits().filter((tap) => this.#owns(tap));
  }

  /** With the taps that the server has yet to see. */
  get form() {
    return this.entry && this.unsent.reduce((form, tap) => changed(form, tap.changes), this.entry.form);
  }

  /** @param {Partial<typeof this.memory>} changes */
  remember(changes) {
    this.memory = { ...this.memory, ...changes };
    memoryOf(this.context.name).set(this.memory);
  }

  /** @type {(wanted: Partial<Form>, where: Where) => void} */
  change(wanted, where) {
    if (this.form) this.#make({ changes: changesTo(this.form, wanted), where });
  }

  /** Make the taps that were refused as a slip. */
  insist() {
    for (const { changes, where } of this.refusal?.taps ?? []) this.#make({ changes, where, insist: true });
  }

  /** Take back this tab's last edit. */
  undo() {
    const last = this.memory.done.at(-1);
    if (!last) return;
    this.remember({ done: this.memory.done.slice(0, -1) });
    this.#send({ changes: reversed(last.changes), where: last.where, insist: true });
    this.returnTo(last.where);
  }

  /** @param {Edit} edit */
  #make(edit) {
    this.remember({ done: [...this.memory.done.slice(-UNDO_DEPTH), edit] });
    this.#send(edit);
  }

  /** @param {Edit} edit */
  #send(edit) {
    this.refusal = undefined;
    outbox.add({ ...edit, folder: this.memory.folder, name: this.context.name });
    this.context.redraw();
  }

  /** @param {Entry} entry */
  #receive(entry) {
    if (entry.folder !== this.memory.folder) this.remember({ folder: entry.folder, done: [] });
    this.entry = entry;
  }

  /** @param {Refusal} refusal */
  #refused(refusal) {
    let { done } = this.memory;
    for (const { changes } of refusal.taps.toReversed()) {
      const place = done.findLastIndex((edit) => JSON.stringify(edit.changes) === JSON.stringify(changes));
      done = done.filter((_, each) => each !== place);
    }
    this.remember({ done });
    this.refusal = refusal;
    if (refusal.taps.length) this.returnTo(refusal.taps[0].where);
  }

  async #follow() {
    const { name, signal, redraw } = this.context;
    while (!signal.aborted) {
      const known = this.entry;
      if (!known || !(document.hidden || this.unsent.length)) {
        try {
          const entry = await ask("entry", { name, version: known?.version }, signal);
          if (entry && this.entry === known) this.#receive(entry); // Or else a tap's answer is the newer.
          this.error = "";
        } catch (error) {
          this.error = messageOf(error);
        }
        if (!signal.aborted) redraw();
      }
      await pause(POLL_MS);
    }
  }
}
