//! The profile readers: our fixtures, the same as people save them, and damaged.

use crate::common::generate::seeded;
use proptest::prelude::*;
use proptest::sample::{Index, select};
use roofline_playground::hardware::{Dtype, Unit};
use roofline_playground::import::{self, Choices, Decimal, Format, Opened, Profile, open, read_model};

const FIXTURES: [&str; 6] =
    ["sheet.csv", "xprof.csv", "xprof.json", "ncu-long.csv", "ncu-wide.csv", "config.json"];

fn fixture(name: &str) -> String {
    std::fs::read_to_string(format!("tests/fixtures/{name}")).unwrap()
}

fn read_profile(bytes: Vec<u8>, choices: &Choices) -> Result<Profile, String> {
    import::read_profile(&bytes, choices, &mut |_| {})
}

fn read(bytes: impl Into<Vec<u8>>) -> Profile {
    read_profile(bytes.into(), &Choices::default()).unwrap()
}

/// FLOPs, bytes and seconds, to twelve digits.
fn numbers(profile: &Profile) -> Vec<String> {
    let each = |value: Option<f64>| {
        value.map_or("-".into(), |value| format!("{}", format!("{value:.11e}").parse::<f64>().unwrap()))
    };
    profile
        .kernels
        .iter()
        .map(|kernel| [kernel.flops, kernel.bytes, kernel.seconds].map(each).join(" "))
        .collect()
}

#[test]
fn a_sheet_reads_the_same_however_it_is_written() {
    for text in [
        "name,flops,bytes,seconds\nk,2500000000,1500000,0.00125",
        "sep=;\r\nMessung vom 1.2.2026;;\r\n;;\r\nZeit (ms);KERNEL;Bytes (MB);GFLOP\r\n1,25;k;1,5;2,5\r\n;;;\r\n",
        "Op\tFLOPs\tHBM traffic [kB]\tLatency/us\rk\t2,500,000,000\t1 500\t1,250",
        "layer|flop|bytes|time\nk|2.5 GFLOP|1.5MB|1.25 ms",
        "name   flops   bytes   ms\nk      2.5e9   1.5E+06   1.25",
        "name;flops;bytes;time\n;GFLOP;MB;ms\nk;2,5;1,5;1,25",
        "variant,latency_ms,tflops,tc_pct,hbm_gbs\nk,1.25,2,40,1.2",
        "name,FLOP,GFLOP/s,intensity (FLOP/byte)\nk,2.5e9,2000,1666.6666666666667",
        "name,calls,total time (s),flops,bytes read,bytes written\nk,8,0.01,2.5G,1e6,5e5",
        "kernelName,timeMs,peak TFLOP/s,FLOPs (billions),Gbit/s\n\"k\",'1.25,918,2.5,9.6",
        "name,flops,bytes,seconds\nk,\"2,50,00,00,000\",1'500'000,.00125\nTotal,2.5e9,1.5e6,0.00125",
        "```csv\nname,flops,bytes,time（ms）\nk,２５e8,1.5e6,１．２５\n```",
        "name,FLOPs (x1e9),Bytes (10^6),time (1e-3 s)\nk,2.5,1.5,1.25",
        "name,FLOPs/1e8,bytes ×10³,time [10⁻⁶ s]\nk,25,1500,1250",
        "name,FLOPs (B),Memory (MB),ms\nk,2.5,1.5,1.25",
        "Layer,GMACs,Memory (MB),Latency (ms)\nk,1.25,1.5,1.25",
        "Layer,MACs (M),Memory (MB),Latency (ms)\nk,1250,1.5,1.25",
        "name,MACs,bits,ms\nk,1.25G,12M,1.25",
        "name,GFLOP,Gbit/s,ms\nk,2.5G,9.6G,1.25",
        "name,MACs/byte,MB,ms\nk,833.3333333333334,1.5,1.25",
        "name,GFLOP/MB,MB,ms\nk,1.6666666666666667,1.5,1.25",
        "name,FLOPs per kB,MB,ms\nk,1666666.6666666667,1.5,1.25",
        "name,bytes per FLOP,flops,MB,ms\nk,0.0006,2.5e9,1.5,1.25",
        "name,GFLOP per ms,MB,time (ms)\nk,2,1.5,1.25",
        "name,calls,ms,flops,bytes read,total bytes written\nk,10,1.25,2.5e9,1e6,5e6",
        "name,TFLOP/s,MB,GB/s\nk,2,1.5,1.2",
        "name,GFLOPs,time_ms,GB/s\nk,2.5,1.25,1.2",
        "name,TFLOPs,time_ms,GB/s\nk,2,1.25,1.2",
        "name,TFLOPS,time_ms,MB\nk,2 TFLOPS,1.25,1.5",
        "name,MACs,fwd latency,fwd FLOPS,bytes\nk,1.25 GMACs,1.25 ms,2 TFLOPS,1.5 MB",
        "name,Params (B),TFLOP/s,GB/s,smem_bytes,latency_ms\nk,8,2,1.2,49152,1.25",
        "name,flops,bytes,gpu_mem_mb,ms_per_iter\nk,2.5B,1500 K,80,1.25",
        "name,flops,input_bytes,weight_bytes,output_bytes,end_to_end_latency_ms\nk,2.5e9,5e5,5e5,5e5,1.25",
        "name,calls,flops,read_bytes,write_bytes,total_bytes,fwd_mean_ms\nk,9,2.5e9,1e6,5e5,1.5e6,1.25",
        "name,iterations,flops,bytes,total_time_ms,tok_s\nk,100,2.5e9,1.5 Mb,125,5000",
        "name,real_time,cpu_time,time_unit,bytes_per_second,flop\nk,1250000,7,ns,1.2e9,2.5e9",
        "name  time (ms)  GFLOP  MB  \nk  1.25  2.5  1.5",
        "name;flops;bytes;µs\nk;2.500.000.000;1.500.000;1.250",
    ] {
        let profile = read(text);
        assert_eq!(numbers(&profile), ["2500000000 1500000 0.00125"], "{text}");
        assert_eq!((profile.kernels[0].name.as_str(), profile.format), ("k", Format::Sheet), "{text}");
    }
}

