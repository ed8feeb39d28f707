import assert from "node:assert/strict";
import { test } from "node:test";
import {
  centre,
  DEFAULT,
  dragWithFinger,
  dragWithMouse,
  field,
  hash,
  host,
  open,
  paintedAt,
  PHONE,
  ready,
  sentence,
  settle,
  value,
} from "./harness.js";

const handle = (page) => centre(page.getByRole("slider").first());
const entries = (page) => page.evaluate(() => history.length);

test("the first screen has two chips and an op between their ridges", async (t) => {
  const page = await open(t);
  assert.equal(
    await sentence(page),
    "At 404 FLOP/byte this matmul is compute-bound on v5e and memory-bound on v6e, where it is still 3.4× faster.",
  );
  assert.equal(await hash(page), DEFAULT);
  const { x } = await handle(page);
  const [v5e, v6e] = [await paintedAt(page, x, 1), await paintedAt(page, x, 2)];
  assert.ok(v5e.height > 10 && v6e.height > 10 && v6e.y < v5e.y, "a dot on each roof");
});

test("a mouse drags the handle across both ridges, in one history entry", async (t) => {
  const page = await open(t);
  const [from, before, chart] = [
    await handle(page),
    await entries(page),
    await page.locator("canvas").boundingBox(),
  ];
  await page.mouse.move(from.x + 30, from.y);
  await page.mouse.down();
  for (const [shift, verdict] of [
    [-120, /memory-bound on both/],
    [100, /compute-bound on both/],
  ]) {
    await page.mouse.move(from.x + 30 + shift, from.y + 40, { steps: 6 });
    await settle(page);
    assert.match(await sentence(page), verdict);
    assert.ok(Math.abs((await handle(page)).x - from.x - shift) < 1.5, "the grab offset is kept");
    assert.deepEqual(await page.locator("canvas").boundingBox(), chart);
  }
  await page.mouse.up();
  await settle(page);
  const batch = await value(page);
  assert.equal(await hash(page), DEFAULT.replace("448", batch));
  assert.equal(await field(page, "m (batch)").inputValue(), batch.toLocaleString("en"));
  assert.equal(await entries(page), before + 1);
});

test("the picture in the middle of a drag is the one that it ends on", async (t) => {
  const page = await open(t, "chips=v4,v5e,v6e", { deviceScaleFactor: 2 });
  const from = await handle(page);
  await page.mouse.move(from.x, from.y);
  await page.mouse.down();
  await page.mouse.move(from.x - 170, from.y, { steps: 4 });
  await settle(page);
  const { x, y } = await handle(page);
  const clip = { x: Math.round(x - 40), y: Math.round(y - 330), width: 80, height: 300 };
  const during = await page.screenshot({ clip });
  assert.equal(await page.locator(".strip").count(), 1);
  await page.mouse.up();
  await settle(page);
  const difference = await page.evaluate(
    async (pictures) => {
      const [before, after] = await Promise.all(
        pictures.map(async (bytes) => {
          const context = new OffscreenCanvas(160, 600).getContext("2d");
          context.drawImage(await createImageBitmap(new Blob([new Uint8Array(bytes)])), 0, 0);
          return context.getImageData(0, 0, 160, 600).data;
        }),
      );
      // plotters rounds to whole pixels, which can move an edge by half of one.
      return before.filter((level, at) => Math.abs(level - after[at]) > 128).length;
    },
    [[...during], [...(await page.screenshot({ clip }))]],
  );
  assert.deepEqual([difference, await page.locator(".strip").count()], [0, 0]);
  assert.ok((await paintedAt(page, x, 1)).height > 10, "the dots are in what was compared");
});

test("a dot drags too, and rides its roof", async (t) => {
  const page = await open(t);
  const dot = await paintedAt(page, (await handle(page)).x, 2);
  const roof = await paintedAt(page, dot.x - 150, 2);
  await dragWithMouse(page, dot, { x: dot.x - 150 });
  const moved = await paintedAt(page, (await handle(page)).x, 2);
  assert.ok((await value(page)) < 128 && moved.height > 10 && Math.abs(moved.y - roof.y) < 3);
});

test("a click changes nothing, and Escape undoes a drag", async (t) => {
  const page = await open(t);
  const [from, before] = [await handle(page), await entries(page)];
  await page.mouse.click(from.x, from.y);
  await page.mouse.down();
  await page.mouse.move(from.x - 200, from.y, { steps: 4 });
  await page.keyboard.press("Escape");
  await page.mouse.up();
  await settle(page);
  assert.deepEqual([await hash(page), await entries(page)], [DEFAULT, before]);
});

test("a finger drags the handle and a dot without scrolling, and scrolls from anywhere else", async (t) => {
  const page = await open(t, "", PHONE);
  const from = await handle(page);
  await dragWithFinger(page, from, { x: from.x - 60, y: from.y - 80 });
  const afterHandle = await value(page);
  assert.ok(afterHandle < 128);
  const dot = await paintedAt(page, (await handle(page)).x, 2);
  await dragWithFinger(page, { x: dot.x, y: dot.y }, { x: dot.x + 40, y: dot.y - 90 });
  const afterDot = await value(page);
  assert.ok(afterDot > afterHandle);
  assert.equal(await page.evaluate(() => scrollY), 0);
  await dragWithFinger(page, { x: 90, y: 300 }, { x: 90, y: 150 });
  assert.ok((await page.evaluate(() => scrollY)) > 50);
  assert.equal(await value(page), afterDot);
});

