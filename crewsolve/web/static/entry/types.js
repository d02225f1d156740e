/** @import {Child} from "../table/dom.js" */
/** @import {Card, Task} from "../table/types.js" */
/** @import {Mission} from "../types.js" */

/** @typedef {{cards: Card[], ordered: boolean, leader: number | null, winner: number | null}} Trick */
/** @typedef {{seat: number, before_trick: number, card: Card, position?: string | null}} Radio */
/** @typedef {{seat: number, topic: string, says: string, card?: Card}} Remark */
/** @typedef {(Card | null)[]} Slots */

/**
 * @typedef {object} Form As in web/entry/form.py.
 * @property {number | object | null} mission
 * @property {"challenge" | null} variant
 * @property {string[]} players
 * @property {Card[][]} hands
 * @property {boolean} left_over
 * @property {number | null} jarvis
 * @property {Slots} tops
 * @property {Slots} unders
 * @property {number | null} commander
 * @property {Task[]} tasks
 * @property {Record<string, number>} roles
 * @property {Remark[]} talk
 * @property {string | null} direction
 * @property {boolean} distress_on
 * @property {Slots} passed
 * @property {Slots} drawn
 * @property {Radio[]} radio
 * @property {Trick[]} tricks
 * @property {Record<Card, number>} played
 * @property {string | null} result
 * @property {number | null} seat
 * @property {number | null} long
 * @property {Record<Card, number>} holders
 * @property {Card | null} drawn_from
 */

/**
 * @typedef {object} Entry The form, and what the server makes of it.
 * @property {Form} form
 * @property {string} version
 * @property {string[]} names
 * @property {Mission} mission
 * @property {number | null} rest The hand that fills itself.
 * @property {number | null} commander
 * @property {boolean} asksCommander
 * @property {Card[]} asksHolders
 * @property {{passed: number[], drawn: number[]}} seen
 * @property {number | null} pileToTurn
 * @property {(number | null)[]} leaders
 * @property {Card[] | null} likely
 * @property {{part: string, words: string}[]} needs
 * @property {string | null} obstacle
 * @property {string | null} ending
 * @property {boolean} resultAlone
 * @property {string} [slip] Why the last edit was not made.
 */

/**
 * @typedef {object} Aim What this phone's next tap is for. It is forgotten when the part changes.
 * @property {number | "open"} [seat]
 * @property {string} [token]
 * @property {string} [slot]
 * @property {number} [trick]
 * @property {number} [place]
 * @property {boolean} [ordered]
 * @property {Omit<Radio, "card">} [radio]
 */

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

/** @typedef {{content: Child | Child[], keys?: Keys, next?: {label: string, go: () => void}}} Part */

export {};
