//! Solving on 8x8, side by side with Syzygy's generators.

use std::path::Path;
use std::process::Command;
use std::time::Duration;

use anyhow::{Context, Result};
use fourmen_engine::chess::Metric;
use serde::Deserialize;

use crate::measure::{self, Cost, median};
use crate::setup::{Bench, metric_flags};
use crate::table::{Table, at_least, memory, or_absent, ratio, time, under};

const FOUR_MEN: [&str; 10] = [
    "KQQvK", "KQRvK", "KRRvK", "KBBvK", "KBNvK", "KNNvK", "KQBvK", "KQNvK", "KRBvK", "KRNvK",
];
pub const FIVE_MEN: [&str; 3] = ["KBBvKN", "KQRvKR", "KRBvKR"];
pub const PAWNS: [&str; 3] = ["KRvKP", "KPvKP", "KRPvKR"];

const HEADERS: [&str; 9] = [
    "ending",
    "threads",
    "solve",
    "whole process",
    "peak memory",
    "Syzygy",
    "its peak memory",
    "Syzygy ÷ solve",
    "Syzygy ÷ whole",
];

pub fn four_men(bench: &Bench, metric: Metric) -> Result<Table> {
    let race = Race::new(bench, metric, bench.args.rtbgen.as_deref(), None);
    let (mut table, totals) = race.run("The ten four-man classes", &FOUR_MEN, [20.0, 25.0])?;
    require_of_whole(&mut table, &totals, 5.0);
    table.target("peak memory", under(peak(&totals), 100_000_000, memory));
    Ok(table)
}

pub fn five_men(bench: &Bench, metric: Metric) -> Result<Table> {
    let race = Race {
        least_lead: (metric == Metric::Dtm).then_some(10.0),
        ..Race::new(bench, metric, bench.args.rtbgen.as_deref(), None)
    };
    let (mut table, totals) = race.run("Five men", &FIVE_MEN, [22.0, 20.0])?;
    require_of_whole(&mut table, &totals, 14.0);
    let with = |threads| totals.iter().find(|total| total.threads == threads);
    let scaling = with(1).zip(with(2));
    let scaling = scaling.map(|(one, two)| one.solve.div_duration_f64(two.solve));
    table.target("solve, 1 thread ÷ 2 threads", at_least(scaling, 1.8, ratio));
    table.target("peak memory", under(peak(&totals), 1_000_000_000, memory));
    Ok(table)
}

pub fn pawns(bench: &Bench, metric: Metric) -> Result<Table> {
    let stored = bench.store(&PAWNS, metric)?;
    let race = Race::new(bench, metric, bench.args.rtbgenp.as_deref(), Some(&stored));
    let (mut table, totals) = race.run("Pawns, with sub-tables stored", &PAWNS, [14.0, 25.0])?;
    table.target("peak memory", under(peak(&totals), 500_000_000, memory));
    Ok(table)
}

fn require_of_whole(table: &mut Table, totals: &[Score], lead: f64) {
    for total in totals {
        let whole = at_least(total.lead(total.ours.wall), lead, ratio);
        table.target(total.label("Syzygy ÷ whole"), whole);
    }
}

struct Race<'a> {
    bench: &'a Bench<'a>,
    metric: Metric,
    /// Syzygy's generator and its folder of sub-tables.
    peer: Option<(&'a Path, &'a Path)>,
    /// Our sub-tables. Without them, solving them is part of our time.
    stored: Option<&'a Path>,
    /// A target that every single ending must meet.
    least_lead: Option<f64>,
}

/// What one ending, or several together, cost each side.
#[derive(Clone, Copy)]
struct Score {
    threads: usize,
    solve: Duration,
    ours: Cost,
    peer: Option<Cost>,
}

#[derive(Deserialize)]
struct Solved {
    solve_micros: u64,
}

impl<'a> Race<'a> {
    fn new(
        bench: &'a Bench,
        metric: Metric,
        generator: Option<&'a Path>,
        stored: Option<&'a Path>,
    ) -> Self {
        let peer = generator.zip(bench.args.syzygy_tables.as_deref());
        Self {
            bench,
            metric,
            peer,
            stored,
            least_lead: None,
        }
    }

    /// The table and each thread count's total. The distance to zeroing is the work that Syzygy
    /// does, so our lead has a target for each metric.
    fn run(
        &self,
        title: &str,
        endings: &[&str],
        [for_mate, for_zeroing]: [f64; 2],
    ) -> Result<(Table, Vec<Score>)> {
        let mut table = Table::new(&format!("{title}: {}", self.metric), &HEADERS);
        let totals = self.tabulate(endings, &mut table)?;
        let target = self.metric.rule().map_or(for_mate, |_| for_zeroing);
        for total in &totals {
            let solve = at_least(total.lead(total.solve), target, ratio);
            table.target(total.label("Syzygy ÷ solve"), solve);
        }
        Ok((table, totals))
    }

