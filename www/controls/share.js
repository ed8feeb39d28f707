// Copying, and the Export and Embed dialogs.
import { html, nothing } from "lit-html";
import { dialog, dialogHead, fields } from "./fields.js";

/** @typedef {import("./ui.js").Ui} Ui */

const COPIED_MILLISECONDS = 1800;

/**
 * A button's listener.
 * @param {() => string} text
 * @param {string} [shownIn] The selector of the field where the text is on show, if it is.
 */
export const copy = (text, shownIn) => async (/** @type {Event} */ event) => {
  const button = /** @type {HTMLElement} */ (event.currentTarget);
  try {
    await navigator.clipboard.writeText(text());
  } catch {
    // There is no clipboard on plain HTTP, nor in some frames.
    if (shownIn)
      /** @type {HTMLTextAreaElement | undefined} */ (
        button.closest("dialog")?.querySelector(shownIn)
      )?.select();
    else prompt("Copy this link:", text());
    return;
  }
  const label = button.querySelector("b") ?? button;
  label.dataset.label ??= label.textContent ?? "";
  label.textContent = "Copied";
  setTimeout(() => (label.textContent = label.dataset.label ?? ""), COPIED_MILLISECONDS);
};

/**
 * The manual stands beside the site's own page, and not beside a copy of the package.
 * @param {import("../figure/shell.js").Shell} shell
 * @param {string} name
 */
export const manualPage = ({ playground }, name) =>
  /^http.*\/(index\.html)?$/.test(playground) ? playground.replace(/[^/]*$/, `manual/${name}.html`) : "";

/** Each holds any view, with text of any of the sizes on offer. @type {Record<string, import("../api.js").PictureOptions>} */
const SIZES = {
  "a screen": { width: undefined, fontSize: undefined },
  "a paper’s column": { width: 340, fontSize: 9 },
  "a paper’s page": { width: 680, fontSize: 11 },
  "a slide": { width: 1280, fontSize: 20 },
};
const FONT_SIZES = [9, 10, 11, 12, 14, 16, 18, 20];

/** @param {Ui} ui */
function styleForm(ui) {
  const { width, fontSize = 12, theme = "" } = ui.pictureStyle;
  /** @type {(key: string, label: string, value: unknown, choices: string[][]) => any} */
  const menu = (key, label, value, choices) => ({
    id: `export-${key}`,
    key,
    label,
    value: String(value),
    isInvalid: false,
    choices: choices.map(([value, label = value]) => ({ value, label })),
  });
  const size = Object.keys(SIZES).find((name) => SIZES[name].width === width);
  const menus = [
    menu(
      "size",
      "Size for",
      size,
      Object.keys(SIZES).map((name) => [name]),
    ),
    menu(
      "fontSize",
      "Text",
      fontSize,
      FONT_SIZES.map((pixels) => [`${pixels}`, `${pixels} px`]),
    ),
    menu("theme", "Colours", theme, [
      ["", "as on screen"],
      ["light"],
      ["dark"],
      ["print", "black and white"],
    ]),
  ];
  return html`<details class="dialog-body">
    <summary>Size and style of the picture</summary>
    ${fields(menus, ({ key, text }) => {
      const chosen =
        key === "size" ? SIZES[text] : { [key]: key === "theme" ? text || undefined : Number(text) };
      ui.shell.act(() => Object.assign(ui.pictureStyle, chosen));
    })}
  </details>`;
}

/** @param {Ui} ui */
function exports(ui) {
  const { shell } = ui;
  return html` ${dialogHead("Take this figure with you", () => ui.control("close"))}
    <div class="choices">
      <button type="button" class="narrow" aria-live="polite" @click=${copy(() => shell.link)}>
        <b>Copy link</b><small>It opens on this figure</small>
      </button>
      <button type="button" class="narrow" @click=${() => ui.control({ open: "embed" })}>
        <b>Embed</b><small>A live figure for your own page</small>
      </button>
      <h2 class="narrow">Export</h2>
      <button type="button" @click=${() => ui.download("svg")}>
        <b>SVG</b><small>The chart, sharp at any size</small>
      </button>
      <button type="button" @click=${() => ui.download("png")}>
        <b>PNG</b><small>The chart, for slides and chats</small>
      </button>
      <button type="button" @click=${() => ui.download("csv")}>
        <b>CSV</b><small>The numbers, for a spreadsheet</small>
      </button>
      <button type="button" @click=${() => (ui.control("close"), shell.present())}>
        <b>Present</b><small>Full screen, with large text for a room</small>
      </button>
    </div>
    ${styleForm(ui)}`;
}

/**
 * @param {import("#panels").ControlsPanel} panel
 * @param {Ui} ui
 */
export function shareDialogs({ dialog: open, hasLargeProfile }, ui) {
  const close = () => ui.control("close");
  return [
    dialog({ label: "Export", isOpen: open === "export", close }, open === "export" ? exports(ui) : nothing),
    dialog(
      { label: "Embed", kind: "embed", isOpen: open === "embed", close },
      open === "embed" ? ui.exporting?.snippets(ui, hasLargeProfile) : nothing,
    ),
  ];
}
