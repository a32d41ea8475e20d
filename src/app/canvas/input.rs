//! What the pointer and the arrow keys do on the canvas.

use egui::{
    Align2, CursorIcon, Key, PointerButton, Rect, Response, Sense, Ui, Vec2, WidgetInfo, vec2,
};

use super::camera::Camera;
use crate::app::command::{Command, SeatCommand};
use crate::app::panel::{CanvasPointer, PanelContext, PanelSet, menu_item};
use crate::files::Tab;
use crate::paint::{ClickTarget, Figures, color, hud, theme};
use crate::sim::{Goal, Intervention, KeyboardInput, PlayerId};

/// Points per second at which the arrow keys pan.
const PAN_SPEED: f32 = 700.0;

/// Points of scrolling that multiply the scale by e.
const SCROLL_PER_ZOOM: f32 = 250.0;

/// The longest time step for camera movement. After a longer frame, the camera moves only as far as
/// in this time.
const MAX_FRAME_SECONDS: f32 = 0.1;

pub fn frame_seconds(ui: &Ui) -> f32 {
    ui.input(|input| input.stable_dt).min(MAX_FRAME_SECONDS)
}

/// The first of the `visible` panels that wants the primary button gets it. Otherwise it pans and selects,
/// or tells the player at the keyboard where to go.
pub fn handle(
    ui: &Ui,
    cx: &mut PanelContext,
    camera: &mut Camera,
    pointer: &CanvasPointer,
    figures: &Figures,
    panels: &mut dyn PanelSet,
    visible: &[Tab],
) {
    let seat = cx.state.seat();
    if seat.is_none() {
        pan_with_arrows(ui, camera);
    }
    for &tab in visible {
        if panels
            .get(tab)
            .is_some_and(|panel| panel.handle_pointer(pointer, cx))
        {
            move_camera(ui, camera, pointer.response, true);
            return;
        }
    }
    move_camera(ui, camera, pointer.response, false);
    let reach = pointer
        .grab_radius()
        .max(f64::from(figures.size) / pointer.view.scale);
    let player = pointer.position().and_then(|at| figures.nearest(at, reach));
    if player.is_some() {
        cx.hovered.player = player;
        ui.ctx().set_cursor_icon(CursorIcon::PointingHand);
    }
    // The pointer leaves the player on its way to the menu.
    let menu_id = pointer.response.id.with("player menu");
    if pointer.response.secondary_clicked() {
        ui.data_mut(|data| _ = data.insert_temp(menu_id, player));
    }
    if let Some(player) = ui
        .data(|data| data.get_temp::<Option<PlayerId>>(menu_id))
        .flatten()
    {
        player_menu(pointer.response, cx, player);
    }
    // In the past, a click is for looking round. Only a key or a button of the seat makes a branch there.
    if let Some((_, moment)) =
        seat.filter(|_| cx.state.session.is_live() || cx.state.session.time().thinking().is_some())
    {
        if let Some(to) = pointer
            .click()
            .filter(|_| moment.game_state.meeting.is_none())
        {
            cx.send(KeyboardInput::WalkTo(to).into());
        }
    } else if pointer.response.double_clicked() {
        cx.send(Command::ResetView);
    } else if let Some(player) = player {
        cx.send_if(pointer.response.clicked(), Command::SelectAndFollow(player));
    }
}

fn player_menu(response: &Response, cx: &mut PanelContext, player: PlayerId) {
    response.context_menu(|ui| menu_item(ui, cx, Command::Seat(SeatCommand::TakeOver(player))));
}

fn move_camera(ui: &Ui, camera: &mut Camera, response: &Response, panel_has_button: bool) {
    if panel_has_button
        && (response.dragged_by(PointerButton::Primary)
            || response.clicked() && !response.dragged())
    {
        // The view holds still under a tool, even if the edit changes the map's size.
        camera.pan(Vec2::ZERO);
    } else if response.dragged() {
        camera.pan(response.drag_delta());
    }
    let zoom = ui
        .input(|input| input.zoom_delta() * (input.smooth_scroll_delta.y / SCROLL_PER_ZOOM).exp());
    if response.hovered() && zoom != 1.0 {
        camera.zoom_by(zoom.into(), response.hover_pos());
    }
}

