//! Small controls that know nothing of the open work.

mod number_field;
mod plot;
mod switch;
mod table;

use egui::{
    Button, Color32, ComboBox, Context, Key, Label, Pos2, Response, RichText, ScrollArea, TextEdit,
    Ui,
};
use egui_material_icons::MaterialIcon;
pub use number_field::{NumberField, refuse, take_refusal};
pub use plot::still_plot;
pub use switch::{switch, toggle};
pub use table::{Row, Table};

use crate::paint::{color, theme};
use crate::sim::PlayerId;

pub fn icon_button(ui: &mut Ui, icon: MaterialIcon, name: &str) -> Response {
    ui.add(Button::new(
        RichText::new(icon.codepoint).font(theme::icons(15.0)),
    ))
    .accessible_name(name)
}

/// Gives the new text once the field is left, so that typing is one change. Escape abandons it.
pub fn text_field(ui: &mut Ui, name: &str, text: &str, width: f32) -> Option<String> {
    let id = ui.make_persistent_id(name);
    let mut draft = ui
        .data(|data| data.get_temp(id))
        .unwrap_or_else(|| text.to_owned());
    let field = TextEdit::singleline(&mut draft)
        .id(id.with("field"))
        .desired_width(width);
    let field = ui.add(field).accessible_name(name);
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
    let field = ui
        .add(
            TextEdit::singleline(text)
                .hint_text(hint)
                .desired_width(width),
        )
        .accessible_name(name);
    ui.data_mut(|data| _ = data.insert_temp(field.id, FreeText));
    field
}

#[derive(Clone)]
struct FreeText;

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

pub fn heading(ui: &mut Ui, text: &str) {
    ui.add_space(5.0);
    ui.label(RichText::new(text).font(theme::bold(13.0)));
}

/// Faint text that explains something, such as how to fill an empty place.
pub fn hint(ui: &mut Ui, text: &str) {
    ui.add(Label::new(RichText::new(text).weak()).wrap());
}

/// The whole of a panel, scrolled.
pub fn page(ui: &mut Ui, contents: impl FnOnce(&mut Ui)) {
    ScrollArea::vertical().auto_shrink(false).show(ui, contents);
}

/// The player's colour, adjusted to be readable on a panel.
pub fn player_color(ui: &Ui, player: PlayerId) -> Color32 {
    color::player_on(player, ui.visuals().dark_mode)
}
