//! From a moment of a history to shapes. One drawing path serves the window, exports and tests.

#![allow(
    clippy::disallowed_methods,
    clippy::disallowed_types,
    reason = "painting changes no game"
)]

mod animation;
pub mod color;
#[cfg(feature = "app")]
pub mod export;
mod field;
mod figures;
#[cfg(feature = "app")]
pub mod film;
pub mod font_fallback;
mod free_space;
mod furnishing;
#[cfg(feature = "app")]
mod gif_palette;
pub mod hud;
mod interference;
#[cfg(feature = "app")]
mod kept_options;
mod knowledge;
mod layers;
mod level_shapes;
pub mod offscreen;
mod options;
mod pen;
mod picture;
#[cfg(feature = "app")]
pub mod probes;
pub mod raster;
mod renderer;
mod scene;
#[cfg(feature = "app")]
pub mod screens;
#[cfg(feature = "app")]
pub mod sheets;
pub mod sprites;
#[cfg(feature = "app")]
pub mod stage;
mod textures;
pub mod theme;
#[cfg(feature = "app")]
pub mod tuning_preview;
mod view;

#[cfg(all(test, feature = "app"))]
pub mod tests;

pub use figures::Figures;
pub use knowledge::ViewerKnowledge;
#[cfg(feature = "app")]
pub use layers::heat::SampledHeatMap;
pub use level_shapes::LevelShapes;
#[cfg(feature = "app")]
pub use level_shapes::{floor_color, wall_color, wall_opacity};
#[cfg(feature = "app")]
pub use options::Overlays;
pub use options::{Heat, Overlay, PaintOptions, Viewpoint};
pub use pen::{Pen, WHOLE_IMAGE};
pub use picture::ClickTarget;
pub use renderer::Renderer;
pub use scene::Scene;
pub use textures::Textures;
pub use view::{POINTS_PER_UNIT, View};
