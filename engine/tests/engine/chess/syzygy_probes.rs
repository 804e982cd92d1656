//! Answers from Syzygy's files. The gate holds far more of them against the tables.

use std::fs;
use std::path::Path;
use std::time::Duration;

use fourmen_engine::chess::input::Entry;
use fourmen_engine::chess::{
    Allowance, Counters, Damage, Dtz, Error, Extent, FiftyMoves, Folder, Game, Generate, Metric,
    Options, Plies, Position, Ranking, Rule, Source, SyzygyKind, Tablebase, Wdl, imitate_published,
};
use tempfile::{TempDir, tempdir};

use super::games::game;
use super::syzygy::{stored, written};

const FIFTY: FiftyMoves = FiftyMoves::Obey(Rule::FIFTY_MOVES);
const EXACTLY: FiftyMoves = FiftyMoves::Measure(Rule::FIFTY_MOVES);

const ROOK: &str = "8/8/8/4k3/8/8/8/KR6 w - -";

fn published(material: &str) -> TempDir {
    let dir = written(Options::default(), material);
    let files = Folder::new(dir.path()).list_syzygy().unwrap();
    files.iter().for_each(|it| imitate_published(it).unwrap());
    dir
}

pub fn files_alone(dir: &Path) -> Options {
    Options::default()
        .syzygy(dir)
        .solve_nothing()
        .proof_time(Duration::ZERO)
}

fn categories(ranking: &Ranking) -> Vec<(String, Option<Wdl>)> {
    let mut moves = Vec::from_iter(
        ranking
            .moves
            .iter()
            .map(|it| (it.mv.to_string(), it.worth.category())),
    );
    moves.sort();
    moves.push((String::new(), ranking.value.category()));
    moves
}

fn rook_plies() -> u16 {
    let dtz = Tablebase::default().probe_dtz(&ROOK.parse().unwrap(), Rule::FIFTY_MOVES);
    dtz.unwrap().plies().unwrap().0
}

#[test]
fn rounded_distances_never_decide_a_result() {
    let (dir, tables) = (published("KRvK"), Tablebase::default());
    let (files, last) = (Tablebase::new(files_alone(dir.path())), 100 - rook_plies());
    let early = files.outlook(&game(ROOK), FIFTY).unwrap();
    assert_eq!(
        (early.source, early.dtz, early.mate, early.wdl()),
        (Source::Syzygy, None, None, Some(2))
    );
    assert!(
        [0, 1]
            .map(|it| Some(Dtz::Win(Plies(rook_plies() - it))))
            .contains(&early.rounded_dtz())
    );
    for (clock, category) in [
        (last - 1, Wdl::Win),
        (last, Wdl::Win),
        (last + 1, Wdl::CursedWin),
    ] {
        let game = game(&format!("{ROOK} {clock} 90"));
        let ranking = files.rank(&game, FIFTY).unwrap();
        assert_eq!(ranking.value.category(), Some(category));
        assert_eq!(
            categories(&ranking),
            categories(&tables.rank(&game, FIFTY).unwrap())
        );
    }
    let line = files
        .best_line(&game(&format!("{ROOK} {last} 90")), FIFTY)
        .unwrap();
    assert_eq!(line.len(), usize::from(rook_plies()));
}

#[test]
fn castling_repetition_and_pawns_have_the_tables_distances() {
    let (dir, tables) = (published("KPvK"), Tablebase::default());
    let files = Tablebase::new(files_alone(dir.path()));
    for text in [
        "3k4/8/8/8/8/8/8/R3K3 w Q - 70 60",
        "7k/8/6K1/8/8/8/8/R7 b - - 90 90 moves h8g8 a1b1 g8h8 b1a1 h8g8 a1b1 g8h8",
        "8/8/8/4k3/8/8/8/KR6 b - - 60 90 moves e5d4 a1b2 d4e5 b2a1 e5d4 a1b2 d4e5",
        "8/8/4k3/8/8/4K3/4P3/8 w - - 97 90",
        "8/4p3/4k3/8/8/4K3/8/8 w - - 0 1",
    ] {
        let [found, right] = [&files, &tables].map(|it| it.rank(&game(text), EXACTLY).unwrap());
        let distances = |it: &Ranking| {
            let mut all = Vec::from_iter(
                it.moves
                    .iter()
                    .map(|it| (it.mv.to_string(), it.worth.dtz.map(Dtz::signed))),
            );
            all.sort();
            (all, it.value.dtz)
        };
        assert_eq!(distances(&found), distances(&right), "{text}");
        assert_eq!(
            categories(&files.rank(&game(text), FIFTY).unwrap()),
            categories(&right),
            "{text}"
        );
    }
}

