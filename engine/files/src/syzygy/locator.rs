//! From a position to its number in a section: the way back from the [numbering](super::numbering).

use std::sync::LazyLock;

use fourmen_rules::{Piece, Position, Role, choose, squares_of};

use super::digits::{kings, three_men};
use super::name::MAX_SYZYGY_MEN;
use super::order::{GroupKind, Order};

/// By the squares of a lead of pieces, the first in the quarter a1-d4: its number, perhaps with [`TURNED`].
static LEADS: LazyLock<[Box<Leads>; 2]> = LazyLock::new(|| [leads(kings), leads(three_men)]);

type Leads = [u16; 16 << 12];

/// The board is to be mirrored in the diagonal a1-h8.
const TURNED: u16 = 1 << 15;

/// By how many are chosen, then from how many.
static CHOICES: LazyLock<[[u32; 64]; MAX_SYZYGY_MEN]> =
    LazyLock::new(|| std::array::from_fn(|k| std::array::from_fn(|n| choose(n, k) as u32)));

pub(super) struct Locator {
    lead: Lead,
    lead_factor: u64,
    /// The other groups, in the order in which they take their squares.
    groups: Vec<Digit>,
    choices: &'static [[u32; 64]; MAX_SYZYGY_MEN],
    len: u64,
}

enum Lead {
    /// With two kings the third is `None`.
    Pieces([Piece; 2], Option<Piece>, &'static Leads),
    /// With the first number for each rank of the first pawn.
    Pawns(Piece, [u32; 8]),
}

struct Digit {
    man: Piece,
    /// The lowest square that it may stand on.
    lowest: u32,
    factor: u64,
}

/// A position as a file has it.
#[derive(Clone, Copy)]
pub(super) struct View<'a> {
    pub position: &'a Position,
    /// Whether the colours are the other way round.
    pub is_flipped: bool,
}

impl View<'_> {
    #[inline(always)]
    fn set_of(self, man: Piece) -> u64 {
        let color = if self.is_flipped {
            !man.color
        } else {
            man.color
        };
        let set = self.position.set_of(man.role.of(color));
        if self.is_flipped {
            set.swap_bytes()
        } else {
            set
        }
    }

    #[inline(always)]
    fn square_of(self, man: Piece) -> u32 {
        self.set_of(man).trailing_zeros() % 64
    }

    /// The square of the one among these pawns that comes first.
    #[inline(always)]
    fn first_pawn(self, pawn: Piece) -> u32 {
        let squares = squares_of(self.set_of(pawn)).map(|it| it.index() as u32);
        squares.max_by_key(|&it| pawn_place(it)).unwrap_or(8)
    }

    /// The pawn file that it belongs to, if these pawns lead.
    #[inline(always)]
    pub fn file(self, pawn: Piece) -> usize {
        let file = self.first_pawn(pawn) as usize % 8;
        file.min(7 - file)
    }
}

impl Locator {
    /// `file` is that of the leading pawn, if there is one.
    pub fn new(order: &Order, file: u8) -> Locator {
        let seating = order.seating();
        let men = &order.groups[seating[0]].men;
        let (lead, mut taken) = (Lead::new(men, file), men.len());
        let mut bases = vec![0; seating.len()];
        bases[seating[0]] = lead.1;
        for &place in &seating[1..] {
            let group = &order.groups[place];
            let squares = if group.kind == GroupKind::OtherPawns {
                48
            } else {
                64
            };
            bases[place] = choose(squares - taken, group.men.len());
            taken += group.men.len();
        }
        let factor = |place: usize| bases[..place].iter().product();
        let digit = |&place: &usize| {
            let man = order.groups[place].men[0];
            Digit {
                man,
                lowest: if man.role == Role::Pawn { 8 } else { 0 },
                factor: factor(place),
            }
        };
        Locator {
            lead: lead.0,
            lead_factor: factor(seating[0]),
            groups: seating[1..].iter().map(digit).collect(),
            choices: &CHOICES,
            len: factor(bases.len()),
        }
    }

