// The triangles of a flow in space. studio/scene_frame.hpp gives the layout of their bytes.

/** The shares of a stream's frame that are shown around its bodies, and behind them. */
const [ROOM, WAKE] = [0.15, 0.75];

/**
 * @param {SceneHeader} header
 * @param {ArrayBuffer} bytes
 * @param {number} offset at which the scene starts
 * @returns {Scene}
 */
export function readScene(header, bytes, offset) {
  const meshes = header.meshes.map((counts) => {
    /** @type {(earlier: ArrayBufferView) => number} */
    const after = (earlier) => earlier.byteOffset + earlier.byteLength;
    const points = new Float32Array(bytes, offset + counts.start, 3 * counts.points);
    const values = new Float32Array(bytes, after(points), counts.values);
    const triangles = new Uint32Array(bytes, after(values), 3 * counts.triangles);
    const normals = new Int8Array(bytes, after(triangles), points.length);
    return { kind: counts.kind, points, values, triangles, normals };
  });
  return { ...header, meshes };
}

/**
 * What the eye should take in. A stream's frame has room on all sides of its bodies, where there
 * is little to see.
 * @param {Scene} scene
 * @param {boolean} isStream
 * @param {boolean} hasWake
 * @returns {Box}
 */
export function subjectOf({ framed, meshes }, isStream, hasWake) {
  const bodies = meshes.filter(({ kind }) => kind === "body");
  if (!isStream || bodies.length === 0) return framed;
  const [low, high] = [[...framed[1]], [...framed[0]]];
  for (const { points } of bodies) {
    points.forEach((at, n) => {
      low[n % 3] = Math.min(low[n % 3], at);
      high[n % 3] = Math.max(high[n % 3], at);
    });
  }
  /** @type {(corner: number[], end: number) => number[]} */
  const grown = (corner, end) => corner.map((at, axis) => at + ROOM * (framed[end][axis] - at));
  if (!hasWake) {
    const margin = ROOM * Math.max(...high.map((at, axis) => at - low[axis]));
    return [low.map((at) => at - margin), high.map((at) => at + margin)];
  }
  return [grown(low, 0), grown(high, 1).with(0, high[0] + WAKE * (framed[1][0] - high[0]))];
}

/**
 * Those of all meshes of one kind.
 * @param {Scene} scene
 * @param {MeshKind} kind
 */
export function valuesOf({ meshes }, kind) {
  const parts = meshes.filter((mesh) => mesh.kind === kind).map(({ values }) => values);
  const all = new Float32Array(parts.reduce((sum, { length }) => sum + length, 0));
  let filled = 0;
  for (const values of parts) {
    all.set(values, filled);
    filled += values.length;
  }
  return all;
}
