//! Builds files so that nothing but the sources and the toolchain decides their bytes.

use std::ffi::OsStr;
use std::path::{Path, PathBuf};
use std::{env, fs};

use anyhow::{Context, Result, bail};
use xshell::cmd;

use crate::support::files;
use crate::support::text::sha256;
use crate::support::toolchain::Toolchain;
use crate::support::tools::{capture, shell_in};

/// All that a build inherits from the caller's environment: enough to find a C compiler and linker.
const INHERITED: [&str; 5] = ["PATH", "SystemRoot", "ProgramData", "TMP", "TMPDIR"];

const CRATES: &str = "crates";

/// The only configuration in a build's cargo home. The path is relative to the home's parent.
const VENDORED: &str = r#"
[source.crates-io]
replace-with = "vendored"

[source.vendored]
directory = "crates"
"#;

/// What to build, and with what.
#[derive(Clone, Debug)]
pub struct Recipe {
    pub toolchain: Toolchain,
    /// The root of the workspace.
    pub source: PathBuf,
    pub packages: Vec<String>,
    /// `release` or a custom profile.
    pub profile: String,
    pub target: String,
    pub rustflags: Vec<String>,
    /// The names of the files that cargo writes.
    pub artifacts: Vec<String>,
}

impl Recipe {
    /// Builds in two places and returns each file's bytes, or an error that says where they differ.
    pub fn build_twice(&self) -> Result<Vec<Vec<u8>>> {
        let scratch = tempfile::tempdir()?;
        let [near, far] = ["short", "a/deeper/and/longer/path"].map(|it| scratch.path().join(it));
        // One after the other, so that an embedded clock reading differs too.
        self.vendor(&near)?;
        let first = self.build_in(&near)?;
        // The dependencies' sources are 400 MB, so they are moved and not unpacked again.
        fs::create_dir_all(&far)?;
        fs::rename(near.join(CRATES), far.join(CRATES))?;
        fs::remove_dir_all(near)?;
        let second = self.build_in(&far)?;
        for (name, (first, second)) in self.artifacts.iter().zip(first.iter().zip(&second)) {
            compare(first, second).with_context(|| format!("two builds of {name} differ"))?;
        }
        Ok(first)
    }

    /// Builds from scratch, in a fresh copy of the sources with a cargo home of its own.
    pub fn build(&self) -> Result<Vec<Vec<u8>>> {
        let scratch = tempfile::tempdir()?;
        self.vendor(scratch.path())?;
        self.build_in(scratch.path())
    }

    /// `place` holds the vendored crates, and nothing else.
    fn build_in(&self, place: &Path) -> Result<Vec<Vec<u8>>> {
        let (checkout, home) = (place.join("checkout"), place.join("cargo-home"));
        files::copy_sources(&self.source, &checkout)?;
        fs::create_dir(&home)?;
        fs::write(home.join("config.toml"), VENDORED)?;

        let (sh, cargo) = (shell_in(&checkout)?, self.toolchain.cargo());
        let build = cmd!(sh, "{cargo} build --frozen --quiet")
            .args(self.packages.iter().flat_map(|name| ["--package", name]))
            .args(["--profile", &self.profile, "--target", &self.target])
            .env_clear()
            .envs(env::vars_os().filter(|(name, _)| is_inherited(name)))
            .env("RUSTC", self.toolchain.rustc())
            .env("CARGO_HOME", &home)
            .env("CARGO_INCREMENTAL", "0")
            .env("CARGO_ENCODED_RUSTFLAGS", self.flags(place)?.join("\x1f"));
        capture(build)?;

        let built = checkout.join("target").join(&self.target);
        let read = |name| files::read(&built.join(&self.profile).join(name));
        self.artifacts.iter().map(read).collect()
    }

    /// Copies the locked dependencies, so that not even a registry mirror's name is in their paths.
    fn vendor(&self, place: &Path) -> Result<()> {
        let to = place.join(CRATES);
        // Cargo makes no folder where there is nothing to copy.
        fs::create_dir_all(&to)?;
        let (sh, cargo) = (shell_in(&self.source)?, self.toolchain.cargo());
        sh.set_var("RUSTC", self.toolchain.rustc());
        capture(cmd!(
            sh,
            "{cargo} vendor --locked --versioned-dirs --respect-source-config {to}"
        ))
        .map(drop)
    }

