// Drawing, dragging, keys and reading in Firefox and WebKit, on the built files.
import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import { test } from "node:test";
import { pathToFileURL } from "node:url";
import { serve } from "../../cli/server.js";
import { readWatched } from "../browser/reading.js";
import { scratch } from "../browser/scratch.js";
import { servedWith } from "../browser/served-with.js";
import * as drivers from "./drivers.js";

/** Runs in the page: what the figure at `inner`, or else the outermost, has drawn and says. */
async function look(inner) {
  await customElements.whenDefined("roofline-playground");
  const outer = document.querySelector("roofline-playground");
  await outer.ready;
  const figure = inner ? outer.shadowRoot.querySelector(inner) : outer;
  await figure.ready;
  if (inner) figure.scrollIntoView();
  // Long enough for the picture to have eased.
  await new Promise((done) => setTimeout(() => requestAnimationFrame(done), 400));
  const find = (selector) => figure.shadowRoot.querySelector(selector);
  const [canvas, handle] = [find("canvas"), find("[role=slider]")];
  const { data } = canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height);
  const ink = getComputedStyle(canvas).getPropertyValue("--series-1").match(/\d+/g).map(Number);
  let painted = 0;
  for (let at = 0; at < data.length; at += 4)
    painted += ink.every((channel, offset) => Math.abs(data[at + offset] - channel) < 3);
  const box = handle?.getBoundingClientRect();
  return {
    painted,
    problem: figure.error?.message ?? null,
    sentence: find(".sentence").textContent,
    value: Number(handle?.getAttribute("aria-valuenow")),
    at: box && { x: box.x + box.width / 2, y: box.y + box.height / 2 },
    link: location.hash,
    isWide: find(".wide")?.getClientRects().length > 0,
  };
}

/** Runs in the page: presses a button of the “Your machine” view, and a moment later reads them all. */
async function deviceActions(label) {
  const actions = document.querySelector("roofline-playground").shadowRoot.querySelector(".device-actions");
  [...actions.children].find((child) => child.textContent.trim() === label)?.click();
  await new Promise((done) => setTimeout(done, 500));
  return actions.innerText.trim();
}

const VIEWS = {
  generations: /ridge/,
  memory: /-bound/,
  "network&chips=8t&slice=9600": /32 hops/,
  "model&chips=h100&model=llama-3.1-8b(context=8192)": /4\.80 ms/,
  "measure&ops=square_matmul(n=4096,seconds=827.3us)": /84\.3%/,
};

for (const [name, start] of Object.entries(drivers)) {
  test(name, { timeout: 480_000 }, async (t) => {
    const { address, server } = await serve("dist", 0);
    t.after(() => server.close());
    const browser = await start();
    t.after(() => browser.close());
    const open = async (url, inner) => (
      await browser.go("about:blank"),
      await browser.go(url),
      browser.run(look, inner ?? null)
    );

    const pages = {
      "the page": address,
      "a minimal figure": `${address}?controls=minimal`,
      "the file on disk": pathToFileURL(path.resolve("pkg/playground.html")).href,
    };
    for (const [page, url] of Object.entries(pages)) {
      await t.test(`${page} draws, drags and takes keys`, async () => {
        const first = await open(url);
        assert.ok(first.painted > 1000);
        assert.match(first.sentence, /compute-bound on v5e and memory-bound on v6e/);
        await browser.drag(first.at, 80);
        const dragged = await browser.run(look, null);
        assert.match(dragged.sentence, /compute-bound on both/);
        assert.ok(dragged.value > 650 && dragged.link.includes(`m=${dragged.value},`));
        await browser.press("PageDown");
        const halved = (await browser.run(look, null)).value;
        assert.equal(halved, Math.round(dragged.value / 2));
        await browser.press("ArrowRight");
        assert.ok((await browser.run(look, null)).value > halved);
      });
    }

    await t.test("every view draws", async () => {
      for (const [view, words] of Object.entries(VIEWS)) {
        const { painted, problem, sentence, isWide } = await open(`${address}#view=${view}`);
        assert.deepEqual([painted > 200, problem, isWide], [true, null, true], view);
        assert.match(sentence, words);
      }
    });

    await t.test("a file is read in a worker, or in the page where none is allowed", async (t) => {
      const folder = scratch(t, { "page.html": '<meta charset="utf-8"><script src="all.js"></script>' });
      fs.copyFileSync("pkg/roofline-playground.standalone.js", `${folder}/all.js`);
      const policy = "default-src 'self'; script-src 'self' 'wasm-unsafe-eval'";
      const strict = await servedWith(t, { "content-security-policy": policy });
      const closed = await servedWith(t, { "content-security-policy": `${policy}; worker-src 'none'` });
      const foreign = await servedWith(t, { "access-control-allow-origin": "*" });
      for (const [page, modules, isInWorker] of [
        [`${strict}index.html`, strict, true],
        [address, foreign, true],
        [pathToFileURL(`${folder}/page.html`).href, null, true],
        [`${closed}index.html`, closed, false],
      ]) {
        await browser.go(page);
        const read = await browser.run(readWatched, modules && `${modules}roofline-playground.js`);
        assert.deepEqual(read, { name: "“€” µ", seconds: 0.00125, lastShare: 1, isInWorker }, page);
      }
    });

    await t.test("the machine is measured and an op is run, from a server and from the disk", async () => {
      for (const url of [address, pages["the file on disk"]]) {
        await open(`${url}#view=device`);
        for (const label of ["Measure this machine", "Run tuned"]) {
          await browser.run(deviceActions, label);
          let state;
          do state = await browser.run(deviceActions, null);
          while (state.startsWith("Stop"));
          assert.match(state, /^Run tuned/);
        }
        assert.match((await browser.run(look, null)).sentence, /on Measured CPU.*The tuned run took/);
      }
    });

    await t.test("a lesson's goal is reached by dragging", async () => {
      await browser.drag((await open(`${address}#lesson=batch`, "#reach")).at, 260);
      assert.match((await browser.run(look, "#reach")).sentence, /compute-bound/);
    });
  });
}
