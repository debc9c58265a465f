// The bodies, probes and turbines of the case, as they lie in the picture.

import { camera } from "./camera.js";
import {
  between,
  boundsOf,
  cornersOf,
  distance,
  ellipseOf,
  minus,
  placed,
  plus,
  times,
  turned,
  unplaced,
} from "./plane.js";
import { choiceAt, dimensions, inPlane, isSameKey, state, valueAt } from "./state.js";

/** How near a pointer must come, in pixels. */
export const REACH = 11;
const KNOB_PIXELS = 26;

/** @type {(value: unknown) => value is number[]} */
export const isVector = (value) => Array.isArray(value) && inPlane(value).every(Number.isFinite);

/** @type {(rotor: Rotor) => Part} */
function partOfRotor({ name, hub, diameter, yaw }) {
  const { normal } = state.slice;
  const edgeOn = 0.06;
  const width = normal === 2 ? 0 : Math.abs(normal === 0 ? Math.cos(yaw) : Math.sin(yaw));
  const values = valueAt(["turbine", name]);
  return {
    key: ["turbine", name],
    pose: [...inPlane(hub), normal === 2 ? yaw : 0],
    rings: [ellipseOf([Math.max(width, edgeOn) * diameter, diameter])],
    values,
  };
}

/** In the order in which they are drawn. @returns {Part[]} */
export function parts() {
  const { frame } = state;
  const poses = frame?.header.run === state.case.run.number ? frame.header.poses : [];
  // In three dimensions the frame's solid cells show the bodies, and only the form edits them.
  const outlines = dimensions() === 2 ? (state.case.bodies ?? state.model?.bodies) : [];
  const bodies = (outlines ?? []).map(({ name, pose, rings, hollow }, n) => ({
    key: ["body", name],
    pose: poses[n] ?? pose,
    rings,
    hollow,
    values: valueAt(["body", name]),
  }));
  /** @type {Part[]} */
  const probes = Object.entries(valueAt(["probe"]) ?? {})
    .filter(([, values]) => isVector(values?.at))
    .map(([name, values]) => ({
      key: ["probe", name],
      pose: [...inPlane(values.at), 0],
      rings: [],
      values,
    }));
  return [...bodies, ...(state.model?.turbines ?? []).map(partOfRotor), ...probes];
}

/** @param {Key | undefined} key */
export const partWith = (key) => parts().find((part) => isSameKey(part.key, key));

/** @type {(part: Part) => boolean} */
export const isMovable = (part) => choiceAt([...part.key, "motion", "type"]) === "external";

/**
 * How far a movable body has been dragged from its place in the case.
 * @type {(part: Part) => Point | undefined}
 */
export function strayOf(part) {
  const home = state.case.model?.bodies.find(({ name }) => name === part.key[1]);
  if (!home || !isMovable(part)) return undefined;
  return [part.pose[0] - home.pose[0], part.pose[1] - home.pose[1]];
}

/**
 * What it turns about, in its own axes. A polygon's origin may lie far from its points.
 * @type {(part: Part) => Point}
 */
export function middleOf(part) {
  const { low, high } = boundsOf(part.rings.flat());
  return part.values?.points ? between(low, high) : [0, 0];
}

/** @type {(part: Part, adjustment: Adjustment) => Part} */
export function adjusted(part, adjustment) {
  /** @type {Required<Adjustment>} */
  const { shift, turn, stretch } = { shift: [0, 0], turn: 0, stretch: [1, 1], ...adjustment };
  const middle = middleOf(part);
  const angle = part.pose[2] + turn;
  const origin = minus(
    plus(placed(middle, part.pose), shift),
    turned(times(middle, stretch), angle),
  );
  return {
    ...part,
    pose: [...origin, angle],
    rings: part.rings.map((ring) => ring.map((point) => times(point, stretch))),
  };
}

/**
 * The corners that resize it, and the knob that turns it.
 * @type {(part: Part) => {corners: Point[], knob?: Point}}
 */
export function handlesOf(part) {
  const isSeenFromTheSide = part.key[0] === "turbine" && state.slice.normal !== 2;
  if (part.rings.length === 0 || !part.values || isSeenFromTheSide) return { corners: [] };
  const { low, high } = boundsOf(part.rings.flat());
  const corners = cornersOf({ low, high }).map((corner) => placed(corner, part.pose));
  return {
    corners,
    knob: placed([between(low, high)[0], high[1] + KNOB_PIXELS / camera.scale], part.pose),
  };
}

/** @type {(ring: Point[], at: Point) => number} */
function crossings(ring, [x, y]) {
  return ring.filter((a, n) => {
    const b = ring[(n + 1) % ring.length];
    return a[1] > y !== b[1] > y && x < a[0] + ((y - a[1]) * (b[0] - a[0])) / (b[1] - a[1]);
  }).length;
}

/**
 * The uppermost one that covers the point or comes near it.
 * @param {Point} at
 */
export function partAt(at) {
  return parts().findLast(({ pose, rings, hollow }) => {
    const local = unplaced(at, pose);
    const isInside = rings.reduce((sum, ring) => sum + crossings(ring, local), 0) % 2 === 1;
    /** @type {Point[]} */
    const marks = rings.length > 0 ? rings.flat() : [[0, 0]];
    return (
      (isInside && !hollow) || marks.some((mark) => distance(mark, local) * camera.scale < REACH)
    );
  });
}
