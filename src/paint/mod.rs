//! From a moment of a history to shapes. One drawing path serves the window, exports and tests.

#![allow(
    clippy::disallowed_methods,
    clippy::disallowed_types,
    reason = "painting changes no game"
)]

mod animation;
pub mod color;
pub mod export;
mod field;
mod figures;
pub mod film;
pub mod font_fallback;
mod furnishing;
mod gif_palette;
pub mod hud;
mod interference;
mod kept_options;
mod knowledge;
mod layers;
mod level_shapes;
pub mod offscreen;
mod options;
mod pen;
mod picture;
pub mod probes;
pub mod raster;
mod renderer;
mod scene;
pub mod screens;
pub mod sheets;
pub mod sprites;
mod textures;
pub mod theme;
pub mod tuning_preview;
mod view;

#[cfg(test)]
pub mod tests;

pub use figures::Figures;
pub use knowledge::ViewerKnowledge;
pub use layers::heat::SampledHeatMap;
pub use level_shapes::{LevelShapes, floor_color, wall_color};
pub use options::{Heat, Overlay, Overlays, PaintOptions, Viewpoint};
pub use pen::Pen;
pub use picture::ClickTarget;
pub use renderer::Renderer;
pub use scene::Scene;
pub use textures::Textures;
pub use view::{POINTS_PER_UNIT, View};
