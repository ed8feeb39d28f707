// One live figure: its DOM, its Rust half, and the frames that keep them in step.
import { bind } from "./bind.js";
import { listenToChart } from "./chart-events.js";
import { createProbes, isOnDarkPage, probedColours } from "./theme.js";

/**
 * @typedef {Record<"controls" | "theme" | "playground" | "script" | "src" | "picture" | "ask" | "within", string>
 *   & { task: string | null }} Options
 */
/** More data for the templates, worked out from the engine's. @typedef {(panel: Record<string, any>) => object} Extension */

/**
 * What an engine gives its figures.
 * @typedef {object} Kit
 * @property {typeof import("#bindings/light").Figure} Figure
 * @property {CSSStyleSheet} sheet
 * @property {(controls: string, scenario: string) => string} markup
 * @property {(shell: Shell, container: HTMLElement, signal: AbortSignal) => Extension | void} [listen]
 * @property {(shell: Shell, host: HTMLElement, options: Options) => void} [pose]
 * @property {(shell: Shell, address: string, keepsView: boolean) => Promise<void>} [openSource]
 * @property {import("./bind.js").WriteTerms} [writeTerms]
 */

const TASK_OPTIONS = /** @type {const} */ (["picture", "task", "ask", "within"]);

export class Shell {
  /** False until some scenario has been accepted. */
  hasPicture = false;
  isDestroyed = false;
  /** Settles once the file of `src` is on show, or a message about it. @type {Promise<void> | undefined} */
  source;
  /** True until the first `src` has loaded: the default picture must not stand in for an author's. */
  #awaitsSource = false;
  #kit;
  #host;
  #frame;
  #canvas = document.createElement("canvas");
  /** Holds what a drag moves, over the canvas. */
  #strip = Object.assign(document.createElement("div"), { className: "strip" });
  #container = document.createElement("div");
  /** @type {Options | undefined} */
  #options;
  /** @type {import("./bind.js").Update} */
  #update = () => {};
  /** @type {Extension | void} */
  #extend = undefined;
  #listeners = new AbortController();
  #resizeObserver = new ResizeObserver((entries) => this.#resized(entries[0].contentRect));
  #size = { width: 0, height: 0 };
  #reducedMotion = matchMedia("(prefers-reduced-motion: reduce)");
  #probes = document.createElement("div");
  #needsDressing = true;
  /** The controls and the markup that the container was built from. */
  #layout = "";
  #request = 0;
  #sentenceLength = 0;
  /** The scenario as last announced, and whether a gesture has changed it since its start. */
  #announced = "";
  #isMidGesture = false;

