//! An exact probability.

use std::fmt;
use std::str::FromStr;

use num_bigint::BigUint;
use num_rational::Ratio;
use num_traits::{ToPrimitive, Zero};
use serde::{Serialize, Serializer};

use super::Error;

/// An exact fraction from 0 to 1.
///
/// It is read from `1/4`, `0.25`, `0` or `1`. It prints and serialises in lowest terms, always
/// with its denominator: `1/4`, `0/1`, `1/1`.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Probability(pub(super) Ratio<BigUint>);

impl Probability {
    /// How many of `trials` this is, rounded down: `in_trials(100)` is a percentage.
    pub fn in_trials(&self, trials: u64) -> u64 {
        let share = self.0.numer() * trials / self.0.denom();
        share.to_u64().expect("a probability is at most 1")
    }
}

impl FromStr for Probability {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        fraction(text.trim())
            .filter(|(numerator, denominator)| !denominator.is_zero() && numerator <= denominator)
            .map(|(numerator, denominator)| Self(Ratio::new(numerator, denominator)))
            .ok_or_else(|| Error::UnreadableProbability(text.to_owned()))
    }
}

fn fraction(text: &str) -> Option<(BigUint, BigUint)> {
    if let Some((numerator, denominator)) = text.split_once('/') {
        return Some((natural(numerator.trim())?, natural(denominator.trim())?));
    }
    let (whole, decimals) = text.split_once('.').unwrap_or((text, ""));
    let scale = BigUint::from(10_u32).pow(decimals.len().try_into().ok()?);
    Some((natural(&format!("{whole}{decimals}"))?, scale))
}

fn natural(digits: &str) -> Option<BigUint> {
    let plain = digits.bytes().all(|byte| byte.is_ascii_digit());
    digits.parse().ok().filter(|_| plain)
}

impl fmt::Display for Probability {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}/{}", self.0.numer(), self.0.denom())
    }
}

impl Serialize for Probability {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}
