//! Which files of a Kattis problem package a judge runs.

use std::path::Path;

/// The folders of `data` whose cases are given to a submission.
const JUDGED: [&str; 2] = ["sample", "secret"];
/// A package keeps here the files that its validator must refuse.
const INVALID_ON_PURPOSE: [&str; 2] = ["invalid_input", "invalid_inputs"];

fn is_package(folder: &Path) -> bool {
    folder.join("problem.yaml").is_file() || folder.join("data/secret").is_dir()
}

/// Whether it is the `data` folder of a package. It may be given as `.`.
fn is_data(folder: &Path) -> bool {
    let real = folder.canonicalize().unwrap_or_default();
    real.ends_with("data") && real.parent().is_some_and(is_package)
}

/// Whether a judge runs the cases in this file or folder, as a part of some package.
pub fn is_judged(path: &Path) -> bool {
    let folder = path.parent().map(|folder| Path::new(".").join(folder).canonicalize());
    let Some(Ok(folder)) = folder else { return false };
    folder.ancestors().any(|group| {
        JUDGED.iter().any(|name| group.ends_with(name)) && group.parent().is_some_and(is_data)
    })
}

/// Why a file or a folder that was met in a walk holds no cases to read, in words after its name.
pub fn why_left_out(path: &Path) -> Option<&'static str> {
    let (folder, name) = (path.parent()?, path.file_name()?.to_string_lossy());
    if INVALID_ON_PURPOSE.contains(&&*name) {
        return Some("is meant to be invalid");
    }
    let is_beside_cases = name.starts_with(['.', '-']) || name.ends_with(".files");
    let is_unused = (is_package(folder) && name != "data")
        || (is_data(folder) && !JUDGED.contains(&&*name))
        || (is_beside_cases && is_judged(path));
    is_unused.then_some("is not run by a judge")
}
