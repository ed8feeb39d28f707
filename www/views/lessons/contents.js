// The list of lessons, and the way from one to the next.
import { glossary } from "#bindings/full";
import { html, nothing } from "lit-html";
import { isKept } from "../../course/progress.js";
import { some } from "../../figure/directives.js";

/** @typedef {(place: import("#panels").CoursePlace) => void} Go */
/** @typedef {ReturnType<typeof entry>} Entry */

const freshSeed = () => String(1000 + Math.floor(Math.random() * 9000));

/** @param {(boolean | undefined)[]} results One for each task: right, wrong or not tried. */
export function score(results) {
  const right = results.filter(Boolean).length;
  return results.some((result) => result !== undefined) ? `${right} of ${results.length} right` : "";
}

/**
 * @param {import("./lesson.js").Lesson} lesson
 * @param {number} at
 * @param {Record<string, boolean>} answers
 * @param {Go} go
 */
export function entry({ id, title, summary, tasks, isDealt }, at, answers, go) {
  const results = tasks.map((task) => answers[`${id}/${task}`]);
  const isDone = results.every((result) => result !== undefined);
  const label = `${isDealt ? "" : `${at + 1}. `}${title}${isDone ? " (done)" : ""}`;
  const open = () => go({ lesson: id, seed: isDealt ? freshSeed() : null });
  return { title, summary, label, mark: isDealt ? "?" : at + 1, isDone, score: score(results), open };
}

/**
 * @param {Entry[]} entries
 * @param {number} current
 * @param {Go} go
 */
export const steps = (entries, current, go) =>
  html` <nav class="steps" aria-label="Lessons">
    <button class="quiet" aria-label="All lessons" @click=${() => go({ lesson: null, seed: null })}>
      All
    </button>
    ${entries.map(({ label, mark, isDone, open }, at) => html`<button aria-label=${label} title=${label} aria-current=${at === current} ?data-done=${isDone} @click=${open}>${mark}</button>`)}
  </nav>`;

/**
 * @param {Entry[]} entries
 * @param {boolean} hasProgress
 * @param {() => void} forget
 */
export const contents = (entries, hasProgress, forget) =>
  html` <div>
    <h2 tabindex="-1">Learn the roofline</h2>
    <p class="summary">
      Why is this code slow, and would another chip help? In about 45 minutes you will answer that from two
      figures on a datasheet. All you need to know is what a matrix multiplication, or matmul, is.
    </p>
    <p>
      ${some(
        entries.find((each) => !each.isDone),
        ({ title, open }) =>
          html`<button class="primary" @click=${open}>
            ${hasProgress ? `Continue: ${title}` : "Start with lesson 1"}
          </button>`,
      )}
    </p>
    <div class="syllabus">
      ${entries.map(({ mark, title, summary, score, isDone, open }) => html`<button ?data-done=${isDone} @click=${open}><i>${mark}</i><b>${title}</b><span>${score}</span><small>${summary}</small></button>`)}
    </div>
    <p class="hint">
      <span
        >${isKept ? "Your progress stays in this browser." : "This browser is not keeping your progress past this visit."}</span
      >
      ${hasProgress ? html`<button class="link" @click=${forget}>Reset my progress</button>` : nothing}
    </p>
    <details>
      <summary>Glossary</summary>
      <dl>
        ${glossary().map(
          ([title, , meaning]) =>
            html`<div>
              <dt>${title}</dt>
              <dd>${meaning}</dd>
            </div>`,
        )}
      </dl>
    </details>
  </div>`;
