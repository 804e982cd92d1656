//! The Grundy values and lengths that a listing gives beside each position.

use anyhow::Result;
use fourmen_engine::chomp::{Game, Grundy, Lengths, Position};
use serde::Serialize;

use super::Args;

/// Those that were asked for.
pub struct Tables {
    grundy: Option<Grundy>,
    lengths: Option<Lengths>,
}

#[derive(Default, Serialize)]
pub struct Figures {
    #[serde(skip_serializing_if = "Option::is_none")]
    grundy: Option<u32>,
    #[serde(skip_serializing_if = "Option::is_none")]
    length: Option<u32>,
}

impl Tables {
    pub fn solve(args: &Args, game: &Game) -> Result<Tables> {
        let grundy = || args.solve(|options| game.grundy(options));
        let lengths = || args.solve(|options| game.lengths(options));
        Ok(Tables {
            grundy: args.grundy.then(grundy).transpose()?,
            lengths: args.length.then(lengths).transpose()?,
        })
    }

    pub fn positions(&self) -> impl Iterator<Item = Position> {
        let lengths = self.lengths.iter().filter(|_| self.grundy.is_none());
        let all = (self.grundy.iter().flat_map(Grundy::all)).chain(lengths.flat_map(Lengths::all));
        all.map(|(position, _)| position)
    }

    pub fn figures(&self, position: &Position) -> Result<Figures> {
        Ok(Figures {
            grundy: self
                .grundy
                .as_ref()
                .map(|it| it.value(position))
                .transpose()?,
            length: self
                .lengths
                .as_ref()
                .map(|it| it.length(position))
                .transpose()?,
        })
    }

    /// A tall bar takes as long to build as it has rows, so it is built only if it is asked about.
    pub fn figures_of_bar(&self, sides: [u32; 2]) -> Result<Figures> {
        match (&self.grundy, &self.lengths) {
            (None, None) => Ok(Figures::default()),
            _ => self.figures(&Position::bar(&sides)?),
        }
    }

    /// The names of [`Figures::cells`].
    pub fn heads(&self) -> String {
        let heads = [
            self.grundy.as_ref().map(|_| ",grundy"),
            self.lengths.as_ref().map(|_| ",length"),
        ];
        heads.into_iter().flatten().collect()
    }
}

impl Figures {
    /// What they add to a row of CSV.
    pub fn cells(&self) -> String {
        [self.grundy, self.length]
            .iter()
            .flatten()
            .map(|figure| format!(",{figure}"))
            .collect()
    }

    /// What they add to a line of text.
    pub fn words(&self) -> String {
        let named = [("grundy", self.grundy), ("length", self.length)].into_iter();
        named
            .filter_map(|(name, figure)| Some(format!("  {name} {:>2}", figure?)))
            .collect()
    }
}
