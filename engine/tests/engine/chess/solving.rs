//! Solving and probing through the public API. The gate does the wide comparisons.

use std::sync::{Arc, Mutex};

use fourmen_engine::chess::{
    Board, Color, Error, Generate, Kernel, Material, Options, Placements, Plies, Position, Report,
    Solution, Tablebase, Value,
};
use rayon::prelude::*;
use sha2::{Digest, Sha256};

/// Won, lost, draws, unique-defence draws and the start of the fingerprint, from a separate plain
/// solver that reproduces the Gaviota tables.
const KNOWN: [(&str, &str, [u64; 4], &str); 10] = [
    (
        "KBBvK",
        "5x5",
        [35168, 37260, 116872, 23424],
        "094bb3501e1ac19b",
    ),
    ("KBNvK", "4x3", [3482, 2978, 4372, 2308], "435db23a498ad58f"),
    ("KNvK", "5x5", [0, 0, 19376, 0], "b3f2c04449f471e6"),
    (
        "KRvK",
        "8x8",
        [175168, 201700, 22244, 22176],
        "f53a05c1add2167a",
    ),
    (
        "KRPvKR",
        "4x4",
        [106856, 37272, 69856, 28118],
        "d6b026b60e6c5113",
    ),
    (
        "KNNNvK",
        "4x4",
        [26684, 28516, 31272, 17444],
        "9d2f09d1e5767a9c",
    ),
    (
        "KQvKR",
        "5x5",
        [172020, 73592, 26804, 21160],
        "124fac324bd54923",
    ),
    (
        "KPPvK",
        "5x5",
        [34840, 35596, 5857, 3320],
        "a88b6996b386082f",
    ),
    (
        "KPvKP",
        "3x8",
        [68558, 31898, 104460, 5950],
        "dc989eb2f83e3417",
    ),
    (
        "KRvKP",
        "7x4",
        [163709, 67095, 85174, 24833],
        "3eeafcaba59b3a68",
    ),
];

fn solve(tablebase: &Tablebase, material: &str, board: &str) -> Solution {
    tablebase
        .solve(material.parse().unwrap(), board.parse().unwrap())
        .unwrap()
}

fn check_known(options: Options) {
    let tablebase = Tablebase::new(options);
    for (material, board, counts, fingerprint) in KNOWN {
        let report = solve(&tablebase, material, board).report();
        let found = [
            report.won,
            report.lost,
            report.draws,
            report.unique_defence_draws,
        ];
        assert_eq!(found, counts, "{material} {board}");
        assert_eq!(
            report.fingerprint.to_string()[..16],
            *fingerprint,
            "{material} {board}"
        );
        assert_eq!(
            report.positions,
            found[..3].iter().sum::<u64>() + report.invalid
        );
    }
}

#[test]
fn every_kernel_gives_the_known_figures() {
    assert_eq!(Kernel::available()[0].to_string(), "portable");
    for kernel in Kernel::available() {
        check_known(Options::default().kernel(kernel).threads(1));
    }
}

#[test]
fn threads_and_segments_give_the_known_figures() {
    check_known(Options::default().threads(3).segments(8));
}

