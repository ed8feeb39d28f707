// Seeded random walks through every view's controls. Whatever is on screen must be what each way of sharing gives.
import assert from "node:assert/strict";
import fs from "node:fs";
import http from "node:http";
import { after, test } from "node:test";
import { parse } from "csv-parse/sync";
import { analyze, renderSvg } from "../../pkg/roofline-playground.js";
import { button, centre, dragWithMouse, open, ready, sentence, settle } from "./harness.js";

const VIEWS = ["roofline", "generations", "memory", "network", "model", "measure", "device"];
/** `WALKS=20 SEED=7` goes further afield. */
const [WALKS, SEED] = [Number(process.env.WALKS ?? 1), Number(process.env.SEED ?? 1)];
const [ROUNDS, STEPS] = [2, 5];
const TEXTS = ["1", "4", "8", "16", "64", "1000", "4096", "2 ms", "900 GB/s", "4x4", "x", ""];
/** Each idea has one word on screen, and these are the others. */
const OTHER_WORDS =
  /\b(floors?|limiter|waits? on|crossover|crosses the ridge|change sides|(this|your|own) device|blocked|(these|textbook) figures|figures? for)\b/i;

let snippet = "";
const elsewhere = http.createServer((_, response) =>
  response.writeHead(200, { "content-type": "text/html;charset=utf-8" }).end(`<!doctype html>${snippet}`),
);
await new Promise((done) => elsewhere.listen(0, "127.0.0.1", done));
after(() => elsewhere.close());

/** Picks from a list, by Park and Miller's generator. */
function picker(seed) {
  let state = seed * 7919 + 104729;
  return (items) => items[(state = (state * 48271) % 2147483647) % items.length];
}

/** Of a scope's controls, leaving out those that share, open a file picker, measure or leave the page. */
const controlsIn = (scope) =>
  scope.locator(":is(button, select, input, summary, [role=slider]):visible").evaluateAll((all) =>
    all.flatMap((control, at) =>
      control.disabled ||
      /profile…|Choose a file|lesson 1|pointer|this machine/.test(control.ariaLabel ?? control.textContent)
        ? []
        : [
            {
              at,
              tag: control.role === "slider" ? "slider" : control.localName,
              section: control.closest("section, details, .toolbar, .chart")?.textContent.slice(0, 40),
            },
          ],
    ),
  );

/** Returns what it did. A section is picked first, so that a long table does not take every turn. */
async function step(page, pick) {
  const dialog = page.locator("dialog[open]");
  const scope = (await dialog.count()) ? dialog : page.locator(".body");
  const controls = await controlsIn(scope);
  const section = pick([...new Set(controls.map((control) => control.section))]);
  const { at, tag } = pick(controls.filter((control) => control.section === section));
  const control = scope.locator(":is(button, select, input, summary, [role=slider]):visible").nth(at);
  const name = await control.evaluate(
    (each) => each.ariaLabel ?? (each.id || each.textContent.trim().slice(0, 30)),
  );
  await control.scrollIntoViewIfNeeded();
  if (tag === "select") {
    const index = pick([...Array(await control.locator("option").count()).keys()]);
    await control.selectOption({ index });
    return `${name}: option ${index}`;
  }
  if (tag === "input") {
    const text = pick(TEXTS);
    // Its place among the controls may change as it is filled.
    const input = await control.elementHandle();
    await input.fill(text);
    await input.evaluate((element) => element.blur());
    return `${name}: “${text}”`;
  }
  if (tag === "slider") {
    const from = await centre(control);
    await dragWithMouse(page, from, { x: from.x + pick([-120, -40, 40, 120]) });
  } else await control.click({ force: true });
  return name;
}

async function tapChart(page, pick) {
  await page.locator("canvas").scrollIntoViewIfNeeded();
  const { x, y, width, height } = await page.locator("canvas").boundingBox();
  const shares = [0.15, 0.25, 0.35, 0.45, 0.55, 0.65];
  await page.mouse.click(x + width * pick(shares), y + height * pick(shares));
}

/** What the reader sees, apart from refused text, which no link holds, and from what a press has just said. */
async function screenOf(page) {
  await page.mouse.move(0, 0);
  await ready(page);
  return page.locator(".body").evaluate((body) => {
    const texts = (selector) =>
      [...body.querySelectorAll(selector)].map((each) => each.textContent.replace(/\s+/g, " "));
    const hasRefusal = body.querySelector("[aria-invalid=true]") !== null;
    return {
      words: texts(".sentence, .guide, .pill, table, .time, .gauge, .tier > p, .row, .notes, [role=slider]"),
      pressed: texts("[aria-pressed=true]:not(.operand), [aria-checked=true]"),
      fields: hasRefusal ? null : [...body.querySelectorAll("input, select")].map((each) => each.value),
      size: body.querySelector("canvas").height,
      picture: body.querySelector("canvas").toDataURL(),
    };
  });
}

function assertSame(actual, expected, what) {
  const fields = actual.fields && expected.fields ? undefined : { fields: null };
  assert.deepEqual({ ...actual, ...fields, picture: "" }, { ...expected, ...fields, picture: "" }, what);
  assert.ok(actual.picture === expected.picture, `the picture, ${what}`);
}

