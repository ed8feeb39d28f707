// An analysis as a table for the terminal.

const PREFIXES = ["p", "n", "µ", "m", "", "k", "M", "G", "T", "P", "E"];

/** @param {number | null} value */
const plain = (value) =>
  value?.toLocaleString("en", { maximumSignificantDigits: value >= 1000 ? 4 : 3 }) ?? "-";

/**
 * @param {number | null} value
 * @param {string} unit
 */
function prefixed(value, unit) {
  if (value === null) return "-";
  const step = value ? Math.floor(Number(value.toExponential(2).split("e")[1]) / 3) : 0;
  const prefix = PREFIXES[step + 4];
  return prefix === undefined
    ? `${value.toExponential(2)} ${unit}`
    : `${(value / 1000 ** step).toPrecision(3)} ${prefix}${unit}`;
}

/**
 * A name must not move the cursor or colour the terminal.
 * @param {string} text
 */
const printable = (text) => text.replace(/\p{Cc}/gu, " ");

/** @param {string[][]} rows */
function aligned(rows) {
  const widths = rows[0].map((_, at) => Math.max(...rows.map((row) => row[at].length)));
  return rows
    .map((row) =>
      row
        .map((cell, at) => printable(cell).padEnd(widths[at]))
        .join("  ")
        .trimEnd(),
    )
    .join("\n");
}

/** @param {import("roofline-playground").Analysis} analysis */
export function table({ chips, ops, notes }) {
  const chipRows = chips.map((chip) => [
    chip.name,
    prefixed(chip.peak, "FLOP/s"),
    prefixed(chip.bandwidth, "B/s"),
    plain(chip.ridge),
  ]);
  const opRows = ops.flatMap((op) =>
    op.on.map(({ intensity, bound, limiter, seconds, fits, crossover }, at) => [
      op.name,
      chips[at].name,
      plain(intensity),
      bound ? `${bound} (${limiter})` : "cannot run",
      prefixed(seconds, "s"),
      fits ? "yes" : "no",
      crossover?.value ? `${crossover.parameter}=${crossover.value}` : crossover ? "never" : "-",
    ]),
  );
  return [
    aligned([["Chip", "Peak", "Bandwidth", "Ridge"], ...chipRows]),
    aligned([["Op", "Chip", "FLOP/byte", "Bound", "Time", "Fits", "Crossover"], ...opRows]),
    notes.map((note) => `Note: ${printable(note)}`).join("\n"),
  ]
    .join("\n\n")
    .trimEnd();
}
