// The numbers that the case implies, and those that the run has found.

import { arrange, byId, element, setText } from "./dom.js";
import { located } from "./notices.js";
import { prefixed, shown } from "./numbers.js";
import { on, onFrames, state } from "./state.js";

/** Faster digits cannot be read. */
const REFRESH_MS = 200;

/** @type {Record<string, string>} */
const LABELS = {
  cd: "Drag coefficient",
  cm: "Moment coefficient",
  cl: "Lift coefficient",
  cs: "Side coefficient",
  strouhal: "Strouhal number",
};

function showDerived() {
  const { model } = state.case;
  const facts = (model?.derived ?? []).map(([name, value, unit]) => [
    name,
    `${shown(value, unit === "MB" ? 2 : 4)} ${unit}`,
  ]);
  if (model) facts.push([model.boxes ? "Coarsest level" : "Cells", model.cells.join(" × ")]);
  if (model?.boxes) facts.push(["Finest cell", prefixed(model.finest_spacing, "m")]);
  if (model?.reference) facts.push(["Ref. length", prefixed(model.reference.length, "m")]);
  byId("derived").replaceChildren(
    ...facts.map(([name, value]) =>
      element("div", {}, element("dt", {}, name), element("dd", {}, value)),
    ),
  );
}

/** @type {(name: string, quantity: string) => number | null | undefined} */
function reading(name, quantity) {
  const column = state.case.run.columns?.findIndex(
    (each) =>
      each.name === name && [each.quantity, `${each.quantity}, ${each.unit}`].includes(quantity),
  );
  return state.frame?.header.readings[column ?? -1];
}

/** The program may move it on, to leave out the flow's development. */
const averageFrom = () => state.results?.average_from ?? state.model?.average_from ?? 0;

/**
 * A small number gives up a digit for its zeros or its exponent.
 * @type {(number: number | null | undefined, digits: number) => string}
 */
const inColumn = (number, digits) =>
  shown(number, Math.abs(number ?? 0) < 0.01 ? digits - 1 : digits);

/** The texts of the table. A row with one is a heading. */
function resultRows() {
  const isAveraging = (state.frame?.header.time ?? 0) >= averageFrom();
  let owner = "";
  return (state.results?.rows ?? []).flatMap(({ name, quantity, value, verdict }) => {
    owner = name || owner;
    if (verdict) return [];
    const statistics = isAveraging ? value : null;
    const numbers = [reading(owner, quantity) ?? value?.last, statistics?.mean];
    const row = [
      LABELS[quantity] ?? quantity,
      ...numbers.map((number) => inColumn(number, 4)),
      shown(statistics?.ci95, 2),
      inColumn(statistics?.std, 2),
    ];
    return name ? [[name], row] : [row];
  });
}

/** @type {(texts: string[], old: Element | undefined) => Element} */
function rowOf(texts, old) {
  const heading = () =>
    element("th", texts.length > 1 ? { scope: "row" } : { scope: "rowgroup", colSpan: 5 });
  const row =
    old?.childElementCount === texts.length
      ? old
      : element("tr", {}, heading(), ...texts.slice(1).map(() => element("td")));
  texts.forEach((text, n) => setText(row.children[n], text));
  row.firstElementChild?.setAttribute("title", texts[0]);
  return row;
}

function showResults() {
  const rows = state.case.model ? resultRows() : [];
  const body = byId("result-rows");
  arrange(
    body,
    rows.map((texts, n) => rowOf(texts, body.children[n])),
  );
  byId("result-table").hidden = rows.length === 0;
  setText(
    byId("averaging"),
    rows.length > 0 ? `Means are taken from t = ${shown(averageFrom())} s.` : "",
  );

  const { error } = state.case;
  const trouble = error ? located(error) : (state.frame?.header.trouble ?? "");
  byId("trouble").hidden = !trouble;
  setText(byId("trouble"), trouble);
}

export function startResults() {
  on("case", showDerived);
  on("case", showResults);
  onFrames(REFRESH_MS, showResults);
}
