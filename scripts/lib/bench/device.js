// The measuring kernels in Chromium, beside native code and other wasm matmuls. They take turns, so that noise meets them all.
import { build } from "esbuild";
import { execFileSync } from "node:child_process";
import fs from "node:fs";
import os from "node:os";
import { chromium } from "playwright-core";
import { serve } from "../../../cli/server.js";

const ROUNDS = Number(process.env.BENCH_ROUNDS ?? 5);
const RIVALS = process.env.ROOFLINE_RIVALS ?? "";
const SIDE = 1024;

await build({
  entryPoints: ["scripts/lib/bench/rivals.js"],
  nodePaths: [`${RIVALS}/node_modules`],
  bundle: true,
  format: "esm",
  outdir: RIVALS,
});
fs.writeFileSync(`${RIVALS}/index.html`, '<script type="module" src="rivals.js"></script>');
const [site, rivals] = [await serve("dist", 0), await serve(RIVALS, 0)];
const browser = await chromium.launch({
  executablePath: process.env.ROOFLINE_BROWSER,
  args: ["--disable-background-networking"],
});
const [ours, theirs] = [await browser.newPage(), await browser.newPage()];
await ours.goto(`${site.address}gallery.html`);
await theirs.goto(rivals.address);

/** @type {(name: string, ...values: unknown[]) => Promise<any>} */
const call = (name, ...values) =>
  ours.evaluate(async ({ address, name, values }) => (await import(address))[name](...values), {
    address: `${site.address}roofline-playground.js`,
    name,
    values,
  });

/** By the number of threads, and then by what was measured. @type {Record<number, Record<string, number[]>>} */
const samples = {};
let bits = 0;
for (let round = 0; round < ROUNDS; round++) {
  const began = performance.now();
  /** @type {import("roofline-playground").DeviceReport} */
  const device = await call("measureDevice", { gpu: false });
  console.log(`Round ${round + 1}: the survey took ${((performance.now() - began) / 1000).toFixed(1)} s`);
  for (const { threads, peaks, levels } of new Map(
    [device.oneCore, device.cpu].map((cpu) => [cpu.threads, cpu]),
  ).values()) {
    const native = JSON.parse(
      execFileSync("target/kernels/examples/native", [`${threads}`], { encoding: "utf8" }),
    );
    const rate = async (/** @type {string} */ op, /** @type {number} */ work, kernel = "tuned") =>
      work / (await call("runOp", op, { threads, kernel })).seconds;
    const rates = {
      bandwidth: levels.at(-1)?.bandwidth,
      triad: await rate(`triad(n=${2 ** 24},dtype=fp64)`, 24 * 2 ** 24),
      "native triad": native.triad,
      peak: peaks.fp32,
      "native peak, 128 bits": native.peak,
      "native peak, widest": native.widest,
      "tuned matmul": await rate(`square_matmul(n=${SIDE})`, 2 * SIDE ** 3),
      "naive matmul, 512": await rate("square_matmul(n=512)", 2 * 512 ** 3, "naive"),
      ...(threads === 1 && (await theirs.evaluate((n) => Reflect.get(globalThis, "rates")(n), SIDE))),
    };
    bits = native.bits;
    for (const [name, value] of Object.entries(rates))
      ((samples[threads] ??= {})[name] ??= []).push(value / 1e9);
  }
}
console.log(
  `\nChromium ${browser.version()}, ${os.cpus().length} × ${os.cpus()[0].model}, whose widest vectors have ${bits} bits.`,
);
await browser.close();
for (const { server } of [site, rivals]) server.close();

const median = (/** @type {number[]} */ values) => values.toSorted((a, b) => a - b)[values.length >> 1];
/** @type {[ours: string, other: string, least?: number][]} */
const RATIOS = [
  ["bandwidth", "native triad", 0.9],
  ["triad", "native triad", 0.9],
  ["peak", "native peak, 128 bits", 0.9],
  ["peak", "native peak, widest"],
  ["tuned matmul", "peak", 0.6],
];
for (const [threads, rates] of Object.entries(samples)) {
  console.log(`\nThreads: ${threads}. In GB/s and GFLOP/s, medians of ${ROUNDS} rounds, and their range.`);
  for (const [name, values] of Object.entries(rates))
    console.log(
      `  ${name.padEnd(26)}${median(values).toFixed(1)} (${Math.min(...values).toFixed(1)}–${Math.max(...values).toFixed(1)})`,
    );
  for (const [name, other, least] of RATIOS) {
    const ratio = median(rates[name]) / median(rates[other]);
    const verdict = least === undefined ? "" : ratio >= least ? "met" : "MISSED";
    console.log(
      `${verdict.padEnd(8)}${name} is ${ratio.toFixed(2)} of ${other}${least ? `; at least ${least}` : ""}`,
    );
  }
}
