// For test_pressed_twice.py: a clock that moves only when told to, and a walk through any widget.

const RUNNING = `[data-run] + [data-do='["stop"]']:enabled`;
const timers = new Map();
const { setTimeout: later, clearTimeout: cancel } = window;
const { postMessage } = Worker.prototype;
const tried = new Map();
const sent = [];
let now = 0;
let printed = 0;

Object.defineProperty(Event.prototype, "timeStamp", { get: () => now });
window.setTimeout = (run, wait = 0) => {
  if (!wait) return later(run);
  const id = later(() => {});
  timers.set(id, [now + wait, run]);
  return id;
};
window.clearTimeout = (id) => timers.delete(id) || cancel(id);
window.print = () => (printed += 1);
Worker.prototype.postMessage = function (request, ...rest) {
  if (typeof request === "string" && request.includes('"message":')) sent.push(JSON.parse(request).message);
  postMessage.call(this, request, ...rest);
};
// The browser's own answer would come at a time of its choosing.
Object.defineProperty(navigator, "clipboard", { value: { writeText: async () => {} } });

async function answered() {
  do await new Promise((resolve) => later(resolve, 4));
  while (document.querySelector(`[data-ginlib][data-waiting], ${RUNNING}`));
}

/** What to type where nothing is typed yet. */
function sampleFor(field) {
  if (["numeric", "decimal"].includes(field.inputMode) || field.type === "number") return "5";
  return /^[\dAJQKT]+[SHCD♠♥♣♦]/.test(field.placeholder) ? field.placeholder : "Pupil";
}

window.pressing = {
  tick(time) {
    now += time;
    for (const [id, [due, run]] of [...timers]) if (due <= now && timers.delete(id)) run();
  },

  /** Lets this much time go by, and waits for Python. */
  async pass(time) {
    await answered();
    this.tick(time);
    await answered();
  },

  /** Waits for whatever acts by itself, such as the computer. */
  async settle(widget) {
    await this.pass(2000);
    for (let n = 0; n < 8 && widget.querySelector("[data-after]"); n++) await this.pass(2000);
  },

  /** Focuses the control that was least used, the main one first, with its form filled in. */
  aim(widget) {
    const editor = tried.size ? null : widget.querySelector("[data-code]");
    if (editor) {
      editor.value += "# mine";
      editor.dispatchEvent(new Event("input", { bubbles: true }));
    }
    const kind = (each) => (each.dataset.do ? JSON.parse(each.dataset.do)[0] : each.textContent);
    const weight = (each) => (each.matches(".gin-main") ? 0.4 : each.dataset.card ? 0.5 : 1);
    const cost = (each) => (1 + (tried.get(kind(each)) ?? 0)) * weight(each);
    const control = [...widget.querySelectorAll("button:enabled, summary")]
      .filter((each) => each.checkVisibility({ visibilityProperty: true }))
      .filter((each) => !each.matches("[data-edit], [data-card][aria-pressed=true]"))
      .sort((one, other) => cost(one) - cost(other))[0];
    if (!control) return null;
    tried.set(kind(control), 1 + (tried.get(kind(control)) ?? 0));
    for (const field of control.type === "submit" ? control.form.elements : []) {
      if (!field.matches("input:is([type=text], [type=number]), textarea") || field.value) continue;
      field.value = sampleFor(field);
    }
    document.activeElement.blur();
    control.scrollIntoView({ block: "center", behavior: "instant" });
    control.focus();
    const { x, y, width, height } = control.getBoundingClientRect();
    const repeats = Boolean(control.closest("[data-repeat]"));
    return { name: kind(control), x: x + width / 2, y: y + height / 2, repeats };
  },

  state(widget) {
    const open = [...widget.querySelectorAll("details")].map((each) => each.open);
    const typed = [...widget.querySelectorAll("input, textarea")].map((each) => each.value);
    const text = widget.textContent.replaceAll("\u00a0", "");
    return { sent: sent.splice(0), printed, open, typed, text, page: location.pathname };
  },
};
