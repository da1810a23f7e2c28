// Shows where things came from. A redraw is complete at once; what it moved then glides there from
// its old place, by transform and opacity alone. A press or a key ends all motion, and reduced
// motion turns it off. Only what is in the view is ever shown, so no hidden card can be.
//
//   data-travel="7H"    Names a thing, once in a view. It travels from where that name was before.
//   data-from="stock"   A new name starts where that one was, or else where that one is now.
//   data-wait="300"     A new name waits so many milliseconds. With no `data-from`, it fades in.
//   data-turns          A new name turns face up on its way, and is unseen while it waits.
//   data-pile           What was here stays on show until the next thing has landed on it.
//   data-scene="…"      On any one element. With a new value, such as a new deal, all names are new.
//
// A view with no names, such as a menu, is passed over: nothing travels again when it closes.

/** A centre and a width, measured from the corner of the widget.
 * @typedef {{x: number, y: number, width: number}} Place */
/** @typedef {{element: HTMLElement, place: Place, seen: Place, copy?: HTMLElement}} Traveller */

const GLIDE = "cubic-bezier(0.2, 0.7, 0.3, 1)";
const FADE_IN = 280; // ms

/** Where the layout puts an element, whatever transform it has.
 * @param {HTMLElement} element @param {HTMLElement} root @returns {Place} */
export function placeOf(element, root) {
  const [own, origin] = [element, root].map((start) => {
    let [x, y] = [start.offsetLeft, start.offsetTop];
    for (let up = start.offsetParent; up instanceof HTMLElement; up = up.offsetParent) {
      x += up.offsetLeft + up.clientLeft;
      y += up.offsetTop + up.clientTop;
    }
    return { x, y };
  });
  const { offsetWidth: width, offsetHeight: height } = element;
  let [x, y] = [own.x - origin.x + width / 2, own.y - origin.y + height / 2];
  for (let up = element.parentElement; up && up !== root; up = up.parentElement) {
    x -= up.scrollLeft;
    y -= up.scrollTop;
  }
  return { x, y, width };
}

/** Where an element is seen just now. @param {Element} element @param {HTMLElement} root */
export function seenAt(element, root) {
  const [{ left, top, width, height }, origin] = [element, root].map((e) => e.getBoundingClientRect());
  return { x: left - origin.left + width / 2, y: top - origin.top + height / 2, width };
}

/** A picture of an element, which nothing can find, press or read aloud. @param {HTMLElement} element */
export function likeness(element) {
  const copy = document.createElement("span");
  copy.className = element.className;
  copy.append(...[...element.childNodes].map((node) => node.cloneNode(true)));
  copy.setAttribute("aria-hidden", "true");
  return copy;
}

/** @param {Place} one @param {Place} other */
export function apart(one, other) {
  return Math.hypot(one.x - other.x, one.y - other.y);
}

