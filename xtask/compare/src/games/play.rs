//! Games played by the engine's advice, under a referee that counts for itself.

use anyhow::{Result, ensure};
use fourmen_engine::chess::{Color, FiftyMoves, Game, Position, Ranking, Rule, Tablebase, Wdl};

use super::questions::{Dice, Question};

/// A side that has a draw must still have it after so many plies.
const HOLD: usize = 30;

#[derive(Clone, Copy, Debug, PartialEq)]
enum Opponent {
    Best,
    /// It heads for the positions that it has seen most often.
    Repeating,
    Random,
}

/// Whichever side the answer under `rule` says cannot lose plays the first move of its `advice`,
/// against each opponent. Gives the number of wins delivered, and of draws held.
pub fn promises_are_kept(
    engine: &Tablebase,
    rule: Rule,
    question: &Question,
    advice: FiftyMoves,
) -> Result<[usize; 2]> {
    let (game, mut kept) = (question.game()?, [0; 2]);
    let claimed = engine.rank(&game, FiftyMoves::Obey(rule))?.value.at_least;
    let winner = claimed.winner(game.position().turn());
    for side in Color::ALL.into_iter().filter(|&side| winner != Some(!side)) {
        for opponent in [Opponent::Best, Opponent::Repeating, Opponent::Random] {
            let mut table = Table::after(question, rule)?;
            let limit = winner.map_or(HOLD, |_| usize::MAX);
            for _ in 0..limit {
                if table.is_over() {
                    break;
                }
                let is_ours = table.game.position().turn() == side;
                let fifty = if is_ours {
                    advice
                } else {
                    FiftyMoves::Obey(rule)
                };
                table.play(
                    &engine.rank(&table.game, fifty)?,
                    if is_ours { Opponent::Best } else { opponent },
                )?;
            }
            let end = table.game.position();
            let result = match table.is_over() {
                true if end.is_checkmate() => Wdl::Loss,
                true => Wdl::Draw,
                false => {
                    engine
                        .outlook(&table.game, FiftyMoves::Obey(rule))?
                        .at_least
                }
            };
            let victor = result.winner(end.turn());
            ensure!(
                victor == Some(side) || victor == winner,
                "{question} is a {claimed}, but against {opponent:?} {side} ends at {}",
                table.game.fen()
            );
            kept[usize::from(winner.is_none())] += 1;
        }
    }
    Ok(kept)
}

struct Table {
    game: Game,
    rule: Rule,
    seen: Vec<Position>,
    dice: Dice,
}

impl Table {
    fn after(question: &Question, rule: Rule) -> Result<Table> {
        let start = Question {
            moves: Vec::new(),
            ..question.clone()
        };
        let mut game = start.game()?;
        let mut seen = vec![*game.position()];
        for text in &question.moves {
            game.play(text)?;
            seen.push(*game.position());
        }
        Ok(Table {
            game,
            rule,
            seen,
            dice: Dice(1),
        })
    }

    fn times(&self, position: &Position) -> usize {
        self.seen.iter().filter(|it| *it == position).count()
    }

    fn is_over(&self) -> bool {
        let position = self.game.position();
        position.legal_moves().is_empty()
            || self.times(position) > 2
            || self.game.counters().clock >= self.rule.plies().into()
    }

    fn play(&mut self, ranking: &Ranking, player: Opponent) -> Result<()> {
        let moves = &ranking.moves;
        let rated = match player {
            Opponent::Best => None,
            Opponent::Repeating => moves.iter().rev().max_by_key(|it| self.times(&it.position)),
            Opponent::Random => moves.get(self.dice.below(moves.len())),
        };
        let rated = rated.unwrap_or(&moves[0]);
        self.seen.push(rated.position);
        Ok(self.game.play_move(rated.mv)?)
    }
}
