// Comparing measured numbers, which files round.
import assert from "node:assert/strict";

/**
 * @param {number | null} actual
 * @param {number | null} expected
 * @param {string} what
 */
export function assertNear(actual, expected, what, tolerance = 1e-6) {
  assert.ok(
    expected === null || actual === null
      ? actual === expected
      : Math.abs(actual - expected) <= tolerance * expected,
    `${what}: ${actual}, not ${expected}`,
  );
}
