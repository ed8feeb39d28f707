// Moving an operand between the Memory view's tiers: by drag, by two taps, or by arrow keys.
import { closest, listening } from "./events.js";

/** A press that moves less than this many pixels is a tap. */
const SLOP = 5;
/** @type {Record<string, string | undefined>} */
const WAYS = { ArrowUp: "nearer", ArrowDown: "farther" };

/**
 * @param {import("./shell.js").Shell} shell
 * @param {HTMLElement} figure
 * @param {AbortSignal} signal
 */
export function listenToOperands(shell, figure, signal) {
  const on = listening(figure, signal);
  /** @type {{ token: HTMLElement, x: number, y: number, hasMoved: boolean } | undefined} */
  let drag;

  /**
   * Acts, then follows the operand with the focus: in another tier it is another element.
   * @param {string | undefined} operand
   * @param {[action: string, argument: string, text: string]} action
   */
  function act(operand, ...action) {
    shell.figure.act(...action);
    shell.render();
    /** @type {HTMLElement | null} */ (figure.querySelector(`.operand[data-arg="${operand}"]`))?.focus();
    shell.report(true);
  }

  /** Marks the tier under the pointer, and returns its name. @param {PointerEvent} [event] */
  function aim(event) {
    let aimed;
    for (const tier of /** @type {NodeListOf<HTMLElement>} */ (figure.querySelectorAll(".tier"))) {
      const { left, right, top, bottom } = tier.getBoundingClientRect();
      const isUnder =
        !!event && event.x >= left && event.x <= right && event.y >= top - 12 && event.y <= bottom + 12;
      tier.classList.toggle("aimed", isUnder);
      if (isUnder) aimed = tier.dataset.tier;
    }
    return aimed;
  }

  function drop() {
    drag?.token.style.removeProperty("translate");
    drag = undefined;
    aim();
  }

  on("pointerdown", (event) => {
    const token = closest(event, ".operand");
    if (!token || event.button !== 0 || drag) return;
    drag = { token, x: event.x, y: event.y, hasMoved: false };
    token.setPointerCapture(event.pointerId);
  });
  on("pointermove", (event) => {
    if (drag?.token !== event.target) return;
    const [x, y] = [event.x - drag.x, event.y - drag.y];
    drag.hasMoved ||= Math.hypot(x, y) >= SLOP;
    if (!drag.hasMoved) return;
    drag.token.style.setProperty("translate", `${x}px ${y}px`);
    aim(event);
  });
  on("pointerup", (event) => {
    if (drag?.token !== event.target) return;
    const { hasMoved, token } = drag;
    const [operand, tier] = [token.dataset.arg ?? "", aim(event)];
    drop();
    if (!hasMoved) act(operand, "lift", operand, "");
    else if (tier) act(operand, "move", operand, tier);
  });
  on("pointercancel", drop);
  on("click", (event) => {
    const operand = closest(event, ".operand")?.dataset.arg;
    const tier = closest(event, ".tier")?.dataset.tier;
    const lifted = /** @type {HTMLElement | null} */ (figure.querySelector(".operand[aria-pressed=true]"))
      ?.dataset.arg;
    // A pointer's click has been dealt with at pointerup. One with no count is from a key or a screen reader.
    if (operand && event.detail === 0) act(operand, "lift", operand, "");
    else if (!operand && tier && lifted) act(lifted, "put", tier, "");
  });
  on("keydown", (event) => {
    const [operand, way] = [closest(event, ".operand")?.dataset.arg, WAYS[event.key]];
    if (!operand || !(way || event.key === "Escape")) return;
    event.preventDefault();
    event.stopPropagation();
    drop();
    if (way) act(operand, "move", operand, way);
    else act(operand, "lift", "", "");
  });
}
