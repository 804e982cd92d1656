//! The answer to `go`. Every value is looked up or proved, and none is guessed.

use anyhow::{Context, Result, ensure};
use fourmen_console::oracle::{Limits, Oracle};
use fourmen_engine::chess::{
    Allowance, Dtz, Extent, Game, Move, Outlook, Ranking, Source, Value, Wdl,
};

use super::note;
use super::options::Settings;
use super::request::Request;

const LIMITS: Limits = Limits {
    time: "for the move",
    memory: "with Hash",
};

/// The score of a win whose mate is not known, less its distance to zeroing. GUIs read such
/// scores as wins from a tablebase.
const WON_CENTIPAWNS: i32 = 20_000;

pub struct Answer {
    pub infos: Vec<String>,
    pub best_move: String,
}

impl Answer {
    /// What cannot be known gets the null move, not a guess.
    pub fn none(reason: impl std::fmt::Display) -> Answer {
        Answer {
            infos: vec![note(reason)],
            best_move: "0000".into(),
        }
    }
}

/// `draft` is given the best moves as soon as they are known, without the play that follows them.
pub fn answer(
    game: Option<&Game>,
    request: &Request,
    (oracle, allowance): (&Oracle, &Allowance),
    draft: &dyn Fn(Answer),
) -> Answer {
    let mut notes = Vec::new();
    let game = game.context("no position is set");
    game.and_then(|game| choose(game, request, (oracle, allowance), &mut notes, draft))
        .unwrap_or_else(|error| {
            let mut answer = Answer::none(error);
            answer.infos.splice(..0, notes);
            answer
        })
}

fn choose(
    game: &Game,
    request: &Request,
    (oracle, allowance): (&Oracle, &Allowance),
    notes: &mut Vec<String>,
    draft: &dyn Fn(Answer),
) -> Result<Answer> {
    let settings = &request.settings;
    let fifty = settings.fifty().unclaimed(game);
    let rank = |extent| oracle.with(|it| it.rank_within(game, fifty, &allowance.extent(extent)));
    let mut ranking = rank(Extent::Play)?;
    let allowed = request.allowed(game.position(), notes)?;
    let is_unknown = ranking.value.category().is_none();
    if is_unknown {
        notes.push(note(oracle.unknown(&ranking, &LIMITS)?));
    }
    notes.extend(oracle.lack_of_progress(&ranking).map(note));
    let wants_others = settings.lines_wanted > 1 || allowed.len() < ranking.moves.len();
    if ranking.value.source == Source::Proof && wants_others && !is_unknown {
        ranking = rank(Extent::AllMoves)?;
    }
    let moves = ranking.moves.iter().filter(|it| allowed.contains(&it.mv));
    let moves = moves
        .take_while(|it| it.worth.is_of_use())
        .take(settings.lines_wanted);
    let mut lines = Vec::from_iter(moves.map(|it| (vec![it.mv], it.worth)));
    ensure!(
        !lines.is_empty() || allowed.is_empty(),
        "no move is proved to be safe"
    );
    draft(report(&ranking, &lines, notes, settings));
    for (line, worth) in &mut lines {
        // A move that does not decide the game stands alone. So does a proved one: its line would take long.
        if matches!(worth.category(), Some(Wdl::Win | Wdl::Loss)) && worth.source != Source::Proof {
            let mut after = game.clone();
            after.play_move(line[0])?;
            let rest = oracle.with(|it| it.best_line_within(&after, fifty, &Allowance::none()))?;
            line.extend(rest.iter().map(|step| step.mv));
        }
    }
    Ok(report(&ranking, &lines, notes, settings))
}

fn report(
    ranking: &Ranking,
    lines: &[(Vec<Move>, Outlook)],
    notes: &[String],
    settings: &Settings,
) -> Answer {
    let written = |line: &[Move]| {
        let mut position = ranking.position;
        Vec::from_iter(line.iter().map(|&mv| {
            let before = position;
            position = before.play(mv);
            match settings.is_chess960 {
                true => before.chess960_uci(mv),
                false => mv.to_string(),
            }
        }))
    };
    let scored = |worth: &Outlook| {
        let chances = match worth.result().filter(|_| settings.shows_wdl) {
            Some(Wdl::Win) => " wdl 1000 0 0",
            Some(Wdl::Loss) => " wdl 0 0 1000",
            Some(_) => " wdl 0 1000 0",
            None => "",
        };
        score(worth) + chances
    };
    // Some GUIs show a set of lines only if they all have one depth.
    let depth = lines.iter().map(|(line, _)| line.len()).max().unwrap_or(0);
    let mut infos = notes.to_vec();
    for (rank, (line, worth)) in (1..).zip(lines) {
        let (score, line) = (scored(worth), written(line).join(" "));
        infos.push(format!(
            "info depth {depth} multipv {rank} score {score} pv {line}"
        ));
    }
    if lines.is_empty() {
        infos.push(format!("info depth 0 score {}", scored(&ranking.value)));
    }
    let best_move = (lines.first()).map_or("(none)".into(), |it| written(&it.0[..1]).concat());
    Answer { infos, best_move }
}

/// A mate is claimed only where it is known to come in time.
fn score(worth: &Outlook) -> String {
    let (mate, dtz) = (
        worth.sure_mate().and_then(Value::mate_score),
        worth.dtz.or(worth.rounded_dtz()).map_or(0, Dtz::signed),
    );
    match (mate, worth.result()) {
        (Some(moves), _) => format!("mate {moves}"),
        (_, Some(Wdl::Win)) => format!("cp {}", WON_CENTIPAWNS - dtz),
        (_, Some(Wdl::Loss)) => format!("cp {}", -WON_CENTIPAWNS - dtz),
        (_, Some(_)) => "cp 0".to_owned(),
        _ if worth.at_most == Wdl::Win => "cp 0 lowerbound".to_owned(),
        _ => "cp 0 upperbound".to_owned(),
    }
}
