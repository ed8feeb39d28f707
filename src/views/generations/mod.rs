//! The Generations view: a timeline of ridges, and what changes between two chips.

mod choose;
mod pair;
mod sides;
mod specs;
mod timeline;

pub use specs::SpecColumn;

use pair::PairPanel;
use roofline_app::{
    Chips, Cx, Document, Effect, LinkKeys, PerMenu, Scope, Sentence, Steady, Tip, View, by_name,
    read_keyword_or,
};
use roofline_chart::{Ink, Layout, Rect, SIDE_BY_SIDE, Scene};
use roofline_controls::{
    ChipSources, Choice, Extras, Menu, OpPanel, Place, Sort, Workings, op_panel, workings,
};
use roofline_core::keyword::Keyword;
use roofline_core::scenario::{Call, MAX_CHIPS, print_list, read_list};
use roofline_core::workload::Op;
use roofline_plot as plot;
use serde::{Deserialize, Serialize};
use sides::SidesGroup;
use specs::Specs;
use strum::{IntoStaticStr, VariantArray, VariantNames};
use ts_rs::TS;

#[derive(Default)]
pub struct Generations {
    /// The place on the timeline of the chip whose sources are open.
    sources: Option<usize>,
}

/// The precision at which the timeline takes each chip's ridge.
#[derive(Clone, Copy, Debug, Default, PartialEq, IntoStaticStr, VariantArray, VariantNames)]
#[strum(serialize_all = "lowercase")]
pub enum Ridges {
    #[default]
    Dtype,
    Fastest,
}

/// The chips that the timeline runs through.
#[derive(Clone, Copy, Debug, Default, PartialEq, IntoStaticStr, VariantArray, VariantNames)]
#[strum(serialize_all = "lowercase")]
pub enum Timeline {
    /// Oldest first. The scenario's other chips stand beside them.
    #[default]
    Tpus,
    Chips,
}

#[derive(Default)]
pub struct Params {
    timeline: Timeline,
    /// The names along a timeline of the scenario's chips, once a pair has been moved to the head of that list.
    order: Vec<String>,
    ridges: Ridges,
    /// Of the specification table.
    sort: Option<Sort<SpecColumn>>,
}

impl LinkKeys for Params {
    const KEYS: &'static [&'static str] = &["ridges", "sort", "timeline", "order"];

    fn set(&mut self, key: &str, text: Option<&str>) -> Result<(), String> {
        match key {
            "ridges" => self.ridges = read_keyword_or(text, "value of ridges", Ridges::Dtype)?,
            "timeline" => self.timeline = read_keyword_or(text, "timeline", Timeline::Tpus)?,
            "order" => {
                let calls = read_list(text.unwrap_or_default(), "chips", MAX_CHIPS)?;
                self.order = calls.into_iter().map(|call| call.name).collect();
            }
            _ => self.sort = text.map(Sort::read).transpose()?,
        }
        Ok(())
    }

    fn get(&self, key: &str) -> Option<String> {
        match key {
            "ridges" => (self.ridges != Ridges::Dtype).then(|| self.ridges.name().into()),
            "timeline" => (self.timeline != Timeline::Tpus).then(|| self.timeline.name().into()),
            "order" => (!self.order.is_empty())
                .then(|| print_list(&mut self.order.iter().map(|name| Call::named(name)), ',')),
            _ => self.sort.map(|sort| sort.to_string()),
        }
    }
}

/// A chip is given by its place on the timeline.
#[derive(Clone, Debug, Deserialize, TS)]
#[serde(rename_all = "camelCase", rename_all_fields = "camelCase")]
pub enum GenerationsMsg {
    /// Sets one side of the pair.
    Compare {
        is_later: bool,
        chip: usize,
    },
    /// The last chip picked becomes the earlier of the pair.
    CompareWith(usize),
    Step {
        is_forward: bool,
    },
    Morph,
    Ridges(
        #[serde(deserialize_with = "by_name")]
        #[ts(as = "String")]
        Ridges,
    ),
    Timeline(
        #[serde(deserialize_with = "by_name")]
        #[ts(as = "String")]
        Timeline,
    ),
    Sort(
        #[serde(deserialize_with = "by_name")]
        #[ts(as = "String")]
        SpecColumn,
    ),
    /// With no chip it closes the dialog.
    ShowSources(Option<usize>),
    AddFromGallery(usize),
}

