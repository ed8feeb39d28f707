import assert from "node:assert/strict";
import { test } from "node:test";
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
  value,
} from "./harness.js";

const SMALL_BATCH = "view=memory&chips=v6e&ops=matmul(m=64,k=4096,n=4096)";
const tier = (page, name) => page.getByRole("group", { name, exact: true });
const weights = (page) => button(page, /^w, /);

test("moving between views keeps the chips and ops, and Back returns", async (t) => {
  const page = await open(t, "chips=v4,7x&ops=square_matmul(n=900)");
  for (const view of ["Generations", "Memory"]) {
    await button(page, view).click();
    assert.equal(await hash(page), `view=${view.toLowerCase()}&chips=v4,7x&ops=square_matmul(n=900)`);
  }
  await page.getByLabel("Chip shown").selectOption("TPU 7x");
  assert.match(await sentence(page), /this matmul is memory-bound on 7x/);
  await page.goBack();
  await page.goBack();
  await page.getByText("What happens to each op").waitFor();
});

test("a mouse drags an operand to a tier, and the bars and the sentence follow", async (t) => {
  const page = await open(t, SMALL_BATCH);
  const before = await page.evaluate(() => history.length);
  await dragWithMouse(page, await centre(weights(page)), await centre(tier(page, "Host memory")));
  assert.equal(
    await sentence(page),
    "With its weights (w) in host memory, this matmul is memory-bound (PCIe) on v6e: 1.05 ms at best. With w already in VMEM it could take 2.34 µs.",
  );
  assert.match(await page.locator(".time[data-limits]:visible").innerText(), /PCIe\s+1\.05 ms/);
  assert.match(await tier(page, "Host memory").innerText(), /32 MiB \(33\.6 MB\) of 192 GiB/);
  await dragWithMouse(page, await centre(weights(page)), { x: 300, y: 300 });
  assert.match(await hash(page), /w_in=host\)$/);
  assert.equal(await page.evaluate(() => history.length), before + 1);
});

test("a finger moves an operand by dragging, or by two taps", async (t) => {
  const page = await open(t, SMALL_BATCH, PHONE);
  await tier(page, "Host memory").scrollIntoViewIfNeeded();
  await dragWithFinger(page, await centre(weights(page)), await centre(tier(page, "VMEM")));
  assert.match(await hash(page), /w_in=sram/);
  await weights(page).tap();
  await button(page, "Move w to host memory").tap();
  await settle(page);
  assert.match(await hash(page), /w_in=host/);
});

test("keys move an operand, and the focus goes with it", async (t) => {
  const page = await open(t, SMALL_BATCH);
  await weights(page).press("ArrowUp");
  assert.match(
    await page.locator(".tiers").innerText(),
    /already in VMEM\. Loading it once from HBM costs 20\.5 µs/,
  );
  await page.keyboard.press("ArrowDown");
  assert.equal(await hash(page), SMALL_BATCH);
  await page.keyboard.press("Enter");
  await button(page, "Move w to host memory").press("Enter");
  assert.ok(await button(page, "w, 32 MiB, in host memory").evaluate((element) => element.matches(":focus")));
});

test("what does not fit says so, and the best placement mends it", async (t) => {
  const page = await open(t, "view=memory&chips=v6e&ops=matmul(m=8,k=8192,n=10240,w_in=vmem)");
  assert.match(await tier(page, "VMEM").innerText(), /Over by 32 MiB\. To make it fit, move w to HBM\./);
  await button(page, "Find the best placement").click();
  assert.match(await hash(page), /x_in=auto,w_in=auto,out_in=auto/);
  assert.ok(await button(page, "w, 160 MiB, in HBM").isVisible());
});

test("typing a disk bandwidth adds that tier", async (t) => {
  const page = await open(t, SMALL_BATCH);
  assert.equal(await tier(page, "Disk").count(), 0);
  await field(page, "Disk bandwidth").pressSequentially("2 GB/s");
  await dragWithMouse(page, await centre(weights(page)), await centre(tier(page, "Disk")));
  assert.match(await sentence(page), /memory-bound \(disk\) on v6e: 16\.8 ms/);
});

