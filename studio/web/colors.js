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

/** The ends last chosen from the data, by quantity. @type {Map<string, {run?: number, low: number, high: number}>} */
const heldEnds = new Map();

/** @type {(sorted: Float32Array, share: number) => number} */
const quantile = (sorted, share) => sorted[Math.round(share * (sorted.length - 1))] ?? 0;

/**
 * Quiet fluid does not count, or a wake would saturate in a wide domain.
 * @param {string} name
 * @param {Float32Array} values
 */
function notableSize(name, values) {
  const sizes = values.map(Math.abs).sort();
  const quiet = 0.02 * quantile(sizes, 0.999);
  return quantile(
    sizes.filter((size) => size > quiet),
    name === "vorticity" ? 0.93 : 0.995,
  );
}

/**
 * Round ends that leave out the few most extreme values.
 * @param {string} name
 * @param {Float32Array} all
 */
function endsOf(name, all) {
  // An odd stride does not fall into step with the rows.
  const stride = Math.floor(all.length / 10000) | 1;
  const some = Float32Array.from(
    { length: Math.ceil(all.length / stride) },
    (_, n) => all[n * stride],
  );
  const values = some.filter(Number.isFinite).sort();
  const [least, most] = [quantile(values, 0.0005), quantile(values, 0.9995)];
  if (name === "Cp") {
    // It is 1 where the flow stagnates. Sharp edges suck far harder, over little of the surface.
    const size = roundUp(Math.max(-quantile(values, 0.1), quantile(values, 0.9), 1));
    return { low: -size, high: size };
  }
  const isSigned = ["speed", "ux", "dye", "temperature"].includes(name)
    ? least < -0.5 * most
    : true;
  if (isSigned) {
    const size = roundUp(notableSize(name, values) || 1, [1, 1.2, 1.6, 2, 2.4, 3, 4, 5, 6, 8]);
    return { low: -size, high: size };
  }
  if (most - least <= 1e-4 * most) return { low: 0, high: roundUp(1.25 * most || 1) };
  const step = roundUp((most - least) / 12);
  return { low: roundTo(least - 0.45 * step, step), high: roundTo(most + 0.45 * step, step) };
}

/**
 * While the run plays, the ends hold until the data has moved well away, so that colours do not flicker.
 * @param {string} name of the quantity
 * @param {Float32Array} values
 * @returns {Scale}
 */
export function scaleOf(name, values) {
  const { run, playing } = state.frame?.header ?? {};
  const wanted = { run, ...endsOf(name, values) };
  let held = heldEnds.get(name) ?? wanted;
  const drift = Math.max(Math.abs(wanted.low - held.low), Math.abs(wanted.high - held.high));
  if (run !== held.run || !playing || drift > 0.2 * (held.high - held.low)) held = wanted;
  heldEnds.set(name, held);
  const isChosen = name === state.field;
  const given = [held.low, held.high].map((end, n) =>
    isChosen && !Number.isNaN(state.range[n]) ? state.range[n] : end,
  );
  const [low, high] = given[0] < given[1] ? given : [held.low, held.high];
  const fitting = low === -high ? "diverging" : "viridis";
  const palette = isChosen && state.palette in PALETTES ? state.palette : fitting;
  return { low, high, stops: PALETTES[palette].split(" ") };
}

/**
 * 256 colours through the stops, as red, green, blue and opacity.
 * @param {string[]} stops
 */
export function paletteBytes(stops) {
  const bytes = stops.map((stop) =>
    (`${stop}ff`.match(/../g) ?? []).map((pair) => parseInt(pair, 16)),
  );
  return Uint8Array.from({ length: 4 * 256 }, (_, n) => {
    const place = ((n >> 2) / 255) * (stops.length - 1);
    const [below, above] = [Math.floor, Math.ceil].map((round) => bytes[round(place)][n % 4]);
    return Math.round(below + (above - below) * (place % 1));
  });
}
