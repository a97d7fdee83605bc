//! Reports as versioned JSON.

use std::fs;
use std::path::Path;

use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::{GainsReport, Report};
use crate::core::{Outcome, escaped, in_quotes, name_of, shortened};
use crate::gains::Baseline;
use crate::text::decode;

/// The version of the format. It rises only when an older release would misread a newer file.
const SCHEMA: u64 = 1;

#[derive(Serialize)]
struct Envelope<T> {
    schema: u64,
    prunecheck: &'static str,
    /// It is for other programs, and is not read back.
    outcome: &'static str,
    #[serde(flatten)]
    body: T,
}

fn envelope<T>(body: T, outcome: &Outcome) -> Envelope<T> {
    Envelope {
        schema: SCHEMA,
        prunecheck: env!("CARGO_PKG_VERSION"),
        outcome: outcome.name(),
        body,
    }
}

#[derive(Serialize, Deserialize)]
struct Set<T> {
    kind: String,
    reports: Vec<T>,
}

/// One object: the report, or for several an object of kind `set` that lists them.
pub fn to_json(reports: &[Report]) -> String {
    run_to_json(reports, Outcome::Passed(()))
}

/// The same for a run that is more than these reports. `rest` is the outcome of all else in it.
pub fn run_to_json(reports: &[Report], rest: Outcome) -> String {
    let outcome = reports.iter().map(Report::outcome).fold(rest, Outcome::and);
    let json = if let [report] = reports {
        serde_json::to_string_pretty(&envelope(report, &outcome))
    } else {
        let reports = Vec::from_iter(reports.iter().map(|one| envelope(one, &one.outcome())));
        serde_json::to_string_pretty(&envelope(Set { kind: "set".to_owned(), reports }, &outcome))
    };
    json.expect("reports have only text keys") + "\n"
}

/// Why a file could not be read as reports.
#[derive(Debug, thiserror::Error)]
pub enum JsonError {
    #[error("this is JSON, but not a report of prunecheck: it has no \"schema\" and \"kind\"")]
    NotAReport,
    #[error(
        "this report has format {0}, and this prunecheck reads format {SCHEMA}: install a newer one"
    )]
    Newer(u64),
    #[error("this report is of an unknown kind, {}: it may be from a newer prunecheck", in_quotes(.0, 40))]
    UnknownKind(String),
    #[error("this report is damaged: {}", escaped(&shortened(&.0.to_string(), 200)))]
    Damaged(#[from] serde_json::Error),
}

/// The reports in a file. It may be in UTF-16, as PowerShell saves output.
pub fn from_json(bytes: &[u8]) -> Result<Vec<Report>, JsonError> {
    parse(&decode(bytes))
}

/// The text is parsed twice, since only the typed pass can say where a bad field is.
fn parse(text: &str) -> Result<Vec<Report>, JsonError> {
    let object: Value = serde_json::from_str(text)?;
    let report = match (object["schema"].as_u64(), object["kind"].as_str()) {
        (Some(schema), _) if schema > SCHEMA => return Err(JsonError::Newer(schema)),
        (Some(SCHEMA), Some("compare")) => Report::Compare(serde_json::from_str(text)?),
        (Some(SCHEMA), Some("gains")) => Report::Gains(serde_json::from_str(text)?),
        (Some(SCHEMA), Some("race")) => Report::Race(serde_json::from_str(text)?),
        (Some(SCHEMA), Some("faults")) => Report::Faults(serde_json::from_str(text)?),
        (Some(SCHEMA), Some("set")) => {
            let members = serde_json::from_str::<Set<Value>>(text)?.reports;
            return members
                .iter()
                .map(|member| parse(&member.to_string()))
                .collect::<Result<Vec<_>, _>>()
                .map(|reports| reports.concat());
        }
        (Some(SCHEMA), Some(kind)) => return Err(JsonError::UnknownKind(kind.to_owned())),
        _ => return Err(JsonError::NotAReport),
    };
    Ok(vec![report])
}

/// The user's own gains in a file. It has at least one.
pub fn read_own_baseline(path: &Path) -> Result<Vec<Baseline>, String> {
    let refused = |why: String| format!("the baseline {} {why}", name_of(path));
    let bytes = fs::read(path).map_err(|error| refused(format!("cannot be read: {error}")))?;
    let reports = from_json(&bytes).map_err(|error| refused(format!("cannot be used: {error}")))?;
    let own = Vec::from_iter(reports.into_iter().filter_map(|report| match report {
        Report::Gains(GainsReport { source, fingerprint, table, .. }) if table.own_game => {
            Some(Baseline { source, fingerprint, table })
        }
        _ => None,
    }));
    if own.is_empty() {
        Err(refused("has no gains of a search of your own".into()))
    } else {
        Ok(own)
    }
}
