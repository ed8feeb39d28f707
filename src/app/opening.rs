//! Putting another document on show: by a tab, a link, an author's attributes or Reset.

use crate::{App, Document, Notice, Refusal};
use roofline_core::scenario::{Setting, read_link};
use serde::Serialize;
use ts_rs::TS;

#[derive(Clone, Copy, Debug, PartialEq, Serialize, TS)]
#[serde(rename_all = "camelCase")]
pub enum Answer {
    Accepted,
    /// The notice says why.
    Refused,
    /// Ask again in an entry point that has every view.
    NeedsView,
}

impl App {
    /// The reader's document as it would be after a press on a view's tab.
    pub(crate) fn in_view(&mut self, id: &'static str) -> Document {
        let mut document = self.own_selection();
        self.registry.view_mut(&document).leave(&mut document);
        document.example = None;
        if std::mem::replace(&mut document.view, id) != id {
            self.registry.view_mut(&document).arrive(&mut document);
        }
        self.registry.reselected(document)
    }

    /// With the example that its view opens on, if there is one.
    fn opened(&self, mut document: Document) -> Document {
        let name = self
            .registry
            .view(&document)
            .opening(&document)
            .filter(|_| !self.declined.contains(&document.view));
        if document.example.is_none() && name.is_some() {
            (document.example, document.selected) = (name, None);
        }
        document
    }

    /// Goes to a view, and then sets some keys, as one step.
    pub fn show(&mut self, id: &str, settings: &[Setting]) -> Answer {
        let Some(id) = self.registry.tabs().iter().map(|tab| tab.id).find(|&known| known == id) else {
            return Answer::Refused;
        };
        self.begin_step();
        if self.registry.find(id).is_none() {
            // The tab and the link answer at once, while the view's code is on its way.
            let mut document = self.own_selection();
            document.view = id;
            _ = settings.is_empty().then(|| self.store(document));
            return Answer::NeedsView;
        }
        let document = self.in_view(id);
        let document = self.opened(document);
        self.wants_morph = true;
        self.turn_to(self.registry.amended(document, settings), None)
    }

    /// Goes back to what the page or the author opened with, in the view on show.
    pub fn reset(&mut self) {
        self.begin_step();
        let mut home = self.home.clone();
        if std::mem::replace(&mut home.view, self.document().view) != home.view {
            home.example = None;
            home = self.opened(home);
        }
        self.turn_to(Ok(home), None);
    }

    /// Puts another document in place of the present one, within the step under way.
    pub fn turn_to(&mut self, outcome: Result<Document, Refusal>, text: Option<&str>) -> Answer {
        match outcome.and_then(|document| Ok(self.store(document)?)) {
            Ok(()) => {
                self.forget();
                Answer::Accepted
            }
            Err(Refusal::Problems(problems)) => {
                self.notice = Some(Notice { problems, text: text.map(String::from) });
                Answer::Refused
            }
            Err(Refusal::NeedsView) => Answer::NeedsView,
        }
    }

    pub(crate) fn forget(&mut self) {
        self.drafts.clear();
        self.registry.views_mut().for_each(|view| view.forget());
    }

    /// Opens a link that the reader has typed, which is a step like any other.
    pub fn mend(&mut self, text: &str) -> Answer {
        self.begin_step();
        self.turn_to(self.registry.parse(text).map(|document| self.with_its_dataset(document)), Some(text))
    }

    /// Opens a link from the page or its author. Unless it is the one on show, there is then nothing to undo.
    pub fn load(&mut self, text: &str) -> Answer {
        // A link that only names a view is a press on its tab.
        let is_tab = read_link(text, &self.registry.keys())
            .is_ok_and(|keys| matches!(&keys[..], [(key, _)] if key == "view"));
        let outcome = self.registry.parse(text).map(|document| self.with_its_dataset(document));
        self.open(outcome.map(|document| if is_tab { self.opened(document) } else { document }), Some(text))
    }

    /// Sets some keys and keeps the rest, as an author's attributes do. Reset keeps these too.
    pub fn configure(&mut self, settings: &[Setting]) -> Answer {
        let base = self.lens.as_ref().and_then(|lens| lens.posed()).unwrap_or(self.document());
        let mut base = base.clone();
        // An author who gives ops wants to see them.
        base.example.take_if(|_| settings.iter().any(|(key, _)| key == "ops"));
        let outcome = self.registry.amended(base, settings);
        if outcome != Err(Refusal::NeedsView)
            && let Ok(home) = self.registry.amended(self.home.clone(), settings)
        {
            self.home = home;
        }
        self.open(outcome, None)
    }

    fn open(&mut self, outcome: Result<Document, Refusal>, text: Option<&str>) -> Answer {
        if outcome == Err(Refusal::NeedsView) {
            return Answer::NeedsView;
        }
        self.begin_step();
        self.look_through(None, None);
        let is_new = outcome.as_ref().is_ok_and(|document| document != self.document());
        let answer = self.turn_to(outcome, text);
        if is_new {
            self.history.restart(self.document().clone());
        }
        answer
    }

    /// Shows the reader's own ops, now and when this view is next opened.
    pub fn decline_example(&mut self) {
        self.begin_step();
        self.declined.push(self.document().view);
        self.lay_example(None);
    }
}
