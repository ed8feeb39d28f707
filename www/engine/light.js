// The light engine: `analyze`, and a Roofline figure without full controls.
import { Figure } from "#bindings/light";
import { Shell } from "../figure/shell.js";
import figureStyles from "../styles/figure.css";
import { expand, FIGURE_PARTS, sheetOf } from "./markup.js";

export { analyze, default as start } from "#bindings/light";
export const isFull = false;

/** Made on first use, because Node has no style sheets. @type {import("../figure/shell.js").Kit | undefined} */
let kit;

/** @param {[host: HTMLElement, root: ShadowRoot, frame: HTMLElement]} place */
export function createShell(...place) {
  kit ??= { Figure, sheet: sheetOf(figureStyles), markup: () => expand(FIGURE_PARTS, "minimal") };
  return new Shell(kit, ...place);
}
