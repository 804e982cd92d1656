//! The lengths of a Huffman code.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

/// In bits, by symbol; 0 for one that is never used. None is above 32, the most that readers take.
pub(super) fn lengths(uses: &[u64]) -> Vec<u8> {
    // A code of n bits needs weights as far apart as the nth Fibonacci number, and 2^21 is below the 32nd.
    let floor = uses.iter().sum::<u64>().div_ceil(1 << 20);
    let used = uses.iter().enumerate().filter(|&(_, &uses)| uses > 0);
    let mut roots = BinaryHeap::from_iter(used.map(|(i, &uses)| Reverse((uses.max(floor), i))));
    let mut parents = vec![None; uses.len()];
    while let (Some(Reverse(a)), Some(Reverse(b))) = (roots.pop(), roots.pop()) {
        (parents[a.1], parents[b.1]) = (Some(parents.len()), Some(parents.len()));
        roots.push(Reverse((a.0 + b.0, parents.len())));
        parents.push(None);
    }
    let mut depths = vec![0; parents.len()];
    for (node, parent) in parents.iter().enumerate().rev() {
        depths[node] = parent.map_or(0, |parent| depths[parent] + 1);
    }
    // A code of one symbol still needs a bit.
    let length = |(&uses, depth): (&u64, u8)| depth.max(u8::from(uses > 0));
    uses.iter().zip(depths).map(length).collect()
}

#[cfg(test)]
mod tests {
    use super::lengths;

    #[test]
    fn codes_are_the_shortest_and_never_too_long() {
        assert_eq!(lengths(&[5, 0, 1, 1, 2]), [1, 0, 3, 3, 2]);
        assert_eq!(lengths(&[0, 7]), [0, 1]);
        let steep = lengths(&Vec::from_iter((0..50).map(|i| 1 << i)));
        let room: u64 = steep.iter().map(|length| 1 << (32 - length)).sum();
        assert_eq!(room, 1 << 32);
    }
}
