// Downloads and snippets, which only the full entry point can make.
import { exportCsv, exportFrame, exportSnippet, exportSvg, exportTo } from "#bindings/full";
import { html, nothing } from "lit-html";
import { dialogHead } from "./fields.js";
import { copy, manualPage } from "./share.js";

/** @typedef {import("./ui.js").Ui} Ui */
/** @typedef {import("#engine").Figure} Figure */
/** @typedef {import("../api.js").PictureOptions} Style */

/** @type {Record<"svg" | "csv" | "png", (figure: Figure, style: Style) => Blob | Promise<Blob | null>>} */
const EXPORTS = {
  svg: (figure, style) => new Blob([exportSvg(figure, style)], { type: "image/svg+xml" }),
  csv: (figure) => new Blob([exportCsv(figure)], { type: "text/csv" }),
  png(figure, style) {
    const canvas = document.createElement("canvas");
    exportTo(figure, style, canvas);
    return new Promise((resolve) => canvas.toBlob(resolve));
  },
};

/**
 * @param {Figure} figure
 * @param {keyof EXPORTS} format
 * @param {Style} style
 */
export async function download(figure, format, style) {
  const blob = await EXPORTS[format](figure, style);
  if (blob) save(blob, `roofline.${format}`);
}

/**
 * @param {Blob} blob
 * @param {string} name
 */
export function save(blob, name) {
  const link = Object.assign(document.createElement("a"), {
    href: URL.createObjectURL(blob),
    download: name,
  });
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 10_000);
}

/** What an author must still do about the script's address. @param {string} script */
function hostingAdvice(script) {
  if (!/^https?:/.test(script))
    return html`<p class="hint advice">
      This copy was opened from disk, so the snippet expects the files at <code>/roofline/</code> on your own
      site. Put them there with the package’s <code>roofline copy DIR</code>, or copy its
      <code>pkg</code> folder.
    </p>`;
  if (/^https?:\/\/(localhost|127\.|\[::1\])/.test(script))
    return html`<p class="hint advice">
      That address works on this machine only. To publish, host the files yourself with the package’s
      <code>roofline copy DIR</code>, and change the script’s address.
    </p>`;
  return nothing;
}

/**
 * @param {Ui} ui
 * @param {boolean} hasLargeProfile
 */
export function snippets(ui, hasLargeProfile) {
  const {
    figure,
    options: { script },
    playground,
  } = ui.shell;
  const manual = manualPage(ui.shell, "publishing");
  const isHosted = /^https?:/.test(script);
  const snippet = exportSnippet(figure, isHosted ? script : "/roofline/roofline-playground.js");
  const frame = exportFrame(figure, isHosted ? playground : "/roofline/playground.html");
  return html` ${dialogHead("Embed this figure", () => ui.control("close"))}
    <div class="dialog-body">
      <p>Paste this into HTML or Markdown. It holds a still picture for readers without scripts.</p>
      <textarea
        id="snippet"
        aria-label="The snippet"
        rows="6"
        wrap="off"
        readonly
        .value=${snippet}
      ></textarea>
      <p>
        <button type="button" class="primary" aria-live="polite" @click=${copy(() => snippet, "#snippet")}>
          Copy snippet
        </button>
      </p>
      ${hasLargeProfile ? html`<p class="error advice">The profile is too large for a snippet. Publish its file, and give its address in a <code>src</code> attribute.</p>` : nothing}
      ${hostingAdvice(script)}
      <p class="hint" ?hidden=${!manual}>
        For MkDocs, Sphinx, mdBook, Docusaurus or Quarto,
        <a target="_blank" rel="noopener" href=${manual}>the manual</a>
        has a shorter way.
      </p>
      <details>
        <summary>My site allows no scripts</summary>
        <textarea id="iframe" aria-label="The frame" rows="3" readonly .value=${frame}></textarea>
        <button type="button" aria-live="polite" @click=${copy(() => frame, "#iframe")}>Copy frame</button>
      </details>
    </div>`;
}
