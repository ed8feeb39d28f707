// Parts of a lesson that print a task's answer, marked `data-after="ID"`, wait until that task is answered.

/** For the gates that wait for something other than a task. @type {Record<string, string>} */
const WAITS = {
  guess: "The next part opens when you have guessed. ",
  device:
    "The rest is about your own machine, so it opens when that has been measured. Until then it has an example. ",
};

/** @param {Element} part */
const awaited = (part) => part.getAttribute("data-after") ?? "";

/**
 * Hides each run of such parts behind one line, from which the reader can open it anyway.
 * @param {ParentNode} page
 * @param {(task: string) => boolean} isAnswered
 */
export function closeGates(page, isAnswered) {
  for (const part of page.querySelectorAll("[data-after]")) {
    if (isAnswered(awaited(part))) continue;
    part.toggleAttribute("hidden", true);
    const before = part.previousElementSibling;
    if (before && awaited(before) === awaited(part)) continue;
    const gate = Object.assign(document.createElement("p"), { className: "gate" });
    const button = Object.assign(document.createElement("button"), {
      className: "link",
      textContent: "Show it anyway",
    });
    button.addEventListener("click", () => {
      openGates(/** @type {Element} */ (gate.parentElement), awaited(part));
      part.setAttribute("tabindex", "-1");
      /** @type {HTMLElement} */ (part).focus({ preventScroll: true });
    });
    gate.setAttribute("data-after", awaited(part));
    gate.append(
      WAITS[awaited(part)] ??
        "This part gives away an answer above, so it opens when you have tried that task. ",
      button,
    );
    part.before(gate);
  }
}

/**
 * @param {ParentNode} page
 * @param {string} task
 */
export function openGates(page, task) {
  for (const part of [...page.querySelectorAll("[data-after]")].filter((part) => awaited(part) === task)) {
    if (part.matches(".gate")) part.remove();
    else part.removeAttribute("hidden");
  }
}
