//! Every command on Syzygy's files.

use std::fs;

use fourmen_engine::chess::imitate_published;
use serde_json::Value;

use crate::user::{Run, User};

const KNIGHTS: &str = "8/8/8/8/5N2/5K1N/7k/7N w - -";

/// With the files of an ending in `tb`, rounded as the published ones are.
fn user_with(ending: &str) -> User {
    let user = User::new();
    user.run(&format!("generate {ending} --format syzygy --dir tb"))
        .succeeds();
    (user.list("tb").iter()).for_each(|it| imitate_published(&user.path("tb").join(it)).unwrap());
    user
}

#[test]
fn they_are_found_by_the_flag_by_the_variable_and_in_our_own_folder() {
    let user = user_with("KRvK");
    let probe = "probe --json 8/8/8/4k3/8/8/8/KR6 w";
    let source = |run: Run| run.exits(0).json()["source"].clone();
    let both = std::env::join_paths(["other", "tb"]).unwrap();
    let with_variable = |more: &str| {
        Run::of(
            user.command(&format!("{probe} {more}"))
                .env("SYZYGY_PATH", &both),
        )
    };
    assert_eq!(source(user.run(probe)), "table");
    assert_eq!(
        source(user.run(&format!("{probe} --dir tb")).succeeds()),
        "syzygy"
    );
    assert_eq!(
        source(with_variable("").tells("SYZYGY_PATH: cannot list other")),
        "syzygy"
    );
    user.run(&format!("{probe} --syzygy other"))
        .fails(2, "cannot list other");

    fs::create_dir(user.path("other")).unwrap();
    assert_eq!(
        source(with_variable("--syzygy other").tells("other has no Syzygy files")),
        "table"
    );
    fs::rename(user.path("tb/KRvK.rtbz"), user.path("other/KRvK.rtbz")).unwrap();
    let answer = Run::of(user.command(probe).arg("--syzygy").arg(&both))
        .succeeds()
        .json();
    let (mate, rounded) = (
        answer["dtm"].as_i64().unwrap(),
        answer["rounded_dtz"].as_i64().unwrap(),
    );
    assert!(answer["dtz"].is_null() && [0, 1].contains(&(mate - rounded)));

    user.save(
        "tb/KRvK.rtbw",
        &fs::read(user.path("tb/KRvK.rtbw")).unwrap()[..100],
    );
    user.run(&format!("{probe} --syzygy tb"))
        .fails(1, "KRvK.rtbw: the file is truncated");
}

/// One test, since five men take seconds to write.
#[test]
fn five_men_need_no_table_in_any_command() {
    let user = user_with("KNNNvK");
    let run = |command: &str| user.run(&format!("{command} --syzygy tb"));
    let exact = run(&format!("probe --fifty --json {KNIGHTS}"))
        .succeeds()
        .json();
    assert_eq!(
        [&exact["source"], &exact["dtm"], &exact["wdl"]],
        [&"syzygy".into(), &Value::Null, &2.into()]
    );
    let plies = exact["dtz"].as_u64().unwrap();
    let last = format!("{KNIGHTS} {} 90", 100 - plies);
    run(&format!("probe {last}"))
        .succeeds()
        .prints("White wins")
        .prints("from Syzygy's files");
    run(&format!("probe {KNIGHTS} {} 90", 101 - plies))
        .succeeds()
        .prints("Draw by the fifty-move rule");

    let line = run(&format!("line {last}")).succeeds().prints("# ").stdout;
    user.save("game.pgn", &line);
    let review = run("review --json game.pgn")
        .succeeds()
        .json_lines()
        .remove(0);
    assert_eq!(
        [&review["reviewed"], &review["mistakes"]],
        [&plies.into(), &Value::Array(Vec::new())]
    );
    let study = run("study --json --time 0 game.pgn").json_lines().remove(0);
    assert_eq!(
        [&study["holds"], &study["moves"]],
        [&true.into(), &Value::from(plies)]
    );

    let picked = run("pick KNNNvK --no-generate --dtz 6 --count 3")
        .succeeds()
        .stdout;
    assert_eq!(
        picked.matches("dtz -6;").count() + picked.matches("dtz 6;").count(),
        3,
        "{picked}"
    );
    user.save(
        "suite.epd",
        format!("{picked}{KNIGHTS} dm 4; dtz {};\n", plies + 1),
    );
    run("probe --check --no-generate suite.epd")
        .exits(1)
        .prints("1 wrong")
        .prints("dm 4 is not checked");
    run("pick KNNNvK --no-generate --mate-in 3").fails(2, "is missing");

    let dialogue = format!("setoption name SyzygyPath value tb\nposition fen {last}\ngo\n");
    let played = user
        .feed("uci", &dialogue)
        .succeeds()
        .prints("info string 6 Syzygy files in tb");
    assert_eq!(
        played
            .stdout
            .split(" pv ")
            .nth(1)
            .unwrap()
            .lines()
            .next()
            .unwrap()
            .split(' ')
            .count() as u64,
        plies
    );
    let late = format!("position fen {KNIGHTS} 99 90\ngo\n");
    user.feed("uci --syzygy tb", &late).prints("score cp 0 ");
    let without_rule =
        "setoption name Syzygy50MoveRule value false\nsetoption name FiftyMoveRule value true";
    user.feed("uci --syzygy tb", format!("{without_rule}\n{late}"))
        .prints("score cp 20000 ");

    fs::remove_file(user.path("tb/KNNNvK.rtbz")).unwrap();
    run(&format!("probe {KNIGHTS}"))
        .exits(0)
        .prints("White wins")
        .prints("win, if in time")
        .tells("progress is not known: the Syzygy file KNNNvK.rtbz is missing");
    run(&format!("probe --time 0 {last}"))
        .exits(2)
        .prints("Unknown")
        .tells("KNNNvK.rtbz is missing");
    assert!(!user.path("cache").exists());
}
