//! A table as a box of numbers, for programs that index by squares.

use std::fmt;

use fourmen_rules::{
    Board, Color, Dtz, Error, Material, Metric, Placements, Position, PositionError, Square,
    TableKey, Wdl,
};

use super::Table;
use super::stream::{Leaves, Stream};
use crate::layout::{DEEP, INVALID, code_of, value_of};

/// The result of `Tablebase::array`: an axis for the side to move,
/// White first, and one for each of [`Material::pieces`] over [`Board::squares`], or in a slice over some of them.
///
/// Unlike the [value stream](Table::write_stream) it has identical men in every order, and no escapes.
///
/// ```
/// # use fourmen_engine::chess::{Metric, Position, Tablebase};
/// let array = Tablebase::default().array("KRRK".parse()?, "4x3".parse()?, Metric::Dtm)?;
/// assert_eq!(array.shape(), [2, 12, 12, 12, 12]);
/// let mate: Position = "k2R/3R/3K b".parse()?;
/// assert_eq!(array.index_of(&mate), Some(vec![1, 3, 7, 11, 8]));
/// assert_eq!(array.position(&[1, 3, 11, 7, 8]), Some(Ok(mate)));
/// assert_eq!(array.codes()[(((12 + 3) * 12 + 11) * 12 + 7) * 12 + 8], 2);
/// # Ok::<(), fourmen_engine::chess::Error>(())
/// ```
pub struct Array {
    material: Material,
    board: Board,
    metric: Metric,
    axes: Vec<Vec<Square>>,
    codes: Vec<u16>,
}

impl Array {
    /// The length of each axis.
    pub fn shape(&self) -> Vec<usize> {
        let lengths = self.axes.iter().map(Vec::len);
        [2].into_iter().chain(lengths).collect()
    }

    /// The squares along each man's axis.
    pub fn axes(&self) -> &[Vec<Square>] {
        &self.axes
    }

    /// The stream's codes, the last axis running fastest: 0 invalid, 1 draw, otherwise 2 + plies to
    /// mate. At a distance d to zeroing, a win is 2d + 1 and a loss 2d + 2.
    pub fn codes(&self) -> &[u16] {
        &self.codes
    }

    /// A code as [`Value::dtm`](fourmen_rules::Value::dtm) or [`Dtz::signed`] gives it, unless it is 0.
    pub fn signed(&self, code: u16) -> Option<i32> {
        let value = (code != INVALID.into()).then(|| value_of(code, self.metric))?;
        Some((self.metric.rule()).map_or(value.dtm(), |_| Dtz::of(value).signed()))
    }

    /// The result of a code for a clock of zero, unless it is 0. Only a table of distances to zeroing
    /// has a rule, and so cursed wins.
    pub fn wdl(&self, code: u16) -> Option<Wdl> {
        let value = (code != INVALID.into()).then(|| value_of(code, self.metric))?;
        Some((self.metric.rule()).map_or(value.category(), |rule| Dtz::of(value).wdl(rule, 0)))
    }

    /// The position at an index, or why it is illegal. `None` if the array has no such index.
    pub fn position(&self, index: &[usize]) -> Option<Result<Position, PositionError>> {
        let (turn, numbers) = index.split_first()?;
        let squares = numbers.iter().zip(&self.axes);
        let squares =
            Option::<Vec<_>>::from_iter(squares.map(|(&it, axis)| axis.get(it).copied()))?;
        let turn = Color::ALL
            .get(*turn)
            .filter(|_| numbers.len() == self.axes.len())?;
        let men = squares.into_iter().zip(self.material.pieces());
        Some(Position::new(self.board, *turn, men))
    }

    /// The first index of a position. `None` for other men, another board, a right to castle or to capture
    /// en passant, or a man outside the slice.
    pub fn index_of(&self, position: &Position) -> Option<Vec<usize>> {
        let is_here = (position.material(), position.board(), position.has_rights())
            == (self.material, self.board, false);
        let squares = position.first_fit(&self.material.wishes(&self.axes));
        let numbers = (squares.filter(|_| is_here)?.into_iter().zip(&self.axes))
            .map(|(square, axis)| axis.partition_point(|&it| it < square));
        let turn = position.turn() as usize;
        Some([turn].into_iter().chain(numbers).collect())
    }

    /// One that only explains indices and codes, until it is filled. Each axis ascends.
    #[doc(hidden)]
    pub fn without_codes(key: TableKey, axes: Vec<Vec<Square>>) -> Array {
        Array {
            material: key.material,
            board: key.board,
            metric: key.metric,
            axes,
            codes: Vec::new(),
        }
    }

