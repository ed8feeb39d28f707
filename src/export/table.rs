//! An analysis as tables for a terminal.

use roofline_chart::printable;
use roofline_core::api::Report;
use roofline_core::units::{Seconds, format};

fn or_dash(text: Option<String>) -> String {
    text.unwrap_or("-".into())
}

/// A name must not move the cursor or colour the terminal.
fn harmless(text: &str) -> String {
    text.chars().map(printable).collect()
}

fn aligned<const N: usize>(header: [&str; N], rows: impl Iterator<Item = [String; N]>) -> String {
    let rows: Vec<_> = [header.map(String::from)].into_iter().chain(rows).collect();
    let widths: [usize; N] =
        std::array::from_fn(|at| rows.iter().map(|row| row[at].chars().count()).max().unwrap_or(0));
    let line = |row: &[String; N]| {
        let cells: Vec<_> =
            row.iter().zip(widths).map(|(cell, width)| format!("{:width$}", harmless(cell))).collect();
        cells.join("  ").trim_end().to_owned()
    };
    rows.iter().map(line).collect::<Vec<_>>().join("\n")
}

pub fn table(Report { chips, ops, notes, .. }: &Report) -> String {
    let of_chips = chips.iter().map(|chip| {
        let peak = chip.peak.map(|peak| format::si(peak, "FLOP/s"));
        [
            chip.name.clone(),
            or_dash(peak),
            format::si(chip.bandwidth, "B/s"),
            or_dash(chip.ridge.map(format::number)),
        ]
    });
    let of_ops = ops.iter().flat_map(|op| {
        op.on.iter().zip(chips).map(|(run, chip)| {
            let crossover = run.crossover.as_ref().map(|crossover| {
                crossover.value.map_or("never".into(), |value| format!("{}={value}", crossover.parameter))
            });
            [
                op.name.clone(),
                chip.name.clone(),
                or_dash(run.intensity.map(format::number)),
                run.bound
                    .zip(run.limiter)
                    .map_or("cannot run".into(), |(bound, limiter)| format!("{bound} ({limiter})")),
                or_dash(run.seconds.map(|seconds| format::seconds(Seconds(seconds)))),
                if run.fits { "yes" } else { "no" }.into(),
                or_dash(crossover),
            ]
        })
    });
    let parts = [
        aligned(["Chip", "Peak", "Bandwidth", "Ridge"], of_chips),
        aligned(["Op", "Chip", "FLOP/byte", "Bound", "Time", "Fits", "Crossover"], of_ops),
        notes.iter().map(|note| format!("Note: {}", harmless(note))).collect::<Vec<_>>().join("\n"),
    ];
    parts.join("\n\n").trim_end().into()
}
