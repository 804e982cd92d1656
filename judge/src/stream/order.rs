//! Slips of convention in a stream: the right values in another order, or in another code.

use anyhow::Result;
use fourmen_engine::chess::{Color, Metric, Piece, Placements, Square, TableKey, shuffled};

use super::codes::{self, Codes, DRAW, INVALID};
use super::row::Judged;
use crate::diagnosis::{Convention, Hint, MOST_SLIPS, permutations};
use crate::truth::Terms;

/// A longer stream is compared at so many places.
const MOST_COMPARED: usize = 1 << 21;
/// So many decided positions are compared first, since they soon show a guess to be wrong.
const TELLING: usize = 64;

/// How a stream departs from the protocol's order. The default is not at all.
#[derive(Clone, Copy, Default)]
struct Order {
    has_black_first: bool,
    /// The side to move is not the outermost loop.
    has_side_inside: bool,
    has_men_reordered: bool,
    /// Identical men stand in every order, as different men do.
    tells_twins_apart: bool,
    numbering: Numbering,
    writes_invalid_as_draw: bool,
}

#[derive(Clone, Copy, Default, PartialEq)]
enum Numbering {
    #[default]
    FromA1,
    FromTopLeft,
    FileByFile,
}

/// A stream beside the right one.
struct Pair<'a> {
    ending: TableKey,
    placements: Placements,
    theirs: &'a Codes,
    right: &'a Codes,
    telling: Vec<u64>,
}

/// The fewest slips that give every one of the streams. The first of the `rows` is a wrong one.
pub fn slips(rows: &[(&Judged, &Codes)]) -> Result<Option<Vec<Hint>>> {
    let is_valid = |code: &i32| *code != INVALID;
    if (rows.iter()).all(|(row, theirs)| row.right.iter().filter(is_valid).eq(theirs.iter())) {
        let description = "Invalid positions are left out. Each should have the byte 0.";
        return Ok(Some(vec![Hint::new("invalid-left-out", description)]));
    }
    let pairs =
        Result::<Vec<_>>::from_iter(rows.iter().map(|(row, theirs)| Pair::new(row, theirs)))?;
    let terms = Terms::distances(Metric::Dtm);
    let counted = |it: Convention| (it.slips(terms).len(), it);
    let conventions = Vec::from_iter(Convention::all(terms).into_iter().map(counted));
    for wanted in 1..=MOST_SLIPS {
        for order in Order::all() {
            let of_order = order.slips("").len();
            for (_, convention) in conventions.iter().filter(|it| it.0 + of_order == wanted) {
                let loops = pairs
                    .iter()
                    .map(|pair| pair.fitting_loops(order, convention));
                if let Some(loops) = Option::<Vec<_>>::from_iter(loops) {
                    return Ok(Some(
                        [order.slips(&loops[0]), convention.slips(terms)].concat(),
                    ));
                }
            }
        }
    }
    Ok(None)
}

impl Order {
    fn all() -> impl Iterator<Item = Order> {
        let numberings = [
            Numbering::FromA1,
            Numbering::FromTopLeft,
            Numbering::FileByFile,
        ];
        numberings.into_iter().flat_map(|numbering| {
            (0..32).map(move |choices| Order {
                has_black_first: choices & 1 != 0,
                has_side_inside: choices & 2 != 0,
                has_men_reordered: choices & 4 != 0,
                tells_twins_apart: choices & 8 != 0,
                writes_invalid_as_draw: choices & 16 != 0,
                numbering,
            })
        })
    }

    /// `loops` says how they are nested in one row.
    fn slips(self, loops: &str) -> Vec<Hint> {
        let sides = match (self.has_black_first, self.has_side_inside) {
            (false, false) => None,
            (true, false) => Some("Black to move comes first. White should.".to_owned()),
            (is_black, true) => Some(format!(
                "The side to move should be the outermost loop, with White first. {loops}, with {} first.",
                Color::ALL[usize::from(is_black)]
            )),
        };
        let men = self.has_men_reordered.then(|| {
            format!(
                "The men should go white king, White's others, Black's others, black king. {loops}."
            )
        });
        let squares = match self.numbering {
            Numbering::FromA1 => None,
            Numbering::FromTopLeft => Some("Squares are numbered from the last rank down."),
            Numbering::FileByFile => Some("Squares are numbered file by file."),
        };
        let squares = squares.map(|how| format!("{how} They should go a1, b1, and so on."));
        let twins =
            "Identical men stand in every order. Each should take only the squares above the last.";
        let invalid = "Invalid positions have the byte 1, as draws do. They should have 0.";
        let slips = [
            ("sides-in-another-order", sides),
            ("men-in-another-order", men),
            ("squares-in-another-order", squares),
            (
                "identical-men-in-every-order",
                self.tells_twins_apart.then(|| twins.into()),
            ),
            (
                "invalid-as-draw",
                self.writes_invalid_as_draw.then(|| invalid.into()),
            ),
        ];
        let made = |(name, description): (_, Option<String>)| Some(Hint::new(name, description?));
        slips.into_iter().filter_map(made).collect()
    }

