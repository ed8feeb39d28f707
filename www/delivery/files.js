// Where the ES module finds its entry points: in files beside it.
import { fetchFile } from "./fetch.js";

export const scriptAddress = import.meta.url;

/**
 * By level. Each address is spelled out, which is how bundlers find the files.
 * @type {(() => Promise<[any, Response | BufferSource]>)[]}
 */
export const ENTRY_POINTS = [
  () =>
    Promise.all([
      import("../engine/light.js"),
      fetchFile(new URL("./roofline-playground.light.wasm", import.meta.url)),
    ]),
  () =>
    Promise.all([
      import("../engine/page.js"),
      fetchFile(new URL("./roofline-playground.page.wasm", import.meta.url)),
    ]),
  () =>
    Promise.all([
      import("../engine/full.js"),
      fetchFile(new URL("./roofline-playground.full.wasm", import.meta.url)),
    ]),
];
