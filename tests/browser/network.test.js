// The Network view.
import assert from "node:assert/strict";
import { test } from "node:test";
import { analyze } from "../../pkg/roofline-playground.js";
import {
  button,
  centre,
  dragWithFinger,
  dragWithMouse,
  field,
  hash,
  host,
  open,
  PHONE,
  ready,
  sentence,
  settle,
} from "./harness.js";

test("analyze fetches the engine that knows slices", async () => {
  const { chips, ops } = await analyze({
    chips: "7x",
    slice: "4x4x8",
    ops: "all_gather(bytes=32MiB,axes=x)",
  });
  assert.deepEqual(
    [chips[0].slice.chips, chips[0].slice.hosts, chips[0].slice.wraps],
    [128, 32, [true, true, true]],
  );
  assert.deepEqual([ops[0].on[0].limiter, (ops[0].on[0].times.ici * 1e6).toFixed(1)], ["ici", "125.8"]);
});

test("a slice is picked or typed, and a wrong one keeps the picture", async (t) => {
  const page = await open(t, "chips=v6e");
  await button(page, "Network").click();
  await page.getByRole("combobox", { name: "Slice" }).selectOption({ label: "16 chips · 4x4" });
  assert.match(await sentence(page), /4x4 mesh\. From A to B is 6 hops/);
  await field(page, "Shape, or number of chips").fill("3x4");
  assert.match(await page.locator(".slice .error:visible").innerText(), /nearest that it can is 4x4/);
  assert.match(await sentence(page), /4x4 mesh/);
  await field(page, "Shape, or number of chips").fill("8x16");
  await field(page, "B is chip number").fill("120");
  assert.match(
    await sentence(page),
    /8x16 cylinder\. From A to B is 1 hop: a delay of 1 µs.* The longest trip is 15/,
  );
  assert.match(await hash(page), /&slice=8x16$/);
});

test("a tap chooses a chip of a whole pod", async (t) => {
  const page = await open(t, "view=network&chips=8t&slice=9600", PHONE);
  assert.match(await sentence(page), /32 hops/);
  const { x, y } = await centre(page.locator("canvas"));
  await page.touchscreen.tap(x, y);
  await settle(page);
  assert.notEqual(await field(page, "A is chip number").inputValue(), "0");
});

test("Boardfly's search stands beside Google's figure and a torus", async (t) => {
  const page = await open(t, "view=network&chips=8i&slice=1024");
  const text = await page.locator("section", { hasText: "Boardfly beside a torus" }).innerText();
  assert.match(
    text,
    /by search\s+\d hops[^]*8x8x16\s+16 hops[^]*Google’s number for a pod\s+vendor 7 hops[^]*no absolute number/,
  );
});

test("dragging a collective smaller hands it to latency", async (t) => {
  const page = await open(t, "view=network&chips=v6e", PHONE);
  await button(page, "Collectives").tap();
  assert.match(await sentence(page), /Bandwidth decides/);
  const from = await centre(page.getByRole("slider"));
  await dragWithFinger(page, from, { x: from.x - 120, y: from.y });
  assert.match(await sentence(page), /14\.0 µs on v6e\. Latency decides/);
});

test("dragging the batch crosses the network ridge, and the link reopens there", async (t) => {
  const page = await open(t, "view=network&chips=7x");
  await button(page, "Sharded layer").click();
  assert.match(await sentence(page), /network-bound \(ICI\).* \(3,785 tokens a chip\)/);
  const from = await centre(page.getByRole("slider"));
  await dragWithMouse(page, from, { x: from.x + 170 });
  const said = await sentence(page);
  assert.match(said, /is compute-bound/);
  assert.equal(await sentence(await open(t, await hash(page))), said);
  await button(page, "Tensor").click();
  assert.match(await hash(page), /shard=tensor,vary=k/);
});

test("an embedded figure with a slice loads the engine that it needs", async (t) => {
  const tag =
    '<roofline-playground chips="h100" slice="8" ops="all_gather(bytes=32MiB)"></roofline-playground>';
  assert.match(
    await sentence(await ready(await host(t, tag))),
    /network-bound \(NVLink\) on H100, and takes 65\.2 µs/,
  );
});
