//! One of something for each side.

use std::ops::{Index, IndexMut};

use super::piece::Color;

/// White's, then Black's; indexed by [`Color`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[doc(hidden)]
pub struct ByColor<T>(pub [T; 2]);

impl<T> ByColor<T> {
    pub const fn new(white: T, black: T) -> Self {
        ByColor([white, black])
    }

    pub fn from_fn(make: impl FnMut(Color) -> T) -> Self {
        ByColor(Color::ALL.map(make))
    }

    pub fn try_from_fn<E>(mut make: impl FnMut(Color) -> Result<T, E>) -> Result<Self, E> {
        Ok(ByColor([make(Color::White)?, make(Color::Black)?]))
    }

    pub fn map<U>(self, change: impl FnMut(T) -> U) -> ByColor<U> {
        ByColor(self.0.map(change))
    }

    /// That of `color`, and then the other.
    pub fn split_mut(&mut self, color: Color) -> (&mut T, &mut T) {
        let [white, black] = &mut self.0;
        match color {
            Color::White => (white, black),
            Color::Black => (black, white),
        }
    }
}

impl<T> Index<Color> for ByColor<T> {
    type Output = T;

    #[inline(always)]
    fn index(&self, color: Color) -> &T {
        &self.0[color as usize]
    }
}

impl<T> IndexMut<Color> for ByColor<T> {
    #[inline(always)]
    fn index_mut(&mut self, color: Color) -> &mut T {
        &mut self.0[color as usize]
    }
}
