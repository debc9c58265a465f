// The tools that add a part. A drag gives its size; a click takes one that suits the domain.

import { camera } from "./camera.js";
import { freeKey, grain, settings, usualSize } from "./edits.js";
import { edit } from "./link.js";
import { roundTo } from "./numbers.js";
import { REACH } from "./parts.js";
import { between, boundsOf, cornersOf, distance, ellipseOf, minus, plus, times } from "./plane.js";
import { freePlace } from "./starters.js";
import { cellSize, chooseTool, dimensions, emit, notify, planeAxes, state } from "./state.js";

/** Where an import would best stand, in shares of the scene, with room for its wake. */
const UPSTREAM = [0.3, 0.5];

/** @type {(point: Point) => Point} */
const neat = ([x, y]) => [roundTo(x, grain()), roundTo(y, grain())];

/**
 * @param {string} group
 * @param {string} stem of its name
 * @param {Record<string, unknown>} entries
 */
function add(group, stem, entries) {
  edit(() => {
    state.selection = freeKey([group], stem);
    return settings(state.selection, entries);
  });
  chooseTool("select");
}

/** In three dimensions, the point lies in the slice. @type {(at: Point) => number[]} */
function inDomain(at) {
  if (dimensions() === 2) return at;
  return [0, 1, 2].map(
    (axis) => at[planeAxes().indexOf(axis)] ?? roundTo(state.slice.position, grain()),
  );
}

/**
 * Each takes a middle and a size.
 * @type {Record<string, (center: Point, size: Point) => void>}
 */
const ADDERS = {
  circle: (center, size) =>
    add("body", "circle", { shape: "circle", center, diameter: Math.max(...size) }),
  ellipse: (center, size) => add("body", "ellipse", { shape: "ellipse", center, size }),
  rectangle: (center, size) => add("body", "rectangle", { shape: "rectangle", center, size }),
  airfoil: (middle, [chord]) =>
    add("body", "airfoil", {
      shape: "airfoil",
      naca: "0012",
      chord,
      center: neat(minus(middle, [chord / 4, 0])),
      angle_of_attack: 5,
    }),
  probe: (at) => add("probe", "probe", { at: inDomain(at) }),
  turbine: (at, size) =>
    add("turbine", "turbine", {
      model: "disk",
      hub: inDomain(at),
      diameter: state.model?.turbines[0]?.diameter ?? size[1],
      local_thrust_coefficient: 1.33,
    }),
};

/** @type {Record<string, Point>} */
const PROPORTIONS = { ellipse: [2, 1], airfoil: [2.5, 1] };

/**
 * It is made smaller until it fits between the other parts.
 * @param {string} path of an SVG or airfoil file, beside the case
 * @param {Shape} shape
 */
export function addImported(path, { kind, size: [across, up] }) {
  const stem = path.replace(/\.[^.]*$/, "").replace(/^-+|-+$/g, "") || "shape";
  for (const share of [2, 1, 0.5]) {
    const longest = share * usualSize();
    const middle = freePlace(0.75 * longest, UPSTREAM);
    if (!middle) continue;
    const length = Number((longest / Math.max(across, up)).toPrecision(2));
    // An airfoil's centre is at its quarter chord.
    const center = neat([middle[0] - (kind === "svg" ? 0 : length / 4), middle[1]]);
    const size = kind === "svg" ? { width: length } : { chord: length };
    return add("body", stem, { shape: kind, path, center, ...size });
  }
  notify(`There is no room for ${path}. Move or delete a body, and import it again.`);
}

/** @returns {boolean} whether there was a polygon to close */
export function closePolygon() {
  if (state.tool !== "polygon" || state.sketch.length < 3) return false;
  const { low, high } = boundsOf(state.sketch);
  const center = neat(between(low, high));
  const points = state.sketch.map((point) => neat(minus(point, center)));
  add("body", "polygon", { shape: "polygon", center, points });
  return true;
}

/** A press on the first or the last corner closes it. @type {(at: Point) => Gesture} */
function pressPolygon(at) {
  const isNear = (/** @type {Point | undefined} */ corner) =>
    corner && distance(corner, at) * camera.scale < REACH;
  const end = () => {
    if (isNear(state.sketch[0]) || isNear(state.sketch.at(-1))) closePolygon();
    else state.sketch.push(neat(at));
    emit("redraw");
  };
  return { move() {}, end, cancel() {} };
}

/** @type {(start: Point) => Gesture} */
export function pressToDraw(start) {
  const { tool } = state;
  if (tool === "polygon") return pressPolygon(start);
  const hasSize = tool !== "probe" && tool !== "turbine";
  /** @type {(at: Point) => [Point, Point]} */
  const boxTo = (at) => {
    if (!hasSize || distance(at, start) * camera.scale < REACH) {
      return [neat(at), neat(times(PROPORTIONS[tool] ?? [1, 1], usualSize()))];
    }
    const [width, height] = minus(at, start).map((side) => Math.max(Math.abs(side), cellSize()));
    const diameter = Math.max(width, height);
    /** @type {Record<string, Point>} */
    const bound = { circle: [diameter, diameter], airfoil: [width, 0.12 * width] };
    return [neat(between(start, at)), neat(bound[tool] ?? [width, height])];
  };
  /** @param {Point[]} outline */
  const sketch = (outline) => {
    state.sketch = outline;
    emit("redraw");
  };
  return {
    move(at) {
      const [center, size] = boxTo(at);
      const outline =
        tool === "rectangle"
          ? cornersOf({ low: times(size, -0.5), high: times(size, 0.5) })
          : ellipseOf(size);
      if (hasSize) sketch([...outline, outline[0]].map((point) => plus(center, point)));
    },
    end: (at) => ADDERS[tool](...boxTo(at)),
    cancel: () => sketch([]),
  };
}
