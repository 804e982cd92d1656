//! `fourmen-judge probe`: a FEN in, a value out.

mod prober;
mod slips;
mod tally;
mod verdict;

use anyhow::{Result, ensure};
use fourmen_console::endings::endings;
use fourmen_console::lookup::{Lookup, USUAL_MEN};
use fourmen_console::terminal;
use fourmen_engine::chess::{Board, Generate, Material, Metric, Position, Rule, TableKey};

use self::prober::Prober;
use self::tally::Tally;
use self::verdict::{Verdict, Verdicts};
use crate::diagnosis::Diagnosis;
use crate::positions::{self, Kind};
use crate::program::{Fault, Program};
use crate::report::{self, Output};
use crate::truth::{Terms, Truth};

/// Questions that are sent before their answers are read.
const BATCH: usize = 256;
/// Fewer answers than this could fit a mistake by chance, so more are asked for.
const LEAST_EVIDENCE: usize = 300;
/// Every position of every ending would take a program hours.
const SAMPLE_OF_MANY: u32 = 1000;

/// Ask a program for the values of positions, one FEN a line
///
/// The program is started once. It answers each FEN with a line, and flushes it: `draw`, `win N` or
/// `loss N`, in plies, for the side to move. A checkmate is `loss 0`. With `--metric wdl` there is no N.
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  fourmen-judge probe --ending KRvK -- ./prober
  fourmen-judge probe --ending KRvKP --sample 5000 --junit judge.xml -- python3 glue.py
  fourmen-judge probe --ending KPvKP --board 4x8 --metric dtz --json -- ./prober --dtz
  fourmen-judge probe --men 4 -- ./prober")]
#[command(group = clap::ArgGroup::new("sampled").multiple(true))]
pub struct Args {
    /// The men, White's first: KRK, KQvKR, or a class number from 0 to 13; or a list, as in KRK,KQvKR
    #[arg(
        long,
        value_name = "MATERIAL",
        value_delimiter = ',',
        required_unless_present = "men"
    )]
    ending: Vec<Material>,
    /// Every ending of up to N men
    #[arg(long, value_name = "N", group = "sampled")]
    men: Option<usize>,
    /// Files x ranks, each 3 to 8
    #[arg(long, value_name = "WxH", default_value = "8x8")]
    board: Board,
    /// What the answers say
    #[arg(long, value_enum, default_value_t = MetricName::Dtm, ignore_case = true)]
    metric: MetricName,
    /// Ask about N positions of each ending, the hard kinds among them [default: every position, or with
    /// --men 1000]
    #[arg(long, value_name = "N", group = "sampled", value_parser = clap::value_parser!(u32).range(1..))]
    sample: Option<u32>,
    /// Which sample
    #[arg(long, value_name = "N", default_value_t = 0, requires = "sampled")]
    seed: u64,
    /// With --metric wdl: a win or loss that the fifty-move rule spoils is a draw
    #[arg(long)]
    fifty: bool,
    /// With --metric dtz: let a distance be one ply short, as Syzygy rounds it
    #[arg(long)]
    lenient: bool,
    /// The length of the fifty-move rule, 2 to 250 [default: 100]
    #[arg(long, value_name = "PLIES")]
    rule_plies: Option<Rule>,
    #[command(flatten)]
    program: Program,
    #[command(flatten)]
    lookup: Lookup,
    #[command(flatten)]
    output: Output,
}

#[derive(Clone, Copy, PartialEq, clap::ValueEnum, serde::Serialize)]
#[serde(rename_all = "lowercase")]
enum MetricName {
    /// Plies to mate, with no fifty-move rule
    Dtm,
    /// Plies to a capture, pawn move or mate, under the rule
    Dtz,
    /// Only win, draw or loss
    Wdl,
}

type Question = (Kind, Position);

pub fn run(args: &Args) -> Result<bool> {
    let junit = args.output.claim_junit(&args.program)?;
    let oracle = args.lookup.oracle_that(Generate::UpTo(USUAL_MEN));
    let terms = args.terms()?;
    let truth = |material| {
        Truth::new(
            &oracle,
            TableKey::new(material, args.board, terms.metric),
            terms,
        )
    };
    let truths =
        Result::<Vec<_>>::from_iter(endings(&args.ending, args.men)?.into_iter().map(truth))?;
    // The program is not started for a job that is refused.
    for truth in truths
        .iter()
        .skip(1)
        .filter(|it| it.ending.material.men() >= USUAL_MEN)
    {
        truth.table()?;
    }
    let (mut prober, mut verdicts) = (None, Vec::new());
    for &truth in &truths {
        let Some(verdict) = judge(args, truth, &mut prober)? else {
            continue;
        };
        args.output.tell(&verdict.page(truths.len() > 1))?;
        verdicts.push(verdict);
        if verdicts.len() == 2 && truths.len() > 2 && verdicts.iter().all(Verdict::got_no_answer) {
            terminal::error("the program has answered nothing, so the other endings are not asked");
            break;
        }
    }
    ensure!(
        !verdicts.is_empty(),
        "{} has no legal position",
        truths[0].ending
    );
    let all = Verdicts::new(&verdicts);
    let cases = Vec::from_iter(verdicts.iter().flat_map(Verdict::cases));
    if args.ending.len() == 1 && args.men.is_none() {
        args.output.finish(&verdicts[0], "probe", &cases, junit)?;
    } else {
        args.output.tell(&all.page())?;
        args.output.finish(&all, "probe", &cases, junit)?;
    }
    Ok(all.passed)
}

