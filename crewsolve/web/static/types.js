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

/**
 * @typedef {object} Mission
 * @property {number | object} value What an attempt says to name it.
 * @property {string} title
 * @property {string} summary
 * @property {number} tasks
 * @property {string[]} tokens
 * @property {string | null} tokenChange
 * @property {"draft" | "decision" | "distribution"} owners
 * @property {string[]} roles
 * @property {string[]} roleAnswers
 * @property {boolean} commanderTakesRole
 * @property {boolean} deadZone
 * @property {[label: string, words: string][]} rules
 */

export {};
