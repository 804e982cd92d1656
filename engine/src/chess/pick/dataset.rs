//! A balanced sample of many endings, in a part to train on and a part to test with.

use fourmen_rules::{Board, Error, Game, Material, Metric, Move, Position, Wdl};

use super::Pick;
use super::filter::Filter;
use super::mirrors::representative;
use crate::chess::answer::{FiftyMoves, Outlook};
use crate::chess::tablebase::{Allowance, Tablebase};

/// From Syzygy's files a result that is rarer than one position in so many may be missed: only a table shows
/// at once that there is none.
const RAREST: usize = 500;

/// What [`Tablebase::examples`] draws from each ending.
#[derive(Clone, Copy, Debug)]
pub struct Sampling {
    /// The board.
    pub board: Board,
    /// How many positions, both parts together.
    pub count: usize,
    /// The share of them that is for testing, up to 100.
    pub test_percent: u8,
    /// Another gives other positions, but moves none from one part to the other.
    pub seed: u64,
    /// What counts.
    pub fifty: FiftyMoves,
}

/// A position at a clock of zero, with its answer.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Example {
    /// The position. It has a move.
    pub position: Position,
    /// Its worth.
    pub value: Outlook,
    /// The best moves, in the order of their UCI text.
    pub best: Vec<Move>,
}

impl Tablebase {
    /// The part of an ending to train on, and that to test with. Each takes turns among the results for the
    /// side to move, for as long as they have positions, and has the colours swapped in about half of them.
    /// All mirror images of a position belong to one part.
    pub fn examples(
        &self,
        ending: Material,
        sampling: Sampling,
    ) -> Result<[Vec<Example>; 2], Error> {
        let Sampling {
            board,
            count,
            seed,
            fifty,
            ..
        } = sampling;
        let percent = usize::from(sampling.test_percent);
        if percent > 100 {
            return Err(Error::Input(format!("{percent} per cent is more than all")));
        }
        let (ending, any) = (ending.canonical(), Filter::default());
        // Or else all endings would have their men on the same squares.
        let seed = seed ^ lot(&ending.to_string());
        let whole = self.pick(ending, board, &any, fifty)?;
        let filters = Wdl::ALL.map(|result| Filter {
            result: Some(result),
            ..Filter::default()
        });
        let has_rule = fifty.rule().is_some()
            && whole
                .table
                .as_ref()
                .is_none_or(|it| it.metric() != Metric::Dtm);
        let filters = filters.iter().filter(|it| has_rule || !it.needs_rule());
        let picks = Vec::from_iter(filters.map(|filter| Pick {
            filter,
            ..whole.clone()
        }));
        let tries = match whole.table {
            Some(_) => usize::MAX,
            None => RAREST.saturating_mul(count),
        };
        let (mut parts, tests) = (
            [Vec::new(), Vec::new()],
            count.saturating_mul(percent).div_ceil(100),
        );
        let mut room = None;
        for (is_test, size) in [(false, count - tests), (true, tests)] {
            let part = &mut parts[usize::from(is_test)];
            let is_wanted = |it: &Position| {
                (lot(&representative(it).epd()) % 100 < percent as u64) == is_test && it.can_move()
            };
            let mut sources = Vec::from_iter(
                picks
                    .iter()
                    .rev()
                    .map(|pick| pick.passing(seed, tries, &is_wanted)),
            );
            let mut turn = 0;
            while part.len() < size && !sources.is_empty() {
                turn %= sources.len();
                let Some(position) = sources[turn].next().transpose()? else {
                    drop(sources.remove(turn));
                    continue;
                };
                if part.len().is_multiple_of(1 << 16) {
                    let guard = room.get_or_insert_with(|| self.guard(&position, Metric::Dtm));
                    guard(usize::from(is_test) * (count - tests) + part.len() + size.min(1 << 16))?;
                }
                let is_swapped = ending.flipped() != ending && lot(&position.epd()) & 1 << 40 != 0;
                part.push(self.example(
                    if is_swapped {
                        position.flipped()
                    } else {
                        position
                    },
                    fifty,
                )?);
                turn += 1;
            }
        }
        Ok(parts)
    }

    fn example(&self, position: Position, fifty: FiftyMoves) -> Result<Example, Error> {
        let ranking = self.rate(&Game::from(position), fifty, &Allowance::none())?;
        Ok(Example {
            position,
            value: ranking.value,
            best: ranking.best_moves().iter().map(|it| it.mv).collect(),
        })
    }
}

/// A hash, spelled out so that no upgrade moves a position to the other part: FNV-1a, folded.
fn lot(text: &str) -> u64 {
    let step = |hash: u64, byte: u8| (hash ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3);
    let hash = text.bytes().fold(0xcbf2_9ce4_8422_2325, step);
    hash ^ hash >> 32
}
