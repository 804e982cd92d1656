//! Laws that need no second solver, tried on seeded random cases or on every case.

mod cases;
pub mod dead;
pub mod packing;
mod symmetry;
mod text;

use anyhow::Result;

use crate::gate::{Context, Tier};

/// Each takes a factor for its number of cases.
const PROPERTIES: [fn(u32) -> Result<()>; 9] = [
    symmetry::mirroring_files,
    symmetry::mirroring_ranks,
    symmetry::swapping_colors,
    symmetry::transposing,
    packing::decoding_then_encoding,
    packing::encoding_then_decoding,
    text::fen_round_trip,
    text::record_round_trip,
    text::parsers_never_panic,
];

pub fn check(cx: &Context) -> Result<String> {
    let effort = match cx.tier {
        Tier::Quick => 1,
        Tier::Default | Tier::Ci => 3,
        Tier::Full => 30,
    };
    cx.each(&PROPERTIES, |property| property(effort))?;
    Ok(format!("{} properties hold", PROPERTIES.len()))
}
