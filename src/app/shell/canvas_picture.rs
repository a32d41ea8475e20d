//! Takes a picture of the canvas from the window itself, so that it has all that the user sees there.

use std::sync::{Arc, OnceLock};

use egui::{ColorImage, Context, Pos2, Rect};

use super::dock::Dock;
use super::feedback::Feedback;
use crate::app::canvas::Canvas;
use crate::files::Tab;
use crate::host::page;

/// The frames that it takes for the menu or the palette that asked for the picture to disappear.
const CLEARING_FRAMES: u32 = 3;

/// The frames after which a window that has given no screenshot is taken to give none.
const MAX_FRAMES: u32 = 120;

/// Where a picture goes: to a file or to the clipboard.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum PictureUse {
    Save,
    Copy,
}

/// Takes a screenshot of the canvas, which needs several frames.
#[derive(Default)]
pub struct CanvasPicture {
    pending: Option<PendingPicture>,
}

/// A picture that has been asked for, and that the window has yet to give.
struct PendingPicture {
    purpose: PictureUse,
    frames_waited: u32,
    /// The screenshot of the whole window, once it has come.
    window: Arc<OnceLock<Arc<ColorImage>>>,
}

impl CanvasPicture {
    /// Brings the canvas into view, and starts to take its picture.
    pub fn request(&mut self, purpose: PictureUse, dock: &mut Dock, feedback: &mut Feedback) {
        let purpose = if purpose == PictureUse::Copy && !page::has_clipboard() {
            feedback.info("This page may not use the clipboard, so the picture comes as a file");
            PictureUse::Save
        } else {
            purpose
        };
        dock.reveal(Tab::Canvas);
        self.pending = Some(PendingPicture {
            purpose,
            frames_waited: 0,
            window: Arc::default(),
        });
    }

    pub fn is_pending(&self) -> bool {
        self.pending.is_some()
    }

    /// Moves a pending picture on by a frame. A finished one is copied, or given to the caller to be saved.
    pub fn poll(
        &mut self,
        ctx: &Context,
        canvas: &Canvas,
        feedback: &mut Feedback,
    ) -> Option<ColorImage> {
        let mut pending = self.pending.take()?;
        ctx.request_repaint();
        pending.frames_waited += 1;
        if pending.frames_waited == CLEARING_FRAMES {
            let window = pending.window.clone();
            ctx.request_screenshot(move |picture| _ = window.set(picture));
        }
        let canvas = canvas.view.map(|view| view.rect * ctx.pixels_per_point());
        let picture = pending
            .window
            .get()
            .zip(canvas)
            .and_then(|(window, canvas)| crop(window, canvas));
        match (picture, pending.purpose) {
            (Some(picture), PictureUse::Save) => return Some(picture),
            (Some(picture), PictureUse::Copy) => {
                feedback.success(format!(
                    "Copied a picture of {} × {}",
                    picture.width(),
                    picture.height()
                ));
                ctx.copy_image(picture);
            }
            (None, _) if pending.frames_waited < MAX_FRAMES => self.pending = Some(pending),
            (None, _) => feedback.error("No picture could be taken of the canvas"),
        }
        None
    }
}

/// The whole pixels of `part` that are in the window, if there are any.
fn crop(window: &ColorImage, part: Rect) -> Option<ColorImage> {
    let whole = Rect::from_min_size(
        Pos2::ZERO,
        egui::vec2(window.width() as f32, window.height() as f32),
    );
    let part = Rect::from_min_max(part.min.ceil(), part.max.floor()).intersect(whole);
    part.is_positive().then(|| window.region(&part, None))
}
