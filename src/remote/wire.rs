//! Reads a client's replies. Nothing here trusts them.

use crate::campaign::{Traced, Visit};
use crate::core::{Fix, MAX_PLIES, Model, Number, Side, Window, escaped, shortened};
use crate::draw::SourceLine;
use crate::judge::{CaseName, Sort};

pub const VERSION: u32 = 1;
/// What stands before each reply, to tell it from what the user's code prints.
pub const MARK: &str = "@prunecheck ";
/// A reply writes this for what it does not give.
const ABSENT: &str = "-";
/// No game has more moves in a position, or more listed starts.
const MOST: usize = 1_000_000;
const MOST_VARIANTS: usize = 64;
/// The most calls that a traced call may lie within.
const DEEPEST: usize = 2 * MAX_PLIES;
/// How much of a reply an error quotes.
const QUOTED: usize = 60;

/// What is wrong with a reply, such as "expected a number, found `x`".
#[derive(Debug, PartialEq, Eq, thiserror::Error)]
#[error("expected {expected}, found {found}")]
pub struct Nonsense {
    expected: String,
    found: String,
}

impl Nonsense {
    pub(super) fn new(expected: impl Into<String>, found: &str) -> Self {
        let found = if found.is_empty() { "nothing".into() } else { quoted(found) };
        Self { expected: expected.into(), found }
    }
}

pub fn quoted(text: &str) -> String {
    format!("`{}`", escaped(&shortened(text, QUOTED)))
}

/// A reply, by its first word.
#[derive(Debug, PartialEq, Eq)]
pub enum Line<'a> {
    /// The request's own word, and then this.
    Done(&'a str),
    /// The user's code raised this error.
    Raised(String),
    /// The user's code was stopped, at this place.
    Late(String),
    /// The search returned this, which is no answer.
    Bad(String),
    /// The game is not described rightly, in this way.
    Error(String),
}

pub fn line<'a>(verb: &str, reply: &'a str) -> Result<Line<'a>, Nonsense> {
    let (word, rest) = reply.split_once(' ').unwrap_or((reply, ""));
    Ok(match word {
        _ if word == verb => Line::Done(rest),
        "raised" => Line::Raised(text(rest)),
        "late" => Line::Late(text(rest)),
        "bad" if verb == "search" => Line::Bad(text(rest)),
        "error" => Line::Error(text(rest)),
        _ => return Err(Nonsense::new(format!("a reply that starts with `{verb}`"), reply)),
    })
}

/// A text with its line feeds and backslashes restored.
pub fn text(escaped: &str) -> String {
    let parts = escaped.split(r"\\").map(|part| part.replace(r"\n", "\n"));
    Vec::from_iter(parts).join(r"\").trim_end().to_owned()
}

/// The names of `count` moves, or the texts of as many positions.
pub fn names(reply: &str, count: usize) -> Result<Vec<String>, Nonsense> {
    let names = Vec::from_iter(reply.split('\t').map(text));
    match names.len() {
        _ if count == 0 => Ok(Vec::new()),
        found if found == count => Ok(names),
        _ => Err(Nonsense::new(format!("{count} names with tabs between them"), reply)),
    }
}

/// What a client says of itself.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Hello {
    pub starts: u64,
    /// It can clear what its search keeps between calls.
    pub is_fresh: bool,
    /// Its search cannot be told a depth.
    pub is_depth_fixed: bool,
    /// Its score depends on the position alone.
    pub is_scored_plainly: bool,
    /// Its search reports its inner nodes.
    pub is_traced: bool,
    /// Some of its moves are still tried past the depth.
    pub has_noisy: bool,
    /// Some of its moves use no depth.
    pub has_free: bool,
    /// Its score is what its search gives at depth 0.
    pub has_own_leaves: bool,
    /// It can try edits to its search.
    pub repairs: bool,
    /// It answers the requests of the Python package's presets.
    pub has_extras: bool,
    /// How many puzzles follow its starts.
    pub puzzles: u64,
    /// It can tell which of its lines run, and what its search looks at.
    pub sees_lines: bool,
    /// It knows other ways to call its search.
    pub has_callings: bool,
    /// A course says what its search must answer.
    pub is_specified: bool,
    /// Its search is not meant to prune on equality.
    pub spares_ties: bool,
    /// Its search can be run in several ways.
    pub has_variants: bool,
    /// It has a second game, whose rules are the true ones.
    pub has_other: bool,
    /// The built-in game that its game is, if a preset knows that.
    pub model: Option<Model>,
    /// The rule under which it scores a game by its winner alone.
    pub winner: Option<u64>,
}