#[test]
fn a_matmul_has_its_batch_and_the_precision_of_each_operand() {
    for header in ["batch,m,n,k,time_us", "B,M,N,K,us"] {
        // 32 × 2 × 1024² × 128, and 32 × 2 × (2 × 1024 × 128 + 1024²).
        assert_eq!(
            numbers(&read(format!("{header}\n32,1024,1024,128,120"))),
            ["8589934592 83886080 0.00012"]
        );
    }
    // 2 × 16 × 8192 + 8192² ÷ 2 + 4 × 16 × 8192.
    let mixed = read("m,n,k,a_dtype,w_dtype,out_dtype,time_us\n16,8192,8192,bf16,int4,fp32,30");
    assert_eq!(numbers(&mixed), ["2147483648 34340864 0.00003"]);
    assert_eq!(
        (mixed.kernels[0].name.as_str(), mixed.kernels[0].dtype),
        ("matmul 16 × 8,192 × 8,192", Some(Dtype::Bf16))
    );
    assert_eq!(numbers(&read("batch,flops,bytes,w_dtype\nlarge,1,2,nf4")), ["1 2 -"]);
}

#[test]
fn a_rate_beside_a_shape_gives_the_time() {
    for rate in ["TFLOPS", "TFLOP/s"] {
        // 2 × 1000³ FLOPs, three matrices of 2 MB, and 2 GFLOP ÷ 500 TFLOP/s.
        assert_eq!(
            numbers(&read(format!("m,k,n,{rate}\n1000,1000,1000,500"))),
            ["2000000000 6000000 0.000004"]
        );
    }
}

#[test]
fn a_shape_supplies_what_the_other_columns_lack() {
    for text in ["M,N,K,trans_b,transB,ms\n1000,1000,1000,1,T,2", "m,n,k,ms,GB/s\n1000,1000,1000,2,3"] {
        let profile = read(text);
        assert_eq!(numbers(&profile), ["2000000000 6000000 0.002"], "{text}");
        assert!(profile.kernels[0].name.starts_with("matmul"));
    }
}

#[test]
fn a_total_that_disagrees_with_its_rate_is_noted() {
    let disagrees = |rate: f64| {
        read(format!("name,flops,MB,GB/s,ms\nk,1,8,{rate},2"))
            .warnings
            .iter()
            .any(|note| note.contains("disagree"))
    };
    assert_eq!([4.0, 3.73, 500.0].map(disagrees), [false, false, true]);
}

