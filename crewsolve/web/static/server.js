// Asking the server.
/** @import {Answers} from "./payloads.js" */
/** @import {Context} from "./types.js" */
/** @import {View} from "./table/dom.js" */
import { h } from "./table/dom.js";
import { send } from "./transport.js";

/** Its message is for the user. */
export class Failure extends Error {
  /**
   * @param {string} message
   * @param {number} status 0 if there was no answer.
   */
  constructor(message, status) {
    super(message);
    this.status = status;
  }
}

/** @param {unknown} error Whether the call itself is at fault, so that asking again is no use. */
export const isRefusal = (error) => error instanceof Failure && [413, 422].includes(error.status);

/** @type {<Route extends keyof Answers>(route: Route, body?: object, signal?: AbortSignal) => Promise<Answers[Route]>} */
export async function ask(route, body = {}, signal) {
  const { status, text } = await send(route, JSON.stringify(body), signal).catch((error) => {
    throw signal?.aborted ? error : new Failure("The server does not answer. Is it still running?", 0);
  });
  if (status === 200) return JSON.parse(text);
  throw new Failure(text.startsWith('{"error"') ? JSON.parse(text).error : text, status);
}

/** @param {unknown} error */
export const messageOf = (error) => (error instanceof Error ? error.message : String(error));

/** @param {number} milliseconds */
export const pause = (milliseconds) => new Promise((resolve) => setTimeout(resolve, milliseconds));

/**
 * An answer that a screen waits for. The screen is drawn again when it arrives.
 * @template {keyof Answers} Route
 */
export class Awaited {
  /** @type {Answers[Route] | undefined} */
  value;
  error = "";

  /**
   * @param {Pick<Context, "signal" | "redraw">} context
   * @param {Route} route
   * @param {object} body
   */
  constructor(context, route, body = {}) {
    this.context = context;
    this.route = route;
    this.body = body;
    this.done = this.load();
  }

  async load() {
    const { signal, redraw } = this.context;
    this.error = "";
    try {
      this.value = await ask(this.route, this.body, signal);
    } catch (error) {
      this.error = messageOf(error);
    }
    if (!signal.aborted) redraw();
  }

  /** @param {string} words What is being waited for. */
  standIn(words = "Loading") {
    return this.error ? faultView(this.error, () => this.load()) : waiting(words);
  }
}

/** @type {(words: string, again?: () => unknown) => View} */
export const faultView = (words, again) =>
  h(
    "div.panel.fault",
    { role: "alert" },
    h("p", {}, words),
    again && h("button.button", { onclick: again }, "Try again"),
  );

/** @param {string} words */
export const waiting = (words) => h("p.waiting", { role: "status" }, `${words}…`);

/**
 * The answer to the latest question of one kind. Asking another drops the one that is under way or has
 * failed, and answers are kept for when the user comes back to a position.
 * @template {keyof Answers} Route
 * @param {Context} context
 * @param {Route} route
 * @returns {(body: object | null) => Awaited<Route> | undefined}
 */
export function latest(context, route) {
  /** @type {Map<string, Awaited<Route>>} */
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
      answers.set(key, new Awaited({ ...context, signal: running.signal }, route, body));
    return answers.get(key);
  };
}
