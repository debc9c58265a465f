// The colour bar and the ruler. They are drawn on the canvas, so that an exported picture has them.

import { camera } from "./camera.js";
import { UNITS } from "./frame.js";
import { prefixed, roundUp, shown } from "./numbers.js";
import { state } from "./state.js";

/**
 * @param {CanvasRenderingContext2D} pen
 * @param {import("./colors.js").Scale | undefined} scale
 */
export function drawLegend(pen, scale) {
  const [width, height] = camera.size;
  const top = height - 34;
  /** @type {(text: string, x: number, y: number, align: CanvasTextAlign) => void} */
  const write = (text, x, y, textAlign) => {
    Object.assign(pen, {
      fillStyle: "#17202b",
      font: "12px system-ui, sans-serif",
      textBaseline: "middle",
      textAlign,
    });
    pen.fillText(text, x, y);
  };
  pen.fillStyle = "#f1f3f6e8";
  pen.fillRect(0, height - 44, width, 44);

  const length = roundUp(50 / camera.scale);
  const pixels = length * camera.scale;
  write(prefixed(length, "m"), width - 20 - pixels / 2, top + 21, "center");
  pen.fillRect(width - 20 - pixels, top + 6, pixels, 2);
  if (!scale) return;

  const { low, high, stops } = scale;
  const [left, span] = [150, Math.max(Math.min(320, width - 340), 80)];
  write([state.field, UNITS[state.field]].filter(Boolean).join(", "), left - 16, top + 6, "right");
  for (const share of [0, 0.5, 1])
    write(shown(low + share * (high - low), 5), left + share * span, top + 21, "center");
  const gradient = pen.createLinearGradient(left, 0, left + span, 0);
  stops.forEach((stop, n) => gradient.addColorStop(n / (stops.length - 1), `#${stop}`));
  pen.fillStyle = gradient;
  pen.fillRect(left, top, span, 11);
}
