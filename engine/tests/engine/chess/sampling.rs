//! Samples of a table, and tables in the packed form.

use std::collections::HashSet;

use fourmen_engine::chess::{Options, Placements, Position, Table, Tablebase};

fn solved(options: Options, material: &str, board: &str) -> Table {
    let solution = Tablebase::new(options).solve(material.parse().unwrap(), board.parse().unwrap());
    solution.unwrap().into_table()
}

fn positions(table: &Table) -> impl Iterator<Item = Position> {
    let placements = Placements::new(table.material(), table.board()).unwrap();
    (0..placements.count()).filter_map(move |index| placements.position(index))
}

#[test]
fn a_sample_of_several_batches_has_every_position_once() {
    let table = solved(Options::default(), "KRvKP", "4x5");
    let sample = Vec::from_iter(table.sample(3, |_| true));
    let all: HashSet<_> = positions(&table).collect();
    assert!(all.len() > 70_000 && sample.len() == all.len());
    assert!(HashSet::from_iter(sample) == all);
}

#[test]
fn every_position_comes_first_about_equally_often() {
    let table = solved(Options::default().threads(1), "KvK", "3x3");
    let all = Vec::from_iter(positions(&table));
    let mut times = vec![0; all.len()];
    for seed in 0..all.len() as u64 * 12 {
        for first in table.sample(seed, |_| true).take(8) {
            times[all.iter().position(|&it| it == first).unwrap()] += 1;
        }
    }
    assert!(times.iter().all(|it| (60..135).contains(it)), "{times:?}");
}

#[test]
fn a_packed_table_is_probed_streamed_and_sampled_as_a_plain_one() {
    let plain = solved(Options::default(), "KRvKP", "5x4");
    let packed = solved(Options::default().smallest_parts(), "KRvKP", "5x4");
    assert!(positions(&plain).all(|it| packed.probe(&it) == plain.probe(&it)));
    let seen = |table: &Table| {
        let mut stream = Vec::new();
        table.write_stream(&mut stream).unwrap();
        (
            stream,
            Vec::from_iter(table.sample(1, |it| it.is_mutual_zugzwang())),
        )
    };
    assert!(seen(&packed) == seen(&plain) && !seen(&plain).1.is_empty());
}
