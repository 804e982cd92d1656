//! A position in a game, from tables. The gate's `game-*` checks hold many more to the reference.

use std::time::Duration;

use fourmen_engine::chess::input::Entry;
use fourmen_engine::chess::{
    Basis, Color, Error, FiftyMoves, Game, Options, Placements, Position, Rule, Tablebase, Value,
    Wdl,
};

pub fn game(text: &str) -> Game {
    text.parse::<Entry>().unwrap().game()
}

#[test]
fn a_repetition_that_spoils_a_win_is_named_even_where_the_clock_would_too() {
    let (tables, shuffle) = (Tablebase::default(), "c4d4 b1a1 d4c4 a1b1 c4d4 b1a1 d4c4");
    let at = |clock| format!("2R1/K3/4/1k2 w - - {clock} 90 moves {shuffle}");
    for text in [0, 91].map(at) {
        let ranking = tables.rank(&game(&text), FiftyMoves::default()).unwrap();
        let back = ranking.moves[0].worth;
        assert_eq!(
            (back.category(), back.basis),
            (Some(Wdl::BlessedLoss), Basis::Repetition)
        );
        assert!(ranking.knows_progress());
    }
    let third = game(&format!("{} a1b1", at(0)));
    for (rule, result) in [(Some(Rule::FIFTY_MOVES), Wdl::CursedWin), (None, Wdl::Win)] {
        let outlook = tables.outlook(&third, FiftyMoves::obeying(rule)).unwrap();
        assert_eq!(outlook.category(), Some(result));
    }
}

/// With mate as the end, values that all follow from their moves are right.
#[test]
fn with_a_right_to_castle_each_value_is_that_of_the_best_move() {
    let (tables, mut helped) = (Tablebase::default(), 0);
    for material in ["KRvKP", "KRRvK"] {
        let all = Placements::new(material.parse().unwrap(), "8x8".parse().unwrap()).unwrap();
        let (king, rook) = ("e1".parse().unwrap(), "a1".parse().unwrap());
        let at_home = |it: Position| {
            let squares = it.squares();
            let it = it
                .relocated(squares[0], king)?
                .relocated(squares[1], rook)?;
            Some(it.with_home_castling(Color::White))
        };
        let positions = (0..400).filter_map(|it| all.position(all.scattered(it)).and_then(at_home));
        for position in positions.chain(["k7/8/8/8/8/8/1R6/R3K3 b Q".parse().unwrap()]) {
            let ranking = tables.analyse(&position).unwrap();
            let mated = position.is_checkmate().then_some(Value::decided_in(0));
            let best = ranking
                .moves
                .first()
                .map(|it| it.worth.mate)
                .unwrap_or(mated.or(Some(Value::Draw)));
            assert_eq!(ranking.value.mate, best, "{position}");
            helped += usize::from(best != tables.probe(&position.without_castling()).ok());
        }
    }
    assert!(helped > 5, "{helped}");
}

#[test]
fn a_bad_option_is_an_error_and_no_reason_for_a_proof() {
    let tables = Tablebase::new(
        Options::default()
            .threads(0)
            .proof_time(Duration::from_secs(60)),
    );
    let outcome = tables.outlook(&game("3R/K3/4/k3 w"), FiftyMoves::default());
    assert!(matches!(outcome, Err(Error::Options(_))), "{outcome:?}");
}
