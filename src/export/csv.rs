//! What is on show, as a sheet in base units.

use crate::Report;
use crate::keyword::Keyword;
use crate::scenario::{Scenario, View};
use crate::view::State;
use crate::workload::Custom;

const HEADER: &str = "name,chip,flops,bytes,seconds,intensity,bound,limiter,floor_seconds,floor_flop_rate,fits,\
                      crossover_parameter,crossover_value,peak,bandwidth,ridge,dtype,unit,calls";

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
pub fn csv(state: &State) -> String {
    match state.scenario.view {
        View::Model => of_model(state),
        View::Measure if state.files.kernels.is_some() => of_kernels(state),
        _ => of_ops(state),
    }
}

fn add_row(sheet: &mut String, cells: &[String]) {
    *sheet += &cells.join(",");
    *sheet += "\r\n";
}

/// Each op of a step, on each chip.
fn of_model(state: &State) -> String {
    let mut sheet = String::from("\u{feff}name,chip,flops,bytes,limiter,floor_seconds\r\n");
    let report = Report::new(&Scenario {
        model: state.model().map(Box::new),
        ops: Vec::new(),
        ..state.scenario.clone()
    });
    for (chip, step) in report.chips.iter().zip(report.model.iter().flat_map(|model| &model.on)) {
        for part in &step.parts {
            let limiter = part.limiter.unwrap_or_default().into();
            add_row(
                &mut sheet,
                &[
                    text(part.name),
                    text(&chip.name),
                    number(Some(part.flops)),
                    number(Some(part.bytes)),
                    limiter,
                    number(part.seconds),
                ],
            );
        }
    }
    sheet
}

/// A profile too large for the scenario, on the chip that it ran on.
fn of_kernels(state: &State) -> String {
    let mut sheet =
        String::from("\u{feff}name,chip,flops,bytes,seconds,limiter,floor_seconds,dtype,unit,calls\r\n");
    let chip = text(&state.analysis.chips[state.scenario.focus].name);
    for row in &state.survey().rows {
        let (work, floor) = (row.work, row.floors[0]);
        let cells = [
            text(state.kernel_name(row)),
            chip.clone(),
            number(Some(work.flops)),
            number(Some(work.bytes)),
            number(work.seconds),
            floor.map_or("", |floor| floor.limiter.name()).into(),
            number(floor.map(|floor| floor.seconds)),
            work.dtype.name().into(),
            work.unit.name().into(),
            number(Some(work.calls)),
        ];
        add_row(&mut sheet, &cells);
    }
    sheet
}

fn of_ops(state: &State) -> String {
    let (mut sheet, report) = (format!("\u{feff}{HEADER}\r\n"), Report::new(&state.scenario));
    for (op, analysis) in report.ops.iter().zip(&state.analysis.ops) {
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
                analysis.op.dtype.unwrap_or(state.scenario.dtype).name().into(),
                analysis.cost.unit.name().into(),
                number(analysis.op.get(Custom::calls()).or(Some(1.0))),
            ];
            add_row(&mut sheet, &cells);
        }
    }
    sheet
}
