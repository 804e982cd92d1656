//! What one side's last round decided, which is all that the opponent's next round starts from.

use std::sync::atomic::{AtomicUsize, Ordering};

use crate::chess::rules::Square;

/// The most words that a frontier lists for each node, on average, and in all.
const WORDS_A_NODE: usize = 2;
const MOST_WORDS: usize = 1 << 19;

/// Some cells of one node that have the white king on one square.
#[derive(Clone, Copy)]
pub(super) struct Word {
    pub node: u32,
    pub white: Square,
    /// The squares of the black king.
    pub black: u64,
}

impl Word {
    /// Takes the white king's square and the black king's squares of each.
    #[inline(always)]
    pub fn of(
        node: usize,
        words: impl Iterator<Item = (Square, u64)>,
    ) -> impl Iterator<Item = Word> {
        let node = node as u32;
        words.map(move |(white, black)| Word { node, white, black })
    }
}

pub(super) struct Frontier {
    /// By node: whether any cell was decided.
    pub changed: Vec<bool>,
    /// The cells, in one list for each job that found some. `None` if they were too many to list.
    pub words: Option<Vec<Vec<Word>>>,
}

impl Frontier {
    pub fn empty(nodes: usize) -> Frontier {
        Frontier {
            changed: vec![false; nodes],
            words: Some(Vec::new()),
        }
    }

    pub fn everywhere(nodes: usize) -> Frontier {
        Frontier {
            changed: vec![true; nodes],
            words: None,
        }
    }

    pub fn is_empty(&self) -> bool {
        self.words.as_ref().is_some_and(Vec::is_empty)
    }

    /// Leaves an empty one in its place.
    pub fn take(&mut self) -> Frontier {
        std::mem::replace(self, Frontier::empty(self.changed.len()))
    }
}

/// Room for the words of one frontier, which the jobs of a round share.
pub(super) struct Quota {
    most: usize,
    spent: AtomicUsize,
}

impl Quota {
    pub fn new(nodes: usize) -> Quota {
        Quota {
            most: MOST_WORDS.min(WORDS_A_NODE * nodes),
            spent: AtomicUsize::new(0),
        }
    }

    /// How many more words there is room for. A job that finds more need not list them.
    pub fn left(&self) -> usize {
        self.most.saturating_sub(self.spent.load(Ordering::Relaxed))
    }

    pub fn spend(&self, words: usize) {
        self.spent.fetch_add(words, Ordering::Relaxed);
    }

    /// Whether the jobs together have found too many words to list.
    pub fn is_exceeded(&self) -> bool {
        self.spent.load(Ordering::Relaxed) > self.most
    }
}
