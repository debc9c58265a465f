// One moment of a run. studio/frame.hpp gives the layout of its bytes.

import { clamp } from "./numbers.js";
import { readScene } from "./scene.js";
import { planeAxes } from "./state.js";

const SOLID_LEVEL = 65535;

/** @type {Record<string, string>} */
export const UNITS = {
  speed: "m/s",
  ux: "m/s",
  uy: "m/s",
  uz: "m/s",
  pressure: "Pa",
  vorticity: "1/s",
  temperature: "K",
  height: "m",
  dye: "",
};

export class Frame {
  /** @type {Map<string, Float32Array>} */
  #fields = new Map();
  #levels;

  /** @param {ArrayBuffer} bytes */
  constructor(bytes) {
    const length = new DataView(bytes).getUint32(0, true);
    /** @type {FrameHeader} */
    this.header = JSON.parse(new TextDecoder().decode(new Uint8Array(bytes, 4, length)));
    this.history = new Float64Array(bytes, 4 + length, this.header.history.values);
    this.count = this.header.size[0] * this.header.size[1];
    const { scene } = this.header;
    const sceneStart = 4 + length + this.history.byteLength;
    /** Only if it differs from the last. */
    this.scene = scene && readScene(scene, bytes, sceneStart);
    const start = sceneStart + (scene?.bytes ?? 0);
    this.#levels = new Uint16Array(bytes, start, this.count * this.header.fields.length);
    /** Those of the water's picture that have changed. @type {Record<string, Texture>} */
    this.textures = {};
    let next = start + this.#levels.byteLength;
    for (const { name, size } of this.header.picture?.textures ?? []) {
      this.textures[name] = { size, bytes: new Uint8Array(bytes, next, 4 * size[0] * size[1]) };
      next += this.textures[name].bytes.length;
    }
  }

  /** @returns {string[]} */
  get names() {
    const sent = this.header.fields.map(({ name }) => name);
    return sent.length > 0 ? ["speed", ...sent, "vorticity"] : [];
  }

  /**
   * @param {string} name
   * @returns {Float32Array} in rows from the bottom, with NaN in solids
   */
  field(name) {
    const values =
      this.#fields.get(name) ??
      (name === "speed"
        ? this.#speed()
        : name === "vorticity"
          ? this.#vorticity()
          : this.#unpacked(name));
    this.#fields.set(name, values);
    return values;
  }

  /** The components across and up the picture. */
  velocity() {
    return planeAxes(this.header.normal).map((axis) => this.field(`u${"xyz"[axis]}`));
  }

  /**
   * Bilinear, and NaN beside a solid or off the frame.
   * @param {Float32Array} values
   * @param {Point} at
   */
  sample(values, at) {
    const { origin, pitch, size } = this.header;
    const [column, row] = [(at[0] - origin[0]) / pitch, (at[1] - origin[1]) / pitch];
    if (!(column >= -1 && column <= size[0] && row >= -1 && row <= size[1])) return NaN;
    const [x, y] = [clamp(column, 0, size[0] - 1), clamp(row, 0, size[1] - 1)];
    const [left, right] = [Math.floor(x), Math.ceil(x)];
    const along = (/** @type {number} */ j) =>
      values[j * size[0] + left] * (1 - (x % 1)) + values[j * size[0] + right] * (x % 1);
    return along(Math.floor(y)) * (1 - (y % 1)) + along(Math.ceil(y)) * (y % 1);
  }

  /** @param {string} name */
  #unpacked(name) {
    const index = this.header.fields.findIndex((field) => field.name === name);
    const { low, high } = this.header.fields[index];
    const step = (high - low) / (SOLID_LEVEL - 1);
    const levels = this.#levels.subarray(index * this.count, (index + 1) * this.count);
    return new Float32Array(levels).map((level) =>
      level === SOLID_LEVEL ? NaN : low + step * level,
    );
  }

  #speed() {
    const [ux, uy] = [this.field("ux"), this.field("uy")];
    const uz = this.names.includes("uz") ? this.field("uz") : undefined;
    return ux.map((u, n) => Math.sqrt(u * u + uy[n] ** 2 + (uz ? uz[n] ** 2 : 0)));
  }

  /** Anticlockwise in the picture. Differences are one-sided beside solids and edges. */
  #vorticity() {
    const [u, v] = this.velocity();
    const { pitch, size } = this.header;
    /** @type {(values: Float32Array, n: number, stride: number, place: number, count: number) => number} */
    const slope = (values, n, stride, place, count) => {
      const back = place > 0 && !Number.isNaN(values[n - stride]) ? 1 : 0;
      const ahead = place < count - 1 && !Number.isNaN(values[n + stride]) ? 1 : 0;
      return (
        (values[n + ahead * stride] - values[n - back * stride]) /
        (Math.max(back + ahead, 1) * pitch)
      );
    };
    return u.map((own, n) =>
      Number.isNaN(own)
        ? NaN
        : slope(v, n, 1, n % size[0], size[0]) -
          slope(u, n, size[0], Math.floor(n / size[0]), size[1]),
    );
  }
}
