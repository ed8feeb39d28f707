//! The Profile view: opening files, causes, the fit, and the export.

use crate::common::{draw, in_lines, open_file, panel, screen, send, sentence, sheet};
use roofline_playground::analysis::survey::{self, Row};
use roofline_playground::app::{Job, Screen};
use roofline_playground::import::Choices;
use roofline_playground::views::measure::{KernelColumn, Measure, MeasureMsg};
use roofline_playground::views::network::{Network, NetworkMsg, Topic};
use roofline_playground::{Picture, export, render_svg};

fn open(screen: &mut Screen, text: &str) {
    open_file(screen, "test.csv", text.as_bytes(), &Choices::default());
}

fn first_row(screen: &Screen) -> Vec<String> {
    let row = panel::<Measure>(screen).table.unwrap().rows.remove(0);
    [row.name].into_iter().chain(row.cells.into_iter().map(Option::unwrap_or_default)).collect()
}

/// Every kernel on the two default chips, from the fewest bytes to the most.
fn kernels(screen: &Screen) -> Vec<Row> {
    let cx = screen.app().cx();
    let mut rows = match cx.document.large_dataset() {
        Some(dataset) => {
            dataset.rows(0..usize::MAX, [0, 1].map(|at| &cx.analysis.chips[at]), cx.scenario.dtype)
        }
        None => survey::rows_of_ops(cx.analysis, [0, 1]),
    };
    rows.sort_by(|a, b| a.work.bytes.total_cmp(&b.work.bytes));
    rows
}

#[test]
fn a_row_has_its_share_its_saving_and_its_floor_elsewhere() {
    let mut screen = screen("");
    open(&mut screen, "name,GFLOP,MB,us,calls\nmatmul,137.439,100.663,827.3,10");
    assert_eq!(
        first_row(&screen),
        ["matmul", "84.3%", "1.30 ms", "compute", "827 µs", "698 µs", "10", "150 µs"]
    );
    assert_eq!(first_row(&crate::common::screen(screen.app().link())), first_row(&screen));
}

#[test]
fn each_cause_of_a_point_above_the_roof_is_named() {
    // On v5e, 819 MB and 197 GFLOP each take 1 ms.
    for (kernel, cause) in [
        ("flops=0,bytes=819MB,seconds=1us,name=copy-done.1", "asynchronous copy"),
        ("flops=0,bytes=81.9MB,seconds=20us", "on-chip cache"),
        ("flops=0,bytes=819MB,seconds=0.94ms", "read as GiB"),
        ("flops=0,bytes=819MB,seconds=0.55ms", "rates for a core"),
        ("flops=197G,bytes=1MB,seconds=0.55ms", "sparsity"),
        ("flops=0,bytes=819MB,seconds=0.15ms", "Bits"),
        ("flops=197G,bytes=1MB,seconds=1us", "Check the units"),
    ] {
        let scenario = format!("view=measure&chips=v5e&ops=custom({kernel})");
        let warning = panel::<Measure>(&screen(&scenario)).kernel.unwrap().warning.unwrap();
        assert!(
            warning.contains(cause) && sentence(&scenario).contains("× above the roof"),
            "{kernel}: {warning}"
        );
    }
}

#[test]
fn the_fit_recovers_what_made_the_times_and_the_export_reads_back() {
    for rows in [40, 3000] {
        let mut screen = screen("");
        open(&mut screen, &sheet(rows));
        assert_eq!(screen.app().document().large_dataset().is_some(), rows > 256);
        let before = kernels(&screen);
        assert_eq!(before.len(), rows as usize);
        let (exported, first) = (export::csv(screen.app()), first_row(&screen));
        send::<Measure>(&mut screen, MeasureMsg::Fit(true));
        assert!(screen.app().link().contains("v5e(efficiency=0.8,overhead=5us)"));
        assert_eq!(first_row(&screen), first, "shares stay against the floor");
        let mut again = crate::common::screen("");
        open(&mut again, &exported);
        let works = |rows: &[Row]| rows.iter().map(|row| row.work).collect::<Vec<_>>();
        assert_eq!((works(&kernels(&again)), first_row(&again)), (works(&before), first));
    }
}

