/** @import {Card, Page, Task} from "../table/types.js" */
/** @import {Mission} from "../types.js" */

/**
 * @typedef {object} Choices What the crew chose before trick 1, as in an attempt's JSON.
 * @property {Task[]} tasks
 * @property {Record<string, number>} roles
 * @property {{direction: string, cards: Card[]} | null} distress
 */

/** @typedef {Partial<Choices> & {hands: Card[][], jarvis?: {covers: Record<Card, Card>}}} Attempt */

/**
 * @typedef {object} Review
 * @property {Page} page
 * @property {Attempt[]} attempts One for each line.
 * @property {Mission} mission
 * @property {number | null} viewer Set if only this seat's hand is known.
 * @property {{text: string, answers: string[], how: string} | null} question
 * @property {boolean} whole Whether the chances are in.
 */

/** @typedef {{base: number, choices: Choices | null, plays: Card[]}} Branch A line as it is asked for. */

export {};
