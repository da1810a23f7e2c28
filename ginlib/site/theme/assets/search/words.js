// Turns the book's text and a reader's question into the same terms. It knows no language:
// what it needs of one is in the vocabulary (docs/search.md).

/**
 * @typedef {object} Vocabulary
 * @property {string[]} endings
 * @property {string[]} filler
 * @property {string[]} question_words
 * @property {string[][]} synonyms
 * @property {string[]} specialised
 * @property {Record<string, string[]>} asked
 * @property {Record<string, string>} ranks
 * @property {string[]} suits
 * @property {string} typed_cards
 */
/** @typedef {{ word: string, start: number, end: number }} Word */
/** @typedef {{ term: string, start: number, end: number }} Term */

const WORD = /[\p{L}\p{N}\p{M}]+(?:['’]\p{L}+)?|[♠♤♥♡❤♣♧♦♢]/gu;
// A short word is one slip from many others ("kids", "kinds"), so it is mended only into one written this often.
const OFTEN = 25;
const LATIN = new Map(
  "аa бb вv гg дd ђdj еe жz зz иi јj кk лl љlj мm нn њnj оo пp рr сs тt ћc уu фf хh цc чc џdz шs đdj"
    .split(" ")
    .map((pair) => [pair[0], pair.slice(1)]),
);

/** In small Latin letters without accents: "Žandar" and "жандар" are "zandar". @param {string} text */
export function fold(text) {
  const bare = text.toLowerCase().normalize("NFKD").replace(/[\p{M}'’]/gu, "");
  return bare.replace(/[а-џđ]/g, (letter) => LATIN.get(letter) ?? letter);
}

/** @param {string} text @returns {Word[]} */
export function wordsOf(text) {
  return [...text.matchAll(WORD)]
    .map(({ 0: typed, index }) => ({ word: fold(typed), start: index, end: index + typed.length }))
    .filter(({ word }) => word);
}

/** Letters added, dropped, changed or swapped to make one word of another. @param {string} a @param {string} b */
function slips(a, b) {
  const rows = [[...Array(b.length + 1).keys()]];
  for (let i = 1; i <= a.length; i++) {
    const row = (rows[i] = [i]);
    for (let j = 1; j <= b.length; j++) {
      const changed = rows[i - 1][j - 1] + Number(a[i - 1] !== b[j - 1]);
      const swapped = i > 1 && j > 1 && a[i - 1] === b[j - 2] && a[i - 2] === b[j - 1];
      row[j] = Math.min(changed, rows[i - 1][j] + 1, row[j - 1] + 1, swapped ? rows[i - 2][j - 2] + 1 : Infinity);
    }
  }
  return rows[a.length][b.length];
}

export class Dictionary {
  /** @type {Map<string, number>} How often each word is written. */
  #counts = new Map();
  /** @type {Map<string, string>} */
  #stems = new Map();
  /** @type {Set<string>} */
  #knownStems = new Set();
  /** @type {Map<string, string>} A synonym's term, by its words, and by "~" and their stems. */
  #synonyms = new Map();
  /** @type {Map<string, number>} The most words in a synonym, by the stem of its first. */
  #longest = new Map();
  #ending;
  #filler;

  /** @param {Vocabulary} vocabulary @param {string[]} texts */
  constructor({ endings, filler, question_words, synonyms }, texts) {
    this.#ending = new RegExp(`^(\\p{L}{3,}?)(?:${endings.flatMap(wordsOf).map(({ word }) => word).join("|")})$`, "u");
    this.#filler = new Set(filler.map(fold));
    for (const { word } of [...texts, ...filler, ...question_words, ...synonyms.flat()].flatMap(wordsOf)) {
      this.#counts.set(word, (this.#counts.get(word) ?? 0) + 1);
      this.#knownStems.add(this.#stem(word));
    }
    for (const group of synonyms) {
      const phrases = group.map((phrase) => wordsOf(phrase).map(({ word }) => word));
      const term = this.#synonyms.get(phrases[0].join(" ")) ?? this.#stemmed(phrases[0]);
      for (const phrase of phrases) {
        const first = this.#stemmed(phrase.slice(0, 1));
        this.#longest.set(first, Math.max(this.#longest.get(first) ?? 1, phrase.length));
        for (const key of [phrase.join(" "), `~${this.#stemmed(phrase)}`]) {
          if (!this.#synonyms.has(key)) this.#synonyms.set(key, term);
        }
      }
    }
  }

  /** Without its ending or doubled letters, so that "running" finds "runs". @param {string} word */
  #stem(word) {
    const stem = this.#stems.get(word) ?? word.replace(this.#ending, "$1").replace(/(\p{L})\1+$/u, "$1");
    this.#stems.set(word, stem);
    return stem;
  }

  /** @param {string[]} words */
  #stemmed(words) {
    return words.map((word) => this.#stem(word)).join(" ");
  }

  /**
   * The known word that was most likely meant, or else the word itself.
   * @param {string} word @param {boolean} unfinished
   */
  meant(word, unfinished) {
    const stem = this.#stem(word);
    if (this.#knownStems.has(stem) || word.length < 3 || /^\d+$/.test(word)) return word;
    const allowed = word.length < 4 ? 0 : word.length < 7 ? 1 : 2;
    /** @param {string} known */
    const distance = (known) => {
      if (unfinished && known.startsWith(word)) return 0;
      if (word.length < 5 && (this.#counts.get(known) ?? 0) < OFTEN) return Infinity;
      if (Math.abs(known.length - word.length) > allowed + 3) return Infinity;
      // People seldom get the first letter wrong, and a short stem is near too many others.
      const first = known[0] === word[0] ? 0 : 0.6;
      const byStem = stem.length < 5 ? Infinity : slips(stem, this.#stem(known)) * 1.2;
      return first + Math.min(slips(word, known), byStem);
    };
    let best = { word, distance: allowed + (word.length === 6 ? 0.7 : 0.3), count: Infinity };
    for (const [known, count] of this.#counts) {
      const apart = distance(known);
      if (apart < best.distance || (apart === best.distance && count > best.count)) {
        best = { word: known, distance: apart, count };
      }
    }
    return best.word;
  }

  /** Without filler, and with one term for all synonyms. The longest phrase wins. @param {Word[]} words */
  terms(words) {
    /** @type {Term[]} */
    const terms = [];
    for (let place = 0; place < words.length; ) {
      const most = this.#longest.get(this.#stem(words[place].word)) ?? 1;
      const phrase = words.slice(place, place + most).map(({ word }) => word);
      while (phrase.length > 1 && !this.#synonym(phrase)) phrase.pop();
      if (phrase.length > 1 || !this.#filler.has(phrase[0])) {
        const term = this.#synonym(phrase) ?? this.#stem(phrase[0]);
        terms.push({ term, start: words[place].start, end: words[place + phrase.length - 1].end });
      }
      place += phrase.length;
    }
    return terms;
  }

  /** @param {string[]} phrase */
  #synonym(phrase) {
    return this.#synonyms.get(phrase.join(" ")) ?? this.#synonyms.get(`~${this.#stemmed(phrase)}`);
  }
}
