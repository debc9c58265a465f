// The case as its TOML text, in the place of the form.

import { button, byId } from "./dom.js";
import { hasEditsUnderway, isLinked, order } from "./link.js";
import { on, state } from "./state.js";

const TYPING_PAUSE_MS = 600;

const area = byId("text", HTMLTextAreaElement);
/** While there is typing that the program has not seen. @type {ReturnType<typeof setTimeout> | undefined} */
let timer;
/** The typing outlives a lost connection. */
let isUnconfirmed = false;
/** The case whose text this is. While there is typing, the program may have opened another. */
let owner = { document: NaN, name: "" };
/** The case that could be shown only as text, while the user has not chosen a tab since. */
let brokenCase = "";

function write() {
  if (isLinked()) order({ do: "write", name: owner.name, text: area.value });
}

export function flushText() {
  if (timer === undefined) return;
  clearTimeout(timer);
  timer = undefined;
  write();
}

function showCase() {
  const { document, name = "", text = "" } = state.case;
  if (document === owner.document) owner.name = name;
  if (timer !== undefined || hasEditsUnderway()) return;
  isUnconfirmed = false;
  owner = { document, name };
  if (area.value !== text) area.value = text;
}

/** A form cannot show a text that is not TOML. */
function chooseTab() {
  const { document, name, values } = state.case;
  const identity = `${document} ${name}`;
  if (name && !state.schemas[String(values?.solver).toLowerCase()]) {
    if (area.hidden || brokenCase) {
      showTab(true);
      brokenCase = identity;
    }
  } else if (brokenCase && brokenCase !== identity) showTab(false);
}

/** @param {boolean} isText */
function showTab(isText) {
  brokenCase = "";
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
    owner.document = NaN;
    if (isUnconfirmed) write();
  });
  on("case", showCase);
  on("case", chooseTab);
  on("refusal", () => owner.name !== state.case.name && showCase());
}
