use std::time::Duration;

use super::pretend::{DIES, Pretend};
use crate::core::{Dialect, NO_LIMIT, Number, Options, Verdict, Window};
use crate::draw::{Playable, Query};
use crate::judge::{Answer, Memory, Solver};
use crate::remote::{Move, Remote};

pub const QUERY: Query = Query {
    depth: 3,
    alpha: 0,
    beta: 0,
    narrow: None,
    traced_nodes: 0,
    wants_nodes: false,
    attempt: 0,
    patience: Duration::from_millis(1500),
};

/// Puts each query to one engine, at start 0, and gives the last answer.
pub fn search(rules: &Remote, queries: &[Query]) -> Answer<Move> {
    let (start, mut engine) = (rules.start(0).unwrap(), rules.engine());
    Vec::from_iter(queries.iter().map(|&query| engine(&start, query))).pop().unwrap()
}

#[test]
fn a_request_has_the_question_and_the_positions_seed_and_only_the_first_is_fresh() {
    let pretend = Pretend::new(&[]);
    let rules = pretend.rules();
    let narrow = Some(Window { alpha: -2, beta: 5 }.map(Number::from));
    search(&rules, &[QUERY, Query { depth: NO_LIMIT, narrow, ..QUERY }]).unwrap();
    let seed = rules.start(0).unwrap().path() >> 33;
    let expected = [
        format!("search 1 0 3 -inf inf {seed} fresh 1.500"),
        format!("search 1 0 1000 -2 5 {seed} - 1.500"),
    ];
    assert_eq!(pretend.asked("search"), expected);
}

#[test]
fn a_reply_has_the_value_the_nodes_and_the_move() {
    for (answer, expected) in [
        ("7 12 1", "Some(7) Some(12) Some(Some(b))"),
        ("7 - -", "Some(7) None None"),
        ("- - none", "None None Some(None)"),
        ("- - illegal (9, 9)", "None None Some(Some((9, 9)))"),
    ] {
        let reply = search(&Pretend::new(&[("search 0:", answer)]).rules(), &[QUERY]).unwrap();
        assert_eq!(format!("{:?} {:?} {:?}", reply.value, reply.nodes, reply.best), expected);
    }
}

#[test]
fn each_way_that_a_search_fails_has_its_verdict() {
    for (answer, verdict, actual, notes) in [
        ("bad None", Verdict::BadOutput, "None", &[][..]),
        ("raised oh", Verdict::RuntimeError, "oh", &[]),
        (r"raised oh\nline 1\nline 2", Verdict::RuntimeError, "oh", &["line 1\nline 2"]),
        ("late", Verdict::TimeLimit, "none within 1.50 s", &[]),
        ("late in line 3", Verdict::TimeLimit, "none within 1.50 s", &["in line 3"]),
        (DIES, Verdict::MemoryLimit, "the adapter grew too large", &["its last words"]),
    ] {
        let rules = Pretend::new(&[("search 0:", answer)]).rules();
        let failure = search(&rules, &[QUERY]).unwrap_err();
        assert_eq!((failure.verdict, failure.actual), (verdict, actual.into()));
        assert_eq!(Vec::from_iter(failure.notes.iter().map(|note| &note.text)), notes);
        assert!(rules.are_sound().is_ok());
    }
}

#[test]
fn a_failure_that_is_not_the_searchs_ends_the_check() {
    for (row, why) in [
        (("search 0:", "error no turn"), "no turn"),
        (("trace", "raised no trace"), "no trace"),
        (("use", "raised no variant"), "no variant"),
        (("view 0:", "raised no view"), "a position could not be reached a second time"),
    ] {
        let mut rules = Pretend::new(&[("hello", "1 1 traced"), row]).rules();
        rules.variant = Some([0].into());
        assert!(search(&rules, &[Query { traced_nodes: 1, ..QUERY }]).is_err());
        assert!(rules.clients.failure().unwrap().starts_with(why), "{why}");
    }
}

#[test]
fn a_trace_is_fetched_only_if_the_client_has_one_and_it_is_wanted() {
    for (hello, traced_nodes, ending, visits) in
        [("1 1 traced", 5, "1.500 5", 1), ("1 1 traced", 0, "1.500 0", 0), ("1 1", 5, "1.500", 0)]
    {
        let pretend = Pretend::new(&[("hello", hello), ("trace", "0 3 -inf inf 0 0:")]);
        let reply = search(&pretend.rules(), &[Query { traced_nodes, ..QUERY }]).unwrap();
        assert!(pretend.asked("search")[0].ends_with(ending));
        assert_eq!([reply.trace.visits.len(), pretend.asked("trace").len()], [visits; 2]);
    }
}

#[test]
fn a_variant_is_chosen_once_for_each_engine_in_place_of_a_fresh_search() {
    let pretend = Pretend::new(&[]);
    let mut rules = pretend.rules();
    rules.variant = Some([0, 2].into());
    search(&rules, &[QUERY, QUERY]).unwrap();
    search(&rules, &[Query { wants_nodes: true, ..QUERY }]).unwrap();
    assert_eq!(pretend.asked("use"), ["use - 0 2", "use count 0 2"]);
    assert!(pretend.asked("search").iter().all(|request| !request.contains("fresh")));
}

#[test]
fn a_search_can_forget_if_it_says_so_and_only_an_adapter_can_be_started_anew() {
    for (hello, memory, dialect, greetings) in
        [("1 1 fresh", Memory::Fresh, Dialect::Python, 1), ("1 1", Memory::Kept, Dialect::Flags, 2)]
    {
        let pretend = Pretend::new(&[("hello", hello)]);
        let rules = pretend.rules_with(&Options::default().but(|it| it.run.dialect = dialect));
        let start = rules.start(0).unwrap();
        assert!(rules.memory() == memory);
        assert_eq!(rules.start_anew(&start), dialect == Dialect::Flags);
        start.hold().unwrap();
        assert_eq!(pretend.asked("hello").len(), greetings);
    }
}
