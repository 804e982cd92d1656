//! Chomp through the library's public face. The gate compares it with the reference solver.

use std::sync::Mutex;

use fourmen_engine::chomp::{
    Cell, Error, Game, Options, Outcome, Player, Position, Probability, Rules, Solution, Solver,
};
use proptest::prelude::*;

fn position(text: &str) -> Position {
    text.parse().unwrap()
}

fn game(start: &str, rules: Rules) -> Game {
    Game::new(position(start), rules).unwrap()
}

fn solve(start: &str, rules: Rules) -> Solution {
    game(start, rules).solve(&Options::default()).unwrap()
}

fn slip(probability: &str) -> Rules {
    Rules::default().slip(probability.parse().unwrap())
}

fn cell(text: &str) -> Cell {
    text.parse().unwrap()
}

fn shown<T: ToString>(items: impl IntoIterator<Item = T>) -> String {
    let items: Vec<String> = items.into_iter().map(|item| item.to_string()).collect();
    items.join(" ")
}

fn refusal<T>(result: Result<T, Error>) -> String {
    result.err().expect("it should be refused").to_string()
}

/// Everything that a solver says about `start`.
fn answers(start: &Position, solver: Solver) -> (String, u64, u64, Vec<Position>, Vec<Cell>) {
    let game = Game::new(start.clone(), Rules::default()).unwrap();
    let solution = game.solve(&Options::default().solver(solver)).unwrap();
    (
        solution.fingerprint(),
        solution.position_count(),
        solution.p_position_count(),
        solution.p_positions().collect(),
        solution.winning_bites(start).unwrap(),
    )
}

#[test]
fn the_fingerprints_are_those_in_the_manual() {
    let manual = include_str!("../../../../docs/formats.md");
    let (rules, options) = (Rules::default, Options::default());
    let grundy = game("2x2", rules()).grundy(&options).unwrap();
    let chances = game("2x2", slip("1/4")).chances(&options).unwrap();
    for (name, fingerprint) in [
        ("ordinary", solve("2x2", rules()).fingerprint()),
        ("misère", solve("2x2", rules().misere()).fingerprint()),
        ("partisan", solve("2x2", rules().partisan()).fingerprint()),
        ("Grundy values", grundy.fingerprint()),
        ("slip 1/4", chances.fingerprint()),
    ] {
        let row = format!("| {name} | `{fingerprint}` |");
        assert!(manual.contains(&row), "{row}");
    }
}

#[test]
fn the_solvers_agree_at_the_edges_of_leaves_and_pages() {
    // In the last start, the P-position 80,78,2 ends a leaf.
    let starts = "1x1 1x2 2x1 1x1100 2x44 2x400 3x75 4x34 5x22 22x5 10x10 1100,3 1100,40,2 \
                  12,11,11,9,8,8,8,5,5,5,2 40,30,20,10,5 6,6,6,5,5,5,5,4,4,3,3,1 81,78,27";
    for start in starts.split_whitespace().map(position) {
        let expected = answers(&start, Solver::General);
        assert!(answers(&start, Solver::Sweep) == expected, "{start}");
        assert!(
            answers(&start, Solver::PortableSweep) == expected,
            "{start}"
        );
    }
}

proptest! {
    #![proptest_config(ProptestConfig::with_cases(48))]

    #[test]
    fn the_solvers_agree_on_any_shape(mut rows in prop::collection::vec(1..12_u32, 1..10)) {
        rows.sort_by(|a, b| b.cmp(a));
        let start = Position::from_rows(&rows).unwrap();
        prop_assert_eq!(answers(&start, Solver::Sweep), answers(&start, Solver::General));
    }
}

#[test]
fn rows_longer_than_a_leaf_follow_the_two_row_strategy() {
    let found: Vec<Position> = solve("2x3000", Rules::default()).p_positions().collect();
    let expected = (1..=3000).map(|top| Position::from_rows(&[top, top - 1]).unwrap());
    assert!(found.into_iter().eq(expected));
}

#[test]
fn the_number_of_threads_changes_nothing() {
    let with_threads = |threads| {
        let options = Options::default().threads(threads);
        game("12x13", Rules::default())
            .solve(&options)
            .unwrap()
            .fingerprint()
    };
    assert_eq!(with_threads(1), with_threads(5));
}

#[test]
fn a_long_hook_is_solved_though_its_bar_is_hopeless() {
    let hook = format!("60{}", ",1".repeat(49));
    let bites = solve(&hook, Rules::default()).winning_bites(&position(&hook));
    assert_eq!(shown(bites.unwrap()), "(1,51)");
}

