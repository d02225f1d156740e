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

/** @typedef {{players: number, deals: number, share: number, low: number, high: number, attempts: number | null}} Difficulty */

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
 * @property {Difficulty[]} difficulty Only the logbook's missions have it.
 * @property {[label: string, words: string][]} rules
 */

/**
 * @typedef {object} Choice
 * @property {string} words
 * @property {string | null} card Set if the choice is shown as a card.
 * @property {string | null} position
 * @property {number | null} [chance] These four come with advice.
 * @property {number | null} [low]
 * @property {number | null} [high]
 * @property {boolean} [equal] The best, or within noise of it.
 */

/** @typedef {{ask: string, question: string, choices: Choice[], best?: number, reason?: string}} Turn */
/** @typedef {{parts: Turn[], waiting: string, caveat: string}} Advice */

export {};
