//! Takes a picture of the canvas from the window itself, so that it has all that the user sees there.

use std::sync::Arc;

use egui::{ColorImage, Context, Pos2, Rect};

use super::App;
use super::pending_picture::{PendingPicture, PictureUse};
use crate::app::command::FileAction;
use crate::files::Tab;
use crate::host::page;

/// The menu or the palette that asked for the picture is gone after this many frames.
const CLEARING_FRAMES: u32 = 3;

/// If the window has given no picture after this many frames, it will give none.
const MAX_FRAMES: u32 = 120;

impl App {
    pub(super) fn ask_for_canvas_picture(&mut self, purpose: PictureUse) {
        let purpose = if purpose == PictureUse::Copy && !page::has_clipboard() {
            self.notices
                .info("This page may not use the clipboard, so the picture comes as a file");
            PictureUse::Save
        } else {
            purpose
        };
        self.dock.reveal(Tab::Canvas);
        self.pending_picture = Some(PendingPicture {
            purpose,
            frames_waited: 0,
            window: Arc::default(),
        });
    }

    /// Called in every frame.
    pub(super) fn take_canvas_picture(&mut self, ctx: &Context) {
        let Some(mut pending) = self.pending_picture.take() else {
            return;
        };
        ctx.request_repaint();
        pending.frames_waited += 1;
        if pending.frames_waited == CLEARING_FRAMES {
            let window = pending.window.clone();
            ctx.request_screenshot(move |picture| _ = window.set(picture));
        }
        let canvas = self
            .canvas
            .view
            .map(|view| view.rect * ctx.pixels_per_point());
        let picture = pending
            .window
            .get()
            .zip(canvas)
            .and_then(|(window, canvas)| crop(window, canvas));
        match (picture, pending.purpose) {
            (Some(picture), PictureUse::Save) => {
                self.ask_for_path(ctx, FileAction::SaveCanvasPicture(picture.into()), None)
            }
            (Some(picture), PictureUse::Copy) => {
                self.notices.success(format!(
                    "Copied a picture of {} × {}",
                    picture.width(),
                    picture.height()
                ));
                ctx.copy_image(picture);
            }
            (None, _) if pending.frames_waited < MAX_FRAMES => self.pending_picture = Some(pending),
            (None, _) => self
                .notices
                .error("No picture could be taken of the canvas"),
        }
    }
}

/// `None` if no pixel of `part` is in the window.
fn crop(window: &ColorImage, part: Rect) -> Option<ColorImage> {
    let whole = Rect::from_min_size(
        Pos2::ZERO,
        egui::vec2(window.width() as f32, window.height() as f32),
    );
    let part = Rect::from_min_max(part.min.ceil(), part.max.floor()).intersect(whole);
    part.is_positive().then(|| window.region(&part, None))
}
