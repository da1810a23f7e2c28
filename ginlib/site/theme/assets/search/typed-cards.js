// Notices what looks like cards in a question. The hand builder's Python reads and judges them.

import { fold } from "./words.js";

/** @typedef {import("./words.js").Word} Word */

const RANK = /10|[2-9atjqk]/g;
const WITH_SUITS = /^(?:(?:10|[2-9atjqk])+[shcdpkt])+$/;
const WITHOUT_SUITS = /^(?:10|[2-9ajqk])+$/;
// "QKA", "A23" and "KKK", but no word such as "jak".
const NO_WORD = /[q\d]|^(.)\1+$/;
const SUITS = "♥♠♣♦";

/**
 * The ranks that a word names and whether it names a suit, or nothing if it is no part of a card.
 * @param {string} word @param {Record<string, string>} names @param {string[]} suits
 */
function part(word, names, suits) {
  /** @param {string} signs */
  const ranks = (signs) => (signs.match(RANK) ?? []).map((sign) => (sign === "10" ? "T" : sign.toUpperCase()));
  if (Object.hasOwn(names, word)) return { ranks: [names[word]], suited: false };
  if (suits.includes(word) || /[♠♤♥♡❤♣♧♦♢]/.test(word)) return { ranks: [], suited: true };
  if (WITHOUT_SUITS.test(word) && (word.length === 1 || NO_WORD.test(word)) && !/^\dk$/.test(word)) {
    return { ranks: ranks(word), suited: false };
  }
  if (WITH_SUITS.test(word) && (/[q\d]/.test(word) || /^(.[shcd])+$/.test(word))) {
    return { ranks: ranks(word.slice(0, -1)), suited: true };
  }
  return word === "of" ? { ranks: [], suited: false } : null;
}

/** The builder needs suits, so bare ranks get one, and a repeated rank the next. @param {string[]} ranks */
function withSuits(ranks) {
  const suit = (/** @type {number} */ place) => ranks.slice(0, place).filter((rank) => rank === ranks[place]).length;
  return ranks.map((rank, place) => rank.replace("T", "10") + SUITS[suit(place) % SUITS.length]).join(" ");
}

/**
 * Two to four of one rank, as in "four jacks" or "three 7s".
 * @param {Word[]} words @param {Record<string, string>} names @param {(word: string) => string} termOf
 */
function counted(words, names, termOf) {
  const ranks = new Map(Object.entries(names).map(([name, rank]) => [termOf(name), rank]));
  for (const [place, { word, end }] of words.entries()) {
    const number = words[place - 1];
    const count = number ? Number(ranks.get(termOf(number.word))) : 0;
    const plural = !Object.hasOwn(names, word) && !/^\d+$/.test(word);
    const rank = plural && ranks.get(termOf(word.replace(/(\d)s$/, "$1")));
    if (rank && count >= 2 && count <= SUITS.length) {
      const cards = Array(count).fill(rank);
      return { start: number.start, end, ranks: cards, hand: withSuits(cards) };
    }
  }
  return null;
}

/**
 * The longest stretch of cards: its words, its ranks, and the text to give to the hand builder.
 * @param {string} text @param {Word[]} words @param {import("./words.js").Vocabulary} vocabulary
 * @param {(word: string) => string} termOf
 */
export function typedCards(text, words, vocabulary, termOf) {
  const names = Object.fromEntries(Object.entries(vocabulary.ranks).map(([word, rank]) => [fold(word), rank]));
  const suits = vocabulary.suits.map(fold);
  /** @type {{ word: Word, ranks: string[], suited: boolean }[][]} */
  const stretches = [[]];
  for (const word of words) {
    const found = part(word.word, names, suits);
    if (found) stretches[stretches.length - 1].push({ word, ...found });
    else stretches.push([]);
  }
  const found = stretches.map((stretch) => {
    const parts = stretch.filter(({ ranks, suited }) => ranks.length || suited);
    // In "is 7h 8h 9h a run", the "a" is no ace.
    const joined = parts.some(({ ranks, suited }) => ranks.length && suited);
    const amid = stretch.at(-1)?.word !== words.at(-1);
    const long = parts.slice(0, -1).flatMap(({ ranks }) => ranks).length > 2;
    if (amid && parts.at(-1)?.word.word === "a" && (joined || long)) parts.pop();
    if (parts[0]?.word.word === "a" && (joined || parts[1]?.word.word.length > 2)) parts.shift();
    return { parts, ranks: parts.flatMap(({ ranks }) => ranks), suited: parts.filter(({ suited }) => suited).length };
  });
  const { parts, ranks, suited } = found.reduce((a, b) => (b.ranks.length > a.ranks.length ? b : a));
  // One card must be the whole question, and two must both have suits.
  const alone = stretches.length === 1 && ranks.length === 1 && suited && !vocabulary.filler.includes(parts[0].word.word);
  if (!alone && ranks.length < (suited > 1 ? 2 : 3)) return counted(words, names, termOf);
  const [start, end] = [parts[0].word.start, parts[parts.length - 1].word.end];
  return { start, end, ranks, hand: suited ? text.slice(start, end) : withSuits(ranks) };
}
