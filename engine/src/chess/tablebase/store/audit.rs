//! Holds a sample of a file's values against those of their moves.

use std::path::Path;

use fourmen_files::read_summary;
use fourmen_files::syzygy::{Reader, SyzygyKind, key_of};
use fourmen_rules::{Damage, Error, Placements, Position, Symmetry, TableKey, Value, Wdl};

use super::Folder;
use crate::chess::tablebase::syzygy::{Span, moves};
use crate::chess::tablebase::{Generate, Tablebase, best_move};

/// The placements of one job.
const JOB: u64 = 4096;

/// How much of a file an audit has checked.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Sampled {
    /// The positions.
    pub positions: u64,
    /// Whether those are all, mirror images aside.
    pub is_whole: bool,
}

impl Tablebase {
    /// Checks that the values of a table file or a Syzygy file follow from those after their moves, for
    /// about so many `positions`, spread over the ending. It takes sub-tables from the file's own folder first.
    /// A value that does not follow is [`Damage::Inconsistent`].
    pub fn audit_file(&self, path: &Path, positions: u64) -> Result<Sampled, Error> {
        let (dir, kind) = (
            path.parent().filter(|it| *it != Path::new("")),
            SyzygyKind::of(path),
        );
        let mut options = self.options.clone();
        let dir = dir.unwrap_or(".".as_ref());
        let key = match kind {
            Some(_) => {
                options.syzygy.insert(0, dir.to_owned());
                key_of(Reader::open(path)?.name().material)
            }
            None => {
                options.folder = Some(Folder::new(dir));
                read_summary(path)?.key
            }
        };
        let tablebase = Tablebase::new(options);
        tablebase.sample_for_audit(key, positions, &|position| {
            let follows = match kind {
                None => tablebase.follows_in_table(position, key)?,
                Some(SyzygyKind::Wdl) => tablebase.result_follows(position)?,
                Some(_) => tablebase.distance_follows(position)?,
            };
            follows.then_some(()).ok_or_else(|| Error::Damaged {
                path: path.to_owned(),
                damage: Damage::Inconsistent(position.epd()),
            })
        })
    }

    fn sample_for_audit(
        &self,
        key: TableKey,
        wanted: u64,
        check: &(dyn Fn(&Position) -> Result<(), Error> + Sync),
    ) -> Result<Sampled, Error> {
        let (placements, executor) = (
            Placements::of_table(key.material, key.board),
            self.executor()?,
        );
        let images = Symmetry::group(key.material, key.board).len() as u64;
        let is_whole = wanted >= placements.count() / images;
        let count = if is_whole { placements.count() } else { wanted };
        let job = |first: u64| {
            let numbers = (first..count.min(first + JOB)).map(|it| match is_whole {
                true => it,
                false => placements.scattered(it),
            });
            let positions = numbers.filter_map(|it| placements.position(it));
            let mut positions = positions.filter(|it| !is_whole || it.canonical() == *it);
            positions.try_fold(0, |count, it| check(&it).map(|()| count + 1))
        };
        executor.start(0)?;
        let mut positions = 0;
        // A part at a time, since seven men have too many jobs to list.
        for part in (0..count).step_by(64 * JOB as usize) {
            let jobs = (part..count.min(part + 64 * JOB)).step_by(JOB as usize);
            positions += executor.try_map(jobs, job)?.into_iter().sum::<u64>();
        }
        Ok(Sampled {
            positions,
            is_whole,
        })
    }

    fn follows_in_table(&self, position: &Position, key: TableKey) -> Result<bool, Error> {
        let value = |it: &Position| self.distance(it, key.metric, Generate::Never);
        Ok(value(position)?
            == match position.is_stalemate() {
                true => Value::Draw,
                false => best_move(position, key.metric, value)?,
            })
    }

    /// A loss on the rule's last ply is one too late for the move before it, which only the distances tell.
    fn result_follows(&self, position: &Position) -> Result<bool, Error> {
        let ended = if position.is_stalemate() {
            Wdl::Draw
        } else {
            Wdl::Loss
        };
        let (result, mut least, mut most) = (self.result(position)?, ended, ended);
        for (is_zeroing, after) in moves(position) {
            let worth = -self.result(&after)?;
            let late = if is_zeroing { worth } else { worth.claimed() };
            (least, most) = (least.max(worth.min(late)), most.max(worth.max(late)));
        }
        Ok((least..=most).contains(&result))
    }

    fn distance_follows(&self, position: &Position) -> Result<bool, Error> {
        let own = self.glance(position)?;
        if own.most == 0 || !own.is_measured() {
            return Ok(true);
        }
        let Span { least, most, .. } = self.span_by_moves(position, own.wdl)?;
        Ok(least <= own.most && own.least <= most)
    }
}
