//! One sort for every list that is short or seldom sorted. The standard one is compiled anew for each
//! caller, which would be a seventh of the engine's build.

use std::cmp::Ordering;

/// As `slice::sort_by_key`: equal items keep their order.
pub fn by_key<T, K: Ord>(items: &mut [T], key: impl Fn(&T) -> K) {
    let compare = |a: usize, b: usize| key(&items[a]).cmp(&key(&items[b]));
    for (a, b) in swaps(items.len(), &compare) {
        items.swap(a, b);
    }
}

/// The swaps that put so many items in order, a cycle of the permutation at a time.
#[inline(never)]
fn swaps(count: usize, compare: &dyn Fn(usize, usize) -> Ordering) -> Vec<(usize, usize)> {
    let (mut sources, mut swaps) = (Vec::from_iter(0..count), Vec::new());
    sources.sort_by(|&a, &b| compare(a, b));
    for start in 0..count {
        let mut place = start;
        loop {
            let source = std::mem::replace(&mut sources[place], place);
            if source == start {
                break;
            }
            swaps.push((place, source));
            place = source;
        }
    }
    swaps
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    proptest! {
        #[test]
        fn it_sorts_as_the_standard_one_does(mut items in prop::collection::vec((0..6_u8, any::<u8>()), 0..40)) {
            let mut ours = items.clone();
            super::by_key(&mut ours, |item| item.0);
            items.sort_by_key(|item| item.0);
            prop_assert_eq!(ours, items);
        }
    }
}
