// Dragging, by finger, pen or mouse. A drop only sends an action that the presenter wrote, so the
// presenter must also offer it to taps and keys, and refuses a wrong drop as it would a wrong tap.
//
//   data-drag="7H"          Can be dragged. With `data-travel` too, it glides on from the finger.
//   data-drop='["lay",2]'   Takes drops, and sends ["lay", 2, "7H"]. The innermost one counts.
//   data-fits="a b"         On what is dragged: the `data-key` of each target to light up. Without
//                           it, all are lit. One that is not lit still takes the drop.
//   data-sort='["place"]'   What is dragged inside it changes places, and the others make room. It
//                           sends ["place", "7H", "KS"]: put 7H where KS is. So does Shift+arrow.
//
// For stylesheets, a drag sets `data-dragging` on the widget, `data-lifted` on what is dragged,
// `data-lit` on its targets and `data-over` on the one under it. A copy follows the pointer, and
// all is looked up again after a redraw, so a redraw may come at any time.

import { apart, likeness, motion, placeOf, seenAt } from "./motion.js";
import { overlayOf } from "./once.js";

/**
 * @typedef {object} Drag
 * @property {string} name
 * @property {number} pointer
 * @property {{x: number, y: number}} start
 * @property {{x: number, y: number}} at
 * @property {HTMLElement} [copy] None until the pointer has gone far enough.
 * @property {number} [dropped] A timer, while the copy waits for the presenter's answer.
 */
/** @typedef {{element: HTMLElement, box: DOMRect}} Target */

const LEAST_DRAG = { mouse: 4, finger: 8 }; // px; any less is a tap
const NEAR_MISS = 12; // px
const LONGEST_HOVER = 1200; // ms
const DRAG_MARKS = ["data-lifted", "data-lit", "data-over"];

/** @param {Element} parent @param {string} selector */
function within(parent, selector) {
  return /** @type {HTMLElement[]} */ ([...parent.querySelectorAll(selector)]);
}

/** @param {string | undefined} action @param {(string | undefined)[]} names */
function messageFor(action, ...names) {
  return { do: [...JSON.parse(action ?? ""), ...names] };
}

/** @param {Target[]} targets In the order of the page. @param {{x: number, y: number}} point */
function targetAt(targets, { x, y }) {
  /** @param {number} rim */
  const find = (rim) =>
    targets.filter(
      ({ box }) => x >= box.left - rim && x <= box.right + rim && y >= box.top - rim && y <= box.bottom + rim,
    ).at(-1);
  return (find(0) ?? find(NEAR_MISS))?.element;
}

/**
 * Gives the function to wrap each redraw in. It runs the motion too.
 * @param {HTMLElement} root
 * @param {(message: import("./inputs.js").Message, from?: HTMLElement) => void} act
 */
