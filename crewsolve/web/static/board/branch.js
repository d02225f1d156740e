// The user's own line, as it stands in the address.
/** @import {Review, Taken} from "../payloads.js" */
/** @import {Card} from "../table/types.js" */

/**
 * @typedef {object} Choices What the crew chose before trick 1, as in an attempt's JSON.
 * @property {Taken[]} tasks
 * @property {Record<string, number>} roles
 * @property {{direction: string, cards: Card[]} | null} distress
 */

/** @typedef {{base: number, choices: Choices | null, plays: Card[]}} Branch A line as it is asked for. */

/** @type {(query: URLSearchParams, review: Review) => Branch | null} */
export function branchIn(query, review) {
  const base = Number(query.get("base") ?? Number.NaN);
  if (!(base in review.attempts)) return null;
  const plays = query.get("plays")?.match(/../g) ?? [];
  try {
    return { base, choices: JSON.parse(query.get("choices") ?? "null"), plays };
  } catch {
    return null;
  }
}

/** @param {Branch} branch */
export const branchQuery = ({ base, choices, plays }) => ({
  base,
  plays: plays.join("") || null,
  choices: choices && JSON.stringify(choices),
});

/**
 * What the server needs to be told of a branch.
 * @type {(review: Review, branch: Branch) => object}
 */
export const positionOf = (review, { base, choices, plays }) => ({
  attempt: review.attempts[base],
  choices,
  plays,
});
