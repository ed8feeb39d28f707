//! Each op on each chip, as a sheet in base units.

use crate::Report;

const HEADER: &str = "name,chip,flops,bytes,seconds,intensity,bound,limiter,floor_seconds,floor_flop_rate,fits,\
                      crossover_parameter,crossover_value,peak,bandwidth,ridge";

/// Quoted, and with an apostrophe before anything that a spreadsheet would run as a formula.
fn text(name: &str) -> String {
    let is_formula =
        name.trim_start().starts_with(['=', '+', '-', '@']) || name.starts_with(['\t', '\r', '\n']);
    format!("\"{}{}\"", if is_formula { "'" } else { "" }, name.replace('"', "\"\""))
}

fn number(value: Option<f64>) -> String {
    value.map_or(String::new(), |value| format!("{value}"))
}

/// It starts with a byte-order mark, without which Excel misreads names that are not ASCII.
pub fn csv(report: &Report) -> String {
    let mut sheet = format!("\u{feff}{HEADER}\r\n");
    for op in &report.ops {
        for (chip, run) in report.chips.iter().zip(&op.on) {
            let crossover = run.crossover.as_ref();
            let cells = [
                text(&op.name),
                text(&chip.name),
                number(run.flops),
                number(run.bytes),
                number(op.measured),
                number(run.intensity),
                run.bound.unwrap_or_default().into(),
                run.limiter.unwrap_or_default().into(),
                number(run.seconds),
                number(run.flop_rate),
                run.fits.to_string(),
                crossover.map_or("", |crossover| crossover.parameter).into(),
                crossover.map_or(String::new(), |crossover| {
                    crossover.value.map_or("never".into(), |value| number(Some(value)))
                }),
                number(chip.peak),
                number(Some(chip.bandwidth)),
                number(chip.ridge),
            ];
            sheet += &cells.join(",");
            sheet += "\r\n";
        }
    }
    sheet
}