    fn number(self, ending: TableKey, square: Square) -> u64 {
        let [width, height, file, rank] = [
            ending.board.width(),
            ending.board.height(),
            square.file(),
            square.rank(),
        ]
        .map(u64::from);
        match self.numbering {
            Numbering::FromA1 => rank * width + file,
            Numbering::FromTopLeft => (height - 1 - rank) * width + file,
            Numbering::FileByFile => file * height + rank,
        }
    }

    /// The ways to nest the side to move, which is loop 0, and so many loops over men.
    fn nestings(self, men: usize) -> Vec<Vec<usize>> {
        let orders = match self.has_men_reordered {
            true => permutations(men),
            false => vec![(0..men).collect()],
        };
        let places = if self.has_side_inside { 1..=men } else { 0..=0 };
        let with_side = |order: &Vec<usize>, place| {
            let mut nesting = Vec::from_iter(order.iter().map(|it| it + 1));
            nesting.insert(place, 0);
            nesting
        };
        places
            .flat_map(|place| orders.iter().map(move |order| with_side(order, place)))
            .collect()
    }
}

impl<'a> Pair<'a> {
    fn new(judged: &'a Judged, theirs: &'a Codes) -> Result<Pair<'a>> {
        let (ending, right) = (judged.row.ending, &judged.right);
        let all = shuffled(right.count(), 0).take(MOST_COMPARED);
        let decided = all.filter(|&index| right.get(index) > DRAW).take(TELLING);
        Ok(Pair {
            ending,
            placements: Placements::new(ending.material, ending.board)?,
            theirs,
            right,
            telling: judged
                .examples
                .iter()
                .map(|it| it.index)
                .chain(decided)
                .collect(),
        })
    }

    /// How the loops are nested, in words, if some nesting gives their stream.
    fn fitting_loops(&self, order: Order, convention: &Convention) -> Option<String> {
        let men = Vec::from_iter(self.ending.material.pieces());
        let groups = Vec::from_iter(men.chunk_by(|a, b| a == b && !order.tells_twins_apart));
        let area = self.ending.board.area() as u64;
        let sizes = groups.iter().map(|group| choose(area, group.len()));
        let sizes = Vec::from_iter([2].into_iter().chain(sizes));
        if sizes.iter().product::<u64>() != self.theirs.count() {
            return None;
        }
        let agrees = |nesting: &[usize], index| {
            let (turn, digits) = self.digits(order, &groups, index)?;
            let place = nesting
                .iter()
                .fold(0, |place, &it| place * sizes[it] + digits[it]);
            let code = match codes::value(self.right.get(index)) {
                Some(value) => {
                    codes::of(convention.write(Terms::distances(Metric::Dtm), turn, value))
                }
                None if order.writes_invalid_as_draw => DRAW,
                None => INVALID,
            };
            Some(self.theirs.get(place) == code)
        };
        let nesting = order.nestings(groups.len()).into_iter().find(|nesting| {
            let all = shuffled(self.right.count(), 0).take(MOST_COMPARED);
            (self.telling.iter().copied().chain(all))
                .all(|index| agrees(nesting, index) == Some(true))
        })?;
        let name = |&place: &usize| match place.checked_sub(1) {
            Some(group) => groups[group].iter().map(|man| man.char()).collect(),
            None => "side".to_owned(),
        };
        let names = Vec::from_iter(nesting.iter().map(name));
        Some(format!(
            "In {} the loops go {}",
            self.ending.material,
            names.join(", ")
        ))
    }

    /// The side to move at an index, and how far each of their loops has come there.
    fn digits(&self, order: Order, groups: &[&[Piece]], index: u64) -> Option<(Color, Vec<u64>)> {
        let (turn, squares) = self.placements.get(index)?;
        let area = self.ending.board.area() as u64;
        let mut numbers = squares.into_iter().map(|it| order.number(self.ending, it));
        let mut digits = vec![u64::from((turn == Color::Black) != order.has_black_first)];
        for group in groups {
            let mut ascending = Vec::from_iter(numbers.by_ref().take(group.len()));
            ascending.sort_unstable();
            let later = ascending.iter().enumerate();
            let later = later.map(|(i, number)| choose(area - 1 - number, group.len() - i));
            digits.push(choose(area, group.len()) - 1 - later.sum::<u64>());
        }
        Some((turn, digits))
    }
}

fn choose(from: u64, chosen: usize) -> u64 {
    (0..chosen as u64).fold(1, |ways, done| {
        ways * from.saturating_sub(done) / (done + 1)
    })
}
