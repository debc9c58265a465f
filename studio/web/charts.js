// The run's history, in two charts.

import { byId, element, setOptions } from "./dom.js";
import { shown } from "./numbers.js";
import { on, onFrames, state } from "./state.js";

const REFRESH_MS = 250;
/** Okabe and Ito's, which colour-blind readers can tell apart. */
const COLORS = ["#0072b2", "#d55e00", "#009e73", "#cc79a7", "#e69f00", "#56b4e9", "#17202b"];
/** The start's shock would flatten the rest, so this share of the run does not set the scale. */
const IGNORED_START = 0.15;
const CHANGE = "Change in a step";

/** @type {Record<string, string>} */
const TITLES = {
  cd: "Drag coefficient",
  cl: "Lift coefficient",
  cs: "Side force coefficient",
  power: "Power",
  thrust: "Thrust",
};
const FIRST_TOPICS = Object.values(TITLES);

/** @type {(column: Column) => string} */
function topicOf({ group, quantity, unit }) {
  if (group === "change") return CHANGE;
  const title =
    group === "bodies" || group === "turbines"
      ? (TITLES[quantity] ?? quantity)
      : `${quantity} of ${group}`;
  return unit ? `${title}, ${unit}` : title;
}

/** Loads come first. */
function topics() {
  const rank = (/** @type {string} */ topic) =>
    FIRST_TOPICS.includes(topic.split(",")[0]) ? 0 : topic === CHANGE ? 2 : 1;
  return [...new Set(state.case.run.columns?.map(topicOf))].sort((a, b) => rank(a) - rank(b));
}

/** @param {string} topic */
function datasetsOf(topic) {
  const columns = [...(state.case.run.columns ?? []).entries()].filter(
    ([, column]) => topicOf(column) === topic,
  );
  const isShown = (/** @type {number} */ y) => (topic === CHANGE ? y > 0 : Number.isFinite(y));
  return columns.map(([index, { name, quantity }], n) => ({
    label: name || quantity,
    data: state.history
      .map((row) => ({ x: row[0], y: row[index + 1] }))
      .filter(({ y }) => isShown(y)),
    borderColor: COLORS[n % COLORS.length],
    backgroundColor: COLORS[n % COLORS.length],
  }));
}

/** @param {ReturnType<typeof datasetsOf>} datasets */
function valueScale(datasets) {
  let [low, high] = [Infinity, -Infinity];
  for (const { data } of datasets) {
    for (const { y } of data.slice(IGNORED_START * data.length))
      [low, high] = [Math.min(low, y), Math.max(high, y)];
  }
  const margin = Math.max(0.25 * (high - low), 1e-3 * Math.abs(high));
  return margin > 0 ? { min: low - margin, max: high + margin } : {};
}

class Panel {
  #topic = element("select", { ariaLabel: "Chart", onchange: () => this.draw() });
  #canvas = element("canvas", { role: "img" });
  node = element("figure", {}, this.#topic, element("div", {}, this.#canvas));
  /** @type {any} */
  #chart;
  #isChosen = false;

  constructor() {
    this.#topic.oninput = () => (this.#isChosen = true);
    on("document", () => (this.#isChosen = false));
  }

  /** @param {number} place of the topic to show until the user chooses one */
  offer(place) {
    setOptions(
      this.#topic,
      topics().map((topic) => [topic, topic]),
    );
    if (!this.#isChosen) this.#topic.selectedIndex = place;
    this.node.hidden = place >= topics().length;
  }

  draw() {
    if (this.node.hidden || state.isFloor) return;
    const topic = this.#topic.value;
    const datasets = datasetsOf(topic);
    const ticks = {
      maxTicksLimit: 6,
      includeBounds: false,
      callback: (/** @type {number} */ value) => shown(value, 6),
    };
    const y =
      topic === CHANGE ? { type: "logarithmic" } : { type: "linear", ...valueScale(datasets) };
    const seconds = (/** @type {number} */ time) => `${shown(time)} s`;
    this.#canvas.ariaLabel = `${topic} against time`;
    this.#chart ??= new Chart(this.#canvas, { type: "line" });
    this.#chart.data = { datasets };
    this.#chart.options = {
      animation: false,
      parsing: false,
      maintainAspectRatio: false,
      interaction: { mode: "nearest", axis: "x", intersect: false },
      elements: { point: { radius: 0 }, line: { borderWidth: 1.5 } },
      scales: {
        x: {
          type: "linear",
          min: 0,
          max: state.history.at(-1)?.[0] || 1,
          ticks: { ...ticks, callback: seconds },
        },
        y: { ...y, ticks },
      },
      plugins: {
        legend: {
          display: datasets.length <= COLORS.length,
          position: "right",
          labels: { boxWidth: 12, boxHeight: 2 },
        },
        tooltip: {
          callbacks: {
            title: (/** @type {any[]} */ [{ parsed }]) => seconds(parsed.x),
            label: (/** @type {any} */ { dataset, parsed }) =>
              `${dataset.label}: ${shown(parsed.y, 5)}`,
          },
        },
      },
    };
    this.#chart.update();
  }
}

export function startCharts() {
  const strip = byId("charts");
  strip.hidden = true;
  if (typeof Chart === "undefined") return;
  Object.assign(Chart.defaults, { color: "#5b6675", borderColor: "#e4e8ee" });
  Object.assign(Chart.defaults.font, { family: "system-ui, sans-serif", size: 11 });
  const panels = [new Panel(), new Panel()];
  strip.append(...panels.map(({ node }) => node));
  const draw = () => {
    for (const panel of panels) panel.draw();
  };
  on("case", () => {
    // A case with an error has no run. The stage must not change its size under the pointer.
    if (state.case.error) return;
    strip.hidden = topics().length === 0;
    panels.forEach((panel, place) => panel.offer(place));
    draw();
  });
  onFrames(REFRESH_MS, draw);
}
