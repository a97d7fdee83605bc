//! The verdicts on an outside program.

use crate::scratch::{DUEL, GAMES_AND_FORMATS, LEAVES, Scratch, WRONG, assert_finding};

const SOLVE: &str = "prunecheck solve three-kingdom -j1";

#[test]
fn a_right_program_passes_byte_for_byte() {
    for (game, format) in GAMES_AND_FORMATS {
        let options = format!("--seed 1 --cases 200 --exact --format {format} --timeout 60");
        let line = format!("prunecheck compare {game} {options} -- prunecheck solve {game}");
        Scratch::new().run(0, &line).prints(": 200 cases compared");
    }
}

#[test]
fn a_wrong_answer_is_shrunk_saved_and_replayed_by_the_command_shown() {
    let scratch = Scratch::new();
    let line =
        r#"prunecheck compare three-kingdom --seed 1 --json --out 'my $runs' -- sh "it's mine""#;
    let finding = &scratch.write("it's mine", WRONG).run(1, line).json()["findings"][0];
    assert_finding(finding, "wrong-answer", "naive minimax confirms");
    assert_eq!(finding["diagnosis"], serde_json::Value::Null);

    let [input, file, replay] =
        ["input", "file", "replay"].map(|key| finding[key].as_str().unwrap());
    assert!(input.contains("\n2 1 3 1\n"), "{input}");
    assert_eq!(scratch.read(file), input);
    assert_eq!(scratch.read(&file.replace(".in", ".ans")).trim(), finding["expected"]);
    let [right, printed] = ["expected", "actual"].map(|key| finding[key].as_str().unwrap());
    let lead = format!("\nYour program printed `{printed}`, but the answer is `{right}`.\n");
    scratch.run(1, replay).prints(&lead).prints("wrong-answer");
}

#[test]
fn a_users_own_failing_case_is_shrunk() {
    let options = "three-kingdom --from corpus/three-kingdom/ring.in";
    let finding = Scratch::new().finding(options, "echo 12345");
    assert!(finding["input"].as_str().unwrap().starts_with("1 1 1\n"), "{finding:#}");
}

#[test]
fn bad_output_is_made_visible() {
    let scratch = Scratch::new();
    for (script, note) in [
        ("true".to_owned(), "printed nothing"),
        (format!("{SOLVE}; echo done"), "goes on after the last answer"),
        (format!("{SOLVE} | sed 's/^/Case: /'"), "Case:"),
    ] {
        assert_finding(&scratch.finding("three-kingdom", &script), "bad-output", note);
    }
    let padded = format!("{SOLVE} | sed 's/$/ /'");
    assert_finding(&scratch.finding("three-kingdom --exact", &padded), "bad-output", "bytes");
    scratch.run(0, "prunecheck compare three-kingdom --seed 1 --cases 20 -- sh program");
}

#[test]
fn a_crash_that_loses_all_output_is_pinned_on_the_case_that_causes_it() {
    let script = format!(
        "cases=$(cat); case $cases in *'\n3 3 2\n'*|'3 3 2'*) echo boom >&2; kill -SEGV $$;; esac
         echo \"$cases\" | {SOLVE}"
    );
    let finding = Scratch::new().finding("three-kingdom", &script);
    assert_finding(&finding, "runtime-error", "SIGSEGV");
    assert_finding(&finding, "runtime-error", "boom");
    assert_eq!(finding["input"].as_str().unwrap().lines().count(), 7, "{finding:#}");
}

#[test]
fn state_carried_between_cases_shrinks_to_two() {
    let script = format!("{SOLVE} | awk '{{ print $1 + (last < 0); last = $1 }}'");
    let finding = Scratch::new().finding("three-kingdom", &script);
    assert_finding(&finding, "wrong-answer", "carries state");
    assert_eq!(finding["expected"].as_str().unwrap().lines().count(), 2);
}

#[test]
fn each_given_file_goes_to_one_run_whatever_the_options() {
    let scratch = Scratch::new();
    let script = "prunecheck solve tree | sed '4s/.*/0/'";
    for options in ["", "--keep-going", "--time 1h"] {
        let options = format!("tree --from a.in {options}");
        assert_finding(
            &scratch.write("a.in", LEAVES).finding(&options, script),
            "wrong-answer",
            "state",
        );
    }
}

#[test]
fn the_cases_after_a_withdrawn_time_out_are_still_run() {
    let script = "echo >> runs; [ $(wc -l < runs) -gt 4 ] || sleep 9
        prunecheck solve tree | sed 's/^4$/0/'";
    let finding =
        Scratch::new().write("a.in", LEAVES).finding("tree --from a.in --timeout 1", script);
    assert_finding(&finding, "wrong-answer", "confirms");
}

