// The Roofline view, and its pointer to the first lesson.
import firstLesson from "#first-lesson";
import { html, nothing } from "lit-html";
import { times } from "../../controls/results.js";
import { changeProgress, readProgress } from "../../course/progress.js";
import { some } from "../../figure/directives.js";

/** @type {import("../../controls/ui.js").Template<"roofline">} */
export function template(ui) {
  const start = () => ui.control({ show: { view: "lessons", keys: [["lesson", firstLesson]] } });
  const dismiss = () => ui.shell.act(() => changeProgress({ isIntroduced: true }));
  const pointer = html`<p class="pointer">
    New to rooflines? <button class="link" @click=${start}>Start with lesson 1</button>
    <button class="quiet" aria-label="Hide this pointer" @click=${dismiss}>×</button>
  </p>`;
  let isNewcomer = false;
  return (panel) => {
    // Storage is not read again in the middle of a drag.
    if (panel.workings.sources) isNewcomer = !readProgress().isIntroduced;
    return {
      under: isNewcomer ? pointer : nothing,
      op: panel.op,
      rest: some(panel.times, (all) => times(all, ui)),
      workings: panel.workings,
    };
  };
}