    pub fn len(&self) -> u64 {
        self.len
    }

    pub fn leading_pawn(&self) -> Option<Piece> {
        match self.lead {
            Lead::Pawns(pawn, _) => Some(pawn),
            Lead::Pieces(..) => None,
        }
    }

    /// Of a position that has the section's men, and with pawns its file.
    #[inline]
    pub fn number(&self, view: View) -> u64 {
        let (mirror, is_turned, mut taken, lead) = match self.lead {
            Lead::Pieces([first, second], third, leads) => {
                let first = view.square_of(first);
                let mirror = (first & 4) / 4 * 7 + (first & 32) / 32 * 56;
                let (first, second) = (first ^ mirror, view.square_of(second) ^ mirror);
                let third = third.map_or(second, |it| view.square_of(it) ^ mirror);
                let entry = leads[lead_key([first, second, third])];
                let is_turned = entry & TURNED != 0;
                let bit = |square| 1 << turned(square, is_turned);
                let taken: u64 = bit(first) | bit(second) | bit(third);
                (mirror, is_turned, taken, u32::from(entry & !TURNED))
            }
            Lead::Pawns(pawn, ref starts) => {
                let first = view.first_pawn(pawn);
                let (mirror, mut taken, mut places) = ((first & 4) / 4 * 7, 0, 0);
                for square in squares_of(view.set_of(pawn)).map(|it| it.index() as u32 ^ mirror) {
                    taken |= 1 << square;
                    places |= 1 << pawn_place(square);
                }
                let others = places ^ 1 << pawn_place(first ^ mirror);
                let lead = starts[first as usize / 8 % 8] + self.choice(others, |place| place);
                (mirror, false, taken, lead)
            }
        };
        let mut number = u64::from(lead) * self.lead_factor;
        for digit in &self.groups {
            let image = |square: usize| 1 << turned(square as u32 ^ mirror, is_turned);
            let set = squares_of(view.set_of(digit.man)).fold(0, |set, it| set | image(it.index()));
            let seat = |square: u32| square - digit.lowest - (taken << (63 - square)).count_ones();
            number += u64::from(self.choice(set, seat)) * digit.factor;
            taken |= set;
        }
        number
    }

    /// The number of the choice of the `seat` of each member of a set.
    #[inline(always)]
    fn choice(&self, set: u64, seat: impl Fn(u32) -> u32) -> u32 {
        let seats = squares_of(set).map(|it| seat(it.index() as u32) as usize % 64);
        seats
            .zip(&self.choices[1..])
            .map(|(seat, choices)| choices[seat])
            .sum()
    }
}

impl Lead {
    /// With the count of its placements.
    fn new(men: &[Piece], file: u8) -> (Lead, u64) {
        if men[0].role != Role::Pawn {
            let lead = Lead::Pieces([men[0], men[1]], men.get(2).copied(), &LEADS[men.len() - 2]);
            return (lead, if men.len() == 2 { 462 } else { 31_332 });
        }
        let mut starts = [0; 8];
        for rank in 1..7 {
            let place = pawn_place(8 * rank as u32 + u32::from(file));
            starts[rank + 1] = starts[rank] + choose(place as usize, men.len() - 1) as u32;
        }
        (Lead::Pawns(men[0], starts), starts[7].into())
    }
}

fn leads(each_placement: impl Fn(&mut dyn FnMut(&[u8]))) -> Box<Leads> {
    let (mut leads, mut number) = (bytemuck::zeroed_box::<Leads>(), 0);
    each_placement(&mut |squares| {
        let squares = [squares[0], squares[1], squares[squares.len() - 1]].map(u32::from);
        leads[lead_key(squares.map(|it| turned(it, true)))] = number | TURNED;
        leads[lead_key(squares)] = number;
        number += 1;
    });
    leads
}

