// Between metres, with y up, and the stage's CSS pixels, with y down.

import { clamp } from "./numbers.js";
import { minus, plus, times } from "./plane.js";
import { cellSize, domainBox, domainSize, emit, inScene, sceneSize, state } from "./state.js";

/** Leave room for the tools and the colour bar. */
const MARGINS = { left: 72, right: 24, top: 26, bottom: 68 };
const MAX_PIXELS_A_CELL = 80;

export const camera = {
  /** @type {Point} */
  size: [1, 1],
  /** @type {Point} */
  center: [0, 0],
  /** Pixels a metre. */
  scale: 1,
  /** Until the user pans or zooms. */
  isFitted: true,

  /** @type {(at: Point) => Point} */
  toScreen: (at) =>
    plus(times(minus(at, camera.center), [camera.scale, -camera.scale]), times(camera.size, 0.5)),

  /** @type {(pixel: Point) => Point} */
  toWorld: (pixel) =>
    plus(
      camera.center,
      times(minus(pixel, times(camera.size, 0.5)), [1 / camera.scale, -1 / camera.scale]),
    ),

  /** @returns {{low: Point, high: Point}} */
  region: () => ({
    low: camera.toWorld([0, camera.size[1]]),
    high: camera.toWorld([camera.size[0], 0]),
  }),

  fit() {
    const { left, right, top, bottom } = state.isFloor
      ? { left: 0, right: 0, top: 0, bottom: 0 }
      : MARGINS;
    const [width, height] = minus(camera.size, [left + right, top + bottom]);
    camera.scale = Math.min(
      Math.max(width, 1) / sceneSize()[0],
      Math.max(height, 1) / sceneSize()[1],
    );
    camera.center = plus(
      inScene([0.5, 0.5]),
      times([right - left, top - bottom], 0.5 / camera.scale),
    );
    camera.isFitted = true;
    emit("view");
  },

  /**
   * Zooms by `factor`, and brings what was under one pixel to another.
   * @param {Point} from
   * @param {Point} to
   */
  move(from, to, factor = 1) {
    if (state.isFloor) return;
    const held = camera.toWorld(from);
    const size = domainSize();
    camera.scale = clamp(
      camera.scale * factor,
      100 / Math.max(...size),
      MAX_PIXELS_A_CELL / cellSize(),
    );
    const [x, y] = plus(camera.center, minus(held, camera.toWorld(to)));
    const [low, high] = [minus(domainBox().low, size), plus(domainBox().high, size)];
    camera.center = [clamp(x, low[0], high[0]), clamp(y, low[1], high[1])];
    camera.isFitted = false;
    emit("view");
  },
};
