// `controls="full"`: the tabs, the toolbar, and the slots that a view's template fills.
import { html, nothing } from "lit-html";
import { some, steady, vars } from "../figure/directives.js";
import { closest } from "../figure/events.js";
import { chart, history, notice, sentence } from "../figure/parts.js";
import { filePicker, listenToFiles, pasteDialog } from "../files/choosing.js";
import { chipDialogs, opDialog } from "./dialogs.js";
import { keyMenu, options, syncDialogs, withText } from "./fields.js";
import { lookForm } from "./look-form.js";
import { opForm } from "./op-form.js";
import { workings } from "./results.js";
import { copy, manualPage, shareDialogs } from "./share.js";
import { listenToTerms, terms } from "./terms.js";
import { Ui } from "./ui.js";

/** @typedef {import("#panels").ControlsPanel} ControlsPanel */

/**
 * @param {import("#panels").Menu} views
 * @param {Ui} ui
 */
function tabs(views, ui) {
  const show = (/** @type {string} */ view) => ui.control({ show: { view, keys: [] } });
  const tab = (/** @type {import("#panels").Choice} */ { value, label }) =>
    html`<button id="tab-${value}" aria-current=${value === views.value} @click=${() => show(value)}>
      ${label}
    </button>`;
  return html` <nav class="tabs" aria-label="Views">${views.choices.map(tab)}</nav>
    <select id="view-menu" class="view-menu" aria-label="View" @input=${withText(show)}>
      ${options(views)}
    </select>`;
}

/**
 * @param {ControlsPanel} panel
 * @param {Ui} ui
 * @param {unknown} invitation
 */
function toolbar({ chips, settings }, ui, invitation) {
  /**
   * @param {import("#panels").Pill} pill
   * @param {number} at
   */
  function pill({ name, shortName, fullName, ink, isIdle, isSwitch }, at) {
    const label = `${isSwitch ? "Show" : "Edit"} ${fullName}`;
    const press = () => ui.control(isSwitch ? { focus: at } : { open: { chip: at } });
    return html` <span class="pill" ?data-idle=${isIdle} ${vars({ ink })}>
      <button
        aria-haspopup=${isSwitch ? nothing : "dialog"}
        aria-label=${label}
        title=${label}
        @click=${press}
      >
        <span class="wide">${name}</span><span class="narrow">${shortName}</span>
      </button>
      <button
        class="remove"
        aria-label="Remove ${fullName}"
        ?hidden=${chips.length === 1}
        @click=${() => ui.control({ removeChip: at })}
      >
        ×
      </button>
    </span>`;
  }
  return html` <div class="toolbar">
    <div class="chips" role="group" aria-label="Chips" data-group>
      ${chips.map(pill)}
      <button
        class="adder"
        data-anchor
        aria-haspopup="dialog"
        aria-label="Add chip"
        @click=${() => ui.control({ open: "chipPicker" })}
      >
        + Chip
      </button>
      ${invitation}
    </div>
    <div class="settings">${settings.map((setting) => keyMenu(setting, ui))}</div>
  </div>`;
}

/**
 * @param {ControlsPanel} panel
 * @param {Ui} ui
 */
const exampleSign = ({ canDeclineExample }, ui) =>
  canDeclineExample
    ? html`This is an example:
        <button class="link" @click=${() => ui.control("declineExample")}>show my own op</button>`
    : nothing;

/** Puts a dialog by the button that is about to open it. @param {Ui} ui */
function anchorDialogs({ shell: { container, place }, signal }) {
  /** @param {Event} event */
  function anchor(event) {
    const button = closest(event, "button");
    if (!button || button.closest("dialog")) return;
    const { left, bottom } = button.getBoundingClientRect();
    // On the frame, which stays when a dialog must first fetch the full entry point.
    place.frame.style.setProperty("--anchor-x", `${left}px`);
    place.frame.style.setProperty("--anchor-y", `${bottom}px`);
  }
  container.addEventListener("click", anchor, { capture: true, signal });
}

/**
 * @param {import("../figure/shell.js").Shell} shell
 * @param {Record<string, import("./ui.js").ViewModule>} views
 * @param {AbortSignal} signal
 * @param {typeof import("./exporting.js")} [exporting]
 * @returns {import("../figure/shell.js").Layout}
 */
export function fullLayout(shell, views, signal, exporting) {
  const ui = new Ui(shell, views, signal, exporting);
  const definition = listenToTerms(shell.container, signal);
  anchorDialogs(ui);
  listenToFiles(ui);

  /** @param {import("#panels").FigurePanel} panel */
  function render(panel) {
    const [controls, slots] = [panel.isMidDrag ? null : ui.panel, ui.slots];
    const isPage = slots.page !== undefined;
    // The buttons stay where they are while a view loads.
    const hasNoPicture = views[panel.view]?.isPage ?? false;
    const body = () =>
      html` <div class="body" data-view=${panel.view} ?data-two-charts=${panel.hasTwoCharts}>
        <div class="stage">
          ${steady(controls, (controls) => toolbar(controls, ui, slots.invitation))} ${slots.above}
          <p class="sentence" ?data-hidden=${panel.hidesSentence}>${sentence(panel, terms)}</p>
          <p class="guide">${slots.guide} ${steady(controls, (controls) => exampleSign(controls, ui))}</p>
          ${chart(shell, panel)}
        </div>
        <div class="side">
          ${slots.lead} ${some(slots.op, (op) => opForm(op, ui))} ${slots.rest}
          ${some(slots.workings, (all) => workings(all, ui))}
          ${steady(controls, ({ look }) => lookForm(look, ui))}
          ${some(manualPage(shell, "index"), (href) => html`<p class="hint"><a target="_blank" rel="noopener" href=${href}>The manual</a> explains each view.</p>`)}
        </div>
        ${slots.below}
      </div>`;
    return html` <div class="bar">
        <div class="title"><slot name="title">Roofline playground</slot></div>
        ${steady(controls, ({ views }) => tabs(views, ui))} ${hasNoPicture ? nothing : history(shell, panel)}
        <button class="quiet" ?hidden=${hasNoPicture} ?disabled=${isPage} @click=${() => ui.control("reset")}>
          Reset
        </button>
        <button class="copy wide" aria-live="polite" @click=${copy(() => shell.link)}>Copy link</button>
        <button
          class="wide"
          aria-haspopup="dialog"
          ?hidden=${hasNoPicture}
          ?disabled=${isPage}
          @click=${() => ui.control({ open: "embed" })}
        >
          Embed
        </button>
        <button
          aria-haspopup="dialog"
          ?hidden=${hasNoPicture}
          ?disabled=${isPage}
          @click=${() => ui.control({ open: "export" })}
        >
          <span class="wide">Export</span><span class="narrow">Share</span>
        </button>
      </div>
      ${notice(shell, panel)} ${isPage ? slots.page : body()} ${slots.dialogs}
      ${steady(controls, (controls) => [chipDialogs(controls, ui), opDialog(controls, ui), shareDialogs(controls, ui), pasteDialog(controls, panel, ui)])}
      ${filePicker(ui)} ${shell.files?.progress()} ${definition}`;
  }

  return {
    render,
    afterRender: () => syncDialogs(shell.container),
    onLoad: () => ui.close(),
    control: (msg) => ui.control(msg),
    download: (format, style) => ui.download(format, style),
  };
}
