//! The native build against the frozen records that `tests/browser/compatibility.test.js` holds the wasm to.

use crate::common::report;
use serde_json::{Value, to_value};

/// The entries of one section, from every release's record.
fn frozen(section: &str) -> Vec<Value> {
    let mut entries = Vec::new();
    for file in std::fs::read_dir("tests/compatibility").unwrap() {
        let record: Value = serde_json::from_slice(&std::fs::read(file.unwrap().path()).unwrap()).unwrap();
        entries.extend_from_slice(record[section].as_array().unwrap());
    }
    entries
}

fn frozen_calls(function: &str) -> Vec<Value> {
    let calls: Vec<_> = frozen("calls").into_iter().filter(|call| call["fn"] == function).collect();
    assert!(!calls.is_empty(), "no call of {function} is recorded");
    calls
}

/// A later release may add fields, and chips at the end of the catalogue.
fn assert_holds(actual: &Value, frozen: &Value, path: &str) {
    match (actual, frozen) {
        (Value::Number(actual), Value::Number(frozen)) => {
            let [actual, frozen] = [actual, frozen].map(|number| number.as_f64().unwrap());
            assert!((actual - frozen).abs() <= 1e-12 * frozen.abs(), "{path}: {actual}, not {frozen}");
        }
        (Value::Array(actual), Value::Array(frozen)) => {
            let has_grown = path == "catalog" && actual.len() > frozen.len();
            assert!(actual.len() == frozen.len() || has_grown, "{path}: {} items", actual.len());
            for (at, (actual, frozen)) in actual.iter().zip(frozen).enumerate() {
                assert_holds(actual, frozen, &format!("{path} {at}"));
            }
        }
        (Value::Object(actual), Value::Object(frozen)) => {
            for (key, frozen) in frozen {
                let path = format!("{path} {key}");
                assert_holds(actual.get(key).unwrap_or_else(|| panic!("{path} is gone")), frozen, &path);
            }
        }
        _ => assert_eq!(actual, frozen, "{path}"),
    }
}

#[test]
fn links_give_what_they_gave() {
    let links = frozen("links");
    assert!(links.len() >= 20);
    for entry in links {
        let link = entry["link"].as_str().unwrap();
        assert_holds(&to_value(report(link)).unwrap(), &entry["analysis"], link);
    }
}

#[test]
fn calls_of_analyze_give_what_they_gave() {
    for call in frozen_calls("analyze") {
        // JavaScript also takes a link's keys as an object.
        let link = match &call["args"][0] {
            Value::Object(keys) => {
                let pairs = keys.iter().map(|(key, text)| format!("{key}={}", text.as_str().unwrap()));
                pairs.collect::<Vec<_>>().join("&")
            }
            link => link.as_str().unwrap().into(),
        };
        assert_holds(&to_value(report(&link)).unwrap(), &call["result"], &link);
    }
}

#[test]
fn the_catalogue_gives_what_it_gave() {
    for call in frozen_calls("catalog") {
        assert_holds(&to_value(roofline_playground::catalog()).unwrap(), &call["result"], "catalog");
    }
}
