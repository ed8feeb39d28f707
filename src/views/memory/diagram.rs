//! The tiers as boxes: what each holds, how full it is, and the links between them.

use super::placed::{Placed, tiers};
use roofline_app::{Cx, capitalized};
use roofline_controls::{Field, figure_field};
use roofline_core::hardware::{Chip, ChipKey, LevelDef, Spec, Status, Tier};
use roofline_core::keyword::Keyword;
use roofline_core::units::{Bytes, format};
use serde::Serialize;
use ts_rs::TS;

/// A tier, and the link that leads from it towards the compute unit.
#[derive(Clone, Debug, Serialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct TierRow {
    pub link: TierLink,
    /// `None` for one that is not in use.
    pub card: Option<TierCard>,
}

#[derive(Clone, Debug, Serialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct TierLink {
    pub text: String,
    pub status: Option<&'static str>,
    pub field: Option<Field>,
}

#[derive(Clone, Debug, Serialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct TierCard {
    pub tier: &'static str,
    pub name: String,
    pub usage: String,
    /// How full each is.
    pub pools: Vec<f64>,
    pub pool_remark: Option<String>,
    pub overflow: Option<String>,
    pub operands: Vec<OperandToken>,
    /// What else it holds.
    pub extras: Option<String>,
    /// An offer to take the operand that is lifted.
    pub target: Option<String>,
}

#[derive(Clone, Debug, Serialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct OperandToken {
    pub at: usize,
    pub name: &'static str,
    pub size: String,
    pub label: String,
    pub is_lifted: bool,
}

/// The link from `tier` towards the compute unit. One with no published bandwidth has a field for it.
fn link(cx: &Cx, chip: &Chip, tier: Tier) -> TierLink {
    let figure = chip.figure(Spec::Read(tier));
    let name = capitalized(chip.link_name(tier));
    let text = match (figure, chip.figure(Spec::SramWrite)) {
        (None, _) if tier == Tier::Disk => "Disk, if you give a bandwidth".into(),
        (None, _) => format!("{name}: no published rate, so no time is counted"),
        (Some(read), Some(write)) if tier == Tier::Sram && write.value != read.value => {
            format!("{} to compute, {} back", read.text(), write.text())
        }
        (Some(read), None) if chip.tiers().next() == Some(tier) => format!("{} to compute", read.text()),
        (Some(figure), _) if tier == Tier::Host => format!("{name} {}", figure.text()),
        (Some(figure), _) => figure.text(),
    };
    let (key, example) = match tier {
        Tier::L1 => (ChipKey::L1Bandwidth, "4 TB/s"),
        Tier::Sram if chip.tier_id(tier) == LevelDef::L2.id => (ChipKey::L2Bandwidth, "2 TB/s"),
        Tier::L3 => (ChipKey::L3Bandwidth, "1 TB/s"),
        Tier::Sram => (ChipKey::SramBandwidth, "20 TB/s"),
        Tier::Host => (ChipKey::HostBandwidth, "32 GB/s"),
        Tier::Disk => (ChipKey::DiskBandwidth, "2 GB/s"),
        _ => (ChipKey::Bandwidth, ""),
    };
    let status = figure.map(|figure| figure.origin.status);
    let is_open = tier != Tier::Hbm && status.is_none_or(|status| status == Status::Yours);
    let field = is_open.then(|| figure_field(cx, key, chip.label(Spec::Read(tier)), example));
    let status = status.filter(|status| matches!(status, Status::Assumed | Status::Derived));
    TierLink { text, status: status.map(Keyword::name), field }
}

/// How full each pool is. What fits in one stays in one; anything larger is spread evenly.
fn pools(chip: &Chip, tier: Tier, held: Bytes) -> Vec<f64> {
    let Some(capacity) = chip.capacity(tier) else { return Vec::new() };
    let count = chip.pools(tier);
    let share = if held.0 > 0.0 { (held.0 / capacity.0).min(1.0) } else { 0.0 };
    let fill = |at| {
        if share * count > 1.0 {
            share
        } else if at == 0 {
            share * count
        } else {
            0.0
        }
    };
    (0..count as usize).map(fill).collect::<Vec<_>>()
}

