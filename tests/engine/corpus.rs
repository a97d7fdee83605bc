use std::fs;
use std::path::Path;

use prunecheck::cases::Solver;
use prunecheck::contest::{CaseFile, Problem, judge_value, read_answers, write_answers};
use prunecheck::search::Budget;

crate::for_each_game!(every_stored_case_has_its_stored_answer);

fn every_stored_case_has_its_stored_answer<P: Problem>() {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("corpus").join(P::NAME);
    let paths: Vec<_> = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path()).collect();
    assert!(!paths.is_empty());
    let mut solver = Solver::<P>::default();
    for path in
        paths.iter().filter(|path| path.extension().is_some_and(|extension| extension == "in"))
    {
        let file = CaseFile::<P>::read(&fs::read(path).unwrap(), &mut Vec::new()).unwrap();
        let values: Vec<_> = file
            .cases
            .iter()
            .map(|case| judge_value(&mut solver, case, Budget::nodes(5_000_000)).unwrap())
            .collect();
        let answers = fs::read_to_string(path.with_extension("ans")).unwrap();
        assert_eq!(write_answers(&file.layout, &file.cases, &values), answers, "{path:?}");
        assert_eq!(
            read_answers::<P>(answers.as_bytes(), &file.layout, &file.cases, &mut Vec::new())
                .unwrap(),
            values,
            "{path:?}"
        );
    }
}
