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
