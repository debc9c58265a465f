// The palette of tools beside the flow, and a hint of what to do with the current one.

import { camera } from "./camera.js";
import { arrange, button, byId, setText } from "./dom.js";
import { addImported } from "./drawing.js";
import { order, upload } from "./link.js";
import { isMovable, partWith, parts } from "./parts.js";
import { pickFile } from "./questions.js";
import { fitSpace } from "./space.js";
import { chooseTool, dimensions, on, select, solver, state } from "./state.js";
import { clearDrawing } from "./stirring.js";
import { showSpace } from "./viewbar.js";

const DRAG_OR_CLICK = "Drag out its size, or click for a usual one.";
const ORBITING = "Drag to orbit, scroll or pinch to zoom, and drag with the right button to pan.";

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
  pickFile(".svg,.dat,.txt,.csv", async (file) => {
    const number = await upload(file);
    if (number !== undefined) order({ do: "import", name: file.name, upload: number });
  });

/** @param {string} tool */
function toolButton(tool) {
  const choose = () => {
    if (state.isSpace) showSpace(false);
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
  fit: button("Fit the domain", () => (state.isSpace ? fitSpace() : camera.fit()), "fit"),
};

function offered() {
  const touches = ["pointer", "oar", "ripple", "draw", "erase", "clear"];
  const shapes = ["circle", "ellipse", "rectangle", "airfoil", "polygon", "import"];
  if (!state.case.name) return [];
  if (state.isFloor) return solver() === "water" && state.mode !== "live" ? touches : [];
  if (state.mode !== "studio") return ["fit"];
  const placing = [...(solver() === "wind" ? ["turbine"] : []), "probe", "fit"];
  if (dimensions() === 3) return state.isSpace ? placing : ["select", ...placing];
  return [...(solver() === "water" ? touches : []), "select", ...shapes, "probe", "fit"];
}

function hint() {
  if (state.isSpace) return state.frame?.header.step === 0 ? ORBITING : "";
  if (state.tool !== "select") return TOOLS[state.tool][1];
  const selected = partWith(state.selection);
  if (selected && isMovable(selected)) return "While the run plays, drag it through the flow.";
  const isBare =
    state.mode === "studio" && solver() === "lattice" && dimensions() === 2 && parts().length === 0;
  return isBare && state.frame?.header.step === 0
    ? "Draw a shape from the left, or drop a file here, and press Play."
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
  on(["case", "frame", "view", "tool", "selection"], showTools);
  on("imported", ({ path, shape }) => addImported(path, shape));
}
