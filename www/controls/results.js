// Bars, tables and workings: the parts that several views' panels are made of.
import { html, nothing } from "lit-html";
import { some, steady, vars } from "../figure/directives.js";
import { icon } from "../figure/parts.js";
import { keyMenu } from "./fields.js";
import { terms } from "./terms.js";

/** @typedef {import("./ui.js").Ui} Ui */

/** @param {import("#panels").Bar} bar */
export const bar = ({ label, text, fill, limits }) =>
  html`<div class="time" ?data-limits=${limits} ${vars({ fill })}>
    <span>${terms(label)}</span><i></i><span>${text}</span>
  </div>`;

/** @param {import("#panels").Gauge} gauge */
export const gauge = ({ label, remark, text, fill, tick, isBad }) =>
  html`<div class="gauge" ?data-bad=${isBad} ${vars({ fill, tick })}>
    <span>${terms(label)}</span> <small>${remark}</small> <b>${text}</b><i></i>
  </div>`;

/** @param {import("#panels").SourceRow} row */
export const source = ({ label, status, value, source, url, note }) =>
  html` <div class="row source">
    <span>${terms(label)}</span>
    <span><span class="badge" data-status=${status}>${status}</span> <span>${value}</span></span>
    <small
      ><a target="_blank" rel="noopener noreferrer" href=${url || nothing}>${source}</a>
      ${note && `(${note})`}</small
    >
  </div>`;

/** A side panel has room for this many chips beside the labels. More go in further tables. */
const MOST_COLUMNS = 3;

/**
 * @param {import("#panels").Facts} facts
 * @param {Ui} ui
 */
export function facts({ title, chips, inks, rows }, ui) {
  /**
   * @param {import("#panels").FactRow} row
   * @param {number} at
   */
  const cell = ({ cells, unpriced }, at) =>
    unpriced.includes(at)
      ? html`<button
          class="link"
          aria-haspopup="dialog"
          title="Give ${chips[at]} a price"
          @click=${() => ui.control({ openPrice: at })}
        >
          ${cells[at]}
        </button>`
      : (cells[at] ?? "–");
  const table = (/** @type {number[]} */ places) =>
    html`<table class="facts">
      <thead>
        <tr>
          <td></td>
          ${places.map((at) => html`<th scope="col" ${vars({ ink: inks[at] })}>${chips[at]}</th>`)}
        </tr>
      </thead>
      <tbody>
        ${rows.map(
          (row) =>
            html`<tr>
              <th scope="row">${terms(row.label)}</th>
              ${places.map((at) => html`<td>${cell(row, at)}</td>`)}
            </tr>`,
        )}
      </tbody>
    </table>`;
  const count = Math.ceil(chips.length / MOST_COLUMNS);
  const tables = Array.from({ length: count }, (_, part) =>
    [...chips.keys()].filter((at) => Math.floor((at * count) / chips.length) === part),
  );
  return html` <section>
    <h2>${title}</h2>
    <div class="scroller" tabindex="0" role="group" aria-label=${title}>${tables.map(table)}</div>
  </section>`;
}

/**
 * @param {import("#panels").Heading} heading
 * @param {(column: string) => void} sort
 */
export const heading = ({ column, name, unit, order }, sort) =>
  html`<th scope="col" aria-sort=${order ?? nothing}>
    <button @click=${() => sort(column)}>
      <span>${name}</span> ${some(unit, (unit) => html`<small>${unit}</small>`)}
    </button>
  </th>`;

/**
 * A step back or on.
 * @param {boolean} isForward
 * @param {string} label
 * @param {boolean} canStep
 * @param {(way: { isForward: boolean }) => void} step
 */
export const stepButton = (isForward, label, canStep, step) =>
  html`<button
    class="icon"
    aria-label=${label}
    title=${label}
    aria-disabled=${!canStep}
    @click=${() => step({ isForward })}
  >
    ${icon(isForward ? "m6 3 5 5-5 5" : "M10 3 5 8l5 5")}
  </button>`;

/**
 * @param {import("#panels").Crossovers} crossovers
 * @param {Ui} ui
 */
const crossovers = ({ hint, chips }, ui) =>
  some(
    chips,
    () =>
      html` <section>
        <h2>Turns compute-bound</h2>
        ${some(hint, (text) => html`<p class="hint">${text}</p>`)}
        <div>
          ${chips.map(
            ({ name, ink, lead, jump, remark }) =>
              html` <div class="row crossover" ${vars({ ink })}>
                  <span class="name">${name}</span>
                  <span
                    ><span>${lead}</span>
                    ${some(jump, ({ value, text, label }) => html`<button class="link" aria-label=${label} @click=${() => ui.control({ jump: value })}>${text}</button>`)}</span
                  >
                </div>
                ${some(remark, (text) => html`<p class="hint">${text}</p>`)}`,
          )}
        </div>
      </section>`,
  );

/**
 * @param {import("#panels").Times} times
 * @param {Ui} ui
 */
export const times = (times, ui) =>
  html` <section class="times">
      <h2>${times.title}</h2>
      <div>
        ${times.chips.map(
          ({ name, ink, verdict, bars, share }) =>
            html` <div class="group" ${vars({ ink })}>
              <p><b>${name}</b> <span>${terms(verdict)}</span></p>
              <div>${bars.map(bar)}</div>
              ${some(share, (text) => html`<p class="hint">${text}</p>`)}
            </div>`,
        )}
      </div>
    </section>
    ${steady(times.crossovers, (all) => crossovers(all, ui))}`;

/** @param {import("#panels").Sum} sum */
const sum = ({ label, ink, formula, working, result }) =>
  html`<div class="row" title=${formula} ${vars({ ink })}>
    <span class="name">${terms(label)}</span><span class="working">${working}</span><span>${result}</span>
  </div>`;

/** @param {import("#panels").ChipSources} sources */
const chipSources = ({ name, ink, remark, figures }) =>
  html` <div class="group" ${vars({ ink })}>
    <p><b>${name}</b> <span>${remark}</span></p>
    <div>${figures.map(source)}</div>
  </div>`;

/**
 * @param {import("#panels").Workings} workings
 * @param {Ui} ui
 */
export const workings = ({ notes, sums, sources }, ui) =>
  html` <section ?hidden=${!notes.length}>
      <h2>Assumptions</h2>
      <ul class="notes">
        ${notes.map((note) => html`<li>${terms(note)}</li>`)}
      </ul>
    </section>
    <details class="section" ?hidden=${!sums.length}>
      <summary><h2>The arithmetic</h2></summary>
      <div class="sums">${sums.map(sum)}</div>
    </details>
    <details class="section">
      <summary><h2>Sources of these numbers</h2></summary>
      ${steady(
        sources,
        ({ figures, chips }) =>
          html`<div class="settings">${keyMenu(figures, ui)}</div>
            <div>${chips.map(chipSources)}</div>`,
      )}
    </details>`;
