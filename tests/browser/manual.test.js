// The manual, as it is published beside the playground.
import assert from "node:assert/strict";
import fs from "node:fs";
import { test } from "node:test";
import { address, button, newPage, open, PHONE } from "./harness.js";
import { roofline } from "./scratch.js";

const pages = fs
  .readdirSync("docs")
  .filter((name) => name.endsWith(".md") && name !== "SUMMARY.md")
  .map((name) => name.replace(/md$/, "html"));
const built = (name) => fs.readFileSync(`dist/manual/${name}`, "utf8");

test("every page is in the site, and every link in it leads somewhere", () => {
  for (const name of pages) {
    const main = built(name).match(/<main>[^]*<\/main>/)[0];
    for (const [link, file, anchor] of main.matchAll(/<a href="(?!https:)([^"#]*)(?:#([^"]*))?"/g))
      assert.ok(built(file || name).includes(anchor ? ` id="${anchor}"` : "<main>"), `${name}: ${link}`);
  }
});

test("every figure draws on a phone, and no page is wider than it", async (t) => {
  const page = await newPage(t, PHONE);
  let figures = 0;
  for (const name of pages) {
    await page.goto(`${address}manual/${name}`);
    for (const figure of await page.locator("roofline-playground").all()) {
      await figure.scrollIntoViewIfNeeded();
      await figure.locator("canvas[width]").first().waitFor();
      assert.equal(await figure.evaluate(({ error }) => error?.message), undefined, name);
      figures++;
    }
    assert.ok(await page.evaluate(() => document.documentElement.scrollWidth <= innerWidth), name);
  }
  assert.ok(figures > 20);
});

test("the Embed dialog leads to it", async (t) => {
  const page = await open(t);
  await button(page, "Embed").click();
  await page.goto(
    await page.getByRole("dialog").getByRole("link", { name: "the manual" }).getAttribute("href"),
  );
  await page.getByRole("heading", { name: "Put a figure in your docs" }).waitFor();
});

test("the README's picture is fresh", async () => {
  assert.match((await roofline(".", "check", "README.md")).stdout, /Figures: 1\. Problems: 0/);
  assert.match(fs.readFileSync("README.md", "utf8"), /baked by roofline/);
});
