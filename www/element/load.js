import { ENTRY_POINTS } from "#delivery";

/** Each can do all that those before it can. */
export const [LIGHT, PAGE, FULL] = [0, 1, 2];

/** @typedef {typeof import("../engine/light.js") & { level: number }} Engine */

/** One promise an entry point for all callers: two loads at once would make two instances. @type {Promise<Engine>[]} */
const loading = [];

/**
 * The entry point at this level, or a higher one that is already on its way.
 * @param {number} least
 */
export function loadEngine(least) {
  const level = Math.max(least, loading.findLastIndex(Boolean), ENTRY_POINTS.findIndex(Boolean));
  if (!loading[level]) {
    loading[level] = ENTRY_POINTS[level]().then(async ([engine, wasm]) => {
      await engine.start({ module_or_path: wasm });
      return { ...engine, level };
    });
    loading[level].catch(() => delete loading[level]);
  }
  return loading[level];
}

export const loadFullEngine = () =>
  /** @type {Promise<typeof import("../engine/full.js")>} */ (
    /** @type {Promise<unknown>} */ (loadEngine(FULL))
  );
