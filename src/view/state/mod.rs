//! Everything that a figure remembers, and the actions that change it.

mod action;
mod compare;
mod connect;
mod edit;
mod files;
mod kernels;
mod place;
mod steer;

pub use action::Action;
pub use edit::{Draft, Form};
pub use files::{File, Files};
pub use steer::Grip;

use super::{Primer, network, task::Task};
use crate::analysis::{Along, Analysis, OpAnalysis};
use crate::scenario::{Problems, Scenario, Setting, Topic, View};
use crate::workload::Op;
use std::ops::Range;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Dialog {
    ChipPicker,
    OpPicker,
    Embed,
    Export,
    /// Pasting a config or a profile, and how a profile was read.
    Paste,
    Reading,
    /// A chip's form, or a new chip's.
    Chip(Form),
    /// Every figure of one chip of the timeline, with its source.
    Sources(usize),
}

/// Why a link, an attribute or a button was refused.
#[derive(Clone, Debug, PartialEq)]
pub struct Notice {
    pub problems: Problems,
    /// The scenario text at fault, kept so that it can be mended.
    pub text: Option<String>,
}

#[derive(Clone, Debug)]
pub struct State {
    /// Always valid: bad input goes to `drafts` or `notice` and leaves this alone.
    pub scenario: Scenario,
    pub analysis: Analysis,
    /// What Reset returns to.
    home: Scenario,
    /// The op that the sentence and the form are about.
    pub selected: usize,
    pub drafts: Vec<Draft>,
    /// The value of the field being typed in, as it was before the first keystroke.
    before_typing: Option<Draft>,
    pub notice: Option<Notice>,
    pub dialog: Option<Dialog>,
    pub search: String,
    /// Shown at the handle: why the op went no further.
    pub remark: Option<String>,
    /// The operand that a tap has picked up, to be put in a tier by the next.
    pub lifted: Option<usize>,
    /// The specification table's column, and whether it runs from high to low.
    pub sort: Option<(usize, bool)>,
    /// Set when one roof should morph into the other. The screen takes it.
    pub wants_morph: bool,
    /// The two chips of the fabric that were chosen, and which of them the next tap moves.
    pub(super) ends: Option<[u32; 2]>,
    pub(super) last_end_is_next: bool,
    /// The op that the Network view added as an example, and whether it added the slice too.
    lent: Option<(Box<Op>, bool)>,
    /// The lesson and the seed that were open when another view was chosen.
    bookmark: [String; 2],
    pub files: Files,
    /// A simpler picture, in place of the view's.
    pub primer: Option<Primer>,
    pub(super) task: Option<Box<Task>>,
}

impl Default for State {
    fn default() -> Self {
        Self::new(Scenario::default())
    }
}

impl State {
    pub fn new(scenario: Scenario) -> Self {
        let mut state = Self {
            analysis: scenario.analyze(),
            home: scenario.clone(),
            scenario,
            selected: 0,
            drafts: Vec::new(),
            before_typing: None,
            notice: None,
            dialog: None,
            search: String::new(),
            remark: None,
            lifted: None,
            sort: None,
            wants_morph: false,
            ends: None,
            last_end_is_next: false,
            lent: None,
            bookmark: Default::default(),
            files: Files::default(),
            primer: None,
            task: None,
        };
        state.arrive();
        state
    }

    /// On entering a view, selects the op that it is about.
    fn arrive(&mut self) {
        match super::shown(self) {
            View::Network => self.select_for_topic(),
            // A collective has nothing to place.
            View::Memory if self.op().is_some_and(|op| op.op.def.is_collective()) => self.select(
                self.scenario.ops.iter().position(|op| !op.def.is_collective()).unwrap_or(self.selected),
            ),
            _ => {}
        }
    }

    /// What the x axis of the chart on show measures.
    pub fn along(&self) -> Along {
        if super::shown(self) == View::Network { network::along(self) } else { Along::Hbm }
    }