    #[doc(hidden)]
    pub fn bytes(&self) -> u64 {
        let lengths = self.shape().into_iter().map(|it| it as u64);
        size_of::<u16>() as u64 * lengths.product::<u64>()
    }

    /// Takes the codes from a table of its ending. A slice may take them from the colour-swapped twin.
    #[doc(hidden)]
    pub fn filled(mut self, table: &Table) -> Result<Array, Error> {
        let bytes = self.bytes();
        let cells = usize::try_from(bytes / size_of::<u16>() as u64).unwrap_or(usize::MAX);
        let mut codes =
            bytemuck::try_zeroed_vec(cells).map_err(|()| Error::OutOfMemory { bytes })?;
        let is_whole = self.axes.iter().all(|it| it.len() == self.board.area());
        match is_whole && table.material() == self.material {
            true => self.unfold(table, &mut codes)?,
            false => self.probe_each(table, &mut codes)?,
        }
        self.codes = codes;
        Ok(self)
    }

    fn probe_each(&self, table: &Table, codes: &mut [u16]) -> Result<(), Error> {
        let men = Vec::from_iter(self.material.pieces());
        let mut numbers = vec![0; men.len()];
        for (turn, half) in Color::ALL
            .into_iter()
            .zip(codes.chunks_mut(codes.len() / 2))
        {
            for (cell, code) in half.iter_mut().enumerate() {
                if cell % (1 << 16) == 0 {
                    table.executor.check_cancelled()?;
                }
                let squares = numbers.iter().zip(&self.axes).map(|(&it, axis)| axis[it]);
                let position = Position::new(self.board, turn, squares.zip(men.iter().copied()));
                let value = position.ok().and_then(|it| table.distance(&it));
                *code = value.map_or(INVALID.into(), |it| code_of(it, self.metric));
                for (number, axis) in numbers.iter_mut().zip(&self.axes).rev() {
                    *number = (*number + 1) % axis.len();
                    if *number > 0 {
                        break;
                    }
                }
            }
        }
        Ok(())
    }

    fn unfold(&self, table: &Table, codes: &mut [u16]) -> Result<(), Error> {
        let (material, board, metric) = (self.material, self.board, self.metric);
        let (stream, sources) = (Stream::new(table), source_lines(material, board));
        let (area, mut leaf) = (board.area(), Vec::new());
        let parts = Color::ALL
            .into_iter()
            .flat_map(|turn| board.squares().map(move |king| (turn, king)));
        for ((turn, king), part) in parts.zip(codes.chunks_mut(sources.len() * area)) {
            table.executor.check_cancelled()?;
            leaf.clear();
            Leaves::new(&stream, turn, &[king])?.write::<Error>(&mut |_, bytes| {
                decode(bytes, metric, &mut leaf);
                Ok(())
            })?;
            for (line, source) in part.chunks_mut(area).zip(&sources) {
                if let Some(source) = source {
                    line.copy_from_slice(&leaf[source * area..][..area]);
                }
            }
        }
        Ok(())
    }
}

impl fmt::Debug for Array {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Array({} on {})", self.material, self.board)
    }
}

/// For each placement of the men between the kings, its line in a leaf of the stream. Identical men
/// on one square have none.
fn source_lines(material: Material, board: Board) -> Vec<Option<usize>> {
    let (placements, area) = (Placements::of_table(material, board), board.area());
    let mut squares = vec![board.square(0); material.men()];
    let source = |mut number: usize| {
        for square in squares[1..material.men() - 1].iter_mut().rev() {
            *square = board.square(number % area);
            number /= area;
        }
        Some(placements.index_of(Color::White, &squares)? as usize / area)
    };
    (0..area.pow(material.men() as u32 - 2))
        .map(source)
        .collect()
}

/// Adds the codes of some whole cells of the stream.
fn decode(mut bytes: &[u8], metric: Metric, codes: &mut Vec<u16>) {
    // After its escape a mate has its plies, and a distance to zeroing its code.
    let more = if metric == Metric::Dtm { 2 } else { 0 };
    while !bytes.is_empty() {
        let plain = match bytes.contains(&DEEP) {
            true => bytes.iter().take_while(|&&byte| byte != DEEP).count(),
            false => bytes.len(),
        };
        codes.extend(bytes[..plain].iter().map(|&byte| u16::from(byte)));
        let [_, low, high, ref rest @ ..] = bytes[plain..] else {
            return;
        };
        codes.push(u16::from_le_bytes([low, high]).saturating_add(more));
        bytes = rest;
    }
}
