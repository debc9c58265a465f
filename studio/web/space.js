// The 3-D view: bodies or turbines among their vortices, with a slice and the grid's boxes.

import { camera } from "./camera.js";
import { scaleOf } from "./colors.js";
import { byId } from "./dom.js";
import { drawSpaceLegend } from "./legend.js";
import { Orbit } from "./orbit.js";
import { captionOf, labelAt, MAX_LABELS } from "./overlay.js";
import { minus } from "./plane.js";
import { subjectOf, valuesOf } from "./scene.js";
import { backdrop, edgesOf, landScale, sliceOf, solidOf } from "./solids.js";
import { emit, inPlane, on, sceneBox, solver, state, valueAt } from "./state.js";

/** @typedef {import("./colors.js").Scale} Scale */

/** Points of the flow that are read for each pixel of the view, in a pause. */
const SAMPLES_A_PIXEL = 3;

export const spaceCanvas = byId("space-canvas", HTMLCanvasElement);

/** Made when it is first needed. @type {{renderer: any, root: any, world: any, orbit: Orbit} | undefined} */
let view;
/** What the world was last filled from. @type {unknown[]} */
let filledFrom = [];
/** Those of what is shown. @type {Record<string, Scale>} */
let scales = {};
/** @type {Box} */
let subject = [];

function makeView() {
  const renderer = new THREE.WebGLRenderer({ canvas: spaceCanvas, antialias: true });
  const orbit = new Orbit(spaceCanvas);
  const [root, world] = [new THREE.Scene(), new THREE.Group()];
  root.background = backdrop();
  // The lamps go with the eye, so that no side of a body is dark.
  for (const [strength, ...place] of [
    [0.55, -0.5, 0.8, 0.7],
    [0.2, 0.9, -0.1, 0.5],
  ]) {
    const lamp = new THREE.DirectionalLight(0xffffff, strength);
    lamp.position.set(...place);
    orbit.eye.add(lamp, lamp.target);
  }
  root.add(world, orbit.eye, new THREE.HemisphereLight(0xffffff, 0xa9b3c4, 0.55));
  root.children.at(-1).position.set(0, 0, 1);
  spaceCanvas.addEventListener("webglcontextrestored", () => emit("redraw"));
  return { renderer, root, world, orbit };
}

/** What the program samples for this view. */
export function spaceRequest() {
  const framed = state.scene?.framed;
  const { low, high } = framed ? { low: inPlane(framed[0]), high: inPlane(framed[1]) } : sceneBox();
  const columns = state.spaceLayers.has("slice") ? Math.ceil(camera.size[0] / 2) : 2;
  const density = state.spaceLayers.has("vortices") ? SAMPLES_A_PIXEL : 0;
  const samples = density * camera.size[0] * camera.size[1];
  const scene = { samples: Math.round(samples), vortex_factor: state.vortexFactor };
  return { low, high, columns, rows: columns, ...state.slice, scene };
}

/** @type {(world: any, scene: Scene) => void} */
function fill(world, scene) {
  for (const old of [...world.children]) {
    old.geometry.dispose();
    world.remove(old);
  }
  const { frame, field, spaceLayers: layers } = state;
  const [cp, speeds] = [valuesOf(scene, "body"), valuesOf(scene, "vortices")];
  const sliced = layers.has("slice") && frame?.names.includes(field) && frame.field(field);
  subject = subjectOf(scene, valueAt(["stream"]) !== undefined, frame?.header.step !== 0);
  scales = {};
  if (layers.has("pressure") && cp.length > 0) scales.Cp = scaleOf("Cp", cp);
  if (sliced) scales[field] = scaleOf(field, sliced);
  if (layers.has("vortices") && speeds.length > 0) scales.speed ??= scaleOf("speed", speeds);

  /** @type {Partial<Record<MeshKind, Scale>>} */
  const byKind = {
    body: scales.Cp,
    vortices: scales.speed,
    ground: landScale(valuesOf(scene, "ground")),
  };
  for (const mesh of scene.meshes) {
    if (mesh.kind !== "vortices" || layers.has("vortices"))
      world.add(solidOf(mesh, byKind[mesh.kind]));
  }
  const terrain = scene.meshes.find(({ kind }) => kind === "ground" && solver() === "wind");
  if (frame && sliced) world.add(sliceOf(frame, sliced, scales[field], terrain));
  if (layers.has("boxes"))
    world.add(edgesOf(scene.domain, 0.2), ...scene.refinements.map((box) => edgesOf(box, 0.4)));
  world.rotation.x = scene.upward === 1 ? Math.PI / 2 : 0;
  world.updateMatrixWorld();
}

/** @type {(at: number[]) => any} */
const inWorld = (at) => view?.world.localToWorld(new THREE.Vector3(...at));

/** Nothing if the point is behind the eye. @type {(at: number[]) => Point | undefined} */
export function pixelOf(at) {
  const { x, y, z } = inWorld(at).project(view?.orbit.eye);
  return z < 1 ? [((1 + x) * camera.size[0]) / 2, ((1 - y) * camera.size[1]) / 2] : undefined;
}

/** @param {CanvasRenderingContext2D} pen */
function labelTurbines(pen) {
  const turbines = state.model?.turbines ?? [];
  for (const { name, hub, diameter } of turbines.length > MAX_LABELS ? [] : turbines) {
    const pixel = pixelOf([hub[0], hub[1], hub[2] + diameter / 2]);
    if (pixel) labelAt(pen, captionOf(["turbine", name]), pixel);
  }
}

/** @param {CanvasRenderingContext2D} pen of the canvas in front */
export function drawSpace(pen) {
  const { scene, frame } = state;
  const { renderer, root, world, orbit } = (view ??= makeView());
  pen.clearRect(0, 0, ...camera.size);
  const size = minus(renderer.getSize(new THREE.Vector2()).toArray(), camera.size);
  if (size.some(Boolean) || renderer.getPixelRatio() !== devicePixelRatio)
    renderer.setDrawingBufferSize(...camera.size, devicePixelRatio);
  world.visible = scene !== undefined;
  if (!scene) return renderer.render(root, orbit.eye);

  const sources = [scene, frame, state.field, state.palette, ...state.range, ...state.spaceLayers];
  if (sources.length !== filledFrom.length || sources.some((a, n) => !Object.is(a, filledFrom[n])))
    fill(world, scene);
  filledFrom = sources;
  const corners = [0, 1, 2, 3, 4, 5, 6, 7].map((corner) =>
    inWorld([0, 1, 2].map((axis) => subject[(corner >> axis) & 1][axis])),
  );
  orbit.aim(camera.size, corners);
  renderer.render(root, orbit.eye);

  labelTurbines(pen);
  const axes = [0, 1, 2].map((axis) => {
    const unit = inWorld([0, 1, 2].map((other) => Number(other === axis)));
    const { x, y } = unit.transformDirection(orbit.eye.matrixWorldInverse);
    return /** @type {Point} */ ([x, -y]);
  });
  const hasVortices = state.spaceLayers.has("vortices") && valuesOf(scene, "vortices").length > 0;
  drawSpaceLegend(pen, scales, axes, hasVortices ? scene.vortex_level : undefined);
}

export function fitSpace() {
  if (view) view.orbit.isFitted = true;
  emit("redraw");
}

on("document", fitSpace);
