// The Network view: its topics, the slice, and the facts beside each picture.
import { html } from "lit-html";
import { fields, focusMenu, segments } from "../../controls/fields.js";
import { facts, source, times } from "../../controls/results.js";
import { terms } from "../../controls/terms.js";
import { some, steady, vars } from "../../figure/directives.js";

/** By topic. @type {Record<string, string>} */
const GUIDES = {
  fabric:
    "Each dot is a chip, and each line a link. To share a result, data hops from chip to chip, so the network can limit speed as memory does. Tap two chips to see the way between them.",
  collective:
    "Each line is the time that chips take to share one array. A small array pays only for its hops (latency), and a large one for its bytes (bandwidth). Drag its size.",
  layer:
    "Splitting a layer over chips adds a slope for each network, and the solid dot is on the one that limits it. Drag the handle: with more arithmetic for each byte sent, the dot climbs.",
  path: "Data takes these steps from a chip in one slice to a chip in another, and goes no faster than the slowest link. Choose another chip to compare.",
};

/** @param {import("#panels").BoardflyFacts} boardfly */
const boardfly = ({ rows, published, cut }) =>
  html` <section class="boardfly">
    <h2>Boardfly beside a torus</h2>
    <div class="sums">
      ${rows.map(([label, text]) => html`<div class="row"><span>${label}</span><b>${text}</b></div>`)}
    </div>
    <div>${source(published)}</div>
    <p class="hint advice">
      Google has not published the wiring, so the two numbers need not agree. Here a board is a ring of 4,
      with its 16 ports dealt to its chips in turn. Of its 11 copper links, 7 go to the other boards and 4
      double those to its nearest. A group’s 40 optical links are dealt to the other groups in turn, nearest
      first.
    </p>
    <p class="hint advice">${cut}</p>
    <p class="hint advice">
      <span class="badge" data-status="assumed">claim</span> Google says that 8i’s Collectives Acceleration
      Engine (CAE) has 5× lower on-chip collective latency. It gives no absolute number, so no time here uses
      it.
    </p>
  </section>`;

/**
 * @param {import("#panels").FabricPanel} panel
 * @param {import("../../controls/ui.js").Ui} ui
 * @param {(msg: import("#panels").NetworkMsg) => void} send
 */
const fabric = (panel, ui, send) =>
  html` ${some(panel.boardfly, boardfly)} ${facts(panel.facts, ui)}
    <section>
      <h2>From A to B</h2>
      ${fields(panel.route.fields, (endField) => send({ endField }))}
      <p class="hint" role="status">${panel.route.text}</p>
    </section>`;

/** @param {import("#panels").PathPanel} path */
const path = ({ remarks, figures }) =>
  html` <section>
    <h2>The way between slices</h2>
    <div>${remarks.map((text) => html`<p class="advice">${terms(text)}</p>`)}</div>
    <div class="advice">${figures.map(source)}</div>
  </section>`;

/** @type {import("../../controls/ui.js").Template<"network">} */
export const template = (ui, send) => (panel) => ({
  guide: GUIDES[panel.topics.value],
  above: segments(panel.topics, "Topic", (topic) => send({ topic })),
  lead: html` <div class="contents" ${vars({ ink: panel.ink })}>
    <section class="slice">
      <div class="section-head">
        <h2>Slice</h2>
        ${focusMenu(panel.focus, ui)}
      </div>
      ${steady(panel.slice, (all) => fields(all, (keyField) => ui.control({ keyField })))}
    </section>
    ${some(
      panel.shards,
      (menu) =>
        html`<section class="shards">
          <h2>Parallelism</h2>
          ${segments(menu, "Parallelism", (shard) => send({ shard }))}
        </section>`,
    )}
    ${some(panel.fabric, (each) => fabric(each, ui, send))} ${some(panel.path, path)}
  </div>`,
  op: panel.op,
  rest: some(panel.times, (all) => times(all, ui)),
  workings: panel.workings,
});
