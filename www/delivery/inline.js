// Where the standalone script finds its engine: inside itself, because file:// allows no fetch.
import packed from "#packed-wasm/full";
import { unpack } from "./unpack.js";

export const scriptAddress =
  /** @type {HTMLScriptElement | null} */ (document.currentScript)?.src || location.href;

/** It has only the full one. */
export const ENTRY_POINTS = [null, null, () => Promise.all([import("../engine/full.js"), unpack(packed)])];
