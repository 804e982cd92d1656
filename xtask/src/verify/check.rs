//! What a check is.

use std::fmt;

use anyhow::Result;
use serde::Serialize;

use super::Context;

/// One line of the gate's output. A check fails by returning an error that says what differs.
pub struct Check {
    pub name: &'static str,
    /// The lowest tier that runs it.
    pub tier: Tier,
    /// What a pass shows, for `--list`.
    pub claim: &'static str,
    pub run: fn(&Context) -> Result<Outcome>,
    pub(super) schedule: Schedule,
}

impl Check {
    pub const fn new(
        name: &'static str,
        tier: Tier,
        claim: &'static str,
        run: fn(&Context) -> Result<Outcome>,
    ) -> Self {
        Check {
            name,
            tier,
            claim,
            run,
            schedule: Schedule::OneShard,
        }
    }

    /// Marks a check that runs in every shard and picks its own part with [`Context::shard`].
    pub const fn sharded(mut self) -> Self {
        self.schedule = Schedule::EveryShard;
        self
    }

    /// Marks a check that belongs to its tier only when `--gaviota` is given.
    pub const fn with_gaviota(mut self) -> Self {
        self.schedule = Schedule::WithGaviota;
        self
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Schedule {
    OneShard,
    EveryShard,
    WithGaviota,
}

/// How a check ended, if it did not fail.
#[derive(Debug)]
pub enum Outcome {
    /// With a few words on how much was checked.
    Pass(String),
    /// With the reason it cannot run here, and how to get what it lacks.
    Skip(String),
}

/// Each tier includes the ones before it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Tier {
    Quick,
    Default,
    Full,
}

impl fmt::Display for Tier {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Tier::Quick => "quick",
            Tier::Default => "default",
            Tier::Full => "full",
        })
    }
}
