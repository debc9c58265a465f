// Paints a scalar field with its contours, or the water's picture, in WebGL2.

import { camera } from "./camera.js";
import { paletteBytes } from "./colors.js";
import { domainBox, domainSize, emit, state } from "./state.js";
import { ROD_NUMBERS, ROD_SHADER, ROD_VERTEX_SHADER, WATER_SHADER } from "./water.js";

const VERTEX_SHADER = `#version 300 es
uniform vec2 view_low, view_high, corner, domain;
out vec2 at;
void main() {
  at = clamp(corner + domain * vec2(gl_VertexID & 1, gl_VertexID >> 1), view_low, view_high);
  gl_Position = vec4(2.0 * (at - view_low) / (view_high - view_low) - 1.0, 0.0, 1.0);
}`;

// Samples hold the share of the scale times a weight, and that weight, which is 0 in solids. So the
// filter's result is the mean over the fluid alone.
const FIELD_SHADER = `#version 300 es
precision highp float;
uniform highp sampler2D samples;
uniform vec2 origin;
uniform float pitch;
in vec2 at;
out vec4 color;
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
/** By texture unit. The first two are a field's, and the rest the water's. */
const TEXTURES = ["samples", "palette", "water", "extras", "bed", "decks"];
/** These may be finer than the display. */
const SCENERY = ["bed", "decks"];

export class Painter {
  #gl;
  /** @type {Record<string, WebGLProgram>} */
  #programs = {};
  /** The water's textures that the GPU has. @type {Record<string, Texture>} */
  #loaded = {};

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
    if (!frame || gl.isContextLost()) return;
    const { origin, pitch, picture } = frame.header;
    if (scale) {
      this.#loadField(frame, scale);
      const contours = state.layers.has("contours") ? CONTOURS : 0;
      this.#use("field", { origin, pitch: [pitch], contours: [contours] });
      gl.drawArrays(gl.TRIANGLE_STRIP, 0, 4);
    } else if (picture) {
      this.#paintWater(picture.uniforms);
    }
  }

  /** @param {Record<string, number[]>} uniforms */
  #paintWater({ rods, ...uniforms }) {
    const gl = this.#gl;
    for (const [name, texture] of Object.entries(state.textures)) {
      if (this.#loaded[name] === texture) continue;
      this.#loaded[name] = texture;
      const isEmpty = texture.bytes.length === 0;
      const bytes = isEmpty ? new Uint8Array(4) : texture.bytes;
      this.#load(TEXTURES.indexOf(name), gl.RGBA8, gl.RGBA, isEmpty ? [1, 1] : texture.size, bytes);
      if (SCENERY.includes(name)) gl.generateMipmap(gl.TEXTURE_2D);
    }
    this.#use("water", uniforms);
    gl.drawArrays(gl.TRIANGLE_STRIP, 0, 4);
    const rod = this.#use("rod", uniforms)("rod");
    for (let start = 0; start < rods.length; start += ROD_NUMBERS) {
      gl.uniform4fv(rod, rods, start, ROD_NUMBERS);
      gl.drawArrays(gl.TRIANGLE_STRIP, 0, 4);
    }
  }

  /**
   * Starts a program on the present view, and gives a way to find its other uniforms.
   * @param {string} name
   * @param {Record<string, number[]>} uniforms each a float or a vector
   */
  #use(name, uniforms) {
    const gl = this.#gl;
    const program = this.#programs[name];
    const place = (/** @type {string} */ uniform) => gl.getUniformLocation(program, uniform);
    const { low, high } = camera.region();
    const view = { view_low: low, view_high: high, corner: domainBox().low, domain: domainSize() };
    const setters = [gl.uniform1fv, gl.uniform2fv, gl.uniform3fv, gl.uniform4fv];
    gl.useProgram(program);
    for (const [uniform, numbers] of Object.entries({ ...view, ...uniforms }))
      setters[numbers.length - 1].call(gl, place(uniform), numbers);
    TEXTURES.forEach((texture, unit) => gl.uniform1i(place(texture), unit));
    return place;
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
    this.#programs = {
      field: this.#link(VERTEX_SHADER, FIELD_SHADER),
      water: this.#link(VERTEX_SHADER, WATER_SHADER),
      rod: this.#link(ROD_VERTEX_SHADER, ROD_SHADER),
    };
    this.#loaded = {};
    gl.blendFunc(gl.ONE, gl.ONE_MINUS_SRC_ALPHA);
    gl.enable(gl.BLEND);
    gl.pixelStorei(gl.UNPACK_ALIGNMENT, 1);
    for (const [unit, name] of TEXTURES.entries()) {
      gl.activeTexture(gl.TEXTURE0 + unit);
      gl.bindTexture(gl.TEXTURE_2D, gl.createTexture());
      const filter = SCENERY.includes(name) ? gl.LINEAR_MIPMAP_LINEAR : gl.LINEAR;
      gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_MIN_FILTER, filter);
      gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_WRAP_S, gl.CLAMP_TO_EDGE);
      gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_WRAP_T, gl.CLAMP_TO_EDGE);
    }
  }

  /** @param {string[]} sources of the vertex shader and the fragment shader */
  #link(...sources) {
    const gl = this.#gl;
    const program = gl.createProgram();
    for (const [n, source] of sources.entries()) {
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
