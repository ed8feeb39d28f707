// Measuring this machine and running an op on it, for the view and for the API.
import { DeviceSurvey, OpTrial } from "#bindings/full";
import { refusal } from "../refusal.js";
import { describe, findAdapter, measureGpu } from "./gpu.js";
import { carryOut } from "./team.js";
import { inTurn } from "./turn.js";

/** Drawing takes a core from the workers, so progress is told no more often than this, in milliseconds. */
const PROGRESS_GAP = 200;

/** @returns {import("#panels").Machine} */
function machine() {
  const { hardwareConcurrency, deviceMemory, maxTouchPoints } =
    /** @type {Partial<Navigator> & { deviceMemory?: number }} */ (globalThis.navigator ?? {});
  return {
    cores: hardwareConcurrency ?? globalThis.process?.getBuiltinModule("node:os").availableParallelism() ?? 1,
    // Safari tells nothing of its memory, and ends a tab that takes too much.
    isSmall:
      deviceMemory === undefined
        ? Boolean(maxTouchPoints)
        : deviceMemory <= 4 || /Mobi/.test(navigator.userAgent),
  };
}

/**
 * @template {object} T
 * @param {T | undefined} options
 * @param {Record<keyof T, string>} kinds What each one is, as `typeof` or as its class says.
 * @returns {Partial<T>}
 */
function checked(options, kinds) {
  const given = Object.entries(options ?? {}).filter(([, value]) => value != null);
  for (const [key, value] of given) {
    if (!Object.hasOwn(kinds, key))
      throw refusal(key, `Unknown option “${key}”. The choices are ${Object.keys(kinds).join(", ")}.`);
    const kind = Reflect.get(kinds, key);
    if (typeof value !== kind && value[Symbol.toStringTag] !== kind)
      throw refusal(key, `The option ${key} must be of type ${kind}.`);
  }
  return /** @type {Partial<T>} */ (Object.fromEntries(given));
}

/**
 * @template T
 * @param {Omit<import("../api.js").DeviceOptions, "onProgress">} options
 * @param {(survey: DeviceSurvey) => unknown} watch The workers wait for what it returns.
 * @param {(survey: DeviceSurvey) => T} conclude
 */
export const surveyDevice = ({ seconds, threads, gpu = true, signal }, watch, conclude) =>
  inTurn(signal, async (signal) => {
    const adapter = gpu ? await findAdapter() : "none was asked for";
    const survey = new DeviceSurvey(
      machine(),
      typeof adapter === "string" ? adapter : describe(adapter),
      seconds,
      threads,
    );
    let told = -Infinity;
    async function onStep() {
      if (signal.aborted || !survey.isAtRest() || performance.now() - told < PROGRESS_GAP) return;
      await watch(survey);
      told = performance.now();
    }
    try {
      await carryOut(survey, signal, onStep);
      if (typeof adapter !== "string") await measureGpu(survey, adapter, signal, onStep);
      signal.throwIfAborted();
      watch(survey);
      return conclude(survey);
    } finally {
      survey.free();
    }
  });

/** @type {typeof import("../api.js").measureDevice} */
export async function measureDevice(options) {
  const kinds = {
    seconds: "number",
    threads: "number",
    gpu: "boolean",
    signal: "AbortSignal",
    onProgress: "function",
  };
  const { onProgress, ...rest } = checked(options, kinds);
  return surveyDevice(
    rest,
    (survey) => void onProgress?.(survey.share()),
    (survey) => survey.report(),
  );
}

/** @type {typeof import("../api.js").runOp} */
export async function runOp(op, options) {
  const {
    kernel = "tuned",
    threads,
    signal,
  } = checked(options, { kernel: "string", threads: "number", signal: "AbortSignal" });
  if (typeof op !== "string") throw refusal("ops", 'An op is a string such as "triad(n=1M)".');
  const trial = new OpTrial(machine(), op, kernel, threads);
  return inTurn(signal, async (signal) => {
    try {
      await carryOut(trial, signal);
      return trial.report();
    } finally {
      trial.free();
    }
  });
}