    /// Where an op's handle is on that axis.
    pub fn position(&self, op: &OpAnalysis) -> f64 {
        self.along().of(&op.on[self.shown_chips().start])
    }

    /// Whether the picture is of the scenario's ops.
    pub fn has_op_form(&self) -> bool {
        match super::shown(self) {
            View::Network => network::has_op(self),
            View::Model => false,
            View::Measure => self.files.kernels.is_none(),
            _ => true,
        }
    }

    pub fn op(&self) -> Option<&OpAnalysis> {
        self.analysis.ops.get(self.selected)
    }

    /// The chips that the view draws roofs for.
    pub fn shown_chips(&self) -> Range<usize> {
        let Scenario { chips, focus, .. } = &self.scenario;
        match self.scenario.view {
            View::Roofline | View::Lessons => 0..chips.len(),
            View::Generations => 0..chips.len().min(2),
            View::Network if crate::IS_FULL && network::topic(self) == Topic::Collective => 0..chips.len(),
            View::Memory | View::Network | View::Model | View::Measure => *focus..focus + 1,
        }
    }

    /// Shows a whole scenario. Returns whether it was valid.
    pub fn load(&mut self, text: &str) -> bool {
        self.withdraw();
        let outcome = Scenario::parse(text);
        let has_other_ops = outcome.as_ref().is_ok_and(|scenario| scenario.ops != self.scenario.ops);
        let is_valid = self.replace(outcome, Some(text));
        // A link says nothing of a large profile, which stays. A small one is the ops, and goes with them.
        if crate::IS_FULL && has_other_ops && self.files.kernels.is_none() {
            self.close_file();
        }
        self.arrive();
        is_valid
    }

    /// Sets some keys and keeps the rest. Reset keeps these too. Returns whether they were valid.
    pub fn configure(&mut self, settings: &[Setting]) -> bool {
        self.withdraw();
        if let Ok(home) = self.home.with(settings) {
            self.home = home;
        }
        let is_valid = self.replace(self.scenario.with(settings), None);
        self.arrive();
        is_valid
    }

    fn replace(&mut self, outcome: Result<Scenario, Problems>, text: Option<&str>) -> bool {
        match outcome {
            Ok(scenario) => {
                self.drafts.clear();
                self.before_typing = None;
                self.dialog = None;
                self.show(scenario);
            }
            Err(problems) => self.notice = Some(Notice { problems, text: text.map(String::from) }),
        }
        self.notice.is_none()
    }

    pub(super) fn refuse(&mut self, problems: Problems) {
        self.replace(Err(problems), None);
    }

    pub(super) fn show(&mut self, scenario: Scenario) {
        self.analysis = scenario.analyze();
        let picture =
            |scenario: &Scenario| (scenario.slice.unwrap_or(super::network::EXAMPLE), scenario.focus);
        if picture(&scenario) != picture(&self.scenario) {
            self.ends = None;
        }
        self.selected = self.selected.min(scenario.ops.len().saturating_sub(1));
        self.scenario = scenario;
        self.files.survey.take();
        self.notice = None;
        self.remark = None;
        self.lifted = None;
    }

    /// Applies a change unless it breaks a limit. Returns whether it did.
    fn change(&mut self, change: &dyn Fn(&mut Scenario)) -> bool {
        let mut scenario = self.scenario.clone();
        change(&mut scenario);
        // The focus follows its chip through a change of the list.
        let focused = &self.scenario.chips[self.scenario.focus];
        if scenario.chips.get(scenario.focus) != Some(focused)
            && (scenario.focus > 0 || (View::Memory..=View::Measure).contains(&scenario.view))
        {
            let moved = scenario.chips.iter().position(|chip| chip == focused);
            scenario.focus = moved.unwrap_or(scenario.focus.min(scenario.chips.len() - 1));
        }
        scenario.refit_slice();
        self.replace(scenario.checked(), None)
    }

    pub fn select(&mut self, op: usize) {
        if op != self.selected && op < self.scenario.ops.len() {
            self.selected = op;
            self.lifted = None;
            self.remark = None;
        }
    }
}
