//! Dependencies run one way, and the engine computes with integers alone.

use std::fs;
use std::path::Path;

use anyhow::{Context, Result, ensure};

use super::files;
use super::packages::{self, Package};

const ENGINE: &str = "fourmen-engine";
const REFERENCE: &str = "fourmen-reference";
const BROKEN: &str = "fourmen-broken-reference";

/// What each package must not depend on, not even in its tests or through another of ours.
const STRANGERS: [(&str, &[&str]); 4] = [
    (ENGINE, &[REFERENCE, BROKEN, "clap", "console", "indicatif"]),
    (REFERENCE, &[ENGINE, BROKEN]),
    (BROKEN, &[ENGINE]),
    ("fourmen", &[REFERENCE, BROKEN]),
];

pub fn check(root: &Path) -> Result<String> {
    let mut faults = forbidden_dependencies(root)?;
    let source = root.join("engine/src");
    let files = files::list(&source)?;
    for file in &files {
        let text = fs::read_to_string(source.join(file))?;
        for (number, _) in (1..).zip(text.lines()).filter(|(_, line)| has_float(line)) {
            let file = file.display();
            faults.push(format!("engine/src/{file}:{number} uses floating point"));
        }
    }
    ensure!(faults.is_empty(), "{}", faults.join("\n"));
    Ok(format!(
        "dependencies run one way; no floating point in the engine's {} files",
        files.len()
    ))
}

fn forbidden_dependencies(root: &Path) -> Result<Vec<String>> {
    let mut ours = packages::all(root)?;
    ours.retain(|package| package.source.is_none());
    let mut faults = Vec::new();
    for (name, strangers) in STRANGERS {
        let package = ours.iter().find(|package| package.name == name);
        let known = reachable(
            package.with_context(|| format!("no package {name}"))?,
            &ours,
        );
        let met = strangers.iter().filter(|other| known.contains(other));
        faults.extend(met.map(|stranger| format!("{name} depends on {stranger}")));
    }
    Ok(faults)
}

/// The direct dependencies of `start` and of every package of ours that it leads to.
fn reachable<'a>(start: &'a Package, ours: &'a [Package]) -> Vec<&'a str> {
    let mut names = Vec::new();
    let mut unvisited = vec![start];
    while let Some(package) = unvisited.pop() {
        for dependency in &package.dependencies {
            if !names.contains(&dependency.name.as_str()) {
                names.push(dependency.name.as_str());
                unvisited.extend(ours.iter().find(|next| next.name == dependency.name));
            }
        }
    }
    names
}

/// Finds `f64`, `as_secs_f64` and `1f64` outside comments. Clippy sees arithmetic on bare literals.
fn has_float(line: &str) -> bool {
    let code = line.split("//").next().unwrap_or(line);
    code.split(|c: char| !c.is_alphanumeric()).any(|word| {
        let suffix = word.trim_start_matches(|c: char| c.is_ascii_digit());
        ["f32", "f64"].contains(&suffix)
    })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::release::fixture::Workspace;

    fn check_with(engine: &str, reference: &str, engine_source: &str) -> Result<String> {
        let workspace = Workspace::new(&[
            (ENGINE, engine),
            (REFERENCE, reference),
            (BROKEN, ""),
            ("fourmen", ""),
            ("glue", &depends("dependencies", ENGINE)),
        ]);
        workspace.write("engine/src/lib.rs", engine_source);
        check(workspace.root())
    }

    fn depends(table: &str, name: &str) -> String {
        format!("[{table}]\n{name}.path = '../{name}'")
    }

    #[test]
    fn strangers_and_integers_pass() {
        assert!(check_with("", "", "const MASK: u64 = 0x1f64; // not an f64").is_ok());
    }

    #[test]
    fn the_engine_may_not_use_the_reference_even_in_tests() {
        let error = check_with(&depends("dev-dependencies", REFERENCE), "", "").unwrap_err();
        let expected = "fourmen-engine depends on fourmen-reference";
        assert_eq!(error.to_string(), expected);
    }

    #[test]
    fn the_reference_may_not_reach_the_engine_by_a_detour() {
        let error = check_with("", &depends("dependencies", "glue"), "").unwrap_err();
        let expected = "fourmen-reference depends on fourmen-engine";
        assert_eq!(error.to_string(), expected);
    }

    #[test]
    fn floating_point_is_located() {
        for line in ["let x: f32;", "time.as_secs_f64()", "1f64", "0.5_f32"] {
            let error = check_with("", "", &format!("\n{line}")).unwrap_err();
            assert_eq!(error.to_string(), "engine/src/lib.rs:2 uses floating point");
        }
    }
}
