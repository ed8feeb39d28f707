import assert from "node:assert/strict";
import { test } from "node:test";
import {
  address,
  button,
  DEFAULT,
  field,
  hash,
  newPage,
  open,
  paintedAt,
  ready,
  sentence,
  settle,
  value,
} from "./harness.js";

const NINE = "chips=v2,v3,v4,v5e,v5p,v6e,7x,8t,8i";

test("the first screen folds its details away, and offers devices only for a chip that has several", async (t) => {
  const page = await open(t);
  const menus = () =>
    page
      .locator(".body select:visible")
      .evaluateAll((all) => all.map((each) => each.selectedOptions[0].label));
  assert.deepEqual(await menus(), ["bf16", "Matmul"]);
  assert.equal(await page.locator("details[open]").count(), 0);
  for (const [link, per] of [
    ["chips=v5e,7x", "per chip"],
    ["per=device", "per device"],
    ["view=generations", "per chip"],
  ]) {
    await page.goto("about:blank");
    await page.goto(`${address}#${link}`);
    await ready(page);
    assert.ok((await menus()).includes(per), link);
  }
});

test("a matmul's form has one field called batch", async (t) => {
  const page = await open(t, "ops=matmul(m=8,k=64,n=64,batch=4)");
  await page.getByText("Precision, timing and more").click();
  const labels = await page.locator(".op label").allInnerTexts();
  assert.deepEqual(
    labels.filter((label) => /^(m \()?batch|products/.test(label)),
    ["m (batch)", "products"],
  );
});

test("the panel shows times, sums and sources, and a crossover is a link", async (t) => {
  const page = await open(t);
  assert.match(await page.locator(".times:visible").innerText(), /305 µs.*182 µs.*65\.5 µs.*90\.9 µs/s);
  await page.getByText("The arithmetic", { exact: true }).click();
  assert.match(
    await page.locator(".sums:visible").innerText(),
    /2 · 448 · 8,192 · 8,192.*7\.34 M \+ 134 M \+ 7\.34 M.*918 T ÷ 1\.638 T/s,
  );
  await page.getByText("Sources of these numbers").click();
  assert.match(
    await page.locator(".source").first().innerText(),
    /bf16 peak\s+vendor 197 TFLOP\/s\s+Google Cloud/,
  );
  await button(page, /Go to batch 650/).click();
  assert.equal(await value(page), 650);
  assert.match(await sentence(page), /compute-bound on both/);
  await page.getByLabel("Vendor or textbook numbers").selectOption("textbook");
  assert.match(await page.getByRole("table").ariaSnapshot(), /row "matmul TPU v6e 561 575 memory-bound/);
});

test("Copy link, reload, Back and Forward all keep the picture", async (t) => {
  const page = await open(t, "", { permissions: ["clipboard-read", "clipboard-write"] });
  await page.getByLabel("Precision", { exact: true }).selectOption("int8");
  await button(page, "Remove TPU v5e").click();
  const last = "chips=v6e&ops=matmul(m=448,k=8192,n=8192)&dtype=int8";
  await button(page, "Copy link").click();
  await button(page, "Copied").waitFor();
  assert.equal(await page.evaluate(() => navigator.clipboard.readText()), `${address}#${last}`);
  await page.reload();
  await ready(page);
  assert.match(await sentence(page), /808 FLOP\/byte this matmul is memory-bound on v6e,/);
  for (const [move, scenario] of [
    ["goBack", `${DEFAULT}&dtype=int8`],
    ["goBack", DEFAULT],
    ["goForward", `${DEFAULT}&dtype=int8`],
  ]) {
    await page[move]();
    await page.waitForFunction(
      (text) => document.querySelector("roofline-playground").scenario === text,
      scenario,
    );
  }
  await button(page, "Reset").click();
  assert.equal(await hash(page), DEFAULT);
});

test("the chip picker searches aliases, by keyboard alone", async (t) => {
  const page = await open(t);
  await button(page, "Add chip").focus();
  await page.keyboard.press("Enter");
  await page.keyboard.type("ironw");
  assert.deepEqual(await page.locator("dialog[open] .choices b").allInnerTexts(), ["TPU 7x"]);
  await page.keyboard.press("Enter");
  await page.keyboard.press("Escape");
  assert.match(await hash(page), /^chips=v5e,v6e,7x&/);
  assert.ok(await button(page, "Add chip").evaluate((element) => element.matches(":focus")));
  await button(page, "Remove TPU 7x").press("Enter");
  assert.ok(await button(page, "Add chip").evaluate((element) => element.matches(":focus")));
  await page.keyboard.press("Enter");
  await button(page, "All TPUs").click();
  assert.ok((await hash(page)).startsWith(`${NINE}&`));
});

test("a chip can be edited and restored, and one's own added", async (t) => {
  const page = await open(t);
  await button(page, "Edit TPU v6e").click();
  await field(page, "HBM bandwidth").fill("3,5 TB/s");
  assert.match(await sentence(page), /compute-bound on both/);
  await page.keyboard.press("Enter");
  assert.match(await hash(page), /v6e\(bandwidth=3\.5TB\/s\)/);
  await button(page, "Edit TPU v6e (edited)").click();
  await button(page, /Restore/).click();
  await button(page, "Done").click();
  assert.equal(await hash(page), DEFAULT);

  await button(page, "Add chip").click();
  await button(page, "Add your own…").click();
  await field(page, "Name").fill("<img src=x onerror=alert(1)>");
  await field(page, "bf16 peak").fill("500 TFLOP/s");
  await page.keyboard.press("Enter");
  assert.match(await page.getByRole("alert").innerText(), /needs this, such as 819 GB\/s/);
  await page.keyboard.type("2TB/s");
  await page.keyboard.press("Enter");
  await page.reload();
  await ready(page);
  const mine = await page.locator("roofline-playground").evaluate((element) => element.analysis.chips[2]);
  assert.deepEqual(
    [mine.name, mine.ridge, await page.locator("img").count()],
    ["<img src=x onerror=alert(1)>", 250, 0],
  );
});

test("ops can be added, duplicated, changed and removed", async (t) => {
  const page = await open(t);
  const ops = async () => (await hash(page)).split("ops=")[1];
  await button(page, "Add op").click();
  await button(page, /^Softmax/).click();
  await button(page, "Duplicate this op").click();
  await page.getByLabel("Kind of op").selectOption("dot");
  assert.equal(await ops(), "matmul(m=448,k=8192,n=8192);softmax(rows=4096,cols=4096);dot(n=16777216)");
  assert.equal(await page.getByRole("slider").count(), 3);
  await button(page, "matmul").click();
  await page.getByText(/^Precision, timing/).click();
  await page.getByLabel("w stored as").selectOption("int8");
  await field(page, "measured time").fill("400us");
  assert.match(await page.locator(".times:visible").innerText(), /76\.3% of the roof/);
  assert.ok(await button(page, /Go to batch 128/).isVisible());
  for (let left = 3; left > 0; left--) await button(page, "Remove this op").click();
  assert.deepEqual([await ops(), await page.getByRole("slider").count()], ["", 0]);
});

test("a bad field gets a message, keeps its text and leaves the picture", async (t) => {
  const page = await open(t);
  const before = await sentence(page);
  await field(page, "k").fill("8 GB");
  await page.keyboard.press("Tab");
  await settle(page);
  assert.match(
    await page.getByRole("alert").innerText(),
    /“GB” is not a unit for this\. Try a value such as 8192/,
  );
  assert.equal(await field(page, "k").getAttribute("aria-invalid"), "true");
  assert.deepEqual(
    [await field(page, "k").inputValue(), await sentence(page), await hash(page)],
    ["8 GB", before, DEFAULT],
  );
});

test("a bad link gets a suggestion, keeps the last picture, and can be mended", async (t) => {
  const page = await open(t, "chips=7x");
  await page.evaluate(() => (location.hash = "chips=v6r&dtype=fp8"));
  assert.match(await page.getByRole("alert").innerText(), /Unknown chip “v6r”\. Did you mean “v6e”\?/);
  assert.match(await sentence(page), /on 7x/);
  await page.reload();
  await ready(page);
  assert.equal(await hash(page), "chips=v6r&dtype=fp8");
  assert.equal(await field(page, "The scenario, to mend").inputValue(), "chips=v6r&dtype=fp8");
  await field(page, "The scenario, to mend").fill("chips=v6e&dtype=fp8");
  await button(page, "Try again").click();
  assert.match(await hash(page), /^chips=v6e&ops=.*fp8$/);
  assert.equal(await page.getByRole("alert").count(), 0);
});

test("nothing overflows at 320 px, and the canvas has whole device pixels", async (t) => {
  for (const [scenario, ratio, scale] of [
    ["", 1, 2],
    [NINE, 1.5, 3],
    ["ops=attention(q_len=1,kv_len=1Mi,heads=8,head_dim=64);add(n=1)", 3, 3],
  ]) {
    const page = await open(t, scenario, { viewport: { width: 320, height: 640 }, deviceScaleFactor: ratio });
    assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 320);
    assert.equal(await page.locator("canvas").evaluate((canvas) => canvas.width / canvas.clientWidth), scale);
    assert.ok(
      await page.locator(".sentence").evaluate((element) => element.scrollHeight <= element.clientHeight),
    );
  }
});

test("the page follows a switch to dark", async (t) => {
  const page = await open(t);
  const colour = () =>
    page.locator("canvas").evaluate((canvas) => getComputedStyle(canvas).getPropertyValue("--series-1"));
  const light = await colour();
  await page.emulateMedia({ colorScheme: "dark" });
  await page.locator(".figure[style*=dark]").waitFor();
  assert.notEqual(await colour(), light);
  assert.ok(await paintedAt(page, 750, 1), "the roof is repainted in the new colour");
});

test("playground.html works from disk", async (t) => {
  const page = await newPage(t);
  await page.goto(new URL("../../pkg/playground.html#chips=h100", import.meta.url).href);
  await ready(page);
  assert.match(await sentence(page), /compute-bound on H100/);
});
