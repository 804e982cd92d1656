//! Proofs as the library gives them. The gate's `proofs-*` checks hold their results to the truth.

use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicU64};
use std::time::Instant;

use fourmen_engine::chess::input::PgnFile;
use fourmen_engine::chess::report::Heading;
use fourmen_engine::chess::study::{Given, Kind, Soundness};
use fourmen_engine::chess::{
    Allowance, Basis, Board, Error, Extent, FiftyMoves, Game, Generate, Metric, Mistake, Obstacle,
    Options, Phase, Rule, Source, Tablebase, Wdl,
};

use super::games::game;

/// Seven men. White wins, but not by a3.
const WON: &str = "3k1/5/1p1p1/1P1P1/P4/2K2 w";

#[test]
fn a_second_call_goes_on_where_the_first_stopped_and_the_next_move_costs_little() {
    let (tablebase, mut game) = (
        Tablebase::default(),
        game("8/k7/3p4/p2P1p2/P2P1P2/8/8/K7 w"),
    );
    let rank = |game: &Game, work| {
        let allowance = Allowance::of_work(work).extent(Extent::Position);
        let ranking = tablebase.rank_within(game, FiftyMoves::default(), &allowance);
        (ranking.unwrap(), allowance.spent())
    };
    let (ranking, _) = rank(&game, 1000);
    assert_eq!(
        (ranking.value.category(), ranking.obstacle),
        (None, Some(Obstacle::Time))
    );
    let (ranking, first) = rank(&game, u64::MAX);
    assert_eq!(
        (ranking.value.category(), ranking.obstacle),
        (Some(Wdl::Win), None)
    );
    game.play_move(ranking.moves[0].mv).unwrap();
    let (ranking, second) = rank(&game, u64::MAX);
    assert_eq!(ranking.value.category(), Some(Wdl::Loss));
    assert!(100 * second < first, "{second} after {first}");
}

#[test]
fn a_stop_gives_what_is_known_and_a_cancel_an_error() {
    let (raised, fifty) = (Arc::new(AtomicBool::new(true)), FiftyMoves::default());
    let allowance = Allowance::of_work(u64::MAX).stop_flag(raised.clone());
    let ranking = Tablebase::default().rank_within(&game(WON), fifty, &allowance);
    assert_eq!(ranking.unwrap().value.category(), None);
    let ranking = Tablebase::new(Options::default().cancel_flag(raised)).rank(&game(WON), fifty);
    assert!(matches!(ranking, Err(Error::Cancelled)), "{ranking:?}");
}

#[test]
fn a_move_is_judged_by_a_proof_or_not_at_all() {
    let (game, fifty) = (game(WON), FiftyMoves::default());
    let mv = game.position().parse_move("a3").unwrap();
    let verdict = Tablebase::default().judge(&game, mv, fifty).unwrap();
    assert_eq!(verdict.mistake, Some(Mistake::ThrewWin));
    let verdict = Tablebase::new(Options::default().memory_limit(600_000)).judge(&game, mv, fifty);
    assert!(
        matches!(verdict, Err(Error::Unproved(Obstacle::Memory))),
        "{verdict:?}"
    );
}

#[test]
fn tables_give_way_to_a_proof_that_needs_their_room() {
    let tablebase = Tablebase::new(Options::default().memory_limit(60 << 20));
    for ending in [
        "KQvKR", "KRvKN", "KQvKN", "KRNvK", "KQvKB", "KRvKB", "KRBvK", "KQNvK", "KQBvK",
    ] {
        let (material, board) = (ending.parse().unwrap(), Board::STANDARD);
        tablebase.table(material, board).unwrap();
    }
    let outlook = tablebase.outlook(&game("4k3/7R/r7/3KP3/8/8/8/8 b"), FiftyMoves::default());
    assert_eq!(outlook.unwrap().category(), Some(Wdl::Draw));
}

#[test]
fn a_proof_that_gave_way_to_a_table_is_not_called_faulty() {
    let (tablebase, game) = (
        Tablebase::new(Options::default().memory_limit(30 << 20)),
        game(WON),
    );
    let (rule, allowance) = (Some(Rule::FIFTY_MOVES), Allowance::of_work(u64::MAX));
    tablebase.outlook(&game, FiftyMoves::default()).unwrap();
    let audit = tablebase
        .audit_proof(&game, rule, &allowance)
        .unwrap()
        .unwrap();
    assert!(audit.positions > 0 && audit.flaw.is_none(), "{audit:?}");
    // Even a job that is refused makes room.
    assert!(
        tablebase
            .probe(&"8/8/8/8/2r5/8/2k5/KR5Q w".parse().unwrap())
            .is_err()
    );
    let audit = tablebase.audit_proof(&game, rule, &allowance);
    assert!(
        matches!(audit, Err(Error::Unproved(Obstacle::Memory))),
        "{audit:?}"
    );
}