test("tiles trade traffic for VMEM, and the suggested one is compute-bound", async (t) => {
  const page = await open(t, "view=memory&chips=v5e&ops=square_matmul(n=4096)");
  const gauges = () => page.locator(".gauge b").allInnerTexts();
  await button(page, "Start with small tiles").click();
  assert.deepEqual(await gauges(), ["2.18 GB", "63.0", "256 KiB"]);
  await button(page, "Double").click();
  assert.deepEqual(await gauges(), ["1.11 GB", "124", "1 MiB"]);
  await button(page, "Use it").click();
  assert.match(await sentence(page), /compute-bound on v5e: 698 µs/);
  await field(page, "usable VMEM, whole chip").fill("1 MiB");
  assert.match(await page.locator(".tiles").innerText(), /No tile is compute-bound and fits/);
});

test("one switch fuses each example", async (t) => {
  const page = await open(t, "view=memory&chips=v5e");
  const current = () => page.locator(".fusion .time[data-limits]").innerText();
  await button(page, "Matmul, bias, activation").click();
  assert.match(await current(), /total apart\s+677 µs/);
  await page.getByRole("switch").click();
  assert.match(await current(), /total fused\s+436 µs/);
  assert.match(await hash(page), /fuse=true/);
  await button(page, "Attention").click();
  assert.match(await sentence(page), /is memory-bound/);
  await page.getByRole("switch").click();
  assert.match(await sentence(page), /is compute-bound/);
});

test("a pair is picked by stepping, by menu and on the timeline, and its op drags", async (t) => {
  const page = await open(t, "view=generations");
  await button(page, "Later pair").click();
  assert.match(
    await sentence(page),
    /^From v6e to 7x, the peak grows 2\.51× and bandwidth grows 4\.51×, so the ridge falls from 560 to 313\./,
  );
  await page.getByLabel("From", { exact: true }).selectOption("TPU v5p");
  await page.getByLabel("To", { exact: true }).selectOption("TPU v6e");
  assert.ok(await page.getByText("v5p is faster below 280 FLOP/byte, and v6e above.").isVisible());
  // v2's marker is the one in the first column.
  const chart = await page.locator("canvas").boundingBox();
  for (
    let y = chart.y + chart.height - 50;
    !(await page.locator(".tip b").getByText("TPU v2").isVisible());
    y -= 8
  ) {
    assert.ok(y > chart.y, "the marker is there");
    await page.mouse.move(chart.x + 52, y);
    await settle(page);
  }
  await page.mouse.down();
  await page.mouse.up();
  assert.match(await hash(page), /chips=v6e,v2&/);
  await settle(page);
  const from = await centre(page.getByRole("slider"));
  await dragWithMouse(page, from, { x: from.x - 100 });
  assert.ok((await value(page)) < 100);
});

test("the specification table sorts, marks provisional figures and lists sources", async (t) => {
  const page = await open(t, "view=generations");
  await button(page, /^Ridge/).click();
  assert.deepEqual((await page.locator(".specs tbody th").allInnerTexts()).slice(0, 3), [
    "TPU v6e",
    "TPU 7x",
    "TPU v5e",
  ]);
  const style = (text) =>
    page
      .getByRole("cell", { name: text })
      .first()
      .evaluate((cell) => getComputedStyle(cell).fontStyle);
  assert.deepEqual([await style("996"), await style("918")], ["italic", "normal"]);
  await button(page, "Sources for TPU 7x").click();
  assert.match(await page.getByRole("dialog").innerText(), /PCIe bandwidth\s+assumed 32 GB\/s/);
});

test("neither view overflows at 320 px", async (t) => {
  for (const scenario of [
    "view=generations&chips=v5p,v6e,trainium2",
    "view=memory&chips=7x,v2&ops=attention(q_len=64,heads=8,head_dim=64);add(n=8)",
  ]) {
    const page = await open(t, scenario, { viewport: { width: 320, height: 640 } });
    assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 320);
  }
});

test("an embedded figure can change to another view", async (t) => {
  const page = await ready(await host(t, '<roofline-playground chips="v6e"></roofline-playground>'));
  const said = await page.locator("roofline-playground").evaluate(async (element) => {
    element.setAttribute("view", "memory");
    await element.ready;
    return element.shadowRoot.querySelector(".sentence").textContent;
  });
  assert.match(said, /With everything in HBM, this matmul is memory-bound on v6e/);
});
