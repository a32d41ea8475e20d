//! The player's role and tasks, in the canvas's corner. A click on a task walks there.

use egui::{Button, Color32, Frame, Rect, RichText, ScrollArea, Sense, Theme, Ui, UiBuilder};

use crate::app::panel::PanelContext;
use crate::game::Moment;
use crate::geom::{DoorSet, Point};
use crate::map::{ConsoleId, Station};
use crate::paint::hud::TASK_LIST_WIDTH;
use crate::paint::{color, theme};
use crate::sim::{KeyboardInput, PlayerId, SabotageKind};

/// A click on a task stops this share of the reach short of its console, which would otherwise be hidden.
const STOP_SHORT: f64 = 0.8;

/// The greatest height of the task list, as a share of the canvas's. It scrolls past that.
const HEIGHT_SHARE: f32 = 0.5;

pub fn show(ui: &mut Ui, cx: &mut PanelContext, room: Rect, moment: Moment, player: PlayerId) {
    let rect = room.with_max_x(room.left() + TASK_LIST_WIDTH);
    let ui = &mut ui.new_child(
        UiBuilder::new()
            .id_salt("task list")
            .max_rect(rect)
            .sense(Sense::CLICK),
    );
    *ui.visuals_mut() = ui.ctx().style_of(Theme::Dark).visuals.clone();
    ui.spacing_mut().item_spacing.y = 2.0;
    ui.spacing_mut().interact_size.y = 15.0;
    Frame::new()
        .fill(color::black(0.78))
        .stroke((1.0, color::white(0.25)))
        .corner_radius(6.0)
        .inner_margin(8.0)
        .show(ui, |ui| {
            ui.set_width(ui.available_width());
            role(ui, moment, player);
            ScrollArea::vertical()
                .max_height(room.height() * HEIGHT_SHARE)
                .show(ui, |ui| rows(ui, cx, moment, player));
        });
}

fn role(ui: &mut Ui, moment: Moment, player: PlayerId) {
    let game_state = moment.game_state;
    let partners = game_state.impostors().without(player);
    let is_impostor = game_state.impostors().contains(player);
    let (title, aim) = match (is_impostor, game_state.is_alive(player)) {
        (false, true) => (
            "CREW",
            "Finish your tasks, and find the impostors".to_owned(),
        ),
        (false, false) => (
            "GHOST",
            "Drift through walls, and finish your tasks".to_owned(),
        ),
        (true, true) if partners.is_empty() => {
            ("IMPOSTOR", "Kill unseen. Tasks to fake:".to_owned())
        }
        (true, true) => ("IMPOSTOR", format!("With {partners}. Tasks to fake:")),
        (true, false) => ("IMPOSTOR'S GHOST", "You can still sabotage".to_owned()),
    };
    let ink = if is_impostor {
        color::hex(0xFF5A5A)
    } else {
        color::hex(0x6FD8FF)
    };
    ui.label(RichText::new(title).font(theme::bold(14.0)).color(ink));
    ui.label(
        RichText::new(aim)
            .font(theme::regular(11.0))
            .color(color::MUTED),
    );
}

fn rows(ui: &mut Ui, cx: &mut PanelContext, moment: Moment, player: PlayerId) {
    let game_state = moment.game_state;
    let is_alive = game_state.is_alive(player);
    if game_state.is_sabotaged(SabotageKind::Comms) {
        ui.label(
            RichText::new("The task list is down")
                .font(theme::regular(12.0))
                .color(color::MUTED),
        );
    } else if is_alive || !game_state.impostors().contains(player) {
        task_rows(ui, cx, moment, player);
    }
    // Last, so that no task moves from under the pointer.
    if let Some(sabotage) = game_state.sabotage.as_ref().filter(|_| is_alive) {
        for &panel in &sabotage.panels {
            let what = format!("Repair the {}", sabotage.kind.name());
            walk_row(ui, cx, moment, panel, &what, color::hex(0xFF7A7A));
        }
    }
}

fn task_rows(ui: &mut Ui, cx: &mut PanelContext, moment: Moment, player: PlayerId) {
    for task in moment.game_state.player(player).tasks.iter() {
        let Some(stage) = task.next_stage() else {
            ui.label(
                RichText::new(&*task.name)
                    .font(theme::regular(12.0))
                    .color(color::hex(0x62D26F))
                    .strikethrough(),
            );
            continue;
        };
        let what = match task.stages.len() {
            1 => task.name.to_string(),
            stages => format!("{} {}/{stages}", task.name, task.stages_done + 1),
        };
        walk_row(ui, cx, moment, stage.console, &what, Color32::WHITE);
    }
}

/// The place in front of a console from which to use it.
fn working_place(moment: Moment, station: Station) -> Point {
    let away =
        station.at + (station.stand - station.at).unit() * (STOP_SHORT * moment.rules.tasks.reach);
    let is_fit = moment.level.can_stand(away, &DoorSet::NONE)
        && moment.level.sight.sees(away, station.face, &DoorSet::NONE);
    if is_fit { away } else { station.stand }
}

fn walk_row(
    ui: &mut Ui,
    cx: &mut PanelContext,
    moment: Moment,
    console: ConsoleId,
    what: &str,
    ink: Color32,
) {
    let Some(station) = moment.level.play_area.console(console) else {
        return;
    };
    let words = format!("{}: {what}", moment.level.place_name(station.stand));
    let row = Button::new(RichText::new(words).font(theme::regular(12.0)).color(ink))
        .frame(false)
        .wrap();
    let response = ui
        .add(row)
        .on_hover_cursor(egui::CursorIcon::PointingHand)
        .on_hover_text("Click to walk there");
    if response.hovered() {
        cx.hovered.spot = Some(station.at);
    }
    cx.send_if(
        response.clicked(),
        KeyboardInput::WalkTo(working_place(moment, station)).into(),
    );
}
