//! Engines.

use std::fs::{self, File};

use fourmen_engine::chess::input::{Entry, PgnFile};
use fourmen_engine::chess::{FiftyMoves, Game, Move, Ranking, Rule};
use serde_json::json;
use tempfile::TempDir;

use crate::user::*;

const NAME: &str = r#"Mock "1" {\}"#;
const MATE_IN_TWO: &str = "7k/8/1R6/R7/8/8/8/4K3 w - - 0 1";

/// Judges an engine that answers each `go` with the lines that `search` gives. `starts.epd` has the `starts`.
fn engine(options: &str, starts: &str, search: impl Fn(&Ranking) -> String + Send) -> Run {
    let (folder, mut game) = (TempDir::new().unwrap(), Game::default());
    fs::write(folder.path().join("starts.epd"), starts).unwrap();
    program_in(folder, &format!("uci {options}"), move |line| {
        if line.starts_with("position") {
            let (fen, moves) = line.split_once(" moves ").unwrap_or((line, ""));
            game = fen.parse::<Entry>().unwrap().game();
            moves
                .split_whitespace()
                .for_each(|text| assert!(game.play(text).is_ok()));
        }
        Some(match line.split(' ').next()? {
            "uci" => {
                format!("A banner\nid name {NAME}\noption name Move Overhead type spin\nuciok\n")
            }
            "isready" => "readyok\n".into(),
            "go" => search(
                &TABLES
                    .rank(&game, FiftyMoves::Obey(Rule::FIFTY_MOVES))
                    .unwrap(),
            ),
            "quit" => return None,
            _ => String::new(),
        })
    })
}

fn from(start: &str, options: &str, search: impl Fn(&Ranking) -> String + Send) -> Run {
    engine(&format!("--file starts.epd {options}"), start, search)
}

fn playing(mv: Move) -> String {
    format!("bestmove {mv}\n")
}

/// Best play, with this score for a mate in so many moves.
fn scoring(ranking: &Ranking, score: impl Fn(Option<i32>) -> Option<i32>) -> String {
    let mate = score(ranking.value.mate.unwrap().mate_score());
    let score = mate.map_or("cp 0".into(), |moves| format!("mate {moves}"));
    format!(
        "info depth 1 score {score}\n{}",
        playing(ranking.moves[0].mv)
    )
}

#[test]
fn perfect_play_passes_even_with_no_ply_to_spare() {
    let options = "--ending KRvKP --board 5x5 --sample 30 --spare 0 --json";
    let no_scores = |ranking: &Ranking| scoring(ranking, |_| None);
    let json = engine(options, "", no_scores).exits(0).json();
    assert_eq!(
        (&json["engine"], &json["games"], &json["wrong"]),
        (&json!(NAME), &json!(30), &json!(0))
    );
    let json = engine("--ending KRK --sample 4 --json", "", |it| {
        scoring(it, |mate| mate)
    })
    .exits(0)
    .json();
    assert!(json["mate_scores"].as_u64() > Some(16), "{json}");
}

#[test]
fn a_mate_score_is_false_if_too_fast_or_for_the_wrong_side_but_not_if_slow() {
    for (start, claimed, is_true) in [
        (MATE_IN_TWO, 2, true),
        (MATE_IN_TWO, 5, true),
        (MATE_IN_TWO, 1, false),
        (MATE_IN_TWO, -2, false),
        ("7k/8/1R6/R7/8/8/8/4K3 w - - 98 90", 2, false),
        ("7k/8/1R6/R7/8/8/8/4K3 b - - 0 1", -9, true),
        ("7k/8/1R6/R7/8/8/8/4K3 b - - 0 1", -1, false),
        ("7k/8/8/8/8/8/8/KNN5 w - - 0 1", 30, false),
    ] {
        let json = from(start, "--json", |it| scoring(it, |_| Some(claimed)))
            .exits((!is_true).into())
            .json();
        assert_eq!(
            json["false_mates"],
            i32::from(!is_true),
            "{start} {claimed}"
        );
    }
}

#[test]
fn no_report_overwrites_the_starts() {
    for report in ["--epd", "--pgn", "--junit"] {
        let best = |ranking: &Ranking| playing(ranking.moves[0].mv);
        let run = from(MATE_IN_TWO, &format!("{report} ./starts.epd"), best);
        assert_eq!(run.file("starts.epd"), MATE_IN_TWO);
        run.fails(2, &format!("{report} would overwrite ./starts.epd"));
    }
}

