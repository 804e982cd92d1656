//! What a check is.

use anyhow::Result;

use super::context::{Context, Tier};

/// One line of the gate's output.
pub struct Check {
    pub name: &'static str,
    pub lane: &'static Lane,
    /// The lowest tier that runs it.
    pub tier: Tier,
    /// What a pass shows, for `--list`.
    pub claim: &'static str,
    /// Gives a few words on how much was checked, or an error that says what differs or is missing.
    pub run: fn(&Context) -> Result<String>,
    pub(super) schedule: Schedule,
}

/// Checks that take turns, because they share a build folder or a store of tables. Lanes run side
/// by side.
#[derive(PartialEq)]
pub struct Lane {
    /// Lanes start in this order.
    pub place: u8,
    /// The files and folders whose contents none of its checks reads.
    pub ignores: &'static [&'static str],
}

impl Lane {
    pub const fn check(
        &'static self,
        name: &'static str,
        tier: Tier,
        run: fn(&Context) -> Result<String>,
        claim: &'static str,
    ) -> Check {
        Check {
            name,
            lane: self,
            tier,
            claim,
            run,
            schedule: Schedule::OneShard,
        }
    }
}

impl Check {
    /// Marks a check that runs in every shard and picks its own part with [`Context::shard`].
    pub const fn sharded(mut self) -> Self {
        self.schedule = Schedule::EveryShard;
        self
    }

    /// Marks a check that belongs to its tier only when `--gaviota` is given. As those files lie
    /// outside the checkout, it is never remembered.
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