#[test]
fn a_move_that_is_too_much_for_the_search_leaves_the_others_known() {
    let dir = written(Options::default(), "KQvKN");
    let game = game("8/8/8/8/6N1/1q2k3/8/5K2 b moves e3d2 g4h2 d2e3 h2g4 e3d2 g4h2 d2e3");
    let [found, right] = [files_alone(dir.path()), Options::default()]
        .map(|it| Tablebase::new(it).rank(&game, FIFTY).unwrap());
    assert_eq!(categories(&found), categories(&right));
}

#[test]
fn under_another_rule_only_what_follows_is_known() {
    let dir = published("KRvK");
    let files = Tablebase::new(files_alone(dir.path()));
    let bounds = |clock: u32, plies| {
        let fifty = FiftyMoves::Obey(Rule::new(plies).unwrap());
        let value = files
            .outlook(&game(&format!("{ROOK} {clock} 90")), fifty)
            .unwrap();
        assert_eq!((value.dtz, value.wdl()), (None, None));
        [value.at_least, value.at_most]
    };
    assert_eq!(bounds(110, 150), [Wdl::Win; 2]);
    assert_eq!(bounds(140, 150), [Wdl::CursedWin, Wdl::Win]);
    assert_eq!(bounds(0, 20), [Wdl::CursedWin; 2]);
    assert_eq!(bounds(0, 60), [Wdl::CursedWin, Wdl::Win]);
}

#[test]
fn results_alone_know_no_progress_and_a_proof_supplies_it() {
    let dir = published("KRvK");
    fs::remove_file(dir.path().join("KRvK.rtbz")).unwrap();
    let files = Tablebase::new(files_alone(dir.path()));
    let ranking = files.rank(&game(ROOK), FIFTY).unwrap();
    assert_eq!(
        (ranking.value.category(), ranking.knows_progress()),
        (Some(Wdl::Win), false)
    );
    let later = files.outlook(&game(&format!("{ROOK} 1 1")), FIFTY).unwrap();
    assert_eq!(
        (later.at_least, later.at_most, later.wdl()),
        (Wdl::CursedWin, Wdl::Win, Some(2))
    );
    let prover = Tablebase::new(files_alone(dir.path()).proof_time(Duration::from_secs(600)));
    for fifty in [FIFTY, FiftyMoves::Ignore] {
        assert!(
            files
                .best_game(&game(ROOK), fifty)
                .unwrap()
                .pgn
                .contains("Progress")
        );
        assert!(
            prover
                .best_game(&game(ROOK), fifty)
                .unwrap()
                .pgn
                .contains('#')
        );
    }
}

#[test]
fn a_small_table_adds_its_mate_and_a_stored_one_comes_first() {
    let dir = written(Options::default(), "KRvK");
    let ask = || {
        Tablebase::new(Options::default().dir(dir.path()))
            .outlook(&game(ROOK), FIFTY)
            .unwrap()
    };
    let value = ask();
    assert_eq!(value.source, Source::Syzygy);
    assert_eq!(value.sure_mate(), value.dtz.map(Dtz::distance));
    let position: Position = ROOK.parse().unwrap();
    let writer = Tablebase::new(Options::default().dir(dir.path()));
    writer
        .generate(position.material(), position.board())
        .unwrap();
    assert_eq!(ask().source, Source::Table);
}

#[test]
fn files_are_found_once_written_and_in_an_earlier_releases_folder_but_for_no_other_board() {
    let dir = tempdir().unwrap();
    let (tablebase, rook) = (
        Tablebase::new(Options::default().dir(dir.path())),
        "KvKR".parse().unwrap(),
    );
    assert!(!tablebase.has_syzygy(rook, SyzygyKind::Wdl));
    tablebase.generate_syzygy(rook).unwrap();
    assert!(tablebase.has_syzygy(rook, SyzygyKind::Dtz) && tablebase.syzygy_men() == 3);
    assert_eq!(
        tablebase
            .outlook(&game("3k/4/4/KR2 w"), FIFTY)
            .unwrap()
            .source,
        Source::Table
    );
    let old = Tablebase::new(files_alone(&stored("")));
    assert_eq!(
        old.outlook(&game(ROOK), FIFTY).unwrap().dtz,
        Some(Dtz::Win(Plies(rook_plies())))
    );
    let error = Tablebase::new(Options::default().syzygy(dir.path().join("away")))
        .outlook(&game(ROOK), FIFTY);
    assert!(error.unwrap_err().to_string().contains("away"));
}

