// A student's page for a teacher's set: their name, their problems, and handing in.
import { handIn, problemSheet, setLink } from "#bindings/full";
import { html, nothing } from "lit-html";
import { save } from "../../controls/exporting.js";
import { copy } from "../../controls/share.js";
import {
  changeAnswers,
  isHomeworkKept,
  keepPlace,
  keepStudent,
  lastStudent,
  readAnswers,
} from "../../course/homework.js";
import { some } from "../../figure/directives.js";

/** @typedef {import("#panels").CoursePlace} Place */
/** @typedef {import("#panels").ProblemPanel} Problem */
/** @typedef {{ guess: (text: string) => void, check: (() => void) | null }} Actions */

/** A chart's scenario is not this element's. @param {Event} event */
const keepInside = (event) => event.stopPropagation();

/** @type {(scenario: string, controls: string) => unknown} */
const chart = (scenario, controls) =>
  html`<roofline-playground
    controls=${controls}
    loading=${controls === "none" ? "eager" : "lazy"}
    playground="none"
    .scenario=${scenario}
    @input=${keepInside}
    @change=${keepInside}
  ></roofline-playground>`;

/** @param {import("#panels").Solution} solution */
const solved = ({ isRight, headline, working, chart: scenario }) =>
  html`<div class="feedback" role="status" tabindex="-1" ?data-right=${isRight}>
      <b>${headline}</b>
      <p>${working}</p>
    </div>
    ${some(
      scenario,
      (own) =>
        html`<details>
          <summary>See it on the chart</summary>
          ${chart(own, "minimal")}
        </details>`,
    )}`;

/**
 * @param {Problem} problem
 * @param {number} at
 * @param {Actions} actions
 */
function problem({ question, chart: scenario, unit, options, guess, error, solution }, at, actions) {
  /** @param {{ target: HTMLInputElement }} event */
  const onInput = ({ target }) => actions.guess(target.value);
  /** @param {SubmitEvent} event */
  function onSubmit(event) {
    event.preventDefault();
    const item = /** @type {Element} */ (event.target).closest("li");
    actions.check?.();
    const next =
      item?.querySelector(".feedback") ??
      (actions.check ? null : item?.nextElementSibling?.querySelector("input"));
    /** @type {HTMLElement | null | undefined} */ (next)?.focus();
  }
  const option = (/** @type {string} */ words) =>
    html`<label
      ><input
        type="radio"
        name="pick"
        value=${words}
        .checked=${words === guess}
        @input=${onInput}
      />${words}</label
    >`;
  const field = () =>
    html`<input
        .value=${guess}
        maxlength="200"
        autocomplete="off"
        autocapitalize="off"
        spellcheck="false"
        placeholder="your answer"
        aria-label=${`Your answer to problem ${at + 1} ${unit}`.trim()}
        aria-invalid=${error !== null}
        @input=${onInput}
      />
      <span aria-hidden="true">${unit}</span>`;
  return html`<li>
    <p id="question-${at}">${question}</p>
    ${some(scenario, (own) => chart(own, "none"))}
    <form @submit=${onSubmit}>
      <fieldset class="answer" aria-labelledby="question-${at}" ?disabled=${solution !== null}>
        ${options.length ? options.map(option) : field()}
        ${actions.check && !solution ? html`<button>Check</button>` : nothing}
      </fieldset>
    </form>
    ${some(error, (text) => html`<p class="error" role="alert">${text}</p>`)} ${some(solution, solved)}
  </li>`;
}

/**
 * @param {Place} place
 * @param {(place: Place) => void} go
 */
function nameForm(place, go) {
  /** @param {SubmitEvent & { target: HTMLFormElement }} event */
  function start(event) {
    event.preventDefault();
    const student = (event.target.querySelector("input")?.value ?? "").normalize("NFC");
    keepStudent(student);
    go({ ...place, student });
  }
  return html`<form class="answer who" @submit=${start}>
      <label
        >Your name or student number
        <input required maxlength="64" autocomplete="name" value=${lastStudent()}
      /></label>
      <button class="primary">Start</button>
    </form>
    <p class="hint">
      It decides your numbers, so type it as your teacher knows it, and the same way each time.
    </p>`;
}

/**
 * @param {import("../../figure/shell.js").Shell} shell
 * @param {(place: Place) => void} go
 */
