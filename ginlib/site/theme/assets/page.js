// Brings a page's widgets to life: forwards their taps to Python in the worker, one at a time.

import { mount } from "../../../widgets/static/view.js";
import { Storage } from "./storage.js";

/**
 * @typedef {object} Widget
 * @property {number} id
 * @property {string | undefined} name
 * @property {string | undefined} props
 * @property {HTMLElement} root
 * @property {ReturnType<typeof mount>} view
 * @property {any} [shown] Its last reply, without the effects; none until Python has opened it.
 */

const page = document.documentElement;
const book = new URL(page.dataset.root ?? "", location.href);
const storage = new Storage(book.pathname);
/** Started by boot.js, unless Python cannot run here. @type {Worker | undefined} */
const worker = Reflect.get(window, "ginlibWorker");
/** Only the Python track needs it. */
const runner = document.querySelector("[data-code], .gin-assignment") && import("./runner.js").catch(() => null);

/** Taps, oldest first. They wait here while Python starts. @type {[Widget, unknown][]} */
const taps = [];
/** Widgets to open or redraw when no tap is waiting. @type {Set<Widget>} */
const stale = new Set();
/** @type {Widget[]} */
const widgets = [];
let link = linkInAddress() ?? {};
/** How often a link has been followed within this page: the same one may come twice. */
let visits = 0;
let working = false;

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

/**
 * One round trip. Without a message it only asks for the widget's view.
 * @param {Widget} widget
 * @param {unknown} [message]
 */
async function ask(widget, message) {
  const python = /** @type {Worker} */ (worker);
  const changes = storage.changes();
  const { trouble, learner } = storage;
  const { id, name, props } = widget;
  const place = { link, visits, url: siteUrl() };
  const request = { id, name, props, message, changes, trouble, learner, ...place };
  python.postMessage(JSON.stringify(request));
  /** @type {MessageEvent<string>} */
  const { data } = await new Promise((resolve) => (python.onmessage = resolve));
  const { reply, writes = {}, state, error, summary, learner: chosen = learner } = JSON.parse(data);
  storage.apply(writes);
  if (chosen !== learner) storage.learner = chosen;
  if (summary !== undefined) dispatchEvent(new CustomEvent("ginlib-summary", { detail: summary }));

  if (Object.keys({ ...changes, ...writes }).length) {
    for (const other of widgets) if (other !== widget) stale.add(other);
  }
  if (storage.trouble !== trouble) for (const each of widgets) stale.add(each);
  if (error) {
    console.error(error);
    page.dataset.python = state;
  }
  return reply;
}

/**
 * @param {Widget} widget
 * @param {unknown} [message]
 */
async function update(widget, message) {
  stale.delete(widget);
  const reply = await ask(widget, message);
  if (message !== undefined) {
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
  if (working || !worker) return;
  working = true;
  try {
    while (!pythonIs("failed", "old") && (taps.length || stale.size)) {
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

for (const found of worker ? document.querySelectorAll("[data-ginlib]") : []) {
  const root = /** @type {HTMLElement} */ (found);
  const id = widgets.length;
  const view = mount(root, (message) => {
    taps.push([widgets[id], message]);
    work();
  });
  widgets.push({ id, name: root.dataset.ginlib, props: root.dataset.props, root, view });
}

/** @param {string | null} key */
function storageChanged(key) {
  storage.suspect(key);
  redrawAll();
}

addEventListener("storage", ({ key }) => storageChanged(key));
// A page that was put to sleep may have missed those events.
addEventListener("pageshow", (event) => event.persisted && storageChanged(null));
document.addEventListener("visibilitychange", () => document.hidden || storageChanged(null));
addEventListener("hashchange", () => {
  if (linkInAddress()) visits += 1;
  link = linkInAddress() ?? link;
  redrawAll();
});
redrawAll();
