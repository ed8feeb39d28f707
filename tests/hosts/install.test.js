// The package and the crate, installed into empty folders as a user would.
import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import { test } from "node:test";
import { pathToFileURL } from "node:url";
import { button, newPage, ready, sentence } from "../browser/harness.js";
import { run, scratch, served, write } from "../browser/scratch.js";

const { devDependencies } = JSON.parse(fs.readFileSync("package.json", "utf8"));
/** Compiled dependencies are shared between runs. What is under test is still built afresh. */
const CARGO_TARGET_DIR = path.resolve("target/elsewhere");

/** A repository of the working tree as it stands, with nothing built in it. */
async function repository(t) {
  const folder = scratch(t);
  const { stdout } = await run(".", ["git", "ls-files", "-z", "--cached", "--others", "--exclude-standard"]);
  for (const file of stdout.split("\0").filter(fs.existsSync)) fs.cpSync(file, path.join(folder, file));
  const author = ["-c", "user.name=test", "-c", "user.email=test@example.org"];
  for (const args of [
    ["init", "-q"],
    ["add", "."],
    [...author, "commit", "-qm", "test"],
  ])
    await run(folder, ["git", ...args]);
  return pathToFileURL(folder).href;
}

async function checkInstalled(t, folder) {
  write(folder, {
    "use.mjs":
      'import { analyze, renderSvg } from "roofline-playground"; console.log((await analyze("")).ops[0].bytes, (await renderSvg("")).slice(0, 4));',
    "plain.html":
      '<script type="module" src="node_modules/roofline-playground/pkg/roofline-playground.js"></script><roofline-playground></roofline-playground>',
  });
  assert.equal((await run(folder, ["node", "use.mjs"], { NO_COLOR: "1" })).stdout, "148897792 <svg\n");
  assert.match(
    (await run(folder, ["npx", "--no", "roofline", "check", "plain.html"])).stdout,
    /Figures: 1\. Problems: 0/,
  );
  const page = await newPage(t);
  await page.goto(`${await served(t, folder)}plain.html`);
  assert.match(await sentence(await ready(page)), /^At 404/);
}

const CONSUMER = `
import { analyze, catalog, renderSvg, type Analysis } from "roofline-playground";
const analysis: Analysis = await analyze({ chips: "v5e", dtype: "fp8" });
const seconds: number | null = analysis.ops[0].on[0].seconds;
const svg: string = await renderSvg("", { width: 400, theme: "dark" });
const status: string = (await catalog())[0].bandwidth.status;
const scenario: string | undefined = document.querySelector("roofline-playground")?.scenario;
// @ts-expect-error A precision that does not exist.
await analyze({ dtype: "fp7" });
console.log(seconds, svg, status, scenario);
`;

test("the tarball installs without Rust, and serves TypeScript, Vite and React", async (t) => {
  const folder = scratch(t, {
    "package.json": '{ "private": true, "type": "module" }',
    "consumer.ts": CONSUMER,
  });
  const tarball = (await run(".", ["npm", "pack", "--ignore-scripts", "--pack-destination", folder])).stdout
    .trim()
    .split("\n")
    .at(-1);
  const tools = ["vite", "react", "react-dom", "typescript"].map(
    (name) => `${name}@${devDependencies[name]}`,
  );
  const PATH = process.env.PATH.split(":")
    .filter((place) => !fs.existsSync(`${place}/cargo`) || fs.existsSync(`${place}/node`))
    .join(":");
  await run(folder, ["npm", "install", "--prefer-offline", `./${tarball}`, ...tools], { PATH });
  await checkInstalled(t, folder);
  await run(folder, [
    "npx",
    "--no",
    "--",
    "tsc",
    "--strict",
    "--noEmit",
    "--module",
    "nodenext",
    "--target",
    "es2022",
    "consumer.ts",
  ]);

  fs.cpSync("examples/react", folder, { recursive: true });
  await run(folder, ["npx", "--no", "--", "vite", "build", "--base", "./"]);
  const page = await newPage(t);
  await page.goto(`${await served(t, folder)}dist/`);
  await page.getByRole("slider").press("PageUp");
  await page.locator("output", { hasText: "735" }).waitFor();
  await button(page, "Show H100").click();
  await page
    .locator(".sentence", { hasText: "At 735 FLOP/byte this matmul is compute-bound on H100" })
    .waitFor();
});

test("the package installs from git, building itself", async (t) => {
  const folder = scratch(t, { "package.json": '{ "private": true }' });
  await run(folder, ["npm", "install", "--prefer-offline", `git+${await repository(t)}`], {
    CARGO_TARGET_DIR,
  });
  await checkInstalled(t, folder);
});

test("the crate works as a native git dependency", async (t) => {
  const folder = scratch(t, {
    "Cargo.toml": `[package]\nname = "consumer"\nedition = "2021"\n[dependencies]\nroofline-playground = { git = "${await repository(t)}" }\n`,
    "src/main.rs":
      'fn main() { print!("{:?}", roofline_playground::analyze("chips=v6e").unwrap().ops[0].on[0].bound) }',
  });
  assert.equal(
    (await run(folder, ["cargo", "run", "--quiet"], { CARGO_TARGET_DIR })).stdout,
    'Some("memory")',
  );
});
