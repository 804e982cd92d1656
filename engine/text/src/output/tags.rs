//! The tags of a game, in the standard's order.

use std::collections::BTreeMap;

use super::text::quoted;
#[cfg(feature = "readers")]
use crate::input::PgnGame;

/// The tags that every game has, and that come first, each with the way to say "unknown".
const ROSTER: [(&str, &str); 7] = [
    ("Event", "?"),
    ("Site", "?"),
    ("Date", "????.??.??"),
    ("Round", "?"),
    ("White", "?"),
    ("Black", "?"),
    ("Result", "*"),
];

#[derive(Clone, Debug, Default)]
pub struct Tags(BTreeMap<String, String>);

impl Tags {
    /// A game's own, mended where another program would refuse them.
    #[cfg(feature = "readers")]
    pub fn of(game: &PgnGame) -> Tags {
        let mut tags = Tags::default();
        for (place, (name, value)) in (1..).zip(game.tags()) {
            let name = standard_name(name);
            match tags.0.get(&name) {
                None => tags.set(&name, value),
                Some(first) if first != value => tags.set(&format!("{name}_{place}"), value),
                Some(_) => {}
            }
        }
        if let Some(entry) = game.fen().and_then(Result::ok) {
            tags.set("FEN", &entry.game().fen());
            tags.set("SetUp", "1");
        }
        tags
    }

    pub fn set(&mut self, name: &str, value: &str) {
        self.0.insert(name.into(), value.into());
    }

    pub fn set_if_absent(&mut self, name: &str, value: &str) {
        self.0.entry(name.into()).or_insert_with(|| value.into());
    }

    pub fn lines(mut self) -> String {
        let roster = ROSTER
            .map(|(name, unknown)| (name.into(), self.0.remove(name).unwrap_or(unknown.into())));
        let line = |(name, value): (String, String)| format!("[{name} {}]\n", quoted(&value));
        roster.into_iter().chain(self.0).map(line).collect()
    }
}

pub fn standard_name(name: &str) -> String {
    let mut known = ROSTER.iter().map(|(name, _)| *name).chain(["FEN", "SetUp"]);
    let name = known
        .find(|it| it.eq_ignore_ascii_case(name))
        .unwrap_or(name);
    match name.replace(|it: char| !it.is_ascii_alphanumeric(), "_") {
        name if name.starts_with(char::is_alphanumeric) => name,
        name => format!("Tag{name}"),
    }
}