#[test]
fn the_report_the_stream_and_the_probe_tell_one_story() {
    let tablebase = Tablebase::default();
    for (material, board) in [
        ("KBBK", "4x4"),
        ("KRvKQ", "4x3"),
        ("KPvKR", "3x5"),
        ("KK", "3x3"),
    ] {
        let solution = solve(&tablebase, material, board);
        let (table, report) = (solution.table(), solution.report());
        let placements = Placements::new(table.material(), table.board()).unwrap();
        let mut stream = Vec::new();
        table.write_stream(&mut stream).unwrap();
        assert_eq!(stream.len() as u64, report.positions);

        let mut histogram = vec![0; report.histogram.len()];
        let mut longest_wins = [None; 2];
        for (index, &byte) in (0..).zip(&stream) {
            let position = placements.position(index);
            let value = position.map(|position| table.probe(&position).unwrap());
            let code = |value: Value| value.plies().map_or(1, |plies| plies.0 as u8 + 2);
            assert_eq!(value.map_or(0, code), byte);
            assert_eq!(
                position.map(|at| tablebase.probe(&at.flipped()).unwrap()),
                value
            );
            value
                .and_then(Value::plies)
                .inspect(|plies| histogram[usize::from(plies.0)] += 1);
            if let Some((position, Value::Win(plies))) = position.zip(value) {
                let longest = &mut longest_wins[position.turn() as usize];
                *longest = Some(plies).max(*longest);
            }
        }
        assert_eq!(histogram, report.histogram);
        assert_eq!(Color::ALL.map(|turn| table.longest_win(turn)), longest_wins);
        assert_eq!(
            report
                .deepest_plies
                .map(|plies| usize::from(plies) + 1)
                .unwrap_or(0),
            histogram.len()
        );

        let deepest = report.deepest_plies.map(|plies| plies as u8 + 2);
        let first = stream.iter().position(|&byte| Some(byte) == deepest);
        let fen = first.map(|index| placements.position(index as u64).unwrap().to_string());
        assert_eq!(report.deepest_fen, fen);

        let leaves = stream
            .chunks(stream.len() / (2 * table.board().area()))
            .map(Sha256::digest);
        let digest = Sha256::digest(leaves.collect::<Vec<_>>().concat());
        assert_eq!(report.fingerprint.0[..], digest[..]);
    }
}

#[test]
fn bishops_mate_only_from_opposite_colours() {
    let tablebase = Tablebase::default();
    let report = solve(&tablebase, "KBBK", "5x5").report();
    let split = report.bishop_split.unwrap();
    assert_eq!([split.same_won, split.same_lost], [0, 0]);
    assert_eq!(
        [split.opposite_won, split.opposite_lost],
        [report.won, report.lost]
    );
    assert_eq!(solve(&tablebase, "KBNK", "3x3").report().bishop_split, None);
}

#[test]
fn moves_are_ranked_best_first_and_then_by_uci() {
    let tablebase = Tablebase::default();
    // Values from the Gaviota tables.
    for (fen, dtm, best) in [
        ("8/k1P5/8/1K6/8/8/8/8 w", 7, "b5c6"),
        ("8/Rk6/7R/8/8/4K3/8/8 b", -16, "b7a7"),
        ("7k/8/1R6/R7/8/8/8/4K3 w", 3, "a5a7"),
    ] {
        let analysis = tablebase.analyse(&fen.parse().unwrap()).unwrap();
        assert_eq!(
            (
                analysis.value.mate.unwrap().dtm(),
                &*analysis.moves[0].mv.to_string()
            ),
            (dtm, best)
        );
        assert_eq!(analysis.moves[0].worth, analysis.value);
        assert!(
            analysis
                .moves
                .is_sorted_by_key(|ranked| (ranked.after.mate, ranked.mv.to_string()))
        );
    }
}

#[test]
fn the_en_passant_right_counts_in_a_probe() {
    let tablebase = Tablebase::default();
    let [with, without]: [Position; 2] =
        ["2K/k2/3/Pp1/3/3/3/3 w - b6", "2K/k2/3/Pp1/3/3/3/3 w"].map(|fen| fen.parse().unwrap());
    assert!(tablebase.probe(&with).unwrap() > tablebase.probe(&without).unwrap());
    let table = tablebase.table(with.material(), with.board()).unwrap();
    assert_eq!(table.probe(&with), None);
    assert_eq!(tablebase.audit(&table).unwrap(), 0);
}

#[test]
fn a_peek_answers_only_once_the_table_is_there() {
    let (tablebase, mated) = (Tablebase::default(), "k2/1Q1/2K b".parse().unwrap());
    assert_eq!(tablebase.peek(&mated), None);
    tablebase.probe(&mated).unwrap();
    assert_eq!(tablebase.peek(&mated), Some(Value::Loss(Plies(0))));
}

