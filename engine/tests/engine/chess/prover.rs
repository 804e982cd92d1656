//! The prover by itself, with the tables and files that a test lends it.

use std::collections::HashMap;
use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::Relaxed;

use fourmen_engine::chess::{
    Allowance, Counters, Error, Extent, FiftyMoves, Game, Material, Metric, Options, Placements,
    Plies, Position, Role, Rule, Tablebase, Value, Wdl,
};
use fourmen_kernel::layout::{Executor, Shared};
use fourmen_prover::{Bounds, Case, Means, Prover, Results, Tables, Wish};

use super::games::game;

const FIFTY: Option<Rule> = Some(Rule::FIFTY_MOVES);

/// Files in which a side with a piece always has this result against a pawn, or no files.
struct Promoted(Option<Wdl>);

impl Results for Promoted {
    fn has(&self, _: Material) -> bool {
        self.0.is_some()
    }

    fn reaches(&self, position: &Position, result: Wdl) -> Result<bool, Error> {
        let (given, has_pawn) = (
            self.0.unwrap(),
            position.set_of(Role::Pawn.of(position.turn())) != 0,
        );
        Ok(if has_pawn { -given } else { given } >= result)
    }
}

fn lend<T>(tables: Tables, files: Option<Wdl>, job: impl FnOnce(&Means) -> T) -> T {
    job(&Means {
        executor: &Executor::single(),
        tables,
        results: &Promoted(files),
        memory: 1 << 30,
        is_late: &|| false,
        fault: None,
    })
}

fn alone(prover: &mut Prover, mut case: Case) -> Case {
    lend(&|_, _| Ok(None), None, |it| {
        prover.prove(&mut case, Wish::Position, u64::MAX, it)
    })
    .unwrap();
    case
}

#[test]
fn a_promotion_has_the_result_of_the_files_and_under_a_longer_rule_a_cursed_one_is_not_trusted() {
    let (game, longer) = (
        game("8/P7/8/8/8/8/5k1p/7K w"),
        Some(Rule::SEVENTY_FIVE_MOVES),
    );
    let mv = game.position().parse_move("a8=Q").unwrap();
    let exactly = |result| [result; 2];
    let cases = Wdl::ALL
        .map(|it| (FIFTY, it, exactly(it)))
        .into_iter()
        .chain([
            (None, Wdl::CursedWin, exactly(Wdl::Win)),
            (None, Wdl::BlessedLoss, exactly(Wdl::Loss)),
            (longer, Wdl::Win, exactly(Wdl::Win)),
            (longer, Wdl::CursedWin, [Wdl::CursedWin, Wdl::Win]),
        ]);
    for (rule, given, bounds) in cases {
        let (mut prover, mut case) = (Prover::default(), Case::new(&game, rule));
        let audit = lend(&|_, _| Ok(None), Some(given), |means| {
            prover.prove(&mut case, Wish::Move(mv), u64::MAX, means)?;
            prover.audit(&case, &|_, _| unreachable!("no table is stored"), means)
        });
        let found = case.moves.iter().find(|it| it.mv == mv).unwrap().bounds;
        assert_eq!(
            [found.at_least, found.at_most],
            bounds,
            "{given} under {rule:?}"
        );
        assert_eq!((audit.unwrap().flaw, case.work()), (None, 0));
    }
}

