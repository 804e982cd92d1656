//! Numbers the skylines inside a flat shape, in lexicographic order of their row lengths.
//! A *skyline* is the lengths of some rows, and its *rank* is its place in that order. The empty
//! skyline has rank 0.

pub struct Ranking {
    /// `shorter[row][length]`: the ways to fill `row` and the rows below it with `row` shorter
    /// than `length`. A skyline's rank is the sum of these over its rows.
    shorter: Vec<Vec<u64>>,
}

impl Ranking {
    /// `shape` must hold no more skylines than a `u64` can count: ask [`count_inside`] first.
    pub fn new(shape: &[u32]) -> Self {
        let mut shorter = Vec::with_capacity(shape.len());
        let mut counts = vec![1];
        for &length in shape.iter().rev() {
            counts = add_row(&counts, length);
            let totals = counts.iter().map(|&count| count as u64);
            shorter.push(std::iter::once(0).chain(totals).collect());
        }
        shorter.reverse();
        Self { shorter }
    }

    pub fn count(&self) -> u64 {
        self.shorter[0][self.shorter[0].len() - 1]
    }

    /// What a `row` of this `length` adds to a rank.
    pub fn weight(&self, row: usize, length: u32) -> u64 {
        self.shorter[row][length as usize]
    }

    /// The rank of the skyline that starts with `rows` and is empty below them.
    pub fn rank(&self, rows: &[u32]) -> u64 {
        (self.shorter.iter().zip(rows))
            .map(|(shorter, &length)| shorter[length as usize])
            .sum()
    }

    /// The ranks left by cutting the skyline with these `rows` and this `rank` down to `length`,
    /// from each row that is longer, the lowest first.
    pub fn cuts(&self, rows: &[u32], mut rank: u64, length: u32) -> impl Iterator<Item = u64> {
        let longer = rows.iter().take_while(|&&row| row > length).count();
        (0..longer).rev().map(move |row| {
            rank = rank - self.weight(row, rows[row]) + self.weight(row, length);
            rank
        })
    }

    pub fn unrank(&self, mut rank: u64) -> Vec<u32> {
        let row_length = |shorter: &Vec<u64>| {
            let length = shorter.partition_point(|&count| count <= rank) - 1;
            rank -= shorter[length];
            length as u32
        };
        self.shorter.iter().map(row_length).collect()
    }
}

/// How many skylines fit inside `shape`, the empty one included; `u128::MAX` if more than that.
pub fn count_inside(shape: &[u32]) -> u128 {
    let mut counts = vec![1];
    for &length in shape.iter().rev() {
        counts = add_row(&counts, length);
        if counts[length as usize] == u128::MAX {
            break;
        }
    }
    counts[counts.len() - 1]
}

/// `below[n]` counts the skylines of some rows with no row longer than `n`. The result counts
/// the same with a row of at most `length` on top.
fn add_row(below: &[u128], length: u32) -> Vec<u128> {
    let mut total = 0_u128;
    (0..=length as usize)
        .map(|top| {
            total = total.saturating_add(below[top.min(below.len() - 1)]);
            total
        })
        .collect()
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    proptest! {
        #[test]
        fn ranking_is_an_ordered_bijection(mut shape in prop::collection::vec(0..7_u32, 1..6)) {
            shape.sort_by(|a, b| b.cmp(a));
            let mut skylines = vec![vec![]];
            for &most in &shape {
                skylines = (skylines.iter())
                    .flat_map(|above: &Vec<u32>| {
                        let most = above.last().map_or(most, |&last| most.min(last));
                        (0..=most).map(move |length| [&above[..], &[length]].concat())
                    })
                    .collect();
            }
            let ranking = Ranking::new(&shape);
            prop_assert_eq!(ranking.count(), skylines.len() as u64);
            prop_assert_eq!(count_inside(&shape), skylines.len() as u128);
            for (rank, skyline) in (0..).zip(skylines) {
                prop_assert_eq!(ranking.rank(&skyline), rank);
                prop_assert_eq!(ranking.unrank(rank), skyline);
            }
        }
    }
}