#[test]
fn a_table_answers_only_for_its_own_ending_and_board() {
    let table = Tablebase::default()
        .table("KvKQ".parse().unwrap(), "3x3".parse().unwrap())
        .unwrap();
    assert_eq!(table.material().to_string(), "KQvK");
    let probe = |fen: &str| table.probe(&fen.parse().unwrap());
    assert_eq!(probe("k2/1Q1/2K b"), Some(Value::Loss(Plies(0))));
    assert_eq!(probe("K2/1q1/2k w"), Some(Value::Loss(Plies(0))));
    for other in ["k2/1R1/2K b", "k2/3/2K b", "k2/1Q1/N1K b", "k3/1Q2/2K1 b"] {
        assert_eq!(probe(other), None, "{other}");
    }
}

#[test]
fn each_table_is_solved_once_however_many_threads_ask() {
    let started = Arc::new(Mutex::new(Vec::new()));
    let log = started.clone();
    let tablebase = Tablebase::new(Options::default().threads(2).on_progress(move |progress| {
        if progress.rounds == 1 {
            log.lock().unwrap().push(progress.material.to_string());
        }
    }));
    let position: Position = "k4/5/5/1r3/Q3K b".parse().unwrap();
    let values: Vec<_> = (0..64)
        .into_par_iter()
        .map(|_| tablebase.probe(&position).unwrap())
        .collect();
    assert!(values.iter().all(|&value| value == values[0]));
    assert_eq!(*started.lock().unwrap(), ["KQvK", "KRvK", "KQvKR"]);
}

#[test]
fn progress_ends_at_the_figures_of_the_report() {
    let last = Arc::new(Mutex::new(None));
    let seen = last.clone();
    let options = Options::default().threads(2);
    let options = options.on_progress(move |progress| *seen.lock().unwrap() = Some(*progress));
    let report = solve(&Tablebase::new(options), "KRK", "4x4").report();
    let last = last.lock().unwrap().unwrap();
    assert_eq!(
        (last.rounds, last.operations),
        (report.rounds, report.operations)
    );
    assert_eq!(
        (last.deepest, last.plies, last.rounds),
        (report.deepest_plies, 15, 16)
    );
    assert!(report.operations > 0 && report.threads == 2);
}

#[test]
fn work_that_cannot_be_done_is_refused_with_the_cause() {
    let refusal = |options: Options, material: &str| {
        let result = Tablebase::new(options).solve(material.parse().unwrap(), Board::STANDARD);
        let error = result.unwrap_err();
        assert!(!error.is_damage());
        error.to_string()
    };
    let options = Options::default;
    assert!(refusal(options(), "KQRvKRNN").contains("has 7, and the limit is 6"));
    assert!(refusal(options().threads(0), "KQK").contains("threads must be 1 to 1024, not 0"));
    assert!(refusal(options().segments(4097), "KQK").contains("segments must be 1 to 4096"));
    let message = refusal(options().memory_limit(200_000_000), "KRBvKR");
    assert!(
        message.contains("KRBvKR on 8x8 needs about") && message.contains("200 MB"),
        "{message}"
    );
}

#[test]
fn a_probe_starts_only_the_jobs_that_it_may() {
    let probe = |generate, fen: &str| {
        Tablebase::new(Options::default().generate(generate)).probe(&fen.parse().unwrap())
    };
    let is_missing = |result| matches!(result, Err(Error::MissingTable(_)));
    assert!(probe(Generate::Never, "k2/3/RRK b").is_ok());
    assert!(is_missing(probe(Generate::Never, "k2/2N/RRK b")));
    assert!(probe(Generate::Small, "k2/2P/RRK b").is_ok());
    assert!(is_missing(probe(Generate::Small, "k7/p7/8/8/8/8/PP6/K7 w")));
}

