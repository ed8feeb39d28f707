//! The Profile view with two runs, with a chip from a file, and with what it advises.

use crate::common::{in_lines, open_file, panel, screen, send, sentence};
use roofline_playground::app::{File, Origin, Screen};
use roofline_playground::import::{self, Choices};
use roofline_playground::views::measure::{Measure, MeasureMsg};
use roofline_playground::{Picture, export, render_svg};

fn open(screen: &mut Screen, text: &str) {
    open_file(screen, "old.csv", text.as_bytes(), &Choices::default());
}

fn compared(before: &str, after: &str) -> Screen {
    let mut screen = screen("");
    open(&mut screen, before);
    let contents = import::open(after.as_bytes(), &Choices::default(), false, &mut |_| {}).unwrap();
    assert!(screen.update(|app| app.open_file(File {
        name: "new.csv".into(),
        number: 1,
        contents,
        origin: Origin::Comparison
    })));
    screen
}

/// The name and the first three cells of each.
fn rows(screen: &Screen) -> Vec<String> {
    let rows = panel::<Measure>(screen).table.unwrap().rows.into_iter();
    rows.map(|row| {
        row.cells
            .into_iter()
            .take(3)
            .fold(row.name, |line, cell| format!("{line} | {}", cell.unwrap_or_default()))
    })
    .collect()
}

const BEFORE: &str = "name,GFLOP,MB,ms,calls\ngemm,10,100,1,5\ngemm,80,400,4,5\nnorm,1,300,1,5\nold,1,9,1,1";
const AFTER: &str =
    "name,GFLOP,MB,ms,calls\ngemm,80,200,2,10\nnorm,1,300,4,10\ngemm,10,100,1,10\ngemm,640,900,9,1";

#[test]
fn kernels_pair_by_name_and_shape_and_rank_by_their_change() {
    let mut screen = compared(BEFORE, AFTER);
    let expected = [
        "norm | 30.0 ms lost | 1.00 ms | 4.00 ms",
        "gemm | 20.0 ms won | 4.00 ms | 2.00 ms",
        "gemm | the same | 1.00 ms | 1.00 ms",
        "old | gone | 1.00 ms | ",
        "gemm | new |  | 9.00 ms",
    ];
    assert_eq!(rows(&screen), expected);
    assert_eq!(
        screen.app().sentence().to_string(),
        "“norm” changed most: it lost 30.0 ms, going from 1.00 ms to 4.00 ms a call. In all, the 3 kernels in both runs lost 10.0 ms."
    );
    assert_eq!(rows(&crate::common::screen(screen.app().link())), expected);
    let mut exported = crate::common::screen("");
    open(&mut exported, &export::csv(screen.app()));
    assert_eq!(rows(&exported), expected);
    insta::assert_binary_snapshot!(
        "comparison.svg",
        in_lines(&render_svg(screen.app().link(), &Picture::default()).unwrap())
    );
    send::<Measure>(&mut screen, MeasureMsg::Swap);
    assert_eq!(rows(&screen)[0], "norm | 15.0 ms won | 4.00 ms | 1.00 ms");
    send::<Measure>(&mut screen, MeasureMsg::StopComparing);
    assert_eq!((panel::<Measure>(&screen).file.unwrap().name, rows(&screen).len()), ("old.csv".into(), 4));
}

#[test]
fn shapes_with_equal_counts_are_not_mixed_up() {
    let screen = compared(
        "name,m,k,n,ms\ng,100,200,300,1\ng,300,200,100,2",
        "name,m,k,n,ms\ng,300,200,100,2\ng,100,200,300,4",
    );
    assert_eq!(rows(&screen)[0], "g 100×200×300 | 3.00 ms lost | 1.00 ms | 4.00 ms");
}

