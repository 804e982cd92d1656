//! One position for each set of those that are really the same.

use std::collections::HashSet;

use fourmen_rules::{Color, Material, Position};

use super::filter::Filter;

pub struct Mirrors<'a> {
    filter: &'a Filter,
    /// Whether every image of a position that passes comes too, so that a rule can pick one of them.
    sees_all: bool,
    /// Both sides have the same men, so that swapping the colours mirrors a position too.
    is_even: bool,
    /// What stands for the positions given so far, or with all images in sight just for the zugzwangs.
    given: HashSet<Position>,
}

impl<'a> Mirrors<'a> {
    /// For all the positions of an `ending`, or without one for any that may come.
    pub fn new(filter: &'a Filter, ending: Option<Material>) -> Self {
        Mirrors {
            filter,
            sees_all: ending.is_some() && filter.places.is_empty(),
            is_even: ending.is_some_and(|it| it.flipped() == it),
            given: HashSet::new(),
        }
    }

    /// Where the side to move makes no difference, it is White.
    pub fn may_stand_for_all(&self, position: &Position) -> bool {
        let filter = self.filter;
        let is_turn_free = self.is_even && filter.turn.is_none()
            || filter.zugzwang && !filter.depends_on_the_turn();
        !filter.no_mirrors
            || !self.sees_all
            || (!is_turn_free || position.turn() == Color::White)
                && position.canonical() == *position
    }

    /// Whether a position that passed every filter has not been given in another form.
    pub fn is_first(&mut self, position: &Position) -> bool {
        let filter = self.filter;
        if !filter.no_mirrors || self.sees_all && !filter.zugzwang {
            return true;
        }
        let is_first = self.given.insert(representative(position));
        let passed = position.passed().filter(|_| filter.zugzwang);
        self.given.extend(passed.map(|it| representative(&it)));
        is_first
    }
}

/// The same for all the mirror images of a position, with the colours swapped or not.
pub fn representative(position: &Position) -> Position {
    match position.turn() {
        Color::White => position.canonical(),
        Color::Black => position.flipped().canonical(),
    }
}
