//! Syzygy's two files for an ending. `docs/syzygy.md` describes them.
//!
//! A file has a *section* for each side to move that it stores, and with pawns for each file of the
//! leading pawn. [`results`] and [`distances`] work out on a [`sheet`] what each position needs,
//! [`choice`] picks the [`order`] of the men, [`portions`] puts the values in that order, and
//! [`coding`] compresses them. The [`reader`] goes the way back, through the [`locator`].

mod checksum;
mod choice;
mod coding;
mod container;
mod digits;
mod distances;
mod locator;
mod maps;
mod name;
mod numbering;
mod order;
mod portions;
#[cfg(feature = "faults")]
mod published;
mod reader;
mod results;
mod seal;
mod sheet;
mod spool;
mod sub_table;
mod work;

use fourmen_kernel::layout::Shared;
use fourmen_rules::Error;

pub use name::{MAX_SYZYGY_MEN, Name, SyzygyKind, key_of};
#[cfg(feature = "faults")]
pub use published::imitate_published;
pub use reader::{Reader, Stored};
pub use seal::Seal;
pub use sub_table::Results;
pub use work::Work;

impl Work<'_> {
    /// The bytes of a file, given the tables that captures lead to.
    pub fn write(&self, seal: Seal, captured: &[Shared]) -> Result<Vec<u8>, Error> {
        let sections = self.executor.workers.enter(|| match seal.name.kind {
            SyzygyKind::Wdl => results::sections(self, captured),
            SyzygyKind::Dtz => distances::sections(self),
        })?;
        Ok(seal.close(container::assemble(seal.name, sections)))
    }
}