#[inline(always)]
fn lead_key([first, second, third]: [u32; 3]) -> usize {
    usize::from(((first / 8 * 4 + first % 4) << 12 | second << 6 | third) as u16)
}

#[inline(always)]
fn turned(square: u32, is_turned: bool) -> u32 {
    std::hint::select_unpredictable(is_turned, square % 8 * 8 + square / 8, square)
}

/// From 47 for a2 and 46 for h2 down to 0 for e7.
#[inline(always)]
fn pawn_place(square: u32) -> u32 {
    let (file, rank) = (square % 8, square / 8);
    49 - 12 * file.min(7 - file) - 2 * rank - file / 4
}

#[cfg(test)]
mod tests {
    use fourmen_rules::{Board, Color, Square};

    use super::*;
    use crate::syzygy::name::files;
    use crate::syzygy::numbering::Numbering;

    /// The numbers are those of python-chess 1.11.
    #[test]
    fn seven_men_get_the_numbers_that_another_reader_gives_them() {
        #[rustfmt::skip]
        let rows = [
            ("n5KQ/6R1/7B/kr6/8/8/8/8 w", &[3, 6, 14, 12, 5, 3, 10, 4][..], 41_002_922_294),
            ("1R6/1K6/8/8/1R6/2R5/4kn2/7n w", &[2, 6, 14, 10, 10, 4, 4, 4], 24_980_344_467),
            ("8/1P6/3k2P1/8/8/4P1pp/8/5K2 w", &[1, 3, 9, 9, 1, 1, 1, 6, 14], 11_830_219_566),
            ("1K6/1R6/4pP2/8/6k1/6b1/6P1/8 w", &[4, 0, 9, 1, 1, 14, 4, 11, 6], 79_433_214_516),
            ("8/8/4K1P1/8/1k5P/3P4/4P1P1/8 w", &[0, 1, 1, 1, 1, 1, 6, 14], 1_101_310_900),
            ("4N3/NN6/N3k3/N7/8/8/8/5K2 w", &[1, 6, 14, 2, 2, 2, 2, 2], 619_248_249),
        ];
        for (fen, nibbles, number) in rows {
            let position: &Position = &fen.parse().unwrap();
            let order = Order::from_nibbles(position.material(), nibbles).unwrap();
            let view = View {
                position,
                is_flipped: false,
            };
            let file = Locator::new(&order, 0)
                .leading_pawn()
                .map_or(0, |it| view.file(it));
            assert_eq!(
                Locator::new(&order, file as u8).number(view),
                number,
                "{fen}"
            );
        }
    }

    #[test]
    fn it_undoes_the_numbering() {
        for material in ["KRvKN", "KBBvK", "KRRvKNN", "KPvKP", "KPPPvKP", "KRPPvKP"] {
            let material = material.parse().unwrap();
            for (order, file) in Order::all(material)
                .iter()
                .step_by(7)
                .zip(files(material).cycle())
            {
                let (numbering, locator) = (Numbering::new(order, file), Locator::new(order, file));
                assert_eq!(locator.len(), numbering.len() as u64);
                let mut found = 0;
                for number in (0..numbering.len()).step_by((numbering.len() / 300) | 1) {
                    let squares = numbering
                        .squares(number)
                        .0
                        .map(|it| Square::from_index(it[0] as usize % 64));
                    let men = squares.into_iter().zip(numbering.men.iter().copied());
                    if let Ok(position) = Position::new(Board::STANDARD, Color::White, men) {
                        let flipped = position.flipped();
                        for (position, is_flipped) in [(&position, false), (&flipped, true)] {
                            let view = View {
                                position,
                                is_flipped,
                            };
                            assert_eq!(locator.number(view), number as u64, "{position} {order:?}");
                        }
                        found += 1;
                    }
                }
                assert!(found > 100);
            }
        }
    }
}
