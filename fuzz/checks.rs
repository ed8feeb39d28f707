//! What must hold for any input: no panic, no NaN on screen, and a link that opens again.

use libfuzzer_sys::Corpus;
use roofline_playground::app::{App, File, Origin, Registrar, Screen, View};
use roofline_playground::chart::{Size, typical_width};
use roofline_playground::controls::Controls;
use roofline_playground::import::{self, Choices, Format, Opened};
use roofline_playground::views::{every_view, with_every_view};

/// Builds the panel of whichever view is on show.
struct Panels<'a>(&'a App);

impl Registrar for Panels<'_> {
    fn with<V: View>(self) -> Self {
        self.0.panel::<V>();
        self
    }
}

pub fn check(screen: &mut Screen) {
    let scene = screen.scene(Size::new(700.0, 620.0), None, &typical_width);
    assert!(scene.marks.iter().flat_map(|mark| &mark.points).all(|at| at.is_finite()));
    screen.panel();
    let app = screen.app();
    Controls::default().panel(app);
    with_every_view(Panels(app));
    // No link holds a dataset.
    let mut document = app.document().clone();
    document.dataset = None;
    assert_eq!(every_view().parse(app.link()), Ok(document));
}

pub fn open(contents: Opened) {
    let mut screen = Screen::new(every_view());
    screen.update(|app| {
        app.open_file(File { name: "file".into(), number: 0, contents, origin: Origin::Reader })
    });
    check(&mut screen);
}

/// Keeps a target on its own reader, by dropping inputs that another one takes.
pub fn profile(bytes: &[u8], formats: &[Format]) -> Corpus {
    let Ok(opened) = import::open(bytes, &Choices::default(), false, &mut |_| {}) else {
        return Corpus::Keep;
    };
    assert_eq!(Opened::unpack(&opened.pack()).as_ref(), Some(&opened));
    let is_own = matches!(&opened, Opened::Profile(profile) if formats.contains(&profile.format));
    open(opened);
    if is_own { Corpus::Keep } else { Corpus::Reject }
}
