//! What a program says that a position is worth, which need not be possible.

use std::fmt;

use fourmen_engine::chess::{Plies, Value, Wdl};
use serde::{Serialize, Serializer};

/// It displays as a line of the `probe` protocol, such as `win 7`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Claim {
    pub result: Wdl,
    /// `None` for a draw, and where only results are judged.
    pub plies: Option<i32>,
}

impl Claim {
    pub const DRAW: Claim = Claim {
        result: Wdl::Draw,
        plies: None,
    };

    pub fn of(value: Value) -> Claim {
        Claim {
            result: value.category(),
            plies: value.plies().map(|plies| plies.0.into()),
        }
    }

    /// Reads a line of the protocol, in any case and with any spacing. A distance that is not
    /// needed is let pass, so that one program serves for two metrics.
    pub fn read(line: &str, has_distance: bool) -> Option<Claim> {
        let line = line.to_ascii_lowercase();
        let mut words = line.split_whitespace();
        let result = match words.next()? {
            "win" => Wdl::Win,
            "draw" => Wdl::Draw,
            "loss" => Wdl::Loss,
            _ => return None,
        };
        let plies = words.next().map(str::parse).transpose().ok()?;
        let needs_distance = has_distance && result != Wdl::Draw;
        let is_whole = words.next().is_none() && (plies.is_some() || !needs_distance);
        is_whole.then_some(Claim {
            result,
            plies: plies.filter(|_| needs_distance),
        })
    }

    pub fn without_distance(self) -> Claim {
        Claim {
            plies: None,
            ..self
        }
    }

    /// The nearer of its distance and that of the right `value`. A mistake spreads from the least.
    pub fn depth(self, value: Value) -> i32 {
        let both = self.plies.into_iter().chain(Claim::of(value).plies);
        both.map(i32::saturating_abs).min().unwrap_or(i32::MAX)
    }

    /// As a value that can be backed up. A bare result gets the least distance that it could have.
    pub fn value(self) -> Option<Value> {
        // No table comes near the limit, and a ply can always be added below it.
        let plies = |least| {
            let plies = i16::try_from(self.plies.unwrap_or(least)).ok()?;
            u16::try_from(plies).ok().map(Plies)
        };
        match self.result {
            Wdl::Win => plies(1).map(Value::Win),
            Wdl::Loss => plies(0).map(Value::Loss),
            _ => Some(Value::Draw),
        }
    }
}

impl fmt::Display for Claim {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}", self.result)?;
        self.plies.map_or(Ok(()), |plies| write!(f, " {plies}"))
    }
}

impl Serialize for Claim {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn read(line: &str, has_distance: bool) -> Option<String> {
        Claim::read(line, has_distance).map(|claim| claim.to_string())
    }

    #[test]
    fn an_answer_is_read_however_it_is_spaced_or_cased() {
        for (line, meant) in [
            ("win 7", "win 7"),
            (" Loss\t0 \r", "loss 0"),
            ("DRAW", "draw"),
            ("draw 0", "draw"),
            ("loss -4", "loss -4"),
        ] {
            assert_eq!(read(line, true).as_deref(), Some(meant));
        }
        assert_eq!(read("win 7", false).as_deref(), Some("win"));
    }

    #[test]
    fn anything_else_is_no_answer() {
        for line in [
            "",
            "win",
            "7",
            "won 7",
            "win 7.0",
            "win 7 plies",
            "win 99999999999",
        ] {
            assert_eq!(read(line, true), None, "{line}");
        }
    }
}
