//! The kinds of position that solvers get wrong, and that a plain sample would miss.

use std::collections::VecDeque;
use std::{fmt, iter};

use anyhow::Result;
use fourmen_engine::chess::{Color, Move, Plies, Position, Role, Square, TableKey, Value};
use serde::Serialize;

use super::pool::Pool;
use super::space::Space;
use crate::truth::Truth;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Kind {
    Mates,
    Stalemates,
    Deepest,
    FiftyMoveEdge,
    EnPassant,
    UnderPromotions,
    Captures,
    Other,
}

type Found<'a> = Box<dyn Iterator<Item = Result<Position>> + 'a>;
type MoveTest = fn(&Position, Move) -> bool;

impl Kind {
    pub const HARD: &[Kind] = &[
        Kind::Mates,
        Kind::Stalemates,
        Kind::Deepest,
        Kind::FiftyMoveEdge,
        Kind::EnPassant,
        Kind::UnderPromotions,
        Kind::Captures,
    ];

    /// Those in which there is a move to make.
    pub const PLAYABLE: &[Kind] = Kind::HARD.split_at(2).1;

    /// Positions of this kind, the most telling first. Some may come twice.
    pub(super) fn find<'a>(self, truth: Truth<'a>, pool: &'a Pool, seed: u64) -> Found<'a> {
        let finder = Finder { truth, pool, seed };
        match self {
            Kind::Mates if truth.is_syzygy => {
                finder.where_true(&Finder::anywhere, |it| Ok(it.is_checkmate()))
            }
            Kind::Other if truth.is_syzygy => finder.where_true(&Finder::anywhere, |_| Ok(true)),
            Kind::Mates => finder.valued(|_, value| value == Value::Loss(Plies(0))),
            Kind::Stalemates => finder.stalemates(),
            Kind::Deepest => finder.deepest(),
            Kind::FiftyMoveEdge => finder.edge(),
            Kind::EnPassant => finder.en_passant(),
            Kind::UnderPromotions => finder.with_move(Finder::about_to_promote, |_, mv| {
                mv.promotion().is_some_and(|role| role != Role::Queen)
            }),
            Kind::Captures => finder.with_move(Finder::anywhere, |position, mv| {
                position.piece_at(mv.to()).is_some()
            }),
            Kind::Other => finder.valued(|_, _| true),
        }
    }
}

impl fmt::Display for Kind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.serialize(f)
    }
}

pub fn may_have_en_passant(ending: TableKey) -> bool {
    let has_pawn = |side| {
        ending
            .material
            .pieces()
            .any(|man| man == Role::Pawn.of(side))
    };
    Color::ALL.into_iter().all(has_pawn)
}

/// The positions that a double step leads to, where it can be taken.
pub fn with_en_passant_after(position: &Position) -> Vec<Position> {
    let moves = position.legal_moves().into_iter();
    let after = moves.filter(|&mv| position.is_zeroing(mv));
    let after = after.map(|mv| position.play(mv));
    after.filter(|it| it.en_passant().is_some()).collect()
}

#[derive(Clone, Copy)]
struct Finder<'a> {
    truth: Truth<'a>,
    pool: &'a Pool,
    seed: u64,
}

impl<'a> Finder<'a> {
    fn valued(self, wanted: impl Fn(Color, Value) -> bool + Copy + 'a) -> Found<'a> {
        Box::new(self.pool.valued(self.seed, wanted).map(Ok))
    }

    /// The longest win and the longest loss of each side to move, the longest of all first.
    fn deepest(self) -> Found<'a> {
        let mut longest = Vec::new();
        for turn in Color::ALL {
            longest.extend(
                self.pool
                    .longest(turn)
                    .into_iter()
                    .flatten()
                    .map(|it| (turn, it)),
            );
        }
        longest.sort_by_key(|(_, value)| std::cmp::Reverse(value.plies()));
        let each = |it| self.valued(move |turn, value| (turn, value) == it);
        in_turns(longest.into_iter().map(each))
    }

