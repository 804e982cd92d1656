//! Assembles the static site.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::Result;
use xshell::cmd;

use super::{node, wasm};
use crate::release::licences;
use crate::support::text::sha256;
use crate::support::tools::capture;
use crate::support::workspace::{root, shell, target_dir};

/// Builds the site in `folder`, which is empty. Only the sources and the toolchain decide its bytes.
pub fn build(folder: &Path) -> Result<()> {
    let builder = wasm::Builder::find()?;
    // Node.js is looked for before the long build.
    node::shell()?;
    let module = builder.latest()?;
    bundle(folder, &module)?;
    let (version, compiler) = (env!("CARGO_PKG_VERSION"), builder.compiler());
    let note = format!(
        "fourmen {version}\ncompiler {compiler}\nSHA-256 of fourmen.wasm {}\n",
        sha256(&module)
    );
    Ok(fs::write(folder.join("build.txt"), note)?)
}

/// Replaces `target/site` once the new site is complete. Being no release, it names its commit too.
pub fn build_in_target() -> Result<PathBuf> {
    let (sh, site) = (shell()?, target_dir().join("site"));
    let next = target_dir().join("site.partial");
    sh.remove_path(&next)?;
    build(&sh.create_dir(&next)?)?;
    if let Ok(commit) = capture(cmd!(
        sh,
        "git describe --always --dirty --abbrev=40 --exclude=*"
    )) {
        let note = next.join("build.txt");
        sh.write_file(&note, sh.read_file(&note)? + "commit " + &commit)?;
    }
    sh.remove_path(&site)?;
    fs::rename(next, &site)?;
    eprintln!("Wrote {}", site.display());
    Ok(site)
}

/// Writes the page around `module`.
pub(super) fn bundle(folder: &Path, module: &[u8]) -> Result<()> {
    fs::write(folder.join("fourmen.wasm"), module)?;
    let ours = fs::read_to_string(root().join("LICENSE-MIT"))?;
    let crates = licences::notices(&root(), &[wasm::PACKAGE], wasm::TARGET)?;
    let apache = fs::read_to_string(root().join("LICENSE-APACHE"))?;
    let preface = "fourmen is under the MIT licence or the Apache licence 2.0, both below. The pieces and \
                   icons are\nMaterial Design Icons by Pictogrammers, under the Apache licence 2.0.\n";
    fs::write(
        folder.join("licences.txt"),
        [preface, &ours, &apache, &crates].join("\n"),
    )?;
    let sh = node::shell()?;
    capture(cmd!(sh, "npm run --silent build -- {folder}")).map(drop)
}
