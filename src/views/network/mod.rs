//! The Network view: the fabric of a slice, a collective, a sharded layer, and the way between slices.

mod boardfly;
mod domain;
mod fabric;
mod facts;
mod grid;
mod latency;
mod layer;
mod params;
mod path;
mod route;
mod sketch;

pub use params::Topic;
pub use sketch::End;

use facts::BoardflyFacts;
use params::{EXAMPLE, Params};
use path::PathPanel;
use roofline_app::{
    Chips, Cx, Document, Effect, OpSteering, PerMenu, Scope, Sentence, Sheet, SliceMenu, Steady, Steering,
    Tasks, Tip, View, by_name,
};
use roofline_chart::{Ink, Layout, Scene};
use roofline_controls::{
    Choice, Extras, Facts, Field, Menu, OpPanel, Place, Times, Workings, focus_menu, key_field, op_panel,
    times, workings,
};
use roofline_core::analysis::Along;
use roofline_core::hardware::Wire;
use roofline_core::keyword::Keyword;
use roofline_core::scenario::built_in_ops;
use roofline_core::workload::{Op, Shard};
use roofline_plot as plot;
use roofline_plot::Plan;
use route::{EndsForm, RoutePanel};
use serde::{Deserialize, Serialize};
use ts_rs::TS;

const COLLECTIVE: &str = "all_gather(bytes=32MiB)";
const LAYER: &str = "matmul(m=32768,k=8192,n=32768,shard=data,name=layer)";

#[derive(Default)]
pub struct Network {
    /// Which end of the path the next tap moves.
    moves_last_end: bool,
}

#[derive(Clone, Debug, Deserialize, TS)]
#[serde(rename_all = "camelCase", rename_all_fields = "camelCase")]
pub enum NetworkMsg {
    Topic(
        #[serde(deserialize_with = "by_name")]
        #[ts(as = "String")]
        Topic,
    ),
    Shard(
        #[serde(deserialize_with = "by_name")]
        #[ts(as = "String")]
        Shard,
    ),
    ChooseEnd {
        end: End,
        chip: u32,
    },
    /// The key is `a` or `b`.
    EndField {
        key: String,
        text: String,
    },
}

#[derive(Clone, Debug, Serialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct NetworkPanel {
    pub ink: Ink,
    pub topics: Menu,
    pub focus: Option<Menu>,
    pub slice: Steady<[Field; 2]>,
    pub shards: Option<Menu>,
    pub fabric: Option<FabricPanel>,
    pub path: Option<PathPanel>,
    pub op: Option<OpPanel>,
    pub times: Option<Times>,
    pub workings: Workings,
}

#[derive(Clone, Debug, Serialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct FabricPanel {
    pub boardfly: Option<BoardflyFacts>,
    pub facts: Facts,
    pub route: RoutePanel,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum OnNetwork {
    /// Its roof.
    Wire(Wire),
    /// A chip of the fabric.
    Node { chip: u32, end: End },
}