    /// The first distances that the rule draws, and the last that it allows.
    fn edge(self) -> Found<'a> {
        let limit = self.truth.terms.rule().plies();
        let at = |plies| self.valued(move |_, value| value.plies() == Some(Plies(plies)));
        in_turns([limit + 1, limit, limit + 2, limit - 1].map(at))
    }

    fn stalemates(self) -> Found<'a> {
        let near_corner = move |reach: u8| move |at: Square| at.file().max(at.rank()) <= reach;
        let cornered = |finder: Self, turn| {
            let space = finder
                .anywhere(turn)
                .confine(Role::King.of(turn), near_corner(0));
            space.confine(Role::King.of(!turn), near_corner(2))
        };
        let among = |space: &dyn Fn(Self, Color) -> Space| {
            self.where_true(space, |position| Ok(position.is_stalemate()))
        };
        Box::new(among(&Finder::anywhere).chain(among(&cornered)))
    }

    /// First those whose value rests on such a move, and then any that have one.
    fn with_move(self, space: fn(Self, Color) -> Space, is_such: MoveTest) -> Found<'a> {
        let Finder { truth, .. } = self;
        let has_one = move |it: &Position| it.legal_moves().iter().any(|&mv| is_such(it, mv));
        let rests_on_one = move |position: &Position| -> Result<bool> {
            let mut best = None;
            for mv in position.legal_moves() {
                if !is_such(position, mv) {
                    best = best.max(Some(truth.worth(position, mv)?));
                }
            }
            Ok(best.map(|value| truth.terms.claim(value)) != Some(truth.claim(position)?))
        };
        let telling = self.where_true(&space, move |it| Ok(has_one(it) && rests_on_one(it)?));
        Box::new(telling.chain(self.where_true(&space, move |it| Ok(has_one(it)))))
    }

    /// By turns: with a right that changes the value, before the double step that would give one,
    /// and with any right.
    fn en_passant(self) -> Found<'a> {
        let Finder { truth, .. } = self;
        let before_double_step = |finder: Self, turn| {
            let space = finder.with_pawn_on_rank(turn, 1);
            space.confine(Role::Pawn.of(!turn), finder.is_rank(turn, 3))
        };
        let changes_value = move |it: &Position| {
            let without = Position::new(it.board(), it.turn(), it.pieces())?;
            Ok(truth.claim(it)? != truth.claim(&without)?)
        };
        let telling = || {
            self.where_true(&before_double_step, move |before| {
                (with_en_passant_after(before).first()).map_or(Ok(false), changes_value)
            })
        };
        let any = self.where_true(&before_double_step, |it| {
            Ok(!with_en_passant_after(it).is_empty())
        });
        let after = |found: Found<'a>| -> Found<'a> {
            Box::new(found.map(|before| Ok(with_en_passant_after(&before?)[0])))
        };
        in_turns([after(telling()), telling(), after(any)])
    }

    fn anywhere(self, turn: Color) -> Space {
        Space::new(self.truth.ending, turn)
    }

    fn about_to_promote(self, turn: Color) -> Space {
        self.with_pawn_on_rank(turn, self.truth.ending.board.height() - 2)
    }

    fn with_pawn_on_rank(self, turn: Color, rank: u8) -> Space {
        (self.anywhere(turn)).confine(Role::Pawn.of(turn), self.is_rank(turn, rank))
    }

    /// The rank counts from 0, at the end of `side`.
    fn is_rank(self, side: Color, rank: u8) -> impl Fn(Square) -> bool {
        let last = self.truth.ending.board.height() - 1;
        move |at| match side {
            Color::White => at.rank() == rank,
            Color::Black => last - at.rank() == rank,
        }
    }

    fn where_true(
        self,
        space: &dyn Fn(Self, Color) -> Space,
        test: impl Fn(&Position) -> Result<bool> + Copy + 'a,
    ) -> Found<'a> {
        in_turns(Color::ALL.map(|turn| -> Found<'a> {
            let positions = space(self, turn).positions(self.seed);
            let kept = move |it| test(&it).map(|holds| holds.then_some(it)).transpose();
            Box::new(positions.filter_map(kept))
        }))
    }
}

/// One from each, round and round, until all have run out.
fn in_turns<'a>(sources: impl IntoIterator<Item = Found<'a>>) -> Found<'a> {
    let mut sources = VecDeque::from_iter(sources);
    Box::new(iter::from_fn(move || {
        loop {
            let mut source = sources.pop_front()?;
            if let Some(found) = source.next() {
                sources.push_back(source);
                return Some(found);
            }
        }
    }))
}
