//! The replies of a client of the line protocol.

use std::io;

use prunecheck::Side;
use prunecheck::internal::campaign::{Traced, Visit};
use prunecheck::internal::remote::exchange;
use prunecheck::internal::remote::wire::{
    self, Chosen, Line, Noise, Nonsense, Offer, Searched, Step, Turn, View,
};

const VERBS: [&str; 9] =
    ["hello", "play", "moves", "noisy", "free", "search", "trace", "marks", "variants"];

/// How many views, names or moves each reply is read as having.
const COUNTS: [usize; 3] = [1, 2, 3];

/// Any output is refused with a printable reason, or read as replies that survive writing.
pub fn client_replies_round_trip(mut bytes: &[u8]) {
    while let Ok(reply) = exchange(&mut io::sink(), &mut bytes, "\n") {
        assert!(!reply.contains('\n'));
        for verb in VERBS {
            match wire::line(verb, &reply) {
                Ok(Line::Done(rest)) => COUNTS.into_iter().for_each(|n| done(verb, rest, n)),
                Ok(Line::Raised(text) | Line::Late(text) | Line::Bad(text) | Line::Error(text)) => {
                    assert_eq!(wire::text(&escaped(&text)), text);
                }
                Err(nonsense) => is_printable(&nonsense),
            }
        }
    }
}

fn done(verb: &str, rest: &str, count: usize) {
    match verb {
        "hello" => round_trips(rest, wire::hello, |hello| {
            assert!(hello.starts > 0);
            let traits = [
                (hello.is_fresh, " fresh"),
                (hello.is_depth_fixed, " fixed-depth"),
                (hello.is_scored_plainly, " plain-score"),
                (hello.is_traced, " traced"),
                (hello.has_noisy, " noisy"),
                (hello.has_free, " free"),
                (hello.has_own_leaves, " own-leaves"),
                (hello.repairs, " repairs"),
                (hello.has_extras, " extras"),
                (hello.has_callings, " callings"),
                (hello.sees_lines, " lines"),
                (hello.spares_ties, " spares-ties"),
                (hello.has_variants, " variants"),
            ];
            let held = traits.into_iter().filter_map(|(holds, word)| holds.then_some(word));
            let (starts, puzzles) = (hello.starts, hello.puzzles);
            format!("{} {starts} puzzles {puzzles}{}", wire::VERSION, String::from_iter(held))
        }),
        "play" => round_trips(
            rest,
            |reply| wire::views(reply, count),
            |views| Vec::from_iter(views.iter().map(view)).join(" "),
        ),
        "moves" => round_trips(
            rest,
            |reply| wire::names(reply, count),
            |names| Vec::from_iter(names.iter().map(|name| escaped(name))).join("\t"),
        ),
        "noisy" => round_trips(
            rest,
            |reply| wire::noises(reply, &vec![count; count]),
            |noises| Vec::from_iter(noises.iter().map(|it| noise(it, count))).join(" "),
        ),
        "free" => round_trips(
            rest,
            |reply| wire::frees(reply, count),
            |frees| Vec::from_iter(frees.iter().map(|it| word(it.then_some("free")))).join(" "),
        ),
        "trace" => round_trips(rest, |reply| wire::trace(reply, count), trace),
        "variants" => round_trips(rest, wire::offer, offer),
        "marks" => round_trips(rest, wire::step, step),
        _ => round_trips(rest, |reply| wire::answer(reply, count), |read| answer(read, count)),
    }
}

/// What is written is compared, since NaN is not equal to itself.
fn round_trips<T>(
    reply: &str,
    read: impl Fn(&str) -> Result<T, Nonsense>,
    write: impl Fn(&T) -> String,
) {
    match read(reply) {
        Ok(first) => assert_eq!(write(&read(&write(&first)).unwrap()), write(&first)),
        Err(nonsense) => is_printable(&nonsense),
    }
}

fn view(View { turn, moves, score, weights }: &View) -> String {
    let odds = moves.filter(|_| *turn == Some(Turn::Chance));
    assert_eq!(weights.len(), odds.unwrap_or(0));
    let turn = turn.map(|turn| match turn {
        Turn::Player(Side::First) => "max",
        Turn::Player(Side::Second) => "min",
        Turn::Chance => "chance",
    });
    let weights = weights.iter().map(|weight| format!(" {weight:?}"));
    format!("{} {} {}{}", word(turn), word(*moves), word(*score), String::from_iter(weights))
}

fn noise(noise: &Noise, moves: usize) -> String {
    let Noise::Places(places) = noise else { return "forced".to_owned() };
    assert!(places.iter().all(|&place| place < moves));
    let listed = Vec::from_iter(places.iter().map(usize::to_string)).join(",");
    word(Some(listed).filter(|listed| !listed.is_empty()))
}

fn answer(Searched { value, nodes, chosen }: &Searched, moves: usize) -> String {
    assert!(value.is_some() || chosen.is_some());
    let chosen = chosen.as_ref().map(|chosen| match chosen {
        Chosen::Nothing => "none".to_owned(),
        Chosen::Illegal(name) => format!("illegal {}", escaped(name)),
        &Chosen::Legal(place) => {
            assert!(place < moves);
            place.to_string()
        }
    });
    format!("{} {} {}", word(*value), word(*nodes), word(chosen))
}

fn trace(traced: &Traced) -> String {
    assert!(traced.visits.first().is_none_or(|first| first.level == 0));
    let visit = |Visit { level, text, depth, window, result }: &Visit| {
        let (alpha, beta) = (window.alpha, window.beta);
        format!("{level} {depth} {alpha} {beta} {} {}", word(*result), escaped(text))
    };
    Vec::from_iter(traced.visits.iter().map(visit)).join("\t")
}

fn step(step: &Step) -> String {
    match step {
        Step::Done(fix) => format!("done {}", serde_json::json!(fix)),
        Step::Draw(case) => format!("draw {:?} {}", case.sort, case.number).to_lowercase(),
        Step::Mark(case, progress) => {
            let asked = format!("mark {:?} {}", case.sort, case.number).to_lowercase();
            format!("{asked} {}", escaped(progress))
        }
    }
}

fn offer(offer: &Offer) -> String {
    let (kind, names) = match offer {
        Offer::Named(names) => ("named", names),
        Offer::Switches(names) => ("switches", names),
    };
    format!("{kind} {}", Vec::from_iter(names.iter().map(|name| escaped(name))).join("\t"))
}

fn word(thing: Option<impl ToString>) -> String {
    thing.map_or("-".to_owned(), |thing| thing.to_string())
}

fn escaped(text: &str) -> String {
    text.replace('\\', r"\\").replace('\n', r"\n")
}

fn is_printable(nonsense: &Nonsense) {
    assert!(!nonsense.to_string().contains(char::is_control));
}