pub fn hello(reply: &str) -> Result<Hello, Nonsense> {
    let mut words = Words(reply);
    let version = format!("version {VERSION} of the protocol");
    words.read(&version, |word| (word.parse() == Ok(VERSION)).then_some(()))?;
    let starts = words.read("the number of starts", |word| count(word).filter(|&n| n > 0))?;
    let mut hello = Hello { starts: starts as u64, ..Hello::default() };
    loop {
        *match words.next() {
            "" => return Ok(hello),
            "fresh" => &mut hello.is_fresh,
            "fixed-depth" => &mut hello.is_depth_fixed,
            "plain-score" => &mut hello.is_scored_plainly,
            "traced" => &mut hello.is_traced,
            "noisy" => &mut hello.has_noisy,
            "free" => &mut hello.has_free,
            "own-leaves" => &mut hello.has_own_leaves,
            "repairs" => &mut hello.repairs,
            "extras" => &mut hello.has_extras,
            "lines" => &mut hello.sees_lines,
            "callings" => &mut hello.has_callings,
            "puzzles" => {
                hello.puzzles = words.read("the number of puzzles", count)? as u64;
                continue;
            }
            "model" => {
                hello.model = Some(words.read("a built-in game", Model::named)?);
                continue;
            }
            "winner" => {
                hello.winner = Some(words.read("the number of a rule", count)? as u64);
                continue;
            }
            "other" => &mut hello.has_other,
            "specified" => &mut hello.is_specified,
            "spares-ties" => &mut hello.spares_ties,
            "variants" => &mut hello.has_variants,
            word => {
                let traits = "`fresh`, `fixed-depth`, `plain-score`, `noisy`, `free`, `own-leaves`, `traced` or `variants`";
                return Err(Nonsense::new(traits, word));
            }
        } = true;
    }
}

/// The names of the ways in which a client can run its search.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Offer {
    Named(Vec<String>),
    Switches(Vec<String>),
}

pub fn offer(reply: &str) -> Result<Offer, Nonsense> {
    let mut words = Words(reply);
    let kind = words.read("`named` or `switches`", |word| match word {
        "named" => Some(Offer::Named as fn(_) -> _),
        "switches" => Some(Offer::Switches),
        _ => None,
    })?;
    let names = Vec::from_iter(words.0.split('\t').map(text));
    if names.len() > MOST_VARIANTS || names.iter().any(String::is_empty) {
        let expected = format!("1 to {MOST_VARIANTS} names with tabs between them");
        return Err(Nonsense::new(expected, words.0));
    }
    Ok(kind(names))
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Turn {
    Player(Side),
    Chance,
}

/// What a client says of a position.
#[derive(Clone, Debug, PartialEq)]
pub struct View {
    pub turn: Option<Turn>,
    /// How many moves there are. A position at the horizon has no count, and is not kept.
    pub moves: Option<usize>,
    pub score: Option<Number>,
    /// One for each move of chance.
    pub weights: Vec<f64>,
}

/// The views in a reply, which must have `views` of them.
pub fn views(reply: &str, views: usize) -> Result<Vec<View>, Nonsense> {
    let mut words = Words(reply);
    let views = (0..views).map(|_| view(&mut words)).collect::<Result<_, _>>()?;
    words.end().map(|()| views)
}

fn view(words: &mut Words) -> Result<View, Nonsense> {
    let turn = words.optional("`max`, `min`, `chance` or `-`", |word| match word {
        "max" => Some(Turn::Player(Side::First)),
        "min" => Some(Turn::Player(Side::Second)),
        "chance" => Some(Turn::Chance),
        _ => None,
    })?;
    let moves = words.optional("a number of moves or `-`", count)?;
    let score = words.optional("a score or `-`", Number::parse)?;
    let weights = match (turn, moves) {
        (None, Some(1..)) => return Err(Nonsense::new("a turn where there are moves", ABSENT)),
        (Some(Turn::Chance), Some(moves)) => moves,
        _ => 0,
    };
    let weight = |word: &str| Number::parse(word).map(Number::to_f64);
    let weights = (0..weights).map(|_| words.read("a weight", weight)).collect::<Result<_, _>>()?;
    Ok(View { turn, moves, score, weights })
}

/// The moves of a position that are tried past the depth.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Noise {
    /// All of them, and the score may not be taken.
    Forced,
    Places(Vec<usize>),
}

