// The one view: draws whatever a presenter sends, and forwards input. It knows no rule.

import { announcer } from "./announce.js";
import { followHistory } from "./back.js";
import { dragging } from "./drag.js";
import { editCode } from "./editor.js";
import { perform } from "./effects.js";
import { offerFullScreen } from "./full_screen.js";
import { forwardInput } from "./inputs.js";
import { keepingFocus, moveInHand, setTabStops } from "./keys.js";
import { DOUBLE_TAP, pressOnce } from "./once.js";
import { patch } from "./patch.js";
import { showSlides } from "./slides.js";

/** An `early` one is the page's own, before Python has arrived.
 * @typedef {{view: import("./patch.js").Tree, effects?: import("./effects.js").Effect[], early?: boolean}} Reply */

// The controls that ask for a verdict.
const ASKS = "form, .gin-main, .gin-choices > *";
// Pressed again, these mean something else or something more.
const AGAIN = "[aria-pressed], [data-repeat]";
const LONGEST_PRESS = 1000; // ms

/** @param {Element} element */
function scrollerOf(element) {
  let parent = element.parentElement;
  while (parent && !/auto|scroll/.test(getComputedStyle(parent).overflowY)) {
    parent = parent.parentElement;
  }
  return parent && parent.scrollHeight > parent.clientHeight ? parent : window;
}

/**
 * `send` gets each action, and the host calls `answer` once for each, in order. `redraw` is for a
 * view that changed for another reason.
 * @param {HTMLElement} root
 * @param {(message: import("./inputs.js").Message) => void} send
 */
export function mount(root, send) {
  let unanswered = 0;
  let timer = 0;
  let slow = 0;
  /** They wait for their view: a print must be of the sheets that were asked for.
   * @type {import("./effects.js").Effect[]} */
  const effects = [];
  /** @type {Element | null | undefined} */
  let underThumb;
  /** The control last used, and the view last drawn. @type {HTMLElement | undefined} */
  let used;
  let drawn = "";
  /** The last message sent. */
  let sent = "";
  /** Until the reader does something here, what the widget does by itself is not spoken. */
  let untouched = true;
  /** A timer, while a finger is down: a redraw now would move the control from under it. */
  let pressing = 0;
  /** What waits for that finger. @type {(() => void)[]} */
  const postponed = [];
  /** A link that was pressed before the answer that may change it. @type {HTMLElement | null} */
  let followed = null;
  const { speakUp, announcing } = announcer(root);
  const unasked = pressOnce(root);
  const moving = dragging(root, act);
  const fitSlide = showSlides(root);

  /** @param {import("./inputs.js").Message} message @param {HTMLElement} [from] */
  function act(message, from) {
    const text = JSON.stringify(message);
    // Pressed again because nothing has happened yet.
    if (unanswered && text === sent && from && !from.matches(AGAIN)) return;
    sent = text;
    clearTimeout(timer);
    speakUp();
    used = from;
    untouched &&= !from && Boolean(root.querySelector("[data-after]"));
    underThumb = from?.closest("[data-steady]");
    unanswered += 1;
    root.setAttribute("data-waiting", "");
    // While a slow answer is on its way, the buttons on show may already be out of date.
    if (root.dataset.live && from?.matches("button, form") && !from.matches(AGAIN)) {
      slow ||= window.setTimeout(() => root.setAttribute("data-busy", ""), DOUBLE_TAP);
    }
    send(message);
  }

  /** @param {Reply} reply @param {boolean} answers */
  function draw({ view, effects: asked = [], early }, answers) {
    effects.push(...asked);
    // A view from before the latest tap would take its selection back for a moment.
    if (unanswered) return;
    clearTimeout(slow);
    slow = 0;
    const top = underThumb?.getBoundingClientRect().top ?? 0;
    const before = drawn;
    drawn = JSON.stringify(view);
    // A control that changed nothing was refused again, or gave the same result again.
    const verdict = used && (used.matches(ASKS) || drawn === before);
    const why = answers && !untouched ? (verdict ? "verdict" : "answer") : "other";
    moving(() => announcing(why, () => keepingFocus(root, () => patch(root, view))));
    setTabStops(root);
    if (!early) root.dataset.live = "true";
    if (underThumb?.isConnected) {
      const moved = underThumb.getBoundingClientRect().top - top;
      scrollerOf(root).scrollBy({ top: moved, behavior: "instant" });
    } else if (answers && used) {
      const news = root.querySelector("[data-problem], [data-in-sight]");
      news?.scrollIntoView({ block: "nearest", behavior: "instant" });
    }
    underThumb = null;
    fitSlide();
    schedule();
    if (followed?.isConnected) followed.click();
    followed = null;
    for (const effect of effects.splice(0)) perform(root, effect, act);
  }

  /** @param {() => void} step */
  function whenReleased(step) {
    if (pressing) postponed.push(step);
    else unasked(step);
  }

  function release() {
    clearTimeout(pressing);
    pressing = 0;
    postponed.splice(0).forEach(unasked);
  }

  root.addEventListener("mousedown", ({ target }) => {
    if (!(target instanceof Element && target.closest("button, a[href], summary"))) return;
    clearTimeout(pressing);
    pressing = window.setTimeout(release, LONGEST_PRESS);
    // The click comes straight after the mouseup, before any timer.
    addEventListener("mouseup", () => setTimeout(release), { once: true, capture: true });
  });
  root.addEventListener("click", (event) => {
    const link = event.target instanceof Element && event.target.closest("a[href]");
    if (!(link instanceof HTMLElement && unanswered)) return;
    if (!root.dataset.live && !link.matches(".gin-button")) return; // too long a wait for a word's link
    if (event.ctrlKey || event.metaKey || event.shiftKey) return;
    event.preventDefault();
    followed = link;
  });

  /** An element with `data-after` acts by itself, such as the computer taking its turn. */
  function schedule() {
    clearTimeout(timer);
    const due = root.querySelector("[data-after]");
    if (!(due instanceof HTMLElement)) return;
    const message = { do: JSON.parse(due.dataset.do ?? "") };
    timer = window.setTimeout(() => root.isConnected && act(message), Number(due.dataset.after));
  }

  // Work that no store holds, such as a gradebook, would go with the page.
  addEventListener("beforeunload", (event) => {
    if (root.isConnected && root.querySelector("[data-unsaved]")) event.preventDefault();
  });
  forwardInput(root, act);
  editCode(root, act);
  followHistory(root, act);
  offerFullScreen(root);
  root.addEventListener("keydown", moveInHand);
  root.addEventListener("focusin", () => setTabStops(root));
  setTabStops(root);

  return {
    act,
    /** @param {Reply} reply */
    redraw: (reply) => whenReleased(() => draw(reply, false)),
    /** @param {Reply} reply */
    answer: (reply) =>
      whenReleased(() => {
        unanswered = Math.max(0, unanswered - 1);
        draw(reply, true);
      }),
  };
}
