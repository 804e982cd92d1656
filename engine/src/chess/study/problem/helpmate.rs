//! A mate in which both sides help: every solution, and those that the composer did not mean.

use fourmen_rules::{Error, Position};

use super::{Solver, in_order};
use crate::chess::answer::either;
use crate::chess::study::finding::Kind;
use crate::chess::study::tree::ROOT;

/// No more solutions are listed. All are counted.
const MOST_LINES: usize = 1000;

impl Solver<'_> {
    pub(super) fn helpmate(&mut self, plies: u16) -> Result<(), Error> {
        let start = self.position(ROOT);
        for shorter in (2 - plies % 2..plies).step_by(2) {
            if let Some(line) = self.lines(start, shorter, 1)?.pop() {
                let text = format!("{} mates sooner", line.join(" "));
                self.add(ROOT, Kind::ShortSolution, true, line, text);
                break;
            }
        }
        let (count, lines) = (
            self.search.helps(start, plies)?,
            self.lines(start, plies, MOST_LINES)?,
        );
        self.check_count(count);
        let given = self.check_moves(plies)?;
        let mut others = Vec::from_iter(lines.iter().filter(|it| !given.contains(it)));
        // Where the composer gives only the start of a solution, one line that goes on from there is meant.
        let mut meant = given
            .iter()
            .filter(|it| it.len() == usize::from(plies))
            .count() as u64;
        for start in given.iter().filter(|it| it.len() < usize::from(plies)) {
            if let Some(at) = others.iter().position(|it| it.starts_with(start)) {
                others.remove(at);
                meant += 1;
            }
        }
        if !self.is_intended(meant, count - meant) {
            let others = Vec::from_iter(others.iter().map(|it| it.join(" ")));
            let stated = self.stipulation.solutions.unwrap_or(1).max(meant);
            let text = format!(
                "it has {count} solutions, but states only {stated}: {}",
                either(&others)
            );
            self.add(ROOT, Kind::Cook, true, others, text);
        }
        (self.problem().solutions, self.problem().lines) = (count, lines);
        Ok(())
    }

    /// The composer's lines, as far as they lead to a solution. Each that leaves the way is a fault, or a try.
    fn check_moves(&mut self, plies: u16) -> Result<Vec<Vec<String>>, Error> {
        let mut ways = vec![(self.search.helps(self.position(ROOT), plies)? > 0).then(Vec::new)];
        for (at, node) in self.tree.nodes.iter().enumerate().skip(1) {
            let mut way = None;
            if let Some((before, san)) = ways[node.parent].as_ref().zip(node.san.clone()) {
                let left = plies.checked_sub(before.len() as u16 + 1);
                let count = left
                    .map(|it| self.search.helps(self.position(at), it))
                    .transpose()?;
                let text = "no solution goes on from it".to_owned();
                match (count.unwrap_or(0) > 0, node.is_called_bad) {
                    (true, false) => way = Some([&before[..], &[san]].concat()),
                    (true, true) => self.add(
                        at,
                        Kind::UnrefutedTry,
                        true,
                        Vec::new(),
                        "it solves the problem".into(),
                    ),
                    (false, true) => self.add(at, Kind::Try, false, Vec::new(), text),
                    (false, false) => self.add(at, Kind::WrongSolution, true, Vec::new(), text),
                }
            }
            ways.push(way);
        }
        let mut ways = Vec::from_iter(ways.into_iter().skip(1).flatten());
        ways.sort();
        let is_last = |at: usize| {
            ways.get(at + 1)
                .is_none_or(|next| !next.starts_with(&ways[at]))
        };
        Ok((0..ways.len())
            .filter(|&at| is_last(at))
            .map(|at| ways[at].clone())
            .collect())
    }

    /// The first solutions, by their moves' UCI text.
    fn lines(
        &mut self,
        position: &Position,
        plies: u16,
        most: usize,
    ) -> Result<Vec<Vec<String>>, Error> {
        let mut lines = Vec::new();
        if self.search.helps(position, plies)? == 0 {
            return Ok(lines);
        } else if plies == 0 {
            return Ok(vec![Vec::new()]);
        }
        for mv in in_order(position) {
            if lines.len() < most {
                let rests = self.lines(&position.play(mv), plies - 1, most - lines.len())?;
                lines.extend(
                    rests
                        .into_iter()
                        .map(|rest| [vec![position.san(mv)], rest].concat()),
                );
            }
        }
        Ok(lines)
    }
}
