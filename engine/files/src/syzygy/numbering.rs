//! From the numbers of a section's positions to the squares of their men, 64 at a time.

use std::ops::Range;

use fourmen_kernel::layout::Line;
use fourmen_machine::sort;
use fourmen_rules::{Color, MAX_MEN, Piece, Role, Square};

use super::digits::seats;
use super::order::Order;

/// The positions of a strip reach as many cache lines, which must stay in the cache for the next.
const STRIP: usize = 2048;

/// Its strips.
pub(super) type Tile = Vec<Range<usize>>;

pub(super) struct Numbering {
    /// In the order in which they take their squares.
    pub men: Vec<Piece>,
    /// In that order too.
    digits: Vec<Digit>,
    len: usize,
}

struct Digit {
    factor: usize,
    base: usize,
    /// By man, then by value. A line of padding follows the last value.
    seats: Vec<Vec<u8>>,
}

impl Numbering {
    /// `file` is that of the leading pawn, if there is one.
    pub fn new(order: &Order, file: u8) -> Numbering {
        let (mut men, mut digits) = (Vec::new(), Vec::new());
        let seating = order.seating();
        for group in seating.iter().map(|&place| &order.groups[place]) {
            let mut seats = seats(group, men.len() as u8, file);
            let base = seats[0].len();
            seats.iter_mut().for_each(|it| it.resize(base + 64, 0));
            men.extend(&group.men);
            digits.push(Digit {
                factor: 0,
                base,
                seats,
            });
        }
        let mut by_place = Vec::from_iter(seating.iter().zip(&mut digits));
        sort::ascending(&mut by_place, |(place, _)| **place as u64);
        let mut len = 1;
        for (_, digit) in by_place {
            (digit.factor, len) = (len, len * digit.base);
        }
        Numbering { men, digits, len }
    }

    pub fn len(&self) -> usize {
        self.len
    }

    /// The man whose square changes from one position to the next, by his place among the men.
    pub fn fastest(&self) -> usize {
        let upto = self
            .digits
            .iter()
            .position(|digit| digit.factor == 1)
            .unwrap_or(0);
        self.digits[..=upto]
            .iter()
            .map(|digit| digit.seats.len())
            .sum::<usize>()
            - 1
    }

    /// Whether the black king goes through the whole board while the other men stay, as he does
    /// unless he is in the lead.
    pub fn has_free_king(&self) -> bool {
        let lead = &self.men[..self.digits[0].seats.len()];
        let king = Role::King.of(Color::Black);
        !lead.contains(&king) || self.men[self.fastest()] == king
    }

    /// For each of the men, its squares in the positions from `first` on. They hold for the number
    /// of positions that is returned: up to 64, and no further than the next carry.
    #[inline(always)]
    pub fn squares(&self, first: usize) -> ([Line; MAX_MEN], usize) {
        let (mut squares, mut man, mut count) = ([[0; 64]; MAX_MEN], 0, 0);
        for digit in &self.digits {
            let value = first / digit.factor % digit.base;
            for seats in &digit.seats {
                if digit.factor == 1 {
                    squares[man].copy_from_slice(&seats[value..][..64]);
                    count = 64.min(digit.base - value);
                } else {
                    squares[man] = [seats[value]; 64];
                }
                man += 1;
            }
        }
        // A seat becomes a square by stepping over each earlier man, the last one first.
        for earlier in (0..MAX_MEN - 1).rev() {
            let passed = squares[earlier];
            for later in &mut squares[earlier + 1..] {
                for (seat, passed) in later.iter_mut().zip(passed) {
                    *seat = seat.wrapping_add(u8::from(*seat >= passed));
                }
            }
        }
        (squares, count)
    }

    /// The ranges of positions in which the first man stays on one square, with that square.
    /// The lead must be the last digit.
    pub fn by_first_man(&self) -> Vec<(Square, Range<usize>)> {
        let (lead, mut end) = (&self.digits[0], 0);
        let range = |seats: &[u8]| {
            let start = end;
            end = start + seats.len() * lead.factor;
            (Square::from_index(seats[0].into()), start..end)
        };
        lead.seats[0][..lead.base]
            .chunk_by(u8::eq)
            .map(range)
            .collect()
    }

    /// Some positions, in *tiles* of short ranges that differ mostly in the black king's square. A
    /// table keeps those squares side by side, so a tile is far quicker to visit than one long range.
    pub fn tiles(&self, Range { start, end }: Range<usize>) -> Vec<Tile> {
        let stride = self.stride_of(Role::King.of(Color::Black)).max(STRIP);
        let mut tiles = Vec::new();
        for first in (start..end).step_by(64 * stride) {
            for offset in (0..stride.min(end - first)).step_by(STRIP) {
                let rows = (first..end.min(first + 64 * stride)).step_by(stride);
                let strip = |row| row + offset..end.min(row + stride.min(offset + STRIP));
                tiles.push(rows.map(strip).filter(|it| !it.is_empty()).collect());
            }
        }
        tiles
    }

    /// About how far apart two positions are that differ by one square of `wanted`.
    fn stride_of(&self, wanted: Piece) -> usize {
        let men =
            (self.digits.iter()).flat_map(|digit| digit.seats.iter().map(move |it| (digit, it)));
        let stride = |((digit, seats), _): ((&Digit, &Vec<u8>), _)| {
            digit.factor * seats.iter().take_while(|&&seat| seat == seats[0]).count()
        };
        (men.zip(&self.men).find(|(_, man)| **man == wanted)).map_or(1, stride)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_order_has_the_size_that_readers_expect_and_tiles_that_cover_it_once() {
        for (material, file, expected) in [
            ("KRvK", 0, 31_332),
            ("KBBvK", 0, 462 * 1891),
            ("KRRvKN", 0, 31_332 * 1830),
            ("KPvKP", 2, 6 * 47 * 62 * 61),
            ("KPPvK", 0, (47 + 45 + 43 + 41 + 39 + 37) * 62 * 61),
            ("KPPvK", 3, (11 + 9 + 7 + 5 + 3 + 1) * 62 * 61),
        ] {
            for order in Order::all(material.parse().unwrap()) {
                let numbering = Numbering::new(&order, file);
                let mut strips = numbering.tiles(0..numbering.len()).concat();
                strips.sort_by_key(|strip| strip.start);
                let follows = |end, strip: &Range<_>| (strip.start == end).then_some(strip.end);
                assert_eq!(strips.iter().try_fold(0, follows), Some(expected));
                assert_eq!(numbering.len(), expected, "{order:?}");
            }
        }
    }
}
