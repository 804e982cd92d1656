//! Distances of 253 plies and more, which are too long for a byte.
//!
//! The first real one is in KPPvKP on 8x8. Here small endings get there because every mate in
//! their sub-tables is put off.

use fourmen_engine::chess::{
    Board, Color, Folder, Generate, Material, Metric, Options, Placements, Plies, Position, Table,
    TableKey, Tablebase, Value,
};
use sha2::{Digest, Sha256};

/// Even, so that the winner stays the same, and such that distances fall on both sides of 253.
const DELAY: u16 = 246;

fn delayed(value: Value) -> Value {
    match value {
        Value::Win(Plies(plies)) => Value::Win(Plies(plies + DELAY)),
        Value::Draw => Value::Draw,
        Value::Loss(Plies(plies)) => Value::Loss(Plies(plies + DELAY)),
    }
}

fn board() -> Board {
    "5x5".parse().unwrap()
}

/// In the order of the stream; `None` where a placement is invalid.
fn positions(material: Material) -> impl Iterator<Item = Option<Position>> {
    let placements = Placements::new(material, board()).unwrap();
    (0..placements.count()).map(move |index| placements.position(index))
}

fn with_slow_mates(options: Options) -> Tablebase {
    let (plain, slow) = (Tablebase::default(), Tablebase::new(options));
    for material in ["KQvK", "KRvK"].map(|name| name.parse().unwrap()) {
        let mut table = plain.solve(material, board()).unwrap().into_table();
        for (index, position) in (0..).zip(positions(material)) {
            if let Some(position) = position {
                table.plant(index, Some(delayed(plain.probe(&position).unwrap())));
            }
        }
        slow.plant_table(table);
    }
    slow
}

/// The stream of these values as the rules spell it, and its fingerprint.
fn spelled_out(values: &[Option<Value>]) -> (Vec<u8>, [u8; 32]) {
    let spell = |value: &Option<Value>| match value.map(Value::plies) {
        None => vec![0],
        Some(None) => vec![1],
        Some(Some(Plies(plies @ ..253))) => vec![plies as u8 + 2],
        Some(Some(Plies(plies))) => vec![255, plies as u8, (plies >> 8) as u8],
    };
    let leaves = values.chunks(values.len() / (2 * board().area()));
    let leaves = Vec::from_iter(leaves.map(|leaf| Vec::from_iter(leaf.iter().flat_map(spell))));
    let digests = Vec::from_iter(leaves.iter().map(Sha256::digest));
    (leaves.concat(), Sha256::digest(digests.concat()).into())
}

#[track_caller]
fn assert_stream(table: &Table, values: &[Option<Value>]) {
    for plies in [252, 253, 254, 257] {
        let is_there = |value: &Value| value.plies() == Some(Plies(plies));
        assert!(values.iter().flatten().any(is_there), "none at {plies}");
    }
    let (expected, fingerprint) = spelled_out(values);
    let mut stream = Vec::new();
    table.write_stream(&mut stream).unwrap();
    assert!(stream == expected, "the streams differ");
    assert_eq!(table.fingerprint().0, fingerprint);
}

/// A lone pawn mates only after it promotes, so every distance grows by the delay.
#[test]
fn long_distances_are_solved_probed_and_streamed() {
    let (material, plain) = ("KPvK".parse().unwrap(), Tablebase::default());
    let slow = with_slow_mates(Options::default());
    let solution = slow.solve(material, board()).unwrap();
    let mut values = Vec::new();
    for position in positions(material) {
        let expected = position.map(|at| delayed(plain.probe(&at).unwrap()));
        assert_eq!(
            position.and_then(|at| solution.table().probe(&at)),
            expected
        );
        values.push(expected);
    }
    assert_stream(solution.table(), &values);
    let array = slow.array(material, board(), Metric::Dtm).unwrap();
    let signed = array.codes().iter().map(|&code| array.signed(code));
    assert!(signed.eq(values.iter().map(|it| it.map(Value::dtm))));

    let (report, plain) = (solution.report(), plain.solve(material, board()).unwrap());
    assert_eq!(report.histogram[DELAY.into()..], plain.report().histogram);
    assert_eq!(report.deepest_fen, plain.report().deepest_fen);
}

/// Black's promotions lead to tables that have the colours the other way round.
#[test]
fn long_wins_for_both_sides_pass_the_audit_and_survive_the_disk() {
    let (material, dir) = ("KPvKP".parse().unwrap(), tempfile::tempdir().unwrap());
    let slow = with_slow_mates(Options::default().dir(dir.path()));
    let table = slow.solve(material, board()).unwrap().into_table();
    assert_eq!(slow.audit(&table).unwrap(), 0);
    let report = slow.solve(material, board()).unwrap().report();
    for options in [Options::smallest_parts, Options::always_on_disk] {
        let packed = with_slow_mates(options(Options::default())).solve(material, board());
        let (deepest, packed) = (
            packed.as_ref().unwrap().report().deepest_fen,
            packed.unwrap().into_table(),
        );
        assert_eq!(
            (packed.fingerprint(), &deepest),
            (table.fingerprint(), &report.deepest_fen)
        );
        assert_eq!(
            packed.histogram(Color::White),
            table.histogram(Color::White)
        );
        for position in positions(material).flatten().step_by(11) {
            assert_eq!(
                packed.probe(&position),
                table.probe(&position),
                "{position}"
            );
        }
    }

    slow.generate(material, board()).unwrap();
    let folder = Folder::new(dir.path());
    let checked = folder
        .check(&folder.path_of(TableKey::new(material, board(), Metric::Dtm)))
        .unwrap();
    assert_eq!(checked.fingerprint, table.fingerprint());

    let stored = Tablebase::new(Options::default().dir(dir.path()).generate(Generate::Never));
    let probe = |position: Option<Position>| position.map(|at| stored.probe(&at).unwrap());
    assert_stream(&table, &Vec::from_iter(positions(material).map(probe)));
    let from_stored_sub_tables = stored.solve(material, board()).unwrap().into_table();
    assert_eq!(from_stored_sub_tables.fingerprint(), table.fingerprint());
}

/// Without pawns the whole table is one stage, whose distances go through the journal.
#[test]
fn long_distances_come_back_from_the_journal() {
    let material = "KQvKR".parse().unwrap();
    let [usual, large] = [Options::default(), Options::default().always_on_disk()].map(|options| {
        with_slow_mates(options)
            .solve(material, board())
            .unwrap()
            .report()
    });
    assert!(usual.deepest_plies > Some(253));
    assert_eq!(
        (large.fingerprint, large.deepest_fen),
        (usual.fingerprint, usual.deepest_fen)
    );
}
