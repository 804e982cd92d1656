//! Laws that need no second solver, tried on seeded random cases or on every case.

mod cases;
pub mod dead;
pub mod packing;
mod symmetry;
mod text;

use anyhow::Result;

use crate::verify::{Check, Context, Outcome, Tier};

pub const CHECK: Check = Check::new(
    "properties",
    Tier::Quick,
    "packing is a bijection, symmetries keep values, text round-trips, parsers never panic",
    run,
);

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

fn run(cx: &Context) -> Result<Outcome> {
    let effort = match cx.tier {
        Tier::Quick => 1,
        Tier::Default => 3,
        Tier::Full => 30,
    };
    cx.each(&PROPERTIES, |property| property(effort))?;
    Ok(Outcome::Pass(format!(
        "{} properties hold",
        PROPERTIES.len()
    )))
}
