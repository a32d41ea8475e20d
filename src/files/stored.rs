//! Helps to keep what a file holds apart from the types that the program works with.
//!
//! Each format has *stored* types, whose names and fields are the file's and never change. They are
//! converted to and from the *live* types when a file is read or written, so those can be renamed.

/// Declares a stored enum, written in snake case, with its conversions to and from a live enum.
/// Each variant reads `Stored = Live`.
macro_rules! stored_enum {
    ($(#[$attribute:meta])* $name:ident for $live:ty { $($(#[$default:meta])? $stored:ident = $variant:ident,)* }) => {
        $(#[$attribute])*
        #[derive(Clone, Copy, serde::Serialize, serde::Deserialize)]
        #[serde(rename_all = "snake_case")]
        pub(super) enum $name {
            $($(#[$default])? $stored,)*
        }

        impl From<$live> for $name {
            fn from(live: $live) -> Self {
                match live {
                    $(<$live>::$variant => Self::$stored,)*
                }
            }
        }

        impl From<$name> for $live {
            fn from(stored: $name) -> Self {
                match stored {
                    $($name::$stored => Self::$variant,)*
                }
            }
        }
    };
}

pub(super) use stored_enum;

/// Converts every item of a list, from stored to live or back.
pub(super) fn convert_all<A, B: From<A>>(items: Vec<A>) -> Vec<B> {
    items.into_iter().map(B::from).collect()
}
