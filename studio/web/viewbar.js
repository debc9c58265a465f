// What the stage shows: the field, its colours, the lines over it, and the slice of a 3-D case.

import { camera } from "./camera.js";
import { PALETTE_NAMES } from "./colors.js";
import { button, byId, setOptions, setText } from "./dom.js";
import { parseNumber, shown } from "./numbers.js";
import { chooseTool, dimensions, emit, on, solver, state, wholeOrigin } from "./state.js";

const field = byId("field", HTMLSelectElement);
const palette = byId("palette", HTMLSelectElement);
const ends = ["range-low", "range-high"].map((id) => byId(id, HTMLInputElement));
const normal = byId("slice-normal", HTMLSelectElement);
const position = byId("slice-position", HTMLInputElement);
const level = byId("vortex-level", HTMLInputElement);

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
  const [first] = state.model?.turbines ?? [];
  // A plan's place is its height above the ground.
  const through = state.model?.slices_at ?? first?.hub.with(2, first.hub[2] - first.ground);
  state.slice = { normal: axis, position: through?.[axis] ?? middle };
}

/** @param {boolean} isSpace whether to show a 3-D case in space, and not as a slice */
export function showSpace(isSpace) {
  state.isSpace = isSpace && canShowSpace();
  state.cursor = undefined;
  if (state.isSpace) chooseTool("select");
  camera.fit();
}

/** The program may have been built without three.js. */
const canShowSpace = () => dimensions() === 3 && typeof THREE !== "undefined";

/** @type {(label: string, isPressed: () => boolean, press: () => void) => HTMLElement} */
function toggleButton(label, isPressed, press) {
  const toggle = button(label, press);
  on(["hello", "view"], () => (toggle.ariaPressed = String(isPressed())));
  return toggle;
}

/** @type {(layers: () => Set<string>) => (layer: string) => HTMLElement} */
const layerButton = (layers) => (layer) =>
  toggleButton(
    option(layer)[1],
    () => layers().has(layer),
    () => {
      if (!layers().delete(layer)) layers().add(layer);
      emit("view");
    },
  );

function showControls() {
  const hasHeat = state.frame?.names.includes("temperature") || state.field === "temperature";
  setOptions(
    field,
    [
      ...(FIELDS[solver()] ?? FIELDS[dimensions() === 3 ? "space" : "plane"]),
      ...(hasHeat ? ["temperature"] : []),
    ].map(option),
  );
  const { isSpace, spaceLayers } = state;
  const isUnsliced = isSpace && !spaceLayers.has("slice");
  byId("views").hidden = !canShowSpace();
  field.hidden = isUnsliced;
  byId("slice").hidden = dimensions() === 2 || isUnsliced;
  byId("scale").hidden = state.field === "picture" || isUnsliced;
  palette.hidden = isSpace;
  byId("layers").hidden = state.field === "picture" || isSpace;
  byId("space-layers").hidden = !isSpace;
  byId("space-layers").children[0].toggleAttribute("hidden", solver() === "wind");
  byId("vortices").hidden = !isSpace || !spaceLayers.has("vortices");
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
    ...["contours", "vectors", "streamlines", "tracers", "grid"].map(
      layerButton(() => state.layers),
    ),
  );
  byId("space-layers").append(
    ...["pressure", "vortices", "slice", "boxes"].map(layerButton(() => state.spaceLayers)),
  );
  byId("views").append(
    ...[true, false].map((isSpace) =>
      toggleButton(
        isSpace ? "3-D" : "2-D",
        () => state.isSpace === isSpace,
        () => showSpace(isSpace),
      ),
    ),
  );
  level.oninput = () => {
    state.vortexFactor = 10 ** level.valueAsNumber;
    emit("view");
  };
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
    // A disk's wake is slow air, and may have no vortices.
    state.spaceLayers = new Set(solver() === "wind" ? ["slice"] : ["pressure", "vortices"]);
    showSpace(true);
    showField(solver() === "water" ? "picture" : "speed");
  };
  on("document", startOver);
  on("case", () => {
    if (state.case.model && dimensions() !== shownDimensions) startOver();
  });
  on("frame", showControls);
  on(["case", "view"], showChoices);
}
