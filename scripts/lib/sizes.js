// Prints what a visitor downloads, gzipped, and fails if any of it has grown past its limit.
import fs from "node:fs";
import { gzipSync } from "node:zlib";

const loader = ["roofline-playground.js"];
const figure = [...loader, "roofline-playground.light.js", "roofline-playground.light.wasm"];
const engine = ["roofline-playground.full.js", "roofline-playground.full.wasm"];
const page = [...loader, ...engine, "index.html", "page.js", "page.css", "icon.svg"];

/**
 * The budget, and for one that is missed, the size that it must not grow past.
 * @type {[string, string[], number, number?][]}
 */
const budgets = [
  ["Before a figure nears the viewport", loader, 10_000],
  ["All that one embedded figure needs", figure, 200_000],
  ["The whole playground", page, 300_000, 450_000],
];

const kilobytes = (/** @type {number} */ bytes) => (bytes / 1000).toFixed(1).padStart(6);

console.log("Gzipped size (level 9; a KB is 1,000 bytes)");
for (const [what, files, budget, ceiling = budget] of budgets) {
  const size = files.reduce(
    (sum, file) => sum + gzipSync(fs.readFileSync(`dist/${file}`), { level: 9 }).length,
    0,
  );
  const verdict =
    size > ceiling ? "  OVER BUDGET" : size > budget ? `  MISSED; held to ${ceiling / 1000}` : "";
  console.log(`  ${what.padEnd(36)}${kilobytes(size)} KB of ${budget / 1000}${verdict}`);
  if (size > ceiling) process.exitCode = 1;
}