/// The noise of some positions, given how many moves each has.
pub fn noises(reply: &str, moves: &[usize]) -> Result<Vec<Noise>, Nonsense> {
    let mut words = Words(reply);
    let noise = |&moves: &usize| {
        let place = |word: &str| count(word).filter(|&place| place < moves);
        let what = format!("`forced`, `-`, or places below {moves} with commas between them");
        words.read(&what, |word| match word {
            "forced" => Some(Noise::Forced),
            ABSENT => Some(Noise::Places(Vec::new())),
            _ => word.split(',').map(place).collect::<Option<_>>().map(Noise::Places),
        })
    };
    let noises = moves.iter().map(noise).collect::<Result<_, _>>()?;
    words.end().map(|()| noises)
}

/// Whether each of some moves is free.
pub fn frees(reply: &str, moves: usize) -> Result<Vec<bool>, Nonsense> {
    let mut words = Words(reply);
    let is_free = |word: &str| ["free", ABSENT].contains(&word).then(|| word == "free");
    let frees =
        (0..moves).map(|_| words.read("`free` or `-`", is_free)).collect::<Result<_, _>>()?;
    words.end().map(|()| frees)
}

/// The move that a search chose.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Chosen {
    /// Its place among the legal ones.
    Legal(usize),
    Illegal(String),
    Nothing,
}

/// What a search returned. It has a value or a move, or both.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Searched {
    pub value: Option<Number>,
    pub nodes: Option<u64>,
    pub chosen: Option<Chosen>,
}

/// The reply to a search, in a position with `moves` moves.
pub fn answer(reply: &str, moves: usize) -> Result<Searched, Nonsense> {
    let mut words = Words(reply);
    let value = words.optional("a value or `-`", Number::parse)?;
    let nodes = words.optional("a node count or `-`", |word| word.parse().ok())?;
    let chosen = match words.next() {
        ABSENT if value.is_some() => None,
        "none" => Some(Chosen::Nothing),
        "illegal" => Some(Chosen::Illegal(text(std::mem::take(&mut words.0)))),
        word => match count(word).filter(|&place| place < moves) {
            Some(place) => Some(Chosen::Legal(place)),
            None if word == ABSENT => return Err(Nonsense::new("a value or a move", reply)),
            None => return Err(Nonsense::new(format!("a move's place below {moves}"), word)),
        },
    };
    words.end().map(|()| Searched { value, nodes, chosen })
}

/// The nodes of a search that was asked for `most` or fewer.
pub fn trace(reply: &str, most: usize) -> Result<Traced, Nonsense> {
    let mut visits: Vec<Visit> = Vec::new();
    for entry in reply.split('\t').filter(|entry| !entry.is_empty()).take(most) {
        let (mut words, deepest) = (Words(entry), visits.last().map_or(0, |last| last.level + 1));
        let level = |word: &str| count(word).filter(|&level| level <= deepest.min(DEEPEST));
        let level = words.read(&format!("a level of at most {}", deepest.min(DEEPEST)), level)?;
        let depth = words.read("a depth", Number::parse)?;
        let alpha = words.read("alpha", Number::parse)?;
        let beta = words.read("beta", Number::parse)?;
        let result = words.optional("a result or `-`", Number::parse)?;
        visits.push(Visit {
            level,
            text: text(words.0),
            depth,
            window: Window { alpha, beta },
            result,
        });
    }
    Ok(Traced { visits, most })
}

pub fn source_lines(reply: &str) -> Result<Vec<SourceLine>, Nonsense> {
    let read = |word: &str| word.parse().map_err(|_| Nonsense::new("a line's number", word));
    reply.split_ascii_whitespace().map(read).collect()
}

/// What a client that tries edits wants next.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Step {
    Draw(CaseName),
    /// The marks on a case, and a line on how far the client has got.
    Mark(CaseName, String),
    /// It has found this, if it has anything to say.
    Done(Fix),
}

