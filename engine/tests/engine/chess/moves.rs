//! The short ways to some of a position's moves, and its rights, against the plain list of all moves.

use fourmen_engine::chess::{Color, Position};

use super::rules::position;

/// Two plies from positions with castling, captures en passant, promotions and hidden attacks.
fn positions() -> Vec<Position> {
    let mut all = Vec::from_iter(
        [
            "r3k2r/p1ppqpb1/bn2pnp1/3PN3/1p2P3/2N2Q1p/PPPBBPPP/R3K2R w KQkq -",
            "8/2p5/3p4/KP5r/1R3p1k/8/4P1P1/8 w",
            "5k2/3P4/8/8/8/8/8/4K2R w K -",
            "8/3p4/8/R3P2k/8/8/8/K7 b",
            "8/3P4/8/3k4/8/8/2P5/K7 w",
            "k2r/4/4/1K1R w",
        ]
        .map(position),
    );
    for _ in 0..2 {
        for it in all.clone() {
            it.for_each_move(|_, after| all.push(after));
        }
    }
    all
}

#[test]
fn captures_and_checks_are_just_those_among_all_moves() {
    for it in positions() {
        let [mut captures, mut checks] = [Vec::new(), Vec::new()];
        it.for_each_capture(|after| captures.push(after));
        it.for_each_check(|_, after| checks.push(after));
        it.for_each_move(|mv, after| {
            let is_capture = after.material().men() < it.material().men();
            for (found, is_one) in [(&mut captures, is_capture), (&mut checks, after.is_check())] {
                let before = found.len();
                found.retain(|it| *it != after);
                assert_eq!(before - found.len(), usize::from(is_one), "{it}: {mv}");
            }
            assert_eq!(after.stage().cmp(&it.stage()).is_lt(), it.is_zeroing(mv));
        });
    }
}

#[test]
fn a_right_to_capture_en_passant_is_mirrored_and_ends_with_a_pass() {
    let right = position("7K/k7/8/Pp6/8/8/8/8 w - b6");
    assert_eq!(right.flipped().epd(), "8/8/8/8/pP6/8/K7/7k b - b3");
    assert_eq!(
        right.without_en_passant().epd(),
        "7K/k7/8/Pp6/8/8/8/8 w - -"
    );
    assert_eq!(right.passed().unwrap().epd(), "7K/k7/8/Pp6/8/8/8/8 b - -");
}

#[test]
fn a_right_to_castle_is_granted_only_to_men_at_home() {
    let rights = |it: Position| it.epd().split(' ').nth(2).unwrap().to_owned();
    let all = position("r3k2r/8/8/8/8/8/8/R3K2R w KQkq -");
    for (fen, at_home, choices) in [
        ("r3k2r/8/8/8/8/8/8/R3K2R w", "KQkq", 15),
        ("r3k1r1/8/8/8/8/8/8/1R2K2R w", "Kq", 3),
        ("r3k3/8/8/8/8/8/8/R2K3R w", "q", 1),
        ("r2k3r/8/8/8/8/8/R7/4K3 w", "-", 0),
    ] {
        let granted = (Color::ALL.into_iter()).fold(position(fen), Position::with_home_castling);
        let each = Vec::from_iter(position(fen).with_rights_of(&all));
        assert_eq!((rights(granted), each.len()), (at_home.into(), choices));
        assert_eq!(each.contains(&granted), choices > 0);
    }
    assert!(
        !position("1k3/5/R3K w")
            .with_home_castling(Color::White)
            .has_castling()
    );
}

#[test]
fn castling_needs_the_way_of_the_rook_too_and_a_single_step_of_the_king_is_not_it() {
    assert!(
        position("4k3/8/8/8/8/8/8/RN2K3 w Q -")
            .parse_move("O-O-O")
            .is_err()
    );
    let near = position("4k3/8/8/8/8/8/8/5K1R w H -");
    assert_eq!(near.san(near.parse_move("f1g1").unwrap()), "Kg1");
    assert_eq!(near.san(near.parse_move("f1h1").unwrap()), "O-O");
}
