// Moving an operand between the Memory view's tiers: by drag, by two taps, or by arrow keys.
import { closest, listening } from "../../figure/events.js";

/** A press that moves less than this many pixels is a tap. */
const SLOP = 5;

/** @param {HTMLElement | null} token */
const placeOf = (token) => (token ? Number(token.dataset.operand) : null);

/**
 * @param {HTMLElement} figure
 * @param {(msg: import("#panels").MemoryMsg) => void} send
 * @param {AbortSignal} signal
 */
export function listenToOperands(figure, send, signal) {
  const on = listening(figure, signal);
  /** @type {{ token: HTMLElement, x: number, y: number, hasMoved: boolean } | undefined} */
  let drag;

  /**
   * Acts, then follows the operand with the focus: in another tier it is another element.
   * @param {number} operand
   * @param {import("#panels").MemoryMsg} msg
   */
  function act(operand, msg) {
    send(msg);
    /** @type {HTMLElement | null} */ (figure.querySelector(`[data-operand="${operand}"]`))?.focus();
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
    const [operand, tier] = [Number(token.dataset.operand), aim(event)];
    drop();
    if (!hasMoved) act(operand, { lift: operand });
    else if (tier) act(operand, { put: { operand, tier } });
  });
  on("pointercancel", drop);
  on("click", (event) => {
    const [operand, tier] = [placeOf(closest(event, ".operand")), closest(event, ".tier")?.dataset.tier];
    const lifted = placeOf(figure.querySelector(".operand[aria-pressed=true]"));
    // A pointer's click has been dealt with at pointerup. One with no count is from a key or a screen reader.
    if (operand !== null && event.detail === 0) act(operand, { lift: operand });
    else if (operand === null && tier && lifted !== null) act(lifted, { put: { operand: lifted, tier } });
  });

  on("keydown", (event) => {
    const operand = placeOf(closest(event, ".operand"));
    if (operand === null || !["ArrowUp", "ArrowDown", "Escape"].includes(event.key)) return;
    event.preventDefault();
    event.stopPropagation();
    drop();
    act(
      operand,
      event.key === "Escape" ? { lift: null } : { shift: { operand, isNearer: event.key === "ArrowUp" } },
    );
  });
}
