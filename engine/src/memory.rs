//! How much memory a solve may count on.

use std::fs::read_to_string;

/// Up to this many bytes, asking the system how much is free would cost more than the solve.
pub(crate) const ALWAYS_FITS: u64 = 16 << 20;

/// The bytes that this process can still take, where the system says. Only Linux does.
pub(crate) fn available() -> Option<u64> {
    let read = |path: &str, label: &str| number_after(&read_to_string(path).ok()?, label);
    let machine = read("/proc/meminfo", "MemAvailable:").map(|kib| kib * 1024);
    let container = read("/sys/fs/cgroup/memory.max", "");
    let older_container = read("/sys/fs/cgroup/memory/memory.limit_in_bytes", "");
    let address_space = read("/proc/self/limits", "Max address space").map(|limit| {
        limit.saturating_sub(read("/proc/self/status", "VmSize:").unwrap_or(0) * 1024)
    });
    [machine, container, older_container, address_space]
        .into_iter()
        .flatten()
        .min()
}

fn number_after(text: &str, label: &str) -> Option<u64> {
    let rest = text.lines().find_map(|line| line.strip_prefix(label))?;
    rest.split_whitespace().next()?.parse().ok()
}

#[cfg(test)]
mod tests {
    use super::number_after;

    #[test]
    fn limits_are_read_by_label_and_words_mean_no_limit() {
        let text = "MemFree: 1 kB\nMemAvailable:  23 kB\nMax address space  unlimited  9 bytes";
        assert_eq!(number_after(text, "MemAvailable:"), Some(23));
        assert_eq!(number_after(text, "Max address space"), None);
        assert_eq!(number_after("4096\n", ""), Some(4096));
    }
}
