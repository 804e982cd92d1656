//! A start and its rules: the way in to every solver.

use super::rules::Territories;
use super::{Cell, Chances, Error, Grundy, Lengths, Options, Player, Position, Rules, Solution};

/// A starting position under a set of rules that suit it.
#[derive(Clone, Debug)]
pub struct Game {
    start: Position,
    poison: Cell,
    pub(super) rules: Rules,
}

impl Game {
    /// Checks that the poison is on the bar and that the variants go together.
    pub fn new(start: Position, rules: Rules) -> Result<Self, Error> {
        let corner = || Cell::new(vec![1; start.sides().len()]);
        let poison = rules.poison.clone().unwrap_or_else(corner);
        if !start.contains(&poison) {
            return Err(Error::PoisonOffBar(poison, start));
        }
        refuse_if(
            rules.partisan.is_some() && rules.slip.is_some(),
            "a game cannot be both partisan and stochastic",
        )?;
        refuse_if(
            rules.partisan == Some(Territories::Diagonal) && start.sides().len() != 2,
            "the partisan game compares rows with columns, so it needs a bar in two dimensions",
        )?;
        Ok(Self {
            start,
            poison,
            rules,
        })
    }

    /// Who wins each position inside the start, and how. For any game but a stochastic one.
    pub fn solve(&self, options: &Options) -> Result<Solution, Error> {
        refuse_if(
            self.rules.slip.is_some(),
            "a stochastic game has chances of winning, not a winner",
        )?;
        Solution::new(self, options)
    }

    /// The Sprague-Grundy value of each position inside the start.
    pub fn grundy(&self, options: &Options) -> Result<Grundy, Error> {
        refuse_if(
            self.rules.misere || !self.is_impartial_and_certain(),
            "misère, partisan and stochastic games have no Grundy values",
        )?;
        Grundy::new(self, options)
    }

    /// How long the game lasts under best play from each position inside the start.
    pub fn lengths(&self, options: &Options) -> Result<Lengths, Error> {
        refuse_if(
            !self.is_impartial_and_certain(),
            "partisan and stochastic games have no single length",
        )?;
        Lengths::new(self, options)
    }

    /// The mover's chance of winning each position of a stochastic game.
    pub fn chances(&self, options: &Options) -> Result<Chances, Error> {
        let slip = (self.rules.slip.as_ref()).ok_or(Error::Incompatible(
            "only a stochastic game has chances of winning",
        ))?;
        Chances::new(self, slip, options)
    }

    /// The starting position.
    pub fn start(&self) -> &Position {
        &self.start
    }

    /// The poisoned cell.
    pub fn poison(&self) -> &Cell {
        &self.poison
    }

    /// Whether `player` may bite at `cell` while it is there: the bite must leave the poison,
    /// and in a partisan game the cell must be theirs.
    pub fn may_bite(&self, player: Player, cell: &Cell) -> bool {
        let territories = self.rules.partisan.as_ref();
        !cell.removes(&self.poison) && territories.is_none_or(|cells| cells.allow(player, cell))
    }

    /// Whether this is plain Chomp in two dimensions, which the sweep can solve.
    pub(super) fn is_ordinary(&self) -> bool {
        self.poison.coordinates() == [1, 1] && !self.rules.misere && self.is_impartial_and_certain()
    }

    fn is_impartial_and_certain(&self) -> bool {
        self.rules.partisan.is_none() && self.rules.slip.is_none()
    }
}

pub(super) fn refuse_if(conflict: bool, reason: &'static str) -> Result<(), Error> {
    if conflict {
        return Err(Error::Incompatible(reason));
    }
    Ok(())
}
