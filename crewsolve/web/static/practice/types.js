/** @import {Line} from "../table/types.js" */
/** @import {Mission, Turn} from "../types.js" */

/**
 * @typedef {object} PracticeGame
 * @property {Mission} mission
 * @property {Line} line
 * @property {"you" | "bots" | "pause" | "over"} next A pause is the person's moment to use the radio.
 * @property {number | null} mover
 * @property {Turn[]} turns What the person may choose.
 * @property {number} [moves]
 */

export {};
