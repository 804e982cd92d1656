//! What an ending's two files are called, and which sections they have.

use std::path::Path;

use fourmen_rules::{Board, Color, Material, Metric, Rule, TableKey};

/// The most men that a Syzygy file may have.
pub const MAX_SYZYGY_MEN: usize = 7;

/// What a Syzygy file holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum SyzygyKind {
    /// The results under the fifty-move rule: a `.rtbw` file.
    Wdl,
    /// The distances to zeroing: a `.rtbz` file.
    Dtz,
}

/// What a file's name says.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Name {
    pub material: Material,
    pub kind: SyzygyKind,
}

impl SyzygyKind {
    /// Readers find an ending by its results, so those are written last.
    #[doc(hidden)]
    pub const ALL: [SyzygyKind; 2] = [SyzygyKind::Dtz, SyzygyKind::Wdl];

    pub(crate) fn extension(self) -> &'static str {
        match self {
            SyzygyKind::Wdl => "rtbw",
            SyzygyKind::Dtz => "rtbz",
        }
    }

    #[doc(hidden)]
    pub fn of(path: &Path) -> Option<SyzygyKind> {
        let extension = path.extension()?;
        let is_it = |kind: &SyzygyKind| extension.eq_ignore_ascii_case(kind.extension());
        SyzygyKind::ALL.into_iter().find(is_it)
    }
}

impl Name {
    /// `None` unless it is one that every writer gives.
    pub fn of(path: &Path) -> Option<Name> {
        let material: Material = path.file_stem()?.to_str()?.parse().ok()?;
        let name = Name {
            material: material.canonical(),
            kind: SyzygyKind::of(path)?,
        };
        let has_file = (3..=MAX_SYZYGY_MEN).contains(&material.men());
        (has_file && path.file_name()? == name.file().as_str()).then_some(name)
    }

    pub fn file(self) -> String {
        format!("{}.{}", self.material, self.kind.extension())
    }

    /// The sections for each file of the leading pawn. Distances are stored for one side only, and
    /// so is an ending in which both have the same men.
    pub(super) fn sides(self) -> usize {
        1 + usize::from(self.kind == SyzygyKind::Wdl && !is_symmetric(self.material))
    }
}

/// The only table that the format can hold for an ending.
pub fn key_of(material: Material) -> TableKey {
    let metric = Metric::Dtz(Rule::FIFTY_MOVES);
    TableKey::new(material.canonical(), Board::STANDARD, metric)
}

pub(super) fn is_symmetric(material: Material) -> bool {
    material == material.flipped()
}

/// The sides to move that a file may hold.
pub(super) fn turns(material: Material) -> &'static [Color] {
    match is_symmetric(material) {
        true => &[Color::White],
        false => &Color::ALL,
    }
}

/// The files of the board on which the leading pawn can stand. Without pawns there is just the first.
pub(super) fn files(material: Material) -> std::ops::Range<u8> {
    0..if material.has_pawns() { 4 } else { 1 }
}
