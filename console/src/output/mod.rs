//! The one writer of the files that users name.
//!
//! A path is checked before the work. What is written gathers in a file with no name, and takes the
//! path's place in one step, so a kill at any moment leaves the old file or the whole new one.

mod recognise;

use std::fs::{self, File};
use std::io::{self, BufWriter, Read, Seek, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};

pub use self::recognise::{has_only_games, has_only_positions, is_junit, start_of};
use crate::interrupt;

/// Whether a file's bytes are what some flag writes.
pub type Recogniser = fn(&mut dyn Read) -> bool;

/// A flag, the path that it was given if any, and how to know its own earlier result.
pub type Request<'a> = (&'static str, Option<&'a Path>, Recogniser);

#[derive(clap::Args)]
pub struct Overwrite {
    /// Let an output file replace any file, and not only its own earlier result
    #[arg(long)]
    force: bool,
}

/// A file that is being written. Without a path it takes anything, and keeps nothing.
pub struct OutputFile(Option<(Target, BufWriter<File>)>);

struct Target {
    flag: &'static str,
    /// As it was given.
    name: PathBuf,
    /// The file that is replaced, with no link left in its path. A device or a pipe has none.
    place: Option<PathBuf>,
    /// `None` if it may replace anything.
    is_own: Option<Recogniser>,
}

impl Overwrite {
    /// Checks all the outputs of a job that reads the `inputs`. It changes no file.
    pub fn claim<const N: usize>(
        &self,
        requests: [Request; N],
        inputs: &[&Path],
    ) -> Result<[OutputFile; N]> {
        let mut files = [const { OutputFile(None) }; N];
        for (at, (flag, path, is_own)) in requests.into_iter().enumerate() {
            let Some(name) = path else { continue };
            ensure!(name != "-", "{flag} needs the name of a file");
            let target = Target {
                flag,
                name: name.to_owned(),
                place: place_of(name).with_context(|| cannot_write(name))?,
                is_own: (!self.force).then_some(is_own),
            };
            let (shown, mut earlier) = (name.display(), files.iter().flat_map(|it| &it.0));
            if let Some((other, _)) =
                earlier.find(|it| it.0.place.is_some() && it.0.place == target.place)
            {
                bail!("{} and {flag} both name {shown}", other.flag);
            }
            ensure!(
                self.force || !inputs.iter().any(|input| is_same_file(input, name)),
                "{flag} would overwrite {shown}, which is an input; name another file"
            );
            target.require_replaceable()?;
            let spool = target.spool().with_context(|| cannot_write(name))?;
            files[at].0 = Some((target, BufWriter::new(spool)));
        }
        Ok(files)
    }
}

impl OutputFile {
    pub fn add(&mut self, bytes: impl AsRef<[u8]>) -> Result<()> {
        let Some((target, spool)) = &mut self.0 else {
            return Ok(());
        };
        (spool.write_all(bytes.as_ref())).with_context(|| cannot_write(&target.name))
    }

    /// Makes it the file of its name. Until then, and if it is dropped, the old file stays.
    pub fn publish(self) -> Result<()> {
        let Some((target, spool)) = self.0 else {
            return Ok(());
        };
        // The work may have taken hours.
        target.require_replaceable()?;
        target
            .fill(spool)
            .with_context(|| cannot_write(&target.name))
    }

    /// For a file that is written at once.
    pub fn save(mut self, bytes: impl AsRef<[u8]>) -> Result<()> {
        self.add(bytes)?;
        self.publish()
    }
}

impl Target {
    fn require_replaceable(&self) -> Result<()> {
        let (Some(place), Some(is_own)) = (&self.place, self.is_own) else {
            return Ok(());
        };
        let mut old = match File::open(place) {
            Err(error) if error.kind() == io::ErrorKind::NotFound => return Ok(()),
            old => old.with_context(|| cannot_write(&self.name))?,
        };
        ensure!(
            old.metadata()?.len() == 0 || is_own(&mut old),
            "{} would overwrite {}, which it did not write; name another file, or add --force",
            self.flag,
            self.name.display()
        );
        Ok(())
    }

    /// Making it shows that the folder can be written to.
    fn spool(&self) -> io::Result<File> {
        let Some(place) = &self.place else {
            return tempfile::tempfile();
        };
        if place.exists() {
            File::options().write(true).open(place)?;
        }
        tempfile::tempfile_in(place.parent().unwrap_or(place))
    }

    fn fill(&self, spool: BufWriter<File>) -> io::Result<()> {
        let mut spool = spool.into_inner()?;
        spool.rewind()?;
        let Some(place) = &self.place else {
            let mut stream: Box<dyn Write> = match is_same_file("/dev/stdout".as_ref(), &self.name)
            {
                true => Box::new(io::stdout()),
                false => Box::new(File::options().append(true).open(&self.name)?),
            };
            return io::copy(&mut spool, &mut stream).and_then(|_| stream.flush());
        };
        interrupt::held_back(|| replace(place, &mut spool))
    }
}

fn replace(place: &Path, spool: &mut File) -> io::Result<()> {
    let mut draft = (tempfile::Builder::new()
        .prefix(".fourmen-")
        .suffix(".partial"))
    .make_in(place.parent().unwrap_or(place), |it| File::create_new(it))?;
    if let Ok(old) = place.metadata() {
        draft.as_file().set_permissions(old.permissions())?;
    }
    io::copy(spool, draft.as_file_mut())?;
    draft.as_file().sync_all()?;
    Ok(draft.persist(place).map(drop)?)
}

fn cannot_write(path: &Path) -> String {
    format!("cannot write {}", path.display())
}

/// What [`Target::place`] is. A link stays, and leads to the new file.
fn place_of(path: &Path) -> io::Result<Option<PathBuf>> {
    // A new file in the place of a standard stream's would take away what is printed.
    let is_printed_to = ["/dev/stdout", "/dev/stderr"].map(|it| is_same_file(it.as_ref(), path));
    match path.metadata() {
        Ok(old) if old.is_dir() => Err(io::ErrorKind::IsADirectory.into()),
        Ok(old) if !old.is_file() || is_printed_to.contains(&true) => Ok(None),
        Ok(_) => path.canonicalize().map(Some),
        Err(error) if error.kind() != io::ErrorKind::NotFound => Err(error),
        Err(error) => {
            let path = std::path::absolute(path)?;
            let is_folder = path.to_string_lossy().ends_with(std::path::is_separator);
            let parts = path.parent().zip(path.file_name()).filter(|_| !is_folder);
            let (folder, name) = parts.ok_or(error)?;
            match fs::read_link(&path) {
                Ok(link) => place_of(&folder.join(link)),
                Err(_) => Ok(Some(folder.canonicalize()?.join(name))),
            }
        }
    }
}

/// Under any names, be they links or `-` for standard input.
#[cfg(unix)]
fn is_same_file(one: &Path, other: &Path) -> bool {
    use std::os::unix::fs::MetadataExt;
    let identity = |path: &Path| {
        let path = if path == "-" {
            "/dev/stdin".as_ref()
        } else {
            path
        };
        let file = path.metadata().ok().filter(|it| it.is_file())?;
        Some((file.dev(), file.ino()))
    };
    identity(one).is_some_and(|it| Some(it) == identity(other))
}

#[cfg(not(unix))]
fn is_same_file(one: &Path, other: &Path) -> bool {
    matches!((one.canonicalize(), other.canonicalize()), (Ok(one), Ok(other)) if one == other)
}