#[test]
fn rows_that_do_not_belong_under_the_header_are_skipped() {
    for (text, reason) in [
        ("name,GFLOP,MB\na,1,1\nname,GFLOP,MB,time_us\nb,1,1,200", "second table"),
        ("name,GFLOP,MB,ms\na,1,1,2\nname,GFLOP,MB,us\nb,1,1,200", "second table"),
        ("name GFLOP MB ms\na 1 1 2\nb 1 2", "spaces do not split it"),
    ] {
        let profile = read(text);
        assert_eq!(profile.kernels.iter().map(|kernel| &kernel.name).collect::<Vec<_>>(), ["a"], "{text}");
        assert!(profile.skipped.last().unwrap().reason.contains(reason), "{text}");
    }
}

#[test]
fn nsight_is_read_in_its_other_spellings_and_in_joined_runs() {
    let run = |metrics: &[&str]| {
        let rows: String = metrics.iter().map(|metric| format!("0,1,k,{metric}\n")).collect();
        format!("ID,Process ID,Kernel Name,Metric Name,Metric Unit,Metric Value\n{rows}")
    };
    let blackwell = run(&[
        "gpu__time_duration.sum,nsecond,4.512",
        "dram__bytes_op_read.sum,Mbyte,60",
        "dram__bytes_op_write.sum,Mbyte,40",
        "sm__ops_path_tensor_op_utcqmma_src_fp4_fp6_fp8_dst_fp32_sparsity_off.sum,,9000",
    ]);
    let by_rate = run(&[
        "gpu__time_duration.sum,us,500",
        "smsp__sass_thread_inst_executed_op_ffma_pred_on.sum.per_second,inst/us,2",
        "sm__inst_executed_pipe_tensor_op_hmma.sum,inst,1000000",
    ]);
    let profile = read(blackwell + &by_rate);
    assert_eq!(numbers(&profile), ["9000 100000000 0.000004512", "2000 - 0.0005"]);
    assert_eq!((profile.kernels[0].dtype, profile.kernels[1].is_undercounted), (Some(Dtype::Fp8), true));
}

#[test]
fn units_that_disagree_or_have_no_name_give_no_number() {
    let twice = read("name,GFLOP,bytes\na,1.2k,1\nb,1,1");
    assert!(twice.skipped[0].reason.contains("scaled one way in its header and another"));
    for ratio in ["bytes/FLOP", "FLOP/bit", "GFLOP/GiB"] {
        assert_eq!(numbers(&read(format!("name,bytes,{ratio}\nk,8,2"))), ["- 8 -"], "{ratio}");
    }
}

#[test]
fn a_header_that_runs_past_the_search_for_it_cannot_split_a_character() {
    for padding in 0..4 {
        let text = format!("name,flops,bytes,\"a\nb\"{}{}\nk,1,2", "x".repeat(padding), "𝄞".repeat(400));
        assert!(read_profile(text.into(), &Choices::default()).is_err());
    }
}

#[test]
fn every_format_survives_other_encodings_and_line_ends() {
    for name in &FIXTURES[..5] {
        let (text, clean) = (fixture(name), read(fixture(name)));
        let utf16 = |order: fn(u16) -> [u8; 2], mark: &str| {
            format!("{mark}{text}").encode_utf16().flat_map(order).collect::<Vec<_>>()
        };
        let windows = text.chars().map(|c| c as u8).collect();
        let marked = format!("\u{feff}{}\r\n\r\n", text.replace('\n', "\r\n")).into_bytes();
        for bytes in [
            utf16(u16::to_le_bytes, "\u{feff}"),
            utf16(u16::to_be_bytes, "\u{feff}"),
            utf16(u16::to_le_bytes, ""),
            windows,
            marked,
        ] {
            assert_eq!(read(bytes).kernels, clean.kernels, "{name}");
        }
    }
    for name in ["xprof.csv", "ncu-long.csv", "ncu-wide.csv"] {
        let swap = |cell: &str| match cell.starts_with(|first: char| first.is_ascii_digit()) {
            true => cell.replace(',', "_").replace('.', ",").replace('_', "."),
            false => if cell == "," { ";" } else { cell }.into(),
        };
        let (before, table) =
            fixture(name).split_once("\"ID\"").map_or((String::new(), fixture(name)), |(before, rest)| {
                (before.into(), format!("\"ID\"{rest}"))
            });
        let european = table.split('"').map(swap).collect::<Vec<_>>().join("\"");
        assert_eq!(read(before + &european).kernels, read(fixture(name)).kernels, "{name}");
    }
}

