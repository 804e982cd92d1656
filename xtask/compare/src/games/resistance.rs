//! Drawn endings played against a defender who searches two plies.

use std::iter::Sum;

use anyhow::{Result, ensure};
use fourmen_engine::chess::{
    Allowance, Board, Color, Extent, FiftyMoves, Game, Material, Move, Position, Role, Tablebase,
    Value, Wdl,
};

use super::questions::Dice;

const MATE: i32 = 1000;

/// How White picks among the moves that draw.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Attacker {
    /// The first of the ranking.
    Resisting,
    Random,
    /// The last of the ranking, drawn or not, which is a planted fault.
    Reckless,
}

#[derive(Debug, Default)]
pub struct Score {
    /// For each win, the moves that White had made when the defender went wrong.
    pub wins: Vec<u32>,
    /// The moves after which a man could be won, though another draw kept them all.
    pub gifts: usize,
}

impl Score {
    pub fn wins_within(&self, moves: u32) -> usize {
        self.wins.iter().filter(|&&it| it <= moves).count()
    }
}

impl Sum for Score {
    fn sum<I: Iterator<Item = Score>>(scores: I) -> Score {
        scores.fold(Score::default(), |all, it| Score {
            wins: [all.wins, it.wins].concat(),
            gifts: all.gifts + it.gifts,
        })
    }
}

/// Drawn positions with White to move.
pub fn starts(engine: &Tablebase, material: Material, count: usize) -> Result<Vec<Position>> {
    let table = engine.table(material, Board::STANDARD)?;
    let drawn = table.sample(1, |it| it.turn == Color::White && it.value == Value::Draw);
    Ok(drawn.take(count).collect())
}

/// White attacks, until the game is over or won under the rule.
pub fn play(
    engine: &Tablebase,
    (start, seed): (Position, u64),
    attacker: Attacker,
) -> Result<Score> {
    let (mut game, mut dice, fifty) = (Game::from(start), Dice(seed + 1), FiftyMoves::default());
    let mut score = Score::default();
    loop {
        let position = *game.position();
        if position.is_dead() || position.legal_moves().is_empty() || fifty.allows_claim(&game) {
            return Ok(score);
        } else if position.turn() == Color::Black {
            game.play_move(two_ply_choice(&position, &mut dice))?;
            continue;
        }
        let truth =
            engine.rank_within(&game, fifty, &Allowance::none().extent(Extent::Position))?;
        if truth.value.at_least == Wdl::Win {
            score.wins.push(game.counters().move_number - 1);
            return Ok(score);
        }
        let draws = Vec::from_iter(truth.sound_moves().iter().map(|it| it.mv));
        let mv = match attacker {
            Attacker::Resisting => engine.rank(&game, fifty)?.moves[0].mv,
            Attacker::Random => draws[dice.below(draws.len())],
            Attacker::Reckless => truth.moves[truth.moves.len() - 1].mv,
        };
        ensure!(
            draws.contains(&mv),
            "{}: {mv} gives up the draw",
            game.fen()
        );
        let is_gift = |mv: Move| is_piece_won(&position.play(mv));
        let is_safe = |mv: &Move| {
            !is_gift(*mv) && !position.play(*mv).is_stalemate() && !position.is_zeroing(*mv)
        };
        let is_forced = truth.value.at_least != Wdl::Draw || !draws.iter().any(is_safe);
        score.gifts += usize::from(is_gift(mv) && !position.is_zeroing(mv) && !is_forced);
        game.play_move(mv)?;
    }
}

/// Whether the side to move can take a piece, and lose less for it.
fn is_piece_won(position: &Position) -> bool {
    let gain = |mv: Move| {
        worst_case(&position.play(mv), position.turn()) - count(position, position.turn())
    };
    let takes_piece = |mv: &Move| {
        position
            .piece_at(mv.to())
            .is_some_and(|it| it.role != Role::Pawn)
    };
    (position.legal_moves().into_iter().filter(takes_piece)).any(|mv| gain(mv) > 0)
}

/// The move that keeps the most men whatever the reply, and allows no mate. Chance decides among equals.
fn two_ply_choice(position: &Position, dice: &mut Dice) -> Move {
    let worth = |mv: Move| (worst_case(&position.play(mv), position.turn()), mv);
    let mut moves = Vec::from_iter(position.legal_moves().into_iter().map(worth));
    let best = moves.iter().map(|it| it.0).max();
    moves.retain(|it| Some(it.0) == best);
    moves[dice.below(moves.len())].1
}

/// The lead of `side` after the reply that harms it most.
fn worst_case(position: &Position, side: Color) -> i32 {
    let replies = position
        .legal_moves()
        .into_iter()
        .map(|mv| position.play(mv));
    let worst = replies.map(|it| {
        if it.is_checkmate() {
            -MATE
        } else {
            count(&it, side)
        }
    });
    worst.min().unwrap_or(MATE * i32::from(position.is_check()))
}

fn count(position: &Position, side: Color) -> i32 {
    let sign = if position.turn() == side { 1 } else { -1 };
    sign * position.lead()
}
