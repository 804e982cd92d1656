//! What the page has to offer: endings, drills, batteries and wrong rules.

use fourmen_broken_reference::chess::{Group, Row, WRONG_RULES, WrongRule};
use fourmen_engine::chess::Material;
use serde_json::{Value as Json, json};

use crate::drills;
use crate::protocol::{MOST_MEN, Reply};

pub const CLASSICS: &str = include_str!("classics.epd");

pub fn catalogue() -> Reply {
    let endings = (3..=MOST_MEN).flat_map(Material::with_men);
    let battery = |group: &Group| group.battery().iter().map(row).collect::<Json>();
    Ok(json!({
        "classics": drills::read("Classic endings", CLASSICS.as_bytes())?,
        "endings": endings.map(|material| material.to_string()).collect::<Json>(),
        "batteries": Group::ALL.iter().map(battery).collect::<Json>(),
        "wrong_rules": WRONG_RULES.iter().map(wrong_rule).collect::<Json>(),
    }))
}

fn row(row: &Row) -> Json {
    json!({
        "name": row.name,
        "material": row.material,
        "board": format!("{}x{}", row.width, row.height),
        "why": row.why,
    })
}

fn wrong_rule(rule: &WrongRule) -> Json {
    json!({
        "name": rule.name,
        "description": rule.description,
        "battery": Group::ALL.iter().position(|&group| group == rule.group),
    })
}
