//! The slices that one search has opened, and what each is worth in each tier.

use std::sync::Arc;

use fourmen_kernel::layout::Shared;
use fourmen_rules::{Board, ByColor, Color, Material, Metric, Position, Role, Rule};
use rustc_hash::FxHashMap;

use super::castling::may_castle;
use super::exits::{Exit, Man};
use super::goal::{Goal, PROVER};
use super::guess::{self, LIKELY, SURE, TIERS, Tier};
use super::means::{Fault, Halt, Ledger, Means, Room};
use super::slice::{Layout, Slice};
use super::values::Values;
use super::ways::{Way, Worth};

/// About what a node takes without its values.
const NODE_BYTES: u64 = 600;

pub type Id = u32;

/// The ticks of a graph's clock. Each also names the values that were made at it.
pub type Stamp = u32;

pub struct Graph {
    pub goal: Goal,
    pub rule: Option<Rule>,
    /// A position with all the rights to castle that any other may have.
    pub rights: Position,
    /// Positions that the attacker does not win, in whatever slice.
    pub avoided: Vec<Position>,
    pub nodes: Vec<Node>,
    ids: FxHashMap<Slice, Id>,
    tables: FxHashMap<Material, Option<(Shared, Metric)>>,
    clock: Stamp,
    /// How many links there are, and promotions that were read.
    pub link_count: u64,
    /// For each tier, what it was last brought up to date for, if nothing has been doubted since.
    pub refreshed: [Option<(Id, bool)>; TIERS],
    pub ledger: Ledger,
    room: Room,
    /// In the units of [`rounds`](super::rounds).
    pub work: u64,
}

pub struct Node {
    pub slice: Slice,
    /// Whether a policy has reached it, and so decides on the prover's steps in it.
    pub is_planned: bool,
    pub table: Option<(Shared, Metric)>,
    /// The nodes that its exits lead to, as far as it has seen them.
    pub links: Vec<Id>,
    pub layers: [Option<Layer>; TIERS],
    pub promotions: Vec<Promotion>,
    /// When a traversal last came by.
    pub visited: Stamp,
}

/// As much of a slice as one node's promotions lead to, [read](super::promotions) and so sure.
pub struct Promotion {
    pub to: Slice,
    pub values: Values,
    pub name: Stamp,
}

impl Node {
    pub fn promotion(&self, to: Slice) -> Option<&Promotion> {
        self.promotions.iter().find(|it| it.to == to)
    }
}

/// A node in one tier.
#[derive(Clone)]
pub struct Layer {
    pub values: Arc<Values>,
    pub name: Stamp,
    /// What they were solved from.
    pub inputs: Inputs,
    /// When they became this layer's, and when their inputs were last found unchanged.
    pub changed: Stamp,
    pub checked: Stamp,
}

/// For each exit the name of the values behind it, or 0 or 1 for what is assumed.
pub type Inputs = Arc<[Stamp]>;

/// The exits of a node in one tier.
pub struct Outlets<'a> {
    pub layout: Layout,
    pub ways: ByColor<Vec<Way<'a>>>,
    pub inputs: Inputs,
    pub links: Vec<Id>,
}

impl Graph {
    pub fn new(goal: Goal, rule: Option<Rule>, rights: Position, ledger: &Ledger) -> Graph {
        Graph {
            goal,
            rule,
            rights,
            avoided: Vec::new(),
            nodes: Vec::new(),
            ids: FxHashMap::default(),
            tables: FxHashMap::default(),
            clock: 1,
            link_count: 0,
            refreshed: Default::default(),
            ledger: ledger.clone(),
            room: ledger.room(),
            work: 0,
        }
    }

    pub fn board(&self) -> Board {
        self.rights.board()
    }

    pub fn limit(&self) -> Option<u16> {
        self.rule.map(Rule::plies)
    }

    pub fn tick(&mut self) -> Stamp {
        self.clock += 1;
        self.clock
    }

    pub fn find(&self, slice: Slice) -> Option<Id> {
        self.ids.get(&slice).copied()
    }

    pub fn node(&self, id: Id) -> &Node {
        &self.nodes[id as usize]
    }

    pub fn node_mut(&mut self, id: Id) -> &mut Node {
        &mut self.nodes[id as usize]
    }

