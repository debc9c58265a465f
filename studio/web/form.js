// The case as a tree of tables, built from the schema. A closed table has no rows yet.

import { arrange, button, byId, element, setText } from "./dom.js";
import { fieldRow, inputsFor, labelOf } from "./fields.js";
import { edit } from "./link.js";
import { inWords } from "./notices.js";
import { partWith } from "./parts.js";
import { ask } from "./questions.js";
import { appliesIn, entriesIn, nameOf, newTable, isRequired } from "./schema.js";
import { duplicateSelection, releaseSelection, removeSelection } from "./selecting.js";
import { isSameKey, notify, on, select, solver, state, valueAt } from "./state.js";

/** Which the next refresh opens, with the tables that lead to it. @type {Key | undefined} */
let revealed;

/** @type {(key: Key | undefined, start: Key) => boolean} */
const startsWith = (key, start) => isSameKey(key?.slice(0, start.length), start);

/** @param {Key} key */
const namesIn = (key) =>
  typeof valueAt(key) === "object" && !Array.isArray(valueAt(key)) ? Object.keys(valueAt(key)) : [];

/** @param {Key} key */
async function rename(key) {
  const name = await ask("New name", "Rename", key.at(-1));
  if (!name || name === key.at(-1)) return;
  edit(() => {
    const others = namesIn(key.slice(0, -1)).filter((other) => other !== key.at(-1));
    if (others.some((other) => other.toLowerCase() === name.toLowerCase())) {
      notify(`The name "${name}" is taken. Choose another.`);
      return [];
    }
    if (isSameKey(state.selection, key)) state.selection = [key[0], name];
    return [[key, { name }]];
  });
}

/** @type {(key: Key, isNamed: boolean) => FormPart} */
function actionsOf(key, isNamed) {
  /** @type {(action: () => void) => () => void} */
  const onPart = (action) => () => {
    select(key);
    action();
  };
  const remove = button("Delete", () =>
    partWith(key) ? onPart(removeSelection)() : edit(() => [[key, null]]),
  );
  const naming = button("Rename", () => rename(key));
  const copy = button("Duplicate", onPart(duplicateSelection));
  const release = button("Make movable", onPart(releaseSelection));
  const node = element("div", { className: "actions" }, naming, copy, release, remove);
  return {
    node,
    refresh() {
      naming.hidden = !isNamed;
      copy.hidden = !partWith(key);
      release.hidden =
        copy.hidden ||
        key[0] !== "body" ||
        solver() !== "lattice" ||
        namesIn(key).includes("motion");
    },
  };
}

/** @type {(node: HTMLElement) => FormPart} */
const fixed = (node) => ({ node, refresh() {} });

/** @type {(key: Key) => FormPart} */
function strayRow(key) {
  const remove = button("Remove", () => edit(() => [[key, null]]));
  return fixed(
    element("div", { className: "field stray" }, element("span", {}, key.at(-1) ?? ""), remove),
  );
}

/** @typedef {[string, () => FormPart]} Plan what tells a part from its siblings, and what makes it */

/** @type {(group: Key, entry: SchemaKey) => Plan[]} */
function planGroup(group, entry) {
  const hasFreeNames = entry.choices.length === 0;
  const add = () =>
    edit(() => {
      const changes = newTable(group, entry.pattern);
      revealed = changes[0]?.[0];
      return changes;
    });
  /** @type {Plan[]} */
  const tables = [...new Set([...entry.choices, ...namesIn(group)])].map((name) => [
    `table ${name}`,
    () => section([...group, name], entry),
  ]);
  const adder = () =>
    fixed(element("div", { className: "actions" }, button(`Add a ${group.at(-1)}`, add)));
  return hasFreeNames ? [...tables, ["add", adder]] : tables;
}

