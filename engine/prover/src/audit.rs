//! Checks a proof by playing it out with the rules' forward moves, and with no code of the kernel.
//!
//! The prover plays what a [`Strategy`] says, and the adversary everything. The strategy is not trusted:
//! bad advice can make an audit fail, but never pass. In a win each position must have fewer plies to
//! go than the one before, so there is no circle. In a draw no position may be mate.

use std::collections::BTreeMap;
use std::mem::take;

use fourmen_rules::{ByColor, Color, Material, Position, Role, squares_of};
use rustc_hash::FxHashSet;

use super::goal::{Goal, PROVER};
use super::means::{Halt, Ledger, Means, Room};

/// About what a position takes while it waits, and what it takes once it is seen.
const POSITION_BYTES: [u64; 2] = [200, 24];

/// The positions of one job for a thread.
const JOB: usize = 128;

/// The position after a move, and whether that is an exit.
type Step = (Position, bool);

/// What a search has to say about its proof.
pub trait Strategy: Sync {
    /// Groups the positions that are advised on together. An exit leads to a lesser one.
    type Part: Ord + Copy;

    fn part(&self, position: &Position, left: u32) -> Self::Part;

    /// What follows is about the positions of this part.
    fn enter(&mut self, part: Self::Part) -> Result<(), Halt>;

    /// Whether a stored table has the position as good for the prover, at a clock of zero.
    fn stored(&self, position: &Position) -> Result<Option<bool>, Halt>;

    /// The plies within which the attacker forces an exit or the mate, if it does.
    fn plies(&self, position: &Position) -> Option<u16>;

    fn is_good_exit(&self, before: &Position, after: &Position) -> bool;
}

/// A position at which a proof breaks down.
pub struct Flaw {
    pub position: Position,
    pub reason: &'static str,
}

pub struct Auditor<'a, S: Strategy> {
    pub strategy: S,
    pub goal: Goal,
    /// The plies that the rule allows after an exit.
    pub limit: u32,
    /// Positions that are drawn if they come again.
    pub barred: &'a [Position],
    pub means: &'a Means<'a>,
    pub ledger: &'a Ledger,
    pub positions: u64,
}

/// Positions that differ only in where the kings and pieces stand, and in their rights.
struct Region {
    seen: ByColor<FxHashSet<u64>>,
    seen_with_rights: FxHashSet<Position>,
    /// Each with the plies that it has left. They are taken in the order of their arrival, so in a draw
    /// a position is seen first when the clock is least help.
    waiting: Vec<(Position, u32)>,
    most_waiting: usize,
    room: Room,
}

type Regions<P> = BTreeMap<(P, [u64; 2], Material), Region>;

enum Stop {
    Flaw(Flaw),
    Halt(Halt),
}

impl From<Halt> for Stop {
    fn from(halt: Halt) -> Stop {
        Stop::Halt(halt)
    }
}

