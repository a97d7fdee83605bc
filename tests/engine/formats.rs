use std::fs;
use std::path::Path;

use prunecheck::Game;
use prunecheck::internal::contest::{
    AnyCase, CaseFile, Format, Layout, Limits, read_answers, write_answers,
};
use prunecheck::internal::games::{ConnectFour, ThreeKingdom, Tree, TriangleWar};
use prunecheck::internal::text::{Decoder, Reader};

use crate::read;

crate::for_each_game!(
    a_file_reads_the_same_however_it_was_saved,
    a_cut_or_damaged_file_is_refused,
    a_file_reads_the_same_in_pieces_of_any_size,
    each_invalid_file_gets_its_message
);

fn erased<P: Format>(cases: &[P]) -> Vec<AnyCase> {
    cases.iter().cloned().map(AnyCase::new).collect()
}

fn parse<P: Format>(bytes: impl AsRef<[u8]>) -> Result<CaseFile<P>, String> {
    CaseFile::read(bytes.as_ref(), &mut Vec::new()).map_err(|error| error.to_string())
}

fn strict<P: Format>(text: &str) -> String {
    CaseFile::<P>::read_strictly(text.as_bytes())
        .map_or_else(|error| error.to_string(), |_| "ok".to_owned())
}

fn ways_to_save<P: Format>(clean: &str) -> Vec<Vec<u8>> {
    let wide =
        |c: char| if c.is_ascii_digit() { char::from_u32(c as u32 + 0xfee0).unwrap() } else { c };
    let utf16 = |unit: fn(u16) -> [u8; 2]| {
        format!("\u{feff}{clean}").replace('\n', "\r\n").encode_utf16().flat_map(unit).collect()
    };
    let texts = [
        clean.replace('\n', "\r\n"),
        clean.replace('\n', "\r"),
        clean.replace('\n', if P::IS_BY_LINES { " \n" } else { " " }),
        clean.replace(' ', if P::IS_BY_LINES { "\t" } else { "\n" }) + "\n",
        clean.replace(' ', "\u{a0}\u{200b}").replace('\n', "\u{3000}\n\n\t"),
        clean.chars().map(wide).collect(),
        clean.trim_end().to_owned() + "\u{1a}",
        format!("\u{feff}{clean}"),
        format!("样例 1\n\n{clean}"),
        format!("Sample\n```\n{clean}```\n"),
    ];
    let legacy_title = [b"\xd1\xf9\xc0\xfd\n", clean.as_bytes()].concat();
    texts
        .map(String::into_bytes)
        .into_iter()
        .chain([utf16(u16::to_le_bytes), utf16(u16::to_be_bytes), legacy_title])
        .collect()
}

fn a_file_reads_the_same_however_it_was_saved<P: Format>() {
    let clean = parse::<P>(P::BOUNDARIES).unwrap();
    for bytes in ways_to_save::<P>(P::BOUNDARIES) {
        assert_eq!(parse::<P>(&bytes).as_ref(), Ok(&clean), "{}", String::from_utf8_lossy(&bytes));
        assert!(CaseFile::<P>::read_strictly(&bytes).is_err());
    }
    let values: Vec<i32> = (0..clean.cases.len() as i32).map(|index| index % 2).collect();
    for bytes in ways_to_save::<P>(&write_answers(&clean.layout, &erased(&clean.cases), &values)) {
        assert_eq!(
            read_answers(&bytes, &clean.layout, erased(&clean.cases), &mut Vec::new()).as_ref(),
            Ok(&values),
            "{}",
            String::from_utf8_lossy(&bytes)
        );
    }
}

/// The cases and the notes, or the error's first line. Its excerpt may end where a piece does.
fn outcome<P: Format>(mut reader: Reader) -> Result<(Vec<P>, Vec<String>), String> {
    let mut cases = Vec::new();
    reader.skip_titles(|_| false);
    match P::read(&mut reader, Limits::Product, &mut |case| cases.push(case)) {
        Ok(_) => Ok((
            cases,
            reader.notes.iter().map(|note| note.split('"').next().unwrap().into()).collect(),
        )),
        Err(error) => Err(error.to_string().lines().next().unwrap().to_owned()),
    }
}

fn a_file_reads_the_same_in_pieces_of_any_size<P: Format>() {
    let cases: Vec<P> = read::<P>(P::BOUNDARIES).into_iter().cycle().take(150).collect();
    let clean = CaseFile::plain(cases).write();
    let (most, end) = clean.split_at(clean.len() * 9 / 10);
    for text in
        [clean.clone(), format!("{most}x{end}"), most.to_owned(), format!("{clean}The end\n")]
    {
        for bytes in ways_to_save::<P>(&text) {
            let whole = outcome::<P>(Reader::new(&prunecheck::internal::text::decode(&bytes)));
            for piece in [1, 7, 600] {
                let mut decoder = Decoder::new(&bytes[..]);
                let mut feed = |_: usize, into: &mut String| decoder.read(piece, into);
                assert_eq!(outcome::<P>(Reader::streaming(&mut feed, piece)), whole, "{piece}");
            }
        }
    }
}

