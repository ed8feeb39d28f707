//! What the columns are when taken together, where one header alone cannot say.

use super::header::{Meaning, Role, read_header};

/// A lone `B` or `S` could be bytes or seconds, but is as likely a batch or a sequence length.
pub fn read_label(label: &str, labels: &[String]) -> Option<Meaning> {
    let is = |label: &str, letter: &str| label.eq_ignore_ascii_case(letter);
    let has_shape = || ["m", "k", "n"].iter().all(|letter| labels.iter().any(|label| is(label, letter)));
    match () {
        _ if is(label, "b") && has_shape() => read_header("batch"),
        _ if is(label, "b") || is(label, "s") => read_header(label).map(|meaning| Meaning {
            rank: -1,
            doubt: Some("One letter could be a dimension."),
            ..meaning
        }),
        _ => read_header(label),
    }
}

/// `GFLOPS` is a rate beside a count or another rate, and a count beside FLOP/s. Otherwise it is a guess:
/// `GFLOPs` is a count, and `GFLOPS` a rate if the sheet could place one.
pub fn settle_plurals(meanings: &mut [Option<Meaning>], labels: &[String]) {
    let has = |role: Role| {
        meanings.iter().flatten().any(|meaning| meaning.measure.role == role && !meaning.is_plural)
    };
    let is_rate = has(Role::Flops) || has(Role::ByteRate) && !has(Role::Bytes);
    let (is_count, could_be_rate) =
        (has(Role::FlopRate), has(Role::Time) || [Role::M, Role::K, Role::N].into_iter().all(has));
    for (meaning, label) in meanings.iter_mut().zip(labels) {
        let Some(meaning) = meaning.as_mut().filter(|meaning| meaning.is_plural) else { continue };
        let reads_as_count = label.contains("Ps") || label.contains("Cs") || meaning.is_total;
        if is_rate || !is_count && could_be_rate && !reads_as_count {
            meaning.measure.role = Role::FlopRate;
        }
        let is_settled = is_rate || is_count || reads_as_count && !could_be_rate;
        meaning.doubt = (!is_settled).then_some("That spelling is used both for a count and for a rate.");
    }
}

/// Leaves one column for each role, or the reads and the writes together.
pub fn keep_best(meanings: &mut [Option<Meaning>]) {
    let standing = |meaning: &Meaning| {
        4 * meaning.rank + 2 * i32::from(!meaning.is_one_way) + i32::from(!meaning.is_total)
    };
    let mut best: [Option<usize>; Role::COUNT] = [None; Role::COUNT];
    for (at, meaning) in meanings.iter().enumerate() {
        let Some(meaning) = meaning else { continue };
        let holder = &mut best[meaning.measure.role as usize];
        if holder.and_then(|holder| meanings[holder]).is_none_or(|other| standing(meaning) > standing(&other))
        {
            *holder = Some(at);
        }
    }
    for at in 0..meanings.len() {
        let Some((meaning, winner)) =
            meanings[at].and_then(|meaning| Some((meaning, best[meaning.measure.role as usize]?)))
        else {
            continue;
        };
        let Some(chosen) = meanings[winner].as_mut().filter(|_| winner != at) else { continue };
        if meaning.is_one_way && chosen.is_one_way && meaning.rank.min(3) >= chosen.rank.min(3) {
            continue;
        }
        if standing(&meaning) == standing(chosen) && meaning.measure.role.is_measure() {
            chosen.doubt = Some("Another column could be the same thing, and is ignored.");
        }
        meanings[at] = None;
    }
}
