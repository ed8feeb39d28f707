//! The specification table.

use super::line_up;
use crate::analysis::{Case, Timing};
use crate::hardware::{Chip, Figure, Per, Spec, Status, Tier, Unit};
use crate::keyword::Keyword;
use crate::units::format;
use crate::view::data::record;
use crate::view::state::Dialog;
use crate::view::{Data, Ink, State, describe, roofline};

/// One chip, and the selected op on it.
struct Row<'a> {
    state: &'a State,
    chip: Chip,
    timing: Option<Timing>,
    fits: bool,
}

struct Cell {
    order: f64,
    text: String,
    /// The figure that it is, or the least sure of those that it rests on.
    figure: Option<Figure>,
}

fn cell(order: f64, text: String, figure: Figure) -> Option<Cell> {
    Some(Cell { order, text, figure: Some(figure) })
}

/// In the unit of the column's heading.
fn scaled(value: f64, unit: f64) -> String {
    format::significant(value / unit, 5)
}

impl Row<'_> {
    fn plain(&self, spec: Spec) -> Option<Cell> {
        self.chip.figure(spec).and_then(|figure| cell(figure.value, figure.text(), *figure))
    }

    fn peak(&self, is_fastest: bool) -> Option<Cell> {
        let dtype = self.state.scenario.dtype;
        let engine =
            if is_fastest { self.chip.fastest_engine() } else { self.chip.engine(Unit::Matrix, dtype) }?;
        let precision = if is_fastest || engine.dtype != dtype { engine.dtype.name() } else { "" };
        cell(
            engine.figure.value,
            format!("{} {precision}", scaled(engine.figure.value, 1e12)).trim().into(),
            engine.figure,
        )
    }

    /// A number worked out here. It carries a status only when the peak under it is provisional.
    fn worked(&self, order: f64, text: String, peak: Figure) -> Option<Cell> {
        Some(Cell {
            order,
            text,
            figure: Some(peak).filter(|peak| peak.origin.status == Status::Provisional),
        })
    }

    fn ridge(&self) -> Option<Cell> {
        let engine = self.chip.engine(Unit::Matrix, self.state.scenario.dtype)?;
        let ridge = self.chip.ridge(&engine).0;
        self.worked(ridge, format::number(ridge), engine.figure)
    }

    fn sram(&self) -> Option<Cell> {
        let (figure, pools) = (self.chip.figure(Spec::SramCapacity)?, self.chip.pools(Tier::Sram));
        let each = format::capacity(self.chip.pool(Tier::Sram)?);
        let name = if self.chip.is_tpu() { "" } else { self.chip.tier_name(Tier::Sram) };
        cell(
            figure.value,
            if pools > 1.0 { format!("{pools} × {each}") } else { format!("{each} {name}").trim().into() },
            *figure,
        )
    }

    fn links(&self) -> Option<Cell> {
        let (figure, count) = (self.chip.figure(Spec::LinkBandwidth)?, self.chip.value(Spec::Links));
        // A device has a share of the chip's links, and not links that are slower.
        let devices = self.chip.devices / self.chip.devices_shown;
        let (share, each) = (if devices > 1.0 { "½ of " } else { "" }, scaled(figure.value * devices, 1e9));
        cell(
            figure.value * count.unwrap_or(1.0),
            count.map_or(each.clone(), |count| format!("{share}{count} × {each}")),
            *figure,
        )
    }

    fn floor(&self) -> Option<Cell> {
        let timing = self.timing?;
        self.worked(
            timing.seconds.0,
            format::seconds(timing.seconds) + if self.fits { "" } else { " (too big)" },
            timing.engine.figure,
        )
    }

    fn runs_a_dollar(&self) -> Option<Cell> {
        let timing = self.timing.filter(|timing| timing.seconds.0 > 0.0 && self.fits)?;
        let runs = 3600.0 / (self.chip.value(Spec::Price)? * timing.seconds.0);
        self.worked(
            runs,
            if runs < 1000.0 { format::number(runs) } else { format::si(runs, "") },
            timing.engine.figure,
        )
    }
}

type Column = (&'static str, &'static str, fn(&Row) -> Option<Cell>);

