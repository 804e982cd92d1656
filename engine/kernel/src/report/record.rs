//! The 640-byte record of a solve. `docs/formats.md` has the layout.

use fourmen_rules::{Error, Metric, Position};

use super::Report;
use super::fields::{Fields, padded};
use crate::solver::BishopSplit;
use crate::table::Fingerprint;

const MAGIC: u32 = 0x4157_3034;
const VERSION: u32 = 1;
const LENGTH: usize = 640;
const MATERIAL_BYTES: usize = 40;
const FEN_BYTES: usize = 96;

// Flags: which of the optional fields hold a value.
const DECIDED: u32 = 1;
const SPLIT: u32 = 2;
const AUDITED: u32 = 4;

impl Report {
    /// Every field but `histogram`, `threads` and `solve_micros`, in a fixed binary layout.
    ///
    /// # Panics
    /// If the metric is not the distance to mate, which is all that a record can hold.
    pub fn to_record(&self) -> [u8; LENGTH] {
        assert_eq!(self.metric, Metric::Dtm, "a record holds distances to mate");
        let flag = |flag: u32, present: bool| if present { flag } else { 0 };
        let flags = flag(DECIDED, self.deepest_plies.is_some())
            + flag(SPLIT, self.bishop_split.is_some())
            + flag(AUDITED, self.audit_violations.is_some());
        let split = self.bishop_split.unwrap_or_default();
        let (width, height) = (self.board.width().into(), self.board.height().into());
        let small = [
            MAGIC,
            VERSION,
            flags,
            width,
            height,
            self.deepest_plies.unwrap_or(0).into(),
        ];
        let counts = [
            self.positions,
            self.won,
            self.lost,
            self.draws,
            self.invalid,
            self.unique_defence_draws,
            split.same_lost,
            split.same_won,
            split.opposite_lost,
            split.opposite_won,
            self.audit_violations.unwrap_or(0),
            self.rounds,
            self.operations,
        ];
        let used = [
            small.map(u32::to_le_bytes).as_flattened(),
            &padded::<MATERIAL_BYTES>(&self.material.to_string()),
            counts.map(u64::to_le_bytes).as_flattened(),
            &self.fingerprint.0,
            &padded::<FEN_BYTES>(self.deepest_fen.as_deref().unwrap_or("")),
        ]
        .concat();
        let mut record = [0; LENGTH];
        record[..used.len()].copy_from_slice(&used);
        record
    }

    /// Reads a record of this or any earlier release. What a record does not hold is empty or 0.
    pub fn from_record(record: &[u8]) -> Result<Report, Error> {
        let refuse = |reason: String| Err(Error::Record(reason));
        if record.len() != LENGTH {
            return refuse(format!("it has {} bytes, not {LENGTH}", record.len()));
        }
        let mut fields = Fields(record);
        if fields.u32() != Some(MAGIC) {
            return refuse("it does not start with the magic number".into());
        }
        match fields.u32() {
            // Writing it back finds stray bytes in reserved space and in absent fields.
            Some(VERSION) => match read(fields).filter(|report| report.to_record() == record) {
                Some(report) => Ok(report),
                None => refuse("a field is damaged".into()),
            },
            Some(newer @ 1..) => refuse(format!(
                "format version {newer} is newer than this release reads; upgrade fourmen"
            )),
            _ => refuse("its format version is damaged".into()),
        }
    }
}

fn read(mut fields: Fields) -> Option<Report> {
    let flags = fields.u32()?;
    let board = fields.board()?;
    let deepest_plies = fields.u32()?.try_into().ok()?;
    let material = fields.text::<MATERIAL_BYTES>()?.parse().ok()?;
    let mut count = || fields.u64();
    let [positions, won, lost, draws, invalid] = [count()?, count()?, count()?, count()?, count()?];
    let unique_defence_draws = count()?;
    let split = BishopSplit {
        same_lost: count()?,
        same_won: count()?,
        opposite_lost: count()?,
        opposite_won: count()?,
    };
    let [violations, rounds, operations] = [count()?, count()?, count()?];
    let fingerprint = Fingerprint(fields.bytes()?);
    let fen = fields.text::<FEN_BYTES>()?;
    let decided = flags & DECIDED != 0;
    let adds_up = [won, lost, draws, invalid]
        .into_iter()
        .try_fold(positions, u64::checked_sub);
    (adds_up == Some(0) && (!decided || fen.parse::<Position>().is_ok())).then(|| Report {
        material,
        board,
        metric: Metric::Dtm,
        zeroing: None,
        positions,
        won,
        lost,
        draws,
        invalid,
        deepest_plies: decided.then_some(deepest_plies),
        unique_defence_draws,
        bishop_split: (flags & SPLIT != 0).then_some(split),
        fingerprint,
        histogram: Vec::new(),
        deepest_fen: decided.then_some(fen),
        audit_violations: (flags & AUDITED != 0).then_some(violations),
        rounds,
        operations,
        threads: 0,
        solve_micros: 0,
    })
}
