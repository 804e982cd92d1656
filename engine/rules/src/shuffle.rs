//! A seeded order that takes no memory.

/// Each number below `count` once. Every step of the scrambling can be undone, so no two meet.
#[doc(hidden)]
pub fn shuffled(count: u64, seed: u64) -> impl Iterator<Item = u64> {
    const ODD: u64 = 0x9e37_79b9_7f4a_7c15;
    let mask = count.next_power_of_two() - 1;
    let half = mask.count_ones() / 2 + 1;
    let scramble = move |number: u64| {
        (0..4).fold(number, |number, round| {
            let key = seed.wrapping_mul(ODD).rotate_left(16 * round);
            let number = (number ^ key).wrapping_mul(ODD) & mask;
            number ^ (number >> half)
        })
    };
    (0..=mask).map(scramble).filter(move |&it| it < count)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_shuffle_gives_each_number_once_and_follows_its_seed() {
        for count in [0, 1, 2, 1000, 1024] {
            let mut numbers = Vec::from_iter(shuffled(count, 7));
            numbers.sort();
            assert_eq!(numbers, Vec::from_iter(0..count));
        }
        assert!(shuffled(1000, 7).ne(shuffled(1000, 8)));
    }
}
