// Copying, downloading, and the Embed dialog's snippets.
import { closest, listening } from "./events.js";

/** @typedef {import("./shell.js").Shell} Shell */
/** @typedef {import("#bindings/full").Figure} Figure */

const COPIED_MILLISECONDS = 1800;
/** @type {Record<string, string>} */
const TYPES = { svg: "image/svg+xml", csv: "text/csv" };

/**
 * @param {HTMLElement} button
 * @param {string} text
 * @param {HTMLTextAreaElement | null} field Where the text is on show, if it is.
 */
async function copy(button, text, field) {
  try {
    await navigator.clipboard.writeText(text);
  } catch {
    // There is no clipboard on plain HTTP, nor in some frames.
    if (field) field.select();
    else prompt("Copy this link:", text);
    return;
  }
  const label = button.querySelector("b") ?? button;
  label.dataset.label ??= label.textContent ?? "";
  label.textContent = "Copied";
  setTimeout(() => (label.textContent = label.dataset.label ?? ""), COPIED_MILLISECONDS);
}

/**
 * @param {Figure} figure
 * @param {string} format
 * @returns {Promise<Blob | null>}
 */
async function exported(figure, format) {
  if (format !== "png") return new Blob([figure.export(format, "")], { type: TYPES[format] });
  const canvas = document.createElement("canvas");
  figure.exportTo(canvas);
  return new Promise((resolve) => canvas.toBlob(resolve));
}

/**
 * @param {Figure} figure
 * @param {string} format
 */
async function download(figure, format) {
  const blob = await exported(figure, format);
  if (!blob) return;
  const link = Object.assign(document.createElement("a"), {
    href: URL.createObjectURL(blob),
    download: `roofline.${format}`,
  });
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 10_000);
}

/**
 * @param {Shell} shell
 * @param {Figure} figure
 * @param {HTMLElement} dialog
 */
function fillEmbedDialog(shell, figure, dialog) {
  const { script, playground } = shell.addresses;
  const isHosted = /^https?:/.test(script);
  const reach = !isHosted
    ? "disk"
    : /^https?:\/\/(localhost|127\.|\[::1\])/.test(script)
      ? "loopback"
      : "web";
  for (const part of /** @type {NodeListOf<HTMLElement>} */ (dialog.querySelectorAll("[data-reach]"))) {
    part.hidden = !part.dataset.reach?.includes(reach);
  }
  const [snippet, iframe] = dialog.querySelectorAll("textarea");
  snippet.value = figure.export("snippet", isHosted ? script : "/roofline/roofline-playground.js");
  iframe.value = figure.export("iframe", isHosted ? playground : "/roofline/playground.html");
}

/**
 * @param {Shell} shell
 * @param {HTMLElement} container
 * @param {AbortSignal} signal
 */
export function listenToSharing(shell, container, signal) {
  const figure = /** @type {Figure} */ (shell.figure);
  listening(container, signal)("click", (event) => {
    const [copier, format] = [
      closest(event, "[data-copy]"),
      closest(event, "[data-download]")?.dataset.download,
    ];
    if (copier) {
      const field = /** @type {HTMLTextAreaElement | null} */ (
        container.querySelector(`#${copier.dataset.copy}`)
      );
      copy(copier, field?.value ?? shell.link, field);
    } else if (format) {
      download(figure, format);
    } else if (closest(event, "[data-action=embed]")) {
      fillEmbedDialog(shell, figure, /** @type {HTMLElement} */ (container.querySelector(".embed")));
    }
  });
}
