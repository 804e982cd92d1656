//! The search for one proof: it widens the prover's play until a proof is hoped for, and then solves
//! what that hope rests on.

use std::sync::Arc;

use fourmen_rules::Position;

use super::goal::{Goal, PROVER};
use super::graph::{Graph, Id, Inputs};
use super::growth::Reach;
use super::guess::{BLIND, DARING, LIKELY, SURE, TIERS, Tier, is_under_promotion};
use super::means::{Fault, Halt, Means};
use super::policy::{Policy, files_of, policies};
use super::slice::{Layout, Slice};
use super::values::{Distances, Parity};
use super::walk::{Breadth, Sight, Walk};

/// A walk that finds nothing has missed something, and is tried again more broadly.
const BREADTHS: [Breadth; 3] = [1, 16, 1024];

/// A position in a game, as one search sees it.
pub struct Root {
    pub position: Position,
    /// The plies that the clock leaves, at least one.
    pub left: u16,
    pub barred: Vec<Position>,
    /// The position after each move, and whether that is an exit.
    pub moves: Vec<(Position, bool)>,
}

/// The moves that a search is to prove good for the prover.
pub struct Aim {
    pub moves: Vec<usize>,
    pub is_for_position: bool,
}

pub struct Search {
    pub graph: Graph,
    course: Option<Course>,
    /// The distances in the root's slice, with what they were solved from.
    views: [Option<View>; TIERS],
    /// The first tier in which the aim was last found to hold.
    pub hope: Tier,
    /// Whether a win was found that comes too late.
    pub is_late: bool,
}

#[derive(Clone)]
struct View {
    inputs: Inputs,
    barred: Vec<Position>,
    distances: Arc<Distances>,
}

/// For each move that is good for the prover: in a win, the plies to the next exit after it.
pub type Proved = Vec<Option<u16>>;

/// How far the search from one slice has come.
struct Course {
    root: Id,
    /// Those not yet tried, the next one last.
    policies: Vec<Policy>,
    is_growing: bool,
    /// The work that went to wider policies, and to daring walks.
    spent: [u64; 2],
    is_daring: bool,
    /// The graph's work when that was last counted.
    counted: u64,
}

impl Aim {
    fn is_met(&self, root: &Root, proved: &Proved) -> bool {
        let mut wanted = self.moves.iter().map(|&it| proved[it].is_some());
        match self.is_for_position && root.position.turn() != PROVER {
            true => wanted.all(|it| it),
            false => wanted.any(|it| it),
        }
    }
}

impl Search {
    pub fn new(graph: Graph) -> Search {
        Search {
            graph,
            course: None,
            views: Default::default(),
            hope: TIERS,
            is_late: false,
        }
    }

    /// Whether it has worked on the slice of a position, so that a look costs little.
    pub fn knows(&self, position: &Position) -> bool {
        let node = self
            .graph
            .find(Slice::of(position))
            .map(|id| self.graph.node(id));
        node.is_some_and(|it| it.layers[SURE].is_some()) || self.has_view(position)
    }

    fn has_view(&self, position: &Position) -> bool {
        (self.views[SURE].as_ref())
            .is_some_and(|it| it.distances.layout.slice == Slice::of(position))
    }

