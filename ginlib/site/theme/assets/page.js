// Brings a page's widgets to life: forwards their taps to Python in the worker, one at a time.

import { mount } from "../../../widgets/static/view.js";
import { BeforePython, readPage } from "./before_python.js";
import { Storage } from "./storage.js";

/**
 * @typedef {object} Widget
 * @property {number} id
 * @property {string | undefined} name
 * @property {string | undefined} props
 * @property {HTMLElement} root
 * @property {ReturnType<typeof mount>} view
 * @property {BeforePython} [before] Until Python has drawn it.
 * @property {any} [shown] Its last reply, without the effects; none until then.
 */
/** @typedef {import("./before_python.js").Tap} Tap */

const page = document.documentElement;
const book = new URL(page.dataset.root ?? "", location.href);
const storage = new Storage(book.pathname);
/** Started by boot.js, unless Python cannot run here. @type {Worker | undefined} */
const worker = Reflect.get(window, "ginlibWorker");
/** Only the Python track needs it. */
const runner = document.querySelector("[data-code], .gin-assignment") && import("./runner.js").catch(() => null);

/** Taps, oldest first. They wait here while Python starts. @type {[Widget, Tap][]} */
const taps = [];
/** Widgets to open or redraw when no tap is waiting. @type {Set<Widget>} */
const stale = new Set();
/** @type {Widget[]} */
const widgets = [];
let link = linkInAddress() ?? {};
/** How often a link has been followed within this page: the same one may come twice. */
let visits = 0;
let working = false;
let arrived = false;
/** Whether Python should look for taps that other pages have left waiting. */
let mayBeLeft = true;

/** The fragment, if it holds parameters and is not just a heading's name. */
function linkInAddress() {
  if (!location.hash.includes("=")) return null;
  return Object.fromEntries(new URLSearchParams(location.hash.slice(1)));
}

/** So that a reload does not follow the link again. */
function forgetLink() {
  if (linkInAddress()) history.replaceState(history.state, "", location.pathname + location.search);
}

/** Links for others lead to this copy of the book, unless it is only a preview. */
function siteUrl() {
  const preview = ["localhost", "127.0.0.1", "[::1]"].includes(location.hostname);
  return (preview && page.dataset.publicUrl) || book.href + page.dataset.edition;
}

/** One round trip. @param {object} request */
async function exchange(request) {
  const python = /** @type {Worker} */ (worker);
  python.postMessage(JSON.stringify(request));
  /** @type {MessageEvent<string>} */
  const { data } = await new Promise((resolve) => (python.onmessage = resolve));
  const answer = JSON.parse(data);
  if (answer.error) {
    console.error(answer.error);
    page.dataset.python = answer.state;
  }
  return answer;
}

/**
 * Without a tap it only asks for the widget's view.
 * @param {Widget} widget
 * @param {Tap} [tap]
 */
async function ask(widget, tap) {
  const changes = storage.changes();
  const { trouble, learner } = storage;
  const { id, name, props } = widget;
  const place = { link, visits, url: siteUrl() };
  const ours = mayBeLeft ? [tap, ...taps.map(([, each]) => each)].map((each) => each?.key) : undefined;
  mayBeLeft = false;
  const answer = await exchange({ id, name, props, ...tap, ours, changes, trouble, learner, ...place });
  const { reply, writes = {}, stale: affected = [], summary, learner: chosen = learner } = answer;
  storage.apply(writes);
  if (chosen !== learner) storage.learner = chosen;
  if (summary !== undefined) dispatchEvent(new CustomEvent("ginlib-summary", { detail: summary }));
  for (const other of affected) stale.add(widgets[other]);
  if (storage.trouble !== trouble) for (const each of widgets) stale.add(each);
  return reply;
}

/**
 * @param {Widget} widget
 * @param {Tap} [tap]
 */
