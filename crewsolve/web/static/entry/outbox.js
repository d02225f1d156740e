// The taps that are not saved yet. They outlast the tab and the server, and are sent from any screen.
/** @import {Entry, Up} from "../payloads.js" */
/** @import {Mark} from "../campaign/marks.js" */
/** @import {Edit} from "./types.js" */
import { kept } from "../kept.js";
import { tell } from "../overlays.js";
import { ask, Failure, isRefusal, messageOf } from "../server.js";

/** @typedef {Edit & {id: number, folder: string, name: string}} Tap In an attempt's form. */
/** @typedef {{words: string, taps: Tap[], isSlip: boolean}} Refusal */

/**
 * @typedef {object} MarkTap On the first screen.
 * @property {number} id
 * @property {string} folder
 * @property {Mark} mark
 * @property {boolean} [isSent] Then it may be counted, though no answer has come.
 * @property {number} [undoes] The tap that was undone on its way.
 * @property {string} [clash]
 * @property {boolean} [insist]
 */

/**
 * @typedef {object} Follower The screen of the attempt that is open.
 * @property {(tap: Tap) => boolean} owns
 * @property {(entry: Entry) => void} onAnswer
 * @property {(refusal: Refusal) => void} onRefusal
 */

const RETRY_MS = 1000;
const OTHER_FOLDER = 409;

const taps = kept(localStorage, "taps", /** @type {(Tap | MarkTap)[]} */ ([]));
/** @type {Set<string>} The folders that are not being served. Their taps wait until they are. */
const elsewhere = new Set();
let isSending = false;
let trouble = "";

export const outbox = {
  /** @type {Follower | undefined} */
  follower: undefined,
  /** @type {((up: Up) => void) | undefined} For the first screen, while it is open. */
  onMarked: undefined,
  onChange: () => {},
  edits: () => taps.get().filter((tap) => "changes" in tap),
  marks: () => taps.get().filter((tap) => "mark" in tap),

  /** @param {Omit<Tap, "id"> | Omit<MarkTap, "id">} tap */
  add(tap) {
    taps.set([...taps.get(), { ...tap, id: Math.random() }]);
    if (trouble) insistOnEdits();
    if ("mark" in tap) outbox.onChange();
    sendAll();
  },

  /** @param {number} id */
  drop(id) {
    taps.set(taps.get().filter((tap) => tap.id !== id));
    outbox.onChange();
  },

  /** @param {number} id A tap that clashed is counted after all. */
  insist(id) {
    amend(id, { clash: "", insist: true });
    outbox.onChange();
    sendAll();
  },

  /** The tap that does not fit the logbook. It waits for its maker's word, and so do the later ones. */
  clashing: () => outbox.marks().find(({ clash }) => clash),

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
  const next = () =>
    taps.get().find((tap) => !elsewhere.has(tap.folder) && !("mark" in tap && outbox.clashing()));
  let tap = next();
  while (tap && (await sendOne(tap))) tap = next();
  isSending = false;
}

/** @type {(id: number, changes: Partial<MarkTap>) => void} */
const amend = (id, changes) =>
  taps.set(taps.get().map((tap) => (tap.id === id ? { ...tap, ...changes } : tap)));

/** Nobody may be looking when they are sent at last, so a slip among them is saved as it was tapped. */
const insistOnEdits = () =>
  taps.set(taps.get().map((tap) => ("mark" in tap ? tap : { ...tap, insist: true })));

/** @type {(tap: Tap | MarkTap) => Promise<boolean>} Whether the next may follow. */
async function sendOne(tap) {
  try {
    await ("mark" in tap ? sendMark(tap) : sendEdit(tap));
    trouble = "";
  } catch (error) {
    trouble = "";
    if (error instanceof Failure && error.status === OTHER_FOLDER) elsewhere.add(tap.folder);
    else if (!isRefusal(error)) trouble = messageOf(error);
    else if ("mark" in tap) amend(tap.id, { clash: messageOf(error), insist: false });
    else refuse(tap, messageOf(error), false);
  }
  if (trouble || elsewhere.has(tap.folder)) insistOnEdits();
  outbox.onChange();
  return !trouble;
}

/** @param {Tap} tap */
async function sendEdit(tap) {
  const { id, folder, name, changes, insist } = tap;
  const entry = await ask("edit", { folder, name, changes, insist });
  if (outbox.follower?.owns(tap)) outbox.follower.onAnswer(entry);
  if (entry.slip) refuse(tap, entry.slip, true);
  else taps.set(taps.get().filter((each) => each.id !== id));
}

/** @param {MarkTap} tap */
async function sendMark({ id, folder, mark, insist }) {
  amend(id, { isSent: true, insist: false }); // If the answer is lost, it must not be counted again.
  const { up, clash } = await ask(mark.isUndo ? "campaign/undo" : "campaign/mark", {
    folder,
    ...mark,
    insist,
  });
  const undoing = outbox.marks().find((tap) => tap.undoes === id);
  if (undoing && !clash) amend(undoing.id, { mark: { ...undoing.mark, sure: true } });
  outbox.onMarked?.(up);
  if (clash) amend(id, { clash });
  else taps.set(taps.get().filter((each) => each.id !== id));
  if (insist && mark.result) renumberMarks(up);
}

/** @param {Up} up The taps after one that was insisted on follow it, and must not be taken for it. */
function renumberMarks({ folder, mission, played }) {
  for (const { id, mark } of outbox.marks().filter((tap) => tap.folder === folder)) {
    if (mark.game !== mission.game) continue;
    if (mark.isUndo) played -= 1;
    amend(id, { mark: { ...mark, played } });
    if (mark.result && !mark.isUndo) played += 1;
  }
}

/**
 * Later taps on the same field rest on a refused one, so they go with it.
 * @type {(tap: Tap, words: string, isSlip: boolean) => void}
 */
function refuse(tap, words, isSlip) {
  const fields = new Set(Object.keys(tap.changes));
  const resting = outbox
    .edits()
    .filter(({ folder, name }) => folder === tap.folder && name === tap.name)
    .filter(({ changes }) => Object.keys(changes).some((field) => fields.has(field)));
  taps.set(taps.get().filter(({ id }) => resting.every((each) => each.id !== id)));
  if (outbox.follower?.owns(tap)) outbox.follower.onRefusal({ words, taps: resting, isSlip });
  else tell(`A tap in ${tap.name} was not saved. ${words}`);
}
