//! The kinds of problem, by lesson.
//!
//! Marks are worked out by dealing a student's problems again. So a kind's scenario and its place here must not
//! change once they are released, and a snapshot holds what they deal. Their words can change.

use roofline_teach::Mistake;

/// When its chart is shown.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Chart {
    Never,
    /// The problem is to read it.
    WithQuestion,
    WithAnswer,
}

#[derive(Debug)]
pub struct Kind {
    /// CHIP and OTHER are two of the set's chips, and braces hold what is [drawn](roofline_teach::Dice::fill).
    pub scenario: &'static str,
    pub manner: &'static str,
    pub ask: &'static str,
    pub within: &'static str,
    /// A draw that meets any of these goals is too near to call, or makes no sense.
    pub unfair: &'static [&'static str],
    /// In these two, double braces hold readings.
    pub question: &'static str,
    pub working: &'static str,
    /// What a wrong answer shows: any, or only one that falls into the `trap`.
    pub misconception: &'static str,
    pub trap: Option<Mistake>,
    pub chart: Chart,
}

#[derive(Debug)]
pub struct Topic {
    /// These two are its lesson's.
    pub id: &'static str,
    pub title: &'static str,
    pub kinds: &'static [Kind],
}

const ESTIMATE: Kind = Kind {
    scenario: "",
    manner: "estimate",
    ask: "",
    within: "",
    unfair: &[],
    question: "",
    working: "",
    misconception: "",
    trap: None,
    chart: Chart::Never,
};
const PICK: Kind = Kind { manner: "pick", ..ESTIMATE };

const NEAR_THE_RIDGE: &str = "compute_time / memory_time > 0.7 and compute_time / memory_time < 1.4";
const COUNTS: &str = "chips=CHIP&ops=custom(flops={20..400}GFLOP,bytes={100..900}MB)";
const MATMUL: &str = "chips=CHIP&ops=matmul(m={3..90}0,k={10..90}00,n={10..90}00)";
const BOTH_CLOCKS: &str =
    "Computing takes {{compute_time}}, and moving the bytes takes {{memory_time}}. The longer clock decides.";
const RATIO: &str =
    "It does {{flops}} and moves {{operands}}, so {{flops}} ÷ {{bytes}} = {{intensity}} FLOPs per byte.";

