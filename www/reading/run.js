// Runs one job in a worker of its own, which then ends: wasm gives memory back in no other way.
import { fetchReaderWasm, importReader, launchers } from "#reader-delivery";

/** @typedef {import("./protocol.js").Job} Job */
/** @typedef {import("./protocol.js").Outcome} Outcome */
/** @typedef {() => Promise<ArrayBuffer | null>} Pieces */
/** @typedef {{ signal?: AbortSignal, onProgress?: (share: number) => void }} Watch */

/** @type {Promise<ArrayBuffer> | undefined} */
let fetched;

function loadWasm() {
  return (fetched ??= fetchReaderWasm().catch((error) => {
    fetched = undefined;
    throw error;
  }));
}

/**
 * Null if the worker could not start, and then the job has not been handed over.
 * @param {import("../delivery/threads.js").Launcher} launch
 * @param {ArrayBuffer} wasm
 * @param {Job} job
 * @param {Pieces} nextPiece
 * @param {Watch} watch
 * @returns {Promise<Outcome | null>}
 */
function inWorker(launch, wasm, job, nextPiece, { signal, onProgress }) {
  return new Promise((resolve) => {
    /** @type {import("../delivery/threads.js").Thread | undefined} */
    let thread;
    /** @type {"starting" | "reading" | "ended"} */
    let stage = "starting";

    /** @param {Outcome | null} outcome */
    function end(outcome) {
      stage = "ended";
      thread?.stop();
      signal?.removeEventListener("abort", onFailure);
      resolve(outcome);
    }

    function onFailure() {
      end(
        stage === "reading"
          ? { refusal: "The reader stopped. The file may be too large for this machine." }
          : null,
      );
    }

    async function sendPiece() {
      try {
        const piece = await nextPiece();
        if (stage === "reading") thread?.send({ piece }, piece ? [piece] : []);
      } catch (error) {
        end({ refusal: /** @type {Error} */ (error).message });
      }
    }

    /** @param {import("./protocol.js").Reply} reply */
    function onReply(reply) {
      if (stage === "ended") return;
      if ("progress" in reply) return onProgress?.(reply.progress);
      if ("wantsPiece" in reply) return void sendPiece();
      if (!("isRunning" in reply)) return end(reply);
      if (!reply.isRunning) return end(null);
      stage = "reading";
      thread?.send({ job }, []);
    }

    signal?.addEventListener("abort", onFailure);
    try {
      thread = launch({ onReply, onFailure });
      thread.send({ wasm }, []);
    } catch {
      end(null);
    }
  });
}

/**
 * @param {Promise<Job>} preparing
 * @param {Pieces} nextPiece
 * @param {Watch} watch
 * @returns {Promise<Outcome>}
 */
async function anywhere(preparing, nextPiece, watch) {
  const [wasm, job] = await Promise.all([loadWasm(), preparing]);
  for (const launch of launchers()) {
    watch.signal?.throwIfAborted();
    const outcome = await inWorker(launch, wasm, job, nextPiece, watch);
    if (outcome) return outcome;
  }
  watch.signal?.throwIfAborted();
  const reader = await importReader();
  await reader.load(wasm);
  const take = reader.begin((share) => watch.signal?.aborted || watch.onProgress?.(share));
  let answer = take({ job });
  while ("wantsPiece" in answer) {
    const piece = await nextPiece();
    watch.signal?.throwIfAborted();
    answer = take({ piece });
  }
  return answer;
}

/**
 * An abort rejects at once, whatever is still being fetched.
 * @param {() => Promise<Job>} prepare
 * @param {Pieces} nextPiece
 * @param {Watch} watch
 * @returns {Promise<Outcome>}
 */
export function run(prepare, nextPiece, watch) {
  const { signal } = watch;
  return new Promise((resolve, reject) => {
    signal?.throwIfAborted();
    const abort = () => reject(signal?.reason);
    signal?.addEventListener("abort", abort);
    anywhere(prepare(), nextPiece, watch)
      .then(resolve, reject)
      .finally(() => signal?.removeEventListener("abort", abort));
  });
}