#[test]
fn an_endless_number_is_refused_and_not_cut_short() {
    let text = format!("1 1 0 0 1 0 0 0 1 1 0 5 {}1", "0".repeat(5 << 20));
    let mut decoder = Decoder::new(text.as_bytes());
    let read = prunecheck::internal::contest::read_cases(
        &mut decoder,
        &mut Vec::new(),
        &mut |_: ThreeKingdom| {},
    );
    assert!(read.unwrap_err().message.contains("soldier 1's kind"));
}

fn a_cut_or_damaged_file_is_refused<P: Format>() {
    let clean = CaseFile::plain(read::<P>(P::BOUNDARIES)[..1].to_vec()).write();
    let tokens: Vec<&str> = clean.split_inclusive([' ', '\n']).collect();
    for place in 0..tokens.len() {
        for damage in ["l", "O", ".5", "\u{7}"] {
            let damaged =
                format!("{}{damage}{}", tokens[..place].concat(), tokens[place..].concat());
            assert!(parse::<P>(&damaged).is_err(), "{damaged}");
        }
        assert!(parse::<P>(tokens[..place].concat()).ok().is_none_or(|file| file.write() == clean));
    }
}

fn each_invalid_file_gets_its_message<P: Format>() {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/invalid").join(P::NAME);
    let mut paths: Vec<_> =
        fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path()).collect();
    paths.sort();
    let message = |path: &Path| {
        format!(
            "{}:{}\n\n",
            path.file_name().unwrap().display(),
            parse::<P>(fs::read(path).unwrap()).unwrap_err()
        )
    };
    insta::assert_snapshot!(
        format!("invalid-{}", P::NAME),
        paths.iter().map(|path| message(path)).collect::<String>()
    );
}

#[test]
fn the_terminator_is_optional_and_what_follows_it_is_noted() {
    let case = "1 1 1\n0\n1 1 1 1\n1 1 0 5 0\n";
    let mut notes = Vec::new();
    let file = CaseFile::<ThreeKingdom>::read(format!("{case}0 0 0\n5\n").as_bytes(), &mut notes);
    assert_eq!(file.ok(), parse(case).ok());
    assert_eq!(notes[0], "line 6: ignored the text after the end of the data, from \"5\"");
    assert!(notes[1].starts_with("if more cases follow"));
    assert!(parse::<ThreeKingdom>(format!("{case}0 0 0 0")).is_err());
    assert!(parse::<ThreeKingdom>(format!("{case}0 0 0 end")).is_ok());
    assert_eq!(read::<ThreeKingdom>("0 0 0"), []);
}

#[test]
fn a_score_beside_the_moves_is_stated_for_the_side_to_move_and_is_not_written_back() {
    let file = parse::<ConnectFour>("4455 18 120 3.5us\n\n445 -2\n0\n").unwrap();
    assert_eq!(Vec::from_iter(file.cases.iter().map(Format::stated)), [Some(18), Some(2), None]);
    assert_eq!(file.write(), "4455\n445\n0\n");
    assert_eq!(
        write_answers(&file.layout, &erased(&file.cases), &[18, 2, 1]),
        "4455 18\n445 -2\n0 1\n"
    );
    assert!(strict::<ConnectFour>("0\n").contains("the columns are 1 to 7"));
}

#[test]
fn an_answer_to_other_moves_is_refused() {
    let cases = read::<ConnectFour>("4455\n445\n");
    for (answers, said) in [
        ("445 -2\n4455 18\n", "expected \"4455\", found \"445\""),
        ("4455\n445 -2\n", "expected a score after the moves"),
        ("4455 18\n445 -2\n44 1\n", "expected the end of the file"),
    ] {
        let read =
            read_answers(answers.as_bytes(), &Layout::Plain, erased(&cases), &mut Vec::new());
        assert!(read.as_ref().is_err_and(|error| error.message.contains(said)), "{read:?}");
    }
}

#[test]
fn any_pace_is_accepted() {
    let case = &read::<ThreeKingdom>("1 1 0 0 1 0 64 99999999999999999999999 1 1 0 1000000 0")[0];
    assert_eq!(case.paces, [0, 64, u32::MAX]);
}

