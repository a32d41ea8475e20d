//! Small controls that know nothing of the open work.

mod number_field;
mod plot;
mod switch;
mod table;
mod tunable_control;

use std::time::Duration;

use egui::style::ScrollAnimation;
use egui::{
    Button, Color32, ComboBox, Context, InnerResponse, Key, Label, Pos2, Response, RichText,
    ScrollArea, TextEdit, Ui, WidgetText,
};
use egui_material_icons::MaterialIcon;
pub use number_field::{NumberField, refuse, take_refusal};
pub use plot::{step_corners, still_plot};
pub use switch::{switch, toggle};
pub use table::{Row, Table};
pub use tunable_control::{NumberControl, choice_control, color_control, tunable_row};

use crate::paint::{color, theme};
use crate::sim::{PlayerId, Roster};

/// A button that shows only an icon. `name` is for screen readers and tests.
pub fn icon_button(ui: &mut Ui, icon: MaterialIcon, name: &str) -> Response {
    ui.add(Button::new(
        RichText::new(icon.codepoint).font(theme::icons(15.0)),
    ))
    .accessible_name(name)
}

/// A button that opens a menu. Boxing the contents saves the page a copy of egui's menu code, 20 KB, for each menu.
pub fn menu_button(
    ui: &mut Ui,
    title: impl Into<WidgetText>,
    contents: impl FnOnce(&mut Ui),
) -> InnerResponse<Option<()>> {
    let contents: Box<dyn FnOnce(&mut Ui) + '_> = Box::new(contents);
    ui.menu_button(title.into(), contents)
}

/// The button for the one thing that a page or a dialog is there to do.
pub fn primary_button(ui: &Ui, title: &str) -> Button<'static> {
    let fill = color::hex(if ui.visuals().dark_mode {
        0x1673B1
    } else {
        0x0B69A3
    });
    Button::new(
        RichText::new(title)
            .font(theme::bold(13.0))
            .color(Color32::WHITE),
    )
    .fill(fill)
}

/// Adds a field that is typed in. It is sunk and outlined, so that nobody takes it for a button.
fn add_field(ui: &mut Ui, field: impl egui::Widget) -> Response {
    let usual = ui.style().clone();
    let visuals = ui.visuals_mut();
    let outline = visuals.weak_text_color().gamma_multiply(0.6);
    for state in [&mut visuals.widgets.inactive, &mut visuals.widgets.hovered] {
        state.weak_bg_fill = visuals.extreme_bg_color;
        state.corner_radius = 2.into();
    }
    visuals.widgets.inactive.bg_stroke = egui::Stroke::new(1.0, outline);
    let response = ui.add(field);
    ui.set_style(usual);
    response
}

/// A bar that says how far some work has got, and how long the rest will take once that can be told.
pub fn progress_bar(ui: &mut Ui, done: u64, total: u64, elapsed: Duration) {
    let share = done as f64 / total.max(1) as f64;
    let mut words = format!("{done} of {total}");
    if done > 0 && elapsed.as_secs() > 0 {
        let seconds = (elapsed.as_secs_f64() * (1.0 - share).max(0.0) / share).ceil();
        words += &if seconds < 90.0 {
            format!(", {seconds} s left")
        } else {
            format!(", {:.0} min left", seconds / 60.0)
        };
    }
    ui.add(
        egui::ProgressBar::new(share as f32)
            .text(words)
            .desired_height(18.0),
    );
}

/// A one-line field for `text`. It gives the new text once the field is left, so that typing is one
/// change. Escape abandons it.
pub fn text_field(ui: &mut Ui, name: &str, text: &str, width: f32) -> Option<String> {
    let id = ui.make_persistent_id(name);
    // While the field has the focus, the half-typed text lives in egui's memory and not in the
    // document.
    let mut draft = ui
        .data(|data| data.get_temp(id))
        .unwrap_or_else(|| text.to_owned());
    let field = TextEdit::singleline(&mut draft)
        .id(id.with("field"))
        .desired_width(width);
    let field = add_field(ui, field).accessible_name(name);
    let is_done = field.lost_focus() && !ui.input(|input| input.key_pressed(Key::Escape));
    let typed = draft.trim().to_owned();
    if field.has_focus() {
        ui.data_mut(|data| _ = data.insert_temp(id, draft));
    } else {
        ui.data_mut(|data| data.remove::<String>(id));
    }
    (is_done && typed != text).then_some(typed)
}

