//! The Measure view: opening files, causes, the fit, and the export.

use crate::common::{act, draw, panel, screen, sentence};
use roofline_playground::view::{Action, Screen};
use roofline_playground::{Picture, export, render_svg};

fn open(screen: &mut Screen, text: &str) {
    screen.update(|state| {
        state.open_file("test.csv", text.into(), false);
        while state.read_on() {}
    });
}

/// Kernels that each take their floor on v5e ÷ 0.8, and 5 µs more.
fn sheet(rows: u32) -> String {
    let row = |at: u32| {
        let (flops, bytes) = (f64::from(at % 97) * 1e9, f64::from(at + 1) * 1e5);
        format!(
            "=kernel {at},{flops},{bytes},{},{}\n",
            (flops / 197e12).max(bytes / 819e9) / 0.8 + 5e-6,
            at % 3 + 1
        )
    };
    format!("name,flops,bytes,seconds,calls\n{}", (0..rows).map(row).collect::<String>())
}

fn first_row(screen: &mut Screen) -> Vec<String> {
    let row = panel(screen).get("kernels").get("rows").items()[0].clone();
    [row.get("name")]
        .into_iter()
        .chain(row.get("cells").items().iter().map(|cell| cell.get("text")))
        .map(|text| text.words())
        .collect()
}

#[test]
fn a_row_has_its_share_its_saving_and_its_floor_elsewhere() {
    let mut screen = screen("");
    open(&mut screen, "name,GFLOP,MB,us,calls\nmatmul,137.439,100.663,827.3,10");
    assert_eq!(
        first_row(&mut screen),
        ["matmul", "84.3%", "1.30 ms", "compute", "827 µs", "698 µs", "10", "150 µs"]
    );
    assert_eq!(
        first_row(&mut crate::common::screen(&screen.state().scenario.to_string())),
        first_row(&mut screen)
    );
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
        let warning = panel(&mut screen(&scenario)).get("measure").get("kernel").get("warning").words();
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
        assert_eq!(screen.state().files.kernels.is_some(), rows > 256);
        let before = screen.state().survey().rows.clone();
        let (exported, first) = (export::csv(screen.state()), first_row(&mut screen));
        act(&mut screen, Action::Fit, "1", "");
        assert!(screen.state().scenario.to_string().contains("v5e(efficiency=0.8,overhead=5us)"));
        assert_eq!(first_row(&mut screen), first, "shares stay against the floor");
        let mut again = crate::common::screen("");
        open(&mut again, &exported);
        let works = |rows: &[roofline_playground::analysis::survey::Row]| {
            rows.iter().map(|row| row.work).collect::<Vec<_>>()
        };
        assert_eq!((works(&again.state().survey().rows), first_row(&mut again)), (works(&before), first));
    }
}

#[test]
fn what_a_fit_or_a_verdict_would_get_wrong_is_left_out() {
    let fit = |rows: &str| {
        let mut screen = screen("");
        open(&mut screen, &format!("name,GFLOP,MB,ms\n{rows}"));
        (screen.state().survey().fit.map(|fit| (fit.efficiency, fit.overhead.0)), first_row(&mut screen))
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
    for row in &small.state().survey().rows {
        assert!(large.state().survey().rows.contains(row), "{row:?}");
    }
    assert!(draw(&mut large).backdrop.is_some() && draw(&mut small).backdrop.is_none());
}

#[test]
fn the_table_sorts_and_turns_pages() {
    let mut screen = screen("");
    open(&mut screen, &sheet(60));
    act(&mut screen, Action::SortKernels, "4", "");
    assert_eq!(first_row(&mut screen)[0], "=kernel 59");
    act(&mut screen, Action::SortKernels, "4", "");
    act(&mut screen, Action::Page, "1", "");
    assert_eq!(first_row(&mut screen)[0], "=kernel 25");
}

#[test]
fn a_bad_file_leaves_what_was_loaded() {
    let mut screen = screen("");
    open(&mut screen, &sheet(300));
    let before = first_row(&mut screen);
    for bad in [
        "",
        "{\"model_type\":\"bert\"}",
        "x,y\n1,2",
        "ID,Kernel Name,Metric Name,Metric Unit,Metric Value\n0,k,Duration,us,1",
    ] {
        open(&mut screen, bad);
        assert!(screen.state().notice.is_some(), "{bad}");
        act(&mut screen, Action::CloseDialog, "", "");
        assert_eq!(first_row(&mut screen), before);
    }
}

#[test]
fn the_picture_looks_as_it_did() {
    let ops = "square_matmul(n=4096,seconds=200us);custom(flops=1G,bytes=1GB,unit=vector,seconds=200us,name=too fast);add(n=1M)";
    let svg = render_svg(&format!("view=measure&chips=h100&ops={ops}"), &Picture::default()).unwrap();
    insta::assert_binary_snapshot!("measure.svg", svg.replace("><", ">\n<").into());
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
        ("rtx4090&slice=4", "bytes=1GiB,seconds=20ms", "is unpublished"),
        ("v5e", "bytes=1GiB,seconds=20ms", "nothing to exchange"),
        ("v5e", "bytes=1GiB,seconds=20ms,over=d2d", "no die-to-die"),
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
        act(&mut screen, Action::Topic, "collective", "");
        open(&mut screen, text);
        let link = screen.state().scenario.to_string();
        assert!(!link.contains("slice") && !link.contains("all_"), "{link}");
    }
}

#[test]
fn a_saving_over_many_calls_says_so() {
    // 197 GFLOP is 1 ms on v5e, so each call could save 1 ms.
    let said = sentence("view=measure&chips=v5e&ops=custom(flops=197e9,bytes=1,seconds=2ms,calls=400)");
    assert!(said.contains("would save 400 ms over 400 calls."), "{said}");
}
