//! Exact distances from Syzygy's files, most of which round them to whole moves.
//!
//! A rounded distance is one of two. It is the lesser if the winner has a move after which the distance is
//! less again, or the loser has no other. The files settle that at once for all but the best moves, so the
//! search follows only best play, as far as the next capture, pawn move or mate.

use std::cell::{Cell, RefCell};

use fourmen_rules::{Error, Position, TableKey, Value, Wdl};
use rustc_hash::FxHashMap;

use super::Tablebase;
use super::repetition::{Scale, Table};
use super::syzygy::{METRIC, Span, moves};

/// The positions that a search may look at for a result, which takes some seconds.
const USUAL_EFFORT: u64 = 5_000_000;

/// The same once a repetition has been too much for one. Other moves of that game may still be easy.
const LATER_EFFORT: u64 = USUAL_EFFORT / 16;

/// The budget and the cancel flag are looked at after this many positions.
const PATIENCE: u64 = 1 << 15;

/// What searches leave for later ones.
#[derive(Default)]
pub(super) struct Known {
    /// The least and the most that each distance may be.
    bounds: FxHashMap<Position, (u16, u16)>,
    /// The last repeated positions to be too much for a search.
    too_hard: (Scale, Vec<Position>),
}

pub(crate) struct Lookahead<'a> {
    tablebase: &'a Tablebase,
    root: Position,
    known: RefCell<Known>,
    /// The positions that it may still look at.
    effort: Cell<u64>,
    guard: RefCell<Guard<'a>>,
}

type Guard<'a> = Box<dyn FnMut(usize) -> Result<(), Error> + 'a>;

impl Tablebase {
    /// A search from `root`. Unless it `is_patient` it gives up in the end, and says that the table is missing.
    pub(crate) fn lookahead(&self, root: &Position, is_patient: bool) -> Lookahead<'_> {
        let mut known = self.lookaheads.take(METRIC);
        if !self.may_keep(known.bounds.len()) {
            known.bounds = FxHashMap::default();
        }
        Lookahead {
            tablebase: self,
            root: *root,
            known: known.into(),
            effort: if is_patient { u64::MAX } else { USUAL_EFFORT }.into(),
            guard: RefCell::new(Box::new(self.guard(root, METRIC))),
        }
    }

    /// All that Syzygy's files say of a position.
    pub(crate) fn syzygy_span(&self, position: &Position, is_patient: bool) -> Result<Span, Error> {
        match position.has_castling() {
            true => self
                .lookahead(position, is_patient)
                .distance(position)
                .map(Span::exactly),
            false => self.span(position),
        }
    }
}