/// A field whose text is no part of the work, such as a search. Ctrl+Z in it undoes the typing alone.
pub fn free_text_field(
    ui: &mut Ui,
    name: &str,
    hint: &str,
    text: &mut String,
    width: f32,
) -> Response {
    let field = add_field(
        ui,
        TextEdit::singleline(text)
            .hint_text(hint)
            .desired_width(width),
    )
    .accessible_name(name);
    ui.data_mut(|data| _ = data.insert_temp(field.id, FreeText));
    field
}

/// The mark in egui's memory of a [`free_text_field`].
#[derive(Clone)]
struct FreeText;

/// Whether a [`free_text_field`] has the keyboard.
pub fn is_free_text_focused(ctx: &Context) -> bool {
    let focused = ctx.memory(|memory| memory.focused());
    focused.is_some_and(|id| ctx.data(|data| data.get_temp::<FreeText>(id).is_some()))
}

/// Whether the controls that changed along with `state` may take a click. They may not while the pointer is
/// still where it was, and the click could be the second half of a double click on what was there before.
pub fn is_settled(ui: &Ui, name: &str, state: bool) -> bool {
    const SECONDS: f64 = 0.6;
    const POINTS: f32 = 6.0;
    let (now, pointer) =
        ui.input(|input| (input.time, input.pointer.latest_pos().unwrap_or_default()));
    ui.data_mut(|data| {
        let last_change: &mut (bool, f64, Pos2) = data.get_temp_mut_or(
            ui.make_persistent_id(name),
            (state, f64::NEG_INFINITY, pointer),
        );
        if last_change.0 != state {
            *last_change = (state, now, pointer);
        }
        let (_, since, at) = *last_change;
        now - since > SECONDS || at.distance(pointer) > POINTS
    })
}

/// A drop-down list of `options`, each under the title that `title` gives it.
pub fn drop_down<T: PartialEq>(
    ui: &mut Ui,
    name: &str,
    value: &mut T,
    options: impl IntoIterator<Item = T>,
    title: impl Fn(&T) -> String,
) {
    let menu = ComboBox::from_id_salt(name)
        .width(40.0)
        .height(380.0)
        .selected_text(title(value));
    let menu = menu.show_ui(ui, |ui| {
        for option in options {
            let text = title(&option);
            ui.selectable_value(value, option, text);
        }
    });
    menu.response.accessible_name(name);
}

/// A bold title over a section of a panel.
pub fn heading(ui: &mut Ui, text: &str) {
    ui.add_space(5.0);
    ui.label(RichText::new(text).font(theme::bold(13.0)));
}

/// A section of a panel that a click on its title folds and unfolds.
pub fn fold(ui: &mut Ui, title: &str, starts_open: bool, contents: impl FnOnce(&mut Ui)) {
    egui::CollapsingHeader::new(RichText::new(title).font(theme::bold(13.0)))
        .default_open(starts_open)
        .show_unindented(ui, contents);
}

/// Faint text that explains something, such as how to fill an empty place.
pub fn hint(ui: &mut Ui, text: &str) {
    ui.add(Label::new(RichText::new(text).weak()).wrap());
}

/// A vertical scroll area that fills the panel, and follows the keyboard's focus.
pub fn page(ui: &mut Ui, contents: impl FnOnce(&mut Ui)) {
    ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
        contents(ui);
        scroll_to_focus(ui);
    });
}

/// Brings a control of this scroll area into view when a key has given it the focus.
fn scroll_to_focus(ui: &Ui) {
    /// The room that is shown around it, in points, so that the next control is in view too.
    const MARGIN: f32 = 30.0;
    let focused = ui.memory(|memory| memory.focused());
    let Some(control) = focused.and_then(|id| ui.ctx().read_response(id)) else {
        return;
    };
    // A control of another panel can lie where this one's hidden rows would, but is not clipped as they are.
    let is_inside = control.layer_id == ui.layer_id()
        && ui.min_rect().contains(control.rect.center())
        && control.interact_rect == control.rect.intersect(ui.clip_rect());
    let is_by_pointer = ui.input(|input| input.pointer.any_down() || input.pointer.any_released());
    if is_inside && control.gained_focus() && !is_by_pointer {
        ui.scroll_to_rect_animation(control.rect.expand(MARGIN), None, ScrollAnimation::none());
    }
}

/// The player's colour, adjusted to be readable on a panel.
pub fn player_color(ui: &Ui, roster: &Roster, player: PlayerId) -> Color32 {
    color::player_on(roster, player, ui.visuals().dark_mode)
}

/// A text with its first letter in upper case.
pub fn capitalized(text: &str) -> String {
    let mut letters = text.chars();
    letters
        .next()
        .into_iter()
        .flat_map(char::to_uppercase)
        .chain(letters)
        .collect()
}
