// Stands in the place of web/static/transport.js: a call goes to the worker, not to a server.

import { FILES } from "./build.js";
import { THINKING } from "./built.js";
import { dropNotesOfOtherBuilds, savedFirstAnswers } from "./database.js";
import { download } from "./download.js";
import { Queue, RANKS } from "./queue.js";

const QUIET_MS = 700; // After a save, until the first screens are made ready for the next visit.

/** Its "report" events carry the worker's reports. */
export const engines = new EventTarget();
let upkeep = 0;

/** @param {import("./queue.js").Report} report */
function hear(report) {
  engines.dispatchEvent(new CustomEvent("report", { detail: report }));
  if (report.changed || report.ready) {
    clearTimeout(upkeep);
    upkeep = setTimeout(() => queue.ask({ route: "", body: "", thinks: true, rank: RANKS.upkeep }), QUIET_MS);
  }
}

const queue = new Queue(
  download((downloaded) => hear({ downloaded })),
  hear,
);
dropNotesOfOtherBuilds().catch(() => {});

/** @returns {Promise<Record<string, string>>} What is known to be true of the folder as it is, by route. */
async function firstAnswers() {
  const { areOutdated, data } = await savedFirstAnswers();
  if (areOutdated) return {};
  return (data ? new Response(data) : await fetch(new URL("python/first-answers.json", FILES))).json();
}

/** @type {(route: string, body: string) => number} */
function rankOf(route, body) {
  if (route === "entry" && JSON.parse(body).version) return RANKS.upkeep; // A look for another tab's taps.
  if (route === "review" && JSON.parse(body).whole) return RANKS.wholeReview;
  if (route === "marks" || route === "chances") return RANKS[route];
  return THINKING.includes(route) ? RANKS.thought : RANKS.tap;
}

/** @type {typeof import("../transport.js").send} */
export async function send(route, body, signal) {
  if (!queue.ready && body === "{}" && !THINKING.includes(route)) {
    const text = (await firstAnswers().catch(() => undefined))?.[route];
    if (text) return { status: 200, text };
  }
  return queue.ask({ route, body, thinks: THINKING.includes(route), rank: rankOf(route, body) }, signal);
}