#[test]
fn what_a_fit_or_a_verdict_would_get_wrong_is_left_out() {
    let fit = |rows: &str| {
        let mut screen = screen("");
        open(&mut screen, &format!("name,GFLOP,MB,ms\n{rows}"));
        let (has_fit, first) = (panel::<Measure>(&screen).fit.is_some(), first_row(&screen));
        send::<Measure>(&mut screen, MeasureMsg::Fit(true));
        let chip = screen.app().cx().chip().0;
        (has_fit.then_some((chip.efficiency, chip.overhead.0)), first)
    };
    // On v5e, 197 GFLOP take 1 ms.
    let (with_collective, first) = fit("all-reduce.3,0,1,900\nmatmul,197,1,2");
    assert_eq!((with_collective, first[0].as_str()), (Some((0.5, 0.0)), "matmul"));
    assert_eq!(fit("a,197,1,5002\nb,394,1,5004").0.map(|(_, overhead)| overhead), Some(0.0));
    assert_eq!(fit("a,197,1,0.3\nb,197,1,0.4\nc,197,1,2").0, None);
    let ops = "custom(flops=197G,bytes=1MB,seconds=0.3ms)";
    assert!(sentence(&format!("view=measure&ops={ops};{ops}")).contains("Choose the chip that they ran on"));
    assert!(
        sentence("view=measure&ops=custom(flops=0,bytes=1MB,seconds=1,name=all-gather.1)")
            .contains("network")
    );
    assert!(!sentence("ops=custom(flops=1T,bytes=4TiB,seconds=9)").contains("not fit"));
}

#[test]
fn a_large_profile_has_the_floors_that_ops_would() {
    let (mut small, mut large) = (screen(""), screen(""));
    open(&mut small, &sheet(200));
    open(&mut large, &sheet(300));
    assert_eq!(kernels(&small), kernels(&large)[..200]);
    assert!(draw(&mut large).backdrop.is_some() && draw(&mut small).backdrop.is_none());
}

#[test]
fn the_table_sorts_and_turns_pages() {
    let mut screen = screen("");
    open(&mut screen, &sheet(60));
    send::<Measure>(&mut screen, MeasureMsg::Sort(KernelColumn::Time));
    assert_eq!(first_row(&screen)[0], "=kernel 59");
    send::<Measure>(&mut screen, MeasureMsg::Sort(KernelColumn::Time));
    send::<Measure>(&mut screen, MeasureMsg::Page { is_forward: true });
    assert_eq!(first_row(&screen)[0], "=kernel 25");
}

#[test]
fn a_bad_file_leaves_what_was_loaded() {
    let mut screen = screen("");
    open(&mut screen, &sheet(300));
    let before = first_row(&screen);
    for bad in [
        "",
        "{\"model_type\":\"bert\"}",
        "x,y\n1,2",
        "ID,Kernel Name,Metric Name,Metric Unit,Metric Value\n0,k,Duration,us,1",
    ] {
        open(&mut screen, bad);
        let is_asking = panel::<Measure>(&screen).reading.is_some();
        assert_eq!(screen.app().notice.is_none(), is_asking, "{bad}");
        send::<Measure>(&mut screen, MeasureMsg::Reading(false));
        assert!(screen.update(|app| app.notice.take()).is_some(), "{bad}");
        assert_eq!(first_row(&screen), before);
    }
}

#[test]
fn the_picture_looks_as_it_did() {
    let ops = "square_matmul(n=4096,seconds=200us);custom(flops=1G,bytes=1GB,unit=vector,seconds=200us,name=too fast);add(n=1M)";
    let svg = render_svg(&format!("view=measure&chips=h100&ops={ops}"), &Picture::default()).unwrap();
    insta::assert_binary_snapshot!("measure.svg", in_lines(&svg));
}

