//! What a placement costs, and what a better one would, in words.

use super::fusion::{totals, with_fusion};
use super::placed::{Placed, WORTHWHILE};
use roofline_app::{Cx, Sentence, capitalized, describe};
use roofline_chart::Ink;
use roofline_core::analysis::{AUTO_SRAM_SHARE, Limiter, Run};
use roofline_core::hardware::Tier;
use roofline_core::keyword::Keyword;
use roofline_core::units::{Bytes, Seconds, format};
use serde::Serialize;
use ts_rs::TS;

impl Placed<'_> {
    /// "x and w", by the names that the diagram uses.
    pub fn names(&self, operands: &[usize]) -> String {
        format::list(
            &operands.iter().map(|&at| self.case.op.def.operands[at].name).collect::<Vec<_>>(),
            "and",
        )
    }

    /// "w in VMEM", for each tier but HBM that holds something. `aside` goes before a tier that is on chip.
    fn whereabouts(&self, run: &Run, aside: &str) -> String {
        let part = |(tier, operands): (Tier, Vec<usize>)| {
            format!(
                "{} {}{}",
                self.names(&operands),
                if tier < Tier::Hbm { aside } else { "" },
                self.in_tier(tier)
            )
        };
        let parts: Vec<_> = self.away(run).into_iter().map(part).collect();
        if parts.is_empty() { format!("everything in {}", self.chip.memory_name()) } else { parts.join(", ") }
    }

    /// Each tier but HBM that holds something, with its operands.
    fn away(&self, run: &Run) -> Vec<(Tier, Vec<usize>)> {
        let others = self.chip.tiers().filter(|&tier| tier != Tier::Hbm);
        others
            .map(|tier| (tier, self.operands_in(run, tier)))
            .filter(|(_, operands)| !operands.is_empty())
            .collect()
    }

    fn in_tier(&self, tier: Tier) -> String {
        format!("{} {}", if tier == Tier::Disk { "on" } else { "in" }, self.chip.tier_name(tier))
    }

    /// Its whereabouts, saying what the operand is where only one is away.
    fn whereabouts_in_words(&self) -> String {
        if let [(tier, operands)] = &self.away(self.run)[..]
            && let [at] = operands[..]
        {
            let meaning = self.case.op.def.operands[at].meaning;
            return format!("its {meaning} ({}) {}", self.names(operands), self.in_tier(*tier));
        }
        self.whereabouts(self.run, "")
    }

    fn best(&self) -> Run {
        let mut op = self.case.op.clone();
        op.set_all_auto();
        self.case.with_op(&op).run()
    }
}

pub fn sentence(cx: &Cx) -> Sentence {
    let mut sentence = Sentence::default();
    let Some(placed) = Placed::of(cx) else {
        sentence.plain(
            "Each tier has a roof of its own. Add an op with operands, such as a matmul, to place them.",
        );
        return sentence;
    };
    let Placed { chip, run, ink, .. } = placed;
    let phrase = describe::op_phrase(placed.case.op);
    let Some(timing) = run.timing else {
        let dtype = placed.case.op.dtype.unwrap_or(cx.scenario.dtype);
        sentence.plain(&format!("There is no known {} peak for {}.", dtype.name(), chip.short_name));
        return sentence;
    };
    if let Some(over) = placed.case.overflow(&run.cost, run.placement) {
        let (holder, excess) = (over.holder(chip), Bytes(over.needed.0 - over.capacity.0));
        sentence.plain("On ").strong(&describe::chip(chip), ink).plain(&format!(" {phrase} "));
        sentence.strong(
            &format!("overflows {holder}{} by {}", chip.tier_name(over.tier), format::capacity(excess)),
            Ink::Warning,
        );
        sentence.plain(&format!(". {}", placed.way_out(&over)));
        return sentence;
    }
    let is_fused = run.cost.on_chip.moved().0 > 0.0;
    let lead = match placed.whereabouts_in_words() {
        places if !is_fused => format!("With {places}"),
        _ if run.placement == [Tier::Hbm; 3] => "Fused".into(),
        places => format!("Fused, with {places}"),
    };
    sentence.plain(&format!("{lead}, {phrase} is ")).strong(&describe::verdict(chip, run), Ink::Text);
    sentence.plain(" on ").strong(&describe::chip(chip), ink);
    sentence.plain(&format!(": {}.", describe::time(run.claim(chip), timing.seconds)));
    if let Some([apart, fused]) = totals(cx).filter(|_| is_fused) {
        sentence.plain(" All the ops take ").strong(&format::seconds(fused.seconds), Ink::Text);
        sentence.plain(&format!(", against {} apart.", format::seconds(apart.seconds)));
    }
    sentence.plain(&match run.split_tier(chip) {
        _ if run.doubt(chip).is_some() => describe::caveat(chip, placed.case.op, run),
        Some(tier) => format!(
            " That fits only if it is split over {} pools of {}.",
            chip.pools(tier),
            chip.tier_name(tier)
        ),
        None if is_fused => String::new(),
        None => improvement(&placed, timing.seconds),
    });
    sentence.plain(&describe::provisional([(chip, timing.engine)].into_iter()));
    sentence
}

