//! Judges a claim that is a line of play, move by move.

use anyhow::{Result, bail};
use fourmen_engine::chess::input::explained;
use fourmen_engine::chess::{Extent, MoveError, Wdl, either};

use super::by_result::UNPROVED;
use super::claims::{Judge, Ruling};

impl Judge<'_> {
    /// EPD's `pv`: each move is as good as a `bm` must be.
    pub(super) fn is_best_play(&self, moves: &str) -> Result<Ruling> {
        self.follow(moves, &|judge, text| judge.ruling("pm", text))
    }

    /// A puzzle's: each move of the solver keeps a win or a draw. It comes from an engine's search, and
    /// does not claim to be the fastest.
    pub(super) fn solves(&self, moves: &str) -> Result<Ruling> {
        let solver = self.ranking.position.turn();
        self.follow(moves, &|mut judge, text| {
            let (ranking, position) = (judge.ranking, &judge.ranking.position);
            if position.turn() != solver {
                return Ok(Ok(None));
            } else if ranking.value.result() == Some(Wdl::Loss) {
                return Ok(Ok(Some(format!(
                    "nothing helps: {}",
                    ranking.value.describe(position)
                ))));
            }
            judge.strictness.lenient = true;
            let (ruling, mv) = (judge.ruling("pm", text)?, position.parse_move(text)?);
            let needs_all = judge.strictness.complete && judge.has_results_only();
            let all = needs_all
                .then(|| judge.ranked(Extent::AllMoves))
                .transpose()?;
            let ranking = all.as_ref().unwrap_or(ranking);
            let mut others = ranking.sound_moves().to_vec();
            others.retain(|it| it.mv != mv);
            let is_unique = others.is_empty() || position.play(mv).is_checkmate();
            Ok(match ruling {
                Ok(None) if judge.strictness.complete && !is_unique => Ok(Some(format!(
                    "{} will do too",
                    either(&ranking.sans(&others))
                ))),
                Ok(None) if needs_all && ranking.obstacle.is_some() => Err(UNPROVED),
                ruling => ruling,
            })
        })
    }

    /// The first move that is illegal, or that `rule` does not pass, decides.
    fn follow(&self, moves: &str, rule: &dyn Fn(Judge, &str) -> Result<Ruling>) -> Result<Ruling> {
        let (fifty, allowance) = (self.fifty(), self.allowance.extent(Extent::Position));
        let is_number = |word: &str| word.bytes().all(|it| it.is_ascii_digit());
        let (mut game, moves) = (self.game.clone(), moves.replace("e.p", ""));
        for text in moves
            .split([' ', '\t', ',', '.'])
            .filter(|it| !is_number(it))
        {
            let (label, before) = (game.label(), &game.clone());
            let ranking = &self
                .oracle
                .with(|it| it.rank_within(before, fifty, &allowance))?;
            let san = match game.play(text) {
                Ok(mv) => ranking.position.san(mv),
                Err(error @ MoveError::Unreadable(_)) => bail!(explained(&error)),
                Err(illegal) => return Ok(Ok(Some(format!("at {label} {illegal}")))),
            };
            match rule(
                Judge {
                    ranking,
                    game: before,
                    ..*self
                },
                text,
            )? {
                Ok(None) => {}
                ruling => {
                    return Ok(ruling.map(|it| it.map(|it| format!("at {label} {san}, {it}"))));
                }
            }
        }
        Ok(Ok(None))
    }
}
