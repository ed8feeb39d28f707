// Helpers for listening inside a figure.

/** @typedef {<K extends keyof HTMLElementEventMap>(type: K, listener: (event: HTMLElementEventMap[K]) => void) => void} On */

/**
 * @param {HTMLElement} element
 * @param {AbortSignal} signal
 * @returns {On}
 */
export function listening(element, signal) {
  return (type, listener) => element.addEventListener(type, listener, { signal, passive: false });
}

/**
 * @param {Event} event
 * @param {string} selector
 * @returns {HTMLElement | null}
 */
export function closest(event, selector) {
  return /** @type {Element} */ (event.target).closest(selector);
}

/**
 * @param {import("./shell.js").Shell} shell
 * @param {AbortSignal} signal
 */
export function listenToUndoKeys(shell, signal) {
  listening(shell.container, signal)("keydown", (event) => {
    const way = undoKey(event);
    // A field has its own undo, and so has a figure inside a lesson.
    if (!way || closest(event, "input, textarea, dialog, roofline-playground")) return;
    event.preventDefault();
    event.stopPropagation();
    shell[way]();
  });
}

/** @param {KeyboardEvent} event */
export function undoKey({ ctrlKey, metaKey, altKey, shiftKey, key }) {
  if (!(ctrlKey || metaKey) || altKey) return null;
  if (key.toLowerCase() === "z") return shiftKey ? "redo" : "undo";
  return key === "y" && ctrlKey ? "redo" : null;
}