impl View for Network {
    const ID: &'static str = "network";
    const TITLE: &'static str = "Network";
    const TASKS: Tasks = Tasks::Dragged;
    /// The example layer is data-parallel unless one of these says otherwise.
    const EXAMPLES: &'static [&'static str] = &["fsdp", "tensor"];

    type Params = Params;
    type Msg = NetworkMsg;
    type Panel = NetworkPanel;
    type Subject = OnNetwork;

    fn scope(params: &Params, _: &Document, op: Option<&Op>) -> Scope {
        let topic = params.topic(op);
        Scope {
            chips: if topic == Topic::Collective { Chips::All } else { Chips::Focused },
            has_ops: topic.has_op(),
            offers_dtype: topic.has_op(),
            per: PerMenu::WhenSet,
            slice: if topic == Topic::Fabric {
                SliceMenu::OrExample(EXAMPLE.chips())
            } else {
                SliceMenu::OrOneChip
            },
            ..Scope::default()
        }
    }

    fn suits(params: &Params, op: &Op) -> bool {
        params.topic(Some(op)).shows(op)
    }

    /// An op that the topic can show, with a slice to run on.
    fn example(params: &Params, document: &Document) -> Option<Document> {
        let topic = Some(params.topic)
            .filter(|topic| topic.has_op() && !document.scenario.ops.iter().any(|op| topic.shows(op)))?;
        let mut example = document.clone();
        let mut op = built_in_ops(if topic == Topic::Layer { LAYER } else { COLLECTIVE }).pop()?;
        layer::set_shard(&mut op, document.example.and_then(Shard::named).unwrap_or(Shard::None));
        example.scenario.ops.push(op);
        example.scenario.slice.get_or_insert(EXAMPLE);
        Some(example)
    }

    fn sentence(&self, params: &Params, cx: &Cx) -> Sentence {
        match params.topic(cx.subject_op()) {
            Topic::Collective => latency::sentence(cx),
            Topic::Layer => layer::sentence(cx),
            Topic::Path => path::sentence(cx),
            _ => route::sentence(cx, params),
        }
    }

    fn panel(&self, params: &Params, cx: &Cx) -> NetworkPanel {
        let topic = params.topic(cx.subject_op());
        let topics = [
            (Topic::Fabric, "Fabric"),
            (Topic::Collective, "Collectives"),
            (Topic::Layer, "Sharded layer"),
            (Topic::Path, "Between slices"),
        ];
        let shards = [(Shard::Data, "Data"), (Shard::Fsdp, "Fully sharded"), (Shard::Tensor, "Tensor")];
        let shard = topic.op(cx).and_then(|op| op.op.shard()).map_or("", Keyword::name);
        let no_slice =
            if topic == Topic::Fabric { format!("{EXAMPLE} (example)") } else { "one chip".into() };
        NetworkPanel {
            ink: cx.chip().1,
            topics: Menu::new(topic.name(), topics.map(|(topic, label)| Choice::new(topic.name(), label))),
            focus: focus_menu(cx).filter(|_| topic != Topic::Collective),
            slice: cx.steady(|| {
                [
                    key_field(cx, "slice", "Shape, or number of chips", &no_slice),
                    key_field(cx, "slices", "Slices", "1"),
                ]
            }),
            shards: (topic == Topic::Layer)
                .then(|| Menu::new(shard, shards.map(|(shard, label)| Choice::new(shard.name(), label)))),
            fabric: (topic == Topic::Fabric).then(|| FabricPanel {
                boardfly: facts::boardfly(cx),
                facts: facts::table(cx),
                route: route::panel(cx, params),
            }),
            path: (topic == Topic::Path).then(|| path::remarks(cx)),
            op: op_panel(cx, |_, _| Place::More),
            times: topic.op(cx).and_then(|_| times(cx)),
            workings: workings(cx, Extras { has_network: true, ..Extras::default() }),
        }
    }

    fn plan(params: &Params, cx: &Cx) -> Option<Plan> {
        match params.topic(cx.subject_op()) {
            Topic::Collective => Some(latency::plan(cx)),
            Topic::Layer => Some(layer::plan(cx)),
            _ => None,
        }
    }

    fn scene(&self, params: &Params, cx: &Cx, layout: Layout) -> Scene {
        let marks = match (Self::plan(params, cx), params.topic) {
            (Some(plan), _) => return plot::draw(&plan, layout),
            (None, Topic::Path) => path::draw(cx, layout.area, layout.measure),
            (None, _) => fabric::draw(cx, params.ends(cx.chip().0), layout),
        };
        Scene { size: layout.area.size(), marks, ..Scene::default() }
    }

    fn update(&mut self, params: &mut Params, msg: NetworkMsg, cx: &Cx) -> Vec<Effect> {
        let mut ends = params.ends(cx.chip().0);
        match msg {
            NetworkMsg::Topic(topic) => params.topic = topic,
            NetworkMsg::Shard(shard) if cx.is_example => return vec![Effect::Example(Some(shard.name()))],
            NetworkMsg::Shard(shard) => {
                params.topic = Topic::Layer;
                return vec![Effect::edit_op(move |op| layer::set_shard(op, shard))];
            }
            NetworkMsg::ChooseEnd { end, chip } => {
                let moves_last = end == End::To || end == End::Next && self.moves_last_end;
                ends[usize::from(moves_last)] = chip;
                (params.ends, self.moves_last_end) = (Some(ends), !moves_last);
            }
            NetworkMsg::EndField { key, text } => {
                return vec![Effect::Type { form: Box::new(EndsForm(ends)), key, text }];
            }
        }
        Vec::new()
    }

    fn steering(params: &Params, cx: &Cx) -> Box<dyn Steering> {
        let along =
            if params.topic(cx.subject_op()) == Topic::Collective { Along::Size } else { Along::Network };
        Box::new(OpSteering { along, speaks_for_each_op: false })
    }

    fn identify(&self, params: &Params, subject: OnNetwork, cx: &Cx) -> Option<Tip> {
        Some(match subject {
            OnNetwork::Wire(wire) => layer::identify(cx, wire),
            OnNetwork::Node { chip, .. } => route::identify(cx, params, chip),
        })
    }

    fn pick(subject: OnNetwork) -> Option<NetworkMsg> {
        if let OnNetwork::Node { chip, end } = subject {
            Some(NetworkMsg::ChooseEnd { end, chip })
        } else {
            None
        }
    }

    fn sheet(&self, params: &Params, cx: &Cx) -> Option<Sheet> {
        match params.topic(cx.subject_op()) {
            Topic::Fabric => Some(facts::sheet(cx)),
            Topic::Path => Some(path::sheet(cx)),
            _ => None,
        }
    }

    /// An example that was only looked at leaves nothing in the link.
    fn leave(&mut self, params: &mut Params, document: &Document) {
        if Self::example(params, document).is_some() {
            params.topic = Topic::Auto;
        }
    }
}
