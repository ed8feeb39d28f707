// The Lessons view: the contents, or one lesson at a time.
import { html, nothing } from "lit-html";
import { changeProgress, readProgress, recordAnswer } from "../../course/progress.js";
import { some } from "../../figure/directives.js";
import { listening } from "../../figure/events.js";
import { contents, entry, score, steps } from "./contents.js";
import { build, lessons, loadLessons } from "./lesson.js";

/** @typedef {import("#panels").CoursePlace} Place */

/** For a practice link that gives none. */
const FIRST_SEED = "1";

export const isPage = true;

/** By id or by number. A seed alone means practice. @param {Place} place */
function find({ lesson, seed }) {
  if (lesson === null) return seed === null ? undefined : lessons.find((each) => each.isDealt);
  return lessons.find((each, at) => lesson === each.id || (lesson === String(at + 1) && !each.isDealt));
}

/** @param {unknown} error */
const reason = (error) => (error instanceof Error ? error.message : error);

/** @type {import("../../controls/ui.js").Template<"lessons">} */
export function template({ shell, signal }, go) {
  const { container } = shell;
  const article = Object.assign(document.createElement("article"), { className: "lesson" });
  /** @type {import("./lesson.js").Lesson | undefined} */
  let open;
  /** The place whose lesson is in the article, as text. */
  let shown = "";
  let problem = "";
  let isLoading = false;
  /** First answers to the last practice set, for this visit only. @type {Record<string, boolean>} */
  let practice = {};
  let practiceSeed = "";

  const on = listening(article, signal);
  // A lesson's figures have scenarios of their own, which are not this element's.
  for (const type of /** @type {const} */ (["input", "change"])) on(type, (event) => event.stopPropagation());
  on("answer", (event) => {
    const task = /** @type {Element} */ (event.target).id;
    if (open?.isDealt) practice[task] ??= event.detail.isRight;
    else recordAnswer(`${open?.id}/${task}`, event.detail.isRight);
    shell.refresh();
  });

  async function download() {
    isLoading = true;
    problem = await loadLessons().then(
      () => "",
      (error) => `The lessons could not load: ${reason(error)}`,
    );
    // Still marked as loading, so that a failure is tried again at the next change and not at once.
    shell.refresh();
    isLoading = false;
  }

  /** @param {Place} place */
  function turnTo(place) {
    [open, problem] = [find(place), ""];
    article.replaceChildren();
    if (!readProgress().isIntroduced) changeProgress({ isIntroduced: true });
    try {
      const options = { seed: place.seed ?? FIRST_SEED, playground: shell.playground };
      if (open?.isDealt && options.seed !== practiceSeed) [practice, practiceSeed] = [{}, options.seed];
      if (open) article.append(build(open, options));
      else if (place.lesson) problem = `There is no lesson “${place.lesson}”. These are the ones there are.`;
    } catch (error) {
      problem = `This lesson has a fault. ${reason(error)}`;
    }
  }

  /** Starts a new page at its top, unless the reader is elsewhere in the document. */
  function arrive() {
    const { top, bottom } = container.getBoundingClientRect();
    if (top < 0 && bottom > 0) container.scrollIntoView();
    for (const scroller of [container, container.querySelector(".course")]) scroller?.scrollTo(0, 0);
    /** @type {HTMLElement | null} */ (container.querySelector(".course h2"))?.focus({ preventScroll: true });
  }

  function forget() {
    changeProgress({ answers: {} });
    shell.refresh();
    /** @type {HTMLElement | null} */ (container.querySelector(".course h2"))?.focus();
  }

  /** @param {Place} place */
  function page(place) {
    const { answers } = readProgress();
    const entries = lessons.map((lesson, at) => entry(lesson, at, answers, go));
    const alert = some(problem, (text) => html`<p class="notice" role="alert">${text}</p>`);
    if (!open)
      return html`${alert}
      ${lessons.length ? contents(entries, Object.keys(answers).length > 0, forget) : nothing}`;
    const at = lessons.indexOf(open);
    const next = entries[at + 1] ?? entries[at];
    const dealt = [`Set ${place.seed ?? FIRST_SEED}`, score(open.tasks.map((task) => practice[task]))];
    return html` ${steps(entries, at, go)} ${alert} ${article}
      <div class="onward">
        <p class="hint">${open.isDealt ? dealt.filter(Boolean).join(" · ") : entries[at].score}</p>
        <button class="primary" @click=${next.open}>
          ${open.isDealt ? "Deal a new set" : `Next: ${next.title}`}
        </button>
      </div>`;
  }

  return (place) => {
    const isBack = !container.querySelector(".course");
    if (!lessons.length) {
      if (!isLoading) shell.waitFor(download());
    } else if (JSON.stringify(place) !== shown || isBack) {
      if (container.matches(":focus-within, :hover")) queueMicrotask(arrive);
      shown = JSON.stringify(place);
      turnTo(place);
    }
    return { page: html`<div class="course">${page(place)}</div>` };
  };
}
