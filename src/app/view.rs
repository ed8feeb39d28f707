//! The one trait that a view implements.

use crate::{Cx, Document, File, Form, LinkKeys, OpSteering, Sentence, Sheet, Steering, Tip};
use roofline_chart::{Layout, Scene};
use roofline_core::analysis::Along;
use roofline_core::scenario::Problems;
use roofline_core::workload::Op;
use roofline_import::{Choices, Opened};
use roofline_plot as plot;
use roofline_plot::Plan;
use serde::Serialize;
use serde::de::DeserializeOwned;
use ts_rs::TS;

/// `Self` is passing state, such as an open dialog. What a reader would want back after a reload goes in
/// [`Self::Params`], and so in the link.
pub trait View: Default + 'static {
    /// The value of the `view` key, and the name of its folder in `www/views/`.
    const ID: &'static str;
    /// On its tab, where that is not its id.
    const LABEL: &'static str = Self::ID;
    /// Of an exported picture.
    const TITLE: &'static str;
    /// They stand side by side, or one above the other in a narrow column.
    const HAS_TWO_CHARTS: bool = false;
    const TASKS: Tasks = Tasks::None;
    /// A view with none shows nothing of the scenario, so a link to it need not hold that.
    const HAS_PICTURE: bool = true;
    /// What the `example` key may name. [`Self::example`] finds it in the document.
    const EXAMPLES: &'static [&'static str] = &[];

    /// This view's own keys in the link.
    type Params: LinkKeys;
    /// What its controls send.
    type Msg: DeserializeOwned + TS + 'static;
    /// What its template shows.
    type Panel: Serialize + TS + 'static;
    /// What its own marks stand for.
    type Subject: Copy + 'static;

    /// Does one frame's share of any slow work, where [`Cx::can_wait`]. Returns whether there was some.
    fn work(&self, _params: &Self::Params, _cx: &Cx) -> bool {
        false
    }

    fn sentence(&self, params: &Self::Params, cx: &Cx) -> Sentence;

    fn panel(&self, params: &Self::Params, cx: &Cx) -> Self::Panel;

    /// A view that is one chart of roofs or curves gives this, and any other gives a [`Self::scene`].
    fn plan(_params: &Self::Params, _cx: &Cx) -> Option<Plan> {
        None
    }

    fn scene(&self, params: &Self::Params, cx: &Cx, layout: Layout) -> Scene {
        plot::draw(&Self::plan(params, cx).unwrap_or_default(), layout)
    }

    /// Only the marks that ride, if those are all that a drag changes and are found without the rest.
    fn riders(_cx: &Cx, _layout: Layout) -> Option<Scene> {
        None
    }

    /// A change to `params` is kept first. The effects then apply to what that puts on screen.
    fn update(&mut self, _params: &mut Self::Params, _msg: Self::Msg, _cx: &Cx) -> Vec<Effect> {
        Vec::new()
    }

    /// How much of the scenario is on show, when `op` is the one selected.
    fn scope(_params: &Self::Params, _document: &Document, _op: Option<&Op>) -> Scope {
        Scope::default()
    }

    /// Until another is chosen, the first op that suits the view is selected.
    fn suits(_params: &Self::Params, _op: &Op) -> bool {
        true
    }

    /// What to show in place of a document that lacks something. It becomes the reader's only if they change it.
    fn example(_params: &Self::Params, _document: &Document) -> Option<Document> {
        None
    }

    /// The example that its tab opens on, where the document has nothing telling to show.
    fn opening(_document: &Document) -> Option<&'static str> {
        None
    }

    /// What a picture of it must not go without, apart from ops that do not fit.
    fn warning(_cx: &Cx) -> Option<String> {
        None
    }

    /// What its handles move.
    fn steering(_params: &Self::Params, _cx: &Cx) -> Box<dyn Steering> {
        Box::new(OpSteering { along: Along::Hbm, speaks_for_each_op: true })
    }

    /// What pointing at one of its marks says.
    fn identify(&self, _params: &Self::Params, _subject: Self::Subject, _cx: &Cx) -> Option<Tip> {
        None
    }

    /// What a tap on one sends.
    fn pick(_subject: Self::Subject) -> Option<Self::Msg> {
        None
    }

    /// What it exports, where that is not each op on each chip.
    fn sheet(&self, _params: &Self::Params, _cx: &Cx) -> Option<Sheet> {
        None
    }

    /// Whether this is the view for such a file.
    fn reads(_contents: &Opened) -> bool {
        false
    }

    /// `document` with a file that it [reads](Self::reads) in it, or else why not.
    fn open(&mut self, _file: File, document: Document) -> Result<Document, String> {
        Ok(document)
    }

    /// When its tab is chosen from another view.
    fn arrive(&mut self, _params: &mut Self::Params) {}

    /// When any tab is chosen, its own included.
    fn leave(&mut self, _params: &mut Self::Params, _document: &Document) {}

    /// The document has been swapped for another, which passing state may not fit.
    fn forget(&mut self) {
        *self = Self::default();
    }
}

