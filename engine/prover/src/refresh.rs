//! Brings the values of a graph up to date, from the last stage back to the first.

use std::sync::Arc;

use fourmen_rules::{ByColor, Color, Position};

use super::castling::may_castle;
use super::goal::PROVER;
use super::graph::{Graph, Id, Inputs, Layer, Outlets};
use super::guess::Tier;
use super::import::Import;
use super::means::{Fault, Halt, Means};
use super::rounds::{Problem, Solution};
use super::sets::Sets;
use super::slice::{Layout, Slice};
use super::values::{Distances, Parity, Values};

/// The units of work for a node that is passed, one that is looked at, and a block that is read from a table.
const COSTS: [u64; 3] = [4, 300, 200];

/// About the work that the solve of a slice takes for each of its blocks.
const BLOCK_COST: u64 = 300;

/// The blocks that are solved between two looks at the work done. A node counts as 16 more.
const BATCH_BLOCKS: u64 = 1 << 16;

/// The nodes of one job for a thread, if they are small.
const JOB_NODES: usize = 64;

struct Update {
    /// Unless another of the node's layers has them.
    values: Result<Arc<Values>, Tier>,
    inputs: Inputs,
    links: Vec<Id>,
    work: u64,
}

impl Graph {
    /// Solves what is out of date behind `root`, and itself if `with_root`. It gives way once the graph's
    /// work passes `until`.
    pub fn refresh(
        &mut self,
        (root, with_root): (Id, bool),
        tier: Tier,
        until: u64,
        means: &Means,
    ) -> Result<(), Halt> {
        // A solve may come upon a node that it had no link to.
        let mut has_new_links = self.refreshed[tier] != Some((root, with_root));
        while std::mem::take(&mut has_new_links) {
            for stage in self.stages_behind(root, tier) {
                for &id in &stage {
                    let (own, links) = (self.tier_in(self.node(id).slice, tier), self.link_count);
                    if own != tier {
                        self.refresh((id, with_root || id != root), own, until, means)?;
                        has_new_links |= self.link_count > links;
                    }
                }
                let is_due = |&id: &Id| (with_root || id != root) && self.is_stale(id, tier);
                let mut due = &Vec::from_iter(stage.into_iter().filter(is_due))[..];
                while !due.is_empty() {
                    let mut blocks = 0;
                    let count = due.iter().take_while(|&&id| {
                        let fits = blocks < BATCH_BLOCKS;
                        blocks += 16 + self.node(id).slice.blocks(self.board());
                        fits
                    });
                    let batch = due.split_off(..count.count()).unwrap_or_default();
                    let largest = batch
                        .iter()
                        .map(|&id| self.node(id).slice.blocks(self.board()))
                        .max();
                    if self.work + largest.unwrap_or(0) * BLOCK_COST > until {
                        return Err(Halt::Turn);
                    }
                    has_new_links |= self.update_all(batch, tier, means)?;
                }
            }
        }
        self.refreshed[tier] = Some((root, with_root));
        Ok(())
    }

    fn stages_behind(&mut self, root: Id, tier: Tier) -> Vec<Vec<Id>> {
        let mut stages = vec![Vec::new(); self.node(root).slice.stage() + 1];
        let (visit, mut waiting) = (self.tick(), vec![root]);
        while let Some(id) = waiting.pop() {
            let node = self.node_mut(id);
            if std::mem::replace(&mut node.visited, visit) != visit {
                let node = self.node(id);
                stages[node.slice.stage()].push(id);
                if self.tier_in(node.slice, tier) == tier {
                    waiting.extend(&node.links);
                }
                self.work += COSTS[0];
            }
        }
        stages
    }

    fn is_stale(&self, id: Id, tier: Tier) -> bool {
        let (node, behind) = (self.node(id), self.tier_in(self.node(id).slice, tier));
        node.layers[tier].as_ref().is_none_or(|own| {
            let layer = |id| self.node(id).layers[behind].as_ref();
            let is_newer = |&link: &Id| layer(link).is_some_and(|it| it.changed > own.checked);
            own.checked == 0 || node.links.iter().any(is_newer)
        })
    }

    /// Says whether a node got a link to one that is out of date.
    fn update_all(&mut self, ids: &[Id], tier: Tier, means: &Means) -> Result<bool, Halt> {
        let is_large = |&id: &Id| self.node(id).slice.blocks(self.board()) > 1024;
        let mut jobs = Vec::new();
        for run in ids.chunk_by(|a, b| !is_large(a) && !is_large(b)) {
            jobs.extend(run.chunks(JOB_NODES));
        }
        let updates = means.executor.workers.map(jobs, |ids| {
            means.check()?;
            ids.iter()
                .map(|&id| Ok((id, self.update(id, tier, means)?)))
                .collect()
        });
        let (mut outcome, mut has_new_links) = (Ok(()), false);
        for update in updates {
            match update {
                Ok::<Vec<_>, Halt>(updates) => {
                    for (id, update) in updates {
                        has_new_links |= self.apply(id, tier, update);
                    }
                }
                Err(halt) => outcome = Err(halt),
            }
        }
        outcome.map(|()| has_new_links)
    }

