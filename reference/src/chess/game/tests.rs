//! Positions that can be checked by hand.

use super::record::Record;
use super::{Probe, ProbedMove, Solver, Standard, moves};
use crate::chess::Value::{Draw, Loss, Win};
use crate::chess::{self, zeroing};

/// With true tables, so for small boards.
fn probe(fen: &str, played: &str) -> Probe {
    let (mut to_mate, mut to_zeroing) = (chess::Solver::new(), zeroing::Solver::new(100).unwrap());
    let mut solver = Solver::new(&Standard, 100, |fen| {
        (
            to_mate.probe(fen).unwrap().value,
            to_zeroing.probe(fen).unwrap().value,
        )
    });
    solver
        .probe(fen, &Vec::from_iter(played.split_whitespace()))
        .unwrap()
}

/// With tables in which White wins only by castling short, and then mates in four more plies.
fn probe_stub(fen: &str, played: &str) -> Probe {
    let tables = |fen: &str| match fen.contains("5RK1 b") {
        true => (Loss(4), Loss(4)),
        false => (Draw, Draw),
    };
    let played = Vec::from_iter(played.split_whitespace());
    Solver::new(&Standard, 100, tables)
        .probe(fen, &played)
        .unwrap()
}

fn after<'a>(probe: &'a Probe, uci: &str) -> &'a ProbedMove {
    probe.moves.iter().find(|legal| legal.uci == uci).unwrap()
}

fn fen_after(fen: &str, uci: &str) -> Option<String> {
    let mut legal = moves(&Standard, fen).unwrap().into_iter();
    legal.find(|legal| legal.uci == uci).map(|legal| legal.fen)
}

#[test]
fn rights_are_read_in_both_forms_and_written_as_files() {
    for (fen, rights) in [
        ("r3k2r/8/8/8/8/8/8/R3K2R w qkQK", "HAha"),
        ("r3k2r/8/8/8/8/8/8/R3K2R w Ah", "Ah"),
        ("7k/8/8/8/8/8/8/1RRK4 w KQ", "B"),
        ("7k/8/8/8/8/8/8/1RRK4 w CD", "C"),
        ("4k3/r7/8/8/8/8/4K3/R7 w Qq", "-"),
        ("k3/4/4/1K1R w K", "-"),
    ] {
        let written = Record::parse(fen).unwrap().fen();
        assert_eq!(written.split(' ').nth(2), Some(rights), "{fen}");
    }
}

#[test]
fn king_and_rook_land_on_the_same_squares_from_any_start() {
    for (start, uci, end) in [
        ("R3K2R", "e1g1", "R4RK1"),
        ("R3K2R", "e1c1", "2KR3R"),
        ("4K1R1", "e1g1", "5RK1"),
        ("1RK5", "c1b1", "2KR4"),
        ("6KR", "g1h1", "5RK1"),
        ("3R2K1", "g1d1", "2KR4"),
    ] {
        let found = fen_after(&format!("8/2k5/8/8/8/8/8/{start} w KQ - 7 9"), uci);
        assert_eq!(found, Some(format!("8/2k5/8/8/8/8/8/{end} b - - 8 9")));
    }
}

#[test]
fn castling_needs_empty_squares_and_a_safe_king() {
    for (fen, uci, legal) in [
        ("4r2k/8/8/8/8/8/8/R3K3 w Q", "e1c1", false),
        ("3r3k/8/8/8/8/8/8/R3K3 w Q", "e1c1", false),
        ("2r4k/8/8/8/8/8/8/R3K3 w Q", "e1c1", false),
        ("1r5k/8/8/8/8/8/8/R3K3 w Q", "e1c1", true),
        ("r6k/8/8/8/8/8/8/R3K3 w Q", "e1c1", true),
        ("7k/8/8/8/8/8/8/RN2K3 w Q", "e1c1", false),
        ("7k/8/8/8/8/8/8/1RKN4 w B", "c1b1", false),
        ("7k/8/8/8/8/8/8/rRK5 w B", "c1b1", false),
    ] {
        assert_eq!(fen_after(fen, uci).is_some(), legal, "{fen}");
    }
}

#[test]
fn rights_end_with_a_move_or_a_capture() {
    let start = "r3k2r/8/8/8/8/8/8/R3K2R b KQkq - 7 9";
    for (uci, fen) in [
        ("e8d8", "r2k3r/8/8/8/8/8/8/R3K2R w HA - 8 10"),
        ("h8g8", "r3k1r1/8/8/8/8/8/8/R3K2R w HAa - 8 10"),
        ("a8a1", "4k2r/8/8/8/8/8/8/r3K2R w Hh - 0 10"),
    ] {
        assert_eq!(fen_after(start, uci).unwrap(), fen);
    }
}

