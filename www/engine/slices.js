/** Work goes on for this many milliseconds before the page gets a turn. */
const SLICE = 20;

/**
 * Calls `step` until it returns something, and lets the page respond on the way.
 * @template T
 * @param {() => T | undefined} step
 * @param {() => void} [onPause]
 * @returns {Promise<T>}
 */
export async function inSlices(step, onPause) {
  for (let end = performance.now() + SLICE; ;) {
    const result = step();
    if (result !== undefined) return result;
    if (performance.now() < end) continue;
    onPause?.();
    // A timer would be slowed to one a second in a background tab.
    const { port1, port2 } = new MessageChannel();
    await new Promise((resume) => {
      port1.onmessage = resume;
      port2.postMessage(0);
    });
    port1.close();
    end = performance.now() + SLICE;
  }
}