#[test]
fn a_thrown_win_is_written_as_epd_and_pgn() {
    let start = "8/8/8/8/8/1k6/1p6/3K4 b - - 3 61";
    let worst = |ranking: &Ranking| playing(ranking.position.parse_move("b1=N").unwrap());
    let run = from(start, "--epd out.epd --pgn out.pgn --junit out.xml", worst).exits(1);
    let entry: Entry = run.file("out.epd").trim().parse().unwrap();
    assert_eq!(entry.game().fen(), start);
    assert_eq!(entry.operations.get("am"), Some("b1=N"));
    assert!(
        entry
            .operations
            .get("bm")
            .unwrap()
            .ends_with(" b1=Q+ b1=R+")
    );
    let pgn = run.file("out.pgn");
    assert!(
        pgn.contains("[White \"fourmen\"]\n[Black \"Mock \\\"1\\\" {\\\\}\"]"),
        "{pgn}"
    );
    assert!(
        pgn.contains("\n61... b1=N $4 {b1=N throws away the win"),
        "{pgn}"
    );
    let mut games = PgnFile::new("out.pgn", File::open(run.path("out.pgn")).unwrap()).unwrap();
    assert!(games.next_game().unwrap().is_some());
    assert!(
        run.file("out.xml")
            .contains(r#"tests="1" skipped="0" failures="1""#)
    );
    run.prints("wins thrown away      1 of 1");
}

#[test]
fn a_thrown_draw_and_an_illegal_move_are_told_apart() {
    let worst = |ranking: &Ranking| playing(ranking.moves.last().unwrap().mv);
    let json = from("8/8/8/8/8/8/1kR5/7K b", "--json", worst)
        .exits(1)
        .json();
    assert_eq!(
        (&json["thrown_draws"], &json["examples"][0]["sound_moves"]),
        (&json!(1), &json!(["Kxc2"]))
    );
    for answer in [
        "bestmove a1a8\n",
        "bestmove (none)\n",
        "bestmove\n",
        "bestmove }\u{1b}[2J\n",
    ] {
        let run = from(MATE_IN_TWO, "--json --pgn out.pgn", |_| answer.into()).exits(1);
        assert_eq!(run.json()["examples"][0]["kind"], "illegal-move");
        assert!(
            run.file("out.pgn")
                .ends_with("` is not a legal move.} *\n\n")
                && !run.file("out.pgn").contains('\u{1b}')
        );
    }
}

#[test]
fn a_win_is_lost_to_the_clock_and_to_repetition() {
    let slowest = |it: &Ranking| {
        let forgetful = TABLES.rank(&Game::new(it.position, it.counters), FiftyMoves::default());
        playing(forgetful.unwrap().sound_moves().last().unwrap().mv)
    };
    let json = from("8/8/8/4k3/8/8/8/KR6 w", "--json", slowest)
        .exits(1)
        .json();
    assert!(
        json["thrown_wins"] == 1 && json["asked"].as_u64() < Some(20),
        "{json}"
    );
    let pure_mate =
        |ranking: &Ranking| playing(TABLES.analyse(&ranking.position).unwrap().moves[0].mv);
    let start = "8/8/8/3R4/7P/5K2/8/6k1 w - - 99 90";
    from(&start.replace("99", "0"), "", pure_mate).exits(0);
    from(start, "", |it| {
        playing(it.position.parse_move("Ra5").unwrap())
    })
    .exits(1)
    .prints("Ra5 throws away the win");
}

#[test]
fn options_and_limits_reach_the_engine_and_a_misspelt_option_is_refused() {
    let log = "tee said | while read line; do case $line in
        uci) echo option name SyzygyPath type string; echo uciok;; isready) echo readyok;; go*) echo bestmove 0000;;
        esac; done";
    let run = script(
        "uci --ending KRK --sample 1 --option syzygypath=a=b --depth 3 --nodes 9",
        log,
    )
    .exits(1);
    let said = run.file("said");
    assert!(
        said.contains("\nsetoption name SyzygyPath value a=b\n")
            && said.contains("\ngo depth 3 nodes 9\n"),
        "{said}"
    );
    script("uci --ending KRK --option Syzygy=a", log)
        .exits(2)
        .tells("the engine has no option `Syzygy`");
}

#[test]
fn a_bad_start_or_a_dead_engine_is_named() {
    from(&format!("{MATE_IN_TWO}\n8/8/8 w\n"), "", |_| unreachable!())
        .exits(2)
        .tells("starts.epd, line 2: ");
    let run = script("uci --ending KRK --junit out.xml", "exit 4").exits(1);
    assert!(run.file("out.xml").contains(r#"failures="1""#));
    run.tells("no `uciok` after `uci`: the program crashed (exit status: 4)");
}

#[test]
fn a_game_that_is_over_before_it_starts_is_not_counted_as_passed() {
    let (drawn, best) = (MATE_IN_TWO.replace("0 1", "100 90"), |it: &Ranking| {
        playing(it.moves[0].mv)
    });
    from(&drawn, "", best).exits(2).tells("nothing to play");
    let mated = "k7/1Q6/1K6/8/8/8/8/8 b";
    from(&format!("{drawn}\n{mated}\n{MATE_IN_TWO}\n"), "", best)
        .exits(0)
        .prints(": 1 game, ")
        .tells("2 positions left out");
    from(&drawn, "--spare 0", best).exits(0).prints("2 moves");
}

#[test]
fn many_endings_give_one_report() {
    let first = |it: &Ranking| format!("bestmove {}\n", it.moves[0].mv);
    let json = engine("--ending KRK,KPK --board 4x4 --json", "", first)
        .exits(0)
        .json();
    assert_eq!(
        [&json["endings"][0]["ending"], &json["endings"][1]["ending"]],
        ["KRvK", "KPvK"]
    );
}
