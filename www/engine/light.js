// The entry point of an embedded Roofline figure, without full controls.
import { createFigure, Figure } from "#bindings/light";
import styles from "../figure/figure.css";
import { minimalLayout } from "../figure/minimal.js";
import { Shell } from "../figure/shell.js";
import { sheetOf } from "../figure/theme.js";

export { analyze, default as start } from "#bindings/light";

/** Made on first use, because Node has no style sheets. @type {CSSStyleSheet | undefined} */
let sheet;

/** @param {import("../figure/shell.js").Place} place */
export function createShell(place) {
  sheet ??= sheetOf(styles);
  return new Shell(
    { engine: { createFigure, Figure }, sheet, layOut: (shell) => minimalLayout(shell) },
    place,
  );
}
