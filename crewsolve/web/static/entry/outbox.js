// The taps that are not saved yet. They outlast the tab and the server, and are sent from any screen.
/** @import {Entry} from "../payloads.js" */
/** @import {Edit} from "./types.js" */
import { kept } from "../kept.js";
import { tell } from "../overlays.js";
import { ask, Failure, isRefusal, messageOf } from "../server.js";

/** @typedef {Edit & {id: number, folder: string, name: string}} Tap */
/** @typedef {{words: string, taps: Tap[], isSlip: boolean}} Refusal */

/**
 * @typedef {object} Follower The screen of the attempt that is open.
 * @property {(tap: Tap) => boolean} owns
 * @property {(entry: Entry) => void} onAnswer
 * @property {(refusal: Refusal) => void} onRefusal
 */

const RETRY_MS = 1000;
const OTHER_FOLDER = 409;

const taps = kept(localStorage, "taps", /** @type {Tap[]} */ ([]));
/** @type {Set<string>} The folders that are not being served. Their taps wait until they are. */
const elsewhere = new Set();
let isSending = false;
let trouble = "";

export const outbox = {
  /** @type {Follower | undefined} */
  follower: undefined,
  onChange: () => {},
  all: taps.get,

  /** @param {Omit<Tap, "id">} tap */
  add(tap) {
    taps.set([...taps.get(), { ...tap, id: Math.random(), insist: tap.insist || Boolean(trouble) }]);
    sendAll();
  },

  /** Nothing while taps are being saved as they come. */
  waitingWords() {
    const { length } = taps.get();
    const cause =
      trouble ||
      (taps.get().some(({ folder }) => elsewhere.has(folder)) && "Another folder is being served.");
    return length && cause
      ? `${length === 1 ? "1 tap waits" : `${length} taps wait`} on this phone. ${cause}`
      : "";
  },

  dropAll() {
    taps.forget();
    trouble = "";
    outbox.onChange();
  },

  /** @param {() => void} onChange */
  start(onChange) {
    outbox.onChange = onChange;
    setInterval(() => {
      if (document.hidden) return; // Two tabs share the taps, and should not both be sending them.
      elsewhere.clear();
      sendAll();
    }, RETRY_MS);
    sendAll();
  },
};

async function sendAll() {
  if (isSending) return;
  isSending = true;
  const next = () => taps.get().find(({ folder }) => !elsewhere.has(folder));
  let tap = next();
  while (tap && (await sendOne(tap))) tap = next();
  isSending = false;
}

/** @type {(tap: Tap) => Promise<boolean>} Whether the next may follow. */
async function sendOne(tap) {
  const { id, folder, name, changes, insist } = tap;
  try {
    const entry = await ask("edit", { folder, name, changes, insist });
    trouble = "";
    if (outbox.follower?.owns(tap)) outbox.follower.onAnswer(entry);
    if (entry.slip) refuse(tap, entry.slip, true);
    else taps.set(taps.get().filter((each) => each.id !== id));
  } catch (error) {
    trouble = "";
    if (isRefusal(error)) refuse(tap, messageOf(error), false);
    else if (error instanceof Failure && error.status === OTHER_FOLDER) elsewhere.add(folder);
    else trouble = messageOf(error);
  }
  // Nobody may be looking when these are sent at last, so a slip among them is saved as it was tapped.
  if (trouble || elsewhere.has(folder)) taps.set(taps.get().map((each) => ({ ...each, insist: true })));
  outbox.onChange();
  return !trouble;
}

/**
 * Later taps on the same field rest on a refused one, so they go with it.
 * @type {(tap: Tap, words: string, isSlip: boolean) => void}
 */
function refuse(tap, words, isSlip) {
  const fields = new Set(Object.keys(tap.changes));
  /** @param {Tap} each */
  const restsOnIt = ({ folder, name, changes }) =>
    folder === tap.folder && name === tap.name && Object.keys(changes).some((field) => fields.has(field));
  const all = taps.get();
  taps.set(all.filter((each) => !restsOnIt(each)));
  if (outbox.follower?.owns(tap)) outbox.follower.onRefusal({ words, taps: all.filter(restsOnIt), isSlip });
  else tell(`A tap in ${tap.name} was not saved. ${words}`);
}
