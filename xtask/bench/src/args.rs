//! What to measure.

use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use clap::ValueEnum;

/// Measure speed and memory, beside other programs if given, and print Markdown
#[derive(clap::Parser)]
#[command(bin_name = "cargo xtask bench")]
pub struct Args {
    /// The sections to run [default: all but proofs, all-five-men*, six-men*, *-syzygy, chomp-large, chomp-squares and python]
    #[arg(value_name = "SECTION")]
    sections: Vec<Section>,
    /// How often to take each measurement; the median is reported
    #[arg(long, value_name = "N", default_value = "3")]
    pub repeats: NonZeroUsize,
    /// The thread counts to measure
    #[arg(long, value_name = "N", value_delimiter = ',', default_value = "1,2")]
    pub threads: Vec<NonZeroUsize>,
    /// The endings of the six-men sections
    #[arg(
        long,
        value_name = "MATERIAL",
        value_delimiter = ',',
        default_value = "KRRvKNN"
    )]
    pub endings: Vec<String>,
    /// The positions of the proofs section: tab-separated, with the columns fen, kind and result
    #[arg(long, value_name = "FILE", value_parser = existing)]
    pub positions: Option<PathBuf>,
    /// Syzygy's generator for pawnless endings
    #[arg(long, value_name = "FILE", value_parser = existing)]
    pub rtbgen: Option<PathBuf>,
    /// Syzygy's generator for endings with pawns
    #[arg(long, value_name = "FILE", value_parser = existing)]
    pub rtbgenp: Option<PathBuf>,
    /// The folder of .rtbw sub-tables that Syzygy's generators read with -g, and of the files for probes-syzygy
    #[arg(long, value_name = "DIR", value_parser = existing)]
    pub syzygy_tables: Option<PathBuf>,
    /// Another Chomp solver, run as `FILE ROWS COLUMNS`
    #[arg(long, value_name = "FILE", value_parser = existing)]
    pub chomp_peer: Option<PathBuf>,
    /// The folder of Gaviota's .cp4 tables
    #[arg(long, value_name = "DIR", default_value = "/usr/share/gaviotatb/gtb4")]
    pub gaviota: PathBuf,
    /// A Python that has fourmen and python-chess [default: a new virtual environment]
    #[arg(long, value_name = "FILE", value_parser = existing)]
    pub python: Option<PathBuf>,
    /// Measure this binary, not a fresh release build
    #[arg(long, value_name = "FILE", value_parser = existing)]
    pub fourmen: Option<PathBuf>,
    /// Keep our stored sub-tables here between runs [default: a temporary folder]
    #[arg(long, value_name = "DIR")]
    pub dir: Option<PathBuf>,
}

/// In the order they run. Those that take much memory in this process come last, because on Linux a
/// child starts out with its parent's peak memory.
#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
pub enum Section {
    /// The ten four-man classes
    FourMen,
    /// KBBvKN, KQRvKR and KRBvKR
    FiveMen,
    /// KRvKP, KPvKP and KRPvKR, with their sub-tables stored
    Pawns,
    /// As four-men, for the distance to zeroing
    FourMenDtz,
    /// As five-men, for the distance to zeroing
    FiveMenDtz,
    /// As pawns, for the distance to zeroing
    PawnsDtz,
    /// One probe from a cold start, of four men and of five
    FirstAnswer,
    /// The time to the result of each of --positions, once each: up to a minute for every one
    Proofs,
    /// Files of positions within a memory budget, and `pick` from a stored table
    Batches,
    /// `review` on compressed files of up to a million games
    Collections,
    /// The size on disk of the endings of up to four men
    SmallFiles,
    /// `generate --men 5`, once: takes long and needs gigabytes of disk
    AllFiveMen,
    /// The same for the distance to zeroing
    AllFiveMenDtz,
    /// The same for Syzygy's files
    AllFiveMenSyzygy,
    /// Endings of six men, once each, beside their forecasts: takes minutes and gigabytes
    SixMen,
    /// The same for the distance to zeroing
    SixMenDtz,
    /// The same for Syzygy's files
    SixMenSyzygy,
    /// Chomp 14x14 and 4x500
    Chomp,
    /// Chomp 10x42: minutes for each run of the peer
    ChompLarge,
    /// Chomp squares from 18x18 up, once each: takes minutes and most of the memory
    ChompSquares,
    /// The Python package beside python-chess's Gaviota prober: builds the package first
    Python,
    /// The five-man group from nothing to Syzygy's files, and Fathom on them: minutes for each run of the peer
    FiveMenSyzygy,
    /// The same for the group with pawns
    PawnsSyzygy,
    /// Results a second from the Syzygy files of those two groups, beside Fathom
    ProbesSyzygy,
    /// The engine beside the reference
    Reference,
    /// Value probes a second through the library
    Probes,
    /// The machine's memory bandwidth
    Bandwidth,
}

