//! SVG, CSV and embed snippets.

use crate::common::app;
use roofline_playground::export::{csv, iframe, snippet};
use roofline_playground::{Picture, render_svg};

const HOSTILE: &str = r#"chips=v5e(name="<script>%01&")&ops=add(n=1,name="</desc>\"%0A%0A")"#;

#[test]
fn an_svg_has_a_title_and_the_sentence() {
    let svg = render_svg("", &Picture::default()).unwrap();
    assert!(
        svg.starts_with(r#"<svg xmlns="http://www.w3.org/2000/svg" width="800" height="480""#)
            && svg.ends_with("</svg>")
    );
    assert!(
        svg.contains("<title>Roofline: TPU v5e and TPU v6e</title><desc>At 404 FLOP/byte this matmul is")
    );
}

#[test]
fn names_stay_text_in_svg_and_snippets() {
    let app = app(HOSTILE);
    for text in [render_svg(HOSTILE, &Picture::default()).unwrap(), snippet(&app, "x.js"), iframe(&app, "x")]
    {
        assert!(text.contains("&lt;script&gt; &amp;") && !text.contains("<script>"), "{text}");
        assert!(text.matches("</desc>").count() <= 1 && !text.contains('\u{1}') && !text.contains("\n\n"));
    }
}

#[test]
fn a_size_out_of_range_is_refused() {
    for width in [0.0, 299.0, 4001.0, f64::NAN] {
        let problems = render_svg("", &Picture { width: Some(width), ..Picture::default() }).unwrap_err();
        assert_eq!(problems.to_string(), "The width must be a number of pixels from 300 to 4000.");
    }
    assert!(render_svg("view=generations", &Picture { width: Some(300.0), ..Picture::default() }).is_ok());
}

#[test]
fn a_sheet_has_a_row_for_each_op_on_each_chip() {
    let sheet = csv(&app(
        "chips=c(peak=4T,bandwidth=1T),v5e&ops=custom(flops=8G,bytes=1G,seconds=4ms);copy(bytes=1G)",
    ));
    let rows: Vec<_> = sheet.lines().collect();
    assert_eq!(rows.len(), 5);
    assert!(rows.iter().all(|row| row.split(',').count() == 31));
    assert_eq!(
        rows[1],
        r#""custom","c",8000000000,1000000000,0.004,8,compute,matrix,0.002,4000000000000,true,flops,4000000000,4000000000000,1000000000000,4,bf16,matrix,1,bf16,4000000000000,false,,,,,,,,hbm,chip"#
    );
    assert!(rows[3].contains(",bytes,never,"));
}

#[test]
fn a_sheet_of_one_device_says_so() {
    for view in ["roofline", "model", "measure"] {
        let sheet = csv(&app(&format!("view={view}&chips=7x&per=device&ops=copy(bytes=1G,seconds=1ms)")));
        let rows: Vec<_> = sheet.lines().collect();
        assert!(rows[0].ends_with(",per") && rows[1].ends_with(",device"), "{sheet}");
    }
}

#[test]
fn a_name_cannot_become_a_formula() {
    for (name, cell) in [
        ("=1+1", "\"'=1+1\""),
        ("+A1", "\"'+A1\""),
        ("-2", "\"'-2\""),
        ("@x", "\"'@x\""),
        (" =1", "\"' =1\""),
        (r#"a\",=1"#, r#""a"",=1""#),
    ] {
        let sheet = csv(&app(&format!("chips=v5e(name=\"{name}\")&ops=add(n=1,name=\"{name}\")")));
        assert!(sheet.lines().nth(1).unwrap().starts_with(&format!("{cell},{cell},")), "{sheet}");
    }
}
