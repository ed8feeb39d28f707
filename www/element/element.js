// <roofline-playground>: its life cycle and public surface. It loads a Shell to do the rest.
import { scriptAddress } from "#delivery";
import hostStyles from "../styles/host.css";
import { isScenarioKey, option, optionProblems } from "./attributes.js";
import { loadEngine, needsFullEngine } from "./load.js";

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
  sheet.replaceSync(hostStyles);

  // Declared here because Node has no HTMLElement to extend.
  class RooflinePlayground extends HTMLElement {
    #root = this.attachShadow({ mode: "open" });
    #frame = document.createElement("div");
    #message = document.createElement("p");
    #fallback = document.createElement("slot");
    /** @type {import("../figure/shell.js").Shell | undefined} */
    #shell;
    /** Scenario text that no shell holds yet. @type {string | undefined} */
    #text;
    /** Attributes that have changed and not been accepted yet. @type {Set<string>} */
    #changed = new Set();
    #failure = "";
    #hasFullEngine = false;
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
      if (this.#shell.hasPicture) this.#text = this.#shell.scenario;
      this.#shell.destroy();
      this.#shell = undefined;
      this.#ready = new Promise((resolve) => (this.#markReady = resolve));
      this.#frame.replaceChildren(this.#fallback);
    }

    /** @returns {string} */
    get scenario() {
      this.#sync();
      if (this.#shell?.hasPicture) return this.#shell.scenario;
      return this.#text ?? joined(this.#settings(this.getAttributeNames()));
    }

    /** @param {string | object | null} given Text, or an object of keys as `analyze` takes. */
    set scenario(given) {
      const text = given?.constructor === Object ? joined(Object.entries(given)) : String(given ?? "");
      this.#sync();
      this.#changed.clear();
      if (this.#shell && !this.#hasFullEngine && this.#needsFullEngine(text)) this.#upgrade();
      this.#text = text;
      this.#shell?.load(this.#text);
    }

    get analysis() {
      this.#sync();
      return this.#shell?.analysis ?? null;
    }

    get error() {
      this.#sync();
      return this.#shell?.error ?? (this.#failure ? new Error(this.#failure) : null);
    }

    get ready() {
      this.#sync();
      return this.hasAttribute("src") ? this.#ready.then(() => this.#shell?.source) : this.#ready;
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
      if (this.#shell && names.length && !this.#hasFullEngine && this.#needsFullEngine()) {
        this.#upgrade();
      } else if (this.#shell) {
        if (names.length) this.#shell.setOptions(this.#options());
        if (keys.length) this.#applyChanges();
      } else if (this.isConnected && !this.#failure && option(this, "loading") === "eager") {
        this.#load();
      }
    }

    /** A task brings its own controls. */
    #layout() {
      return this.hasAttribute("task") ? "task" : option(this, "controls");
    }

    #needsFullEngine(text = this.#text ?? "") {
      const isPlain =
        ["minimal", "none"].includes(this.#layout()) &&
        option(this, "picture") === "roofs" &&
        !this.hasAttribute("src");
      return !isPlain || needsFullEngine(text) || needsFullEngine(this.#settings(this.getAttributeNames()));
    }

    #upgrade() {
      this.#unload();
      this.#load();
    }

    #showMessage() {
      const text = [this.#failure, ...optionProblems(this)].join(" ").trim();
      if (this.#message.textContent !== text) this.#message.textContent = text;
    }

    /** Refused changes stay pending, so that mending one attribute also applies the others. */
    #applyChanges() {
      if (this.#shell?.configure(this.#settings(this.#changed))) this.#changed.clear();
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

    async #load() {
      this.#viewportObserver.disconnect();
      try {
        // A script may set the scenario in the same task that adds the element.
        await null;
        let engine = await loadEngine(this.#needsFullEngine());
        if (!engine.isFull && this.#needsFullEngine()) engine = await loadEngine(true);
        if (this.#shell || !this.isConnected) return;
        this.#hasFullEngine = engine.isFull;
        this.#shell = engine.createShell(this, this.#root, this.#frame);
        const isValid = this.#shell.configure(this.#settings(this.getAttributeNames()));
        if (this.#text !== undefined) this.#shell.load(this.#text);
        if (!isValid) for (const name of this.getAttributeNames()) this.#changed.add(name);
        if (this.#changed.size) this.#applyChanges();
        this.#shell.setOptions(this.#options());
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
