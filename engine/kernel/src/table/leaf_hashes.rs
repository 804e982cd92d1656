//! The SHA-256s of some leaves of the value stream, which grow side by side.

#[cfg(target_arch = "x86_64")]
use fourmen_machine::simd::Sha256s;
use fourmen_machine::simd::Simd;
use sha2::{Digest, Sha256};

pub(super) enum LeafHashes {
    InTurns(Vec<Sha256>),
    #[cfg(target_arch = "x86_64")]
    AtOnce(Box<Sha256s>),
}

impl LeafHashes {
    #[cfg_attr(not(target_arch = "x86_64"), expect(unused_variables))]
    pub fn new(simd: Simd, leaves: usize) -> LeafHashes {
        #[cfg(target_arch = "x86_64")]
        if let Some(hashers) = Sha256s::new(simd, leaves) {
            return LeafHashes::AtOnce(Box::new(hashers));
        }
        LeafHashes::InTurns(vec![Sha256::new(); leaves])
    }

    pub fn update(&mut self, leaf: usize, bytes: &[u8]) {
        match self {
            LeafHashes::InTurns(hashers) => hashers[leaf].update(bytes),
            #[cfg(target_arch = "x86_64")]
            LeafHashes::AtOnce(hashers) => hashers.update(leaf, bytes),
        }
    }

    pub fn finish(self) -> Vec<[u8; 32]> {
        match self {
            LeafHashes::InTurns(all) => all.into_iter().map(|it| it.finalize().into()).collect(),
            #[cfg(target_arch = "x86_64")]
            LeafHashes::AtOnce(hashers) => hashers.finish(),
        }
    }
}
