// The Profile view: the file, the selected kernel, the fit, and the table of kernels.
import { html, nothing } from "lit-html";
import { focusMenu, options, withText } from "../../controls/fields.js";
import { heading, stepButton } from "../../controls/results.js";
import { terms } from "../../controls/terms.js";
import { some, vars } from "../../figure/directives.js";
import { pickFile } from "../../files/choosing.js";
import { readingDialog } from "./reading.js";

/** @typedef {(msg: import("#panels").MeasureMsg) => void} Send */

export const paste = {
  title: "Your measurements",
  hint: "Paste cells from a spreadsheet, a profiler’s CSV, llama-bench’s table or JAX’s cost_analysis().",
  example: "name,flops,bytes,time (ms)",
  expectsConfig: false,
};

/**
 * Where the kernels on show came from.
 * @param {import("#panels").MeasurePanel} panel
 * @param {Send} send
 * @param {() => void} compare
 */
function origin({ file, missing, isPublished }, send, compare) {
  const closeButton = (/** @type {string} */ label) =>
    html`<button class="link" @click=${() => send("closeFile")}>${label}</button>`;
  if (missing !== null)
    return html`<p class="hint">
      This link was made with <b class="file-name">${missing}</b>. ${closeButton("Go on without it")}
    </p>`;
  if (isPublished)
    return html`<p class="hint">
      Published timings of one 7x device, from the microbenchmarks of
      <a target="_blank" rel="noopener noreferrer" href="https://github.com/AI-Hypercomputer/tpu-recipes"
        >tpu-recipes</a
      >. To see your own, drop a PyTorch trace or another profile here. It never leaves this browser.
    </p>`;
  if (!file)
    return html`<p class="hint">
      Or drop a file here: a PyTorch trace, another profiler’s export or a spreadsheet. It never leaves this
      browser.
    </p>`;
  return html` <div class="advice">
    <p>
      <b class="file-name">${file.name}</b> <span>${file.counts}</span>
      ${some(file.coverage, (text) => html`<span>${text}</span>`)}
      <button class="link" aria-haspopup="dialog" @click=${() => send({ reading: true })}>
        How it was read
      </button>
    </p>
    <div>${file.warnings.map((text) => html`<p class="error advice">${text}</p>`)}</div>
    <div class="buttons">
      ${file.candidates.map(({ value, label }) => html`<button @click=${() => send({ ranOn: value })}>${label}</button>`)}
      ${
        file.isComparison
          ? html`<button @click=${() => send("swap")}>Swap</button>
              <button class="quiet" @click=${() => send("stopComparing")}>Stop comparing</button>`
          : html`<button class="link" @click=${compare}>Compare with a later run…</button>`
      }
    </div>
    ${file.isTooLarge ? html`<p class="hint">This profile is too large for the link, which holds only the chips. Export it as CSV to pass it on. ${closeButton("Close it")}</p>` : nothing}
  </div>`;
}

/** @param {import("#panels").KernelFacts} kernel */
const kernel = ({ name, facts, warning, assumptions }) =>
  html` <section>
    <h2>Selected kernel</h2>
    <p class="kernel-name" tabindex="0" role="group" aria-label="Its full name">${name}</p>
    <div class="sums">
      ${facts.map(([label, text]) => html`<div class="row"><span>${terms(label)}</span><span>${text}</span></div>`)}
    </div>
    ${assumptions.map((text) => html`<p class="hint advice">* ${text}</p>`)}
    ${some(warning, (text) => html`<p class="error advice">${text}</p>`)}
  </section>`;

/**
 * @param {import("#panels").FitPanel} fit
 * @param {Send} send
 */
const fit = ({ text, canApply, canClear }, send) =>
  html` <section data-group>
    <h2 tabindex="-1" data-anchor>From times at best to estimates</h2>
    <p class="advice">${text}</p>
    <div class="buttons">
      <button ?hidden=${!canApply} @click=${() => send({ fit: true })}>Use these values</button>
      <button class="quiet" ?hidden=${!canClear} @click=${() => send({ fit: false })}>
        Back to times at best
      </button>
    </div>
  </section>`;

