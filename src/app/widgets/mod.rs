//! Small controls that several panels share.

mod plot;
mod table;

use egui::{
    Align2, Button, Color32, Rect, Response, RichText, ScrollArea, Sense, Ui, Vec2, WidgetInfo, vec2,
};
use egui_material_icons::MaterialIcon;
pub use plot::still_plot;
pub use table::{Row, Table};

use super::command::Command;
use super::state::Cx;
use crate::game::Moment;
use crate::paint::sprites::symbol;
use crate::paint::{color, theme};
use crate::sim::{PlayerId, PlayerSet};

pub fn icon_button(ui: &mut Ui, icon: MaterialIcon, name: &str) -> Response {
    ui.add(Button::new(RichText::new(icon.codepoint).font(theme::icons(15.0)))).accessible_name(name)
}

fn with_shortcut(ui: &Ui, command: &Command, title: &str) -> String {
    command
        .shortcut()
        .map_or(title.to_owned(), |keys| format!("{title} ({})", crate::app::keys::written(ui.ctx(), &keys)))
}

pub fn command_icon(ui: &mut Ui, cx: &mut Cx, icon: MaterialIcon, command: Command) {
    let title = command.title(cx.state);
    let button = ui.add_enabled_ui(command.is_enabled(cx.state), |ui| icon_button(ui, icon, &title)).inner;
    let button = button.on_hover_ui(|ui| _ = ui.label(with_shortcut(ui, &command, &title)));
    cx.send_if(button.clicked(), command);
}

pub fn menu_item(ui: &mut Ui, cx: &mut Cx, command: Command) {
    let title = command.title(cx.state);
    let response = match command.is_on(cx.state) {
        Some(mut on) => ui.checkbox(&mut on, with_shortcut(ui, &command, &title)),
        None => {
            let keys =
                command.shortcut().map_or(String::new(), |keys| crate::app::keys::written(ui.ctx(), &keys));
            ui.add_enabled(command.is_enabled(cx.state), Button::new(&title).shortcut_text(keys))
                .accessible_name(&title)
        }
    };
    cx.send_if(response.clicked(), command);
}

/// A toggle switch that is green when on.
pub fn switch(ui: &mut Ui, on: bool, label: &str) -> Response {
    let galley =
        ui.painter().layout_no_wrap(label.to_owned(), theme::regular(12.0), ui.visuals().text_color());
    let (rect, response) = ui.allocate_exact_size(vec2(34.0 + galley.size().x, 18.0), Sense::click());
    response.widget_info(|| WidgetInfo::selected(egui::Role::CheckBox, ui.is_enabled(), on, label));
    let (slid, visuals) = (ui.ctx().animate_bool_responsive(response.id, on), ui.style().interact(&response));
    let track = Rect::from_min_size(rect.left_center() - vec2(0.0, 7.5), vec2(28.0, 15.0));
    let off = if ui.visuals().dark_mode { color::hex(0x5A5A60) } else { color::hex(0xB9BEC6) };
    ui.painter().rect(
        track,
        7.5,
        off.lerp_to_gamma(color::hex(0x2DB84D), slid),
        visuals.bg_stroke,
        egui::StrokeKind::Outside,
    );
    ui.painter().circle_filled(track.left_center() + vec2(7.5 + 13.0 * slid, 0.0), 5.5, Color32::WHITE);
    ui.painter().galley(rect.left_center() + vec2(34.0, -galley.size().y / 2.0), galley, Color32::WHITE);
    response
}

/// Changes `on` when clicked.
pub fn toggle(ui: &mut Ui, on: &mut bool, label: &str) -> Response {
    let response = switch(ui, *on, label);
    *on ^= response.clicked();
    response
}

pub fn command_switch(ui: &mut Ui, cx: &mut Cx, command: Command, help: &str) {
    let response =
        switch(ui, command.is_on(cx.state) == Some(true), &command.title(cx.state)).on_hover_text(help);
    cx.send_if(response.clicked(), command);
}

/// Gives the new text once the field is left, so that typing is one change. Escape abandons it.
pub fn text_field(ui: &mut Ui, name: &str, text: &str, width: f32) -> Option<String> {
    let id = ui.make_persistent_id(name);
    let mut draft = ui.data(|data| data.get_temp(id)).unwrap_or_else(|| text.to_owned());
    let field = ui
        .add(egui::TextEdit::singleline(&mut draft).id(id.with("field")).desired_width(width))
        .accessible_name(name);
    let done = field.lost_focus() && !ui.input(|input| input.key_pressed(egui::Key::Escape));
    let typed = Some(draft.trim().to_owned()).filter(|typed| done && typed != text);
    let is_typing = field.has_focus();
    ui.data_mut(|data| if is_typing { _ = data.insert_temp(id, draft) } else { data.remove::<String>(id) });
    typed
}

