// What the page and the program tell each other, and the shapes that several modules share.

type Point = [number, number];
/** The names that lead to an entry of the case. */
type Key = string[];
/** A null value removes the entry. See studio/document.hpp for the rest. */
type Change = [Key, unknown];
type Command = { do: string; [argument: string]: unknown };

interface SchemaKey {
  pattern: string;
  type: string;
  unit: string;
  selector: string;
  selected: string[];
  required: boolean;
  given_by: string;
  fallback: any;
  absent: string;
  choices: string[];
  alternatives: string[];
  components: number;
  description: string;
}

interface Problem {
  file: string;
  line: number;
  cause: string;
  remedy: string;
  key?: Key;
}

/** x, y and an angle in radians. */
type Pose = [number, number, number];

interface Outline {
  name: string;
  hollow: boolean;
  pose: Pose;
  rings: Point[][];
}

interface Rotor {
  name: string;
  hub: number[];
  ground: number;
  diameter: number;
  yaw: number;
}

interface Model {
  solver: string;
  cells: number[];
  size: number[];
  spacing: number;
  time_step: number;
  steps: number;
  average_from: number;
  /** Of a lattice case. A box is its lowest corner and its highest. */
  origin?: number[];
  finest_spacing?: number;
  scene?: number[][];
  boxes?: number[][][];
  derived: [string, number, string][];
  reference?: { speed: number; length: number };
  /** Along each axis, where a slice shows the bodies. */
  slices_at?: number[];
  bodies: Outline[];
  turbines: Rotor[];
}

interface Column {
  group: string;
  name: string;
  quantity: string;
  unit: string;
}

interface Case {
  document: number;
  run: { number: number; columns: Column[] | null };
  name?: string;
  saved?: boolean;
  can_undo?: boolean;
  can_redo?: boolean;
  text?: string;
  values?: any;
  error?: Problem | null;
  bodies?: Outline[];
  model?: Model;
}

/** Its lowest corner and its highest. */
type Box = number[][];
type MeshKind = "body" | "turbine" | "disk" | "ground" | "vortices";

interface SceneHeader {
  domain: Box;
  framed: Box;
  refinements: Box[];
  upward: number;
  vortex_level: number;
  bytes: number;
  meshes: { kind: MeshKind; start: number; points: number; values: number; triangles: number }[];
}

interface SceneMesh {
  kind: MeshKind;
  points: Float32Array;
  normals: Int8Array;
  values: Float32Array;
  triangles: Uint32Array;
}

type Scene = Omit<SceneHeader, "meshes"> & { meshes: SceneMesh[] };

/** Of a file. A mesh's size is in its own units, and an outline's is at a width of 1. */
interface Shape {
  kind: "mesh" | "svg" | "airfoil";
  size: number[];
  triangles?: number;
}

interface Study {
  status: "running" | "done" | "stopped" | "failed" | "diverged" | "refused";
  title: string;
  news: string;
  /** Of the run in hand. */
  share?: number;
  runs?: { ended: number; all: number };
  error?: Problem;
  folder?: string;
  report?: string;
  table?: string[][];
  warnings?: string[];
  remarks?: string[];
}

interface Results {
  rows: {
    name: string;
    quantity: string;
    value?: Record<string, number | null> | null;
    verdict?: string;
    reason?: string;
  }[];
  warnings: string[];
  average_from: number;
}

/** Blue, green, red and alpha, in rows from the bottom. */
interface Texture {
  size: Point;
  bytes: Uint8Array;
}

interface FrameHeader {
  run: number;
  step: number;
  time: number;
  playing: boolean;
  status: string;
  trouble: string | null;
  rate: number | null;
  normal: number;
  position: number;
  scene?: SceneHeader;
  picture?: { uniforms: Record<string, number[]>; textures: { name: string; size: Point }[] };
  readings: (number | null)[];
  poses: Pose[];
  history: { first: number; values: number };
  results?: Results;
  size: Point;
  origin: Point;
  pitch: number;
  fields: { name: string; low: number; high: number }[];
}

/** A body, probe or turbine, as it lies in the plane of the picture. */
interface Part {
  key: Key;
  pose: Pose;
  /** About the pose. A probe has none. */
  rings: Point[][];
  hollow?: boolean;
  /** Its table in the case. A farm's turbine has none. */
  values?: any;
}

/** Applied about a part's middle: the stretch along its own axes, then the turn, then the shift. */
interface Adjustment {
  shift?: Point;
  turn?: number;
  stretch?: Point;
}

/** What follows a press on the stage, in metres. */
interface Gesture {
  move(at: Point, event: { shiftKey: boolean }): void;
  end(at: Point): void;
  cancel(): void;
}

/** Chart.js and three.js, which classic scripts load. */
declare const Chart: any;
declare const THREE: any;

/** A row or a table of the form. */
interface FormPart {
  node: HTMLElement;
  /** Shows the case as it is now. */
  refresh(): void;
}
