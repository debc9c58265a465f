// Asks the user for a word, a yes or a file.

import { byId } from "./dom.js";

/**
 * @param {string} text
 * @param {string} action names the button that agrees
 * @param {string} [suggestion] without one, there is nothing to type
 * @returns {Promise<string | undefined>} nothing if the user declines
 */
export function ask(text, action, suggestion) {
  const dialog = byId("question", HTMLDialogElement);
  const answer = byId("answer", HTMLInputElement);
  byId("question-text").textContent = text;
  byId("agree").textContent = action;
  Object.assign(answer, { hidden: suggestion === undefined, value: suggestion ?? "" });
  dialog.returnValue = "";
  dialog.showModal();
  answer.select();
  return new Promise((resolve) => {
    dialog.onclose = () => resolve(dialog.returnValue === "yes" ? answer.value.trim() : undefined);
  });
}

/**
 * @param {string} accept the file name extensions
 * @param {(file: File) => void} take
 */
export function pickFile(accept, take) {
  const picker = byId("file-picker", HTMLInputElement);
  Object.assign(picker, { accept, value: "" });
  picker.onchange = () => picker.files?.[0] && take(picker.files[0]);
  picker.click();
}
