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
  cl: "Lift coefficient",
  cs: "Side force coefficient",
  strouhal: "Strouhal number",
};

function showDerived() {
  const { model } = state.case;
  const facts = (model?.derived ?? []).map(([name, value, unit]) => [
    name,
    `${shown(value, unit === "MB" ? 2 : 4)} ${unit}`,
  ]);
  if (model) facts.push(["Cells", model.cells.join(" × ")]);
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

/** The texts of the table. A row with one is a heading. */
function resultRows() {
  const isAveraging = (state.frame?.header.time ?? 0) >= (state.model?.average_from ?? 0);
  let owner = "";
  return (state.results?.rows ?? []).flatMap(({ name, quantity, value, verdict }) => {
    owner = name || owner;
    if (verdict) return [];
    const statistics = isAveraging ? value : null;
    const numbers = [reading(owner, quantity) ?? value?.last, statistics?.mean];
    const row = [
      LABELS[quantity] ?? quantity,
      ...numbers.map((number) => shown(number)),
      shown(statistics?.std, 2),
    ];
    return name ? [[name], row] : [row];
  });
}

/** @type {(texts: string[], old: Element | undefined) => Element} */
function rowOf(texts, old) {
  const heading = () =>
    element("th", texts.length > 1 ? { scope: "row" } : { scope: "rowgroup", colSpan: 4 });
  const row =
    old?.childElementCount === texts.length
      ? old
      : element("tr", {}, heading(), ...texts.slice(1).map(() => element("td")));
  texts.forEach((text, n) => setText(row.children[n], text));
  return row;
}

/** They stand above the table, so that a long one cannot push them out of sight. */
function showVerdicts() {
  let owner = "";
  const items = (state.case.model ? (state.results?.rows ?? []) : []).flatMap((row) => {
    owner = row.name || owner;
    if (!row.verdict) return [];
    const isResolved = row.verdict === "resolved";
    const text = `${owner}: ${row.verdict}${isResolved ? "" : `; ${row.reason}`}`;
    return element("li", { className: isResolved ? "resolved" : "", title: row.reason }, text);
  });
  const list = byId("verdicts");
  if (list.textContent !== items.map((item) => item.textContent).join(""))
    list.replaceChildren(...items);
}

function showResults() {
  showVerdicts();
  const rows = state.case.model ? resultRows() : [];
  const body = byId("result-rows");
  arrange(
    body,
    rows.map((texts, n) => rowOf(texts, body.children[n])),
  );
  byId("result-table").hidden = rows.length === 0;
  const from = state.model?.average_from ?? 0;
  setText(byId("averaging"), rows.length > 0 ? `Means are taken from t = ${shown(from)} s.` : "");

  const { error } = state.case;
  const trouble = error ? located(error) : (state.frame?.header.trouble ?? "");
  byId("trouble").hidden = !trouble;
  setText(byId("trouble"), trouble);
  const list = byId("warnings");
  const warnings = state.results?.warnings ?? [];
  if (list.textContent !== warnings.join(""))
    list.replaceChildren(...warnings.map((text) => element("li", {}, text)));
}

export function startResults() {
  on("case", showDerived);
  on("case", showResults);
  onFrames(REFRESH_MS, showResults);
}