const COLUMNS: [Column; 15] = [
    ("Year", "", |row| row.plain(Spec::Year)),
    ("Peak", "TFLOP/s", |row| row.peak(false)),
    ("Fastest peak", "TFLOP/s", |row| row.peak(true)),
    ("HBM", "GB/s", |row| {
        row.chip.figure(Spec::Bandwidth).and_then(|f| cell(f.value, scaled(f.value, 1e9), *f))
    }),
    ("Ridge", "FLOP/byte", |row| row.ridge()),
    ("HBM", "size", |row| row.plain(Spec::Capacity)),
    ("VMEM", "size", |row| row.sram()),
    ("Cores", "", |row| row.plain(Spec::Cores)),
    ("JAX devices", "a chip", |row| row.plain(Spec::Devices)),
    ("SparseCores", "", |row| row.plain(Spec::SparseCores)),
    ("Host", "chips", |row| {
        row.chip.figure(Spec::HostChips).and_then(|f| cell(f.value, row.chip.entry?.host_shape.into(), *f))
    }),
    ("Links", "GB/s one way", |row| row.links()),
    ("Price", "an hour", |row| row.plain(Spec::Price)),
    ("Floor", "", |row| row.floor()),
    ("Runs per $", "at the floor", |row| row.runs_a_dollar()),
];

fn cell_data(cell: &Option<Cell>) -> Data {
    let origin = cell.as_ref().and_then(|cell| cell.figure).map(|figure| figure.origin);
    let title = origin.map(|origin| {
        format!("{}: {}. {}", origin.status.name(), origin.source.title, origin.note).trim().to_owned()
    });
    let mark = origin.map_or("", |origin| match origin.status {
        Status::Provisional | Status::Assumed => "*",
        Status::ThirdParty => "†",
        Status::Derived => "‡",
        Status::Vendor | Status::Yours => "",
    });
    record! { text: cell.as_ref().map_or("–", |cell| &cell.text), mark: mark, status: origin.map(|origin| origin.status.name()), title: title }
}

fn headings(state: &State) -> Vec<Data> {
    let op = state.op().map_or(String::new(), |op| describe::op_name(&op.op));
    let heading = |(at, (name, unit, _)): (usize, &Column)| {
        let order = state
            .sort
            .filter(|(column, _)| *column == at)
            .map(|(_, is_falling)| if is_falling { "descending" } else { "ascending" });
        let name =
            if *name == "Peak" { format!("{} peak", state.scenario.dtype.name()) } else { (*name).into() };
        record! { at: at, unit: if name == "Floor" { op.as_str() } else { unit }, name: name, order: order }
    };
    COLUMNS.iter().enumerate().map(heading).collect::<Vec<_>>()
}

pub fn specs(state: &State) -> Data {
    let scenario = &state.scenario;
    let mut rows: Vec<(Option<f64>, Data)> = Vec::new();
    for (at, choice) in line_up(state).iter().enumerate() {
        let chip = scenario.resolve(choice);
        let op = state.op().filter(|op| !op.op.def.is_point());
        let run = op.map(|op| Case::new(&op.op, &chip, scenario.dtype).fused(op.handover).run());
        let row =
            Row { state, timing: run.and_then(|run| run.timing), fits: run.is_none_or(|run| run.fits), chip };
        let cells = COLUMNS.iter().map(|column| column.2(&row)).collect::<Vec<_>>();
        let side = scenario.chips.iter().take(2).position(|chip| chip == choice);
        let data = record! {
            at: at,
            name: format::shortened(&row.chip.name, 24),
            label: format!("Sources for {}", row.chip.name),
            ink: side.map_or(Ink::Text, Ink::Series).css(),
            isCompared: side.is_some(),
            cells: cells.iter().map(cell_data).collect::<Vec<_>>(),
        };
        // Unknowns go last whichever way the column runs.
        let order = state.sort.and_then(|(column, is_falling)| {
            cells.get(column)?.as_ref().map(|cell| if is_falling { cell.order } else { -cell.order })
        });
        rows.insert(rows.partition_point(|(other, _)| *other >= order), (order, data));
    }
    record! {
        per: if scenario.per == Per::Device { "one JAX device" } else { "a whole chip" },
        headings: headings(state),
        rows: rows.into_iter().map(|(_, row)| row).collect::<Vec<_>>(),
    }
}

/// The dialog with every figure of one chip.
pub fn sources(state: &State) -> Option<Data> {
    let Some(Dialog::Sources(at)) = state.dialog else { return None };
    let chip = state.scenario.resolve(line_up(state).get(at)?);
    let figures = chip.figures().map(|figure| roofline::source(&chip, figure)).collect::<Vec<_>>();
    let per = if chip.is_part() { ", one device" } else { "" };
    Some(
        record! { name: format!("{}{per}", chip.name), remark: chip.entry.map(|entry| entry.remark), figures: figures },
    )
}
