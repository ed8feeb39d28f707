//! A figure set up as the element would set it up, with its file loaded and its task posed.

use crate::block::Block;
use crate::{Fault, Piece};
use roofline_app::{App, Document, File, Origin};
use roofline_core::api::{PlansReport, Report};
use roofline_core::keyword::Keyword;
use roofline_core::planning::{Brief, Search};
use roofline_core::scenario::{MAX_OPS, Problems};
use roofline_import::{self as import, Choices, Format, Opened};
use roofline_tasks::{Exercise, Primer};
use roofline_teach::Question;
use roofline_views::every_view;

/// The bytes of the file that a `src` names, or why there are none. `None` for one that only a reader's browser can fetch.
pub type ReadFile<'a> = &'a dyn Fn(&str) -> Result<Option<Vec<u8>>, String>;

pub(crate) enum Source {
    None,
    /// All that it holds has gone into the scenario.
    Absorbed,
    /// A profile with more kernels than a scenario can have ops.
    Large {
        name: String,
        bytes: Vec<u8>,
    },
    /// It is fetched with the page, so nothing is known of the picture.
    Remote,
}

pub struct Stage {
    pub(crate) block: Block,
    pub(crate) app: App,
    pub(crate) source: Source,
    pub(crate) question: Option<Question>,
    /// What was guessed or passed over in reading the file, and any number that seems to lack its unit.
    pub warnings: Vec<String>,
}

fn is_address(src: &str) -> bool {
    ["http://", "https://", "//", "data:"].iter().any(|start| src.to_ascii_lowercase().starts_with(start))
}

fn doubts(contents: &Opened) -> Vec<String> {
    let Opened::Profile(profile) = contents else { return Vec::new() };
    let skipped =
        profile.skipped.iter().take(3).map(|row| format!("Row {} was skipped: {}", row.row, row.reason));
    let further = profile.skipped.len().checked_sub(3).filter(|&count| count > 0);
    let further = further.map(|count| format!("{count} more were skipped."));
    let uncounted: Vec<_> = profile.kernels.iter().filter(|kernel| !kernel.can_be_drawn()).collect();
    let uncounted = uncounted.first().map(|first| {
        format!(
            "Kernels with no FLOPs or no bytes are left out: {}, starting with “{}”.",
            uncounted.len(),
            first.name
        )
    });
    profile.warnings.iter().cloned().chain(skipped).chain(further).chain(uncounted).collect()
}

impl Stage {
    pub fn new(piece: &Piece, read: ReadFile) -> Result<Self, Vec<Fault>> {
        let block = Block::read(piece)?;
        let (registry, mut faults) = (every_view(), block.faults());
        let document = registry.amended(Document::default(), &block.settings());
        let document = document.map_err(|refusal| faults.splice(..0, block.located(refusal.into())).count());
        let (Ok(document), true) = (document, faults.is_empty()) else { return Err(faults) };
        let app = App::new(registry, document);
        let mut stage = Self { block, app, source: Source::None, question: None, warnings: Vec::new() };
        stage.load(read).and_then(|()| stage.pose()).map_err(|problems| stage.block.located(problems))?;
        stage.warnings.extend(stage.app.cx().analysis.likely_slips());
        Ok(stage)
    }

