// Points of the picture's plane.

/** @type {(a: Point, b: Point) => Point} */
export const plus = (a, b) => [a[0] + b[0], a[1] + b[1]];

/** @type {(a: Point, b: Point) => Point} */
export const minus = (a, b) => [a[0] - b[0], a[1] - b[1]];

/** @type {(a: Point, factors: number | Point) => Point} */
export const times = (a, factors) =>
  typeof factors === "number"
    ? [a[0] * factors, a[1] * factors]
    : [a[0] * factors[0], a[1] * factors[1]];

/** @type {(a: Point, b: Point) => Point} */
export const between = (a, b) => times(plus(a, b), 0.5);

/** @type {(a: Point, b: Point) => number} */
export const distance = (a, b) => Math.hypot(...minus(a, b));

/** @type {(a: Point, angle: number) => Point} */
export function turned([x, y], angle) {
  const [cos, sin] = [Math.cos(angle), Math.sin(angle)];
  return [x * cos - y * sin, x * sin + y * cos];
}

/** @type {(local: Point, pose: Pose) => Point} */
export const placed = (local, [x, y, angle]) => plus([x, y], turned(local, angle));

/** @type {(at: Point, pose: Pose) => Point} */
export const unplaced = (at, [x, y, angle]) => turned(minus(at, [x, y]), -angle);

/** @type {(points: Point[]) => {low: Point, high: Point}} */
export function boundsOf(points) {
  /** @type {(pick: typeof Math.min) => Point} */
  const extreme = (pick) =>
    points.reduce((a, b) => [pick(a[0], b[0]), pick(a[1], b[1])], points[0] ?? [0, 0]);
  return { low: extreme(Math.min), high: extreme(Math.max) };
}

/** @type {(box: {low: Point, high: Point}) => Point[]} */
export const cornersOf = ({ low, high }) => [low, [high[0], low[1]], high, [low[0], high[1]]];

/** @type {(size: Point) => Point[]} */
export const ellipseOf = (size) =>
  Array.from({ length: 48 }, (_, n) => times(turned([0.5, 0], (n * Math.PI) / 24), size));

export const DEGREE = Math.PI / 180;
