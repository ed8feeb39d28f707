// What each release made must open in every later one. The records are never made anew: add to them.
import assert from "node:assert/strict";
import fs from "node:fs";
import { test } from "node:test";
import { parse } from "csv-parse/sync";
import * as api from "../../pkg/roofline-playground.js";
import { lessonReady } from "./course.js";
import { address, button, host, newPage, open, ready } from "./harness.js";
import { roofline, scratch } from "./scratch.js";

/** A later release may add fields, and chips at the end of the catalogue. */
function assertHolds(actual, frozen, path) {
  if (typeof frozen === "number")
    assert.ok(Math.abs(actual - frozen) <= 1e-12 * Math.abs(frozen) && actual !== null, `${path}: ${actual}`);
  else if (frozen === null || typeof frozen !== "object") assert.equal(actual, frozen, path);
  else {
    if (Array.isArray(frozen) && path !== "catalog") assert.equal(actual?.length, frozen.length, path);
    for (const [key, value] of Object.entries(frozen)) assertHolds(actual?.[key], value, `${path} ${key}`);
  }
}

/** @param {string} csv */
const cellsOf = (csv) => parse(csv, { bom: true });

const shown = (frame) =>
  frame
    .locator("roofline-playground")
    .first()
    .evaluate(async (element) => {
      await element.ready;
      return [element.scenario, element.error];
    });

const releases = fs.readdirSync("tests/compatibility");
assert.ok(releases.length >= 2);

for (const release of releases) {
  const { links, snippets, exports, calls } = JSON.parse(fs.readFileSync(`tests/compatibility/${release}`));

  test(`${release}: links and calls give what they gave`, async (t) => {
    const page = await newPage(t);
    for (const { link, analysis } of links) {
      assertHolds(await api.analyze(link), analysis, link);
      await page.goto("about:blank");
      await page.goto(`${address}#${analysis.scenario}`);
      assert.deepEqual(await shown(await ready(page)), [analysis.scenario, null]);
    }
    for (const { fn, args, result } of calls) assertHolds(await api[fn](...args), result, fn);
  });

  test(`${release}: snippets and frames show their scenarios`, async (t) => {
    for (const { scenario, html, frame } of snippets) {
      assert.deepEqual(await shown(await ready(await host(t, html))), [scenario, null]);
      const inner = (await host(t, frame)).frameLocator("iframe");
      await inner.locator("canvas").waitFor();
      assert.deepEqual(await shown(inner), [scenario, null]);
    }
  });

  test(`${release}: exported sheets read back, and their columns keep their places`, async (t) => {
    for (const { link, csv, kernels } of exports) {
      assertHolds((await api.readProfile(csv)).kernels, kernels, link);
      const page = await open(t, link);
      await button(page, "Export").click();
      const [download] = await Promise.all([page.waitForEvent("download"), button(page, /^CSV/).click()]);
      const [rows, frozen] = [fs.readFileSync(await download.path(), "utf8"), csv].map(cellsOf);
      assert.deepEqual(
        rows.map((row) => row.slice(0, frozen[0].length)),
        frozen,
      );
    }
  });
}

test("progress in format 1 is read whole", async (t) => {
  const stored = '{"isIntroduced":true,"answers":{"roof/rate":true,"roof/shift":false,"roof/ridge":true}}';
  const page = await newPage(t);
  await page.addInitScript((text) => localStorage.setItem("roofline-playground:progress:1", text), stored);
  await page.goto(`${address}#lesson=roof`);
  await lessonReady(await ready(page));
  assert.match(await page.locator(".onward .hint").innerText(), /2 of 3/);
});

test("the command keeps its flags", async (t) => {
  const folder = scratch(t, {
    "a.md": '<roofline-playground chips="v5e" controls="none"></roofline-playground>',
  });
  await roofline(
    folder,
    "svg",
    "chips=v5e",
    "-o",
    "a.svg",
    "--width",
    "640",
    "--height",
    "400",
    "--theme",
    "dark",
  );
  assert.equal(
    fs.readFileSync(`${folder}/a.svg`, "utf8").trim(),
    (await api.renderSvg("chips=v5e", { width: 640, height: 400, theme: "dark" })).trim(),
  );
  assert.equal(
    JSON.parse((await roofline(folder, "analyze", "chips=v5e", "--json")).stdout).chips[0].peak,
    197e12,
  );
  await roofline(folder, "check", "a.md");
});
