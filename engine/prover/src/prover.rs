//! Shares the work among the searches that could settle a position, and keeps them for the next.

use fourmen_rules::{Error, Obstacle, Position, Role};

use super::audit::Auditor;
use super::case::{Case, Wish};
use super::claim::Claim;
use super::goal::{Goal, PROVER};
use super::graph::Graph;
use super::guess::{BLIND, LIKELY, SURE, TIERS, worth};
use super::means::{Halt, Ledger, Means};
use super::policy::adversarys_placements;
use super::search::Search;
use super::slice::{MOST_BLOCKS, MOST_PIECES, Slice};
use super::strategy::{Advice, Probe};

/// The work of a search's first turn. Later ones grow with what it has had.
const FIRST_TURN: u64 = 200_000;

/// Holds all that was solved, for any later position.
#[derive(Default)]
pub struct Prover {
    searches: Vec<(Claim, Search)>,
    ledger: Ledger,
    work: u64,
}

/// What an audit of a position's proofs has found.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Audit {
    /// How many positions it checked.
    pub positions: u64,
    /// A position at which a proof breaks down, and why. A sound prover leaves none.
    pub flaw: Option<(Position, &'static str)>,
}

/// A claim's share of the work on one wish.
struct Turn {
    claim: Claim,
    had: u64,
    /// Whether it has been asked what it knows already.
    was_asked: bool,
}

/// Whether a position has few enough pieces, besides its kings and pawns: on 8x8, as a rule, three.
pub fn is_within_reach(position: &Position) -> bool {
    let material = position.material();
    material.men() - 2 - material.count_role(Role::Pawn) <= MOST_PIECES
        && Slice::of(position).blocks(position.board()) <= MOST_BLOCKS
}

impl Prover {
    /// The bytes that it holds.
    pub fn footprint(&self) -> u64 {
        self.ledger.held()
    }

    /// All the work that it has done, in units of about 10 ns that are the same on every machine.
    pub fn work(&self) -> u64 {
        self.work
    }

    /// Works on a case until the wish is met, all has been tried, or about so much [work](Prover::work) is done.
    pub fn prove(
        &mut self,
        case: &mut Case,
        wish: Wish,
        work: u64,
        means: &Means,
    ) -> Result<(), Error> {
        self.searches.retain(|(claim, search)| {
            let (rights, root) = (&search.graph.rights, claim.orient(case.game.position()));
            let has_rights =
                !root.has_castling() || root.with_rights_of(rights).any(|it| it == root);
            let avoided = case.avoided.iter().map(|it| claim.orient(it));
            let fits = !claim.is_avoiding || avoided.eq(search.graph.avoided.iter().copied());
            rights.board() == root.board() && has_rights && fits
        });
        let (before, until) = (self.work, self.work.saturating_add(work));
        case.obstacle = None;
        let outcome = (means.executor.workers).enter(|| self.take_turns(case, wish, until, means));
        self.ledger.spares.clear();
        let obstacle = match outcome {
            Ok(()) => Obstacle::Pieces,
            Err(halt) => halt.into_obstacle()?,
        };
        case.work += if wish == Wish::Position {
            self.work - before
        } else {
            0
        };
        case.obstacle = case
            .obstacle
            .or(Some(obstacle))
            .filter(|_| !case.meets(wish));
        Ok(())
    }

    /// Checks every bound that its searches gave to a case. If that cannot be done, the error says why.
    pub fn audit(&mut self, case: &Case, probe: Probe, means: &Means) -> Result<Audit, Error> {
        let audit = self.audit_claims(case, probe, means);
        self.ledger.spares.clear();
        audit
    }

    fn audit_claims(&mut self, case: &Case, probe: Probe, means: &Means) -> Result<Audit, Error> {
        let unfinished = |halt: Halt| halt.into_obstacle().map_or_else(|it| it, Error::Unproved);
        let mut audit = Audit::default();
        for claim in case.claims() {
            let root = case.root(claim);
            let is_ground = |&it: &usize| case.moves[it].grounds.contains(&Some(claim));
            let numbers = Vec::from_iter((0..root.moves.len()).filter(is_ground));
            if numbers.is_empty() || audit.flaw.is_some() {
                continue;
            }
            // A search that gave way to others has lost its proof, even if it was taken up again.
            let search = self.searches.iter_mut().find(|it| it.0 == claim);
            let search = &mut search.ok_or(Error::Unproved(Obstacle::Memory))?.1;
            let proved = search
                .proved(&root, SURE, u64::MAX, means)
                .map_err(unfinished)?;
            if numbers.iter().any(|&it| proved[it].is_none()) {
                return Err(Error::Unproved(Obstacle::Memory));
            }
            let (graph, moves) = (
                &search.graph,
                Vec::from_iter(numbers.iter().map(|&it| root.moves[it])),
            );
            let mut auditor = Auditor {
                strategy: Advice {
                    graph,
                    root: &root,
                    probe,
                    means,
                    distances: None,
                    stored: None,
                    is_read: false,
                },
                goal: claim.goal,
                limit: graph.limit().map_or(u32::MAX, u32::from),
                barred: &root.barred,
                means,
                ledger: &self.ledger,
                positions: 0,
            };
            let left = claim.rule.map_or(u32::MAX, |_| root.left.into());
            let run = || auditor.run((&root.position, left), &moves);
            let flaw = means.executor.workers.enter(run).map_err(unfinished)?;
            audit.positions += auditor.positions;
            audit.flaw = flaw.map(|it| (claim.orient(&it.position), it.reason));
        }
        Ok(audit)
    }

