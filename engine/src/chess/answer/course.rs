//! A line of play, indexed so that no question about it takes longer as it grows.

use fourmen_rules::{Color, Plies, Position, Role, Value};
use rustc_hash::FxHashMap;

use super::outlook::Outlook;

#[derive(Default)]
pub struct Course {
    positions: Vec<Position>,
    /// Where each position stands, in ascending order.
    plies: FxHashMap<Position, Vec<usize>>,
    /// The first ply of each run of positions that the same others [may lead to](may_lead_to). Only a
    /// capture or a pawn's move starts one, so they are few.
    stages: Vec<usize>,
    /// For each ply, the nearest mate of its stage so far.
    nearest: Vec<Option<Plies>>,
    /// The plies that are won or lost.
    decided: Vec<usize>,
}

impl Course {
    pub fn positions(&self) -> &[Position] {
        &self.positions
    }

    pub fn push(&mut self, position: Position, value: &Outlook) {
        // One that is not measured may be as near as any.
        let distance =
            (value.mate != Some(Value::Draw)).then(|| value.depth(&position).unwrap_or(Plies(0)));
        let ply = self.positions.len();
        let is_alike =
            |last: &Position| may_lead_to(last, &position) && may_lead_to(&position, last);
        let so_far = match self.positions.last().is_some_and(is_alike) {
            true => self.nearest[ply - 1],
            false => {
                self.stages.push(ply);
                None
            }
        };
        self.nearest.push(so_far.into_iter().chain(distance).min());
        self.decided.extend(distance.map(|_| ply));
        self.plies.entry(position).or_default().push(ply);
        self.positions.push(position);
    }

    #[cfg(feature = "readers")]
    pub fn truncate(&mut self, length: usize) {
        for position in self.positions.drain(length..) {
            self.plies.entry(position).or_default().pop();
        }
        self.nearest.truncate(length);
        for plies in [&mut self.stages, &mut self.decided] {
            plies.truncate(plies.partition_point(|&ply| ply < length));
        }
    }

    /// In ascending order.
    pub fn plies_of(&self, position: &Position) -> &[usize] {
        self.plies.get(position).map_or(&[], Vec::as_slice)
    }

    pub fn last_decided(&self) -> Option<usize> {
        self.decided.last().copied()
    }

    /// Whether play from `position` may meet one of its positions that is nearer to mate than `distance`.
    pub fn may_be_met_within(&self, position: &Position, distance: Plies) -> bool {
        self.stage_ends().any(|end| {
            self.nearest[end].is_some_and(|it| it < distance)
                && may_lead_to(position, &self.positions[end])
        })
    }

    /// Whether it may meet one from the ply `first` on.
    pub fn may_be_met_from(&self, position: &Position, first: usize) -> bool {
        (self.stage_ends()).any(|end| end >= first && may_lead_to(position, &self.positions[end]))
    }

    fn stage_ends(&self) -> impl Iterator<Item = usize> {
        let next_starts = self.stages.iter().copied().chain([self.positions.len()]);
        next_starts.skip(1).map(|start| start - 1)
    }
}

/// False only if no play leads from the one to the other: men do not come back, nor pawns go back.
fn may_lead_to(from: &Position, to: &Position) -> bool {
    Color::ALL.into_iter().all(|color| {
        let count = |position: &Position, role: Role| position.set_of(role.of(color)).count_ones();
        let gained = |role| count(to, role).saturating_sub(count(from, role));
        let promotions: u32 = Role::PROMOTIONS.into_iter().map(gained).sum();
        let start = |position: &Position| {
            let pawns = position.set_of(Role::Pawn.of(color));
            match color {
                Color::White => pawns.trailing_zeros() / 8,
                Color::Black => pawns.leading_zeros() / 8,
            }
        };
        count(to, Role::Pawn) + promotions <= count(from, Role::Pawn) && start(from) <= start(to)
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    const PAWNS: &str = "k7/7p/8/8/8/8/6P1/K7 w";
    const STEPPED: &str = "k7/7p/8/8/8/6P1/8/K7 w";

    fn at(fen: &str) -> Position {
        fen.parse().unwrap()
    }

    #[test]
    fn men_do_not_come_back_nor_pawns_go_back() {
        for (to, is_ahead, is_behind) in [
            ("1k6/7p/8/8/8/8/6P1/1K6 b", true, true),
            ("k7/6p1/8/8/8/8/1P6/K7 w", true, true),
            (STEPPED, true, false),
            ("k7/8/7p/8/8/8/6P1/K7 w", true, false),
            ("k7/7p/8/8/8/8/6R1/K7 w", true, false),
            ("k7/8/8/8/8/8/6P1/K7 w", true, false),
            ("k7/7p/8/8/8/8/6PR/K7 w", false, true),
            ("k7/7p/8/8/8/8/6RR/K7 w", false, false),
        ] {
            let both = (
                may_lead_to(&at(PAWNS), &at(to)),
                may_lead_to(&at(to), &at(PAWNS)),
            );
            assert_eq!(both, (is_ahead, is_behind), "{to}");
        }
    }

    #[cfg(feature = "readers")]
    #[test]
    fn only_the_stages_that_lie_ahead_may_be_met() {
        let (mut course, [pawns, stepped]) = (Course::default(), [PAWNS, STEPPED].map(at));
        for (position, plies) in [(pawns, 5), (pawns, 9), (stepped, 7), (stepped, 3)] {
            course.push(position, &Outlook::of_mate(Value::Win(Plies(plies))));
        }
        course.truncate(3);
        assert_eq!(
            (course.last_decided(), course.plies_of(&stepped)),
            (Some(2), &[2][..])
        );
        let is_met = |it| [5, 6, 7, 8].map(|plies| course.may_be_met_within(it, Plies(plies)));
        assert_eq!(is_met(&pawns), [false, true, true, true]);
        assert_eq!(is_met(&stepped), [false, false, false, true]);
        assert!(course.may_be_met_from(&stepped, 2) && !course.may_be_met_from(&pawns, 3));
        course.truncate(2);
        assert!(course.last_decided() == Some(1) && !course.may_be_met_from(&stepped, 0));
    }
}