pub static TOPICS: [Topic; 13] = [
    Topic {
        id: "two-clocks",
        title: "Two clocks",
        kinds: &[
            Kind {
                scenario: COUNTS,
                ask: "time",
                unfair: &[
                    "compute_time / memory_time > 8",
                    "compute_time / memory_time < 0.12",
                    NEAR_THE_RIDGE,
                ],
                question: "{{chip}} has {{rates}}. An op does {{flops}} and moves {{bytes}}. How long does it take, at best?",
                working: BOTH_CLOCKS,
                ..ESTIMATE
            },
            Kind {
                scenario: COUNTS,
                ask: "bound",
                unfair: &[NEAR_THE_RIDGE],
                question: "{{chip}} has {{rates}}. An op does {{flops}} and moves {{bytes}}. Is it memory-bound or compute-bound?",
                working: "The longer clock decides.",
                misconception: "Taking the shorter clock for the limit",
                chart: Chart::WithAnswer,
                ..PICK
            },
            Kind {
                scenario: COUNTS,
                ask: "memory_time",
                unfair: &[NEAR_THE_RIDGE],
                question: "{{chip}} has {{rates}}. An op does {{flops}} and moves {{bytes}}. How long does moving its bytes take?",
                working: "{{bytes}} ÷ {{bandwidth}} = {{memory_time}}.",
                ..ESTIMATE
            },
        ],
    },
    Topic {
        id: "intensity",
        title: "FLOPs per byte",
        kinds: &[
            Kind {
                scenario: "chips=CHIP&ops=square_matmul(n={12..400}0)",
                ask: "intensity",
                question: "Two matrices of {{n}} by {{n}} are multiplied. What is the op’s intensity?",
                working: RATIO,
                ..ESTIMATE
            },
            Kind {
                scenario: "chips=CHIP&ops=add(n={2..95}000000)",
                ask: "bytes",
                question: "Two arrays of {{n}} elements are added into a third. How many bytes does that move?",
                working: "That is {{operands}}.",
                ..ESTIMATE
            },
            Kind {
                scenario: MATMUL,
                ask: "flops",
                question: "Inputs of {{m}} by {{k}} are multiplied by weights of {{k}} by {{n}}. How many FLOPs is that?",
                working: "Each of {{m}} × {{n}} results takes {{k}} multiplications and as many additions.",
                ..ESTIMATE
            },
        ],
    },
    Topic {
        id: "roof",
        title: "The roof and the ridge",
        kinds: &[
            // A real chip's ridge could be read off another problem's chart.
            Kind {
                scenario: "chips=CHIP(bandwidth={30..600}0GB/s)&ops=",
                ask: "ridge",
                question: "Suppose that CHIP, with its peak of {{peak}}, had a bandwidth of {{bandwidth}}. Where would its ridge be?",
                working: "{{peak}} ÷ {{bandwidth}} = {{ridge}} FLOPs per byte.",
                chart: Chart::WithAnswer,
                ..ESTIMATE
            },
            Kind {
                scenario: "chips=CHIP&ops=point(intensity={2..90}{||0})",
                ask: "rate",
                unfair: &["intensity / ridge > 0.7 and intensity / ridge < 1.4"],
                question: "{{chip}} has {{rates}}. What is the best speed that an op of {{intensity}} FLOPs per byte can reach?",
                working: "The ridge is {{ridge}}, so the op is {{bound}}. The roof is the intensity times the bandwidth, up to the peak.",
                chart: Chart::WithAnswer,
                ..ESTIMATE
            },
        ],
    },
    Topic {
        id: "batch",
        title: "Crossing the ridge",
        kinds: &[
            Kind {
                scenario: "chips=CHIP(bandwidth={60..400}0GB/s)&ops=matmul(m=8,k={16|24|32}000,n={16|24|32}000)",
                ask: "crossover",
                unfair: &["crossover / ridge > 1.08", "crossover < 30"],
                question: "Suppose that CHIP, with its peak of {{peak}}, had a bandwidth of {{bandwidth}}. A batch of rows is multiplied by weights of {{k}} by {{n}}. At what batch does that turn compute-bound?",
                working: "With weights this large the intensity is about the batch, and the ridge is {{ridge}}.",
                chart: Chart::WithAnswer,
                ..ESTIMATE
            },
            Kind {
                scenario: "chips=CHIP&ops=matmul(m=1000000,k={1..20}00,n={1..20}00)",
                ask: "crosses",
                unfair: &["intensity / ridge > 0.7 and intensity / ridge < 1.4"],
                question: "{{chip}} has {{rates}}. A batch of rows is multiplied by weights of {{k}} by {{n}}. As the batch grows without end, does the op cross the ridge?",
                working: "Its intensity levels off at k · n ÷ (k + n), which is {{intensity}}. The ridge is {{ridge}}.",
                misconception: "Misjudging where a matmul’s intensity levels off",
                chart: Chart::WithAnswer,
                ..PICK
            },
        ],
    },
    Topic {
        id: "generations",
        title: "The ridge moves",
        kinds: &[Kind {
            scenario: "chips=CHIP,OTHER&ops=custom(flops={10..400}GFLOP,bytes={100..900}MB)",
            ask: "time / time(chip=2)",
            unfair: &["time / time(chip=2) < 1.2"],
            question: "{{chip}} has {{rates}}. {{chip(chip=2)}} has {{rates(chip=2)}}. An op does {{flops}} and moves {{bytes}}. At best, how many times faster is it on the second chip?",
            working: "It takes {{time}} on the first, where it is {{bound}}, and {{time(chip=2)}} on the second, where it is {{bound(chip=2)}}.",
            chart: Chart::WithAnswer,
            ..ESTIMATE
        }],
    },
    Topic {
        id: "precision",
        title: "Precision",
        kinds: &[
            Kind {
                scenario: "chips=CHIP&ops=matmul(m={4..64},k={40..90}00,n={40..90}00,w_dtype={int8|int4})",
                ask: "intensity",
                question: "Take a {{op}}. What is its intensity?",
                working: RATIO,
                ..ESTIMATE
            },
            Kind {
                scenario: "chips=CHIP&ops=matmul(m={1..16},k={40..160}00,n={40..160}00,w_dtype={int8|int4})",
                ask: "time",
                unfair: &["compute_time / memory_time > 0.7"],
                question: "{{chip}} has {{rates}}. How long does a {{op}} take, at best?",
                working: "It moves {{operands}}, which takes {{memory_time}}. Computing takes only {{compute_time}}.",
                ..ESTIMATE
            },
        ],
    },
    Topic {
        id: "memory",
        title: "Where the bytes live",
        kinds: &[
            Kind {
                scenario: "chips=CHIP(host_bandwidth={12..64}GB/s)&ops=matmul(m={8..64},k={40..90}00,n={40..90}00,w_in=host)",
                ask: "time",
                question: "CHIP has {{rates}}. Its link to the host carries {{hostBandwidth}}. {{m}} rows are multiplied by weights of {{k}} by {{n}}, which are in the host’s memory. How long does that take, at best?",
                working: "The weights cross the host’s link, which is the slowest of the clocks.",
                ..ESTIMATE
            },
            Kind {
                scenario: "chips=CHIP&ops=square_matmul(n=49152,tile={32|48|64|96|128|192|256|384|512})",
                ask: "intensity",
                question: "Two very large matrices are multiplied in square tiles of {{tile}} by {{tile}}. The chip reads one tile of each, multiplies them, and goes on to the next pair. What is the intensity?",
                working: "A pair takes 2 · {{tile}}³ FLOPs and reads 2 · {{tile}}² elements of 2 bytes, so the intensity is half the tile’s edge.",
                ..ESTIMATE
            },
        ],
    },
    Topic {
        id: "traps",
        title: "Off by two",
        kinds: &[
            Kind {
                scenario: "chips={7x|v3|v2}&per=device&ops=custom(flops={100..900}GFLOP,bytes={10..50}MB)",
                ask: "time",
                question: "The datasheet of {{chip}} gives {{peak | per=chip}} and {{bandwidth | per=chip}}. The chip is two devices. An op does {{flops}} and moves {{bytes}} on one of them. How long does it take, at best?",
                working: "One device has {{peak}}, so computing takes {{compute_time}}, which is the longer clock.",
                ..ESTIMATE
            },
            Kind {
                scenario: "chips=imagined(peak={10..99}0TFLOP/s,bandwidth={10..50}00GB/s)&ops=",
                ask: "ridge",
                question: "The datasheet of an imagined GPU gives “{{2 * peak}} with sparsity” and {{bandwidth}}. Where is its ridge for dense matrices?",
                working: "The dense peak is half of that, so {{peak}} ÷ {{bandwidth}} = {{ridge}} FLOPs per byte.",
                misconception: "Using the peak with sparsity for dense work",
                trap: Some(Mistake::Double),
                ..ESTIMATE
            },
        ],
    },
    Topic {
        id: "forecast",
        title: "“At best” is not a forecast",
        kinds: &[Kind {
            scenario: "chips=CHIP&ops=custom(flops={10..400}GFLOP,bytes={100..900}MB,seconds={10..400}0us)",
            ask: "share",
            unfair: &["share > 0.9", "share < 0.2"],
            question: "{{chip}} has {{rates}}. Suppose that a kernel does {{flops}}, moves {{bytes}} and takes {{measured}}. What share of the roof’s speed does it reach?",
            working: "It is {{bound}}, and takes {{time}} at best. {{time}} ÷ {{measured}} = {{share}}.",
            chart: Chart::WithAnswer,
            ..ESTIMATE
        }],
    },
    Topic {
        id: "network",
        title: "More than one chip",
        kinds: &[
            Kind {
                scenario: "chips=v5p&slice={4|8}x{4|8|12}x{8|12|16|20}",
                ask: "diameter",
                within: "1%",
                question: "A slice of {{chip}} is a grid of {{shape}} chips, and every axis wraps round into a ring. How many hops apart are the two farthest chips?",
                working: "On each ring the farthest chip is halfway round, and the trip covers all three axes.",
                ..ESTIMATE
            },
            Kind {
                scenario: "chips=v5e&slice={2x2|2x4|4x4|4x8|8x8}",
                ask: "diameter",
                within: "1%",
                question: "A slice of {{chip}} is a grid of {{shape}} chips, and no axis wraps round. How many hops apart are the two farthest chips?",
                working: "They are at opposite corners, so each axis takes one hop fewer than its length.",
                ..ESTIMATE
            },
        ],
    },
    Topic {
        id: "ceilings",
        title: "Ceilings and caches",
        kinds: &[Kind {
            scenario: "chips=opteronx2&dtype=fp64&ops=point(intensity={8..14},rate={1|1.3|1.6|3.2|4.5|6|11|13}G,name=your kernel)&x=axis(min=1/8,max=16,base=2)&y=axis(min=0.5G,max=32G,base=2)&hide=zones,ridges",
            ask: "ceiling",
            question: "The chart shows a kernel on {{chip}}. Which line must it get past next?",
            misconception: "Working on a ceiling that is not the next one",
            chart: Chart::WithQuestion,
            ..PICK
        }],
    },
    Topic {
        id: "device",
        title: "Your own machine",
        kinds: &[Kind {
            scenario: "chips=laptop(peak={8..60}0GFLOP/s,bandwidth={10..90}GB/s)&dtype=fp32&ops=square_matmul(n=2048,tile=1)",
            ask: "rate",
            question: "An imagined laptop has {{rates}}. A naive matmul reads two fp32 elements, of four bytes each, from memory for each multiplication and its addition. What speed can it reach, at best?",
            working: "It does 2 FLOPs for 8 bytes, so it is memory-bound: {{intensity}} × {{bandwidth}} = {{rate}}.",
            chart: Chart::WithAnswer,
            ..ESTIMATE
        }],
    },
    Topic {
        id: "sharding",
        title: "Sharding a large model",
        kinds: &[Kind {
            scenario: "chips=CHIP&model={llama-3.1-8b|llama-3.1-70b|llama-3.1-405b}(phase=train,batch={8..400},context={2..8}000)",
            ask: "fewest_chips",
            unfair: &["fewest_chips < 10"],
            question: "A training step of {{model}} holds {{step_memory}} in all, and one {{chip}} chip has {{capacity}}. If all of it is sharded evenly, about how many chips does that take?",
            working: "{{step_memory}} ÷ {{capacity}}, rounded up.",
            ..ESTIMATE
        }],
    },
];
