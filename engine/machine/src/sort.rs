//! Stable sorts that are compiled once.
//!
//! Each call of `sort_by_key` compiles a whole sort of its own. `sort_by_cached_key` sorts only the
//! keys, so all the callers with one type of key share the code. Use these unless the sort is hot.

pub fn ascending<T>(items: &mut [T], key: impl Fn(&T) -> u64) {
    items.sort_by_cached_key(key);
}

pub fn descending<T>(items: &mut [T], key: impl Fn(&T) -> u64) {
    ascending(items, |item| u64::MAX - key(item));
}
