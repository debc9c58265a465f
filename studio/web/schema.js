// What a case may hold, as the program's schema has it.

import { freeKey, settings } from "./edits.js";
import { startersFor } from "./starters.js";
import { choiceAt, dimensions, state, valueAt } from "./state.js";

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

/**
 * The schema has 0 for as many as the case has axes, and less for either two or three.
 * @type {(entry: SchemaKey, value?: unknown) => number}
 */
export function componentsOf({ components }, value) {
  const isFree = components < 0 && Array.isArray(value) && [2, 3].includes(value.length);
  return isFree ? value.length : components > 0 ? components : dimensions();
}

/** A starter with as many components as its key takes. @type {(entry: SchemaKey, value: unknown) => unknown} */
const fitted = (entry, value) =>
  entry.type === "vector" && Array.isArray(value)
    ? Array.from({ length: componentsOf(entry) }, (_, axis) => value[axis] ?? value.at(-1))
    : value;

/** Whether the case as it is written must have a key. @param {SchemaKey} entry */
export const isRequired = ({ required, given_by: giver }) =>
  required && !(giver && valueAt(giver.split(".")) !== undefined);

/**
 * Values for the keys that a table requires and lacks. A selector comes before the keys it selects.
 * @param {Key} table
 * @param {SchemaKey[]} entries
 * @param {Record<string, any>} given
 */
function completion(table, entries, given) {
  const starters = startersFor(table);
  /** @type {Record<string, any>} */
  const added = {};
  for (const entry of entries.filter(isRequired)) {
    const values = { ...given, ...added };
    const applies =
      !entry.selector || entry.selected.includes(String(values[entry.selector]).toLowerCase());
    if (!applies || [nameOf(entry), ...entry.alternatives].some((name) => name in values)) continue;
    const value = entry.type === "choice" ? entry.choices[0] : starters[nameOf(entry)];
    if (value !== undefined) added[nameOf(entry)] = fitted(entry, value);
  }
  return settings(table, added);
}

/**
 * Sets a key, removes those of its table that the new value rules out, and fills in those that it
 * calls for.
 * @type {(key: Key, entry: SchemaKey, value: unknown) => Change[]}
 */
export function setting(key, entry, value) {
  if (value === null) return [[key, null]];
  const table = key.slice(0, -1);
  const siblings = entriesIn(entry.pattern.split(".").slice(0, -1).join("."));
  const stays = (/** @type {SchemaKey} */ other) =>
    other.selector !== nameOf(entry) || other.selected.includes(String(value));
  const kept = siblings.filter(stays).map(nameOf);
  // An airfoil's file is no drawing, nor the other way round.
  const isNewShape = nameOf(entry) === "shape" && value !== choiceAt(key);
  // Nor has a box the size of a rectangle.
  const misfits = siblings.filter(stays).filter((other) => {
    const old = valueAt([...table, nameOf(other)]);
    return other.type === "vector" && Array.isArray(old) && old.length !== componentsOf(other, old);
  });
  const ruledOut = [
    ...entry.alternatives,
    ...(isNewShape ? ["path", ...misfits.map(nameOf)] : []),
    ...siblings.map(nameOf).filter((name) => !kept.includes(name)),
  ];
  const given = { ...valueAt(table), [nameOf(entry)]: value };
  for (const name of ruledOut) delete given[name];
  const calledFor = siblings.filter(({ selector }) => selector === nameOf(entry));
  return [
    [key, value],
    ...ruledOut.map((name) => /** @type {Change} */ ([[...table, name], null])),
    ...completion(table, calledFor, given),
  ];
}

/**
 * A new table in a group of named ones.
 * @type {(group: Key, pattern: string) => Change[]}
 */
export const newTable = (group, pattern) =>
  completion(freeKey(group, group.at(-1) ?? ""), entriesIn(pattern), {});