#[test]
fn proofs_find_in_a_study_what_tables_do() {
    let text =
        "[FEN \"8/8/1KP5/3r4/8/8/8/k7 w\"] 1. c7 Rd6+ 2. Kb5 (2. Kb7? Rd7 =) 2... Rd5+ 3. Kb4 Rd4+
        4. Kb3 Rd3+ 5. Kc2 Rd4 6. c8=R (6. c8=Q? Rc4+ 7. Qxc4 {stalemate}) 6... Ra4 7. Kb3 1-0";
    let game = PgnFile::new("test", text.as_bytes())
        .unwrap()
        .next_game()
        .unwrap()
        .unwrap();
    let findings = |options| {
        let study =
            Tablebase::new(options).study(Heading::new("test", 1, &game), &game, Given::default());
        assert_eq!(study.verdict, Soundness::Sound, "{study:#?}");
        let mut all = Vec::new();
        for finding in study.findings {
            // A proof does not tell these two apart.
            let kind = if finding.kind == Kind::MinorDual {
                Kind::TimeLoss
            } else {
                finding.kind
            };
            all.extend(
                finding
                    .moves
                    .into_iter()
                    .map(|mv| (finding.name.clone(), kind, mv)),
            );
        }
        all.sort();
        all
    };
    assert_eq!(
        findings(Options::default().prove_all(None)),
        findings(Options::default())
    );
}

#[test]
fn a_proof_says_what_its_result_rests_on() {
    let shuffle = "moves c4d4 b1a1 d4c4 a1b1 c4d4 b1a1 d4c4";
    let (fifty, again) = (
        FiftyMoves::default(),
        format!("2R1/K3/4/1k2 w - - 0 90 {shuffle}"),
    );
    for (text, fifty, result, basis) in [
        ("3R/K3/4/k3 w", fifty, Wdl::Win, Basis::Mate),
        ("1k1/3/1P1/K2 w", fifty, Wdl::Draw, Basis::Mate),
        (
            "3R/K3/4/k3 w - - 100 90",
            fifty,
            Wdl::CursedWin,
            Basis::Zeroing,
        ),
        ("3R/K3/4/1k2 w", fifty, Wdl::Win, Basis::Zeroing),
        (&again, FiftyMoves::Ignore, Wdl::Loss, Basis::Zeroing),
        (&again, fifty, Wdl::BlessedLoss, Basis::RepetitionOrZeroing),
        (
            "2R1/K3/4/k3 b moves a1b1 c4d4 b1a1 d4c4 a1b1",
            fifty,
            Wdl::Win,
            Basis::Zeroing,
        ),
    ] {
        let prover = Tablebase::new(Options::default().prove_all(None));
        let value = prover.rank(&game(text), fifty).unwrap().value;
        assert_eq!(
            (value.category(), value.basis),
            (Some(result), basis),
            "{text}"
        );
    }
}

#[test]
fn a_table_at_hand_gives_a_move_its_distance_and_spares_the_proof_its_slices() {
    let rank = |fen: &str, stored: Option<(&str, Metric)>, extent| {
        let (game, tablebase) = (
            game(fen),
            Tablebase::new(Options::default().generate(Generate::Never)),
        );
        if let Some((material, metric)) = stored {
            let solved = Tablebase::default().solve_in(
                material.parse().unwrap(),
                game.position().board(),
                metric,
            );
            tablebase.plant_table(solved.unwrap().into_table());
        }
        let allowance = Allowance::of_work(u64::MAX).extent(extent);
        let ranking = tablebase
            .rank_within(&game, FiftyMoves::default(), &allowance)
            .unwrap();
        let sources = ranking.moves.iter().map(|it| it.worth.source);
        (
            ranking.value.category(),
            sources.filter(|&it| it == Source::Table).count(),
            allowance.spent(),
        )
    };
    let capture = "k1r/2R/3/KR1 w";
    assert_eq!(
        [Extent::Position, Extent::AllMoves].map(|it| rank(capture, None, it).1),
        [0, 1]
    );
    let dtz = Metric::Dtz(Rule::FIFTY_MOVES);
    for (fen, material, captures) in [
        ("k1r/2R/3/KRN w", "KRRNvK", 1),
        ("2k/p1p/P1P/K2 w", "KPPvKP", 0),
    ] {
        let (result, _, work) = rank(fen, None, Extent::AllMoves);
        for metric in [Metric::Dtm, dtz] {
            let stored = rank(fen, Some((material, metric)), Extent::AllMoves);
            assert!(
                stored.0 == result && stored.1 == captures && stored.2 != work,
                "{stored:?}, {work}"
            );
        }
    }
}

#[test]
fn the_other_moves_get_about_a_second_and_progress_is_told_at_most_fifty_times_in_it() {
    let (reports, start) = (Arc::new(AtomicU64::new(0)), Instant::now());
    let count = reports.clone();
    let options = Options::default().on_progress(move |it| {
        count.fetch_add(u64::from(it.phase == Phase::Proving), Relaxed);
    });
    let allowance = Allowance::of_work(400_000_000).extent(Extent::SomeMoves);
    let mate_in_one = game("6k1/r4ppp/8/8/8/8/5PPP/1R4K1 w");
    let ranking =
        Tablebase::new(options).rank_within(&mate_in_one, FiftyMoves::default(), &allowance);
    assert_eq!(ranking.unwrap().obstacle, Some(Obstacle::Time));
    assert!((50_000_000..200_000_000).contains(&allowance.spent()));
    let most = start.elapsed().as_millis() as u64 / 20;
    assert!((1..=most).contains(&reports.load(Relaxed)));
}
