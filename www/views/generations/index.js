// The Generations view: the pair of chips, what happens to each op, and the specification table.
import { html, nothing } from "lit-html";
import { dialog, dialogHead, options, select, withText } from "../../controls/fields.js";
import { heading, source, stepButton } from "../../controls/results.js";
import { terms } from "../../controls/terms.js";
import { some, steady, vars } from "../../figure/directives.js";

/** @typedef {(msg: import("#panels").GenerationsMsg) => void} Send */

/**
 * @param {import("#panels").PairPanel} pair
 * @param {Send} send
 */
function pair({ pickers, inks, canStepBack, canStepOn, causes, crossing, ridges }, send) {
  const picker = (/** @type {0 | 1} */ side) => {
    const choose = (/** @type {string} */ at) =>
      at && send({ compare: { isLater: side === 1, chip: Number(at) } });
    return html`<select
      aria-label=${["From", "To"][side]}
      ${vars({ ink: inks[side] })}
      @input=${withText(choose)}
    >
      ${options(pickers[side])}
    </select>`;
  };
  return html` <section aria-label="The two chips">
    <div class="pair">
      ${stepButton(false, "Earlier pair", canStepBack, (step) => send({ step }))} ${picker(0)} ${picker(1)}
      ${stepButton(true, "Later pair", canStepOn, (step) => send({ step }))}
    </div>
    <div class="sums causes">
      ${causes.map(({ label, working, result }) => html`<div class="row"><span>${terms(label)}</span><span class="working">${working}</span><b>${result}</b></div>`)}
    </div>
    ${some(crossing, (text) => html`<p class="crossing">${text}</p>`)}
    <div class="under-pair">
      <label class="inline"
        >Timeline
        <select @input=${withText((ridges) => send({ ridges }))}>
          ${options(ridges)}
        </select></label
      >
      ${some(causes, () => html`<button class="quiet replay" @click=${() => send("morph")}>Replay</button>`)}
    </div>
  </section>`;
}

/**
 * @param {import("#panels").SidesGroup} group
 * @param {(at: number) => void} choose
 */
const sides = ({ isOwn, rows }, choose) =>
  html` <div>
    <p class="hint sides-title">${isOwn ? "Your ops" : "Everyday ops"}</p>
    <div>
      ${rows.map(
        ({ at, name, fullName, flips, change, verdict, times }) =>
          html` <button
            class="sides"
            ?data-flips=${flips}
            title="${isOwn ? "Select" : "Add to the chart:"} ${fullName}"
            @click=${() => choose(at)}
          >
            <b>${name}</b> <span>${change}</span> <small>${verdict}</small> <small>${times}</small>
          </button>`,
      )}
    </div>
  </div>`;

/**
 * @param {import("#panels").SpecRow} row
 * @param {Send} send
 */
const specRow = ({ at, name, fullName, ink, cells }, send) =>
  html` <tr ?data-compared=${ink !== null} ${vars({ ink: ink ?? "var(--text)" })}>
    <th scope="row">
      <button
        class="link"
        aria-haspopup="dialog"
        aria-label="Sources for ${fullName}"
        @click=${() => send({ showSources: at })}
      >
        ${name}
      </button>
    </th>
    ${cells.map(({ text, mark, status, title }) => html`<td data-status=${status ?? nothing} title=${title ?? nothing}><span>${text}</span><sup>${mark}</sup></td>`)}
  </tr>`;

/**
 * @param {import("#panels").Specs} specs
 * @param {import("#panels").Menu} timeline
 * @param {Send} send
 */
const specs = ({ isPerDevice, headings, rows }, timeline, send) =>
  html` <section class="specs">
    <h2>Specifications</h2>
    <p class="hint">
      Dense numbers for <b>${isPerDevice ? "one JAX device" : "a whole chip"}</b>. A heading sorts its column,
      and a chip’s name lists its sources.
    </p>
    <div class="scroller" tabindex="0" role="group" aria-label="Specifications">
      <table>
        <thead>
          <tr>
            <th scope="col">Chip</th>
            ${headings.map((each) => heading(each, (sort) => send({ sort })))}
          </tr>
        </thead>
        <tbody>
          ${rows.map((row) => specRow(row, send))}
        </tbody>
      </table>
    </div>
    <p class="hint">
      Unmarked numbers are the vendor’s, or worked out from those shown.
      <span data-status="provisional">* provisional or assumed</span> · † third-party · ‡ derived · – unknown
      · ? an unpublished number could slow it
    </p>
    <details>
      <summary>Chips in this table and on the timeline</summary>
      ${select(timeline, "Chips on the timeline", (timeline) => send({ timeline }))}
    </details>
    <h2>Chip, core, chiplet or device?</h2>
    <dl>
      <div>
        <dt>Chip</dt>
        <dd>One package: what datasheets describe, and what you rent by the hour.</dd>
      </div>
      <div>
        <dt>Core</dt>
        <dd>
          A TensorCore, with its own matrix units and its own VMEM. A TPU has one or two. Profilers often
          report one core’s rates, which can be half the chip’s.
        </dd>
      </div>
      <div>
        <dt>Chiplet</dt>
        <dd>
          One of the two dies of a 7x. Each has one core and half of the HBM, and reaches the other half only
          over a slower link.
        </dd>
      </div>
      <div>
        <dt>Device</dt>
        <dd>
          What JAX lists. A v2, v3, 7x or 8i is two devices, each with half the peak and half the bandwidth,
          so the same ridge. A v4 or v5p has two cores but is one device.
        </dd>
      </div>
    </dl>
  </section>`;

/**
 * @param {import("#panels").ChipSources | null} sources
 * @param {() => void} close
 */
const sourcesDialog = (sources, close) =>
  dialog(
    { label: sources?.name ?? "", isOpen: sources !== null, close },
    some(
      sources,
      ({ name, remark, figures }) =>
        html` ${dialogHead(name, close)}
          <div class="dialog-body" tabindex="0" role="group" aria-label="Figures and sources">
            <p class="hint">${remark}</p>
            <div>${figures.map(source)}</div>
          </div>`,
    ),
  );

/** @type {import("../../controls/ui.js").Template<"generations">} */
export const template = (ui, send) => (panel) => ({
  guide:
    "The ridge is the bend in a chip’s roof: the FLOPs per byte that keep it busy. A higher ridge is harder to reach, so more ops are memory-bound. Tap two chips on the timeline to compare their roofs.",
  lead: html` ${steady(panel.pair, (each) => pair(each, send))}
  ${some(
    panel.sides,
    (groups) =>
      html` <section data-group>
        <h2 tabindex="-1" data-anchor>What happens to each op</h2>
        <div>
          ${groups.map((group) => sides(group, (at) => (group.isOwn ? ui.control({ selectOp: at }) : send({ addFromGallery: at }))))}
        </div>
      </section>`,
  )}`,
  op: panel.op,
  workings: panel.workings,
  below: specs(panel.specs, panel.timeline, send),
  dialogs: sourcesDialog(panel.sources, () => send({ showSources: null })),
});
