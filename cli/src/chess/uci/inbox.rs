//! The commands of a GUI. They are read on a thread of their own, so that `isready` and `stop` are
//! heard while a table is being solved.

use std::collections::VecDeque;
use std::io::{Read, Write};
use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, TryRecvError};
use std::time::{Duration, Instant};
use std::{panic, thread};

use anyhow::Result;
use fourmen_engine::chess::Allowance;
use fourmen_engine::chess::input::{InputError, Lines};

const NAMES: [&str; 11] = [
    "uci",
    "debug",
    "isready",
    "setoption",
    "register",
    "ucinewgame",
    "position",
    "go",
    "stop",
    "ponderhit",
    "quit",
];
/// The commands that may wait in line.
const QUEUE: usize = 256;
/// How often they are looked at during a search. A plain look-up is over before the first look.
const TICK: Duration = Duration::from_millis(25);
/// How long a search may go on after `stop`, since a move is worth more than a prompt null move.
const GRACE: Duration = Duration::from_millis(400);

pub struct Command {
    pub name: String,
    pub arguments: String,
}

/// A command, or why its line was not read.
type Message = Result<Command, InputError>;

pub struct Inbox {
    /// It closes at `quit` and at the end of the input; an error is a failure to read.
    arriving: Receiver<Result<Message, InputError>>,
    waiting: VecDeque<Result<Message, InputError>>,
}

impl Command {
    /// The protocol has unknown words before a command skipped.
    fn parse(line: &str) -> Command {
        let mut words = line.split_whitespace();
        let name = words.find(|word| NAMES.contains(word));
        // The arguments are cut from the line, because a path may have any spaces in it.
        let end = name.map_or(line.len(), |name| {
            name.as_ptr().addr() - line.as_ptr().addr() + name.len()
        });
        Command {
            name: name
                .or(line.split_whitespace().next())
                .unwrap_or_default()
                .into(),
            arguments: line[end..].trim().into(),
        }
    }
}

impl Inbox {
    pub fn open(mut lines: Lines<impl Read + Send + 'static>) -> Result<Inbox> {
        let (sender, arriving) = mpsc::sync_channel(QUEUE);
        thread::Builder::new().spawn(move || {
            while let Some(line) = lines.next_line().transpose() {
                let message = line.map(|line| line.text.map(|text| Command::parse(&text)));
                let has_failed = message.is_err();
                if is_named(&message, "quit") || sender.send(message).is_err() || has_failed {
                    break;
                }
            }
        })?;
        let waiting = VecDeque::new();
        Ok(Inbox { arriving, waiting })
    }

    pub fn next(&mut self) -> Result<Option<Message>> {
        let message = self
            .waiting
            .pop_front()
            .or_else(|| self.arriving.recv().ok());
        Ok(message.transpose()?)
    }

    /// Runs a search and meanwhile answers `isready`. The search may hand in a draft of its answer, which
    /// will do once the `time` is up. After `stop` it may give up waiting even for that, and then the
    /// search goes on, so that the next one finds its table. A proof ends when the search's flag is raised.
    pub fn attend_while<T: Send + 'static>(
        &mut self,
        search: impl FnOnce(&dyn Fn(T), Arc<AtomicBool>) -> T + Send + 'static,
        time: Option<Duration>,
        out: &mut impl Write,
    ) -> Result<Option<T>> {
        let ((sender, answer), (drafts, drafted)) = (mpsc::channel(), mpsc::channel());
        let (stop, mut was_live) = (Arc::<AtomicBool>::default(), false);
        let flag = stop.clone();
        let work = move || drop(sender.send(search(&|draft| drop(drafts.send(draft)), flag)));
        let (worker, start, mut stopped) =
            (thread::Builder::new().spawn(work)?, Instant::now(), None);
        loop {
            match answer.recv_timeout(TICK) {
                Ok(answer) => return Ok(Some(answer)),
                Err(RecvTimeoutError::Disconnected) => {
                    panic::resume_unwind(worker.join().expect_err("only a panic sends no answer"))
                }
                Err(RecvTimeoutError::Timeout) => {}
            }
            let is_script = self.collect();
            while let Some(place) = self.find_before_next_search("isready") {
                self.waiting.remove(place);
                writeln!(out, "readyok")?;
            }
            let is_stopped = self.find_before_next_search("stop").is_some();
            // A GUI that has gone, or has what it waited for, has no use for a proof.
            let is_over = match is_script {
                true => was_live || start.elapsed() > Allowance::USUAL_TIME && time.is_none(),
                false => is_stopped || self.find_before_next_search("ponderhit").is_some(),
            };
            stop.fetch_or(is_over, Relaxed);
            was_live |= !is_script && start.elapsed() > GRACE;
            if is_script {
                continue;
            } else if is_stopped && stopped.get_or_insert_with(Instant::now).elapsed() > GRACE {
                return Ok(drafted.try_recv().ok());
            } else if time.is_some_and(|time| start.elapsed() + TICK > time)
                && let Ok(draft) = drafted.try_recv()
            {
                return Ok(Some(draft));
            }
        }
    }

    /// Takes in what has arrived, and says whether it comes from a script. That has said all it had
    /// to without waiting, so it wants its answers whole, however long they take.
    fn collect(&mut self) -> bool {
        while self.waiting.len() < QUEUE {
            match self.arriving.try_recv() {
                Ok(message) => self.waiting.push_back(message),
                Err(end) => return end == TryRecvError::Disconnected,
            }
        }
        true
    }

    fn find_before_next_search(&self, name: &str) -> Option<usize> {
        let mut before = self.waiting.iter().take_while(|it| !is_named(it, "go"));
        before.position(|it| is_named(it, name))
    }
}

fn is_named(message: &Result<Message, InputError>, name: &str) -> bool {
    matches!(message, Ok(Ok(command)) if command.name == name)
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The fuzzer's seeds are replayed through here, and pass unless something panics.
    #[test]
    #[should_panic(expected = "planted")]
    fn a_panic_in_the_search_is_not_taken_for_an_error() {
        let mut inbox = Inbox::open(Lines::new("test", &b""[..], 9, None)).unwrap();
        let _ = inbox.attend_while::<()>(|_, _| panic!("planted"), None, &mut Vec::new());
    }

    #[test]
    fn a_draft_is_the_answer_once_the_time_is_up() {
        let ((commands, _gui), (_unfinished, finish)) =
            (std::io::pipe().unwrap(), mpsc::channel::<()>());
        let mut inbox = Inbox::open(Lines::new("test", commands, 9, None)).unwrap();
        let search = move |draft: &dyn Fn(&'static str), _| {
            draft("the move");
            let _ = finish.recv_timeout(Duration::from_secs(20));
            "the move and its line"
        };
        let answer = inbox.attend_while(search, Some(Duration::ZERO), &mut Vec::new());
        assert_eq!(answer.unwrap(), Some("the move"));
    }
}
