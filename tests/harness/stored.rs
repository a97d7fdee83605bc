//! These reports were saved by a release, and must open whole for ever. Never edit one.

use prunecheck::internal::report::{from_json, to_json};
use serde_json::Value;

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
