// The selection tool: moves, turns, resizes, copies and removes parts.

import { camera } from "./camera.js";
import { adjustmentOf, duplication, freeKey, grain, release } from "./edits.js";
import { edit, hasEditsUnderway, order, send } from "./link.js";
import { roundTo } from "./numbers.js";
import { REACH, handlesOf, middleOf, partAt, partWith, parts, strayOf } from "./parts.js";
import { DEGREE, distance, minus, placed, plus, unplaced } from "./plane.js";
import { cellSize, emit, isSameKey, notify, on, select, state } from "./state.js";

/** @param {(part: Part) => Change[]} changesOf */
function editSelection(changesOf) {
  edit(() => {
    const part = partWith(state.selection);
    if (part && !part.values) notify("A farm's turbines are placed by its layout file.");
    return part?.values ? changesOf(part) : [];
  });
}

/** @param {Adjustment} adjustment */
export const adjustSelection = (adjustment) =>
  editSelection((part) => adjustmentOf(part, adjustment));

export const removeSelection = () => editSelection((part) => [[part.key, null]]);

export const releaseSelection = () => editSelection(release);

export const duplicateSelection = () =>
  editSelection((part) => {
    const key = freeKey([part.key[0]], part.key[1]);
    state.selection = key;
    return duplication(part, key);
  });

/** @param {number} step 1 or -1 */
export function selectNext(step) {
  const all = parts();
  const place = all.findIndex(({ key }) => isSameKey(key, state.selection));
  select(all.at((Math.max(place, -Math.max(step, 0)) + step) % all.length)?.key);
}

/** Of a movable body in a running flow. @type {(part: Part) => Point | undefined} */
const liveOffset = (part) => (state.frame?.header.playing ? strayOf(part) : undefined);

/** @param {Point} shift */
export function nudgeSelection(shift) {
  const part = partWith(state.selection);
  const offset = part && liveOffset(part);
  if (offset) order({ do: "drag", body: part.key[1], offset: plus(offset, shift) });
  else adjustSelection({ shift });
}

let isAdjusting = false;

on(["case", "refusal"], () => {
  if (!isAdjusting && !hasEditsUnderway()) state.adjustment = undefined;
});

/**
 * Shows the adjustment as the pointer moves, and makes it at the end.
 * @param {Point} start
 * @param {(at: Point, isFine: boolean) => Adjustment} adjustmentAt
 * @returns {Gesture}
 */
function adjusting(start, adjustmentAt) {
  /** @type {Adjustment | undefined} */
  let adjustment;
  const show = () => {
    state.adjustment = adjustment;
    emit("redraw");
  };
  return {
    move(at, { shiftKey }) {
      if (!adjustment && distance(at, start) * camera.scale < 3) return;
      isAdjusting = true;
      adjustment = adjustmentAt(at, shiftKey);
      show();
    },
    end() {
      isAdjusting = false;
      if (adjustment) adjustSelection(adjustment);
      if (!hasEditsUnderway()) this.cancel();
    },
    cancel() {
      [isAdjusting, adjustment] = [false, undefined];
      show();
    },
  };
}

/** @type {(part: Part, start: Point) => Gesture} */
function moving(part, start) {
  const offset = liveOffset(part);
  if (offset) {
    const move = (/** @type {Point} */ at) =>
      send({ do: "drag", body: part.key[1], offset: plus(offset, minus(at, start)) });
    return { move, end: move, cancel() {} };
  }
  return adjusting(start, (at) => {
    const [dx, dy] = minus(at, start).map((step) => roundTo(step, grain()));
    return { shift: [dx, dy] };
  });
}

/** @type {(part: Part, start: Point) => Gesture} */
function turning(part, start) {
  const bearing = (/** @type {Point} */ at) => {
    const [x, y] = minus(at, placed(middleOf(part), part.pose));
    return Math.atan2(y, x) / DEGREE;
  };
  return adjusting(start, (at, isCoarse) => ({
    turn: roundTo(bearing(at) - bearing(start), isCoarse ? 15 : 1) * DEGREE,
  }));
}

/** @type {(part: Part, start: Point) => Gesture} */
function resizing(part, start) {
  const arm = (/** @type {Point} */ at) => minus(unplaced(at, part.pose), middleOf(part));
  const from = arm(start);
  const least = (/** @type {number} */ length) => Math.min(cellSize() / Math.abs(length), 1);
  return adjusting(start, (at, keepsShape) => {
    const [x, y] = arm(at);
    if (!keepsShape && (part.values.size || part.values.points)) {
      return {
        stretch: [Math.max(x / from[0], least(from[0])), Math.max(y / from[1], least(from[1]))],
      };
    }
    const factor = Math.max(Math.hypot(x, y) / Math.hypot(...from), least(Math.hypot(...from)));
    return { stretch: [factor, factor] };
  });
}

/**
 * @param {Point} at
 * @returns {{part?: Part, begin?: typeof moving}} what a press there takes hold of
 */
function gripAt(at) {
  const selected = partWith(state.selection);
  if (selected) {
    const { corners, knob } = handlesOf(selected);
    const middle = placed(middleOf(selected), selected.pose);
    // On a part that is small on the screen, the middle must still move it.
    const isNear = (/** @type {Point} */ handle) =>
      distance(handle, at) < Math.min(REACH / camera.scale, distance(middle, at));
    if (knob && isNear(knob)) return { part: selected, begin: turning };
    if (corners.some(isNear)) return { part: selected, begin: resizing };
  }
  const part = partAt(at);
  return { part, begin: part?.values && moving };
}

/** @param {Point} at */
export function selectingCursor(at) {
  const { begin } = gripAt(at);
  return begin === moving ? "move" : begin ? "pointer" : "grab";
}

/**
 * @param {Point} at
 * @returns {Gesture | undefined} none over the flow
 */
export function pressToSelect(at) {
  const { part, begin } = gripAt(at);
  select(part?.key);
  return part && begin?.(part, at);
}