impl Lookahead<'_> {
    /// The distance to zeroing of any position. A small table is solved sooner than it is searched.
    pub fn distance(&self, position: &Position) -> Result<Value, Error> {
        if position.has_castling() {
            return (self.tablebase)
                .distance_with_castling(position, METRIC, &|it| self.distance(it));
        }
        if self.tablebase.is_quick(position.material()) {
            return self.tablebase.stand_in(position);
        }
        // That of the side which is not stored takes a look at every move.
        self.spend(8)?;
        let span = self.tablebase.span(position)?;
        if !span.is_measured() {
            return self.tablebase.stand_in(position);
        }
        let is_least = self.is_within(position, span, span.least)?;
        Ok(span.at(if is_least { span.least } else { span.most }))
    }

    /// The span of a decided position to the ply, if the `barred` positions are drawn, and whether that draws it.
    /// They count only if it is within the plies that are `left`.
    pub fn exactly(
        &self,
        position: &Position,
        barred: &[Position],
        left: u32,
    ) -> Result<(Span, bool), Error> {
        let plain = Span::exactly(self.distance(position)?);
        if barred.is_empty() || u32::from(plain.least) > left {
            return Ok((plain, false));
        }
        Ok(
            match self.repair(position, barred, Scale::exact(METRIC), &|it| {
                self.distance(it)
            })? {
                Value::Draw => (plain, true),
                distance => (Span::exactly(distance), false),
            },
        )
    }

    /// The same from its `plain` span, but only as exactly as those plies need it.
    pub fn against_clock(
        &self,
        position: &Position,
        plain: Span,
        barred: &[Position],
        left: u32,
    ) -> Result<(Span, bool), Error> {
        if !barred.is_empty() {
            let bound = Span::exactly(self.bound_barring(position, barred)?);
            let least = plain.least.max(bound.most.saturating_sub(1));
            if bound.wdl == Wdl::Draw {
                return Ok((plain, true));
            } else if u32::from(least) > left || u32::from(bound.most) <= left {
                return Ok((Span { least, ..bound }, false));
            }
        }
        self.exactly(position, barred, left)
    }

    /// The distance if the `barred` positions are drawn, or one ply more. It is rounded as the files round, and so
    /// needs no exact ones.
    fn bound_barring(&self, position: &Position, barred: &[Position]) -> Result<Value, Error> {
        let (tablebase, turn) = (self.tablebase, position.turn());
        let even = if tablebase.shelf.has_turn(position)? {
            turn
        } else {
            !turn
        };
        let scale = Scale {
            metric: METRIC,
            even: Some(even),
        };
        let rounded = |it: &Position| {
            let round = |span: Span| {
                [span.least, span.most].map(|plies| scale.round(it.turn(), span.at(plies)))
            };
            if it.has_castling() {
                return Ok(scale.round(it.turn(), self.distance(it)?));
            } else if it.stage() != position.stage() {
                let span = Span::at_once(tablebase.result(it)?);
                return Ok(span.at(span.least));
            }
            self.spend(8)?;
            let span = tablebase.span(it)?;
            Ok(match round(span) {
                [least, most] if least == most => least,
                // Where both sides have the same men, the files round for both.
                _ => round(tablebase.span_by_moves(it, span.wdl)?)[1],
            })
        };
        self.repair(position, barred, scale, &rounded)
    }

    fn repair(
        &self,
        position: &Position,
        barred: &[Position],
        scale: Scale,
        table: Table,
    ) -> Result<Value, Error> {
        if self.known.borrow().too_hard == (scale, barred.to_vec())
            && self.effort.get() <= USUAL_EFFORT
        {
            self.effort.update(|it| it.min(LATER_EFFORT));
        }
        let distance = self
            .tablebase
            .distance_barring(position, barred, scale, table);
        if self.effort.get() == 0 {
            self.known.borrow_mut().too_hard = (scale, barred.to_vec());
        }
        distance
    }

    /// Whether the distance of a decided position is at most so many `plies`.
    fn is_within(&self, position: &Position, span: Span, plies: u16) -> Result<bool, Error> {
        if let Some(is_within) = self.recall(position, span, plies) {
            return Ok(is_within);
        }
        let is_won = span.wdl > Wdl::Draw;
        let is_within = self.has_decisive_move(position, is_won, plies)? == is_won;
        let bounds = &mut self.known.borrow_mut().bounds;
        let (least, most) = bounds.entry(*position).or_insert((0, u16::MAX));
        match is_within {
            true => *most = plies,
            false => *least = plies + 1,
        }
        Ok(is_within)
    }

    /// Whether the winner has a move that costs at most so many `plies`, or the loser one that costs more.
    fn has_decisive_move(
        &self,
        position: &Position,
        is_won: bool,
        plies: u16,
    ) -> Result<bool, Error> {
        let (tablebase, mut open) = (self.tablebase, Vec::new());
        for (is_zeroing, after) in moves(position) {
            self.spend(1)?;
            let span = match is_zeroing {
                true => Span::at_once(tablebase.result(&after)?),
                false => tablebase.glance(&after)?,
            };
            let is_within = match span.wdl {
                Wdl::Draw => Some(false),
                wdl if (wdl > Wdl::Draw) == is_won => Some(false),
                _ if is_zeroing => Some(span.least <= plies),
                _ => self.recall(&after, span, plies - 1),
            };
            match is_within {
                Some(is_within) if is_within == is_won => return Ok(true),
                Some(_) => {}
                None => open.push((after, span)),
            }
        }
        for (after, span) in open {
            if self.is_within(&after, span, plies - 1)? == is_won {
                return Ok(true);
            }
        }
        Ok(false)
    }

    fn recall(&self, position: &Position, span: Span, plies: u16) -> Option<bool> {
        let settle = |(least, most)| (plies < least || plies >= most).then_some(plies >= most);
        settle((span.least, span.most))
            .or_else(|| settle(*self.known.borrow().bounds.get(position)?))
    }

    fn spend(&self, positions: u64) -> Result<(), Error> {
        let before = self
            .effort
            .replace(self.effort.get().saturating_sub(positions));
        match self.effort.get() {
            0 => Err(self.failure()),
            // What is known of a position takes half the room of one in the other searches.
            left if left / PATIENCE < before / PATIENCE => {
                self.guard.borrow_mut()(self.known.borrow().bounds.len() / 2)
            }
            _ => Ok(()),
        }
    }

    fn failure(&self) -> Error {
        Error::MissingTable(TableKey::of(&self.root, METRIC))
    }
}

