//! The table file, versions 1 and 2.

mod chunk;
mod first_coding;
mod header;
mod reader;
mod scores;
mod second_coding;
mod unpacker;
mod writer;

use std::path::Path;

use fourmen_rules::{Metric, Rule, TableKey};

pub use chunk::Chunk;
pub use header::Summary;
pub use reader::{TableFile, read_summary};
pub use writer::write_table;

/// The rule is part of the stem, so that the drafts of two tables of one ending never share a name.
pub fn file_name(key: TableKey) -> String {
    let rule = key.metric.rule().map(|rule| format!("-{rule}"));
    let rule = rule.unwrap_or_default();
    format!("{}-{}{rule}.{}", key.material, key.board, key.metric)
}

/// Whether a file is named as a table is, be it sound or not.
pub fn is_table_file(path: &Path) -> bool {
    let is_of = |metric: Metric| path.extension() == Some(metric.to_string().as_ref());
    is_of(Metric::Dtm) || is_of(Metric::Dtz(Rule::default()))
}
