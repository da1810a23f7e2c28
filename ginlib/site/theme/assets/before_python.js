// A widget until Python has drawn it. Its taps get the page's early replies, and are stored so that
// they outlive the page: see present/core/waiting_taps.py. If the reader may have saved work in
// it, it shows nothing, since the view that came with the page is that of a newcomer.

import { EarlyReplies } from "./early.js";

/** @typedef {import("./early.js").Message} Message */
/** @typedef {import("./storage.js").Storage} Storage */
/** `key` is where it is stored. @typedef {{message: Message, key?: string, answered?: boolean}} Tap */
/**
 * What site/early/page.py says of a widget.
 * @typedef {{keys: string[], link: string[], word: string, digest: string} & import("./early.js").Foreseen} Known
 * @typedef {{words: Record<string, string>, logs: string[], widgets: Record<string, Known>}} Page
 */

const WAITING = "waiting.";
const FORMAT = { format: "ginlib-waiting-tap", version: 1 };
/** For a widget that is outside the page's text. */
const UNKNOWN = { keys: [], link: [], word: "", digest: "" };
const PATIENCE = 400; // ms; Python may be that near

let lastTime = 0;

/** Keys sort in the order of the taps. The last part names the tap's events. */
function nextKey() {
  lastTime = Math.max(Date.now(), lastTime + 1);
  const [high, low] = crypto.getRandomValues(new Uint32Array(2));
  return `${WAITING}${String(lastTime).padStart(15, "0")}.${high.toString(36)}${low.toString(36)}`;
}

/** @param {string} text */
function parsed(text) {
  try {
    return JSON.parse(text) ?? {};
  } catch {
    return {};
  }
}

/** @param {string} siteUrl @returns {Page} */
export function readPage(siteUrl) {
  const text = document.getElementById("early-replies")?.textContent ?? "";
  return JSON.parse(text.replaceAll("\ue000", () => JSON.stringify(siteUrl).slice(1, -1)));
}

export class BeforePython {
  #page;
  #known;
  #root;
  #view;
  #storage;
  /** @type {EarlyReplies | null} */
  #replies = null;
  /** Of the taps that are shown. @type {Set<string>} */
  #keys = new Set();
  /** The taps since the last early reply. @type {Tap[]} */
  #unanswered = [];
  #note = Object.assign(document.createElement("p"), { className: "gin-not-ready" });
  #timer = 0;

  /**
   * @param {Page} page @param {HTMLElement} root @param {Storage} storage
   * @param {ReturnType<typeof import("../../../widgets/static/view.js").mount>} view
   */
  constructor(page, root, storage, view) {
    this.#page = page;
    this.#known = page.widgets[`${root.dataset.ginlib} ${root.dataset.props}`] ?? UNKNOWN;
    this.#root = root;
    this.#storage = storage;
    this.#view = view;
    if (this.#known.situations) this.#replies = new EarlyReplies(this.#known);
  }

  /**
   * Show again what was tapped here before a reload. Gives those taps, for Python to carry out.
   * @param {Map<string, string>} stored @param {Record<string, string>} link @returns {Tap[]}
   */
  resume(stored, link) {
    const earlier = this.#waitingIn(stored);
    const own = earlier.every(({ learner }) => learner === (this.#storage.learner ?? ""));
    if (own && !this.#whyHidden(stored, link)) {
      const replies = earlier.map(({ message }) => this.#replies?.reply(message));
      const last = replies.at(-1);
      if (last && replies.every(Boolean)) {
        this.#view.redraw({ view: last.view, early: true });
        for (const { key } of earlier) this.#keys.add(key);
      }
    }
    this.lookAgain(stored, link);
    const shown = earlier.filter(({ key }) => this.#keys.has(key));
    return shown.map(({ key, message }) => ({ key, message, answered: true }));
  }

  /** After a change in another tab, or a new link.
   * @param {Map<string, string>} stored @param {Record<string, string>} link */
  lookAgain(stored, link) {
    const unseen = this.#waitingIn(stored).some(({ key }) => !this.#keys.has(key));
    const why = this.#whyHidden(stored, link) ?? (unseen && "saved");
    if (!why) return;
    this.end();
    this.#replies = null;
    this.#root.setAttribute("data-hidden", "");
    this.#note.textContent = this.#page.words[why];
    this.#root.prepend(this.#note);
  }

  /** @param {Message} message @returns {Tap} */
  take(message) {
    const tap = { message, key: this.#keep(message) };
    this.#unanswered.push(tap);
    const reply = this.#replies?.reply(message);
    if (reply) {
      this.end();
      for (const each of this.#unanswered.splice(0)) {
        each.answered = true;
        queueMicrotask(() => this.#view.answer({ ...reply, early: true })); // once it has been sent
      }
    } else if (!message.typing && !this.#root.hasAttribute("data-hidden")) {
      this.#timer ||= window.setTimeout(() => {
        this.#note.textContent = this.#page.words.waiting;
        this.#root.querySelector("[role=status]")?.append(this.#note);
      }, PATIENCE);
    }
    return tap;
  }

  /** Take away what it has said. */
  end() {
    clearTimeout(this.#timer);
    this.#timer = 0;
    this.#note.remove();
  }

  /** @param {Message} message */
  #keep(message) {
    const { digest } = this.#known;
    if (!digest) return undefined;
    const { ginlib: name, props } = this.#root.dataset;
    const tap = { ...FORMAT, learner: this.#storage.learner ?? "", name, props, digest, message };
    const key = nextKey();
    this.#keys.add(key);
    return this.#storage.add(key, JSON.stringify(tap)) ? key : undefined;
  }

  /** @param {Map<string, string>} stored @returns {{key: string, learner: string, message: Message}[]} */
  #waitingIn(stored) {
    const { ginlib: name, props } = this.#root.dataset;
    const ours = Object.entries({ ...FORMAT, name, props, digest: this.#known.digest });
    const keys = [...stored.keys()].filter((key) => key.startsWith(WAITING)).sort();
    const taps = keys.map((key) => ({ ...parsed(stored.get(key) ?? ""), key }));
    return taps.filter((tap) => ours.every(([field, value]) => tap[field] === value) && tap.message?.do);
  }

  /** Whoever's work it is: only Python knows whose tab this is.
   * @param {Map<string, string>} stored @param {Record<string, string>} link */
  #whyHidden(stored, link) {
    const { keys, word, link: parameters } = this.#known;
    const [plain, packed] = this.#page.logs;
    if (this.#root.querySelector(":scope > .gin-opening")) return null; // it hides itself
    if (parameters.some((name) => name in link)) return "link";
    for (const [key, text] of stored) {
      const anyones = key.replace(/\.[^.]+\./, ".*.");
      if (keys.some((start) => key.startsWith(start) || anyones.startsWith(start))) return "saved";
      const logged = key.startsWith(packed) || (key.startsWith(plain) && text.includes(`"${word}"`));
      if (word && logged) return "saved";
    }
    return null;
  }
}
