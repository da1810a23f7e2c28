// For the projector: a clicker's keys press its buttons, and a slide shrinks until all of it shows.

const FIT_STEP = 0.04;

/** Whether a key that was pressed here is meant for the widget.
 * @param {HTMLElement} root @param {KeyboardEvent} event */
function meantFor(root, { target, key }) {
  if (!(target instanceof Element)) return false;
  if (key === " " && target.matches("button")) return false;
  if (/^Arrow(Up|Down)/.test(key) && target.matches("[data-fit]") && overflows(target)) return false;
  // A click on the page's margin leaves the focus nowhere. In Lab, the keys are then Lab's.
  const nowhere = target.matches("body, main") && !root.dataset.lmSuppressShortcuts;
  return root.contains(target) || nowhere;
}

/** @param {Element} element */
function overflows(element) {
  return element.scrollHeight > element.clientHeight + 1;
}

/** @param {HTMLElement} root @returns {() => void} To call after each redraw. */
export function showSlides(root) {
  addEventListener("keydown", (event) => {
    if (event.altKey || event.ctrlKey || event.metaKey || event.shiftKey) return;
    const key = event.key === " " ? "Space" : CSS.escape(event.key ?? "");
    const button = root.querySelector(`[aria-keyshortcuts~="${key}"]`);
    if (!(button instanceof HTMLElement && meantFor(root, event))) return;
    event.preventDefault();
    if (!event.repeat) button.click();
  });

  function fit() {
    const slide = root.querySelector("[data-fit]");
    if (!(slide instanceof HTMLElement)) return;
    for (let share = 1; share > 0.3; share -= FIT_STEP) {
      slide.style.setProperty("--gin-fit", String(share));
      if (!overflows(slide)) break;
    }
  }
  addEventListener("resize", fit);
  return fit;
}
