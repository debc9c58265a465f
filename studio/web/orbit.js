// The 3-D view's camera, which the mouse, fingers and keys lead around the scene.

import { clamp } from "./numbers.js";
import { DEGREE } from "./plane.js";
import { emit } from "./state.js";

const FIELD_OF_VIEW = 26;
/** From upstream, the side and above, with the flow going to the right. */
const FIRST_DIRECTION = [-0.5, -0.74, 0.45];

/** Left or right, up or down, and a factor on the distance. @type {Record<string, number[]>} */
const KEYS = {
  ArrowLeft: [1, 0, 1],
  ArrowRight: [-1, 0, 1],
  ArrowUp: [0, 1, 1],
  ArrowDown: [0, -1, 1],
  "+": [0, 0, 0.85],
  "=": [0, 0, 0.85],
  "-": [0, 0, 1 / 0.85],
};

export class Orbit {
  eye = new THREE.PerspectiveCamera(FIELD_OF_VIEW);
  /** Until the user moves it. */
  isFitted = true;
  #controls;

  /** @param {HTMLElement} canvas */
  constructor(canvas) {
    this.eye.up.set(0, 0, 1); // before the controls, which read it once
    this.#controls = new THREE.OrbitControls(this.eye, canvas);
    Object.assign(this.#controls, { enableKeys: false, screenSpacePanning: true, zoomSpeed: 2 });
    this.#controls.addEventListener("start", () => (this.isFitted = false));
    this.#controls.addEventListener("change", () => this.isFitted || emit("redraw"));
    canvas.onkeydown = (event) => this.#pressKey(event);
  }

  /**
   * Before each picture.
   * @param {Point} size of the picture
   * @param {any[]} corners of what it should show
   */
  aim([width, height], corners) {
    const { eye } = this;
    const { target } = this.#controls;
    const box = new THREE.Box3().setFromPoints(corners);
    const span = box.min.distanceTo(box.max);
    eye.aspect = width / height;
    if (this.isFitted) this.#fit(box.getCenter(target), corners);
    Object.assign(this.#controls, { minDistance: span / 200, maxDistance: 100 * span });
    const distance = eye.position.distanceTo(target);
    Object.assign(eye, { near: distance / 30, far: 10 * (distance + 5 * span) });
    eye.updateProjectionMatrix();
    eye.updateMatrixWorld();
  }

  /** @type {(middle: any, corners: any[]) => void} */
  #fit(middle, corners) {
    const { eye } = this;
    const backward = new THREE.Vector3(...FIRST_DIRECTION).normalize();
    eye.position.copy(middle).add(backward);
    eye.lookAt(middle);
    const intoView = eye.quaternion.clone().conjugate();
    const slope = Math.tan((FIELD_OF_VIEW / 2) * DEGREE);
    const distances = corners.map((corner) => {
      const { x, y, z } = corner.clone().sub(middle).applyQuaternion(intoView);
      return z + Math.max(Math.abs(x) / eye.aspect, Math.abs(y)) / slope;
    });
    eye.position.copy(middle).addScaledVector(backward, Math.max(...distances));
  }

  /** @param {KeyboardEvent} event */
  #pressKey(event) {
    if (event.ctrlKey || event.metaKey || !(event.key === "0" || event.key in KEYS)) return;
    event.preventDefault();
    this.isFitted = event.key === "0";
    if (this.isFitted) return emit("redraw");
    const [left, up, factor] = KEYS[event.key];
    const step = (event.shiftKey ? 30 : 6) * DEGREE;
    const offset = this.eye.position.sub(this.#controls.target);
    const azimuth = Math.atan2(offset.y, offset.x) - left * step;
    const tilt = clamp(offset.angleTo(this.eye.up) - up * step, DEGREE, 179 * DEGREE);
    const distance = factor * offset.length();
    offset
      .set(Math.cos(azimuth) * Math.sin(tilt), Math.sin(azimuth) * Math.sin(tilt), Math.cos(tilt))
      .multiplyScalar(distance)
      .add(this.#controls.target);
    this.#controls.update();
  }
}
