// One key of the case, as a row of the form.

import { element, setText } from "./dom.js";
import { edit } from "./link.js";
import { inWords } from "./notices.js";
import { parseNumber } from "./numbers.js";
import { componentsOf, nameOf, setting } from "./schema.js";
import { isSameKey, on, state, valueAt } from "./state.js";

/**
 * @typedef {object} Control
 * @property {(HTMLInputElement | HTMLSelectElement)[]} inputs
 * @property {(value: any) => void} show takes undefined for a key that is not given
 * @property {() => unknown} read gives null for none, and undefined for one half typed. Throws Error.
 */

/** As a case spells it. @type {(value: any) => string} */
function spelt(value) {
  if (Array.isArray(value)) return `[${value.map(spelt).join(", ")}]`;
  if (!(value instanceof Object)) return String(value ?? "");
  return `{ ${Object.entries(value)
    .map(([name, each]) => `${name} = ${spelt(each)}`)
    .join(", ")} }`;
}

/** @type {(text: string, entry: SchemaKey) => unknown} */
function scalarOf(text, { type }) {
  if (type === "text" || text === "inf") return text;
  const number = parseNumber(text);
  if (Number.isFinite(number)) return number;
  if (type.endsWith("formula")) return text;
  if (["integer", "number", "vector"].includes(type))
    throw new Error("Write a number, like 0.25 or 1e-3.");
  return { toml: text };
}

/** @type {(entry: SchemaKey, count: number) => Control} */
function typed(entry, count) {
  const inputs = Array.from({ length: count }, () =>
    element("input", { spellcheck: false, autocomplete: "off" }),
  );
  /** @type {(value: any, n: number) => string} */
  const textOf = (value, n) => spelt(count > 1 && Array.isArray(value) ? value[n] : value);
  return {
    inputs,
    show(value) {
      inputs.forEach((input, n) => {
        input.placeholder = textOf(entry.fallback, n) || (count > 1 ? "xyz"[n] : entry.absent);
        // What is being typed stays, unless the case itself has changed here.
        if (input.defaultValue !== textOf(value, n))
          input.value = input.defaultValue = textOf(value, n);
      });
    },
    read() {
      if (inputs.every(({ value }) => !value.trim())) return null;
      const texts = inputs.map(({ value }, n) => value.trim() || textOf(entry.fallback, n));
      if (texts.includes("")) return undefined;
      return count > 1 ? texts.map((text) => scalarOf(text, entry)) : scalarOf(texts[0], entry);
    },
  };
}

/** @type {(entry: SchemaKey) => Control} */
function chosen(entry) {
  const isBoolean = entry.type === "boolean";
  const choices = isBoolean ? ["true", "false"] : entry.choices;
  const unset = element(
    "option",
    { value: "" },
    entry.fallback === null ? "" : `default: ${entry.fallback}`,
  );
  const list = element(
    "select",
    {},
    unset,
    ...choices.map((choice) => element("option", {}, choice)),
  );
  return {
    inputs: [list],
    show(value) {
      list.value = spelt(value).toLowerCase();
      list.classList.toggle("unset", value === undefined);
    },
    read: () => (list.value === "" ? null : isBoolean ? list.value === "true" : list.value),
  };
}

/** @type {(entry: SchemaKey) => Control} */
function ticked(entry) {
  const inputs = entry.choices.map((value) => element("input", { type: "checkbox", value }));
  return {
    inputs,
    show(value) {
      const listed = [value ?? entry.fallback].flat().map((choice) => spelt(choice).toLowerCase());
      for (const input of inputs) input.checked = listed.includes(input.value);
    },
    read: () => inputs.filter(({ checked }) => checked).map(({ value }) => value),
  };
}

/** @type {(key: Key, entry: SchemaKey) => number} */
export const inputsFor = (key, entry) =>
  entry.type.startsWith("vector") ? componentsOf(entry, valueAt(key)) : 1;

/** @type {(key: Key, entry: SchemaKey) => Control} */
function controlOf(key, entry) {
  if (entry.type === "choices") return ticked(entry);
  if (entry.type === "choice" || entry.type === "boolean") return chosen(entry);
  return typed(entry, inputsFor(key, entry));
}

/** @type {(name: string) => string} */
export const labelOf = (name) => name[0].toUpperCase() + name.slice(1).replaceAll("_", " ");

let rowsMade = 0;
/** After each, every row goes back to what the case has. */
let drops = 0;
on("dropped", () => ++drops);

/** @type {(key: Key, entry: SchemaKey) => FormPart} */
export function fieldRow(key, entry) {
  const control = controlOf(key, entry);
  const id = `field-${++rowsMade}`;
  const label = element(
    "label",
    { htmlFor: id },
    labelOf(nameOf(entry)),
    element("small", {}, entry.unit),
  );
  const problem = element("p", { id: `${id}-problem`, className: "problem" });
  const inputs = control.inputs.map((input, n) => {
    const isTick = input.type === "checkbox";
    input.name = key.join(".");
    input.setAttribute("aria-describedby", problem.id);
    if (control.inputs.length > 1)
      input.ariaLabel = `${labelOf(nameOf(entry))} ${isTick ? input.value : "xyz"[n]}`;
    else input.id = id;
    return isTick ? element("label", {}, input, input.value) : input;
  });
  const node = element(
    "div",
    { className: "field", title: entry.description },
    label,
    element("div", {}, ...inputs),
    problem,
  );

  /** @param {string} text */
  const complain = (text) => {
    setText(problem, text);
    for (const input of control.inputs) input.ariaInvalid = String(text !== "");
  };
  let mistake = "";
  node.onchange = () => {
    try {
      const value = control.read();
      mistake = value === undefined ? "Fill in each component." : "";
      if (!mistake) edit(() => setting(key, entry, value));
    } catch (error) {
      mistake = /** @type {Error} */ (error).message;
    }
    complain(mistake);
  };
  let [shownValue, seenDrops] = ["", drops];
  return {
    node,
    refresh() {
      const { error } = state.case;
      const isReset = seenDrops !== drops;
      if (isReset || shownValue !== spelt(valueAt(key))) mistake = "";
      [shownValue, seenDrops] = [spelt(valueAt(key)), drops];
      for (const input of control.inputs) {
        if (isReset && input instanceof HTMLInputElement) input.value = input.defaultValue;
      }
      control.show(valueAt(key));
      complain(
        mistake || (error && isSameKey(error.key?.slice(0, key.length), key) ? inWords(error) : ""),
      );
    },
  };
}
