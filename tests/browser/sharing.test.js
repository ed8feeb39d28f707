// Exports, the Embed dialog, and the ways that the built files are delivered.
import assert from "node:assert/strict";
import fs from "node:fs";
import { test } from "node:test";
import { pathToFileURL } from "node:url";
import { renderSvg } from "../../pkg/roofline-playground.js";
import { address, button, field, host, newPage, open, PHONE, ready, sentence } from "./harness.js";
import { roofline, scratch, served } from "./scratch.js";

const SCENARIO = "chips=v4,7x(name=%22%3Cb%3E%26%5C%22%22)&ops=square_matmul(n=900)&dtype=int8";

test("SVG, PNG and CSV download, and the SVG is renderSvg's", async (t) => {
  const page = await open(t, SCENARIO);
  await button(page, "Export").click();
  const saved = async (format) => {
    const [download] = await Promise.all([
      page.waitForEvent("download"),
      button(page, new RegExp(`^${format}`)).click(),
    ]);
    assert.equal(download.suggestedFilename(), `roofline.${format.toLowerCase()}`);
    return fs.readFileSync(await download.path());
  };
  const [svg, png, csv] = [String(await saved("SVG")), await saved("PNG"), String(await saved("CSV"))];
  assert.equal(svg, await renderSvg(SCENARIO));
  const title = await page.evaluate(
    (text) => new DOMParser().parseFromString(text, "image/svg+xml").documentElement.firstChild.textContent,
    svg,
  );
  assert.equal(title, 'Roofline: TPU v4 and <b>&"');
  assert.deepEqual(
    [png.toString("latin1", 1, 4), png.readUInt32BE(16), png.readUInt32BE(20)],
    ["PNG", 1600, 960],
  );
  assert.ok(png.length > 20_000, "it is not blank");
  assert.match(csv, /\n"square_matmul","TPU v4",1458000000,2430000,,600,compute,/);
});

test("the Embed snippet reproduces the picture, and has a still one for no scripts", async (t) => {
  const page = await open(t, SCENARIO, { ...PHONE, permissions: ["clipboard-read", "clipboard-write"] });
  await button(page, "Share").tap();
  await button(page, /^Embed/).tap();
  await button(page, "Copy snippet").tap();
  await button(page, "Copied").waitFor();
  const snippet = await page.evaluate(() => navigator.clipboard.readText());
  assert.ok(snippet.startsWith(`<script type="module" src="${address}roofline-playground.js">`));
  const pasted = await ready(await host(t, snippet));
  assert.equal(await pasted.locator("roofline-playground").evaluate((element) => element.scenario), SCENARIO);
  const still = await host(t, snippet, { javaScriptEnabled: false });
  assert.ok(await still.getByRole("img", { name: /^Roofline: TPU v4/ }).isVisible());
});

test("the Embed dialog opens under its button the first time, and the page links to the manual", async (t) => {
  const page = await open(t);
  const manual = await page.getByRole("link", { name: "The manual", exact: true }).getAttribute("href");
  assert.match(await (await fetch(manual)).text(), /Roofline playground tells you/);
  const pressed = await button(page, "Embed").boundingBox();
  await button(page, "Embed").click();
  const { x, y, width } = await page.getByRole("dialog", { name: "Embed" }).boundingBox();
  assert.ok(y >= pressed.y + pressed.height && x <= pressed.x && x + width > pressed.x, `${x}, ${y}`);
});

test("opened from disk, the Embed dialog says how to host the files", async (t) => {
  const page = await newPage(t);
  await page.goto(pathToFileURL("pkg/playground.html").href);
  await button(page, "Embed").click();
  assert.match(await page.getByRole("dialog").innerText(), /opened from disk.*roofline copy DIR/s);
  assert.doesNotMatch(await field(page, "The snippet").inputValue(), /file:/);
});

test("the standalone script works from file://, even when it is run twice", async (t) => {
  const script = '<script src="roofline/roofline-playground.standalone.js"></script>';
  const folder = scratch(t, {
    "index.html": `<!doctype html>${script}${script}<roofline-playground chips="7x"></roofline-playground>`,
  });
  await roofline(folder, "copy", "roofline");
  const page = await newPage(t);
  await page.goto(pathToFileURL(`${folder}/index.html`).href);
  assert.match(await sentence(await ready(page)), /compute-bound on 7x/);
  assert.equal(await page.evaluate(async () => (await window.RooflinePlayground.catalog()).length), 42);
});

test("the site works under a sub-path, and in a frame without touching the history", async (t) => {
  const folder = scratch(t);
  fs.cpSync("dist", `${folder}/a/b`, { recursive: true });
  const page = await newPage(t);
  const site = await served(t, folder);
  await page.goto(`${site}a/b/#chips=h100`);
  await button(page, "Embed").click();
  await page.getByText("My site allows no scripts").click();
  fs.writeFileSync(`${folder}/index.html`, `<!doctype html>${await field(page, "The frame").inputValue()}`);
  await page.goto(site);
  const [frame, before] = [page.frameLocator("iframe"), await page.evaluate(() => history.length)];
  await frame.getByRole("slider").press("PageDown");
  await frame.locator(".sentence", { hasText: "memory-bound on H100" }).waitFor();
  assert.equal(await page.evaluate(() => history.length), before);
  assert.ok(
    await frame.locator("html").evaluate((root) => root.scrollHeight <= innerHeight),
    "the frame does not scroll",
  );
});

test("wasm that is served with the wrong type still loads", async (t) => {
  const before = (page) =>
    page.route("**/*.wasm", async (route) =>
      route.fulfill({ body: await (await route.fetch()).body(), contentType: "text/plain" }),
    );
  const page = await ready(await host(t, "<roofline-playground></roofline-playground>", { before }));
  assert.match(await sentence(page), /^At 404/);
});
