//! The result of a position in one game, from Syzygy's files.

use fourmen_rules::{Error, Metric, Plies, Position, Rule, TableKey, Value, Wdl};

use super::inquiry::{FiftyMoves, Inquiry, if_available};
use super::outlook::{Basis, Outlook, Source};
use crate::chess::tablebase::Generate;
use crate::chess::tablebase::syzygy::{RULE, Span};

impl Inquiry<'_> {
    /// For a position that the files have. No large table is solved for what they can tell.
    pub fn with_syzygy(&self, position: &Position, clock: u32) -> Result<Outlook, Error> {
        let (tablebase, rule) = (self.tablebase, self.fifty.rule());
        let is_kept = |metric| tablebase.keeps_table(TableKey::of(position, metric));
        let (is_quick, has_mates) = (
            tablebase.is_quick(position.material()),
            is_kept(Metric::Dtm),
        );
        let has_zeroings = rule.is_some_and(|it| is_kept(Metric::Dtz(it)));
        let own = || {
            let outlook = if_available(self.without_large_solves().in_tables(position, clock))?;
            Ok::<_, Error>(outlook.ok().filter(|it| it.category().is_some()))
        };
        if (has_mates || has_zeroings || is_quick && rule.is_none())
            && let Some(outlook) = own()?
        {
            return Ok(outlook);
        }
        let wants_mate = self.mates.is_some() && (is_quick || has_mates);
        match self.in_syzygy(position, clock, wants_mate) {
            Ok(it) if it.dtz.is_none() && self.is_measuring() => {
                match self.in_tables(position, clock) {
                    Err(Error::TooManyMen(_)) => Err(Error::MissingTable(TableKey::of(
                        position,
                        Metric::Dtz(RULE),
                    ))),
                    outcome => outcome,
                }
            }
            Ok(it) if it.category().is_none() && is_quick => Ok(own()?.unwrap_or(it)),
            Err(lack) if lack.wants_table() => match self.in_tables(position, clock) {
                Err(error) if error.wants_table() => Err(lack),
                outcome => outcome,
            },
            outcome => outcome,
        }
    }

    fn is_measuring(&self) -> bool {
        matches!(self.fifty, FiftyMoves::Measure(_))
    }

    fn in_syzygy(
        &self,
        position: &Position,
        clock: u32,
        wants_mate: bool,
    ) -> Result<Outlook, Error> {
        let mut span = self.tablebase.syzygy_span(position, self.is_measuring())?;
        let mut outlook = Outlook {
            source: Source::Syzygy,
            rule: self.fifty.rule(),
            ..Outlook::of_mate(span.at(0))
        };
        // It is drawn, or mate.
        if span.most == 0 {
            return Ok(outlook.spanning(span));
        }
        let mates = span.wdl == Wdl::Win && span.least == 1 && position.has_mate_in_one();
        outlook.mate = mates.then_some(Value::Win(Plies(1)));
        (outlook.basis, span) = match outlook.mate {
            Some(mate) => (Basis::Mate, Span::exactly(mate)),
            None => (Basis::Zeroing, span),
        };
        let Some(rule) = outlook.rule else {
            return Ok(outlook.spanning(span));
        };
        let in_time = |mate| rule.allows_mate(clock, mate);
        let mate = wants_mate.then(|| self.read(position, Metric::Dtm, Generate::Never, in_time));
        let mate = mate.map(if_available).transpose()?.and_then(Result::ok);
        let mate = mate.or(outlook.mate.map(|it| (it, self.is_third_time(position))));
        (outlook.mate, outlook.basis) = (mate.map(|(mate, _)| mate), Basis::Zeroing);
        let settling = mate.filter(|&(mate, repeats)| repeats || in_time(mate));
        let (span, repeats) =
            self.in_this_game(position, span, (rule, clock), settling.is_none())?;
        outlook = outlook.spanning(span);
        let left = rule.plies_left(clock);
        let is_cursed = span.wdl != span.wdl.result();
        // Under a longer rule the distance may be less than the files', and under a shorter one more.
        let is_late = left == 0 || rule <= RULE && (is_cursed || u32::from(span.least) > left);
        let is_in_time = rule >= RULE && !is_cursed && u32::from(span.most) <= left;
        let result = outlook.at_least;
        if repeats || settling.is_some_and(|(_, repeats)| repeats) {
            outlook.basis = Basis::Repetition;
            outlook.claim();
        } else if settling.is_some() {
            outlook.basis = Basis::Mate;
        } else if is_late {
            outlook.claim();
        } else if !is_in_time {
            (outlook.at_least, outlook.at_most) =
                (result.min(result.claimed()), result.max(result.claimed()));
        }
        Ok(outlook)
    }

    /// The span with repetitions counted, and whether they draw. It is made exact if that is asked for,
    /// or `is_needed` for the result.
    fn in_this_game(
        &self,
        position: &Position,
        span: Span,
        (rule, clock): (Rule, u32),
        is_needed: bool,
    ) -> Result<(Span, bool), Error> {
        let (left, is_third_time) = (rule.plies_left(clock), self.is_third_time(position));
        // A repetition can only put the end off, so what comes too late without it stays so.
        let may_be_in_time = u32::from(span.least) <= left && !is_third_time;
        let may_repeat = may_be_in_time && self.may_meet_repeated(position, span)?;
        let decides = may_repeat || may_be_in_time && u32::from(span.most) > left;
        let unsure = Span {
            most: if may_repeat { u16::MAX } else { span.most },
            ..span
        };
        if !span.is_measured() || !(self.is_measuring() || is_needed && decides) {
            return Ok((unsure, is_third_time));
        }
        let search = self.tablebase.lookahead(position, self.is_measuring());
        let barred = if may_repeat {
            self.game.repeated_positions()
        } else {
            &[]
        };
        let settled = match self.is_measuring() || self.tablebase.is_quick(position.material()) {
            true => search.exactly(position, barred, left),
            false => search.against_clock(position, span, barred, left),
        };
        let (span, repeats) = if_available(settled)?.unwrap_or((unsure, false));
        Ok((span, repeats || is_third_time))
    }

    /// Best play brings the zeroing nearer with every ply, so it meets no position that is as far from that.
    fn may_meet_repeated(&self, position: &Position, span: Span) -> Result<bool, Error> {
        let winner = |it: &Position, span: Span| span.at(0).winner(it.turn());
        for repeated in self.game.repeated_positions() {
            if repeated != position && repeated.stage() == position.stage() {
                let other = self.tablebase.syzygy_span(repeated, self.is_measuring())?;
                if winner(repeated, other) == winner(position, span) && other.least < span.most {
                    return Ok(true);
                }
            }
        }
        Ok(false)
    }
}
