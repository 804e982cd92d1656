//! A line of 64 bytes in vector registers.

use std::ops::{Add, BitAnd, Sub};

use bytemuck::cast;

use super::lanes::{ByteOp, Lanes};

/// `+` and `-` wrap round. A *mask* has 255 where something holds, and 0 elsewhere.
#[derive(Clone, Copy)]
pub struct Bytes<V>(V);

impl<V: Lanes> Bytes<V> {
    #[inline(always)]
    pub fn load(line: &[u8; 64]) -> Self {
        Bytes(V::from_words(cast(*line)))
    }

    #[inline(always)]
    pub fn store(self) -> [u8; 64] {
        cast(self.0.to_words())
    }

    #[inline(always)]
    pub fn splat(byte: u8) -> Self {
        Bytes(V::splat(cast([byte; 8])))
    }

    #[inline(always)]
    pub fn min(self, other: Self) -> Self {
        Bytes(self.0.bytewise(ByteOp::Min, other.0))
    }

    #[inline(always)]
    pub fn max(self, other: Self) -> Self {
        Bytes(self.0.bytewise(ByteOp::Max, other.0))
    }

    #[inline(always)]
    pub fn median(self, second: Self, third: Self) -> Self {
        self.min(second).max(self.max(second).min(third))
    }

    /// A mask.
    #[inline(always)]
    pub fn equals(self, other: Self) -> Self {
        Bytes(self.0.bytewise(ByteOp::Equal, other.0))
    }

    /// A mask.
    #[inline(always)]
    pub fn at_most(self, other: Self) -> Self {
        self.min(other).equals(self)
    }

    /// Of a mask: `then` where it holds, and else `otherwise`.
    #[inline(always)]
    pub fn select(self, then: Self, otherwise: Self) -> Self {
        Bytes(self.0.select(then.0, otherwise.0))
    }

    /// A bit for each byte that is `byte`.
    #[inline(always)]
    pub fn find(self, byte: u8) -> u64 {
        V::find(&self.store(), byte)
    }

    /// With `byte` in the places whose bit is set.
    #[inline(always)]
    pub fn with(self, byte: u8, places: u64) -> Self {
        let mut line = self.store();
        V::paint(&mut line, places, byte);
        Bytes::load(&line)
    }

    #[inline(always)]
    pub fn halved(self) -> Self {
        Bytes(self.0.shr(1)) & Bytes::splat(0x7f)
    }

    /// Taken as a chessboard: on each square the greatest of those round it.
    #[inline(always)]
    pub fn greatest_neighbour(self) -> Self {
        let sideways = Bytes(self.0.shl(8)).max(Bytes(self.0.shr(8)));
        let [a, b, c, d, e, f, g, h] = sideways.max(self).0.to_words();
        let below = Bytes(V::from_words([0, a, b, c, d, e, f, g]));
        let above = Bytes(V::from_words([b, c, d, e, f, g, h, 0]));
        sideways.max(below).max(above)
    }
}

impl<V: Lanes> Add for Bytes<V> {
    type Output = Self;

    #[inline(always)]
    fn add(self, other: Self) -> Self {
        Bytes(self.0.bytewise(ByteOp::Add, other.0))
    }
}

impl<V: Lanes> Sub for Bytes<V> {
    type Output = Self;

    #[inline(always)]
    fn sub(self, other: Self) -> Self {
        Bytes(self.0.bytewise(ByteOp::Subtract, other.0))
    }
}

impl<V: Lanes> BitAnd for Bytes<V> {
    type Output = Self;

    #[inline(always)]
    fn bitand(self, other: Self) -> Self {
        Bytes(self.0.and(other.0))
    }
}