impl<S: Strategy> Auditor<'_, S> {
    /// Checks the positions after some moves from `root`.
    pub fn run(
        &mut self,
        (root, left): (&Position, u32),
        moves: &[Step],
    ) -> Result<Option<Flaw>, Halt> {
        match self.check_all((root, left), moves) {
            Ok(()) => Ok(None),
            Err(Stop::Flaw(flaw)) => Ok(Some(flaw)),
            Err(Stop::Halt(halt)) => Err(halt),
        }
    }

    fn check_all(&mut self, (root, left): (&Position, u32), moves: &[Step]) -> Result<(), Stop> {
        let (mut later, mut region) = (Regions::new(), Region::new(self.ledger));
        self.strategy.enter(self.strategy.part(root, left))?;
        for &(after, is_exit) in moves {
            self.follow((after, is_exit), left, &mut region, &mut later)?;
        }
        self.check_region(region, &mut later)?;
        while let Some(((part, ..), mut region)) = later.pop_last() {
            self.strategy.enter(part)?;
            for (position, left) in take(&mut region.waiting) {
                let plies = self
                    .strategy
                    .plies(&position)
                    .filter(|_| self.goal == Goal::Win);
                match self.strategy.stored(&position)? {
                    Some(true) => self.positions += 1,
                    Some(false) => return flaw(position, "its table has another result"),
                    None => region
                        .waiting
                        .push((position, plies.map_or(left, |it| left.min(it.into())))),
                }
            }
            self.check_region(region, &mut later)?;
        }
        Ok(())
    }

    fn check_region(
        &mut self,
        mut region: Region,
        later: &mut Regions<S::Part>,
    ) -> Result<(), Stop> {
        while !region.waiting.is_empty() {
            for positions in take(&mut region.waiting).chunks(16 * JOB) {
                self.means.check()?;
                self.positions += positions.len() as u64;
                let jobs = positions.chunks(JOB);
                for steps in self
                    .means
                    .executor
                    .workers
                    .map(jobs, |it| self.steps_from(it, &region))
                {
                    for (step, left) in steps? {
                        self.follow(step, left, &mut region, later)?;
                    }
                }
            }
        }
        Ok(())
    }

    /// The prover's one move from each position, or all the adversary's, each with the plies that were
    /// left before it. There are none where the game ends well.
    fn steps_from(
        &self,
        positions: &[(Position, u32)],
        region: &Region,
    ) -> Result<Vec<(Step, u32)>, Stop> {
        let (mut steps, mut moves) = (Vec::new(), Vec::new());
        for &(position, left) in positions {
            moves.clear();
            position.for_each_move(|mv, after| moves.push((after, position.is_zeroing(mv))));
            let is_provers = position.turn() == PROVER;
            let is_mate = moves.is_empty() && position.is_check();
            let has_ended = moves.is_empty()
                || left == 0
                || position.is_dead()
                || self.barred.contains(&position);
            match self.goal {
                _ if is_mate && is_provers => return flaw(position, "it is mate"),
                Goal::Win if has_ended && !is_mate => {
                    return flaw(position, "the game is drawn there");
                }
                _ if has_ended => {}
                _ if !is_provers => steps.extend(moves.iter().map(|&it| (it, left))),
                _ => match self.choose(&position, left, &moves, region) {
                    Some(step) => steps.push((step, left)),
                    None => return flaw(position, "the proof has no move there"),
                },
            }
        }
        Ok(steps)
    }

    /// The move that is likely to add least to the audit.
    fn choose(
        &self,
        position: &Position,
        left: u32,
        moves: &[Step],
        region: &Region,
    ) -> Option<Step> {
        let quiet = || moves.iter().filter(|it| !it.1);
        let plies = |step: &Step| {
            self.strategy
                .plies(&step.0)
                .map(u32::from)
                .filter(|&it| it < left)
        };
        let seen = quiet()
            .find(|it| region.has_seen(&it.0) && (self.goal == Goal::Hold || plies(it).is_some()));
        let exit = |is_capture: bool| {
            let takes = |after| men(after, !PROVER) < men(position, !PROVER);
            let mut exits = moves.iter().filter(|it| it.1 && takes(&it.0) == is_capture);
            exits.find(|it| self.strategy.is_good_exit(position, &it.0))
        };
        // The least squares bring the prover's men to the same few places.
        let best = || match self.goal {
            Goal::Win => exit(false).or_else(|| {
                let nearer = quiet().filter_map(|it| Some((plies(it)?, it)));
                Some(nearer.min_by_key(|(plies, it)| (*plies, squares(&it.0)))?.1)
            }),
            Goal::Hold => (quiet()
                .filter(|it| plies(it).is_none())
                .min_by_key(|it| squares(&it.0)))
            .or_else(|| exit(false)),
        };
        seen.or_else(|| exit(true)).or_else(best).copied()
    }

    /// Takes up the position after a move from one that had so many plies `left`.
    fn follow(
        &self,
        (after, is_exit): Step,
        left: u32,
        region: &mut Region,
        later: &mut Regions<S::Part>,
    ) -> Result<(), Stop> {
        let (region, left) = match self.goal {
            // A bare king mates nobody.
            Goal::Hold if men(&after, !PROVER) == 1 => return Ok(()),
            _ if is_exit => {
                let pawns = Color::ALL.map(|color| after.set_of(Role::Pawn.of(color)));
                let name = (
                    self.strategy.part(&after, self.limit),
                    pawns,
                    after.material(),
                );
                (
                    later
                        .entry(name)
                        .or_insert_with(|| Region::new(self.ledger)),
                    self.limit,
                )
            }
            Goal::Hold => (region, left - 1),
            Goal::Win => match self.strategy.plies(&after).map(u32::from) {
                Some(plies) if plies < left => (region, plies),
                _ => return flaw(after, "the win comes no nearer there, or too late"),
            },
        };
        Ok(region.add(after, left, self.means)?)
    }
}

impl Region {
    fn new(ledger: &Ledger) -> Region {
        Region {
            seen: ByColor::default(),
            seen_with_rights: FxHashSet::default(),
            waiting: Vec::new(),
            most_waiting: 0,
            room: ledger.room(),
        }
    }

    fn has_seen(&self, position: &Position) -> bool {
        match position.has_rights() {
            true => self.seen_with_rights.contains(position),
            false => self.seen[position.turn()].contains(&squares(position)),
        }
    }