fn pool_remark(chip: &Chip, tier: Tier, held: Bytes) -> Option<String> {
    let count = chip.pools(tier);
    let each = chip.pool(tier).filter(|_| count > 1.0)?;
    let owner = if tier == Tier::Sram {
        "core"
    } else if chip.value(Spec::DieBandwidth).is_some() {
        "chiplet"
    } else {
        "device"
    };
    let split = if held > each { ". This fits only if it is split" } else { "" };
    Some(format!("{count} separate pools of {}, one a {owner}{split}.", format::capacity(each)))
}

fn contents(placed: &Placed, tier: Tier, lifted: Option<usize>) -> (Vec<OperandToken>, Option<String>) {
    let (cost, def) = (&placed.run.cost, placed.case.op.def);
    let token = |at: usize| {
        let (name, size) = (def.operands[at].name, format::capacity(cost.operands[at].held));
        OperandToken {
            at,
            name,
            label: format!("{name}, {size}, in {}", placed.chip.tier_name(tier)),
            size,
            is_lifted: lifted == Some(at),
        }
    };
    let mut extras = Vec::new();
    for (home, name, bytes) in
        [(Tier::Sram, "tiles", cost.buffers), (cost.scratch_in, "scores", cost.scratch.held)]
    {
        extras.extend((home == tier && bytes.0 > 0.0).then(|| format!("{name} {}", format::capacity(bytes))));
    }
    for (name, bytes) in [("input", cost.on_chip.read), ("output", cost.on_chip.written)] {
        extras.extend((tier == Tier::Sram && bytes.0 > 0.0).then(|| format!("fused {name}")));
    }
    (
        placed.operands_in(placed.run, tier).into_iter().map(token).collect(),
        (!extras.is_empty()).then(|| extras.join(", ")),
    )
}

fn card(chip: &Chip, placed: Option<&Placed>, tier: Tier, lifted: Option<usize>) -> TierCard {
    let held = placed.map_or(Bytes(0.0), |placed| placed.run.cost.held(placed.run.placement, tier));
    let (operands, extras) = placed.map(|placed| contents(placed, tier, lifted)).unwrap_or_default();
    let over = placed.and_then(|placed| {
        Some((placed, placed.case.overflow_of(&placed.run.cost, placed.run.placement, tier)?))
    });
    let overflow = over.map(|(placed, over)| {
        let whose = if over.is_tiles && chip.is_tpu() { " on one core" } else { "" };
        format!(
            "Over by {}{whose}. {}",
            format::capacity(Bytes(over.needed.0 - over.capacity.0)),
            placed.way_out(&over)
        )
    });
    // Room is quoted in powers of 1,024, and traffic everywhere else in powers of 1,000.
    let used = match held.0 {
        0.0 => "0".into(),
        ..1000.0 => format::capacity(held),
        bytes => format!("{} ({})", format::capacity(held), format::si(bytes, "B")),
    };
    let lifted = placed
        .zip(lifted)
        .and_then(|(placed, at)| Some((placed.case.op.def.operands.get(at)?, placed.run.placement[at])));
    TierCard {
        tier: tier.name(),
        name: capitalized(chip.tier_name(tier)),
        usage: chip.capacity(tier).map_or(format!("{used} of an unknown size"), |capacity| {
            format!("{used} of {}", format::capacity(capacity))
        }),
        pools: pools(chip, tier, held),
        pool_remark: pool_remark(chip, tier, if overflow.is_some() { Bytes(0.0) } else { held }),
        overflow,
        operands,
        extras,
        target: lifted
            .filter(|(_, home)| *home != tier)
            .map(|(name, _)| format!("Move {name} to {}", chip.tier_name(tier))),
    }
}

pub fn rows(cx: &Cx, placed: Option<&Placed>, lifted: Option<usize>) -> Vec<TierRow> {
    let (chip, shown) = (cx.chip().0, tiers(cx));
    let row = |tier: Tier| TierRow {
        link: link(cx, chip, tier),
        card: shown.contains(&tier).then(|| card(chip, placed, tier, lifted)),
    };
    chip.tiers().filter(|tier| shown.contains(tier) || *tier == Tier::Disk).map(row).collect()
}