export function dragging(root, act) {
  const moving = motion(root);
  /** @type {Drag | undefined} */
  let drag;
  /** @type {HTMLElement | undefined} */
  let source;
  /** @type {Target[]} */
  let targets = [];
  /** What the source can change places with, itself included.
   * @type {{element: HTMLElement, place: import("./motion.js").Place}[]} */
  let row = [];
  /** What letting go would send. @type {import("./inputs.js").Message | undefined} */
  let onDrop;
  let [origin, sourceBox] = [new DOMRect(), new DOMRect()];
  /** The target and the place in the row that are marked. */
  let lastOver = "";
  let clickIsOurs = false;

  /** Finds the source and its targets in the view as it is now. It measures before it marks. @param {Drag} drag */
  function lookAround({ name }) {
    source = within(root, "[data-drag]").find((each) => each.dataset.drag === name);
    if (!source) return false;
    [origin, sourceBox, lastOver] = [root.getBoundingClientRect(), source.getBoundingClientRect(), ""];
    const sorter = source.closest("[data-sort]");
    targets = within(root, "[data-drop], [data-sort]")
      .filter((each) => each === sorter || (each.dataset.drop && each !== source))
      .map((element) => ({ element, box: element.getBoundingClientRect() }));
    row = (sorter ? within(sorter, "[data-drag]") : []).map((element) => ({
      element,
      place: placeOf(element, root),
    }));
    const fits = source.dataset.fits?.split(" ");
    for (const { element } of targets) {
      const lit = fits ? fits.includes(element.dataset.key ?? " ") : !element.contains(source);
      element.toggleAttribute("data-lit", lit);
    }
    source.setAttribute("data-lifted", "");
    root.setAttribute("data-dragging", "");
    return true;
  }

  /** Most moves change only the copy's transform, which needs no layout or paint. @param {Drag} drag */
  function follow({ name, start, at, copy }) {
    copy?.style.setProperty("transform", `translate(${at.x - start.x}px, ${at.y - start.y}px)`);
    const target = targetAt(targets, at);
    const from = row.findIndex(({ element }) => element === source);
    let to = from;
    if (target && target === source?.closest("[data-sort]")) {
      const point = { x: at.x - origin.left, y: at.y - origin.top, width: 0 };
      const distances = row.map(({ place }) => apart(place, point));
      to = distances.indexOf(Math.min(...distances));
      onDrop = to === from ? undefined : messageFor(target.dataset.sort, name, row[to].element.dataset.drag);
    } else onDrop = target && messageFor(target.dataset.drop, name);
    const over = `${targets.findIndex(({ element }) => element === target)} ${to}`;
    if (over === lastOver) return;
    lastOver = over;
    for (const { element } of targets) element.toggleAttribute("data-over", element === target);
    makeRoom(from, to);
  }

  /** @param {number} from @param {number} to */
  function makeRoom(from, to) {
    const order = row.filter((_, index) => index !== from);
    if (from >= 0) order.splice(to, 0, row[from]);
    order.forEach(({ element, place }, index) => {
      const { x, y } = row[index].place;
      element.style.translate = from === to ? "" : `${x - place.x}px ${y - place.y}px`;
      element.style.zIndex = from === to ? "" : String(index);
    });
  }

  /** @param {Drag} drag */
  function lift(drag) {
    if (!lookAround(drag) || !source) return;
    const { left, top, width, height } = sourceBox;
    drag.copy = document.createElement("div");
    drag.copy.className = "gin-dragged";
    drag.copy.style.cssText = `left: ${left}px; top: ${top}px; width: ${width}px; height: ${height}px;
      --gin-card-width: ${width}px`;
    drag.copy.append(likeness(source));
    overlayOf(root).append(drag.copy);
    root.setPointerCapture(drag.pointer); // the source itself may be redrawn
    clickIsOurs = true;
  }

  function unmark() {
    root.removeAttribute("data-dragging");
    makeRoom(-1, -1);
    for (const mark of DRAG_MARKS) {
      for (const element of within(root, `[${mark}]`)) element.removeAttribute(mark);
    }
  }

  /** Ends the drag. All that it moved glides on from there. @param {() => void} [redraw] */
  function putDown(redraw = () => {}) {
    const { copy, dropped } = drag ?? {};
    drag = undefined;
    clearTimeout(dropped);
    const displaced = new Map();
    if (copy && source) {
      for (const { element } of row) {
        if (element.style.translate) displaced.set(element, seenAt(element, root));
      }
      displaced.set(source, seenAt(copy, root));
    }
    moving(() => {
      unmark();
      copy?.remove();
      redraw();
    }, displaced);
  }

  function cancel() {
    if (drag?.copy) putDown();
    drag = undefined;
  }

  root.addEventListener("pointerdown", (event) => {
    cancel(); // a second finger, or another drag before the answer
    if (!event.isPrimary || event.button || !(event.target instanceof Element)) return;
    const name = event.target.closest("[data-drag]")?.getAttribute("data-drag");
    const start = { x: event.clientX, y: event.clientY };
    if (name) drag = { name, pointer: event.pointerId, start, at: start };
  });
  root.addEventListener("pointermove", (event) => {
    if (drag?.pointer !== event.pointerId || drag.dropped) return;
    if (!event.buttons) return cancel(); // it was let go where we could not hear
    drag.at = { x: event.clientX, y: event.clientY };
    const gone = Math.hypot(drag.at.x - drag.start.x, drag.at.y - drag.start.y);
    if (!drag.copy && gone >= LEAST_DRAG[event.pointerType === "mouse" ? "mouse" : "finger"]) lift(drag);
    if (drag.copy) follow(drag);
  });
  root.addEventListener("pointerup", (event) => {
    if (drag?.pointer !== event.pointerId || drag.dropped) return;
    if (!drag.copy || !onDrop) return cancel();
    drag.dropped = window.setTimeout(cancel, LONGEST_HOVER);
    for (const { element } of targets) element.removeAttribute("data-lit");
    act(onDrop, source);
  });
  root.addEventListener("pointercancel", cancel);
  root.addEventListener("contextmenu", cancel);

  const first = { capture: true };
  addEventListener("pointerdown", () => (clickIsOurs = false), first);
  addEventListener("click", (event) => {
    if (!clickIsOurs || !event.detail) return;
    clickIsOurs = false;
    event.preventDefault();
    event.stopImmediatePropagation();
  }, first);
  addEventListener("keydown", (event) => {
    if (event.key !== "Escape" || !drag?.copy || drag.dropped) return;
    event.preventDefault();
    event.stopPropagation();
    cancel();
  }, first);
  addEventListener("scroll", () => drag?.copy && !drag.dropped && lookAround(drag), first);
  addEventListener("resize", cancel);

  root.addEventListener("keydown", (event) => {
    const step = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
    const { target } = event;
    if (!step || !event.shiftKey || !(target instanceof HTMLElement && target.dataset.drag)) return;
    const sorter = target.closest("[data-sort]");
    if (!(sorter instanceof HTMLElement)) return;
    event.preventDefault();
    event.stopImmediatePropagation();
    const all = within(sorter, "[data-drag]");
    const next = all[all.indexOf(target) + step];
    if (next) act(messageFor(sorter.dataset.sort, target.dataset.drag, next.dataset.drag), sorter);
  });

  /** @param {() => void} redraw */
  return (redraw) => {
    if (drag?.dropped) return putDown(redraw);
    if (drag?.copy) unmark();
    moving(redraw, new Map());
    if (!drag?.copy) return;
    if (lookAround(drag)) follow(drag);
    else cancel();
  };
}
