// A file that is dropped on the page. A shape gets a stream to stand in, after a few questions.

import { byId, setText } from "./dom.js";
import { importCase, openCase } from "./gallery.js";
import { order, upload } from "./link.js";
import { located } from "./notices.js";
import { parseNumber, prefixed } from "./numbers.js";
import { pickFile } from "./questions.js";
import { dimensions, notify, on, state } from "./state.js";

const SHAPE_FILES = ".stl,.obj,.ply,.glb,.svg,.dat,.txt,.csv";
/** A mesh that is more units across is likelier a part in millimetres than a building in metres. */
const LARGEST_IN_METRES = 100;

const dialog = byId("drop", HTMLDialogElement);
const form = byId("drop-form", HTMLFormElement);

/** The file that is being asked about. @type {{name: string, upload: number, shape?: Shape} | undefined} */
let dropped;

/** @type {(name: string) => HTMLInputElement} */
const input = (name) => /** @type {HTMLInputElement} */ (form.elements.namedItem(name));

/** @param {File} file */
async function takeFile(file) {
  const extension = file.name.replace(/^.*\./, ".").toLowerCase();
  if ([".toml", ".json"].includes(extension)) return importCase(file);
  if (!SHAPE_FILES.split(",").includes(extension)) {
    const known = "a mesh as STL, OBJ, PLY or GLB, a drawing as SVG, or an airfoil as DAT";
    return notify(`${file.name} is not a file that the studio reads. Give it ${known}.`);
  }
  const number = await upload(file);
  if (number === undefined) return;
  dropped = { name: file.name, upload: number };
  order({ do: "inspect", ...dropped });
}

/** A mesh's scale, or an outline's width. */
const lengthNow = () =>
  parseNumber(input(dropped?.shape?.kind === "mesh" ? "unit" : "length").value);

function showSize() {
  const { size = [], triangles } = dropped?.shape ?? {};
  const sides = size.map((side) => prefixed(side * lengthNow(), "m")).join(" × ");
  setText(byId("drop-size"), triangles ? `${sides}, in ${triangles} triangles` : sides);
}

/** @param {string} text */
function showProblem(text) {
  setText(byId("drop-problem"), text);
  setText(byId("drop-progress"), "");
  form.inert = false;
}

/** @param {{upload: number, shape: Shape}} message */
function askAbout({ upload, shape }) {
  if (dropped?.upload !== upload) return;
  dropped.shape = shape;
  setText(byId("drop-title"), dropped.name);
  for (const row of form.querySelectorAll("label")) {
    row.hidden = row.dataset.kinds?.includes(shape.kind) === false;
  }
  setText(byId("drop-length"), shape.kind === "svg" ? "Width, m" : "Chord, m");
  input("unit").value = Math.max(...shape.size) > LARGEST_IN_METRES ? "0.001" : "1";
  input("turn").value = "0";
  byId("drop-add").hidden = shape.kind === "mesh" || !state.case.model || dimensions() === 3;
  showProblem("");
  showSize();
  if (!dialog.open) dialog.showModal();
}

/** @param {SubmitEvent} event */
function submit(event) {
  const action = /** @type {HTMLButtonElement} */ (event.submitter).value;
  if (!dropped?.shape || action === "") return;
  const { name, upload, shape } = dropped;
  if (action === "add") return order({ do: "import", name, upload });
  event.preventDefault();
  const numbers = {
    speed: parseNumber(input("speed").value),
    length: lengthNow(),
    angle: parseNumber(input(shape.kind === "airfoil" ? "attack" : "turn").value),
  };
  if (!(numbers.speed > 0 && numbers.length > 0 && Number.isFinite(numbers.angle)))
    return showProblem("Write numbers like 0.25 or 1e-3, with a speed and a size above zero.");
  const coarse = input("grid").value === "coarse";
  showProblem("");
  setText(byId("drop-progress"), "Laying out the grid…");
  form.inert = true;
  openCase({ do: "place", name, upload, fluid: input("fluid").value, ...numbers, coarse }, () => {
    dialog.close();
    if (action === "play" && state.case.model) order({ do: "play" });
  });
}

export function startDropping() {
  /** @param {DragEvent} event */
  const carriesFiles = (event) =>
    state.mode === "studio" && event.dataTransfer?.types.includes("Files") === true;
  document.ondragover = (event) => {
    if (!carriesFiles(event)) return;
    event.preventDefault();
    document.body.classList.add("dropping");
  };
  document.ondragleave = ({ relatedTarget }) =>
    relatedTarget || document.body.classList.remove("dropping");
  document.ondrop = (event) => {
    document.body.classList.remove("dropping");
    if (!carriesFiles(event)) return;
    event.preventDefault();
    const [file, ...others] = event.dataTransfer?.files ?? [];
    if (others.length > 0) notify("Drop one file at a time.");
    else if (file) takeFile(file);
  };
  byId("choose-shape").onclick = () => pickFile(SHAPE_FILES, takeFile);
  form.oninput = showSize;
  form.onsubmit = submit;
  on("shape", askAbout);
  on("refusal", ({ error }) => showProblem(located(error)));
  on("dropped", () => showProblem("Wakeline is out of reach."));
}