test("keys move the slider, which speaks its verdict", async (t) => {
  const page = await open(t);
  const slider = page.getByRole("slider", { name: "batch of matmul" });
  for (let tabs = 0; !(await slider.evaluate((element) => element.matches(":focus"))); tabs++) {
    assert.ok(tabs < 24, "Tab reaches the slider");
    await page.keyboard.press("Tab");
  }
  const before = await entries(page);
  // A held key repeats, and is one gesture.
  for (let repeat = 0; repeat < 5; repeat++) await page.keyboard.down("ArrowRight");
  await page.keyboard.up("ArrowRight");
  assert.match(
    await slider.getAttribute("aria-valuetext"),
    /^batch 704\. At 601 FLOP\/byte .* compute-bound on both/,
  );
  assert.equal(await entries(page), before + 1);
  await page.keyboard.press("Home");
  assert.equal(await hash(page), DEFAULT.replace("448", "1"));
});

test("typing a number moves the dot", async (t) => {
  const page = await open(t);
  const [from, before] = [await handle(page), await entries(page)];
  await field(page, "m (batch)").selectText();
  await page.keyboard.type("2 048");
  assert.equal(await field(page, "m (batch)").inputValue(), "2 048");
  await page.keyboard.press("Enter");
  await settle(page);
  assert.equal(await field(page, "m (batch)").inputValue(), "2,048");
  assert.ok((await handle(page)).x > from.x + 80);
  assert.equal(await entries(page), before + 1);
});

test("dragging changes the dimension that is picked", async (t) => {
  const page = await open(t);
  await page.getByText("Precision, timing and more").click();
  await page.getByLabel("Dragging changes").selectOption("k");
  const from = await handle(page);
  await dragWithMouse(page, from, { x: from.x - 100 });
  assert.match(await hash(page), /matmul\(m=448,k=\d{3},n=8192,vary=k\)/);
});

test("an add stays where it is and says why; a point goes anywhere", async (t) => {
  const page = await open(t, "ops=add(n=1024);point(intensity=100)");
  const add = await handle(page);
  await dragWithMouse(page, add, { x: add.x + 300 });
  assert.equal((await page.locator(".tip").innerText()).trim(), "An add is 1/6 FLOP per byte at every size.");
  const point = await centre(page.getByRole("slider", { name: "intensity of point" }));
  await dragWithMouse(page, point, { x: point.x + 200 });
  assert.match(await hash(page), /add\(n=1024\);point\(intensity=1\d{3}\)/);
});

test("hovering or tapping identifies a roof and a dot", async (t) => {
  const page = await open(t);
  const { x } = await handle(page);
  const [roof, dot] = [await paintedAt(page, x + 80, 1), await paintedAt(page, x, 2)];
  await page.mouse.move(roof.x, roof.y + 3);
  await settle(page);
  assert.match(await page.locator(".tip").innerText(), /TPU v5e\s+197 TFLOP\/s.*819 GB\/s.*ridge at 241/s);
  await page.mouse.move(dot.x, dot.y);
  await settle(page);
  assert.match(await page.locator(".tip").innerText(), /matmul on TPU v6e\s+memory-bound.*90\.9 µs/s);

  const phone = await open(t, "", PHONE);
  const slope = await paintedAt(phone, 100, 1);
  await phone.touchscreen.tap(slope.x, slope.y + 4);
  await settle(phone);
  assert.match(await phone.locator(".tip").innerText(), /TPU v5e/);
});

test("a change of precision eases, and then no frame is asked for", async (t) => {
  const page = await open(t, "", { reducedMotion: "no-preference" });
  await page.clock.install({ time: 0 });
  await page.clock.pauseAt(60_000);
  await page.getByLabel("Precision", { exact: true }).selectOption("int4");
  const picture = () => page.locator("canvas").evaluate((canvas) => canvas.toDataURL());
  const early = await picture();
  await page.clock.runFor(400);
  assert.notEqual(await picture(), early);
  await page.evaluate(() => (window.requestAnimationFrame = () => (window.asked = 1)));
  await page.clock.runFor(2000);
  assert.equal(await page.evaluate(() => window.asked), undefined);
});

test("an embedded figure's verdict keeps up with a drag, and the rest follows at a pause", async (t) => {
  const page = await ready(await host(t, "<roofline-playground></roofline-playground>"));
  await page.locator("roofline-playground").evaluate((element) => {
    window.said = [];
    // This listener comes after the figure's own, in the same event.
    addEventListener("pointermove", () => {
      const bounds = element.analysis.ops[0].on.map(({ bound }) => `${bound}-bound`);
      const words = element.shadowRoot.querySelector(".sentence").textContent.match(/\w+-bound/g);
      window.said.push([[...new Set(bounds)].sort().join(), [...new Set(words)].sort().join()]);
    });
  });
  const from = await handle(page);
  await page.mouse.move(from.x, from.y);
  await page.mouse.down();
  await settle(page);
  await page.mouse.move(from.x - 150, from.y, { steps: 10 });
  await page.mouse.move(from.x + 150, from.y, { steps: 20 });
  const said = await page.evaluate(() => window.said);
  assert.equal(new Set(said.map(([truth]) => truth)).size, 3);
  for (const [truth, words] of said) assert.equal(words, truth);

  const batch = await page
    .locator("roofline-playground")
    .evaluate((element) => element.scenario.match(/m=(\d+)/)[1]);
  await page.locator(`[aria-valuenow="${batch}"]`).waitFor();
  assert.ok(Math.abs((await handle(page)).x - from.x - 150) < 3);
});
