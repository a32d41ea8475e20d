//! A picture of the canvas that has been asked for, and that the window has yet to give.

use std::sync::{Arc, OnceLock};

use egui::ColorImage;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum PictureUse {
    Save,
    Copy,
}

pub struct PendingPicture {
    pub purpose: PictureUse,
    pub frames_waited: u32,
    pub window: Arc<OnceLock<Arc<ColorImage>>>,
}
