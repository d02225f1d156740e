// Asking the server.
/** @import {Context} from "./types.js" */
import { h } from "./table/dom.js";

export class Unreachable extends Error {}

/**
 * The answer, or an error whose message is for the user. Aborting stops the server's work too.
 * @type {(call: string, body?: object, signal?: AbortSignal) => Promise<any>}
 */
export async function ask(call, body = {}, signal) {
  const request = { method: "POST", headers: { "Content-Type": "application/json" }, signal };
  let response;
  let text;
  try {
    response = await fetch(`api/${call}`, { ...request, body: JSON.stringify(body) });
    text = await response.text();
  } catch (error) {
    throw signal?.aborted ? error : new Unreachable("The server does not answer. Is it still running?");
  }
  if (response.ok) return JSON.parse(text);
  throw new Error(
    response.headers.get("Content-Type") === "application/json" ? JSON.parse(text).error : text,
  );
}

/** @param {unknown} error */
export const messageOf = (error) => (error instanceof Error ? error.message : String(error));

/**
 * An answer that a screen waits for. The screen is drawn again when it arrives.
 * @template T
 */
export class Awaited {
  /** @type {T | undefined} */
  value;
  error = "";

  /**
   * @param {Pick<Context, "signal" | "redraw">} context
   * @param {string} call
   * @param {object} body
   */
  constructor(context, call, body = {}) {
    this.context = context;
    this.call = call;
    this.body = body;
    this.done = this.load();
  }

  async load() {
    const { signal, redraw } = this.context;
    this.error = "";
    try {
      this.value = await ask(this.call, this.body, signal);
    } catch (error) {
      this.error = messageOf(error);
    }
    if (!signal.aborted) redraw();
  }

  /** @param {string} words What is being waited for. */
  standIn(words = "Loading") {
    if (!this.error) return waiting(words);
    const again = h("button.button", { onclick: () => this.load() }, "Try again");
    return h("div.panel.fault", { role: "alert" }, h("p", {}, this.error), again);
  }
}

/** @param {string} words */
export const waiting = (words) => h("p.waiting", { role: "status" }, `${words}…`);

/**
 * The answer to the latest question of one kind. Asking another drops the one that is under way, and
 * answers are kept for when the user comes back to a position.
 * @template T
 * @param {Context} context
 * @param {string} call
 * @returns {(body: object | null) => Awaited<T> | undefined}
 */
export function latest(context, call) {
  /** @type {Map<string, Awaited<T>>} */
  const answers = new Map();
  let running = new AbortController();
  let lastKey = "";
  context.signal.addEventListener("abort", () => running.abort());
  return (body) => {
    const key = JSON.stringify(body);
    if (key !== lastKey && !answers.get(lastKey)?.value) {
      running.abort();
      running = new AbortController();
      answers.delete(lastKey);
    }
    lastKey = key;
    if (body && !answers.has(key))
      answers.set(key, new Awaited({ ...context, signal: running.signal }, call, body));
    return answers.get(key);
  };
}
