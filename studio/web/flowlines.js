// Vectors, streamlines and tracers, from the velocity in a frame. Each is a list of lines in metres.

import { camera } from "./camera.js";
import { minus, plus, times, turned } from "./plane.js";
import { domainBox } from "./state.js";

/** @typedef {import("./frame.js").Frame} Frame */
/** @typedef {(at: Point) => Point} Flow NaN outside the fluid */

const VECTOR_PIXELS = 28;
const STREAMLINE_PIXELS = 12;
const TRACERS = 1200;
const TAIL_POINTS = 5;

/** @type {(frame: Frame) => Flow} */
function flowOf(frame) {
  const [u, v] = frame.velocity();
  const { low, high } = domainBox();
  return (at) =>
    at[0] >= low[0] && at[0] <= high[0] && at[1] >= low[1] && at[1] <= high[1]
      ? [frame.sample(u, at), frame.sample(v, at)]
      : [NaN, NaN];
}

/** @type {(flow: Flow, at: Point, step: number) => Point} */
const midpointStep = (flow, at, step) =>
  plus(at, times(flow(plus(at, times(flow(at), step / 2))), step));

/** @type {(frame: Frame) => number} */
const topSpeed = (frame) =>
  frame.field("speed").reduce((top, speed) => (speed > top ? speed : top), 0);

/**
 * Points that many pixels apart, which stay with the flow as it is panned.
 * @param {number} pixels
 * @returns {Generator<Point>}
 */
function* seeds(pixels) {
  const { low, high } = camera.region();
  const gap = pixels / camera.scale;
  for (let i = Math.floor(low[0] / gap); i * gap < high[0]; ++i) {
    for (let j = Math.floor(low[1] / gap); j * gap < high[1]; ++j)
      yield [(i + 0.5) * gap, (j + 0.5) * gap];
  }
}

/** @type {(frame: Frame) => Point[][]} */
export function vectors(frame) {
  const flow = flowOf(frame);
  const seconds = VECTOR_PIXELS / camera.scale / topSpeed(frame);
  return [...seeds(VECTOR_PIXELS)].flatMap((at) => {
    const arrow = times(flow(at), seconds);
    if (!(Math.hypot(...arrow) * camera.scale > 1)) return [];
    const tip = plus(at, times(arrow, 0.5));
    const barb = (/** @type {number} */ angle) => minus(tip, times(turned(arrow, angle), 0.3));
    return [
      [minus(tip, arrow), tip],
      [barb(0.45), tip, barb(-0.45)],
    ];
  });
}

/**
 * A line ends where another has been, which spaces them evenly.
 * @type {(frame: Frame) => Point[][]}
 */
export function streamlines(frame) {
  const flow = flowOf(frame);
  /** @type {Flow} */
  const direction = (at) => {
    const velocity = flow(at);
    return times(velocity, 1 / Math.hypot(...velocity));
  };
  /** @type {Map<number, Point>} */
  const seedByTile = new Map();
  /** @type {(at: Point, size: number) => number} */
  const tileOf = (at, size) => Math.floor(at[0] / size) * 2 ** 26 + Math.floor(at[1] / size);
  const gap = STREAMLINE_PIXELS / camera.scale;
  const crossed = new Set();

  /** @type {(seed: Point, step: number) => Point[]} */
  const trace = (seed, step) => {
    const line = [];
    for (
      let at = seed;
      line.length < 600 && Number.isFinite(at[0]);
      at = midpointStep(direction, at, step)
    ) {
      const tile = tileOf(at, gap / 4);
      if ((seedByTile.get(tile) ?? seed) !== seed) break;
      seedByTile.set(tile, seed);
      crossed.add(tileOf(at, 2 * gap));
      line.push(at);
    }
    return line;
  };
  return [...seeds(2 * STREAMLINE_PIXELS)]
    .map((seed) =>
      crossed.has(tileOf(seed, 2 * gap))
        ? []
        : [...trace(seed, -gap / 4).reverse(), ...trace(seed, gap / 4)],
    )
    .filter((line) => line.length > 8);
}

/** Each has its latest place first. @type {Point[][]} */
let tails = [];
let tracedTo = 0;

/**
 * Carries them over the time since the last frame, in this one's flow.
 * @type {(frame: Frame) => Point[][]}
 */
export function tracers(frame) {
  const flow = flowOf(frame);
  const elapsed = frame.header.time - tracedTo;
  tracedTo = frame.header.time;
  if (elapsed < 0) tails = [];
  if (elapsed > 0) {
    const steps = Math.min(Math.ceil((elapsed * topSpeed(frame)) / frame.header.pitch / 2), 20);
    for (const tail of tails) {
      for (let n = 0; n < steps; ++n) tail.unshift(midpointStep(flow, tail[0], elapsed / steps));
      tail.splice(TAIL_POINTS);
    }
    tails = tails.filter((tail) => Number.isFinite(tail[0][0]) && Math.random() > 0.005);
  }
  const { origin, size, pitch } = frame.header;
  for (let missing = TRACERS - tails.length; missing > 0; --missing) {
    const at = plus(origin, times([Math.random() * size[0], Math.random() * size[1]], pitch));
    if (Number.isFinite(flow(at)[0])) tails.push([at, at]);
  }
  return tails;
}
