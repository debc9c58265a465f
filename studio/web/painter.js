// Paints a scalar field with its contours, or the water's picture, in WebGL2.

import { camera } from "./camera.js";
import { paletteBytes } from "./colors.js";
import { domainBox, domainSize, emit, state } from "./state.js";

const VERTEX_SHADER = `#version 300 es
uniform vec2 view_low, view_high, corner, domain;
out vec2 at;
void main() {
  at = clamp(corner + domain * vec2(gl_VertexID & 1, gl_VertexID >> 1), view_low, view_high);
  gl_Position = vec4(2.0 * (at - view_low) / (view_high - view_low) - 1.0, 0.0, 1.0);
}`;

const HEAD = `#version 300 es
precision highp float;
uniform highp sampler2D samples;
uniform vec2 origin;
uniform float pitch;
in vec2 at;
out vec4 color;`;

const PICTURE_SHADER = `${HEAD}
void main() {
  color = vec4(texture(samples, ((at - origin) / pitch + 0.5) / vec2(textureSize(samples, 0))).bgr, 1.0);
}`;

// Samples hold the share of the scale times a weight, and that weight, which is 0 in solids. So the
// filter's result is the mean over the fluid alone.
const FIELD_SHADER = `${HEAD}
uniform sampler2D palette;
uniform float contours;
void main() {
  vec2 sum = texture(samples, ((at - origin) / pitch + 0.5) / vec2(textureSize(samples, 0))).rg;
  float share = sum.r / max(sum.g, 1e-4);
  float stops = float(textureSize(palette, 0).x);
  vec3 tint = texture(palette, vec2((clamp(share, 0.0, 1.0) * (stops - 1.0) + 0.5) / stops, 0.5)).rgb;
  // Lines lie halfway between round values, at which still fluid would be all line.
  float level = share * contours;
  float line = 1.0 - smoothstep(0.3, 1.0, abs(fract(level) - 0.5) / max(fwidth(level), 1e-4));
  if (share > 0.0 && share < 1.0) tint = mix(tint, vec3(0.05), 0.55 * line);
  color = vec4(sum.g > 0.02 ? tint : vec3(0.33, 0.37, 0.43), 1.0);
}`;

const CONTOURS = 16;

export class Painter {
  #gl;
  /** @type {WebGLProgram[]} */
  #programs = [];

  /** @param {WebGL2RenderingContext} gl */
  constructor(gl) {
    this.#gl = gl;
    this.#prepare();
    gl.canvas.addEventListener("webglcontextlost", (event) => event.preventDefault());
    gl.canvas.addEventListener("webglcontextrestored", () => {
      this.#prepare();
      emit("redraw");
    });
  }

  /**
   * @param {import("./frame.js").Frame | undefined} frame
   * @param {import("./colors.js").Scale | undefined} scale none for a picture
   */
  paint(frame, scale) {
    const gl = this.#gl;
    gl.viewport(0, 0, gl.canvas.width, gl.canvas.height);
    gl.clear(gl.COLOR_BUFFER_BIT);
    if (!frame || gl.isContextLost() || !(scale || frame.picture.length > 0)) return;
    const { size, origin, pitch } = frame.header;
    if (scale) this.#loadField(frame, scale);
    else this.#load(0, gl.RGB8, gl.RGB, size, frame.picture);

    const program = this.#programs[scale ? 1 : 0];
    const place = (/** @type {string} */ name) => gl.getUniformLocation(program, name);
    gl.useProgram(program);
    gl.uniform2fv(place("view_low"), camera.region().low);
    gl.uniform2fv(place("view_high"), camera.region().high);
    gl.uniform2fv(place("corner"), domainBox().low);
    gl.uniform2fv(place("domain"), domainSize());
    gl.uniform2fv(place("origin"), origin);
    gl.uniform1f(place("pitch"), pitch);
    gl.uniform1f(place("contours"), state.layers.has("contours") ? CONTOURS : 0);
    gl.uniform1i(place("palette"), 1);
    gl.drawArrays(gl.TRIANGLE_STRIP, 0, 4);
  }

  /**
   * @param {import("./frame.js").Frame} frame
   * @param {import("./colors.js").Scale} scale
   */
  #loadField(frame, { low, high, stops }) {
    const gl = this.#gl;
    const values = frame.field(state.field);
    const weighted = new Float32Array(2 * values.length);
    for (let n = 0; n < values.length; ++n) {
      if (Number.isNaN(values[n])) continue;
      weighted[2 * n] = Math.min(Math.max((values[n] - low) / (high - low), -100), 100);
      weighted[2 * n + 1] = 1;
    }
    this.#load(0, gl.RG16F, gl.RG, frame.header.size, weighted);
    this.#load(1, gl.RGBA8, gl.RGBA, [256, 1], paletteBytes(stops));
  }

  /**
   * @param {number} unit
   * @param {number} storage
   * @param {number} format
   * @param {Point} size
   * @param {Uint8Array | Float32Array} data
   */
  #load(unit, storage, format, size, data) {
    const gl = this.#gl;
    const type = data instanceof Uint8Array ? gl.UNSIGNED_BYTE : gl.FLOAT;
    gl.activeTexture(gl.TEXTURE0 + unit);
    gl.texImage2D(gl.TEXTURE_2D, 0, storage, ...size, 0, format, type, data);
  }

  #prepare() {
    const gl = this.#gl;
    this.#programs = [PICTURE_SHADER, FIELD_SHADER].map((source) => this.#link(source));
    gl.pixelStorei(gl.UNPACK_ALIGNMENT, 1);
    for (const unit of [0, 1]) {
      gl.activeTexture(gl.TEXTURE0 + unit);
      gl.bindTexture(gl.TEXTURE_2D, gl.createTexture());
      gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_MIN_FILTER, gl.LINEAR);
      gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_WRAP_S, gl.CLAMP_TO_EDGE);
      gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_WRAP_T, gl.CLAMP_TO_EDGE);
    }
  }

  /** @param {string} fragmentSource */
  #link(fragmentSource) {
    const gl = this.#gl;
    const program = gl.createProgram();
    for (const [n, source] of [VERTEX_SHADER, fragmentSource].entries()) {
      const shader = /** @type {WebGLShader} */ (
        gl.createShader(n === 0 ? gl.VERTEX_SHADER : gl.FRAGMENT_SHADER)
      );
      gl.shaderSource(shader, source);
      gl.compileShader(shader);
      gl.attachShader(program, shader);
    }
    gl.linkProgram(program);
    if (!gl.getProgramParameter(program, gl.LINK_STATUS))
      throw new Error(`${gl.getProgramInfoLog(program)}`);
    return program;
  }
}
