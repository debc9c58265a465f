// Where a case comes from: an example, the folder, or a file to import.

import { button, byId, element, icon } from "./dom.js";
import { readFluxLab } from "./fluxlab.js";
import { MAX_MESSAGE_BYTES, order } from "./link.js";
import { pickFile } from "./questions.js";
import { emit, notify, on, state } from "./state.js";
import { showField } from "./viewbar.js";

/** Name, title, caption, and the field that shows it best. */
const EXAMPLES = [
  ["tunnel", "Empty tunnel", "Draw a body and read its drag", "speed"],
  ["airfoil", "Airfoil", "NACA 4412 at 10°, Re 1000", "speed"],
  ["channel-cylinder", "Cylinder", "A benchmark, at Re 100", "vorticity"],
  ["cavity", "Cavity", "A vortex under a sliding lid", "speed"],
  ["channel", "Channel", "A parabola develops", "speed"],
  ["nozzle", "Nozzle", "A contraction and its jet", "speed"],
  ["cylinder-array", "Cylinder array", "Nine bodies shelter each other", "vorticity"],
  ["vibrating-cylinder", "Vibrating cylinder", "On springs, moved by its wake", "vorticity"],
  ["sphere", "Sphere", "Pressure and wake, in 3-D", "speed"],
  ["actuator-disk", "Wind turbine", "Power and wake, in 3-D", "speed"],
  ["hill", "Turbine on a hill", "The wind speeds up over it", "speed"],
  ["rowing", "Rowing", "Real-time water that you can stir", "picture"],
];

const dialog = byId("gallery", HTMLDialogElement);

/** What to do once the case that was asked for is open. @type {(() => void) | undefined} */
let whenOpen;

/** @type {(command: Command, then?: () => void) => void} */
export function openCase(command, then) {
  dialog.close();
  whenOpen = then;
  order(command);
}

/** @param {string[]} example */
function card([name, title, caption, field]) {
  const start = () =>
    openCase({ do: "example", name }, () => {
      showField(field);
      if (name !== "tunnel") order({ do: "play" });
    });
  return element(
    "button",
    { onclick: start },
    icon(`sketch-${name}`),
    element("b", {}, title),
    element("small", {}, caption),
  );
}

/** @param {File} file of TOML, or of FluxLab's JSON */
export async function importCase(file) {
  const { name, size } = file;
  if (size > MAX_MESSAGE_BYTES) return notify(`${name} is over 8 MiB. Simplify it.`);
  const text = await file.text();
  const stem = name.replace(/\.[^.]*$/, "");
  if (/\.toml$/i.test(name)) return openCase({ do: "create", stem, text });
  try {
    const { changes, field, layers } = readFluxLab(text);
    openCase({ do: "create", stem, changes }, () => {
      state.layers = new Set(layers);
      showField(field);
    });
  } catch (error) {
    dialog.close();
    emit("refusal", {
      error: { file: name, line: 0, cause: /** @type {Error} */ (error).message, remedy: "" },
    });
  }
}

export function showGallery() {
  order({ do: "list" });
  if (!dialog.open) dialog.showModal();
}

/** @param {{names: string[]}} message */
function listFiles({ names }) {
  const buttons = names.map((name) => button(name, () => openCase({ do: "open", name })));
  byId("case-files").replaceChildren(...(names.length > 0 ? buttons : ["There are none yet."]));
}

export function startGallery() {
  byId("cards").append(...EXAMPLES.map(card));
  byId("import-case").onclick = () => pickFile(".toml,.json", importCase);
  on("files", listFiles);
  on("refusal", () => (whenOpen = undefined));
  on("document", () => {
    if (state.case.name) dialog.close();
    else showGallery();
    whenOpen?.();
    whenOpen = undefined;
  });
}
