//! Keeps copyleft code out of what ships, and collects the notices of what does.
//!
//! It believes what a package declares. zstd's C source is offered as BSD or GPL, and we take BSD.

use std::collections::BTreeMap;
use std::fs;
use std::path::Path;

use anyhow::{Context, Result, ensure};
use cargo_metadata::Package;
use serde::Deserialize;

use crate::support::packages;

/// A list of what is allowed, so that an unknown or missing licence fails too.
const PERMISSIVE: [&str; 12] = [
    "0BSD",
    "Apache-2.0",
    "BSD-2-Clause",
    "BSD-3-Clause",
    "bzip2-1.0.6",
    "CC0-1.0",
    "ISC",
    "MIT",
    "OFL-1.1",
    "Unicode-3.0",
    "Unlicense",
    "Zlib",
];

/// How the names of licence files begin.
const NOTICE_FILES: [&str; 5] = ["COPYING", "COPYRIGHT", "LICENCE", "LICENSE", "NOTICE"];

/// The packages that serve only the project's own work.
const NEVER_SHIPPED: [&str; 5] = [
    "xtask",
    "fourmen-bench",
    "fourmen-compare",
    "fourmen-fuzz",
    "fourmen-pinned",
];

const PREFACE: &str = "\
This program contains the Rust standard library (MIT OR Apache-2.0, copyright the Rust
Project Developers) and the packages below. Each text follows the packages that carry it.
";

/// Checks everything that the workspace's packages, but for its own tools, link on any platform,
/// and the page's npm packages.
pub fn check(root: &Path) -> Result<String> {
    let metadata = packages::metadata(root)?;
    let ours = metadata
        .workspace_packages()
        .into_iter()
        .map(|package| package.name.as_str());
    let shipped = Vec::from_iter(ours.filter(|name| !NEVER_SHIPPED.contains(name)));
    let linked = packages::linked(root, &shipped, "all")?;
    let mut refused: Vec<String> = linked
        .iter()
        .map(|package| {
            (
                title(package),
                package.license.as_deref().unwrap_or_default(),
            )
        })
        .filter(|(_, licence)| !is_permissive(licence))
        .map(|(title, licence)| format!("{title} ({licence:?})"))
        .collect();
    refused.extend(refused_npm_packages(&root.join("web/package-lock.json"))?);
    ensure!(
        refused.is_empty(),
        "no permissive licence: {}",
        refused.join(", ")
    );
    Ok(format!("{} crates, all permissive", linked.len()))
}

/// The full licence texts of the other people's crates that `ours` link on `target`.
pub fn notices(root: &Path, ours: &[&str], target: &str) -> Result<String> {
    let mut carriers: BTreeMap<String, Vec<String>> = BTreeMap::new();
    for package in packages::linked(root, ours, target)? {
        if package.source.is_some() {
            for text in licence_texts(&package)? {
                carriers.entry(text).or_default().push(title(&package));
            }
        }
    }
    let rule = "=".repeat(80);
    let sections = carriers
        .iter()
        .map(|(text, titles)| format!("\n{rule}\n{}\n{rule}\n\n{text}\n", titles.join("\n")));
    Ok(PREFACE.to_owned() + &sections.collect::<String>())
}

/// Whether an SPDX expression can be met with permissive licences alone. Ignoring the brackets
/// can refuse an expression that is fine, but never accepts one that is not.
fn is_permissive(expression: &str) -> bool {
    expression.split(" AND ").all(|choices| {
        choices
            .split([' ', '/', '(', ')'])
            .any(|name| PERMISSIVE.contains(&name))
    })
}

#[derive(Deserialize)]
struct NpmLock {
    packages: BTreeMap<String, NpmPackage>,
}

#[derive(Deserialize)]
struct NpmPackage {
    #[serde(default)]
    license: String,
    #[serde(default)]
    dev: bool,
}

fn refused_npm_packages(lock: &Path) -> Result<Vec<String>> {
    let text = fs::read_to_string(lock).with_context(|| format!("reading {}", lock.display()))?;
    let lock: NpmLock = serde_json::from_str(&text)?;
    // A bundler can put a development package into the page too, so those may not be GPL.
    let refused = lock.packages.iter().filter(|(path, package)| {
        let is_ours = path.is_empty();
        let is_harmless_tool = package.dev && !package.license.contains("GPL");
        !(is_ours || is_harmless_tool || is_permissive(&package.license))
    });
    Ok(refused
        .map(|(path, package)| format!("{path} ({:?})", package.license))
        .collect())
}

fn licence_texts(package: &Package) -> Result<Vec<String>> {
    let mut texts = Vec::new();
    for entry in fs::read_dir(package.manifest_path.with_file_name(""))? {
        let entry = entry?;
        let name = entry.file_name().to_string_lossy().to_uppercase();
        if entry.path().is_file() && NOTICE_FILES.iter().any(|start| name.starts_with(start)) {
            let bytes = fs::read(entry.path())?;
            texts.push(String::from_utf8_lossy(&bytes).trim_end().to_owned());
        }
    }
    if texts.is_empty() {
        let licence = package.license.as_deref().unwrap_or_default();
        texts.push(format!("Published as {licence}, with no licence file."));
    }
    texts.sort();
    texts.dedup();
    Ok(texts)
}

fn title(package: &Package) -> String {
    format!("{} {}", package.name, package.version)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::support::fixture::Workspace;
    use crate::support::workspace::root;

    /// Checks a program that links one crate, beside a page that has one npm package.
    fn check_with(crate_licence: &str, npm_package: &str) -> Result<String> {
        let app = "license = 'MIT'\n[dependencies]\nmoves.path = '../moves'";
        let workspace = Workspace::new(&[("app", app), ("moves", crate_licence)]);
        let lock = format!(r#"{{"packages": {{"": {{}}, "node_modules/board": {npm_package}}}}}"#);
        workspace.write("web/package-lock.json", &lock);
        check(workspace.root())
    }

    #[test]
    fn a_gpl_or_unlicensed_crate_is_named() {
        for licence in ["license = 'GPL-3.0-or-later'", ""] {
            let error = check_with(licence, r#"{"license": "MIT"}"#).unwrap_err();
            assert!(error.to_string().contains("moves 1.0.0"), "{error}");
        }
    }

    #[test]
    fn a_gpl_npm_package_is_named_even_as_a_development_tool() {
        let with = |package| check_with("license = 'MIT'", package);
        let error = with(r#"{"license": "GPL-3.0", "dev": true}"#).unwrap_err();
        assert!(error.to_string().contains("node_modules/board"), "{error}");
        assert!(with(r#"{"license": "MPL-2.0"}"#).is_err());
        assert!(with(r#"{"license": "MPL-2.0", "dev": true}"#).is_ok());
    }

    #[test]
    fn every_and_must_be_met_and_one_or_is_enough() {
        assert!(is_permissive("MIT/Apache-2.0"));
        assert!(is_permissive("BSD-3-Clause OR GPL-2.0"));
        assert!(is_permissive("(MIT OR Apache-2.0) AND Unicode-3.0"));
        assert!(!is_permissive("(MIT OR Apache-2.0) AND LGPL-2.1"));
        assert!(!is_permissive(""));
    }

    #[test]
    fn the_notices_carry_linked_crates_only() {
        let text = notices(&root(), &["fourmen"], "all").unwrap();
        assert!(text.contains("\nrayon ") && text.contains("Permission is hereby granted"));
        assert!(!text.contains("\nproptest "));
    }
}
