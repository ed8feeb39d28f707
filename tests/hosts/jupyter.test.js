// The example notebook, in a real JupyterLab and through nbconvert.
import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { randomUUID } from "node:crypto";
import { on } from "node:events";
import fs from "node:fs";
import { test } from "node:test";
import { setTimeout } from "node:timers/promises";
import { centre, dragWithMouse, newPage } from "../browser/harness.js";
import { run, scratch, write } from "../browser/scratch.js";
import { copyOf } from "./site.js";

const MOST_ADDED = 300_000;

/** Returns the notebook's address. */
async function startLab(t, folder) {
  const [token, home] = [randomUUID(), scratch(t)];
  write(home, {
    // Otherwise it asks to fetch news, and draws only the cells that are in view.
    "lab/user-settings/@jupyterlab/apputils-extension/notification.jupyterlab-settings":
      '{"fetchNews":"false","checkForUpdates":false}',
    "lab/user-settings/@jupyterlab/notebook-extension/tracker.jupyterlab-settings":
      '{"windowingMode":"none"}',
  });
  const options = [
    "--no-browser",
    "--allow-root",
    "--ip=127.0.0.1",
    "--expose-app-in-browser",
    "--LabApp.extension_manager=readonly",
  ];
  const lab = spawn("jupyter-lab", options, {
    cwd: folder,
    env: { ...process.env, JUPYTER_TOKEN: token, JUPYTER_CONFIG_DIR: home, JUPYTER_RUNTIME_DIR: home },
  });
  t.after(() => lab.kill());
  for await (const [text] of on(lab.stderr, "data", { close: ["end"] })) {
    const origin = String(text).match(/http:\/\/127\.0\.0\.1:\d+/)?.[0];
    if (!origin) continue;
    // It prints its address before it listens there.
    while (!(await fetch(`${origin}/api`).catch(() => null))) {
      assert.equal(lab.exitCode ?? lab.signalCode, null, "JupyterLab stopped");
      await setTimeout(100);
    }
    return `${origin}/lab/tree/roofline.ipynb?token=${token}`;
  }
  assert.fail("JupyterLab did not start");
}

test("in JupyterLab a figure is live, a drag comes back, and the saved notebook is small", async (t) => {
  const page = await newPage(t);
  const folder = copyOf(t, "jupyter");
  await page.goto(await startLab(t, folder));
  const command = (name) =>
    page.evaluate((name) => window.jupyterapp.commands.execute(name).then(() => {}), name);
  await page.getByText(/Python 3.*Idle/).waitFor();
  await command("notebook:run-all-cells");
  await page.getByText("Intensity: 404", { exact: true }).waitFor();

  const figure = page.locator("roofline-playground").first();
  await figure.scrollIntoViewIfNeeded();
  const slider = figure.getByRole("slider");
  const from = await centre(slider);
  await dragWithMouse(page, from, { x: from.x - 150 });
  await page.keyboard.press("ArrowDown");
  const m = Number(await slider.getAttribute("aria-valuenow"));
  assert.ok(m < 200);
  assert.equal(await figure.getByRole("link").count(), 0);

  const cell = page.locator(".jp-Cell .cm-content").nth(1);
  await cell.click();
  await command("notebook:run-cell");
  // 2·m·k·n FLOPs, over two bytes for each of m·k + k·n + m·n numbers.
  await page.getByText(`Intensity: ${Math.round((m * 8192) / (2 * m + 8192))}`, { exact: true }).waitFor();
  await figure.getByRole("button", { name: "Undo" }).waitFor();

  await cell.fill('figure.scenario = "chips=h100"');
  await command("notebook:run-cell");
  await figure.locator(".sentence", { hasText: "H100" }).waitFor();

  await command("docmanager:save");
  const saved = fs.readFileSync(`${folder}/roofline.ipynb`);
  const pictures = JSON.parse(saved).cells.filter(
    ({ outputs }) => outputs[0]?.data?.["image/svg+xml"] && outputs[0].data["image/png"],
  );
  assert.equal(pictures.length, 5);
  assert.ok(saved.length < MOST_ADDED, `${saved.length} bytes`);
  t.diagnostic(`Saved: ${saved.length} bytes`);

  await run(folder, ["jupyter", "nbconvert", "--to", "html", "--template", "basic", "roofline.ipynb"]);
  assert.equal(
    fs.readFileSync(`${folder}/roofline.html`, "utf8").match(/<img [^>]*data:image|<svg /g).length,
    5,
  );
});

test("a notebook that nbconvert runs, which keeps its widgets' state, is small too", async (t) => {
  const folder = copyOf(t, "jupyter");
  await run(folder, ["jupyter", "nbconvert", "--execute", "--inplace", "roofline.ipynb"]);
  const { size } = fs.statSync(`${folder}/roofline.ipynb`);
  assert.ok(50_000 < size && size < MOST_ADDED, `${size} bytes`);
  t.diagnostic(`Saved: ${size} bytes`);
});
