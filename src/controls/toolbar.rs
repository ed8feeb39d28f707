//! The tabs, the toolbar and whichever dialog is open. None of it changes during a drag.

use crate::chips::{ChipFormPanel, ChipPicker, Pill};
use crate::look::{self, LookPanel};
use crate::ops::OpKind;
use crate::{Choice, Controls, Dialog, Menu, chips, ops};
use roofline_app::{App, Cx, PerMenu, SliceMenu, capitalized};
use roofline_core::hardware::topology::{Rules, SliceChoice};
use roofline_core::hardware::{Per, Spec};
use roofline_core::keyword::Keyword;
use roofline_core::units::format;
use serde::Serialize;
use ts_rs::TS;

#[derive(Clone, Debug, Serialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct ControlsPanel {
    pub views: Menu,
    pub chips: Vec<Pill>,
    pub settings: Vec<KeyMenu>,
    pub look: LookPanel,
    /// Whether an example stands in place of the reader's ops.
    pub can_decline_example: bool,
    /// Whether there is a profile that no link or snippet can hold.
    pub has_large_profile: bool,
    pub dialog: Option<Dialog>,
    pub chip_picker: Option<ChipPicker>,
    pub chip_form: Option<ChipFormPanel>,
    pub op_picker: Option<Vec<OpKind>>,
}

/// A scenario key that is picked from a menu.
#[derive(Clone, Debug, Serialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct KeyMenu {
    pub key: &'static str,
    pub label: &'static str,
    pub menu: Menu,
}

impl KeyMenu {
    pub fn of<K: Keyword>(
        key: &'static str,
        label: &'static str,
        value: K,
        wording: fn(&str) -> String,
    ) -> Self {
        Self {
            key,
            label,
            menu: Menu::new(value.name(), K::NAMES.iter().map(|name| Choice::new(name, &wording(name)))),
        }
    }
}

impl Controls {
    pub fn panel(&self, app: &App) -> ControlsPanel {
        let (cx, tabs) = (app.cx(), app.registry().tabs());
        ControlsPanel {
            views: Menu::new(
                cx.document.view,
                tabs.iter().map(|tab| Choice::new(tab.id, &capitalized(tab.label))),
            ),
            chips: chips::pills(&cx),
            settings: settings(&cx),
            look: look::panel(&cx),
            can_decline_example: cx.is_example && !cx.scenario.ops.starts_with(&app.document().scenario.ops),
            has_large_profile: cx.document.profile.is_some(),
            dialog: self.dialog(app),
            chip_picker: (self.dialog == Some(Dialog::ChipPicker)).then(|| chips::picker(&cx, &self.search)),
            chip_form: self.chip_form(app).and_then(|form| chips::form(&cx, form, self.asks_price)),
            op_picker: (self.dialog == Some(Dialog::OpPicker)).then(ops::kinds),
        }
    }
}

fn settings(cx: &Cx) -> Vec<KeyMenu> {
    let (scenario, scope) = (cx.scenario, cx.scope);
    let per = || {
        KeyMenu::of("per", "Numbers for a whole chip or one JAX device", scenario.per, |name| {
            format!("per {name}")
        })
    };
    let offers_per = match scope.per {
        PerMenu::WhenSet => false,
        PerMenu::WhenItMatters => cx.analysis.chips.iter().any(|chip| chip.devices > 1.0),
        PerMenu::Always => true,
    };
    let settings = [
        (scope.slice != SliceMenu::Never && (scope.slice != SliceMenu::WhenSet || scenario.slice.is_some()))
            .then(|| slice_menu(cx)),
        scope.offers_dtype.then(|| KeyMenu::of("dtype", "Precision", scenario.dtype, str::to_owned)),
        (offers_per || scenario.per != Per::Chip).then(per),
    ];
    settings.into_iter().flatten().collect()
}

/// Powers of two and whole pods, as far as every chip can form them.
fn slice_menu(cx: &Cx) -> KeyMenu {
    let scenario = &cx.scenario;
    let pods = cx
        .analysis
        .chips
        .iter()
        .filter_map(|chip| chip.value(Spec::SliceChips).or(chip.value(Spec::PodChips)));
    let all: Vec<u32> = (2..=12).map(|power| 1 << power).chain(pods.map(|chips| chips as u32)).collect();
    let above = |count: &u32| all.iter().copied().filter(|other| other > count).min();
    let counts = std::iter::successors(above(&0), above);
    let usual = counts.map(SliceChoice::Chips).filter(|&slice| scenario.all_can_form(slice));
    let mut slices = usual.collect::<Vec<_>>();
    if let Some(own) = scenario.slice.filter(|own| !slices.contains(own)) {
        slices.retain(|other| other.chips() != own.chips());
        slices.insert(slices.partition_point(|other| other.chips() < own.chips()), own);
    }
    let rules = Rules::of(cx.chip().0.entry);
    let is_device =
        cx.scope.slice == SliceMenu::OrOneDevice && cx.chip().0.is_part() && cx.chip().0.slices == 1.0;
    let implied = scenario
        .slice_of(&scenario.chips[cx.focus])
        .filter(|_| scenario.slice.is_none())
        .map_or(1, SliceChoice::chips);
    let none = match cx.scope.slice {
        _ if implied > 1 => format!("{} chips (the model’s)", format::count(implied.into())),
        SliceMenu::OrExample(chips) => format!("{chips} chips (example)"),
        _ => if is_device { "One device" } else { "One chip" }.into(),
    };
    let mut options = vec![Choice::new("", &none)];
    for slice in slices {
        let chips = format!("{} chips", format::count(slice.chips().into()));
        let label = match rules.nearest(slice) {
            SliceChoice::Shape(edges) => format!("{chips} · {edges}"),
            SliceChoice::Chips(_) => chips,
        };
        options.push(Choice::new(&slice.to_string(), &label));
    }
    let value = scenario.slice.map(|slice| slice.to_string()).unwrap_or_default();
    KeyMenu { key: "slice", label: "Slice", menu: Menu::new(&value, options) }
}
