// The case as its TOML text, in the place of the form.

import { button, byId } from "./dom.js";
import { hasEditsUnderway, order } from "./link.js";
import { on, state } from "./state.js";

const TYPING_PAUSE_MS = 600;

const area = byId("text", HTMLTextAreaElement);
/** While there is typing that the program has not seen. @type {ReturnType<typeof setTimeout> | undefined} */
let timer;
/** The typing outlives a lost connection. */
let isUnconfirmed = false;

export function flushText() {
  if (timer === undefined) return;
  clearTimeout(timer);
  timer = undefined;
  order({ do: "write", text: area.value });
}

function showCase() {
  if (timer !== undefined || hasEditsUnderway()) return;
  isUnconfirmed = false;
  if (area.value !== state.case.text) area.value = state.case.text ?? "";
}

/** @param {boolean} isText */
function showTab(isText) {
  area.hidden = !isText;
  byId("form").hidden = isText;
  [...byId("tabs").children].forEach((tab, n) => (tab.ariaPressed = String(n === Number(isText))));
}

export function startText() {
  byId("tabs").append(
    button("Form", () => showTab(false)),
    button("Text", () => showTab(true)),
  );
  showTab(false);
  area.oninput = () => {
    clearTimeout(timer);
    timer = setTimeout(flushText, TYPING_PAUSE_MS);
    isUnconfirmed = true;
  };
  area.onblur = flushText;
  on("hello", () => {
    area.readOnly = state.mode !== "studio";
    if (state.mode === "live") showTab(true);
    if (isUnconfirmed) order({ do: "write", text: area.value });
  });
  on("case", () => {
    showCase();
    // A form cannot show a text that is not TOML.
    if (state.case.name && !state.schemas[String(state.case.values?.solver).toLowerCase()])
      showTab(true);
  });
}
