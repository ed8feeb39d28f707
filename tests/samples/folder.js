// The folder that scripts/test-samples was given. Whatever is missing from it fails a test.
import assert from "node:assert/strict";
import fs from "node:fs";

const folder = process.env.ROOFLINE_SAMPLES;
assert.ok(folder, "Run these tests with scripts/test-samples FOLDER.");

/** @param {string} name */
export const file = (name) => fs.readFileSync(`${folder}/${name}`);

/** @param {string} name */
export function list(name) {
  const names = fs.readdirSync(`${folder}/${name}`);
  assert.ok(names.length > 0, `${folder}/${name} is empty.`);
  return names;
}
