//! The kernel for thin rounds: from a few words, back along the moves that lead to them.
//!
//! Late in a pass nearly every block changes in each round, but only in a cell or two. The kernel
//! in [`reach`](super::reach) would still read whole sets. This one reads one word for each move.

use fourmen_machine::simd::{Lanes, Task};
use fourmen_rules::{Color, NOT_FILE_A, NOT_FILE_H, Square, Value, king_ring, squares_of};

use super::frontier::Word;
use super::round::{Findings, Round};
use crate::layout::CellSet;

/// Finds the cells that the words of a frontier decide.
pub(super) struct Tracer<'a> {
    pub round: &'a Round<'a>,
    /// By node of the mover.
    pub open: &'a [CellSet],
}

/// Gives the decided cells, of which some may come twice. It is a task for the sake of the kernel's
/// instructions on bits.
impl Task<&[Word]> for Tracer<'_> {
    type Output = Findings;

    #[inline(always)]
    fn run<V: Lanes>(&self, frontier: &[Word]) -> Findings {
        let (mut decided, mut sources, mut read) = (Vec::new(), Vec::new(), 0);
        // Each step is a loop of its own without a branch on what it reads, so that many cache
        // misses are under way at once.
        for words in frontier.chunks(16) {
            for &word in words {
                self.sources(word, &mut sources);
            }
            read += sources.len() as u64;
            let seeks_losses = self.round.value < Value::Draw;
            if seeks_losses {
                narrow(&mut sources, |word| !self.king_escapes(word, &mut read));
            }
            narrow(&mut sources, |word| {
                self.open[word.node as usize].0[word.white.index()]
            });
            if seeks_losses {
                narrow(&mut sources, |word| !self.other_escapes(word, &mut read));
            }
            decided.append(&mut sources);
        }
        Findings {
            words: decided,
            positions: 0,
            words_read: read,
        }
    }
}

impl Tracer<'_> {
    /// Appends the cells with a move into `target`, and some that are invalid.
    #[inline(always)]
    fn sources(&self, target: Word, sources: &mut Vec<Word>) {
        let Round {
            index,
            live,
            moves,
            goal,
            ..
        } = self.round;
        for node in live.twins_of(target.node as usize) {
            let source = Word {
                node: node as u32,
                ..target
            };
            match goal.mover {
                Color::White => sources.extend(from_each(king_ring(target.white), source)),
                Color::Black => sources.push(Word {
                    black: steps(target.black),
                    ..source
                }),
            }
        }
        let images = index.images_of(target.white, target.black);
        let (by_men, by_king) = moves.linked_from(target.node as usize);
        sources.extend(by_men.iter().map(|link| {
            let (white, black) = images[link.symmetry().bits() as usize];
            let node = link.target() as u32;
            Word {
                node,
                white,
                black: black & clear_of(link.path(), white),
            }
        }));
        for link in by_king {
            let (white, black) = images[link.symmetry().bits() as usize];
            let (node, ring) = (link.target() as u32, king_ring(link.to()));
            match goal.mover {
                Color::White if white == link.to() => {
                    sources.extend(from_each(ring, Word { node, white, black }))
                }
                Color::Black if black & link.to().bit() != 0 => sources.push(Word {
                    node,
                    white,
                    black: ring,
                }),
                _ => {}
            }
        }
    }

    /// Where in a word the king steps into a cell that is still open.
    #[inline(always)]
    fn king_escapes(&self, word: Word, read: &mut u64) -> u64 {
        let Round { moves, goal, .. } = self.round;
        let open = &goal.cells[moves.twin(word.node as usize)].0;
        match goal.mover {
            Color::White => squares_of(king_ring(word.white)).fold(0, |all, white| {
                *read += 1;
                all | open[white.index()]
            }),
            Color::Black => {
                *read += 1;
                steps(open[word.white.index()])
            }
        }
    }

    /// Where in a word any other move does. It stops once that holds for all the word's cells.
    #[inline(always)]
    fn other_escapes(&self, word: Word, read: &mut u64) -> u64 {
        let Round {
            index, moves, goal, ..
        } = self.round;
        let mut escapes = 0;
        for link in moves.links(word.node as usize) {
            let (symmetry, open) = (link.symmetry(), &goal.cells[link.target()].0);
            let white = index.image_under(symmetry, word.white);
            let (to, ring) = (link.to(), king_ring(link.to()));
            let found = match (link.is_by_king(), goal.mover) {
                (false, _) => open[white.index()] & clear_of(link.path(), white),
                (true, Color::White) if ring & white.bit() != 0 => open[to.index()],
                (true, Color::Black) if open[white.index()] & to.bit() != 0 => ring,
                _ => 0,
            };
            escapes |= symmetry.inverse().apply_to_set(goal.board, found);
            *read += 1;
            if word.black & !escapes == 0 {
                break;
            }
        }
        escapes
    }
}

/// Cuts each word down to the cells that `kept` gives for it, and drops those left empty.
#[inline(always)]
fn narrow(words: &mut Vec<Word>, mut kept: impl FnMut(Word) -> u64) {
    for word in words.iter_mut() {
        word.black &= kept(*word);
    }
    let mut end = 0;
    for i in 0..words.len() {
        let word = words[i];
        words[end] = word;
        end += usize::from(word.black != 0);
    }
    words.truncate(end);
}

/// `word` with the white king on each of the `squares`.
fn from_each(squares: u64, word: Word) -> impl Iterator<Item = Word> {
    squares_of(squares).map(move |white| Word { white, ..word })
}

/// The squares of the black king that leave a path clear, with the white king on `white`.
fn clear_of(path: u64, white: Square) -> u64 {
    !path & ((path >> white.index()) & 1).wrapping_sub(1)
}

/// The squares that are a king's step away from any of `squares`.
fn steps(squares: u64) -> u64 {
    let sideways = (squares << 1) & NOT_FILE_A | (squares >> 1) & NOT_FILE_H;
    let same_rank = sideways | squares;
    sideways | same_rank << 8 | same_rank >> 8
}
