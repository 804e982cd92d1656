//! The positions that `pick` has found, as EPD or CSV.

use std::io::{self, Write};

use clap::ValueEnum;
use fourmen_engine::chess::output::Epd;
use fourmen_engine::chess::{Counters, Dtz, Ranking, Value};

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
pub enum Format {
    Epd,
    Csv,
}

/// The positions that have passed.
pub struct List<W> {
    pub out: W,
    pub format: Format,
    pub is_measured: bool,
    pub found: u64,
    pub wanted: Option<u64>,
}

impl<W: Write> List<W> {
    pub fn start(&mut self) -> io::Result<()> {
        let more = if self.is_measured { ",wdl,dtz" } else { "" };
        match self.format {
            Format::Csv => writeln!(self.out, "fen,result,dtm,dm,bm{more}"),
            Format::Epd => Ok(()),
        }
    }

    pub fn is_full(&self) -> bool {
        Some(self.found) == self.wanted
    }

    /// One from a game has its `place` there.
    pub fn add(&mut self, mut ranking: Ranking, place: Option<&str>) -> io::Result<()> {
        self.found += 1;
        ranking.value.dtz.take_if(|_| !self.is_measured);
        let id = place.map_or_else(
            || format!("{} {}", ranking.position.material(), self.found),
            Into::into,
        );
        match self.format {
            Format::Epd => write_epd(&mut self.out, &id, &ranking),
            Format::Csv => write_csv(&mut self.out, &ranking),
        }
    }
}

fn write_epd(out: &mut impl Write, id: &str, ranking: &Ranking) -> io::Result<()> {
    let (position, value) = (&ranking.position, &ranking.value);
    let epd = Epd::new(position)
        .moves("bm", ranking.sans(ranking.best_moves()))
        .number(
            "dm",
            value.mate.and_then(Value::mate_score).filter(|&it| it > 0),
        )
        .number("wdl", value.dtz.and(value.wdl()))
        .number("dtz", value.dtz.map(Dtz::signed))
        .text("id", id)
        .text("c0", &value.prospect());
    let epd = match ranking.counters == Counters::default() {
        true => epd,
        false => epd.counters(ranking.counters),
    };
    out.write_all(epd.line().as_bytes())
}

fn write_csv(out: &mut impl Write, ranking: &Ranking) -> io::Result<()> {
    let (position, value) = (&ranking.position, &ranking.value);
    let [dtm, moves] = [
        value.mate.map(Value::dtm),
        value.mate.and_then(Value::mate_score),
    ]
    .map(|number| number.map(|it| it.to_string()).unwrap_or_default());
    let best = ranking.sans(ranking.best_moves()).join(" ");
    let fen = position.fen(ranking.counters);
    write!(out, "{fen},{},{dtm},{moves},{best}", value.at_least)?;
    match value.wdl().zip(value.dtz) {
        Some((wdl, dtz)) => writeln!(out, ",{wdl},{}", dtz.signed()),
        None => writeln!(out),
    }
}
