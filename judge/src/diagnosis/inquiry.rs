//! Further questions to a program that has given a wrong answer.

use std::collections::HashMap;

use anyhow::Result;
use fourmen_engine::chess::{Position, Value};

use crate::claim::Claim;
use crate::positions::{self, Kind};
use crate::truth::Truth;

/// The size of the sample in which a suspected rule is tried out.
const TRIAL_POSITIONS: usize = 4000;

/// The program's answer for a FEN, if it has one.
pub type Ask<'a> = &'a mut dyn FnMut(&str) -> Option<Claim>;

/// What a program may be asked. It has promised only the first, and the others may end it.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
pub enum Reach {
    Ending,
    OtherEndings,
    IllegalPositions,
}

impl Reach {
    pub const ALL: [Reach; 3] = [Reach::Ending, Reach::OtherEndings, Reach::IllegalPositions];
}

pub struct Inquiry<'a, 'b> {
    pub truth: Truth<'a>,
    pub reach: Reach,
    ask: Ask<'b>,
    heard: HashMap<String, Option<Claim>>,
    trial_positions: Option<Vec<Position>>,
}

impl<'a, 'b> Inquiry<'a, 'b> {
    pub fn new(truth: Truth<'a>, ask: Ask<'b>) -> Self {
        Inquiry {
            truth,
            reach: Reach::Ending,
            ask,
            heard: HashMap::new(),
            trial_positions: None,
        }
    }

    /// The program's answer, if it may be asked and gives one.
    pub fn answer(&mut self, position: &Position) -> Option<Claim> {
        let is_within = self.reach > Reach::Ending || self.truth.holds(position);
        is_within.then(|| self.hear(position.to_string()))?
    }

    /// The value that the program goes by. Outside its table, where it does not say, that is taken
    /// to be the right one.
    pub fn belief(&mut self, position: &Position) -> Option<Value> {
        let is_outside = !self.truth.holds(position) || position.en_passant().is_some();
        match self.answer(position) {
            Some(claim) => claim.value(),
            None => is_outside.then(|| self.truth.value(position).ok())?,
        }
    }

    /// The same for a FEN that only a wrong rule may allow.
    pub fn belief_at(&mut self, fen: &str) -> Option<Value> {
        match fen.parse() {
            Ok(position) => self.belief(&position),
            Err(_) if self.reach == Reach::IllegalPositions => self.hear(fen.to_owned())?.value(),
            Err(_) => None,
        }
    }

    pub fn trial_positions(&mut self) -> Result<Vec<Position>> {
        if self.trial_positions.is_none() {
            let sample = positions::sample(self.truth, TRIAL_POSITIONS, 0, Kind::HARD)?;
            self.trial_positions = Some(sample.into_iter().map(|(_, it)| it).collect());
        }
        Ok(self.trial_positions.clone().unwrap_or_default())
    }

    fn hear(&mut self, fen: String) -> Option<Claim> {
        *self
            .heard
            .entry(fen)
            .or_insert_with_key(|fen| (self.ask)(fen))
    }
}
