//! The page's WebAssembly module: a JSON request in, JSON messages out.
//!
//! The caller writes a request to the address that [`request_buffer`] returns and calls
//! [`answer_request`] with two callbacks. Rust owns every buffer and the module imports nothing, so
//! there is no unsafe block and no generated binding. `page/solver/instance.ts` is the caller.

mod answer;
mod catalogue;
mod drills;
mod explore;
mod line;
mod protocol;
mod review;
mod solve;
#[cfg(test)]
mod tests;

use std::cell::RefCell;

use explore::Explorer;
use fourmen_engine::chess::{FiftyMoves, lend_clock};
use line::Played;
use protocol::{Callback, Message, Reply, Request};

thread_local! {
    static REQUEST: RefCell<Vec<u8>> = RefCell::default();
    static EXPLORER: RefCell<Option<Explorer>> = RefCell::default();
}

/// Makes room for a request of `length` bytes, and returns where to write it.
#[expect(
    unsafe_code,
    reason = "an export needs a fixed name, and no other symbol has this one"
)]
#[unsafe(no_mangle)]
pub extern "C" fn request_buffer(length: usize) -> *mut u8 {
    REQUEST.with_borrow_mut(|request| {
        request.resize(length, 0);
        request.as_mut_ptr()
    })
}

/// Runs the request in the buffer. `send` is lent each message: any notes, then the last word.
/// `millis` reads a clock.
#[expect(
    unsafe_code,
    reason = "an export needs a fixed name, and no other symbol has this one"
)]
#[unsafe(no_mangle)]
pub extern "C" fn answer_request(
    send: extern "C" fn(address: *const u8, length: usize),
    millis: extern "C" fn() -> f64,
) {
    lend_clock(move || (millis() * 1000.0) as u64);
    let callback = Callback(send);
    // Without this a panic is a bare trap, and the page could not say what went wrong.
    std::panic::set_hook(Box::new(move |panic| {
        callback.send(&Message::Panic(panic.to_string()))
    }));
    callback.send(&match answer(&REQUEST.take(), callback) {
        Ok(answer) => Message::Answer(answer),
        Err(error) => Message::Refusal(error.to_string()),
    });
}

fn answer(request: &[u8], callback: Callback) -> Reply {
    let explore = |ask: &dyn Fn(&mut Explorer) -> Reply| {
        EXPLORER.with_borrow_mut(|kept| ask(kept.get_or_insert_with(|| Explorer::new(callback))))
    };
    let mut stream = serde_json::Deserializer::from_slice(request).into_iter();
    let first = stream.next().ok_or("the request is empty")??;
    let file = &request[stream.byte_offset()..];
    match first {
        Request::Catalogue => catalogue::catalogue(),
        Request::Read(line) => Ok(Played::new(&line, FiftyMoves::default())?.setup()),
        Request::Position { by, line, effort } => {
            explore(&|explorer| explorer.position(by, &line, effort))
        }
        Request::Why(line) => explore(&|explorer| explorer.why(&line)),
        Request::Drills { name } => drills::read(&name, file),
        Request::Games { name } => review::games(&name, file),
        Request::Review { name, game } => {
            explore(&|explorer| review::review(&explorer.engine, &name, file, game))
        }
        Request::Overview { by, ending } => explore(&|explorer| explorer.overview(by, &ending)),
        Request::Heat { fen, square } => explore(&|explorer| explorer.heat(&fen, &square)),
        Request::Size(ending) => solve::size(&ending),
        Request::Engine {
            ending,
            rule_plies,
            segments,
            audit,
        } => solve::by_engine(&ending, rule_plies, segments, audit, callback),
        Request::Reference { ending, wrong_rule } => {
            solve::by_reference(&ending, wrong_rule.as_deref(), callback)
        }
        Request::Chomp { rows } => solve::chomp(&rows),
    }
}
