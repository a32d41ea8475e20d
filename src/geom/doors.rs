//! Doors by number, and sets of them.

use serde::{Deserialize, Serialize};

/// The most doors that a map may have.
pub const MAX_DOORS: usize = 256;

/// A door's position in its map's list.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize)]
pub struct DoorId(pub u8);

impl DoorId {
    pub fn index(self) -> usize {
        usize::from(self.0)
    }

    /// Each of `doors` with its id.
    pub fn each<T>(doors: impl IntoIterator<Item = T>) -> impl Iterator<Item = (Self, T)> {
        (0..=u8::MAX).map(Self).zip(doors)
    }
}

/// Some of a map's doors, usually the closed ones, as one bit for each.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct DoorSet([u64; MAX_DOORS / 64]);

impl DoorSet {
    pub const NONE: Self = Self([0; MAX_DOORS / 64]);

    pub fn set(&mut self, door: DoorId, included: bool) {
        let word = &mut self.0[door.index() / 64];
        let bit = 1 << (door.0 % 64);
        if included {
            *word |= bit;
        } else {
            *word &= !bit;
        }
    }

    pub fn contains(&self, door: DoorId) -> bool {
        self.0[door.index() / 64] >> (door.0 % 64) & 1 == 1
    }

    pub fn is_empty(&self) -> bool {
        *self == Self::NONE
    }

    pub fn iter(&self) -> impl Iterator<Item = DoorId> + use<> {
        let mut words = self.0;
        std::iter::from_fn(move || {
            let (index, word) = words.iter_mut().enumerate().find(|(_, word)| **word != 0)?;
            let bit = word.trailing_zeros();
            // Clears the lowest bit that is set.
            *word &= *word - 1;
            Some(DoorId((index as u32 * 64 + bit) as u8))
        })
    }
}

impl FromIterator<DoorId> for DoorSet {
    fn from_iter<I: IntoIterator<Item = DoorId>>(doors: I) -> Self {
        let mut set = Self::NONE;
        for door in doors {
            set.set(door, true);
        }
        set
    }
}

impl Serialize for DoorSet {
    fn serialize<S: serde::Serializer>(&self, output: S) -> Result<S::Ok, S::Error> {
        output.collect_seq(self.iter())
    }
}

impl<'de> Deserialize<'de> for DoorSet {
    fn deserialize<D: serde::Deserializer<'de>>(input: D) -> Result<Self, D::Error> {
        Vec::deserialize(input).map(Self::from_iter)
    }
}