#[test]
fn a_hang_that_takes_several_cases_is_a_time_limit() {
    let script =
        "read count; [ $count -lt 4 ] || sleep 9; (echo $count; cat) | prunecheck solve tree";
    let finding =
        Scratch::new().write("a.in", LEAVES).finding("tree --from a.in --timeout 1", script);
    assert_finding(&finding, "time-limit", "still running");
}

#[test]
fn a_program_that_changes_its_mind_is_not_deterministic() {
    let scratch = Scratch::new();
    let finding = scratch.write("a.in", DUEL).finding("three-kingdom --from a.in", "echo $$");
    assert_finding(&finding, "wrong-answer", "not deterministic");
}

#[test]
fn a_program_that_wants_blocks_is_told_the_flag() {
    let script = "read blocks; read empty; [ -z \"$empty\" ] || exit 4
        (echo $blocks; echo; cat) | prunecheck solve triangle-war -j1";
    assert_finding(
        &Scratch::new().finding("triangle-war", script),
        "runtime-error",
        "--format blocks",
    );
}

#[test]
fn keep_going_collects_distinct_findings() {
    let scratch = Scratch::new();
    let script = "cases=$(cat); case $cases in '1 2 1'*) exit 1;; esac; echo oops";
    let cases = DUEL.replace("0 0 0\n", "2 1 1\n0\n0\n1 1 1 1\n1 1 0 1 0\n0 0 0\n");
    let line = "prunecheck compare three-kingdom --from a.in --keep-going --json -- sh program";
    let report = scratch.write("a.in", &cases).write("program", script).run(1, line).json();
    assert_eq!(report["findings"][0]["verdict"], "runtime-error");
    assert_eq!(report["findings"][1]["verdict"], "bad-output");
}

#[test]
fn a_program_that_will_not_start_is_no_verdict() {
    let scratch = Scratch::new();
    scratch.run(3, "prunecheck compare tree -- ./absent").says("./absent");
    scratch.write("a.cpp", "").run(3, "prunecheck compare tree -- ./a.cpp").says("a source file");
}

#[test]
fn the_replay_command_as_printed_keeps_line_breaks_and_tabs() {
    let scratch = Scratch::new();
    let script = "[ \"$0\" = \"$(cat wanted)\n\" ] || exec prunecheck solve tree\n\techo 77";
    scratch.write("wanted", "a\tb").write("a.in", LEAVES);
    let ran = scratch
        .run(1, &format!("prunecheck compare tree --from a.in -- sh -c '{script}' 'a\tb\n'"));
    let replay = ran.stdout.lines().find_map(|line| line.strip_prefix("  replay")).unwrap();
    scratch.run(1, replay).prints("actual     77");
}

#[test]
fn a_finding_from_a_folder_names_its_file() {
    let scratch = Scratch::new();
    scratch.run(0, "mkdir data");
    scratch.write("data/a.in", "2  1 leaf 1  1 leaf 2").write("data/b.in", LEAVES);
    let finding = scratch.finding("tree --from data", "prunecheck solve tree | sed 's/^3$/0/'");
    assert_eq!(finding["from"], serde_json::json!({ "file": "data/b.in", "case": 3 }));
    assert_eq!(finding["case"], 4);
    scratch
        .run(1, "prunecheck compare tree --from data -- sh program")
        .prints("case 3 of data/b.in");
}

#[test]
fn a_time_limit_with_no_program_gets_a_warning() {
    let ran = Scratch::new().run(0, "prunecheck compare tree --cases 1 --timeout 1");
    ran.says("--timeout is for a program");
}

#[test]
fn a_form_is_kept_to_in_the_replay_and_refused_where_it_cannot_be() {
    let scratch = Scratch::new();
    let bug = include_str!("../../examples/tree_alphabeta.py")
        .replace("alpha, best), beta", "alpha, best) + 1, beta");
    scratch.write("bug.py", &bug).write("min.in", "1 2 min 1 1 leaf 0");
    let flags = "--alternating --scores=-9..9";
    let found = scratch
        .run(1, &format!("prunecheck compare tree --seed 1 --json {flags} -- python3 bug.py"))
        .json();
    let replay = found["findings"][0]["replay"].as_str().unwrap();
    assert!(replay.contains("--alternating"), "{replay}");
    scratch.run(1, replay);
    scratch
        .run(2, &format!("prunecheck compare tree --from min.in {flags} -- true"))
        .says("case 1 of min.in");
    scratch.run(2, "prunecheck compare triangle-war --alternating -- true").says("is for tree");
    scratch.run(2, "prunecheck compare tree --scores 5..5 -- true").says("the lower first");
}
