//! What a position asks of its stored value, as a byte.

use std::borrow::Cow;
use std::ops::Range;

use fourmen_rules::Error;

/// Those of a section, in order.
pub trait Wishes: Sync {
    fn len(&self) -> usize;

    fn read(&self, range: Range<usize>) -> Result<Cow<'_, [u8]>, Error>;
}

/// Any value will do.
pub const ANY: u8 = 0;

/// The values of a section, which count from 0. After [`ANY`] comes a wish for each of them, then,
/// if there are `ceilings`, one for each value or any lower, and last the end, which none meets.
#[derive(Clone, Copy)]
pub struct Alphabet {
    pub values: u8,
    pub ceilings: bool,
}

impl Alphabet {
    #[inline(always)]
    pub const fn exactly(value: u8) -> u8 {
        1 + value
    }

    #[inline(always)]
    pub const fn at_most(self, value: u8) -> u8 {
        1 + self.values + value
    }

    /// The highest ceiling, which is as open as [`ANY`]; that itself if there are none.
    #[inline(always)]
    pub(super) fn also_open(self) -> u8 {
        if self.ceilings {
            self.at_most(self.values - 1)
        } else {
            ANY
        }
    }

    #[inline(always)]
    pub(super) fn end(self) -> u8 {
        1 + self.values * (1 + u8::from(self.ceilings))
    }

    /// The wishes that a value meets.
    pub(super) fn met_by(self, value: u8) -> impl Iterator<Item = u8> {
        let ceilings = (value..self.values).filter(move |_| self.ceilings);
        let ceilings = ceilings.map(move |ceiling| self.at_most(ceiling));
        [ANY, Alphabet::exactly(value)].into_iter().chain(ceilings)
    }
}
