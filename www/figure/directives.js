// What lit-html's own directives cannot do for us.
import { noChange, nothing } from "lit-html";
import { Directive, directive } from "lit-html/directive.js";

class Variables extends Directive {
  /** @type {Record<string, unknown>} */
  #written = {};

  /** @param {Record<string, string | number | null>} variables */
  render(variables) {
    return variables && noChange;
  }

  /**
   * @param {import("lit-html").ElementPart} part
   * @param {[Record<string, string | number | null>]} values
   */
  update({ element }, [variables]) {
    const { style } = /** @type {HTMLElement} */ (element);
    for (const name in variables) {
      if (variables[name] !== this.#written[name])
        style.setProperty(`--${name}`, String(variables[name] ?? ""));
    }
    this.#written = variables;
    return noChange;
  }
}

/** Sets CSS variables on an element. `styleMap` writes a style attribute, which a strict CSP forbids. */
export const vars = directive(Variables);

/**
 * For a part of a panel that is null in the middle of a drag, when the page keeps what it has.
 * @template T
 * @param {T | null} part
 * @param {(part: T) => unknown} template
 */
export const steady = (part, template) => (part === null ? noChange : template(part));

/**
 * For a part that may be absent or empty.
 * @template T
 * @param {T | null | undefined} part
 * @param {(part: T) => unknown} template
 */
export const some = (part, template) =>
  part && !(Array.isArray(part) && part.length === 0) ? template(part) : nothing;
