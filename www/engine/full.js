// The full engine: the whole API, every view and every level of controls.
import { Figure } from "#bindings/full";
import { listenToControls } from "../figure/control-events.js";
import { listenToOperands } from "../figure/operand-events.js";
import { listenToSharing } from "../figure/share-events.js";
import { Shell } from "../figure/shell.js";
import controlStyles from "../styles/controls.css";
import dialogStyles from "../styles/dialogs.css";
import figureStyles from "../styles/figure.css";
import generationStyles from "../styles/generations.css";
import layoutStyles from "../styles/layout.css";
import memoryStyles from "../styles/memory.css";
import resultStyles from "../styles/results.css";
import bar from "../templates/bar.html";
import dialogs from "../templates/dialogs.html";
import field from "../templates/field.html";
import full from "../templates/full.html";
import generations from "../templates/generations.html";
import memory from "../templates/memory.html";
import opForm from "../templates/op-form.html";
import option from "../templates/option.html";
import roofline from "../templates/roofline.html";
import share from "../templates/share.html";
import setting from "../templates/setting.html";
import source from "../templates/source.html";
import specs from "../templates/specs.html";
import workings from "../templates/workings.html";
import { expand, FIGURE_PARTS, sheetOf } from "./markup.js";

export { analyze, catalog, renderSvg, default as start } from "#bindings/full";
export const isFull = true;

const PARTS = {
  ...FIGURE_PARTS,
  bar,
  dialogs,
  field,
  full,
  generations,
  memory,
  opForm,
  option,
  roofline,
  setting,
  share,
  source,
  specs,
  workings,
};

/** @type {import("../figure/shell.js").Kit | undefined} */
let kit;

/** @param {[host: HTMLElement, root: ShadowRoot, frame: HTMLElement]} place */
export function createShell(...place) {
  kit ??= {
    Figure,
    sheet: sheetOf(
      [
        figureStyles,
        controlStyles,
        dialogStyles,
        resultStyles,
        layoutStyles,
        generationStyles,
        memoryStyles,
      ].join(""),
    ),
    markup: (controls) => expand(PARTS, controls === "full" ? "full" : "minimal"),
    listen(...where) {
      listenToControls(...where);
      listenToOperands(...where);
      listenToSharing(...where);
    },
  };
  return new Shell(kit, ...place);
}