#[test]
fn a_plan_lists_each_missing_table_after_those_it_needs() {
    let tablebase = Tablebase::default();
    let plan = |name: &str, board: &str| {
        tablebase
            .plan(name.parse().unwrap(), board.parse().unwrap())
            .unwrap()
    };
    let names = |name| {
        plan(name, "3x3")
            .steps()
            .iter()
            .map(|step| step.key.material.to_string())
            .collect::<Vec<_>>()
    };
    assert_eq!(names("KRvKQ"), ["KvK", "KQvK", "KRvK", "KQvKR"]);
    tablebase
        .table("KQK".parse().unwrap(), "3x3".parse().unwrap())
        .unwrap();
    assert_eq!(names("KRvKQ"), ["KRvK", "KQvKR"]);
    assert!(names("KvKQ").is_empty());

    let large = plan("KPPvKP", "8x8");
    assert_eq!(
        large
            .steps()
            .iter()
            .filter(|step| step.key.material.men() == 5)
            .count(),
        75
    );
    assert!(
        !large.is_small() && plan("KPPvKP", "6x6").is_small() && plan("KRBvKR", "8x8").is_small()
    );
    assert!(
        (600_000_000..1_000_000_000).contains(
            &large
                .steps()
                .iter()
                .map(|it| it.memory_bytes)
                .max()
                .unwrap()
        )
    );
    assert!(
        (1_000_000_000..10_000_000_000)
            .contains(&large.steps().iter().map(|it| it.disk_bytes).sum::<u64>())
    );
}

#[test]
fn a_record_reads_back_and_a_damaged_one_is_refused() {
    for (material, violations) in [("KBBK", Some(3)), ("KNK", None)] {
        let mut report = solve(&Tablebase::default(), material, "4x4").report();
        report.audit_violations = violations;
        let record = report.to_record();
        assert_eq!(record[..8], *b"40WA\x01\0\0\0");
        (report.histogram, report.threads, report.solve_micros) = (Vec::new(), 0, 0);
        assert_eq!(Report::from_record(&record).unwrap(), report);

        for (offset, cause) in [
            (0, "magic"),
            (5, "newer"),
            (72, "damaged"),
            (639, "damaged"),
        ] {
            let mut damaged = record;
            damaged[offset] ^= 1;
            let error = Report::from_record(&damaged).unwrap_err();
            assert!(
                error.is_damage() && error.to_string().contains(cause),
                "{error}"
            );
        }
        assert!(
            Report::from_record(&record[1..])
                .unwrap_err()
                .to_string()
                .contains("639 bytes")
        );
    }
}

#[test]
fn a_round_that_follows_few_cells_reads_words_and_not_whole_sets() {
    for (material, board) in [("KQvKR", "5x5"), ("KRPvKR", "4x4"), ("KPvKP", "3x8")] {
        let totals = Arc::new(Mutex::new(Vec::new()));
        let (seen, wanted) = (totals.clone(), material.parse::<Material>().unwrap());
        let options = Options::default().on_progress(move |progress| {
            let operations = (progress.material == wanted).then_some(progress.operations);
            seen.lock().unwrap().extend(operations);
        });
        solve(&Tablebase::new(options), material, board);
        let totals = totals.lock().unwrap();
        let is_thin = |pair: &&[u64]| !(pair[1] - pair[0]).is_multiple_of(64);
        let (thin, rounds) = (totals.windows(2).filter(is_thin).count(), totals.len());
        assert!(
            (5..rounds - 5).contains(&thin),
            "{material}: {thin} of {rounds}"
        );
    }
}

#[test]
fn operations_are_the_words_that_the_rounds_read() {
    // One round finds no mate. In each of the bishop's ten blocks it reads two sets of 64 words:
    // where the black king steps to, and where it takes the bishop.
    let report = solve(&Tablebase::default(), "KBK", "8x8").report();
    assert_eq!((report.rounds, report.operations), (1, 10 * 2 * 64));
}
