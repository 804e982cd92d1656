//! A Syzygy file, under the name in its seal and with its checksum mended.

use std::fs;

use fourmen_engine::chess::{Options, Tablebase};
use sha2::{Digest, Sha256};

// From the end of the file, as in docs/syzygy.md.
const NAME: usize = 60;
const CHECKSUM: usize = 16;

pub fn read(bytes: &[u8]) {
    let (dir, mut bytes) = (tempfile::tempdir().unwrap(), bytes.to_vec());
    if let Some((rest, checksum)) = bytes.split_last_chunk_mut::<CHECKSUM>() {
        checksum.copy_from_slice(&Sha256::digest(rest)[..CHECKSUM]);
    }
    let field = bytes[bytes.len().saturating_sub(NAME)..].iter().copied();
    let name = field.take_while(|byte| byte.is_ascii_alphabetic() || *byte == b'.');
    let name = String::from_iter(name.map(char::from));
    let name = if name.starts_with('K') {
        &name
    } else {
        "KPvKP.rtbz"
    };
    let path = dir.path().join(name);
    fs::write(&path, bytes).unwrap();
    let _ = Tablebase::new(Options::default().threads(1)).check_syzygy(&path);
}
