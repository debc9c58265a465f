// All that is drawn over the field: lines, parts, handles and labels.

import { camera } from "./camera.js";
import { streamlines, tracers, vectors } from "./flowlines.js";
import { prefixed } from "./numbers.js";
import { adjusted, handlesOf, isMovable, isVector, parts } from "./parts.js";
import { between, boundsOf, cornersOf, minus, placed, plus, times } from "./plane.js";
import { drawSides } from "./sides.js";
import { cellSize, domainBox, inPlane, isSameKey, solver, state, valueAt } from "./state.js";

/** @typedef {CanvasRenderingContext2D} Pen */

const INK = "#17202b";
const ACCENT = "#ff7a1a";
export const MAX_LABELS = 40;

/** @type {(lines: Point[][], isClosed?: boolean) => Path2D} */
function pathOf(lines, isClosed = false) {
  const path = new Path2D();
  for (const line of lines) {
    line.forEach((at, n) =>
      n === 0 ? path.moveTo(...camera.toScreen(at)) : path.lineTo(...camera.toScreen(at)),
    );
    if (isClosed) path.closePath();
  }
  return path;
}

/** @type {(pen: Pen, path: Path2D, color: string, width?: number, dashes?: number[]) => void} */
function stroke(pen, path, color, width = 1, dashes = []) {
  Object.assign(pen, { strokeStyle: color, lineWidth: width, lineJoin: "round", lineCap: "round" });
  pen.setLineDash(dashes);
  pen.stroke(path);
}

/** @type {(pen: Pen, path: Path2D, color: string) => void} */
function fill(pen, path, color) {
  pen.fillStyle = color;
  pen.fill(path, "evenodd");
}

/** @type {(pen: Pen, at: Point, inside: string, edge: string) => void} */
function dot(pen, at, inside, edge) {
  const path = new Path2D();
  path.arc(...camera.toScreen(at), 4.5, 0, 2 * Math.PI);
  fill(pen, path, inside);
  stroke(pen, path, edge, 1.5);
}

/** @type {(pen: Pen, text: string, at: Point) => void} */
const label = (pen, text, at) => labelAt(pen, text, camera.toScreen(at));

/** Centred above a pixel. @type {(pen: Pen, text: string, pixel: Point) => void} */
export function labelAt(pen, text, [x, y]) {
  Object.assign(pen, {
    font: "11px system-ui, sans-serif",
    textAlign: "center",
    textBaseline: "middle",
  });
  const width = pen.measureText(text).width + 10;
  const plate = new Path2D();
  plate.roundRect(x - width / 2, y - 27, width, 17, 4);
  fill(pen, plate, "#ffffffe0");
  pen.fillStyle = INK;
  pen.fillText(text, x, y - 18);
}

/** @type {(center: Point, size: Point) => Path2D} */
const boxPath = (center, size) =>
  pathOf(
    [cornersOf({ low: minus(center, times(size, 0.5)), high: plus(center, times(size, 0.5)) })],
    true,
  );

const domainPath = () => pathOf([cornersOf(domainBox())], true);

/** The cells' edges or, when those are too close, every 2nd, 4th, ... @returns {Point[][]} */
function gridLines() {
  const gap = cellSize() * 2 ** Math.max(Math.ceil(Math.log2(6 / (cellSize() * camera.scale))), 0);
  const { low, high } = camera.region();
  /** @type {Point[][]} */
  const lines = [];
  for (let x = Math.ceil(low[0] / gap) * gap; x < high[0]; x += gap)
    lines.push([
      [x, low[1]],
      [x, high[1]],
    ]);
  for (let y = Math.ceil(low[1] / gap) * gap; y < high[1]; y += gap)
    lines.push([
      [low[0], y],
      [high[0], y],
    ]);
  return lines;
}

/** @type {(pen: Pen, isOverLight: boolean) => void} */
function drawLayers(pen, isOverLight) {
  const { frame, layers } = state;
  const ink = isOverLight ? INK : "#ffffff";
  pen.save();
  pen.clip(domainPath());
  if (layers.has("grid")) stroke(pen, pathOf(gridLines()), `${ink}40`, 0.75);
  if (frame && frame.names.length > 0) {
    if (layers.has("streamlines")) stroke(pen, pathOf(streamlines(frame)), `${ink}a0`);
    if (layers.has("vectors")) stroke(pen, pathOf(vectors(frame)), `${ink}d0`, 1.2);
    if (layers.has("tracers")) stroke(pen, pathOf(tracers(frame)), `${ink}d0`, 2);
  }
  pen.restore();
}

/** @param {Pen} pen */
function drawRegions(pen) {
  for (const group of ["sensor", "force"]) {
    for (const [name, region] of Object.entries(valueAt([group]) ?? {})) {
      if (!isVector(region?.center) || !isVector(region.size)) continue;
      const [center, size] = [inPlane(region.center), inPlane(region.size)];
      stroke(pen, boxPath(center, size), INK, 1, [4, 4]);
      label(pen, name, plus(center, times(size, [0, 0.5])));
    }
  }
}

