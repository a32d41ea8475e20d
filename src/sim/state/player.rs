//! Who the players are: their seats, sets of those, their roles and their names.

#![cfg_attr(
    not(feature = "app"),
    allow(
        dead_code,
        reason = "only the window and the commands use some of this"
    )
)]

use std::fmt;
use std::ops::{BitAnd, BitOr, Sub};

use serde::{Deserialize, Deserializer, Serialize, Serializer, de};

use crate::map::Rgb;

/// The most players that our own game seats, which is one for each colour.
pub const MAX_PLAYERS: usize = 15;
/// The most players that a history holds. Only someone else's game has more than [`MAX_PLAYERS`].
pub const MAX_SEATS: usize = 32;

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

    /// Which of our colours it has. They repeat in a trace with more players than colours.
    pub(crate) fn color_index(self) -> usize {
        self.index() % MAX_PLAYERS
    }

    /// The colour, like `Red`.
    pub fn name(self) -> &'static str {
        NAMES[self.color_index()]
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
pub struct PlayerSet(u32);

impl PlayerSet {
    pub(crate) const NONE: Self = Self(0);

    pub(crate) fn first(count: usize) -> Self {
        debug_assert!(count <= MAX_SEATS);
        Self(((1_u64 << count) - 1) as u32)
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
        f.write_str(&Roster::COLORS.names(*self))
    }
}

/// The names and colours of a game's players. One without an entry is named for its colour.
#[derive(Clone, Debug, Default)]
pub struct Roster(Vec<Identity>);

/// Who a player of someone else's game is.
#[derive(Clone, Debug, PartialEq)]
pub struct Identity {
    /// What the game's messages call it.
    pub id: String,
    pub name: String,
    pub color: Option<Rgb>,
    /// Whether the game has said which side it is on.
    pub has_role: bool,
}

impl Roster {
    /// That of our own games.
    pub const COLORS: &Self = &Self(Vec::new());

    /// Adds the player of the next seat.
    pub fn push(&mut self, identity: Identity) {
        self.0.push(identity);
    }

    pub fn get_mut(&mut self, player: PlayerId) -> Option<&mut Identity> {
        self.0.get_mut(player.index())
    }

    /// The seat of the player whom a trace calls `id`.
    pub fn find(&self, id: &str) -> Option<PlayerId> {
        let seat = self.0.iter().position(|identity| identity.id == id)?;
        Some(PlayerId(seat as u8))
    }

    /// What files call a player.
    pub fn id(&self, player: PlayerId) -> &str {
        self.0
            .get(player.index())
            .map_or(player.name(), |own| &own.id)
    }

    /// What the user is shown.
    pub fn name(&self, player: PlayerId) -> &str {
        self.0
            .get(player.index())
            .map_or(player.name(), |own| &own.name)
    }

    /// Who did what no player is said to have done.
    pub fn unknown_actor(&self) -> &'static str {
        if self.0.is_empty() {
            "An intervention"
        } else {
            "Someone"
        }
    }

    /// A list of names, such as "Red, Blue and Green".
    pub fn names(&self, players: PlayerSet) -> String {
        let names: Vec<&str> = players.iter().map(|player| self.name(player)).collect();
        match names.split_last() {
            None => "nobody".to_owned(),
            Some((only, [])) => (*only).to_owned(),
            Some((last, rest)) => format!("{} and {last}", rest.join(", ")),
        }
    }

    /// The colour that a player's game gave it, if any.
    pub fn color(&self, player: PlayerId) -> Option<Rgb> {
        self.0.get(player.index())?.color
    }

    /// Whether a player's role is known, as it always is in our own games.
    pub fn tells_role(&self, player: PlayerId) -> bool {
        self.0.get(player.index()).is_none_or(|own| own.has_role)
    }
}