#[derive(Clone, Debug, Serialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct GenerationsPanel {
    pub pair: Steady<PairPanel>,
    pub sides: Vec<SidesGroup>,
    pub specs: Specs,
    pub timeline: Menu,
    pub sources: Option<ChipSources>,
    pub op: Option<OpPanel>,
    pub workings: Workings,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Landmark {
    /// By its place on the timeline.
    Generation(usize),
    /// Where the two roofs cross.
    Crossing,
}

impl View for Generations {
    const ID: &'static str = "generations";
    const TITLE: &'static str = "Ridge shift";
    const HAS_TWO_CHARTS: bool = true;

    type Params = Params;
    type Msg = GenerationsMsg;
    type Panel = GenerationsPanel;
    type Subject = Landmark;

    fn scope(_: &Params, _: &Document, _: Option<&Op>) -> Scope {
        // Its table has every chip.
        Scope { chips: Chips::FirstTwo, per: PerMenu::Always, ..Scope::default() }
    }

    fn sentence(&self, params: &Params, cx: &Cx) -> Sentence {
        pair::sentence(cx, params.ridges)
    }

    fn panel(&self, params: &Params, cx: &Cx) -> GenerationsPanel {
        GenerationsPanel {
            pair: cx.steady(|| pair::panel(cx, params.ridges)),
            sides: sides::groups(cx),
            specs: specs::specs(cx, params.sort),
            timeline: Menu::new(
                params.timeline.name(),
                [Choice::new("tpus", "every TPU"), Choice::new("chips", "my chips, in their order")],
            ),
            sources: self.sources.and_then(|at| specs::sources(cx, at)),
            op: op_panel(cx, |_, _| Place::More),
            workings: workings(cx, Extras::default()),
        }
    }

    fn scene(&self, params: &Params, cx: &Cx, layout: Layout) -> Scene {
        let whole = layout.area;
        let (first, second) = if whole.width() >= SIDE_BY_SIDE {
            let middle = (whole.width() * 0.47).round();
            (Rect { x1: middle - 14.0, ..whole }, Rect { x0: middle + 14.0, ..whole })
        } else {
            let middle = (whole.height() * 0.44).round();
            (Rect { y1: middle - 6.0, ..whole }, Rect { y0: middle + 6.0, ..whole })
        };
        let mut scene = plot::draw(&pair::plan(cx), Layout { area: second, ..layout });
        scene.origins = pair::origins(cx);
        scene.marks.extend(timeline::draw(cx, params.ridges, first, layout.measure));
        scene
    }

    fn update(&mut self, params: &mut Params, msg: GenerationsMsg, cx: &Cx) -> Vec<Effect> {
        match msg {
            GenerationsMsg::Compare { is_later, chip } => {
                return choose::show(params, cx, choose::with_side(cx, is_later, chip));
            }
            GenerationsMsg::CompareWith(chip) => {
                return choose::show(params, cx, choose::after_last(cx, chip));
            }
            GenerationsMsg::Step { is_forward } => {
                return choose::show(params, cx, choose::next_pair(cx, is_forward));
            }
            GenerationsMsg::Morph => return vec![Effect::Morph],
            GenerationsMsg::AddFromGallery(at) => {
                return Vec::from_iter(
                    sides::gallery()
                        .into_iter()
                        .nth(at)
                        .map(|op| Effect::edit(|document| document.add_op(op))),
                );
            }
            GenerationsMsg::Ridges(ridges) => params.ridges = ridges,
            GenerationsMsg::Timeline(timeline) => (params.timeline, params.order) = (timeline, Vec::new()),
            GenerationsMsg::Sort(column) => {
                params.sort = Some(Sort { column, is_falling: true }.after(params.sort))
            }
            GenerationsMsg::ShowSources(chip) => self.sources = chip,
        }
        Vec::new()
    }

    fn identify(&self, params: &Params, landmark: Landmark, cx: &Cx) -> Option<Tip> {
        match landmark {
            Landmark::Generation(at) => timeline::identify(cx, params.ridges, at),
            Landmark::Crossing => Some(Tip {
                title: "The roofs cross".into(),
                ink: Ink::Text,
                lines: vec![pair::crossing(cx)?],
            }),
        }
    }

    fn pick(landmark: Landmark) -> Option<GenerationsMsg> {
        if let Landmark::Generation(at) = landmark { Some(GenerationsMsg::CompareWith(at)) } else { None }
    }
}
