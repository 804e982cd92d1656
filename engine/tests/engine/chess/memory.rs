//! The memory budget: what is refused, what is evicted, and what must stay.

use std::sync::{Arc, Mutex};

use fourmen_engine::chess::{
    Board, Error, Folder, Material, Metric, Options, Placements, Position, TableKey, Tablebase,
};

fn ending(material: &str, board: &str) -> (Material, Board) {
    (material.parse().unwrap(), board.parse().unwrap())
}

/// A tablebase, and how often it has solved an ending.
fn counting(options: Options, counted: Material) -> (Tablebase, impl Fn() -> usize) {
    let solves = Arc::new(Mutex::new(0));
    let counter = solves.clone();
    let options = options.on_progress(move |it| {
        *counter.lock().unwrap() += usize::from(it.rounds == 1 && it.material == counted);
    });
    (Tablebase::new(options), move || *solves.lock().unwrap())
}

fn fill(tablebase: &Tablebase) {
    for material in Material::with_men(4).filter(|it| !it.has_pawns()) {
        tablebase.table(material, "5x5".parse().unwrap()).unwrap();
    }
}

#[test]
fn a_job_is_refused_well_below_its_real_need_and_let_through_just_above() {
    let dir = tempfile::tempdir().unwrap();
    // The peaks of `fourmen generate`, as the system reports them.
    for (material, peak) in [("KRBvKR", 345_000_000), ("KRPvKR", 450_000_000)] {
        let fits = |limit| {
            let tablebase = Tablebase::new(Options::default().dir(dir.path()).memory_limit(limit));
            let plan = tablebase.plan(material.parse().unwrap(), Board::STANDARD);
            tablebase.check_memory(&plan.unwrap())
        };
        assert!(
            matches!(fits(peak - peak / 20), Err(Error::NotEnoughMemory { .. })),
            "{material}"
        );
        fits(peak + peak / 9).unwrap();
    }
}

#[test]
fn a_table_is_evicted_only_when_room_is_short_and_nobody_holds_it() {
    let (material, board) = ending("KQvKR", "5x4");
    for (limit, is_held, expected) in [
        (1 << 30, false, 1),
        (12 << 20, false, 2),
        (12 << 20, true, 1),
    ] {
        let (tablebase, solves) = counting(Options::default().memory_limit(limit), material);
        let first = tablebase.table(material, board).unwrap();
        let fingerprint = first.fingerprint();
        let _held = is_held.then_some(first);
        fill(&tablebase);
        let others = solves();
        assert_eq!(
            tablebase.table(material, board).unwrap().fingerprint(),
            fingerprint
        );
        assert_eq!(1 + solves() - others, expected, "{limit} {is_held}");
    }
}

#[test]
fn chunks_are_kept_while_there_is_room_and_answer_alike_when_there_is_none() {
    let (dir, (material, board)) = (tempfile::tempdir().unwrap(), ending("KRvKN", "6x5"));
    let options = Options::default().dir(dir.path());
    Tablebase::new(options.clone())
        .generate(material, board)
        .unwrap();
    let (roomy, cramped) = (
        Tablebase::new(options.clone()),
        Tablebase::new(options.memory_limit(1_200_000)),
    );
    let placements = Placements::new(material, board).unwrap();
    let positions = (0..placements.count())
        .step_by(4001)
        .filter_map(|i| placements.position(i));
    let positions = Vec::from_iter(positions);
    let probe_all = |tablebase: &Tablebase| -> Result<Vec<_>, Error> {
        positions
            .iter()
            .map(|it: &Position| tablebase.probe(it))
            .collect()
    };
    let expected = probe_all(&Tablebase::default()).unwrap();
    assert_eq!(probe_all(&roomy).unwrap(), expected);
    assert_eq!(probe_all(&cramped).unwrap(), expected);

    std::fs::remove_file(Folder::new(dir.path()).path_of(TableKey::new(
        material,
        board,
        Metric::Dtm,
    )))
    .unwrap();
    assert_eq!(probe_all(&roomy).unwrap(), expected);
    assert!(probe_all(&cramped).is_err());
}

#[test]
fn a_stored_table_that_does_not_fit_is_refused_whole_but_probed() {
    let (dir, (material, board)) = (tempfile::tempdir().unwrap(), ending("KRvKN", "6x5"));
    let options = Options::default().dir(dir.path());
    Tablebase::new(options.clone())
        .generate(material, board)
        .unwrap();
    let tablebase = Tablebase::new(options.memory_limit(1_000_000));
    let file = Folder::new(dir.path()).path_of(TableKey::new(material, board, Metric::Dtm));
    for refusal in [
        tablebase.check_file(&file).unwrap_err(),
        tablebase.table(material, board).unwrap_err(),
    ] {
        assert!(
            refusal.to_string().contains("KRvKN on 6x5 needs about"),
            "{refusal}"
        );
    }
    tablebase
        .probe(&"k5/1n4/6/6/KR4 w".parse().unwrap())
        .unwrap();
}

#[test]
fn a_table_that_a_small_budget_lets_be_solved_is_solved_once() {
    let position: Position = "1k3/1r3/5/5/2Q1K w".parse().unwrap();
    let options = Options::default().threads(1).memory_limit(6_000_000);
    let (tablebase, solves) = counting(options, position.material());
    for _ in 0..3 {
        tablebase.probe(&position).unwrap();
    }
    assert_eq!(solves(), 1);
}
