// Looks up the replies that the build put in the page: see site/early/replies.py. It knows no rule,
// only which controls are on and what is typed.

/** @typedef {import("../../../widgets/static/patch.js").Tree} Tree */
/** @typedef {import("../../../widgets/static/inputs.js").Message} Message */
/** @typedef {[path: number[], entry: number | string, onlyHead?: 0]} Edit */
/** @typedef {[edits: Edit[], situation?: number, pressed?: number[], effects?: any[]]} Entry */
/** @typedef {{ignoring: number[], replies: Record<string, Entry>}} Rule */
/**
 * @typedef {object} Foreseen
 * @property {any[]} shared Its elements: see trees.py.
 * @property {number} view
 * @property {number[]} pressed
 * @property {string[]} controls Their actions. Elsewhere a control is its place here.
 * @property {Record<number, {toggles: number[], rules: Record<number, Rule>}>} situations
 */

const SELECTION = -1; // in place of a control
const PASSING = -1; // in place of the next situation: the edits show until the next message

export class EarlyReplies {
  #foreseen;
  #shared;
  /** With elements of no tag, and nothing pressed or typed. */
  #outline;
  /** @type {Edit[]} */
  #passing = [];
  /** None after a message that was not foreseen: it may have changed anything. @type {number | null} */
  #situation = 0;
  #pressed;
  /** @type {Record<string, string>} */
  #typed = {};

  /** @param {Foreseen} foreseen */
  constructor(foreseen) {
    this.#foreseen = foreseen;
    this.#shared = foreseen.shared;
    this.#outline = /** @type {Tree} */ (this.#element(foreseen.view));
    this.#pressed = new Set(foreseen.pressed);
  }

  /** What Python will reply, or null if only Python can say. @param {Message} message */
  reply(message) {
    const here = this.#foreseen.situations[this.#situation ?? NaN];
    const control = this.#number(JSON.stringify(message.do));
    const entry = here && this.#find(here.rules[control], message);
    if (here && (entry || here.toggles.includes(control))) this.#press(control);
    else {
      this.#situation = null;
      return null;
    }
    const found = entry ?? this.#findSelection(here.rules[SELECTION]);
    if (!found) return null;

    const [edits, situation = this.#situation, pressed, effects = []] = found;
    if (situation !== PASSING) {
      this.#outline = this.#edited(this.#outline, edits);
      [this.#situation, this.#passing] = [situation, []];
    } else if (!message.typing) this.#passing = edits;
    if (pressed) {
      const kept = here.rules[control].ignoring.filter((each) => this.#pressed.has(each));
      this.#pressed = new Set([...pressed, ...kept]);
    }
    Object.assign(this.#typed, message.input);
    const [view] = this.#filled(this.#edited(this.#outline, this.#passing));
    return { view: /** @type {Tree} */ (view), effects };
  }

  /** @param {string} action */
  #number(action) {
    const place = this.#foreseen.controls.indexOf(action);
    return place < 0 ? NaN : place;
  }

  /** What the reader has selected. @param {Rule} rule */
  #on({ ignoring }) {
    const { toggles } = this.#foreseen.situations[this.#situation ?? NaN];
    return toggles.filter((each) => this.#pressed.has(each) && !ignoring.includes(each));
  }

  /** @param {Rule | undefined} rule @param {Message} message @returns {Entry | undefined} */
  #find(rule, { input, typing }) {
    if (!rule) return undefined;
    const on = this.#on(rule).join(".");
    if (input === undefined) return rule.replies[on] ?? rule.replies["*"];
    if (typing) return rule.replies[on];
    if (typeof input !== "object" || !input) return undefined;
    const fields = Object.entries(input).sort(([a], [b]) => (a < b ? -1 : 1));
    return rule.replies[[on, ...fields.map(([, text]) => text)].join(" ")];
  }

  /** @param {Rule | undefined} rule */
  #findSelection(rule) {
    return rule && (rule.replies[this.#on(rule).join(".")] ?? rule.replies[`#${this.#on(rule).length}`]);
  }

  /** As the view flips `aria-pressed`. @param {number} control */
  #press(control) {
    /** @type {{control: number, group: Tree | null}[]} */
    const switches = [];
    /** @param {Tree | string} node @param {Tree | null} group */
    const look = (node, group) => {
      if (typeof node === "string") return;
      const [, attributes, children] = node;
      if ("aria-pressed" in attributes) switches.push({ control: this.#number(attributes["data-do"]), group });
      else for (const child of children) look(child, "data-one" in attributes ? node : group);
    };
    look(this.#outline, null);
    const own = switches.find((each) => each.control === control);
    if (!own) return;
    for (const each of switches) if (own.group && each.group === own.group) this.#pressed.delete(each.control);
    if (!this.#pressed.delete(control)) this.#pressed.add(control);
  }

  /** @param {number | string} entry @returns {Tree | string} */
  #element(entry) {
    if (typeof entry === "string") return entry;
    const [head, ...children] = /** @type {[number, ...(number | string)[]]} */ (this.#shared[entry]);
    const [tag, attributes] = this.#shared[head];
    return [tag, attributes, children.map((child) => this.#element(child))];
  }

  /** @param {Tree} tree @param {Edit[]} edits */
  #edited(tree, edits) {
    /** @param {any} node @param {Edit} edit @returns {any} */
    const edited = (node, [[place, ...path], entry, onlyHead]) => {
      if (place === undefined) {
        return onlyHead === 0 ? [...this.#shared[Number(entry)], node[2]] : this.#element(entry);
      }
      const children = [...node[2]];
      children[place] = edited(children[place], [path, entry, onlyHead]);
      return [node[0], node[1], children];
    };
    return /** @type {Tree} */ (edits.reduce(edited, tree));
  }

  /** As a presenter would draw it. @param {Tree | string} node @returns {(Tree | string)[]} */
  #filled(node) {
    if (typeof node === "string") return [node];
    const [tag, { ...attributes }] = node;
    const children = node[2].flatMap((child) => this.#filled(child));
    if ("aria-pressed" in attributes) {
      attributes["aria-pressed"] = String(this.#pressed.has(this.#number(attributes["data-do"])));
    }
    if (tag === "input" && attributes.name in this.#typed) attributes.value = this.#typed[attributes.name];
    return tag ? [[tag, attributes, children]] : children;
  }
}
