// Which colour stands for which value.

import { roundTo, roundUp } from "./numbers.js";
import { state } from "./state.js";

/**
 * Equal steps of perceived lightness. Viridis and magma are by van der Walt and Smith, cividis by
 * Nuñez, Anderton and Renslow; all are in the public domain.
 * @type {Record<string, string>}
 */
const PALETTES = {
  viridis: "440154 482475 414487 355f8d 2a788e 21918c 22a884 44bf70 7ad151 bddf26 fde725",
  magma: "000004 140e36 3b0f70 641a80 8c2981 b73779 de4968 f7705c fe9f6d fecf92 fcfdbf",
  cividis: "00224e 083370 35456c 4f576c 666970 7d7c78 948e77 aea371 c8b866 e5cf52 fee838",
  diverging:
    "1a3575 1454a5 1d77c5 449bda 7abee6 b8dcee f8f8f8 f0ceb8 e9a17c df6f47 c83c25 a01722 6e0b22",
};

export const PALETTE_NAMES = Object.keys(PALETTES);

/** @typedef {{low: number, high: number, stops: string[]}} Scale */

/** The ends last chosen from the data, and what they were chosen for. */
let held = { subject: "", low: 0, high: 1 };

/** @type {(sorted: Float32Array, share: number) => number} */
const quantile = (sorted, share) => sorted[Math.round(share * (sorted.length - 1))] ?? 0;

/**
 * Quiet fluid does not count, or a wake would saturate in a wide domain.
 * @param {Float32Array} values
 */
function notableSize(values) {
  const sizes = values.map(Math.abs).sort();
  const quiet = 0.02 * quantile(sizes, 0.999);
  return quantile(
    sizes.filter((size) => size > quiet),
    state.field === "vorticity" ? 0.93 : 0.995,
  );
}

/**
 * Round ends that leave out the few most extreme values.
 * @param {Float32Array} all
 */
function endsOf(all) {
  // An odd stride does not fall into step with the rows.
  const stride = Math.floor(all.length / 10000) | 1;
  const some = Float32Array.from(
    { length: Math.ceil(all.length / stride) },
    (_, n) => all[n * stride],
  );
  const values = some.filter(Number.isFinite).sort();
  const [least, most] = [quantile(values, 0.0005), quantile(values, 0.9995)];
  const isSigned = ["speed", "ux", "dye", "temperature"].includes(state.field)
    ? least < -0.5 * most
    : true;
  if (isSigned) {
    const size = roundUp(notableSize(values) || 1, [1, 1.2, 1.6, 2, 2.4, 3, 4, 5, 6, 8]);
    return { low: -size, high: size };
  }
  if (most - least <= 1e-4 * most) return { low: 0, high: roundUp(1.25 * most || 1) };
  const step = roundUp((most - least) / 12);
  return { low: roundTo(least - 0.45 * step, step), high: roundTo(most + 0.45 * step, step) };
}

/**
 * While the run plays, the ends hold until the data has moved well away, so that colours do not flicker.
 * @param {import("./frame.js").Frame} frame
 * @returns {Scale}
 */
export function scaleOf(frame) {
  const wanted = endsOf(frame.field(state.field));
  const subject = `${frame.header.run} ${state.field}`;
  const drift = Math.max(Math.abs(wanted.low - held.low), Math.abs(wanted.high - held.high));
  if (subject !== held.subject || !frame.header.playing || drift > 0.2 * (held.high - held.low)) {
    held = { subject, ...wanted };
  }
  const given = [held.low, held.high].map((end, n) =>
    Number.isNaN(state.range[n]) ? end : state.range[n],
  );
  const [low, high] = given[0] < given[1] ? given : [held.low, held.high];
  const fitting = low === -high ? "diverging" : "viridis";
  return { low, high, stops: (PALETTES[state.palette] ?? PALETTES[fitting]).split(" ") };
}