#[test]
fn a_probe_never_answers_from_a_file_with_a_flipped_bit() {
    let dir = published("KRvK");
    for name in ["KRvK.rtbw", "KRvK.rtbz"] {
        let (path, sound) = (
            dir.path().join(name),
            fs::read(dir.path().join(name)).unwrap(),
        );
        for place in (0..sound.len()).step_by(sound.len() / 40) {
            let mut bytes = sound.clone();
            bytes[place] ^= 16;
            fs::write(&path, bytes).unwrap();
            let error = Tablebase::new(files_alone(dir.path()))
                .rank(&game(ROOK), FIFTY)
                .unwrap_err();
            assert!(
                error.is_damage() && error.to_string().contains(name),
                "{error}"
            );
        }
        fs::write(path, sound).unwrap();
    }
}

#[test]
fn wrong_values_under_a_sound_checksum_fail_the_audit() {
    let auditor = Tablebase::default();
    for name in ["KRvK.rtbw", "KRvK.rtbz"] {
        let dir = written(Options::default(), "KRvK");
        let path = dir.path().join(name);
        let all = auditor.audit_file(&path, u64::MAX).unwrap();
        // Syzygy's statistics have 21,959 with White to move, and 28,056 with Black.
        assert_eq!((all.positions, all.is_whole), (50_015, true));
        let mut bytes = fs::read(&path).unwrap();
        // The first two men change places.
        bytes.swap(6, 7);
        fs::write(&path, bytes).unwrap();
        imitate_published(&path).unwrap();
        auditor.check_syzygy(&path).unwrap();
        let error = auditor.audit_file(&path, u64::MAX).unwrap_err();
        assert!(
            matches!(
                error,
                Error::Damaged {
                    damage: Damage::Inconsistent(_),
                    ..
                }
            ),
            "{error}"
        );
    }
}

/// Most wins take an odd number of plies, and most losses an even one. The others test the rounding.
#[test]
fn four_men_have_the_tables_distances_whatever_their_parity_and_a_proof_reads_its_promotions() {
    let (dir, tables) = (published("KQvKP"), Tablebase::default());
    let (files, rule) = (Tablebase::new(files_alone(dir.path())), Rule::FIFTY_MOVES);
    for material in ["KQvKP", "KQvKQ", "KQvKR"] {
        let table = tables
            .table_in(
                material.parse().unwrap(),
                "8x8".parse().unwrap(),
                Metric::Dtz(rule),
            )
            .unwrap();
        let with_distance = |signed| {
            let all = Vec::from_iter(
                table
                    .sample_dtz(1, |it| it.value.signed() == signed)
                    .take(6),
            );
            assert_eq!(all.len(), 6, "{material} at {signed}");
            all
        };
        let distances = match material {
            "KQvKP" => &[0, 1, 2, 3, 4, 5, -1, -2, -3, -4, -5][..],
            _ => &[0, 1, 3, 5, -2, -4],
        };
        for position in distances
            .iter()
            .copied()
            .flat_map(with_distance)
            .flat_map(|it| [it, it.flipped()])
        {
            let right = tables.probe_dtz(&position, rule).unwrap();
            assert_eq!(
                files.probe_dtz(&position, rule).unwrap(),
                right,
                "{position}"
            );
            assert_eq!(
                files.probe_wdl(&position).unwrap(),
                right.wdl(rule, 0),
                "{position}"
            );
            for clock in [100, 101].map(|it| it - right.signed().unsigned_abs().max(2)) {
                let game = Game::new(position, Counters::new(clock, 90));
                let [found, right] =
                    [&files, &tables].map(|it| categories(&it.rank(&game, FIFTY).unwrap()));
                assert_eq!(found, right, "{}", game.fen());
            }
        }
    }
    // The files have no KPvKP, but all that follows a queen's promotion.
    let prove = |options: Options, fen: &str| {
        let allowance = Allowance::of_work(u64::MAX).extent(Extent::Position);
        let ranking = Tablebase::new(options).rank_within(&game(fen), FIFTY, &allowance);
        (ranking.unwrap().value.category(), allowance.spent())
    };
    for fen in ["8/8/P7/8/8/7p/8/K5k1 w", "8/7p/P7/8/8/8/8/K5k1 b"] {
        let [read, solved] = [files_alone(dir.path()), Options::default().prove_all(None)]
            .map(|it| prove(it.generate(Generate::Never), fen));
        assert!(
            read.0 == solved.0 && read.0.is_some() && read.1 != solved.1,
            "{read:?} {solved:?}"
        );
    }
}