#[test]
fn bad_rows_are_skipped_with_their_reasons() {
    let rows = "ok,1,2,3\nminus,-1,2,3\n\nblank,,,\nword,lots,2,3\nwrong unit,1,2,3 MB\ncut,1,5,2,3\ninstant,1,2,0\nhuge,1e40,2,3\n<b>=1</b>,1,,3";
    let profile = read(format!("name,flops,bytes,seconds\n{rows}"));
    assert_eq!(numbers(&profile), ["1 2 3", "1 - 3"]);
    assert_eq!(profile.kernels[1].name, "<b>=1</b>");
    insta::assert_snapshot!(
        profile.skipped.iter().map(|each| format!("{}: {}\n", each.row, each.reason)).collect::<String>()
    );
}

#[test]
fn what_could_be_read_two_ways_is_asked_or_noted() {
    let unsure = "name\tflops\tbytes\tms\nk\t7\t8\t1,250";
    assert!(
        read_profile(unsure.into(), &Choices::default()).unwrap_err().contains("In row 2, ms is “1,250”")
    );
    for (decimal, seconds) in [(Decimal::Point, 1.25), (Decimal::Comma, 0.00125)] {
        let profile =
            read_profile(unsure.into(), &Choices { decimal: Some(decimal), columns: Vec::new() }).unwrap();
        assert_eq!(profile.kernels[0].seconds, Some(seconds));
    }
    for header in [
        "flops,bytes,time",
        "GFLOPS,bytes,ms",
        "GFLOPS,bytes,calls",
        "FLOPS,GB/s,ms",
        "flops,mem_mb,ms",
        "total flops,bytes,calls",
        "flops,Gb,ms",
        "flops,b,ms",
        "FLOPs (B),bytes,ms",
        "flops,bytes,ms x1000",
        "flops,bytes,time per 100 runs (ms)",
        "flops,bytes,time a (ms),time b (ms)",
    ] {
        let profile = read(format!("name,{header}\nk,1,2,3"));
        assert_eq!(
            (profile.warnings.len(), profile.columns.iter().filter(|column| column.doubt.is_some()).count()),
            (1, 1),
            "{header}"
        );
    }
    let columns = [("a", "TFLOP"), ("3", "GiB"), ("c", "ns")]
        .map(|(column, reading)| (column.into(), reading.into()))
        .into();
    let corrected = read_profile("name,a,b,c\nk,1,2,3".into(), &Choices { decimal: None, columns }).unwrap();
    assert_eq!(numbers(&corrected), ["1000000000000 2147483648 0.000000003"]);
}

#[test]
fn xprof_gives_each_op_once() {
    for (name, chip) in [("xprof.csv", None), ("xprof.json", Some("7x"))] {
        let profile = read(fixture(name));
        // 800 TFLOP/s and 500 GiB/s, for 250 µs.
        assert_eq!(numbers(&profile)[0], "200000000000 134217728 0.00025");
        assert_eq!(
            (profile.kernels.len(), profile.skipped.len(), profile.kernels[0].calls, profile.chip.as_deref()),
            (2, 4, 30.0, chip)
        );
    }
}

#[test]
fn nsight_keeps_precisions_apart_and_counts_tensor_work_once() {
    for (name, chip) in [("ncu-long.csv", None), ("ncu-wide.csv", Some("h100"))] {
        let profile = read(fixture(name));
        assert_eq!(
            numbers(&profile),
            ["5000000 300500000 0.0012505", "8000000000 6000000 0.00002", "8000 6000000 0.00002"]
        );
        let kinds: Vec<_> = profile
            .kernels
            .iter()
            .map(|kernel| (kernel.dtype.unwrap(), kernel.unit.unwrap(), kernel.is_undercounted))
            .collect();
        assert_eq!(
            kinds,
            [
                (Dtype::Fp64, Unit::Vector, false),
                (Dtype::Fp16, Unit::Matrix, false),
                (Dtype::Fp32, Unit::Vector, true)
            ]
        );
        assert_eq!(profile.chip.as_deref(), chip);
    }
    let plain = read("ID,Kernel Name,Metric Name,Metric Unit,Metric Value\n0,k,Duration,msecond,2.5");
    assert_eq!(numbers(&plain), ["- - 0.0025"]);
    assert!(
        plain.obstacle().unwrap().starts_with("There are no FLOP, byte or time counters for 1 of 1 kernels.")
    );
}

