// Colour bars, the ruler and the axes. They are drawn on the canvas, so that pictures and videos
// have them.

import { camera } from "./camera.js";
import { UNITS } from "./frame.js";
import { prefixed, roundUp, shown } from "./numbers.js";
import { plus, times } from "./plane.js";
import { state } from "./state.js";

/** @typedef {import("./colors.js").Scale} Scale */
/** @typedef {CanvasRenderingContext2D} Pen */

const [DARK_INK, LIGHT_INK] = ["#17202b", "#e8eef7"];
const AXIS_COLORS = ["#ff9a50", "#7ad151", "#7cc4f2"];

/** @type {(pen: Pen, text: string, at: Point, align: CanvasTextAlign, ink: string) => void} */
function write(pen, text, at, textAlign, fillStyle) {
  const font = "12px system-ui, sans-serif";
  Object.assign(pen, { fillStyle, font, textBaseline: "middle", textAlign });
  pen.fillText(text, ...at);
}

/** @type {(name: string) => string} */
const titleOf = (name) => [name, UNITS[name]].filter(Boolean).join(", ");

/** @type {(pen: Pen, scale: Scale, corner: Point, span: number, ink: string) => void} */
function drawBar(pen, { low, high, stops }, [left, top], span, ink) {
  for (const share of [0, 0.5, 1]) {
    const value = shown(low + share * (high - low), 5);
    write(pen, value, [left + share * span, top + 21], "center", ink);
  }
  const gradient = pen.createLinearGradient(left, 0, left + span, 0);
  stops.forEach((stop, n) => gradient.addColorStop(n / (stops.length - 1), `#${stop}`));
  pen.fillStyle = gradient;
  pen.fillRect(left, top, span, 11);
}

/** @type {(pen: Pen, scale: Scale | undefined) => void} */
export function drawLegend(pen, scale) {
  const [width, height] = camera.size;
  const top = height - 34;
  pen.fillStyle = "#f1f3f6e8";
  pen.fillRect(0, height - 44, width, 44);

  const length = roundUp(50 / camera.scale);
  const pixels = length * camera.scale;
  write(pen, prefixed(length, "m"), [width - 20 - pixels / 2, top + 21], "center", DARK_INK);
  pen.fillRect(width - 20 - pixels, top + 6, pixels, 2);
  if (!scale) return;

  const [left, span] = [150, Math.max(Math.min(320, width - 340), 80)];
  write(pen, titleOf(state.field), [left - 16, top + 6], "right", DARK_INK);
  drawBar(pen, scale, [left, top], span, DARK_INK);
}

/**
 * @param {Pen} pen
 * @param {Record<string, Scale>} scales by quantity
 * @param {Point[]} axes x, y and z as they point in the picture
 * @param {number | undefined} vortexLevel
 */
export function drawSpaceLegend(pen, scales, axes, vortexLevel) {
  const [width, height] = camera.size;
  const shade = pen.createLinearGradient(0, height - 110, 0, height - 30);
  shade.addColorStop(0, "#0a122000");
  shade.addColorStop(1, "#0a1220c0");
  pen.fillStyle = shade;
  pen.fillRect(0, height - 110, width, 110);

  const bars = Object.entries(scales);
  const room = Math.min(230, (width - 120) / bars.length);
  bars.forEach(([name, scale], n) => {
    const left = 28 + n * room;
    const title = name === "Cp" ? "surface pressure, Cp" : titleOf(name);
    write(pen, title, [left, height - 50], "left", LIGHT_INK);
    drawBar(pen, scale, [left, height - 38], room - 50, LIGHT_INK);
  });

  const notes = [`t = ${shown(state.frame?.header.time)} s`];
  if (vortexLevel) notes.push(`vortices at Q = ${shown(vortexLevel, 2)} /s²`);
  notes.forEach((note, n) => write(pen, note, [width - 16, 22 + 18 * n], "right", LIGHT_INK));

  /** @type {Point} */
  const hub = [width - 56, height - 48];
  axes.forEach((direction, axis) => {
    Object.assign(pen, { strokeStyle: AXIS_COLORS[axis], lineWidth: 2, lineCap: "round" });
    pen.setLineDash([]);
    pen.beginPath();
    pen.moveTo(...hub);
    pen.lineTo(...plus(hub, times(direction, 26)));
    pen.stroke();
    write(pen, "xyz"[axis], plus(hub, times(direction, 36)), "center", AXIS_COLORS[axis]);
  });
}