fn pan_with_arrows(ui: &Ui, camera: &mut Camera) {
    let held = |key| f32::from(ui.input(|input| input.key_down(key)));
    let arrows = vec2(
        held(Key::ArrowLeft) - held(Key::ArrowRight),
        held(Key::ArrowUp) - held(Key::ArrowDown),
    );
    let are_keys_free =
        ui.memory(|memory| memory.focused().is_none() && memory.top_modal_layer().is_none());
    if arrows != Vec2::ZERO && are_keys_free {
        camera.pan(arrows * PAN_SPEED * frame_seconds(ui));
        ui.ctx().request_repaint();
    }
}

/// Makes something that was drawn respond to the pointer.
pub fn handle_click_target(
    ui: &mut Ui,
    cx: &mut PanelContext,
    camera: &mut Camera,
    rect: Rect,
    target: ClickTarget,
) {
    let button = |name: &str, sense| {
        let response = ui.interact(rect, ui.make_persistent_id(name), sense);
        response.widget_info(|| WidgetInfo::labeled(egui::Role::Button, true, name));
        response.on_hover_cursor(CursorIcon::PointingHand)
    };
    match target {
        ClickTarget::Report { player, victim } => {
            let response = button(&format!("Report {victim}'s body"), Sense::CLICK);
            let goal = Goal::Report(victim);
            if cx.state.options.keyboard_player == Some(player) {
                cx.send_if(response.clicked(), KeyboardInput::Act(goal).into());
            } else {
                let response = response.on_hover_text(format!("Order {player} to report"));
                cx.send_if(
                    response.clicked(),
                    Command::Intervene(Intervention::Order(player, goal)),
                );
            }
        }
        ClickTarget::Listed(player) => {
            let name = cx.state.name(player);
            let response = button(&format!("{name} in the player list"), Sense::CLICK);
            if response.hovered() && cx.hovered.player.is_none() {
                cx.hovered.player = Some(player);
            }
            player_menu(&response, cx, player);
            let response = response.on_hover_text("Click to follow, right-click to take over");
            cx.send_if(response.clicked(), Command::SelectAndFollow(player));
        }
        ClickTarget::Moment { tick, place } => {
            let response = button(&format!("Go to {tick} in the story"), Sense::CLICK);
            cx.send_if(
                response.on_hover_text("Go there").clicked(),
                Command::JumpTo { tick, place },
            );
        }
        ClickTarget::Kill {
            victim,
            tick,
            place,
            is_card,
        } => {
            let what = if is_card { "kill" } else { "body" };
            let response = button(
                &format!("The {what} of {}", cx.state.name(victim)),
                Sense::CLICK,
            );
            if response
                .on_hover_text("Click to see who nearly saw the kill")
                .clicked()
            {
                cx.send(Command::JumpTo {
                    tick,
                    place: Some(place),
                });
                cx.send(Command::ShowTab(Tab::Sight));
            }
        }
        ClickTarget::Minimap(view) => {
            let response = button("Minimap view", Sense::CLICK | Sense::DRAG);
            if let Some(pos) = response.interact_pointer_pos() {
                camera.pan_to(view.world_from_screen(pos));
                ui.ctx().request_repaint();
            }
            if let Some(room) = response
                .hover_pos()
                .and_then(|pos| hud::room_at(cx.state.level(), &view, pos))
            {
                let corner = rect.left_bottom() + vec2(8.0, -6.0);
                ui.painter().text(
                    corner,
                    Align2::LEFT_BOTTOM,
                    room,
                    theme::bold(11.0),
                    color::white(1.0),
                );
            }
        }
    }
}
