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
    ("DRAM", &["DRAM"], "A CPU’s main memory. It is far larger than its caches, and far slower."),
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
    (
        "PCIe",
        &["PCIe"],
        "The link between a chip and its host computer. It is far slower than the chip’s own memory.",
    ),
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
    ("At best", &["at best"], "The least time that an op can take on a chip. A real kernel takes longer."),
    ("Kernel", &["kernel"], "The code that runs an op on the chip."),
    (
        "bf16",
        &["bf16"],
        "A 16-bit floating-point number: two bytes. It is the usual precision of neural networks.",
    ),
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
    (
        "L1, L2, L3",
        &["L1", "L2", "L3"],
        "Caches: small, fast copies of main memory. L1 is the nearest to the cores, and the smallest.",
    ),
    ("Ceiling", &["ceiling"], "A line under the roof that code passes only with some optimisation."),
    ("SIMD", &["SIMD"], "One instruction that works on several numbers at once, each in a lane of its own."),
    ("FMA", &["FMA"], "A fused multiply-add: one instruction that does two FLOPs."),
    (
        "MFU",
        &["MFU"],
        "Model FLOPs utilisation: the share of the chips’ peak that went into the model’s own arithmetic.",
    ),
    ("Frontier", &["frontier"], "The plans that no other beats on both cost and speed."),
];

/// Words too common to mark outside a lesson. Only the entry point with the lessons holds them.
static COURSE_TERMS: &[Term] = &[
    ("Op", &["op"], "One operation of a program, such as a matmul or an add."),
    ("Matmul", &[], "A matrix multiplication: inputs x, of m × k, times weights w, of k × n."),
    (
        "Batch",
        &["batch"],
        "How many inputs go through together: the rows of a matmul, or the sequences of a model, one for each user.",
    ),
    ("Weights", &[], "The numbers that a model has learnt. Every input in a batch uses the same ones."),
    ("Peak", &["peak"], "The most FLOPs that a chip can do in a second."),
    ("Bandwidth", &["bandwidth"], "The most bytes that a memory or a link can move in a second."),
    (
        "Roof",
        &["roof"],
        "The most FLOP/s that a chip can reach at each intensity: a slope, and then a flat at its peak.",
    ),
    (
        "Turns compute-bound",
        &[],
        "Said of the smallest size, such as a batch, at which an op is compute-bound.",
    ),
    (
        "Expected time",
        &[],
        "The time of a mixture of experts whose tokens are spread evenly. Uneven routing can beat it.",
    ),
    (
        "Tile",
        &["tile", "tiles"],
        "A block of a matrix, small enough to be worked on in the chip’s fast memory.",
    ),
    (
        "Fusion",
        &["fusion"],
        "Running two ops as one, so that what passes between them never goes out to HBM.",
    ),
    ("Device", &[], "What a library such as JAX runs code on: a whole chip, or one core of it."),
    (
        "Dense",
        &[],
        "Said of a peak that does not count on weights being zero. One “with sparsity” is twice as high.",
    ),
    ("Step", &[], "One pass of a batch through all of a model’s ops."),
    (
        "GiB",
        &["GiB"],
        "1,024³ bytes, which is 7% more than a GB. A MiB is 1,024² bytes, and a TiB is 1,024 GiB.",
    ),
    ("fp32", &["fp32"], "A 32-bit floating-point number: four bytes. An fp64 has eight."),
    ("Slice", &["slice"], "A group of TPUs that are wired together to work on one job."),
    ("Hop", &["hop", "hops"], "One move from a chip to a neighbour that it has a link to."),
    (
        "Token",
        &[],
        "A word, or part of one. A sequence is a run of them, and each is one row of a model’s matmuls.",
    ),
    (
        "All-reduce",
        &["all-reduce"],
        "An exchange that adds up an array from every chip, and leaves the sum on all of them.",
    ),
];

/// Every term, in alphabetical order.
pub fn for_course() -> Vec<Term> {
    // By insertion, because the library's sort is kilobytes of download.
    let mut terms = Vec::<Term>::new();
    for &term in TERMS.iter().chain(MORE_TERMS).chain(COURSE_TERMS) {
        let title = term.0.to_ascii_lowercase();
        terms.insert(terms.partition_point(|other| other.0.to_ascii_lowercase() < title), term);
    }
    terms
}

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
