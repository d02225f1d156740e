// The one worker, and the order in which it gets the calls. A second would not fit a phone's memory.
// Thought gives way: a more urgent call stops it, and it is asked again afterwards.

/** @typedef {{status: number, text: string, stopped: boolean}} Response */
/** @typedef {{route: string, body: string, token: string}} Job To the worker. With no route, it is upkeep. */
/**
 * @typedef {object} Report From the worker.
 * @property {number} [downloaded] The share, from 0 to 1. The page adds this.
 * @property {boolean} [ready]
 * @property {boolean} [broken]
 * @property {Response} [response]
 * @property {boolean} [changed] Whether the call saved anything,
 * @property {boolean} [wrote] and whether that was a file.
 */
/**
 * @typedef {object} Call
 * @property {string} route
 * @property {string} body
 * @property {boolean} thinks Whether it can be stopped.
 * @property {number} rank One of RANKS.
 * @property {boolean} [dropped]
 * @property {(response: Response) => void} answer
 */

/** The most urgent first. */
export const RANKS = { tap: 0, thought: 1, marks: 2, chances: 3, upkeep: 4, wholeReview: 5 };

const LULL_MS = 200; // One answer often leads to the next call. What is no more urgent than upkeep waits for that.
const STOPPING_MS = 10_000; // A worker that has not stopped by then is replaced.
const FAILED = JSON.stringify({
  error: "The engines could not be started. Check the connection, and try again.",
});

export class Queue {
  ready = false;
  /** @type {Worker | undefined} */
  #worker;
  #mayStart = false;
  /** @type {Call[]} */
  #waiting = [];
  /** @type {{call: Call, token: string, stopping: number} | undefined} */
  #running;
  #lull = 0;

  /**
   * @param {Promise<unknown>} downloaded The worker starts after this.
   * @param {(report: Report) => void} listen
   */
  constructor(downloaded, listen) {
    this.listen = listen;
    downloaded.finally(() => {
      this.#mayStart = true;
      this.#advance();
    });
  }

  /**
   * Aborting stops thought. A tap is carried out all the same.
   * @type {(asked: Omit<Call, "answer">, signal?: AbortSignal) => Promise<Response>}
   */
  ask(asked, signal) {
    return new Promise((resolve, reject) => {
      signal?.throwIfAborted();
      const drop = () => {
        reject(signal?.reason);
        if (call.rank === RANKS.tap) return;
        call.dropped = true;
        this.#waiting = this.#waiting.filter((each) => each !== call);
        this.#advance();
      };
      /** @type {Call} */
      const call = {
        ...asked,
        answer(response) {
          signal?.removeEventListener("abort", drop);
          resolve(response);
        },
      };
      signal?.addEventListener("abort", drop);
      this.#waiting.push(call);
      this.#advance();
    });
  }

  #advance() {
    if (this.#mayStart) this.#worker ??= this.#start();
    const [next] = this.#waiting.sort((one, other) => one.rank - other.rank);
    const current = this.#running?.call;
    if (current) {
      if (current.thinks && (current.dropped || next?.rank < current.rank)) this.#stop();
    } else if (this.ready && next && !(this.#lull && next.rank >= RANKS.upkeep)) {
      this.#waiting.shift();
      const token = next.thinks ? URL.createObjectURL(new Blob(["go on"])) : "";
      this.#running = { call: next, token, stopping: 0 };
      this.#worker?.postMessage({ route: next.route, body: next.body, token });
    }
  }

  #start() {
    const worker = new Worker(new URL("worker.js", import.meta.url), { type: "module" });
    worker.onmessage = ({ data }) => this.#hear(data);
    worker.onerror = () => this.#hear({ broken: true });
    this.listen({ downloaded: 1 });
    return worker;
  }

  #stop() {
    if (!this.#running) return;
    const giveUp = () => this.#hear({ broken: true, response: { status: 503, text: "", stopped: true } });
    URL.revokeObjectURL(this.#running.token);
    this.#running.stopping ||= setTimeout(giveUp, STOPPING_MS);
  }

  /** @param {Response} response */
  #finish(response) {
    if (!this.#running) return;
    const { call, token, stopping } = this.#running;
    this.#running = undefined;
    URL.revokeObjectURL(token);
    clearTimeout(stopping);
    clearTimeout(this.#lull);
    this.#lull = setTimeout(() => {
      this.#lull = 0;
      if (this.ready) this.#advance();
    }, LULL_MS);
    if (!response.stopped) call.answer(response);
    else if (!call.dropped) this.#waiting.unshift(call);
  }

  /** @param {Report} report */
  #hear(report) {
    const hadStarted = this.ready;
    if (report.response || report.broken)
      this.#finish(report.response ?? { status: 500, text: FAILED, stopped: false });
    if (report.ready) this.ready = true;
    if (report.broken) {
      this.#worker?.terminate();
      [this.#worker, this.ready] = [undefined, false];
    }
    this.listen(report);
    if (hadStarted || !report.broken) return this.#advance();
    // The next call tries again.
    for (const call of this.#waiting.splice(0)) call.answer({ status: 503, text: FAILED, stopped: false });
  }
}