    /// It succeeds when no search has anything left to do.
    fn take_turns(
        &mut self,
        case: &mut Case,
        wish: Wish,
        until: u64,
        means: &Means,
    ) -> Result<(), Halt> {
        let mut turns = Vec::from_iter(case.claims().map(|claim| Turn {
            claim,
            had: 0,
            was_asked: false,
        }));
        loop {
            turns.retain(|it| case.aim(it.claim, wish).is_some());
            let Some(turn) = turns.iter_mut().min_by_key(|it| self.priority(it, case)) else {
                return Ok(());
            };
            means.check()?;
            let left = until.checked_sub(self.work).ok_or(Halt::Turn)?;
            let (claim, allowed) = (turn.claim, FIRST_TURN + turn.had / 2);
            let (root, aim) = (
                case.root(claim),
                case.aim(claim, wish).expect("it was retained"),
            );
            let search = self.search_mut(claim, case);
            let before = search.graph.work;
            let outcome = search.pursue(&root, &aim, before + allowed.min(left), means);
            let work = search.graph.work - before;
            (self.work, turn.was_asked) = (self.work + work, true);
            match outcome {
                Ok(Some(proved)) => {
                    case.record(claim, &proved);
                    turn.had += work;
                }
                Ok(None) => turns.retain(|it| it.claim != claim),
                Err(Halt::Turn) if allowed >= left => return Err(Halt::Turn),
                // A search that has a large slice before it saves up for that.
                Err(Halt::Turn) => turn.had += work.max(allowed),
                Err(Halt::Memory) => self.make_room(case, &mut turns, claim),
                Err(halt) => return Err(halt),
            }
        }
    }

    /// The least goes next.
    fn priority(&self, turn: &Turn, case: &Case) -> (bool, u64) {
        let position = turn.claim.orient(case.game.position());
        let knows = !turn.was_asked
            && self
                .search(turn.claim)
                .is_some_and(|it| it.knows(&position));
        (
            !knows,
            (turn.had + FIRST_TURN).saturating_mul(self.reluctance(turn.claim, case)),
        )
    }

    /// How many times less work a claim gets than the likeliest.
    fn reluctance(&self, claim: Claim, case: &Case) -> u64 {
        let hope = |claim| self.search(claim).map_or(TIERS, |it| it.hope);
        let winner = if claim.goal == Goal::Win {
            claim.side
        } else {
            !claim.side
        };
        let rule = Some(case.rule.unwrap_or_default());
        let win = Claim {
            side: winner,
            goal: Goal::Win,
            rule,
            ..claim
        };
        let hold = Claim {
            side: !winner,
            goal: Goal::Hold,
            rule: None,
            ..claim
        };
        let may_be_spoilt = self.search(win).is_some_and(|it| it.is_late)
            || !case.game.repeated_positions().is_empty()
            || case.claims().all(|it| it != win);
        let slice = Slice::of(&claim.orient(case.game.position()));
        let is_safe = case
            .aim(
                Claim {
                    goal: Goal::Hold,
                    rule: None,
                    ..claim
                },
                Wish::Position,
            )
            .is_none();
        let is_bold =
            claim.goal == Goal::Win && !is_safe && worth(slice, PROVER) <= worth(slice, !PROVER);
        // With two pieces, a win takes a slice of three for each place of the adversary's pawns.
        let is_dear =
            claim.goal == Goal::Win && slice.piece_count() > 1 && adversarys_placements(slice) > 8;
        let own = match hope(claim) {
            ..=LIKELY => 1,
            BLIND => 8,
            _ => 4,
        };
        match () {
            _ if claim.is_for_spoilt_wins() && !may_be_spoilt => 1024,
            _ if own > 1 && hope(if claim.goal == Goal::Win { hold } else { win }) <= LIKELY => {
                8 * own
            }
            _ if own > 1 && (is_bold || is_dear) => 4 * own,
            _ => own,
        }
    }

    /// Drops the search that is needed least. If that is one for this wish, it is not taken up again.
    fn make_room(&mut self, case: &mut Case, turns: &mut Vec<Turn>, asking: Claim) {
        let is_needed = |claim| turns.iter().any(|it| it.claim == claim);
        let claims = self.searches.iter().map(|it| it.0);
        let least =
            claims.max_by_key(|&it| (!is_needed(it), self.reluctance(it, case), it == asking));
        let least = least.unwrap_or(asking);
        if is_needed(least) {
            case.obstacle = Some(Obstacle::Memory);
            turns.retain(|it| it.claim != least);
        }
        self.searches.retain(|it| it.0 != least);
    }

    fn search(&self, claim: Claim) -> Option<&Search> {
        self.searches
            .iter()
            .find(|it| it.0 == claim)
            .map(|it| &it.1)
    }

    fn search_mut(&mut self, claim: Claim, case: &Case) -> &mut Search {
        let place = self
            .searches
            .iter()
            .position(|it| it.0 == claim)
            .unwrap_or_else(|| {
                let mut graph = Graph::new(
                    claim.goal,
                    claim.rule,
                    claim.orient(case.game.position()),
                    &self.ledger,
                );
                graph.avoided = case.avoided.iter().map(|it| claim.orient(it)).collect();
                self.searches.push((claim, Search::new(graph)));
                self.searches.len() - 1
            });
        &mut self.searches[place].1
    }
}
