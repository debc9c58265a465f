// The header: the case's file, the run's controls and clock, and their keys.

import { button, byId, icon, setText } from "./dom.js";
import { showExports } from "./exports.js";
import { toggleFloor } from "./floor.js";
import { showGallery } from "./gallery.js";
import { order } from "./link.js";
import { parseNumber, prefixed, roundUp, shown } from "./numbers.js";
import { ask } from "./questions.js";
import { isRecording, toggleRecording } from "./recording.js";
import { duplicateSelection } from "./selecting.js";
import { notify, on, solver, state } from "./state.js";
import { showStudies } from "./studies.js";
import { flushText } from "./text.js";

/** @type {(verb: string) => () => void} */
const ordering = (verb) => () => {
  flushText();
  order({ do: verb });
};

const isPlaying = () => state.frame?.header.playing === true;

const togglePlay = () => ordering(isPlaying() ? "pause" : "play")();

async function runUntil() {
  const { time = 0 } = state.frame?.header ?? {};
  const later = roundUp(Math.max(1.1 * time, 100 * (state.model?.time_step ?? 1)));
  const answer = await ask("Run until this time, in seconds", "Run", String(later));
  if (answer === undefined) return;
  if (Number.isNaN(parseNumber(answer))) notify(`"${answer}" is not a time. Write it like 12.5.`);
  else order({ do: "until", time: parseNumber(answer) });
}

function save(name = state.case.name, replace = false) {
  flushText();
  order({ do: "save", name, replace });
}

async function saveAs() {
  const name = await ask("Save the case in this folder as", "Save", state.case.name);
  if (name) save(/\.toml$/i.test(name) ? name : `${name}.toml`);
}

/** @param {{name: string}} message */
async function offerToReplace({ name }) {
  const answer = await ask(`${name} holds another case, or has changed on the disk.`, "Replace it");
  if (answer !== undefined) save(name, true);
}

const showHelp = () => byId("help", HTMLDialogElement).showModal();

const buttons = {
  open: button("Open", showGallery, "open"),
  save: button("Save", () => save(), "save"),
  saveAs: button("Save as", saveAs, "save-as"),
  undo: button("Undo", ordering("undo"), "undo"),
  redo: button("Redo", ordering("redo"), "redo"),
  play: button("Play", togglePlay),
  step: button("Step", ordering("step"), "step"),
  reset: button("Reset", ordering("reset"), "reset"),
  until: button("Run to a time", runUntil, "clock"),
  steady: button("Run until steady", ordering("steady"), "steady"),
  study: button("Sweep or convergence study", showStudies, "study"),
  record: button("Record a video", toggleRecording, "record"),
  export: button("Export", showExports, "export"),
  floor: button("Full screen", toggleFloor, "full-screen"),
  help: button("Keys", showHelp, "help"),
};

function showCase() {
  const { name, saved, can_undo, can_redo, model } = state.case;
  setText(byId("case-name"), name ?? "Wakeline");
  setText(
    byId("case-state"),
    state.mode === "live" ? "read-only" : name && !saved ? "unsaved" : "",
  );
  document.title = name ? `${name} · Wakeline` : "Wakeline";
  for (const each of [buttons.save, buttons.saveAs, buttons.reset, buttons.floor, buttons.record])
    each.disabled = !name;
  for (const each of [buttons.play, buttons.step, buttons.until, buttons.export])
    each.disabled = !model;
  buttons.steady.disabled = !model || solver() !== "lattice";
  buttons.study.disabled = !model || solver() === "water";
  buttons.undo.disabled = !can_undo;
  buttons.redo.disabled = !can_redo;
}

function showRun() {
  const label = isPlaying() ? "Pause" : "Play";
  if (buttons.play.textContent !== label || buttons.play.childElementCount === 0) {
    buttons.play.replaceChildren(icon(label.toLowerCase()), label);
  }
  const { step = 0, time, status = "", rate } = state.frame?.header ?? {};
  const pace = rate ? `${prefixed(rate, "")} cells/s` : "";
  const words = [
    `t = ${shown(time)} s`,
    `step ${step}`,
    isPlaying() ? pace : status.replace("interrupted", ""),
  ];
  setText(byId("clock"), state.frame ? words.filter(Boolean).join(" · ") : "");
  byId("progress", HTMLProgressElement).value = step / Math.max(state.model?.steps ?? 1, 1);
}

/** @type {Record<string, () => void>} */
const PAGE_KEYS = { f: toggleFloor, "?": showHelp };

/** @type {Record<string, () => void>} */
const STUDIO_KEYS = {
  " ": togglePlay,
  ".": ordering("step"),
  "Ctrl+z": ordering("undo"),
  "Ctrl+y": ordering("redo"),
  "Ctrl+Shift+z": ordering("redo"),
  "Ctrl+d": duplicateSelection,
  "Ctrl+o": showGallery,
  "Ctrl+s": () => {
    // A field commits what was typed when it loses the focus.
    const focused = /** @type {HTMLElement} */ (document.activeElement);
    focused.blur();
    focused.focus();
    save();
  },
};

/** @param {KeyboardEvent} event */
function pressKey(event) {
  const prefix = event.ctrlKey || event.metaKey ? (event.shiftKey ? "Ctrl+Shift+" : "Ctrl+") : "";
  const key = prefix + event.key.toLowerCase();
  const target = /** @type {Element} */ (event.target);
  const isTyped = target.matches("input, textarea, select") && !["Ctrl+s", "Ctrl+o"].includes(key);
  const isPress = key === " " && target.matches("button, summary");
  const action = PAGE_KEYS[key] ?? (state.mode === "studio" ? STUDIO_KEYS[key] : undefined);
  if (!action || isTyped || isPress || document.querySelector("dialog[open]")) return;
  event.preventDefault();
  action();
}

export function startToolbar() {
  buttons.play.className = "primary";
  buttons.record.id = "record";
  byId("file-buttons").append(
    buttons.open,
    buttons.save,
    buttons.saveAs,
    buttons.undo,
    buttons.redo,
  );
  byId("transport").append(
    buttons.play,
    buttons.step,
    buttons.reset,
    buttons.until,
    buttons.steady,
    buttons.study,
  );
  byId("page-buttons").append(buttons.record, buttons.export, buttons.floor, buttons.help);
  document.onkeydown = pressKey;
  on("hello", () => (document.body.dataset.mode = state.mode));
  on("case", showCase);
  on(["case", "frame"], showRun);
  on("redraw", () => (buttons.record.ariaPressed = String(isRecording())));
  on("exists", offerToReplace);
}
