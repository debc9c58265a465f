// The palette of tools beside the flow, and a hint of what to do with the current one.

import { camera } from "./camera.js";
import { arrange, button, byId, setText } from "./dom.js";
import { addImported } from "./drawing.js";
import { order } from "./link.js";
import { isMovable, partWith, parts } from "./parts.js";
import { pickFile } from "./questions.js";
import { chooseTool, dimensions, on, select, solver, state } from "./state.js";
import { clearDrawing } from "./stirring.js";

const DRAG_OR_CLICK = "Drag out its size, or click for a usual one.";

/** Labels and hints. @type {Record<string, [string, string]>} */
const TOOLS = {
  select: ["Select", ""],
  circle: ["Circle", DRAG_OR_CLICK],
  ellipse: ["Ellipse", DRAG_OR_CLICK],
  rectangle: ["Rectangle", DRAG_OR_CLICK],
  airfoil: ["Airfoil", DRAG_OR_CLICK],
  polygon: ["Polygon", "Click each corner, then the first again."],
  probe: ["Probe", "Click where the flow is to be recorded."],
  turbine: ["Turbine", "Click where the hub is to be."],
  pointer: ["Stir", "Drag through the water."],
  oar: ["Oar", "Press to catch, drag to drive, and let go."],
  ripple: ["Ripple", "Click the water."],
  draw: ["Draw an obstacle", "Drag to draw. Drawings are not part of the case."],
  erase: ["Erase a drawing", "Drag over a drawing."],
};

const importShape = () =>
  pickFile(".svg,.dat,.txt,.csv", (name, text) => order({ do: "import", name, text }));

/** @param {string} tool */
function toolButton(tool) {
  const choose = () => {
    chooseTool(tool);
    byId("surface").focus();
  };
  return button(TOOLS[tool][0], choose, tool);
}

/** @type {Record<string, HTMLButtonElement>} */
const buttons = {
  ...Object.fromEntries(Object.keys(TOOLS).map((tool) => [tool, toolButton(tool)])),
  import: button("Import an SVG or airfoil file", importShape, "import"),
  clear: button("Clear the drawings", clearDrawing, "delete"),
  fit: button("Fit the domain", camera.fit, "fit"),
};

function offered() {
  const touches = ["pointer", "oar", "ripple", "draw", "erase", "clear"];
  const shapes = ["circle", "ellipse", "rectangle", "airfoil", "polygon", "import"];
  if (!state.case.name) return [];
  if (state.isFloor) return solver() === "water" && state.mode !== "live" ? touches : [];
  if (state.mode !== "studio") return ["fit"];
  if (solver() === "wind") return ["select", "turbine", "probe", "fit"];
  if (dimensions() === 3) return ["select", "probe", "fit"];
  return [...(solver() === "water" ? touches : []), "select", ...shapes, "probe", "fit"];
}

function hint() {
  if (state.tool !== "select") return TOOLS[state.tool][1];
  const selected = partWith(state.selection);
  if (selected && isMovable(selected)) return "While the run plays, drag it through the flow.";
  const isBare =
    state.mode === "studio" && solver() === "lattice" && dimensions() === 2 && parts().length === 0;
  return isBare && state.frame?.header.step === 0
    ? "Choose a shape on the left, draw it here, and press Play."
    : "";
}

function showTools() {
  arrange(
    byId("tools"),
    offered().map((name) => buttons[name]),
  );
  for (const tool of Object.keys(TOOLS)) buttons[tool].ariaPressed = String(tool === state.tool);
  setText(byId("hint"), hint());
}

export function startTools() {
  on("document", () => {
    select(undefined);
    chooseTool(solver() === "water" && state.mode !== "live" ? "pointer" : "select");
  });
  on("case", () => {
    if (dimensions() === 3 && state.tool !== "select" && !offered().includes(state.tool))
      chooseTool("select");
  });
  on(["case", "frame", "tool", "selection"], showTools);
  on("imported", ({ path }) => addImported(path));
}
