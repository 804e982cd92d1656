//! A `.rtbw` file as the sub-table of another ending.

use fourmen_kernel::layout::{
    Block, DeepCells, Executor, INVALID, Index, Pages, Shared, Values, VectorSet, byte_of, code_of,
    grade,
};
use fourmen_kernel::solver::Captures;
use fourmen_machine::simd::{Lanes, Simd, Task};
use fourmen_rules::{Board, ByColor, Color, Error, Metric, Plies, Rule, Symmetry, Value, Wdl};

use super::coding::{Parts, Spelled};
use super::name::is_symmetric;
use super::numbering::Numbering;
use super::reader::Reader;
use super::sheet::Sheet;

/// Some blocks of a `.rtbw` file, with all that a zeroing move into them needs: each value is a
/// distance of 0, or one past the rule.
pub struct Results {
    index: Index,
    sides: ByColor<Option<(Sheet, Captures)>>,
    simd: Simd,
}

impl Results {
    /// Keeps the blocks that are `wanted`. `captured` has the tables that captures lead to.
    pub fn read(
        file: &Reader,
        wanted: impl Fn(&Index, Color) -> Vec<usize>,
        captured: &[Shared],
        executor: &Executor,
    ) -> Result<Results, Error> {
        let name = file.name();
        let index = Index::new(name.material, Board::STANDARD);
        let sides = ByColor::try_from_fn(|turn| {
            let numbers = wanted(&index, turn);
            if numbers.is_empty() {
                return Ok(None);
            }
            let mut sheet = Sheet::new(&index, numbers, Pages::zeroed)?;
            let is_flipped = turn == Color::Black && is_symmetric(name.material);
            let side = if is_flipped { 0 } else { turn as usize };
            for section in file.sections.iter().filter(|it| it.placed.side == side) {
                executor.check_cancelled()?;
                let numbering = Numbering::new(&section.placed.order, section.placed.file);
                let (decoder, parts) = file.decoder(section)?;
                let coded = (&decoder.spelled(), parts);
                fill(&mut sheet, &numbering, coded, is_flipped, executor.simd)
                    .ok_or_else(|| file.corrupt())?;
            }
            let captures = Captures::new(&index, turn, captured.to_vec(), executor)?;
            Ok::<_, Error>(Some((sheet, captures)))
        })?;
        Ok(Results {
            index,
            sides,
            simd: executor.simd,
        })
    }

    /// About how many bytes it takes.
    pub fn footprint(&self) -> u64 {
        let bytes =
            |(sheet, captures): &(Sheet, Captures)| sheet.footprint() + captures.footprint();
        self.index.footprint() + self.sides.0.iter().flatten().map(bytes).sum::<u64>()
    }

    /// What is stored for each cell. Where a block is its own mirror image, a file has only one of
    /// two cells, and the other still holds 0.
    fn stored(&self, sheet: &Sheet, number: usize) -> Block {
        let (index, board) = (&self.index, Board::STANDARD);
        let own = sheet.block(number).expect("only wanted blocks are read");
        let (mut stored, symmetries) = (*own, Symmetry::group(index.material(), board));
        if index.weight(number) == symmetries.len() as u64 {
            return stored;
        }
        let keeps_men = |symmetry: &Symmetry| {
            let has = |man| index.men(number).any(|other| other == man);
            (index.men(number)).all(|(at, man)| has((symmetry.apply(board, at), man)))
        };
        for symmetry in symmetries.skip(1).filter(keeps_men) {
            let images = Vec::from_iter(board.squares().map(|at| symmetry.apply(board, at)));
            for (line, &white) in stored.0.iter_mut().zip(&images) {
                for (cell, &black) in line.iter_mut().zip(&images) {
                    *cell = own.at([white, black]).max(*cell);
                }
            }
        }
        stored
    }
}

fn fill(
    sheet: &mut Sheet,
    numbering: &Numbering,
    (decoder, parts): (&Spelled, Parts),
    is_flipped: bool,
    simd: Simd,
) -> Option<()> {
    let (walk, mut values) = (sheet.walk(numbering, is_flipped), Vec::new());
    let tiles = numbering.tiles(0..numbering.len());
    for strip in tiles.into_iter().flatten() {
        values.resize(strip.len(), 0);
        decoder.decode(parts, strip.start as u64, &mut values)?;
        sheet.scatter(&walk, strip.start, &values, simd);
    }
    Some(())
}

impl Values for Results {
    fn index(&self) -> &Index {
        &self.index
    }

    fn copy_blocks(
        &self,
        turn: Color,
        blocks: &[usize],
        copies: &mut [Block],
    ) -> Result<DeepCells, Error> {
        self.simd.run(self, (turn, blocks, copies));
        Ok(DeepCells::default())
    }
}

impl Task<(Color, &[usize], &mut [Block])> for Results {
    type Output = ();

    #[inline(always)]
    fn run<V: Lanes>(&self, (turn, numbers, copies): (Color, &[usize], &mut [Block])) {
        let (now, late) = (Plies(0), Plies(Rule::FIFTY_MOVES.plies() + 1));
        let mut codes = [INVALID; 64];
        let values = [
            Value::Loss(now),
            Value::Loss(late),
            Value::Draw,
            Value::Win(late),
            Value::Win(Plies(1)),
        ];
        for (result, value) in Wdl::ALL.into_iter().zip(values) {
            codes[usize::from(grade(result))] =
                byte_of(code_of(value, Metric::Dtz(Rule::FIFTY_MOVES)));
        }
        for (&number, copy) in numbers.iter().zip(copies) {
            let (sheet, captures) = self.sides[turn]
                .as_ref()
                .expect("only wanted blocks are read");
            let stored = self.stored(sheet, number);
            let mut best = captures.best::<V>(&self.index, number);
            for ((line, stored), best) in copy.0.iter_mut().zip(&stored.0).zip(&mut best.0) {
                for (best, &stored) in best.iter_mut().zip(stored) {
                    *best = (stored % 8 + 1).max(*best);
                }
                *line = V::permute(&codes, best);
            }
            let valid = self.index.valid_cells::<V>(turn, number);
            copy.paint(VectorSet::all() - valid, INVALID);
        }
    }
}
