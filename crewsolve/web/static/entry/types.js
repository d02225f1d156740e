/** @import {Entry, Form, Radio} from "../payloads.js" */
/** @import {Child} from "../table/dom.js" */
/** @import {Card} from "../table/types.js" */

/**
 * @typedef {object} Aim What this phone's next tap is for. It is forgotten when the part changes.
 * @property {number | "open"} [seat]
 * @property {string} [token]
 * @property {string} [slot]
 * @property {number} [trick]
 * @property {number} [place] The card of that trick that is to be replaced.
 * @property {number} [gap] Where in that trick a card was removed.
 * @property {boolean} [ordered]
 * @property {Omit<Radio, "card">} [radio]
 */

/** @typedef {{part: string, aim: Aim}} Where */
/** @typedef {Record<string, {was: unknown, now: unknown}>} Changes A key is a field, or "hand" and a seat. */
/** @typedef {{changes: Changes, where: Where, insist?: boolean}} Edit Undo returns to `where`. */

/**
 * @typedef {object} Editor What a part is given.
 * @property {Entry} entry
 * @property {Form} form With this phone's taps, even those that the server has yet to see.
 * @property {Aim} aim
 * @property {(aim: Aim) => void} setAim
 * @property {(changes: Partial<Form>, aim?: Aim) => void} change
 * @property {(part: string) => void} open
 */

/**
 * @typedef {object} Keys What the keypad does.
 * @property {string} prompt
 * @property {(card: Card) => "free" | "unlikely" | "gone"} state
 * @property {(card: Card) => void} tap
 */

/** @typedef {{prompt: string, view: Child, onKey: (event: KeyboardEvent) => void}} Pad In the keypad's place. */

/** @typedef {{content: Child | Child[], keys?: Keys, pad?: Pad, next?: {label: string, go: () => void}}} Part */

export {};
