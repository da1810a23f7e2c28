// Makes a textarea with `data-code` fit for Python: it indents, and tells the presenter every change.

const INDENT = "    ";

/** Through the browser's own editing, so that its undo keeps working.
 * @param {HTMLTextAreaElement} area @param {string} text @param {number} from @param {number} to */
function replaceText(area, text, from = area.selectionStart, to = area.selectionEnd) {
  area.focus();
  area.setSelectionRange(from, to);
  if (document.execCommand(text ? "insertText" : "delete", false, text)) return;
  area.setRangeText(text, from, to, "end");
  area.dispatchEvent(new Event("input", { bubbles: true }));
}

/** The caret's line, as far as the caret. @param {HTMLTextAreaElement} area */
function beforeCaret(area) {
  return area.value.slice(0, area.selectionStart).split("\n").at(-1) ?? "";
}

/** @param {HTMLTextAreaElement} area */
function breakLine(area) {
  const line = beforeCaret(area);
  const indent = line.slice(0, line.length - line.trimStart().length);
  const opensBlock = /^[^#]*:\s*(#.*)?$/.test(line);
  replaceText(area, `\n${indent}${opensBlock ? INDENT : ""}`);
}

/** Moves every line that the selection touches. @param {HTMLTextAreaElement} area @param {boolean} inwards */
function shiftLines(area, inwards) {
  const { value, selectionStart: start, selectionEnd: end } = area;
  const from = start - beforeCaret(area).length;
  const last = end > start && value[end - 1] === "\n" ? end - 1 : end;
  const to = `${value}\n`.indexOf("\n", last);
  const old = value.slice(from, to);
  const shifted = inwards ? old.replace(/^/gm, INDENT) : old.replace(/^( {1,4}|\t)/gm, "");
  if (shifted === old) return;
  replaceText(area, shifted, from, to);
  const caret = Math.max(from, end + shifted.length - old.length);
  area.setSelectionRange(start === end ? caret : from, caret);
}

/** @param {HTMLElement} root @param {(message: import("./inputs.js").Message) => void} act */
export function editCode(root, act) {
  const editor = () => /** @type {HTMLTextAreaElement} */ (root.querySelector("[data-code]"));
  // The page shows the starter code until Python has read the saved code. The first view lifts this.
  if (editor()) editor().readOnly = true;
  // Tab indents only once the reader is editing, so that tabbing through the page passes by.
  let editing = false;

  /** @template {keyof HTMLElementEventMap} K @param {K} type
   * @param {(event: HTMLElementEventMap[K], area: HTMLTextAreaElement) => void} listener */
  const inEditor = (type, listener) =>
    root.addEventListener(type, (event) => {
      if (event.target === editor() && !editor().readOnly) listener(event, editor());
    });

  inEditor("pointerdown", () => (editing = true));
  inEditor("focusout", () => (editing = false));
  inEditor("input", (_event, area) => {
    editing = true;
    act({ do: JSON.parse(area.dataset.code ?? ""), input: area.value });
  });
  // A phone's keyboard does not say which key was pressed, only what it is about to do.
  inEditor("beforeinput", (event, area) => {
    const line = beforeCaret(area);
    const inIndent = area.selectionStart === area.selectionEnd && /^( {4})+$/.test(line);
    if (!event.cancelable) return;
    if (event.inputType === "insertLineBreak") breakLine(area);
    else if (event.inputType !== "deleteContentBackward" || !inIndent) return;
    else replaceText(area, "", area.selectionStart - INDENT.length);
    event.preventDefault();
  });
  inEditor("keydown", (event, area) => {
    const command = event.ctrlKey || event.metaKey;
    if (event.key === "Escape") editing = false;
    else if (/^(Arrow|Home|End)/.test(event.key)) editing = true;
    if (event.key === "Enter" && command) {
      /** @type {HTMLElement} */ (root.querySelector("[data-run]")).click();
    } else if (event.key === "Tab" && editing && !command && !event.altKey) {
      shiftLines(area, !event.shiftKey);
    } else return;
    event.preventDefault();
  });

  /** @param {Event} event */
  const editOf = ({ target }) => (target instanceof HTMLElement ? target.dataset.edit : undefined);
  // The editor keeps the focus, or a phone would put its keyboard away.
  root.addEventListener("mousedown", (event) => editOf(event) && event.preventDefault());
  root.addEventListener("click", (event) => {
    const edit = editOf(event);
    if (!edit || editor().readOnly) return;
    if (edit.length > 1) shiftLines(editor(), edit === "indent");
    else replaceText(editor(), edit);
  });
}
