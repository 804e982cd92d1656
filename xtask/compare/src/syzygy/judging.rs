//! Holds a reader's answers to the engine's.

use std::fmt;
use std::iter::Sum;
use std::path::Path;

use anyhow::{Result, bail};
use fourmen_engine::chess::{Dtz, Position, Rule, Tablebase};

use super::fathom::{Answer, BATCH, Fathom};

const RULE: Rule = Rule::FIFTY_MOVES;

/// What was found right.
#[derive(Clone, Copy, Debug, Default)]
pub struct Tally {
    pub results: u64,
    pub distances: u64,
    pub en_passant: u64,
    /// Cursed wins and blessed losses.
    pub cursed: u64,
}

pub struct Judge<'a> {
    pub fathom: &'a Fathom,
    pub folder: &'a Path,
    pub engine: &'a Tablebase,
}

impl Judge<'_> {
    /// Fathom finds a distance only together with those of all moves, which takes far longer.
    pub fn compare(&self, positions: &[Position], with_distance: bool) -> Result<Tally> {
        let mut tally = Tally::default();
        for positions in positions.chunks(BATCH) {
            let (answers, _) = self.fathom.ask(self.folder, positions, with_distance)?;
            for (position, answer) in positions.iter().zip(answers) {
                let dtz = self.engine.probe_dtz(position, RULE)?;
                require_same(position, dtz, answer, with_distance)?;
                tally.results += 1;
                tally.distances += u64::from(with_distance);
                tally.en_passant += u64::from(position.en_passant().is_some());
                tally.cursed += u64::from(dtz.wdl(RULE, 0).signed().abs() == 1);
            }
        }
        Ok(tally)
    }
}

/// Whether a reader's distance, without its sign, is right. Beyond the rule the format counts moves,
/// so it may be a ply short, but never short enough to come within the rule.
fn is_right_distance(dtz: Dtz, distance: i32) -> bool {
    let (exact, limit) = (dtz.plies().map_or(0, |it| it.0.into()), RULE.plies().into());
    distance == exact || (distance == exact - 1 && distance > limit)
}

fn require_same(position: &Position, dtz: Dtz, answer: Answer, with_distance: bool) -> Result<()> {
    let (result, shown) = (dtz.wdl(RULE, 0).signed(), |it: Option<i32>| {
        it.map_or("no answer".to_owned(), |it| it.to_string())
    });
    let material = position.material();
    if answer.result != Some(result) {
        let theirs = shown(answer.result);
        bail!("{material} {position}: result: engine {result}, Fathom {theirs}");
    }
    if with_distance && !answer.distance.is_some_and(|it| is_right_distance(dtz, it)) {
        let (ours, theirs) = (dtz.plies().map_or(0, |it| it.0), shown(answer.distance));
        bail!("{material} {position}: distance: engine {ours}, Fathom {theirs}");
    }
    Ok(())
}

impl Sum for Tally {
    fn sum<I: Iterator<Item = Tally>>(tallies: I) -> Tally {
        tallies.fold(Tally::default(), |all, one| Tally {
            results: all.results + one.results,
            distances: all.distances + one.distances,
            en_passant: all.en_passant + one.en_passant,
            cursed: all.cursed + one.cursed,
        })
    }
}

impl fmt::Display for Tally {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(
            f,
            "{} results and {} distances agree, {} with en passant and {} cursed or blessed",
            self.results, self.distances, self.en_passant, self.cursed
        )
    }
}

#[cfg(test)]
mod tests {
    use fourmen_engine::chess::Plies;

    use super::*;

    #[test]
    fn only_a_distance_beyond_the_rule_may_be_a_ply_short() {
        let right = |plies| {
            Vec::from_iter((0..200).filter(|&it| is_right_distance(Dtz::Win(Plies(plies)), it)))
        };
        assert_eq!(
            [right(100), right(101), right(102)],
            [vec![100], vec![101], vec![101, 102]]
        );
    }
}