pub fn step(reply: &str) -> Result<Step, Nonsense> {
    let mut words = Words(reply);
    let verb = words.next();
    if verb == "done" {
        let fix = serde_json::from_str(words.0);
        return fix.map(Step::Done).map_err(|_| Nonsense::new("a fix as JSON", words.0));
    }
    let sort = words.read("`found`, `small`, `ending` or `large`", |word| match word {
        "found" => Some(Sort::Found),
        "small" => Some(Sort::Small),
        "ending" => Some(Sort::Ending),
        "large" => Some(Sort::Large),
        _ => None,
    })?;
    let case = CaseName { sort, number: words.read("the number of a case", count)? as u64 };
    match verb {
        "draw" => words.end().map(|()| Step::Draw(case)),
        "mark" => Ok(Step::Mark(case, text(words.0))),
        _ => Err(Nonsense::new("`draw`, `mark` or `done`", verb)),
    }
}

fn count(word: &str) -> Option<usize> {
    word.parse().ok().filter(|&count| count <= MOST)
}

/// What is left of a reply.
struct Words<'a>(&'a str);

impl<'a> Words<'a> {
    /// Empty at the end.
    fn next(&mut self) -> &'a str {
        let rest = self.0.trim_ascii_start();
        let end = rest.bytes().position(|byte| byte == b' ').unwrap_or(rest.len());
        self.0 = rest.get(end + 1..).unwrap_or_default();
        &rest[..end]
    }

    fn read<T>(&mut self, what: &str, parse: impl Fn(&str) -> Option<T>) -> Result<T, Nonsense> {
        let word = self.next();
        parse(word).ok_or_else(|| Nonsense::new(what, word))
    }

    fn optional<T>(
        &mut self,
        what: &str,
        parse: impl Fn(&str) -> Option<T>,
    ) -> Result<Option<T>, Nonsense> {
        self.read(what, |word| if word == ABSENT { Some(None) } else { parse(word).map(Some) })
    }

    fn end(&mut self) -> Result<(), Nonsense> {
        self.read("the end of the reply", |word| word.is_empty().then_some(()))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn numbers_are_read_as_each_language_writes_them() {
        let read = ["-7", "1e14", "1e+21", "-Infinity", "inf", "0.1f", "inff", "9007199254740993"]
            .map(|word| Number::parse(word).unwrap().to_string());
        let shown =
            ["-7", "100000000000000.0", "1e21", "-inf", "inf", "0.1", "inf", "9007199254740993"];
        assert_eq!(read, shown);
        assert_eq!(Number::parse(&i128::MIN.to_string()), Some(Number::from(i128::MIN as f64)));
        assert_eq!(["", "f", "1,5", "0x1"].map(Number::parse), [None; 4]);
    }

    #[test]
    fn an_escaped_backslash_does_not_start_a_line_feed() {
        assert_eq!(text(r"a\nb\\n\\\n"), "a\nb\\n\\");
    }

    #[test]
    fn chance_has_a_weight_for_each_move() {
        let read = views("chance 2 - 1 3 - - 5", 2).unwrap();
        assert_eq!((&read[0].weights[..], read[1].score), (&[1.0, 3.0][..], Some(5.into())));
    }

    #[test]
    fn nonsense_is_named() {
        for (error, message) in [
            (views("max 2", 1).err(), "expected a score or `-`, found nothing"),
            (views("max 2 0 min", 1).err(), "expected the end of the reply, found `min`"),
            (views("- 2 0", 1).err(), "expected a turn where there are moves, found `-`"),
            (answer("- - -", 3).err(), "expected a value or a move, found `- - -`"),
            (answer("1 - 3", 3).err(), "expected a move's place below 3, found `3`"),
            (hello("2 1").err(), "expected version 1 of the protocol, found `2`"),
            (hello("1 0").err(), "expected the number of starts, found `0`"),
            (offer("named").err(), "expected 1 to 64 names with tabs between them, found nothing"),
            (names("a b", 2).err(), "expected 2 names with tabs between them, found `a b`"),
            (
                line("play", "\x1b").err(),
                r"expected a reply that starts with `play`, found `\u{1b}`",
            ),
        ] {
            assert_eq!(error.unwrap().to_string(), message);
        }
    }

    #[test]
    fn a_reply_is_known_by_its_first_word() {
        assert_eq!(line("look", "look max 9 -"), Ok(Line::Done("max 9 -")));
        assert_eq!(line("start", "start"), Ok(Line::Done("")));
        assert_eq!(line("look", r"raised a\nb"), Ok(Line::Raised("a\nb".into())));
        assert_eq!(line("look", "late a"), Ok(Line::Late("a".into())));
        assert_eq!(line("look", "error a"), Ok(Line::Error("a".into())));
        assert_eq!(line("search", "bad a"), Ok(Line::Bad("a".into())));
        assert!(line("look", "bad a").is_err() && line("look", "play max 9 -").is_err());
    }

    #[test]
    fn each_trait_sets_its_own_flag() {
        let plain = Hello { starts: 3, ..Hello::default() };
        for (word, expected) in [
            ("", plain),
            ("fresh", Hello { is_fresh: true, ..plain }),
            ("fixed-depth", Hello { is_depth_fixed: true, ..plain }),
            ("plain-score", Hello { is_scored_plainly: true, ..plain }),
            ("traced", Hello { is_traced: true, ..plain }),
            ("repairs", Hello { repairs: true, ..plain }),
            ("extras", Hello { has_extras: true, ..plain }),
            ("lines", Hello { sees_lines: true, ..plain }),
            ("callings", Hello { has_callings: true, ..plain }),
            ("puzzles 4 fresh", Hello { puzzles: 4, is_fresh: true, ..plain }),
            ("spares-ties", Hello { spares_ties: true, ..plain }),
            ("variants", Hello { has_variants: true, ..plain }),
        ] {
            assert_eq!(hello(&format!("1 3 {word}")), Ok(expected));
        }
        assert!(hello("1 3 quick").is_err() && hello("1 1000001").is_err());
    }

    #[test]
    fn there_is_a_name_for_each_move_and_none_for_a_finished_game() {
        assert_eq!(names("e 4\td4", 2).unwrap(), ["e 4", "d4"]);
        assert_eq!(names("", 0), Ok(Vec::new()));
    }

    #[test]
    fn up_to_64_variants_are_offered() {
        let both = || vec!["a b".to_owned(), "c".to_owned()];
        assert_eq!(offer("named a b\tc"), Ok(Offer::Named(both())));
        assert_eq!(offer("switches a b\tc"), Ok(Offer::Switches(both())));
        let of = |count| offer(&format!("named {}", vec!["a"; count].join("\t")));
        assert!(of(64).is_ok() && of(65).is_err());
    }

    #[test]
    fn a_traced_call_lies_at_most_one_level_below_the_last() {
        let read = trace("0 2 -inf 7 - a b\t1 1 3 4 5 c\t0 0 0 0 0 d", 2).unwrap();
        let window = Window { alpha: 3.into(), beta: 4.into() };
        let (depth, result) = (1.into(), Some(5.into()));
        assert_eq!(read.visits[1..], [Visit { level: 1, text: "c".into(), depth, window, result }]);
        assert_eq!((&read.visits[0].text[..], read.visits[0].result, read.most), ("a b", None, 2));
        assert_eq!(trace("", 2).unwrap().visits, []);

        let at = |levels: &[usize]| {
            let entries = levels.iter().map(|level| format!("{level} 0 0 0 0 a\t"));
            trace(&String::from_iter(entries), usize::MAX).is_ok()
        };
        assert!(at(&[0, 1, 2, 0, 1]) && !at(&[1]) && !at(&[0, 1, 3]));
        let down_to = |level| at(&Vec::from_iter(0..=level));
        assert!(down_to(1000) && !down_to(1001));
    }

    #[test]
    fn a_client_that_tries_edits_asks_for_a_case_or_is_done() {
        let case = |sort, number| CaseName { sort, number };
        assert_eq!(step("draw found 0"), Ok(Step::Draw(case(Sort::Found, 0))));
        assert_eq!(
            step("mark ending 7 so far"),
            Ok(Step::Mark(case(Sort::Ending, 7), "so far".into()))
        );
        let fix = Fix { text: "a\nb".into(), edits: Vec::new() };
        assert_eq!(step(r#"done {"text": "a\nb", "edits": []}"#), Ok(Step::Done(fix)));
        assert!(step("draw small 7 1").is_err() && step("small 7").is_err());
    }

    #[test]
    fn noisy_and_free_moves_are_read_for_each_position() {
        let read = [Noise::Places(vec![2, 0]), Noise::Forced, Noise::Places(Vec::new())];
        assert_eq!(noises("2,0 forced -", &[3, 1, 1]).unwrap(), read);
        assert!(["3", "0,", "0 0", ""].iter().all(|reply| noises(reply, &[3]).is_err()));
        assert_eq!(frees("free -", 2).unwrap(), [true, false]);
        assert!(["yes", "- -", ""].iter().all(|reply| frees(reply, 1).is_err()));
    }
}