impl Args {
    pub fn sections(&self) -> Vec<Section> {
        let is_wanted = |section: &Section| match self.sections[..] {
            [] => !matches!(
                section,
                Section::Proofs
                    | Section::AllFiveMen
                    | Section::AllFiveMenDtz
                    | Section::AllFiveMenSyzygy
                    | Section::SixMen
                    | Section::SixMenDtz
                    | Section::SixMenSyzygy
                    | Section::FiveMenSyzygy
                    | Section::PawnsSyzygy
                    | Section::ProbesSyzygy
                    | Section::ChompLarge
                    | Section::ChompSquares
                    | Section::Python
            ),
            _ => self.sections.contains(section),
        };
        let all = Section::value_variants().iter().copied();
        all.filter(is_wanted).collect()
    }

    /// Refuses a generator of Syzygy's that a section could not run, before anything is measured.
    pub fn check(&self) -> Result<()> {
        let (pawnless, with_pawns) = (self.rtbgen.is_some(), self.rtbgenp.is_some());
        let has_tables = self.syzygy_tables.is_some();
        for section in self.sections() {
            match section {
                Section::FourMen | Section::FourMenDtz | Section::FiveMen | Section::FiveMenDtz => {
                    ensure!(
                        !pawnless || has_tables,
                        "--rtbgen needs --syzygy-tables, except in the *-syzygy sections"
                    )
                }
                Section::Pawns | Section::PawnsDtz => {
                    ensure!(
                        !with_pawns || has_tables,
                        "--rtbgenp needs --syzygy-tables, except in the *-syzygy sections"
                    )
                }
                Section::FiveMenSyzygy | Section::PawnsSyzygy => {
                    ensure!(
                        pawnless == with_pawns,
                        "the *-syzygy sections need both --rtbgen and --rtbgenp, or neither"
                    )
                }
                Section::Proofs => ensure!(self.positions.is_some(), "proofs needs --positions"),
                _ => {}
            }
        }
        Ok(())
    }
}

fn existing(path: &str) -> Result<PathBuf> {
    ensure!(Path::new(path).exists(), "no such file or folder");
    Ok(std::path::absolute(path)?)
}

#[cfg(test)]
mod tests {
    use clap::Parser;

    use super::*;

    fn check(arguments: &str) -> Result<()> {
        Args::parse_from(["bench"].into_iter().chain(arguments.split(' '))).check()
    }

    #[test]
    fn the_positions_for_fathom_count_in_no_other_sections_memory() {
        let args = Args::parse_from(["bench", "five-men-syzygy", "chomp-squares"]);
        assert!(args.sections() == [Section::ChompSquares, Section::FiveMenSyzygy]);
    }

    #[test]
    fn a_peer_that_could_not_run_is_refused() {
        for (arguments, cause) in [
            ("--rtbgen .", "--rtbgen needs --syzygy-tables"),
            ("pawns --rtbgenp .", "--rtbgenp needs --syzygy-tables"),
            ("pawns-syzygy --rtbgenp .", "both --rtbgen and --rtbgenp"),
        ] {
            let error = check(arguments).unwrap_err();
            assert!(error.to_string().contains(cause), "{error}");
        }
        check("--rtbgen . --syzygy-tables .").unwrap();
        check("pawns-syzygy --rtbgen . --rtbgenp .").unwrap();
    }
}