#[test]
fn what_is_proved_from_stored_exits_is_true_and_distances_to_zeroing_leave_nothing_open() {
    let (tablebase, board) = (Tablebase::default(), "3x4".parse().unwrap());
    let (rule, all) = (
        Rule::new(4).unwrap(),
        Placements::new("KRvKP".parse().unwrap(), board).unwrap(),
    );
    let games = (0..300).filter_map(|it| all.position(all.scattered(it)).map(Game::from));
    let mut open = 0;
    for (game, metric) in games.flat_map(|it| [(it.clone(), Metric::Dtm), (it, Metric::Dtz(rule))])
    {
        let tables = |material: Material, _| {
            let table = tablebase.table_in(material.canonical(), board, metric)?;
            Ok(Some((table as Shared, metric)))
        };
        let (mut prover, mut case) = (Prover::default(), Case::new(&game, Some(rule)));
        let audit = lend(&tables, None, |means| {
            prover.prove(&mut case, Wish::Moves, u64::MAX, means)?;
            prover.audit(&case, &|it, metric| tablebase.probe_in(it, metric), means)
        });
        assert_eq!(audit.unwrap().flaw, None);
        for rated in tablebase
            .rank(&game, FiftyMoves::Measure(rule))
            .unwrap()
            .moves
        {
            let found = case
                .moves
                .iter()
                .find(|it| it.mv == rated.mv)
                .unwrap()
                .bounds;
            let is_true = (found.at_least..=found.at_most).contains(&rated.worth.at_least);
            assert!(
                is_true && (found.is_settled() || metric == Metric::Dtm),
                "{}: {}",
                game.fen(),
                rated.mv
            );
            open += usize::from(!found.is_settled());
        }
    }
    assert!(open > 0, "no mate was too far off");
}

#[test]
fn what_was_solved_is_used_again_but_not_with_other_positions_to_avoid_or_on_another_board() {
    let (mut prover, pawn) = (Prover::default(), *game("3k/K3/1P2/4 w").position());
    let mut next = Vec::new();
    pawn.for_each_move(|_, after| next.push(after));
    let cases = [
        (Case::avoiding(&pawn, &[pawn]), Wdl::Win),
        (Case::avoiding(&pawn, &next), Wdl::Draw),
        (Case::new(&Game::from(pawn), None), Wdl::Win),
        (Case::new(&game("1k1/3/1P1/K2 w"), None), Wdl::Draw),
    ];
    for (case, result) in cases {
        let [first, again] = [case.clone(), case].map(|case| {
            let (before, case) = (prover.work(), alone(&mut prover, case));
            assert_eq!(
                (case.bounds(), case.work()),
                (Bounds::exactly(result), prover.work() - before)
            );
            case.work()
        });
        assert!(
            again < first / 2 && prover.footprint() > 1000,
            "{again} after {first}"
        );
    }
}

#[test]
fn with_a_right_to_castle_or_three_pieces_a_win_is_proved_at_the_last_clock_that_allows_it() {
    let (tables, rule) = (Tablebase::default(), Rule::FIFTY_MOVES);
    let prover = Tablebase::new(Options::default().threads(1).prove_all(None));
    for fen in [
        "8/8/8/8/8/8/1k6/R3K3 w Q -",
        "8/8/8/8/8/7k/8/4K2R b K -",
        "8/8/8/8/8/8/8/1k2K2R w K -",
        "8/8/8/8/8/k7/8/4K2R b K -",
        "4/2k1/4/4/KNNN w",
        "knnb/4/4/2K1 w",
    ] {
        let position: Position = fen.parse().unwrap();
        let last = 100
            - tables
                .probe_dtz(&position, rule)
                .unwrap()
                .signed()
                .unsigned_abs();
        for game in (last - 2..=last + 2).map(|it| Game::new(position, Counters::new(it, 90))) {
            let allowance = Allowance::of_work(u64::MAX).extent(Extent::AllMoves);
            let [found, right] = [
                (&prover, FiftyMoves::Obey(rule)),
                (&tables, FiftyMoves::Measure(rule)),
            ]
            .map(|(it, fifty)| {
                let moves = it.rank_within(&game, fifty, &allowance).unwrap().moves;
                HashMap::<_, _>::from_iter(moves.iter().map(|it| (it.mv, it.worth.category())))
            });
            assert_eq!(found, right, "{}", game.fen());
        }
    }
}

