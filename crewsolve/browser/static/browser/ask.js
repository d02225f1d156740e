// The calls that only the static site has. See browser/engine.py.
import { ask } from "../server.js";

/**
 * @typedef {{
 *   "archive/export": {zip: string},
 *   "archive/import": {words: string},
 *   "link/make": {packed: string},
 *   "link/open": {name: string},
 * }} Answers
 */

/** @type {<Route extends keyof Answers>(route: Route, body?: object) => Promise<Answers[Route]>} */
export const askHere = /** @type {any} */ (ask);
