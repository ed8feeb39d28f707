//! One figure's state, and the one way in which it changes.

use crate::erased::{Reply, reply};
use crate::example::settle;
use crate::files::Shelf;
use crate::history::History;
use crate::{
    AnyView, Chips, Cx, Document, Drafts, Effect, Job, Lens, Registry, Sentence, Shown, StandIn, View,
};
use roofline_chart::{Layout, Scene, Subject};
use roofline_core::scenario::{MAX_TEXT, Problems, for_sharing, print_link};
use std::cell::OnceCell;

/// Why a link, an attribute or a button was refused.
#[derive(Clone, Debug, PartialEq)]
pub struct Notice {
    pub problems: Problems,
    /// The scenario text at fault, kept so that it can be mended.
    pub text: Option<String>,
}

pub struct App {
    pub(crate) registry: Registry,
    /// Its documents are always valid. Bad input goes to `drafts` or `notice`.
    pub(crate) history: History<Document>,
    /// What Reset returns to.
    pub(crate) home: Document,
    pub(crate) shelf: Shelf,
    shown: Shown,
    /// Printed when it is asked for, which most moves of a drag never do.
    link: OnceCell<String>,
    /// Whether the link was far inside its limit when that was last checked.
    has_room: bool,
    pub(crate) is_steering: bool,
    /// The reader's own choice of op, for when an example's ops are gone again.
    own_selected: Option<usize>,
    /// The views whose opening example the reader has put away.
    pub(crate) declined: Vec<&'static str>,
    pub(crate) lens: Option<Box<dyn Lens>>,
    pub(crate) stand_in: Option<StandIn>,
    pub drafts: Drafts,
    pub notice: Option<Notice>,
    /// Shown at the handle: why it went no further.
    pub remark: Option<String>,
    /// See [`Cx::can_wait`].
    pub can_wait: bool,
    pub(crate) is_mid_drag: bool,
    pub(crate) wants_morph: bool,
    pub(crate) wants_cut: bool,
    /// Whether the next change is to be slow enough for a room to follow.
    pub wants_slow_easing: bool,
}

impl App {
    pub fn new(registry: Registry, document: Document) -> Self {
        let mut history = History::default();
        history.restart(document.clone());
        Self {
            shown: Shown::new(registry.view(&document), &document),
            link: OnceCell::new(),
            has_room: false,
            is_steering: false,
            own_selected: None,
            declined: Vec::new(),
            registry,
            history,
            home: document,
            shelf: Shelf::default(),
            lens: None,
            stand_in: None,
            drafts: Drafts::default(),
            notice: None,
            remark: None,
            can_wait: false,
            is_mid_drag: false,
            wants_morph: false,
            wants_cut: false,
            wants_slow_easing: false,
        }
    }

    pub fn registry(&self) -> &Registry {
        &self.registry
    }

    /// The reader's own, with no example and no stand-in.
    pub fn document(&self) -> &Document {
        self.history.present()
    }

    pub fn link(&self) -> &str {
        self.link.get_or_init(|| self.document().to_string())
    }

    /// The link to pass on, which holds only what is on screen.
    pub fn shared_link(&self) -> String {
        let mut settings = self.document().settings();
        // By its tab, since the view's code may still be on its way.
        let tab = self.registry.tabs().iter().find(|tab| tab.id == self.document().view);
        if let Some(tab) = tab.filter(|tab| !tab.has_picture) {
            settings.retain(|(key, _)| *key == "view" || tab.keys.contains(key));
            settings
                .iter_mut()
                .filter(|(key, _)| Some(*key) == tab.own_chips)
                .for_each(|(key, _)| *key = "chips");
        }
        for_sharing(&print_link(&settings))
    }

    pub fn shown(&self) -> &Shown {
        &self.shown
    }

    pub fn view(&self) -> &dyn AnyView {
        self.registry.view(self.document())
    }