    /// Panic messages carry source paths; these flags give every machine the same ones.
    fn flags(&self, place: &Path) -> Result<Vec<String>> {
        let remapped = [
            (place.to_owned(), "/build".to_owned()),
            (place.canonicalize()?, "/build".to_owned()),
            self.toolchain.library_source(),
        ];
        let remaps = remapped
            .iter()
            .map(|(from, to)| format!("--remap-path-prefix={}={to}", from.display()));
        Ok(remaps.chain(self.rustflags.iter().cloned()).collect())
    }
}

fn is_inherited(name: &OsStr) -> bool {
    INHERITED.iter().any(|kept| name.eq_ignore_ascii_case(kept))
}

/// Fails unless the two are equal, showing both hashes and the text round the first difference.
pub fn compare(first: &[u8], second: &[u8]) -> Result<()> {
    if first == second {
        return Ok(());
    }
    let offset = first.iter().zip(second).take_while(|(a, b)| a == b).count();
    let describe = |bytes: &[u8]| {
        let near = &bytes[offset.saturating_sub(24)..bytes.len().min(offset + 40)];
        let text: String = near.iter().map(|&byte| printable(byte)).collect();
        format!("{} bytes, SHA-256 {}: {text}", bytes.len(), sha256(bytes))
    };
    bail!(
        "first difference at byte {offset}\n  {}\n  {}",
        describe(first),
        describe(second)
    )
}

fn printable(byte: u8) -> char {
    if byte.is_ascii_graphic() {
        byte as char
    } else {
        '.'
    }
}

#[cfg(test)]
mod tests {
    use std::env::consts::EXE_SUFFIX;

    use super::*;
    use crate::support::fixture::Workspace;

    const STAMP: &str = r#"fn main() {
        let now = std::time::SystemTime::now();
        println!("cargo::rustc-env=BUILT={now:?}");
    }"#;

    /// Builds a program that prints `expression`, twice.
    fn build_twice(expression: &str, build_script: Option<&str>) -> Result<Vec<u8>> {
        let main = format!("fn main() {{ println!(\"{{}}\", {expression}); }}");
        let workspace = Workspace::new(&[("tiny", "")]);
        workspace.write("tiny/src/main.rs", &main);
        if let Some(script) = build_script {
            workspace.write("tiny/build.rs", script);
        }
        let toolchain = Toolchain::active().unwrap();
        let recipe = Recipe {
            source: workspace.root().to_owned(),
            packages: vec!["tiny".into()],
            profile: "release".into(),
            target: toolchain.host().into(),
            rustflags: Vec::new(),
            artifacts: vec![format!("tiny{EXE_SUFFIX}")],
            toolchain,
        };
        Ok(recipe.build_twice()?.concat())
    }

    #[track_caller]
    fn assert_caught(result: Result<Vec<u8>>) {
        let message = format!("{:#}", result.map(drop).unwrap_err());
        assert!(message.contains("differ: first difference at"), "{message}");
    }

    #[test]
    fn a_clean_program_builds_to_equal_bytes() {
        let bytes = build_twice(r#"concat!("made from ", file!())"#, None).unwrap();
        assert!(String::from_utf8_lossy(&bytes).contains("made from tiny"));
    }

    #[test]
    fn an_embedded_checkout_path_is_caught() {
        assert_caught(build_twice(r#"env!("CARGO_MANIFEST_DIR")"#, None));
    }

    #[test]
    fn an_embedded_cargo_home_is_caught() {
        assert_caught(build_twice(r#"env!("CARGO_HOME")"#, None));
    }

    #[test]
    fn an_embedded_time_is_caught() {
        assert_caught(build_twice(r#"env!("BUILT")"#, Some(STAMP)));
    }

    #[test]
    fn a_difference_is_located_even_at_the_very_end() {
        let message = |a: &[u8], b: &[u8]| compare(a, b).unwrap_err().to_string();
        assert!(message(b"/home/a\0", b"/home/b\0").contains("at byte 6"));
        assert!(message(b"/home/a\0", b"/home/b\0").contains("/home/b."));
        assert!(message(b"abc", b"abcd").contains("at byte 3"));
        assert!(message(b"", b"a").contains("at byte 0"));
    }
}
