//! What `setoption` can set.

use std::ffi::OsStr;
use std::ops::RangeInclusive;
use std::path::PathBuf;
use std::time::Duration;
use std::{env, thread};

use anyhow::{Context, Result, bail};
use fourmen_console::resources::{MOST_THREADS, Resources};
use fourmen_console::syzygy::count_files;
use fourmen_console::terminal::printable;
use fourmen_console::words::{counted, quote};
use fourmen_engine::chess::{FiftyMoves, Folder, Rule};

use super::note;

/// The protocol's word for no text.
const EMPTY: &str = "<empty>";

/// More than any position has moves.
const LINES: RangeInclusive<u32> = 1..=256;
const THREADS: RangeInclusive<u32> = 1..=MOST_THREADS as u32;
/// In MiB. 0 is what the command line allows.
const HASH: RangeInclusive<u32> = 0..=1 << 25;
/// GUIs send a size that suits a search, such as 16. With less than this, some ending of four men
/// could not be solved, and the game would be forfeited.
const LEAST_HASH: u32 = 128;
/// In milliseconds.
const OVERHEAD: RangeInclusive<u32> = 0..=60_000;

#[derive(Clone)]
pub struct Settings {
    given: Resources,
    hash: u32,
    pub dir: Option<PathBuf>,
    pub syzygy: Vec<PathBuf>,
    pub lines_wanted: usize,
    rule: Rule,
    obeys_rule: bool,
    /// The same by the name that GUIs know. They send every option, so neither may undo the other.
    obeys_syzygy_rule: bool,
    pub overhead: Duration,
    pub is_chess960: bool,
    pub shows_wdl: bool,
}

impl Settings {
    pub fn new(given: Resources, dir: Option<PathBuf>, fifty: FiftyMoves) -> Settings {
        Settings {
            given,
            hash: 0,
            dir,
            syzygy: Vec::new(),
            lines_wanted: 1,
            rule: fifty.rule().unwrap_or_default(),
            obeys_rule: fifty.rule().is_some(),
            obeys_syzygy_rule: true,
            overhead: Duration::from_millis(10),
            is_chess960: false,
            shows_wdl: false,
        }
    }

    pub fn resources(&self) -> Resources {
        let hash = (self.hash > 0).then(|| u64::from(self.hash.max(LEAST_HASH)) << 20);
        Resources {
            memory: hash.into_iter().chain(self.given.memory).min(),
            ..self.given
        }
    }

    pub fn fifty(&self) -> FiftyMoves {
        match self.obeys_rule && self.obeys_syzygy_rule {
            true => FiftyMoves::Obey(self.rule),
            false => FiftyMoves::Ignore,
        }
    }

    /// The `option` lines of the answer to `uci`.
    pub fn offer(&self) -> impl Iterator<Item = String> {
        let text = |default: &OsStr| match default.is_empty() {
            true => format!("string default {EMPTY}"),
            false => format!("string default {}", printable(&default.to_string_lossy())),
        };
        let cores = thread::available_parallelism().map_or(1, usize::from);
        let spin = |default: usize, range: RangeInclusive<u32>| {
            format!(
                "spin default {default} min {} max {}",
                range.start(),
                range.end()
            )
        };
        let check = |default: bool| format!("check default {default}");
        let options = [
            (
                "TablePath",
                text(self.dir.clone().unwrap_or_default().as_os_str()),
            ),
            ("MultiPV", spin(1, LINES)),
            ("Threads", spin(cores, THREADS)),
            ("FiftyMoveRule", check(self.obeys_rule)),
            ("Hash", spin(0, HASH)),
            (
                "Move Overhead",
                spin(self.overhead.as_millis() as usize, OVERHEAD),
            ),
            ("UCI_Chess960", check(false)),
            ("UCI_ShowWDL", check(false)),
            (
                "SyzygyPath",
                text(&env::join_paths(&self.syzygy).unwrap_or_default()),
            ),
            ("Syzygy50MoveRule", check(true)),
        ];
        (options.into_iter()).map(|(name, kind)| format!("option name {name} type {kind}"))
    }

    /// Takes the arguments of `setoption`, and gives what there is to say.
    pub fn set(&mut self, arguments: &str) -> Result<Vec<String>> {
        let (name, value) = arguments.split_once(" value").unwrap_or((arguments, ""));
        let (name, value) = (name.trim().trim_start_matches("name").trim(), value.trim());
        let spin = |range: RangeInclusive<u32>| {
            let number = value.parse().ok().filter(|it| range.contains(it));
            number.with_context(|| format!("{name} must be {} to {}", range.start(), range.end()))
        };
        let check = || {
            let is_on = value.to_ascii_lowercase().parse::<bool>().ok();
            is_on.with_context(|| format!("{name} must be true or false"))
        };
        match name.to_ascii_lowercase().as_str() {
            "tablepath" => self.dir = (!matches!(value, "" | EMPTY)).then(|| value.into()),
            "syzygypath" => return Ok(self.set_syzygy(if value == EMPTY { "" } else { value })),
            "syzygy50moverule" => self.obeys_syzygy_rule = check()?,
            "multipv" => self.lines_wanted = spin(LINES)? as usize,
            "threads" => self.given.threads = Some(spin(THREADS)? as u16),
            "fiftymoverule" => self.obeys_rule = check()?,
            "hash" => self.hash = spin(HASH)?,
            "move overhead" => self.overhead = Duration::from_millis(spin(OVERHEAD)?.into()),
            "uci_chess960" => self.is_chess960 = check()?,
            "uci_showwdl" => self.shows_wdl = check()?,
            _ => bail!("there is no option {}", quote(name)),
        }
        Ok(Vec::new())
    }

    /// A folder that cannot be read does not cost the others.
    fn set_syzygy(&mut self, list: &str) -> Vec<String> {
        let mut notes = Vec::new();
        self.syzygy = Folder::split_paths(list.as_ref());
        self.syzygy.retain(|dir| {
            let found = count_files(dir).map(|it| counted(it as u64, "Syzygy file"));
            let is_readable = found.is_ok();
            notes.push(found.map_or_else(note, |files| {
                note(format_args!("{files} in {}", dir.display()))
            }));
            is_readable
        });
        notes
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn hash_is_the_budget_between_what_four_men_need_and_what_the_command_line_allows() {
        for (memory, hash, budget) in [
            (None, 0, None),
            (None, 16, Some(128 << 20)),
            (None, 512, Some(512 << 20)),
            (Some(300 << 20), 512, Some(300 << 20)),
            (Some(300 << 20), 200, Some(200 << 20)),
        ] {
            let given = Resources {
                threads: None,
                memory,
            };
            let mut settings = Settings::new(given, None, FiftyMoves::Ignore);
            settings.set(&format!("name Hash value {hash}")).unwrap();
            assert_eq!(settings.resources().memory, budget);
        }
    }
}
