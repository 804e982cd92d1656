//! What every subcommand shares: help, completions, colour and closed pipes.

use std::io::Read;

use crate::user::{Run, User};

#[test]
fn every_subcommand_has_examples_and_completions() {
    let user = User::new();
    let help = user.run("--help").succeeds().prints("Examples:").stdout;
    let listing = help.lines().skip_while(|line| *line != "Commands:").skip(1);
    let names = listing.map_while(|line| line.split_whitespace().next());
    let names: Vec<&str> = names.filter(|name| *name != "help").collect();
    assert!(names.contains(&"solve"), "{help}");
    for name in names {
        user.run(&format!("{name} --help"))
            .succeeds()
            .prints("Examples:");
        for shell in ["bash", "zsh", "fish"] {
            user.run(&format!("completions {shell}"))
                .succeeds()
                .prints(name);
        }
    }
}

#[test]
fn a_misuse_exits_2() {
    let user = User::new();
    for arguments in [
        "",
        "solve",
        "probe",
        "slove KQK",
        "solve KQK --fast",
        "generate",
    ] {
        user.run(arguments).exits(2).tells("Usage:");
    }
}

#[test]
fn colour_needs_a_terminal_and_yields_to_no_color() {
    let user = User::new();
    let is_coloured = |variables: &[(&str, &str)]| {
        let run = Run::of(
            user.command("probe 3k/4/4/KR2 w")
                .envs(variables.iter().copied()),
        );
        run.succeeds().stdout.contains('\u{1b}')
    };
    assert!(!is_coloured(&[]));
    assert!(is_coloured(&[("CLICOLOR_FORCE", "1")]));
    assert!(!is_coloured(&[("CLICOLOR_FORCE", "1"), ("NO_COLOR", "1")]));
}

#[test]
fn a_closed_pipe_ends_the_command_quietly() {
    let user = User::new();
    user.save("many", "3k/4/4/KR2 w\n".repeat(20_000));
    for arguments in [
        "dump KQK",
        "probe --file many --json",
        "probe --file many",
        "pick KQK -n 9000",
    ] {
        let mut child = user.start(arguments);
        child.stdout.take().unwrap().read_exact(&mut [0]).unwrap();
        Run::from(child.wait_with_output().unwrap()).succeeds();
    }
}

#[test]
fn a_closed_pipe_hides_no_failure() {
    let user = User::new();
    let fine = "k2/2Q/1K1 w - - dm 1;\n".repeat(3000);
    user.save("wrong-last", fine.clone() + "k2/3/2K w - - dm 1;\n");
    user.save("bad-first", "k1/K1 w\n".to_owned() + &fine);
    user.save(
        "cooked",
        "[FEN \"k3/4/1K2/3R w\"] 1. Rd1 1-0".replace("Rd1", "Rc1"),
    );
    user.save("illegal", "1. e5 *\n[FEN \"k3/4/1K2/3R w\"] 1. Rc1 *");
    std::fs::create_dir(user.path("damaged")).unwrap();
    user.save("damaged/KQvK-3x3.dtm", "no table");
    for (arguments, status) in [
        ("probe --check --json wrong-last", 1),
        ("probe --check wrong-last", 1),
        ("probe --check k2/3/2K w - - dm 1", 1),
        ("probe --json bad-first", 2),
        ("study cooked", 1),
        ("review illegal", 2),
        ("tables --check --dir damaged", 1),
    ] {
        let (_, closed) = std::io::pipe().unwrap();
        Run::of(user.command(arguments).stdout(closed)).exits(status);
    }
}

#[test]
fn no_control_or_direction_character_reaches_the_terminal() {
    const STEERING: [char; 5] = ['\u{1b}', '\u{7f}', '\u{9b}', '\u{202e}', '\u{2067}'];
    let (user, word) = (User::new(), format!("a{}b", String::from_iter(STEERING)));
    user.save(
        &word,
        format!(
            "[White \"{word}\"][FEN \"k3/4/1K2/3R w\"] 1. Rc1 {{{word}}} ({word}) Kb4 {word} 1-0"
        ),
    );
    user.save(
        "suite",
        format!("k2/3/2K w - - dm 1; result {word}; id \"{word}\";\nk2/3/2K w {word}"),
    );
    user.save(
        "talk",
        format!("uci\n{word}\nposition fen {word}\nsetoption name {word}\n"),
    );
    for arguments in [
        "@",
        "--@",
        "solve @",
        "solve KRK @",
        "solve KRK --metric @",
        "solve KRK --threads @",
        "chomp @",
        "probe @ w",
        "probe --file @/@",
        "probe --check suite",
        "probe --check --json suite",
        "review @ @",
        "review @ --json",
        "review @ --pgn",
        "review @ --summary --drills @.epd",
        "study @ @",
        "study @ --json",
        "uci --dir @",
        "generate KRK --board 3x3 --dir @.d",
        "generate KQK --dir @.d --dry-run --json",
        "tables --dir @.d",
        "tables --dir @.d --json",
        "probe 7k/8/8/8/8/1p6/P1P5/K7 w --time 0 --dir @.d",
    ] {
        let talk = std::fs::File::open(user.path("talk")).unwrap();
        let run = Run::of(
            user.command(&arguments.replace('@', &word))
                .env("CLICOLOR_FORCE", "1")
                .stdin(talk),
        );
        let shown = run.stdout + &run.stderr;
        // Our own colours are escapes too.
        let has_word = shown.replace("\u{1b}[", "").contains(STEERING);
        let is_escaped = shown.contains("202e") || shown.contains(r"\342\200\256");
        assert!(!has_word && is_escaped, "{arguments}: {shown:?}");
    }
}