#[test]
fn a_collective_has_its_own_floor_and_its_own_causes() {
    let said = |chip: &str, op: &str| sentence(&format!("view=measure&chips={chip}&ops=all_gather({op})"));
    // An 8x8 mesh is 14 hops across, at 1 µs each, whatever the efficiency.
    for chip in ["v5e&slice=64", "v5e(efficiency=0.5)&slice=64"] {
        assert!(said(chip, "bytes=1KiB,seconds=28us").contains("50% of the roof"), "{chip}");
    }
    for (chip, op, words) in [
        ("v5e&slice=64", "bytes=1GiB,seconds=10ms", "It beats its links."),
        ("rtx3090&slice=4", "bytes=1GiB,seconds=20ms", "is unpublished"),
        ("v5e", "bytes=1GiB,seconds=20ms", "nothing to exchange"),
        ("v5e", "bytes=1GiB,seconds=20ms,over=d2d", "no known die-to-die"),
    ] {
        assert!(said(chip, op).contains(words), "{}", said(chip, op));
    }
}

#[test]
fn a_verdict_admits_to_a_provisional_peak_and_to_two_slips() {
    let said = |chip: &str, time: &str| {
        sentence(&format!("view=measure&chips={chip}&ops=square_matmul(n=8192,seconds={time})"))
    };
    assert!(said("8t", "2ms").ends_with("is provisional."));
    assert!(said("h100", "0.4ms").ends_with("One factor of 2 cannot explain that."));
}

#[test]
fn a_file_leaves_the_network_views_example_behind() {
    for text in [r#"{"model_type":"llama"}"#, "name,flops,bytes\nk,1,1"] {
        let mut screen = screen("view=network");
        send::<Network>(&mut screen, NetworkMsg::Topic(Topic::Collective));
        open(&mut screen, text);
        let link = screen.app().link();
        assert!(!link.contains("slice") && !link.contains("all_"), "{link}");
    }
}

#[test]
fn a_saving_over_many_calls_says_so() {
    // 197 GFLOP is 1 ms on v5e, so each call could save 1 ms.
    let said = sentence("view=measure&chips=v5e&ops=custom(flops=197e9,bytes=1,seconds=2ms,calls=400)");
    assert!(said.contains("400 ms to gain over 400 calls."), "{said}");
}

#[test]
fn kernels_sort_by_their_whole_name() {
    let mut screen = screen("");
    open(
        &mut screen,
        "name,flops,bytes\nfused_attention_b,1,1\nfused_attention_C,1,1\nfused_attention_a,1,1",
    );
    for expected in ["abC", "Cba"] {
        send::<Measure>(&mut screen, MeasureMsg::Sort(KernelColumn::Name));
        let rows = panel::<Measure>(&screen).table.unwrap().rows;
        assert_eq!(
            rows.iter().map(|row| &row.name["fused_attention_".len()..]).collect::<String>(),
            expected
        );
    }
}

#[test]
fn a_file_that_needs_an_answer_asks_for_it_and_then_loads() {
    let (mut screen, text) = (screen(""), "x,y\n197,2");
    open(&mut screen, text);
    for (number, reading) in [(1, "GFLOP"), (2, "MB")] {
        assert!(
            panel::<Measure>(&screen).reading.unwrap().question.is_some() && screen.app().notice.is_none()
        );
        let job =
            screen.update(|app| app.send::<Measure>(MeasureMsg::Column { number, reading: reading.into() }));
        let Some(Job::Read { choices, .. }) = job else { panic!("the file is not read again") };
        open_file(&mut screen, "test.csv", text.as_bytes(), &choices);
    }
    assert_eq!(panel::<Measure>(&screen).reading.unwrap().question, None);
    assert_eq!(
        kernels(&screen).iter().map(|row| (row.work.flops, row.work.bytes)).collect::<Vec<_>>(),
        [(197e9, 2e6)]
    );
}

#[test]
fn a_time_on_a_cpu_is_never_called_the_best() {
    let link = "view=measure&chips=xeon6148&dtype=fp64&ops=custom(flops=1e9,bytes=1e9,seconds=1)";
    assert!(sentence(link).contains("against an estimated "), "{}", sentence(link));
    let shown = serde_json::to_string(&panel::<Measure>(&screen(link))).unwrap();
    assert!(shown.contains("Estimated on") && !shown.contains("At best"), "{shown}");
}
