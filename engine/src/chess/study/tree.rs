//! A study's moves, played out, each joined to the one before it.

use fourmen_rules::{Error, Game};
use fourmen_text::input::{PgnGame, Token};

use super::claim::Claim;
use crate::chess::report::misplayed;

/// The place of the start among the nodes, and that of the main line among the lines.
pub const ROOT: usize = 0;

/// Each finding names all the variations round it.
const DEEPEST: usize = 100;

/// In the order of the text.
pub struct Tree {
    pub nodes: Vec<Node>,
    pub lines: Vec<Line>,
    /// The first move that could not be played. The rest of its line is left out.
    pub error: Option<Error>,
}

/// A move and the position after it.
pub struct Node {
    pub parent: usize,
    pub line: usize,
    /// Without its history, which does not count in a study.
    pub game: Game,
    /// `None` for the start and for a null move.
    pub san: Option<String>,
    /// It is marked `?` or `??`.
    pub is_called_bad: bool,
    /// It is marked `<eg>`, as study databases mark the last move of a solution.
    pub is_end: bool,
    pub claims: Vec<Claim>,
}

/// The main line or a variation.
#[derive(Default)]
pub struct Line {
    pub nodes: Vec<usize>,
    /// It is the main line, or marked `<main>` as study databases mark a second one.
    pub is_main: bool,
}

/// A line that is being read.
struct Cursor {
    line: usize,
    /// The node that its next move follows.
    at: usize,
    is_lost: bool,
}

impl Tree {
    pub fn new(pgn: &PgnGame, start: &Game) -> Result<Tree, Error> {
        let mut tree = Tree {
            nodes: vec![Node::new(ROOT, ROOT, start, None)],
            lines: vec![Line::default()],
            error: None,
        };
        tree.lines[ROOT].is_main = true;
        let mut outer = Vec::new();
        let mut cursor = Cursor {
            line: ROOT,
            at: ROOT,
            is_lost: false,
        };
        for (number, token) in pgn.tokens() {
            let last = tree.lines[cursor.line].nodes.last().copied();
            match token {
                Token::Open if outer.len() == DEEPEST => {
                    let fault =
                        format!("line {number}: variations are nested more than {DEEPEST} deep");
                    return Err(Error::Input(fault));
                }
                Token::Open => {
                    let inner = Cursor {
                        line: tree.lines.len(),
                        at: last.map_or(cursor.at, |last| tree.nodes[last].parent),
                        is_lost: cursor.is_lost,
                    };
                    tree.lines.push(Line::default());
                    outer.push(std::mem::replace(&mut cursor, inner));
                }
                Token::Close => cursor = outer.pop().unwrap_or(cursor),
                _ if cursor.is_lost => {}
                Token::Move(_) | Token::NullMove => match tree.play(&cursor, token) {
                    Ok(node) => cursor.at = node,
                    Err(error) => {
                        let game = &tree.nodes[cursor.at].game;
                        tree.error.get_or_insert(misplayed(*number, game, error));
                        cursor.is_lost = true;
                    }
                },
                _ => {
                    tree.lines[cursor.line].is_main |= has_mark(token, "<main>");
                    if let Some(node) = last.map(|last| &mut tree.nodes[last]) {
                        node.is_called_bad |= matches!(token, Token::Glyph(2 | 4));
                        node.is_end |= has_mark(token, "<eg>");
                        node.claims
                            .extend(Claim::of(token).filter(|it| !node.claims.contains(it)));
                    }
                }
            }
        }
        Ok(tree)
    }

    /// `2. Kb5`
    pub fn name(&self, node: usize) -> String {
        let Node { parent, san, .. } = &self.nodes[node];
        format!(
            "{} {}",
            self.nodes[*parent].game.label(),
            san.as_deref().unwrap_or("--")
        )
    }

    /// Whether the node has the first move of a variation.
    pub fn branches(&self, node: usize) -> bool {
        let line = self.nodes[node].line;
        line != ROOT && self.lines[line].nodes[0] == node
    }

    /// The first move of each variation on the way to the node, the outermost first.
    pub fn way_to(&self, node: usize) -> Vec<String> {
        let first_move = |node: usize| {
            let line = self.nodes[node].line;
            (line != ROOT).then(|| self.lines[line].nodes[0])
        };
        let way = std::iter::successors(first_move(node), |&first| {
            first_move(self.nodes[first].parent)
        });
        let mut way = Vec::from_iter(way.map(|first| self.name(first)));
        way.reverse();
        way
    }

    fn play(
        &mut self,
        cursor: &Cursor,
        token: &Token,
    ) -> Result<usize, Box<dyn std::error::Error>> {
        let mut game = self.nodes[cursor.at].game.clone();
        let san = if let Token::Move(text) = token {
            Some(self.nodes[cursor.at].game.position().san(game.play(text)?))
        } else {
            game = game.passed().ok_or("a side in check cannot pass")?;
            None
        };
        self.lines[cursor.line].nodes.push(self.nodes.len());
        self.nodes
            .push(Node::new(cursor.at, cursor.line, &game, san));
        Ok(self.nodes.len() - 1)
    }
}

impl Node {
    fn new(parent: usize, line: usize, game: &Game, san: Option<String>) -> Node {
        Node {
            parent,
            line,
            game: Game::new(*game.position(), game.counters()),
            san,
            is_called_bad: false,
            is_end: false,
            claims: Vec::new(),
        }
    }
}

/// Older databases write it without its brackets, as a comment of its own.
fn has_mark(token: &Token, mark: &str) -> bool {
    matches!(token, Token::Comment(text)
        if text.to_lowercase().contains(mark) || text == mark.trim_matches(['<', '>']))
}
