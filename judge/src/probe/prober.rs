//! The program's side of the `probe` protocol.

use std::time::Instant;

use fourmen_console::words::quote;

use crate::claim::Claim;
use crate::program::{Dialogue, Fault};
use crate::truth::Terms;

pub struct Prober {
    dialogue: Dialogue,
    has_distance: bool,
    pub has_failed: bool,
}

impl Prober {
    pub fn new(dialogue: Dialogue, terms: Terms) -> Prober {
        Prober {
            dialogue,
            has_distance: terms.has_distance,
            has_failed: false,
        }
    }

    pub fn send(&self, fens: &[String]) {
        self.dialogue.say(fens.join("\n") + "\n");
    }

    /// The answer to `fen`, the oldest open question. After a line that is no answer, none could be
    /// matched with its question, so the program is stopped.
    pub fn receive(&mut self, fen: &str) -> Result<Claim, Fault> {
        let line = self.dialogue.hear(Instant::now());
        let claim = line.and_then(|line| {
            Claim::read(&line, self.has_distance).ok_or_else(|| {
                let forms = match self.has_distance {
                    true => "`draw`, `win N` or `loss N`",
                    false => "`draw`, `win` or `loss`",
                };
                self.dialogue.fault(format!(
                    "{} is not {forms}; anything else belongs on standard error",
                    quote(&line)
                ))
            })
        });
        self.has_failed |= claim.is_err();
        claim.map_err(|fault| Fault(format!("asked about {fen}: {fault}")))
    }

    /// One more question, which the program need not be able to answer.
    pub fn ask(&mut self, fen: &str) -> Option<Claim> {
        if self.has_failed {
            return None;
        }
        self.send(&[fen.to_owned()]);
        self.receive(fen).ok()
    }
}
