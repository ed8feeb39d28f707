//! One labelled input or select.

use crate::view::data::record;
use crate::view::state::Form;
use crate::view::{Data, State};

#[derive(Default)]
pub struct Field {
    pub key: String,
    pub label: String,
    /// What the scenario holds. Empty when it leaves the key out.
    pub value: String,
    pub placeholder: String,
    /// Empty for a text input.
    pub options: Vec<Data>,
    pub is_whole_number: bool,
    pub is_varied: bool,
}

pub fn option(value: &str, label: &str) -> Data {
    record! { value: value, label: label }
}

impl Field {
    /// Text that was refused stays in its field, with the reason under it.
    pub fn in_form(self, state: &State, form: Form) -> Data {
        let draft = state.draft(form, &self.key);
        let (action, id) =
            if matches!(form, Form::Op(_)) { ("op-field", "op") } else { ("chip-field", "chip") };
        let value = draft.map_or(&self.value, |draft| &draft.text);
        let error = draft.and_then(|draft| draft.error.as_ref());
        let (id, is_text) = (format!("{id}-{}", self.key), self.options.is_empty());
        record! {
            inputId: is_text.then_some(&id),
            selectId: (!is_text).then_some(&id),
            errorId: format!("{id}-error"),
            id: id,
            action: action,
            key: &self.key,
            label: self.label,
            value: value,
            placeholder: self.placeholder,
            options: self.options,
            keyboard: if self.is_whole_number { "numeric" } else { "text" },
            isVaried: self.is_varied,
            isInvalid: error.is_some(),
            error: error,
        }
    }
}