    /// The node of a slice, which is added if it is new.
    pub fn open(&mut self, slice: Slice, means: &Means) -> Result<Id, Halt> {
        if let Some(id) = self.find(slice) {
            return Ok(id);
        }
        let table = self.table_for(slice, means)?;
        self.room.take(NODE_BYTES, means)?;
        let id = self.nodes.len() as Id;
        self.nodes.push(Node {
            slice,
            is_planned: false,
            table,
            links: Vec::new(),
            layers: Default::default(),
            promotions: Vec::new(),
            visited: 0,
        });
        self.ids.insert(slice, id);
        Ok(id)
    }

    /// Says whether the link is new.
    pub fn link(&mut self, from: Id, to: Id) -> bool {
        let node = self.node_mut(from);
        let is_new = !node.links.contains(&to);
        if is_new {
            node.links.push(to);
            self.doubt(from);
            self.link_count += 1;
        }
        is_new
    }

    /// Has a node's inputs looked at again.
    pub fn doubt(&mut self, id: Id) {
        let layers = self.node_mut(id).layers.iter_mut().flatten();
        layers.for_each(|it| it.checked = 0);
        self.refreshed = Default::default();
    }

    pub fn table_for(
        &mut self,
        slice: Slice,
        means: &Means,
    ) -> Result<Option<(Shared, Metric)>, Halt> {
        let men = 2 + slice.piece_count() + slice.all_pawns().count_ones() as usize;
        if men > fourmen_rules::MAX_MEN
            || may_castle(slice, &self.rights)
            || !self.avoided.is_empty()
        {
            return Ok(None);
        }
        let material = slice.material();
        if !self.tables.contains_key(&material) {
            self.tables
                .insert(material, (means.tables)(material, self.rule)?);
        }
        Ok(self.tables[&material].clone())
    }

    pub fn layer(&self, slice: Slice, tier: Tier) -> Option<&Layer> {
        self.node(self.find(slice)?).layers[tier].as_ref()
    }

    /// What was read of the slice at the end of a `step`.
    pub fn promotion(&self, [from, to]: [Slice; 2]) -> Option<&Promotion> {
        self.node(self.find(from)?).promotion(to)
    }

    /// The values at the end of a `step`, be they read or solved.
    pub fn values_after(&self, step: [Slice; 2], tier: Tier) -> Option<&Values> {
        let read = self.promotion(step).map(|it| &it.values);
        read.or_else(|| self.layer(step[1], tier).map(|it| &*it.values))
    }

    /// Whether the unsolved slice at the end of a `step` is taken to be good for the prover.
    pub fn assumes(&self, step: [Slice; 2], is_planned: bool, tier: Tier) -> bool {
        guess::first_tier(self.goal, self.board(), step, is_planned) <= tier
    }

    /// The tier that counts in a slice and behind it. A promotion's heavy slice seldom needs what is
    /// merely likely, and so is solved once for [`SURE`] and [`LIKELY`].
    pub fn tier_in(&self, slice: Slice, tier: Tier) -> Tier {
        let is_heavy = |slice| guess::is_heavy(slice, self.board());
        let is_spared = tier == LIKELY && is_heavy(slice) && !is_heavy(Slice::of(&self.rights));
        if is_spared && self.find(slice).is_some() {
            SURE
        } else {
            tier
        }
    }

