//! The errors that name a file.

use std::io;
use std::path::Path;

use fourmen_rules::{Damage, Error};

pub fn cannot(action: &'static str, path: &Path) -> impl Fn(io::Error) -> Error {
    // One of ours may have come through a writer.
    move |cause| {
        cause.downcast().unwrap_or_else(|cause| Error::Io {
            action,
            path: path.to_owned(),
            cause,
        })
    }
}

pub(crate) fn damaged(path: &Path, damage: Damage) -> Error {
    Error::Damaged {
        path: path.to_owned(),
        damage,
    }
}
