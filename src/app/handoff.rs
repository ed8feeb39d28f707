//! Carrying a figure from one entry point to another, with all that can be undone.

use crate::history::History;
use crate::{App, Document};
use serde::{Deserialize, Serialize};

/// Documents as their links. An entry point that must hand over has opened no file.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Handoff {
    home: String,
    steps: Vec<String>,
    present: usize,
}

impl App {
    pub fn hand_off(&mut self) -> Handoff {
        self.finish_typing();
        let (steps, present) = self.history.steps();
        Handoff { home: self.home.to_string(), steps: steps.map(Document::to_string).collect(), present }
    }

    pub fn take_over(&mut self, Handoff { home, steps, present }: Handoff) -> Option<()> {
        let parse = |link: &String| self.registry.parse(link).ok();
        (self.home, self.history) =
            (parse(&home)?, History::of(steps.iter().map(parse).collect::<Option<_>>()?, present)?);
        self.refresh();
        Some(())
    }
}
