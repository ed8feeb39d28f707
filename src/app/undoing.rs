//! Going back and forth through the reader's steps.

use crate::history::History;
use crate::{App, Document};

impl App {
    /// A task has its own way back.
    fn is_posed(&self) -> bool {
        self.lens.as_ref().is_some_and(|lens| lens.posed().is_some())
    }

    pub fn can_undo(&self) -> bool {
        !self.is_posed() && self.history.can_undo()
    }

    pub fn can_redo(&self) -> bool {
        !self.is_posed() && self.history.can_redo()
    }

    pub fn undo(&mut self) {
        // A wrong entry takes itself back, and must not take the step before it along.
        let step = if self.finish_typing() { History::end_step } else { History::undo };
        self.travel(step);
    }

    pub fn redo(&mut self) {
        self.travel(History::redo);
    }

    fn travel(&mut self, step: fn(&mut History<Document>)) {
        if !self.is_posed() {
            self.begin_step();
            step(&mut self.history);
            self.notice = None;
            self.forget();
            self.refresh();
        }
    }

    /// Takes back the step under way, which found `start` on screen.
    pub(crate) fn cancel_step(&mut self, start: Document) {
        self.history.cancel_step();
        if let Some(stand_in) = &mut self.stand_in {
            stand_in.document = start;
        }
        self.refresh();
    }
}
