//! What is on show, as a sheet in base units.
//!
//! Names are always quoted and nothing else ever is, as in every released export. No CSV writer has that rule.

use roofline_app::{App, Cell, Cx, Sheet};
use roofline_core::analysis::{Crossover, Run};
use roofline_core::hardware::{Chip, Unit};
use roofline_core::keyword::Keyword;
use roofline_core::workload::{Custom, Op};

const HEADER: &[&str] = &[
    "name",
    "chip",
    "flops",
    "bytes",
    "seconds",
    "intensity",
    "bound",
    "limiter",
    "floor_seconds",
    "floor_flop_rate",
    "fits",
    "crossover_parameter",
    "crossover_value",
    "peak",
    "bandwidth",
    "ridge",
    "dtype",
    "unit",
    "calls",
    "peak_dtype",
    "unit_peak",
    "is_expectation",
    "swept",
    "sweep_value",
    "l1_bytes",
    "l2_bytes",
    "l3_bytes",
    "group",
    "point_rate",
    "level",
    "per",
];

/// Quoted, and with an apostrophe before anything that a spreadsheet would run as a formula.
fn text(name: &str) -> String {
    format!("\"{}\"", roofline_import::guarded(name).replace('"', "\"\""))
}

/// It starts with a byte-order mark, without which Excel misreads names that are not ASCII.
pub fn csv(app: &App) -> String {
    let cx = app.cx();
    let Sheet { header, rows } = app.view().sheet(&cx).unwrap_or_else(|| of_ops(&cx));
    let written = |cell: Cell| match cell {
        Cell::Name(name) => text(&name),
        Cell::Word(word) => word.into(),
        Cell::Number(value) => value.map(|value| value.to_string()).unwrap_or_default(),
    };
    let lines =
        rows.into_iter().map(|row| row.into_iter().map(written).collect::<Vec<_>>().join(",") + "\r\n");
    format!("\u{feff}{}\r\n{}", header.join(","), lines.collect::<String>())
}

/// `value` is that of the swept dimension, if there is one.
fn row(
    cx: &Cx,
    op: &Op,
    chip: &Chip,
    run: &Run,
    crossover: Option<Crossover>,
    value: Option<f64>,
) -> Vec<Cell> {
    // At the row's own precision, like all else in it.
    let dtype = op.dtype.unwrap_or(cx.scenario.dtype);
    let (matrix, timing, varied) = (chip.engine(Unit::Matrix, dtype), run.timing, op.varied_param().key);
    // A bare point is costed on one byte.
    let sized = |value: Option<f64>| Cell::Number(value.filter(|_| !op.def.is_point()));
    let [l1, l2, l3] = run.cost.counted.map(|bytes| Cell::Number(bytes.map(|bytes| bytes.0)));
    vec![
        Cell::Name(op.name().into()),
        Cell::Name(chip.name.clone()),
        sized(Some(run.cost.flops.0)),
        sized(Some(run.bytes().0)),
        Cell::Number(op.measured.map(|seconds| seconds.0)),
        Cell::Number(run.intensity().map(|intensity| intensity.0)),
        Cell::Word(run.limiter().map_or("", |limiter| limiter.bound().name())),
        Cell::Word(run.limiter().map_or("", |limiter| limiter.id(chip))),
        sized(timing.map(|timing| timing.seconds.0)),
        Cell::Number(timing.map(|timing| timing.flop_rate.0)),
        Cell::flag(run.fits),
        Cell::Word(crossover.map_or("", |_| varied)),
        match crossover.map(|crossover| crossover.value) {
            Some(None) => Cell::Word("never"),
            value => Cell::Number(value.flatten()),
        },
        Cell::Number(matrix.map(|engine| engine.peak.0)),
        Cell::Number(Some(chip.bandwidth().0)),
        Cell::Number(matrix.map(|engine| chip.ridge(&engine).0)),
        Cell::Word(dtype.name()),
        Cell::Word(run.cost.unit.name()),
        Cell::Number(op.get(Custom::calls()).or(Some(1.0))),
        Cell::Word(matrix.map_or("", |engine| engine.dtype.name())),
        Cell::Number(
            timing
                .map(|timing| timing.engine)
                .filter(|engine| !engine.is_assumed())
                .map(|engine| engine.peak.0),
        ),
        Cell::flag(run.cost.is_expected),
        Cell::Word(value.map_or("", |_| varied)),
        Cell::Number(value),
        l1,
        l2,
        l3,
        op.group.clone().map_or(Cell::Word(""), Cell::Name),
        Cell::Number(op.given_rate().map(|rate| rate.0)),
        Cell::Word(chip.tier_id(run.source())),
        Cell::Word(cx.scenario.per.name()),
    ]
}

/// Each op on each chip that it is drawn on, and a swept one at each of its values.
fn of_ops(cx: &Cx) -> Sheet {
    let mut rows = Vec::new();
    for (at, each) in cx.analysis.ops.iter().enumerate() {
        let stops = cx.analysis.sweep(at);
        for (chip, run) in each.drawn() {
            let crossover = cx.analysis.crossover(at, chip);
            let row = |run, value| row(cx, &each.op, &cx.analysis.chips[chip], run, crossover, value);
            rows.extend(stops.is_empty().then(|| row(run, None)));
            rows.extend(stops.iter().map(|stop| row(&stop.on[chip], Some(stop.value))));
        }
    }
    Sheet { header: HEADER, rows }
}
