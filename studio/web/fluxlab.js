// FluxLab's case JSON, version 1, as the changes that build the same case from nothing.

const MAX_BODIES = 128;
const MAX_PROBES = 64;
/** This leaves room for a number within a case's limit. */
const MAX_NAME_BYTES = 56;

/** A value of the file, which knows its place in it. */
class Entry {
  /** @param {any} value @param {string} path */
  constructor(value, path) {
    this.value = value;
    this.path = path;
  }

  /** @param {string | number} name */
  at(name) {
    return new Entry(this.value?.[name], this.path ? `${this.path}.${name}` : String(name));
  }

  /** @param {string} expected */
  #mistake(expected) {
    return new Error(
      `${this.path} must be ${expected}. Correct it, or export the case from FluxLab again.`,
    );
  }

  /** @param {number} [fallback] @returns {number} */
  number(fallback) {
    const number = this.value ?? fallback;
    if (!Number.isFinite(number)) throw this.#mistake("a number");
    return number;
  }

  /** @param {string[]} choices the first is the default */
  choice(...choices) {
    const choice = String(this.value ?? choices[0]).toLowerCase();
    if (!choices.includes(choice)) throw this.#mistake(`one of ${choices.join(", ")}`);
    return choice;
  }

  /** @param {number} most */
  items(most) {
    const list = this.value ?? [];
    if (!Array.isArray(list) || list.length > most)
      throw this.#mistake(`a list of at most ${most}`);
    return list.map((_, n) => this.at(n));
  }

  /** @returns {Point} from {x, y} or [x, y] */
  point() {
    const [x, y] = Array.isArray(this.value) ? [0, 1] : ["x", "y"];
    return [this.at(x).number(), this.at(y).number()];
  }
}

/** @param {Entry} body */
function shapeOf(body) {
  const type = body.at("type").choice("circle", "box", "airfoil", "polygon");
  const [center, angle] = [body.point(), body.at("angle").number(0)];
  if (type === "polygon") {
    return {
      shape: "polygon",
      center,
      angle,
      points: body
        .at("points")
        .items(100_000)
        .map((each) => each.point()),
    };
  }
  const width = body.at("width").number();
  if (type === "airfoil") {
    // FluxLab places a foil by the middle of its chord.
    const towardsTail = [Math.cos, Math.sin].map((part) => part((angle * Math.PI) / 180));
    const quarterChord = center.map((place, axis) =>
      Number((place - (width / 4) * towardsTail[axis]).toPrecision(10)),
    );
    const naca = String(Math.round(100 * body.at("thickness").number(0.12))).padStart(4, "0");
    return { shape: "airfoil", naca, chord: width, center: quarterChord, angle_of_attack: -angle };
  }
  const size = [width, body.at("height").number(width)];
  if (type === "circle" && size[0] === size[1]) return { shape: "circle", center, diameter: width };
  return { shape: type === "box" ? "rectangle" : "ellipse", center, size, angle };
}

/**
 * Under names that a case allows.
 * @type {(items: Entry[], stem: string, tableOf: (item: Entry) => object) => object}
 */
function named(items, stem, tableOf) {
  const taken = new Set();
  const entries = items.map((item) => {
    const given = String(item.at("name").value ?? "").normalize();
    const { read } = new TextEncoder().encodeInto(given, new Uint8Array(MAX_NAME_BYTES));
    const words = given.slice(0, read).match(/[\p{Alphabetic}\p{Nd}]+/gu) ?? [stem];
    let name = words.join("-");
    for (let number = 2; taken.has(name.toLowerCase()); ++number)
      name = [...words, number].join("-");
    taken.add(name.toLowerCase());
    return [name, tableOf(item)];
  });
  return Object.fromEntries(entries);
}

/** The periodic axes, the other sides, and the flow at the start. @type {(flow: Entry, height: number) => any} */
function surroundingsOf(flow, height) {
  const mode = flow.at("mode").choice("tunnel", "cavity", "periodic");
  const speed = flow.at("speed").number();
  const wall = { type: "wall" };
  if (mode === "cavity") {
    return {
      periodic: [],
      boundary: { x_min: wall, x_max: wall, y_min: wall, y_max: { ...wall, velocity: [speed, 0] } },
    };
  }
  const profile = flow.at("profile").choice("uniform", "parabolic");
  const hasWalls = flow.at("walls").choice("noslip", "periodic") === "noslip";
  const ends = mode === "tunnel" && {
    x_min: { type: "inlet", speed, profile },
    x_max: { type: "outlet" },
  };
  return {
    periodic: [...(ends ? [] : ["x"]), ...(hasWalls ? [] : ["y"])],
    boundary: { ...ends, ...(hasWalls && { y_min: wall, y_max: wall }) },
    initial: {
      velocity: [
        profile === "uniform" ? speed : `${speed} * 4 * y / ${height} * (1 - y / ${height})`,
        0,
      ],
    },
  };
}

/** @param {Entry} root */
function caseOf(root) {
  const [domain, fluid, flow, solver] = ["domain", "fluid", "flow", "solver"].map((name) =>
    root.at(name),
  );
  const size = [domain.at("length").number(), domain.at("height").number()];
  const bodies = root.at("bodies").items(MAX_BODIES);
  const { periodic, ...surroundings } = surroundingsOf(flow, size[1]);
  const stopsWhenSteady = solver.at("autoStop").value === true;
  return {
    format: 1,
    solver: "lattice",
    fluid: {
      density: fluid.at("density").number(),
      dynamic_viscosity: fluid.at("viscosity").number(),
    },
    // FluxLab has nodes on both edges.
    domain: { size, cells: domain.at("nx").number() - 1, periodic },
    reference: {
      speed: flow.at("speed").number(),
      length: bodies[0]?.at("width").number(size[1]) ?? size[1],
    },
    ...surroundings,
    lattice: {
      speed: flow.at("latticeSpeed").number(0.055),
      collision: solver.at("collision").choice("trt", "bgk"),
    },
    time: {
      steps: solver.at("target").number(20_000),
      ...(stopsWhenSteady && { steady_tolerance: solver.at("tolerance").number(1e-5) }),
    },
    body: named(bodies, "body", shapeOf),
    probe: named(root.at("probes").items(MAX_PROBES), "probe", (probe) => ({ at: probe.point() })),
  };
}

/** @type {(table: object, key?: Key) => Change[]} */
const changesOf = (table, key = []) =>
  Object.entries(table).flatMap(([name, value]) =>
    typeof value === "object" && !Array.isArray(value)
      ? changesOf(value, [...key, name])
      : [[[...key, name], value]],
  );

/**
 * Throws an Error that names what is wrong.
 * @param {string} text
 */
export function readFluxLab(text) {
  const root = new Entry(JSON.parse(text), "");
  if (root.at("format").value !== "fluxlab-case" || root.at("version").value !== 1) {
    throw new Error(
      'This is not a FluxLab case. Choose a file with "format": "fluxlab-case" and "version": 1.',
    );
  }
  const display = root.at("display").value ?? {};
  const layers = {
    contours: "contours",
    vectors: "vectors",
    streamlines: "streamlines",
    particles: "tracers",
    mesh: "grid",
  };
  return {
    changes: changesOf(caseOf(root)),
    field: ["ux", "uy", "pressure", "vorticity"].find((name) => name === display.field) ?? "speed",
    layers: Object.entries(layers).flatMap(([theirs, ours]) => (display[theirs] ? [ours] : [])),
  };
}