    pub fn outlets(&self, id: Id, tier: Tier, means: &Means) -> Outlets<'_> {
        let node = self.node(id);
        let tier = self.tier_in(node.slice, tier);
        let layout = Layout::new(node.slice, self.board());
        let (mut inputs, mut links) = (Vec::new(), Vec::new());
        let mut way = |from: &Layout, turn: Color, exit: Exit| {
            if let Some(read) = node
                .promotion(exit.after)
                .filter(|_| from.slice == node.slice)
            {
                inputs.push(read.name);
                return Way::new(from, turn, exit, Worth::Solved(&read.values));
            }
            let id = self.find(exit.after);
            links.extend(id.filter(|id| !links.contains(id)));
            let (worth, input) = match id.and_then(|id| self.node(id).layers[tier].as_ref()) {
                Some(layer) => (Worth::Solved(&layer.values), layer.name),
                None => {
                    let is_planned = node.is_planned && from.slice == node.slice;
                    let is_counted = tier == SURE && means.has(Fault::UnsolvedExitCounted);
                    let tier = if is_counted { LIKELY } else { tier };
                    let is_good = self.assumes([from.slice, exit.after], is_planned, tier);
                    let is_welcome = is_good == (turn == PROVER);
                    (Worth::Assumed(is_welcome), is_welcome.into())
                }
            };
            inputs.push(input);
            Way::new(from, turn, exit, worth)
        };
        let ways = ByColor::from_fn(|turn| {
            let mut ways = Vec::new();
            layout.for_each_exit(turn, &mut |exit| {
                if means
                    .fault
                    .is_some_and(|fault| leaves_out(fault, turn, &exit))
                {
                    return;
                }
                let (mut first, mut replies) = (way(&layout, turn, exit), Vec::new());
                let mut reply = |exit| replies.push(way(&first.after, !turn, exit));
                if let (Some(piece), Worth::Assumed(true)) = (first.new_piece(), first.worth) {
                    first.after.for_each_capture(!turn, piece, &mut reply);
                } else if let Some(passed) = exit
                    .passed(turn)
                    .filter(|_| !means.has(Fault::EnPassantIgnored))
                {
                    first.after.for_each_en_passant(!turn, passed, &mut reply);
                }
                first.replies = replies;
                ways.push(first);
            });
            ways
        });
        Outlets {
            layout,
            ways,
            inputs: inputs.into(),
            links,
        }
    }

    /// Whether an exit from `before` to `after` is good for the prover: what [`Way`] finds for a whole block.
    pub fn is_good_exit(&self, before: &Position, after: &Position, tier: Tier) -> bool {
        let (plain, tier) = (
            after.without_en_passant(),
            self.tier_in(Slice::of(before), tier),
        );
        let mut answers = self
            .replies(before, after)
            .into_iter()
            .map(|it| self.is_good(after, &it, tier));
        let is_good = match after.en_passant().is_none() || plain.can_move() {
            true => self.is_good(before, &plain, tier),
            false => after.turn() != PROVER,
        };
        let is_heard = after.en_passant().is_some()
            || self
                .values_after([before, after].map(Slice::of), tier)
                .is_none();
        match after.turn() == PROVER {
            true => is_good || is_heard && answers.any(|it| it),
            false => is_good && (!is_heard || answers.all(|it| it)),
        }
    }

    /// The positions after a capture en passant, or of a piece that is new.
    pub fn replies(&self, before: &Position, after: &Position) -> Vec<Position> {
        let pawns = |it: &Position| it.set_of(Role::Pawn.of(before.turn())).count_ones();
        let is_promotion = pawns(after) < pawns(before);
        let mut found = Vec::new();
        if is_promotion || after.en_passant().is_some() {
            let pieces =
                |it: &Position| Role::PROMOTIONS.map(|role| it.set_of(role.of(before.turn())));
            let new =
                pieces(after).into_iter().sum::<u64>() & !pieces(before).into_iter().sum::<u64>();
            let capturers = after.set_of(Role::Pawn.of(after.turn()));
            after.for_each_move(|mv, position| {
                if mv.to().bit() == new
                    || Some(mv.to()) == after.en_passant() && capturers & mv.from().bit() != 0
                {
                    found.push(position);
                }
            });
        }
        found
    }

    fn is_good(&self, before: &Position, after: &Position, tier: Tier) -> bool {
        let (from, slice) = (Slice::of(before), Slice::of(after));
        match self.values_after([from, slice], tier) {
            Some(values) => {
                let (attacker, layout) = (self.goal.attacker(), Layout::new(slice, self.board()));
                values.is_won(attacker, &layout, after) == (attacker == PROVER)
            }
            None => {
                let is_planned = self.find(from).is_some_and(|id| self.node(id).is_planned);
                self.assumes([from, slice], is_planned, tier)
            }
        }
    }
}

fn leaves_out(fault: Fault, turn: Color, exit: &Exit) -> bool {
    let is_under_promotion = exit
        .promotion
        .is_some_and(|it| it.piece().role != Role::Queen);
    turn != PROVER
        && match fault {
            Fault::AdversaryMoveLeftOut => exit.mover == Man::King,
            Fault::UnderPromotionForgotten => is_under_promotion,
            _ => false,
        }
}
