// Ranks the book's places by how well they answer a question. It needs no page, so Node runs it too.

import { typedCards } from "./typed-cards.js";
import { Dictionary, wordsOf } from "./words.js";

/** @typedef {import("./words.js").Vocabulary} Vocabulary */
/**
 * @typedef {object} Entry As ginlib/site/sphinx/search.py writes it.
 * @property {string} url
 * @property {string} page
 * @property {string} heading
 * @property {string} text
 * @property {string} terms
 * @property {Vocabulary} [vocabulary]
 */

// A term's weight is its rarity, from about 1 to 5, but for these.
const QUESTION_WORD = 0.7;
const UNSURE = 0.7; // times, for a number or a guessed spelling
// What a term counts for, by where it is found.
const IN_A_NAME = 1;
const IN_TEXT = 0.9; // approached as it is repeated
const IN_PAGE_TITLE = 0.5;
// What a place counts for, by its kind.
const ANSWER = 1.12;
const SPECIALISED = 0.65;
// Under this share of known words, a question is about something else.
const LEAST_KNOWN = 0.3;
// A place is listed with at least this share of the best score.
const LEAST_SCORE = 0.3;
const MOST_RESULTS = 20;
// More typed cards than this are a hand, whose ranks say nothing of the question.
const MOST_NAMED_CARDS = 5;

/** @param {Entry} entry */
export const isCommonQuestion = ({ url, text }) => url.startsWith("questions.html#") && text !== "";

/** A common question or a glossary's entry, which is short and stands alone. @param {Entry} entry */
export const isAnswer = (entry) => isCommonQuestion(entry) || entry.url.includes("#term-");

/** Such as "melds#runs". @param {Entry} entry */
export const placeOf = ({ url }) => url.replace(".html", "");

/** @template T @param {Iterable<T>} items @param {(item: T) => number} value */
const sum = (items, value) => [...items].reduce((total, item) => total + value(item), 0);

export class Index {
  #places;
  #questionWords;
  /** @type {Map<string, number>} In how many places each term is. */
  #spread = new Map();

  /** @param {Entry[]} entries @param {Vocabulary} vocabulary */
  constructor(entries, vocabulary) {
    const { asked, specialised } = vocabulary;
    const texts = entries.flatMap(({ heading, text }) => [heading, text]);
    this.vocabulary = vocabulary;
    this.dictionary = new Dictionary(vocabulary, [...texts, ...Object.values(asked).flat()]);
    this.#questionWords = new Set(vocabulary.question_words.flatMap((word) => this.termsOf(word)));
    this.#places = entries
      .filter((entry) => entry.text || !entry.url.includes("#")) // not a heading over other headings
      .map((entry) => {
        const phrases = [entry.heading, ...(asked[placeOf(entry)] ?? [])];
        const names = phrases.map((phrase) => new Set(this.termsOf(phrase)));
        const named = new Set([...phrases, entry.terms].flatMap((phrase) => this.termsOf(phrase)));
        const found = this.#strengths(entry, named);
        for (const term of found.keys()) this.#spread.set(term, (this.#spread.get(term) ?? 0) + 1);
        const aside = specialised.some((start) => entry.url.startsWith(start));
        return { entry, names, found, standing: isAnswer(entry) ? ANSWER : aside ? SPECIALISED : 1 };
      });
  }

  /** @param {string} text */
  termsOf(text) {
    return this.dictionary.terms(wordsOf(text)).map(({ term }) => term);
  }

