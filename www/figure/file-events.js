// Getting a config or a profile to the engine: dropped, picked, pasted, or from an author's `src`.
import { checkSize } from "#bindings/full";
import { inSlices } from "../engine/slices.js";
import { closest, listening } from "./events.js";

/** @typedef {import("./shell.js").Shell} Shell */

/** @param {Shell} shell */
const figureOf = (shell) => /** @type {import("#bindings/full").Figure} */ (shell.figure);

/** The last file asked for, so that a slow one cannot land on top of a later one. @type {WeakMap<Shell, object>} */
const latest = new WeakMap();

/** Reads to the end of the file that is open, and shows progress on the way. @param {Shell} shell */
async function readThrough(shell) {
  await inSlices(
    () => (!shell.isDestroyed && figureOf(shell).readOn() ? undefined : true),
    () => shell.render(),
  );
  shell.render();
}

/**
 * @param {Shell} shell
 * @param {string} name
 * @param {() => Promise<Blob>} obtain
 * @param {boolean} keepsView
 */
async function open(shell, name, obtain, keepsView = false) {
  latest.set(shell, obtain);
  const isWanted = () => latest.get(shell) === obtain && !shell.isDestroyed;
  try {
    const blob = await obtain();
    checkSize(blob.size);
    const bytes = new Uint8Array(await blob.arrayBuffer());
    if (isWanted()) figureOf(shell).openFile(name, bytes, keepsView);
  } catch (error) {
    if (isWanted()) figureOf(shell).refuseFile(name, error instanceof Error ? error.message : String(error));
  }
  await readThrough(shell);
}

/**
 * @param {Shell} shell
 * @param {string} address
 * @param {boolean} keepsView
 */
export function openSource(shell, address, keepsView) {
  async function download() {
    const response = await fetch(address).catch(() => {
      throw new Error(
        "It could not be fetched. From another origin it needs CORS, and from file:// no page can fetch.",
      );
    });
    if (!response.ok) throw new Error(`The server answered ${response.status}.`);
    checkSize(Number(response.headers.get("content-length")));
    return response.blob();
  }
  return open(shell, address.split(/[?#]/)[0].split("/").pop() || "src", download, keepsView);
}

/**
 * @param {Shell} shell
 * @param {HTMLElement} container
 * @param {AbortSignal} signal
 */
export function listenToFiles(shell, container, signal) {
  const on = listening(container, signal);
  const picker = /** @type {HTMLInputElement} */ (container.querySelector("input[type=file]"));

  /**
   * @param {Blob | undefined} blob
   * @param {string} name
   */
  async function take(blob, name = blob instanceof File ? blob.name : "Pasted text") {
    if (!blob) return;
    await open(shell, name, async () => blob);
    shell.report(true);
  }

  /** @param {DragEvent} event */
  const hasFiles = (event) => event.dataTransfer?.types.includes("Files") ?? false;
  on("dragover", (event) => {
    container.classList.toggle("dropping", hasFiles(event));
    if (hasFiles(event)) event.preventDefault();
  });
  on("dragleave", () => container.classList.remove("dropping"));
  on("drop", (event) => {
    container.classList.remove("dropping");
    if (!hasFiles(event)) return;
    event.preventDefault();
    take(event.dataTransfer?.files[0]);
  });
  on("click", (event) => {
    if (closest(event, "[data-pick-file]")) picker.click();
    if (closest(event, "[data-read-pasted]"))
      take(new Blob([/** @type {HTMLTextAreaElement} */ (container.querySelector(".paste textarea")).value]));
  });
  on("input", async (event) => {
    if (event.target === picker) {
      await take(picker.files?.[0]);
      // Or the same file, once mended, could not be picked again.
      picker.value = "";
    } else if (closest(event, "[data-action=correct]")) {
      await readThrough(shell);
      shell.report(true);
    }
  });
  on("paste", (event) => {
    if (
      closest(event, "input, textarea") ||
      !container.querySelector(".body:is([data-view=model], [data-view=measure])")
    )
      return;
    const data = event.clipboardData;
    take(data?.files[0] && !data.getData("text") ? data.files[0] : new Blob([data?.getData("text") ?? ""]));
  });
}
