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
