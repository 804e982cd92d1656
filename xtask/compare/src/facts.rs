//! A solver's answer as named fields: the form in which answers are compared and kept.

use std::fmt;
use std::str::FromStr;

use anyhow::{Context as _, Error, Result};

/// Values longer than this are cut short in messages.
const SHOWN_CHARS: usize = 72;

/// Fields in a fixed order, written `name=value name=value`. A value may hold spaces, but no `=`.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Facts(Vec<(String, String)>);

impl Facts {
    pub fn with(mut self, name: &str, value: impl fmt::Display) -> Self {
        self.0.push((name.to_owned(), value.to_string()));
        self
    }

    /// Adds a field whose value is `-` when there is none.
    pub fn with_option(self, name: &str, value: Option<impl fmt::Display>) -> Self {
        self.with(
            name,
            value.map_or_else(|| "-".to_owned(), |value| value.to_string()),
        )
    }

    /// Adds a field of values joined by commas, or `-` when there are none.
    pub fn with_list(self, name: &str, values: impl IntoIterator<Item: fmt::Display>) -> Self {
        let values: Vec<String> = values.into_iter().map(|value| value.to_string()).collect();
        self.with_option(name, (!values.is_empty()).then(|| values.join(",")))
    }

    pub fn get(&self, name: &str) -> Option<&str> {
        self.0
            .iter()
            .find(|field| field.0 == name)
            .map(|field| field.1.as_str())
    }

    pub fn names(&self) -> impl Iterator<Item = &str> {
        self.0.iter().map(|field| field.0.as_str())
    }

    /// One line for each field that differs or that only one side has, the sides called `labels`.
    pub fn differences(&self, other: &Facts, labels: [&str; 2]) -> Vec<String> {
        let only_in_other = other.names().filter(|name| self.get(name).is_none());
        let names = self.names().chain(only_in_other);
        names
            .filter_map(|name| self.difference(other, name, labels))
            .collect()
    }

    /// The line that says how the field `name` differs, if it does.
    pub fn difference(&self, other: &Facts, name: &str, labels: [&str; 2]) -> Option<String> {
        let (ours, theirs) = (self.get(name), other.get(name));
        (ours != theirs).then(|| {
            let [ours, theirs] = shorten([ours, theirs].map(|value| value.unwrap_or("nothing")));
            format!("{name}: {} {ours}, {} {theirs}", labels[0], labels[1])
        })
    }
}

/// Long lists are shown from their first differing item.
fn shorten(values: [&str; 2]) -> [String; 2] {
    if values.iter().all(|value| value.len() <= SHOWN_CHARS) {
        return values.map(str::to_owned);
    }
    let pairs = values[0].split(',').zip(values[1].split(','));
    let equal = pairs.take_while(|(ours, theirs)| ours == theirs).count();
    values.map(|value| {
        format!(
            "[{equal}]={}",
            value.split(',').nth(equal).unwrap_or("nothing")
        )
    })
}

impl fmt::Display for Facts {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let fields: Vec<_> = self
            .0
            .iter()
            .map(|(name, value)| format!("{name}={value}"))
            .collect();
        f.write_str(&fields.join(" "))
    }
}

impl FromStr for Facts {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let mut facts = Facts::default();
        for word in text.split(' ') {
            if let Some((name, value)) = word.split_once('=') {
                facts = facts.with(name, value);
            } else {
                let field = facts
                    .0
                    .last_mut()
                    .with_context(|| format!("`{word}` is no field"))?;
                field.1 = format!("{} {word}", field.1);
            }
        }
        Ok(facts)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn differences(ours: &str, theirs: &str) -> Vec<String> {
        ours.parse::<Facts>()
            .unwrap()
            .differences(&theirs.parse().unwrap(), ["was", "now"])
    }

    #[test]
    fn values_with_spaces_survive_the_round_trip() {
        let facts = Facts::default()
            .with("fen", "k2/3/K1Q b - - 0 1")
            .with_list("none", [0; 0]);
        assert_eq!(facts.to_string(), "fen=k2/3/K1Q b - - 0 1 none=-");
        assert_eq!(facts.to_string().parse::<Facts>().unwrap(), facts);
    }

    #[test]
    fn a_field_on_one_side_only_is_a_difference() {
        assert_eq!(
            differences("a=1 b=2 c=3", "a=1 b=4 d=5"),
            [
                "b: was 2, now 4",
                "c: was 3, now nothing",
                "d: was nothing, now 5"
            ]
        );
    }

    #[test]
    fn a_long_list_is_shown_at_its_first_difference() {
        let start = "100,".repeat(30);
        assert_eq!(
            differences(&format!("list={start}7,1"), &format!("list={start}8,2")),
            ["list: was [30]=7, now [30]=8"]
        );
    }
}