/** @param {HTMLElement} root */
export function motion(root) {
  const reduced = matchMedia("(prefers-reduced-motion: reduce)");
  /** @type {Map<HTMLElement, {name: string, animation: Animation}>} */
  const flights = new Map();
  /** The last view that had names. @type {Map<string, Traveller>} */
  let before = new Map();
  /** @type {string | null | undefined} */
  let sceneBefore;
  let newScene = false;

  const scene = () => root.querySelector("[data-scene]")?.getAttribute("data-scene");

  function survey() {
    /** @type {Map<string, Traveller>} */
    const found = new Map();
    for (const element of root.querySelectorAll("[data-travel]")) {
      if (!(element instanceof HTMLElement && element.offsetWidth)) continue;
      const place = placeOf(element, root);
      found.set(element.dataset.travel ?? "", { element, place, seen: place });
    }
    return found;
  }

  /** @param {Map<Element, Place>} displaced */
  function remember(displaced) {
    const found = survey();
    if (!found.size) return;
    for (const each of found.values()) {
      const { element, place } = each;
      const flying = flights.has(element) && { ...seenAt(element, root), width: place.width };
      each.seen = displaced.get(element) ?? (flying || place);
      if ("pile" in element.dataset && !displaced.has(element)) each.copy = likeness(element);
    }
    [before, sceneBefore] = [found, scene()];
  }

  /** @param {HTMLElement} element */
  function land(element) {
    flights.get(element)?.animation.cancel();
    flights.delete(element);
    element.removeAttribute("data-moving");
  }

  /** @param {HTMLElement} element @param {Keyframe[]} frames @param {KeyframeAnimationOptions} timing */
  function fly(element, frames, timing) {
    land(element);
    const animation = element.animate(frames, { easing: GLIDE, fill: "backwards", ...timing });
    animation.onfinish = () => flights.get(element)?.animation === animation && land(element);
    flights.set(element, { name: element.dataset.travel ?? "", animation });
    return animation;
  }

  /** Reads the page, and gives the step that changes it: so the page is laid out only once.
   * @param {Traveller} traveller @param {Place} start @param {boolean} isNew @param {HTMLElement} [covered] */
  function plan({ element, place }, start, isNew, covered) {
    const { wait, turns } = isNew ? element.dataset : {};
    const scale = start.width / place.width;
    const shift = `translate(${start.x - place.x}px, ${start.y - place.y}px)`;
    const first = `${shift} scale(${turns === undefined ? scale : 0}, ${scale})`;
    const far = apart(start, place);
    return () => {
      const timing = { duration: Math.min(200 + far * 0.7, 400), delay: Number(wait ?? 0) };
      const animation = fly(element, [{ transform: first, offset: 0 }], timing);
      // Cards that only close ranks, or are all dealt together, keep their order, one over another.
      if (far > place.width * 1.5 && !newScene) element.setAttribute("data-moving", "");
      if (!covered) return;
      covered.classList.add("gin-covered");
      covered.dataset.key = "covered"; // or a redraw could use it for something else
      element.before(covered);
      for (const end of ["finish", "cancel"]) animation.addEventListener(end, () => covered.remove());
    };
  }

  /** @param {Map<Element, Place>} displaced */
  function travel(displaced) {
    const now = survey();
    newScene = Boolean(scene()) && scene() !== sceneBefore;
    const old = newScene ? new Map() : before;
    /** A pile that was dragged stays where it is, once its top card has come from under the finger. */
    const sources = new Set();
    const steps = [];
    for (const [name, each] of now) {
      const { element } = each;
      if (old.has(name)) continue;
      const { from = "", wait } = element.dataset;
      const start = (old.get(from) ?? now.get(from))?.seen;
      sources.add(from);
      if (start) steps.push(plan(each, start, true, coveredBy(each, old, now)));
      else if (wait) {
        const faint = { opacity: 0, transform: "translateY(6px) scale(0.8)", offset: 0 };
        steps.push(() => fly(element, [faint], { duration: FADE_IN, delay: Number(wait) }));
      }
    }
    for (const [name, each] of now) {
      const was = old.get(name);
      if (!was || sources.has(name)) continue;
      const flew = flights.has(was.element) && was.element !== each.element;
      if (apart(was.place, each.place) < 2 && !displaced.has(was.element) && !flew) continue;
      steps.push(plan(each, was.seen, false, coveredBy(each, old, now)));
    }
    for (const [element, { name }] of flights) {
      if (now.get(name)?.element !== element || !old.has(name)) land(element);
    }
    steps.forEach((step) => step());
  }

  /** @param {Traveller} arriving @param {Map<string, Traveller>} old @param {Map<string, Traveller>} now */
  function coveredBy({ element, place }, old, now) {
    if (!("pile" in element.dataset)) return undefined;
    return [...old].find(([name, was]) => !now.has(name) && apart(was.place, place) < 2)?.[1].copy;
  }

  const landAll = () => [...flights.keys()].forEach(land);
  root.addEventListener("pointerdown", landAll, { capture: true });
  root.addEventListener("keydown", landAll, { capture: true });

  /** `displaced` has whatever a drag has moved from its place.
   * @param {() => void} redraw @param {Map<Element, Place>} displaced */
  return (redraw, displaced) => {
    if (reduced.matches) return redraw();
    remember(displaced);
    redraw();
    travel(displaced);
  };
}