#[test]
fn tables_are_asked_for_up_to_six_men_and_not_where_a_right_or_a_line_would_be_lost_on_them() {
    let asked = |mut case: Case| {
        let most = AtomicUsize::new(0);
        let tables = |material: Material, _| {
            most.fetch_max(material.men(), Relaxed);
            Ok(None)
        };
        lend(&tables, None, |it| {
            Prover::default().prove(&mut case, Wish::Position, 30_000, it)
        })
        .unwrap();
        most.into_inner()
    };
    for fen in [
        "k2/3/p1p/P1P/1P1/1K1 w",
        "k2/3/ppp/PPP/3/1K1 w",
        "k1n/3/p1p/P1P/3/1K1 w",
    ] {
        assert_eq!(asked(Case::new(&game(fen), FIFTY)), 6, "{fen}");
        let position = *game(fen).position();
        assert_eq!(asked(Case::avoiding(&position, &[position])), 0);
    }
    assert!(asked(Case::new(&game("8/8/8/8/8/8/1k6/R3K3 w Q"), FIFTY)) < 3);
}

#[test]
fn files_are_read_only_on_their_board_with_nothing_to_avoid_and_where_a_pawn_is_left() {
    let work = |mut case: Case, files| {
        lend(&|_, _| Ok(None), files, |it| {
            Prover::default().prove(&mut case, Wish::Position, 9_000_000, it)
        })
        .unwrap();
        case.work()
    };
    let race = game("8/P7/8/8/8/7p/8/K1k5 w");
    for case in [
        Case::avoiding(race.position(), &[*race.position()]),
        Case::new(&game("4/P3/3p/4/K1k1 w"), FIFTY),
        Case::new(&game("8/P7/8/8/8/8/8/K1k5 w"), FIFTY),
    ] {
        assert_eq!(work(case.clone(), Some(Wdl::Win)), work(case, None));
    }
    // A block takes 40,000 units to read, and the queen has one square.
    assert!(work(Case::new(&race, FIFTY), Some(Wdl::Win)) >= 40_000);
}

#[test]
fn the_audit_takes_a_tables_word_over_the_proofs() {
    let (tablebase, rule) = (Tablebase::default(), Rule::new(20).unwrap());
    let tables = |material: Material, _| {
        let table = tablebase.table_in(material.canonical(), "4x4".parse()?, Metric::Dtm)?;
        Ok(Some((table as Shared, Metric::Dtm)))
    };
    // To take the knight wins, and to take the rook holds.
    for (fen, mv, lie) in [
        ("2nR/K3/4/k3 w", "Rxc4", Value::Draw),
        ("2nR/K3/4/k3 w", "Rxc4", Value::Loss(Plies(22))),
        ("2rR/K3/3r/k3 w", "Rxc4", Value::Win(Plies(23))),
    ] {
        let (mut prover, mut case) = (Prover::default(), Case::new(&game(fen), Some(rule)));
        let wish = Wish::Move(case.position().parse_move(mv).unwrap());
        let flaws = lend(&tables, None, |means| {
            prover.prove(&mut case, wish, u64::MAX, means).unwrap();
            let truth = prover.audit(&case, &|it, _| tablebase.probe(it), means);
            [truth, prover.audit(&case, &|_, _| Ok(lie), means)]
                .map(|it| it.unwrap().flaw.is_some())
        });
        assert_eq!(flaws, [false, true], "{fen}");
    }
}

#[test]
fn what_is_known_of_a_move_from_elsewhere_is_not_proved_again() {
    let mut case = Case::new(&game("3R/K3/4/1k2 b"), FIFTY);
    (case.moves.iter_mut()).for_each(|it| it.assume(Bounds::exactly(Wdl::Loss)));
    let case = alone(&mut Prover::default(), case);
    assert_eq!(
        (case.bounds(), case.work()),
        (Bounds::exactly(Wdl::Loss), 0)
    );
}

#[test]
fn the_time_is_looked_at_in_every_round_of_a_slice_with_pieces() {
    let (looks, mut case) = (
        AtomicUsize::new(0),
        Case::new(&game("8/8/8/4k3/8/8/8/KR6 w"), FIFTY),
    );
    let is_late = || looks.fetch_add(1, Relaxed) == usize::MAX;
    lend(&|_, _| Ok(None), None, |&means| {
        Prover::default().prove(
            &mut case,
            Wish::Position,
            u64::MAX,
            &Means {
                is_late: &is_late,
                ..means
            },
        )
    })
    .unwrap();
    // The longest mate takes 32 plies.
    assert!(looks.into_inner() > 32 && case.meets(Wish::Position));
}
