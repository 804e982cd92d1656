//! `--play`: a game in the terminal, a line of input for each turn.

use std::hash::{BuildHasher, RandomState};
use std::io::{self, BufRead, IsTerminal, Write};

use anyhow::{Context, Result, bail, ensure};
use fourmen_console::terminal::{BOLD, printable};
use fourmen_engine::chomp::{Cell, Chances, Error, Game, Player, Position, Solution};

use super::drawing::Drawing;
use super::report::percentage;
use super::{Args, alternatives};

const HELP: &str =
    "Type a bite as row,column (such as 2,3), or hint, undo or quit. X is the poison.";

#[derive(clap::Args)]
#[command(next_help_heading = "Playing")]
pub struct Seats {
    /// Play in the terminal, moving first against perfect play
    #[arg(long)]
    pub play: bool,
    /// Let the computer move first
    #[arg(long, requires = "play", conflicts_with_all = ["two_players", "listing", "json", "grundy", "length"])]
    second: bool,
    /// Play between two people
    #[arg(long, requires = "play", conflicts_with_all = ["listing", "json", "grundy", "length"])]
    two_players: bool,
}

/// A game under way. Left moves first.
struct Match<'a> {
    args: &'a Args,
    game: &'a Game,
    /// Every position so far, the present one last.
    history: Vec<Position>,
    computer: Option<Player>,
    /// Solved when first needed, so that two people can play a bar of any size.
    knowledge: Option<Knowledge>,
}

enum Knowledge {
    Outcomes(Box<Solution>),
    Chances(Box<Chances>),
}

pub fn run(out: &mut impl Write, args: &Args, game: &Game) -> Result<()> {
    let mut state = Match::new(args, game)?;
    writeln!(out, "{HELP}")?;
    state.drawing().write(out)?;
    let mut lines = io::stdin().lock().split(b'\n');
    while state.safe_bites().next().is_some() {
        if state.computer == Some(state.mover()) {
            let bite = state.computer_bite()?;
            writeln!(out, "The computer bites {bite}.")?;
            state.bite(out, bite)?;
            continue;
        }
        write!(out, "{BOLD}{}>{BOLD:#} ", state.name(state.mover()))?;
        out.flush()?;
        let line = lines.next().transpose()?;
        let typed = String::from_utf8_lossy(line.as_deref().unwrap_or(b"quit"));
        if line.is_none() || !io::stdin().is_terminal() {
            writeln!(out, "{}", printable(typed.trim()))?;
        }
        match &typed.trim().to_lowercase()[..] {
            "q" | "quit" | "exit" => return Ok(writeln!(out, "The game is left unfinished.")?),
            "h" | "hint" => state.hint(out)?,
            "u" | "undo" => state.undo(out)?,
            "" | "?" | "help" => writeln!(out, "{HELP}")?,
            _ => match state.read_bite(typed.trim()) {
                Ok(bite) => state.bite(out, bite)?,
                Err(reason) => writeln!(out, "Try again: {reason}.")?,
            },
        }
    }
    state.announce_winner(out)
}

impl<'a> Match<'a> {
    fn new(args: &'a Args, game: &'a Game) -> Result<Self> {
        let seat = if args.seats.second {
            Player::Left
        } else {
            Player::Right
        };
        let computer = (!args.seats.two_players).then_some(seat);
        Ok(Self {
            args,
            game,
            history: vec![game.start().clone()],
            computer,
            knowledge: computer.map(|_| Knowledge::new(args, game)).transpose()?,
        })
    }

    fn position(&self) -> &Position {
        &self.history[self.history.len() - 1]
    }

    fn mover(&self) -> Player {
        [Player::Right, Player::Left][self.history.len() % 2]
    }

