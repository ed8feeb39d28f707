// A download that fails once is tried again at the next change.
import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import { test } from "node:test";
import { setTimeout } from "node:timers/promises";
import { figure, pick, seen, sheet, tag } from "./figures.js";
import { address, button, host, newPage, ready } from "./harness.js";
import { run, scratch, served } from "./scratch.js";

/** The first request for this file fails, and later ones are slow. */
const failingOnce = (file) => async (page) => {
  await page.route("**/given", (route) => route.fulfill({ body: sheet(3) }));
  let requests = 0;
  await page.route(`**/roofline-playground.${file}`, (route) =>
    requests++ ? setTimeout(100).then(() => route.continue()) : route.abort(),
  );
};

/** Runs in the page: makes a change, and says what is there as soon as `ready` resolves. */
async function after(element, change) {
  if (change === "attribute") element.setAttribute("theme", "light");
  if (change === "scenario") element.scenario = `${element.scenario}&dtype=int8`;
  if (change === "move") document.body.append(element);
  if (change === "removal") {
    element.remove();
    await new Promise((done) => setTimeout(done, 20));
    document.body.append(element);
  }
  await element.ready;
  const shown = (selector) =>
    [...element.shadowRoot.querySelectorAll(selector)].filter((each) => each.checkVisibility());
  const messages = shown("[role=alert]").map((alert) => alert.innerText);
  return { hasMessage: messages.some(Boolean), isDrawn: shown("canvas[width], .course h2").length > 0 };
}

const [FAILED, DRAWN] = [
  { hasMessage: true, isDrawn: false },
  { hasMessage: false, isDrawn: true },
];

for (const [file, attributes] of [
  ["light.js", ""],
  ["light.wasm", ""],
  ["page.js", "controls=full"],
  ["full.js", "view=memory"],
  ["full.wasm", "model=gpt2-large"],
  ["lessons.js", "view=lessons"],
  ["files.js", "src=given"],
  ["reader.wasm", "src=given"],
]) {
  test(`${file} is tried again after any kind of change, and ready waits for it`, async (t) => {
    for (const change of ["attribute", "scenario", "move", "removal"]) {
      const page = await host(t, tag(attributes), { before: failingOnce(file) });
      assert.deepEqual(await figure(page).evaluate(after), FAILED, change);
      assert.deepEqual(await figure(page).evaluate(after, change), DRAWN, change);
      assert.equal(await figure(page).evaluate((element) => element.error), null);
    }
  });
}

test("a figure that needs no more after all draws, and loses its message", async (t) => {
  const page = await ready(await host(t, tag("model=gpt2-large"), { before: failingOnce("full.js") }));
  await seen(page, "could not load");
  await figure(page).evaluate((element) => (element.scenario = "chips=v4"));
  assert.deepEqual(await figure(page).evaluate(after), DRAWN);
});

test("a press on a tab tries again for a view, the lessons and a src", async (t) => {
  for (const [file, attributes, presses, words] of [
    ["full.js", "", ["Memory", "Memory"], "VMEM"],
    ["lessons.js", "", ["Lessons", "Lessons"], "Learn the roofline"],
    ["files.js", "src=given", [null, "Profile"], "3 kernels"],
  ]) {
    const page = await ready(
      await host(t, tag(`controls=full ${attributes}`), { before: failingOnce(file) }),
    );
    if (presses[0]) await button(page, presses[0]).click();
    await seen(page.getByRole("alert"), /\w/);
    await button(page, presses[1]).click();
    assert.deepEqual(await figure(page).evaluate(after), DRAWN, file);
    await seen(page, words);
  }
});

test("a reader's file can be given again", async (t) => {
  for (const file of ["full.js", "files.js", "reader.wasm"]) {
    const page = await ready(await host(t, tag("controls=full"), { before: failingOnce(file) }));
    await pick(page, sheet(3));
    await seen(page.getByRole("alert"), /\w/);
    await pick(page, sheet(3));
    await seen(page, "3 kernels");
    assert.deepEqual(await figure(page).evaluate(after), DRAWN, file);
  }
});

test("one figure's failure is not another's, and one's success mends both", async (t) => {
  const page = await host(t, tag("view=memory") + tag() + tag("view=network"), {
    before: failingOnce("full.js"),
  });
  const all = await page.locator("roofline-playground").all();
  const states = () => Promise.all(all.map((each) => each.evaluate(after)));
  assert.deepEqual(await states(), [FAILED, DRAWN, FAILED]);
  await all[0].evaluate(after, "attribute");
  assert.deepEqual(await states(), [DRAWN, DRAWN, DRAWN]);
});

test("the API's next call tries again, and its failure does not reach a figure", async (t) => {
  const page = await host(t, "", {
    before: (page) => Promise.all(["full.js", "files.js"].map((file) => failingOnce(file)(page))),
  });
  const outcomes = await page.evaluate(async (module) => {
    const { catalog, readProfile } = await import(module);
    const outcomes = [];
    for (const call of [catalog, catalog, () => readProfile("flops,bytes\n1,2")])
      outcomes.push((await Promise.allSettled([call()]))[0].status);
    document.body.innerHTML = "<roofline-playground src=given></roofline-playground>";
    return outcomes;
  }, `${address}roofline-playground.js`);
  assert.deepEqual(outcomes, ["rejected", "fulfilled", "rejected"]);
  assert.deepEqual(await figure(page).evaluate(after), DRAWN);
});

test("a bundle made by Vite tries again too", async (t) => {
  const folder = scratch(t, {
    "index.html": `<script type="module" src="pkg/roofline-playground.js"></script>${tag()}`,
  });
  fs.cpSync("pkg", `${folder}/pkg`, { recursive: true });
  await run(folder, ["node", path.resolve("node_modules/vite/bin/vite.js"), "build", "--base", "./"]);
  const page = await newPage(t);
  await failingOnce("light-*.js")(page);
  await page.goto(`${await served(t, folder)}dist/`);
  assert.deepEqual(await figure(page).evaluate(after), FAILED);
  assert.deepEqual(await figure(page).evaluate(after, "attribute"), DRAWN);
});
