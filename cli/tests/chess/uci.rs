//! `uci`. The gate's `clients` check plays whole games against it with python-chess.

use std::io::{BufRead, BufReader, Write};

use crate::user::{Run, User};

const QUEEN: &str = "position fen k7/8/1K6/8/8/8/8/2Q5 w - - 0 1";

fn talk(commands: &str) -> Run {
    User::new()
        .feed("uci", commands.replace("; ", "\n"))
        .succeeds()
}

#[test]
fn it_introduces_itself_and_stops_at_quit() {
    let run = talk("uci; isready; quit; isready").prints("id name fourmen");
    assert!(run.stdout.ends_with("uciok\nreadyok\n"), "{run:?}");
}

#[test]
fn it_gives_the_mate_score_and_the_full_line() {
    talk(&format!("{QUEEN}; go wtime 1")).prints("score mate 1 pv c1c8\nbestmove c1c8\n");
    talk(&format!("{QUEEN} moves c1h1 a8b8 h1h2 b8a8 h2h3; go"))
        .prints("info depth 2 multipv 1 score mate -1 pv a8b8 h3h8");
    talk(&format!("{QUEEN} moves c1c8; go")).prints("score mate 0\nbestmove (none)\n");
}

#[test]
fn a_board_of_eight_files_keeps_its_ranks() {
    talk("position fen k7/8/1K6/7R w; go").prints("score mate 1 pv h1h4\n");
}

#[test]
fn an_endless_search_waits_for_stop() {
    let run = talk(&format!("{QUEEN}; go infinite; uci; stop"));
    run.prints("uciok\nbestmove c1c8\n");
}

#[test]
fn it_keeps_to_searchmoves_and_gives_several_lines() {
    talk(&format!("{QUEEN}; go searchmoves c1c7 depth 3")).prints("cp 0 pv c1c7\nbestmove c1c7\n");
    let run = talk(&format!("setoption name MultiPV value 3; {QUEEN}; go"));
    assert_eq!(run.stdout.matches(" score ").count(), 3);
}

#[test]
fn searchmoves_without_a_legal_move_is_not_taken_for_the_end_of_the_game() {
    talk(&format!("{QUEEN}; go searchmoves a1a2"))
        .prints("info string no move after `searchmoves` is legal\nbestmove 0000\n");
}

#[test]
fn a_bad_command_is_noted_and_the_session_goes_on() {
    talk(&format!(
        "setoption name Threads value 0; setoption name Threads value 1; joho; {QUEEN}; go"
    ))
    .prints("info string Threads must be 1 to 1024\ninfo string unknown command `joho`\n")
    .prints("bestmove c1c8");
}

#[test]
fn it_plays_on_in_a_dead_position() {
    talk("position fen k7/2K5/8/8/8/8/8/1B6 b - - 0 1; go").prints("cp 0 pv a8a7\nbestmove a8a7\n");
}

#[test]
fn what_it_cannot_know_is_said_and_not_guessed() {
    let cases = [
        (
            "startpos moves e2e4 e7e5 g1f3 g8f6 f1c4 f8c5 e1g1",
            "too many men",
        ),
        (
            "fen 3k4/8/1r4n1/8/8/8/8/QR1K4 w",
            "fourmen generate KQRvKRN",
        ),
        (
            "fen k7/8/1K6/8/8/8/8/2Q5 w - - 0 1 moves a1a2",
            "not a legal move",
        ),
    ];
    for (position, cause) in cases {
        let user = User::new();
        let run = user.feed("uci", format!("{QUEEN}\nposition {position}\ngo\n"));
        run.succeeds().prints(cause).prints("bestmove 0000\n");
        assert_eq!(user.list(""), ["input"], "no table is solved on the clock");
    }
}

#[test]
fn it_reads_five_men_from_the_folder_that_the_gui_names() {
    let user = User::new();
    user.run("generate KQRvKR --board 4x4 --dir mine")
        .succeeds();
    let commands = "setoption name TablePath value mine\nposition fen 3k/4/1r2/QR1K w\ngo\n";
    user.feed("uci", commands).succeeds().prints("score mate ");
}

#[test]
fn without_an_argument_it_speaks_uci_to_a_pipe() {
    let mut child = User::new().start("");
    writeln!(child.stdin.take().unwrap(), "uci").unwrap();
    Run::from(child.wait_with_output().unwrap())
        .succeeds()
        .prints("uciok\n");
}

