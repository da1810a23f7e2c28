// Inlined before the text, so that nothing shifts: the menu's ticks, Continue, and where the home
// page's doors lead. It only matches pages against the summary that Python last made: see summary.py.
(() => {
  /**
   * @typedef { {unit: string, anchor?: string, finished: boolean} } Place
   * @typedef { {name?: string, done?: Record<string, string>, stopped?: Place | null} } Learner
   * @typedef { {chosen: string, players: string[], reviewers?: string[], learners: Record<string, Learner>} } Summary
   */

  const book = new URL(document.documentElement.dataset.root || "", location.href).pathname;
  const KEY = `ginlib-summary ${book}`;
  const STORE = `ginlib ${book} `; // as in storage.js
  const pages = [.../** @type {NodeListOf<HTMLAnchorElement>} */ (document.querySelectorAll("#contents [data-name]"))];
  const tick = /** @type {HTMLTemplateElement} */ (document.getElementById("tick")).content;
  const resume = /** @type {HTMLAnchorElement | null} */ (document.querySelector("a.continue"));
  const today = /** @type {HTMLAnchorElement | null} */ (document.querySelector("a.today"));

  /** @param {string} name */
  const named = (name) => pages.find((page) => page.dataset.name === name);
  /** @param {HTMLElement} page @returns {Record<string, string>} */
  const unitsOf = (page) => JSON.parse(page.dataset.units || "{}");
  /** Those that can be finished, as the drills cannot. @param {HTMLElement} page */
  const goalsOf = (page) => Object.entries(unitsOf(page)).filter(([, mark]) => mark);

  /** This tab's learner. One whose work has no summary yet has only `unsummarised`. */
  function reader() {
    try {
      /** @type {Summary & {version: number} | null} */
      const summary = JSON.parse(localStorage.getItem(KEY) || "null");
      if (summary?.version === 1) {
        const id = sessionStorage.getItem(`${STORE}learner`) || summary.chosen;
        const reviews = Boolean(summary.reviewers?.includes(id));
        return { ...summary.learners[id], played: summary.players.includes(id), reviews };
      }
      const logs = ["progress.", "packed."].map((kind) => STORE + kind);
      return { unsummarised: Object.keys(localStorage).some((key) => logs.some((log) => key.startsWith(log))) };
    } catch {
      return {}; // blocked, or damaged until Python replaces it
    }
  }

  /** @param {HTMLElement} page @param {Learner} learner */
  function isDone(page, { done = {} }) {
    const goals = goalsOf(page);
    return goals.length > 0 && goals.every(([unit, mark]) => done[unit] === mark);
  }

  /** @param {Learner} learner */
  function showTicks(learner) {
    for (const page of pages) {
      page.querySelector(".tick")?.remove();
      if (isDone(page, learner)) page.append(tick.cloneNode(true));
    }
    for (const part of document.querySelectorAll("#contents details")) {
      const work = pages.filter((page) => part.contains(page) && goalsOf(page).length);
      const done = work.filter((page) => isDone(page, learner)).length;
      const count = /** @type {HTMLElement} */ (part.querySelector("small"));
      count.hidden = !done;
      count.children[0].textContent = `${done}/${work.length}`;
    }
  }

  /**
   * Where they stopped. If that page is done, the next of its part that is not, or else the page
   * that advises what to do next.
   * @param {Learner} learner
   */
  function onward(learner) {
    const { stopped } = learner;
    const page = stopped && pages.find((each) => stopped.unit in unitsOf(each));
    if (!page) return { page: named("progress") };
    if (!(stopped.finished && isDone(page, learner))) return { page, anchor: stopped.anchor };
    const part = page.closest("details");
    const later = pages.slice(pages.indexOf(page) + 1).filter((each) => !part || part.contains(each));
    return { page: later.find((each) => goalsOf(each).length && !isDone(each, learner)) || named("progress") };
  }

  /** @param {Learner & {unsummarised?: boolean}} learner @param {boolean} mayShift */
  function showContinue(learner, mayShift) {
    if (!resume) return;
    const { page, anchor } = onward(learner);
    if (mayShift) resume.hidden = !(page && (learner.stopped || learner.unsummarised));
    if (!page) return;
    Object.assign(resume, { href: page.href, hash: anchor || "" });
    const [whose, where] = resume.querySelectorAll("bdi");
    whose.textContent = learner.name || "";
    where.textContent = page.textContent;
  }

  /** Beside Continue, for whoever may have something to review. @param {boolean} reviews */
  function showToday(reviews) {
    const page = named("today");
    if (!today || !resume || !page) return;
    today.hidden = !reviews || (!resume.hidden && resume.href.split("#")[0] === page.href);
    Object.assign(today, { href: page.href, textContent: page.textContent });
  }

  /** The text has links that suit a notebook too. The site can do better. @param {boolean} played */
  function leadDoors(played) {
    const search = /** @type {HTMLAnchorElement} */ (document.querySelector(".bar a.tool"));
    for (const door of /** @type {NodeListOf<HTMLAnchorElement>} */ (document.querySelectorAll(".doors a"))) {
      const written = door.dataset.written || (door.dataset.written = door.href);
      if (written === named("first-deal")?.href) door.href = (played && named("play")?.href) || written;
      if (written === named("questions")?.href) door.href = search.href;
    }
  }

  /** @param {boolean} mayShift Not while the reader is tapping cards below. */
  function show(mayShift) {
    const learner = reader();
    showTicks(/** @type {Learner} */ (learner));
    showContinue(learner, mayShift);
    if (mayShift) showToday("reviews" in learner && Boolean(learner.reviews));
    leadDoors("played" in learner && Boolean(learner.played));
  }

  // Outside Python's store, so that a summary never wakes a widget or takes the room of real work.
  addEventListener("ginlib-summary", (event) => {
    const { detail: text } = /** @type {CustomEvent<string>} */ (event);
    try {
      if (localStorage.getItem(KEY) !== (text || null)) {
        if (text) localStorage.setItem(KEY, text);
        else localStorage.removeItem(KEY);
      }
    } catch (error) {
      if (error instanceof DOMException && error.name === "QuotaExceededError") localStorage.removeItem(KEY);
    }
    show(false);
  });
  addEventListener("storage", ({ key }) => (key === KEY || key === null) && show(true));
  addEventListener("pageshow", ({ persisted }) => persisted && show(true));
  addEventListener("DOMContentLoaded", () => show(false));
  show(true);
})();
