// What a case may hold, as the program's schema has it.

import { freeKey } from "./edits.js";
import { tidy } from "./numbers.js";
import { choiceAt, solver, state, valueAt } from "./state.js";

/** @type {(entry: SchemaKey) => string} */
export const nameOf = ({ pattern }) => pattern.slice(pattern.lastIndexOf(".") + 1);

/** @type {(pattern: string) => SchemaKey[]} */
export function entriesIn(pattern) {
  const entries = state.schemas[choiceAt(["solver"])] ?? [];
  return entries.filter((entry) => entry.pattern === (pattern && `${pattern}.`) + nameOf(entry));
}

/** @type {(entry: SchemaKey, table: Key) => boolean} */
export const appliesIn = (entry, table) =>
  !entry.selector || entry.selected.includes(choiceAt([...table, entry.selector]));

/** @type {(entry: SchemaKey) => number} */
export const componentsOf = (entry) => entry.components || (solver() === "wind" ? 3 : 2);

/**
 * Sets a key, and removes those of its table that the new value rules out.
 * @type {(key: Key, entry: SchemaKey, value: unknown) => Change[]}
 */
export function setting(key, entry, value) {
  if (value === null) return [[key, null]];
  const table = key.slice(0, -1);
  const siblings = entriesIn(entry.pattern.split(".").slice(0, -1).join("."));
  const stays = (/** @type {SchemaKey} */ other) =>
    other.selector !== nameOf(entry) || other.selected.includes(String(value));
  const kept = siblings.filter(stays).map(nameOf);
  const ruledOut = [
    ...entry.alternatives,
    ...siblings.map(nameOf).filter((name) => !kept.includes(name)),
  ];
  return [
    [key, value],
    ...ruledOut.map((name) => /** @type {Change} */ ([[...table, name], null])),
  ];
}

/** Something to begin with, for a key that is required. @param {SchemaKey} entry */
function starterOf(entry) {
  const size = state.model?.size ?? valueAt(["domain", "size"]) ?? [];
  const share = { center: 0.5, at: 0.5, size: 0.1 }[nameOf(entry)] ?? 0;
  if (entry.type !== "vector") return entry.choices[0] ?? 0;
  return Array.from({ length: componentsOf(entry) }, (_, axis) => tidy(share * size[axis]) || 0);
}

/**
 * A new table in a group of named ones.
 * @type {(group: Key, pattern: string) => Change[]}
 */
export function newTable(group, pattern) {
  const key = freeKey(group, group.at(-1) ?? "");
  const required = entriesIn(pattern).filter((entry) => entry.required && !entry.selector);
  return required.map((entry) => [[...key, nameOf(entry)], starterOf(entry)]);
}
