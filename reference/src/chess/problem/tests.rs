//! Published counts, and small problems. Those on 8x8 were checked with python-chess.

use super::node::Node;
use super::{helpmates, keys, play};
use crate::chess::game;

const START: &str = "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1";
const MORPHY: &str = "kbK5/pp6/1P6/8/8/8/8/R7 w - - 0 1";

fn keys_of(fen: &str, moves: u32) -> Vec<String> {
    let keys = keys(fen, moves).unwrap().into_iter();
    keys.map(|(key, length)| format!("{key} #{length}"))
        .collect()
}

fn play_of(fen: &str, moves: u32) -> Vec<String> {
    let variations = play(fen, moves).unwrap().into_iter();
    variations
        .map(|(defence, replies)| format!("{defence}: {}", replies.join(" ")))
        .collect()
}

fn helpmates_of(fen: &str, plies: u32) -> Vec<String> {
    let solutions = helpmates(fen, plies).unwrap();
    solutions.iter().map(|line| line.join(" ")).collect()
}

fn perft(node: &Node, plies: u32) -> usize {
    match plies {
        0 => 1,
        _ => node
            .moves()
            .map(|(_, after)| perft(&after, plies - 1))
            .sum(),
    }
}

#[test]
fn thirty_two_men_have_the_published_numbers_of_lines() {
    let kiwipete = "r3k2r/p1ppqpb1/bn2pnp1/3PN3/1p2P3/2N2Q1p/PPPBBPPP/R3K2R w KQkq -";
    for (fen, counts) in [(START, [20, 400, 8902]), (kiwipete, [48, 2039, 97862])] {
        let node = Node::parse(fen).unwrap();
        assert_eq!([1, 2, 3].map(|plies| perft(&node, plies)), counts);
    }
}

#[test]
fn a_key_comes_with_its_least_length() {
    assert!(keys_of(MORPHY, 1).is_empty());
    assert_eq!(keys_of(MORPHY, 2), ["a1a6 #2"]);
    let keys = keys_of("k7/8/1K6/8/8/8/8/7R w", 2);
    assert_eq!(
        (keys.len(), &*keys[0], &*keys[11]),
        (12, "b6c7 #2", "h1h8 #1")
    );
}

#[test]
fn stalemate_is_a_failure() {
    // A queen would stalemate.
    assert_eq!(keys_of("8/k1P5/2K5/8/8/8/8/8 w", 2), ["c7c8r #2"]);
    let stalemate = "2Q5/k7/2K5/8/8/8/8/8 b";
    assert!(play_of(stalemate, 1).is_empty());
    assert!(helpmates_of(stalemate, 2).is_empty());
}

#[test]
fn either_side_castles_only_with_the_right() {
    assert_eq!(keys_of("8/8/8/8/8/8/7R/k3K2R w K", 1), ["e1g1 #1"]);
    assert!(keys_of("8/8/8/8/8/8/7R/k3K2R w -", 1).is_empty());
    assert_eq!(keys_of("r3k3/p1p5/Q3K3/8/8/8/8/8 w -", 2), ["a6a1 #2"]);
    assert!(keys_of("r3k3/p1p5/Q3K3/8/8/8/8/8 w q", 2).is_empty());
}

#[test]
fn en_passant_needs_the_right_or_a_double_step() {
    assert_eq!(keys_of("8/5K1p/7k/6pP/6P1/8/8/2B5 w - g6", 1), ["h5g6 #1"]);
    assert!(keys_of("8/5K1p/7k/6pP/6P1/8/8/2B5 w - -", 1).is_empty());
    assert_eq!(play_of("8/5Kpp/7k/7P/6P1/8/8/2B5 b", 1), ["g7g5: h5g6",]);
}

#[test]
fn play_lists_duals_and_refutations() {
    assert_eq!(play_of("k7/8/1K6/8/8/8/8/6RR b", 1), ["a8b8: g1g8 h1h8"]);
    let mut variations = play_of("r3k3/p1p5/4K3/8/8/8/8/Q7 b q", 1);
    assert_eq!(variations.len(), 10);
    variations.retain(|line| !line.ends_with(": a1h8"));
    assert_eq!(variations, ["e8c8: "]);
}

#[test]
fn a_fen_gives_its_own_board() {
    assert_eq!(keys_of("k2/2Q/1K1 w", 1), ["c2a2 #1", "c2b2 #1", "c2c3 #1"]);
}

#[test]
fn each_order_of_a_helpmates_moves_is_a_solution() {
    let fools_mates = [
        "f2f3 e7e5 g2g4 d8h4",
        "f2f3 e7e6 g2g4 d8h4",
        "f2f4 e7e5 g2g4 d8h4",
        "f2f4 e7e6 g2g4 d8h4",
        "g2g4 e7e5 f2f3 d8h4",
        "g2g4 e7e5 f2f4 d8h4",
        "g2g4 e7e6 f2f3 d8h4",
        "g2g4 e7e6 f2f4 d8h4",
    ];
    assert_eq!(helpmates_of(START, 4), fools_mates);
}

#[test]
fn a_helpmate_has_exactly_its_length() {
    let smothered = "6br/5Ppk/6pp/8/8/8/8/K7 w";
    assert_eq!(helpmates_of(smothered, 1), ["f7f8n"]);
    assert!(helpmates_of(smothered, 2).is_empty());
    assert!(helpmates_of("k6R/8/1K6/8/8/8/8/8 b", 0).is_empty());
    assert!(keys_of(smothered, 0).is_empty());
}

#[test]
fn neither_the_clock_nor_a_lack_of_material_ends_a_line() {
    assert_eq!(keys_of(&MORPHY.replace("0 1", "150 99"), 2), ["a1a6 #2"]);
    assert_eq!(play_of("k2/3/2K b", 1), ["a3a2: ", "a3b3: "]);
}

#[test]
fn bad_fens_are_refused() {
    for (fen, why) in [
        ("", "it is empty"),
        ("k2/3/3 w", "exactly one king"),
        ("k2/3/R1K w", "in check"),
        ("k2/3/2K w X", "not a castling field"),
        (&START.replace("/8/P", "/N7/P"), "at most 32 men"),
    ] {
        for error in [
            keys(fen, 0).err(),
            play(fen, 0).err(),
            helpmates(fen, 0).err(),
        ] {
            assert!(error.unwrap().to_string().contains(why), "{fen}");
        }
    }
}

#[test]
fn the_solvers_that_use_keys_still_stop_at_ten_men() {
    let error = game::moves(&game::Standard, START).unwrap_err();
    assert!(error.to_string().contains("at most 10 men"));
}
