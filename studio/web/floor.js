// The flow alone, for a projector, with four corners that correct the keystone.

import { camera } from "./camera.js";
import { button, byId } from "./dom.js";
import { clamp } from "./numbers.js";
import { between, cornersOf, minus, plus, times } from "./plane.js";
import { chooseTool, domainSize, on, solver, state } from "./state.js";
import { showField } from "./viewbar.js";

const STORAGE_KEY = "wakeline-keystone-1";
const CORNER_NAMES = ["Top left", "Top right", "Bottom right", "Bottom left"];

const plate = byId("plate");
const handles = byId("corners");

/** As shares of the window, if the user has moved them. @type {Point[] | null} */
let placedCorners = JSON.parse(localStorage.getItem(STORAGE_KEY) ?? "null");

/** @returns {Point} */
const windowSize = () => [innerWidth, innerHeight];

const plateSize = () =>
  state.isSpace
    ? windowSize()
    : times(domainSize(), Math.min(innerWidth / domainSize()[0], innerHeight / domainSize()[1]));

/** In pixels, clockwise from the top left. */
function corners() {
  const low = between(windowSize(), times(plateSize(), -1));
  return (
    placedCorners?.map((share) => times(share, windowSize())) ??
    cornersOf({ low, high: plus(low, plateSize()) })
  );
}

/** @type {(a: Point, b: Point) => number} */
const cross = (a, b) => a[0] * b[1] - a[1] * b[0];

/**
 * The projection that takes a rectangle to four corners (Heckbert 1989).
 * @type {(size: Point, corners: Point[]) => DOMMatrix}
 */
function projection([width, height], [first, second, third, fourth]) {
  const skew = minus(plus(first, third), plus(second, fourth));
  const [right, bottom] = [minus(second, third), minus(fourth, third)];
  const [g, h] = [
    cross(skew, bottom) / cross(right, bottom),
    cross(right, skew) / cross(right, bottom),
  ];
  const across = [...minus(times(second, 1 + g), first), 0, g].map((term) => term / width);
  const down = [...minus(times(fourth, 1 + h), first), 0, h].map((term) => term / height);
  return new DOMMatrix([...across, ...down, 0, 0, 1, 0, ...first, 0, 1]);
}

function layOut() {
  if (!state.isFloor) return plate.removeAttribute("style");
  const [width, height] = plateSize();
  Object.assign(plate.style, {
    width: `${width}px`,
    height: `${height}px`,
    transform: projection([width, height], corners()),
  });
  handles.querySelectorAll("button").forEach((handle, n) => {
    const [x, y] = corners()[n];
    handle.style.translate = `${x}px ${y}px`;
  });
}

/** @param {Point[] | null} shares */
function placeCorners(shares) {
  placedCorners = shares;
  localStorage.setItem(STORAGE_KEY, JSON.stringify(shares));
  layOut();
}

/** Unless the picture would fold. @type {(index: number, to: Point) => void} */
function moveCorner(index, [x, y]) {
  const moved = corners().with(index, [clamp(x, 0, innerWidth), clamp(y, 0, innerHeight)]);
  const side = (/** @type {number} */ n) => minus(moved[(n + 1) % 4], moved[n % 4]);
  if (moved.every((_, n) => cross(side(n), side(n + 1)) > 0)) {
    placeCorners(moved.map((corner) => times(corner, [1 / innerWidth, 1 / innerHeight])));
  }
}

/** @type {(name: string, index: number) => HTMLElement} */
function cornerHandle(name, index) {
  const handle = button(`${name} corner`, () => {}, "probe");
  handle.onpointerdown = ({ pointerId }) => handle.setPointerCapture(pointerId);
  handle.onpointermove = ({ pointerId, clientX, clientY }) => {
    if (handle.hasPointerCapture(pointerId)) moveCorner(index, [clientX, clientY]);
  };
  handle.onkeydown = ({ key, shiftKey }) => {
    /** @type {Point} */
    const step = [
      Number(key === "ArrowRight") - Number(key === "ArrowLeft"),
      Number(key === "ArrowDown") - Number(key === "ArrowUp"),
    ];
    if (step.some(Boolean))
      moveCorner(index, plus(corners()[index], times(step, shiftKey ? 10 : 1)));
  };
  return handle;
}

function toggleKeystone() {
  handles.hidden = !handles.hidden;
  (handles.hidden ? byId("surface") : handles.querySelector("button"))?.focus();
}

/** @param {boolean} isFloor */
function setFloor(isFloor) {
  state.isFloor = isFloor;
  document.body.classList.toggle("floor", isFloor);
  handles.hidden = true;
  const isWater = solver() === "water" && state.mode !== "live";
  if (isFloor && isWater) showField("picture");
  chooseTool(isWater ? "pointer" : "select");
  layOut();
  camera.fit();
  byId(state.isSpace ? "space-canvas" : "surface").focus();
}

export function toggleFloor() {
  if (!state.case.name) return;
  const enters = state.mode === "kiosk" ? !document.fullscreenElement : !state.isFloor;
  if (state.mode !== "kiosk") setFloor(enters);
  if (enters && document.fullscreenEnabled) document.documentElement.requestFullscreen();
  else if (document.fullscreenElement) document.exitFullscreen();
}

export function startFloor() {
  handles.append(...CORNER_NAMES.map(cornerHandle));
  byId("floor-buttons").append(
    button("Reset the corners", () => placeCorners(null)),
    button("Keystone", toggleKeystone, "keystone"),
    button("Leave full screen", toggleFloor, "full-screen"),
  );
  addEventListener("resize", layOut);
  addEventListener("keydown", ({ key, ctrlKey }) => {
    if (state.isFloor && !ctrlKey && key.toLowerCase() === "k") toggleKeystone();
  });
  document.onfullscreenchange = () =>
    !document.fullscreenElement && state.mode !== "kiosk" && setFloor(false);
  on("case", () => (state.mode === "kiosk" && !state.isFloor ? setFloor(true) : layOut()));
}
