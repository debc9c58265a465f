// Values to begin with, for the keys that a table requires. None can be made up for a file's name.

import { extentOf, neat, usualSize, usualSpeed } from "./edits.js";
import { clamp, roundUp } from "./numbers.js";
import { middleOf, partWith, parts } from "./parts.js";
import { DEGREE, boundsOf, minus, placed } from "./plane.js";
import { cellSize, dimensions, inPlane, state, valueAt, wholeOrigin } from "./state.js";

/** Shares of the scene along x and y, at which a new part may stand. */
const PLACES = Array.from({ length: 17 * 17 }, (_, n) =>
  [n % 17, Math.floor(n / 17)].map((step) => 0.1 + 0.05 * step),
);
const SLOT_CELLS = 4;

/** Of the scene, along every axis. @returns {number[]} */
function wholeSize() {
  const [low, high] = state.model?.scene ?? [];
  if (low) return low.slice(0, dimensions()).map((from, axis) => high[axis] - from);
  const size = state.model?.size ?? valueAt(["domain", "size"]);
  return Array.isArray(size) ? size : Array(dimensions()).fill(1);
}

/** @param {number[]} shares of the scene along x and y */
function placeAt(shares) {
  const corner = state.model?.scene?.[0] ?? wholeOrigin();
  return wholeSize().map((length, axis) => neat(corner[axis] + (shares[axis] ?? 0.5) * length));
}

/**
 * The nearest to the `wanted` shares of the scene that is `reach` or more from all parts and sides.
 * @param {number} reach
 */
export function freePlace(reach, wanted = [0.5, 0.5]) {
  const taken = parts()
    .filter(({ hollow }) => !hollow)
    .map(extentOf);
  /** @type {(shares: number[]) => number} */
  const remoteness = ([x, y]) => Math.hypot(x - wanted[0], 2 * (y - wanted[1]));
  /** @param {number[]} shares */
  const isInside = (shares) =>
    shares.every((share, axis) => (0.5 - Math.abs(share - 0.5)) * wholeSize()[axis] >= reach);
  /** @param {number[]} place */
  const isFree = (place) =>
    taken.every(({ low, high }) =>
      inPlane(place).some((at, axis) => at < low[axis] - reach || at > high[axis] + reach),
    );
  return PLACES.filter(isInside)
    .sort((a, b) => remoteness(a) - remoteness(b))
    .map(placeAt)
    .find(isFree);
}

/** The middle, if none is free. @param {number} reach */
const somePlace = (reach) => freePlace(reach) ?? placeAt([]);

/** A body that changes its shape keeps its place and about its size. @param {Key} key */
function outlineOf(key) {
  const part = partWith(key);
  if (!part) return { center: somePlace(usualSize()), size: [usualSize(), usualSize()] };
  const { low, high } = boundsOf(part.rings.flat());
  return {
    center: placed(middleOf(part), part.pose).map(neat),
    size: minus(high, low).map((side) => neat(Math.max(side, 4 * cellSize()))),
  };
}

/** @param {Key} key */
function bodyStarters(key) {
  const { center, size } = outlineOf(key);
  const [x, y] = size.map((side) => side / 2);
  const points = [
    [-x, 0],
    [x, -y],
    [x, y],
  ];
  return { center, size, points, diameter: size[0], chord: size[0], width: size[0], naca: "0012" };
}

/** @param {Key} body */
function jetStarters(body) {
  const radius = Math.min(...outlineOf(body).size) / 2;
  const arc = clamp(Math.ceil((SLOT_CELLS * cellSize()) / radius / DEGREE), 10, 180);
  const count = Object.keys(valueAt([...body, "jet"]) ?? {}).length;
  return { angle: [90, -90, 180, 0][count % 4], arc, flow_rate: 0 };
}

/** Like the first, if there is one. A hub's height is above the ground. @param {Key} key */
function turbineStarters(key) {
  const [first] = state.model?.turbines ?? [];
  const least = Math.min(...wholeSize());
  const diameter = first?.diameter ?? neat(clamp(8 * cellSize(), least / 8, least / 2));
  const height = neat(first ? first.hub[2] - first.ground : wholeSize()[2] / 2);
  const given = valueAt([...key, "hub"]) ?? valueAt([...key, "base"]);
  const [x, y] = Array.isArray(given) ? given : somePlace(diameter);
  const places = { hub: [x, y, height], base: [x, y, 0], hub_height: height };
  return { ...places, diameter, local_thrust_coefficient: 1.33 };
}

/**
 * @param {Key} table
 * @returns {Record<string, unknown>} by the name of the key
 */
export function startersFor(table) {
  if (table[0] === "body" && table.length === 2) return bodyStarters(table);
  if (table[0] === "body" && table[2] === "jet") return jetStarters(table.slice(0, 2));
  if (table[0] === "turbine" || table[0] === "farm") return turbineStarters(table);
  const place = somePlace(usualSize());
  return {
    center: place,
    at: table[0] === "plane" ? place[0] : place,
    size: wholeSize().map((length) => roundUp(Math.max(length / 20, 2 * cellSize()))),
    acceleration: place.map(() => 0),
    speed: usualSpeed(),
    max_speed: usualSpeed(),
  };
}
