//! Best play from a position.

use crate::chess::error::Error;
use crate::chess::rules::{Move, Position};
use crate::chess::tablebase::Tablebase;

/// A move of [`Tablebase::best_line`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct LineMove {
    /// The move.
    pub mv: Move,
    /// Whether it is an [only-move](super::Analysis::only_move).
    pub is_only_move: bool,
}

impl Tablebase {
    /// The moves to mate, when the winner hurries and the loser holds out longest. A draw has no
    /// line beyond an only-move.
    ///
    /// ```
    /// # use fourmen_engine::chess::Tablebase;
    /// let line = Tablebase::default().best_line(&"7k/8/1R6/R7/8/8/8/4K3 w".parse()?)?;
    /// assert_eq!(Vec::from_iter(line.iter().map(|it| it.mv.to_string())), ["a5a7", "h8g8", "b6b8"]);
    /// # Ok::<(), fourmen_engine::chess::Error>(())
    /// ```
    pub fn best_line(&self, position: &Position) -> Result<Vec<LineMove>, Error> {
        let (mut position, mut line) = (*position, Vec::new());
        let plies = self.probe(&position)?.plies();
        for _ in 0..plies.map_or(1, |plies| plies.0) {
            let analysis = self.analyse(&position)?;
            let is_only_move = analysis.only_move().is_some();
            let Some(best) = analysis
                .moves
                .first()
                .filter(|_| plies.is_some() || is_only_move)
            else {
                break;
            };
            line.push(LineMove {
                mv: best.mv,
                is_only_move,
            });
            position = best.position;
        }
        Ok(line)
    }
}
