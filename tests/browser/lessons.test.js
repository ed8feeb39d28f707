// The course, its progress, its practice sets and its glossary.
import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import { test } from "node:test";
import { pathToFileURL } from "node:url";
import { answer, COURSE, lessonReady } from "./course.js";
import { address, button, centre, dragWithFinger, hash, newPage, open, PHONE, ready } from "./harness.js";

const KEY = "roofline-playground:progress:1";
const heading = (page) => page.locator(".course h2:visible").innerText();

for (const [lesson, tasks] of Object.entries(COURSE)) {
  test(`every task of “${lesson}” takes a wrong answer, a retry and a right one`, async (t) => {
    const page = await open(t, `view=lessons&lesson=${lesson}`);
    await lessonReady(page);
    const link = await hash(page);
    const ids = await page.locator(".lesson [task]").evaluateAll((all) => all.map((task) => task.id));
    assert.deepEqual(ids, Object.keys(tasks));
    assert.equal(await page.locator(".notice:visible").count(), 0);
    assert.doesNotMatch(await page.locator(".lesson").textContent(), /{{|NaN|undefined/);
    for (const [id, [kind, right, wrong, mistake]] of Object.entries(tasks)) {
      const task = page.locator(`.lesson [id="${id}"]`);
      assert.equal(await task.locator("[slot=answer]").isVisible(), false, id);
      await task.getByText("Hint", { exact: true }).press("Enter");
      assert.ok(await task.locator("[slot=hint]").isVisible(), id);
      assert.equal(await answer(task, kind, wrong), mistake, id);
      if (kind !== "reach") await button(task, "Try again").press("Enter");
      assert.equal(await answer(task, kind, right), "right", id);
      assert.ok(await task.locator("[slot=answer]").isVisible(), id);
    }
    assert.equal(await page.locator(".onward .hint").innerText(), `${ids.length} of ${ids.length} right`);
    assert.equal(await hash(page), link, "a lesson's figures leave the address alone");
  });
}

test("the table of answers covers every lesson, and no prose spells out a figure", () => {
  const files = fs.readdirSync("www/lessons").sort();
  assert.deepEqual(
    files.map((file) => file.replace(/^\d+-|\.html$/g, "")),
    [...Object.keys(COURSE), "practice"],
  );
  for (const file of files) {
    const prose = fs
      .readFileSync(`www/lessons/${file}`, "utf8")
      .replace(/{{.*?}}/g, "")
      .replace(/<("[^"]*"|[^>])*>/g, " ");
    const names = /^(bf16|fp8|int[48]|v\d[ep]?|7x|8[ti])$/;
    assert.deepEqual(prose.match(/\w*\d\w*/g)?.filter((word) => !names.test(word)) ?? [], [], file);
  }
});

test("the prose has the engine's numbers", async (t) => {
  const page = await open(t, "lesson=5");
  await lessonReady(page);
  const prose = (await page.locator(".lesson").textContent()).replace(/\s+/g, " ");
  assert.match(prose, /the peak grew 4\.66 times and the bandwidth only 2 times.* from 241 to 560\./);
  assert.match(prose, /the ridge of v6e is 575\..* 920 TFLOP\/s and 1,600 GB\/s\..* give 560\./);
});

test("a newcomer is pointed to lesson 1 once, and Back returns", async (t) => {
  const page = await open(t, "chips=h100");
  await button(page, "Start with lesson 1").click();
  assert.equal(await heading(page), "Two clocks");
  assert.match(await hash(page), /^view=lessons&lesson=two-clocks&chips=h100&/);
  await button(page, /^Next: /).click();
  assert.equal(await heading(page), "FLOPs per byte");
  assert.ok((await page.locator(".lesson h2").boundingBox()).y > 0, "the next lesson starts at its top");
  await page.goBack();
  await page.getByRole("heading", { name: "Two clocks" }).waitFor();
  await button(page, "Roofline").click();
  assert.match(await hash(page), /^chips=h100&/);
  await page.reload();
  assert.equal(await (await ready(page)).locator(".pointer").isVisible(), false);
});

test("progress outlives a reload, and can be reset", async (t) => {
  const page = await open(t, "lesson=traps");
  await lessonReady(page);
  await answer(page.locator("#device"), "type", 1);
  await answer(page.locator("#sparsity"), "type", 206);
  assert.deepEqual(JSON.parse(await page.evaluate((key) => localStorage[key], KEY)), {
    isIntroduced: true,
    answers: { "traps/device": false, "traps/sparsity": true },
  });
  await button(page, "All lessons").click();
  await page.reload();
  await ready(page);
  assert.match(await page.locator(".syllabus [data-done]").innerText(), /Off by two\s+1 of 2 right/);
  await button(page, "Reset my progress").click();
  assert.equal(await page.locator(".syllabus [data-done]").count(), 0);
});

const STORAGE = {
  blocked: () =>
    Object.defineProperty(window, "localStorage", {
      get: () => {
        throw new Error("denied");
      },
    }),
  "not JSON": (key) => (localStorage[key] = "{{"),
  null: (key) => (localStorage[key] = "null"),
  "of the wrong shape": (key) => (localStorage[key] = '{"answers":[7,{"a":1}],"isIntroduced":"x"}'),
};
for (const [fault, cause] of Object.entries(STORAGE)) {
  test(`storage that is ${fault} breaks nothing`, async (t) => {
    const page = await newPage(t);
    await page.addInitScript(cause, KEY);
    await page.goto(`${address}#lesson=traps`);
    await lessonReady(page);
    assert.equal(await answer(page.locator("#sparsity"), "type", 206), "right");
    assert.equal(await page.locator(".onward .hint").innerText(), "1 of 2 right");
  });
}

test("an unknown lesson is named, above the list", async (t) => {
  const page = await open(t, "view=lessons&lesson=ridges");
  assert.match(await page.locator(".course .notice").innerText(), /no lesson “ridges”/);
  assert.equal(await heading(page), "Learn the roofline");
});

test("a seed deals one set, and every problem of it can be got wrong and right", async (t) => {
  const questions = async (page) => (
    await lessonReady(page),
    page.locator("[slot=question]").allInnerTexts()
  );
  const page = await open(t, "view=lessons&lesson=practice&seed=class-7b");
  const set = await questions(page);
  assert.equal(set.length, 8);
  assert.deepEqual(await questions(await open(t, "seed=class-7b")), set);
  assert.equal(await page.locator("[data-dealt]").count(), 8);
  for (const task of await page.locator("[data-dealt]").all()) {
    const {
      chips,
      ops: [op],
    } = await task.evaluate((element) => element.analysis);
    const [id, [run, other]] = [await task.getAttribute("id"), op.on];
    const ratio = other?.seconds / run.seconds;
    const change = ratio < 0.95 ? "Faster" : ratio > 1.05 ? "Slower" : "About the same";
    const sides = ["Memory-bound", "Compute-bound"];
    const [kind, right, wrong] = {
      ridge: ["type", chips[1]?.ridge, chips[1]?.ridge * 2],
      place: ["place", op.intensity, op.intensity * (op.intensity > 10 ? 1 / 3 : 3)],
      side: ["pick", ...(run.bound === "memory" ? sides : sides.reverse())],
      bytes: ["type", `${op.bytes} B`, `${op.bytes} bit`],
      floor: ["type", `${run.seconds} s`, `${run.seconds} ms`],
      faster: ["pick", change, change === "Faster" ? "Slower" : "Faster"],
      reach: ["reach", run.crossover.value, run.crossover.value / 2],
      rate: ["type", `${run.flopRate} FLOP/s`, `${run.flopRate / 2} FLOP/s`],
    }[id];
    assert.notEqual(await answer(task, kind, wrong), "right", id);
    if (kind !== "reach") await button(task, "Try again").click();
    assert.equal(await answer(task, kind, right), "right", id);
  }
  assert.equal(await page.locator(".onward .hint").innerText(), "Set class-7b · 0 of 8 right");
  await button(page, "Roofline").click();
  await button(page, "Lessons").click();
  await lessonReady(page);
  assert.equal(await page.locator(".onward .hint").innerText(), "Set class-7b · 0 of 8 right");
  await button(page, "Deal a new set").click();
  assert.match(await hash(page), /lesson=practice&seed=\d{4}&/);
  assert.notDeepEqual(await questions(page), set);
});

test("a lesson works from disk, offline, under a finger", async (t) => {
  const page = await newPage(t, { ...PHONE, offline: true });
  await page.goto(`${pathToFileURL(path.resolve("pkg/playground.html"))}#lesson=batch`);
  await lessonReady(page);
  const task = page.locator("#reach");
  await task.getByRole("slider").scrollIntoViewIfNeeded();
  const from = await centre(task.getByRole("slider"));
  await dragWithFinger(page, from, { x: from.x + 110, y: from.y });
  await button(task, "Check").tap();
  assert.equal(await task.locator(".feedback").getAttribute("data-mistake"), "right");
  assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 375);
});

test("terms explain themselves on hover, tap and focus, in text and on the chart", async (t) => {
  const page = await open(t, "view=memory");
  await page.locator(".term", { hasText: "VMEM" }).first().hover();
  assert.match(await page.getByRole("tooltip").innerText(), /^VMEM\s+A TPU core’s small/);
  const phone = await open(t, "", PHONE);
  await phone.locator(".sentence .term", { hasText: "memory-bound" }).tap();
  assert.match(await phone.getByRole("tooltip").innerText(), /bandwidth sets the time/);
  const chart = await phone.locator(".chart").boundingBox();
  await phone.touchscreen.tap(chart.x + chart.width * 0.72, chart.y + chart.height - 9);
  await phone.locator(".tip", { hasText: "High-bandwidth memory" }).waitFor();
  const lesson = await open(t, "lesson=memory");
  await lesson.locator(".term", { hasText: "MXU" }).focus();
  assert.match(await lesson.getByRole("tooltip").innerText(), /The matrix unit/);
  await lesson.keyboard.press("Escape");
  assert.equal(await lesson.getByRole("tooltip").count(), 0);
});
