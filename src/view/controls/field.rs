//! One labelled input or select.

use crate::keyword::Keyword;
use crate::view::data::record;
use crate::view::state::Form;
use crate::view::{Action, Data, State};

#[derive(Default)]
pub struct Field {
    pub key: String,
    pub label: String,
    /// What the scenario holds. Empty when it leaves the key out.
    pub value: String,
    pub placeholder: String,
    /// Empty for a text input.
    pub options: Vec<Data>,
    /// For a value that is accepted, but is probably not what was meant.
    pub warning: Option<String>,
    pub is_whole_number: bool,
    pub is_varied: bool,
}

pub fn option(value: &str, label: &str) -> Data {
    record! { value: value, label: label }
}

/// The first option leaves the key out.
pub fn options(default: &str, names: &[&str]) -> Vec<Data> {
    let mut options = vec![option("", default)];
    options.extend(names.iter().map(|name| option(name, name)));
    options
}

impl Field {
    /// Text that was refused stays in its field, with the reason under it.
    pub fn in_form(self, state: &State, form: Form, action: Action) -> Data {
        let draft = state.draft(form, &self.key);
        let value = draft.map_or(&self.value, |draft| &draft.text);
        let error = draft.and_then(|draft| draft.error.as_ref());
        let (id, is_text) = (format!("{}-{}", action.name(), self.key), self.options.is_empty());
        record! {
            inputId: is_text.then_some(&id),
            selectId: (!is_text).then_some(&id),
            errorId: format!("{id}-error"),
            id: id,
            action: action.name(),
            key: &self.key,
            label: self.label,
            value: value,
            placeholder: self.placeholder,
            options: self.options,
            keyboard: if self.is_whole_number { "numeric" } else { "text" },
            isVaried: self.is_varied,
            isInvalid: error.is_some(),
            error: error.or(self.warning.as_ref()),
        }
    }
}

/// A scenario key that is typed.
pub fn key_field(state: &State, key: &str, label: &str, placeholder: &str) -> Data {
    let value = state.keys().get(key).unwrap_or_default().into();
    let field = Field {
        key: key.into(),
        label: label.into(),
        value,
        placeholder: placeholder.into(),
        ..Field::default()
    };
    field.in_form(state, Form::Keys, Action::KeyField)
}

/// An end of the fabric's path.
pub fn end_field(state: &State, key: &str, chip: u32) -> Data {
    let label = format!("{} is chip number", key.to_ascii_uppercase());
    let field =
        Field { key: key.into(), label, value: chip.to_string(), is_whole_number: true, ..Field::default() };
    field.in_form(state, Form::Keys, Action::KeyField)
}
