//! The forms and pickers of `controls="full"`.

mod chips;
mod field;
mod ops;

pub use chips::figure_field;
pub use field::{Field, end_field, key_field, option, options};
pub use ops::{op_field, op_form};

use super::data::record;
use super::state::Dialog;
use super::text::capitalized;
use super::{Data, State};
use crate::hardware::{Dtype, Figures, Per};
use crate::keyword::Keyword;
use crate::scenario::View;

/// All that does not change during a drag.
pub fn add_all(panel: &mut Data, state: &State) {
    let scenario = &state.scenario;
    let setting = |key: &str, label: &str, value: &str, names: &[&str], before: &str, after: &str| {
        let options = names
            .iter()
            .map(|name| field::option(name, &format!("{before}{name}{after}")))
            .collect::<Vec<_>>();
        record! { key: key, label: label, value: value, options: options }
    };
    let is_network = scenario.view == View::Network;
    let mut settings = Vec::from_iter(
        (is_network || scenario.view == View::Model || scenario.slice.is_some())
            .then(|| super::network::slice_setting(state)),
    );
    if state.has_op_form() || !is_network {
        settings.push(setting("dtype", "Precision", scenario.dtype.name(), Dtype::NAMES, "", ""));
    }
    if !is_network || scenario.per != Per::Chip {
        let label = "Figures for a whole chip or one JAX device";
        settings.push(setting("per", label, scenario.per.name(), Per::NAMES, "per ", ""));
    }
    panel.set("settings", settings);
    panel.set("topics", is_network.then(|| super::network::topics(state)));
    panel.set("hasOpForm", state.has_op_form());
    let figures = setting(
        "figures",
        "Vendor or textbook figures",
        scenario.figures.name(),
        Figures::NAMES,
        "",
        " figures",
    );
    panel.set("figures", vec![figures]);
    let tab = |&view: &View| record! { value: view.name(), label: capitalized(view.name()), isCurrent: view == scenario.view };
    panel.set("views", View::ALL.iter().map(tab).collect::<Vec<_>>());
    panel.set("chipSources", super::generations::sources(state));
    for (key, dialog) in [("embedDialog", Dialog::Embed), ("exportDialog", Dialog::Export)] {
        panel.set(key, (state.dialog == Some(dialog)).then(|| record! { isOpen: true }));
    }
    panel.set("readingDialog", super::measure::dialog(state));
    panel.set("pasteDialog", (state.dialog == Some(Dialog::Paste)).then(|| paste_dialog(state)));
    panel.set("chips", chips::pills(state));
    panel.set("chipPicker", chips::picker(state));
    panel.set("chipForm", chips::form(state));
    panel.set("ops", ops::tabs(state));
    panel.set("opPicker", ops::picker(state));
}

/// Which chip a view of one chip shows. `None` when there is no choice.
pub fn focus_menu(state: &State) -> Option<Data> {
    let options = state
        .analysis
        .chips
        .iter()
        .enumerate()
        .map(|(at, chip)| option(&(at + 1).to_string(), &chip.name))
        .collect::<Vec<_>>();
    (options.len() > 1)
        .then(|| record! { label: "Chip shown", value: state.scenario.focus + 1, options: options })
}

fn paste_dialog(state: &State) -> Data {
    let [title, hint, example] = match state.scenario.view {
        View::Model => [
            "Your own model",
            "Paste a Hugging Face config.json, choose the file, or drop it on the page. It never leaves this browser.",
            r#"{ "model_type": "llama", … }"#,
        ],
        _ => [
            "Your measurements",
            "Paste cells from a spreadsheet, a profiler’s CSV, or JAX’s cost_analysis().",
            "name,flops,bytes,time (ms)",
        ],
    };
    record! { title: title, hint: hint, example: example, error: state.notice.as_ref().map(|notice| notice.problems.to_string()) }
}
