//! Seeded questions, drawn towards what is hard: castling, late clocks and repetitions.

use std::fmt;

use anyhow::Result;
use fourmen_engine::chess::input::Entry;
use fourmen_engine::chess::{
    Board, Color, Counters, Game, Placements, Position, Role, Rule, Square, Tablebase, Value,
};

/// White has a right with the first rook. Where both sides have one, Black may too.
const WITH_RIGHTS: [&str; 6] = ["KRvK", "KRvKR", "KRRvK", "KRvKB", "KRvKQ", "KRvKP"];
/// Small enough for the reference to solve again with each history.
const SMALL: [(&str, &str); 7] = [
    ("KRvK", "4x4"),
    ("KPvK", "4x5"),
    ("KRvK", "3x4"),
    ("KQvKR", "4x4"),
    ("KRvKP", "3x5"),
    ("KBBvK", "4x3"),
    ("KPvKP", "3x8"),
];

#[derive(Clone, Debug)]
pub struct Question {
    pub fen: String,
    /// In UCI notation.
    pub moves: Vec<String>,
}

impl Question {
    pub fn game(&self) -> Result<Game> {
        Ok(self.to_string().parse::<Entry>()?.game())
    }
}

impl fmt::Display for Question {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} moves {}", self.fen, self.moves.join(" "))
    }
}

pub struct Dice(pub u64);

impl Dice {
    /// Knuth's linear congruence.
    pub fn below(&mut self, limit: usize) -> usize {
        self.0 = (self.0.wrapping_mul(6_364_136_223_846_793_005))
            .wrapping_add(1_442_695_040_888_963_407);
        (self.0 >> 33) as usize % limit
    }

    pub fn among<T: Copy>(&mut self, items: &[T]) -> T {
        items[self.below(items.len())]
    }
}

/// Every fourth has a right to castle.
pub fn seeded(engine: &Tablebase, rule: Rule, count: usize) -> Result<Vec<Question>> {
    let (mut dice, mut questions) = (Dice(rule.plies().into()), Vec::new());
    while questions.len() < count {
        let position = match questions.len() % 4 {
            0 => with_rights(
                &mut dice,
                WITH_RIGHTS[questions.len() / 4 % WITH_RIGHTS.len()],
            )?,
            _ => small(&mut dice)?,
        };
        let Some(position) = position.map(|it| dice.among(&[it, it.flipped()])) else {
            continue;
        };
        if engine.probe(&position)? == Value::Draw && dice.below(4) > 0 {
            continue;
        }
        let (end, mut moves) = history(engine, position, &mut dice)?;
        // Without the first move, what comes twice is the position that the best move leads to.
        let mut start = Game::from(position);
        if moves.len() > 7 {
            start.play(&moves.remove(0))?;
        }
        let (length, distance) = (
            u32::from(rule.plies()),
            engine.probe_dtz(&end, rule)?.signed(),
        );
        let last_in_time = length.saturating_sub(distance.unsigned_abs());
        let clocks = [
            0,
            0,
            last_in_time.saturating_sub(2),
            last_in_time,
            last_in_time + 1,
            length,
            149,
        ];
        let clock = dice.among(&clocks).saturating_sub(moves.len() as u32);
        let fen = start.position().fen(Counters::new(clock, 80));
        questions.push(Question { fen, moves });
    }
    Ok(questions)
}

fn small(dice: &mut Dice) -> Result<Option<Position>> {
    let (material, board) = dice.among(&SMALL);
    let all = Placements::new(material.parse()?, board.parse()?)?;
    Ok(all.position(dice.below(all.count() as usize) as u64))
}

/// The other men keep to the first three ranks as often as not, where they meet the castling king.
fn with_rights(dice: &mut Dice, material: &str) -> Result<Option<Position>> {
    let material: fourmen_engine::chess::Material = material.parse()?;
    let chess960 = [1 + dice.below(6) as u8, dice.below(8) as u8];
    let [king, rook] = dice.among(&[[4, 0], [4, 7], chess960]);
    let is_mutual = material.flipped() == material && dice.below(2) == 0;
    let men = material.pieces().enumerate().filter_map(|(place, man)| {
        let ranks = dice.among(&[3, 8]);
        let square = match (place, man.role) {
            (0 | 1, _) => Square::new([king, rook][place], 0),
            (_, Role::King) if is_mutual => Square::new(4, 7),
            _ if is_mutual => Square::new(dice.among(&[0, 7]), 7),
            _ => Square::new(dice.below(8) as u8, dice.below(ranks) as u8),
        };
        Some((square?, man))
    });
    let men = Vec::from_iter(men);
    let Ok(position) = Position::new(Board::STANDARD, dice.among(&Color::ALL), men) else {
        return Ok(None);
    };
    let rights = format!(
        " {}{} ",
        char::from(b'A' + rook),
        if is_mutual { "kq" } else { "" }
    );
    Ok(Some(position.epd().replacen(" - ", &rights, 1).parse()?))
}

/// Best moves, other moves, and most often a move taken back. On 8x8 they keep every right, since
/// the reference could not solve the whole ending again.
fn history(
    engine: &Tablebase,
    start: Position,
    dice: &mut Dice,
) -> Result<(Position, Vec<String>)> {
    let (mut game, mut played) = (Game::from(start), Vec::<String>::new());
    for _ in 0..dice.among(&[0, 0, 1, 5, 6, 7, 8, 8, 8, 9, 11, 14]) {
        let mut moves = engine.analyse(game.position())?.moves;
        let rights = |it: &Position| Color::ALL.map(|side| it.may_castle(side));
        moves.retain(|it| rights(&it.position) == rights(&start));
        let mut moves = Vec::from_iter(moves.iter().map(|it| it.mv.to_string()));
        let earlier = played.iter().nth_back(1);
        let back = earlier.map(|it| format!("{}{}", &it[2..4], &it[..2]));
        if moves.is_empty() {
            break;
        }
        let choice = match moves.iter().position(|it| Some(it) == back.as_ref()) {
            Some(back) if dice.below(12) > 0 => back,
            _ => dice.below(moves.len()) * dice.among(&[0, 0, 1]),
        };
        game.play(&moves[choice])?;
        played.push(moves.swap_remove(choice));
    }
    Ok((*game.position(), played))
}
