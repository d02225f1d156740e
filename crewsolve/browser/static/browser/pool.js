// Two workers, and who gets which call. Taps run one after another, and never wait for thought: if both
// workers are thinking, the later call is stopped and starts again afterwards.

/** @typedef {{status: number, text: string, stopped: boolean}} Response */
/** @typedef {{route: string, body: string, token: string}} Job To a worker. With no route, it is upkeep, which waits for quiet. */
/**
 * @typedef {object} Report From a worker.
 * @property {string} [fetched] The address of a file that it needs to start.
 * @property {boolean} [ready]
 * @property {boolean} [broken]
 * @property {Response} [response]
 * @property {boolean} [changed] Whether the call saved anything,
 * @property {boolean} [wrote] and whether that was a file.
 */
/** @typedef {{route: string, body: string, thinks: boolean, dropped?: boolean, answer: (response: Response) => void}} Call */

const WORKERS = 2;
const STOPPING_MS = 3000; // A worker that has not stopped by then is replaced.
const FAILED = JSON.stringify({
  error: "The engines could not be started. Check the connection, and try again.",
});

class Hand {
  ready = false;
  /** @type {Call | undefined} */
  call;
  token = "";
  since = 0;
  stopping = 0;

  /** @param {(hand: Hand, report: Report) => void} listen */
  constructor(listen) {
    this.worker = new Worker(new URL("worker.js", import.meta.url), { type: "module" });
    this.worker.onmessage = ({ data }) => listen(this, data);
    this.worker.onerror = () => listen(this, { broken: true });
    this.giveUp = () => listen(this, { broken: true, response: { status: 503, text: "", stopped: true } });
  }

  /** @param {Call} call */
  take(call) {
    [this.call, this.since] = [call, performance.now()];
    this.token = call.thinks ? URL.createObjectURL(new Blob(["go on"])) : "";
    this.worker.postMessage({ route: call.route, body: call.body, token: this.token });
  }

  stop() {
    URL.revokeObjectURL(this.token);
    this.stopping ||= setTimeout(this.giveUp, STOPPING_MS);
  }

  release() {
    const { call } = this;
    URL.revokeObjectURL(this.token);
    clearTimeout(this.stopping);
    [this.call, this.stopping] = [undefined, 0];
    return call;
  }
}

export class Pool {
  /** @type {Hand[]} */
  #hands = [];
  /** @type {Call[]} */
  #waiting = [];

  /** @param {(report: Report) => void} listen */
  constructor(listen) {
    this.listen = listen;
    this.#share();
  }

  get ready() {
    return this.#hands.some((hand) => hand.ready);
  }

  /**
   * Aborting stops thought. A tap is carried out all the same.
   * @type {(route: string, body: string, thinks: boolean, signal?: AbortSignal) => Promise<Response>}
   */
  ask(route, body, thinks, signal) {
    return new Promise((resolve, reject) => {
      signal?.throwIfAborted();
      const drop = () => {
        reject(signal?.reason);
        if (!thinks) return;
        call.dropped = true;
        this.#waiting = this.#waiting.filter((each) => each !== call);
        this.#hands.find((hand) => hand.call === call)?.stop();
      };
      /** @type {Call} */
      const call = {
        route,
        body,
        thinks,
        answer(response) {
          signal?.removeEventListener("abort", drop);
          resolve(response);
        },
      };
      signal?.addEventListener("abort", drop);
      this.#waiting.push(call);
      this.#share();
    });
  }

  #share() {
    // One starts at a time, so that the first is ready sooner and nothing is downloaded twice.
    if (this.#hands.length < WORKERS && this.#hands.every((hand) => hand.ready)) {
      this.#hands.push(new Hand((hand, report) => this.#hear(hand, report)));
    }
    const idle = this.#hands.filter((hand) => hand.ready && !hand.call);
    const tap = this.#waiting.find((call) => !call.thinks);
    const isTapping = this.#hands.some((hand) => hand.call && !hand.call.thinks);
    if (tap && !isTapping) {
      const hand = idle.shift();
      if (hand) this.#give(hand, tap);
      else if (!this.#hands.some((each) => each.stopping)) {
        const thinking = this.#hands.filter((each) => each.call);
        thinking.sort((one, other) => other.since - one.since)[0]?.stop();
      }
    }
    // From the other end, so that each worker mostly finds what it has read and worked out before.
    for (const hand of idle.reverse()) {
      const isQuiet = idle.length === WORKERS && this.#hands.every((each) => !each.call);
      const call = this.#waiting.find((each) => each.thinks && each.route) ?? (isQuiet && this.#waiting[0]);
      if (call) this.#give(hand, call);
    }
  }

  /** @type {(hand: Hand, call: Call) => void} */
  #give(hand, call) {
    this.#waiting.splice(this.#waiting.indexOf(call), 1);
    hand.take(call);
  }

  /** @type {(hand: Hand, report: Report) => void} */
  #hear(hand, report) {
    hand.ready ||= Boolean(report.ready);
    if (report.response || report.broken) {
      const call = hand.release();
      if (!report.response?.stopped)
        call?.answer(report.response ?? { status: 500, text: FAILED, stopped: false });
      else if (call && !call.dropped) this.#waiting.unshift(call);
    }
    if (report.broken) {
      hand.worker.terminate();
      this.#hands = this.#hands.filter((each) => each !== hand);
    }
    this.listen(report);
    if (!report.broken || hand.ready) return this.#share();
    // It never started. The next call tries again.
    const failed = this.ready ? [] : this.#waiting.splice(0);
    for (const call of failed) call.answer({ status: 503, text: FAILED, stopped: false });
  }
}
