import { fetchFull, fetchLight } from "#delivery";

/** @typedef {typeof import("../engine/full.js")} FullEngine */
/** @typedef {typeof import("../engine/light.js") | FullEngine} Engine */

/** One promise an engine for all callers: two loads at once would make two instances. */
const loading = new Map();

/**
 * @template {Engine} T
 * @param {() => Promise<[T, Response | BufferSource]>} fetchEngine
 * @returns {Promise<T>}
 */
function once(fetchEngine) {
  if (!loading.has(fetchEngine)) {
    const started = fetchEngine().then(async ([engine, wasm]) => {
      await engine.start({ module_or_path: wasm });
      return engine;
    });
    started.catch(() => loading.delete(fetchEngine));
    loading.set(fetchEngine, started);
  }
  return loading.get(fetchEngine);
}

export function loadFullEngine() {
  return once(fetchFull);
}

/**
 * The light engine, unless the full one is needed or already on its way.
 * @param {boolean} needsFull
 * @returns {Promise<Engine>}
 */
export function loadEngine(needsFull) {
  return needsFull || loading.has(fetchFull) ? once(fetchFull) : once(fetchLight);
}

/**
 * Whether a scenario may hold what the light engine leaves out. A false alarm only costs a download.
 * @param {string | [string, string | null][]} scenario
 */
export function needsFullEngine(scenario) {
  const text = typeof scenario === "string" ? scenario : scenario.map((pair) => pair.join("=")).join("&");
  const decoded = text.replace(/%[0-7][\da-f]/gi, decodeURIComponent);
  return /\bview\s*=(?!roofline)|\b(lesson|seed|slices?|shard|model)\s*=|all_|reduce_/i.test(decoded);
}
