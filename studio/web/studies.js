// Sweeps and convergence studies: which to run, how far it has come, and what it found.

import { byId, element, setOptions, setText } from "./dom.js";
import { order } from "./link.js";
import { located, sentence } from "./notices.js";
import { shown } from "./numbers.js";
import { appliesIn, entriesIn, nameOf } from "./schema.js";
import { on, valueAt } from "./state.js";
import { flushText } from "./text.js";

/** They are offered first, and even where the case leaves them out. */
const USUAL_KEYS = ["angle_of_attack", "angle", "yaw"];
const STATUS = {
  running: "Running",
  done: "Done",
  stopped: "Stopped",
  failed: "Failed",
  diverged: "A run diverged",
  refused: "Not started",
};

const dialog = byId("study", HTMLDialogElement);
const kind = byId("study-kind", HTMLSelectElement);
const varied = byId("study-key", HTMLSelectElement);
const values = byId("study-values", HTMLInputElement);

/** As `--vary` takes it. @type {(key: Key) => string} */
const dotted = (key) =>
  key.map((name) => (/^[\w-]+$/.test(name) ? name : JSON.stringify(name))).join(".");

/** @type {(table: Key, pattern: string) => {key: Key, unit: string}[]} */
function numbersIn(table, pattern) {
  const entries = entriesIn(pattern).filter((entry) => appliesIn(entry, table));
  return entries.flatMap((entry) => {
    const names = nameOf(entry) === "*" ? Object.keys(valueAt(table)) : [nameOf(entry)];
    return names.flatMap((name) => {
      const key = [...table, name];
      if (entry.type === "table") return valueAt(key) ? numbersIn(key, entry.pattern) : [];
      const isOffered = typeof valueAt(key) === "number" || USUAL_KEYS.includes(name);
      return isOffered && table.length > 0 ? [{ key, unit: entry.unit }] : [];
    });
  });
}

function offeredKeys() {
  /** @type {(key: Key) => number} */
  const rank = (key) => [...USUAL_KEYS, "reynolds", "speed", key.at(-1)].indexOf(key.at(-1));
  return numbersIn([], "").sort((a, b) => rank(a.key) - rank(b.key));
}

function suggestValues() {
  const { key = [] } = offeredKeys().find(({ key }) => dotted(key) === varied.value) ?? {};
  const present = Number(valueAt(key)) || 0;
  const isAngle = USUAL_KEYS.includes(key.at(-1) ?? "") || present === 0;
  const usual = isAngle ? [0, 4, 8, 12] : [0.5, 0.75, 1].map((share) => share * present);
  values.value = usual.map((value) => shown(value).replaceAll("−", "-")).join(", ");
}

function showKind() {
  for (const part of dialog.querySelectorAll("label, p")) {
    if (part instanceof HTMLElement && part.dataset.kind)
      part.hidden = part.dataset.kind !== kind.value;
  }
}

export function showStudies() {
  const chosen = varied.value;
  setOptions(
    varied,
    offeredKeys().map(({ key, unit }) => [dotted(key), dotted(key) + (unit ? `, ${unit}` : "")]),
  );
  if (varied.value !== chosen) suggestValues();
  setText(byId("study-problem"), "");
  showKind();
  dialog.showModal();
}

/** @param {SubmitEvent} event */
function start(event) {
  if (/** @type {HTMLButtonElement} */ (event.submitter).value !== "start") return;
  event.preventDefault();
  setText(byId("study-problem"), "");
  flushText();
  const sweep = kind.value === "sweep" ? { key: varied.value, values: values.value } : {};
  order({ do: "study", ...sweep });
}

/** @param {Study} study */
function showFindings({ table = [], remarks = [], warnings = [], report, folder }) {
  const rows = table.map((texts, n) =>
    element("tr", {}, ...texts.map((text) => element(n === 0 ? "th" : "td", {}, text))),
  );
  byId("study-table").replaceChildren(...rows);
  byId("study-remarks").replaceChildren(...remarks.map((text) => element("p", {}, text)));
  byId("study-warnings").replaceChildren(
    ...warnings.map((text) => element("li", {}, sentence(text))),
  );
  Object.assign(byId("study-report"), { hidden: !report, href: report ?? "" });
  setText(byId("study-folder"), folder ? `Its files are in ${folder}.` : "");
}

/** @param {Study} study */
function showStudy(study) {
  const { status, title, news, share = 0, runs, error } = study;
  const isRunning = status === "running";
  const progress = byId("study-progress", HTMLProgressElement);
  const done = runs ? (runs.ended + share) / runs.all : share;
  byId("study-state").hidden = false;
  setText(byId("study-title"), `${STATUS[status]}. ${title}`);
  setText(byId("study-news"), isRunning ? news : "");
  setText(byId("study-problem"), error ? located(error) : "");
  progress.value = done;
  progress.hidden = byId("study-stop").hidden = !isRunning;
  byId("study-start", HTMLButtonElement).disabled = isRunning;
  const summary = isRunning ? `${Math.floor(100 * done)} %` : STATUS[status].toLowerCase();
  setText(byId("study-badge"), `Study: ${summary}`);
  showFindings(study);
}

export function startStudies() {
  kind.onchange = showKind;
  varied.onchange = suggestValues;
  byId("study-form").onsubmit = start;
  byId("study-stop").onclick = () => order({ do: "stop study" });
  byId("study-badge").onclick = showStudies;
  on("study", showStudy);
  on("refusal", ({ error }) => setText(byId("study-problem"), located(error)));
  on("hello", () => {
    byId("study-state").hidden = true;
    byId("study-start", HTMLButtonElement).disabled = false;
    setText(byId("study-badge"), "");
  });
}
