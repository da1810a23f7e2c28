// What a presenter can ask of the browser, besides drawing.

/** @typedef {{kind: string, name: string, text: string, bytes?: number[], mime: string, key: string}} Effect */

/** @param {Effect} effect */
function download({ name, text, bytes, mime }) {
  const link = document.createElement("a");
  link.href = URL.createObjectURL(new Blob([bytes ? new Uint8Array(bytes) : text], { type: mime }));
  link.download = name;
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}

/** @param {HTMLElement} root */
function printPart(root) {
  document.querySelector(".gin-printout")?.remove();
  const sheet = document.createElement("div");
  sheet.className = "gin gin-printout";
  for (const part of root.querySelectorAll(".gin-printable")) sheet.append(part.cloneNode(true));
  document.body.append(sheet);
  addEventListener("afterprint", () => sheet.remove(), { once: true });
  print();
}

/** Whether the browser took it. @param {string} text */
async function copy(text) {
  try {
    await navigator.clipboard.writeText(text);
    return true;
  } catch {
    return false;
  }
}

/** @param {HTMLElement} root @param {Effect} effect
 * @param {(message: import("./inputs.js").Message) => void} act */
export function perform(root, effect, act) {
  if (effect.kind === "download") download(effect);
  if (effect.kind === "print") printPart(root);
  if (effect.kind === "copy") copy(effect.text).then((input) => act({ do: ["copied"], input }));
  if (effect.kind === "focus") {
    const target = root.querySelector(`[data-key="${CSS.escape(effect.key)}"]`);
    if (!(target instanceof HTMLElement)) return;
    if (target.tabIndex < 0) target.tabIndex = -1;
    target.focus();
  }
}