#[test]
fn cost_analysis_has_no_time() {
    for text in [
        "{\"flops\": 2e3, \"bytes accessed0{}\": 1, \"bytes accessed\": 48.0}",
        "[{'bytes accessed': 48.0, 'flops': 2000.0}]",
    ] {
        assert_eq!(numbers(&read(text)), ["2000 48 -"]);
    }
}

#[test]
fn a_file_that_cannot_be_read_says_why() {
    let files: [Vec<u8>; 14] = [
        b"PK\x03\x04....".into(),
        b"NVR\0....".into(),
        vec![1, 2, 0, 0, 0, 7, 200],
        " \n".into(),
        "Dear reader".into(),
        "==ERROR==no-permission".into(),
        "x,y,z\n1,2,3".into(),
        "name,flops,bytes\n".into(),
        "name,flops,bytes\n\"k,1,2".into(),
        "{\"flops\": 1,\n\"bytes accessed\" 2}".into(),
        "[".repeat(65).into(),
        fixture("config.json").into(),
        format!("flops,bytes\n{}", "1,2\n".repeat(200_001)).into(),
        vec![b'a'; (64 << 20) + 1],
    ];
    insta::assert_snapshot!(
        files.map(|bytes| read_profile(bytes, &Choices::default()).unwrap_err()).join("\n")
    );
}