/// What would take less than `now`: fusing an unfused attention, or else the best placement.
fn improvement(placed: &Placed, now: Seconds) -> String {
    let gain = |run: &Run| run.timing.filter(|_| run.fits).map_or(1.0, |timing| now.0 / timing.seconds.0);
    let time = |run: &Run| run.timing.map_or(String::new(), |timing| format::seconds(timing.seconds));
    let (best, fused) = (placed.best(), placed.case.with_op(&with_fusion(placed.case.op, true)).run());
    match gain(&best) {
        moved if gain(&fused) > moved.max(WORTHWHILE) => format!(" Fused, it could take {}.", time(&fused)),
        moved if moved > WORTHWHILE => {
            format!(" With {} it could take {}.", placed.whereabouts(&best, "already "), time(&best))
        }
        moved if moved > 1.0 => " No placement that fits gains even 1%.".into(),
        _ if placed.run.is_compute_bound() => " No placement is faster.".into(),
        // The hardware's choice is of one level for all, which a split can beat.
        _ if placed.chip.serves_from_cache() => String::new(),
        _ => " No placement that fits is faster.".into(),
    }
}

/// What `auto` chose, and why. `before` is how the op ran until the search, if that was just now.
fn reason(placed: &Placed, before: Option<&Run>) -> Option<String> {
    let Placed { chip, run, case, .. } = placed;
    let in_hbm = case.cold().run_placed(case.cost(), case.homes());
    let timing = run.timing.filter(|_| case.op.has_auto())?;
    let (sram, time) = (chip.tier_name(Tier::Sram), format::seconds(timing.seconds));
    let memory = chip.memory_name();
    if !run.fits {
        return Some(format!("No placement fits, so the operands stay in {memory}."));
    }
    if case.is_cached && run.placement.iter().all(|&tier| tier <= Tier::Hbm) {
        return Some(format!(
            "The hardware chooses the smallest level that holds it all, which is {}: {time}.",
            chip.tier_name(run.source())
        ));
    }
    let moved = before.and_then(|before| {
        Some((placed.moves(before.placement, run.placement), before.timing?, before.fits))
    });
    let choice = if let Some((moves, before, fitted)) = moved {
        match (moves.is_empty(), fitted) {
            (true, _) => "Nothing needs to move.".into(),
            (_, true) => {
                format!("Moving {moves} took it from {} to {time}.", format::seconds(before.seconds))
            }
            _ => format!("Moving {moves} made it fit: {time}."),
        }
    } else if !in_hbm.fits {
        format!(
            "{} cannot hold everything. The fastest that fits has {}: {time}.",
            capitalized(memory),
            placed.whereabouts(run, "")
        )
    } else if run.placement != in_hbm.placement {
        format!(
            "With {} it takes {time}, against {} from {memory}.",
            placed.whereabouts(run, ""),
            format::seconds(in_hbm.timing?.seconds)
        )
    } else {
        format!("It is fastest with everything in {memory}: {time}.")
    };
    let limit = match (timing.limiter, chip.capacity(Tier::Sram)) {
        (Limiter::Unit(_), _) => "It is compute-bound, so moving more would gain nothing.".into(),
        (Limiter::Network(_), _) => "It is network-bound, so moving more would gain nothing.".into(),
        (Limiter::Link(Tier::Sram), _) => format!("It is bound by {sram}, and no tier is nearer."),
        (_, Some(capacity)) => {
            let room = format::capacity(Bytes(capacity.0 * AUTO_SRAM_SHARE));
            format!(
                "Nothing more that would help fits in {room} of {sram}: a quarter is kept free for buffers."
            )
        }
        (_, None) => format!("The size of {sram} is unknown, so nothing is put there."),
    };
    Some(format!("{choice} {limit}"))
}

/// What the time leaves out for operands in SRAM.
fn residency(placed: &Placed) -> Option<String> {
    let (chip, cost) = (placed.chip, &placed.run.cost);
    let cache = if placed.run.source() < Tier::Hbm { placed.run.source() } else { Tier::Sram };
    let resident = placed.operands_in(placed.run, cache);
    let (sram, memory) = (chip.tier_name(cache), chip.memory_name());
    let mut parts = Vec::new();
    for is_input in [true, false] {
        let operands = resident
            .iter()
            .copied()
            .filter(|&at| (cost.operands[at].read.0 > 0.0) == is_input)
            .collect::<Vec<_>>();
        let bytes = operands.iter().fold(Bytes(0.0), |sum, &at| sum + cost.operands[at].held);
        let (names, time) = (placed.names(&operands), format::seconds(bytes / chip.bandwidth()));
        let (is, it) = if operands.len() > 1 { ("are", "them") } else { ("is", "it") };
        parts.extend((!operands.is_empty()).then(|| match is_input {
            true => format!(
                "this assumes that {names} {is} already in {sram}. Loading {it} once from {memory} costs {time}."
            ),
            false => format!("writing {names} back to {memory} would cost {time}."),
        }));
    }
    (!parts.is_empty()).then(|| parts.iter().map(|part| capitalized(part)).collect::<Vec<_>>().join(" "))
}

#[derive(Clone, Debug, Serialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct PlacementAdvice {
    pub reason: Option<String>,
    pub residency: Option<String>,
    pub offers_example: bool,
    /// Of the button that sets every operand to `auto`.
    pub search_label: &'static str,
}

pub fn placement(placed: &Placed, before: Option<&Run>) -> PlacementAdvice {
    // With nothing to gain here, offer an op for which placement is the whole story.
    let is_dull = placed.run.is_compute_bound()
        && placed.run.placement == [Tier::Hbm; 3]
        && placed.cx.scenario.ops.len() == 1
        && !placed.cx.is_example;
    PlacementAdvice {
        reason: reason(placed, before),
        residency: residency(placed),
        offers_example: is_dull,
        search_label: if placed.chip.serves_from_cache() {
            "Let the hardware choose"
        } else {
            "Find the best placement"
        },
    }
}