#[test]
fn the_lines_of_multipv_share_one_depth() {
    let run =
        talk(&format!("setoption name MultiPV value 99; {QUEEN}; go")).prints("mate 1 pv c1c8\n");
    let depths = Vec::from_iter(
        run.stdout
            .lines()
            .filter_map(|line| line.split_once(" multipv"))
            .map(|it| it.0),
    );
    assert!(
        depths.len() > 20 && depths.iter().all(|depth| *depth == depths[0]),
        "{run:?}"
    );
}

#[test]
fn unknown_words_before_a_command_are_skipped() {
    let run = talk(&format!(
        "joho isready; a b {QUEEN}; now go; please quit; isready"
    ));
    assert!(
        run.stdout.starts_with("readyok\n") && run.stdout.ends_with("bestmove c1c8\n"),
        "{run:?}"
    );
}

#[test]
fn searchmoves_is_obeyed_or_else_says_why_not() {
    let go = |moves| talk(&format!("{QUEEN}; go searchmoves {moves}"));
    go("Qc7").prints("bestmove c1c7");
    go("junk c1c7 a1a2 movetime 5")
        .prints("`junk` is not a move")
        .prints("`a1a2` is not a legal move")
        .prints("bestmove c1c7");
    go("O-O").prints("bestmove 0000");
    go("depth 3")
        .prints("`searchmoves` names no move")
        .prints("bestmove c1c8");
}

#[test]
fn castling_has_its_own_score() {
    let mate = "position fen 8/8/8/8/8/8/3Q4/1k2K2R w K - 0 1";
    talk(&format!("{mate}; go searchmoves e1g1")).prints("score mate 1 pv e1g1\nbestmove e1g1");
    talk("position fen 8/8/8/8/8/8/6Q1/1k2K2R w K; go")
        .prints("score mate 1 pv e1g1\nbestmove e1g1");
    // The other moves keep the rook.
    talk("position fen 8/8/8/8/8/8/1k6/R3K3 w Q; go searchmoves a1a8").prints("score mate ");
    talk("position fen r3k3/8/8/8/8/8/8/R3K3 w Q; go searchmoves e1c1")
        .prints("score cp 0 pv e1c1\n");
}

/// A named pipe in the place of a table holds the search up for as long as the test likes.
#[cfg(unix)]
#[test]
fn isready_and_stop_are_answered_while_a_table_is_not_ready() {
    let user = User::new();
    Run::of(user.program("mkfifo").arg("KQRvKR-4x4.dtm")).succeeds();
    let mut child = user.start("uci --dir .");
    let (mut input, output) = (child.stdin.take().unwrap(), child.stdout.take().unwrap());
    let mut replies = BufReader::new(output).lines().map(Result::unwrap);
    writeln!(input, "position fen 3k/4/1r2/QR1K w\ngo infinite\nisready").unwrap();
    assert_eq!(replies.next().unwrap(), "readyok");
    writeln!(input, "stop").unwrap();
    assert_eq!(
        replies.next().unwrap(),
        "info string stopped before the table was ready"
    );
    assert_eq!(replies.next().unwrap(), "bestmove 0000");
    writeln!(input, "quit").unwrap();
    assert!(child.wait().unwrap().success());
}

#[test]
fn it_takes_the_options_that_guis_always_send() {
    let options = [
        "Hash value 16",
        "Move Overhead value 100",
        "UCI_Chess960 value false",
        "UCI_ShowWDL value true",
    ];
    let commands = options.map(|it| format!("setoption name {it}; ")).concat();
    let run = talk(&format!("uci; {commands}{QUEEN}; go movetime 50"));
    assert!(!run.stdout.contains("info string"), "{run:?}");
    run.prints("option name Hash type spin")
        .prints("option name Move Overhead type spin")
        .prints("option name UCI_Chess960 type check")
        .prints("score mate 1 wdl 1000 0 0 pv c1c8");
    talk("setoption name Hash value lots").prints("Hash must be 0 to");
}

#[test]
fn in_chess960_a_king_castles_by_going_to_its_rook() {
    let castle = |is_960| {
        let position = "position fen 8/8/8/8/8/8/6Q1/1k2K2R w K - 0 1";
        talk(&format!(
            "setoption name UCI_Chess960 value {is_960}; {position}; go searchmoves e1h1"
        ))
    };
    castle(true).prints("mate 1 pv e1h1\nbestmove e1h1\n");
    castle(false).prints("mate 1 pv e1g1\nbestmove e1g1\n");
}
