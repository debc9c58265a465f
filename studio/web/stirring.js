// The tools that touch the water. Each finger has a gesture of its own.

import { send } from "./link.js";
import { clamp } from "./numbers.js";
import { domainSize, state } from "./state.js";

/** They are named after the events that they send. */
export const WATER_TOOLS = ["pointer", "oar", "ripple", "draw", "erase"];

/** The water lifts a pen that falls silent. */
const REPEAT_MS = 150;

/** Far from a tracker's ids, and from another page's. */
let nextId = 1e6 + Math.floor(1e9 * Math.random());

/** @type {(kind: string, id: number, at: Point) => boolean} */
const stir = (kind, id, at) =>
  send({
    do: "stir",
    kind,
    id,
    at: at.map((place, axis) => clamp(place / domainSize()[axis], 0, 1)),
  });

export const clearDrawing = () => stir("clear", 0, [0, 0]);

/** @type {(start: Point) => Gesture} */
export function pressToStir(start) {
  const { tool } = state;
  const id = nextId++;
  let place = start;
  stir(tool, id, place);
  if (tool === "ripple") return { move() {}, end() {}, cancel() {} };
  const repeating = setInterval(() => stir(tool, id, place), REPEAT_MS);
  const lift = () => {
    clearInterval(repeating);
    stir("lift", id, place);
  };
  return { move: (at) => stir(tool, id, (place = at)), end: lift, cancel: lift };
}
