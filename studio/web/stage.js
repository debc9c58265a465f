// The picture of the flow. It asks for a frame each time it has drawn one, so none pile up.

import { camera } from "./camera.js";
import { scaleOf } from "./colors.js";
import { byId, element, setText } from "./dom.js";
import { UNITS } from "./frame.js";
import { drawLegend } from "./legend.js";
import { send } from "./link.js";
import { shown } from "./numbers.js";
import { drawOverlay } from "./overlay.js";
import { Painter } from "./painter.js";
import { listenToStage } from "./pointing.js";
import { drawSpace, spaceCanvas, spaceRequest } from "./space.js";
import { emit, isInDomain, on, planeAxes, state } from "./state.js";

const fieldCanvas = byId("field-canvas", HTMLCanvasElement);
const surface = byId("surface", HTMLCanvasElement);
const pen = /** @type {CanvasRenderingContext2D} */ (surface.getContext("2d"));
const gl = fieldCanvas.getContext("webgl2", { antialias: false });
const painter = gl && new Painter(gl);

let isScheduled = false;
let wantsFrame = false;

/** What the program samples. */
export function currentView() {
  const isPicture = state.field === "picture";
  // A field is smooth enough for one sample in two pixels.
  const density = isPicture ? devicePixelRatio : 0.5;
  const [columns, rows] = camera.size.map((pixels) => Math.ceil(pixels * density));
  return { ...camera.region(), columns, rows, ...state.slice, picture: isPicture };
}

/** @param {import("./frame.js").Frame | undefined} frame */
function showCursorValues(frame) {
  const { cursor } = state;
  const readout = byId("readout");
  readout.hidden = !cursor || !isInDomain(cursor);
  if (!cursor || readout.hidden) return;
  const place = planeAxes().map((axis, n) => `${"xyz"[axis]} ${shown(cursor[n])} m`);
  const values = (frame?.names ?? []).flatMap((name) => {
    const value = frame?.sample(frame.field(name), cursor);
    return Number.isNaN(value) ? [] : `${name} ${shown(value, 3)} ${UNITS[name]}`;
  });
  setText(readout, [...place, ...values].join("  ·  "));
}

function drawSlice() {
  const frame = state.frame?.header.normal === state.slice.normal ? state.frame : undefined;
  const { field } = state;
  const scale = frame?.names.includes(field) ? scaleOf(field, frame.field(field)) : undefined;
  painter?.paint(frame, scale);
  drawOverlay(pen, scale);
  if (state.case.name && !state.isFloor) drawLegend(pen, scale);
  showCursorValues(frame);
}

function draw() {
  byId("stage").classList.toggle("space", state.isSpace);
  if (!state.isSpace) drawSlice();
  else if (gl) drawSpace(pen);
  emit("drawn");
}

function schedule() {
  if (isScheduled) return;
  isScheduled = true;
  requestAnimationFrame(() => {
    isScheduled = false;
    if (wantsFrame) send({ do: "frame", ...(state.isSpace ? spaceRequest() : currentView()) });
    wantsFrame = false;
    draw();
  });
}

function resize() {
  camera.size = [Math.max(surface.clientWidth, 1), Math.max(surface.clientHeight, 1)];
  for (const canvas of [fieldCanvas, surface]) {
    [canvas.width, canvas.height] = camera.size.map((pixels) =>
      Math.round(pixels * devicePixelRatio),
    );
  }
  pen.scale(devicePixelRatio, devicePixelRatio);
  if (camera.isFitted) camera.fit();
  emit("view");
  draw();
}

/**
 * It must just have been drawn, since WebGL forgets a picture once it has been shown.
 * @param {HTMLCanvasElement} sheet
 */
export function copyStage(sheet) {
  const copier = /** @type {CanvasRenderingContext2D} */ (sheet.getContext("2d"));
  copier.fillStyle = "#f1f3f6";
  copier.fillRect(0, 0, sheet.width, sheet.height);
  // A video keeps its size when the window changes, and may lack an odd last row or column.
  const scale = Math.min((sheet.width + 1) / surface.width, (sheet.height + 1) / surface.height, 1);
  for (const canvas of [state.isSpace ? spaceCanvas : fieldCanvas, surface])
    copier.drawImage(canvas, 0, 0, scale * surface.width, scale * surface.height);
}

/** @returns {Promise<Blob | null>} the stage as a PNG file */
export function snapshot() {
  const sheet = element("canvas", { width: surface.width, height: surface.height });
  draw();
  copyStage(sheet);
  return new Promise((resolve) => sheet.toBlob(resolve));
}

export function startStage() {
  byId("no-webgl").hidden = gl !== null;
  new ResizeObserver(resize).observe(surface);
  listenToStage(surface);
  on("document", camera.fit);
  on("case", () => camera.isFitted && camera.fit());
  on(["case", "frame", "view"], () => (wantsFrame = true));
  on(["case", "frame", "view", "tool", "selection", "redraw", "refusal"], schedule);
}
