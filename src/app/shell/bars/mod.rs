//! The bars around the dock: the menus and playback above it, and the tips below.

mod map_gallery;
pub mod menu_bar;
pub mod playback_bar;
pub mod small_window;
pub mod tips;
