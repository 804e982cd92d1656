//! What a position is worth in each kind of game, given its moves.

use num_rational::BigRational;
use num_traits::One;

use super::search::Move;
use super::{Cell, Player, Rules, Sides, Table};

/// Who wins a position.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Outcome {
    /// The mover.
    N,
    /// The player who is not to move.
    P,
    /// Left, whoever moves.
    L,
    /// Right, whoever moves.
    R,
}

impl Outcome {
    /// The outcome's name.
    pub fn letter(self) -> char {
        match self {
            Self::N => 'N',
            Self::P => 'P',
            Self::L => 'L',
            Self::R => 'R',
        }
    }
}

/// How a game without chance goes for the player to move.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Verdict {
    /// Whether the mover wins. In misère play that needs no winning bite if there is no bite.
    pub wins: bool,
    /// The bites that leave the opponent lost, sorted.
    pub winning_bites: Vec<Cell>,
    /// The safe bites still to come if the winner hurries and the loser delays.
    pub length: u32,
}

impl Verdict {
    fn of<'a>(moves: impl Iterator<Item = Move<'a, Self>>, stuck_player_wins: bool) -> Self {
        let (losing, winning): (Vec<_>, Vec<_>) = moves.partition(|(_, opponent)| opponent.wins);
        let fastest_win = winning.iter().map(|(_, after)| after.length + 1).min();
        let slowest_loss = losing.iter().map(|(_, after)| after.length + 1).max();
        let (wins, length) = match (fastest_win, slowest_loss) {
            (Some(length), _) => (true, length),
            (None, Some(length)) => (false, length),
            (None, None) => (stuck_player_wins, 0),
        };
        Self {
            wins,
            winning_bites: winning.iter().map(|&(bite, _)| bite.clone()).collect(),
            length,
        }
    }
}

/// The value of a position where both players have the same bites and nothing slips.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Impartial {
    /// How it goes for the mover.
    pub verdict: Verdict,
    /// The Grundy value. Misère play has none.
    pub grundy: Option<u32>,
}

impl Impartial {
    pub(super) fn of(moves: &[Move<Self>], rules: &dyn Rules, misere: bool) -> Self {
        let verdicts = moves.iter().map(|&(bite, after)| (bite, &after.verdict));
        let reachable = moves.iter().filter_map(|(_, after)| after.grundy).collect();
        Self {
            verdict: Verdict::of(verdicts, rules.stuck_player_wins(misere)),
            grundy: (!misere).then(|| rules.grundy(&reachable)),
        }
    }

    /// `N` or `P`.
    pub fn outcome(&self) -> Outcome {
        if self.verdict.wins {
            Outcome::N
        } else {
            Outcome::P
        }
    }
}

/// The value of a position where each player has their own cells.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Partisan {
    /// How it goes for Left with Left to move.
    pub left: Verdict,
    /// How it goes for Right with Right to move.
    pub right: Verdict,
}

impl Partisan {
    pub(super) fn of(moves: &[Move<Self>], rules: &dyn Rules, misere: bool, sides: &Sides) -> Self {
        let verdict = |player| {
            let own_moves = moves
                .iter()
                .filter(|(bite, _)| rules.may_bite(sides, player, bite))
                .map(|&(bite, after)| match player {
                    Player::Left => (bite, &after.right),
                    Player::Right => (bite, &after.left),
                });
            Verdict::of(own_moves, rules.stuck_player_wins(misere))
        };
        Self {
            left: verdict(Player::Left),
            right: verdict(Player::Right),
        }
    }

    /// `N`, `P`, `L` or `R`.
    pub fn outcome(&self) -> Outcome {
        match (self.left.wins, self.right.wins) {
            (true, true) => Outcome::N,
            (false, false) => Outcome::P,
            (true, false) => Outcome::L,
            (false, true) => Outcome::R,
        }
    }
}

/// The value of a position where bites can slip.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Stochastic {
    /// The mover's chance of winning when both players choose best.
    pub win_probability: BigRational,
    /// The bites whose choice gives that chance, sorted. If every bite slips, that is all of them.
    pub best_bites: Vec<Cell>,
}

impl Stochastic {
    pub(super) fn of(
        moves: &[Move<Self>],
        rules: &dyn Rules,
        misere: bool,
        slip: &BigRational,
    ) -> Self {
        let one = BigRational::one();
        let if_played = |(_, opponent): &Move<Self>| &one - &opponent.win_probability;
        let total = moves.iter().map(if_played).sum();
        let if_chosen = |played: BigRational| {
            let slipped = rules.chance_after_slip(&played, &total, moves.len());
            (&one - slip) * played + slip * slipped
        };
        let chances: Vec<_> = moves.iter().map(if_played).map(if_chosen).collect();
        let if_stuck = BigRational::from_integer(rules.stuck_player_wins(misere).into());
        let best = chances.iter().max().unwrap_or(&if_stuck);
        let best_moves = moves
            .iter()
            .zip(&chances)
            .filter(|&(_, chance)| chance == best);
        Self {
            win_probability: best.clone(),
            best_bites: best_moves.map(|(&(bite, _), _)| bite.clone()).collect(),
        }
    }
}

impl Table<Impartial> {
    /// The row lengths of the positions that the mover loses.
    pub fn p_positions(&self) -> impl Iterator<Item = &[usize]> {
        self.lost_by(Impartial::outcome)
    }
}

impl Table<Partisan> {
    /// The row lengths of the positions that the mover loses, whether Left or Right.
    pub fn p_positions(&self) -> impl Iterator<Item = &[usize]> {
        self.lost_by(Partisan::outcome)
    }
}

impl<V> Table<V> {
    fn lost_by(&self, outcome: fn(&V) -> Outcome) -> impl Iterator<Item = &[usize]> {
        self.positions()
            .filter(move |(_, value)| outcome(value) == Outcome::P)
            .map(|(rows, _)| rows)
    }
}
