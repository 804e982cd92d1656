//! `--generate` on `review`, `probe` and `study`.

use crate::user::{Run, User};

/// White mates in three.
const FEN: &str = "3k/4/1r2/QR1K w";

#[test]
fn the_summary_gives_the_one_command_that_makes_what_is_missing() {
    let user = User::new();
    user.save(
        "my.pgn",
        format!("[FEN \"{FEN}\"] 1. Qxb2+ 1-0\n[FEN \"3k/4/1n2/QR1K w\"] 1. Kd2 1-0"),
    );
    user.save("my.epd", format!("{FEN}\n3k/4/1n2/QR1K w\n"));
    for (job, status) in [
        ("review my.pgn", 0),
        ("probe --file my.epd", 2),
        ("study my.pgn", 2),
    ] {
        let (name, rest) = job.split_once(' ').unwrap();
        let run = user
            .run(&format!("{job} --no-generate --dir {name}"))
            .exits(status);
        let (said, command) = (
            run.stdout + &run.stderr,
            format!("{name} --generate {rest} --dir {name}"),
        );
        assert!(
            said.contains(&format!("on disk) and try again, run `fourmen {command}`")),
            "{said}"
        );
        let made = user
            .run(&command)
            .tells(", 2 of five men: roughly ")
            .tells("KQRvKN");
        assert!(
            made.status < Some(2) && !made.stdout.contains("missing"),
            "{made:?}"
        );
        let again = user.run(&command);
        assert_eq!((again.stdout, again.stderr.as_str()), (made.stdout, ""));
    }
}

#[test]
fn a_pipe_is_read_for_the_answers_too_and_the_rule_gets_its_table_only_if_it_needs_it() {
    let user = User::new();
    let mut child = user.start("review --generate --json -");
    let game = |clock| format!("[FEN \"{FEN} - - {clock} 90\"] 90. Qa3 *");
    std::io::Write::write_all(&mut child.stdin.take().unwrap(), game(0).as_bytes()).unwrap();
    assert_eq!(
        Run::from(child.wait_with_output().unwrap()).json()["reviewed"],
        1
    );
    let has_dtz = || {
        user.list("cache/fourmen")
            .iter()
            .any(|name| name.starts_with("KQRvKR") && name.ends_with("dtz"))
    };
    assert!(!has_dtz());
    let late = user
        .feed("review --generate --json -", game(99))
        .exits(0)
        .json();
    assert!(
        has_dtz() && late["unchecked"] == serde_json::json!([]),
        "{late}"
    );
}

#[test]
fn six_men_are_made_only_if_they_are_named() {
    let (user, six) = (User::new(), "8/8/8/1nn5/8/2k5/7R/K6R w");
    let run = user.feed("probe --generate -", six).exits(2);
    run.tells("run `fourmen probe --generate=6 -`");
    assert_eq!(user.list(""), ["input"]);
    user.run("probe --generate=6 k1nn/4/4/1RRK w")
        .exits(0)
        .tells("of six men");
}

#[cfg(unix)]
#[test]
fn a_shell_runs_each_suggested_command_as_it_is_shown() {
    let user = User::new();
    let programs = std::path::Path::new(crate::user::FOURMEN).parent().unwrap();
    let obey = |said: &str, start: &str| {
        let command = said
            .split('`')
            .find(|it| it.starts_with(start))
            .expect(said);
        let script = format!("PATH=\"$0:$PATH\"; {command}");
        Run::of(user.program("sh").args(["-c", &script]).arg(programs)).exits(0)
    };
    let five = "k2/3/1QQ/Q1K b";
    for (name, arguments, dir) in [
        ("Ann's $suite", &["-f", "Ann's $suite"][..], "my `tables`"),
        ("a\tb", &["-fa\tb"], "-x"),
        ("--generate", &["--", "--generate"], "é\n~"),
    ] {
        user.save(name, five);
        for (start, dir) in [
            ("fourmen probe", dir.to_owned()),
            ("fourmen generate", format!("{dir}2")),
        ] {
            let mut command = user.command("probe --no-generate");
            let run = Run::of(command.arg(format!("--dir={dir}")).args(arguments));
            obey(&run.exits(2).stderr, start);
            assert!(user.list(&dir).contains(&"KQQQvK-3x4.dtm".into()), "{dir}");
        }
    }
    user.run("tables --dir mine")
        .prints("`fourmen generate --men 4 --dir mine`");
}