#[test]
fn only_safe_cells_cost_anything() {
    let rules = slip("1/2").poison(cell("300,2999"));
    let chances = game("300x3000", rules)
        .chances(&Options::default())
        .unwrap();
    let best = chances.best_bites(&position("300x3000")).unwrap();
    assert_eq!(shown(best), "(1,3000)");
}

#[test]
fn positions_are_read_as_meant_and_printed_one_way() {
    for (text, printed) in [
        ("8X10", "8x10"),
        ("8×10", "8x10"),
        (" 8 x 10 ", "8x10"),
        ("5, 3, 2", "5,3,2"),
        ("5,3,0,0", "5,3"),
        ("4,4", "2x4"),
        ("7", "1x7"),
        ("2x2x2x3", "2x2x2x3"),
    ] {
        assert_eq!(position(text).to_string(), printed);
    }
    let bitten = position("2x2x3").bite(&cell("2,1,2")).unwrap();
    assert_eq!(bitten.to_string(), "3,3/1,1");
    assert_eq!(bitten.bite(&cell("1 2 1")).unwrap().to_string(), "3/1");
}

#[test]
fn bad_text_is_refused_with_its_cause() {
    for (text, cause) in [
        ("0x5", "every side must be at least 1"),
        ("0", "empty"),
        ("2,3", "row 2 has 3 cells after a row of 2"),
        ("3,0,1", "must not grow"),
        ("", "cannot read"),
        ("3x", "cannot read"),
        ("-3x4", "cannot read"),
        ("3x4,2", "cannot read"),
        ("99999999999999x2", "too large"),
        ("9999x9999x9999", "too large"),
    ] {
        assert!(refusal(text.parse::<Position>()).contains(cause), "{text}");
    }
    for text in ["", "2", "0,1", "2,,3", "a,b", "2,-3"] {
        assert!(text.parse::<Cell>().is_err(), "{text}");
    }
    for text in ["", ".", "5/4", "1/0", "0/0", "-1/4", "1e-3", "1_0/20", "2"] {
        assert!(text.parse::<Probability>().is_err(), "{text}");
    }
    assert_eq!(slip("0.250"), slip("2/8"));
}

#[test]
fn contradictions_are_refused() {
    let (rules, options) = (Rules::default, Options::default());
    let new = |start, rules| refusal(Game::new(position(start), rules));
    assert!(new("5,3,2", rules().poison(cell("3,3"))).contains("off the bar"));
    assert!(new("2x2x2", rules().poison(cell("1,1"))).contains("off the bar"));
    assert!(new("2x2x2", rules().partisan()).contains("two dimensions"));
    assert!(new("2x2", slip("1/2").partisan()).contains("both"));
    assert!(refusal(game("2x2", rules().misere()).grundy(&options)).contains("no Grundy"));
    assert!(refusal(game("2x2", rules().partisan()).lengths(&options)).contains("length"));
    assert!(refusal(game("2x2", slip("0")).solve(&options)).contains("chances"));
    assert!(refusal(game("2x2", rules()).chances(&options)).contains("stochastic"));
}

#[test]
fn questions_outside_the_game_are_refused() {
    let solution = solve("4,3,1,1,1", Rules::default().poison(cell("2,2")));
    for outside in ["5,2", "4,4", "4,1", "2,2,1,1,1,1", "2x2x1", "2x2x2"] {
        let outside = position(outside);
        assert_eq!(solution.outcome(&outside), Err(Error::OutsideGame(outside)));
    }
    assert_eq!(solution.outcome(&position("2x2")), Ok(Outcome::P));
    assert!(refusal(position("3,1").bite(&cell("2,2"))).contains("no cell (2,2)"));
    assert!(refusal(position("3,1").bite(&cell("1,1"))).contains("poison"));
}

#[test]
fn a_hopeless_size_is_refused_with_an_estimate() {
    let options = Options::default().memory_limit(16_000_000_000);
    for (start, estimate) in [
        ("25x25", "about"),
        ("1000000x1000000", "at least 10^38 bytes"),
        ("6x6x6", "about 1.5 TB"),
        ("5x5x100", "about"),
        ("3x3x4x5", "at least 23.0 GB"),
        ("2x2x2x2x2x2x2", "at least 34.4 GB"),
    ] {
        let refusal = refusal(game(start, Rules::default()).solve(&options));
        assert!(refusal.contains(estimate), "{start}: {refusal}");
    }
    let small = options.memory_limit(100_000);
    assert!(refusal(game("14x14", Rules::default()).solve(&small)).contains("100.0 kB"));
    assert!(refusal(game("10x10", Rules::default()).grundy(&small)).contains("739.0 kB"));
    assert!(
        refusal(game("40x40", Rules::default().poison(cell("9,9"))).solve(&options))
            .contains("at least")
    );
}

