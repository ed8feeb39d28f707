// The package's entry. It stays small: the engine is fetched on first use.
import { defineElement } from "./element/element.js";
import { loadEngine, loadFullEngine } from "./element/load.js";

/**
 * @param {import("./api.js").Scenario} scenario
 * @returns {string | [string, string | null][]}
 */
function forEngine(scenario) {
  if (typeof scenario === "string") return scenario;
  if (scenario instanceof URL) return scenario.href;
  if (scenario instanceof URLSearchParams || scenario instanceof Map)
    return forEngine(Object.fromEntries(scenario));
  if (typeof scenario !== "object" || scenario === null || Array.isArray(scenario)) {
    const message = 'A scenario is a string such as "chips=v5e", or an object of the same keys.';
    throw Object.assign(new Error(message), { problems: [{ key: "scenario", message }] });
  }
  return Object.entries(scenario).map(([key, value]) => [key, value == null ? null : String(value)]);
}

/** @type {typeof import("./api.js").analyze} */
export async function analyze(scenario = "") {
  const input = forEngine(scenario);
  return (await loadEngine(false)).analyze(input);
}

/** @type {typeof import("./api.js").catalog} */
export async function catalog() {
  return (await loadFullEngine()).catalog();
}

if (typeof customElements !== "undefined") defineElement();
