//! A position in a game, and what is proved of it so far.

use fourmen_rules::{Game, Move, Obstacle, Position, Rule, Wdl};

use super::claim::{Bounds, Claim};
use super::goal::Goal;
use super::search::{Aim, Root};

/// A position in a game, and what is proved of it so far.
#[derive(Clone)]
pub struct Case {
    pub(crate) game: Game,
    pub(crate) rule: Option<Rule>,
    /// Positions that count as drawn, in whatever slice.
    pub(crate) avoided: Vec<Position>,
    /// Every legal move.
    pub moves: Vec<Finding>,
    /// What kept the last wish from being met.
    pub obstacle: Option<Obstacle>,
    pub(crate) work: u64,
}

/// What is proved of a move.
#[derive(Clone, Copy)]
pub struct Finding {
    /// The move.
    pub mv: Move,
    /// The position after it.
    pub after: Position,
    /// For the side that plays it.
    pub bounds: Bounds,
    /// In a win or a loss: the plies after it within which the winner forces an exit or the mate.
    pub plies: Option<u16>,
    /// The claims that gave the lower and the upper bound.
    pub(crate) grounds: [Option<Claim>; 2],
}

/// What to prove.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Wish {
    /// The result of the position.
    Position,
    /// That of one move.
    Move(Move),
    /// That of every move.
    Moves,
}

impl Case {
    /// With nothing proved but the moves that end the game. The position must be
    /// [within reach](super::is_within_reach).
    pub fn new(game: &Game, rule: Option<Rule>) -> Case {
        let mut moves = Vec::new();
        let has_run_out = rule.is_some_and(|it| it.plies_left(game.counters().clock) == 0);
        game.position().for_each_move(|mv, after| {
            let is_mate = after.is_checkmate();
            let mut bounds = match () {
                _ if is_mate => Bounds::exactly(Wdl::Win),
                _ if after.is_dead() || after.is_stalemate() => Bounds::exactly(Wdl::Draw),
                _ => Bounds::OPEN,
            };
            if has_run_out {
                (bounds.at_least, bounds.at_most) =
                    (bounds.at_least.claimed(), bounds.at_most.claimed());
            }
            moves.push(Finding {
                mv,
                after,
                bounds,
                plies: is_mate.then_some(0),
                grounds: [None; 2],
            });
        });
        Case {
            game: game.clone(),
            rule,
            avoided: Vec::new(),
            moves,
            obstacle: None,
            work: 0,
        }
    }

    /// One without the rule, in which to reach a position of the `line` is to draw.
    pub fn avoiding(position: &Position, line: &[Position]) -> Case {
        Case {
            avoided: line.to_vec(),
            ..Case::new(&Game::from(*position), None)
        }
    }

    /// Whether [`Case::new`] made it of these.
    pub fn is_of(&self, game: &Game, rule: Option<Rule>) -> bool {
        self.game == *game && self.rule == rule && self.avoided.is_empty()
    }

    /// Its position.
    pub fn position(&self) -> Position {
        *self.game.position()
    }

    /// The [work](super::Prover::work) that went into the result of the position.
    pub fn work(&self) -> u64 {
        self.work
    }

    /// What is proved of the position.
    pub fn bounds(&self) -> Bounds {
        let ended = if self.game.position().is_check() {
            Wdl::Loss
        } else {
            Wdl::Draw
        };
        let best = |bound: fn(&Finding) -> Wdl| self.moves.iter().map(bound).max().unwrap_or(ended);
        Bounds {
            at_least: best(|it| it.bounds.at_least),
            at_most: best(|it| it.bounds.at_most),
        }
    }

    /// Whether nothing of a wish is left to prove.
    pub fn meets(&self, wish: Wish) -> bool {
        let mut open = self.moves.iter().filter(|it| !it.bounds.is_settled());
        match wish {
            Wish::Position => self.bounds().is_settled(),
            Wish::Move(mv) => open.all(|it| it.mv != mv),
            Wish::Moves => open.next().is_none(),
        }
    }

    /// A win without the rule is first sought within it. Then the clock forces progress, whatever proof
    /// the next move finds.
    pub(crate) fn claims(&self) -> impl Iterator<Item = Claim> + use<> {
        let (turn, rule) = (self.game.position().turn(), self.rule.unwrap_or_default());
        let (has_time, is_avoiding) = (
            rule.plies_left(self.game.counters().clock) > 0,
            !self.avoided.is_empty(),
        );
        let kinds = [
            Some((Goal::Hold, None)),
            has_time.then_some((Goal::Win, Some(rule))),
            Some((Goal::Win, None)),
            (has_time && self.rule.is_some()).then_some((Goal::Hold, Some(rule))),
        ];
        (kinds.into_iter().flatten()).flat_map(move |(goal, rule)| {
            [turn, !turn].map(|side| Claim {
                side,
                goal,
                rule,
                is_avoiding,
            })
        })
    }

    fn narrow(&self, claim: Claim, bounds: Bounds) -> Option<Bounds> {
        claim.narrow(bounds, self.game.position().turn(), self.rule.is_some())
    }

    /// What a claim's search is to do for a wish, if anything.
    pub(crate) fn aim(&self, claim: Claim, wish: Wish) -> Option<Aim> {
        let is_wanted = |it: &Finding| {
            !matches!(wish, Wish::Move(mv) if mv != it.mv)
                && self.narrow(claim, it.bounds).is_some()
        };
        let aim = Aim {
            moves: (0..self.moves.len())
                .filter(|&it| is_wanted(&self.moves[it]))
                .collect(),
            is_for_position: wish == Wish::Position,
        };
        let helps = !aim.is_for_position || self.narrow(claim, self.bounds()).is_some();
        (helps && !aim.moves.is_empty()).then_some(aim)
    }

    pub(crate) fn root(&self, claim: Claim) -> Root {
        let (game, position) = (&self.game, self.game.position());
        let barred = game
            .repeated_positions()
            .iter()
            .filter(|_| claim.rule.is_some() && self.rule.is_some());
        Root {
            position: claim.orient(position),
            left: (claim.rule).map_or(u16::MAX, |it| it.plies_left(game.counters().clock) as u16),
            barred: barred.map(|it| claim.orient(it)).collect(),
            moves: (self
                .moves
                .iter()
                .map(|it| (claim.orient(&it.after), position.is_zeroing(it.mv))))
            .collect(),
        }
    }

    pub(crate) fn record(&mut self, claim: Claim, proved: &[Option<u16>]) {
        let is_upper = claim.side != self.game.position().turn();
        for (number, &plies) in proved.iter().enumerate().filter(|it| it.1.is_some()) {
            let bounds = self.narrow(claim, self.moves[number].bounds);
            let finding = &mut self.moves[number];
            if let Some(bounds) = bounds {
                (finding.bounds, finding.grounds[usize::from(is_upper)]) = (bounds, Some(claim));
            }
            // Distances under the rule are the ones to go by.
            if claim.goal == Goal::Win
                && (claim.rule.is_some() || finding.plies.is_none())
                && finding.after.can_move()
            {
                finding.plies = plies;
            }
        }
    }
}

impl Finding {
    /// Takes in what is known of it from elsewhere.
    pub fn assume(&mut self, known: Bounds) {
        self.bounds.at_least = self.bounds.at_least.max(known.at_least);
        self.bounds.at_most = self.bounds.at_most.min(known.at_most);
    }
}
