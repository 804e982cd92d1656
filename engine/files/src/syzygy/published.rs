//! Our files in the manner of the published ones, so that tests need none of those.

use std::path::Path;

use fourmen_kernel::layout::Executor;
use fourmen_rules::Error;

use super::checksum::checksum;
use super::container::{IN_PLIES, name_of, read_head};
use crate::{cannot, damaged};

/// Rewrites a file with its distances rounded to whole moves, and with Syzygy's checksum in place of its end.
pub fn imitate_published(path: &Path) -> Result<(), Error> {
    let mut bytes = std::fs::read(path).map_err(cannot("read", path))?;
    let head = name_of(&bytes).and_then(|name| read_head(name, &bytes));
    let (sections, end) = head.map_err(|damage| damaged(path, damage))?;
    for placed in sections
        .into_iter()
        .filter(|it| it.flags & IN_PLIES[0] != 0)
    {
        bytes[placed.start] &= !(IN_PLIES[0] | IN_PLIES[1]);
        for map in placed.maps.into_iter().take(2) {
            bytes[map].iter_mut().for_each(|entry| *entry /= 2);
        }
    }
    bytes.truncate(end as usize);
    bytes.extend(checksum(&bytes, &Executor::single())?);
    std::fs::write(path, bytes).map_err(cannot("write", path))
}
