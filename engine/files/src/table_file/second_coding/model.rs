//! Guesses each line of a chunk from its neighbours, alike for the writer and the reader.
//!
//! The neighbours have the white king, or the last man, a file or a rank further back. The 64 cells
//! of a line never depend on each other, so they are worked on together. The lines go along
//! the diagonals of the white king, so that one seldom waits for the one before.

use fourmen_kernel::layout::{Block, INVALID, Index};
use fourmen_machine::simd::{Bytes, Lanes, Task};
use fourmen_rules::{Color, squares_of};

use super::super::chunk::Chunk;
use super::super::scores::DRAWN;
use super::{Coder, floor};

/// The degrees of doubt, each with its stream of bits.
pub(super) const DOUBTS: usize = 5;
/// The kinds of miss, each with its stream of bytes.
pub(super) const KINDS: usize = 3;

/// Neighbours that lie no further apart than this make a small miss likely.
const CLOSE: u8 = 4;

pub(super) struct Guess<V> {
    pub valid: u64,
    pub score: Bytes<V>,
    /// The likeliest score after a miss, and the one from which any other is counted.
    pub second: Bytes<V>,
    pub origin: Bytes<V>,
    /// Below [`DOUBTS`].
    pub doubt: Bytes<V>,
    /// The cells of each kind.
    pub kinds: [u64; KINDS],
}

/// The writer or the reader.
pub(super) trait Channel {
    /// The true scores in the valid cells of a line, and the guess in the others.
    fn settle<V: Lanes>(&mut self, guess: &Guess<V>, line: &[u8; 64]) -> Bytes<V>;
}

pub(super) struct Model;

/// Goes through a chunk, which with Black to move follows that with White to move.
impl<C: Channel> Task<(&mut Coder<'_>, Option<&Chunk>, &mut Chunk, &mut C)> for Model {
    type Output = ();

    #[inline(always)]
    fn run<V: Lanes>(&self, job: (&mut Coder, Option<&Chunk>, &mut Chunk, &mut C)) {
        let (coder, white, chunk, channel) = job;
        let (index, mut floors) = (coder.index, Block([[INVALID; 64]; 64]));
        let (all_known, all_hits) = (&mut coder.memory.known[..], &mut coder.memory.hits[..]);
        let mut kings = Vec::from_iter(index.board().squares());
        kings.sort_by_key(|king| king.file() + king.rank());
        all_known[0] = Block([[DRAWN; 64]; 64]);
        all_hits[0] = Block([[u8::MAX; 64]; 64]);
        let mut earlier = Earlier::new(chunk.turn);
        for (i, block) in chunk.blocks.clone().enumerate() {
            if let Some(white) = white {
                floor::fill::<V>(&mut floors, index, coder.metric, white, block);
            }
            let (known, [own_known, ..]) = all_known.split_at_mut(i + 1) else {
                return;
            };
            let (hits, [own_hits, ..]) = all_hits.split_at_mut(i + 1) else {
                return;
            };
            let places = earlier.neighbours(index, block, i + 1);
            let mut lines = Lines {
                known: own_known,
                hits: own_hits,
                beside: [&known[places[0]], &known[places[1]]],
                hits_beside: [&hits[places[0]], &hits[places[1]]],
            };
            let valid = index.valid_cells::<V>(chunk.turn, block).store();
            let scores = &mut chunk.scores[i].0;
            for off_board in squares_of(!index.board().mask()) {
                scores[off_board.index()] = [INVALID; 64];
            }
            for king in kings.iter().map(|king| king.index() % 64) {
                let (floor, valid) = (Bytes::load(&floors.0[king]), valid.0[king]);
                let line = &mut scores[king];
                let (smooth, guess) = lines.guess::<V>(king, floor, valid, white.is_some());
                let score = channel.settle(&guess, line);
                // A score at its floor tells only that the other moves give no more.
                let at_floor = score.equals(floor);
                lines.known.0[king] = at_floor.select(smooth.min(floor), score).store();
                lines.hits.0[king] = score.equals(guess.score).store();
                *line = score.with(INVALID, !valid).store();
            }
        }
    }
}

