//! What a chess engine prints, and the transcripts that are sent to one.

use prunecheck::Verdict;
use prunecheck::internal::campaign::Coverage;
use prunecheck::internal::uci::{
    Answer, Evaluation, Info, Laws, Limit, Said, Search, Transcript, edges, move_of, read_roots,
};

/// Any `info` line survives writing. Any output can be judged, and passes only with a legal move.
pub fn engine_output_round_trips(text: &str) {
    let roots = edges();
    let search = Search::new(roots[text.len() % roots.len()].clone(), Limit::Depth(3));
    let (board, mut answer) = (search.root.board(), Answer::default());
    for line in text.lines() {
        if let Said::Info(info) = Said::of(line) {
            assert_eq!(Said::of(&written(&info)), Said::Info(info));
        }
        if answer.hear(line, &board) {
            let laws = Laws { demands_mate: true };
            let failures = laws.judge(&search, &answer, &mut Coverage::default());
            let is_legal =
                move_of(&answer.best.value).is_some_and(|mv| board.legal().contains(&mv));
            return assert_ne!(
                failures.iter().any(|it| it.verdict == Verdict::IllegalMove),
                is_legal
            );
        }
    }
}

/// Any text is refused with a printable reason, or is read as commands that survive writing.
pub fn transcript_round_trips(text: &str) {
    match Transcript::read(text) {
        Ok(transcript) => assert_eq!(Transcript::read(&transcript.text()), Ok(transcript)),
        Err(why) => assert!(!why.to_string().contains(char::is_control)),
    }
    match read_roots(text) {
        Ok(roots) => assert!(roots.iter().all(|root| !root.board().legal().is_empty())),
        Err(why) => assert!(!why.contains(char::is_control)),
    }
}

fn written(info: &Info) -> String {
    let score = |score| match score {
        Evaluation::Centipawns(value) => format!("score cp {value}"),
        Evaluation::Mate(moves) => format!("score mate {moves}"),
    };
    let fields = [
        Some("info".to_owned()),
        info.depth.map(|depth| format!("depth {depth}")),
        info.is_runner_up.then(|| "multipv 2".to_owned()),
        info.score.map(score),
        info.is_bound.then(|| "lowerbound".to_owned()),
        info.nodes.map(|nodes| format!("nodes {nodes}")),
        Some("pv".to_owned()),
    ];
    let moves = info.line.iter().cloned();
    Vec::from_iter(fields.into_iter().flatten().chain(moves)).join(" ")
}