impl Drop for Lookahead<'_> {
    fn drop(&mut self) {
        self.tablebase.lookaheads.put(METRIC, self.known.take());
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::chess::tablebase::Options;

    fn rook() -> Position {
        "8/8/8/4k3/8/8/8/KR6 w".parse().unwrap()
    }

    fn learn(search: &Lookahead, count: u64) {
        let all = fourmen_rules::Placements::new(rook().material(), rook().board()).unwrap();
        let positions = (0..).filter_map(|it| all.position(it)).take(count as usize);
        (search.known.borrow_mut().bounds).extend(positions.map(|it| (it, (1, 1))));
    }

    #[test]
    fn what_is_known_is_kept_within_an_eighth_of_the_budget_and_a_search_stops_at_the_whole() {
        let tablebase = Tablebase::new(Options::default().threads(1).memory_limit(3_200_000));
        for (count, kept) in [(1000, 1000), (1001, 0)] {
            learn(&tablebase.lookahead(&rook(), true), count);
            assert_eq!(
                tablebase
                    .lookahead(&rook(), true)
                    .known
                    .borrow()
                    .bounds
                    .len(),
                kept
            );
        }
        for (count, fits) in [(6000, true), (18_000, false)] {
            let search = tablebase.lookahead(&rook(), true);
            learn(&search, count);
            assert!(search.spend(PATIENCE - 1).is_ok());
            assert_eq!(search.spend(1).is_ok(), fits);
        }
    }

    #[test]
    fn a_repetition_that_was_too_much_gets_less_effort_the_next_time_unless_it_must_be_known() {
        let (tablebase, other) = (Tablebase::default(), rook().flipped());
        let effort = |barred: Position, is_patient, cost| {
            let (search, had) = (tablebase.lookahead(&rook(), is_patient), Cell::new(0));
            let table = |_: &Position| {
                had.update(|it| it.max(search.effort.get()));
                search.spend(cost).map(|()| Value::Draw)
            };
            let outcome = search.repair(&rook(), &[barred], Scale::exact(METRIC), &table);
            assert_eq!(matches!(outcome, Err(Error::MissingTable(_))), cost > 0);
            had.get()
        };
        assert_eq!(
            [0, 0, u64::MAX].map(|it| effort(rook(), false, it)),
            [USUAL_EFFORT; 3]
        );
        assert_eq!(effort(rook(), false, 0), USUAL_EFFORT / 16);
        assert_eq!(
            [effort(other, false, 0), effort(rook(), true, 0)],
            [USUAL_EFFORT, u64::MAX]
        );
    }
}
