// Searches the index that ginlib/site/sphinx/search.py wrote, as the reader types.

/** @typedef {{ url: string, page: string, heading: string, text: string, terms: string }} Entry */

const input = /** @type {HTMLInputElement} */ (document.querySelector("input[name=q]"));
const summary = /** @type {HTMLElement} */ (document.getElementById("summary"));
const results = /** @type {HTMLElement} */ (document.getElementById("results"));
const WORD = /[\p{L}\p{N}\p{M}]+/gu;
const ENDING = new RegExp(`^(.{3,}?)(?:${fold(input.dataset.endings ?? "")})$`);
const EXCERPT = 160;

/** Without case or accents, so that "zandar" finds "Žandar". @param {string} text */
function fold(text) {
  return text.toLowerCase().normalize("NFKD").replace(/\p{M}/gu, "").replaceAll("đ", "dj");
}

/** Without the commonest endings, so that "knocking" finds "knocks". @param {string} word */
function stem(word) {
  return word.replace(ENDING, "$1");
}

/** @param {string} text @param {string[]} stems */
function matches(text, stems) {
  return [...text.matchAll(WORD)].filter(([word]) => stems.some((s) => fold(word).startsWith(s)));
}

/**
 * Zero unless every word is there. A heading counts most, then a term that is explained there.
 * @param {Entry} entry @param {string[]} stems
 */
function score({ heading, text, terms }, stems) {
  const each = stems.map((one) => {
    const inHeading = matches(heading, [one]).length && 5 + 50 / heading.length;
    const explained = matches(terms, [one]).length && 4;
    return inHeading + explained + Math.min(matches(text, [one]).length, 4);
  });
  return each.includes(0) ? 0 : each.reduce((sum, part) => sum + part, 0);
}

/** @param {string} tag @param {(Node | string)[]} children */
function element(tag, ...children) {
  const made = document.createElement(tag);
  made.append(...children);
  return made;
}

/** The text around the first match, with matches marked. @param {string} text @param {string[]} stems */
function excerpt(text, stems) {
  const found = matches(text, stems);
  const start = text.lastIndexOf(" ", (found[0]?.index ?? 0) - 50) + 1;
  const space = text.indexOf(" ", start + EXCERPT);
  const end = space < 0 ? text.length : space;
  const shown = element("p", start ? "… " : "");
  let place = start;
  for (const { 0: word, index } of found.filter((match) => match.index < end)) {
    shown.append(text.slice(place, index), element("mark", word));
    place = index + word.length;
  }
  shown.append(text.slice(place, end), end < text.length ? " …" : "");
  return shown;
}

/** @param {Entry[]} index */
function search(index) {
  const stems = (fold(input.value).match(WORD) ?? []).map(stem);
  const found = index
    .map((entry) => ({ entry, points: score(entry, stems) }))
    .filter(({ points }) => points)
    .sort((a, b) => b.points - a.points);
  results.replaceChildren(
    ...found.map(({ entry: { url, page, heading, text } }) => {
      const link = Object.assign(element("a", heading), { href: url });
      const where = page === heading ? "" : element("small", page);
      return element("li", link, " ", where, excerpt(text, stems));
    }),
  );
  const verdict = found.length ? `${summary.dataset.found} ${found.length}` : summary.dataset.none;
  summary.textContent = stems.length ? (verdict ?? "") : "";
}

const unavailable = summary.textContent;
summary.textContent = "";
input.value ||= (new URLSearchParams(location.search).get("q") ?? "").slice(0, input.maxLength);
input.form?.addEventListener("submit", (event) => event.preventDefault());
try {
  const index = await (await fetch("search.json", { cache: "no-cache" })).json();
  search(index);
  input.addEventListener("input", () => search(index));
  // So that Back returns to the results.
  input.addEventListener("change", () => {
    history.replaceState(null, "", `?${new URLSearchParams({ q: input.value })}`);
  });
} catch {
  summary.textContent = unavailable;
}