pub enum Effect {
    Edit(Box<dyn FnOnce(&mut Document)>),
    /// Text for one field of a form.
    Type {
        form: Box<dyn Form>,
        key: String,
        text: String,
    },
    /// Lays one of the view's examples over the document, or takes it away.
    Example(Option<&'static str>),
    Refuse(Problems),
    /// Grows each mark that has an origin out of it.
    Morph,
    /// Shows the change at once, without easing.
    Cut,
    Start(Job),
}

impl Effect {
    pub fn edit(change: impl FnOnce(&mut Document) + 'static) -> Self {
        Self::Edit(Box::new(change))
    }

    /// Of the selected op, if there is one.
    pub fn edit_op(change: impl FnOnce(&mut Op) + 'static) -> Self {
        Self::edit(|document| {
            if let Some(op) = document.selected_op() {
                change(op);
            }
        })
    }
}

/// Work that the page gives to a worker, and can cancel.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[serde(rename_all = "camelCase")]
pub enum Job {
    /// Reads the file of this number again.
    Read { file: u32, choices: Choices },
}

/// The chips that a view draws roofs for.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Chips {
    All,
    FirstTwo,
    Focused,
}

/// When the toolbar offers a slice, and what there is without one.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum SliceMenu {
    Never,
    WhenSet,
    OrOneChip,
    /// The picture is then of this many.
    OrExample(u32),
    OrOneDevice,
}

/// When the toolbar offers `per`. It always does once that is set.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum PerMenu {
    WhenSet,
    /// When one of the chips is several devices, since otherwise it changes nothing.
    WhenItMatters,
    Always,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Scope {
    pub chips: Chips,
    /// Whether the picture can only be of the chip that is in focus, as with timings taken on it.
    pub has_fixed_focus: bool,
    /// Whether the picture is of the scenario's ops.
    pub has_ops: bool,
    /// Whether `x` and `y` can be of something other than intensity and rate.
    pub has_own_axes: bool,
    /// Whether the toolbar offers a precision.
    pub offers_dtype: bool,
    pub per: PerMenu,
    pub slice: SliceMenu,
}

impl Default for Scope {
    fn default() -> Self {
        Self {
            chips: Chips::All,
            has_fixed_focus: false,
            has_ops: true,
            has_own_axes: false,
            offers_dtype: true,
            per: PerMenu::WhenItMatters,
            slice: SliceMenu::WhenSet,
        }
    }
}

/// The tasks that a view's own picture can pose. Each includes those before it. Any other is posed on the first view's.
#[derive(Clone, Copy, Debug, PartialEq, PartialOrd)]
pub enum Tasks {
    None,
    Asked,
    /// A goal to drag an op to.
    Dragged,
    /// A guess to place on its roofs.
    Placed,
}
