//! Builds the page's WebAssembly with its pinned toolchain.

use std::fs;
use std::io::Write as _;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};

use crate::release::rebuild::{self, Recipe};
use crate::support::files;
use crate::support::text::sha256;
use crate::support::toolchain::Toolchain;
use crate::support::workspace::{root, target_dir};

pub const PACKAGE: &str = "fourmen-web";
pub const TARGET: &str = "wasm32-unknown-unknown";

/// The function table is exported and growable so that the page can put its callback there.
const FLAGS: [&str; 3] = [
    "-Ctarget-feature=+simd128",
    "-Clink-arg=--export-table",
    "-Clink-arg=--growable-table",
];

pub struct Builder {
    recipe: Recipe,
    /// Who packaged the toolchain.
    origin: &'static str,
    /// Holds the latest build, named by a hash of what went into it.
    cache: PathBuf,
}

impl Builder {
    pub fn find() -> Result<Self> {
        let (toolchain, origin) = Toolchain::for_target(TARGET)?;
        let recipe = Recipe {
            toolchain,
            source: root(),
            packages: vec![PACKAGE.into()],
            profile: "wasm".into(),
            target: TARGET.into(),
            rustflags: FLAGS.map(String::from).into(),
            artifacts: vec!["fourmen_web.wasm".into()],
        };
        Ok(Builder {
            recipe,
            origin,
            cache: target_dir().join("web"),
        })
    }

    pub fn compiler(&self) -> String {
        format!(
            "{} from {}",
            self.recipe.toolchain.description(),
            self.origin
        )
    }

    /// Builds from scratch.
    pub fn build(&self) -> Result<Vec<u8>> {
        eprintln!(
            "Building the WebAssembly from scratch with {}",
            self.compiler()
        );
        self.keep(Recipe::build)
    }

    /// Builds from scratch in two places, and fails unless the bytes are equal.
    pub fn build_twice(&self) -> Result<Vec<u8>> {
        self.keep(Recipe::build_twice)
    }

    /// The latest build if nothing that goes into it has changed since, otherwise a new one.
    pub fn latest(&self) -> Result<Vec<u8>> {
        fs::read(self.cached_file()?).or_else(|_| self.build())
    }

    /// Fails unless `copy` is what this checkout builds.
    pub fn reproduce(&self, copy: &[u8]) -> Result<String> {
        rebuild::compare(copy, &self.build()?).with_context(|| {
            format!(
                "the copy (first below) is not what this checkout builds with {}; \
             build.txt beside the page names the source and compiler that it claims",
                self.compiler()
            )
        })?;
        Ok(format!("identical: SHA-256 {}", sha256(copy)))
    }

    fn keep(&self, build: fn(&Recipe) -> Result<Vec<Vec<u8>>>) -> Result<Vec<u8>> {
        let file = self.cached_file()?;
        let bytes = build(&self.recipe)?.swap_remove(0);
        if self.cache.exists() {
            fs::remove_dir_all(&self.cache)?;
        }
        fs::create_dir_all(&self.cache)?;
        let mut partial = tempfile::NamedTempFile::new_in(&self.cache)?;
        partial.write_all(&bytes)?;
        partial.persist(file)?;
        Ok(bytes)
    }

    fn cached_file(&self) -> Result<PathBuf> {
        // A table of figures and the classic endings are included as text.
        let kinds = ["rs", "toml", "lock", "tsv", "epd"];
        let is_compiled = |file: &Path| {
            kinds
                .iter()
                .any(|kind| file.extension() == Some(kind.as_ref()))
        };
        let inputs = self.compiler() + &files::checksums(&self.recipe.source, is_compiled)?;
        Ok(self.cache.join(sha256(inputs.as_bytes()) + ".wasm"))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::support::expect::assert_red;
    use crate::support::fixture::Workspace;

    /// The real toolchain and flags, pointed at a module that holds nothing but one string.
    fn stand_in(text: &str) -> Option<(Builder, Workspace)> {
        let mut builder = Builder::find()
            .inspect_err(|reason| eprintln!("SKIP {reason}"))
            .ok()?;
        let workspace = Workspace::new(&[(PACKAGE, "[lib]\ncrate-type = ['cdylib']")]);
        write_module(&workspace, text);
        builder.recipe.source = workspace.root().to_owned();
        builder.recipe.profile = "release".into();
        builder.cache = workspace.root().join("target/web");
        Some((builder, workspace))
    }

    fn write_module(workspace: &Workspace, text: &str) {
        let source = format!(
            "#[unsafe(no_mangle)] extern \"C\" fn text() -> *const u8 {{ {text}.as_ptr() }}"
        );
        workspace.write("fourmen-web/src/lib.rs", &source);
    }

    #[test]
    #[ignore = "needs the WebAssembly toolchain"]
    fn an_embedded_path_is_red() {
        if let Some((builder, _workspace)) = stand_in(r#"env!("CARGO_MANIFEST_DIR")"#) {
            assert_red(
                builder.build_twice(),
                "two builds of fourmen_web.wasm differ",
            );
        }
    }

    #[test]
    #[ignore = "needs the WebAssembly toolchain"]
    fn a_build_is_not_reused_after_included_figures_change() {
        if let Some((builder, workspace)) = stand_in(r#""one""#) {
            let before = builder.cached_file().unwrap();
            workspace.write("fourmen-web/src/profiles.tsv", "1");
            assert_ne!(builder.cached_file().unwrap(), before);
        }
    }

    #[test]
    #[ignore = "needs the WebAssembly toolchain"]
    fn a_copy_is_reproduced_until_the_source_changes() {
        if let Some((builder, workspace)) = stand_in(r#""one""#) {
            let copy = builder.latest().unwrap();
            assert!(builder.reproduce(&copy).unwrap().starts_with("identical"));
            write_module(&workspace, r#""two""#);
            assert_ne!(builder.latest().unwrap(), copy, "a stale build was reused");
            assert_red(builder.reproduce(&copy), "first difference at byte");
        }
    }
}