/// `None` if the ending has no legal position. A program that has had to be stopped is started again.
fn judge(args: &Args, truth: Truth, prober: &mut Option<Prober>) -> Result<Option<Verdict>> {
    // The table stays while it is held.
    let _table = truth.table()?;
    let sample = (args.sample())
        .map(|size| positions::sample(truth, size as usize, args.seed, Kind::HARD))
        .transpose()?;
    let running = prober.take().filter(|it| !it.has_failed);
    let prober = prober.insert(match running {
        Some(running) => running,
        None => Prober::new(args.program.dialogue()?, truth.terms),
    });
    let mut tally = Tally::new(truth.terms, args.lenient);
    let fault = match sample {
        Some(sample) => ask_sample(truth, prober, &mut tally, sample)?,
        None => {
            let mut all = positions::all(truth.ending)?.map(|(at, it)| (at, (Kind::Other, it)));
            ask(
                truth,
                prober,
                &mut tally,
                &mut all,
                truth.ending.positions(),
            )?
        }
    };
    fault.iter().for_each(report::complain);
    let diagnosis = match fault.is_none() && tally.total().wrong > 0 {
        true => Some(terminal::while_busy("looking for the cause", || {
            diagnose(truth, prober, tally.clone())
        })?),
        false => None,
    };
    let is_asked = tally.total().asked > 0;
    Ok(is_asked.then(|| Verdict::new(args, truth.ending.material, tally, fault, diagnosis)))
}

impl Args {
    fn sample(&self) -> Option<u32> {
        self.sample.or(self.men.map(|_| SAMPLE_OF_MANY))
    }

    fn terms(&self) -> Result<Terms> {
        let metric = self.metric;
        ensure!(
            !self.fifty || metric == MetricName::Wdl,
            "--fifty needs --metric wdl"
        );
        ensure!(
            !self.lenient || metric == MetricName::Dtz,
            "--lenient needs --metric dtz"
        );
        ensure!(
            self.rule_plies.is_none() || metric == MetricName::Dtz || self.fifty,
            "--rule-plies needs --metric dtz, or --metric wdl --fifty"
        );
        // The table of distances to zeroing has the results with the rule and without it.
        let zeroing = Metric::Dtz(self.rule_plies.unwrap_or_default());
        Ok(Terms {
            metric: if metric == MetricName::Dtm {
                Metric::Dtm
            } else {
                zeroing
            },
            has_distance: metric != MetricName::Wdl,
            obeys_rule: self.fifty,
        })
    }
}

fn ask_sample(
    truth: Truth,
    prober: &mut Prober,
    tally: &mut Tally,
    sample: Vec<Question>,
) -> Result<Option<Fault>> {
    let end = sample.len() as u64;
    ask(truth, prober, tally, &mut (0..).zip(sample), end)
}

/// Puts the questions, each with its place on the way to `end`, until the program fails to answer.
fn ask(
    truth: Truth,
    prober: &mut Prober,
    tally: &mut Tally,
    questions: &mut dyn Iterator<Item = (u64, Question)>,
    end: u64,
) -> Result<Option<Fault>> {
    let bar = terminal::progress("asking [{bar:40}] {percent}%, {eta} left");
    bar.set_length(end);
    // The first goes alone: many at once would fill a buffer, and hide that there is one.
    for size in [1].into_iter().chain(std::iter::repeat(BATCH)) {
        let batch = Vec::from_iter(questions.take(size));
        let Some(&(place, _)) = batch.last() else {
            break;
        };
        let fens = Vec::from_iter(batch.iter().map(|(_, (_, position))| position.to_string()));
        prober.send(&fens);
        for (&(_, (kind, position)), fen) in batch.iter().zip(&fens) {
            let value = truth.value(&position)?;
            match prober.receive(fen) {
                Ok(claim) => tally.add(kind, position, value, claim),
                Err(fault) => {
                    tally.add_unanswered(kind);
                    return Ok(Some(fault));
                }
            }
        }
        bar.set_position(place);
    }
    Ok(None)
}

fn diagnose(truth: Truth, prober: &mut Prober, mut evidence: Tally) -> Result<Diagnosis> {
    if evidence.total().asked < LEAST_EVIDENCE as u64 {
        let more = positions::sample(truth, LEAST_EVIDENCE, 0, Kind::HARD)?;
        ask_sample(truth, prober, &mut evidence, more)?;
    }
    if let Some(slips) = slips::find(truth, &evidence)? {
        return Ok(Diagnosis::of_slips(slips));
    }
    let wrong = Vec::from_iter(evidence.shallowest().iter().map(|it| it.position));
    let others = Vec::from_iter(evidence.kept().map(|it| it.position));
    Diagnosis::by_asking(truth, &mut |fen| prober.ask(fen), &wrong, &others)
}

impl std::fmt::Display for MetricName {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        serde::Serialize::serialize(self, f)
    }
}
