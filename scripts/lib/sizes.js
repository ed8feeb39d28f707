// Prints what a visitor downloads, gzipped, and fails if any of it has grown past its limit.
import fs from "node:fs";
import { gzipSync } from "node:zlib";

/** @param {string} name */
const entryPoint = (name) => [`roofline-playground.${name}.js`, `roofline-playground.${name}.wasm`];
const loader = ["roofline-playground.js"];

/** @type {[what: string, files: string[], budget: number][]} */
const budgets = [
  ["Before a figure nears the viewport", loader, 5_000],
  ["An embedded Roofline figure", [...loader, ...entryPoint("light")], 300_000],
  [
    "The playground's first screen",
    [...loader, ...entryPoint("page"), "index.html", "page.js", "page.css", "icon.svg"],
    370_000,
  ],
  ["Then, for any other view or a task", entryPoint("full"), 805_000],
  ["Then, for the lessons", ["roofline-playground.lessons.js"], 15_000],
  ["Then, for a file", ["roofline-playground.files.js", ...entryPoint("reader")], 580_000],
  [
    "Then, to measure a machine",
    ["roofline-playground.kernels.js", "roofline-playground.kernels-fma.wasm"],
    40_000,
  ],
];

const kilobytes = (/** @type {number} */ bytes) => (bytes / 1000).toFixed(1).padStart(6);

console.log("Gzipped size (level 9; a KB is 1,000 bytes)");
for (const [what, files, budget] of budgets) {
  const size = files.reduce(
    (sum, file) => sum + gzipSync(fs.readFileSync(`dist/${file}`), { level: 9 }).length,
    0,
  );
  const verdict = size > budget ? "  OVER BUDGET" : "";
  console.log(`  ${what.padEnd(36)}${kilobytes(size)} KB of ${budget / 1000}${verdict}`);
  if (size > budget) process.exitCode = 1;
}
