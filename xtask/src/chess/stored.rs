//! Which tables of a folder are held against the published figures. It need not have them all.

use std::fmt;
use std::path::PathBuf;

use anyhow::{Result, ensure};
use fourmen_engine::chess::{
    Board, Folder, Generate, Material, Metric, Options, TableKey, Tablebase,
};

use crate::support::text::require_none;

#[derive(clap::Args)]
pub struct Stored {
    /// A folder with tables for 8x8, made by `fourmen generate`
    pub dir: PathBuf,
    /// The endings [default: all in the folder]
    #[arg(value_name = "MATERIAL")]
    pub materials: Vec<Material>,
}

/// The tables that were asked for, in one metric.
pub struct Stock {
    /// With the colours that their files have.
    pub present: Vec<TableKey>,
    absent: usize,
}

impl Stored {
    pub fn folder(&self) -> Folder {
        Folder::new(&self.dir)
    }

    pub fn tablebase(&self) -> Tablebase {
        Tablebase::new(Options::default().dir(&self.dir).generate(Generate::Never))
    }

    /// Looks for the named endings, or else all `published` ones. A named ending must have a table.
    pub fn stock<const N: usize>(
        &self,
        published: &[Material],
        metrics: [Metric; N],
    ) -> Result<[Stock; N]> {
        ensure!(self.dir.is_dir(), "{} is not a folder", self.dir.display());
        let [published, named] = [published, &self.materials].map(one_of_each_pair);
        let unknown = named.iter().filter(|it| !published.contains(it));
        require_none(unknown.map(|it| format!("{it}: no figures are published for it")))?;

        let folder = self.folder();
        // A link whose target is gone counts as there, and so fails.
        let holds = |material, metric| {
            let file = folder.path_of(TableKey::new(material, Board::STANDARD, metric));
            file.symlink_metadata().is_ok()
        };
        let lacking =
            (named.iter()).filter(|&&it| !metrics.iter().any(|&metric| holds(it, metric)));
        require_none(lacking.map(|it| format!("{it}: the folder has no table to check")))?;

        let wanted = if named.is_empty() { published } else { named };
        Ok(metrics.map(|metric| {
            let present = wanted.iter().filter(|&&it| holds(it, metric));
            let present = Vec::from_iter(present.map(|&material| TableKey {
                material,
                board: Board::STANDARD,
                metric,
            }));
            let absent = wanted.len() - present.len();
            Stock { present, absent }
        }))
    }
}

impl fmt::Display for Stock {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (checked, absent) = (self.present.len(), self.absent);
        write!(f, "{checked} checked, {absent} absent")
    }
}

/// One table serves both colours.
fn one_of_each_pair(materials: &[Material]) -> Vec<Material> {
    let mut seen = std::collections::HashSet::new();
    let kept = materials.iter().map(|it| it.canonical());
    kept.filter(|&it| seen.insert(it)).collect()
}

#[cfg(test)]
impl Stored {
    /// A folder that holds KRvK in these metrics, and asks for all that it has.
    pub fn with_rook(dir: &std::path::Path, metrics: &[Metric]) -> Stored {
        let writer = Tablebase::new(Options::default().dir(dir));
        for &metric in metrics {
            let rook = "KRvK".parse().unwrap();
            writer.generate_in(rook, Board::STANDARD, metric).unwrap();
        }
        Stored {
            dir: dir.to_owned(),
            materials: Vec::new(),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::support::expect::assert_red;

    #[test]
    fn names_restrict_the_work_and_must_be_published_and_there() {
        let dir = tempfile::tempdir().unwrap();
        let mut stored = Stored::with_rook(dir.path(), &[Metric::Dtm]);
        let parse = |names: &str| Vec::from_iter(names.split_whitespace().flat_map(str::parse));
        let mut stock = |names| {
            stored.materials = parse(names);
            let found = stored.stock(&parse("KRvK KvKR KQvK KRRvKNN"), [Metric::Dtm]);
            found.map(|[stock]| stock.to_string())
        };
        assert_eq!(stock("").unwrap(), "1 checked, 2 absent");
        assert_eq!(stock("KvKR").unwrap(), "1 checked, 0 absent");
        assert_red(stock("KRvK KNNvKRR"), "KRRvKNN: the folder has no table");
        assert_red(stock("KPvK"), "KPvK: no figures are published");
    }
}
