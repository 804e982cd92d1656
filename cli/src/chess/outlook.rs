//! What a position is worth in a game, in words and as JSON.

use anstyle::Style;
use fourmen_engine::chess::{Basis, Category, Dtz, Outlook, Position, Ranking, Rule, Value, Wdl};
use serde::Serialize;

use super::show;
use crate::terminal::{BAD, GOOD, NOTABLE};
use crate::words;

/// `the fifty-move rule`, `the 150-ply rule`
pub fn rule_name(rule: Rule) -> String {
    match rule {
        Rule::FIFTY_MOVES => "the fifty-move rule".to_owned(),
        _ => format!("the {rule}-ply rule"),
    }
}

/// `White mates in 2 (3 plies)`, `White wins under the fifty-move rule`, `Draw by the fifty-move rule`
pub fn verdict(ranking: &Ranking) -> String {
    let Ranking {
        position, outlook, ..
    } = ranking;
    let rule = rule_name(ranking.fifty.rule().unwrap_or_default());
    match (pure_mate(outlook), outlook.category) {
        (Some(mate), _) => show::verdict(position, mate),
        (None, Wdl::Win) => format!("{} wins under {rule}", position.turn()),
        (None, Wdl::Loss) => format!("{} wins under {rule}", !position.turn()),
        (None, _) => format!("Draw by {rule}"),
    }
}

/// What the verdict leaves unsaid: the distance to zeroing, and the mate that the rule spoils.
pub fn details(ranking: &Ranking) -> Vec<String> {
    let Ranking {
        position, outlook, ..
    } = ranking;
    let Some((dtz, rule)) = outlook.dtz.zip(ranking.fifty.rule()) else {
        return Vec::new();
    };
    let zeroing = dtz.plies().filter(|plies| plies.0 > 0).map(|plies| {
        let left = rule.plies_left(ranking.counters.clock);
        let distance = words::counted(plies.0.into(), "ply");
        format!("Distance to zeroing: {distance}, and the clock leaves {left}")
    });
    let without_rule = pure_mate(outlook)
        .is_none()
        .then(|| without_rule(position, outlook));
    zeroing.into_iter().chain(without_rule).collect()
}

fn without_rule(position: &Position, outlook: &Outlook) -> String {
    let result = match outlook.mate {
        Some(mate) => show::verdict(position, mate),
        None if outlook.category > Wdl::Draw => format!("{} wins", position.turn()),
        None => format!("{} wins", !position.turn()),
    };
    format!("Without the rule {result}")
}

/// `mate in 2`, `draw`, `win, dtz 3`, `cursed win, dtz 31`: as the side that holds it would say it.
pub fn prospect(outlook: &Outlook) -> String {
    match pure_mate(outlook) {
        Some(mate) => show::prospect(mate),
        None => with_dtz(outlook.category.to_string().replace('-', " "), outlook),
    }
}

/// [`prospect`], and the distance to zeroing even where the mate fits the clock.
pub fn measured_prospect(outlook: &Outlook) -> String {
    match pure_mate(outlook) {
        Some(mate) => with_dtz(show::prospect(mate), outlook),
        None => prospect(outlook),
    }
}

fn with_dtz(words: String, outlook: &Outlook) -> String {
    match outlook.dtz.and_then(Dtz::plies) {
        Some(plies) => format!("{words}, dtz {}", plies.0),
        None => words,
    }
}

/// The value without the rule, where that is the answer.
pub fn pure_mate(outlook: &Outlook) -> Option<Value> {
    match outlook.basis {
        Basis::Mate | Basis::Unchecked => outlook.mate,
        _ if outlook.category == Wdl::Draw => Some(Value::Draw),
        _ if outlook.is_checkmate() => Some(Value::decided_in(0)),
        _ => None,
    }
}

pub fn is_drawn_by_clock(outlook: &Outlook) -> bool {
    matches!(outlook.category, Wdl::CursedWin | Wdl::BlessedLoss)
}

pub fn style(outlook: &Outlook) -> Style {
    match outlook.category.result() {
        Category::Win => GOOD,
        Category::Loss => BAD,
        _ => NOTABLE,
    }
}

/// An outlook for the JSON that knows three categories: what the clock draws is a draw.
#[derive(Serialize)]
pub struct Worth {
    category: Category,
    dtm: Option<i32>,
    #[serde(skip_serializing_if = "Option::is_none")]
    dtz: Option<i32>,
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    drawn_by_clock: bool,
    #[serde(skip)]
    pub outlook: Outlook,
}

impl From<Outlook> for Worth {
    fn from(outlook: Outlook) -> Worth {
        let category = outlook.category.result();
        let mate = if category == Category::Draw {
            Some(Value::Draw)
        } else {
            outlook.mate
        };
        Worth {
            category,
            dtm: mate.map(Value::dtm),
            dtz: outlook.dtz.map(Dtz::signed),
            drawn_by_clock: is_drawn_by_clock(&outlook),
            outlook,
        }
    }
}
