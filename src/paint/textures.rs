//! The images that painting hands to egui.

use std::collections::HashMap;

use egui::{ColorImage, Context, TextureHandle, TextureId, TextureOptions};

/// Images by name and number, each written over from frame to frame.
#[derive(Default)]
pub struct Textures(HashMap<(&'static str, usize), TextureHandle>);

impl Textures {
    pub fn put(
        &mut self,
        ctx: &Context,
        slot: (&'static str, usize),
        image: ColorImage,
    ) -> TextureId {
        if let Some(handle) = self.0.get_mut(&slot) {
            handle.set(image, TextureOptions::LINEAR);
            return handle.id();
        }
        self.0
            .entry(slot)
            .or_insert(ctx.load_texture(slot.0, image, TextureOptions::LINEAR))
            .id()
    }

    /// The texture of an image that never changes, which is made on first use.
    pub fn keep(
        &mut self,
        ctx: &Context,
        name: &'static str,
        make: impl FnOnce() -> ColorImage,
    ) -> TextureId {
        self.0
            .entry((name, 0))
            .or_insert_with(|| ctx.load_texture(name, make(), TextureOptions::LINEAR))
            .id()
    }
}
