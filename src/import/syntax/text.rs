//! A file's bytes as text, or what to do with one that is not.

use crate::data::limits::check_size;
use std::borrow::Cow;

const WORKBOOK: &str =
    "This is a workbook or an archive. In your spreadsheet, save the sheet as CSV, and open that.";
const BINARIES: [(&[u8], &str); 5] = [
    (b"PK\x03\x04", WORKBOOK),
    (b"\xd0\xcf\x11\xe0", WORKBOOK),
    (
        b"NVR\0",
        "This is an Nsight Compute report. Export it with: ncu --import REPORT.ncu-rep --csv --page raw",
    ),
    (
        b"\x1f\x8b",
        "This file is gzipped. Unpack it first. For a trace, export XProf’s roofline or HLO table as CSV.",
    ),
    (b"%PDF", "This is a PDF. Copy its table into a spreadsheet, and save that as CSV."),
];

pub fn decode(bytes: &[u8]) -> Result<Cow<'_, str>, String> {
    check_size(bytes.len() as f64)?;
    if let Some((_, advice)) = BINARIES.iter().find(|(magic, _)| bytes.starts_with(magic)) {
        return Err((*advice).into());
    }
    // UTF-16 shows by its mark, or by the zeros beside ASCII letters. Excel's plain CSV is Windows-1252.
    let pairs = &bytes[..bytes.len() / 2 * 2];
    let text: Cow<str> = match bytes {
        [0xff, 0xfe, ..] | [9..=126, 0, 9..=126, 0, ..] => decode_as("utf-16le", pairs).into(),
        [0xfe, 0xff, ..] | [0, 9..=126, 0, 9..=126, ..] => decode_as("utf-16be", pairs).into(),
        _ => str::from_utf8(bytes).map_or_else(|_| decode_as("windows-1252", bytes).into(), Cow::from),
    };
    if head(&text, 4096).bytes().filter(|&byte| byte < 9).count() * 200 > text.len().clamp(400, 4096) {
        return Err("This is a binary file. From XProf, export the roofline or HLO table as CSV. From Nsight Compute, use ncu --import REPORT --csv --page raw.".into());
    }
    match unwrapped(text.trim_start_matches('\u{feff}')) {
        rest if rest.trim().is_empty() => Err("The file is empty.".into()),
        rest if rest.len() < text.len() => Ok(rest.to_owned().into()),
        _ => Ok(text),
    }
}

#[cfg(not(target_arch = "wasm32"))]
fn decode_as(encoding: &str, bytes: &[u8]) -> String {
    let encoding = encoding_rs::Encoding::for_label(encoding.as_bytes()).unwrap_or(encoding_rs::UTF_8);
    encoding.decode_with_bom_removal(bytes).0.into_owned()
}

/// The host has the same decoders, and their tables would be most of the download.
#[cfg(target_arch = "wasm32")]
fn decode_as(encoding: &str, bytes: &[u8]) -> String {
    use web_sys::{TextDecodeOptions, TextDecoder};
    // Unless it is streaming, Node 20 takes Windows-1252 for Latin-1, and loses € and curly quotes.
    let options = TextDecodeOptions::new();
    options.set_stream(true);
    TextDecoder::new_with_label(encoding)
        .and_then(|decoder| decoder.decode_with_u8_array_and_options(bytes, &options))
        .unwrap_or_default()
}

/// Without the Markdown fence around a paste, or the comment above a JSON one.
fn unwrapped(text: &str) -> &str {
    let Some((first, rest)) = text.trim_start().split_once('\n') else { return text };
    match first.starts_with("```") {
        true => rest.trim_end().trim_end_matches("```"),
        false if first.starts_with("//") && rest.trim_start().starts_with(['{', '[']) => rest,
        false => text,
    }
}

/// At most the first `bytes` of `text`.
pub fn head(text: &str, bytes: usize) -> &str {
    (0..=bytes.min(text.len())).rev().find_map(|end| text.get(..end)).unwrap_or("")
}
