// Measuring this machine for real. Nothing here asserts a speed: the benchmark does that.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import fs from "node:fs";
import { test } from "node:test";
import { pathToFileURL } from "node:url";
import { chromium } from "playwright-core";
import { analyze, measureDevice, runOp } from "../../pkg/roofline-playground.js";
import { answer, lessonReady } from "./course.js";
import { address, button, hash, host, newPage, open, PHONE, ready, sentence, value } from "./harness.js";

const QUICK = { seconds: 1, threads: 1 };
const OPS = [
  "triad(n=1001)",
  "dot(n=1001)",
  "stencil(n=11)",
  "softmax(rows=3,cols=101)",
  "matmul(m=13,k=300,n=21)",
];
const call = (page, name, ...values) =>
  page.evaluate(
    async ([name, values]) => (await import("./roofline-playground.js"))[name](...values),
    [name, values],
  );
const command = (...words) =>
  execFileSync("cli/roofline.js", ["measure", ...words], { encoding: "utf8", stdio: "pipe" });
const measured = (page) => button(page, "Run tuned").waitFor({ timeout: 180_000 });

async function assertIsDevice({ chips, cpu, notes }) {
  const [chip] = (await analyze({ chips: chips[0], dtype: "fp32" })).chips;
  assert.deepEqual([chip.peak, chip.bandwidth], [cpu.peaks.fp32, cpu.levels.at(-1).bandwidth]);
  assert.ok(cpu.samples[0].bytes <= 16_384 && cpu.samples.at(-1).bytes >= 2 ** 27);
  assert.ok(cpu.peaks.fp64 > 0 && cpu.spread > 0 && cpu.spread <= 1);
  assert.match(notes.join(" "), /native code with wider ones/);
}

test("Node measures a machine, tells its progress, and runs every op both ways", async () => {
  const shares = [];
  const device = await measureDevice({ seconds: 1, threads: 2, onProgress: (share) => shares.push(share) });
  await assertIsDevice(device);
  assert.deepEqual([device.cpu.threads, device.oneCore.threads, device.gpu, shares.at(-1)], [2, 1, null, 1]);
  assert.deepEqual(
    shares,
    shares.toSorted((a, b) => a - b),
  );
  for (const [at, op] of OPS.entries()) {
    const run = await runOp(op, { kernel: at % 2 ? "naive" : "tuned", threads: 1 });
    assert.equal((await analyze({ ops: run.op })).ops[0].measured, run.seconds);
  }
});

test("bad options are refused, and an abort rejects with its reason", async () => {
  await assert.rejects(measureDevice({ second: 1 }), /Unknown option “second”/);
  await assert.rejects(measureDevice({ seconds: "1" }), /must be of type number/);
  await assert.rejects(measureDevice({ threads: 0 }), /from 1 to 64/);
  await assert.rejects(runOp("triad(n=1)", { kernel: "fast" }), /naive/);
  await assert.rejects(runOp("triad(n=1);dot(n=1)"), /one op/);
  await assert.rejects(runOp("triad(n=1G)"), /limit here/);
  const stop = new AbortController();
  await assert.rejects(
    measureDevice({ signal: stop.signal, onProgress: () => stop.abort("enough") }),
    /^enough$/,
  );
  await assert.rejects(
    runOp("square_matmul(n=2000)", { kernel: "naive", signal: AbortSignal.timeout(200) }),
    { name: "TimeoutError" },
  );
});

