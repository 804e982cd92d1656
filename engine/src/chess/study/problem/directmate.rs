//! A mate that is forced in so many moves: its key, cooks, short solutions, play, duals and set play.

use fourmen_rules::{Error, Move, Position, Role};

use super::{Solver, Variation, in_order};
use crate::chess::answer::either;
use crate::chess::study::finding::{Kind, refuted_by};
use crate::chess::study::tree::ROOT;

/// A move, and in how many it mates.
type Mate = (Move, u16);

impl Solver<'_> {
    pub(super) fn directmate(&mut self, moves: u16) -> Result<(), Error> {
        let start = self.position(ROOT);
        if start.turn() != self.stipulation.solver {
            let length = self.search.length(start, moves + 1)?;
            self.check_count(length.is_some().into());
            self.problem().solutions = length.is_some().into();
            self.check_length(length.map(|it| it - 1), moves, Vec::new());
            self.problem().play = self.variations(start, moves)?;
            return self.follow(moves);
        }
        let mut keys = self.mates(start, moves)?;
        let intended = self.intended_keys();
        keys.sort_by_key(|it| !intended.contains(&start.play(it.0)));
        self.check_keys(&keys, &intended, moves);
        self.follow(moves)?;
        if let Some(&(key, _)) = keys.first().filter(|_| moves > 1) {
            self.find_play(key, moves - 1)?;
        }
        if let Some(passed) = start.passed() {
            self.problem().set_play = self.variations(&passed, moves - 1)?;
        }
        Ok(())
    }

    /// The positions after the first move of each main line.
    fn intended_keys(&self) -> Vec<Position> {
        let nodes = self.tree.nodes.iter().skip(1);
        let keys = nodes.filter(|it| it.parent == ROOT && self.tree.lines[it.line].is_main);
        keys.map(|it| *it.game.position()).collect()
    }

    fn check_keys(&mut self, keys: &[Mate], intended: &[Position], moves: u16) {
        let start = self.position(ROOT);
        let problem = self.problem();
        problem.solutions = keys.len() as u64;
        problem.lines = keys.iter().map(|it| vec![start.san(it.0)]).collect();
        self.check_count(keys.len() as u64);
        let fastest = soonest(keys);
        self.check_length(fastest.first().map(|it| it.1), moves, sans(start, &fastest));
        let given = keys.partition_point(|it| intended.contains(&start.play(it.0)));
        let others = sans(start, &keys[given..]);
        if !self.is_intended(given as u64, others.len() as u64) {
            let (node, text) = match self.tree.lines[ROOT].nodes.first() {
                Some(&key) if given > 0 => (key, format!("{} will do too", either(&others))),
                _ => (ROOT, format!("{} will each do", either(&others))),
            };
            self.add(node, Kind::Cook, true, others, text);
        }
    }

    fn check_length(&mut self, fastest: Option<u16>, moves: u16, keys: Vec<String>) {
        if let Some(fastest) = fastest.filter(|&it| it < moves) {
            let by = if keys.is_empty() {
                "it".into()
            } else {
                either(&keys)
            };
            self.add(
                ROOT,
                Kind::ShortSolution,
                true,
                keys,
                format!("{by} mates in {fastest}"),
            );
        }
    }

    /// Holds each of the composer's moves for the solver to the moves that are left.
    fn follow(&mut self, moves: u16) -> Result<(), Error> {
        // For each node that the solution reaches.
        let mut left = vec![Some(moves)];
        for (at, node) in self.tree.nodes.iter().enumerate().skip(1) {
            let before = self.position(node.parent);
            left.push(match left[node.parent].filter(|_| node.san.is_some()) {
                Some(moves) if before.turn() == self.stipulation.solver => {
                    self.check_move(at, moves)?
                }
                moves => moves,
            });
        }
        Ok(())
    }

    /// Gives the moves that are left after it, if the solution goes on.
    fn check_move(&mut self, at: usize, left: u16) -> Result<Option<u16>, Error> {
        let (node, after) = (&self.tree.nodes[at], self.position(at));
        let (before, is_main) = (
            self.position(node.parent),
            self.tree.lines[node.line].is_main,
        );
        let mut mates = self.mates(before, left)?;
        let own = mates.iter().find(|it| before.play(it.0) == *after).copied();
        let is_try = !is_main && (self.tree.branches(at) || node.is_called_bad);
        match own {
            None => {
                let (refutations, right) =
                    (self.refutations(after, left - 1)?, sans(before, &mates));
                let mut text = refuted_by(&refutations, true);
                if !is_try && !right.is_empty() {
                    text += &format!("; right was {}", either(&right));
                }
                match (is_try, is_main) {
                    (true, _) => self.add(at, Kind::Try, false, refutations, text),
                    (_, true) => self.add(at, Kind::WrongSolution, true, right, text),
                    _ => self.add(at, Kind::WrongMove, true, right, text),
                }
            }
            Some((_, length)) if is_try => {
                if node.is_called_bad && self.tree.branches(at) {
                    let text = format!("nothing refutes it: it mates in {length}");
                    self.add(at, Kind::UnrefutedTry, true, Vec::new(), text);
                }
            }
            Some((mv, length)) => {
                // A slower mate is no dual of a faster one.
                mates.retain(|it| it.0 != mv && it.1 <= length && node.parent != ROOT);
                if !mates.is_empty() {
                    let (kind, duals) = (dual_kind(mv, &mates), sans(before, &mates));
                    let text = format!("{} will do too", either(&duals));
                    self.add(
                        at,
                        kind,
                        self.is_strict || is_main && kind == Kind::Dual,
                        duals,
                        text,
                    );
                }
                return Ok(Some(left - 1));
            }
        }
        Ok(None)
    }

    /// The threat and every defence, with the duals after those defences that the composer leaves out.
    fn find_play(&mut self, key: Move, left: u16) -> Result<(), Error> {
        let (start, tree) = (self.position(ROOT), self.tree);
        let (after, mut threats) = (start.play(key), Vec::new());
        if let Some(passed) = after.passed() {
            threats = self.fastest_mates(&passed, left)?;
            self.problem().threat = sans(&passed, &threats);
        }
        self.problem().play = self.variations(&after, left)?;
        for defence in after.legal_moves() {
            let position = after.play(defence);
            let mates = self.fastest_mates(&position, left)?;
            let is_given =
                (1..tree.nodes.len()).any(|at| *self.position(tree.nodes[at].parent) == position);
            // A move that lets the threat stand, or a shorter mate, defends nothing.
            let is_idle = |it: &Mate| it.1 < left || threats.iter().any(|threat| threat.0 == it.0);
            if mates.len() > 1 && !is_given && !mates.iter().any(is_idle) {
                let (kind, duals) = (dual_kind(mates[0].0, &mates), sans(&position, &mates));
                let text = format!(
                    "after {} {}, {} will each do",
                    start.san(key),
                    after.san(defence),
                    either(&duals)
                );
                self.add(ROOT, kind, self.is_strict, duals, text);
            }
        }
        Ok(())
    }

    /// Those of the defences that are met in so many `moves`.
    fn variations(&mut self, position: &Position, moves: u16) -> Result<Vec<Variation>, Error> {
        let mut variations = Vec::new();
        for mv in in_order(position) {
            let after = position.play(mv);
            let mates = self.fastest_mates(&after, moves)?;
            if let Some(&(_, mate_in)) = mates.first() {
                variations.push(Variation {
                    defence: position.san(mv),
                    replies: sans(&after, &mates),
                    mate_in,
                });
            }
        }
        Ok(variations)
    }

    /// Those that are not.
    fn refutations(&mut self, position: &Position, moves: u16) -> Result<Vec<String>, Error> {
        let mut refutations = Vec::new();
        for mv in in_order(position) {
            if self.search.fastest(&position.play(mv), moves)?.is_none() {
                refutations.push(position.san(mv));
            }
        }
        Ok(refutations)
    }

    /// The moves that mate soonest, if that is in at most so many. No slower mate is searched for.
    fn fastest_mates(&mut self, position: &Position, most: u16) -> Result<Vec<Mate>, Error> {
        let fastest = self.search.fastest(position, most)?;
        self.mates(position, fastest.unwrap_or(0))
    }

    /// Every move that mates in at most so many, the fastest first.
    fn mates(&mut self, position: &Position, most: u16) -> Result<Vec<Mate>, Error> {
        let mut mates = Vec::new();
        for mv in in_order(position) {
            mates.extend(
                self.search
                    .length(&position.play(mv), most)?
                    .map(|it| (mv, it)),
            );
        }
        mates.sort_by_key(|it| it.1);
        Ok(mates)
    }
}

fn soonest(mates: &[Mate]) -> Vec<Mate> {
    let least = mates.iter().map(|it| it.1).min();
    mates
        .iter()
        .copied()
        .filter(|it| Some(it.1) == least)
        .collect()
}

fn sans(position: &Position, mates: &[Mate]) -> Vec<String> {
    mates.iter().map(|it| position.san(it.0)).collect()
}

/// Composers do not count the choice between a queen and a rook or a bishop.
fn dual_kind(mv: Move, others: &[Mate]) -> Kind {
    let is_alike = |it: Move| {
        (it.from(), it.to()) == (mv.from(), mv.to()) && it.promotion() != Some(Role::Knight)
    };
    match is_alike(mv) && others.iter().all(|it| is_alike(it.0)) {
        true => Kind::MinorDual,
        false => Kind::Dual,
    }
}
