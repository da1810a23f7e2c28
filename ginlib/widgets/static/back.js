// Lets the browser's Back leave a screen inside a widget, and not the whole page.
//
// While an element with `data-back` is drawn, the history has one more entry. Back sends the action
// in `data-back`, and Forward the one in `data-forward`. The history outlives the page, so that
// action must hold nothing private.

/** @param {HTMLElement} root @param {(message: import("./inputs.js").Message) => void} act */
export function followHistory(root, act) {
  const widget = Math.random();
  const screen = () => /** @type {HTMLElement | null} */ (root.querySelector("[data-back]"));
  const entry = () => (history.state?.widget === widget ? history.state : null);
  let shown = false;
  /** The widget's own button left the screen, and its entry is being taken off. */
  let returning = false;

  new MutationObserver(() => {
    const drawn = screen();
    if (drawn && !shown && !entry()) {
      history.pushState({ widget, forward: drawn.dataset.forward }, "");
    } else if (!drawn && shown && entry()) {
      returning = true;
      history.back();
    }
    shown = Boolean(drawn);
  }).observe(root, { childList: true, subtree: true });

  addEventListener("popstate", () => {
    const action = entry() ? entry().forward : screen()?.dataset.back;
    if (action && root.isConnected && !returning) act({ do: JSON.parse(action) });
    returning = false;
  });
}
