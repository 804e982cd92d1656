//! The flags that several subcommands share.

use std::time::Duration;

use anyhow::{Context, Result, bail, ensure};
use fourmen_engine::chess::{Board, Color, FiftyMoves, Material, Metric, Rule};

#[derive(clap::Args)]
pub struct Ending {
    /// The men, White's first: KRK, KQvKR, or a class number from 0 to 13
    pub material: Material,
    /// Files x ranks, each 3 to 8
    #[arg(long, value_name = "WxH", default_value = "8x8")]
    pub board: Board,
}

#[derive(clap::Args)]
pub struct RuleLength {
    /// The length of the fifty-move rule, 2 to 250; 150 is the seventy-five-move rule [default: 100]
    #[arg(long, value_name = "PLIES")]
    rule_plies: Option<Rule>,
}

impl RuleLength {
    pub fn rule(&self) -> Rule {
        self.rule_plies.unwrap_or_default()
    }

    pub fn is_given(&self) -> bool {
        self.rule_plies.is_some()
    }

    /// The metrics that were asked for. A length that none of them uses is a mistake.
    pub fn metrics(&self, dtm: bool, dtz: bool) -> Result<Vec<Metric>> {
        ensure!(
            dtz || !self.is_given(),
            "--rule-plies needs --metric dtz: the distance to mate has no rule"
        );
        let all = [
            dtm.then_some(Metric::Dtm),
            dtz.then_some(Metric::Dtz(self.rule())),
        ];
        Ok(all.into_iter().flatten().collect())
    }
}

#[derive(clap::Args)]
pub struct OneMetric {
    /// What the distances count
    #[arg(long, value_enum, default_value_t = MetricName::Dtm, ignore_case = true)]
    metric: MetricName,
    #[command(flatten)]
    length: RuleLength,
}

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
enum MetricName {
    /// Plies to mate, with no fifty-move rule
    Dtm,
    /// Plies to a capture, pawn move or mate, under the rule
    Dtz,
}

impl OneMetric {
    pub fn metric(&self) -> Result<Metric> {
        let is_dtm = self.metric == MetricName::Dtm;
        Ok(self.length.metrics(is_dtm, !is_dtm)?[0])
    }
}

#[derive(clap::Args)]
pub struct Clock {
    /// Ignore the fifty-move rule and repetition, and go by pure mates
    #[arg(long, conflicts_with = "rule_plies")]
    no_fifty: bool,
    #[command(flatten)]
    pub length: RuleLength,
}

impl Clock {
    pub fn fifty(&self) -> FiftyMoves {
        match self.no_fifty {
            true => FiftyMoves::Ignore,
            false => FiftyMoves::Obey(self.length.rule()),
        }
    }

    /// The same, with the distances to zeroing if they `are_wanted`.
    pub fn measuring(&self, are_wanted: bool) -> FiftyMoves {
        match self.fifty() {
            FiftyMoves::Obey(rule) if are_wanted => FiftyMoves::Measure(rule),
            fifty => fifty,
        }
    }
}

#[derive(clap::Args)]
pub struct ProofTime {
    /// The time for proofs where no table is at hand: for each position, line or study 60 by default,
    /// and for each game under review 15. With 0 only tables answer
    #[arg(long, value_name = "SECONDS", value_parser = parse_seconds, allow_negative_numbers = true)]
    time: Option<Duration>,
}

impl ProofTime {
    pub fn given(&self) -> Option<Duration> {
        self.time
    }

    /// For a job that may have been told to pass over what is large, and so to be quick.
    pub fn unless(&self, skips_large: bool) -> Option<Duration> {
        self.time.or(skips_large.then_some(Duration::ZERO))
    }
}

pub fn parse_seconds(text: &str) -> Result<Duration> {
    let seconds = text.strip_suffix('s').unwrap_or(text).parse().ok();
    let time = seconds.and_then(|it| Duration::try_from_secs_f64(it).ok());
    time.context("give a number of seconds, as in 300 or 0.5")
}

pub fn parse_side(text: &str) -> Result<Color> {
    match text.to_ascii_lowercase().as_str() {
        "w" | "white" => Ok(Color::White),
        "b" | "black" => Ok(Color::Black),
        _ => bail!("give white or black"),
    }
}
