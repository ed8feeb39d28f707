//! What the templates are filled with.
//!
//! One loose type rather than a struct for each template: a struct's serializer, drop code and
//! vectors would each be compiled into the download, and the templates could not check them anyway.

use serde::ser::{Serialize, SerializeStruct, Serializer};

#[derive(Clone, Debug, Default, PartialEq)]
pub enum Data {
    #[default]
    Nothing,
    Flag(bool),
    Number(f64),
    Text(String),
    List(Vec<Data>),
    Record(Vec<(&'static str, Data)>),
}

/// `record! { label: "m", value: text }`. Keys are spelled as the templates spell them.
macro_rules! record {
    ($($key:ident: $value:expr),* $(,)?) => {{
        let mut record = $crate::view::Data::Nothing;
        $(record.set(stringify!($key), $value);)*
        record
    }};
}
pub(crate) use record;

impl Data {
    #[inline(never)]
    pub fn set(&mut self, key: &'static str, value: impl Into<Data>) {
        self.insert(key, value.into());
    }

    fn insert(&mut self, key: &'static str, value: Data) {
        match self {
            Self::Record(fields) => {
                fields.retain(|(known, _)| *known != key);
                fields.push((key, value));
            }
            _ => *self = Self::Record(vec![(key, value)]),
        }
    }

    pub fn get(&self, key: &str) -> &Data {
        let Self::Record(fields) = self else { return &Self::Nothing };
        fields.iter().find(|(known, _)| *known == key).map_or(&Self::Nothing, |(_, value)| value)
    }

    pub fn items(&self) -> &[Data] {
        if let Self::List(items) = self { items } else { &[] }
    }

    /// Text as it is, and a list of spans as the words that they make.
    pub fn words(&self) -> String {
        match self {
            Self::Text(text) => text.clone(),
            Self::List(spans) => spans.iter().map(|span| span.get("text").words()).collect(),
            _ => String::new(),
        }
    }
}

macro_rules! conversions {
    ($($from:ty => $variant:ident),*) => {$(
        impl From<$from> for Data {
            fn from(value: $from) -> Self {
                Self::$variant(value.into())
            }
        }
    )*};
}

conversions!(bool => Flag, f64 => Number, String => Text, &String => Text, &str => Text, Vec<Data> => List);

impl From<usize> for Data {
    fn from(value: usize) -> Self {
        Self::Number(value as f64)
    }
}

impl<T: Into<Data>> From<Option<T>> for Data {
    fn from(value: Option<T>) -> Self {
        value.map_or(Self::Nothing, Into::into)
    }
}

impl Serialize for Data {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match self {
            Self::Nothing => serializer.serialize_none(),
            Self::Flag(flag) => serializer.serialize_bool(*flag),
            Self::Number(number) => serializer.serialize_f64(*number),
            Self::Text(text) => serializer.serialize_str(text),
            Self::List(items) => items.serialize(serializer),
            Self::Record(fields) => {
                let mut object = serializer.serialize_struct("", fields.len())?;
                for (key, value) in fields {
                    object.serialize_field(key, value)?;
                }
                object.end()
            }
        }
    }
}
