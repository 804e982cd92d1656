//! Training data as one `.npz` file of NumPy arrays.

use std::io::{self, BufWriter, Cursor, Read, Write};

use fourmen_engine::chess::pick::{Example, Sampling};
use fourmen_engine::chess::{Board, Color, Dtz, FiftyMoves, Material, Move, Role, Value};
use npyz::{AutoSerialize, DType, WriteOptions, WriterBuilder};
use zip::ZipWriter;
use zip::write::SimpleFileOptions;

/// The archive's comment, which NumPy leaves out of a file that a user makes from it.
const MARK: &str = "fourmen dataset";

/// What an example takes, with its share of the file.
const ROW_BYTES: u64 = 400;

/// The examples of some endings.
pub struct Dataset {
    sampling: Sampling,
    /// To train on, and to test with.
    pub parts: [Vec<Example>; 2],
}

impl Dataset {
    /// Refuses one that would not fit in memory, before any work.
    pub fn check_room(endings: &[Material], sampling: Sampling) -> anyhow::Result<()> {
        let rows = |it: &Material| it.positions(sampling.board).min(sampling.count as u64);
        let needed = endings
            .iter()
            .map(rows)
            .fold(0, u64::saturating_add)
            .saturating_mul(ROW_BYTES);
        let free = fourmen_machine::memory::available().unwrap_or(u64::MAX);
        let [needs, has] = [needed, free].map(crate::words::bytes);
        anyhow::ensure!(
            needed <= free,
            "not enough memory: so many positions need about {needs}, and {has} is free"
        );
        Ok(())
    }

    /// `examples` is asked once for each of the `endings`, be its colours swapped or not.
    pub fn gather<E>(
        endings: &[Material],
        sampling: Sampling,
        mut examples: impl FnMut(Material) -> Result<[Vec<Example>; 2], E>,
    ) -> Result<Dataset, E> {
        let mut parts = [Vec::new(), Vec::new()];
        for (at, ending) in endings.iter().enumerate() {
            if !endings[..at]
                .iter()
                .any(|it| it.canonical() == ending.canonical())
            {
                (parts.iter_mut().zip(examples(*ending)?)).for_each(|(all, more)| all.extend(more));
            }
        }
        Ok(Dataset { sampling, parts })
    }

    pub fn npz(&self) -> io::Result<Vec<u8>> {
        let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
        zip.set_comment(MARK)?;
        for (part, examples) in ["train", "test"].into_iter().zip(&self.parts) {
            let mut arrays = Arrays {
                zip: &mut zip,
                part,
                examples,
            };
            arrays.write_all(self.sampling)?;
        }
        Ok(zip.finish()?.into_inner())
    }
}

/// Whether a file is a [`Dataset::npz`].
pub fn is_dataset(file: &mut dyn Read) -> bool {
    let mut bytes = crate::output::start_of(file);
    bytes
        .get(30..)
        .is_some_and(|it| it.starts_with(b"train_fen.npy"))
        && file.read_to_end(&mut bytes).is_ok()
        && bytes.ends_with(MARK.as_bytes())
}

struct Arrays<'a> {
    zip: &'a mut ZipWriter<Cursor<Vec<u8>>>,
    part: &'a str,
    examples: &'a [Example],
}

impl Arrays<'_> {
    fn write_all(&mut self, Sampling { board, fifty, .. }: Sampling) -> io::Result<()> {
        let (width, height) = (board.width().into(), board.height().into());
        let most = self
            .examples
            .iter()
            .map(|it| it.best.len())
            .max()
            .unwrap_or(0);
        let distance = |plies: Option<i32>| [plies.map_or(f32::NAN, |it| it as f32)];
        self.text("fen", |it| it.position.to_string())?;
        self.text("ending", |it| {
            it.position.material().canonical().to_string()
        })?;
        self.numbers("board", &[height, width], |it| {
            let position = it.position;
            board.squares().map(move |at| {
                position.piece_at(at).map_or(0, |man| {
                    kind(man.role) * if man.color == Color::White { 1 } else { -1 }
                })
            })
        })?;
        self.numbers("turn", &[], |it| [it.position.turn() as i8])?;
        self.numbers("wdl", &[], |it| [it.value.at_least.signed() as i8])?;
        self.numbers("dtm", &[], |it| distance(it.value.mate.map(Value::dtm)))?;
        if matches!(fifty, FiftyMoves::Measure(_)) {
            self.numbers("dtz", &[], |it| distance(it.value.dtz.map(Dtz::signed)))?;
        }
        self.text("best_uci", |it| {
            Vec::from_iter(it.best.iter().map(Move::to_string)).join(" ")
        })?;
        self.numbers("best", &[most as u64], |it| {
            Vec::from_iter((0..most).map(|at| it.best.get(at).map_or(-1, |&mv| code(mv, board))))
        })
    }

    fn text(&mut self, name: &str, cell: impl Fn(&Example) -> String) -> io::Result<()> {
        let width = self
            .examples
            .iter()
            .map(|it| cell(it).len())
            .fold(1, usize::max);
        let kind = format!("<U{width}").parse().map_err(io::Error::other)?;
        self.array(name, (DType::new_scalar(kind), &[]), |it| [cell(it)])
    }

    fn numbers<T: AutoSerialize, Row: IntoIterator<Item = T>>(
        &mut self,
        name: &str,
        shape: &[u64],
        row: impl Fn(&Example) -> Row,
    ) -> io::Result<()> {
        self.array(name, (T::default_dtype(), shape), row)
    }

    fn array<T: npyz::Serialize, Row: IntoIterator<Item = T>>(
        &mut self,
        name: &str,
        (kind, shape): (DType, &[u64]),
        row: impl Fn(&Example) -> Row,
    ) -> io::Result<()> {
        let options = SimpleFileOptions::default().large_file(true);
        self.zip
            .start_file(format!("{}_{name}.npy", self.part), options)?;
        let (shape, mut out) = (
            [&[self.examples.len() as u64], shape].concat(),
            BufWriter::new(&mut *self.zip),
        );
        let mut array = WriteOptions::new()
            .dtype(kind)
            .shape(&shape)
            .writer(&mut out)
            .begin_nd()?;
        array.extend(self.examples.iter().flat_map(row))?;
        array.finish()?;
        out.flush()
    }
}

/// As python-chess numbers them, from 1 for a pawn to 6 for a king.
fn kind(role: Role) -> i8 {
    6 - role as i8
}

fn code(mv: Move, board: Board) -> i16 {
    let [from, to] = [mv.from(), mv.to()].map(|it| board.number(it) as i16);
    from + 64 * to + 4096 * i16::from(mv.promotion().map_or(0, kind))
}
