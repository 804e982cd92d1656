//! What one side's last round decided, which is all that the opponent's next round starts from.

use std::sync::atomic::{AtomicUsize, Ordering};

use fourmen_rules::Square;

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

    pub fn list(&self) -> WordList<'_> {
        WordList {
            quota: self,
            room: self.most.saturating_sub(self.spent.load(Ordering::Relaxed)),
            found: 0,
            words: Vec::new(),
        }
    }

    /// Whether the jobs together have found too many words to list.
    pub fn is_exceeded(&self) -> bool {
        self.spent.load(Ordering::Relaxed) > self.most
    }
}

/// The words that one job finds. It counts them all, and lists them while the quota has room.
pub(super) struct WordList<'a> {
    quota: &'a Quota,
    room: usize,
    found: usize,
    words: Vec<Word>,
}

impl WordList<'_> {
    /// Takes `count` words of `node`: the white king's square and the black king's squares of each.
    #[inline(always)]
    pub fn add(&mut self, node: usize, count: usize, words: impl Iterator<Item = (Square, u64)>) {
        self.found += count;
        if self.found <= self.room {
            let node = node as u32;
            (self.words).extend(words.map(|(white, black)| Word { node, white, black }));
        }
    }

    pub fn finish(self) -> Vec<Word> {
        self.quota.spent.fetch_add(self.found, Ordering::Relaxed);
        self.words
    }
}
