//! The audit, on tables with planted faults.

use fourmen_engine::chess::{Options, Placements, Plies, Table, Tablebase, Value};

fn solved(options: Options) -> Table {
    let solution = Tablebase::new(options).solve("KRvK".parse().unwrap(), "4x4".parse().unwrap());
    solution.unwrap().into_table()
}

fn violations(table: &Table) -> u64 {
    Tablebase::default().audit(table).unwrap()
}

#[test]
fn one_wrong_distance_is_a_violation() {
    let mut table = solved(Options::default());
    assert_eq!(violations(&table), 0);
    let all = Placements::new(table.material(), table.board()).unwrap();
    let value = |index| all.position(index).and_then(|it| table.probe(&it));
    let mate_in_one = (0..all.count()).find(|&index| value(index) == Some(Value::Win(Plies(1))));
    assert!(table.plant(mate_in_one.unwrap(), Some(Value::Win(Plies(3)))));
    assert!(violations(&table) > 0);
}

#[test]
fn cells_lost_between_segments_are_violations() {
    let in_segments = || Options::default().segments(8);
    assert_eq!(violations(&solved(in_segments())), 0);
    assert!(violations(&solved(in_segments().plant_segment_fault())) > 0);
}
