//! The selected kernel in a sentence.

use super::advice::advice;
use super::kernels::{Kernels, caveat, other_kind};
use roofline_app::specks::{seconds, share};
use roofline_app::{Sentence, collective, describe, specks};
use roofline_chart::Ink;
use roofline_core::analysis::survey::{Caveat, Row};
use roofline_core::keyword::Keyword;
use roofline_core::units::format;
use roofline_core::workload::OpKind;

const NAME_ROOM: usize = 32;

/// What became of a kernel between two runs. `None` outside a comparison.
fn change(kernels: &Kernels, row: &Row) -> Option<Sentence> {
    let (comparison, mut sentence) = (kernels.survey.comparison.as_ref()?, Sentence::default());
    sentence.plain(&format!("“{}” ", kernels.title(row, NAME_ROOM)));
    let times = kernels.before(row).map(|before| before.work.seconds.zip(row.work.seconds));
    let Some(((before, after), won)) = times.flatten().zip(comparison.won(row)) else {
        sentence.plain(match times {
            Some(_) => "was not timed in both runs.",
            None if kernels.is_gone(row) => {
                "is only in the earlier run: the later has none of that name and shape."
            }
            None => "is only in the later run: the earlier has none of that name and shape.",
        });
        return Some(sentence);
    };
    if won == 0.0 {
        sentence.plain(&format!("took {} in both runs.", seconds(after)));
        return Some(sentence);
    }
    let worded = |won: f64| format!("{} {}", if won < 0.0 { "lost" } else { "won" }, seconds(won.abs()));
    let all: Vec<_> = kernels.survey.rows.iter().filter_map(|row| comparison.won(row)).collect();
    sentence.plain(if kernels.survey.foremost == Some(row.at) && all.len() > 1 {
        "changed most: it "
    } else {
        ""
    });
    sentence.strong(&worded(won), if won < 0.0 { Ink::Warning } else { Ink::Text });
    sentence.plain(&format!(", going from {} to {} a call.", seconds(before), seconds(after)));
    if all.len() > 1 {
        sentence.plain(&format!(
            " In all, the {} kernels in both runs {}.",
            format::count(all.len() as f64),
            worded(all.iter().sum())
        ));
    }
    Some(sentence)
}

pub fn sentence(kernels: &Kernels) -> Sentence {
    let cx = kernels.cx;
    let (mut sentence, (chip, ink)) = (Sentence::default(), cx.chip());
    if let Some(warning) = specks::missing(cx) {
        sentence.plain(&warning);
        return sentence;
    }
    if let Some(sentence) = kernels.picked().and_then(|(_, row)| change(kernels, row)) {
        return sentence;
    }
    if let Some(kind) = other_kind(cx) {
        sentence
            .plain(&format!("These kernels ran on {kind}, and this roof is that of "))
            .strong(&describe::chip(chip), ink);
        sentence.plain(". Add the chip that they ran on, and choose it under “Measured on”.");
        return sentence;
    }
    let picked = kernels.picked().map(|(_, row)| row).filter(|row| row.work.seconds.is_some());
    let Some(row) = picked else {
        let floor = kernels.picked().and_then(|(_, row)| Some((specks::name(cx, row), row.floors[0]?)));
        if let Some((name, floor)) = floor {
            sentence
                .plain(&format!(
                    "“{}” takes {} on ",
                    format::shortened(name, 24),
                    specks::best_time(&floor, chip)
                ))
                .strong(&describe::chip(chip), ink)
                .plain(". ");
        }
        sentence.plain("How near do you get? Open a profile, or type a measured time.");
        return sentence;
    };
    if kernels.survey.is_wrong_chip {
        let roof = format!("above the roof of {}", describe::chip(chip));
        sentence.plain("Most of these kernels are ").strong(&roof, Ink::Warning);
        sentence.plain(". Choose the chip that they ran on, or check their units.");
        return sentence;
    }
    let at = cx.focus;
    let run = cx.analysis.ops.get(row.at).filter(|_| cx.scope.has_ops).map(|op| &op.on[at]);
    let obstacle = |run| collective::obstacle(cx, &cx.analysis.case(row.at, at), run);
    if let Some(obstacle) = run.filter(|_| row.floors[0].is_none()).and_then(obstacle) {
        sentence.plain(&obstacle);
        return sentence;
    }
    let name = kernels.title(row, NAME_ROOM);
    // A name such as "4096³" does not say what ran.
    let kind = cx
        .scenario
        .ops
        .get(row.at)
        .filter(|op| run.is_some() && op.name.is_some() && op.def.kind != OpKind::Counts);
    sentence.plain(&kind.map_or(format!("“{name}” "), |op| format!("The {} “{name}” ", op.def.noun)));
    let (Some(floor), Some(share)) = (row.floors[0], share(row)) else {
        sentence.plain(&format!(
            "runs in {}, which {} has no known peak for. Choose the chip that it ran on.",
            row.work.dtype.name(),
            chip.short_name
        ));
        return sentence;
    };
    if let Some([fact, effect]) = caveat(cx, row).filter(|_| !row.is_above_roof()).map(Caveat::words) {
        sentence.plain(&format!("{fact}, so ")).strong(effect, Ink::Warning).plain(".");
    } else if row.is_above_roof() {
        sentence.plain("is ").strong(&format!("{share} the roof of {}", describe::chip(chip)), Ink::Warning);
        let cause = row.cause(specks::name(cx, row), chip).map(|cause| cause.brief());
        sentence.plain(&format!(". {}.", cause.unwrap_or_default()));
    } else {
        let (calls, gain) = (row.work.calls, seconds(row.saving().unwrap_or(0.0)));
        let over = (calls > 1.0).then(|| format!(" over {} calls", format::count(calls)));
        let bound = describe::bound(chip, floor.limiter);
        let is_foremost = kernels.survey.foremost == Some(row.at) && kernels.survey.rows.len() > 1;
        let is_whole_file = kernels.survey.rows.len() == 1 && cx.document.dataset.is_some();
        let advice = advice(row, chip).filter(|_| is_foremost || is_whole_file);
        if is_foremost {
            sentence.plain(&format!("has the most to gain, {gain}{}: it ", over.as_deref().unwrap_or("")));
        }
        if let Some(advice) = &advice {
            sentence.plain(&format!("is {} and ", advice.limit.unwrap_or(&bound)));
        }
        sentence.plain("reaches ").strong(&format!("{share} of the roof’s speed"), Ink::Text);
        sentence.plain(" on ").strong(&describe::chip(chip), ink);
        sentence.plain(&match advice {
            Some(advice) => format!(", so try {}.", advice.remedy),
            None => format!(
                ": it took {}, against {}. It is {bound}{}.",
                seconds(row.work.seconds.unwrap_or(0.0)),
                specks::best_time(&floor, chip),
                over.map(|over| format!(", with {gain} to gain{over}")).unwrap_or_default()
            ),
        });
        if let Some(doubt) = run.and_then(|run| run.doubt(chip)) {
            sentence.plain(&describe::doubt_on(&doubt.subject(chip), &chip.short_name));
        } else if run.is_none() && floor.limiter.is_compute() && floor.has_stand_in {
            sentence.plain(" Another peak stands in for the one that it needs.");
        }
    }
    sentence.plain(&describe::provisional(
        chip.engine(row.work.unit, row.work.dtype).map(|engine| (chip, engine)).into_iter(),
    ));
    sentence
}
