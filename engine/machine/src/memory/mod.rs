//! How much memory a solve may count on.

#[cfg(target_os = "linux")]
mod linux;

#[cfg(target_os = "linux")]
pub(crate) use linux::limits_left;

/// Up to this many bytes, asking the system how much is free would cost more than the solve.
pub const ALWAYS_FITS: u64 = 16 << 20;

/// The most that a job may take, given the caller's `limit` and the bytes of a cache that could be
/// given up. `None` if `needed` surely fits, or if nothing says.
pub fn room_for(needed: u64, limit: Option<u64>, cached: u64) -> Option<u64> {
    // A limit stands in place of what is free, but no limit widens the address space.
    let free = match limit {
        None if needed > ALWAYS_FITS => available(),
        _ => address_space_left(),
    };
    free.map(|free| free + cached)
        .into_iter()
        .chain(limit)
        .min()
}

/// What is available, if the system would not grant so many `bytes` even with its swap space.
pub fn refuses(bytes: usize) -> Option<u64> {
    if bytes as u64 <= ALWAYS_FITS {
        return None;
    }
    let available = available().filter(|&available| available < bytes as u64)?;
    // No page of it is touched. `black_box` keeps the compiler from leaving it out.
    let mut trial = Vec::<u8>::new();
    let is_refused = trial.try_reserve_exact(bytes).is_err();
    std::hint::black_box(trial);
    is_refused.then_some(available)
}

/// The bytes that this process can still take, where the system says.
pub fn available() -> Option<u64> {
    free().into_iter().chain(address_space_left()).min()
}

/// What `ulimit -v` or `ulimit -d` leaves, if one is set.
pub fn address_space_left() -> Option<u64> {
    limits_left().into_iter().flatten().min()
}

#[cfg(target_os = "linux")]
fn free() -> Option<u64> {
    linux::free(std::path::Path::new("/"))
}

#[cfg(any(target_os = "macos", windows))]
fn free() -> Option<u64> {
    let mut system = sysinfo::System::new().ok()?;
    system.refresh_memory();
    Some(system.available_memory()).filter(|&bytes| bytes > 0)
}

#[cfg(not(any(target_os = "linux", target_os = "macos", windows)))]
fn free() -> Option<u64> {
    None
}

#[cfg(not(target_os = "linux"))]
pub(crate) fn limits_left() -> [Option<u64>; 2] {
    [None; 2]
}
