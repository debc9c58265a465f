// What each side of the domain is, and where the flow comes in.

import { camera } from "./camera.js";
import { prefixed } from "./numbers.js";
import { choiceAt, domainBox, planeAxes, sceneBox, state, valueAt } from "./state.js";

/** @typedef {CanvasRenderingContext2D} Pen */

/** The width and dashes of a side's line. @type {Record<string, [number, number[]]>} */
const LINES = { wall: [4, []], slip: [2, []], periodic: [2, [6, 5]] };
/** @type {Record<string, string>} */
const NAMES = { slip: "slip wall" };
const ARROW_GAP = 44;

/**
 * Draws in axes that run along the side from its middle, and into the domain.
 * @type {(pen: Pen, length: number, type: string) => void}
 */
function drawEdge(pen, length, type) {
  const [lineWidth, dashes] = LINES[type] ?? [0, []];
  Object.assign(pen, { strokeStyle: "#3c4655", lineWidth, lineCap: "butt" });
  pen.setLineDash(dashes);
  const line = new Path2D(`M${-length / 2} ${-lineWidth / 2}h${length}`);
  if (lineWidth > 0) pen.stroke(line);
  if (type !== "inlet") return;
  const count = Math.min(Math.max(Math.round(length / ARROW_GAP), 1), 40);
  const arrows = new Path2D(
    Array.from({ length: count }, (_, n) => length * ((n + 0.5) / count - 0.5))
      .map((place) => `M${place} 4v20m-4-6l4 6l4-6`)
      .join(""),
  );
  Object.assign(pen, { strokeStyle: "#17202b60", lineWidth: 3.5, lineCap: "round" });
  pen.stroke(arrows);
  Object.assign(pen, { strokeStyle: "#ffffff", lineWidth: 1.5 });
  pen.stroke(arrows);
}

/**
 * @param {Pen} pen
 * @param {{low: Point, high: Point}} box
 * @param {number} across 0 for the left and right sides, and 1 for the bottom and top
 * @param {boolean} isHigh
 * @param {{type: string, speed: unknown}} side
 */
function drawSide(pen, { low, high }, across, isHigh, { type, speed }) {
  const [[left, bottom], [right, top]] = [camera.toScreen(low), camera.toScreen(high)];
  const name = NAMES[type] ?? type;
  const text = typeof speed === "number" ? `${name}, ${prefixed(speed, "m/s")}` : name;
  pen.save();
  if (across === 0) pen.translate(isHigh ? right : left, (top + bottom) / 2);
  else pen.translate((left + right) / 2, isHigh ? top : bottom);
  // Every name then reads from the left or from below.
  if (across === 0) pen.rotate(-Math.PI / 2);
  const inward = (across === 0) === isHigh ? -1 : 1;
  Object.assign(pen, { fillStyle: "#4a5565", font: "11px system-ui, sans-serif" });
  Object.assign(pen, { textAlign: "center", textBaseline: "middle" });
  pen.fillText(text, 0, -inward * (type in LINES ? 12 : 8));
  pen.scale(1, inward);
  drawEdge(pen, across === 0 ? bottom - top : right - left, type);
  pen.restore();
}

/** @param {Pen} pen */
export function drawSides(pen) {
  // A stream's own sides are far out of sight.
  if (valueAt(["stream"])) {
    if (state.slice.normal === 0 || state.frame?.header.step) return;
    return drawSide(pen, sceneBox(), 0, false, { type: "inlet", speed: undefined });
  }
  const periodic = String(valueAt(["domain", "periodic"]) ?? "").toLowerCase();
  planeAxes().forEach((axis, across) => {
    for (const end of ["min", "max"]) {
      const key = ["boundary", `${"xyz"[axis]}_${end}`];
      const type = periodic.includes("xyz"[axis]) ? "periodic" : choiceAt([...key, "type"]);
      const speed = valueAt([...key, "speed"]);
      if (type) drawSide(pen, domainBox(), across, end === "max", { type, speed });
    }
  });
}
