//! What a script may rely on in a command's output.

use anyhow::{Context, Result, bail};
use serde_json::{Value as Json, json};

use crate::release::agreement::COST;
use crate::support::text::sha256;

/// Fields that are promised, but not their values: words for people, versions, and sizes of new files.
const FREE: [&str; 5] = ["engine", "error", "reason", "truth", "bytes"];
/// So are a plan's forecasts.
const FORECASTS: [&str; 5] = [
    "memory_bytes",
    "disk_bytes",
    "scratch_bytes",
    "core_seconds",
    "seconds",
];
/// Where a record holds `rounds` and `operations`.
const RECORD_COST: std::ops::Range<usize> = 152..168;

/// The promised part of `output`. `xtask/compatibility/commands.txt` describes each view.
pub fn see(view: &str, output: &[u8]) -> Result<Json> {
    let text = String::from_utf8_lossy(output);
    Ok(match view {
        "status" => Json::Null,
        "lines" => text.lines().collect(),
        "bytes" => sha256(output).into(),
        "record" => {
            let kept = output
                .iter()
                .enumerate()
                .filter(|(at, _)| !RECORD_COST.contains(at));
            sha256(&Vec::from_iter(kept.map(|(_, &byte)| byte))).into()
        }
        "json" => {
            let values = serde_json::Deserializer::from_str(&text).into_iter::<Json>();
            let mut values: Json = values.collect::<Result<_, _>>().context("it is not JSON")?;
            blank_free_fields(&mut values);
            values
        }
        "pgn" => pgn_promise(&text),
        "uci" => text
            .lines()
            .filter_map(uci_promise)
            .map(|it| (it, true))
            .collect(),
        _ => bail!("there is no view `{view}`"),
    })
}

fn blank_free_fields(value: &mut Json) {
    match value {
        Json::Array(items) => items.iter_mut().for_each(blank_free_fields),
        Json::Object(fields) => {
            for (name, value) in fields {
                let is_free = FREE
                    .iter()
                    .chain(&FORECASTS)
                    .chain(&COST)
                    .any(|free| free == name);
                match value {
                    Json::Number(_) if is_free => *value = json!(0),
                    Json::String(_) if is_free => *value = json!("..."),
                    _ => blank_free_fields(value),
                }
            }
        }
        _ => {}
    }
}

fn pgn_promise(game: &str) -> Json {
    let (tags, movetext) = game.split_once("\n\n").unwrap_or(("", game));
    let words = movetext
        .split(['{', '}'])
        .step_by(2)
        .flat_map(str::split_whitespace);
    let moves = words.filter(|word| word.starts_with(char::is_alphabetic));
    json!({
        "tags": Json::from_iter(tags.lines().map(|tag| (tag, true))),
        "moves": Json::from_iter(moves.map(|word| word.trim_end_matches(['!', '?']))),
    })
}

/// The version, the defaults, the depth and the notes may change.
fn uci_promise(line: &str) -> Option<&str> {
    match line.split(' ').next()? {
        "id" => None,
        "option" => line.split(" default").next(),
        "info" => line.find("multipv").map(|start| &line[start..]),
        _ => Some(line),
    }
}

/// Where `now` lacks or changes something of `released`. An object may gain fields.
pub fn breaks(place: &str, released: &Json, now: &Json) -> Vec<String> {
    match (released, now) {
        (Json::Object(fields), Json::Object(now)) => {
            let of_field = |(name, old): (&String, _)| match now.get(name) {
                Some(new) => breaks(&format!("{place}.{name}"), old, new),
                None => vec![format!("{place}.{name} is gone")],
            };
            fields.iter().flat_map(of_field).collect()
        }
        (Json::Array(old), Json::Array(new)) if old.len() == new.len() => {
            let pairs = old.iter().zip(new).enumerate();
            pairs
                .flat_map(|(i, (old, new))| breaks(&format!("{place}[{i}]"), old, new))
                .collect()
        }
        (Json::Array(old), Json::Array(new)) => {
            vec![format!(
                "{place} had {} items, and has {}",
                old.len(),
                new.len()
            )]
        }
        _ if released == now => Vec::new(),
        _ => vec![format!("{place} was {released}, and is {now}")],
    }
}
