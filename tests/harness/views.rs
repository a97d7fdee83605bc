//! A finding is data, and each view shows all of it.

use prunecheck::Verdict;
use prunecheck::internal::core::{Discrepancy, Edit, Finding, Fix, Topic, plain};
use prunecheck::internal::report::{
    Comparison, Report, contents, from_json, markdown, page, terminal, to_json,
};

/// In the order in which they are shown.
const NOTES: [(Topic, &str); 6] = [
    (Topic::After, "onlyafter"),
    (Topic::Window, "onlywindow"),
    (Topic::Moves, "onlymoves"),
    (Topic::Convention, "onlyconvention"),
    (Topic::Remark, "onlyremark"),
    (Topic::Pattern, "onlypattern"),
];

#[test]
fn every_view_has_each_note_and_the_fix_once_and_in_order() {
    let mut finding = Finding::new(Discrepancy::new(Verdict::WrongAnswer, "one", "two"), 0);
    NOTES.iter().rev().for_each(|&(topic, text)| finding.tell(topic, text));
    let edit = Edit { file: "mine.py".into(), line: 7, diff: "- a\n+ b".into() };
    finding.fix = Some(Fix { text: "onlyfix".into(), edits: vec![edit] });
    finding.replay = Some("onlyreplay".into());
    let run = Comparison { findings: vec![finding.clone()], ..Comparison::default() };

    let saved = from_json(to_json(&[Report::Compare(run)]).as_bytes()).unwrap();
    assert_eq!(saved[0].findings(), [finding.clone()]);
    let blocks = contents(&saved[0]);
    let wanted =
        Vec::from_iter(NOTES.iter().map(|&(_, text)| text).chain(["onlyfix", "onlyreplay"]));
    for view in [finding.message(0, &plain), terminal(&blocks), page(&blocks), markdown(&blocks).0]
    {
        let words = view.split(|c: char| !c.is_alphabetic());
        assert_eq!(Vec::from_iter(words.filter(|word| wanted.contains(word))), wanted, "{view}");
    }
}
