//! One position for each set of those that are really the same.

use std::collections::HashSet;

use fourmen_rules::{Color, Material, Position};

use super::filter::Filter;

pub struct Mirrors<'a> {
    filter: &'a Filter,
    /// Both sides have the same men, so that swapping the colours mirrors a position too.
    is_even: bool,
    /// The other forms of the zugzwangs given so far. No ending has many.
    twins: HashSet<Position>,
}

impl<'a> Mirrors<'a> {
    pub fn new(filter: &'a Filter, material: Material) -> Self {
        Mirrors {
            filter,
            is_even: material.flipped() == material,
            twins: HashSet::new(),
        }
    }

    /// Where the side to move makes no difference, it is White.
    pub fn may_stand_for_all(&self, position: &Position) -> bool {
        let filter = self.filter;
        let is_turn_free = self.is_even && filter.turn.is_none()
            || filter.zugzwang && !filter.depends_on_the_turn();
        !filter.no_mirrors
            || (!is_turn_free || position.turn() == Color::White)
                && position.canonical() == *position
    }

    /// Whether a position that passed every filter is not a zugzwang that has been given before.
    pub fn is_first(&mut self, position: &Position) -> bool {
        if self.filter.no_mirrors && self.filter.zugzwang {
            if self.twins.contains(position) {
                return false;
            }
            let passed = position.passed().into_iter();
            (self.twins).extend(passed.flat_map(|it| [it.canonical(), it.flipped().canonical()]));
        }
        true
    }
}