#[test]
fn en_passant_is_written_only_if_it_is_legal() {
    let free = fen_after("8/8/8/8/k2p4/8/4P3/4K3 w", "e2e4").unwrap();
    let pinned = fen_after("8/8/8/8/k2p3R/8/4P3/4K3 w", "e2e4").unwrap();
    assert!(free.ends_with(" b - e3 0 1") && pinned.ends_with(" b - - 0 1"));
}

#[test]
fn a_right_is_valued_while_castling_has_to_wait() {
    let blocked = |clock| probe_stub(&format!("k7/8/8/8/8/8/8/4K1NR w K - {clock} 1"), "");
    let found = blocked(93);
    assert_eq!(
        (found.dtm, found.dtz, found.category),
        (Win(7), Win(7), "win")
    );
    assert_eq!(blocked(94).category, "cursed-win");
    let third_time = probe_stub(&blocked(0).fen, &"g1f3 a8a7 f3g1 a7a8 ".repeat(2));
    assert_eq!((third_time.dtm, third_time.mate), (Win(7), Draw));
}

#[test]
fn a_position_with_other_rights_is_another_position() {
    let occurrences = |rights| {
        let mut record = Record::parse(&format!("k7/8/8/8/8/8/8/4K2R w {rights}")).unwrap();
        for uci in ["h1h2", "a8a7", "h2h1", "a7a8"].repeat(2) {
            record = record.play(&Standard, uci).unwrap();
        }
        record.occurrences(&record.state)
    };
    assert_eq!(["-", "K"].map(occurrences), [3, 2]);
}

#[test]
fn dead_positions_keep_their_moves() {
    for (fen, dead) in [
        ("k3/4/4/1N1K w", true),
        ("k2b/4/4/B2K w", true),
        ("k1b1/4/4/B2K w", false),
    ] {
        let found = probe(fen, "");
        assert_eq!(found.insufficient_material, dead, "{fen}");
        assert_eq!(after(&found, "d1d2").category, "draw");
    }
}

#[test]
fn where_a_draw_can_be_claimed_no_move_wins() {
    let third_time = probe("k2/3/1KR w", &"b1a1 a3b3 a1b1 b3a3 ".repeat(2));
    assert_eq!((third_time.dtm, third_time.mate), (Win(1), Draw));
    assert_eq!(third_time.category, "cursed-win");
    let [mating, waiting] = ["c1c3", "c1c2"].map(|uci| after(&third_time, uci));
    assert_eq!((mating.mate, mating.category), (Loss(0), "blessed-loss"));
    assert_eq!((waiting.mate, waiting.category), (Draw, "blessed-loss"));

    for (clock, category) in [(99, "loss"), (100, "blessed-loss")] {
        let found = probe(&format!("4/P3/4/K2k w - - {clock} 1"), "");
        let promotion = after(&found, "a3a4q");
        assert_eq!(
            (promotion.mate, promotion.category),
            (promotion.dtm, category)
        );
    }
}

#[test]
fn the_loser_forces_a_repetition_three_plies_ahead() {
    // After ...Kb2 only Ra3 saves the rook, and then ...Kc2 repeats.
    let found = probe("K2/R1k/3/3 b", "c3c2 a3a1 c2c3 a1a3 c3c2 a3a1");
    assert_eq!(
        (found.dtm, found.mate, found.category),
        (Loss(10), Draw, "blessed-loss")
    );
    assert_eq!(after(&found, "c2b2").category, "cursed-win");
    assert_eq!(after(&found, "c2c3").category, "win");
}

#[test]
fn the_way_round_a_repetition_can_outlast_the_clock() {
    // Ka3 would mate in three plies, but the reply ...Kc3 repeats.
    let played = "a3a2 c3c4 a2a3 c4c3 a3a2 c3c4";
    let [early, late] =
        [89, 90].map(|clock| probe(&format!("3/K1k/3/1R1 w - - {clock} 1"), played));
    assert_eq!(
        (early.dtm, early.mate, early.category),
        (Win(3), Win(5), "win")
    );
    assert_eq!((late.mate, late.category), (Win(5), "cursed-win"));
    assert_eq!(probe(&late.fen, "").category, "win");
}

#[test]
fn bad_fens_and_illegal_moves_are_refused() {
    for fen in [
        "",
        "k2/1Q1/2K w",
        "k2/3/1KR w X",
        "k2/3/1KR w K-",
        "k2/3/1KR w - - x",
    ] {
        assert!(moves(&Standard, fen).is_err(), "{fen}");
    }
    let mut solver = Solver::new(&Standard, 100, |_| (Draw, Draw));
    assert!(solver.probe("k2/3/1KR w", &["b1b2"]).is_err());
}
