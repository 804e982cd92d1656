//! Values from Syzygy's files, which store only what a look one ply ahead does not show.

use fourmen_rules::{
    Dtz, Error, Material, Metric, Plies, Position, QUICK_MEN, Rule, TableKey, Value, Wdl,
};

use super::{Generate, Tablebase};

/// The one that the files are for.
pub(crate) const RULE: Rule = Rule::FIFTY_MOVES;
pub(super) const METRIC: Metric = Metric::Dtz(RULE);

/// The window in which every result is exact.
const WHOLE: [Wdl; 2] = [Wdl::Loss, Wdl::Win];

/// What the files say of a position: its result at a clock of zero, and bounds of its distance to zeroing.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Span {
    pub wdl: Wdl,
    pub least: u16,
    pub most: u16,
}

impl Span {
    pub fn exactly(distance: Value) -> Span {
        let plies = distance.plies().map_or(0, |it| it.0);
        Span {
            wdl: Dtz::of(distance).wdl(RULE, 0),
            least: plies,
            most: plies,
        }
    }

    /// As far as the result bounds it.
    fn of(wdl: Wdl) -> Span {
        let (least, most) = match wdl {
            Wdl::Draw => (0, 0),
            Wdl::Win | Wdl::Loss => (1, RULE.plies()),
            _ => (RULE.plies() + 1, u16::MAX),
        };
        Span { wdl, least, most }
    }

    /// That of a zeroing move with this result.
    pub(super) fn at_once(wdl: Wdl) -> Span {
        let span = Span::of(wdl);
        Span {
            most: span.least,
            ..span
        }
    }

    /// That of a move into it. Its result is unsure where the bounds lie on both sides of the rule's length.
    pub fn back_up(self, is_zeroing: bool) -> Span {
        if is_zeroing || self.wdl == Wdl::Draw {
            return Span::at_once(-self.wdl);
        }
        Span {
            wdl: if self.least < RULE.plies() {
                -self.wdl
            } else {
                -self.wdl.claimed()
            },
            least: self.least + 1,
            most: self.most.saturating_add(1),
        }
    }

    /// Whether it has the distance, rounded or not.
    pub fn is_measured(self) -> bool {
        self.most - self.least <= 1
    }

    /// Its result at a distance.
    pub fn at(self, plies: u16) -> Value {
        match self.wdl {
            Wdl::Draw => Value::Draw,
            Wdl::Win | Wdl::CursedWin => Value::Win(Plies(plies)),
            _ => Value::Loss(Plies(plies)),
        }
    }

    pub fn exact(self) -> Option<Value> {
        (self.least == self.most).then(|| self.at(self.least))
    }
}

impl Tablebase {
    /// The result of a position under the fifty-move rule at a clock of zero, as an engine asks for it in its
    /// search. It comes from [Syzygy's files](super::Options::syzygy), or else from [`Tablebase::probe_dtz`].
    pub fn probe_wdl(&self, position: &Position) -> Result<Wdl, Error> {
        let stored = (!position.has_castling()).then(|| self.in_files(position, WHOLE));
        match stored.transpose()?.flatten() {
            Some(result) => Ok(result),
            None => Ok(self.probe_dtz(position, RULE)?.wdl(RULE, 0)),
        }
    }

    #[inline]
    pub(crate) fn has_syzygy_for(&self, position: &Position) -> bool {
        self.shelf.has_result(position)
    }

    /// Whether both files of an ending are there.
    #[cfg(feature = "readers")]
    pub(crate) fn has_syzygy_distances(&self, material: Material) -> bool {
        self.shelf.has_results(material) && self.shelf.has_distances(material)
    }

    /// Whether the tables of so many men are solved in moments.
    pub(crate) fn is_quick(&self, material: Material) -> bool {
        material.men() <= QUICK_MEN && !self.options.solves_nothing
    }

    /// Whether a table of our own comes before Syzygy's files. A small one that is only in memory does not, or
    /// the answer would depend on the questions before it.
    pub(crate) fn keeps_table(&self, key: TableKey) -> bool {
        match self.is_quick(key.material) {
            true => self.job().is_stored(key),
            false => self.has_table(key),
        }
    }

    pub(crate) fn inconsistency(&self, position: &Position) -> Error {
        self.shelf.inconsistency(position, true)
    }

    /// The result of a position with no right to castle. At either end of the `window` and beyond, it is only
    /// a bound. Our own tables stand in for a file that is missing.
    pub(super) fn result_within(
        &self,
        position: &Position,
        window: [Wdl; 2],
    ) -> Result<Wdl, Error> {
        match self.in_files(position, window)? {
            Some(result) => Ok(result),
            None if position.is_dead() => Ok(Wdl::Draw),
            None => Ok(Span::exactly(self.stand_in(position)?).wdl),
        }
    }

    pub(crate) fn result(&self, position: &Position) -> Result<Wdl, Error> {
        self.result_within(position, WHOLE)
    }

    fn in_files(&self, position: &Position, [low, high]: [Wdl; 2]) -> Result<Option<Wdl>, Error> {
        let Some(stored) = self.shelf.result(position)? else {
            return Ok(None);
        };
        let (mut best, mut failure) = (Wdl::Loss, None);
        position.for_each_capture(|after| {
            if best < high && failure.is_none() {
                match self.result_within(&after, [-high, -low.max(best)]) {
                    Ok(result) => best = best.max(-result),
                    Err(error) => failure = Some(error),
                }
            }
        });
        let must_capture =
            position.en_passant().is_some() && !position.without_en_passant().can_move();
        match failure {
            Some(error) => Err(error),
            None if best >= high || must_capture => Ok(Some(best)),
            None => Ok(Some(best.max(stored.read()?))),
        }
    }

