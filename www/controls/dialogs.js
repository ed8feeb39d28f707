// Picking a chip or an op, and editing a chip.
import { html, nothing } from "lit-html";
import { some } from "../figure/directives.js";
import { dialog, dialogHead, fields, fieldText, withText } from "./fields.js";

/** @typedef {import("./ui.js").Ui} Ui */
/** @typedef {import("#panels").ControlsPanel} ControlsPanel */

/**
 * @param {import("#panels").ChipPicker} picker
 * @param {Ui} ui
 */
const chipPicker = ({ search, found }, ui) =>
  html` <div class="dialog-head">
      <input
        type="text"
        enterkeyhint="go"
        aria-label="Search chips"
        placeholder="Search: v6e, Ironwood, NVIDIA, CPU…"
        autocomplete="off"
        autocapitalize="off"
        spellcheck="false"
        autofocus
        ${fieldText(search)}
        @input=${withText((text) => ui.control({ search: text }))}
      />
      <button type="button" @click=${() => ui.control("close")}>Done</button>
    </div>
    <div class="choices">
      ${found.map(
        ({ id, name, ridge, figures, isShown, isLast }) =>
          html` <button
            type="button"
            aria-pressed=${isShown}
            aria-disabled=${isLast}
            @click=${() => ui.control({ toggleChip: id })}
          >
            <b>${name}</b><span>${ridge}</span><small>${figures}</small>
          </button>`,
      )}
    </div>
    <p class="hint" role="status" ?hidden=${found.length > 0}>
      No chip in the catalogue matches. You can add your own.
    </p>
    <div class="dialog-foot">
      <button type="button" @click=${() => ui.control("addAllTpus")}>All TPUs</button>
      <button type="button" @click=${() => ui.control({ open: "newChip" })}>Add your own…</button>
    </div>`;

/**
 * @param {import("#panels").ChipFormPanel} form
 * @param {Ui} ui
 */
function chipForm({ title, basic, more, caches, isNew, isListed, canRestore }, ui) {
  /** @type {Parameters<typeof fields>[1]} */
  const enter = (chipField) => ui.control({ chipField });
  const hint = isListed
    ? "All numbers are for a whole chip. An empty field keeps the catalogue’s."
    : "A peak and a bandwidth make a roof. Give dense numbers, without sparsity.";
  return html` <div class="dialog-body">
      <h2>${title}</h2>
      <p class="hint">${hint}</p>
      ${fields(basic, enter)}
      <details>
        <summary>More numbers</summary>
        ${fields(more, enter)}
      </details>
      <details ?hidden=${!caches.length}>
        <summary>Caches</summary>
        <p class="hint">Each number is for all the cores together.</p>
        ${fields(caches, enter)}
      </details>
    </div>
    <div class="dialog-foot">
      ${canRestore ? html`<button type="button" class="quiet" @click=${() => ui.control("restoreChip")}>Restore the catalogue’s</button>` : nothing}
      <button type="button" class="quiet" @click=${() => ui.control("cancel")}>Cancel</button>
      <button class="primary">${isNew ? "Add chip" : "Done"}</button>
    </div>`;
}

/**
 * @param {ControlsPanel} panel
 * @param {Ui} ui
 */
export function chipDialogs({ chipPicker: picker, chipForm: form }, ui) {
  const close = () => ui.control("close");
  /** @param {HTMLFormElement} element */
  function submit(element) {
    ui.control("submitChip");
    /** @type {HTMLElement | null} */ (element.querySelector("[aria-invalid=true]"))?.focus();
  }
  return [
    dialog(
      { label: "Chips", isOpen: picker !== null, close, submit: () => ui.control("addFound") },
      some(picker, (picker) => chipPicker(picker, ui)),
    ),
    dialog(
      { label: form?.title ?? "", isOpen: form !== null, close, cancel: () => ui.control("cancel"), submit },
      some(form, (form) => chipForm(form, ui)),
    ),
  ];
}

/**
 * @param {ControlsPanel} panel
 * @param {Ui} ui
 */
export function opDialog({ opPicker }, ui) {
  const close = () => ui.control("close");
  const contents = some(
    opPicker,
    (kinds) =>
      html` ${dialogHead("Add an op", close, "Cancel")}
        <div class="choices">
          ${kinds.map(({ id, title, summary }) => html`<button type="button" @click=${() => ui.control({ addOp: id })}><b>${title}</b><small>${summary}</small></button>`)}
        </div>`,
  );
  return dialog({ label: "Add an op", isOpen: opPicker !== null, close }, contents);
}
