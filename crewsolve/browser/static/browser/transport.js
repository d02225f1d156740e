// Stands in the place of web/static/transport.js: a call goes to a worker, not to a server.

import { FILES } from "./build.js";
import { THINKING } from "./built.js";
import { dropNotesOfOtherBuilds, FIRST_ANSWERS, lastSaved } from "./database.js";
import { Pool } from "./pool.js";

const QUIET_MS = 1500;

/** Its "report" events carry the workers' reports. */
export const engines = new EventTarget();
let upkeep = 0;

const pool = new Pool((report) => {
  engines.dispatchEvent(new CustomEvent("report", { detail: report }));
  if (report.changed || report.ready) {
    clearTimeout(upkeep);
    upkeep = setTimeout(() => pool.ask("", "", true), QUIET_MS);
  }
});
dropNotesOfOtherBuilds().catch(() => {});

/** @returns {Promise<Record<string, string>>} What is known to be true of the folder as it is, by route. */
async function firstAnswers() {
  const last = await lastSaved();
  if (!last) return (await fetch(new URL("python/first-answers.json", FILES))).json();
  return last.name === FIRST_ANSWERS ? JSON.parse(new TextDecoder().decode(last.data)) : {};
}

/** @type {typeof import("../transport.js").send} */
export async function send(route, body, signal) {
  if (!pool.ready && body === "{}" && !THINKING.includes(route)) {
    const text = (await firstAnswers().catch(() => undefined))?.[route];
    if (text) return { status: 200, text };
  }
  return pool.ask(route, body, THINKING.includes(route), signal);
}
