import chart from "../templates/chart.html";
import minimal from "../templates/minimal.html";
import notice from "../templates/notice.html";
import sentence from "../templates/sentence.html";

export const FIGURE_PARTS = { chart, minimal, notice, sentence };

/**
 * The named template, with each {{part}} in it replaced by that template.
 * @param {Record<string, string>} parts
 * @param {string} name
 * @returns {string}
 */
export function expand(parts, name) {
  return parts[name].replace(/{{(\w+)}}/g, (_, part) => expand(parts, part));
}

/** @param {string} text */
export function sheetOf(text) {
  const sheet = new CSSStyleSheet();
  sheet.replaceSync(text);
  return sheet;
}
