//! A file's bytes as text, or what to do with one that is not.

use roofline_core::units::{Bytes, format};

pub const MAX_FILE: usize = 64 << 20;

/// Bytes 0x80 to 0x9F of Windows-1252. The rest are their own code points. A decoding crate would double the download.
const WINDOWS_1252: &str = "€\u{81}‚ƒ„…†‡ˆ‰Š‹Œ\u{8d}Ž\u{8f}\u{90}‘’“”•–—˜™š›œ\u{9d}žŸ";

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

pub fn check_size(bytes: f64) -> Result<(), String> {
    match bytes > MAX_FILE as f64 {
        true => Err(format!(
            "The file is {}, over the limit of 64 MiB. Export fewer kernels or columns.",
            format::capacity(Bytes(bytes))
        )),
        false => Ok(()),
    }
}

/// Whether it is UTF-16, and then whether big-endian: by its mark, or by the zeros beside ASCII letters.
fn utf16_order(bytes: &[u8]) -> Option<bool> {
    match *bytes {
        [0xff, 0xfe, ..] | [9..=126, 0, 9..=126, 0, ..] => Some(false),
        [0xfe, 0xff, ..] | [0, 9..=126, 0, 9..=126, ..] => Some(true),
        _ => None,
    }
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

/// Whether two headers differ only in letter case, spaces and punctuation.
pub fn is_same(a: &str, b: &str) -> bool {
    fn letters(text: &str) -> impl Iterator<Item = u8> {
        text.bytes().filter(u8::is_ascii_alphanumeric).map(|byte| byte.to_ascii_lowercase())
    }
    letters(a).eq(letters(b))
}

pub fn column(header: &[String], name: &str) -> Option<usize> {
    header.iter().position(|cell| is_same(cell, name))
}

pub fn decode(bytes: Vec<u8>) -> Result<String, String> {
    check_size(bytes.len() as f64)?;
    if let Some((_, advice)) = BINARIES.iter().find(|(magic, _)| bytes.starts_with(magic)) {
        return Err((*advice).into());
    }
    let text: String = match utf16_order(&bytes) {
        Some(is_big) => {
            let units = bytes.chunks_exact(2).map(|pair| {
                u16::from(pair[usize::from(is_big)]) | u16::from(pair[usize::from(!is_big)]) << 8
            });
            char::decode_utf16(units).map(|c| c.unwrap_or(char::REPLACEMENT_CHARACTER)).collect()
        }
        None => String::from_utf8(bytes).unwrap_or_else(|fault| {
            let special =
                |byte: u8| byte.checked_sub(0x80).and_then(|at| WINDOWS_1252.chars().nth(at.into()));
            fault.as_bytes().iter().map(|&byte| special(byte).unwrap_or(byte.into())).collect()
        }),
    };
    if head(&text, 4096).bytes().filter(|&byte| byte < 9).count() * 200 > text.len().clamp(400, 4096) {
        return Err("This is a binary file. From XProf, export the roofline or HLO table as CSV. From Nsight Compute, use ncu --import REPORT --csv --page raw.".into());
    }
    match unwrapped(text.trim_start_matches('\u{feff}')) {
        rest if rest.trim().is_empty() => Err("The file is empty.".into()),
        rest if rest.len() < text.len() => Ok(rest.into()),
        _ => Ok(text),
    }
}

/// At most the first `bytes` of `text`.
pub fn head(text: &str, bytes: usize) -> &str {
    (0..=bytes.min(text.len())).rev().find_map(|end| text.get(..end)).unwrap_or("")
}
