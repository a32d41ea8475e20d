//! Positions in a map's lists. They hold for one level only; across an edit, go by the text ids.

macro_rules! id {
    ($($(#[$doc:meta])* $name:ident;)*) => {$(
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord, serde::Serialize, serde::Deserialize)]
        pub struct $name(pub u16);

        impl $name {
            pub fn index(self) -> usize {
                usize::from(self.0)
            }

            /// Each of `items` with its id.
            pub fn each<T>(items: impl IntoIterator<Item = T>) -> impl Iterator<Item = (Self, T)> {
                (0..=u16::MAX).map(Self).zip(items)
            }
        }
    )*};
}

id! {
    /// A room or a corridor. Rooms are numbered first.
    AreaId;
    ConsoleId;
    TaskId;
    VentId;
}