    fn update(&self, id: Id, tier: Tier, means: &Means) -> Result<Update, Halt> {
        let node = self.node(id);
        let outlets = node.table.is_none().then(|| self.outlets(id, tier, means));
        let inputs = outlets
            .as_ref()
            .map_or_else(Inputs::default, |it| it.inputs.clone());
        let has_them = |it: &Option<Layer>| it.as_ref().is_some_and(|it| it.inputs == inputs);
        let (values, work) = match (node.layers.iter().position(has_them), &outlets) {
            (Some(twin), _) => (Err(twin), 0),
            (None, outlets) => {
                let (values, work) = match outlets {
                    Some(outlets) => self.values(outlets, tier, means)?,
                    None => self.import(id, means)?,
                };
                let is_same =
                    |it: &Option<Layer>| it.as_ref().is_some_and(|it| it.values.equals(&values));
                let twin = [tier]
                    .into_iter()
                    .chain(0..node.layers.len())
                    .find(|&it| is_same(&node.layers[it]));
                (twin.map_or_else(|| Ok(Arc::new(values)), Err), work)
            }
        };
        Ok(Update {
            values,
            inputs,
            links: outlets.map_or_else(Vec::new, |it| it.links),
            work: work + COSTS[1],
        })
    }

    fn apply(&mut self, id: Id, tier: Tier, update: Update) -> bool {
        let (mut has_new_links, behind) = (false, self.tier_in(self.node(id).slice, tier));
        for link in update.links {
            has_new_links |= self.link(id, link) && self.is_stale(link, behind);
        }
        let now = self.tick();
        self.work += update.work;
        let layers = &mut self.node_mut(id).layers;
        let (values, name) = update.values.map(|it| (it, now)).unwrap_or_else(|twin| {
            let twin = layers[twin].as_ref().expect("the update saw it");
            (twin.values.clone(), twin.name)
        });
        let unchanged = layers[tier].as_ref().filter(|old| old.name == name);
        layers[tier] = Some(Layer {
            changed: unchanged.map_or(now, |old| old.changed),
            checked: now,
            inputs: update.inputs,
            values,
            name,
        });
        has_new_links
    }

    /// The values at a clock of zero, and the work that they took.
    fn values(&self, outlets: &Outlets, tier: Tier, means: &Means) -> Result<(Values, u64), Halt> {
        let (attacker, limit) = (self.goal.attacker(), self.limit());
        let (mut room, mut castlings, mut work) = (self.ledger.room(), Vec::new(), 0);
        let mut solved: Option<Solution> = None;
        let mut sets = ByColor::new(None, None);
        for turn in [attacker, !attacker] {
            // Only where the limit was reached does the other side need rounds of its own parity.
            let solution = match solved.take().filter(|it| !it.was_cut_short) {
                Some(solution) => solution,
                None => {
                    let parity = Parity::for_limit(turn, limit.unwrap_or(0));
                    let solution = self.solve(outlets, (tier, parity), None, means)?;
                    work += solution.work;
                    solution
                }
            };
            let own = solution
                .distances
                .castlings
                .iter()
                .filter(|it| it.0.turn() == turn);
            castlings.extend(own.map(|(&position, plies)| (position, plies.is_some())));
            sets[turn] = Some(Sets::new(
                &outlets.layout,
                turn,
                &solution.welcome[turn],
                &mut room,
                means,
            )?);
            solved = Some(solution);
        }
        room.take(2 * size_of_val(&castlings[..]) as u64, means)?;
        let values = Values {
            sets: sets.map(|it| it.expect("each side had its turn")),
            castlings: castlings.into_iter().collect(),
            _room: room,
        };
        Ok((values, work))
    }

    fn import(&self, id: Id, means: &Means) -> Result<(Values, u64), Halt> {
        let node = self.node(id);
        let (table, metric) = node.table.as_ref().expect("it has no outlets");
        let import = Import {
            layout: &Layout::new(node.slice, self.board()),
            table: &**table,
            metric: *metric,
            goal: self.goal,
            limit: self.limit(),
        };
        let (blocks, mut room) = (import.layout.blocks(), self.ledger.room());
        let sets = ByColor::try_from_fn(|turn| {
            let mut for_now = self.ledger.room();
            let mut all = for_now.empty_sets(blocks, means)?;
            import.read(turn, &mut all, means)?;
            Sets::new(import.layout, turn, &all, &mut room, means)
        })?;
        let values = Values {
            sets,
            castlings: Default::default(),
            _room: room,
        };
        Ok((values, blocks as u64 * COSTS[2]))
    }

    /// The distances in a slice, and the work that they took. `barred` are the positions that would be repeated.
    pub fn distances(
        &self,
        outlets: &Outlets,
        (tier, parity): (Tier, Parity),
        barred: &[Position],
        means: &Means,
    ) -> Result<(Distances, u64), Halt> {
        let solution = self.solve(outlets, (tier, parity), Some(barred), means)?;
        Ok((solution.distances, solution.work + COSTS[1]))
    }

    /// It has distances if it is told what is `barred`.
    fn solve(
        &self,
        outlets: &Outlets,
        (tier, parity): (Tier, Parity),
        barred: Option<&[Position]>,
        means: &Means,
    ) -> Result<Solution, Halt> {
        let attacker: Color = self.goal.attacker();
        let limit = self.limit().filter(|_| !means.has(Fault::ClockIgnored));
        let avoided = self
            .avoided
            .iter()
            .filter(|it| Slice::of(it) == outlets.layout.slice);
        let all_barred = Vec::from_iter(avoided.chain(barred.unwrap_or_default()).copied());
        let problem = Problem {
            layout: &outlets.layout,
            attacker,
            ways: &outlets.ways,
            limit,
            barred: &all_barred,
            means,
            ledger: &self.ledger,
        };
        let has_rights = may_castle(outlets.layout.slice, &self.rights);
        let mut solution = problem.solve(parity, has_rights || barred.is_some())?;
        if has_rights {
            let wins = |before: &_, after: &_| {
                self.is_good_exit(before, after, tier) == (attacker == PROVER)
            };
            (solution.distances).add_castlings(&self.rights, (attacker, limit), &wins, means)?;
            solution.was_cut_short = limit.is_some();
            solution.work += 1000 * solution.distances.castlings.len() as u64;
        }
        Ok(solution)
    }
}