export function homework(shell, go) {
  /** The name of the answers whose handing in waits for a second press. */
  let confirming = "";

  /**
   * @param {Place} place
   * @param {string} name
   * @param {import("#panels").ProblemSheet} sheet
   */
  function handingIn({ set, student }, name, { problems, answered, score }) {
    if (student === null) return nothing;
    const text = () => handIn(set, student, readAnswers(name));
    const download = () =>
      save(
        new Blob([`${text()}\n`], { type: "application/json" }),
        `${set.seed ?? "homework"}-${student.replace(/[^\p{L}\p{N}]+/gu, "-")}.json`,
      );
    const finish = () => {
      changeAnswers(name, (answers) => (answers.handedIn = new Date().toISOString()));
      download();
    };
    const ask = (/** @type {string} */ next) => () => shell.act(() => (confirming = next));
    const left = problems.filter(({ guess }) => !guess.trim()).length;
    const unread = problems
      .map(({ error }, at) => (error ? `Your answer to problem ${at + 1} cannot be read. ` : ""))
      .join("");
    let [words, buttons] = [
      `${answered} of ${problems.length} answered. ${isHomeworkKept ? "Your answers stay in this browser." : "This browser is not keeping your answers, so finish in one visit."}`,
      html`<button class="primary" @click=${ask(name)}>Hand in…</button>`,
    ];
    if (readAnswers(name).handedIn !== null) {
      words = `${score} of ${problems.length} right. Your hand-in is saved as a file. Send it to your teacher: this page sends nothing.`;
      buttons = html`<button class="primary" @click=${download}>Save the file again</button>
        <button aria-live="polite" @click=${copy(text)}>Copy it as text</button>`;
    } else if (confirming === name) {
      words = `${unread}${left ? `${left} of ${problems.length} have no answer yet. ` : ""}Handing in shows every answer, and you cannot change yours afterwards.`;
      buttons = html`<button class="primary" @click=${() => shell.act(finish)}>Hand in now</button>
        <button @click=${ask("")}>Not yet</button>`;
    }
    return html`<div class="finish hand-in" data-group>
      <p role="status" tabindex="-1" data-anchor>${words}</p>
      <div class="answer">${buttons}</div>
    </div>`;
  }

  return (/** @type {Place} */ place) => {
    const { set, student } = place;
    const heading = html`<h2 tabindex="-1">
      ${set.reveal ? "Homework" : "Practice"}: set ${set.seed ?? "1"}
    </h2>`;
    if (student === null && set.reveal) return html`${heading} ${nameForm(place, go)}`;
    const name = `${setLink(set)} ${student?.toLowerCase() ?? ""}`;
    const sheet = problemSheet(set, student ?? "", readAnswers(name));
    /** @type {(at: number) => Actions} */
    const actions = (at) => ({
      guess(text) {
        // Another tab may have shown its answer.
        const now = readAnswers(name);
        if (now.checked.includes(at) && problemSheet(set, student ?? "", now).problems[at].solution)
          return shell.refresh();
        changeAnswers(name, (answers) => {
          answers.guesses = Object.assign(
            Array.from(sheet.problems, (_, own) => answers.guesses[own] ?? null),
            { [at]: text },
          );
          // A guess that could not be read is not checked, and its successor must not show the answer as it is typed.
          answers.checked = answers.checked.filter((own) => own !== at);
        });
        keepPlace(place);
        if (sheet.problems[at].options.length) shell.refresh();
      },
      check: sheet.checksAtOnce
        ? () => shell.act(() => changeAnswers(name, (answers) => answers.checked.push(at)))
        : null,
    });
    const whose = html`<p class="summary">
      For ${student}. <button class="link" @click=${() => go({ ...place, student: null })}>Not you?</button>
    </p>`;
    return html`${heading} ${student === null ? nameForm(place, go) : whose}
      <p class="hint">
        ${sheet.conventions}
        ${sheet.checksAtOnce ? "Check shows a problem’s answer, so your first try is the one that counts." : "The answers show when you hand in."}
      </p>
      <ol class="problems">
        ${sheet.problems.map((each, at) => problem(each, at, actions(at)))}
      </ol>
      ${handingIn(place, name, sheet)}`;
  };
}
