// The teacher's page: building a set, giving it out, and marking it.
import { classTopics, setLink } from "#bindings/full";
import { html } from "lit-html";
import { copy } from "../../controls/share.js";
import { keepTaught } from "../../course/homework.js";
import { marking } from "./marking.js";
import { papers } from "./papers.js";

/** @typedef {import("#panels").CoursePlace} Place */
/** @typedef {import("#panels").ClassSet} ClassSet */
/** @typedef {{ target: HTMLInputElement }} Entry */

const MOST_PRINTED = 500;
const REVEALS = { end: "at the end, on handing in", now: "at once, after each problem" };

/**
 * @param {ClassSet} set
 * @param {(change: Partial<ClassSet>) => void} change
 */
function builder(set, change) {
  const all = classTopics();
  const chosen = set.topics?.split(",") ?? all.map(([id]) => id);
  /** The box stays as it is until the set has changed. @type {(id: string) => (event: Event) => void} */
  const toggle = (id) => (event) => {
    const topics = chosen.includes(id) ? chosen.filter((other) => other !== id) : [...chosen, id];
    if (!topics.length) event.preventDefault();
    change({ topics: topics.length === all.length ? null : topics.join(",") });
  };
  /** A refused entry gives way to what the link still says. @type {(key: keyof ClassSet) => (event: Entry) => void} */
  const enter =
    (key) =>
    ({ target }) => {
      const text = key === "seed" ? target.value.trim().replace(/[^\w.-]+/g, "-") : target.value.trim();
      target.value = set[key] ?? "";
      change({ [key]: text || null });
    };
  /** @type {(key: keyof ClassSet, label: string, usual: string) => unknown} */
  const field = (key, label, usual) =>
    html`<label
      >${label}
      <input
        .value=${set[key] ?? ""}
        placeholder=${usual}
        autocapitalize="off"
        spellcheck="false"
        @change=${enter(key)}
      />
    </label>`;
  return html`<fieldset class="topics">
      <legend>Topics, one for each lesson</legend>
      ${all.map(([id, title], at) => html`<label><input type="checkbox" .checked=${chosen.includes(id)} @click=${toggle(id)} />${at + 1}. ${title}</label>`)}
    </fieldset>
    <div class="choices-of-set">
      ${field("seed", "The set’s name", "1")} ${field("count", "Problems", "8")}
      ${field("chips", "Chips", "any, or such as h100,v6e")}
      <label
        >Answers show
        <select @change=${(/** @type {Entry} */ { target }) => change({ reveal: target.value })}>
          ${Object.entries(REVEALS).map(([value, words]) => html`<option value=${value} .selected=${value === set.reveal}>${words}</option>`)}
        </select>
      </label>
    </div>
    <p class="hint">
      Another name deals other problems. A problem that needs a particular kind of chip uses its own.
    </p>`;
}

/**
 * @param {import("../../figure/shell.js").Shell} shell
 * @param {(place: Place) => void} go
 */
export function teach(shell, go) {
  /** @type {ClassSet} */
  let set;
  const marks = marking(shell, () => set);
  let [roster, hasKey, isChanged] = ["", true, false];
  /** A whole class takes a moment to deal. @type {{ of: string, template: unknown } | undefined} */
  let dealt;

  function printable() {
    const students = roster
      .split("\n")
      .map((name) => name.trim().normalize("NFC"))
      .filter(Boolean);
    const of = JSON.stringify([set, students, hasKey]);
    try {
      if (students.length > MOST_PRINTED)
        throw new Error(`At most ${MOST_PRINTED} names can be printed at once.`);
      if (dealt?.of !== of) dealt = { of, template: papers(set, students, hasKey) };
      return dealt.template;
    } catch (error) {
      return html`<p class="error" role="alert">${/** @type {Error} */ (error).message}</p>`;
    }
  }

  /** Here a file is a hand-in, and no profile. @param {DragEvent} event */
  function onDrag(event) {
    if (!event.dataTransfer?.types.includes("Files")) return;
    event.preventDefault();
    event.stopPropagation();
    if (event.type === "drop") marks.add(event.dataTransfer.files);
  }

  /** @param {Place} place */
  function render(place) {
    set = { ...place.set, reveal: place.set.reveal ?? "end" };
    // Kept here and not as it changes, since the link may refuse the change.
    if (isChanged) keepTaught(set);
    isChanged = false;
    const link = `${shell.playground}#${setLink(set)}`;
    /** @param {Partial<ClassSet>} change */
    function onChange(change) {
      isChanged = true;
      go({ ...place, set: { ...set, ...change } });
    }
    return html`<h2 tabindex="-1">Teach a class</h2>
      <p class="summary">
        Set homework from one link, with no server and no accounts. This suits homework and not an exam: a
        determined student can get the answers from the page.
      </p>
      <section>
        <h3>1. Build a set</h3>
        ${builder(set, onChange)}
      </section>
      <section class="giving" @click=${() => keepTaught(set)}>
        <h3>2. Give it out</h3>
        <p>
          Each student opens this link, types their name, and gets numbers of their own. They hand in one
          small file.
        </p>
        <div class="answer">
          <input class="class-link" readonly aria-label="The class’s link" .value=${link} />
          <button class="primary" aria-live="polite" @click=${copy(() => link)}>Copy the class’s link</button>
          <a href=${link} target="_blank" rel="noopener">Try it</a>
        </div>
        <details class="printing">
          <summary>See it on paper, and print it</summary>
          <label
            >Names, one on each line, for a sheet each
            <textarea
              rows="3"
              .value=${roster}
              @change=${(/** @type {Entry} */ { target }) => shell.act(() => (roster = target.value))}
            ></textarea>
          </label>
          <div class="answer">
            <label
              ><input
                type="checkbox"
                .checked=${hasKey}
                @change=${() => shell.act(() => (hasKey = !hasKey))}
              />With the answer key</label
            >
            <button @click=${() => shell.container.ownerDocument.defaultView?.print()}>Print</button>
          </div>
          ${printable()}
        </details>
      </section>
      ${marks.render()}
      <p class="hint">
        For a lecture, open any view, and choose Export (on a phone it is under Share), then Present.
      </p>`;
  }
  return { render, onDrag };
}
