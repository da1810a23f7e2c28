// The search page: lists the places that answer a question, as the reader types it.

import { Index, isAnswer, isCommonQuestion } from "./search/ranking.js";
import { wordsOf } from "./search/words.js";

/** @typedef {import("./search/ranking.js").Entry} Entry */

const byId = (/** @type {string} */ id) => /** @type {HTMLElement} */ (document.getElementById(id));
const input = /** @type {HTMLInputElement} */ (document.querySelector("input[name=q]"));
const summary = byId("summary");
const results = byId("results");
const common = byId("common-questions");
const offer = /** @type {HTMLAnchorElement | null} */ (document.querySelector("a.typed-cards"));
const EXCERPT = 160;
// Safari refuses many changes of address in a row, and a screen reader would speak at every key.
const PAUSE = 400;

/** @param {string} tag @param {(Node | string)[]} children */
function element(tag, ...children) {
  const made = document.createElement(tag);
  made.append(...children);
  return made;
}

/** @param {Entry} entry */
function linkTo({ url, heading }) {
  return Object.assign(element("a", heading), { href: url });
}

/** The part of a text with the most of what was asked, marked. @param {Index} index @param {string} text @param {Set<string>} terms */
function excerpt(index, text, terms) {
  const found = index.dictionary.terms(wordsOf(text)).filter(({ term }) => terms.has(term));
  const near = (/** @type {number} */ from) =>
    new Set(found.filter(({ start }) => start >= from && start < from + EXCERPT - 50).map(({ term }) => term)).size;
  const [best = 0] = found.map(({ start }) => start).sort((a, b) => near(b) - near(a));
  const from = text.lastIndexOf(" ", best - 50) + 1;
  const space = text.indexOf(" ", from + EXCERPT);
  const to = space < 0 ? text.length : space;
  const shown = element("p", from ? "… " : "");
  let place = from;
  for (const { start, end } of found.filter(({ start, end }) => start >= from && end <= to)) {
    shown.append(text.slice(place, start), element("mark", text.slice(start, end)));
    place = end;
  }
  shown.append(text.slice(place, to), to < text.length ? " …" : "");
  return shown;
}

/** @type {Map<string, Promise<Document>>} */
const pages = new Map();

/** An answer as its own page draws it. @param {Entry} entry */
async function drawn({ url }) {
  const [path, anchor] = url.split("#");
  const read = async () => new DOMParser().parseFromString(await (await fetch(path)).text(), "text/html");
  if (!pages.has(path)) pages.set(path, read());
  const place = (await pages.get(path))?.getElementById(anchor);
  const body = place?.matches("dt") ? place.parentElement?.querySelector(`#${CSS.escape(anchor)} ~ dd`) : place;
  if (!body) throw new Error(`${url} is not there`);
  const copy = /** @type {Element} */ (body.cloneNode(true));
  // Widgets are live only on their own page.
  copy.querySelectorAll(":scope > :is(h1, h2, h3, h4, h5, h6), section, .cell-code, [data-ginlib]").forEach((part) => part.remove());
  for (const name of ["href", "src"]) {
    for (const part of copy.querySelectorAll(`:is(a, img)[${name}]`)) {
      part.setAttribute(name, new URL(part.getAttribute(name) ?? "", new URL(path, location.href)).href);
    }
  }
  return copy.children;
}

/** In plain words until its page has come, or if it cannot. @param {Entry} entry */
function inFull(entry) {
  const answer = element("div", element("p", entry.text));
  drawn(entry).then(
    (parts) => answer.replaceChildren(...parts),
    () => pages.delete(entry.url.split("#")[0]),
  );
  return answer;
}

/** Draws the results, and gives what to say of them. @param {Index} index */
function show(index) {
  const { found, terms, hand, asked } = index.search(input.value);
  const items = found.map((entry, place) => {
    const where = entry.page === entry.heading ? "" : element("small", entry.page);
    const whole = place === 0 && isAnswer(entry);
    const item = element("li", linkTo(entry), " ", where, whole ? inFull(entry) : excerpt(index, entry.text, terms));
    item.classList.toggle("answer", whole);
    return item;
  });
  results.replaceChildren(...items);
  common.hidden = found.length > 0 || !common.querySelector("li");
  if (offer) {
    Object.assign(offer, { hidden: !hand, hash: `v=1&hand=${encodeURIComponent(hand)}` });
    offer.querySelector("b")?.replaceChildren(hand);
  }
  byId("other-languages").hidden = !asked || found.length > 0;
  if (!found.length) return [asked ? (summary.dataset.none ?? "") : ""];
  const first = [hand && offer?.textContent, found[0].heading, isAnswer(found[0]) && found[0].text];
  return [`${summary.dataset.found} ${found.length}`, element("span", `. ${first.filter(Boolean).join(" – ")}`)];
}

/** So that a reload, Back and the other language find the question again. */
function remember() {
  const query = input.value ? `?${new URLSearchParams({ q: input.value })}` : "";
  if (query !== location.search) history.replaceState(null, "", location.pathname + query);
}

const unavailable = summary.textContent;
summary.textContent = "";
input.value ||= (new URLSearchParams(location.search).get("q") ?? "").slice(0, input.maxLength);
input.addEventListener("change", remember);
input.form?.addEventListener("submit", (event) => {
  event.preventDefault();
  remember();
  results.querySelector("a")?.focus(); // which also puts a phone's keyboard away
});
try {
  /** @type {Entry[]} */
  const entries = await (await fetch("search.json", { cache: "no-cache" })).json();
  const index = new Index(entries, /** @type {import("./search/words.js").Vocabulary} */ (entries[0].vocabulary));
  common.querySelector("ul")?.append(...entries.filter(isCommonQuestion).map((entry) => element("li", linkTo(entry))));
  summary.replaceChildren(...show(index));
  remember();
  let timer = 0;
  input.addEventListener("input", () => {
    const said = show(index);
    clearTimeout(timer);
    timer = setTimeout(() => {
      summary.replaceChildren(...said);
      remember();
    }, PAUSE);
  });
} catch {
  summary.textContent = unavailable;
}
