// What the stage shows: the field, its colours, the lines over it, and the slice of a 3-D case.

import { camera } from "./camera.js";
import { PALETTE_NAMES } from "./colors.js";
import { button, byId, setOptions, setText } from "./dom.js";
import { parseNumber, shown } from "./numbers.js";
import { dimensions, emit, on, solver, state, wholeOrigin } from "./state.js";

const field = byId("field", HTMLSelectElement);
const palette = byId("palette", HTMLSelectElement);
const ends = ["range-low", "range-high"].map((id) => byId(id, HTMLInputElement));
const normal = byId("slice-normal", HTMLSelectElement);
const position = byId("slice-position", HTMLInputElement);

/** @type {Record<string, string[]>} */
const FIELDS = {
  plane: ["speed", "vorticity", "pressure", "ux", "uy"],
  space: ["speed", "vorticity", "pressure", "ux", "uy", "uz"],
  water: ["picture", "speed", "vorticity", "pressure", "ux", "uy", "height", "dye"],
};

/** @type {(name: string) => [string, string]} */
const option = (name) => [name, name.length > 2 ? name[0].toUpperCase() + name.slice(1) : name];

/** @param {string} name */
export function showField(name) {
  Object.assign(state, { field: name, range: [NaN, NaN] });
  for (const end of ends) end.value = "";
  emit("view");
}

/** Through the bodies or the first hub, or else the middle. @param {number} axis */
function sliceAcross(axis) {
  const middle = wholeOrigin()[axis] + (state.model?.size[axis] ?? 0) / 2;
  const through = state.model?.slices_at ?? state.model?.turbines[0]?.hub;
  state.slice = { normal: axis, position: through?.[axis] ?? middle };
}

/** @param {string} layer */
function layerButton(layer) {
  const toggle = button(option(layer)[1], () => {
    if (!state.layers.delete(layer)) state.layers.add(layer);
    emit("view");
  });
  on(["hello", "view"], () => (toggle.ariaPressed = String(state.layers.has(layer))));
  return toggle;
}

function showControls() {
  const hasHeat = state.frame?.names.includes("temperature") || state.field === "temperature";
  setOptions(
    field,
    [
      ...(FIELDS[solver()] ?? FIELDS[dimensions() === 3 ? "space" : "plane"]),
      ...(hasHeat ? ["temperature"] : []),
    ].map(option),
  );
  byId("slice").hidden = dimensions() === 2;
  byId("scale").hidden = byId("layers").hidden = state.field === "picture";
  const { normal } = state.slice;
  const [low, high] = state.model?.scene ?? [wholeOrigin()];
  position.min = String(low[normal]);
  position.max = String(high?.[normal] ?? low[normal] + (state.model?.size[normal] ?? 1));
  setText(byId("slice-place"), `${shown(state.slice.position)} m`);
}

/** Not with each frame, which would upset a list that is open. */
function showChoices() {
  showControls();
  field.value = state.field;
  palette.value = state.palette;
  normal.value = String(state.slice.normal);
  position.value = String(state.slice.position);
}

export function startViewBar() {
  setOptions(palette, [["auto", "Auto colours"], ...PALETTE_NAMES.map(option)]);
  byId("layers").append(
    ...["contours", "vectors", "streamlines", "tracers", "grid"].map(layerButton),
  );
  field.onchange = () => showField(field.value);
  palette.onchange = () => {
    state.palette = palette.value;
    emit("view");
  };
  for (const [n, end] of ends.entries()) {
    end.oninput = () => {
      state.range[n] = parseNumber(end.value);
      end.ariaInvalid = String(end.value !== "" && Number.isNaN(state.range[n]));
      emit("redraw");
    };
  }
  normal.onchange = () => {
    sliceAcross(Number(normal.value));
    camera.fit();
  };
  position.oninput = () => {
    state.slice.position = position.valueAsNumber;
    emit("view");
  };
  let shownDimensions = 2;
  const startOver = () => {
    shownDimensions = dimensions();
    sliceAcross(2);
    showField(solver() === "water" ? "picture" : "speed");
  };
  on("document", startOver);
  on("case", () => {
    if (state.case.model && dimensions() !== shownDimensions) startOver();
  });
  on("frame", showControls);
  on(["case", "view"], showChoices);
}
