// All that the page knows, and who is told when it changes.

import { minus, plus, times } from "./plane.js";

export const state = {
  mode: "studio",
  /** @type {Record<string, SchemaKey[]>} */
  schemas: {},
  /** @type {Case} */
  case: { document: -1, run: { number: -1, columns: [] } },
  /** The last good one, so that a case with an error is still drawn. @type {Model | undefined} */
  model: undefined,
  /** @type {import("./frame.js").Frame | undefined} */
  frame: undefined,
  /** Rows of the time and the run's columns. @type {Float64Array[]} */
  history: [],
  /** @type {Results | undefined} */
  results: undefined,
  /** The last that came. @type {Scene | undefined} */
  scene: undefined,
  /** The last of each that came with the water's picture. @type {Record<string, Texture>} */
  textures: {},

  tool: "select",
  /** @type {Key | undefined} */
  selection: undefined,
  /** Of the selection, until the program has made it. @type {Adjustment | undefined} */
  adjustment: undefined,
  /** The outline being drawn. @type {Point[]} */
  sketch: [],
  /** @type {Point | undefined} */
  cursor: undefined,
  isKeyboardCursor: false,

  field: "speed",
  palette: "auto",
  /** NaN leaves an end to the data. */
  range: [NaN, NaN],
  /** @type {Set<string>} */
  layers: new Set(),
  slice: { normal: 2, position: 0 },
  /** Whether a 3-D case is seen in space, and not as a slice. */
  isSpace: false,
  spaceLayers: new Set(["pressure", "vortices"]),
  /** On the level of Q that the program chooses. */
  vortexFactor: 1,
  isFloor: false,
};

/**
 * @typedef {"hello" | "document" | "case" | "frame" | "view" | "tool" | "selection" | "redraw"
 *   | "link" | "dropped" | "notice" | "refusal" | "files" | "exists" | "imported" | "download"
 *   | "shape" | "study" | "drawn"} Topic
 */

const bus = new EventTarget();

/**
 * @param {Topic | Topic[]} topics
 * @param {(detail: any) => void} listener
 */
export function on(topics, listener) {
  for (const topic of [topics].flat()) {
    bus.addEventListener(topic, (event) => listener(/** @type {CustomEvent} */ (event).detail));
  }
}

/**
 * While the run plays, frames that come close together share one call. The last is never left out.
 * @param {number} interval in milliseconds
 * @param {() => void} listener
 */
export function onFrames(interval, listener) {
  let calledAt = -Infinity;
  /** @type {ReturnType<typeof setTimeout> | undefined} */
  let timer;
  const call = () => {
    calledAt = performance.now();
    listener();
  };
  on("frame", () => {
    clearTimeout(timer);
    const wait = state.frame?.header.playing ? calledAt + interval - performance.now() : 0;
    if (wait > 0) timer = setTimeout(call, wait);
    else call();
  });
}

/**
 * @param {Topic} topic
 * @param {unknown} [detail]
 */
export function emit(topic, detail) {
  bus.dispatchEvent(new CustomEvent(topic, { detail }));
}

/** @param {string} text */
export const notify = (text) => emit("notice", { text });

/**
 * @param {Key} key
 * @returns {any} what the case has there, if anything
 */
export function valueAt(key) {
  return key.reduce(
    (table, name) =>
      table instanceof Object && Object.hasOwn(table, name) ? table[name] : undefined,
    state.case.values,
  );
}

/** @type {(a: Key | undefined, b: Key | undefined) => boolean} */
export const isSameKey = (a, b) => JSON.stringify(a) === JSON.stringify(b);

/** Choices may be written in any letter case. @param {Key} key */
export const choiceAt = (key) => String(valueAt(key) ?? "").toLowerCase();

export const solver = () => state.model?.solver ?? choiceAt(["solver"]);

/** Of the case as it is written, even if that has an error. */
export function dimensions() {
  const size = valueAt(["domain", "size"]) ?? state.model?.size;
  return solver() === "wind" || (solver() === "lattice" && size?.length === 3) ? 3 : 2;
}

/** @param {Key | undefined} key */
export function select(key) {
  state.selection = key;
  emit("selection");
}

/** @param {string} tool */
export function chooseTool(tool) {
  Object.assign(state, { tool, sketch: [] });
  emit("tool");
}

/** The domain's axes that run across and up the picture. @returns {Point} */
export function planeAxes(normal = state.slice.normal) {
  return [normal === 0 ? 1 : 0, normal === 2 ? 1 : 2];
}

/** @type {(vector: number[]) => Point} */
export const inPlane = (vector) => [vector[planeAxes()[0]], vector[planeAxes()[1]]];

/** In the picture's plane. @returns {Point} */
export function domainSize() {
  const size = state.model?.size ?? valueAt(["domain", "size"]);
  return Array.isArray(size) && inPlane(size).every((length) => length > 0)
    ? inPlane(size)
    : [1, 1];
}

/** Its lowest corner, along every axis. @returns {number[]} */
export function wholeOrigin() {
  const origin = state.model?.origin ?? valueAt(["domain", "origin"]);
  return Array.isArray(origin) ? [...origin, 0] : [0, 0, 0];
}

/** In the picture's plane. */
export function domainBox() {
  const low = inPlane(wholeOrigin());
  return { low, high: plus(low, domainSize()) };
}

/** The part of the domain that is worth showing: of a stream, the bodies and their near wake. */
export function sceneBox() {
  const scene = state.model?.scene;
  return scene ? { low: inPlane(scene[0]), high: inPlane(scene[1]) } : domainBox();
}

export const sceneSize = () => minus(sceneBox().high, sceneBox().low);

/** @param {Point} shares of the scene's width and height */
export const inScene = (shares) => plus(sceneBox().low, times(sceneSize(), shares));

/** @param {Point} at */
export function isInDomain(at) {
  const { low, high } = domainBox();
  return at.every((place, axis) => place >= low[axis] && place <= high[axis]);
}

/** Of the finest level. */
export const cellSize = () =>
  state.model?.finest_spacing ?? state.model?.spacing ?? domainSize()[0] / 200;
