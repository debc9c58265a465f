// Gives the mouse, fingers and keys on the stage to the current tool, or else to the camera.

import { camera } from "./camera.js";
import { closePolygon, pressToDraw } from "./drawing.js";
import { roundUp } from "./numbers.js";
import { partWith } from "./parts.js";
import { DEGREE, between, distance, plus, times } from "./plane.js";
import {
  adjustSelection,
  nudgeSelection,
  pressToSelect,
  removeSelection,
  selectNext,
  selectingCursor,
} from "./selecting.js";
import { cellSize, chooseTool, emit, inScene, on, select, state } from "./state.js";
import { WATER_TOOLS, pressToStir } from "./stirring.js";

/** Those that are down. One without a gesture pans. @type {Map<number, {pixel: Point, gesture?: Gesture}>} */
const pointers = new Map();
/** Held down with Enter. @type {Gesture | undefined} */
let keyboardGesture;

const isStirring = () => WATER_TOOLS.includes(state.tool);

/** @type {(at: Point) => Gesture | undefined} */
function press(at) {
  if (isStirring()) return pressToStir(at);
  if (state.mode !== "studio" || state.isFloor) return undefined;
  return state.tool === "select" ? pressToSelect(at) : pressToDraw(at);
}

function cancelGestures() {
  for (const pointer of pointers.values()) {
    pointer.gesture?.cancel();
    pointer.gesture = undefined;
  }
  keyboardGesture?.cancel();
  keyboardGesture = undefined;
}

/** The offset allows for the keystone. @type {(event: MouseEvent) => Point} */
const pixelOf = (event) => [event.offsetX, event.offsetY];

/** @type {(at: Point | undefined, isKeyboardCursor?: boolean) => void} */
function moveCursor(cursor, isKeyboardCursor = false) {
  Object.assign(state, { cursor, isKeyboardCursor });
  emit("redraw");
}

/** @param {PointerEvent} event */
function follow(event) {
  const pixel = pixelOf(event);
  const pointer = pointers.get(event.pointerId);
  const other = [...pointers.values()].find((each) => each !== pointer);
  if (pointer?.gesture) {
    pointer.gesture.move(camera.toWorld(pixel), event);
  } else if (pointer && other) {
    const factor = distance(pixel, other.pixel) / distance(pointer.pixel, other.pixel);
    camera.move(between(pointer.pixel, other.pixel), between(pixel, other.pixel), factor || 1);
  } else if (pointer) {
    camera.move(pointer.pixel, pixel);
  }
  if (pointer) pointer.pixel = pixel;
  moveCursor(camera.toWorld(pixel));
}

/** @type {Record<string, Point>} */
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, 1], ArrowDown: [0, -1] };

/** @type {(direction: Point, event: KeyboardEvent) => void} */
function steer(direction, event) {
  const stride = times(direction, event.shiftKey ? 10 : 1);
  if (state.tool !== "select") {
    const at = plus(keyboardCursor(), times(stride, 12 / camera.scale));
    keyboardGesture?.move(at, { shiftKey: false });
    moveCursor(at, true);
  } else if (partWith(state.selection)) {
    nudgeSelection(times(stride, roundUp(cellSize())));
  } else {
    camera.move([0, 0], times(stride, [-30, 30]));
  }
}

const keyboardCursor = () => state.cursor ?? inScene([0.3, 0.5]);

/** @param {number} factor */
function zoomOrResize(factor) {
  const middle = times(camera.size, 0.5);
  if (partWith(state.selection)) adjustSelection({ stretch: [factor, factor] });
  else camera.move(middle, middle, factor ** 2);
}

/** @type {Record<string, () => void>} */
const VIEW_KEYS = {
  "+": () => zoomOrResize(1.1),
  "=": () => zoomOrResize(1.1),
  "-": () => zoomOrResize(1 / 1.1),
  0: camera.fit,
};

/** @type {Record<string, () => void>} */
const EDIT_KEYS = {
  "[": () => adjustSelection({ turn: 5 * DEGREE }),
  "]": () => adjustSelection({ turn: -5 * DEGREE }),
  n: () => selectNext(1),
  N: () => selectNext(-1),
  Delete: removeSelection,
  Backspace: removeSelection,
  Escape() {
    cancelGestures();
    chooseTool("select");
    select(undefined);
  },
};

/** @param {KeyboardEvent} event */
function pressKey(event) {
  if (event.metaKey || (event.ctrlKey && !event.altKey)) return;
  const { key } = event;
  const action =
    VIEW_KEYS[key] ?? (state.mode === "studio" && !state.isFloor ? EDIT_KEYS[key] : undefined);
  if (key in ARROWS) {
    steer(ARROWS[key], event);
  } else if (key === "Enter" && state.tool !== "select") {
    if (event.repeat || (!state.isKeyboardCursor && closePolygon())) return;
    moveCursor(keyboardCursor(), true);
    keyboardGesture = press(keyboardCursor());
  } else if (action) {
    action();
  } else {
    return;
  }
  event.preventDefault();
}

/** @param {HTMLElement} surface */
export function listenToStage(surface) {
  surface.onpointerdown = (event) => {
    surface.setPointerCapture(event.pointerId);
    const isPinch = pointers.size > 0 && !isStirring();
    if (isPinch) cancelGestures();
    const pixel = pixelOf(event);
    const gesture = event.button === 0 && !isPinch ? press(camera.toWorld(pixel)) : undefined;
    pointers.set(event.pointerId, { pixel, gesture });
    moveCursor(camera.toWorld(pixel));
  };
  surface.onpointermove = (event) => {
    follow(event);
    const canGrip = state.tool === "select" && state.mode === "studio" && state.cursor;
    if (pointers.size === 0) surface.style.cursor = canGrip ? selectingCursor(canGrip) : "";
  };
  surface.onpointerup = surface.onpointercancel = (event) => {
    const gesture = pointers.get(event.pointerId)?.gesture;
    pointers.delete(event.pointerId);
    if (event.type === "pointerup") gesture?.end(camera.toWorld(pixelOf(event)));
    else gesture?.cancel();
  };
  surface.onpointerleave = (event) => event.pointerType === "mouse" && moveCursor(undefined);
  surface.oncontextmenu = (event) => event.preventDefault();
  surface.addEventListener(
    "wheel",
    (event) => {
      event.preventDefault();
      const pixels = event.deltaY * (event.deltaMode === WheelEvent.DOM_DELTA_PIXEL ? 1 : 30);
      camera.move(pixelOf(event), pixelOf(event), Math.exp(-pixels / 500));
    },
    { passive: false },
  );
  surface.onkeydown = pressKey;
  surface.onkeyup = ({ key }) => {
    if (key !== "Enter") return;
    keyboardGesture?.end(keyboardCursor());
    keyboardGesture = undefined;
  };
  surface.onblur = () => keyboardGesture && cancelGestures();
  on("tool", () => {
    if (state.tool === "select") state.isKeyboardCursor = false;
    surface.style.cursor = "";
  });
}
