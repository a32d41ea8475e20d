//! Projects for other engines. A *kit* is an engine's own source, in `kits/`; exporting adds the data to it.

mod character;
mod contents;
mod folder;
mod godot;
mod godot_text;
mod project;
mod shapes;

#[cfg(test)]
mod tests;

pub use project::Engine;
pub use shapes::Shapes;
