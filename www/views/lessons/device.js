// The lesson on the reader's own machine. Its parts, marked `data-device`, share one guess, one chip and one list of runs.
import { exampleDevice, judgeRidge, splitDevice } from "#bindings/full";
import { changeLesson, readDevice } from "../../course/device.js";

/** @typedef {import("../../api.js").RooflinePlayground} Figure */

/** What its gates wait for, besides tasks. @param {string} name */
export const isDeviceStepDone = (name) => {
  const { guess, chip } = readDevice().lesson;
  return Boolean({ guess, device: chip }[name]);
};

/**
 * Before any placeholder is filled.
 * @param {DocumentFragment} page
 */
export function fillDevice(page) {
  const { guess = "", chip, ops } = readDevice().lesson;
  // What was stored may be damaged.
  const chips = splitDevice(`chips=${chip}`)?.[0] ?? exampleDevice();
  for (const part of page.querySelectorAll("[data-device]")) {
    const role = part.getAttribute("data-device");
    if (role === "guess") part.querySelector("input")?.setAttribute("value", guess);
    else if (role === "verdict") part.textContent = judgeRidge(guess, chips) ?? "";
    else part.setAttribute("chips", chips);
    if (role === "runs" && ops && splitDevice(`chips=${chips}&ops=${ops}`)) part.setAttribute("ops", ops);
  }
}

/**
 * @param {HTMLElement} article
 * @param {AbortSignal} signal
 * @param {() => void} rebuild
 */
export function followDevice(article, signal, rebuild) {
  /** @param {Event} event */
  function keepGuess(event) {
    event.preventDefault();
    const input = /** @type {HTMLInputElement} */ (
      /** @type {HTMLElement} */ (event.target).querySelector("input")
    );
    input.setCustomValidity(judgeRidge(input.value, exampleDevice()) ? "" : "Type a number above 0.");
    input.addEventListener("input", () => input.setCustomValidity(""), { once: true });
    if (!input.reportValidity()) return;
    changeLesson({ guess: input.value });
    rebuild();
  }

  /** @param {Event} event */
  function keepFigure({ target }) {
    const figure = /** @type {Figure} */ (target);
    const parts = figure.matches("[data-device][view]") && splitDevice(figure.scenario);
    if (!parts) return;
    const [chip, ops] = parts;
    if (chip !== splitDevice(`chips=${readDevice().lesson.chip ?? exampleDevice()}`)?.[0]) {
      changeLesson({ chip, ops: "" });
      // The figure that sent this has yet to finish with it.
      queueMicrotask(rebuild);
    } else if (figure.dataset.device === "runs") {
      changeLesson({ ops });
      for (const other of article.querySelectorAll("[data-device=runs]"))
        if (other !== figure) other.setAttribute("ops", ops);
    }
  }

  article.addEventListener("submit", keepGuess, { signal });
  article.addEventListener("change", keepFigure, { signal });
}
