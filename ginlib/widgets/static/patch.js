// Makes the DOM match a view model, keeping the elements that are already right: focus, typed text
// and the live region survive a redraw. Text is only ever set as text.

/** @typedef {[tag: string, attributes: Record<string, string>, children: (Tree | string)[]]} Tree */

const STATUS = "[role=status]";
const SVG = "http://www.w3.org/2000/svg";
// Set by the learner, the host, keys.js, announce.js or motion.js, so a redraw leaves them alone.
const NOT_OURS = new Set([
  "open", "tabindex", "aria-live", "data-live", "data-props", "data-lm-suppress-shortcuts", "data-moving",
]);
/** What each card, status and closed drawer was last drawn as. @type {WeakMap<Element, string>} */
const drawnAs = new WeakMap();

/** @param {string} tag @param {(name: string) => string | null | undefined} attribute */
function identity(tag, attribute) {
  const key = ["data-key", "data-do", "data-travel", "role", "name"].map(attribute).find(Boolean);
  return `${tag} ${key ?? ""}`;
}

/** @param {Node} node */
function identityOf(node) {
  return node instanceof Element
    ? identity(node.localName, (name) => node.getAttribute(name))
    : "#text";
}

/** @param {Element} element @param {Tree} tree @param {boolean} [fresh] */
export function patch(element, [, attributes, children], fresh = false) {
  const valueBefore = element.getAttribute("value");
  for (const name of element.getAttributeNames()) {
    if (!(name in attributes) && !NOT_OURS.has(name)) element.removeAttribute(name);
  }
  for (const [name, value] of Object.entries(attributes)) {
    if (name === "open" && !fresh) continue;
    if (element.getAttribute(name) !== value) element.setAttribute(name, value);
  }
  // Most of a view is the faces of cards, which a tap does not change. And a status that is
  // touched at all is read aloud again.
  const folded = element instanceof HTMLDetailsElement && !element.open; // it may hold the deck
  const whole = folded || attributes.role === "status";
  const content = whole ? JSON.stringify(children) : attributes["data-card"];
  if (!content || drawnAs.get(element) !== content) patchChildren(element, children);
  if (content) drawnAs.set(element, content);
  else drawnAs.delete(element);
  // A menu or tick with no action of its own is the learner's until its form is submitted.
  if (element instanceof HTMLSelectElement) {
    const chosen = [...element.options].findIndex((option) => option.defaultSelected);
    if ("data-do" in attributes) element.selectedIndex = Math.max(0, chosen);
  } else if (element instanceof HTMLInputElement && ["checkbox", "radio"].includes(element.type)) {
    if ("data-do" in attributes) element.checked = "checked" in attributes;
  } else if (element instanceof HTMLInputElement || element instanceof HTMLTextAreaElement) {
    // Setting the text that it already has would disturb the caret, and the browser's undo.
    const value = attributes.value ?? "";
    if (element.getAttribute("value") !== valueBefore && element.value !== value) element.value = value;
  }
}

/** @param {Element} parent @param {(Tree | string)[]} children */
function patchChildren(parent, children) {
  /** @type {Map<string, ChildNode[]>} */
  const spare = new Map();
  for (const node of parent.childNodes) {
    const key = identityOf(node);
    if (!spare.get(key)?.push(node)) spare.set(key, [node]);
  }
  const wanted = children.map((child) => {
    if (typeof child === "string") {
      const text = spare.get("#text")?.shift() ?? document.createTextNode("");
      if (text.nodeValue !== child) text.nodeValue = child;
      return text;
    }
    const [tag, attributes] = child;
    const old = spare.get(identity(tag, (name) => attributes[name]))?.shift();
    const element = old instanceof Element ? old : create(tag, parent);
    patch(element, child, !old);
    return element;
  });
  for (const unused of spare.values()) unused.forEach((node) => node.remove());
  wanted.forEach((node, place) => {
    const there = parent.childNodes[place] ?? null;
    if (there === node) return;
    if (node.parentNode !== parent || !holdsStatus(node)) parent.insertBefore(node, there);
    // A status that is moved counts as a new one, and is not read aloud. So the others make way.
    else while (parent.childNodes[place] !== node) parent.append(parent.childNodes[place]);
  });
}

/** @param {Node} node */
function holdsStatus(node) {
  return node instanceof Element && (node.matches(STATUS) || node.querySelector(STATUS) !== null);
}

/** @param {string} tag @param {Element} parent */
function create(tag, parent) {
  return tag === "svg" || parent.namespaceURI === SVG
    ? document.createElementNS(SVG, tag)
    : document.createElement(tag);
}
