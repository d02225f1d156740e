// What report/page sends. The rules stay in Python: these scripts only draw.

/** @typedef {string} Card Such as "P9". A card that is not shown is "?". */
/** @typedef {"winnable" | "doomed" | "chance" | "unknown"} Mark */
/** @typedef {{card: Card, owner: number | null, token: string | null, changed?: boolean}} Task */
/** @typedef {{card: Card, position: string | null, step: number}} Signal */
/** @typedef {{name: string, commander: boolean, roles: string[], says: string, radio: Signal[], changed: boolean}} Seat */
/** @typedef {{top: Card | null, under: Card | null}} Pile */

/**
 * @typedef {object} Step The table after some cards.
 * @property {Card[][]} hands
 * @property {Pile[]} piles JARVIS's.
 * @property {number} trick
 * @property {(Card | null)[]} cards Each seat's card in this trick.
 * @property {number} leader
 * @property {number | null} winner
 * @property {number[]} won
 * @property {number | null} turn
 * @property {Card[]} legal
 * @property {Record<Card, Mark>} marks
 * @property {Record<Card, number>} chances
 * @property {Record<Card, boolean>} tasks Those that are settled: done, or failed.
 * @property {"won" | "lost" | "unfinished"} outcome
 * @property {string} story
 * @property {string} note
 */

/** @typedef {{card: Card, step: number, leads: boolean, wins: boolean}} Cell */

/**
 * @typedef {object} Line
 * @property {string} label
 * @property {number} setup Equal for lines with the same choices before trick 1.
 * @property {Seat[]} seats
 * @property {number | null} jarvis
 * @property {Task[]} tasks
 * @property {Card[]} plays
 * @property {number} start
 * @property {number | null} mistake
 * @property {Step[]} steps
 * @property {(Cell | null)[][]} rows
 * @property {[string, string][]} facts
 * @property {string} changes How its choices differ from the real ones.
 * @property {Card[]} passed The cards of a pass that differs from the real one.
 */

/** @typedef {{title: string, paragraphs: string[], header: string[], rows: string[][]}} Section */
/** @typedef {{step: number, trick: number, chance: number, missed: number | null, words: string}} Point */

/**
 * @typedef {object} Page
 * @property {string} title
 * @property {string} deal
 * @property {string} summary
 * @property {"good" | "bad" | "neutral"} tone
 * @property {string[]} headline
 * @property {Line[]} lines
 * @property {Section[]} sections
 * @property {Point[]} curve
 */

/** @typedef {{line: number, step: number}} Place */

export {};
