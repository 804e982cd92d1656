//! Vector instructions, chosen at run time.
//!
//! Each solver is written once, generic over [`Lanes`], and compiled once for each [`Kernel`].
//!
//! The lanes are explicit because the compiler, given plain loops, makes slow gathers of them. Code
//! that takes `V: Lanes` must not use them inside a closure, which silently loses the kernel's
//! instructions. No test shows that, only the benchmark.

#![allow(unsafe_code)]

#[cfg(target_arch = "x86_64")]
mod avx2;
#[cfg(target_arch = "x86_64")]
mod avx512;
mod bytes;
mod lanes;
mod portable;
#[cfg(target_arch = "x86_64")]
mod sha256;
#[cfg(target_feature = "simd128")]
mod wasm;
#[cfg(feature = "faults")]
mod witness;

use std::fmt;

use lanes::ByteOp;

pub use bytes::Bytes;
pub use lanes::Lanes;
pub use portable::Portable;
#[cfg(target_arch = "x86_64")]
pub use sha256::Sha256s;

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
    const ALL: [Kernel; 3] = [Kernel::Portable, Kernel::Avx2, Kernel::Avx512];

    /// The kernels that this processor runs, slowest first.
    pub fn available() -> Vec<Kernel> {
        Kernel::ALL
            .into_iter()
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

/// Whether this is an x86-64 processor from before Ice Lake or Zen, which is much slower in all.
pub fn lacks_sha_instructions() -> bool {
    #[cfg(target_arch = "x86_64")]
    return !is_x86_feature_detected!("sha");
    #[cfg(not(target_arch = "x86_64"))]
    false
}

/// Work that can be compiled for any kernel. `run`, and all that it calls with `V`, must be
/// `#[inline(always)]`: only code inlined into a kernel's entry point gets its instructions.
pub trait Task<Job> {
    type Output;

    fn run<V: Lanes>(&self, job: Job) -> Self::Output;
}

/// A kernel that this processor is known to run: there is no other way to make one.
#[derive(Clone, Copy)]
pub struct Simd(Kernel);

impl Simd {
    pub const PORTABLE: Simd = Simd(Kernel::Portable);

    /// `None` if the processor lacks it.
    pub fn new(kernel: Kernel) -> Option<Simd> {
        kernel.is_available().then_some(Simd(kernel))
    }

    pub fn fastest() -> Simd {
        Kernel::available().pop().map_or(Simd::PORTABLE, Simd)
    }

    #[inline(always)]
    pub fn run<Job, T: Task<Job>>(self, task: &T, job: Job) -> T::Output {
        match self.0 {
            // SAFETY: a `Simd` holds only a kernel whose instructions were detected.
            #[cfg(target_arch = "x86_64")]
            Kernel::Avx2 => unsafe { avx2::run(task, job) },
            // SAFETY: as above.
            #[cfg(target_arch = "x86_64")]
            Kernel::Avx512 => unsafe { avx512::run(task, job) },
            _ => run_portable(task, job),
        }
    }
}

/// Asks for the cache lines of `item`, which will soon be used.
#[cfg(target_arch = "x86_64")]
#[inline(always)]
pub fn prefetch<T>(item: &T) {
    use std::arch::x86_64::{_MM_HINT_T0, _mm_prefetch};
    for offset in (0..size_of::<T>()).step_by(64) {
        let line = std::ptr::from_ref(item).cast::<i8>().wrapping_add(offset);
        // SAFETY: every x86-64 processor has the instruction, and it changes no value.
        unsafe { _mm_prefetch::<_MM_HINT_T0>(line) };
    }
}

#[cfg(not(target_arch = "x86_64"))]
pub fn prefetch<T>(_: &T) {}

/// A function of its own, as the others are, so that it is compiled once and can run itself again.
#[inline(never)]
fn run_portable<Job, T: Task<Job>>(task: &T, job: Job) -> T::Output {
    #[cfg(target_feature = "simd128")]
    return start::<wasm::Wasm, _, _>(task, job);
    #[cfg(not(target_feature = "simd128"))]
    start::<Portable, _, _>(task, job)
}

/// Every kernel's entry point ends here.
#[inline(always)]
fn start<V: Lanes, Job, T: Task<Job>>(task: &T, job: Job) -> T::Output {
    #[cfg(feature = "faults")]
    witness::note(V::KERNEL);
    task.run::<V>(job)
}
