import { refusal } from "../refusal.js";

const MIB = 2 ** 20;
/** The reader's own limit, repeated so that a file is refused before any of it is read. */
const MAX_FILE = 64 * MIB;

/** Throws if a file of this many bytes is too large. @param {number} bytes */
export function checkSize(bytes) {
  if (!(bytes > MAX_FILE)) return;
  const [size, unit] = bytes < 1024 * MIB ? [bytes / MIB, "MiB"] : [bytes / MIB / 1024, "GiB"];
  const shown = size.toLocaleString("en", { maximumSignificantDigits: size < 1000 ? 3 : 4 });
  throw refusal(
    "file",
    `The file is ${shown} ${unit}, over the limit of 64 MiB. Export fewer kernels or columns.`,
  );
}
