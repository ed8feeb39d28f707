// Buttons, fields and dialogs, turned into actions.
import { typing } from "./bind.js";
import { closest, listening } from "./events.js";

/** @typedef {import("./shell.js").Shell} Shell */

/**
 * Puts a dialog by the button that is about to open it.
 * @param {HTMLElement} figure
 * @param {HTMLElement} button
 */
function anchor(figure, button) {
  const { left, bottom } = button.getBoundingClientRect();
  figure.style.setProperty("--anchor-x", `${left}px`);
  figure.style.setProperty("--anchor-y", `${bottom}px`);
}

/**
 * @param {Shell} shell
 * @param {HTMLElement} figure
 * @param {AbortSignal} signal
 */
export function listenToControls(shell, figure, signal) {
  const on = listening(figure, signal);

  /**
   * @param {HTMLElement} control
   * @param {string} text
   */
  function act(control, text = control.dataset.text ?? "") {
    // Taken first: acting can remove the control, and the keyboard must not be left nowhere.
    const fallback =
      control.closest("[data-group]")?.querySelector("[data-anchor]") ??
      figure.querySelector("[role=slider]");
    shell.figure.act(control.dataset.action ?? "", control.dataset.arg ?? "", text);
    shell.render();
    if (!control.getClientRects().length && !control.closest("dialog"))
      /** @type {HTMLElement | null} */ (fallback)?.focus();
  }

  /** @param {Event} event */
  function stopTyping(event) {
    if (!event.target || !typing.delete(event.target)) return;
    shell.figure.blur();
    shell.schedule();
    shell.report(true);
  }

  on("click", (event) => {
    // A click on a dialog itself, and not on its contents, is on its backdrop.
    const control =
      closest(event, "button[data-action]") ??
      (event.target instanceof HTMLDialogElement ? event.target : null);
    if (!control) return;
    if (!control.closest("dialog")) anchor(figure, control);
    act(control);
    shell.report(true);
  });
  on("input", (event) => {
    // The element's own `input` event means that the scenario changed.
    event.stopPropagation();
    const field = /** @type {HTMLInputElement} */ (event.target);
    if (!field.dataset.action) return;
    if (field.localName === "input") typing.add(field);
    act(field, field.value);
    if (field.localName === "select") shell.figure.blur();
    shell.report(field.localName === "select");
  });
  on("change", stopTyping);
  on("focusout", stopTyping);
  on("submit", (event) => {
    event.preventDefault();
    const form = /** @type {HTMLFormElement} */ (event.target);
    const firstFound = form.querySelector("button[data-found]");
    act(/** @type {HTMLElement} */ (firstFound ?? form), form.querySelector("textarea")?.value);
    /** @type {HTMLElement | null} */ (form.querySelector("[aria-invalid=true]"))?.focus();
    shell.report(true);
  });
  on("keydown", (event) => {
    // The host page sees only our element as the target, and would take these as its shortcuts.
    if (closest(event, "input, select, textarea, dialog, .scroller")) event.stopPropagation();
  });
  for (const dialog of figure.querySelectorAll("dialog")) {
    listening(dialog, signal)("cancel", () => act(dialog));
  }
}
