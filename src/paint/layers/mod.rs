//! One file for each thing on the canvas. `Renderer::paint` gives their order.

pub mod bodies;
pub mod cameras;
pub mod debug;
pub mod decontamination;
pub mod doors;
pub mod effects;
pub mod equipment;
pub mod exposure;
pub mod fog;
pub mod heat;
pub mod labels;
pub mod players;
pub mod room_names;
pub mod sabotage;
mod shadow_quads;
pub mod ship;
pub mod sight_lines;
pub mod space;
pub mod tasks;
pub mod vents;