    /// Works until the aim is reached, and gives all that is proved by then, or until all has been tried.
    /// It gives way once the graph's work passes `until`.
    pub fn pursue(
        &mut self,
        root: &Root,
        aim: &Aim,
        until: u64,
        means: &Means,
    ) -> Result<Option<Proved>, Halt> {
        let id = self.start(root, means)?;
        // The next move of a game is mostly proved already.
        if self.hope == SURE && !self.course().is_growing {
            let proved = self.proved(root, SURE, until, means)?;
            if aim.is_met(root, &proved) {
                return Ok(Some(proved));
            }
        }
        'work: loop {
            if self.course().is_growing {
                let steps = self.course().policies.last().copied().unwrap_or(0);
                // To hold, the prover seldom needs its pawns once a piece is gone, unless all are.
                let most = if self.graph.goal == Goal::Hold {
                    1
                } else {
                    usize::MAX
                };
                let pieces = self.graph.node(id).slice.piece_count().min(most);
                self.graph.grow(
                    id,
                    Reach {
                        is_planned: true,
                        steps,
                        pieces,
                    },
                    until,
                    means,
                )?;
                self.course().policies.pop();
                self.course().is_growing = false;
            }
            let course = self.course.as_mut().expect("it has started");
            course.spent[usize::from(course.is_daring)] += self.graph.work - course.counted;
            course.counted = self.graph.work;
            let is_widest = course.policies.is_empty();
            let boldest = match is_widest {
                true => BLIND,
                false if course.spent[1] < course.spent[0] => DARING,
                false => LIKELY,
            };
            let links = self.graph.link_count;
            self.hope = self.first_good_tier(root, aim, boldest, until, means)?;
            if self.hope == SURE {
                return self.proved(root, SURE, u64::MAX, means).map(Some);
            } else if self.hope <= boldest {
                self.course().is_daring |= self.hope > LIKELY;
                for breadth in BREADTHS {
                    self.open_what_is_needed(root, aim, breadth, means)?;
                    if self.graph.link_count > links {
                        continue 'work;
                    }
                }
            }
            self.hope = TIERS;
            if is_widest {
                return Ok(None);
            }
            (self.course().is_growing, self.course().is_daring) = (true, false);
        }
    }

    fn course(&mut self) -> &mut Course {
        self.course.as_mut().expect("it has started")
    }

    fn start(&mut self, root: &Root, means: &Means) -> Result<Id, Halt> {
        let (slice, is_known) = (Slice::of(&root.position), self.knows(&root.position));
        let id = self.graph.open(slice, means)?;
        if self.course.as_ref().is_none_or(|it| it.root != id) {
            let node = self.graph.node_mut(id);
            // No table knows this game's clock.
            let was_stored = node.table.take().is_some();
            if was_stored {
                node.layers = Default::default();
                self.graph.doubt(id);
            }
            let mut policies = policies(self.graph.goal, slice, self.graph.board());
            policies.reverse();
            policies.retain(|_| !self.graph.is_vast(id));
            self.views = Default::default();
            self.course = Some(Course {
                root: id,
                is_growing: (was_stored || !is_known) && !policies.is_empty(),
                policies,
                spent: [0; 2],
                is_daring: false,
                counted: self.graph.work,
            });
        }
        Ok(id)
    }

    fn first_good_tier(
        &mut self,
        root: &Root,
        aim: &Aim,
        boldest: Tier,
        until: u64,
        means: &Means,
    ) -> Result<Tier, Halt> {
        let mut holds =
            |tier| Ok::<_, Halt>(aim.is_met(root, &self.proved(root, tier, until, means)?));
        if holds(LIKELY)? {
            return Ok(if holds(SURE)? { SURE } else { LIKELY });
        }
        for tier in DARING..=boldest {
            if holds(tier)? {
                return Ok(tier);
            }
        }
        Ok(TIERS)
    }

    pub fn proved(
        &mut self,
        root: &Root,
        tier: Tier,
        until: u64,
        means: &Means,
    ) -> Result<Proved, Halt> {
        let (id, goal) = (self.start(root, means)?, self.graph.goal);
        let is_ranked = goal == Goal::Win || self.graph.rule.is_some();
        self.graph.refresh((id, !is_ranked), tier, until, means)?;
        if is_ranked {
            self.look(root, tier, means)?;
        }
        let layout = Layout::new(Slice::of(&root.position), self.graph.board());
        let sight = self.sight(&layout, tier, is_ranked);
        let left = if means.has(Fault::ClockIgnored) {
            u16::MAX
        } else {
            root.left - 1
        };
        let mut is_late = false;
        let moves = root.moves.iter().map(|&(after, is_exit)| match is_exit {
            true => self
                .graph
                .is_good_exit(&root.position, &after, tier)
                .then_some(0),
            false => {
                let plies = sight.plies(goal, &after);
                is_late |= goal == Goal::Win && tier <= LIKELY && plies > Some(left);
                sight
                    .is_good(goal, &(after, left))
                    .then(|| plies.unwrap_or(0))
            }
        });
        let moves = moves.collect();
        self.is_late |= is_late;
        Ok(moves)
    }

    /// Brings the distances in the root's slice up to date.
    fn look(&mut self, root: &Root, tier: Tier, means: &Means) -> Result<(), Halt> {
        let (id, parity) = (
            self.course().root,
            Parity::for_limit(root.position.turn(), root.left),
        );
        let outlets = self.graph.outlets(id, tier, means);
        let fits = |view: &&View| {
            let has_parity = view.distances.parity == parity || self.graph.rule.is_none();
            view.inputs == outlets.inputs && has_parity && view.barred == root.barred
        };
        let (mut work, mut view) = (0, self.views.iter().flatten().find(fits).cloned());
        self.views[tier] = None;
        if view.is_none() {
            let distances;
            (distances, work) =
                self.graph
                    .distances(&outlets, (tier, parity), &root.barred, means)?;
            view = Some(View {
                inputs: outlets.inputs,
                barred: root.barred.clone(),
                distances: Arc::new(distances),
            });
        }
        self.views[tier] = view;
        for link in outlets.links {
            self.graph.link(id, link);
        }
        self.graph.work += work;
        Ok(())
    }

    fn sight<'a>(&'a self, layout: &'a Layout, tier: Tier, is_ranked: bool) -> Sight<'a> {
        match (&self.views[tier], self.graph.layer(layout.slice, tier)) {
            (Some(view), _) if is_ranked => Sight::Distances(&view.distances),
            (_, layer) => Sight::Values(&layer.expect("the tier is refreshed").values, layout),
        }
    }

    /// Walks the proof that is hoped for, and opens the slices that it needs.
    fn open_what_is_needed(
        &mut self,
        root: &Root,
        aim: &Aim,
        breadth: Breadth,
        means: &Means,
    ) -> Result<(), Halt> {
        let (id, tier, goal) = (self.course().root, self.hope, self.graph.goal);
        let is_ranked = goal == Goal::Win || self.graph.rule.is_some();
        if !is_ranked {
            self.look(root, tier - 1, means)?;
        }
        let layout = Layout::new(Slice::of(&root.position), self.graph.board());
        let tiers = [tier, self.graph.tier_in(layout.slice, tier - 1)];
        let walk = Walk {
            graph: &self.graph,
            tiers,
            breadth,
            sights: [
                self.sight(&layout, tier, is_ranked),
                self.sight(&layout, tier - 1, true),
            ],
        };
        let (mut pool, mut leads) = (Vec::new(), Vec::new());
        let moves = Vec::from_iter(aim.moves.iter().map(|&it| root.moves[it]));
        let needs_one = aim.is_for_position && root.position.turn() == PROVER;
        for choice in walk.followed(&(root.position, root.left), &moves, needs_one) {
            match choice.is_exit {
                true => walk.leave(&root.position, &choice.after, &mut leads),
                false => pool.push((choice.after, root.left - 1)),
            }
        }
        let (more, work) = walk.run(layout.slice, pool, means)?;
        leads.extend(more);
        self.graph.work += work;
        let mut finds = self.graph.walk_on(id, leads, (tiers, breadth), means)?;
        // A hope mostly fails on the queen, and then the lesser pieces are not needed.
        let is_lesser = |&(from, to): &(Id, Slice)| {
            is_under_promotion([self.graph.node(from).slice, to], !PROVER)
        };
        if tier > LIKELY && !finds.unsolved.iter().all(is_lesser) {
            finds.unsolved.retain(|it| !is_lesser(it));
        }
        for (from, slice) in finds.unsolved {
            if self.graph.read_promotions(from, slice, means)? {
                continue;
            }
            let (known, gate) = (self.graph.nodes.len(), self.graph.open(slice, means)?);
            self.graph.link(from, gate);
            if gate as usize == known && !self.graph.is_vast(gate) {
                let pieces = layout
                    .axes
                    .clamp(1, 2)
                    .max(slice.piece_count().saturating_sub(1));
                // A pawn that has taken one step for a win mostly needs them all.
                let stepped =
                    slice.pawns_of(PROVER) & !self.graph.node(from).slice.pawns_of(PROVER);
                let steps = if goal == Goal::Win {
                    files_of(stepped)
                } else {
                    0
                };
                self.graph.grow(
                    gate,
                    Reach {
                        is_planned: false,
                        steps,
                        pieces,
                    },
                    u64::MAX,
                    means,
                )?;
            }
        }
        Ok(())
    }
}