/** @type {(key: Key, table: SchemaKey | undefined) => Plan[]} */
function planTable(key, table) {
  const all = entriesIn(table?.pattern ?? "");
  if (all.length > 0 && nameOf(all[0]) === "*") return planGroup(key, all[0]);
  const entries = all.filter((entry) => appliesIn(entry, key));
  // The top level's own keys are the least used, and the gallery chooses the solver.
  const listed = table
    ? entries
    : entries
        .filter(({ type }) => type === "table")
        .concat(entries.filter(({ pattern }) => pattern === "precision"));
  /** @type {Plan[]} */
  const plans = listed.map((entry) => [
    `entry ${all.indexOf(entry)} of ${inputsFor([...key, nameOf(entry)], entry)}`,
    () => (entry.type === "table" ? section : fieldRow)([...key, nameOf(entry)], entry),
  ]);
  for (const name of all.length > 0 ? namesIn(key) : []) {
    if (!entries.map(nameOf).includes(name))
      plans.push([`stray ${name}`, () => strayRow([...key, name])]);
  }
  const isNamed = table?.pattern.endsWith("*") === true && table.choices.length === 0;
  if (table && !isRequired(table) && namesIn(key).length > 0)
    plans.push(["actions", () => actionsOf(key, isNamed)]);
  return plans;
}

/** Parts that stay in the plan are kept, with their focus. @type {(key: Key, table?: SchemaKey) => FormPart} */
function contents(key, table) {
  const node = element("div");
  /** @type {Map<string, FormPart>} */
  let parts = new Map();
  return {
    node,
    refresh() {
      parts = new Map(planTable(key, table).map(([id, make]) => [id, parts.get(id) ?? make()]));
      arrange(
        node,
        [...parts.values()].map((part) => part.node),
      );
      for (const part of parts.values()) part.refresh();
    },
  };
}

/** A word on what a closed table holds. @type {(key: Key, table: SchemaKey) => string} */
function gistOf(key, table) {
  const [first] = entriesIn(table.pattern);
  if (nameOf(first) === "*")
    return first.choices.length === 0 ? String(namesIn(key).length || "") : "";
  return first.required && first.type === "choice"
    ? String(valueAt([...key, nameOf(first)]) ?? "")
    : "";
}

/** @type {(key: Key, table: SchemaKey) => FormPart} */
function section(key, table) {
  const inside = contents(key, table);
  const gist = element("small");
  const title = nameOf(table) === "*" ? (key.at(-1) ?? "") : labelOf(nameOf(table));
  const summary = element("summary", { title: table.description }, title, gist);
  const problem = element("p", { className: "problem" });
  const node = element(
    "details",
    { open: table.pattern === "fluid" },
    summary,
    problem,
    inside.node,
  );
  node.ontoggle = () => node.open && inside.refresh();
  summary.onclick = () => {
    if (!node.open && partWith(key)) setTimeout(select, 0, key);
  };
  return {
    node,
    refresh() {
      const { error } = state.case;
      node.open ||= startsWith(revealed, key);
      node.classList.toggle("selected", isSameKey(key, state.selection));
      node.classList.toggle("wrong", startsWith(error?.key, key));
      setText(gist, gistOf(key, table));
      setText(problem, error && isSameKey(error.key, key) ? inWords(error) : "");
      if (node.open) inside.refresh();
    },
  };
}

export function startForm() {
  const form = byId("form");
  let root = contents([]);
  /** @param {Key | undefined} key @param {string} selector of what to bring into view */
  const refresh = (key, selector) => {
    revealed ??= key;
    root.refresh();
    arrange(form, [root.node]);
    if (revealed) form.querySelector(selector)?.scrollIntoView({ block: "nearest" });
    revealed = undefined;
  };
  /** Each is brought into view once, so that the user can scroll away from it. */
  let shownSelection = state.selection;
  let shownError = "";
  on("document", () => (root = contents([])));
  on(["case", "selection", "dropped"], () => {
    const error = state.case.error ? inWords(state.case.error) : "";
    const isNewSelection =
      valueAt(state.selection ?? []) && !isSameKey(shownSelection, state.selection);
    if (error && error !== shownError) refresh(state.case.error?.key, ".problem:not(:empty)");
    else refresh(isNewSelection ? state.selection : undefined, ".selected");
    shownError = error;
    if (isNewSelection) shownSelection = state.selection;
  });
}