/// White's best move has been played and taken back twice, so the win must go another way, or is gone.
#[test]
fn a_win_that_a_repetition_puts_off_turns_at_the_same_clock_as_with_tables() {
    let (dir, tables) = (published("KRvK"), Tablebase::default());
    let table = tables
        .table("KRvK".parse().unwrap(), "8x8".parse().unwrap())
        .unwrap();
    let mut compared = 0;
    for start in table
        .sample(1, |it| (3..=5).contains(&it.value.dtm()))
        .take(12)
    {
        let line = tables.best_line(&Game::from(start), FIFTY).unwrap();
        let there = [0, 1].map(|it| line[it].mv.to_string());
        let back = there.clone().map(|it| format!("{}{}", &it[2..], &it[..2]));
        let (first, moves) = (start.play(line[0].mv), [there, back].concat());
        let moves = Vec::from_iter(moves.into_iter().cycle().skip(1).take(7)).join(" ");
        let at = |clock: u32| format!("{} {clock} 90 moves {moves}", first.epd()).parse::<Entry>();
        if at(0).is_err() {
            continue;
        }
        let last = 93 - line.len() as u32;
        let files = Tablebase::new(files_alone(dir.path()));
        for game in (last - 4..=last + 1).map(|it| at(it).unwrap().game()) {
            for fifty in [FIFTY, EXACTLY] {
                let [found, right] = [&files, &tables].map(|it| it.rank(&game, fifty).unwrap());
                assert_eq!(
                    categories(&found),
                    categories(&right),
                    "{}",
                    game.fen_with_history()
                );
            }
            compared += 1;
        }
    }
    assert!(compared > 20, "{compared}");
}

#[test]
fn an_outlook_is_at_hand_only_if_a_table_in_memory_settles_it() {
    let (dir, rook) = (written(Options::default(), "KRvK"), game(ROOK));
    let [tables, files] =
        [Options::default(), Options::default().syzygy(dir.path())].map(Tablebase::new);
    let at_hand = |text: &str| {
        [FiftyMoves::Ignore, FIFTY, EXACTLY]
            .map(|it| tables.is_at_hand(&game(&format!("{ROOK} {text}")), it))
    };
    assert_eq!(at_hand("0 1"), [false; 3]);
    tables.probe(rook.position()).unwrap();
    assert_eq!(
        ["0 1", "99 90"].map(at_hand),
        [[true, true, false], [true, false, false]]
    );
    tables
        .probe_dtz(rook.position(), Rule::FIFTY_MOVES)
        .unwrap();
    assert_eq!(at_hand("99 90"), [true; 3]);
    for text in ["100 90", "0 1 moves a1b2 e5d4 b2a1 d4e5"] {
        assert_eq!(at_hand(text), [true, false, false]);
    }
    files.probe(rook.position()).unwrap();
    assert!(!files.is_at_hand(&rook, FIFTY));
}

#[test]
fn a_small_table_stands_in_for_a_missing_file_or_distance() {
    let (dir, tables) = (written(Options::default(), "KPvK"), Tablebase::default());
    for name in ["KBvK.rtbw", "KNvK.rtbw", "KRvK.rtbz", "KQvK.rtbw"] {
        fs::remove_file(dir.path().join(name)).unwrap();
    }
    let with_files = || {
        Tablebase::new(
            Options::default()
                .syzygy(dir.path())
                .proof_time(Duration::ZERO),
        )
    };
    for text in [
        format!("{ROOK} 80 90"),
        "8/P7/8/8/8/8/8/K1k5 w - - 99 90".into(),
    ] {
        for fifty in [FIFTY, EXACTLY] {
            let [found, right] =
                [&with_files(), &tables].map(|it| it.rank(&game(&text), fifty).unwrap());
            assert_eq!(categories(&found), categories(&right), "{text}");
            assert!(fifty == FIFTY || found.value.dtz == right.value.dtz);
        }
    }
}
