// What the program has to say.

import { byId, element, setText } from "./dom.js";
import { on, state } from "./state.js";

const MAX_NOTICES = 3;

/** @type {(text: string) => string} */
export const sentence = (text) =>
  text.replace(/^[a-z](?=[a-z]* )/, (first) => first.toUpperCase()).replace(/[^.?]$/, "$&.");

/** @param {Problem} problem */
export const inWords = ({ cause, remedy }) =>
  [cause, remedy].filter(Boolean).map(sentence).join(" ");

/** With its file and line, if it has them. @param {Problem} problem */
export function located(problem) {
  const place = [problem.file.split("/").at(-1), problem.line > 0 && `line ${problem.line}`].filter(
    Boolean,
  );
  return place.length > 0 ? `${place.join(", ")}: ${inWords(problem)}` : inWords(problem);
}

/** @type {(text: string, className: string) => void} */
function show(text, className) {
  const list = byId("notices");
  const notice = element("p", { className, onclick: () => notice.remove() }, text);
  const others = [...list.children].filter((other) => other.textContent !== text);
  list.replaceChildren(...others.slice(1 - MAX_NOTICES), notice);
  // Showing it anew puts it in front of any dialog.
  list.hidePopover();
  list.showPopover();
  setTimeout(() => notice.remove(), 2000 + 60 * text.length);
}

export function startNotices() {
  on("notice", ({ text }) => show(text, ""));
  on("refusal", ({ error }) => show(located(error), "problem"));
  on("link", ({ isUp, reason }) => {
    byId("link").hidden = isUp;
    const lost =
      state.mode === "live"
        ? "The run has ended, or is out of reach."
        : "Wakeline is out of reach.";
    setText(byId("link"), `${reason ? sentence(reason) : lost} Trying again…`);
  });
}
