//! Chooses the vector instructions at run time.
//!
//! The solver is written once, in plain Rust, and compiled once for each kernel. Only the three
//! byte operations below, which the compiler does not find by itself, have a version for each.

#![allow(unsafe_code)]

use std::fmt;

#[cfg(target_arch = "x86_64")]
use super::x86::{avx2, avx512};
use super::{Codes, Grid};
use crate::chess::board::squares_of;

/// A set of processor instructions to solve with. All give the same bytes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Kernel {
    /// Whatever every processor of the build's target has.
    Portable,
    /// 256-bit vectors on x86-64.
    Avx2,
    /// 512-bit vectors on x86-64, as Ice Lake and Zen 4 have them.
    Avx512,
}

impl Kernel {
    /// The kernels that this processor runs, slowest first.
    pub fn available() -> Vec<Kernel> {
        let all = [Kernel::Portable, Kernel::Avx2, Kernel::Avx512];
        all.into_iter()
            .filter(|kernel| kernel.is_available())
            .collect()
    }

    fn is_available(self) -> bool {
        match self {
            #[cfg(target_arch = "x86_64")]
            Kernel::Avx2 => avx2::is_detected(),
            #[cfg(target_arch = "x86_64")]
            Kernel::Avx512 => avx512::is_detected(),
            _ => self == Kernel::Portable,
        }
    }
}

impl fmt::Display for Kernel {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Kernel::Portable => "portable",
            Kernel::Avx2 => "AVX2",
            Kernel::Avx512 => "AVX-512",
        })
    }
}

/// A kernel that this processor is known to run: there is no other way to make one.
#[derive(Clone, Copy)]
pub(crate) struct Simd(Kernel);

impl Simd {
    /// The `wanted` kernel if it is available, or with no wish the fastest.
    pub fn new(wanted: Option<Kernel>) -> Option<Simd> {
        let mut available = Kernel::available().into_iter();
        available
            .rfind(|&kernel| wanted.is_none_or(|wanted| wanted == kernel))
            .map(Simd)
    }

    /// Runs `work` compiled for this kernel. Mark the closure, and all that it should take along,
    /// `#[inline(always)]`. It gets the kernel as a constant, so the matches below fold away.
    #[inline(always)]
    pub fn run<R>(self, work: impl FnOnce(Simd) -> R) -> R {
        match self.0 {
            // SAFETY: a `Simd` holds only a kernel whose instructions were detected.
            #[cfg(target_arch = "x86_64")]
            Kernel::Avx2 => unsafe { avx2::run(work, Simd(Kernel::Avx2)) },
            // SAFETY: as above.
            #[cfg(target_arch = "x86_64")]
            Kernel::Avx512 => unsafe { avx512::run(work, Simd(Kernel::Avx512)) },
            _ => work(Simd(Kernel::Portable)),
        }
    }

    /// Writes `code` into the given cells.
    #[inline(always)]
    pub fn paint(self, codes: &mut Codes, cells: &Grid, code: u8) {
        let words = cells.0.iter().enumerate();
        let used = words.fold(0, |used, (white, &word)| {
            used | u64::from(word != 0) << white
        });
        for white in squares_of(used) {
            let (line, word) = (&mut codes.0[white.index()], cells.0[white.index()]);
            match self.0 {
                // SAFETY: a `Simd` holds only a kernel whose instructions were detected.
                #[cfg(target_arch = "x86_64")]
                Kernel::Avx2 => unsafe { avx2::paint(line, word, code) },
                // SAFETY: as above.
                #[cfg(target_arch = "x86_64")]
                Kernel::Avx512 => unsafe { avx512::paint(line, word, code) },
                _ => squares_of(word).for_each(|black| line[black.index()] = code),
            }
        }
    }

    /// The cells that hold `code`.
    #[inline(always)]
    pub fn find(self, codes: &Codes, code: u8) -> Grid {
        let mut found = Grid::EMPTY;
        for (word, line) in found.0.iter_mut().zip(&codes.0) {
            *word = match self.0 {
                // SAFETY: a `Simd` holds only a kernel whose instructions were detected.
                #[cfg(target_arch = "x86_64")]
                Kernel::Avx2 => unsafe { avx2::find(line, code) },
                // SAFETY: as above.
                #[cfg(target_arch = "x86_64")]
                Kernel::Avx512 => unsafe { avx512::find(line, code) },
                _ => line
                    .iter()
                    .rfold(0, |word, &byte| word << 1 | u64::from(byte == code)),
            };
        }
        found
    }

    /// The bytes of `line` in the given order, whose entries are below 64.
    #[inline(always)]
    pub fn permute(self, line: &[u8; 64], order: &[u8; 64]) -> [u8; 64] {
        match self.0 {
            // SAFETY: a `Simd` holds only a kernel whose instructions were detected.
            #[cfg(target_arch = "x86_64")]
            Kernel::Avx2 => unsafe { avx2::permute(line, order) },
            // SAFETY: as above.
            #[cfg(target_arch = "x86_64")]
            Kernel::Avx512 => unsafe { avx512::permute(line, order) },
            _ => order.map(|from| line[usize::from(from % 64)]),
        }
    }
}
