// Fills a template from plain data, writing only what changed. Text only ever goes in as text.
//
//   :with="key"   children read from that record; hidden, or closed, while it is null
//   :each="key"   one copy of the first child, a <template>, for each item, after any other children
//   :if="key"     hidden while the value is falsy or an empty list
//   :terms="key"  as :text, with the glossary's terms marked where the figure explains them
//   :text, :value, :--variable, :any-attribute
//
// A key that the data leaves out leaves its part of the page as it is.

/** @typedef {Record<string, any>} Data */
/** @typedef {(data: Data) => void} Update */

/** @typedef {(element: HTMLElement, text: string | null) => void} WriteTerms */

/** Fields that are being typed in, and must not be overwritten. @type {WeakSet<EventTarget>} */
export const typing = new WeakSet();

/**
 * Changing a text node costs a browser less than replacing it.
 * @param {HTMLElement} element
 * @param {string | null} text
 */
export function writeText(element, text) {
  const node = element.firstChild;
  if (text && node instanceof Text && !node.nextSibling) node.data = text;
  else element.textContent = text;
}

/**
 * @param {HTMLElement} element
 * @param {string} name
 * @param {WriteTerms | undefined} writeTerms
 * @returns {(value: any) => void}
 */
function writer(element, name, writeTerms) {
  if (name === "value") {
    const field = /** @type {HTMLInputElement} */ (element);
    return (value) => {
      const isCurrent =
        field.value === String(value ?? "") && (field.localName !== "option" || field.hasAttribute(name));
      if (!isCurrent && !typing.has(field)) field.value = value ?? "";
    };
  }
  /** @type {unknown} */
  let last;
  return (given) => {
    const value = name === "if" ? (Array.isArray(given) ? given.length > 0 : Boolean(given)) : given;
    if (value === last) return;
    last = value;
    if (name === "if") element.hidden = !value;
    else if (name === "terms" && writeTerms) writeTerms(element, value);
    else if (name === "text" || name === "terms") writeText(element, value);
    else if (name.startsWith("--")) element.style.setProperty(name, value);
    else if (value === null || (value === false && !name.startsWith("aria-"))) element.removeAttribute(name);
    else element.setAttribute(name, value);
  };
}

/**
 * @param {HTMLElement} container
 * @param {WriteTerms | undefined} writeTerms
 * @returns {(items: Data[] | null) => void}
 */
function repeater(container, writeTerms) {
  const template = /** @type {HTMLTemplateElement} */ (container.firstElementChild);
  template.remove();
  /** @type {{ element: HTMLElement, update: Update }[]} */
  const copies = [];
  return (items) => {
    for (const copy of copies.splice(items?.length ?? 0)) copy.element.remove();
    items?.forEach((item, at) => {
      if (!copies[at]) {
        const element = /** @type {HTMLElement} */ (
          document.importNode(template.content, true).firstElementChild
        );
        copies[at] = { element, update: bind(element, writeTerms) };
        container.append(element);
      }
      copies[at].update(item);
    });
  };
}

/**
 * @param {HTMLElement} element
 * @param {Update[]} inner
 * @returns {(data: Data | null) => void}
 */
function scope(element, inner) {
  return (data) => {
    if (data) for (const update of inner) update(data);
    if (!(element instanceof HTMLDialogElement)) element.hidden = !data;
    else if (data && !element.open) element.showModal();
    else if (!data) element.close();
  };
}

/**
 * @param {string} key
 * @param {(value: any) => void} write
 * @returns {Update}
 */
function keyed(key, write) {
  return (data) => data[key] === undefined || write(data[key]);
}

/**
 * @param {HTMLElement} element
 * @param {WriteTerms | undefined} writeTerms
 * @returns {Update[]}
 */
function updates(element, writeTerms) {
  const bindings = new Map();
  for (const name of element.getAttributeNames().filter((name) => name.startsWith(":"))) {
    bindings.set(name.slice(1), element.getAttribute(name));
    element.removeAttribute(name);
  }
  // Children go first, so that a select has its options before it is given a value.
  const repeated = bindings.has("each") ? [keyed(bindings.get("each"), repeater(element, writeTerms))] : [];
  const inner = [...element.children]
    .flatMap((child) => updates(/** @type {HTMLElement} */ (child), writeTerms))
    .concat(repeated);
  for (const [name, key] of bindings) {
    if (name !== "each" && name !== "with") inner.push(keyed(key, writer(element, name, writeTerms)));
  }
  return bindings.has("with") ? [keyed(bindings.get("with"), scope(element, inner))] : inner;
}

/**
 * @param {HTMLElement} root
 * @param {WriteTerms} [writeTerms]
 * @returns {Update}
 */
export function bind(root, writeTerms) {
  const all = updates(root, writeTerms);
  return (data) => all.forEach((update) => update(data));
}
