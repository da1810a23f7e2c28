// One press does one thing. A second tap or Enter was aimed at what was there before the first, so
// it must not land on whatever has taken that place.

export const DOUBLE_TAP = 450; // ms
const JITTER = 8; // px
const PRESSABLE = "button, summary, a[href], label:has(> input:is([type=checkbox], [type=radio], [type=file]))";
// Stepping through moves and the editor's keys are meant to be pressed over and over.
const REPEATS = "[data-repeat], [data-edit]";

/** Where to put something that must lie over this element. @param {Element} element */
export function overlayOf(element) {
  return element.closest(".gin-full-screen > *") ?? document.fullscreenElement ?? document.body;
}

/** Covers the place of a control for a moment. Its neighbours still take taps.
 * @param {Element} control */
function shield(control) {
  const { left, top, width, height } = control.getBoundingClientRect();
  const rim = control.matches("[data-card]") ? 0 : JITTER;
  const cover = document.createElement("div");
  cover.className = "gin-shield";
  cover.style.cssText = `left: ${left - rim}px; top: ${top - rim}px;
    width: ${width + 2 * rim}px; height: ${height + 2 * rim}px`;
  cover.addEventListener("mousedown", (event) => event.preventDefault()); // the focus stays
  overlayOf(control).append(cover);
  setTimeout(() => cover.remove(), DOUBLE_TAP);
}

/** Whether this key presses a control, rather than types. @param {KeyboardEvent} event */
function presses({ key, target, ctrlKey, metaKey }) {
  if (!(target instanceof Element) || target.closest(REPEATS)) return false;
  if (key === "Enter") return !target.matches("textarea, select") || ctrlKey || metaKey;
  return key === " " && target.matches("button, summary, [type=checkbox], [type=file]");
}

/** @param {HTMLElement} root */
export function pressOnce(root) {
  let pressedAt = -Infinity;
  let swallowed = false;
  let redrawing = false;

  /** @param {Event} event */
  function swallow(event) {
    event.preventDefault();
    event.stopImmediatePropagation();
  }

  /** @template {keyof HTMLElementEventMap} K @param {K} type
   * @param {(event: HTMLElementEventMap[K]) => void} listener */
  const first = (type, listener) => root.addEventListener(type, listener, { capture: true });

  first("click", ({ target, detail }) => {
    const control = target instanceof Element && target.closest(PRESSABLE);
    if (control && detail && !control.closest(REPEATS)) shield(control);
  });
  first("keydown", (event) => {
    if (!presses(event)) return;
    if (event.repeat) return swallow(event);
    swallowed = event.timeStamp - pressedAt < DOUBLE_TAP || root.hasAttribute("data-busy");
    if (swallowed) swallow(event);
    else pressedAt = event.timeStamp;
  });
  // The space bar presses a button on its way up.
  first("keyup", (event) => swallowed && presses(event) && swallow(event));
  // Whoever moves the focus or types has taken aim again.
  first("focusin", () => redrawing || (pressedAt = -Infinity));
  first("beforeinput", () => (pressedAt = -Infinity));

  /** Wrap whatever moves the focus without the learner's asking. @param {() => void} redraw */
  return (redraw) => {
    redrawing = true;
    try {
      redraw();
    } finally {
      redrawing = false;
    }
  };
}
