// Takes one figure's files through the reading worker, with progress and a way to stop.
import { refuseFile, showFile } from "#bindings/full";
import { html } from "lit-html";

/** @typedef {import("#panels").Origin} Origin */
/** @typedef {import("../reading/read.js").Choices} Choices */

const loadReading = () => import("../reading/read.js");

/**
 * @param {string} address
 * @param {AbortSignal} signal
 */
async function download(address, signal) {
  const response = await fetch(address, { signal }).catch(() => {
    throw new Error(
      "It could not be fetched. From another origin it needs CORS, and from file:// no page can fetch.",
    );
  });
  if (!response.ok) throw new Error(`The server answered ${response.status}.`);
  (await loadReading()).checkSize(Number(response.headers.get("content-length")));
  return response.blob();
}

export class Opener {
  #shell;
  #views;
  /** Each file that the figure may ask for again, by its number. @type {{ name: string, blob: Blob }[]} */
  #files = [];
  /** The one being read. A slow file must not land on top of a later one. @type {{ name: string, stop: AbortController } | undefined} */
  #current;
  #bar = document.createElement("progress");

  /**
   * @param {import("../figure/shell.js").Shell} shell
   * @param {Record<string, import("../controls/ui.js").ViewModule>} views
   */
  constructor(shell, views) {
    this.#shell = shell;
    this.#views = views;
  }

  /** A file from the reader. @param {Blob} blob */
  take(blob, name = blob instanceof File ? blob.name : "Pasted text", /** @type {Choices} */ choices = {}) {
    return this.#open(name, async () => blob, "reader", choices);
  }

  /**
   * The element's `src`. Resolves with whether it is on show.
   * @param {string} address
   * @param {Origin} origin
   */
  fetch(address, origin) {
    const name = address.split(/[?#]/)[0].split("/").pop() || "src";
    return this.#open(name, (signal) => download(address, signal), origin, {});
  }

  /** @param {{ file: number, choices: Choices }} job */
  readAgain({ file, choices }) {
    const { name, blob } = this.#files[file];
    return this.take(blob, name, choices);
  }

  cancel() {
    this.#current?.stop.abort();
    this.#current = undefined;
  }

  progress() {
    const shell = this.#shell;
    return html` <p class="loading" ?hidden=${!this.#current}>
      <label><span>Reading ${this.#current?.name}</span> ${this.#bar}</label>
      <button class="quiet" @click=${() => shell.act(() => this.cancel())}>Cancel</button>
    </p>`;
  }

  /**
   * @param {string} name
   * @param {(signal: AbortSignal) => Promise<Blob>} obtain
   * @param {Origin} origin
   * @param {Choices} choices
   */
  async #open(name, obtain, origin, choices) {
    const [shell, stop] = [this.#shell, new AbortController()];
    const { signal } = stop;
    this.cancel();
    this.#current = { name, stop };
    this.#bar.removeAttribute("value");
    shell.refresh();
    let isShown = false;
    try {
      const [blob, { openFile }] = await Promise.all([obtain(signal), loadReading()]);
      const expectsConfig = this.#views[shell.view]?.paste?.expectsConfig;
      const onProgress = (/** @type {number} */ share) => void (this.#bar.value = share);
      const packed = await openFile(blob, { choices, expectsConfig, signal, onProgress });
      signal.throwIfAborted();
      isShown = showFile(shell.figure, name, this.#files.push({ name, blob }) - 1, packed, origin);
    } catch (error) {
      if (signal.aborted) return false;
      refuseFile(shell.figure, name, error instanceof Error ? error.message : String(error));
    }
    this.#current = undefined;
    if (isShown) shell.layout?.onLoad?.();
    shell.refresh();
    if (origin === "reader") shell.report(true);
    return isShown;
  }
}
