// The scripts' own types. Those of the server's answers are made from its code, in payloads.d.ts.
/** @import {Child} from "./table/dom.js" */

/**
 * @typedef {object} Context What a screen is given.
 * @property {string} name The rest of its address: an attempt's name, or a mission's place in the list.
 * @property {AbortSignal} signal It fires when the user leaves the screen.
 * @property {() => void} redraw
 */

/**
 * @typedef {object} Screen
 * @property {() => Child | Child[]} view
 * @property {(event: KeyboardEvent) => void} [onKey]
 */

export {};