async function update(widget, tap) {
  if (!tap?.answered) stale.delete(widget);
  const reply = await ask(widget, tap);
  // The page has shown this reply already, or a later one.
  if (tap ? tap.answered : widget.before && taps.some(([tapped]) => tapped === widget)) {
    stale.add(widget);
    return;
  }
  if (reply) {
    widget.before?.end();
    widget.before = undefined;
  }
  if (tap) {
    if (reply || widget.shown) widget.view.answer(reply ?? widget.shown);
  } else if (reply && JSON.stringify(reply) !== JSON.stringify(widget.shown)) {
    widget.view.redraw(reply);
  }
  if (reply) widget.shown = { view: reply.view, effects: [] };
  for (const effect of reply?.effects ?? []) {
    if (effect.kind === "forget link") forgetLink();
    else if (effect.kind === "errand") runErrand(widget, effect);
    else runOrStop(widget, effect);
  }
}

/**
 * See `Presenter.errand`. Few pages have one, so its script is fetched only now.
 * @param {Widget} widget @param {{script: string, given: unknown, then: unknown[]}} effect
 */
async function runErrand(widget, { script, given, then }) {
  const input = await import(`./${script}.js`).then(({ run }) => run(given)).catch(() => ({}));
  widget.view.act({ do: then, input, typing: true });
}

/**
 * A presenter never runs a pupil's code: it asks us to, and hears the result as the action `then`.
 * @param {Widget} widget
 * @param {{kind: string, text: string, seconds: number, then: unknown[]}} effect
 */
async function runOrStop(widget, { kind, text, seconds, then }) {
  if (kind === "stop") (await runner)?.stop();
  if (kind !== "run") return;
  const result = await (await runner)?.run(text, seconds);
  widget.view.act({ do: then, input: result ?? { ending: "no start" } });
}

/** Of these widgets, the one that the reader will want first. @param {Widget[]} waiting */
function nearest(waiting) {
  return waiting.find(({ root }) => root.getBoundingClientRect().bottom > 0) ?? waiting[0];
}

/** @param {string[]} states */
function pythonIs(...states) {
  return states.includes(page.dataset.python ?? "");
}

function painted() {
  return new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve)));
}

async function work() {
  if (working || !worker || pythonIs("failed", "old")) return;
  working = true;
  try {
    // What is stored may change during the download, so it is sent only afterwards.
    arrived ||= !(await exchange({})).error;
    while (arrived && !pythonIs("failed", "old") && (taps.length || stale.size)) {
      const tap = taps.shift();
      await (tap ? update(...tap) : update(nearest([...stale])));
      // Show the verdict before the other widgets catch up with what was saved.
      if (tap && stale.size && !taps.length && !document.hidden) await painted();
      if (pythonIs("starting", "slow")) page.dataset.python = "live";
    }
  } catch (error) {
    page.dataset.python = "stuck";
    throw error;
  } finally {
    working = false;
  }
}

function redrawAll() {
  for (const widget of widgets) stale.add(widget);
  work();
}

function mountAll() {
  const known = readPage(siteUrl());
  const stored = storage.all();
  for (const found of document.querySelectorAll("[data-ginlib]")) {
    const root = /** @type {HTMLElement} */ (found);
    const { ginlib: name, props } = root.dataset;
    const view = mount(root, (message) => {
      taps.push([widget, widget.before?.take(message) ?? { message }]);
      work();
    });
    const before = new BeforePython(known, root, storage, view);
    /** @type {Widget} */
    const widget = { id: widgets.length, name, props, root, view, before };
    widgets.push(widget);
    for (const tap of before.resume(stored, link)) taps.push([widget, tap]);
  }
}

/** @param {string | null} key */
function storageChanged(key) {
  storage.suspect(key);
  mayBeLeft ||= key === null;
  lookAgain();
}

function lookAgain() {
  if (!arrived) {
    const stored = storage.all();
    for (const { before } of widgets) before?.lookAgain(stored, link);
  }
  redrawAll();
}

addEventListener("storage", ({ key }) => storageChanged(key));
// A page that was put to sleep may have missed those events.
addEventListener("pageshow", (event) => event.persisted && storageChanged(null));
document.addEventListener("visibilitychange", () => document.hidden || storageChanged(null));
addEventListener("hashchange", () => {
  if (linkInAddress()) visits += 1;
  link = linkInAddress() ?? link;
  lookAgain();
});
if (worker) mountAll();
redrawAll();
dispatchEvent(new Event("ginlib-listening")); // see first_taps.js
