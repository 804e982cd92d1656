//! Slips of convention in `probe`, and mistakes that only resemble them.

use fourmen_engine::chess::{Color, Plies, Position, Role, Square, Value};

use crate::user::*;

fn diagnosis(options: &str, answer: impl Fn(&Position) -> String + Send) -> String {
    prober(&format!("{options} --json"), answer).diagnosis()
}

fn for_white(position: &Position) -> Value {
    match (mate(position), position.turn()) {
        (Value::Win(plies), Color::Black) => Value::Loss(plies),
        (Value::Loss(plies), Color::Black) => Value::Win(plies),
        (value, _) => value,
    }
}

/// The answer for another position, or a draw where that is illegal.
fn misread(position: &Position, turn: Color, place: impl Fn(usize, &[Square]) -> Square) -> String {
    let squares = position.squares();
    let men = (0..squares.len())
        .map(|slot| place(slot, &squares))
        .zip(position.material().pieces());
    line(Position::new(position.board(), turn, men).map_or(Value::Draw, |it| mate(&it)))
}

#[test]
fn each_slip_in_the_values_is_named_from_any_sample() {
    type Answer = fn(&Position) -> String;
    let slips: [(&str, Answer); 8] = [
        ("moves-for-plies", |it| {
            line_with(mate(it), |plies| (plies + 1) / 2)
        }),
        ("moves-for-plies", |it| {
            line_with(mate(it), |plies| plies / 2)
        }),
        ("off-by-one", |it| line_with(mate(it), |plies| plies + 1)),
        ("off-by-one", |it| line_with(mate(it), |plies| plies - 1)),
        ("off-by-one", |it| line_with(mate(it), |plies| plies.max(1))),
        ("whites-point-of-view", |it| line(for_white(it))),
        ("negative-losses", |it| {
            line_with(mate(it), |_| mate(it).dtm())
        }),
        ("moves-for-plies+whites-point-of-view", |it| {
            line_with(for_white(it), |plies| (plies + 1) / 2)
        }),
    ];
    for (name, answer) in slips {
        for options in [
            "--ending KRK --board 4x4",
            "--ending KQvKR --board 5x5 --sample 2",
        ] {
            assert_eq!(diagnosis(options, answer), name, "{options}");
        }
    }
    let results = |it: &Position| for_white(it).category().to_string();
    assert_eq!(
        diagnosis("--ending KRK --metric wdl --sample 50", results),
        "whites-point-of-view"
    );
    let moves = |it: &Position| line_with(zeroing(it, 100), |plies| (plies + 1) / 2);
    assert_eq!(
        diagnosis("--ending KPK --metric dtz --sample 50", moves),
        "moves-for-plies"
    );
}

#[test]
fn each_slip_in_the_index_is_named() {
    let options = "--ending KRvKP --board 5x5 --sample 300";
    let sides = |it: &Position| misread(it, !it.turn(), |slot, squares| squares[slot]);
    assert_eq!(diagnosis(options, sides), "sides-in-another-order");
    let men = |it: &Position| misread(it, it.turn(), |slot, squares| squares[[0, 1, 3, 2][slot]]);
    assert_eq!(diagnosis(options, men), "men-in-another-order");
    let mirrored = |at: Square| Square::new(at.file(), 4 - at.rank()).unwrap();
    let ranks = |it: &Position| misread(it, it.turn(), |slot, squares| mirrored(squares[slot]));
    assert_eq!(diagnosis(options, ranks), "squares-in-another-order");
}

#[test]
fn no_name_is_given_that_does_not_fit() {
    fn in_corner(position: &Position) -> bool {
        position.piece_at(Square::default()) == Some(Role::King.of(Color::White))
    }
    type Answer = fn(&Position) -> String;
    let mistakes: [Answer; 7] = [
        |it| line_with(mate(it), |plies| plies + 2),
        |it| line_with(mate(it), |plies| plies * 2),
        |it| line_with(mate(it), |plies| plies + i32::from(in_corner(it))),
        |it| {
            line_with(mate(it), |plies| {
                (plies + 1) / 2 + 7 * i32::from(plies == 5 && in_corner(it))
            })
        },
        |it| {
            line(
                Some(mate(it))
                    .filter(|it| it.plies() < Some(Plies(12)))
                    .unwrap_or(Value::Draw),
            )
        },
        |_| "draw".into(),
        |_| "win 2147483647".into(),
    ];
    for (number, answer) in mistakes.into_iter().enumerate() {
        assert_eq!(
            diagnosis("--ending KRK --board 4x4", answer),
            "null",
            "mistake {number}"
        );
    }
}
