/**
 * @param {number | null | undefined} value
 * @param {number} [digits] significant
 */
export function shown(value, digits = 4) {
  if (typeof value !== "number" || !Number.isFinite(value)) return "–";
  const size = Math.abs(value);
  const isPlain = size === 0 || (size >= 1e-3 && size < 1e7);
  const rounded = Number(value.toPrecision(digits));
  const text = isPlain ? String(rounded) : rounded.toExponential().replace("+", "");
  return text.replaceAll("-", "−");
}

/**
 * With a prefix such as k or m, whichever leaves the fewest digits.
 * @param {number | null | undefined} value
 * @param {string} unit
 */
export function prefixed(value, unit) {
  if (!value || !Number.isFinite(value)) return `${shown(value)} ${unit}`;
  const power = clamp(Math.floor(Math.log10(Math.abs(value)) / 3 + 1e-9), -2, 3);
  return `${shown(value / 1000 ** power, 3)} ${["µ", "m", "", "k", "M", "G"][power + 2]}${unit}`;
}

/**
 * A number as it is typed, also with a decimal comma. 1,000 is ambiguous, so it is none.
 * @param {string} text
 */
export function parseNumber(text) {
  const plain = text.trim().replaceAll("−", "-");
  if (/^[-+]?[1-9]\d{0,2},\d{3}$/.test(plain)) return NaN;
  return /^[-+]?[\d.,]+(e[-+]?\d+)?$/i.test(plain) ? Number(plain.replace(",", ".")) : NaN;
}

/**
 * @param {number} value
 * @param {number} low
 * @param {number} high
 */
export const clamp = (value, low, high) => Math.min(Math.max(value, low), high);

/**
 * Without the noise of binary arithmetic, as it is to stand in a case.
 * @param {number} value
 */
export const tidy = (value) => Number(value.toPrecision(10));

/**
 * @param {number} value
 * @param {number} step
 */
export const roundTo = (value, step) => tidy(Math.round(value / step) * step);

/**
 * The least round number that is at least `size`.
 * @param {number} size
 * @param {number[]} [digits] that count as round
 */
export function roundUp(size, digits = [1, 2, 5]) {
  const decade = 10 ** Math.floor(Math.log10(size));
  return tidy((digits.find((digit) => digit * decade >= 0.999 * size) ?? 10) * decade);
}
