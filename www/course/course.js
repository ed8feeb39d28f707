// The Lessons view: the contents, one lesson at a time, and the pointer that leads there.
import { glossary } from "#bindings/full";
import { closest, listening } from "../figure/events.js";
import { build, lessons } from "./lesson.js";
import { changeProgress, isKept, readProgress, recordAnswer } from "./progress.js";

/** @typedef {import("./lesson.js").Lesson} Lesson */
/** @typedef {{ lesson: string | null, seed: string | null }} Place */

/** For a practice link that gives none. */
const FIRST_SEED = "1";

const freshSeed = () => String(1000 + Math.floor(Math.random() * 9000));

/** By id or by number. A seed alone means practice. @param {Place} place */
function find({ lesson, seed }) {
  if (lesson === null) return seed === null ? undefined : lessons().find((each) => each.isDealt);
  return lessons().find((each, at) => lesson === each.id || (lesson === String(at + 1) && !each.isDealt));
}

/** @param {(boolean | undefined)[]} results One for each task: right, wrong or not tried. */
function score(results) {
  const right = results.filter(Boolean).length;
  return results.some((result) => result !== undefined) ? `${right} of ${results.length} right` : "";
}

/**
 * @param {Lesson} lesson
 * @param {number} at
 * @param {Record<string, boolean>} answers
 */
function entry({ id, title, summary, tasks, isDealt }, at, answers) {
  const results = tasks.map((task) => answers[`${id}/${task}`]);
  const isDone = results.every((result) => result !== undefined);
  const label = `${isDealt ? "" : `${at + 1}. `}${title}${isDone ? " (done)" : ""}`;
  const [mark, seed] = isDealt ? ["?", freshSeed()] : [at + 1, ""];
  return { id, title, summary, label, mark, seed, isDone, score: score(results) };
}

/**
 * @param {import("../figure/shell.js").Shell} shell
 * @param {HTMLElement} container
 * @param {AbortSignal} signal
 * @returns {import("../figure/shell.js").Extension}
 */
export function runCourse(shell, container, signal) {
  const root = /** @type {HTMLElement} */ (container.querySelector(".course"));
  const article = /** @type {HTMLElement} */ (root.querySelector(".lesson"));
  /** @type {Lesson | undefined} */
  let open;
  /** The place on show, as text. @type {string | undefined} */
  let shown;
  let problem = "";
  /** First answers to the last practice set, for this visit only. @type {Record<string, boolean>} */
  let practice = {};
  let practiceSeed = "";

  // A lesson's figures have scenarios of their own, which are not this element's.
  for (const type of /** @type {const} */ (["input", "change"]))
    listening(article, signal)(type, (event) => event.stopPropagation());
  listening(article, signal)("answer", (event) => {
    const task = /** @type {Element} */ (event.target).id;
    if (open?.isDealt) practice[task] ??= event.detail.isRight;
    else recordAnswer(`${open?.id}/${task}`, event.detail.isRight);
    shell.refresh();
  });
  listening(container, signal)("click", (event) => {
    if (closest(event, "[data-forget]")) changeProgress({ answers: {} });
    else if (closest(event, "[data-introduced]")) changeProgress({ isIntroduced: true });
    else return;
    shell.refresh();
    /** @type {HTMLElement | null} */ (
      container.querySelector(root.hidden ? "[role=slider]" : ".course h2")
    )?.focus();
  });

  /** @param {Place | null} place */
  function turnTo(place) {
    [open, problem] = [place ? find(place) : undefined, ""];
    article.replaceChildren();
    if (!place) return;
    if (!readProgress().isIntroduced) changeProgress({ isIntroduced: true });
    try {
      const options = { seed: place.seed ?? FIRST_SEED, playground: shell.addresses.playground };
      if (open?.isDealt && options.seed !== practiceSeed) [practice, practiceSeed] = [{}, options.seed];
      if (open) article.append(build(open, options));
      else if (place.lesson) problem = `There is no lesson “${place.lesson}”. These are the ones there are.`;
    } catch (error) {
      problem = `This lesson has a fault. ${error instanceof Error ? error.message : error}`;
    }
  }

  /** Starts a new page at its top, unless the reader is elsewhere in the document. */
  function arrive() {
    const isOutOfSight =
      container.getBoundingClientRect().top < 0 && container.getBoundingClientRect().bottom > 0;
    if (isOutOfSight) container.scrollIntoView();
    root.scrollTop = container.scrollTop = 0;
    /** @type {HTMLElement | null} */ ((open ? article : root).querySelector("h2"))?.focus({
      preventScroll: true,
    });
  }

  /** @param {Place} place */
  function describe(place) {
    const { answers } = readProgress();
    const entries = lessons().map((lesson, at) => ({
      ...entry(lesson, at, answers),
      isCurrent: lesson === open,
    }));
    const at = entries.findIndex((each) => each.isCurrent);
    const [next, resume] = [entries[at + 1] ?? entries[at], entries.find((each) => !each.isDone)];
    const hasProgress = Object.keys(answers).length > 0;
    const dealt = open?.isDealt && [
      `Set ${place.seed ?? FIRST_SEED}`,
      score(open.tasks.map((task) => practice[task])),
    ];
    return {
      lessons: entries,
      isLesson: Boolean(open),
      isContents: !open,
      problem,
      hasProgress,
      keeping: isKept
        ? "Your progress stays in this browser."
        : "This browser is not keeping your progress past this visit.",
      resume: resume && {
        ...resume,
        label: hasProgress ? `Continue: ${resume.title}` : "Start with lesson 1",
      },
      next: { ...next, label: dealt ? "Deal a new set" : `Next: ${next.title}` },
      score: dealt ? dealt.filter(Boolean).join(" · ") : (entries[at]?.score ?? ""),
      terms: glossary().map(([title, , meaning]) => ({ title, meaning })),
    };
  }

  return ({ course: place, view }) => {
    if (place === undefined) return {};
    if (JSON.stringify(place) !== shown) {
      if (place && shown !== undefined && container.matches(":focus-within, :hover")) queueMicrotask(arrive);
      shown = JSON.stringify(place);
      turnTo(place);
    }
    const isNewcomer =
      view === "roofline" && container.querySelector(".pointer") && !readProgress().isIntroduced;
    return {
      course: place && describe(place),
      isFigure: !place,
      pointer: isNewcomer ? { id: lessons()[0].id } : null,
    };
  };
}
