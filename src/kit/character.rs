//! The picture that a kit makes its ghost from, and what it needs to know of it.

use egui::ColorImage;
use serde::Serialize;

use crate::paint::sprites::art::Art;
use crate::paint::sprites::{Figure, Portrait, Tail};
use crate::paint::{color, export};
use crate::sim::PlayerId;

/// A character for a kit's ghost. The fields' names are public.
#[derive(Serialize)]
pub struct Character {
    #[serde(skip)]
    image: ColorImage,
    /// In pixels of the image, as the hem is.
    pub feet: [f32; 2],
    pub hem: f32,
    pub is_pixel_art: bool,
    pub has_outline: bool,
    /// What is random about the first player's tail, so that the kit's ghost is that player's.
    pub drips: Vec<[f64; 2]>,
}

impl Character {
    /// The user's art, or else the first player's suit.
    pub fn new(art: Option<&Art>, seed: u64) -> Self {
        let player = PlayerId(0);
        let Portrait { image, feet, hem } =
            Figure::art_or_suit(art, color::player(player)).portrait();
        Self {
            image,
            feet: feet.into(),
            hem,
            is_pixel_art: art.is_some_and(Art::is_pixel_art),
            has_outline: art.is_some(),
            drips: Tail::new(seed, player).drips().collect(),
        }
    }

    pub fn png(&self) -> anyhow::Result<Vec<u8>> {
        export::png(&self.image)
    }
}
