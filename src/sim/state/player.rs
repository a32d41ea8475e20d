//! Seats, sets of them, and roles.

use std::fmt;
use std::ops::{BitAnd, BitOr, Sub};

use serde::{Deserialize, Deserializer, Serialize, Serializer, de};

pub const MAX_PLAYERS: usize = 15;

const NAMES: [&str; MAX_PLAYERS] = [
    "Red", "Blue", "Green", "Pink", "Orange", "Yellow", "Black", "White", "Purple", "Brown",
    "Cyan", "Lime", "Maroon", "Rose", "Coral",
];

/// A seat. Players are named for their colours.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct PlayerId(pub(crate) u8);

impl PlayerId {
    pub(crate) fn index(self) -> usize {
        usize::from(self.0)
    }

    /// The colour, like `Red`.
    pub fn name(self) -> &'static str {
        NAMES[self.index()]
    }

    /// A colour in any letter case, or a seat counted from 1.
    pub fn parse(text: &str) -> Option<Self> {
        let seat = text.trim().parse::<usize>().ok();
        let matches =
            |p: &Self| p.name().eq_ignore_ascii_case(text.trim()) || seat == Some(p.index() + 1);
        PlayerSet::first(MAX_PLAYERS).iter().find(matches)
    }
}

impl fmt::Display for PlayerId {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name())
    }
}

impl<'de> Deserialize<'de> for PlayerId {
    fn deserialize<D: Deserializer<'de>>(input: D) -> Result<Self, D::Error> {
        let name = String::deserialize(input)?;
        Self::parse(&name)
            .ok_or_else(|| de::Error::custom(format!("`{name:.40}` is not a player in this game")))
    }
}

impl Serialize for PlayerId {
    fn serialize<S: Serializer>(&self, output: S) -> Result<S::Ok, S::Error> {
        output.serialize_str(self.name())
    }
}

/// The side that a player is on.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
#[allow(missing_docs, reason = "the names say it all")]
pub enum Role {
    Crew,
    Impostor,
}

/// A set of players.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct PlayerSet(u16);

impl PlayerSet {
    pub(crate) const NONE: Self = Self(0);

    pub(crate) fn first(count: usize) -> Self {
        Self((1 << count) - 1)
    }

    pub(crate) fn only(player: PlayerId) -> Self {
        Self(1 << player.0)
    }

    pub(crate) fn with(self, player: PlayerId) -> Self {
        self | Self::only(player)
    }

    pub(crate) fn without(self, player: PlayerId) -> Self {
        self - Self::only(player)
    }

    /// Whether the player is in it.
    pub fn contains(self, player: PlayerId) -> bool {
        self.0 >> player.0 & 1 == 1
    }

    /// How many are in it.
    pub fn len(self) -> usize {
        self.0.count_ones() as usize
    }

    /// Whether nobody is in it.
    pub fn is_empty(self) -> bool {
        self.0 == 0
    }

    /// In order of seat.
    pub fn iter(self) -> impl Iterator<Item = PlayerId> + Clone {
        let mut rest = self.0;
        std::iter::from_fn(move || {
            let player = (rest != 0).then(|| PlayerId(rest.trailing_zeros() as u8))?;
            rest &= rest - 1;
            Some(player)
        })
    }

    /// Every subset with exactly `size` members.
    pub(crate) fn subsets(self, size: usize) -> impl Iterator<Item = Self> {
        (0..=self.0)
            .map(Self)
            .filter(move |set| set.len() == size && (*set - self).is_empty())
    }
}

impl BitOr for PlayerSet {
    type Output = Self;
    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}

impl BitAnd for PlayerSet {
    type Output = Self;
    fn bitand(self, other: Self) -> Self {
        Self(self.0 & other.0)
    }
}

impl Sub for PlayerSet {
    type Output = Self;
    fn sub(self, other: Self) -> Self {
        Self(self.0 & !other.0)
    }
}

impl FromIterator<PlayerId> for PlayerSet {
    fn from_iter<I: IntoIterator<Item = PlayerId>>(players: I) -> Self {
        players.into_iter().fold(Self::NONE, Self::with)
    }
}

impl<'de> Deserialize<'de> for PlayerSet {
    fn deserialize<D: Deserializer<'de>>(input: D) -> Result<Self, D::Error> {
        Vec::deserialize(input).map(Self::from_iter)
    }
}

impl Serialize for PlayerSet {
    fn serialize<S: Serializer>(&self, output: S) -> Result<S::Ok, S::Error> {
        output.collect_seq(self.iter())
    }
}

/// "Red, Blue and Green".
impl fmt::Display for PlayerSet {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let names: Vec<&str> = self.iter().map(PlayerId::name).collect();
        match names.split_last() {
            None => f.write_str("nobody"),
            Some((only, [])) => f.write_str(only),
            Some((last, rest)) => write!(f, "{} and {last}", rest.join(", ")),
        }
    }
}
