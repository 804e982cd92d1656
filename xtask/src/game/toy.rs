//! A game small enough to test the machinery with: take one or two counters from a pile.

use anyhow::Result;
use fourmen_compare::facts::Facts;

use super::contract::{Battery, Game, SnapshotRows};
use crate::gate::Tier;

pub const SOUND: u8 = 0;
pub const WRONG_ENGINE: u8 = 1;
pub const CONSTANT_HASH: u8 = 2;
pub const SURVIVOR: u8 = 3;

/// The game with one of the flaws above planted in it.
pub struct Toy<const FLAW: u8>;

impl<const FLAW: u8> Toy<FLAW> {
    fn solve(pile: u32, most_taken: u32) -> Result<Facts> {
        let lost = (0..=pile).filter(|size| size.is_multiple_of(most_taken + 1));
        let hashed = lost.clone().filter(|_| FLAW != CONSTANT_HASH);
        Ok(Facts::default()
            .with("lost", lost.count())
            .with_list("fingerprint", hashed))
    }
}

impl<const FLAW: u8> Game for Toy<FLAW> {
    /// The size of the pile.
    type Row = u32;
    /// A wrong limit on how many counters a move may take.
    type WrongRule = u32;

    fn batteries() -> Vec<Battery<Self>> {
        let (piles, wrong_limit) = if FLAW == SURVIVOR {
            ([1, 2], 3)
        } else {
            ([1, 5], 1)
        };
        let rows = piles.map(|pile| (format!("pile-{pile}"), pile)).to_vec();
        vec![Battery {
            name: "toy",
            tier: Tier::Quick,
            rows,
            wrong_rules: vec![wrong_limit],
        }]
    }

    fn snapshots() -> Vec<SnapshotRows<Self::Row>> {
        vec![SnapshotRows {
            name: "toy/piles".into(),
            tier: Tier::Quick,
            rows: vec![1, 5],
        }]
    }

    fn engine(&pile: &u32) -> Result<Facts> {
        Self::solve(pile, if FLAW == WRONG_ENGINE { 1 } else { 2 })
    }

    fn reference(&pile: &u32) -> Result<Facts> {
        Self::solve(pile, 2)
    }

    fn broken(&pile: &u32, &limit: &u32) -> Result<Facts> {
        Self::solve(pile, limit)
    }
}