    fn safe_bites(&self) -> impl Iterator<Item = Cell> + '_ {
        (self.position().cells()).filter(|cell| self.game.may_bite(self.mover(), cell))
    }

    fn drawing(&self) -> Drawing<'_> {
        Drawing::new(self.position(), self.game.poison())
    }

    fn name(&self, player: Player) -> String {
        let name = match (self.computer, player) {
            (Some(computer), _) if computer == player => "The computer",
            (Some(_), _) => "You",
            (None, Player::Left) => "Player 1",
            (None, Player::Right) => "Player 2",
        };
        match self.args.variants.partisan {
            true => format!("{name} ({player})"),
            false => name.to_owned(),
        }
    }

    fn read_bite(&self, typed: &str) -> Result<Cell> {
        let cell: Cell = typed.parse()?;
        ensure!(
            self.position().contains(&cell),
            "there is no chocolate at {cell}"
        );
        match [self.mover(), self.mover().opponent()]
            .map(|player| self.game.may_bite(player, &cell))
        {
            [true, _] => Ok(cell),
            [false, true] => bail!("only {} may bite at {cell}", self.mover().opponent()),
            [false, false] => bail!(Error::EatsPoison(cell)),
        }
    }

    fn bite(&mut self, out: &mut impl Write, mut cell: Cell) -> Result<()> {
        const DRAWS: u64 = 1 << 32;
        let slip = self.args.variants.slip.as_ref();
        if slip.is_some_and(|slip| random_below(DRAWS) < slip.in_trials(DRAWS)) {
            let mut bites: Vec<Cell> = self.safe_bites().collect();
            cell = bites.swap_remove(random_below(bites.len() as u64) as usize);
            writeln!(out, "The bite slips, and lands on {cell}.")?;
        }
        self.history.push(self.position().bite(&cell)?);
        Ok(self.drawing().write(out)?)
    }

    /// Goes back to the last position in which a person was to move.
    fn undo(&mut self, out: &mut impl Write) -> Result<()> {
        let bites = if self.computer.is_some() { 2 } else { 1 };
        if self.history.len() <= bites {
            return Ok(writeln!(out, "There is nothing to undo.")?);
        }
        self.history.truncate(self.history.len() - bites);
        Ok(self.drawing().write(out)?)
    }

    fn hint(&mut self, out: &mut impl Write) -> Result<()> {
        let bites = match self.best_bites() {
            Ok(bites) => bites,
            Err(reason) => return Ok(writeln!(out, "No hint: {reason}.")?),
        };
        let names = alternatives(&bites);
        if let Some(Knowledge::Chances(chances)) = &self.knowledge {
            let chance = percentage(&chances.win_probability(self.position())?);
            writeln!(out, "Bite {names}: the chance of winning is then {chance}.")?;
        } else if bites.is_empty() {
            return Ok(writeln!(out, "Every bite loses against perfect play.")?);
        } else {
            writeln!(out, "Bite {names} to win.")?;
        }
        Ok(self.drawing().mark(&bites, '*').write(out)?)
    }

    /// When lost, the computer nibbles the last cell it may, which leaves most room for a mistake.
    fn computer_bite(&mut self) -> Result<Cell> {
        let best = self.best_bites()?.into_iter().next();
        best.or_else(|| self.safe_bites().last())
            .context("the computer has no safe bite")
    }

    fn best_bites(&mut self) -> Result<Vec<Cell>, Error> {
        let (mover, position) = (self.mover(), self.position().clone());
        let knowledge = match self.knowledge.take() {
            Some(knowledge) => knowledge,
            None => Knowledge::new(self.args, self.game)?,
        };
        match self.knowledge.insert(knowledge) {
            Knowledge::Outcomes(solution) => solution.winning_bites_for(mover, &position),
            Knowledge::Chances(chances) => chances.best_bites(&position),
        }
    }

    fn announce_winner(&self, out: &mut impl Write) -> Result<()> {
        let stuck = self.mover();
        let winner = if self.args.variants.misere {
            stuck
        } else {
            stuck.opponent()
        };
        let is_you = |player: Player| self.computer == Some(player.opponent());
        let has = if is_you(stuck) { "have" } else { "has" };
        let wins = if is_you(winner) { "win" } else { "wins" };
        let (stuck, winner) = (self.name(stuck), self.name(winner));
        Ok(writeln!(
            out,
            "{stuck} {has} no safe bite. {BOLD}{winner} {wins}.{BOLD:#}"
        )?)
    }
}

impl Knowledge {
    fn new(args: &Args, game: &Game) -> Result<Self, Error> {
        args.solve(|options| {
            Ok(match args.variants.slip {
                Some(_) => Self::Chances(Box::new(game.chances(options)?)),
                None => Self::Outcomes(Box::new(game.solve(options)?)),
            })
        })
    }
}

/// The standard library seeds each new hasher at random, which is plenty for a game.
fn random_below(bound: u64) -> u64 {
    RandomState::new().hash_one(()) % bound
}