/// The block in hand, and those with the last man a file and a rank further back.
struct Lines<'a> {
    known: &'a mut Block,
    /// Masks of the cells that were guessed right.
    hits: &'a mut Block,
    beside: [&'a Block; 2],
    hits_beside: [&'a Block; 2],
}

impl Lines<'_> {
    /// What the neighbours alone suggest, and the guess.
    #[inline(always)]
    fn guess<V: Lanes>(
        &mut self,
        king: usize,
        floor: Bytes<V>,
        valid: u64,
        has_floor: bool,
    ) -> (Bytes<V>, Guess<V>) {
        let [left, below, both] = BEHIND[king % 64].map(|it| usize::from(it % 64));
        if king == 0 {
            (self.known.0[0], self.hits.0[0]) = (self.beside[0].0[0], self.hits_beside[0].0[0]);
        }
        let (own, [file, rank]) = (&self.known.0, [&self.beside[0].0, &self.beside[1].0]);
        let (a, b) = (Bytes::load(&own[left]), Bytes::load(&own[below]));
        let (c, d) = (Bytes::load(&file[king]), Bytes::load(&rank[king]));
        let smooth = gradient(a, c, Bytes::load(&file[left])).median(
            gradient(b, d, Bytes::load(&rank[below])),
            gradient(a, b, Bytes::load(&own[both])),
        );
        let (lowest, highest) = (a.min(b).min(c.min(d)), a.max(b).max(c.max(d)));

        // A mask counts as -1.
        let [four, one] = [Bytes::splat(4), Bytes::splat(1)];
        let misses = (Bytes::load(&self.hits.0[left]) + Bytes::load(&self.hits.0[below]))
            + (Bytes::load(&self.hits_beside[0].0[king]) + four)
            + Bytes::load(&self.hits_beside[1].0[king]);
        let (score, low, high, doubt);
        if has_floor {
            (score, low, high) = (smooth.max(floor), floor, highest.max(floor));
            let on_floor = (misses + one + high.equals(floor)).min(Bytes::splat(2));
            let above = (misses + one + lowest.equals(highest)).halved() + Bytes::splat(3);
            doubt = score.equals(floor).select(on_floor, above);
        } else {
            (score, low, high) = (smooth, lowest, highest);
            let differing = (a.equals(score) + b.equals(score)) + (c.equals(score) + four);
            let signs = misses + (differing + d.equals(score));
            doubt = signs.min(signs.halved() + one);
        }
        let second = (score - low).at_most(high - score).select(high, low);
        let is_drawn = score.equals(Bytes::splat(DRAWN));
        let drawn = score.find(DRAWN);
        let close = (high - low).at_most(Bytes::splat(CLOSE)).find(u8::MAX);
        let guess = Guess {
            valid,
            score,
            second,
            origin: is_drawn.select(second, score),
            doubt: doubt.min(Bytes::splat(DOUBTS as u8 - 1)),
            kinds: [drawn, close & !drawn, !close & !drawn],
        };
        (smooth, guess)
    }
}

/// `a + b - corner`, but not beyond `a` or `b`.
#[inline(always)]
fn gradient<V: Lanes>(a: Bytes<V>, b: Bytes<V>, corner: Bytes<V>) -> Bytes<V> {
    a + b - a.median(b, corner)
}

/// By square: those a file back, a rank back, and both. At an edge the one that exists stands in.
static BEHIND: [[u8; 3]; 64] = {
    let mut behind = [[0; 3]; 64];
    let mut square = 1;
    while square < 64 {
        behind[square as usize] = match square {
            ..8 => [square - 1; 3],
            _ if square % 8 == 0 => [square - 8; 3],
            _ => [square - 1, square - 8, square - 9],
        };
        square += 1;
    }
    behind
};

/// The places of a chunk's blocks so far.
///
/// Black's capture gives the same from whichever square it comes, and nothing where there is none.
/// So with Black to move, only blocks in which the last man has the same victims are neighbours.
struct Earlier {
    turn: Color,
    /// By the victims, as a bit for each other man, and then by the last man's square.
    by_square: [[u8; 64]; 8],
    latest: [u8; 8],
}

impl Earlier {
    fn new(turn: Color) -> Earlier {
        Earlier {
            turn,
            by_square: [[0; 64]; 8],
            latest: [0; 8],
        }
    }

    /// The places of the two neighbours of the `block` at `place`.
    fn neighbours(&mut self, index: &Index, block: usize, place: usize) -> [usize; 2] {
        let piece = floor::black_piece(index, block).filter(|_| self.turn == Color::Black);
        let attacked = piece.map_or(0, |(_, attacked)| attacked);
        let men = index.men(block).enumerate();
        let men =
            men.filter(|(_, (at, man))| man.color == Color::White && attacked & at.bit() != 0);
        let victims: usize = men.map(|(axis, _)| 1 << axis).sum();

        let square = index.last_square(block).index();
        let (places, latest) = (&mut self.by_square[victims], &mut self.latest[victims]);
        let or = |place: u8, instead: usize| if place == 0 { instead } else { place.into() };
        let [left, below, _] = BEHIND[square].map(|it| places[usize::from(it)]);
        let first = or(left, or(*latest, place - 1));
        (places[square], *latest) = (place as u8, place as u8);
        [first, or(below, first)]
    }
}
