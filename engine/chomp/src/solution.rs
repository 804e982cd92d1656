//! Who wins each position of a solved game.

use std::fmt;

use serde::Serialize;

use super::fingerprint::p_entry;
use super::frame::{Bite, Frame};
use super::game::refuse_if;
use super::general::{Move, Table};
use super::opening::{Opening, openings};
use super::sweep::{self, Sweep};
use super::{Cell, Error, Game, Options, Player, Position, Solver};

const PLAYERS: [Player; 2] = [Player::Left, Player::Right];

/// Who wins every position inside a game's start, from [`Game::solve`].
///
/// Each question is refused with [`Error::OutsideGame`] for any other position.
pub struct Solution {
    game: Game,
    results: Results,
}

enum Results {
    Sweep(Frame, Sweep),
    General(Table<Outcome>),
}

/// Who wins a position under best play. It prints and serialises as its letter.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize)]
pub enum Outcome {
    /// The next player, who is to move.
    N,
    /// The previous player: the one to move loses.
    P,
    /// Left, whoever moves. Only in a partisan game.
    L,
    /// Right, whoever moves. Only in a partisan game.
    R,
}

impl Solution {
    pub(super) fn new(game: &Game, options: &Options) -> Result<Self, Error> {
        let frame = Frame::new(game, options)?;
        let sweeps = game.is_ordinary()
            && match options.solver {
                Solver::Fastest => sweep::suits(&frame.shape, options),
                Solver::Sweep | Solver::PortableSweep => true,
                Solver::General => false,
            };
        let results = if sweeps {
            let sweep = Sweep::solve(frame.shape.rows(), options)?;
            Results::Sweep(frame, sweep)
        } else {
            Results::General(solve_generally(game, frame, options)?)
        };
        let game = game.clone();
        Ok(Self { game, results })
    }

    /// Who wins `position`.
    pub fn outcome(&self, position: &Position) -> Result<Outcome, Error> {
        Ok(self.at(&self.frame().lines(position)?))
    }

    /// Every winning bite in `position`, in ascending order. In a partisan game these are
    /// Left's: see [`winning_bites_for`](Self::winning_bites_for).
    pub fn winning_bites(&self, position: &Position) -> Result<Vec<Cell>, Error> {
        self.winning_bites_for(Player::Left, position)
    }

    /// Every bite, in ascending order, with which `player` wins when moving in `position`.
    pub fn winning_bites_for(
        &self,
        player: Player,
        position: &Position,
    ) -> Result<Vec<Cell>, Error> {
        let frame = self.frame();
        Ok(frame.bites_where(&frame.lines(position)?, |bite, rest| {
            !self.at(rest).is_won_by_mover(player.opponent())
                && self.game.may_bite(player, &frame.cell(bite))
        }))
    }

    /// Every bar that fits inside the start and holds the poison, by rows and then columns. For all
    /// of them this is much faster than [`winning_bites`](Self::winning_bites). The game must be flat
    /// and not partisan.
    pub fn openings(&self) -> Result<impl Iterator<Item = Opening> + '_, Error> {
        refuse_if(
            self.game.start().sides().len() != 2 || self.game.rules.partisan.is_some(),
            "a table of first bites needs a bar in two dimensions, and a game that is not partisan",
        )?;
        Ok(openings(&self.game, self.frame(), |lines| {
            self.at(lines) == Outcome::P
        }))
    }

    /// How many positions fit inside the start and hold the poison.
    pub fn position_count(&self) -> u64 {
        match &self.results {
            Results::Sweep(_, sweep) => sweep.position_count(),
            Results::General(table) => table.numbering.count(),
        }
    }

    /// How many of those are P-positions.
    pub fn p_position_count(&self) -> u64 {
        match &self.results {
            Results::Sweep(_, sweep) => sweep.p_position_count(),
            Results::General(table) => table.count(|&outcome| outcome == Outcome::P),
        }
    }

    /// The P-positions, in the order of the fingerprint.
    pub fn p_positions(&self) -> impl Iterator<Item = Position> + '_ {
        let all: Box<dyn Iterator<Item = Position>> = match &self.results {
            Results::Sweep(frame, sweep) => {
                Box::new(sweep.p_positions().map(|it| frame.position(&it)))
            }
            Results::General(table) => {
                let lost = (0..table.numbering.count()).filter(|&it| *table.nth(it) == Outcome::P);
                Box::new(lost.map(|number| table.nth_position(number)))
            }
        };
        all
    }

    /// The fingerprint of all the outcomes, in hex, as `docs/formats.md` defines it.
    pub fn fingerprint(&self) -> String {
        match &self.results {
            Results::Sweep(_, sweep) => sweep.fingerprint(),
            Results::General(table) if self.game.rules.partisan.is_some() => {
                table.fingerprint(|_, outcome, bytes| bytes.extend(outcome.to_string().bytes()))
            }
            Results::General(table) => table.fingerprint(|number, &outcome, bytes| {
                if outcome == Outcome::P {
                    bytes.extend(p_entry(number));
                }
            }),
        }
    }

    fn frame(&self) -> &Frame {
        match &self.results {
            Results::Sweep(frame, _) => frame,
            Results::General(table) => &table.frame,
        }
    }

    fn at(&self, lines: &[u32]) -> Outcome {
        match &self.results {
            Results::Sweep(_, sweep) if sweep.is_p(lines) => Outcome::P,
            Results::Sweep(..) => Outcome::N,
            Results::General(table) => *table.at(lines),
        }
    }
}

fn solve_generally(game: &Game, frame: Frame, options: &Options) -> Result<Table<Outcome>, Error> {
    let table = Table::reserve(game, frame, size_of::<Outcome>() as u128, options)?;
    // Who may make each safe bite, by line and by how far it stops short of the start's length.
    let lines = table.frame.shape.rows().to_vec();
    let mut owners = vec![Vec::new(); lines.len()];
    table.frame.for_each_bite(&lines, |bite, _| {
        let cell = table.frame.cell(bite);
        owners[bite.line].push(PLAYERS.map(|player| game.may_bite(player, &cell)));
    });
    let owns = |player: Player, Bite { line, length }| {
        owners[line][(lines[line] - 1 - length) as usize][player as usize]
    };
    let wins = |player: Player, moves: &[Move<Outcome>]| {
        let mut own = (moves.iter())
            .filter(|option| owns(player, option.bite))
            .peekable();
        match own.peek() {
            None => game.rules.misere,
            Some(_) => own.any(|option| !option.leaves.is_won_by_mover(player.opponent())),
        }
    };
    table.fill(options, |moves| {
        match PLAYERS.map(|player| wins(player, moves)) {
            [true, true] => Outcome::N,
            [false, false] => Outcome::P,
            [true, false] => Outcome::L,
            [false, true] => Outcome::R,
        }
    })
}

impl fmt::Debug for Solution {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Solution")
            .field("game", &self.game)
            .finish_non_exhaustive()
    }
}

impl Outcome {
    /// Whether `mover` wins when it is their turn.
    pub fn is_won_by_mover(self, mover: Player) -> bool {
        match self {
            Self::N => true,
            Self::P => false,
            Self::L => mover == Player::Left,
            Self::R => mover == Player::Right,
        }
    }
}

impl fmt::Display for Outcome {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Debug::fmt(self, f)
    }
}
