//! `--men N`, for the jobs that take many endings.

use anyhow::{Result, ensure};
use fourmen_engine::chess::{MAX_MEN, Material};

/// The endings that are `named`, and then every one of up to so many `men`. None comes twice.
pub fn endings(named: &[Material], men: Option<usize>) -> Result<Vec<Material>> {
    let mut all = named.to_vec();
    if let Some(men) = men {
        ensure!(men <= MAX_MEN, "too many men: the limit is {MAX_MEN}");
        ensure!(men >= 3, "too few men: the smallest ending has 3");
        all.extend((3..=men).flat_map(Material::with_men));
    }
    let mut seen = std::collections::HashSet::new();
    all.retain(|&it| seen.insert(it));
    Ok(all)
}