/**
 * @param {import("#panels").KernelRow} row
 * @param {Send} send
 */
const kernelRow = ({ at, name, fullName, isPicked, cells, badCells }, send) =>
  html` <tr ?data-compared=${isPicked}>
    <th scope="row">
      <button class="link" aria-pressed=${isPicked} title=${fullName} @click=${() => send({ pick: at })}>
        ${name}
      </button>
    </th>
    ${cells.map((text, column) => html`<td ?data-bad=${badCells[column]}>${text ?? "–"}</td>`)}
  </tr>`;

/**
 * @param {import("#panels").KernelTable} table
 * @param {Send} send
 */
const table = ({ headings, rows, versus, pages, hasStandIn, isComparison }, send) =>
  html` <section class="specs kernels">
    <div class="section-head">
      <h2>Kernels</h2>
      ${some(
        versus,
        (menu) =>
          html`<label class="inline"
            >Compare with
            <select @input=${withText((at) => send({ versus: Number(at) }))}>
              ${options(menu)}
            </select></label
          >`,
      )}
      ${some(
        pages,
        ({ text, isFirst, isLast }) =>
          html` <span class="pages">
            <span role="status">${text}</span>
            ${stepButton(false, "Earlier rows", !isFirst, (page) => send({ page }))}
            ${stepButton(true, "Later rows", !isLast, (page) => send({ page }))}
          </span>`,
      )}
    </div>
    <div class="scroller" tabindex="0" role="group" aria-label="Kernels">
      <table>
        <thead>
          <tr>
            ${headings.map((each) => heading(each, (sort) => send({ sort })))}
          </tr>
        </thead>
        <tbody>
          ${rows.map((row) => kernelRow(row, send))}
        </tbody>
      </table>
    </div>
    <p class="hint">
      “Speed reached” is a share of the roof’s. Times are for one call, but
      ${isComparison ? "time won or lost is over all the calls of the later run." : "“Time to gain” is over all the calls, if each took its time at best."}
      ${hasStandIn ? "* Another peak stands in: see Assumptions." : nothing}
    </p>
  </section>`;

/** @type {import("../../controls/ui.js").Template<"measure">} */
export const template = (ui, send) => (panel) => ({
  guide: panel.table?.isComparison
    ? "Each arrow leads from where a kernel was to where it is now. Up is faster. Tap one to see what it won or lost."
    : "The line is the chip’s top speed. Each diamond is a kernel, an op that really ran, and the gap up to the line is speed left to gain. Tap one, or open a profile of your own.",
  lead: html` <div class="contents" ${vars({ ink: panel.ink })}>
    <section data-group>
      <div class="section-head">
        <h2>${panel.focus ? "Measured on" : "Profile"}</h2>
        ${focusMenu(panel.focus, ui, "Measured on")}
      </div>
      <div class="buttons">
        <button class="primary" data-anchor @click=${() => pickFile(ui)}>Open a profile…</button>
        <button aria-haspopup="dialog" @click=${() => ui.control({ open: "paste" })}>Paste…</button>
        <button
          aria-pressed=${panel.isExample}
          title="Matmuls on one 7x device, from AI-Hypercomputer/tpu-recipes"
          @click=${() => send("example")}
        >
          Example
        </button>
      </div>
      ${origin(panel, send, () => pickFile(ui, true))}
      ${some(panel.above, (count) => html`<p class="error advice">${count} above the roof. Sort by “Speed reached”, and select one for the likely cause.</p>`)}
    </section>
    ${some(panel.kernel, kernel)} ${some(panel.fit, (each) => fit(each, send))}
  </div>`,
  op: panel.op,
  workings: panel.workings,
  below: some(panel.table, (each) => table(each, send)),
  dialogs: readingDialog(panel.reading, send),
});
