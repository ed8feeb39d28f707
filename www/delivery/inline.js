// Where the standalone script finds its engine: inside itself, because file:// allows no fetch.
import packed from "#packed-wasm";

export const scriptAddress =
  /** @type {HTMLScriptElement | null} */ (document.currentScript)?.src || location.href;

export function fetchFull() {
  const gzipped = new Blob([Uint8Array.from(atob(packed), (byte) => byte.charCodeAt(0))]);
  const wasm = new Response(gzipped.stream().pipeThrough(new DecompressionStream("gzip"))).arrayBuffer();
  return Promise.all([import("../engine/full.js"), wasm]);
}

export const fetchLight = fetchFull;