test("the command prints a table, or JSON, and runs an op", async () => {
  assert.match(
    command("--seconds", "1", "--threads", "1"),
    /^CPU, on one thread\n {2}fp32 peak +[\d.]+ .FLOP\/s[^]*\nchips=cpu\(/,
  );
  assert.match(
    JSON.parse(command("dot(n=64)", "--json", "--threads", "1")).op,
    /^dot\(n=64,dtype=fp32,seconds=/,
  );
  assert.throws(() => command("--seconds", "soon"), { status: 1, stderr: /seconds is a number/ });
  assert.throws(() => command("--kernel", "naive"), { status: 2 });
});

test("only one build has fused multiply-adds, and the scalar peaks stay scalar in both", () => {
  for (const [build, isFused] of [
    ["kernels", false],
    ["kernels-fma", true],
  ]) {
    const text = execFileSync("node_modules/.bin/wasm-dis", [`pkg/roofline-playground.${build}.wasm`], {
      encoding: "utf8",
      maxBuffer: 1e8,
    });
    assert.equal(text.includes("relaxed_madd"), isFused);
    const count = (body, instruction) => body.split(`(${instruction}\n`).length - 1;
    for (const type of ["f32", "f64"]) {
      const scalar = text
        .split("\n (func ")
        .filter((body) => count(body, `${type}.mul`) >= 48 && !/x[24]\.mul/.test(body));
      assert.equal(scalar.length, 2, `${build}, ${type}`);
    }
  }
});

test("the view measures only when asked, stops, and then runs the op that was dragged", async (t) => {
  const page = await open(t, "view=device");
  const before = await hash(page);
  assert.match(await sentence(page), /Example CPU/);
  assert.equal(page.workers().length, 0);
  await button(page, "Measure this machine").click();
  const worker = page.workers()[0] ?? (await page.waitForEvent("worker"));
  await Promise.all([new Promise((done) => worker.once("close", done)), button(page, "Stop").press("Enter")]);
  await button(page, "Measure this machine").waitFor();
  assert.equal(await hash(page), before);
  await page.keyboard.press("Enter");
  await measured(page);
  assert.match(await hash(page), /chips=cpu\(bandwidth=.*fp32_peak=.*spread=.*samples=.*\),v5e,v6e&/);
  await page.getByRole("slider").press("PageDown");
  assert.equal(await value(page), 32);
  for (const kernel of ["naive", "tuned"]) {
    await button(page, `Run ${kernel}`).click();
    await page.locator(".sentence", { hasText: `The ${kernel} run took` }).waitFor();
  }
  const [link, said] = [await hash(page), await sentence(page)];
  await page.reload();
  await measured(await ready(page));
  const other = await open(t, link);
  assert.deepEqual([await sentence(page), await sentence(other)], [said, said]);
  assert.match(
    await other.locator(".device-actions").innerText(),
    /^Measure this machine\s+This roof was measured in another browser/,
  );
  await button(page, "Model").click();
  assert.match(await sentence(page), /Measured CPU/);
});

test("a hidden tab stops it with a message, and so does leaving the view, without one", async (t) => {
  const page = await open(t, "view=device", PHONE);
  const setHidden = (value) =>
    page.evaluate((value) => {
      Object.defineProperty(document, "hidden", { value, configurable: true });
      document.dispatchEvent(new Event("visibilitychange"));
    }, value);
  await button(page, "Measure this machine").tap();
  await setHidden(true);
  assert.match(await page.locator(".device-actions .error").innerText(), /tab was hidden/);
  await setHidden(false);
  const [worker] = await Promise.all([
    page.waitForEvent("worker"),
    button(page, "Measure this machine").tap(),
  ]);
  await Promise.all([
    new Promise((done) => worker.once("close", done)),
    page.getByLabel("View", { exact: true }).selectOption("roofline"),
  ]);
  assert.doesNotMatch(await hash(page), /cpu/);
});

test("a coarse clock, and a page that allows no workers, are named", async (t) => {
  const coarse = `const fine = performance.now.bind(performance); performance.now = () => Math.floor(fine() / 20) * 20;`;
  const body = coarse + fs.readFileSync("dist/roofline-playground.kernels.js", "utf8");
  const page = await host(t, "", {
    before: (page) =>
      page
        .context()
        .route("**/*.kernels.js", (route) => route.fulfill({ body, contentType: "text/javascript" })),
  });
  await assert.rejects(call(page, "measureDevice", QUICK), /steps of 20 ms/);
  const strict = await host(t, "", { headers: { "content-security-policy": "worker-src 'none'" } });
  await assert.rejects(call(strict, "runOp", OPS[0]), /does not allow the workers/);
});

test("the single script runs every op from disk, with fused multiply-adds", async (t) => {
  const page = await newPage(t, { offline: true });
  await page.goto(pathToFileURL("pkg/gallery.html").href);
  await page.addScriptTag({ path: "pkg/roofline-playground.standalone.js" });
  for (const op of OPS) {
    const run = await page.evaluate(
      (op) => window.RooflinePlayground.runOp(op, { threads: 1 }),
      op.replace(")", ",dtype=fp64)"),
    );
    assert.match(run.op, /dtype=fp64,seconds=/);
  }
});

test("WebGPU's software adapter is measured and named as one, and any other adapter becomes a chip", async (t) => {
  const browser = await chromium.launch({
    executablePath: process.env.ROOFLINE_BROWSER,
    args: ["--disable-background-networking", "--enable-unsafe-webgpu", "--use-webgpu-adapter=swiftshader"],
  });
  t.after(() => browser.close());
  const page = await browser.newPage();
  await page.goto(address);
  const device = await call(page, "measureDevice", QUICK);
  await assertIsDevice(device);
  assert.match(device.gpu?.name ?? device.notes.join(), /^Software adapter \(.*swiftshader/i);
  assert.ok(
    device.gpu.isSoftware &&
      device.gpu.peaks.fp32 > 0 &&
      device.gpu.bandwidth > 0 &&
      device.chips.length === 1,
  );
  await page.evaluate(() => {
    Object.defineProperty(GPUAdapter.prototype, "info", {
      value: { description: "Made-up GPU", isFallbackAdapter: false },
    });
    Object.defineProperty(GPUAdapter.prototype, "limits", {
      value: { maxStorageBufferBindingSize: 2 ** 20 },
    });
  });
  const { chips, gpu } = await call(page, "measureDevice", QUICK);
  assert.deepEqual(
    [gpu.name, (await analyze({ chips: chips[1] })).chips[0].bandwidth],
    ["Made-up GPU", gpu.bandwidth],
  );
});

test("the lesson goes from a guess to two runs on this machine, and survives a reload", async (t) => {
  const page = await open(t, "lesson=device");
  await lessonReady(page);
  const [predict, reuse] = ["predict", "reuse"].map((id) => page.locator(`#${id}`));
  assert.equal(await button(page, "Measure this machine").count(), 0);
  await page.getByLabel(/Your guess at its ridge/).fill("9000");
  await button(page, "Keep my guess").click();
  assert.equal(await predict.isVisible(), false);
  await button(page, "Measure this machine").click();
  await page
    .getByText(/You guessed 9,000\. The ridge of Measured CPU is .*× lower/)
    .waitFor({ timeout: 180_000 });
  await lessonReady(page);
  assert.equal(
    await answer(
      predict,
      "type",
      `${await predict.evaluate((task) => task.analysis.ops[0].on[0].seconds)} s`,
    ),
    "right",
  );
  await button(page, "Run naive").click();
  await page.getByText("run took").first().waitFor();
  assert.equal(await answer(reuse, "type", "1/4"), "right");
  await button(page, "Run tuned").last().click();
  const last = page
    .locator("[data-device=runs]")
    .last()
    .locator(".sentence", { hasText: /naive run.*tuned run/ });
  const said = await last.innerText();
  await page.reload();
  assert.equal(await last.innerText(), said);
});