    pub fn cx(&self) -> Cx<'_> {
        let mut cx = self.shown.cx();
        (cx.drafts, cx.is_concealed, cx.is_mid_drag) =
            (self.drafts.all(), self.stand_in.is_some(), self.is_mid_drag);
        cx.can_wait = self.can_wait;
        cx
    }

    pub fn scene(&self, layout: Layout) -> Scene {
        self.scene_of(&self.cx(), layout)
    }

    /// With no handles: each op is named in their place.
    pub fn still(&self, layout: Layout) -> Scene {
        let mut cx = self.cx();
        (cx.is_still, cx.can_wait) = (true, false);
        self.scene_of(&cx, layout)
    }

    fn scene_of(&self, cx: &Cx, layout: Layout) -> Scene {
        let view = self.view();
        let mut scene =
            self.lens.as_ref().map_or_else(|| view.scene(cx, layout), |lens| lens.scene(view, cx, layout));
        if !cx.has_handles() {
            scene.replace_handles_by_words(layout.measure);
        }
        scene
    }

    pub(crate) fn riders(&self, layout: Layout) -> Option<Scene> {
        self.lens.is_none().then(|| self.view().riders(&self.cx(), layout))?
    }

    pub fn sentence(&self) -> Sentence {
        let (view, cx) = (self.view(), self.cx());
        self.lens.as_ref().map_or_else(|| view.sentence(&cx), |lens| lens.sentence(view, &cx))
    }

    /// `None` unless `V` is on show.
    pub fn panel<V: View>(&self) -> Option<V::Panel> {
        Some(self.registry.typed::<V>(self.document())?.panel(&self.shown.document.params::<V>(), &self.cx()))
    }

    /// A view that is not on show takes no messages.
    pub fn send<V: View>(&mut self, msg: V::Msg) -> Option<Job> {
        let reply = reply(self.registry.typed_mut::<V>(self.history.present())?, msg, &self.shown.cx());
        self.obey(reply)
    }

    pub(crate) fn pick(&mut self, subject: &Subject) {
        if let Some(reply) = self.registry.view_mut(self.history.present()).pick(subject, &self.shown.cx()) {
            self.obey(reply);
        }
    }

    fn obey(&mut self, Reply { changed, keys, effects }: Reply) -> Option<Job> {
        if !changed.is_empty()
            || effects.iter().any(|effect| matches!(effect, Effect::Edit(_) | Effect::Example(_)))
        {
            self.begin_step();
        }
        if !changed.is_empty() && self.stand_in.is_none() {
            let mut document = self.own_selection();
            document.replace_keys(&changed, keys);
            // If the example stays, so does a choice among its ops.
            if self.cx().is_example && self.view().example(&document).is_some() {
                document.selected = self.document().selected;
            }
            let outcome = self.store(self.registry.reselected(document));
            self.conclude(outcome);
        }
        let mut job = None;
        for effect in effects {
            match effect {
                Effect::Edit(change) => _ = self.continue_edit(change),
                Effect::Type { form, key, text } => self.type_into(form.as_ref(), &key, &text),
                Effect::Example(name) => self.lay_example(name),
                Effect::Refuse(problems) => self.refuse(problems),
                Effect::Morph => self.wants_morph = true,
                Effect::Cut => self.wants_cut = true,
                Effect::Start(started) => job = Some(started),
            }
        }
        job
    }

    pub(crate) fn lay_example(&mut self, name: Option<&'static str>) {
        let mut document = self.own_selection();
        document.example = name;
        document.selected.take_if(|_| name.is_some());
        let outcome = self.store(document);
        self.conclude(outcome);
    }

    /// Whatever changes next is undone apart from what came before.
    pub fn begin_step(&mut self) {
        self.finish_typing();
        self.history.end_step();
    }

    /// Changes what is on screen, as one step, unless that breaks a limit. Returns whether it did.
    pub fn edit(&mut self, change: impl FnOnce(&mut Document) + 'static) -> bool {
        self.begin_step();
        self.continue_edit(Box::new(change))
    }

    fn continue_edit(&mut self, change: Box<dyn FnOnce(&mut Document)>) -> bool {
        let (before, mut edited) = (&self.shown.document, self.shown.document.clone());
        change(&mut edited);
        if edited.scenario != before.scenario {
            self.drafts.clear();
        }
        if edited.scenario.chips != before.scenario.chips {
            // The focus follows its chip through a change of the list.
            if edited.focus == before.focus && (before.focus > 0 || self.cx().scope.chips == Chips::Focused) {
                let (chips, focused) = (&edited.scenario.chips, &before.scenario.chips[before.focus]);
                let moved = chips.iter().position(|chip| chip == focused);
                edited.focus =
                    moved.filter(|_| chips.get(edited.focus) != Some(focused)).unwrap_or(edited.focus);
            }
            edited.scenario.refit_slice();
            edited.scenario.follow_chips(&before.scenario);
        }
        let outcome = self.revise(edited);
        self.conclude(outcome)
    }

    /// Takes an edited copy of what is on screen, within the step under way.
    pub(crate) fn revise(&mut self, edited: Document) -> Result<(), Problems> {
        if let Some(stand_in) = &mut self.stand_in {
            stand_in.document = edited;
            self.refresh();
            return Ok(());
        }
        self.store(settle(self.view(), self.document(), &self.shown.document, edited))
    }

    pub(crate) fn store(&mut self, mut document: Document) -> Result<(), Problems> {
        document.scenario.follow_ops(&self.document().scenario.ops);
        let mut document = self.registry.tidied(document);
        // A move changes a number or two, which cannot take such a link past its limit.
        if self.is_steering && self.has_room {
            document.scenario = document.scenario.checked()?;
            self.link.take();
        } else {
            let link;
            (document, link) = document.checked_with_link()?;
            (self.has_room, self.link) = (link.len() < MAX_TEXT / 2, link.into());
        }
        self.history.set(document);
        self.notice = None;
        self.show_present();
        Ok(())
    }

    pub(crate) fn refresh(&mut self) {
        (self.link, self.has_room) = (OnceCell::new(), false);
        self.show_present();
    }

    fn show_present(&mut self) {
        let document = self.history.present();
        self.shown.show(self.registry.view(document), document, self.stand_in.as_ref());
        if self.shown.document.scenario.ops == document.scenario.ops {
            self.own_selected = document.selected;
        }
        self.remark = None;
    }

    pub fn refuse(&mut self, problems: Problems) {
        self.notice = Some(Notice { problems, text: None });
    }

    fn conclude(&mut self, outcome: Result<(), Problems>) -> bool {
        outcome.map_err(|problems| self.refuse(problems)).is_ok()
    }

    pub fn select(&mut self, op: usize) {
        if op != self.cx().selected && op < self.shown.analysis.ops.len() {
            self.edit(move |document| document.selected = Some(op));
        }
    }

    /// The reader's document with the op on screen selected, unless that is an example's.
    pub(crate) fn own_selection(&self) -> Document {
        let (mut document, cx) = (self.document().clone(), self.cx());
        let is_own = document.scenario.ops.get(cx.selected) == cx.scenario.ops.get(cx.selected);
        document.selected = if is_own { Some(cx.selected) } else { self.own_selected };
        document
    }

    /// With no lens, a task ends and its document comes back.
    pub fn look_through(&mut self, lens: Option<Box<dyn Lens>>, stand_in: Option<StandIn>) {
        let posed = self.lens.take().and_then(|old| old.posed().cloned());
        if let Some(posed) = posed.filter(|_| lens.is_none()) {
            self.history.restart(posed);
        }
        (self.lens, self.stand_in) = (lens, stand_in);
        self.refresh();
    }

    /// Whether a pointer or a key may move this handle.
    pub fn is_movable(&self, handle: usize) -> bool {
        self.cx().has_handles()
            && self.stand_in.as_ref().is_none_or(|stand_in| stand_in.movable == Some(handle))
    }
}