#[test]
fn the_winner_hurries_and_the_loser_delays() {
    let check = |start, rules, length, best| {
        let lengths = game(start, rules).lengths(&Options::default()).unwrap();
        assert_eq!(lengths.length(&position(start)), Ok(length));
        assert_eq!(shown(lengths.best_bites(&position(start)).unwrap()), best);
    };
    check("1x1", Rules::default(), 0, "");
    check("1x9", Rules::default(), 1, "(1,2)");
    check("1x9", Rules::default().misere(), 2, "(1,3)");
    check("3,1,1", Rules::default(), 4, "(1,3) (3,1)");
    check("4x4", Rules::default(), 7, "(2,2)");
}

#[test]
fn a_partisan_player_keeps_to_their_own_cells() {
    let rules = Rules::default().partisan_cells([cell("1,1,3")], [cell("1,1,2")]);
    let (start, solution) = (position("1x1x3"), solve("1x1x3", rules));
    assert_eq!(solution.outcome(&start), Ok(Outcome::R));
    assert_eq!(
        shown(solution.winning_bites_for(Player::Left, &start).unwrap()),
        ""
    );
    assert_eq!(
        shown(solution.winning_bites_for(Player::Right, &start).unwrap()),
        "(1,1,2)"
    );
}

#[test]
fn a_game_that_never_slips_is_the_ordinary_one() {
    let chances = game("4x5", slip("0")).chances(&Options::default()).unwrap();
    let (start, solution) = (position("4x5"), solve("4x5", Rules::default()));
    assert_eq!(chances.best_bites(&start), solution.winning_bites(&start));
    for lost in solution.p_positions() {
        assert_eq!(chances.win_probability(&lost).unwrap().to_string(), "0/1");
    }
}

#[test]
fn all_bites_are_best_when_every_bite_slips() {
    let chances = game("2x2", slip("1")).chances(&Options::default()).unwrap();
    let best = chances.best_bites(&position("2x2")).unwrap();
    assert_eq!(shown(best), "(1,2) (2,1) (2,2)");
}

#[test]
fn progress_reaches_its_total() {
    for start in ["3x9", "9x9", "9,8,8,7,3,2", "2x3x3"] {
        let furthest = Mutex::new((0, 0));
        let report = |done, total| {
            let mut furthest = furthest.lock().unwrap();
            *furthest = (done, total).max(*furthest);
        };
        let options = Options::default().on_progress(&report);
        game(start, Rules::default()).solve(&options).unwrap();
        let (done, total) = *furthest.lock().unwrap();
        assert!(done == total && total > 0, "{start}: {done} of {total}");
    }
}

#[test]
fn each_opening_has_the_answers_of_its_own_bar() {
    let poisons = ["1,1", "1,2", "2,1", "3,2"].map(|at| Rules::default().poison(cell(at)));
    let variants = poisons.map(|rules| [rules.clone().misere(), rules]);
    for start in ["8x10", "10x6", "3x40", "40x3", "9,9,4,2,1", "4,4,3,2,2,2,1"] {
        for rules in variants.as_flattened() {
            let game = game(start, rules.clone());
            let solution = game.solve(&Options::default()).unwrap();
            let alone = game.start().cells().filter_map(|corner| {
                let bar = Position::bar(corner.coordinates()).unwrap();
                let (outcome, bites) = (solution.outcome(&bar), solution.winning_bites(&bar));
                Some((corner, outcome.ok()?, bites.ok()?))
            });
            let openings = (solution.openings().unwrap()).map(|it| {
                (
                    Cell::new([it.rows, it.columns]),
                    it.outcome,
                    it.winning_bites,
                )
            });
            assert_eq!(
                Vec::from_iter(openings),
                Vec::from_iter(alone),
                "{start} {rules:?}"
            );
        }
    }
}

#[test]
fn only_a_flat_impartial_game_has_openings() {
    assert!(refusal(solve("2x2x2", Rules::default()).openings()).contains("two dimensions"));
    assert!(refusal(solve("2x2", Rules::default().partisan()).openings()).contains("partisan"));
}