/// A drop-down list of `options`, each under the title that `title` gives it.
pub fn choose<T: PartialEq>(
    ui: &mut Ui,
    name: &str,
    value: &mut T,
    options: impl IntoIterator<Item = T>,
    title: impl Fn(&T) -> String,
) {
    let menu = egui::ComboBox::from_id_salt(name)
        .width(40.0)
        .height(380.0)
        .selected_text(title(value))
        .show_ui(ui, |ui| {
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

/// Says how to fill an empty place.
pub fn hint(ui: &mut Ui, text: &str) {
    ui.add(egui::Label::new(RichText::new(text).weak()).wrap());
}

/// The whole of a panel, scrolled.
pub fn page(ui: &mut Ui, contents: impl FnOnce(&mut Ui)) {
    ScrollArea::vertical().auto_shrink(false).show(ui, contents);
}

pub fn player_color(ui: &Ui, player: PlayerId) -> Color32 {
    color::player_on(player, ui.visuals().dark_mode)
}

pub fn paint_badge(ui: &Ui, cx: &Cx, centre: egui::Pos2, radius: f32, player: PlayerId) {
    let suit = color::player(player);
    ui.painter().circle(centre, radius, suit, (1.0, ui.visuals().weak_text_color()));
    if cx.state.options.symbols {
        ui.painter().text(
            centre,
            Align2::CENTER_CENTER,
            symbol(player).codepoint,
            theme::icons(radius * 1.5),
            color::ink(suit),
        );
    }
}

/// A name that marks its player on the canvas while pointed at, and selects them when clicked.
pub fn player_link(ui: &mut Ui, cx: &mut Cx, player: PlayerId) {
    let link = ui.link(RichText::new(player.name()).font(theme::bold(13.0)).color(player_color(ui, player)));
    if link.hovered() {
        cx.hints.player = Some(player);
    }
    cx.send_if(link.clicked(), Command::Select(player));
}

/// A row of discs. Gives the one that was clicked.
pub fn player_picker(
    ui: &mut Ui,
    cx: &mut Cx,
    verb: &str,
    players: PlayerSet,
    chosen: Option<PlayerId>,
) -> Option<PlayerId> {
    let mut picked = None;
    ui.horizontal_wrapped(|ui| {
        ui.spacing_mut().item_spacing.x = 1.0;
        for player in players.iter() {
            let (rect, response) = ui.allocate_exact_size(Vec2::splat(23.0), Sense::click());
            response.widget_info(|| {
                WidgetInfo::selected(
                    egui::Role::Button,
                    true,
                    chosen == Some(player),
                    format!("{verb} {player}"),
                )
            });
            paint_badge(ui, cx, rect.center(), 7.5, player);
            if chosen == Some(player) || response.hovered() || response.has_focus() {
                ui.painter().circle_stroke(rect.center(), 10.5, (1.5, ui.visuals().strong_text_color()));
            }
            if response.hovered() {
                cx.hints.player = Some(player);
            }
            picked = picked.or(response.on_hover_text(player.name()).clicked().then_some(player));
        }
    });
    picked
}

/// The moment on screen, or a word on why there is none.
pub fn game<'a>(ui: &mut Ui, cx: &Cx<'a>) -> Option<Moment<'a>> {
    let moment = cx.state.moment();
    if let Some(reason) = cx.state.session.why_waiting() {
        hint(
            ui,
            &format!("This fills in once a game is running. For now {reason}: fix that in the Map editor."),
        );
    }
    moment
}

/// Shows the shared selection, and gives it if there is one.
pub fn selection<'a>(ui: &mut Ui, cx: &mut Cx<'a>) -> Option<(Moment<'a>, PlayerId)> {
    let (moment, selected) = (game(ui, cx)?, cx.state.options.selected);
    let picked = player_picker(ui, cx, "Select", moment.game_state.everyone(), selected);
    cx.commands.extend(picked.map(Command::Select));
    if selected.is_none() {
        hint(ui, "Select a player here or on the canvas, or press 1 to 9.");
    }
    Some((moment, selected?))
}
