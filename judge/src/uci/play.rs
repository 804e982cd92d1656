//! One game between the engine and perfect play.

use anyhow::Result;
use fourmen_console::oracle::Oracle;
use fourmen_engine::chess::{FiftyMoves, Game, Move, Ranking, Wdl};

use super::RULE;
use super::engine::{Engine, Reply};
use super::failure::{Failure, Kind};
use crate::program::Fault;

/// With it no result is unknown.
const FIFTY: FiftyMoves = FiftyMoves::Measure(RULE);

pub struct Referee<'a> {
    pub oracle: &'a Oracle,
    /// How many moves the engine makes in a game that it cannot win.
    pub hold: u32,
}

/// The engine has the first move.
pub struct Played {
    pub start: Game,
    /// Its result with best play.
    pub at_stake: Wdl,
    pub moves: Vec<Move>,
    pub searches: u32,
    pub mate_scores: u32,
    /// Only the first false mate score is kept, since the next ones usually repeat it.
    pub failures: Vec<Failure>,
    pub fault: Option<Fault>,
}

impl Referee<'_> {
    pub fn play(&self, engine: &mut Engine, start: Game) -> Result<Played> {
        let (mut game, mut ranking) = (start.clone(), self.rank(&start)?);
        let mut played = Played {
            start,
            at_stake: ranking.value.at_least.result(),
            moves: Vec::new(),
            searches: 0,
            mate_scores: 0,
            failures: Vec::new(),
            fault: engine.new_game().err(),
        };
        while played.fault.is_none() && !self.is_held(&played) && !is_over(&game) {
            let reply = match engine.search(&played.start, &played.moves) {
                Ok(reply) => reply,
                Err(fault) => {
                    return Ok(Played {
                        fault: Some(fault),
                        ..played
                    });
                }
            };
            let (before, ply) = (ranking, played.moves.len());
            let failure = |kind| Failure::new(kind, ply, &before, &reply);
            played.searches += 1;
            played.mate_scores += u32::from(reply.mate.is_some());
            if played.failures.is_empty() && has_false_mate(&before, &reply) {
                played.failures.push(failure(Kind::FalseMate));
            }
            let Some(rated) = reply.move_in(&before) else {
                played.failures.push(failure(Kind::IllegalMove));
                break;
            };
            played.make(&mut game, rated.mv)?;
            if rated.worth.at_most.result() < played.at_stake {
                played.failures.push(failure(match played.at_stake {
                    Wdl::Win => Kind::ThrewWin,
                    _ => Kind::ThrewDraw,
                }));
                break;
            }
            let Some(mv) = self.hardest_move(&game)? else {
                break;
            };
            played.make(&mut game, mv)?;
            ranking = self.rank(&game)?;
        }
        Ok(played)
    }

    fn is_held(&self, played: &Played) -> bool {
        played.at_stake != Wdl::Win && played.searches >= self.hold
    }

    /// The first of the ranking, unless the game is over.
    fn hardest_move(&self, game: &Game) -> Result<Option<Move>> {
        if is_over(game) {
            return Ok(None);
        }
        Ok(self.rank(game)?.moves.first().map(|best| best.mv))
    }

    fn rank(&self, game: &Game) -> Result<Ranking> {
        self.oracle.rank(game, FIFTY)
    }
}

pub fn is_over(game: &Game) -> bool {
    let position = game.position();
    position.is_dead() || position.legal_moves().is_empty() || FIFTY.allows_claim(game)
}

impl Played {
    fn make(&mut self, game: &mut Game, mv: Move) -> Result<()> {
        self.moves.push(mv);
        Ok(game.play_move(mv)?)
    }
}

/// A score promises mate in at most so many moves, under the rules. A slower one than need be is true.
fn has_false_mate(ranking: &Ranking, reply: &Reply) -> bool {
    let fastest = ranking.value.mate.and_then(|mate| mate.mate_score());
    reply
        .mate
        .is_some_and(|claimed| match ranking.value.at_least {
            Wdl::Win => claimed < fastest.unwrap_or(1),
            Wdl::Loss => claimed > fastest.unwrap_or(-1),
            _ => true,
        })
}
