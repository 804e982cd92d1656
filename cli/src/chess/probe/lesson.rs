//! `probe --why` and `--map`: the reason for a move's result, and the result for each square of a man.

use std::io::{self, Write};

use anyhow::Result;
use fourmen_console::diagram::draw;
use fourmen_console::oracle::Oracle;
use fourmen_console::terminal::{BOLD, DIM};
use fourmen_engine::chess::input::{Entry, explained};
use fourmen_engine::chess::{Explanation, Ranking, Square, SquareMap, Wdl};
use serde::Serialize;

use super::Args;

#[derive(clap::Args)]
pub struct Flags {
    /// Show the play after this move as far as the point: a capture, a promotion, a stalemate, a mutual
    /// zugzwang or the mate
    #[arg(long, value_name = "MOVE", conflicts_with = "check")]
    why: Option<String>,
    /// Draw the result for each square of one man, named by its square or its FEN letter
    #[arg(long, value_name = "PIECE", conflicts_with = "check")]
    map: Option<String>,
}

#[derive(Serialize)]
pub struct Lesson {
    #[serde(skip_serializing_if = "Option::is_none")]
    why: Option<Explanation>,
    #[serde(skip_serializing_if = "Option::is_none")]
    map: Option<SquareMap>,
}

#[derive(Serialize)]
struct Both<'a, T> {
    #[serde(flatten)]
    answer: T,
    #[serde(flatten)]
    lesson: &'a Lesson,
}

impl Flags {
    pub fn is_asked_for(&self) -> bool {
        self.why.is_some() || self.map.is_some()
    }

    /// A map is a diagram itself.
    pub fn shows_diagram(&self) -> bool {
        self.map.is_none() || self.why.is_some()
    }
}

impl Lesson {
    pub fn new(args: &Args, entry: &Entry, oracle: &Oracle) -> Result<Lesson> {
        let (game, fifty) = (entry.game(), args.clock.fifty());
        let why = |text: &String| {
            let text = args
                .dialect
                .get()
                .letters
                .unwrap_or_default()
                .translate(text);
            let mv = game
                .position()
                .parse_move(&text)
                .map_err(|it| anyhow::anyhow!(explained(&it)))?;
            oracle.with(|it| it.why(&game, mv, fifty))
        };
        let map = |man: &String| oracle.with(|it| it.map(&game, man, fifty));
        Ok(Lesson {
            why: args.lesson.why.as_ref().map(why).transpose()?,
            map: args.lesson.map.as_ref().map(map).transpose()?,
        })
    }

    /// Whether no square is unknown.
    pub fn is_whole(&self) -> bool {
        (self.map.iter().flat_map(|it| &it.squares)).all(|it| it.1.category().is_some())
    }

    pub fn beside(&self, answer: impl Serialize) -> impl Serialize {
        Both {
            answer,
            lesson: self,
        }
    }

    pub fn write(&self, out: &mut impl Write, ranking: &Ranking) -> io::Result<()> {
        if let Some(why) = &self.why {
            let harm = why
                .mistake
                .map_or("keeps the result".into(), |it| it.to_string());
            writeln!(out, "\n  {BOLD}{}{BOLD:#} {harm}\n  {why}", why.san)?;
            self.map.iter().try_for_each(|_| writeln!(out))?;
        }
        self.map
            .iter()
            .try_for_each(|map| self.write_map(out, map, ranking))
    }

    fn write_map(
        &self,
        out: &mut impl Write,
        map: &SquareMap,
        ranking: &Ranking,
    ) -> io::Result<()> {
        let (position, side) = (&ranking.position, map.man.color);
        let sign = |square: Square| {
            let outlook = map.squares.iter().find(|it| it.0 == square).map(|it| it.1);
            let sign = outlook.map(|it| {
                match it
                    .result()
                    .map(|it| if side == position.turn() { it } else { -it })
                {
                    Some(Wdl::Win) => '+',
                    Some(Wdl::Loss) => '-',
                    Some(_) => '=',
                    None => '?',
                }
            });
            sign.or(position.piece_at(square).map(|man| man.char()))
        };
        let man = format!("{side}'s {}", map.man.role.name());
        let mut caption = vec![
            format!(
                "{BOLD}{} to move{BOLD:#}, with {man} on each square",
                position.turn()
            ),
            format!("+ {side} wins"),
            "= draw".into(),
            format!("- {} wins", !side),
        ];
        caption
            .extend((!self.is_whole()).then(|| "? unknown; allow more with --time SECONDS".into()));
        caption.push(format!(
            "{DIM}On {}: {}{DIM:#}",
            map.from,
            ranking.value.describe(position)
        ));
        draw(out, position.board(), sign, &caption)
    }
}
