//! Where two tables differ. The shallowest position comes first: deeper errors follow from it.

use anyhow::{Context as _, Result, bail};
use fourmen_engine::chess::{Board, Color, Placements, Square, TableKey, Value};

use crate::stream::{Cell, describe};

/// Fails with the shallowest difference between the two tables that `pairs` walks through.
pub fn require_equal(
    ending: TableKey,
    names: [&str; 2],
    pairs: impl Iterator<Item = [Cell; 2]>,
) -> Result<()> {
    let Some((count, index, cells)) = shallowest(pairs) else {
        return Ok(());
    };
    let (fen, [first, second]) = (Setup::at(ending, index)?.fen(), cells.map(describe));
    bail!(
        "{ending}: {count} positions differ; the shallowest is {fen} ({}: {first}; {}: {second})",
        names[0],
        names[1]
    )
}

/// How many pairs differ, and the first of the shallowest with its index.
fn shallowest(pairs: impl Iterator<Item = [Cell; 2]>) -> Option<(u64, u64, [Cell; 2])> {
    let mut count = 0;
    let differing = (0..).zip(pairs).filter(|(_, cells)| cells[0] != cells[1]);
    let (index, cells) = differing
        .inspect(|_| count += 1)
        .min_by_key(|it| depth(it.1))?;
    Some((count, index, cells))
}

/// The nearer of the two mates. A dispute about validity, `None`, sorts before them all.
fn depth([first, second]: [Cell; 2]) -> Option<u16> {
    let distances = [first?, second?].into_iter().filter_map(Value::plies);
    distances.map(|plies| plies.0).min()
}

/// The men at an index, which need not make a legal position.
pub struct Setup {
    board: Board,
    turn: Color,
    men: Vec<(Square, char)>,
}

impl Setup {
    pub fn at(ending: TableKey, index: u64) -> Result<Setup> {
        let placements = Placements::new(ending.material, ending.board)?;
        let (turn, squares) = placements.get(index).context("an index beyond the table")?;
        let letters = ending.material.pieces().map(|piece| piece.char());
        Ok(Setup {
            board: ending.board,
            turn,
            men: squares.into_iter().zip(letters).collect(),
        })
    }

    /// The FEN, or a list of the men if two share a square.
    pub fn fen(&self) -> String {
        let mut placement = self
            .ranks()
            .map(String::from_iter)
            .collect::<Vec<_>>()
            .join("/");
        if placement.contains('*') {
            let men: Vec<_> = self
                .men
                .iter()
                .map(|(square, man)| format!("{man}{square}"))
                .collect();
            return format!("{} with {} to move", men.join(" "), self.turn);
        }
        for run in (1..=8).rev() {
            placement = placement.replace(&".".repeat(run), &run.to_string());
        }
        let turn = if self.turn == Color::White { 'w' } else { 'b' };
        format!("{placement} {turn} - - 0 1")
    }

    fn ranks(&self) -> impl Iterator<Item = Vec<char>> {
        let cell = |file, rank| {
            let here = self
                .men
                .iter()
                .filter(|man| Some(man.0) == Square::new(file, rank));
            here.map(|man| man.1).reduce(|_, _| '*').unwrap_or('.')
        };
        let ranks = (0..self.board.height()).rev();
        ranks.map(move |rank| {
            (0..self.board.width())
                .map(|file| cell(file, rank))
                .collect()
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::ending::Keys as _;
    use crate::stream::cells;

    #[test]
    fn validity_comes_first_and_then_the_nearer_mate() {
        let found = |first: &[u8], second: &[u8]| {
            let pairs = cells(first).zip(cells(second)).map(Into::into);
            shallowest(pairs).map(|(count, index, _)| (count, index))
        };
        assert_eq!(
            found(&[9, 1, 7, 1, 4, 2], &[7, 3, 9, 0, 4, 8]),
            Some((5, 3))
        );
        assert_eq!(
            found(&[9, 1, 7, 1, 4, 2], &[7, 3, 9, 1, 4, 8]),
            Some((4, 5))
        );
    }

    #[test]
    fn a_setup_is_described_even_if_it_is_no_position() {
        let at = |index| Setup::at(TableKey::named("KQvK", "4x3"), index).unwrap();
        assert_eq!(at(6 * 12 + 11).fen(), "3k/2Q1/K3 w - - 0 1");
        assert_eq!(at(11).fen(), "Ka1 Qa1 kd3 with White to move");
    }
}