    fn add(&mut self, position: Position, left: u32, means: &Means) -> Result<(), Halt> {
        let is_new = match position.has_rights() {
            true => self.seen_with_rights.insert(position),
            false => self.seen[position.turn()].insert(squares(&position)),
        };
        if is_new {
            self.waiting.push((position, left));
            let is_more = self.waiting.len() > self.most_waiting;
            self.most_waiting += usize::from(is_more);
            self.room
                .take(POSITION_BYTES[usize::from(!is_more)], means)?;
        }
        Ok(())
    }
}

/// Tells apart the positions of a region with one side to move. None has more than ten kings and pieces.
fn squares(position: &Position) -> u64 {
    let mut all = 0;
    for color in Color::ALL {
        for role in [Role::King].into_iter().chain(Role::PROMOTIONS) {
            for square in squares_of(position.set_of(role.of(color))) {
                all = all << 6 | square.index() as u64;
            }
        }
    }
    all
}

fn men(position: &Position, color: Color) -> u32 {
    Role::ALL
        .into_iter()
        .map(|role| position.set_of(role.of(color)).count_ones())
        .sum()
}

fn flaw<T>(position: Position, reason: &'static str) -> Result<T, Stop> {
    Err(Stop::Flaw(Flaw { position, reason }))
}

#[cfg(test)]
mod tests {
    use fourmen_kernel::layout::Executor;

    use super::*;
    use crate::means::tests::means;

    /// Says the same of every position.
    struct Told {
        plies: Option<u16>,
        stored: Option<bool>,
    }

    impl Strategy for Told {
        type Part = ();

        fn part(&self, _: &Position, _: u32) {}

        fn enter(&mut self, (): ()) -> Result<(), Halt> {
            Ok(())
        }

        fn stored(&self, _: &Position) -> Result<Option<bool>, Halt> {
            Ok(self.stored)
        }

        fn plies(&self, _: &Position) -> Option<u16> {
            self.plies
        }

        fn is_good_exit(&self, _: &Position, _: &Position) -> bool {
            true
        }
    }

    /// Of one move with a ply left: how many positions pass, or the flaw.
    fn audit(goal: Goal, fen: &str, mv: &str, strategy: Told) -> Result<u64, &'static str> {
        let (executor, root) = (Executor::single(), fen.parse::<Position>().unwrap());
        let mv = root.parse_move(mv).unwrap();
        let mut auditor = Auditor {
            strategy,
            goal,
            limit: 100,
            barred: &[],
            means: &means(&executor, u64::MAX),
            ledger: &Ledger::default(),
            positions: 0,
        };
        let flaw = auditor.run((&root, 1), &[(root.play(mv), root.is_zeroing(mv))]);
        (flaw.unwrap()).map_or(Ok(auditor.positions), |it| Err(it.reason))
    }

    #[test]
    fn no_advice_makes_a_false_proof_pass() {
        let (late, drawn) = (
            "the win comes no nearer there, or too late",
            "the game is drawn there",
        );
        for (goal, fen, mv, plies, stored, verdict) in [
            (Goal::Win, "3R/K3/4/k3 w", "Rd1", Some(0), None, Ok(1)),
            (Goal::Win, "3R/K3/4/k3 w", "Rd1", Some(1), None, Err(late)),
            (Goal::Win, "3R/K3/4/k3 w", "Rb4", Some(0), None, Err(drawn)),
            (Goal::Win, "3R/K3/4/k3 w", "Rc4", Some(0), None, Err(drawn)),
            (
                Goal::Hold,
                "3r/k3/4/K3 b",
                "Rd1",
                None,
                None,
                Err("it is mate"),
            ),
            (Goal::Hold, "3r/k3/4/K3 b", "Rc4", None, None, Ok(1)),
            (Goal::Win, "2nR/K3/4/k3 w", "Rxc4", None, Some(true), Ok(1)),
            (
                Goal::Win,
                "2nR/K3/4/k3 w",
                "Rxc4",
                None,
                Some(false),
                Err("its table has another result"),
            ),
        ] {
            assert_eq!(
                audit(goal, fen, mv, Told { plies, stored }),
                verdict,
                "{fen}: {mv}"
            );
        }
    }

    #[test]
    fn the_room_of_positions_that_have_been_checked_serves_the_next() {
        let (executor, ledger) = (Executor::single(), Ledger::default());
        let (means, mut region) = (means(&executor, u64::MAX), Region::new(&ledger));
        for fen in [
            "3R/K3/4/k3 w",
            "2R1/K3/4/k3 w",
            "2R1/K3/4/k3 w",
            "1R2/K3/4/k3 w",
        ] {
            region.add(fen.parse().unwrap(), 9, &means).unwrap();
            region.waiting.clear();
        }
        assert_eq!(ledger.held(), POSITION_BYTES[0] + 2 * POSITION_BYTES[1]);
    }
}
