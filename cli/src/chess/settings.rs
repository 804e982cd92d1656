//! The flags that several subcommands share.

use std::path::PathBuf;

use anyhow::{Context, Result, bail, ensure};
use fourmen_engine::chess::{
    Board, Color, FiftyMoves, Folder, Generate, Material, Metric, Options, Rule,
};

use super::oracle::Oracle;
use crate::resources::Resources;

/// Tables of more men take too long to be made unless the user asks for just that.
pub const USUAL_MEN: usize = 5;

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

/// For the subcommands that obey the fifty-move rule unless told not to.
#[derive(clap::Args)]
pub struct Clock {
    /// Ignore the fifty-move rule, and go by pure mates
    #[arg(long, conflicts_with = "rule_plies")]
    pub no_fifty: bool,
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
}

/// What a job on chess tables may use.
#[derive(clap::Args)]
pub struct Means {
    #[command(flatten)]
    pub resources: Resources,
    /// Where a six-man table lies while it is worked on [default: the folder that it is made for,
    /// or else the system's temporary folder]
    #[arg(long, value_name = "DIR")]
    scratch: Option<PathBuf>,
}

impl Means {
    pub fn options(&self) -> Options {
        let options = self.resources.chess_options();
        self.scratch.iter().fold(options, Options::scratch_dir)
    }
}

/// For the subcommands that solve afresh, and use no folder unless told to.
#[derive(clap::Args)]
pub struct Fresh {
    /// Take sub-tables from this folder and keep those of five men or more there [default: none]
    #[arg(long)]
    dir: Option<PathBuf>,
    #[command(flatten)]
    means: Means,
}

impl Fresh {
    pub fn oracle(&self, adjust: impl FnOnce(Options) -> Options) -> Oracle {
        let options = adjust(self.means.options());
        Oracle::new(options, self.dir.clone(), Generate::Always)
    }
}

#[derive(clap::Args)]
pub struct TableDir {
    /// The folder of stored tables [default: $FOURMEN_DIR, or else the user's cache folder]
    #[arg(long)]
    dir: Option<PathBuf>,
}

impl TableDir {
    pub fn path(&self) -> Result<PathBuf> {
        let chosen = self.dir.clone().or_else(Folder::default_path);
        chosen.context("there is no cache folder to keep tables in: give --dir or set FOURMEN_DIR")
    }
}

/// For the subcommands that look positions up.
#[derive(clap::Args)]
pub struct Lookup {
    #[command(flatten)]
    dir: TableDir,
    /// Never solve a table of five men or more; answer from stored ones only
    #[arg(long)]
    no_generate: bool,
    #[command(flatten)]
    means: Means,
}

impl Lookup {
    pub fn oracle(&self) -> Oracle {
        self.oracle_that(Generate::Small)
    }

    /// For an ending of so many men that the user has named, which is made if it is of a usual size.
    pub fn oracle_for(&self, men: usize) -> Oracle {
        self.oracle_that(if men <= USUAL_MEN {
            Generate::Always
        } else {
            Generate::Small
        })
    }

    pub fn dir(&self) -> Result<PathBuf> {
        self.dir.path()
    }

    pub fn oracle_that(&self, generate: Generate) -> Oracle {
        let generate = if self.no_generate {
            Generate::Never
        } else {
            generate
        };
        Oracle::new(self.means.options(), self.dir.path().ok(), generate)
    }
}

pub fn parse_side(text: &str) -> Result<Color> {
    match text.to_ascii_lowercase().as_str() {
        "w" | "white" => Ok(Color::White),
        "b" | "black" => Ok(Color::Black),
        _ => bail!("give white or black"),
    }
}
