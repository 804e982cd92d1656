//! `--shard I/N`: one of N disjoint parts of a job.

use std::fmt;
use std::str::FromStr;

/// Part `number` (from 1) of `count`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Shard {
    number: usize,
    count: usize,
}

impl Shard {
    pub const WHOLE: Shard = Shard {
        number: 1,
        count: 1,
    };

    /// This shard's items. They are dealt out like cards, so a sorted list splits evenly.
    pub fn select<T>(self, items: impl IntoIterator<Item = T>) -> Vec<T> {
        items
            .into_iter()
            .skip(self.number - 1)
            .step_by(self.count)
            .collect()
    }
}

impl FromStr for Shard {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        text.split_once('/')
            .and_then(|(number, count)| Some((number.parse().ok()?, count.parse().ok()?)))
            .filter(|&(number, count)| (1..=count).contains(&number))
            .map(|(number, count)| Shard { number, count })
            .ok_or("expected I/N with I from 1 to N, such as 2/4")
    }
}

impl fmt::Display for Shard {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}/{}", self.number, self.count)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn shards_cover_every_item_once() {
        for count in 1..=12 {
            let shards = (1..=count).map(|number| Shard { number, count });
            let mut items: Vec<u32> = shards.flat_map(|shard| shard.select(0..10)).collect();
            items.sort_unstable();
            assert_eq!(items, Vec::from_iter(0..10));
        }
    }

    #[test]
    fn only_a_part_that_exists_parses() {
        assert_eq!(
            "2/4".parse(),
            Ok(Shard {
                number: 2,
                count: 4
            })
        );
        for text in ["0/4", "5/4", "0/0", "2", "a/b", "-1/2", ""] {
            assert!(text.parse::<Shard>().is_err(), "{text}");
        }
    }
}
