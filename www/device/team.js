// Carries out one of Rust's plans on a team of workers, which then end: wasm gives memory back in no other way.
import { KERNELS, launchers } from "#kernel-delivery";
import { refusal } from "../refusal.js";

/** @typedef {Pick<import("#bindings/full").OpTrial, "workers" | "orders" | "record">} Plan */
/** @typedef {(message: unknown) => Promise<any>} Ask */

/** @type {ArrayBuffer | undefined} */
let wasm;

async function fetchKernels() {
  for (const fetchBuild of KERNELS) {
    const build = await fetchBuild();
    if (WebAssembly.validate(build)) return build;
  }
  throw refusal("device", "This browser has no WebAssembly SIMD, which measuring needs. A newer one has.");
}

/**
 * @param {import("../delivery/threads.js").Launcher} launch
 * @param {AbortSignal} end Stops the worker.
 * @returns {Ask}
 */
function hire(launch, end) {
  /** @type {{ resolve: (reply: unknown) => void, reject: (reason: unknown) => void } | undefined} */
  let waiting;
  let hasFailed = false;
  const fail = () => {
    hasFailed = true;
    waiting?.reject(refusal("device", "A worker stopped. The machine may have too little free memory."));
  };
  const thread = launch({ onReply: (reply) => waiting?.resolve(reply), onFailure: fail });
  end.addEventListener("abort", () => {
    waiting?.reject(end.reason);
    thread.stop();
  });
  return (message) =>
    new Promise((resolve, reject) => {
      end.throwIfAborted();
      waiting = { resolve, reject };
      if (hasFailed) fail();
      else thread.send(message, []);
    });
}

/**
 * @param {AbortSignal} end
 * @returns {Promise<Ask>}
 */
async function startWorker(end) {
  for (const launch of launchers()) {
    end.throwIfAborted();
    try {
      const ask = hire(launch, end);
      if ((await ask(wasm)).isRunning) return ask;
    } catch {
      // The next way may be open.
    }
  }
  throw refusal("device", "This page does not allow the workers that measuring needs.");
}

/**
 * @param {Plan} plan
 * @param {AbortSignal} signal
 * @param {() => unknown} [onStep] The workers wait for what it returns.
 */
export async function carryOut(plan, signal, onStep) {
  wasm ??= await fetchKernels();
  signal.throwIfAborted();
  // A signal each, because Node warns of a leak when one has many listeners.
  const ends = Array.from({ length: plan.workers() }, () => new AbortController());
  const dismiss = () => ends.forEach((end) => end.abort(signal.reason));
  signal.addEventListener("abort", dismiss);
  try {
    const team = await Promise.all(ends.map((end) => startWorker(end.signal)));
    for (let orders; (orders = plan.orders()).length;) {
      plan.record(await Promise.all(orders.map((order, at) => team[at](order))));
      await onStep?.();
    }
  } finally {
    dismiss();
  }
}
