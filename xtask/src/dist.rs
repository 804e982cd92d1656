//! `cargo xtask dist`: the release archive.

use std::fs;
use std::path::Path;

use anyhow::{Context, Result};
use flate2::Compression;
use xshell::cmd;

use crate::release::archive::{self, Archive};
use crate::release::rebuild::Recipe;
use crate::release::{binary, install, licences};
use crate::support::files::sum_line;
use crate::support::text::sha256;
use crate::support::tools::{capture, shell_in};
use crate::support::workspace::{root, shell, target_dir};
use crate::{python, web};

/// Each shell with the file name under which it looks for completions.
const COMPLETIONS: [(&str, &str); 3] = [
    ("bash", "fourmen.bash"),
    ("fish", "fourmen.fish"),
    ("zsh", "_fourmen"),
];

type Check = fn() -> Result<String>;

/// The gate's other checks of what ships, by their names there. A missing tool is a failure here.
const BEFORE_SHIPPING: [(&str, Check); 4] = [
    ("wasm-reproducible", web::checks::reproducible),
    ("package", || install::check_packages(&root())),
    ("install", || install::check_install(shell()?)),
    ("wheel", python::wheel::check),
];

pub fn run() -> Result<()> {
    let recipe = binary::recipe(&root(), &binary::PROGRAMS)?;
    for (name, check) in BEFORE_SHIPPING {
        eprintln!(
            "{name}: {}",
            check().with_context(|| format!("{name} did not pass"))?
        );
    }
    eprintln!("Building twice with {}", recipe.toolchain.description());
    let site = tempfile::tempdir()?;
    web::site::build(site.path())?;
    let mut archive = contents(&recipe, recipe.build_twice()?)?;
    archive.add_folder("site", site.path())?;
    let packed = pack_and_try_out(&recipe, archive)?;

    let folder = target_dir().join("dist");
    let name = format!("{}.tar.gz", stem(&recipe));
    let sum = sum_line(&name, &packed);
    fs::create_dir_all(&folder)?;
    fs::write(folder.join(&name), packed)?;
    fs::write(folder.join("SHA256SUMS"), &sum)?;
    eprintln!("Wrote {}", folder.join(name).display());
    print!("{sum}");
    Ok(())
}

/// The gate's check: two builds give the same programs, and they work when taken out of the archive.
pub fn check(root: &Path) -> Result<String> {
    let recipe = binary::recipe(root, &binary::PROGRAMS)?;
    let programs = recipe.build_twice()?;
    let hashes = Vec::from_iter(programs.iter().map(|program| sha256(program)));
    pack_and_try_out(&recipe, contents(&recipe, programs)?)?;
    Ok(format!("SHA-256 {}", hashes.join(" and ")))
}

fn contents(recipe: &Recipe, programs: Vec<Vec<u8>>) -> Result<Archive> {
    let root = &recipe.source;
    let mut archive = Archive::default();
    for (name, script) in completions(recipe, &programs[0])? {
        archive.add(&format!("completions/{name}"), script);
    }
    for (name, program) in recipe.artifacts.iter().zip(programs) {
        archive.add_program(name, program);
    }
    for name in ["CHANGELOG.md", "LICENSE-APACHE", "LICENSE-MIT", "README.md"] {
        archive.add_file(name, &root.join(name))?;
    }
    for name in ["docs", "workflow"] {
        archive.add_folder(name, &root.join(name))?;
    }
    let notices = licences::notices(root, &binary::PROGRAMS, &recipe.target)?;
    archive.add("THIRD-PARTY-LICENSES", notices);
    archive.add("TOOLCHAIN", format!("{}\n", recipe.toolchain.description()));
    Ok(archive)
}

fn completions(recipe: &Recipe, program: &[u8]) -> Result<Vec<(&'static str, String)>> {
    let (folder, path) = binary::runnable(&recipe.artifacts[0], program.to_vec())?;
    let sh = shell_in(folder.path())?;
    let script = |shell| capture(cmd!(sh, "{path} completions {shell}"));
    let scripts = COMPLETIONS.iter();
    scripts
        .map(|&(shell, name)| Ok((name, script(shell)?)))
        .collect()
}

fn pack_and_try_out(recipe: &Recipe, archive: Archive) -> Result<Vec<u8>> {
    let packed = archive.pack(&stem(recipe), Compression::best())?;
    let folder = tempfile::tempdir()?;
    archive::unpack(&packed, folder.path())?;
    let inside = folder.path().join(stem(recipe));
    binary::try_out(&inside).context("a program in the archive does not work")?;
    Ok(packed)
}

fn stem(recipe: &Recipe) -> String {
    format!("fourmen-{}-{}", env!("CARGO_PKG_VERSION"), recipe.target)
}
