//! What JAX and XLA write: XProf's roofline and HLO tables, and `cost_analysis()`.

use super::json::Json;
use super::table::{Cursor, Syntax};
use super::text::{column, is_same};
use super::{Kernel, Profile, sheet};

/// XProf's headers and how to read them. Its other columns are ignored.
const COLUMNS: [(&str, &str); 7] = [
    ("operation", "name"),
    ("hlo op name", "name"),
    ("# occurrences", "calls"),
    ("avg. time (us)", "us"),
    ("model flop rate (gflop/s)", "GFLOP/s"),
    ("model gflop/s", "GFLOP/s"),
    ("hbm bw (gib/s)", "GiB/s"),
];

/// The labels under which the sheet reader takes an XProf table. `None` for any other header.
pub fn labels(header: &[String]) -> Option<Vec<String>> {
    let label = |cell: &String| {
        COLUMNS.iter().find(|(known, _)| is_same(cell, known)).map_or("", |known| known.1).into()
    };
    let labels = header.iter().map(label).collect::<Vec<_>>();
    ["name", "us", "GFLOP/s", "GiB/s"]
        .iter()
        .all(|needed| labels.iter().any(|label: &String| label == needed))
        .then_some(labels)
}

/// Picks out the rows that are ops, each once.
#[derive(Clone, Debug)]
pub struct Filter {
    category: Option<usize>,
    /// Columns in which only the first value seen counts, and why the others do not.
    repeats: Vec<(usize, Option<String>, &'static str)>,
}

impl Filter {
    pub fn of_xprof(header: &[String]) -> Self {
        let repeats = [
            ("Include Infeed/Outfeed", "it repeats an op, with or without infeed"),
            ("Step", "it repeats an op, for another step"),
        ];
        Self::new(header, column(header, "Category").or(column(header, "HLO op category")), &repeats)
    }

    /// Our own export has a row for each op on each chip.
    pub fn of_export(header: &[String]) -> Option<Self> {
        column(header, "floor_seconds")
            .map(|_| Self::new(header, None, &[("chip", "it repeats an op, on another chip")]))
    }

    fn new(header: &[String], category: Option<usize>, repeats: &[(&str, &'static str)]) -> Self {
        Self {
            category,
            repeats: repeats
                .iter()
                .filter_map(|&(name, reason)| Some((column(header, name)?, None, reason)))
                .collect::<Vec<_>>(),
        }
    }

    /// The value of the first such column: for our export, the chip.
    pub fn first_value(&self) -> Option<&str> {
        self.repeats.first()?.1.as_deref()
    }

    /// Why a row is to be skipped, if it is.
    pub fn objection(&mut self, cells: &[String]) -> Option<&'static str> {
        if self.category.and_then(|at| cells.get(at)).is_some_and(|kind| kind == "Program" || kind == "IDLE")
        {
            return Some("it is a total or idle time, not an op");
        }
        self.repeats.iter_mut().find_map(|(at, first, reason)| {
            let cell = cells.get(*at)?;
            (!first.get_or_insert_with(|| cell.clone()).eq_ignore_ascii_case(cell)).then_some(*reason)
        })
    }
}

/// The header and rows of XProf's JSON. `None` for `cost_analysis()`, whose one kernel goes straight into `profile`.
pub fn open_json(text: &str, profile: &mut Profile) -> Result<Option<(Vec<String>, Cursor)>, String> {
    let whole = Json::parse(text)?;
    let first = whole.items().next().unwrap_or(whole).fields();
    if let Some((columns, rows)) =
        first.get("cols").zip(first.get("rows").filter(|rows| rows.0.starts_with('[')))
    {
        let device = first.inside("p").text("device_type");
        if !device.is_empty() {
            profile.name_device(&device);
        }
        let at = rows.0.as_ptr() as usize - text.as_ptr() as usize + 1;
        let header = columns.items().map(|each| each.fields().text("label")).collect::<Vec<_>>();
        return Ok(Some((header, Cursor { syntax: Syntax::Json, at, row: 1 })));
    }
    if first.get("flops").or(first.get("bytes accessed")).is_none()
        || whole.items().nth(1).is_some() && first.get("bytes accessed").is_none()
    {
        return Err("This JSON is not an XProf table, nor JAX’s cost_analysis(), nor a model’s config. A list of kernels goes in a CSV.".into());
    }
    // XLA writes a negative count for what it cannot work out.
    let count = |key: &str| first.get(key).and_then(Json::number).filter(|&count| count >= 0.0);
    let kernel = Kernel {
        flops: count("flops"),
        bytes: count("bytes accessed"),
        ..Kernel::named("cost_analysis".into())
    };
    profile.kernels.push(
        sheet::check(kernel).map_err(|reason| format!("This cost_analysis() cannot be used: {reason}."))?,
    );
    profile.format = "jax";
    profile.warn(
        whole
            .items()
            .nth(1)
            .map(|_| "Only the first entry of the list is read. Several kernels go in a CSV.".into()),
    );
    profile.notes.push("cost_analysis() has no time and no precision. Its bytes are the compiler’s count, and can exceed HBM’s traffic.".into());
    Ok(None)
}
