//! Declares a stored type together with its conversions to and from the live type that it mirrors.
//!
//! The names in a mirror are the file format, and never change. Where a live field is named
//! otherwise, the mirror says `stored_name as live_name`.

use std::sync::Arc;

use smallvec::SmallVec;

use crate::geom::{DoorSet, Point};
use crate::map::{AreaId, ConsoleId, VentId};
use crate::sim::{PlayerId, PlayerSet, Tick};

/// The stored form of `Live`.
pub trait Mirror<Live>: Sized {
    fn store(live: &Live) -> Self;
    fn load(self) -> Live;
}

/// Implements `Mirror` for types that are stored unchanged, since they serialize with no field or
/// variant names of ours.
macro_rules! stored_as_is {
    ($($type:ty),*) => {$(
        impl Mirror<$type> for $type {
            fn store(live: &Self) -> Self {
                Clone::clone(live)
            }

            fn load(self) -> Self {
                self
            }
        }
    )*};
}

stored_as_is!(
    bool,
    i8,
    u8,
    u32,
    usize,
    f32,
    f64,
    String,
    Arc<str>,
    [[f64; 2]; 2],
    [f32; 32]
);
stored_as_is!(
    Point, DoorSet, AreaId, ConsoleId, VentId, PlayerId, PlayerSet, Tick
);

impl<Live, Stored: Mirror<Live>> Mirror<Option<Live>> for Option<Stored> {
    fn store(live: &Option<Live>) -> Self {
        live.as_ref().map(Stored::store)
    }

    fn load(self) -> Option<Live> {
        self.map(Stored::load)
    }
}

impl<LiveA, LiveB, A: Mirror<LiveA>, B: Mirror<LiveB>> Mirror<(LiveA, LiveB)> for (A, B) {
    fn store((a, b): &(LiveA, LiveB)) -> Self {
        (A::store(a), B::store(b))
    }

    fn load(self) -> (LiveA, LiveB) {
        (self.0.load(), self.1.load())
    }
}

impl<Live, Stored: Mirror<Live>> Mirror<Box<Live>> for Box<Stored> {
    fn store(live: &Box<Live>) -> Self {
        Box::new(Stored::store(live))
    }

    fn load(self) -> Box<Live> {
        Box::new(Stored::load(*self))
    }
}

impl<Live, Stored: Mirror<Live>> Mirror<Arc<Live>> for Box<Stored> {
    fn store(live: &Arc<Live>) -> Self {
        Box::new(Stored::store(live))
    }

    fn load(self) -> Arc<Live> {
        Arc::new(Stored::load(*self))
    }
}

/// Implements `Mirror` for live list types, each of which is stored as a plain list.
macro_rules! stored_as_list {
    ($($list:ty $(where const $length:ident)?),*) => {$(
        impl<Live, Stored: Mirror<Live> $(, const $length: usize)?> Mirror<$list> for Vec<Stored> {
            fn store(live: &$list) -> Self {
                live.iter().map(Stored::store).collect()
            }

            fn load(self) -> $list {
                self.into_iter().map(Stored::load).collect()
            }
        }
    )*};
}

stored_as_list!(Vec<Live>, Arc<[Live]>, SmallVec<[Live; N]> where const N);

/// Declares the mirror of a struct, stored as an object. A field that is named after `without` is
/// not stored, and loads as its default.
macro_rules! mirror_struct {
    ($name:ident for $live:ident { $($field:ident $(as $live_field:ident)?: $type:ty),* $(,)? } $(without $unstored:ident)*) => {
        #[derive(serde::Serialize, serde::Deserialize)]
        pub struct $name { $(pub $field: $type),*
        }

        names_players! { $name, |stored| named_in!($(&stored.$field),*) }

        impl Mirror<$live> for $name {
            fn store(live: &$live) -> Self {
                let $live { $($($live_field:)? $field,)* $($unstored: _,)* } = live;
                Self { $($field: Mirror::store($field)),* }
            }

            fn load(self) -> $live {
                $(let $field = self.$field.load();)*
                $live { $($($live_field:)? $field,)* $($unstored: Default::default(),)* }
            }
        }
    };
}

/// Declares the mirror of a struct, stored as a list of the fields' values, in this order.
macro_rules! mirror_tuple {
    ($name:ident for $live:ident ($($field:ident: $type:ty),* $(,)?)) => {
        #[derive(serde::Serialize, serde::Deserialize)]
        pub struct $name($($type),*);

        names_players! { $name, |stored| {
            let $name($($field),*) = stored;
            named_in!($($field),*)
        } }

        impl Mirror<$live> for $name {
            fn store(live: &$live) -> Self {
                Self($(Mirror::store(&live.$field)),*)
            }

            fn load(self) -> $live {
                let Self($($field),*) = self;
                $live { $($field: $field.load()),* }
            }
        }
    };
}

/// Declares the mirror of an enum. Variants are stored in snake case. The names of a tuple variant's values are not stored.
macro_rules! mirror_enum {
    ($(#[$attribute:meta])* $name:ident for $live:ident {$(
        $variant:ident
        $(($($value:ident: $value_type:ty),*))?
        $({$($(#[$field_attribute:meta])* $field:ident: $field_type:ty),* $(,)?})?
    ),* $(,)?}) => {
        #[derive(serde::Serialize, serde::Deserialize)]
        #[serde(rename_all = "snake_case")]
        $(#[$attribute])*
        pub enum $name {
            $($variant $(($($value_type),*))? $({$($(#[$field_attribute])* $field: $field_type),*})?),*
        }

        names_players! { $name, |stored| match stored {$(
            $name::$variant $(($($value),*))? $({$($field),*})? =>
                named_in!($($($value,)*)? $($($field,)*)?)
        ),*} }

        impl Mirror<$live> for $name {
            fn store(live: &$live) -> Self {
                match live {$(
                    $live::$variant $(($($value),*))? $({$($field),*})? =>
                        Self::$variant $(($(Mirror::store($value)),*))? $({$($field: Mirror::store($field)),*})?
                ),*}
            }

            fn load(self) -> $live {
                match self {$(
                    Self::$variant $(($($value),*))? $({$($field),*})? =>
                        $live::$variant $(($($value.load()),*))? $({$($field: $field.load()),*})?
                ),*}
            }
        }
    };
}

pub(super) use {mirror_enum, mirror_struct, mirror_tuple};