    #[cold]
    pub(super) fn stand_in(&self, position: &Position) -> Result<Value, Error> {
        match self.distance(position, METRIC, Generate::Never) {
            Err(Error::TooManyMen(_)) => Err(Error::MissingTable(TableKey::of(position, METRIC))),
            outcome => outcome,
        }
    }

    /// What is known without the distances after its moves. The position has no right to castle.
    pub(super) fn glance(&self, position: &Position) -> Result<Span, Error> {
        let span = Span::of(self.result(position)?);
        if span.wdl == Wdl::Draw {
            return Ok(span);
        } else if span.wdl == Wdl::Loss && position.is_checkmate() {
            return Ok(Span::exactly(Value::Loss(Plies(0))));
        } else if span.wdl > Wdl::Draw && self.wins_by_zeroing(position, span.wdl)? {
            return Ok(Span::at_once(span.wdl));
        } else if position.en_passant().is_some() {
            return Ok(span);
        }
        let plies = self.shelf.plies(position, span.wdl)?;
        Ok(plies.map_or(span, |it| Span {
            least: *it.start(),
            most: *it.end(),
            ..span
        }))
    }

    fn wins_by_zeroing(&self, position: &Position, win: Wdl) -> Result<bool, Error> {
        let (mut found, window) = (Ok(false), [-win, Wdl::Draw]);
        position.for_each_zeroing_move(|after| {
            if let Ok(false) = found {
                found = self.result_within(&after, window).map(|it| -it >= win);
            }
        });
        found
    }

    /// All that the files say of a position with no right to castle.
    pub(super) fn span(&self, position: &Position) -> Result<Span, Error> {
        let span = self.glance(position)?;
        if span.is_measured() || !self.shelf.has_distances(position.material()) {
            return Ok(span);
        }
        let Span { least, most, .. } = self.span_by_moves(position, span.wdl)?;
        match (least.max(span.least), most.min(span.most)) {
            (least, most) if least <= most => Ok(Span {
                least,
                most,
                ..span
            }),
            _ => Err(self.shelf.inconsistency(position, false)),
        }
    }

    /// The bounds of the best move of a position that is decided and has one.
    pub(super) fn span_by_moves(&self, position: &Position, wdl: Wdl) -> Result<Span, Error> {
        let (is_won, mut best) = (wdl > Wdl::Draw, None);
        let better = if is_won { u16::min } else { u16::max };
        for (is_zeroing, after) in moves(position) {
            let cost = match is_zeroing {
                true => Span::at_once(-self.result(&after)?),
                false => self.span(&after)?.back_up(false),
            };
            if cost.wdl.cmp(&Wdl::Draw) == wdl.cmp(&Wdl::Draw) {
                let (least, most) = best.unwrap_or((cost.least, cost.most));
                best = Some((better(least, cost.least), better(most, cost.most)));
            }
        }
        let (least, most) = best.ok_or_else(|| self.inconsistency(position))?;
        Ok(Span { wdl, least, most })
    }
}

/// Whether each is zeroing, and the position after it.
pub(super) fn moves(position: &Position) -> Vec<(bool, Position)> {
    let mut moves = Vec::with_capacity(48);
    position.for_each_move(|mv, after| moves.push((position.is_zeroing(mv), after)));
    moves
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_move_adds_a_ply_which_may_curse_it_unless_it_is_zeroing() {
        let span = |wdl, least, most| Span { wdl, least, most };
        for (after, quiet, zeroing) in [
            (
                span(Wdl::Draw, 0, 0),
                span(Wdl::Draw, 0, 0),
                span(Wdl::Draw, 0, 0),
            ),
            (
                span(Wdl::Loss, 98, 99),
                span(Wdl::Win, 99, 100),
                span(Wdl::Win, 1, 1),
            ),
            (
                span(Wdl::Win, 100, 100),
                span(Wdl::BlessedLoss, 101, 101),
                span(Wdl::Loss, 1, 1),
            ),
            (
                Span::of(Wdl::BlessedLoss),
                span(Wdl::CursedWin, 102, u16::MAX),
                span(Wdl::CursedWin, 101, 101),
            ),
        ] {
            assert_eq!([false, true].map(|it| after.back_up(it)), [quiet, zeroing]);
        }
    }

    #[cfg(all(feature = "readers", feature = "store"))]
    #[test]
    fn distances_take_both_files_and_a_dead_position_neither_file_nor_table() {
        let dir = tempfile::tempdir().unwrap();
        for name in ["KQvK.rtbw", "KQvK.rtbz", "KRvK.rtbw", "KPvK.rtbz"] {
            std::fs::write(dir.path().join(name), "").unwrap();
        }
        let tablebase =
            Tablebase::new(crate::chess::tablebase::Options::default().syzygy(dir.path()));
        let has =
            ["KQvK", "KRvK", "KPvK"].map(|it| tablebase.has_syzygy_distances(it.parse().unwrap()));
        assert_eq!(has, [true, false, false]);
        let knight = "k7/8/8/8/8/8/8/KN6 w".parse().unwrap();
        assert_eq!(
            (
                tablebase.result(&knight).unwrap(),
                tablebase.peek_dtz(&knight, RULE)
            ),
            (Wdl::Draw, None)
        );
    }
}
