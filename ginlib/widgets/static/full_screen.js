// A button with `data-full-screen` makes its widget fill the screen, and brings it back.
//
// The widget moves into a modal dialog, which covers the window on an iPhone and in JupyterLab too,
// and keeps the focus inside. Where a page may hide the browser's own bars, it does that as well.

/** @param {HTMLElement} root @param {HTMLElement} button */
function fillScreen(root, button) {
  const [dialog, stage, gap] = [
    document.createElement("dialog"),
    document.createElement("div"),
    document.createElement("div"),
  ];
  dialog.className = "gin-full-screen";
  dialog.setAttribute("aria-label", button.dataset.fullScreen ?? "");
  gap.style.height = `${root.offsetHeight}px`; // so that the page keeps its place
  root.replaceWith(gap);
  stage.append(root);
  dialog.append(stage);
  document.body.append(dialog);
  dialog.addEventListener("close", () => {
    gap.replaceWith(root);
    dialog.remove(); // which also ends the browser's full screen
    root.scrollIntoView({ block: "nearest", behavior: "instant" });
    button.focus({ preventScroll: true });
  });
  stage.addEventListener("fullscreenchange", () => document.fullscreenElement || dialog.close());
  dialog.showModal();
  button.focus();
  stage.requestFullscreen?.().catch(() => {}); // a frame may forbid it
}

/** @param {HTMLElement} root */
export function offerFullScreen(root) {
  root.addEventListener("click", ({ target }) => {
    const button = target instanceof Element && target.closest("[data-full-screen]");
    if (!(button instanceof HTMLElement)) return;
    const dialog = root.closest("dialog.gin-full-screen");
    if (dialog instanceof HTMLDialogElement) dialog.close();
    else fillScreen(root, button);
  });
}
