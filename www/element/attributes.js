// Telling scenario keys from the attributes that any element may have.

/** The element's own attributes and their values, the default first. @type {Record<string, string[]>} */
const OPTIONS = {
  controls: ["minimal", "full", "none"],
  theme: ["auto", "light", "dark"],
  loading: ["lazy", "eager"],
};

/** Not properties of HTMLElement under these names, but still not keys. */
const ORDINARY =
  /[-:_]|^(on|item)|^(playground|class|is|exportparts|tabindex|accesskey|contenteditable|enterkeyhint|inputmode|writingsuggestions|align|width|height|name|key|ref|markdown|xmlns)$/;

/**
 * Any other attribute goes to the parser, so that a misspelt key is reported and not ignored.
 * @param {string} name
 */
export function isScenarioKey(name) {
  return !(name in OPTIONS || name in HTMLElement.prototype || ORDINARY.test(name));
}

/**
 * @param {Element} element
 * @param {string} name
 */
function written(element, name) {
  return element.getAttribute(name)?.trim().toLowerCase() ?? OPTIONS[name][0];
}

/**
 * @param {Element} element
 * @param {"controls" | "theme" | "loading"} name
 */
export function option(element, name) {
  return OPTIONS[name].includes(written(element, name)) ? written(element, name) : OPTIONS[name][0];
}

/**
 * A message for each of the element's own attributes that has a wrong value.
 * @param {Element} element
 */
export function optionProblems(element) {
  return Object.entries(OPTIONS)
    .filter(([name, values]) => !values.includes(written(element, name)))
    .map(
      ([name, values]) =>
        `Unknown ${name} “${written(element, name)}”. The choices are ${values.join(", ")}.`,
    );
}
