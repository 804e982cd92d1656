//! Positions and figures that can be checked by hand.

use sha2::{Digest, Sha256};

use super::index::Index;
use super::material::Material;
use super::table::encode;
use super::{Board, Rules, Solver, Standard, Value, fen};

fn value(fen: &str) -> Value {
    Solver::new().probe(fen).unwrap().value
}

/// The legal moves from one square, each with the FEN after it. Solves nothing.
fn moves_from(square: &str, fen: &str) -> Vec<(String, String)> {
    let mut moves = Vec::new();
    Standard.for_each_move(&fen::parse(fen).unwrap(), &mut |played, after| {
        moves.push((played.to_string(), fen::write(after)));
    });
    moves.retain(|(uci, _)| uci.starts_with(square));
    moves.sort();
    moves
}

fn ucis_from(square: &str, fen: &str) -> Vec<String> {
    let moves = moves_from(square, fen).into_iter();
    moves.map(|(uci, _)| uci).collect()
}

#[test]
fn mate_and_stalemate() {
    assert_eq!(value("k2/1Q1/2K b"), Value::Loss(0));
    assert_eq!(value("k2/2Q/1K1 w"), Value::Win(1));
    assert_eq!(value("k2/2Q/1K1 b"), Value::Draw);
    assert_eq!(value("K2/1q1/2k w"), Value::Loss(0));
}

#[test]
fn a_probe_gives_each_move_with_its_position_and_value() {
    let probe = Solver::new().probe("k3/1Q2/4/3K b - - 0 1").unwrap();
    let [capture] = probe.moves.as_slice() else {
        panic!("one move expected, not {:?}", probe.moves);
    };
    assert_eq!(capture.uci, "a4b3");
    assert_eq!(capture.fen, "4/1k2/4/3K w - - 0 1");
    assert_eq!((probe.value, capture.value), (Value::Draw, Value::Draw));
}

#[test]
fn the_distance_runs_on_through_a_capture() {
    // Kxb3 is forced, and the rook then wins alone.
    let Value::Win(after) = value("4/1k2/3R/3K w") else {
        panic!("the rook should win");
    };
    assert_eq!(value("k3/1Q2/3R/3K b"), Value::Loss(after + 1));
}

#[test]
fn only_a_lone_minor_piece_or_bare_kings_end_the_game() {
    let mut solver = Solver::new();
    for fen in ["k2/3/2K w", "k2/3/1BK w", "k1n/3/2K b"] {
        let probe = solver.probe(fen).unwrap();
        assert!(probe.dead && probe.moves.is_empty(), "{fen}");
        assert_eq!(probe.value, Value::Draw);
    }
    for fen in ["k3/4/4/NN1K w", "k3/4/4/B1BK w", "kn2/4/4/2NK w"] {
        let probe = solver.probe(fen).unwrap();
        assert!(!probe.dead && !probe.moves.is_empty(), "{fen}");
    }
}

#[test]
fn a_pinned_rook_stays_on_its_line() {
    assert_eq!(ucis_from("a2", "r2k/4/R3/K3 w"), ["a2a3", "a2a4"]);
}

#[test]
fn a_pawn_promotes_four_ways_and_a_rook_can_be_best() {
    let fen = "4/2P1/k3/4/K3 w";
    assert_eq!(ucis_from("c4", fen), ["c4c5b", "c4c5n", "c4c5q", "c4c5r"]);

    // A queen on c4 stalemates.
    let probe = Solver::new().probe("4/k1P1/4/K3 w").unwrap();
    let after = |uci| probe.moves.iter().find(|m| m.uci == uci).unwrap().value;
    assert_eq!(after("c3c4q"), Value::Draw);
    assert!(matches!(after("c3c4r"), Value::Loss(_)));
}

#[test]
fn the_double_step_needs_eight_ranks_and_a_free_path() {
    assert_eq!(ucis_from("a2", "k2/3/3/3/3/3/P2/K2 w"), ["a2a3", "a2a4"]);
    assert_eq!(ucis_from("a7", "k2/p2/3/3/3/3/3/K2 b"), ["a7a5", "a7a6"]);
    assert_eq!(ucis_from("a2", "k2/3/3/3/3/P2/K2 w"), ["a2a3"]);
    assert_eq!(ucis_from("a2", "3/3/3/3/k2/3/P2/K2 w"), ["a2a3"]);
    assert!(ucis_from("a2", "3/3/3/3/3/k2/P2/K2 w").is_empty());
}

#[test]
fn en_passant_follows_a_double_step_at_once() {
    let with_right = &moves_from("a2a4", "2k/3/3/3/1p1/3/P2/2K w")[0].1;
    assert_eq!(with_right, "2k/3/3/3/Pp1/3/3/2K b - a3 0 1");
    let after = &moves_from("b4a3", with_right)[0].1;
    assert_eq!(after, "2k/3/3/3/3/p2/3/2K w - - 0 1");
    assert_eq!(ucis_from("b4", "2k/3/3/3/Pp1/3/3/2K b"), ["b4b3"]);
}

#[test]
fn en_passant_may_not_uncover_the_king() {
    assert_eq!(ucis_from("b4", "4/4/4/4/kpPR/4/4/K3 b - c3"), ["b4b3"]);
}

