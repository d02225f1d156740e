// One Python, which answers one call at a time. What a call changes is saved before its answer is sent.
/** @import {Changes} from "./database.js" */
/** @import {Job, Report} from "./queue.js" */
import { HOME } from "./build.js";
import { FIRST_ANSWERS, isFile, NOTE, save, savedAfter } from "./database.js";
import { startPython } from "./python.js";

/** @typedef {{status: number, text: string, stopped: boolean, files: Changes, notes: Changes}} Answer */

/** @param {Report} report */
const report = (report) => postMessage(report);

const starting = startPython().then((python) => {
  const module = python.pyimport("crewsolve.browser.engine");
  return { python, newEngine: () => module.Engine(`/campaign${HOME.pathname}`) };
});
/** @type {any} */
let engine;
let revision = 0;

async function catchUp() {
  const { python, newEngine } = await starting;
  const { anew, records } = await savedAfter(revision);
  if (anew || !engine) [engine, revision] = [newEngine(), 0];
  for (const { name, data } of records) {
    const bytes = data && python.toPy(data);
    if (isFile(name)) engine.receive_file(name, bytes);
    else if (name.startsWith(NOTE)) engine.receive_note(name.slice(NOTE.length), bytes);
    bytes?.destroy();
  }
  revision = records.at(-1)?.revision ?? revision;
}

const request = new XMLHttpRequest();

/**
 * Memory can be shared only under headers that a static host may not send. But a worker can ask, without
 * leaving its work, whether the page has revoked an object's address.
 * @param {string} token
 */
function isRevoked(token) {
  request.open("GET", token, false);
  try {
    request.send();
  } catch {
    return true;
  }
  return request.status !== 200;
}

/** @param {Job} job @returns {Promise<Report>} */
async function answer({ route, body, token }) {
  for (;;) {
    await catchUp();
    const proxy = engine.answer(route, body, () => isRevoked(token));
    /** @type {Answer} */
    const { files, notes, ...response } = proxy.toJs({ dict_converter: Object.fromEntries });
    proxy.destroy();
    let saved = false;
    try {
      saved = !files.length || (await save(files, revision));
    } finally {
      engine.settle(saved);
    }
    if (!saved) continue; // Another tab came first.
    // A note names the version of the file that it is about, and can be done without.
    const named = /** @type {Changes} */ (notes.map(([name, data]) => [NOTE + name, data]));
    if (notes.length) await save(named).catch(() => {});
    return { response, changed: files.length + notes.length > 0, wrote: files.length > 0 };
  }
}

/** @param {Job} job @returns {Promise<Report>} */
async function noteFirstAnswers({ token }) {
  await catchUp();
  const answers = engine.first_answers(() => isRevoked(token));
  if (answers) await save([[FIRST_ANSWERS, new TextEncoder().encode(answers)]], revision);
  return { response: { status: 200, text: "", stopped: !answers } };
}

/** @param {unknown} error @returns {Report} */
function failure(error) {
  /** @type {(words: string, status: number) => Report} */
  const refusal = (words, status) => ({
    response: { status, text: JSON.stringify({ error: words }), stopped: false },
  });
  if (error instanceof DOMException) {
    return error.name === "QuotaExceededError"
      ? refusal("This device's storage is full, so that is not saved. Free some space.", 507)
      : refusal("The browser refuses to keep files. Allow this site to store data.", 500);
  }
  console.error(error);
  const isPythons = error instanceof Error && error.name === "PythonError";
  const cause = String(error).trim().split("\n").at(-1);
  return { ...refusal(`crewsolve failed: ${cause}`, 500), broken: !isPythons };
}

addEventListener("message", ({ data: job }) =>
  (job.route ? answer(job) : noteFirstAnswers(job)).catch(failure).then(report),
);

starting.then(
  async () => {
    await catchUp().catch(() => {}); // If the browser keeps no files, each call will say so.
    report({ ready: true });
  },
  (error) => report({ ...failure(error), broken: true }),
);
