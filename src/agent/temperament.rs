//! The seeded traits by which one built-in agent differs from the next.

use rand::RngExt;
use rand_pcg::Pcg64Mcg;

use super::ImpostorStyle;

/// How one player differs from the average. Each trait is from -1 to 1 at the default spread.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Temperament {
    /// Votes on less, and kills at more risk.
    pub boldness: f64,
    /// Puts tasks first.
    pub diligence: f64,
    /// Seeks company, and stands by a partner.
    pub loyalty: f64,
    /// Likes cameras, the admin table and empty rooms.
    pub curiosity: f64,
    /// `None` for the crew, and for the impostors of a recording that is older than styles.
    pub style: Option<ImpostorStyle>,
}

impl Temperament {
    pub(super) fn draw(random: &mut Pcg64Mcg, spread: f64, style: Option<ImpostorStyle>) -> Self {
        let mut draw = || (random.random::<f64>() * 2.0 - 1.0) * spread;
        Self {
            boldness: draw(),
            diligence: draw(),
            loyalty: draw(),
            curiosity: draw(),
            style,
        }
    }
}
