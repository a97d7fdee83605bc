//! The files in `tests/reports` were saved by format 1, and must open whole for ever. Never edit one.

use prunecheck::report::{from_json, to_json};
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
    for kind in ["compare", "faults", "gains", "race", "set", "shard"] {
        let stored = std::fs::read(format!("tests/reports/{kind}.json")).unwrap();
        let rewritten = to_json(&from_json(&stored).unwrap());
        let [new, old] =
            [rewritten.as_bytes(), &stored].map(|json| serde_json::from_slice(json).unwrap());
        assert!(keeps(&new, &old), "{kind}");
    }
}
