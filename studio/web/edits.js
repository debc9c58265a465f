// What the user does to a part, as changes to the case.

import { roundTo, roundUp, tidy } from "./numbers.js";
import { adjusted, isVector, parts } from "./parts.js";
import { DEGREE, boundsOf, minus, placed, plus, times } from "./plane.js";
import { cellSize, choiceAt, domainSize, planeAxes, solver, state, valueAt } from "./state.js";

/** What the pointer's lengths are rounded to. */
export const grain = () => roundUp(cellSize() / 5);

/** @type {(length: number) => number} */
const neat = (length) => roundTo(length, grain());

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

/** @type {(values: any) => number | undefined} */
const ownLength = (values) => values?.diameter ?? values?.chord;

/** @type {(part: Part) => number} */
function heightOf(part) {
  const { low, high } = boundsOf(part.rings.flat());
  return neat(high[1] - low[1]);
}

const REFERENCE_LENGTH = ["reference", "length"];

/** @param {Key} key */
const otherBodies = (key) =>
  Object.entries(valueAt(["body"]) ?? {}).filter(([name]) => name !== key[1]);

/**
 * Coefficients need a reference length, which is given once the bodies have none in common.
 * @param {Key} key of the body that is new or resized
 * @param {number | undefined} length its diameter or chord
 * @param {number} height
 * @returns {Change[]}
 */
function keepReference(key, length, height) {
  if (key[0] !== "body" || solver() !== "lattice" || valueAt(REFERENCE_LENGTH) !== undefined)
    return [];
  const others = otherBodies(key).map(([, values]) => ownLength(values));
  if (length !== undefined && others.every((other) => other === length)) return [];
  return [[REFERENCE_LENGTH, others[0] ?? height]];
}

/** Whether keepReference took the length from this part. @param {Part} part */
function setsReference(part) {
  const isAlone = part.key[0] === "body" && otherBodies(part.key).length === 0;
  const gap = Math.abs(valueAt(REFERENCE_LENGTH) - heightOf(part));
  return isAlone && ownLength(part.values) === undefined && gap < 1.5 * grain();
}

/**
 * @param {Key} key
 * @param {Record<string, unknown>} entries
 * @param {number} height
 */
export const addition = (key, entries, height) => [
  ...settings(key, entries),
  ...keepReference(key, ownLength(entries), height),
];

/** @type {(part: Part) => Change[]} */
export const removal = (part) =>
  [part.key, ...(setsReference(part) ? [REFERENCE_LENGTH] : [])].map((key) => [key, null]);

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
  const height = heightOf(adjusted(part, { stretch }));
  const reference = setsReference(part) ? settings(["reference"], { length: height }) : [];
  return [...settings(key, sizes), ...reference, ...keepReference(key, ownLength(sizes), height)];
}

/** @type {(part: Part, adjustment: Adjustment) => Change[]} */
export function adjustmentOf(part, adjustment) {
  const [x, y] = adjusted(part, adjustment).pose;
  const [dx, dy] = minus([x, y], [part.pose[0], part.pose[1]]).map((step) =>
    roundTo(step, grain() / 1000),
  );
  return [
    ...movement(part, [dx, dy]),
    ...rotation(part, adjustment.turn ?? 0),
    ...resizing(part, adjustment.stretch ?? [1, 1]),
  ];
}

/** @type {(part: Part) => {low: Point, high: Point}} */
const extentOf = (part) => boundsOf(part.rings.flat().map((point) => placed(point, part.pose)));

/**
 * The copy lies beside the part, on the side with more room.
 * @type {(part: Part, key: Key) => Change[]}
 */
export function duplication(part, key) {
  const { low, high } = extentOf(part);
  const step = neat(Math.max(...times(minus(high, low), 1.5), 10 * cellSize()));
  const isOnTheLeft = part.pose[0] < domainSize()[0] / 2;
  return [[part.key, { copy: key[1] }], ...movement(part, [isOnTheLeft ? step : -step, 0], key)];
}

/**
 * Lets the pointer move a body through the running flow, as far as the edges and the others allow.
 * @type {(part: Part) => Change[]}
 */
export function release(part) {
  const gap = 3 * cellSize();
  const { low, high } = extentOf(part);
  const others = parts()
    .filter(({ key }) => key[0] === "body" && key[1] !== part.key[1])
    .map(extentOf);
  const room = minus(domainSize(), high);
  let range = minus([Math.min(low[0], room[0]), Math.min(low[1], room[1])], [gap, gap]);
  const isClear = () => {
    const reach = plus(range, [gap, gap]);
    return others.every((other) =>
      [0, 1].some(
        (axis) =>
          other.low[axis] > high[axis] + reach[axis] || other.high[axis] < low[axis] - reach[axis],
      ),
    );
  };
  while (!isClear() && Math.max(...range) > gap) range = times(range, 0.9);
  const [x, y] = range.map((length) => Math.max(neat(length - grain()), 0));
  const key = [...part.key, "motion"];
  return [
    ...settings(key, { type: "external", max_speed: state.model?.reference?.speed ?? 1 }),
    ...settings([...key, "max_offset"], { x, y }),
  ];
}
