//! What is kept of a program's answers, in bounded memory.

use std::collections::BTreeMap;

use fourmen_engine::chess::{Position, Value};
use serde::Serialize;

use crate::claim::Claim;
use crate::diagnosis::Convention;
use crate::positions::Kind;
use crate::truth::Terms;

/// How many of the shallowest wrong answers are kept, and at most how many of the right and of the
/// wrong ones stand for all.
const SHALLOWEST: usize = 12;
const SPREAD: usize = 80;

#[derive(Clone, Copy)]
pub struct Answer {
    pub position: Position,
    pub value: Value,
    pub expected: Claim,
    pub answered: Claim,
}

#[derive(Clone, Copy, Default, Serialize)]
pub struct Count {
    pub asked: u64,
    pub wrong: u64,
}

#[derive(Clone)]
pub struct Tally {
    terms: Terms,
    is_lenient: bool,
    pub by_kind: BTreeMap<Kind, Count>,
    pub first_wrong: BTreeMap<Kind, Answer>,
    /// The wrong answers that are one ply short.
    pub short: u64,
    /// Those that give every answer so far.
    pub conventions: Vec<Convention>,
    shallowest: Vec<Answer>,
    /// The right answers, and the wrong ones.
    spread: [Spread; 2],
}

/// Evenly spaced answers. Whenever there are too many, every second one goes and the gap doubles.
#[derive(Clone, Default)]
struct Spread {
    answers: Vec<Answer>,
    seen: u64,
    doublings: u32,
}

impl Tally {
    pub fn new(terms: Terms, is_lenient: bool) -> Tally {
        Tally {
            terms,
            is_lenient,
            by_kind: BTreeMap::new(),
            first_wrong: BTreeMap::new(),
            short: 0,
            conventions: Convention::all(terms),
            shallowest: Vec::new(),
            spread: Default::default(),
        }
    }

    pub fn add(&mut self, kind: Kind, position: Position, value: Value, answered: Claim) {
        let (terms, turn, expected) = (self.terms, position.turn(), self.terms.claim(value));
        self.conventions
            .retain(|it| it.write(terms, turn, value) == answered);
        // Rounding never reaches 0, which is a checkmate.
        let shorter = expected.plies.map(|plies| plies - 1).filter(|&it| it > 0);
        let is_short =
            answered.result == expected.result && shorter.is_some() && answered.plies == shorter;
        let is_wrong = answered != expected && !(is_short && self.is_lenient);
        let answer = Answer {
            position,
            value,
            expected,
            answered,
        };
        self.count(kind, is_wrong);
        self.spread[usize::from(is_wrong)].add(answer);
        if is_wrong {
            self.short += u64::from(is_short);
            self.first_wrong.entry(kind).or_insert(answer);
            self.keep_if_shallow(answer);
        }
    }

    pub fn add_unanswered(&mut self, kind: Kind) {
        self.count(kind, true);
    }

    pub fn total(&self) -> Count {
        Count {
            asked: self.by_kind.values().map(|count| count.asked).sum(),
            wrong: self.by_kind.values().map(|count| count.wrong).sum(),
        }
    }

    pub fn shallowest(&self) -> &[Answer] {
        &self.shallowest
    }

    /// Wrong answers and right ones, from all over.
    pub fn kept(&self) -> impl Iterator<Item = &Answer> + Clone {
        self.spread.iter().rev().flat_map(|it| &it.answers)
    }

    fn count(&mut self, kind: Kind, is_wrong: bool) {
        let count = self.by_kind.entry(kind).or_default();
        count.asked += 1;
        count.wrong += u64::from(is_wrong);
    }

    fn keep_if_shallow(&mut self, answer: Answer) {
        let depth = |answer: &Answer| answer.answered.depth(answer.value);
        let place = self
            .shallowest
            .partition_point(|it| depth(it) <= depth(&answer));
        self.shallowest.insert(place, answer);
        self.shallowest.truncate(SHALLOWEST);
    }
}

impl Spread {
    fn add(&mut self, answer: Answer) {
        if self.seen.trailing_zeros() >= self.doublings {
            self.answers.push(answer);
        }
        self.seen += 1;
        if self.answers.len() == SPREAD {
            self.answers = self.answers.iter().step_by(2).copied().collect();
            self.doublings += 1;
        }
    }
}
