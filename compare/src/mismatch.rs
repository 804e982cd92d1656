//! Where two tables differ. The shallowest position comes first: deeper errors follow from it.

use anyhow::{Context as _, Result, bail};
use fourmen_engine::chess::{Board, Color, Placements, Square, Value};

use crate::ending::Ending;
use crate::stream::{Cell, describe};

/// How many of the shallowest positions are kept.
const KEPT: usize = 3;

pub struct Mismatches {
    pub count: u64,
    /// Shallowest first, then in stream order.
    pub shallowest: Vec<Mismatch>,
}

pub struct Mismatch {
    pub index: u64,
    pub cells: [Cell; 2],
}

/// Fails with the shallowest difference between the two tables that `pairs` walks through.
pub fn require_equal(
    ending: Ending,
    names: [&str; 2],
    pairs: impl Iterator<Item = [Cell; 2]>,
) -> Result<()> {
    let Mismatches { count, shallowest } = Mismatches::among(pairs);
    let Some(first) = shallowest.first() else {
        return Ok(());
    };
    let fen = Setup::at(ending, first.index)?.fen();
    bail!(
        "{ending}: {count} positions differ; the shallowest is {fen} ({})",
        first.values(names)
    )
}

impl Mismatches {
    pub fn among(pairs: impl Iterator<Item = [Cell; 2]>) -> Mismatches {
        let mut found = Mismatches {
            count: 0,
            shallowest: Vec::new(),
        };
        for (index, cells) in (0..).zip(pairs).filter(|(_, cells)| cells[0] != cells[1]) {
            found.count += 1;
            found.shallowest.push(Mismatch { index, cells });
            found.shallowest.sort_by_key(Mismatch::depth);
            found.shallowest.truncate(KEPT);
        }
        found
    }
}

impl Mismatch {
    pub fn values(&self, names: [&str; 2]) -> String {
        let [first, second] = self.cells.map(describe);
        format!("{}: {first}; {}: {second}", names[0], names[1])
    }

    /// The nearer of the two mates. A dispute about validity, `None`, sorts before them all.
    fn depth(&self) -> Option<u16> {
        let [first, second] = self.cells;
        [first?, second?]
            .into_iter()
            .filter_map(Value::plies)
            .map(|plies| plies.0)
            .min()
    }
}

/// The men at an index, which need not make a legal position.
pub struct Setup {
    board: Board,
    turn: Color,
    men: Vec<(Square, char)>,
}

impl Setup {
    pub fn at(ending: Ending, index: u64) -> Result<Setup> {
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

    /// The board from White's side, with `*` where men share a square.
    pub fn diagram(&self) -> Vec<String> {
        let spaced = |cells: Vec<char>| {
            cells
                .iter()
                .flat_map(|&cell| [' ', cell])
                .collect::<String>()
        };
        let numbers = (1..=self.board.height()).rev();
        let ranks = numbers
            .zip(self.ranks())
            .map(|(number, rank)| format!("{number}{}", spaced(rank)));
        let files = ('a'..).take(self.board.width().into()).collect();
        ranks.chain([format!(" {}", spaced(files))]).collect()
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
    use crate::stream::cells;

    fn shallowest(first: &[u8], second: &[u8]) -> Vec<u64> {
        let found = Mismatches::among(cells(first).zip(cells(second)).map(Into::into));
        found
            .shallowest
            .iter()
            .map(|mismatch| mismatch.index)
            .collect()
    }

    #[test]
    fn validity_comes_first_and_then_the_nearer_mate() {
        assert_eq!(
            shallowest(&[9, 1, 7, 1, 4, 2], &[7, 3, 9, 0, 4, 8]),
            [3, 5, 1]
        );
    }

    #[test]
    fn a_setup_is_drawn_even_if_it_is_no_position() {
        let at = |index| Setup::at(Ending::named("KQvK", "4x3"), index).unwrap();
        assert_eq!(at(6 * 12 + 11).fen(), "3k/2Q1/K3 w - - 0 1");
        assert_eq!(at(11).fen(), "Ka1 Qa1 kd3 with White to move");
        assert_eq!(
            at(11).diagram(),
            ["3 . . . k", "2 . . . .", "1 * . . .", "  a b c d"]
        );
    }
}
