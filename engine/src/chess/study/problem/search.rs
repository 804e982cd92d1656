//! Mates in so many moves, forced or helped, by a search that needs no table.

use fourmen_rules::{Error, Metric, Move, Position, Value};
use rustc_hash::FxHashMap;

use crate::chess::tablebase::{Allowance, Tablebase};

/// A mate in no more moves is searched for, even where a table has it.
pub const SHORT: u16 = 5;
/// The positions between two looks at the clock and at the memory, and those that take no allowance.
const STEP: usize = 1 << 14;
const FREE: usize = 1 << 20;
/// No more are remembered: about 300 MB.
const MOST_KNOWN: usize = 1_800_000;

type Check<'a, T> = Box<dyn FnMut(T) -> Result<(), Error> + 'a>;

pub struct Search<'a> {
    tablebase: &'a Tablebase,
    has_table: bool,
    /// By position: no mate is forced in fewer moves, and whether one is in so many.
    mates: FxHashMap<Position, (u16, bool)>,
    /// By position and plies: the ways to help.
    helps: FxHashMap<(Position, u16), u64>,
    /// By the moves left: the last defence that held.
    killers: FxHashMap<u16, Move>,
    visited: usize,
    /// How many positions may be remembered.
    room: usize,
    guard: Check<'a, usize>,
    timer: Check<'a, bool>,
}

impl<'a> Search<'a> {
    pub fn new(tablebase: &'a Tablebase, root: &Position, allowance: &'a Allowance) -> Self {
        Search {
            tablebase,
            has_table: false,
            mates: FxHashMap::default(),
            helps: FxHashMap::default(),
            killers: FxHashMap::default(),
            visited: 0,
            room: STEP,
            guard: Box::new(tablebase.guard(root, Metric::Dtm)),
            timer: Box::new(tablebase.timer(root, allowance)),
        }
    }

    /// Takes the forced mates from the table of `root` from now on, or says why it cannot.
    pub fn use_table(&mut self, root: &Position) -> Result<Option<Error>, Error> {
        match self.tablebase.probe(root) {
            Err(lack) if lack.wants_table() => return Ok(Some(lack)),
            value => self.has_table = value.map(|_| true)?,
        }
        Ok(None)
    }

    /// The fewest moves, up to `most`, in which the side to move forces mate.
    pub fn fastest(&mut self, position: &Position, most: u16) -> Result<Option<u16>, Error> {
        self.visit()?;
        if most <= 1 {
            return Ok((most == 1 && position.has_mate_in_one()).then_some(1));
        } else if self.has_table {
            let Value::Win(plies) = self.tablebase.probe(position)? else {
                return Ok(None);
            };
            return Ok(Some(plies.moves()).filter(|&it| it <= most));
        }
        let known = self.mates.get(position).copied();
        let (mut moves, mut mates) = known.unwrap_or_else(|| match position.has_mate_in_one() {
            true => (1, true),
            false => (2, false),
        });
        while !mates && moves <= most {
            for (_, after) in forcing_first(position, None) {
                mates = self.is_mated(&after, moves - 1)?;
                if mates {
                    break;
                }
            }
            moves += u16::from(!mates);
        }
        if known.is_some() || self.has_room() {
            self.mates.insert(*position, (moves, mates));
        }
        Ok((mates && moves <= most).then_some(moves))
    }

    /// Whether the side to move is mated, or will be after at most so many `moves` of the other.
    pub fn is_mated(&mut self, position: &Position, moves: u16) -> Result<bool, Error> {
        if moves == 0 || !position.can_move() {
            return Ok(position.is_checkmate());
        }
        let killer = self.killers.get(&moves).copied();
        if let Some(after) = killer.and_then(|it| position.try_play(it).ok())
            && self.fastest(&after, moves)?.is_none()
        {
            return Ok(false);
        }
        for (mv, after) in forcing_first(position, killer) {
            if self.fastest(&after, moves)?.is_none() {
                self.killers.insert(moves, mv);
                return Ok(false);
            }
        }
        Ok(true)
    }

    /// The fewest moves, up to `most`, in which the move into a position mates, that move counted.
    pub fn length(&mut self, after: &Position, most: u16) -> Result<Option<u16>, Error> {
        for moves in 0..most {
            if self.is_mated(after, moves)? {
                return Ok(Some(moves + 1));
            }
        }
        Ok(None)
    }

    /// How many lines of just so many `plies` end in mate.
    pub fn helps(&mut self, position: &Position, plies: u16) -> Result<u64, Error> {
        self.visit()?;
        let mut count = 0;
        if plies == 0 {
            return Ok(position.is_checkmate().into());
        } else if plies == 1 {
            position.for_each_check(|_, after| count += u64::from(!after.can_move()));
            return Ok(count);
        } else if let Some(&known) = self.helps.get(&(*position, plies)) {
            return Ok(known);
        }
        let mut afters = Vec::new();
        position.for_each_move(|_, after| afters.push(after));
        for after in &afters {
            let too_many = || Error::Input("it has more solutions than can be counted".into());
            count = (count.checked_add(self.helps(after, plies - 1)?)).ok_or_else(too_many)?;
        }
        // Those far from the end save the most.
        if self.has_room() && (plies > 2 || self.helps.len() < MOST_KNOWN * 3 / 4) {
            self.helps.insert((*position, plies), count);
        }
        Ok(count)
    }

    fn has_room(&self) -> bool {
        self.mates.len() + self.helps.len() < self.room
    }

    /// What is not remembered is searched again, so want of memory only costs time.
    fn visit(&mut self) -> Result<(), Error> {
        self.visited += 1;
        if !self.visited.is_multiple_of(STEP) {
            return Ok(());
        }
        let wanted = MOST_KNOWN.min(2 * self.room);
        if !self.has_room() && wanted > self.room {
            match (self.guard)(wanted) {
                Err(Error::NotEnoughMemory { .. }) => {}
                outcome => self.room = outcome.map(|()| wanted)?,
            }
        }
        (self.timer)(self.visited > FREE)
    }
}

/// Checks, then captures, then the rest, but for one move that has been `tried`.
fn forcing_first(position: &Position, tried: Option<Move>) -> Vec<(Move, Position)> {
    let (mut moves, men) = (Vec::with_capacity(48), position.occupied().count_ones());
    position.for_each_move(|mv, after| moves.extend((Some(mv) != tried).then_some((mv, after))));
    moves.sort_by_cached_key(|(_, it)| (!it.is_check(), it.occupied().count_ones() == men));
    moves
}
