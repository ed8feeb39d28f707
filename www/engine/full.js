// The full engine: the whole API, every view and every level of controls.
import { Figure } from "#bindings/full";
import { listenToControls } from "../figure/control-events.js";
import { Shell } from "../figure/shell.js";
import controlStyles from "../styles/controls.css";
import dialogStyles from "../styles/dialogs.css";
import figureStyles from "../styles/figure.css";
import layoutStyles from "../styles/layout.css";
import resultStyles from "../styles/results.css";
import dialogs from "../templates/dialogs.html";
import field from "../templates/field.html";
import full from "../templates/full.html";
import opForm from "../templates/op-form.html";
import results from "../templates/results.html";
import setting from "../templates/setting.html";
import { expand, FIGURE_PARTS, sheetOf } from "./markup.js";

export { analyze, catalog, default as start } from "#bindings/full";
export const isFull = true;

const PARTS = { ...FIGURE_PARTS, dialogs, field, full, opForm, results, setting };

/** @type {import("../figure/shell.js").Kit | undefined} */
let kit;

/** @param {[host: HTMLElement, root: ShadowRoot, frame: HTMLElement]} place */
export function createShell(...place) {
  kit ??= {
    Figure,
    sheet: sheetOf(figureStyles + controlStyles + dialogStyles + resultStyles + layoutStyles),
    markup: (controls) => expand(PARTS, controls === "full" ? "full" : "minimal"),
    listen: listenToControls,
  };
  return new Shell(kit, ...place);
}
