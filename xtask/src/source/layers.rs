//! Dependencies run one way, and the engine computes with integers alone and prints nothing.

use std::fs;
use std::path::Path;

use anyhow::{Context, Result};
use cargo_metadata::Package;

use crate::support::text::require_none;
use crate::support::{files, packages};

const ENGINE: &str = packages::ENGINE[0];
const REFERENCE: &str = "fourmen-reference";
const BROKEN: &str = "fourmen-broken-reference";

/// The crates in which a module may use only those declared above it.
const ORDERED: [&str; 4] = [
    "engine/kernel/src/lib.rs",
    "engine/prover/src/lib.rs",
    "engine/text/src/lib.rs",
    "xtask/src/main.rs",
];

/// What each package must not depend on, not even in its tests or through another of ours.
const STRANGERS: [(&str, &[&str]); 7] = [
    (
        ENGINE,
        &[
            REFERENCE,
            BROKEN,
            "anstream",
            "clap",
            "console",
            "indicatif",
        ],
    ),
    (REFERENCE, &[BROKEN]),
    (REFERENCE, &packages::ENGINE),
    (BROKEN, &packages::ENGINE),
    ("fourmen", &[REFERENCE, BROKEN, "fourmen-judge"]),
    ("fourmen-judge", &["fourmen"]),
    ("fourmen-web", &["fourmen", "fourmen-judge"]),
];

/// The macros that print, and the streams that they print to.
const TERMINAL: [&str; 8] = [
    "print", "println", "eprint", "eprintln", "dbg", "stdin", "stdout", "stderr",
];

pub fn check(root: &Path) -> Result<String> {
    let mut faults = forbidden_dependencies(root)?;
    faults.extend(in_code(root, "engine", |file, code| {
        let is_source = file.iter().any(|folder| folder == "src");
        engine_fault(code).filter(|_| is_source).map(Into::into)
    })?);
    let folders = modules(&root.join("engine/src/chess/mod.rs"))?;
    faults.extend(in_code(root, "engine/src/chess", |file, code| {
        later_folder(&folders, file, code)
    })?);
    for top in ORDERED {
        let order = modules(&root.join(top))?;
        let (folder, _) = top.rsplit_once('/').unwrap_or_default();
        faults.extend(in_code(root, folder, |file, code| {
            later_module(&order, file, code)
        })?);
    }
    require_none(faults)?;
    Ok("packages and their modules depend one way; the engine has no floating point and prints nothing".into())
}

/// The modules that a file declares, in order.
fn modules(file: &Path) -> Result<Vec<String>> {
    let text = fs::read_to_string(file).with_context(|| format!("reading {}", file.display()))?;
    let declared = text.lines().map(|line| line.trim_start_matches("pub "));
    let names = declared.filter_map(|line| line.strip_prefix("mod ")?.strip_suffix(';'));
    Ok(names.map(Into::into).collect())
}

/// What `fault` finds in the lines of the Rust files in `folder`, comments left out.
fn in_code(
    root: &Path,
    folder: &str,
    fault: impl Fn(&Path, &str) -> Option<String>,
) -> Result<Vec<String>> {
    let mut faults = Vec::new();
    let files = files::list(&root.join(folder))?;
    for file in files
        .iter()
        .filter(|file| file.extension() == Some("rs".as_ref()))
    {
        let text = fs::read_to_string(root.join(folder).join(file))?;
        for (number, line) in (1..).zip(text.lines()) {
            let found = fault(file, line.split("//").next().unwrap_or(line));
            faults.extend(found.map(|it| format!("{folder}/{}:{number} {it}", file.display())));
        }
    }
    Ok(faults)
}

/// Finds `f64`, `as_secs_f64` and `1f64`. Clippy sees arithmetic on bare literals.
fn engine_fault(code: &str) -> Option<&'static str> {
    let is_float = |word: &str| {
        matches!(
            word.trim_start_matches(|c: char| c.is_ascii_digit()),
            "f32" | "f64"
        )
    };
    let mut names = code.split(|c: char| !c.is_alphanumeric() && c != '_');
    names.find_map(|name| match name.split('_').any(is_float) {
        true => Some("uses floating point"),
        false => TERMINAL.contains(&name).then_some("uses the terminal"),
    })
}

/// A module that `code` imports though it comes after that of `file` in the `order`.
fn later_module(order: &[String], file: &Path, code: &str) -> Option<String> {
    let own = Path::new(file.iter().next()?).file_stem()?;
    let later = order.iter().skip_while(|name| own != name.as_str()).skip(1);
    let (_, paths) = code.split_once(concat!("crate", "::"))?;
    let heads = paths
        .strip_prefix('{')
        .map_or(vec![paths], |list| list.split(", ").collect());
    let is_imported = |name: &str| {
        heads
            .iter()
            .any(|path| path.split([':', ';', '}', '(']).next() == Some(name))
    };
    let imported = later.into_iter().find(|name| is_imported(name))?;
    Some(format!("uses {imported}, which comes after it"))
}

