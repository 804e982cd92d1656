//! The library's public API as text: one line for each thing that a program may rely on.

use std::collections::BTreeSet;
use std::path::Path;

use anyhow::{Context, Result, ensure};
use serde_json::Value as Json;
use xshell::cmd;

use crate::support::text::require_none;
use crate::support::tools::{capture, shell_in};
use crate::support::{files, packages};

const PACKAGE: &str = "fourmen-engine";
/// Outside the promise.
const UNSTABLE_FEATURE: &str = "faults";

/// Every line of the release must still be there. New lines are no break.
pub fn require_kept(released: &str, now: &str) -> Result<String> {
    let now = BTreeSet::from_iter(now.lines());
    let gone = released.lines().filter(|line| !now.contains(line));
    require_none(gone.map(|line| format!("gone or changed: {line}")))?;
    ensure!(!released.is_empty(), "the recorded API is empty");
    Ok(format!("{} lines of API", released.lines().count()))
}

pub fn of_workspace(root: &Path) -> Result<String> {
    let (metadata, built) = (packages::metadata(root)?, packages::built(root)?);
    let engine = metadata.packages.iter().find(|it| it.name == PACKAGE);
    let engine = engine.context("there is no engine")?;
    let library = engine.targets.iter().find(|target| target.is_lib());
    let library = library.context("the engine has no library")?;
    let features = engine
        .features
        .keys()
        .filter(|name| *name != UNSTABLE_FEATURE);

    let mut arguments = Vec::from_iter(
        features
            .clone()
            .map(|name| format!("--cfg=feature=\"{name}\"")),
    );
    let graph = metadata
        .resolve
        .as_ref()
        .context("cargo resolved nothing")?;
    for dependency in &graph[&engine.id].deps {
        let mut artifacts = built.iter().filter(|it| it.package_id == dependency.pkg);
        if let Some(file) = artifacts
            .find(|it| !it.target.is_custom_build())
            .map(|it| &it.filenames[0])
        {
            arguments.push(format!("--extern={}={file}", dependency.name));
            arguments.extend(file.parent().map(|folder| format!("-Ldependency={folder}")));
        }
    }
    // JSON output is unstable. Cargo would pass the switch for that to every build script, and so
    // build the dependencies again; this way only rustdoc sees it.
    let (sh, scratch) = (shell_in(root)?, tempfile::tempdir()?);
    let (name, source, edition, out) = (
        &library.name,
        &library.src_path,
        library.edition.as_str(),
        scratch.path(),
    );
    let rustdoc = cmd!(
        sh,
        "rustdoc {source} --crate-name {name} --edition {edition} {arguments...}"
    );
    capture(
        rustdoc
            .args(["-Zunstable-options", "--output-format=json", "-o"])
            .arg(out)
            .env("RUSTC_BOOTSTRAP", "1"),
    )?;

    let json = out.join(format!("{name}.json"));
    let items = public_api::Builder::from_rustdoc_json(&json)
        .omit_blanket_impls(true)
        .build()?;
    let mut lines = BTreeSet::from_iter(items.items().map(ToString::to_string));
    lines.extend(closed_types(&serde_json::from_slice(&files::read(&json)?)?));
    lines.extend(features.map(|name| format!("feature {name}")));
    lines.extend(
        engine
            .features
            .get("default")
            .into_iter()
            .flatten()
            .map(|name| format!("default feature {name}")),
    );
    Ok(lines.into_iter().map(|line| line + "\n").collect())
}

/// A program may spell out all the variants or fields of a type that is not `#[non_exhaustive]`,
/// so there an addition is a break too. Each such type gets a line with all its members.
fn closed_types(json: &Json) -> impl Iterator<Item = String> {
    let index = &json["index"];
    let items = index.as_object().into_iter().flat_map(|all| all.values());
    items.filter_map(move |item| {
        let (inner, attributes) = (&item["inner"], item["attrs"].as_array()?);
        let (plain, variant) = (
            &inner["struct"]["kind"]["plain"],
            &inner["variant"]["kind"]["struct"],
        );
        let lists = [
            &inner["enum"]["variants"],
            &plain["fields"],
            &variant["fields"],
        ];
        let members = lists.into_iter().find_map(Json::as_array)?.iter();
        let members =
            Vec::from_iter(members.filter_map(|id| index[id.to_string()]["name"].as_str()));
        let is_open =
            attributes.contains(&"non_exhaustive".into()) || plain["has_stripped_fields"] == true;
        let name = item["name"].as_str().filter(|_| !is_open)?;
        Some(format!("exactly {name} {{ {} }}", members.join(", ")))
    })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::support::expect::assert_red;
    use crate::support::fixture::Workspace;

    const RELEASED: &str = "
        mod old { pub struct Split { pub won: u8 } } pub use old::Split;
        pub enum Value { Win, Draw }
        #[non_exhaustive] pub enum Error { Io }
        pub fn probe(_: u8) -> Split { Split { won: 1 } }";

    #[test]
    fn additions_and_moves_are_green_and_each_kind_of_break_is_red() {
        let workspace = Workspace::new(&[(PACKAGE, "")]);
        let api = |source: &str| {
            workspace.write("fourmen-engine/src/lib.rs", source);
            of_workspace(workspace.root()).unwrap()
        };
        let released = api(RELEASED);
        let grown = RELEASED.replace("old", "moved").replace("Io", "Io, Full") + "pub fn new() {}";
        require_kept(&released, &api(&grown)).unwrap();

        let broken = RELEASED
            .replace("pub fn", "fn")
            .replace("won", "wins")
            .replace("Draw", "Draw, Loss");
        let broken = api(&broken);
        for line in [
            "fn fourmen_engine::probe(u8)",
            "Split::won: u8",
            "exactly Value { Win, Draw }",
        ] {
            assert_red(require_kept(&released, &broken), line);
        }
    }
}
