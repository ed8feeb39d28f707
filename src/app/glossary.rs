//! Terms that explain themselves wherever they are shown.

use roofline_chart::{Clip, Kind, Point, Scene};

/// A title, the spellings to look for, and what it means.
pub type Term = (&'static str, &'static [&'static str], &'static str);

/// Some of these are on an embedded figure's canvas, and the rest only in the full playground.
pub static TERMS: &[Term] = &[
    (
        "Ridge",
        &["ridge"],
        "Peak ÷ bandwidth, where the roof’s slope meets its flat. An op needs this many FLOPs per byte to keep the chip busy.",
    ),
    (
        "Intensity",
        &["intensity", "Intensity", "FLOP/byte"],
        "The FLOPs that an op does for each byte that it moves.",
    ),
    ("HBM", &["HBM"], "High-bandwidth memory: the chip’s main memory, where arrays live between ops."),
    (
        "Memory-bound",
        &["memory-bound"],
        "Moving the bytes takes longer than the arithmetic, so bandwidth sets the time.",
    ),
    (
        "Compute-bound",
        &["compute-bound"],
        "The arithmetic takes longer than moving the bytes, so the peak sets the time.",
    ),
    (
        "FLOP",
        &["FLOP/s", "TFLOP/s"],
        "One addition or multiplication. FLOP/s is how many a second, and T is a trillion.",
    ),
    (
        "VMEM",
        &["VMEM"],
        "A TPU core’s small, very fast memory. Everything passes through it on the way from HBM.",
    ),
    ("PCIe", &["PCIe"], "The link between a chip and its host computer. It is far slower than HBM."),
];

pub static MORE_TERMS: &[Term] = &[
    (
        "MXU",
        &["MXU", "matrix unit"],
        "The matrix unit: a grid of multipliers that runs matmuls. The chip’s peak is its peak.",
    ),
    (
        "Vector unit",
        &["vector unit", "vector peak"],
        "It runs element-by-element ops such as an add, and has a much lower peak than the matrix unit.",
    ),
    (
        "Floor",
        &["floor", "at best"],
        "The least time that an op can take on a chip. A real kernel takes longer.",
    ),
    ("Kernel", &["kernel"], "The code that runs an op on the chip."),
    (
        "bf16",
        &["bf16"],
        "A 16-bit floating-point number: two bytes. It is the usual precision of neural networks.",
    ),
    ("Crossover", &["crossover"], "The smallest size at which an op is compute-bound."),
    ("ICI", &["ICI"], "The inter-chip interconnect: direct links from a TPU to its neighbours in a slice."),
    ("DCN", &["DCN"], "The data-centre network, which joins slices. It is far slower than ICI."),
    ("NIC", &["NIC"], "The network card that joins a host to the data-centre network."),
    (
        "Network-bound",
        &["network-bound"],
        "Exchanging data with other chips takes longer than the arithmetic or the memory traffic.",
    ),
    ("Diameter", &["Diameter"], "The most hops between any two chips of a slice."),
    ("Bisection", &["Bisection"], "The bandwidth across the narrowest cut that halves a slice."),
    ("Cube", &["Cubes"], "A 4x4x4 block of chips. A 3D slice made of whole cubes wraps on every axis."),
    (
        "KV cache",
        &["KV cache"],
        "The keys and values of every token so far, kept so that decoding need not work them out again.",
    ),
    ("Prefill", &["prefill"], "Reading a whole prompt in one step, before any token is written."),
    ("Decode", &["decode step"], "Writing one more token for each sequence in the batch."),
    ("L2", &["L2"], "A GPU’s on-chip cache, between HBM and the cores."),
];

/// The term in the label at `at`, nearest to it if there are several.
pub fn term_at(scene: &Scene, at: Point) -> Option<usize> {
    let (text, rect) = scene.marks.iter().find_map(|mark| {
        let (Kind::Text { text, .. }, rect) = (&mark.kind, mark.text_box()?) else { return None };
        rect.inflate(2.0, 4.0).crossing(at, Point::new(at.x + 0.01, at.y)).map(|_| (text, rect))
    })?;
    let pointed = (at.x - rect.x0) / rect.width() * text.len() as f64;
    let distance = |term: &Term| {
        let middle = |word: &&str| text.find(word).map(|start| (start + word.len() / 2) as f64);
        term.1.iter().find_map(middle).map(|middle| (middle - pointed).abs())
    };
    let found = TERMS.iter().enumerate().filter_map(|(place, term)| Some((place, distance(term)?)));
    found.reduce(|best, other| if other.1 < best.1 { other } else { best }).map(|(place, _)| place)
}
