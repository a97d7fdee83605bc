//! These reports were saved by a release, and must open whole for ever. Never edit one.

use prunecheck::internal::report::{from_json, to_json};
use serde_json::{Value, json};

/// Whether `new` has all that `old` has, but for the version that wrote it.
fn keeps(new: &Value, old: &Value) -> bool {
    match (new, old) {
        (Value::Object(new), Value::Object(old)) => old.iter().all(|(key, old)| {
            key == "prunecheck" || new.get(key).is_some_and(|new| keeps(new, old))
        }),
        (Value::Array(new), Value::Array(old)) => {
            new.len() == old.len() && new.iter().zip(old).all(|(new, old)| keeps(new, old))
        }
        _ => new == old,
    }
}

#[test]
fn every_stored_report_opens_with_all_its_fields() {
    let folders = ["tests/reports", "tests/release/26c35ef/reports"];
    for file in folders.into_iter().flat_map(|folder| std::fs::read_dir(folder).unwrap()) {
        let path = file.unwrap().path();
        let stored = std::fs::read(&path).unwrap();
        let rewritten = to_json(&from_json(&stored).unwrap());
        let [new, old] =
            [rewritten.as_bytes(), &stored].map(|json| serde_json::from_slice(json).unwrap());
        assert!(keeps(&new, &old), "{path:?}");
    }
}

#[test]
fn each_way_in_which_a_release_saved_no_verdict_still_means_that() {
    let mut stored: Value = serde_json::from_str(include_str!("../reports/compare.json")).unwrap();
    let outcome = |report: &Value| from_json(report.to_string().as_bytes()).unwrap()[0].outcome();
    assert_eq!(outcome(&stored).name(), "failed");
    (stored["findings"], stored["ended"]) = (json!([]), json!("cases"));
    assert_eq!(outcome(&stored).name(), "passed");
    for (ended, field) in
        [("cases", "no_verdict"), ("error", "error"), ("unfinished", "no_verdict")]
    {
        let mut report = stored.clone();
        (report["ended"], report[field]) = (json!(ended), json!("the reason"));
        assert_eq!(outcome(&report).reason().unwrap().to_string(), "the reason", "{ended}");
    }
}
