//! Whole tables.

use std::fs;

use fourmen_broken_reference::chess::WrongRule;
use fourmen_reference::chess::Solver;
use tempfile::TempDir;

use crate::user::*;

type Ending = (&'static str, u8, u8);

const ROWS: &str = "--row queen-stalemates,rook-and-opposition";
const ROW_ENDINGS: [Ending; 2] = [("KQvK", 3, 3), ("KRvK", 4, 4)];

/// Judges a solver that writes `stream(ending)`.
fn judged(options: &str, endings: &[Ending], stream: impl Fn(Ending) -> Vec<u8>) -> Run {
    let folder = TempDir::new().unwrap();
    for &(material, width, height) in endings {
        let file = folder.path().join(format!("{material} {width}x{height}"));
        fs::write(file, stream((material, width, height))).unwrap();
    }
    script_in(folder, &format!("stream {options}"), r#"cat "$1 $3""#)
}

fn solved(mut solver: Solver, (material, width, height): Ending) -> Vec<u8> {
    solver.solve(material, width, height).unwrap().stream()
}

fn right(ending: Ending) -> Vec<u8> {
    solved(Solver::new(), ending)
}

fn with_rule(name: &str, ending: Ending) -> Vec<u8> {
    solved(WrongRule::named(name).unwrap().solver(), ending)
}

#[test]
fn a_right_solver_passes_on_rows_and_on_any_ending() {
    judged(ROWS, &ROW_ENDINGS, right)
        .exits(0)
        .prints("s\n\n2 passed, 0 failed\n");
    let run = judged(
        "--ending kkr --json --junit out.xml",
        &[("KvKR", 8, 8)],
        right,
    )
    .exits(0);
    assert_eq!(run.json()["asked"], 524_288);
    assert!(
        run.file("out.xml")
            .contains(r#"tests="1" skipped="0" failures="0""#)
    );
}

#[test]
fn a_catalogued_mistake_is_drawn_and_named() {
    judged(ROWS, &ROW_ENDINGS, |it| with_rule("stalemate-as-mate", it))
        .exits(1)
        .prints("3  k . .    k2/3/KQ1 b - - 0 1\n")
        .prints("2  . . .    yours: loss 0; correct: draw\n")
        .prints("what this mistake gives:\n  stalemate-as-mate: ");
}

#[test]
fn it_is_named_on_the_ordinary_board_too() {
    let run = judged("--ending KRK --json", &[("KRvK", 8, 8)], |it| {
        with_rule("king-hides-behind-itself", it)
    });
    assert_eq!(run.diagnosis(), "king-hides-behind-itself");
}

#[test]
fn two_mistakes_are_named_row_by_row() {
    let rule = |ending| {
        if ending == ROW_ENDINGS[0] {
            "stalemate-as-mate"
        } else {
            "fastest-loss"
        }
    };
    judged(ROWS, &ROW_ENDINGS, |it| with_rule(rule(it), it))
        .exits(1)
        .prints("No one mistake")
        .prints("stalemate-as-mate (queen-stalemates)")
        .prints("fastest-loss (rook-and-opposition)");
}

#[test]
fn an_unknown_mistake_is_not_given_a_name() {
    judged(ROWS, &ROW_ENDINGS, |it| [&[1], &right(it)[1..]].concat())
        .exits(1)
        .prints("wrong in 1 of 1458 positions")
        .prints("Ka1 Qa1 ka1 with White to move")
        .prints("yours: draw; correct: invalid")
        .prints("No catalogued mistake");
    let slow = |it| {
        right(it)
            .iter()
            .map(|&byte| if byte == 5 { 7 } else { byte })
            .collect()
    };
    judged(ROWS, &ROW_ENDINGS, slow)
        .exits(1)
        .prints("It starts here")
        .prints("it missed ");
}

/// The stream of KRRvKP on 3x4 with other loops, each over `[side, K, R, R, p, k]`.
fn reordered(right: &[u8], read: fn([usize; 6]) -> Option<[usize; 6]>) -> Vec<u8> {
    let pairs = Vec::from_iter((0..12).flat_map(|low| (low + 1..12).map(move |high| (low, high))));
    let byte = |[side, king, one, other, pawn, last]: [usize; 6]| {
        let pair = pairs.binary_search(&(one.min(other), one.max(other)));
        pair.map_or(0, |pair| {
            right[(((side * 12 + king) * 66 + pair) * 12 + pawn) * 12 + last]
        })
    };
    let digits = |number: usize| [5, 4, 3, 2, 1, 0].map(|place| number / 12usize.pow(place) % 12);
    (0..2 * 12usize.pow(5))
        .filter_map(|number| read(digits(number)))
        .map(byte)
        .collect()
}

#[test]
fn each_slip_of_convention_is_named() {
    let ending = ("KRRvKP", 3, 4);
    let right = right(ending);
    let coded = |code: fn(u8) -> u8| Vec::from_iter(right.iter().map(|&byte| code(byte)));
    let half = right.len() / 2;
    let side_last = (0..half).flat_map(|index| [right[index], right[half + index]]);
    let slips = [
        (
            "moves-for-plies",
            coded(|byte| if byte < 2 { byte } else { 2 + (byte - 1) / 2 }),
        ),
        ("off-by-one", coded(|byte| byte + u8::from(byte > 1))),
        ("off-by-one", coded(|byte| byte - u8::from(byte > 1))),
        ("invalid-as-draw", coded(|byte| byte.max(1))),
        (
            "invalid-left-out",
            right.iter().copied().filter(|&byte| byte > 0).collect(),
        ),
        (
            "sides-in-another-order",
            [&right[half..], &right[..half]].concat(),
        ),
        ("sides-in-another-order", side_last.collect()),
        (
            "men-in-another-order",
            reordered(&right, |[s, k, last, a, b, p]| {
                (a < b).then_some([s, k, a, b, p, last])
            }),
        ),
        ("identical-men-in-every-order", reordered(&right, Some)),
        (
            "squares-in-another-order",
            reordered(&right, |digits| {
                let mut read = digits.map(|square| (3 - square / 3) * 3 + square % 3);
                read[0] = digits[0];
                (digits[2] < digits[3]).then_some(read)
            }),
        ),
        (
            "sides-in-another-order+invalid-as-draw",
            [half..2 * half, 0..half]
                .map(|it| coded(|byte| byte.max(1))[it].to_vec())
                .concat(),
        ),
        ("null", coded(|byte| byte + 2 * u8::from(byte > 1))),
    ];
    for (name, stream) in slips {
        let run = judged("--ending KRRvKP --board 3x4 --json", &[ending], |_| {
            stream.clone()
        });
        assert_eq!(run.diagnosis(), name);
    }
}

#[test]
fn a_slip_is_named_only_if_it_fits_the_right_rows_too() {
    let partly = |it| {
        right(it)
            .iter()
            .map(|&byte| byte.max(u8::from(it == ROW_ENDINGS[0])))
            .collect()
    };
    assert_eq!(
        judged(&format!("{ROWS} --json"), &ROW_ENDINGS, partly).diagnosis(),
        "null"
    );
}

#[test]
fn a_stream_of_the_wrong_length_is_reported_as_such() {
    judged(ROWS, &ROW_ENDINGS, |it| right(it)[..100].to_vec())
        .exits(1)
        .prints("short stream: it ends after 100 of 1458");
    judged(ROWS, &ROW_ENDINGS, |it| {
        [right(it), b"\n".to_vec()].concat()
    })
    .exits(1)
    .prints("long stream");
    script(&format!("stream {ROWS}"), "exec yes")
        .exits(1)
        .prints("long stream: stopped");
}

#[test]
fn a_crash_is_reported_with_its_last_words() {
    script(&format!("stream {ROWS}"), "echo no luck >&2; exit 3")
        .exits(1)
        .prints("crashed (exit status: 3)\n      no luck");
    script(&format!("stream {ROWS}"), "kill -TERM $$")
        .exits(1)
        .prints("crashed (signal: 15");
    script(
        "stream --row queen-stalemates --timeout 1",
        "exec sleep 600 >&-",
    )
    .exits(1)
    .prints("timed out");
}
