// The entry point with every view, tasks and files.
import { createFigure, Figure, takeOver } from "#engine";
import { styles, views } from "#views";
import { fullLayout } from "../controls/layout.js";
import { withControlStyles } from "../controls/styles.js";
import { listenToTerms } from "../controls/terms.js";
import { Ui } from "../controls/ui.js";
import { minimalLayout } from "../figure/minimal.js";
import { Shell } from "../figure/shell.js";
import { sheetOf } from "../figure/theme.js";
import { Opener } from "../files/opener.js";
import { pose, taskLayout } from "../tasks/layout.js";
import taskStyles from "../tasks/task.css";

export { analyze, catalog, renderSvg, renderTable, default as start } from "#engine";

/** @type {CSSStyleSheet | undefined} */
let sheet;

/** @type {import("../figure/shell.js").Kit["layOut"]} */
function layOut(shell, signal) {
  if (shell.options.controls === "full") return fullLayout(shell, views, signal);
  if (shell.options.controls === "task") return taskLayout(shell);
  /** @type {{ ui: Ui, definition: HTMLElement } | undefined} */
  let forPages;
  return minimalLayout(shell, ({ view }) => {
    if (!views[view].isPage) return undefined;
    forPages ??= { ui: new Ui(shell, views, signal), definition: listenToTerms(shell.container, signal) };
    return [forPages.ui.slots.page, forPages.definition];
  });
}

/** @param {import("../figure/shell.js").Place} place */
export function createShell(place) {
  sheet ??= sheetOf(...withControlStyles(taskStyles, ...styles));
  const createOpener = (/** @type {Shell} */ shell) => new Opener(shell, views);
  return new Shell({ engine: { createFigure, Figure }, sheet, layOut, takeOver, pose, createOpener }, place);
}
