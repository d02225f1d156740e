// Sentences, with the cards in them picked out.
/** @import {Line} from "./types.js" */
/** @import {Child} from "./dom.js" */
import { spoken, suitSymbol } from "./cards.js";
import { h } from "./dom.js";

const CODES = /\b(?:[PBGY][1-9]|R[1-4])(?: (?:[PBGY][1-9]|R[1-4]))*(?![\w-])/g;
const MENTION = /\b((?:pink|blue|green|yellow) [1-9]|(?:rocket|submarine) [1-4])\b/i;

/**
 * Whoever taps has never seen a card written as G4. A player may be called P1, though.
 * @type {(text: string, names: string[]) => string}
 */
export const inWords = (text, names) =>
  text.replace(CODES, (codes) =>
    names.some((name) => name.includes(codes)) ? codes : codes.split(" ").map(spoken).join(", "),
  );

/** @type {(text: string, line: Line) => Child[]} */
export const proseAbout = (text, { seats }) =>
  prose(
    inWords(
      text,
      seats.map(({ name }) => name),
    ),
  );

/** @type {(text: string) => Child[]} */
export const prose = (text) =>
  text.split(MENTION).map((part, index) => {
    const suit = part[0]?.toUpperCase().replace("S", "R");
    return index % 2 ? h(`b.mention.${suit}`, {}, suitSymbol(suit), part) : part;
  });