#[test]
fn what_python_prints_is_read_as_json() {
    let printed = "[{'flops': +2e3, 'bytes accessed': 48.0, 'it\\'s \"x\"': None, 0: [True, nan, -inf,],},]";
    assert_eq!(numbers(&read(printed)), ["2000 48 -"]);
    let clean = read_model(r#"{"model_type":"llama","tie_word_embeddings":true}"#).unwrap();
    for config in [
        "{'model_type': 'llama', 'tie_word_embeddings': True}",
        r#"{"model_type":"llama","tie_word_embeddings":true,"time_step_limit":[0.0,Infinity]}"#,
    ] {
        assert_eq!(read_model(config).unwrap(), clean, "{config}");
    }
}

#[test]
fn json_is_read_to_the_limit_of_its_depth() {
    let nested =
        |depth: usize| format!("{{\"flops\":1,\"[[\":{}{}}}", "[".repeat(depth - 1), "]".repeat(depth - 1));
    assert_eq!(numbers(&read(nested(64))), ["1 - -"]);
    assert!(read_profile(nested(65).into(), &Choices::default()).unwrap_err().contains("limit of 64"));
}

#[test]
fn quotes_hold_after_spaces_and_rows_are_numbered_as_a_spreadsheet_would() {
    let long = "x".repeat(1000);
    for end in ["\n", "\r\n", "\r"] {
        let lines = [
            "flops, bytes, name",
            r#"1, 2, "f(a, ""b"")""#,
            "",
            "3, 4, \"two\nlines\"",
            "  ",
            "x, 1, bad",
            "5,6,",
        ];
        let profile = read(lines.join(end) + &long);
        let names: Vec<_> = profile.kernels.iter().map(|kernel| kernel.name.as_str()).collect();
        assert_eq!(names, ["f(a, \"b\")", "two\nlines", &long]);
        assert_eq!(profile.skipped.iter().map(|each| each.row).collect::<Vec<_>>(), [6]);
    }
}

#[test]
fn rows_with_one_fault_in_one_column_are_of_one_kind() {
    let skipped = read("a: flops,a: bytes\n1,2\nx,2\ny,2\n1,x\n-1,2").skipped;
    assert_eq!(
        skipped.iter().map(|each| each.kind == skipped[0].kind).collect::<Vec<_>>(),
        [true, true, false, false]
    );
}

#[test]
fn whatever_is_opened_survives_packing() {
    let choices = Choices { decimal: Some(Decimal::Point), columns: vec![("1".into(), "name".into())] };
    for name in FIXTURES {
        let opened = open(fixture(name).as_bytes(), &choices, false, &mut |_| {}).unwrap();
        match &opened {
            Opened::Config(_) => assert_eq!(name, "config.json"),
            Opened::Profile(profile) => assert_eq!((&profile.choices, profile.obstacle()), (&choices, None)),
        }
        let packed = opened.pack();
        assert_eq!(Opened::unpack(&packed[..packed.len() - 1]), None);
        assert_eq!(Opened::unpack(&packed), Some(opened));
    }
}

#[test]
fn unknown_json_is_refused_as_what_was_expected() {
    let refusal = |expects_config| open(b"{}", &Choices::default(), expects_config, &mut |_| {}).unwrap_err();
    assert!(refusal(true).contains("it has no model_type"));
    assert!(refusal(false).contains("not an XProf table"));
}

#[test]
fn progress_rises_to_one_in_a_hundred_steps_or_fewer() {
    let (text, mut shares) = (format!("flops,bytes\n{}", "1,2\n".repeat(5000)), Vec::new());
    open(text.as_bytes(), &Choices::default(), false, &mut |share| shares.push(share)).unwrap();
    assert!((50..=101).contains(&shares.len()) && shares.is_sorted());
    assert_eq!(shares.last(), Some(&1.0));
}

/// `value` ÷ 10^`shift`, with its digits written out.
fn written(value: u64, shift: usize, point: &str, grouping: &str) -> String {
    let digits = format!("{value:0>width$}", width = shift + 1);
    let (whole, fraction) = digits.split_at(digits.len() - shift);
    let groups: Vec<_> =
        whole.as_bytes().rchunks(3).rev().map(|group| std::str::from_utf8(group).unwrap()).collect();
    format!("{}{point}{fraction}0", groups.join(grouping))
}

proptest! {
    #![proptest_config(seeded(400))]

    #[test]
    fn any_locale_and_order_give_the_same_numbers(
        rows in prop::collection::vec([1..1u64 << 39, 1..1u64 << 39, 1..1u64 << 30], 1..5),
        separator in select(&[",", ";", "\t", "|"][..]),
        (point, grouping) in select(&[(".", ""), (".", ","), (",", "."), (",", "\u{a0}"), (",", ""), (".", "'")][..]),
        order in Just([0, 1, 2, 3]).prop_shuffle(),
        is_upper: bool,
    ) {
        let line = |cells: [String; 4]| order.map(|at| format!("\"{}\"", cells[at])).join(separator) + "\n";
        let header = line(["Name", "MFLOP", "Bytes (kB)", "Time (ms)"].map(String::from));
        let mut text = format!("My kernels\n\n{}", if is_upper { header.to_uppercase() } else { header });
        for &[flops, bytes, nanoseconds] in &rows {
            text += &line(["k".into(), written(flops, 6, point, grouping), written(bytes, 3, point, grouping), written(nanoseconds, 6, point, grouping)]);
        }
        let expected: Vec<_> = rows.iter().map(|[flops, bytes, nanoseconds]| format!("{flops} {bytes} {}", *nanoseconds as f64 / 1e9)).collect();
        prop_assert_eq!(numbers(&read(text)), expected);
    }

    #[test]
    fn no_damaged_file_panics_or_gives_a_wild_number(
        name in select(&FIXTURES[..]),
        damage in prop::collection::vec((any::<Index>(), 0..30usize, "[\\[\\]{}:,;\"'\\\\\n\r\t0-9eE.\\-é𝄞 ]{0,4}"), 1..4),
    ) {
        let mut bytes = fixture(name).into_bytes();
        for (place, cut, insert) in damage {
            let at = place.index(bytes.len());
            bytes.splice(at..(at + cut).min(bytes.len()), insert.bytes());
        }
        if let Ok(file) = read_model(&String::from_utf8_lossy(&bytes)) {
            prop_assert_eq!(crate::common::report(&format!("model={}", file.model)).model.unwrap().parameters, file.parameters);
        }
        match read_profile(bytes, &Choices::default()) {
            Ok(profile) => prop_assert!(profile.kernels.iter().flat_map(|each| [each.flops, each.bytes, each.seconds]).flatten().all(|value| (0.0..=1e30).contains(&value))),
            Err(message) => prop_assert!(message.len() > 15),
        }
    }
}