async function exported(page, format) {
  await button(page, "Export").click();
  const [download] = await Promise.all([
    page.waitForEvent("download"),
    button(page, new RegExp(`^${format}`)).click(),
  ]);
  await page.keyboard.press("Escape");
  return fs.readFileSync(await download.path());
}

/** Each row's numbers, against the analysis of the link. */
function assertSheet(csv, { ops, chips, model }, what) {
  const rows = parse(csv, { bom: true, columns: true });
  const number = (cell) => (cell === "" ? null : Number(cell));
  if (!ops.length && !model) return;
  assert.ok(rows.length > 0, what);
  if ("floor_flop_rate" in rows[0]) {
    const expected = ops.flatMap((op) =>
      chips.flatMap(({ name }, at) =>
        (op.chip ?? at) === at
          ? (op.sweep.length ? op.sweep : [op]).map(({ on }) => [
              op.name,
              name,
              on[at].seconds,
              String(on[at].fits),
            ])
          : [],
      ),
    );
    assert.deepEqual(
      rows.map((row) => [row.name, row.chip, number(row.floor_seconds), row.fits]),
      expected,
      what,
    );
  } else if ("tokens_per_second" in rows[0]) {
    for (const row of rows) {
      const { fits, tokensPerSecond } = model.on[chips.findIndex(({ name }) => name === row.chip)];
      assert.deepEqual(
        [row.fits, number(row.tokens_per_second)],
        [String(fits), fits ? tokensPerSecond : null],
        what,
      );
    }
  } else
    assert.ok(
      rows.every((row) => chips.some(({ name }) => name === row.chip)),
      what,
    );
}

async function checkSharing(page, fresh, what) {
  const [screen, said] = [await screenOf(page), await sentence(page)];
  assert.doesNotMatch(await page.locator(".body").innerText(), OTHER_WORDS, what);
  await button(page, /^Cop(y link|ied)/).click();
  const link = await page.evaluate(() => navigator.clipboard.readText());
  assert.equal(link, page.url(), what);
  assert.match(link, /[a-z\d]$/i);

  await fresh.goto("about:blank");
  await fresh.goto(link);
  assertSame(await screenOf(fresh), screen, `by its link, ${what}`);

  const svg = String(await exported(page, "SVG"));
  assert.equal(svg, await renderSvg(link), what);
  assert.equal(
    await page.evaluate(
      (svg) => new DOMParser().parseFromString(svg, "image/svg+xml").querySelector("desc").textContent.trim(),
      svg,
    ),
    said.trim(),
    what,
  );
  assert.ok((await exported(page, "PNG")).equals(await exported(fresh, "PNG")), `the PNG, ${what}`);
  assertSheet(await exported(page, "CSV"), await analyze(link), what);

  await button(page, "Embed").click();
  snippet = await page.locator("#snippet").inputValue();
  await page.keyboard.press("Escape");
  await fresh.goto(`http://127.0.0.1:${elsewhere.address().port}/`);
  assert.equal(
    (await sentence(await ready(fresh))).replace("Open in the playground", "").trim(),
    said.trim(),
    `embedded, ${what}`,
  );
  const analysisIn = (each) => each.locator("roofline-playground").evaluate((element) => element.analysis);
  assert.deepEqual(await analysisIn(fresh), await analysisIn(page), `embedded, ${what}`);

  await page.reload();
  assertSame(await screenOf(page), screen, `after a reload, ${what}`);
  return screen;
}

for (const [place, view] of VIEWS.entries()) {
  for (let seed = SEED; seed < SEED + WALKS; seed++) {
    test(`a walk through ${view} is shared as it is seen, with seed ${seed}`, async (t) => {
      const pick = picker(seed * VIEWS.length + place);
      const page = await open(t, `view=${view}`, { permissions: ["clipboard-read", "clipboard-write"] });
      const fresh = await page.context().newPage();
      const entries = () => page.evaluate(() => navigation.currentEntry.index);
      const [trail, stops] = [[], [{ entry: await entries(), screen: await screenOf(page) }]];
      for (let round = 0; round < ROUNDS; round++) {
        await page.bringToFront();
        await tapChart(page, pick);
        // It goes on until the link has changed, so that no round checks nothing.
        for (let count = 0; count < STEPS || (await entries()) === stops.at(-1).entry; count++) {
          trail.push(await step(page, pick));
          await ready(page);
        }
        await page.keyboard.press("Escape");
        await settle(page);
        if (await button(page, "Dismiss this message").count())
          await button(page, "Dismiss this message").click();
        const screen = await checkSharing(page, fresh, `after ${trail.join(" → ")}`);
        stops.push({ entry: await entries(), screen });
      }
      for (const { entry, screen } of stops.reverse().slice(1)) {
        await page.evaluate(
          (entry) => navigation.traverseTo(navigation.entries()[entry].key).finished.then(() => {}),
          entry,
        );
        assertSame(await screenOf(page), screen, `after Back, ${trail.join(" → ")}`);
      }
    });
  }
}
