// Inlined at the top of a page with widgets. On a slow line its cards show a second before page.js
// can listen, so this keeps the taps of that second for it. Its syntax is ES2015, as in boot.js.
(() => {
  const page = document.documentElement;
  const book = new URL(page.dataset.root || "", location.href).pathname;
  /** Nothing has shown yet, so a second tap only repeats the first. @type {Map<Element, string>} */
  const used = new Map();

  /** @param {Event} event */
  function keep(event) {
    const clicked = event.type === "click";
    const selector = `[data-ginlib] ${clicked ? ":is(button, a.gin-button)" : "*"}`;
    const control = event.target instanceof Element && event.target.closest(selector);
    if (!control || !["starting", "slow"].includes(page.dataset.python || "")) return;
    if (clicked) event.preventDefault();
    used.delete(control);
    used.set(control, event.type);
  }

  const types = ["click", "input", "change"];
  types.forEach((type) => addEventListener(type, keep, true));
  addEventListener("ginlib-listening", () => {
    types.forEach((type) => removeEventListener(type, keep, true));
    delete page.dataset.returning;
    used.forEach((type, control) => {
      if (type === "click") /** @type {HTMLElement} */ (control).click();
      else new Set(["input", type]).forEach((each) => control.dispatchEvent(new Event(each, { bubbles: true })));
    });
  });

  // No widget shows until page.js has looked whether it holds saved work.
  try {
    const saved = Object.keys(localStorage).some((key) => key.startsWith(`ginlib ${book} `));
    if (saved || location.hash.includes("=")) page.dataset.returning = "";
  } catch (_blocked) { // eslint-disable-line no-unused-vars
    // Then nothing is saved.
  }
})();