  /** How much a place is about each of its terms, up to 1. @param {Entry} entry @param {Set<string>} named */
  #strengths({ page, text }, named) {
    const strengths = new Map(this.termsOf(page).map((term) => [term, IN_PAGE_TITLE]));
    const terms = this.termsOf(text);
    const counts = new Map();
    for (const term of terms) counts.set(term, (counts.get(term) ?? 0) + 1);
    for (const [term, count] of counts) {
      // As in BM25, a longer text needs more mentions.
      const strength = (IN_TEXT * count) / (count + 0.3 + terms.length / 80);
      strengths.set(term, Math.max(strength, strengths.get(term) ?? 0));
    }
    for (const term of named) strengths.set(term, IN_A_NAME);
    return strengths;
  }

  /** @param {string} term */
  #weight(term) {
    if (this.#questionWords.has(term)) return QUESTION_WORD;
    const rarity = Math.log(1 + this.#places.length / (2 + (this.#spread.get(term) ?? 0)));
    return /^\d+$/.test(term) ? rarity * UNSURE : rarity;
  }

  /** A question's terms with their weights, and any cards in it. @param {string} question */
  read(question) {
    const typed = wordsOf(question);
    const cards = typedCards(question, typed, this.vocabulary, (word) => this.termsOf(word)[0] ?? word);
    const words = typed.filter(({ start }) => !cards || start < cards.start || start >= cards.end);
    const meant = words.map((each) => ({ ...each, word: this.dictionary.meant(each.word, each.end === question.length) }));
    const guessed = meant.filter(({ word }, place) => word !== words[place].word).map(({ start }) => start);
    /** @type {Map<string, number>} */
    const weights = new Map();
    for (const { term, start } of this.dictionary.terms(meant)) {
      weights.set(term, this.#weight(term) * (guessed.includes(start) ? UNSURE : 1));
    }
    if (cards) {
      for (const term of this.#termsOfCards(cards.ranks)) weights.set(term, this.#weight(term));
    }
    return { weights, hand: cards?.hand ?? "" };
  }

  /** Several cards ask about melds. Their ranks matter only where an ace stands among others. @param {string[]} ranks */
  #termsOfCards(ranks) {
    const single = ranks.length === 1;
    const mixed = ranks.includes("A") && new Set(ranks).size > 1 && ranks.length <= MOST_NAMED_CARDS;
    const names = Object.entries(this.vocabulary.ranks).filter(([, rank]) => (single || mixed) && ranks.includes(rank));
    return [single ? "" : this.vocabulary.typed_cards, ...names.map(([name]) => name)].flatMap((phrase) => this.termsOf(phrase));
  }

  /**
   * The places best first, the terms to mark in them, any typed cards, and whether more than filler was asked.
   * @param {string} question
   */
  search(question) {
    const { weights, hand } = this.read(question);
    const topics = [...weights.keys()].filter((term) => !this.#questionWords.has(term));
    const known = topics.filter((term) => this.#spread.has(term));
    const reading = { terms: new Set(known), hand, asked: weights.size > 0 };
    if (known.length < topics.length * LEAST_KNOWN) return { found: [], ...reading };
    const wanted = new Map([...weights].filter(([term]) => this.#spread.has(term)));
    const whole = sum(wanted.values(), Number);
    const scored = this.#places
      .filter(({ found }) => (known.length ? known : [...wanted.keys()]).some((term) => found.has(term)))
      .map(({ entry, names, found, standing }) => {
        const covered = sum(wanted, ([term, weight]) => weight * (found.get(term) ?? 0)) / whole;
        const alike = Math.max(...names.map((name) => this.#likeness(name, wanted, whole)));
        return { entry, score: standing * (covered + alike) };
      })
      .sort((a, b) => b.score - a.score);
    const listed = scored.filter(({ score }) => score >= scored[0].score * LEAST_SCORE).slice(0, MOST_RESULTS);
    return { found: listed.map(({ entry }) => entry), ...reading };
  }

  /**
   * 1 if a heading, or another way to ask it, says just what the question says.
   * @param {Set<string>} name @param {Map<string, number>} wanted @param {number} whole
   */
  #likeness(name, wanted, whole) {
    const shared = [...name].filter((term) => wanted.has(term));
    if (!shared.length) return 0;
    const ofName = sum(shared, (term) => this.#weight(term)) / sum(name, (term) => this.#weight(term));
    return (sum(shared, (term) => wanted.get(term) ?? 0) / whole) * ofName;
  }
}
