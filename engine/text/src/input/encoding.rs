//! How the bytes of a file stand for its letters.

use std::fmt;
use std::str::FromStr;

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use fourmen_rules::quote;

use super::InputError;
use super::error::{Result, refusal};

/// A character encoding. It parses from the names that browsers know, such as `windows-1251`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Encoding(pub(super) &'static encoding_rs::Encoding);

impl Encoding {
    /// The likeliest one for text that is not UTF-8. PGN's standard is Latin-1, so the detector is
    /// told to expect a Western language.
    pub(super) fn likeliest<'a>(lines: impl Iterator<Item = &'a [u8]>) -> Encoding {
        let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
        for line in lines {
            detector.feed(line, false);
        }
        Encoding(detector.guess(Some(b"de"), Utf8Detection::Deny))
    }
}

impl FromStr for Encoding {
    type Err = InputError;

    fn from_str(name: &str) -> Result<Encoding> {
        let named = |name: &str| encoding_rs::Encoding::for_label_no_replacement(name.as_bytes());
        let encoding = named(name).or(named(&name.replace('-', "")));
        encoding.map(Encoding).ok_or_else(|| {
            refusal!(
                "{} is no encoding; try utf-8, utf-16le, latin1, windows-1250, windows-1251 or shift_jis",
                quote(name)
            )
        })
    }
}

impl fmt::Display for Encoding {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.0.name())
    }
}
