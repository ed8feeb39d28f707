// <roofline-playground>: its life cycle and public surface. It loads a Shell to do the rest.
import { scriptAddress } from "#delivery";
import viewStyles from "#views/host-styles";

import { isScenarioKey, option, optionProblems } from "./attributes.js";
import hostStyles from "./host.css";
import { FULL, LIGHT, loadEngine, PAGE } from "./load.js";

const TAG = "roofline-playground";
/** How far from the viewport a lazy figure starts to load. */
const NEAR = "600px";

/**
 * Keys and their values, as one string.
 * @param {[string, unknown][]} settings
 */
function joined(settings) {
  const given = settings.filter(([, value]) => value != null);
  return given
    .map(([key, value]) => `${key}=${String(value).replace(/[%&#]/g, encodeURIComponent)}`)
    .join("&");
}

export function defineElement() {
  // Some documentation sites run their scripts again on every navigation.
  if (customElements.get(TAG)) return;
  const sheet = new CSSStyleSheet();
  sheet.replaceSync(hostStyles + viewStyles);

  // Declared here because Node has no HTMLElement to extend.
  class RooflinePlayground extends HTMLElement {
    #root = this.attachShadow({ mode: "open" });
    #frame = document.createElement("div");
    #message = document.createElement("p");
    #fallback = document.createElement("slot");
    /** @type {import("../figure/shell.js").Shell | undefined} */
    #shell;
    /** The scenario as it was last set, and whether the shell has yet to be given it. @type {string | undefined} */
    #text;
    #hasNewText = false;
    /** Whether the shell has yet to be given the attributes. */
    #isFresh = true;
    /** Attributes that have changed and not been accepted yet. @type {Set<string>} */
    #changed = new Set();
    #failure = "";
    /** Of the shell's entry point. */
    #level = LIGHT;
    /** While a higher entry point is on its way. @type {Promise<void> | undefined} */
    #upgrading;
    #attributeObserver = new MutationObserver((records) => this.#sync(records));
    #viewportObserver = new IntersectionObserver(
      (entries) => entries.some((entry) => entry.isIntersecting) && this.#load(),
      { rootMargin: NEAR },
    );
    #markReady = () => {};
    /** @type {Promise<void>} */
    #ready = new Promise((resolve) => (this.#markReady = resolve));

    constructor() {
      super();
      this.#root.adoptedStyleSheets = [sheet];
      this.#frame.className = "frame";
      this.#message.className = "failure";
      this.#message.role = "alert";
      this.#frame.append(this.#fallback);
      this.#root.append(this.#message, this.#frame);
      this.#attributeObserver.observe(this, { attributes: true });
    }

    connectedCallback() {
      // A value set before the element was defined would hide the accessor.
      if (Object.hasOwn(this, "scenario")) {
        const text = this.scenario;
        Reflect.deleteProperty(this, "scenario");
        this.scenario = text;
      }
      this.#viewportObserver.observe(this);
      this.#sync();
    }

    disconnectedCallback() {
      this.#viewportObserver.disconnect();
      this.#unload();
    }

    #unload() {
      if (!this.#shell) return;
      if (this.#shell.hasPicture && !this.#hasNewText) this.#text = this.#shell.scenario;
      [this.#isFresh, this.#hasNewText] = [true, this.#text !== undefined];
      this.#shell.destroy();
      this.#shell = undefined;
      this.#ready = new Promise((resolve) => (this.#markReady = resolve));
      this.#frame.replaceChildren(this.#fallback);
    }

    /** @returns {string} */
    get scenario() {
      this.#sync();
      if (this.#shell?.hasPicture && !this.#hasNewText) return this.#shell.scenario;
      return this.#text ?? joined(this.#settings(this.getAttributeNames()));
    }

    /** @param {string | object | null} given Text, or an object of keys as `analyze` takes. */
    set scenario(given) {
      const text = given?.constructor === Object ? joined(Object.entries(given)) : String(given ?? "");
      this.#sync();
      this.#changed.clear();
      [this.#text, this.#hasNewText] = [text, true];
      if (this.#shell && !this.#applyPending()) this.#upgrade(FULL);
    }

    get analysis() {
      this.#sync();
      return this.#shell?.hasPicture && !this.#upgrading ? this.#shell.figure.analysis() : null;
    }

    get error() {
      this.#sync();
      return this.#shell?.figure.error() ?? (this.#failure ? new Error(this.#failure) : null);
    }

    get ready() {
      this.#sync();
      return this.#ready
        .then(() => this.#upgrading)
        .then(() => this.#shell?.settled)
        .then(() => {});
    }

    undo() {
      this.#shell?.undo();
    }

    redo() {
      this.#shell?.redo();
    }

    /**
     * @param {Iterable<string>} names
     * @returns {[string, string | null][]}
     */
    #settings(names) {
      return [...names].filter(isScenarioKey).map((name) => [name, this.getAttribute(name)]);
    }

    /** @param {MutationRecord[]} records */
    #sync(records = this.#attributeObserver.takeRecords()) {
      const names = records.map((record) => record.attributeName ?? "");
      const keys = names.filter(isScenarioKey);
      for (const key of keys) this.#changed.add(key);
      this.#frame.dataset.controls = this.#layout();
      this.#showMessage();
      if (this.#shell && names.length) {
        if (this.#levelNeeded() > this.#level) return this.#upgrade(this.#levelNeeded());
        this.#shell.setOptions(this.#options());
        if (keys.length && !this.#applyPending()) this.#upgrade(FULL);
      } else if (!this.#shell && this.isConnected && !this.#failure && option(this, "loading") === "eager") {
        this.#load();
      }
    }

    /** A task brings its own controls. */
    #layout() {
      return this.hasAttribute("task") ? "task" : option(this, "controls");
    }

    /** What the element's own attributes call for. Whether a scenario needs more, only an entry point can say. */
    #levelNeeded() {
      if (this.#layout() === "task" || option(this, "picture") !== "roofs" || this.hasAttribute("src"))
        return FULL;
      return this.#layout() === "full" ? PAGE : LIGHT;
    }

    /** Only a guess, which spares a figure of another view from fetching two entry points in turn. */
    #levelToTry() {
      const view =
        this.#text === undefined ? this.getAttribute("view") : new URLSearchParams(this.#text).get("view");
      return view && view !== "roofline" ? FULL : this.#levelNeeded();
    }

    /** The figure stays as it is until the other entry point can take over. @param {number} level */
    #upgrade(level) {
      const upgrading = this.#load(level).then(() => {
        if (this.#upgrading !== upgrading) return;
        this.#upgrading = undefined;
        this.#frame.ariaBusy = null;
      });
      this.#frame.ariaBusy = "true";
      return (this.#upgrading = upgrading);
    }

    #showMessage() {
      const text = [this.#failure, ...optionProblems(this)].join(" ").trim();
      if (this.#message.textContent !== text) this.#message.textContent = text;
    }

    /** Gives the shell what it has not had. Returns false if that names a view which its entry point lacks. */
    #applyPending() {
      const shell = /** @type {import("../figure/shell.js").Shell} */ (this.#shell);
      if (this.#isFresh) {
        const answer = shell.configure(this.#settings(this.getAttributeNames()));
        if (answer === "needsView") return false;
        if (answer === "refused") for (const name of this.getAttributeNames()) this.#changed.add(name);
        this.#isFresh = false;
      }
      if (this.#hasNewText && shell.load(this.#text ?? "") === "needsView") return false;
      this.#hasNewText = false;
      const answer = this.#changed.size ? shell.configure(this.#settings(this.#changed)) : null;
      // Refused changes stay pending, so that mending one attribute also applies the others.
      if (answer === "accepted") this.#changed.clear();
      return answer !== "needsView";
    }

    /** @param {import("./load.js").Engine} engine */
    #replaceShell(engine) {
      const earlier = this.#shell;
      const upgrade = () => this.#upgrade(FULL).then(() => (this.#level === FULL ? this.#shell : undefined));
      this.#shell = engine.createShell({ host: this, root: this.#root, frame: this.#frame, upgrade });
      this.#level = engine.level;
      if (!earlier) return;
      this.#shell.takeOver(earlier);
      earlier.destroy();
    }

    #options() {
      /** @type {(address: string, base: string) => string} */
      const resolved = (address, base) =>
        URL.canParse(address, base) ? new URL(address, base).href : address;
      const given = this.getAttribute("playground");
      return {
        controls: this.#layout(),
        picture: option(this, "picture"),
        src: this.hasAttribute("src") ? resolved(this.getAttribute("src") ?? "", document.baseURI) : "",
        task: this.getAttribute("task"),
        ask: this.getAttribute("ask") ?? "",
        within: this.getAttribute("within") ?? "",
        theme: option(this, "theme"),
        playground:
          given === null ? resolved("playground.html", scriptAddress) : resolved(given, document.baseURI),
        script: resolved(`${TAG}.js`, scriptAddress),
      };
    }

    /** @returns {Promise<void>} */
    async #load(least = LIGHT) {
      this.#viewportObserver.disconnect();
      try {
        // A script may set the scenario in the same task that adds the element.
        await null;
        const engine = await loadEngine(Math.max(least, this.#shell ? LIGHT : this.#levelToTry()));
        if (!this.isConnected) return;
        if (this.#levelNeeded() > engine.level) return await this.#load(this.#levelNeeded());
        if (this.#shell && this.#level >= engine.level) return;
        const focused = this.#root.activeElement?.id;
        this.#replaceShell(engine);
        if (!this.#applyPending()) return await this.#upgrade(FULL);
        this.#shell?.setOptions(this.#options());
        if (focused) this.#root.getElementById(focused)?.focus();
        this.#failure = "";
      } catch (error) {
        this.#failure = `The roofline figure could not load: ${error instanceof Error ? error.message : error}`;
      }
      this.#showMessage();
      this.#markReady();
    }
  }

  customElements.define(TAG, RooflinePlayground);
}
