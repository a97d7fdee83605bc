use crate::scratch::Scratch;

#[test]
fn every_command_has_an_example() {
    let scratch = Scratch::new();
    let help = scratch.run(0, "prunecheck --help").stdout;
    let lines = help.lines().skip_while(|&line| line != "Commands:").skip(1);
    let commands: Vec<&str> = lines.map_while(|line| line.split_whitespace().next()).collect();
    assert!(commands.len() > 10);
    for command in commands.into_iter().filter(|&command| command != "help") {
        let help = scratch.run(0, &format!("prunecheck {command} --help")).stdout;
        assert!(help.split_once("Example").unwrap().1.contains(&format!("prunecheck {command}")));
    }
}

#[test]
fn games_profiles_faults_and_completions_are_listed() {
    let scratch = Scratch::new();
    scratch.run(0, "prunecheck list").prints("triangle-war").prints("corridors");
    scratch.run(0, "prunecheck list three-kingdom --faults").prints("attack-is-forced");
    scratch.run(0, "prunecheck completions zsh").prints("--keep-going").prints("three-kingdom");
}

#[test]
fn no_color_turns_colour_off() {
    let coloured = |setting: &str| {
        let ran = Scratch::new().run(0, &format!("{setting} prunecheck list"));
        ran.stdout.contains('\x1b')
    };
    let settings = ["", "CLICOLOR_FORCE=1", "CLICOLOR_FORCE=1 NO_COLOR=1"];
    assert_eq!(settings.map(coloured), [false, true, false]);
}
