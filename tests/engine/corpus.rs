use std::fs;
use std::path::Path;

use prunecheck::internal::contest::{
    AnyCase, CaseFile, Format, judge_values, read_answers, write_answers,
};
use prunecheck::internal::core::Budget;

crate::for_each_game!(every_stored_case_has_its_stored_answer);

fn every_stored_case_has_its_stored_answer<P: Format>() {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("corpus").join(P::NAME);
    let paths: Vec<_> = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path()).collect();
    assert!(!paths.is_empty());

    for path in
        paths.iter().filter(|path| path.extension().is_some_and(|extension| extension == "in"))
    {
        let file = CaseFile::<P>::read(&fs::read(path).unwrap(), &mut Vec::new()).unwrap();
        let cases = Vec::from_iter(file.cases.into_iter().map(AnyCase::new));
        let values = judge_values(&cases, Budget::nodes(5_000_000)).unwrap();
        let answers = fs::read_to_string(path.with_extension("ans")).unwrap();
        assert_eq!(write_answers(&file.layout, &cases, &values), answers, "{path:?}");
        assert_eq!(
            read_answers(answers.as_bytes(), &file.layout, cases, &mut Vec::new()).unwrap(),
            values,
            "{path:?}"
        );
    }
}
