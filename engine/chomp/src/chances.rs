//! Winning chances when a bite may slip.

use num_bigint::BigUint;
use num_rational::Ratio;
use num_traits::Zero;

use super::frame::Frame;
use super::general::{Move, Table};
use super::{Cell, Error, Game, Options, Position, Probability};

/// The exact chances of a stochastic game under best play, from [`Game::chances`].
///
/// ```
/// use fourmen_engine::chomp::{Game, Options, Rules};
///
/// let game = Game::new("2x2".parse()?, Rules::default().slip("1/4".parse()?))?;
/// let chances = game.chances(&Options::default())?;
/// assert_eq!(chances.win_probability(game.start())?.to_string(), "5/6");
/// # Ok::<(), fourmen_engine::chomp::Error>(())
/// ```
#[derive(Debug)]
pub struct Chances {
    /// Numerators over `certain`, so that solving never has to reduce a fraction.
    table: Table<BigUint>,
    certain: BigUint,
    always_slips: bool,
}

impl Chances {
    pub(super) fn new(game: &Game, slip: &Probability, options: &Options) -> Result<Self, Error> {
        let (slips, outcomes) = (slip.0.numer(), slip.0.denom());
        let frame = Frame::new(game, options)?;
        let bites = frame.bite_count(frame.shape.rows());
        let bits =
            u128::from(bites) * u128::from(outcomes.bits() + u64::from(bites.max(1).ilog2()));
        let table = Table::reserve(
            game,
            frame,
            bits / 8 + 2 * size_of::<BigUint>() as u128,
            options,
        )?;

        // A position with n safe bites divides by `outcomes` × n, and n falls with every bite,
        // so this product is a common denominator.
        let certain: BigUint = (1..=bites).map(|count| outcomes * count).product();
        let holds = outcomes - slips;
        let table = table.fill(options, |moves: &[Move<BigUint>]| {
            let replies = moves.iter().map(|option| option.leaves);
            match replies.clone().min() {
                None if game.rules.misere => certain.clone(),
                None => BigUint::zero(),
                Some(least) => {
                    let losing = least * &holds * moves.len() + replies.sum::<BigUint>() * slips;
                    &certain - losing / (outcomes * moves.len())
                }
            }
        })?;
        Ok(Self {
            table,
            certain,
            always_slips: holds.is_zero(),
        })
    }

    /// The chance that the player to move wins `position`.
    pub fn win_probability(&self, position: &Position) -> Result<Probability, Error> {
        Ok(self.reduced(self.table.value(position)?))
    }

    /// The bites, in ascending order, that leave the opponent the least chance. If every bite
    /// slips, the choice is idle and all are best.
    pub fn best_bites(&self, position: &Position) -> Result<Vec<Cell>, Error> {
        let mut least = &self.certain;
        let frame = &self.table.frame;
        frame.for_each_bite(&frame.lines(position)?, |_, rest| {
            least = least.min(self.table.at(rest));
        });
        self.table
            .bites_to(position, |left| self.always_slips || left == least)
    }

    /// The fingerprint of all the chances, in hex.
    pub fn fingerprint(&self) -> String {
        self.table.fingerprint(|_, numerator, bytes| {
            bytes.extend(format!("{}\n", self.reduced(numerator)).bytes());
        })
    }

    fn reduced(&self, numerator: &BigUint) -> Probability {
        Probability(Ratio::new(numerator.clone(), self.certain.clone()))
    }
}