#[test]
fn the_index_is_the_nested_loops_with_identical_men_ascending() {
    let board = Board::new(4, 3).unwrap();
    let index = Index::new(Material::parse("KNNNvKRR").unwrap(), board).unwrap();
    assert_eq!(index.len(), 2 * 12 * 220 * 66 * 12);

    let key = |at| {
        let squares: Vec<_> = index.men(at).map(|(_, square)| square).collect();
        (index.side_to_move(at), squares)
    };
    for at in (1..index.len()).step_by(7) {
        assert!(key(at - 1) < key(at));
        let (_, squares) = key(at);
        assert!(squares[1] < squares[2] && squares[2] < squares[3] && squares[4] < squares[5]);
        assert!(index.position(at).is_none_or(|p| index.of(&p) == at));
    }
}

#[test]
fn bare_kings_on_3x3_counted_by_hand() {
    // A corner king leaves the other five squares, an edge king three, the centre none.
    let counts = Solver::new().solve("KK", 3, 3).unwrap().counts();
    assert_eq!((counts.positions, counts.draws), (162, 2 * (4 * 5 + 4 * 3)));
    assert_eq!((counts.deepest_plies, counts.deepest_fen), (None, None));
    assert!(counts.histogram.is_empty());
}

#[test]
fn counts_agree_with_probing_every_position() {
    let mut solver = Solver::new();
    let table = solver.solve("KBBK", 4, 3).unwrap();
    let counts = table.counts();
    let fens = (0..table.values().len()).filter_map(|index| table.fen(index));
    let probes: Vec<_> = fens
        .filter_map(|fen| Some((solver.probe(&fen).ok()?, fen)))
        .collect();
    assert_eq!(probes.len() as u64, counts.positions - counts.invalid);

    let held_by_one_move = probes.iter().filter(|(probe, fen)| {
        let draws = probe.moves.iter().filter(|m| m.value == Value::Draw);
        fen.contains(" b ") && probe.value == Value::Draw && draws.count() == 1
    });
    assert_eq!(held_by_one_move.count() as u64, counts.unique_defence_draws);

    let mut deepest = probes.iter();
    let deepest = deepest.find(|(probe, _)| probe.value.plies() == counts.deepest_plies);
    assert_eq!(deepest.map(|(_, fen)| fen), counts.deepest_fen.as_ref());

    let decided = counts.won + counts.lost;
    assert_eq!(counts.histogram.iter().sum::<u64>(), decided);
    let split = counts.bishop_split.unwrap();
    assert_eq!((split.same_won, split.same_lost), (0, 0));
    assert_eq!(split.opposite_won + split.opposite_lost, decided);
}

#[test]
fn men_and_fen_describe_the_same_index() {
    let table = Solver::new().solve("KvKQ", 4, 3).unwrap();
    let index = 12 * 12 * 12 + 12 * 12 + 6 * 12 + 11;
    let men: Vec<_> = table.men(index).collect();
    assert_eq!(men, [('K', 1, 0), ('q', 2, 1), ('k', 3, 2)]);
    assert_eq!(table.fen(index).unwrap(), "3k/2q1/1K2 b - - 0 1");
    assert_eq!(table.fen(0), None);
}

#[test]
fn the_stream_escapes_long_distances() {
    use Value::{Draw, Invalid, Loss, Win};
    let values = [Invalid, Draw, Loss(0), Loss(252), Win(253), Loss(258)];
    assert_eq!(encode(&values), [0, 1, 2, 254, 255, 253, 0, 255, 2, 1]);
}

#[test]
fn the_fingerprint_hashes_the_digests_of_the_leaves() {
    let table = Solver::new().solve("KRK", 3, 3).unwrap();
    let digests: Vec<u8> = table.stream().chunks(81).flat_map(Sha256::digest).collect();
    let expected = format!("{:x}", Sha256::digest(digests));
    assert_eq!(table.fingerprint(), expected);
}

#[test]
fn a_material_has_many_spellings() {
    for text in ["KBNvK", "KNBK", "kbnk", "KBN-K", "8"] {
        assert_eq!(Material::parse(text).unwrap().to_string(), "KBNvK");
    }
    assert_eq!(Material::parse("KPKNQ").unwrap().to_string(), "KPvKQN");
}

#[test]
fn bad_tables_are_refused_with_the_cause() {
    for (material, width, cause) in [
        ("", 3, "starts with K"),
        ("14", 3, "0 to 13"),
        ("KXK", 3, "'X' is not a man"),
        ("KQKK", 3, "exactly one king"),
        ("KNNNNNNNNNK", 3, "at most 10 men"),
        ("KQK", 9, "not 9x8"),
        ("KQRBNKQRBN", 8, "positions"),
    ] {
        let error = Solver::new().solve(material, width, 8).unwrap_err();
        assert!(error.to_string().contains(cause), "{material}: {error}");
    }
}

#[test]
fn bad_fens_are_refused_with_the_cause() {
    for (fen, cause) in [
        ("", "empty"),
        ("k2/3/2K", "side to move"),
        ("k2/4/2K w", "differ in length"),
        ("k2/2K w", "not 3x2"),
        ("k2/3/3 w", "exactly one king"),
        ("k2/é2/2K w", "not a man"),
        ("k2/1K1/3 w", "in check"),
        ("k2/3/P1K w", "end rank"),
        ("k2/3/2K w 0 1", "castling"),
        ("k2/3/2K w - a3", "passed a3"),
        ("k2/3/2K w - - x", "counters"),
    ] {
        let error = Solver::new().probe(fen).unwrap_err();
        assert!(error.to_string().contains(cause), "{fen}: {error}");
    }
}