#[test]
fn large_profiles_are_compared_too() {
    let sheet = |slow: u32| {
        let row = |at: u32| format!("k{at},{},1,{}\n", at + 1, if at == slow { 9 } else { 5 });
        format!("name,GFLOP,MB,ms\n{}", (0..300).map(row).collect::<String>())
    };
    let screen = compared(&sheet(7), &sheet(999));
    assert!(screen.app().document().large_dataset().is_some());
    assert_eq!(rows(&screen)[0], "k7 | 4.00 ms won | 9.00 ms | 5.00 ms");
    let mut exported = crate::common::screen("");
    open(&mut exported, &export::csv(screen.app()));
    assert_eq!(rows(&exported)[0], rows(&screen)[0]);
}

#[test]
fn one_sentence_names_the_kernel_its_limit_and_what_to_try() {
    let opening = sentence("view=measure&example=matmuls");
    assert!(
        opening.contains("“16384³” has the most to gain") && opening.matches(". ").count() == 0,
        "{opening}"
    );
    // On v5e, 819 MB and 197 GFLOP each take 1 ms.
    for (kernel, limit, remedy) in [
        ("flops=197G,bytes=1MB,seconds=1.1ms", "is compute-bound and reaches", "so try a narrower precision"),
        ("flops=197G,bytes=1MB,seconds=4ms", "is compute-bound and reaches", "so try other tile sizes"),
        ("flops=1G,bytes=819MB,seconds=1.1ms", "is memory-bound and reaches", "so try fusing it"),
        ("flops=1G,bytes=819MB,seconds=4ms", "is memory-bound and reaches", "so try contiguous access"),
        (
            "flops=1M,bytes=1MB,seconds=9us",
            "is too small to fill the chip and reaches",
            "so try fewer, larger calls",
        ),
    ] {
        let said = sentence(&format!(
            "view=measure&chips=v5e&ops=custom({kernel},name=k);custom(flops=0,bytes=819kB,seconds=1.01us)"
        ));
        assert!(
            said.starts_with("“k” has the most to gain") && said.contains(limit) && said.contains(remedy),
            "{said}"
        );
    }
}

#[test]
fn a_faster_path_is_named_above_the_roof() {
    for (mark, cause) in [("(sparse)", "used sparsity"), ("(fp16 accumulate)", "accumulated in fp16")] {
        let said = sentence(&format!(
            "view=measure&chips=v5e&ops=custom(flops=197G,bytes=1MB,seconds=0.6ms,name=\"k {mark}\")"
        ));
        assert!(said.contains(cause) && !said.contains("Look for"), "{said}");
    }
}

#[test]
fn a_chips_file_goes_under_the_kernels_in_either_order() {
    let chip = r#"{"empirical": {"gbytes": {"data": [["L1", 900], ["DRAM", 50]]}, "gflops": {"data": [["GFLOPs", 200], ["No-FMA", 100]]}}}"#;
    let kernels = "Group 1: MEM_DP\n| Runtime (RDTSC) [s] | 2 |\n| DP [MFLOP/s] | 5 |\n| Memory data volume [GBytes] | 50 |";
    for [first, second] in [[chip, kernels], [kernels, chip]] {
        let mut screen = screen("");
        open(&mut screen, first);
        assert_eq!(screen.app().document().view == "roofline", first == chip);
        assert_eq!(screen.app().sentence().to_string().contains("ran on a CPU"), first == kernels);
        open(&mut screen, second);
        // 50 GB take 1 s of the 2.
        assert!(rows(&screen)[0].starts_with("whole program | 50%"), "{:?}", rows(&screen));
        assert!(screen.app().link().contains("No-FMA"));
    }
}

#[test]
fn points_open_in_the_view_that_draws_them() {
    let mut screen = screen("view=measure");
    open(&mut screen, "name,intensity,GFLOP/s\nk,4,200");
    assert!(
        screen.app().link().starts_with("chips=")
            && screen.app().link().contains("point(intensity=4,rate=200G"),
        "{}",
        screen.app().link()
    );
}
