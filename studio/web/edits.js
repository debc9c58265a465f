// What the user does to a part, as changes to the case.

import { roundTo, roundUp, tidy } from "./numbers.js";
import { adjusted, isVector, strayOf } from "./parts.js";
import { DEGREE, boundsOf, minus, placed, times } from "./plane.js";
import { cellSize, choiceAt, inScene, planeAxes, sceneSize, state, valueAt } from "./state.js";

/** What the pointer's lengths are rounded to. */
export const grain = () => roundUp(cellSize() / 5);

/** @type {(length: number) => number} */
export const neat = (length) => roundTo(length, grain());

/** Of a new body. */
export const usualSize = () =>
  roundUp(Math.max(Math.min(...sceneSize()) / 10, 4 * cellSize()), [1, 1.5, 2, 3, 4, 5, 8]);

export const usualSpeed = () => state.model?.reference?.speed ?? 1;

/**
 * @param {Key} group
 * @param {string} stem
 * @returns {Key} one that is free
 */
export function freeKey(group, stem) {
  const taken = new Set(Object.keys(valueAt(group) ?? {}).map((name) => name.toLowerCase()));
  const base = stem.replace(/-\d+$/, "");
  let name = base;
  for (let number = 2; taken.has(name.toLowerCase()); ++number) name = `${base}-${number}`;
  return [...group, name];
}

/** @type {(key: Key, entries: object) => Change[]} */
export const settings = (key, entries) =>
  Object.entries(entries).map(([name, value]) => [[...key, name], value]);

/** @type {(vector: number[], shift: Point) => number[]} */
const shifted = (vector, shift) =>
  vector.map((value, axis) => tidy(value + (shift[planeAxes().indexOf(axis)] ?? 0)));

/** @type {(part: Part, shift: Point, key?: Key) => Change[]} */
function movement(part, shift, key = part.key) {
  if (!shift.some(Boolean)) return [];
  const places = [
    ["center"],
    ["at"],
    ["hub"],
    ["base"],
    ["motion", "pivot"],
    ["motion", "center_of_mass"],
  ];
  return places.flatMap((names) => {
    const isImplied = names[0] === "center" && part.values.points;
    const place = valueAt([...part.key, ...names]) ?? (isImplied ? [0, 0] : undefined);
    const along = names[0] === "base" && state.slice.normal !== 2 ? times(shift, [1, 0]) : shift;
    return isVector(place) ? [[[...key, ...names], shifted(place, along)]] : [];
  });
}

/** @type {(part: Part, turn: number) => Change[]} */
function rotation({ key, values, pose }, turn) {
  if (turn === 0) return [];
  if (key[0] === "turbine") return settings(key, { yaw: roundTo((pose[2] + turn) / DEGREE, 0.1) });
  const [name, sign] =
    choiceAt([...key, "shape"]) === "airfoil" ? ["angle_of_attack", -1] : ["angle", 1];
  const degrees = (values[name] ?? 0) + (sign * turn) / DEGREE;
  return [[[...key, name], tidy(degrees - 360 * Math.round(degrees / 360))]];
}

/** @type {(part: Part, stretch: Point) => Change[]} */
function resizing(part, stretch) {
  if (stretch.every((factor) => factor === 1)) return [];
  const { key, values } = part;
  /** @type {Record<string, unknown>} */
  const sizes = {};
  for (const name of ["diameter", "chord", "width"]) {
    if (name in values) sizes[name] = neat(values[name] * stretch[0]);
  }
  if (values.size) sizes.size = times(values.size, stretch).map(neat);
  if (values.points) {
    sizes.points = values.points.map((/** @type {Point} */ point) =>
      times(point, stretch).map(tidy),
    );
  }
  return settings(key, sizes);
}

/**
 * An edit starts the run again, so a body that was dragged through the flow moves to where it is seen.
 * @type {(part: Part, adjustment: Adjustment) => Change[]}
 */
export function adjustmentOf(part, adjustment) {
  const [x, y] = adjusted(part, adjustment).pose;
  const stray = strayOf(part) ?? [0, 0];
  const [dx, dy] = minus([x, y], [part.pose[0], part.pose[1]]).map((step, axis) =>
    roundTo(step + neat(stray[axis]), grain() / 1000),
  );
  return [
    ...movement(part, [dx, dy]),
    ...rotation(part, adjustment.turn ?? 0),
    ...resizing(part, adjustment.stretch ?? [1, 1]),
  ];
}

/** @type {(part: Part) => {low: Point, high: Point}} */
export function extentOf({ rings, pose }) {
  /** @type {Point[]} */
  const marks = rings.length > 0 ? rings.flat() : [[0, 0]];
  return boundsOf(marks.map((point) => placed(point, pose)));
}

/**
 * The copy lies beside the part, on the side with more room.
 * @type {(part: Part, key: Key) => Change[]}
 */
export function duplication(part, key) {
  const { low, high } = extentOf(part);
  const step = neat(Math.max(...times(minus(high, low), 1.5), 10 * cellSize()));
  const isOnTheLeft = part.pose[0] < inScene([0.5, 0.5])[0];
  return [[part.key, { copy: key[1] }], ...movement(part, [isOnTheLeft ? step : -step, 0], key)];
}

/**
 * Lets the pointer move a body through the running flow. The program gives it all the room there is.
 * @type {(part: Part) => Change[]}
 */
export const release = (part) =>
  settings([...part.key, "motion"], { type: "external", max_speed: usualSpeed() });
