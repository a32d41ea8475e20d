//! The user's own character, with the marks for its feet and its hem to drag.

use std::sync::Arc;

use egui::emath::RectTransform;
use egui::{
    Align2, Color32, ColorImage, CursorIcon, Pos2, Rect, Response, Sense, TextureHandle,
    TextureOptions, Ui, Vec2, WidgetInfo, pos2, vec2,
};

use crate::app::command::{Command, FileAction};
use crate::app::panel::{PanelContext, command_button};
use crate::app::widgets::{heading, hint};
use crate::paint::sprites::art::{Art, ArtMarks};
use crate::paint::{color, stage};

const HEIGHT: f32 = 150.0;

/// The room around the picture, and how near to a mark the pointer has to be, in points.
const MARGIN: f32 = 14.0;
const GRAB: f32 = 7.0;

pub fn show(ui: &mut Ui, cx: &mut PanelContext) {
    heading(ui, "Your own character");
    let open = Command::AskForPath(FileAction::OpenArt);
    let Some(art) = &cx.state.options.art else {
        hint(
            ui,
            "Drop a PNG of one character here, facing right, on a transparent background.",
        );
        return command_button(ui, cx, open, "The ghost is then made from that picture");
    };
    let marks = show_marks(ui, art);
    cx.send_if(marks != art.marks(), Command::MarkArt(marks));
    hint(
        ui,
        "Drag the hem to where the tail should begin, and the feet to where the character stands.",
    );
    ui.horizontal_wrapped(|ui| {
        cx.send_if(ui.button("Another picture…").clicked(), open);
        command_button(
            ui,
            cx,
            Command::RemoveArt,
            "Back to the suits. It is kept under Earlier work",
        );
    });
}

/// Draws the picture with its marks, and gives them as the user has dragged them.
fn show_marks(ui: &mut Ui, art: &Art) -> ArtMarks {
    let (whole, _) = ui.allocate_exact_size(
        vec2(ui.available_width().max(4.0 * MARGIN), HEIGHT),
        Sense::hover(),
    );
    let (_, in_file) = art.image();
    let scale = (whole.shrink(MARGIN).size() / in_file.size()).min_elem();
    let shown = Rect::from_center_size(whole.center(), in_file.size() * scale);
    let to_screen = RectTransform::from_to(in_file, shown);
    let painter = ui.painter_at(whole);
    painter.rect_filled(whole, 0.0, Color32::from_gray(96));
    let uv = Rect::from_min_max(Pos2::ZERO, pos2(1.0, 1.0));
    painter.image(texture(ui, art).id(), shown, uv, Color32::WHITE);

    let mut marks = art.marks();
    let hem = (to_screen * pos2(0.0, marks.hem)).y;
    let feet = to_screen * Pos2::from(marks.feet);
    // What the tail replaces is dimmed.
    painter.rect_filled(whole.with_min_y(hem), 0.0, color::black(0.35));
    painter.hline(whole.x_range(), hem, (2.0, color::ACCENT));
    stage::caption(
        &painter,
        pos2(whole.left() + 4.0, hem - 3.0),
        Align2::LEFT_BOTTOM,
        "Hem",
    );
    painter.circle(feet, GRAB - 2.0, color::WARNING, (1.5, Color32::BLACK));
    stage::caption(
        &painter,
        feet + vec2(GRAB + 2.0, 0.0),
        Align2::LEFT_CENTER,
        "Feet",
    );

    let in_picture = |handle: Response| {
        Some(to_screen.inverse() * handle.interact_pointer_pos().filter(|_| handle.dragged())?)
    };
    let hem_line = Rect::from_x_y_ranges(whole.x_range(), hem - GRAB..=hem + GRAB);
    if let Some(to) = in_picture(handle(ui, "Hem", hem_line, CursorIcon::ResizeVertical)) {
        marks.hem = to.y;
    }
    let feet_spot = Rect::from_center_size(feet, Vec2::splat(2.0 * GRAB));
    if let Some(to) = in_picture(handle(ui, "Feet", feet_spot, CursorIcon::Move)) {
        marks.feet = to.into();
    }
    marks
}

fn handle(ui: &Ui, name: &str, rect: Rect, cursor: CursorIcon) -> Response {
    let response = ui.interact(rect, ui.make_persistent_id(name), Sense::DRAG);
    response.widget_info(|| WidgetInfo::labeled(egui::Role::Button, true, name));
    response.on_hover_cursor(cursor)
}

/// The picture's texture, which is made again only for another picture.
fn texture(ui: &Ui, art: &Art) -> TextureHandle {
    let (image, _) = art.image();
    let id = ui.make_persistent_id("art");
    let known = ui.data(|data| data.get_temp::<(Arc<ColorImage>, TextureHandle)>(id));
    if let Some((_, texture)) = known.filter(|(old, _)| **old == *image) {
        return texture;
    }
    let options = if art.is_pixel_art() {
        TextureOptions::NEAREST
    } else {
        TextureOptions::LINEAR
    };
    let image = Arc::new(image.clone());
    let texture = ui.ctx().load_texture("art", image.clone(), options);
    ui.data_mut(|data| _ = data.insert_temp(id, (image, texture.clone())));
    texture
}
