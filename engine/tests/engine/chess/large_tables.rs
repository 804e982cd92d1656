//! Tables that are too large for memory. Small ones are made to go their way.

use std::fs;
use std::path::Path;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex};

use fourmen_engine::chess::{
    Board, Color, Error, Folder, Generate, Kernel, Material, Metric, Options, Phase, Placements,
    Rule, TableKey, Tablebase,
};
use tempfile::tempdir;

fn ending(material: &str, board: &str) -> (Material, Board) {
    (material.parse().unwrap(), board.parse().unwrap())
}

fn on_disk() -> Options {
    Options::default().always_on_disk()
}

fn entries(dir: &Path) -> usize {
    fs::read_dir(dir).unwrap().count()
}

#[test]
fn a_table_on_disk_has_all_that_one_in_memory_has() {
    let short = Metric::Dtz(Rule::new(6).unwrap());
    for (name, board, metric) in [
        ("KRRvKNN", "3x4", Metric::Dtm),
        ("KRPvKRP", "3x4", short),
        ("KBBvK", "6x6", Metric::Dtm),
        ("KPvKP", "3x8", Metric::Dtm),
    ] {
        let (material, board) = ending(name, board);
        let solve = |options| Tablebase::new(options).solve_in(material, board, metric);
        let [usual, large] = [Options::default(), on_disk()].map(|it| solve(it).unwrap());
        let [mut expected, report] = [usual.report(), large.report()];
        (expected.rounds, expected.operations) = (report.rounds, report.operations);
        expected.solve_micros = report.solve_micros;
        assert_eq!(report, expected);

        let [usual, large] = [usual.table(), large.table()];
        assert_eq!(large.histogram(Color::Black), usual.histogram(Color::Black));
        let sample = |table: &fourmen_engine::chess::Table| table.sample(7, |_| true).nth(40);
        assert_eq!(sample(large), sample(usual));
        let all = Placements::new(material, board).unwrap();
        for position in (0..all.count()).step_by(97).filter_map(|i| all.position(i)) {
            assert_eq!(large.probe(&position), usual.probe(&position));
            assert_eq!(large.probe_dtz(&position), usual.probe_dtz(&position));
        }
    }
}

#[test]
fn every_kernel_writes_the_same_bytes_from_disk_as_from_memory_and_reads_them() {
    let (material, board) = ending("KQNvKRB", "3x3");
    let file = |options: Options| {
        let dir = tempdir().unwrap();
        let tablebase = Tablebase::new(options.dir(dir.path()));
        tablebase.generate(material, board).unwrap();
        let path = Folder::new(dir.path()).path_of(TableKey::new(material, board, Metric::Dtm));
        tablebase.check_file(&path).unwrap();
        assert_eq!(entries(dir.path()), 16);
        fs::read(path).unwrap()
    };
    let usual = file(Options::default().threads(1));
    for (kernel, threads) in Kernel::available().into_iter().zip([2, 7, 3]) {
        assert!(
            file(on_disk().kernel(kernel).threads(threads)) == usual,
            "{kernel}"
        );
    }
}

#[test]
fn scratch_files_go_where_they_are_told_and_have_no_names() {
    let (dir, (material, board)) = (tempdir().unwrap(), ending("KQvKR", "4x4"));
    let solve =
        |scratch: &Path| Tablebase::new(on_disk().scratch_dir(scratch)).solve(material, board);
    let held = solve(dir.path()).unwrap();
    assert_eq!(
        (entries(dir.path()), held.report().deepest_plies.is_some()),
        (0, true)
    );
    let error = solve(&dir.path().join("absent")).unwrap_err().to_string();
    assert!(
        error.contains("cannot make a scratch file in") && error.contains("absent"),
        "{error}"
    );
}

#[test]
fn the_writing_of_a_large_table_is_reported_and_can_be_cancelled() {
    let (dir, (material, board)) = (tempdir().unwrap(), ending("KQvK", "3x3"));
    let (flag, phases) = (
        Arc::<AtomicBool>::default(),
        Arc::new(Mutex::new(Vec::new())),
    );
    let (raised, seen) = (flag.clone(), phases.clone());
    let options = on_disk()
        .dir(dir.path())
        .cancel_flag(flag)
        .on_progress(move |it| {
            if it.material == material {
                seen.lock().unwrap().push(it.phase);
                raised.store(it.phase == Phase::Writing, Ordering::Relaxed);
            }
        });
    let outcome = Tablebase::new(options).generate(material, board);
    assert!(matches!(outcome, Err(Error::Cancelled)), "{outcome:?}");
    phases.lock().unwrap().dedup();
    assert_eq!(
        *phases.lock().unwrap(),
        [Phase::Solving, Phase::Fingerprinting, Phase::Writing]
    );
    // Only the bare kings' table: no draft is left.
    assert_eq!(entries(dir.path()), 1);
}

#[test]
fn every_ending_of_six_men_is_planned_within_8_gb() {
    let dir = tempdir().unwrap();
    let tablebase = Tablebase::new(Options::default().dir(dir.path()));
    // These lead to all the others.
    for name in ["KPPPPvK", "KPPPvKP", "KPPvKPP"] {
        let (material, board) = ending(name, "8x8");
        for plan in [
            tablebase.plan(material, board),
            tablebase.plan_in(material, board, Metric::Dtz(Rule::FIFTY_MOVES)),
            tablebase.plan_syzygy(material),
        ] {
            for step in plan.unwrap().steps() {
                // The process itself takes up to 25 MB more.
                assert!(step.memory_bytes <= 7_975_000_000, "{step:?}");
            }
        }
    }
}

#[test]
fn a_probe_starts_six_men_only_on_a_tiny_board() {
    let dir = tempdir().unwrap();
    let tablebase = Tablebase::new(Options::default().dir(dir.path()));
    // Even if all that it needs is there, as files with these names seem to be.
    let (material, board) = ending("KNNNNvK", "8x8");
    fs::write(
        Folder::new(dir.path()).path_of(TableKey::new(
            "KNNNvK".parse().unwrap(),
            board,
            Metric::Dtm,
        )),
        "",
    )
    .unwrap();
    let plan = tablebase.plan(material, board).unwrap();
    assert_eq!((plan.steps().len(), plan.is_small()), (1, false));
    let refusal = tablebase.probe(&"7k/8/8/8/8/8/8/KNNNN3 w".parse().unwrap());
    assert!(matches!(refusal, Err(Error::MissingTable(_))));

    let position = "3k/4/NN2/KNN1 w".parse().unwrap();
    let value = tablebase.probe(&position).unwrap();
    let stored = Tablebase::new(Options::default().dir(dir.path()).generate(Generate::Never));
    assert_eq!(stored.probe(&position).unwrap(), value);
}

#[test]
fn a_job_that_cannot_fit_on_the_disk_is_refused_with_its_need() {
    let dir = tempdir().unwrap();
    let tablebase = Tablebase::new(Options::default().dir(dir.path().join("new/tables")));
    let (material, board) = ending("KQvK", "3x3");
    let mut steps = tablebase.plan(material, board).unwrap().steps();
    tablebase.check_disk(&steps).unwrap();
    steps[0].disk_bytes = 1 << 60;
    let stored = tablebase.check_disk(&steps).unwrap_err().to_string();
    (steps[0].disk_bytes, steps[1].scratch_bytes) = (0, 1 << 60);
    for error in [
        stored,
        tablebase.check_disk(&steps).unwrap_err().to_string(),
    ] {
        assert!(
            error.contains("needs about 1152921504607 MB") && error.contains("tables"),
            "{error}"
        );
    }
    assert_eq!(entries(dir.path()), 0);
}
