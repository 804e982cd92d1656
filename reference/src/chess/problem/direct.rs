//! Directmates: the attacker mates against any defence.

use super::node::Node;
use crate::chess::Error;

/// Every first move by which the side to move forces mate in at most `moves` of its own, each with
/// the least number that will do. Both numbers count the first move.
pub fn keys(fen: &str, moves: u32) -> Result<Vec<(String, u32)>, Error> {
    Ok(keys_of(&Node::parse(fen)?, moves))
}

/// With the defender to move: every legal defence, each with all the replies that force mate in at
/// most `moves`, the reply included. A defence that refutes has none.
pub fn play(fen: &str, moves: u32) -> Result<Vec<(String, Vec<String>)>, Error> {
    let mut variations = Vec::new();
    for (defence, after) in Node::parse(fen)?.moves() {
        let replies = keys_of(&after, moves).into_iter().map(|(reply, _)| reply);
        variations.push((defence.to_string(), replies.collect()));
    }
    variations.sort();
    Ok(variations)
}

fn keys_of(attacker: &Node, moves: u32) -> Vec<(String, u32)> {
    let mut keys = Vec::new();
    for (key, after) in attacker.moves() {
        if let Some(more) = (0..moves).find(|&more| is_mated_within(&after, more)) {
            keys.push((key.to_string(), 1 + more));
        }
    }
    keys.sort();
    keys
}

/// Whether the side to move is mated now, or after at most `moves` more by the attacker.
fn is_mated_within(defender: &Node, moves: u32) -> bool {
    if moves == 0 {
        return defender.is_checkmate();
    }
    let mut defences = defender.moves().peekable();
    // Every defence fails in a stalemate too, as there is none.
    if defences.peek().is_none() {
        return defender.is_checkmate();
    }
    defences.all(|(_, attacker)| {
        (attacker.moves()).any(|(_, after)| is_mated_within(&after, moves - 1))
    })
}
