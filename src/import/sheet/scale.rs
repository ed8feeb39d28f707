//! A power of ten written into a header: `FLOPs (×1e9)`, `Bytes (10^6)`, `time [10⁻³ s]`.

const SUPERSCRIPTS: &str = "⁰¹²³⁴⁵⁶⁷⁸⁹";
const LARGEST_POWER: i32 = 18;

/// The header without its power of ten, and that power. It is 0 where there is none.
pub fn split(header: &str) -> (String, i32) {
    let mut text = String::new();
    for c in header.chars().take(200) {
        let digit = SUPERSCRIPTS.chars().position(|raised| raised == c);
        if (digit.is_some() || c == '⁻') && text.ends_with("10") {
            text.push('^');
        }
        text.push(digit.map_or(if matches!(c, '⁻' | '−') { '-' } else { c }, |digit| {
            char::from(b'0' + digit as u8)
        }));
    }
    let found = ["1e", "1E", "10^", "10**"].into_iter().find_map(|mark| {
        let (before, after) = text.split_once(mark)?;
        let rest = after.trim_start_matches(['+', '-']).trim_start_matches(|c: char| c.is_ascii_digit());
        let power = after[..after.len() - rest.len()].parse::<i32>().ok()?;
        let before = before.trim_end_matches([' ', 'x', '×', '*', '/']);
        let is_alone = !before.ends_with(|last: char| last.is_ascii_digit() || last == '.');
        (is_alone && (-LARGEST_POWER..=LARGEST_POWER).contains(&power))
            .then(|| (format!("{before} {rest}"), power))
    });
    found.unwrap_or((text, 0))
}

/// Whether a word is a number that could be a scale or a count of repeats, such as `x1000` or `100`.
pub fn is_suspect(word: &str) -> bool {
    let digits = word.trim_start_matches(['x', 'X']).trim_end_matches(['x', 's']);
    digits.len() > 1 && digits.ends_with('0') && digits.bytes().all(|byte| byte.is_ascii_digit())
        || digits.split_once(['e', 'E']).is_some_and(|(base, _)| base.parse::<u8>().is_ok())
}
