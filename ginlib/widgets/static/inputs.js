// Turns taps, forms and files into messages for the presenter.

/** @typedef {{do: unknown[], input?: unknown, typing?: boolean}} Message */

/** @param {HTMLFormElement} form */
function fieldsOf(form) {
  return Object.fromEntries(new FormData(form));
}

/** Selection shows at once; only verdicts wait for Python. @param {HTMLElement} button */
function showPressed(button) {
  if (!button.hasAttribute("aria-pressed")) return;
  const group = button.closest("[data-one]");
  const wasPressed = button.getAttribute("aria-pressed") === "true";
  for (const other of group?.querySelectorAll("[aria-pressed]") ?? []) {
    other.setAttribute("aria-pressed", "false");
  }
  button.setAttribute("aria-pressed", String(Boolean(group) || !wasPressed));
}

/** @param {File} file @returns {Promise<string | null>} */
function inBase64(file) {
  return new Promise((resolve) => {
    const reader = new FileReader();
    reader.onload = () => resolve(String(reader.result).split(",")[1] ?? "");
    reader.onerror = () => resolve(null);
    reader.readAsDataURL(file);
  });
}

/** Files past the chooser's limit on their total size are named, not read.
 * @param {HTMLInputElement} chooser */
async function filesOf(chooser) {
  let room = Number(chooser.dataset.mostBytes);
  const files = [...(chooser.files ?? [])].map(async (file) => {
    const fits = file.size <= room;
    if (fits) room -= file.size;
    return { name: file.name, size: file.size, data: fits ? await inBase64(file) : null };
  });
  const read = await Promise.all(files);
  chooser.value = ""; // so that the same file can be chosen again
  return read;
}

/** @param {HTMLElement} root @param {(message: Message, from?: HTMLElement) => void} act */
export function forwardInput(root, act) {
  /** @param {HTMLElement} control @param {{input?: unknown}} [given] */
  const forward = (control, given) => {
    if (control.dataset.do) act({ do: JSON.parse(control.dataset.do), ...given }, control);
  };
  root.addEventListener("click", ({ target }) => {
    const button = target instanceof Element && target.closest("button[data-do][type=button]");
    if (!(button instanceof HTMLElement)) return;
    showPressed(button);
    forward(button);
  });
  root.addEventListener("submit", (event) => {
    event.preventDefault();
    const form = /** @type {HTMLFormElement} */ (event.target);
    // A submit button with an action of its own sends the same fields there.
    const sender = event.submitter?.dataset.do ? event.submitter : form;
    forward(sender, { input: fieldsOf(form) });
  });
  root.addEventListener("input", ({ target }) => {
    const form = target instanceof Element && target.closest("form[data-typing]");
    if (!(form instanceof HTMLFormElement)) return;
    act({ do: JSON.parse(form.dataset.typing ?? ""), input: fieldsOf(form), typing: true });
  });
  root.addEventListener("change", async ({ target }) => {
    const field = /** @type {HTMLInputElement} */ (target);
    if (field.type === "file") forward(field, { input: await filesOf(field) });
    else forward(field, { input: field.type === "checkbox" ? field.checked : field.value });
  });
}