    /// Adds a row for each ending and thread count, and returns each thread count's total.
    fn tabulate(&self, endings: &[&str], table: &mut Table) -> Result<Vec<Score>> {
        let races = endings.iter().map(|ending| self.typical(ending));
        let races = races.collect::<Result<Vec<_>>>()?;
        let mut totals = Vec::new();
        for count in 0..self.bench.threads.len() {
            let scores: Vec<Score> = races.iter().map(|scores| scores[count]).collect();
            for (ending, score) in endings.iter().zip(&scores) {
                table.row(score.cells(ending));
            }
            let total = Score::total(&scores);
            table.row(total.cells("**together**"));
            if let Some(target) = self.least_lead {
                let leads = scores.iter().filter_map(|score| score.lead(score.solve));
                let weakest = at_least(leads.reduce(f64::min), target, ratio);
                table.target(total.label("Syzygy ÷ solve in the weakest ending"), weakest);
            }
            totals.push(total);
        }
        Ok(totals)
    }

    /// A score for each thread count. The counts take turns, as do the two sides, so that a slow
    /// spell of the machine falls on all.
    fn typical(&self, ending: &str) -> Result<Vec<Score>> {
        eprintln!("solving {ending}");
        let counts = &self.bench.threads;
        let each_count = || counts.iter().map(|&count| self.once(ending, count));
        let repeats: Vec<Vec<Score>> = self.bench.repeat(|| each_count().collect())?;
        let of_count = |count: usize| Vec::from_iter(repeats.iter().map(|scores| scores[count]));
        let typical = (0..counts.len()).map(|count| Score::typical(&of_count(count)));
        Ok(typical.collect())
    }

    fn once(&self, ending: &str, threads: usize) -> Result<Score> {
        let count = threads.to_string();
        let empty = self.bench.empty_folder()?;
        let mut fourmen = self.bench.fourmen();
        fourmen.args(["solve", ending, "--json", "--threads", &count]);
        fourmen.args(metric_flags(self.metric));
        let folder = self.stored.unwrap_or(empty.path());
        let ours = measure::run(fourmen.arg("--dir").arg(folder))?;
        let solved: Solved = serde_json::from_str(&ours.stdout).context("reading solve --json")?;

        let peer = self.peer.map(|(generator, tables)| {
            let mut syzygy = Command::new(generator);
            syzygy.args(["-g", "-t", &count, ending]);
            measure::run(syzygy.env("RTBPATH", tables).current_dir(&empty))
        });
        Ok(Score {
            threads,
            solve: Duration::from_micros(solved.solve_micros),
            ours: ours.cost,
            peer: peer.transpose()?.map(|run| run.cost),
        })
    }
}

impl Score {
    fn typical(repeats: &[Score]) -> Score {
        let solve = median(repeats.iter().map(|score| score.solve));
        Self::combine(repeats, solve, Cost::typical)
    }

    fn total(endings: &[Score]) -> Score {
        let solve = endings.iter().map(|score| score.solve).sum();
        Self::combine(endings, solve, Cost::total)
    }

    fn combine(scores: &[Score], solve: Duration, merge: fn(&[Cost]) -> Cost) -> Score {
        let peer: Option<Vec<Cost>> = scores.iter().map(|score| score.peer).collect();
        Score {
            threads: scores[0].threads,
            solve,
            ours: merge(&Vec::from_iter(scores.iter().map(|score| score.ours))),
            peer: peer.as_deref().map(merge),
        }
    }

    /// How many times `ours` goes into the peer's time.
    fn lead(&self, ours: Duration) -> Option<f64> {
        self.peer.map(|peer| peer.wall.div_duration_f64(ours))
    }

    fn label(&self, figure: &str) -> String {
        let plural = if self.threads == 1 { "" } else { "s" };
        format!("{figure}, {} thread{plural}", self.threads)
    }

    fn cells(&self, name: &str) -> [String; 9] {
        [
            name.to_owned(),
            self.threads.to_string(),
            time(self.solve),
            time(self.ours.wall),
            memory(self.ours.peak_bytes),
            or_absent(self.peer.map(|peer| peer.wall), time),
            or_absent(self.peer.map(|peer| peer.peak_bytes), memory),
            or_absent(self.lead(self.solve), ratio),
            or_absent(self.lead(self.ours.wall), ratio),
        ]
    }
}

fn peak(scores: &[Score]) -> u64 {
    Score::total(scores).ours.peak_bytes
}

#[cfg(test)]
mod tests {
    use super::*;

    fn score(solve: u64, peer: u64, megabytes: u64) -> Score {
        let cost = |seconds| Cost {
            wall: Duration::from_secs(seconds),
            peak_bytes: megabytes * 1_000_000,
        };
        Score {
            threads: 1,
            solve: Duration::from_secs(solve),
            ours: cost(2 * solve),
            peer: Some(cost(peer)),
        }
    }

    #[test]
    fn a_total_is_a_ratio_of_sums_and_not_a_mean_of_ratios() {
        let cells = Score::total(&[score(1, 30, 5), score(9, 20, 7)]).cells("all");
        let expected = "all 1 10.0 s 20.0 s 7.0 MB 50.0 s 7.0 MB 5.00× 2.50×";
        assert_eq!(cells.join(" "), expected);
    }

    #[test]
    fn repeats_give_the_median_time_and_the_worst_memory() {
        let typical = Score::typical(&[score(9, 10, 1), score(1, 30, 8), score(2, 20, 1)]);
        assert_eq!(typical.lead(typical.solve), Some(10.0));
        assert_eq!(typical.ours.peak_bytes, 8_000_000);
    }
}
