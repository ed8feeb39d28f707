// The list of ops, and the form of the selected one.
import { html } from "lit-html";
import { some, steady } from "../figure/directives.js";
import { icon } from "../figure/parts.js";
import { field, fields, options, withText } from "./fields.js";

/**
 * @param {import("#panels").OpPanel} panel
 * @param {import("./ui.js").Ui} ui
 */
export function opForm({ names, selected, form }, ui) {
  /** @type {Parameters<typeof fields>[1]} */
  const enter = (opField) => ui.control({ opField });
  const list = (/** @type {string[]} */ names) =>
    html` <div class="op-tabs" role="group" aria-label="Ops on the chart">
      ${names.map((name, at) => html`<button aria-pressed=${at === selected} @click=${() => ui.control({ selectOp: at })}>${name}</button>`)}
    </div>`;
  const head = (/** @type {import("#panels").Menu} */ kinds) =>
    html` <select
        class="kind"
        aria-label="Kind of op"
        @input=${withText((replaceOp) => ui.control({ replaceOp }))}
      >
        ${options(kinds)}
      </select>
      <button
        class="icon"
        aria-label="Duplicate this op"
        title="Duplicate this op"
        @click=${() => ui.control("duplicateOp")}
      >
        ${icon("M5.5 5.5h8v8h-8zM10.5 3V2.5h-8v8H3")}
      </button>
      <button
        class="icon"
        aria-label="Remove this op"
        title="Remove this op"
        @click=${() => ui.control("removeOp")}
      >
        ${icon("M2.5 4.5h11M6 4.5v-2h4v2M4 4.5l.5 9h7l.5-9")}
      </button>`;
  return html` <section class="op" aria-label="Op" data-group>
    ${steady(names, (names) => some(names, list))}
    <div class="op-head">
      ${some(form, ({ kinds }) => steady(kinds, head))}
      <button
        class="adder"
        data-anchor
        aria-haspopup="dialog"
        aria-label="Add op"
        @click=${() => ui.control({ open: "opPicker" })}
      >
        + Op
      </button>
    </div>
    ${some(
      form,
      ({ summary, basic, vary, more, drawing, given }) =>
        html` <div>
          <p class="hint">${summary}</p>
          ${fields(basic, enter)}
          <details>
            <summary>
              Precision, timing and more
              ${some(given, (count) => html`<span class="badge">${count} set</span>`)}
            </summary>
            <div class="vary">${steady(vary, (all) => all.map((each) => field(each, enter)))}</div>
            ${steady(more, (all) => fields(all, enter))}
            <fieldset>
              <legend>On the chart</legend>
              ${steady(drawing, (all) => fields(all, enter))}
            </fieldset>
          </details>
        </div>`,
    )}
  </section>`;
}