/// What `code` in a folder of the chess engine takes from a later folder, or from round the back:
/// `chess/mod.rs` exports them all.
fn later_folder(order: &[String], file: &Path, code: &str) -> Option<String> {
    let depth = file.iter().count().checked_sub(2)?;
    let own = order.iter().position(|name| file.starts_with(name));
    let supers = depth + usize::from(!file.ends_with("mod.rs"));
    let climbs_out = code.contains(&"super::".repeat(supers + 1)) && !code.contains("super::*");
    if own.is_none() || climbs_out || code.contains(concat!("crate", "::{")) {
        return Some("goes round the order of the folders".into());
    }
    code.split(concat!("crate", "::chess::"))
        .skip(1)
        .find_map(|path| {
            let head = path.split([':', ';']).next()?;
            match order.iter().position(|name| name == head) {
                None => Some("goes round the order of the folders".into()),
                place => (place > own).then(|| format!("uses {head}, which comes after it")),
            }
        })
}

fn forbidden_dependencies(root: &Path) -> Result<Vec<String>> {
    let metadata = packages::metadata(root)?;
    let ours = metadata.workspace_packages();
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
fn reachable<'a>(start: &'a Package, ours: &[&'a Package]) -> Vec<&'a str> {
    let mut names = Vec::new();
    let mut unvisited = vec![start];
    while let Some(package) = unvisited.pop() {
        for dependency in &package.dependencies {
            if !names.contains(&dependency.name.as_str()) {
                names.push(dependency.name.as_str());
                unvisited.extend(ours.iter().find(|next| *next.name == dependency.name));
            }
        }
    }
    names
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::support::expect::assert_red;
    use crate::support::fixture::Workspace;

    fn check_with(engine: &str, reference: &str, engine_source: &str) -> Result<String> {
        check_with_file(engine, reference, "engine/src/lib.rs", engine_source)
    }

    fn check_with_file(engine: &str, reference: &str, file: &str, source: &str) -> Result<String> {
        let workspace = Workspace::new(&[
            (ENGINE, engine),
            (REFERENCE, reference),
            (BROKEN, ""),
            ("fourmen", ""),
            ("fourmen-judge", ""),
            ("fourmen-web", ""),
            ("fourmen-rules", ""),
            ("glue", &depends("dependencies", ENGINE)),
        ]);
        workspace.write("engine/src/lib.rs", "");
        workspace.write(
            "engine/src/chess/mod.rs",
            "mod low;\n\npub mod middle;\n\nmod high;",
        );
        for top in ORDERED {
            workspace.write(top, "mod low;\nmod middle;\nmod high;");
        }
        workspace.write(file, source);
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
    fn a_part_of_the_engine_is_held_to_the_same() {
        let sharing = check_with("", &depends("dependencies", "fourmen-rules"), "");
        assert_red(sharing, "fourmen-reference depends on fourmen-rules");
        let planted = |source| check_with_file("", "", "engine/kernel/src/low.rs", source);
        assert_red(
            planted("1f64"),
            "engine/kernel/src/low.rs:1 uses floating point",
        );
        assert_red(
            planted(concat!("use crate", "::high;")),
            "uses high, which comes after it",
        );
    }

    #[test]
    fn floating_point_is_located() {
        for line in ["let x: f32;", "time.as_secs_f64()", "1f64", "0.5_f32"] {
            let error = check_with("", "", &format!("\n{line}")).unwrap_err();
            assert_eq!(error.to_string(), "engine/src/lib.rs:2 uses floating point");
        }
    }

    #[test]
    fn printing_is_located() {
        for line in ["println!()", "dbg!(x)", "write!(io::stderr())"] {
            assert_red(
                check_with("", "", line),
                "engine/src/lib.rs:1 uses the terminal",
            );
        }
    }

    #[test]
    fn a_chess_folder_may_use_only_those_before_it() {
        let importing = |file: &str, path: &str| {
            let source = format!("use {};", path.replace('@', "crate"));
            check_with_file("", "", &format!("engine/src/chess/{file}"), &source)
        };
        importing("middle/part.rs", "@::chess::low::{high, Item}").unwrap();
        importing("middle/part.rs", "super::Item").unwrap();
        let later = importing("middle/part.rs", "@::chess::high::Item");
        assert_red(later, "middle/part.rs:1 uses high, which comes after it");
        for (file, path) in [
            ("middle/part.rs", "@::chess::Item"),
            ("middle/part.rs", "@::chess::{low, high}"),
            ("middle/part.rs", "@::{chess::high}"),
            ("middle/part.rs", "super::super::high"),
            ("middle/mod.rs", "super::high"),
        ] {
            assert_red(importing(file, path), "goes round the order");
        }
    }

    #[test]
    fn a_module_of_xtask_may_use_only_those_before_it() {
        let importing =
            |file, paths| check_with_file("", "", file, &format!("use crate::{paths};"));
        importing("xtask/src/middle.rs", "low::high").unwrap();
        for (file, paths) in [
            ("xtask/src/middle.rs", "high::Item"),
            ("xtask/src/middle/part.rs", "{low, high}"),
        ] {
            assert_red(importing(file, paths), "uses high, which comes after it");
        }
    }
}
