//! Duals and losses of time, against a plain solve of the game with the line barred.

use std::collections::{HashMap, HashSet};

use fourmen_engine::chess::{DualKind, Position, Tablebase, Value, Wdl};

/// A position and the ply at which it is reached, which stops counting after the line's end.
type Visit = (Position, usize);

/// The visits, reached from `starts`, that the winner gets through without a late return.
fn cleared(tables: &Tablebase, line: &[Position], starts: &[Visit]) -> HashSet<Visit> {
    let (mut graph, mut unseen) = (HashMap::new(), starts.to_vec());
    while let Some(visit @ (position, ply)) = unseen.pop() {
        graph.entry(visit).or_insert_with(|| {
            let moves = tables.analyse(&position).unwrap().moves;
            let is_won = |after: &Position| {
                let value = tables.probe(after).unwrap();
                value != Value::Draw && (value > Value::Draw) == (after.turn() == line[0].turn())
            };
            let next = moves.iter().map(|it| it.position).filter(is_won);
            let next = Vec::from_iter(next.map(|it| (it, line.len().min(ply + 1))));
            unseen.extend(&next);
            next
        });
    }
    let mut cleared = HashSet::new();
    loop {
        let is_clear = |((position, ply), next): &(&Visit, &Vec<Visit>)| match line
            .iter()
            .rposition(|other| other == position)
        {
            Some(own_ply) => *ply <= own_ply,
            None if position.turn() == line[0].turn() => next.iter().any(|it| cleared.contains(it)),
            None => next.iter().all(|it| cleared.contains(it)),
        };
        let more = HashSet::from_iter(graph.iter().filter(is_clear).map(|(&visit, _)| visit));
        if more.len() == cleared.len() {
            return cleared;
        }
        cleared = more;
    }
}

/// Up to seven plies in which the winner keeps the win, though not always by the fastest way.
fn line_from(tables: &Tablebase, start: Position, seed: usize) -> Vec<Position> {
    let mut line = vec![start];
    for ply in 0..7 {
        let analysis = tables.analyse(&line[ply]).unwrap();
        let choices = Vec::from_iter(analysis.sound_moves().iter().take(2));
        if choices.is_empty() {
            break;
        }
        line.push(choices[usize::from((seed + ply).is_multiple_of(5)) % choices.len()].position);
    }
    line
}

#[test]
fn each_dual_of_a_win_is_of_the_kind_that_a_plain_solve_gives() {
    let (tables, mut seen) = (Tablebase::default(), HashMap::new());
    for (material, board) in [
        ("KRK", "3x3"),
        ("KPK", "3x4"),
        ("KBNK", "3x3"),
        ("KPvKP", "3x4"),
    ] {
        let table = tables
            .table(material.parse().unwrap(), board.parse().unwrap())
            .unwrap();
        let wins = table.sample(1, |it| {
            it.value.category() == Wdl::Win && it.value.dtm() > 3
        });
        for (seed, start) in wins.take(8).enumerate() {
            let line = line_from(&tables, start, seed);
            let duals = tables.duals(&line, 0, start.turn()).unwrap();
            let visits = duals
                .iter()
                .map(|it| [it.ply + 1, line.len()].map(|ply| (line[it.ply].play(it.mv), ply)));
            let visits = Vec::from_iter(visits);
            let cleared = cleared(&tables, &line, visits.as_flattened());
            for (dual, visits) in duals.iter().zip(visits) {
                let kind = match visits.map(|visit| cleared.contains(&visit)) {
                    [_, true] => DualKind::Independent,
                    [true, false] => DualKind::Transposition,
                    [false, false] => DualKind::TimeLoss,
                };
                assert_eq!(
                    dual.kind, kind,
                    "{} at ply {} of {line:?}",
                    dual.mv, dual.ply
                );
                *seen.entry(kind).or_insert(0) += 1;
            }
        }
    }
    assert_eq!(seen.len(), 3, "{seen:?}");
}
