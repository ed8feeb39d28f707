// The “Your machine” view: its buttons, its runs, and what was measured.
import { html, nothing } from "lit-html";
import { segments } from "../../controls/fields.js";
import { facts, times } from "../../controls/results.js";
import { isOwn } from "../../course/device.js";
import { some } from "../../figure/directives.js";
import { Activity } from "./activity.js";

/** Its buttons are the point of it, so a figure has them without full controls too. */
export const keepsAbove = true;

const GUIDE =
  "Each small dot is a timed loop. Its bandwidth drops as it outgrows a cache, and each plateau becomes a slope of the roof. Drag the op, then run it.";

/**
 * One button goes from Measure to Stop to Run, so that the keyboard keeps its place.
 * @param {import("#panels").DevicePanel} panel
 * @param {boolean} isMeasuredHere
 * @param {Activity} activity
 */
function actions({ isExample, fingerprint, run, remark }, isMeasuredHere, activity) {
  const { current, share, problem } = activity;
  const offer = isMeasuredHere && !current ? run : null;
  const start = (/** @type {"naive" | "tuned"} */ kernel) => () =>
    offer && activity.run(offer, fingerprint ?? "", kernel);
  const measure = () => activity.measure();
  let [label, press] = /** @type {[string, () => unknown]} */ ([
    isMeasuredHere ? "Measure again" : "Measure this machine",
    measure,
  ]);
  if (current) [label, press] = ["Stop", () => activity.stop()];
  if (offer) [label, press] = ["Run tuned", start("tuned")];
  let hint = remark;
  if (isExample) hint = "This is an example. Yours takes about ten seconds, and stays in this browser.";
  else if (fingerprint && !isMeasuredHere)
    hint = "This roof was measured in another browser. To run ops, measure this one.";
  return html` <div class="device-actions" data-group>
    <button class="primary" data-anchor @click=${press}>${label}</button>
    <button ?hidden=${!offer} @click=${start("naive")}>Run naive</button>
    <button class="quiet" ?hidden=${!offer} @click=${measure}>Measure again</button>
    ${current && share !== undefined ? html`<progress aria-label="Measured so far" value=${share}></progress>` : nothing}
    <p class="hint" role="status">${current?.label ?? (problem ? nothing : hint)}</p>
    ${some(problem, () => html`<p class="error" role="alert">${problem}</p>`)}
  </div>`;
}

/**
 * @param {import("#panels").DevicePanel["runs"]} runs
 * @param {() => void} clear
 */
const runList = (runs, clear) =>
  html` <section class="runs">
    <div class="section-head">
      <h2>Runs</h2>
      <button class="link" @click=${clear}>Clear</button>
    </div>
    <ul class="notes">
      ${runs.map(([name, outcome]) => html`<li><b>${name}:</b> ${outcome}</li>`)}
    </ul>
  </section>`;

/** @type {import("../../controls/ui.js").Template<"device">} */
export function template(ui, send) {
  const activity = new Activity(ui, send);
  let isMeasuredHere = false;
  return (panel) => {
    // Storage is not read again in the middle of a drag.
    if (panel.workings.sources) isMeasuredHere = isOwn(panel.fingerprint);
    const { chips, lines } = activity.remarks;
    const remarks = panel.fingerprint && chips.includes(panel.fingerprint) ? lines : [];
    return {
      above: actions(panel, isMeasuredHere, activity),
      guide: GUIDE,
      lead: html`<div class="contents">
        <section class="kinds">${segments(panel.kinds, "Op to run", (choose) => send({ choose }))}</section>
      </div>`,
      op: panel.op,
      rest: html`<div class="contents">
        ${some(panel.runs, (runs) => runList(runs, () => send("clearRuns")))} ${facts(panel.figures, ui)}
        ${some(
          remarks,
          () =>
            html`<ul class="notes remarks">
              ${remarks.map((text) => html`<li>${text}</li>`)}
            </ul>`,
        )}
        ${some(panel.times, (all) => times(all, ui))}
      </div>`,
      workings: panel.workings,
    };
  };
}
