// What the 3-D view shows, as objects of three.js.

import { paletteBytes } from "./colors.js";
import { planeAxes } from "./state.js";

/** @typedef {import("./colors.js").Scale} Scale */

/** From the lowest ground to the highest. */
const LAND = ["3a4f4a", "55695a", "7c876f", "aaa78e"];
const CONTOURS = 10;

/** From the bottom up. */
const SKY = ["0a1220", "16263f", "1d3252"];

/** They last, since a new material has its shaders compiled again. @type {Map<string, any>} */
const materials = new Map();

/** @type {(name: string, make: () => any) => any} */
function material(name, make) {
  if (!materials.has(name)) materials.set(name, make());
  return materials.get(name);
}

/** @type {(bytes: Uint8Array, size: Point) => any} */
function textureOf(bytes, size) {
  const texture = new THREE.DataTexture(bytes, ...size, THREE.RGBAFormat);
  const filter = THREE.LinearFilter;
  return Object.assign(texture, { magFilter: filter, minFilter: filter, needsUpdate: true });
}

/** @type {(finish: any, bytes: Uint8Array, size: Point) => void} */
function setTexture(finish, bytes, size) {
  finish.map?.dispose();
  finish.map = textureOf(bytes, size);
}

/** It is part of the picture, so that exports have it. */
export const backdrop = () => textureOf(paletteBytes(SKY), [1, 256]);

/** @type {() => Record<MeshKind, object>} */
const finishes = () => ({
  // A sheet has a face for each side, and the two would flicker through each other.
  body: { side: THREE.FrontSide, specular: 0x2a2a2a, shininess: 50 },
  turbine: { emissive: 0x383838, specular: 0x202020, shininess: 40 },
  disk: { specular: 0, transparent: true, opacity: 0.16, depthWrite: false },
  ground: { specular: 0 },
  vortices: { specular: 0x484848, shininess: 70 },
});

/** @type {(points: ArrayLike<number>, triangles: ArrayLike<number>) => any} */
function geometryOf(points, triangles) {
  const geometry = new THREE.BufferGeometry();
  geometry.setAttribute("position", new THREE.BufferAttribute(points, 3));
  geometry.setIndex(new THREE.BufferAttribute(triangles, 1));
  return geometry;
}

/** They show the lie of the land. @type {(palette: Uint8Array) => Uint8Array} */
function withContours(palette) {
  const gap = Math.round(256 / CONTOURS);
  return palette.map((byte, n) => (n % 4 < 3 && (n >> 2) % gap === gap >> 1 ? 0.7 * byte : byte));
}

/**
 * Values are looked up in the palette at each pixel, so that a coarse mesh shows no false colours.
 * @param {SceneMesh} mesh
 * @param {Scale | undefined} scale without one, it is plain
 */
export function solidOf({ kind, points, normals, values, triangles }, scale) {
  const geometry = geometryOf(points, triangles);
  geometry.setAttribute("normal", new THREE.BufferAttribute(normals, 3, true));
  const isPainted = scale !== undefined && values.length > 0;
  const color = isPainted || kind !== "body" ? 0xffffff : 0xc9d1dc;
  const finish = material(
    `${kind} ${isPainted}`,
    () => new THREE.MeshPhongMaterial({ side: THREE.DoubleSide, color, ...finishes()[kind] }),
  );
  if (isPainted) {
    const places = new Float32Array(2 * values.length);
    values.forEach((value, n) => (places[2 * n] = (value - scale.low) / (scale.high - scale.low)));
    geometry.setAttribute("uv", new THREE.BufferAttribute(places, 2));
    const palette = paletteBytes(scale.stops);
    setTexture(finish, kind === "ground" ? withContours(palette) : palette, [256, 1]);
  }
  return new THREE.Mesh(geometry, finish);
}

/** @type {(heights: Float32Array) => Scale} */
export function landScale(heights) {
  const low = heights.reduce((a, b) => Math.min(a, b), Infinity);
  const high = heights.reduce((a, b) => Math.max(a, b), low + 1);
  return { low, high, stops: LAND };
}

/** @type {(box: Box, opacity: number) => any} */
export function edgesOf([low, high], opacity) {
  const points = [0, 1, 2, 3, 4, 5, 6, 7].flatMap((corner) =>
    low.map((from, axis) => ((corner >> axis) & 1 ? high[axis] : from)),
  );
  const ends = [0, 1, 2, 3, 4, 5, 6, 7, 0, 2, 1, 3, 4, 6, 5, 7, 0, 4, 1, 5, 2, 6, 3, 7];
  return new THREE.LineSegments(
    geometryOf(Float32Array.from(points), Uint32Array.from(ends)),
    material(
      `edges ${opacity}`,
      () => new THREE.LineBasicMaterial({ color: 0x9fc3ee, transparent: true, opacity }),
    ),
  );
}

/**
 * A rim of clear texels ends the picture where the samples end.
 * @type {(values: Float32Array, size: Point, scale: Scale) => Uint8Array}
 */
function paintedSamples(values, [columns, rows], { low, high, stops }) {
  const palette = new Uint32Array(paletteBytes(stops).buffer);
  const texels = new Uint32Array((columns + 2) * (rows + 2));
  values.forEach((value, n) => {
    if (Number.isNaN(value)) return;
    const level = Math.round(255 * Math.min(Math.max((value - low) / (high - low), 0), 1));
    texels[n + columns + 3 + 2 * Math.floor(n / columns)] = palette[level];
  });
  return new Uint8Array(texels.buffer);
}

/**
 * The frame's cut. A plan over terrain keeps its height above the ground.
 * @param {import("./frame.js").Frame} frame
 * @param {Float32Array} values
 * @param {Scale} scale
 * @param {SceneMesh | undefined} terrain
 */
export function sliceOf({ header }, values, scale, terrain) {
  const { normal, position, origin, pitch, size } = header;
  const axes = planeAxes(normal);
  const corners = [0, 1, 2, 3].flatMap((corner) =>
    [0, 1, 2].map((axis) => {
      const n = axes.indexOf(axis);
      return n < 0 ? position : origin[n] + pitch * ((corner >> n) & 1 ? size[n] - 1 : 0);
    }),
  );
  const { points, triangles } =
    terrain && normal === 2
      ? { ...terrain, points: terrain.points.map((at, n) => (n % 3 === 2 ? at + position : at)) }
      : { points: Float32Array.from(corners), triangles: Uint32Array.of(0, 1, 2, 2, 1, 3) };
  const places = Float32Array.from({ length: (2 * points.length) / 3 }, (_, index) => {
    const n = index % 2;
    return ((points[3 * (index >> 1) + axes[n]] - origin[n]) / pitch + 1.5) / (size[n] + 2);
  });
  const geometry = geometryOf(points, triangles);
  geometry.setAttribute("uv", new THREE.BufferAttribute(places, 2));
  const look = { side: THREE.DoubleSide, transparent: true, opacity: 0.88, alphaTest: 0.5 };
  const finish = material("slice", () => new THREE.MeshBasicMaterial(look));
  setTexture(finish, paintedSamples(values, size, scale), [size[0] + 2, size[1] + 2]);
  return new THREE.Mesh(geometry, finish);
}
