//! Exact values in a game where some positions have come twice, and so draw if they come again.
//!
//! Those that have come once do not matter: a winner's best play meets no position twice.
//!
//! The table is repaired backwards from the barred positions, the nearest to the end first, so only
//! values that change are touched. One that was too near is taken back, and settled again when its
//! new distance comes up. The method is Ramalingam and Reps's, for shortest paths.

use std::collections::BTreeMap;

use fourmen_rules::{Color, Error, Metric, Plies, Position, Value};
use rustc_hash::FxHashMap;

use super::{Tablebase, best_move};

/// What the distances of a repair count.
#[derive(Clone, Copy, Default, PartialEq)]
pub(crate) struct Scale {
    pub metric: Metric,
    /// If there is one, its distances are rounded up to even numbers, and the other side's to odd ones.
    /// Each is then still one more than that after the best move.
    pub even: Option<Color>,
}

impl Scale {
    pub fn exact(metric: Metric) -> Scale {
        Scale { metric, even: None }
    }

    pub fn round(self, turn: Color, value: Value) -> Value {
        let is_off = |plies: u16| {
            self.even
                .is_some_and(|it| (it == turn) != plies.is_multiple_of(2))
        };
        value.map(|Plies(plies)| Plies(plies + u16::from(is_off(plies))))
    }
}

/// A repair as far as it has come.
#[derive(Default)]
pub(super) struct Repair {
    scale: Scale,
    barred: Vec<Position>,
    changed: FxHashMap<Position, Value>,
    /// The positions that may be wrong, by the least distance at which that can matter.
    agenda: BTreeMap<Plies, Vec<Position>>,
}

impl Tablebase {
    /// The value of a position by its moves, if the `barred` positions are drawn.
    pub(crate) fn distance_barring(
        &self,
        position: &Position,
        barred: &[Position],
        scale: Scale,
        table: Table,
    ) -> Result<Value, Error> {
        let metric = scale.metric;
        let (mut repair, mut may_grow) = (self.repairs.take(metric), self.guard(position, metric));
        if repair.barred != barred || repair.scale != scale {
            let agenda = BTreeMap::from([(Plies(0), barred.to_vec())]);
            repair = Repair {
                scale,
                barred: barred.to_vec(),
                agenda,
                ..Repair::default()
            };
        }
        loop {
            let value = match barred.contains(position) {
                true => repair.by_moves(position, table)?,
                false => repair.value(position, table)?,
            };
            let matters = |due: &Plies| value.plies().is_none_or(|plies| *due <= plies);
            let Some(entry) = repair.agenda.first_entry().filter(|it| matters(it.key())) else {
                self.repairs.put(metric, repair);
                return Ok(value);
            };
            let (due, positions) = entry.remove_entry();
            for it in positions {
                repair.revise(it, due, table)?;
            }
            may_grow(repair.changed.len())?;
        }
    }
}

pub(super) type Table<'a> = &'a dyn Fn(&Position) -> Result<Value, Error>;

impl Repair {
    fn value(&self, position: &Position, table: Table) -> Result<Value, Error> {
        (self.changed.get(position)).map_or_else(|| table(position), |&value| Ok(value))
    }

    fn by_moves(&self, position: &Position, table: Table) -> Result<Value, Error> {
        let best = best_move(position, self.scale.metric, |it| self.value(it, table))?;
        Ok(self.scale.round(position.turn(), best))
    }

    fn revise(&mut self, position: Position, due: Plies, table: Table) -> Result<(), Error> {
        let old = self.value(&position, table)?;
        let new = match self.barred.contains(&position) {
            true => Value::Draw,
            false => self.by_moves(&position, table)?,
        };
        let nearer = [old, new].into_iter().filter_map(Value::plies).min();
        let Some(nearer) = nearer.filter(|_| old != new) else {
            return Ok(());
        };
        let is_taken_back = old.plies() == Some(nearer);
        if nearer > due || is_taken_back {
            self.agenda.entry(nearer).or_default().push(position);
        }
        if nearer > due {
            return Ok(());
        }
        self.changed
            .insert(position, if is_taken_back { Value::Draw } else { new });
        for before in position.predecessors() {
            let due = match self.value(&before, table)?.plies() {
                Some(plies) if plies > nearer && is_taken_back => plies,
                Some(plies) if plies > nearer => nearer,
                None if !is_taken_back && self.changed.contains_key(&before) => nearer,
                _ => continue,
            };
            self.agenda.entry(due).or_default().push(before);
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use fourmen_rules::{Placements, Rule, shuffled};

    use super::*;

    /// Every position by its moves, again and again, from the mates and the captures.
    fn solved_again(
        all: &[Position],
        barred: &[Position],
        scale: Scale,
        table: Table,
    ) -> Vec<Value> {
        let mut values = FxHashMap::from_iter(all.iter().map(|&it| (it, Value::Draw)));
        loop {
            let value = |it: &Position| values.get(it).map_or_else(|| table(it), |&it| Ok(it));
            let by_moves = |it: &Position| match it.is_stalemate() {
                true => Value::Draw,
                false => scale.round(it.turn(), best_move(it, scale.metric, value).unwrap()),
            };
            let found = Vec::from_iter(all.iter().map(by_moves));
            let open = all.iter().zip(&found).filter(|it| !barred.contains(it.0));
            if !open.fold(false, |is_new, (&at, &it)| {
                is_new | (values.insert(at, it) != Some(it))
            }) {
                return found;
            }
        }
    }

    #[test]
    fn a_repair_gives_the_values_of_a_whole_solve_with_the_positions_barred() {
        let (tablebase, metric) = (Tablebase::default(), Metric::Dtz(Rule::FIFTY_MOVES));
        let even = Scale {
            metric,
            even: Some(Color::White),
        };
        assert_eq!(
            even.round(Color::White, Value::Win(Plies(3))),
            Value::Win(Plies(4))
        );
        for (material, board, seeds) in
            [("KRvK", "3x4", 12), ("KRvKN", "3x3", 6), ("KRvK", "4x4", 2)]
        {
            let placements =
                Placements::new(material.parse().unwrap(), board.parse().unwrap()).unwrap();
            let mut all =
                Vec::from_iter((0..placements.count()).filter_map(|it| placements.position(it)));
            all.sort_by_cached_key(|it| tablebase.probe_in(it, metric).unwrap().plies());
            for (seed, scale) in (0..seeds).flat_map(|it| [(it, Scale::exact(metric)), (it, even)])
            {
                let table =
                    |it: &Position| Ok(scale.round(it.turn(), tablebase.probe_in(it, metric)?));
                let chosen = shuffled(all.len() as u64, seed).take(all.len() / 16);
                let barred = Vec::from_iter(chosen.map(|it| all[it as usize]));
                for (position, value) in all.iter().zip(solved_again(&all, &barred, scale, &table))
                {
                    if position.can_move() {
                        let found = tablebase.distance_barring(position, &barred, scale, &table);
                        assert_eq!(found.unwrap(), value, "{position}, seed {seed}");
                    }
                }
            }
        }
    }
}
