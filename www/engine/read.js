// The API's file readers.
import { checkSize, ProfileReader, readModel as readConfig } from "#bindings/full";
import { refusal } from "../refusal.js";
import { inSlices } from "./slices.js";

/** @param {unknown} given */
async function bytesOf(given) {
  const isData =
    typeof given === "string" ||
    given instanceof Blob ||
    given instanceof ArrayBuffer ||
    ArrayBuffer.isView(given);
  if (!isData) throw refusal("file", "A file is given as its text, its bytes or a Blob.");
  const blob = new Blob([/** @type {BlobPart} */ (given)]);
  checkSize(blob.size);
  return new Uint8Array(await blob.arrayBuffer());
}

/** @type {typeof import("../api.js").readModel} */
export async function readModel(config) {
  return readConfig(await bytesOf(config));
}

/** @type {typeof import("../api.js").readProfile} */
export async function readProfile(file, options) {
  const { decimal, columns, ...others } = options ?? {};
  const [unknown] = Object.keys(others);
  if (unknown) throw refusal("file", `Unknown option “${unknown}”. The choices are decimal and columns.`);
  const reader = new ProfileReader(
    await bytesOf(file),
    decimal && String(decimal),
    Object.entries(columns ?? {}),
  );
  try {
    return await inSlices(() => reader.step());
  } finally {
    reader.free();
  }
}