/** @type {(part: Part) => Point[][]} */
const outlineOf = (part) => part.rings.map((ring) => ring.map((point) => placed(point, part.pose)));

/** @type {(pen: Pen, part: Part) => void} */
function drawBody(pen, part) {
  const path = pathOf(outlineOf(part), true);
  const solid = new Path2D(path);
  if (part.hollow) solid.addPath(domainPath());
  // The water's picture has its hulls already.
  if (state.frame?.header.picture && !(state.adjustment && isSameKey(part.key, state.selection)))
    return;
  fill(pen, solid, "#545e6e");
  stroke(pen, path, INK);
}

/** @type {(pen: Pen, part: Part) => void} */
function drawRotor(pen, part) {
  const rotor = state.model?.turbines.find(({ name }) => name === part.key[1]);
  const [x, y] = part.pose;
  if (rotor && state.slice.normal !== 2)
    stroke(
      pen,
      pathOf([
        [
          [x, y],
          [x, rotor.ground],
        ],
      ]),
      `${INK}80`,
      2,
    );
  const path = pathOf(outlineOf(part), true);
  fill(pen, path, state.slice.normal === 0 ? "#ffffff20" : "#ffffff");
  stroke(pen, path, INK, 1.5);
}

/** @type {(key: Key) => string} */
export function captionOf([group, name]) {
  if (group !== "turbine") return name;
  const column = state.case.run.columns?.findIndex(
    (each) => each.group === "turbines" && each.name === name && each.quantity === "power",
  );
  const power = prefixed(state.frame?.header.readings[column ?? -1], "W");
  return (state.model?.turbines.length ?? 0) > 3 ? power : `${name} · ${power}`;
}

/** @type {(pen: Pen, part: Part) => void} */
function drawHandles(pen, part) {
  const { corners, knob } = handlesOf(part);
  stroke(pen, pathOf(outlineOf(part), true), ACCENT, 2);
  if (!knob) return;
  stroke(pen, pathOf([corners, [between(corners[2], corners[3]), knob]], true), ACCENT);
  for (const corner of corners) dot(pen, corner, "#ffffff", ACCENT);
  dot(pen, knob, ACCENT, "#ffffff");
  const { center, motion } = part.values;
  if (isMovable(part) && isVector(center)) {
    const range = times([Number(motion.max_offset?.x ?? 0), Number(motion.max_offset?.y ?? 0)], 2);
    stroke(pen, boxPath(inPlane(center), range), ACCENT, 1, [5, 5]);
  }
}

/** @param {Pen} pen */
function drawParts(pen) {
  const isSelected = (/** @type {Part} */ part) => isSameKey(part.key, state.selection);
  const all = parts().map((part) =>
    isSelected(part) && state.adjustment ? adjusted(part, state.adjustment) : part,
  );
  for (const part of all) {
    if (part.key[0] === "body") drawBody(pen, part);
    else if (part.key[0] === "turbine") drawRotor(pen, part);
    else dot(pen, placed([0, 0], part.pose), isSelected(part) ? ACCENT : "#ffffff", INK);
  }
  const labelled = all.filter(({ key }) => key[0] !== "body");
  for (const part of labelled.length > MAX_LABELS ? labelled.filter(isSelected) : labelled) {
    const top = part.rings.length > 0 ? boundsOf(outlineOf(part).flat()).high[1] : part.pose[1];
    label(pen, captionOf(part.key), [part.pose[0], top]);
  }
  for (const part of all.filter(isSelected)) drawHandles(pen, part);
}

/** @param {Pen} pen */
function drawSketch(pen) {
  const { sketch, cursor } = state;
  const isPolygon = state.tool === "polygon";
  stroke(pen, pathOf([isPolygon && cursor ? [...sketch, cursor] : sketch]), ACCENT, 2);
  if (isPolygon) for (const corner of sketch) dot(pen, corner, "#ffffff", ACCENT);
  if (cursor && state.isKeyboardCursor) dot(pen, cursor, ACCENT, "#ffffff");
}

/**
 * @param {Pen} pen
 * @param {import("./colors.js").Scale | undefined} scale
 */
export function drawOverlay(pen, scale) {
  pen.clearRect(0, 0, ...camera.size);
  if (!state.case.name) return;
  if (!state.frame) fill(pen, domainPath(), "#dde2e9");
  if (!state.isFloor) {
    drawLayers(pen, !state.frame || scale?.stops.includes("f8f8f8") === true);
    stroke(pen, domainPath(), "#9aa5b4");
    for (const [low, high] of state.model?.boxes ?? [])
      stroke(
        pen,
        pathOf([cornersOf({ low: inPlane(low), high: inPlane(high) })], true),
        "#9aa5b466",
      );
    drawSides(pen);
    drawRegions(pen);
  }
  if (!state.isFloor || solver() !== "water") drawParts(pen);
  drawSketch(pen);
}