    fn load(&mut self, read: ReadFile) -> Result<(), Problems> {
        let Some(src) = self.block.get("src").filter(|src| !src.is_empty()) else { return Ok(()) };
        let refusal = |message: String| Problems::one("src", format!("{src}: {message}"));
        let Some(bytes) = (if is_address(src) { None } else { read(src).map_err(refusal)? }) else {
            self.source = Source::Remote;
            return Ok(());
        };
        let has_view = self.block.scenario.iter().any(|key| key.name == "view");
        let expects_config = self.app.document().view == "model";
        let contents =
            import::open(&bytes, &Choices::default(), expects_config, &mut |_| {}).map_err(refusal)?;
        let name = String::from(src.rsplit(['/', '\\']).next().unwrap_or(src));
        self.warnings = doubts(&contents).iter().map(|doubt| format!("{name}: {doubt}")).collect();
        if matches!(contents, Opened::Profile(_)) && self.block.scenario.iter().any(|key| key.name == "ops") {
            self.warnings.push(format!("{name}: Its kernels take the place of the ops."));
        }
        // A trace or a workbook holds much besides its kernels, which an author would not expect to be published.
        let has_private_parts = matches!(&contents, Opened::Profile(profile) if profile.format == Format::TorchTrace || profile.sheet.is_some());
        let origin = if has_view { Origin::AuthorWithView } else { Origin::Author };
        if !self.app.open_file(File { name: name.clone(), number: 0, contents, origin }) {
            return Err(Problems::one("src", self.refusal().to_string()));
        }
        let is_large = self.app.document().large_dataset().is_some();
        let bytes = if is_large && has_private_parts { self.kernels_as_csv() } else { bytes };
        self.source = if is_large { Source::Large { name, bytes } } else { Source::Absorbed };
        Ok(())
    }

    /// The Profile view's export, whichever view the figure is in.
    fn kernels_as_csv(&self) -> Vec<u8> {
        let mut document = self.app.document().clone();
        document.view = "measure";
        roofline_export::csv(&App::new(every_view(), document)).into_bytes()
    }

    fn refusal(&mut self) -> Problems {
        self.app.notice.take().map_or(Problems(Vec::new()), |notice| notice.problems)
    }

    fn pose(&mut self) -> Result<(), Problems> {
        let (task, primer) = (self.block.get("task"), Primer::named(&self.block.word("picture")));
        if matches!(self.source, Source::Remote) || task.is_none() && primer.is_none() {
            return Ok(());
        }
        let mut exercise = Exercise::new(&mut self.app, primer);
        let Some(task) = task else { return Ok(()) };
        let [ask, within] = ["ask", "within"].map(|name| self.block.get(name).unwrap_or_default());
        self.question = Some(Question::new(task, ask, within, self.app.cx().analysis)?);
        if exercise.pose(&mut self.app, task, ask, within) { Ok(()) } else { Err(self.refusal()) }
    }

    /// A number or a verdict of its scenario, as text.
    pub fn reading(&self, text: &str) -> Result<String, String> {
        if matches!(self.source, Source::Remote) {
            return Err("A reading needs its figure’s src to be a file beside the page.".into());
        }
        let (registry, document) = (self.app.registry(), self.app.document());
        let example = registry.view(document).example(document);
        // In a table, a bar has to be escaped.
        roofline_teach::read(&text.replace("\\|", "|"), &example.as_ref().unwrap_or(document).scenario, false)
            .map_err(|problems| format!("In the reading “{}”: {problems}", text.trim()))
    }

    fn whole_app(&self) -> Result<&App, Vec<Fault>> {
        let message = match &self.source {
            Source::None | Source::Absorbed => return Ok(&self.app),
            Source::Remote => "Nothing is fetched here. Save the file, and give its path.".into(),
            Source::Large { name, .. } => {
                format!(
                    "{name} can be drawn but not listed: an analysis holds {MAX_OPS} ops, in 64 KiB of text."
                )
            }
        };
        Err(vec![self.block.fault("src", message)])
    }

    pub fn report(&self) -> Result<Report, Vec<Fault>> {
        self.whole_app().map(|app| app.registry().report(app.document()))
    }

    /// `options` has the goal and the limits.
    pub fn plans(&self, options: Vec<(String, String)>) -> Result<PlansReport, Vec<Fault>> {
        let scenario = &self.whole_app()?.document().scenario;
        let search = Brief::from_options(options).and_then(|brief| Search::new(scenario, brief));
        Ok(PlansReport::new(&search.map_err(|problems| self.block.located(problems))?.finished()))
    }

    pub fn table(&self) -> Result<String, Vec<Fault>> {
        self.whole_app().map(roofline_export::table)
    }

    /// The picture alone, as an SVG document.
    pub fn svg(&self) -> Result<String, Vec<Fault>> {
        if matches!(self.source, Source::Remote) {
            self.whole_app()?;
        }
        roofline_export::svg(&self.app, &self.still()).map_err(|problems| self.block.located(problems))
    }
}