#[test]
fn blocks_are_recognised_in_any_layout_and_answered_in_kind() {
    let text = include_str!("../../corpus/triangle-war/blocks.in");
    let file = parse::<TriangleWar>(text).unwrap();
    assert_eq!((&file.layout, file.write().as_str()), (&Layout::Blocks(vec![1, 2]), text));
    ways_to_save::<TriangleWar>(text)
        .iter()
        .for_each(|bytes| assert_eq!(parse(bytes).as_ref(), Ok(&file)));
    assert_eq!(
        write_answers(&file.layout, &erased(&file.cases), &[3, -1, 1]),
        "Game 1: A wins.\n\nGame 1: B wins.\nGame 2: A wins.\n\n"
    );
    assert_eq!(
        [strict::<TriangleWar>(text), strict::<TriangleWar>(&format!("{text}\n"))],
        ["ok", "ok"]
    );
    for damaged in [
        text.replace("5 9\n6 9", "5 9\n1 9"),
        text.replace("5 9\n6 9", "5 9\n1 9").replace('\n', " "),
    ] {
        assert!(
            parse::<TriangleWar>(damaged)
                .unwrap_err()
                .contains("case 3: no edge joins dots 1 and 9")
        );
    }
}

#[test]
fn a_damaged_plain_file_is_not_taken_for_blocks() {
    assert!(parse::<TriangleWar>("1 2 2 3 1 9").unwrap_err().contains("joins dots 1 and 9"));
    assert!(parse::<TriangleWar>("1 1 1 1 2 x").is_err());
}

#[test]
fn an_edge_may_be_written_backwards() {
    assert_eq!(read::<TriangleWar>("1 2 2 1 10 6"), read::<TriangleWar>("1 2 1 2 6 10"));
}

#[test]
fn answers_must_match_the_cases_in_number() {
    let answers = |text: &str| {
        read_answers(
            text.as_bytes(),
            &Layout::Plain,
            erased(&[TriangleWar::default()]),
            &mut Vec::new(),
        )
        .map_err(|error| error.message)
    };
    assert_eq!(answers("Sample Output\nGame 1: A wins."), Ok(vec![1]));
    assert_eq!(
        answers("Game 1: A wins.\nGame 2: B wins.").unwrap_err(),
        "there are more answers than cases"
    );
    assert!(answers("").is_err() && answers("Game 2: A wins.").is_err());
}

#[test]
fn strict_reading_names_the_first_departure() {
    let case = "1 1 1\n0\n1 1 1 1\n1 1 0 5 0\n0 0 0\n";
    for (text, message) in [
        (
            case.replace('\n', "\r\n"),
            "1:6: the exact layout has a line feed here, found a carriage return",
        ),
        (
            case.replace("0 0 0\n", ""),
            "5:1: the exact layout has \"0\" here, found the end of the file",
        ),
        (case.replace(" 5", "  5"), "4:7: the exact layout has \"5\" here, found a space"),
        (
            format!("{case}\n"),
            "6:1: the exact layout has the end of the file here, found a line feed",
        ),
        (
            format!("\u{feff}{case}"),
            "1:1: the exact layout has \"1\" here, found a byte-order mark",
        ),
        (case.replace(" 5", " ５"), "4:7: the exact layout has \"5\" here, found \"\\u{ff15}\""),
        (
            case.replace(" 5", " \u{feff}5"),
            "4:7: the exact layout has \"5\" here, found \"\\u{feff}\"",
        ),
        (
            case.replacen("1 1 1", "1 1 11", 1),
            "1:5: case 1: expected the number of turns (1 to 10)",
        ),
    ] {
        assert!(
            strict::<ThreeKingdom>(&text).starts_with(message),
            "{}",
            strict::<ThreeKingdom>(&text)
        );
    }
    assert!(strict::<ThreeKingdom>(&case.replace(" 5", " ５")).ends_with(" ^^"));
    assert!(strict::<TriangleWar>("1\n0\n").contains("(6 to 18)"));
    assert!(strict::<TriangleWar>("1\n6\n2 1\n").contains("lower dot first"));
    assert!(strict::<Tree>("1\n2\nleaf 1\nleaf 2\n").contains("no move leads to node 1"));
}

#[test]
fn a_node_that_no_move_leads_to_is_accepted() {
    assert_eq!(read::<Tree>("1 2 leaf 1 leaf 2")[0].score(), 1);
}

#[test]
fn a_chain_is_read_up_to_the_depth_that_the_solvers_take() {
    let chain = |depth: usize| {
        format!(
            "1 {} {} leaf 7",
            depth + 1,
            (1..=depth).map(|child| format!("min 1 {child} ")).collect::<String>()
        )
    };
    let deepest = &read::<Tree>(&chain(500))[0];
    assert_eq!(
        prunecheck::minimax(deepest, prunecheck::internal::core::Budget::UNLIMITED).unwrap().value,
        7
    );
    assert!(
        parse::<Tree>(chain(100_000))
            .unwrap_err()
            .contains("node 501 lies over 500 moves below the root")
    );
}
