// A task: posing it, and passing on the student's answers.
import { reading } from "#bindings/full";
import { closest, listening } from "./events.js";

/** @typedef {import("./shell.js").Shell} Shell */

/**
 * @param {Shell} shell
 * @param {HTMLElement} host
 * @param {import("./shell.js").Options} options
 */
export function pose(shell, host, { picture, task, ask, within }) {
  /** @type {import("#bindings/full").Figure} */ (shell.figure).pose(picture, task ?? undefined, ask, within);
  if (task === null) return;
  for (const blank of /** @type {NodeListOf<HTMLElement>} */ (host.querySelectorAll("[data-reading]"))) {
    try {
      blank.textContent = reading(blank.dataset.reading ?? "", shell.scenario, false);
    } catch (error) {
      blank.textContent = `[${error instanceof Error ? error.message : error}]`;
    }
  }
}

/**
 * @param {Shell} shell
 * @param {HTMLElement} container
 * @param {AbortSignal} signal
 */
export function listenToTask(shell, container, signal) {
  const on = listening(container, signal);
  const [field, feedback] = /** @type {[HTMLInputElement, HTMLElement]} */ (
    ["input", ".feedback"].map((part) => container.querySelector(`.task ${part}`))
  );

  /**
   * @param {string} action
   * @param {string} text
   */
  function act(action, text) {
    shell.figure.act(action, "", text);
    shell.render();
    shell.report(true);
    const { mistake = "", right } = feedback.dataset;
    if (!feedback.hidden && field.ariaInvalid !== "true") {
      const detail = { isRight: right !== undefined, mistake: right === undefined ? mistake : null };
      shell.dispatch(new CustomEvent("answer", { bubbles: true, composed: true, detail }));
      feedback.focus({ preventScroll: true });
      feedback.scrollIntoView({ block: "nearest" });
      return;
    }
    const controls = /** @type {NodeListOf<HTMLElement>} */ (
      container.querySelectorAll("[role=slider], .task input, .options button")
    );
    [...controls].find((control) => control.getClientRects().length)?.focus();
    field.select();
  }

  on("click", (event) => {
    const button = closest(event, "button[data-task]:not([aria-disabled=true])");
    if (button) act(button.dataset.task ?? "", button.dataset.arg ?? "");
  });
  on("submit", (event) => {
    event.preventDefault();
    act("answer", field.value);
  });
  // The element's own `input` means that its scenario changed, and a host page may have shortcuts.
  for (const type of /** @type {const} */ (["input", "keydown"]))
    listening(field, signal)(type, (event) => event.stopPropagation());
}
