// The Model and Profile views, and getting files into them.
import assert from "node:assert/strict";
import fs from "node:fs";
import { test } from "node:test";
import {
  button,
  centre,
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

const fixture = (name) => fs.readFileSync(`tests/fixtures/${name}`, "utf8");
const names = (page) => page.locator(".kernels tbody th").allInnerTexts();

/** `text` is repeated `times` after its first line. */
function drop(page, name, text, times = 1) {
  return page.locator(".figure").evaluate(
    (figure, [name, text, times]) => {
      const dataTransfer = new DataTransfer();
      const cut = text.indexOf("\n") + 1;
      dataTransfer.items.add(new File([text.slice(0, cut), text.slice(cut).repeat(times)], name));
      for (const type of ["dragover", "drop"])
        figure.dispatchEvent(new DragEvent(type, { dataTransfer, bubbles: true, cancelable: true }));
    },
    [name, text, times],
  );
}

test("a dropped config opens the Model view, and the link carries its dimensions", async (t) => {
  const page = await open(t, "chips=h100");
  await drop(page, "config.json", fixture("config.json"));
  await page.getByText("A decode step of Your model").waitFor();
  assert.match(await hash(page), /^view=model&.*model=transformer\(model_type=qwen3_moe,.*hidden_size=1024/);
  assert.equal(await sentence(await open(t, await hash(page))), await sentence(page));
  await drop(page, "bert.json", '{"model_type":"bert"}');
  await page
    .getByText(/bert\.json: The architecture “bert” is not supported/)
    .first()
    .waitFor();
  assert.match(await sentence(page), /your model/);
});

test("the batch is dragged, the phase switched and the weights offloaded", async (t) => {
  const page = await open(t, "view=model&chips=h100&model=llama-3.1-8b(context=8192)");
  assert.match(await sentence(page), /memory-bound on H100: an estimated .* \(4\.80 ms at best\)/);
  const from = await centre(page.getByRole("slider"));
  await dragWithMouse(page, from, { x: from.x + 500 });
  assert.ok((await value(page)) > 65);
  assert.match(await sentence(page), /does not fit on H100.* It would fit at batch 65/);
  await page.getByRole("slider").press("Home");
  await button(page, "Prefill").click();
  assert.match(await sentence(page), /compute-bound on H100: .*\(136 ms at best/);
  await page.getByText("Move to the host").click();
  await page.getByRole("switch", { name: /^Weights on the host/ }).click();
  assert.match(await sentence(page), /memory-bound \(PCIe\)/);
  assert.match(await hash(page), /phase=prefill,batch=1,context=8192,weights_in=host/);
});

test("a dropped profile picks its chip, and its table and chart select each other", async (t) => {
  const page = await open(t);
  await drop(page, "trace.json", fixture("xprof.json"));
  await page.getByText("2 kernels, 4 rows skipped.").waitFor();
  assert.match(
    await sentence(page),
    /“fusion\.7” has the most to gain.* reaches 69\.4% of the roof’s speed on one 7x device/,
  );
  await button(page, "copy-start.1").click();
  assert.match(await sentence(page), /above the roof.*asynchronous copy/);
  const box = await page.locator("canvas").boundingBox();
  for (let y = 20; y < 200 && !/fusion/.test(await sentence(page)); y += 10)
    for (let x = 0.78; x < 0.92; x += 0.012) await page.mouse.click(box.x + box.width * x, box.y + y);
  await settle(page);
  assert.equal(await page.locator(".kernels [aria-pressed=true]").innerText(), "fusion.7");
});

test("pasted cells are asked about, corrected, and kept when the next file is bad", async (t) => {
  const page = await open(t, "view=measure", PHONE);
  await button(page, "Paste…").tap();
  await field(page, "Pasted text").fill("op\tGFLOP\tMB\ttime\n<b>mine</b>\t197\t1\t1,250");
  await button(page, "Read this text").tap();
  const dialog = page.getByRole("dialog", { name: "How the file was read" });
  assert.match(await dialog.getByRole("alert").innerText(), /time is “1,250”/);
  await dialog.getByLabel("Decimal mark").selectOption("comma");
  await dialog.getByRole("combobox", { name: "time" }).selectOption("ms");
  await button(dialog, "Done").tap();
  await page
    .locator(".sentence", {
      hasText: "“<b>mine</b>” is compute-bound and reaches 80% of the roof’s speed on v5e",
    })
    .waitFor();
  await page
    .locator("input[type=file]")
    .setInputFiles({ name: "a.xlsx", mimeType: "", buffer: Buffer.from("PK\x03\x04") });
  await page
    .getByText(/workbook or archive is damaged/)
    .first()
    .waitFor();
  assert.deepEqual(await names(page), ["<b>mine</b>"]);
});

test("a time is typed beside an op, and the example is fitted", async (t) => {
  const page = await open(t, "view=measure&ops=square_matmul(n=4096)");
  await field(page, "measured time").fill("827.3 us");
  assert.match(await sentence(page), /84\.3% of the roof’s speed on v5e/);
  await button(page, "Example").click();
  await button(page, "Use these values").click();
  assert.match(await hash(page), /chips=7x\(efficiency=0\.\d+,overhead=[\d.]+us\),v5e,v6e/);
});

test("100,000 rows load with progress, frames are drawn meanwhile, and the link says what it lacks", async (t) => {
  const page = await open(t, "view=measure");
  await page.locator("progress").evaluate((progress) => {
    window.seen = new Set();
    const look = () => (
      progress.checkVisibility() && window.seen.add(progress.value),
      requestAnimationFrame(look)
    );
    look();
  });
  await drop(page, "big.csv", "name,flops,bytes,seconds\na,1e9,1e7,1e-4\nb,2e9,3e7,1e-3\n", 50_000);
  await page.getByText("100,000 kernels.").waitFor();
  assert.ok((await page.evaluate(() => window.seen.size)) >= 2);
  assert.ok(await page.getByText("too large for the link").isVisible());
  assert.equal((await names(page)).length, 25);
  await drop(page, "bigger.csv", "flops,bytes\n1,2\n", 200_001);
  await page
    .getByText(/limit of 200,000 rows/)
    .first()
    .waitFor();
  assert.ok(await page.getByText("100,000 kernels.").isVisible());
});

test("src loads a config or a profile, and a missing one keeps the fallback", async (t) => {
  const before = (page) =>
    page.route("**/data/*", (route) => {
      const path = `tests/fixtures/${route.request().url().split("/").pop()}`;
      return fs.existsSync(path) ? route.fulfill({ path }) : route.fulfill({ status: 404 });
    });
  const embed = async (name) =>
    ready(
      await host(t, `<roofline-playground src="data/${name}"><p>Fallback</p></roofline-playground>`, {
        before,
      }),
    );
  assert.match(await sentence(await embed("config.json")), /your model/);
  const page = await embed("ncu-wide.csv");
  assert.match(await sentence(page), /“stencil.*of the roof’s speed on H100/);
  assert.deepEqual(
    [await page.getByText("Fallback").isVisible(), await page.locator("canvas").first().isVisible()],
    [false, true],
  );
  const missing = await embed("none.csv");
  assert.match(await missing.locator(".notice").innerText(), /none\.csv: The server answered 404/);
  assert.deepEqual(
    [await missing.getByText("Fallback").isVisible(), await missing.locator("canvas").isVisible()],
    [true, false],
  );
});

test("where one chip is shown, a press on another shows it, and a second press edits it", async (t) => {
  const page = await open(t, "view=model");
  await button(page, "Show TPU v6e").click();
  assert.match(await sentence(page), /memory-bound on v6e/);
  await button(page, "Edit TPU v6e").click();
  assert.ok(await page.getByRole("dialog").isVisible());
});