  /**
   * @param {Kit} kit
   * @param {HTMLElement} host
   * @param {ShadowRoot} root
   * @param {HTMLElement} frame
   */
  constructor(kit, host, root, frame) {
    this.#kit = kit;
    this.#host = host;
    this.#frame = frame;
    const strip = document.createElement("canvas");
    for (const canvas of [this.#canvas, strip]) Object.assign(canvas, { dir: "ltr", ariaHidden: "true" });
    strip.style.cssText = "display:block;width:100%;height:100%";
    // Closed, so that a script that looks for the figure's canvas finds one.
    this.#strip.attachShadow({ mode: "closed" }).append(strip);
    this.figure = new kit.Figure(this.#canvas, strip);
    root.adoptedStyleSheets = [root.adoptedStyleSheets[0], kit.sheet];
  }

  get scenario() {
    return this.figure.scenario();
  }

  /** @returns {import("../api.js").Analysis | null} */
  get analysis() {
    return this.hasPicture ? this.figure.analysis() : null;
  }

  /** @returns {import("../api.js").ScenarioError | undefined} */
  get error() {
    return this.figure.error();
  }

  /** @param {string} text */
  load(text) {
    return this.#loaded(this.figure.load(text));
  }

  /** @param {[string, string | null][]} settings */
  configure(settings) {
    return this.#loaded(this.figure.configure(settings));
  }

  /** @param {boolean} isValid */
  #loaded(isValid) {
    this.hasPicture ||= isValid;
    if (this.#options) this.#kit.pose?.(this, this.#host, this.#options);
    this.#announced = this.scenario;
    this.#isMidGesture = false;
    if (this.#options) this.#layOut(this.#options);
    return isValid;
  }

  /** @param {Options} options */
  setOptions(options) {
    const isNewTask = TASK_OPTIONS.some((name) => options[name] !== this.#options?.[name]);
    if (options.src && options.src !== this.#options?.src) this.source = this.#openSource(options.src);
    this.#awaitsSource &&= Boolean(options.src);
    this.#options = options;
    if (isNewTask) this.#kit.pose?.(this, this.#host, options);
    this.#needsDressing = true;
    this.#layOut(options);
  }

  /** @param {string} address */
  async #openSource(address) {
    this.#awaitsSource ||= !this.#options;
    await this.#kit.openSource?.(this, address, this.#host.hasAttribute("view"));
    if (this.isDestroyed || this.error) return;
    this.#awaitsSource = false;
    this.figure.blur();
    this.#loaded(true);
  }

  /** @param {Options} options */
  #layOut({ controls }) {
    const markup = this.#kit.markup(controls, this.scenario);
    if (controls + markup !== this.#layout) this.#build(controls, markup);
    this.render();
  }

  /**
   * @param {string} controls
   * @param {string} markup
   */
  #build(controls, markup) {
    this.#layout = controls + markup;
    this.#needsDressing = true;
    this.#listeners.abort();
    this.#listeners = new AbortController();
    const { signal } = this.#listeners;
    this.#container = document.createElement("div");
    this.#container.className = "figure";
    this.#container.innerHTML = markup;
    this.#update = bind(this.#container, controls === "full" ? this.#kit.writeTerms : undefined);
    const chart = /** @type {HTMLElement} */ (this.#container.querySelector(".chart"));
    chart.prepend(this.#canvas);
    this.#probes = createProbes(this.#kit.Figure.inks().split(" "));
    // Many colours change at once in a switch of theme, and one dressing serves them all.
    const redress = () => {
      this.#needsDressing = true;
      this.schedule();
    };
    this.#probes.addEventListener("transitionend", redress, { signal });
    this.#frame.replaceChildren(this.#probes, this.#container);
    // A page's colours can change for paper, and no frame runs before it is printed.
    for (const type of ["beforeprint", "afterprint"])
      addEventListener(type, () => (redress(), this.render()), { signal });
    matchMedia("print").addEventListener("change", () => (redress(), this.render()), { signal });
    document.fonts.addEventListener("loadingdone", redress, { signal });
    this.#watchPixelRatio(signal);
    this.#size = { width: 0, height: 0 };
    this.#resizeObserver.disconnect();
    this.#resizeObserver.observe(chart);
    this.#extend = this.#kit.listen?.(this, this.#container, signal);
    if (controls !== "none") listenToChart(this, chart, signal);
  }

  /** @param {AbortSignal} signal */
  #watchPixelRatio(signal) {
    const changed = () => {
      this.#watchPixelRatio(signal);
      this.render();
    };
    matchMedia(`(resolution: ${devicePixelRatio}dppx)`).addEventListener("change", changed, {
      signal,
      once: true,
    });
  }

  #dress() {
    const [theme, pageIsDark] = [this.#options?.theme, isOnDarkPage(this.#host)];
    const isDark = theme === "auto" ? pageIsDark : theme === "dark";
    const palette = this.figure.dress(
      isDark,
      getComputedStyle(this.#host).fontFamily,
      probedColours(this.#probes),
    );
    this.#container.style.cssText = `${palette}color-scheme:${isDark ? "dark" : "light"}`;
    this.#container.classList.toggle("opaque", isDark !== pageIsDark);
    this.#needsDressing = false;
  }

  /** @param {{ width: number, height: number }} size */
  #resized({ width, height }) {
    if (width === this.#size.width && height === this.#size.height) return;
    this.#size = { width, height };
    this.#fitSentence();
    this.#paint();
  }

  /** Where the playground and the element's script are hosted. */
  get addresses() {
    return { playground: this.#options?.playground.split("#")[0] ?? "", script: this.#options?.script ?? "" };
  }

  get link() {
    return `${this.addresses.playground}#${this.scenario}`;
  }

  /** Binds the templates again, after a change that the engine knows nothing of. */
  refresh() {
    this.figure.blur();
    this.render();
  }

  /** @param {Event} event */
  dispatch(event) {
    this.#host.dispatchEvent(event);
  }

  schedule() {
    if (!this.isDestroyed) this.#request ||= requestAnimationFrame(() => this.render());
  }

  render() {
    cancelAnimationFrame(this.#request);
    this.#request = 0;
    if (this.isDestroyed || !this.#options) return;
    if (this.#needsDressing) this.#dress();
    const panel = this.figure.panel(this.#options.controls);
    if (panel) {
      // A bad link opens the playground on its default picture, but that never stands in for an author's.
      const hasPicture = (this.hasPicture && !this.#awaitsSource) || this.#options.controls === "full";
      const task = hasPicture ? panel.task : null;
      this.#update({ ...panel, task, ...this.#extend?.(panel), hasPicture, link: this.link });
      // Fitting forces a layout, so a drag does it only for a sentence longer than any before.
      const length = Math.max(panel.sentenceLength, panel.isDragging ? this.#sentenceLength : 0);
      if (length !== this.#sentenceLength) this.#fitSentence();
      this.#sentenceLength = length;
    }
    if (!this.#size.width)
      this.#size = { width: this.#canvas.clientWidth, height: this.#canvas.clientHeight };
    this.#paint();
  }

  /** The sentence's box is fixed so that the chart never moves, and a long sentence shrinks into it. */
  #fitSentence() {
    const box = /** @type {HTMLElement} */ (this.#container.querySelector(".sentence"));
    for (const fit of ["1", "0.92", "0.84", "0.78"]) {
      box.style.setProperty("--fit", fit);
      if (box.scrollHeight <= box.clientHeight) break;
    }
  }

  #paint() {
    const { width, height } = this.#size;
    if (!width || !height || this.isDestroyed) return;
    const now = this.#reducedMotion.matches ? undefined : performance.now();
    const overlay = this.figure.paint(width, height, devicePixelRatio, now);
    this.#update(overlay);
    this.#placeStrip(overlay.strip);
    if (overlay.isEasing) this.schedule();
  }

  /** @param {number[] | null} box */
  #placeStrip(box) {
    if (!box) return this.#strip.remove();
    const [left, top, width, height] = box.map((length) => `${length}px`);
    Object.assign(this.#strip.style, { translate: `${left} ${top}`, width, height });
    if (!this.#strip.isConnected) this.#canvas.after(this.#strip);
  }

  /**
   * Sends `input` if the scenario has changed, and `change` when a gesture that changed it ends.
   * @param {boolean} isEnd
   */
  report(isEnd) {
    const send = (/** @type {string} */ type) =>
      this.dispatch(new Event(type, { bubbles: true, composed: true }));
    if (this.isDestroyed) return;
    const scenario = this.scenario;
    if (scenario !== this.#announced) {
      this.#announced = scenario;
      this.#isMidGesture = this.hasPicture = true;
      send("input");
    }
    if (isEnd && this.#isMidGesture) {
      this.#isMidGesture = false;
      send("change");
    }
  }

  destroy() {
    this.isDestroyed = true;
    this.#listeners.abort();
    this.#resizeObserver.disconnect();
    cancelAnimationFrame(this.#request);
    // A listener of ours may be what removed the element, and may not have finished with the figure.
    queueMicrotask(() => this.figure.free());
  }
}
