//! The buttons along the bottom of the canvas, and the line above them.

use egui::{Align2, Color32, Label, Pos2, Rect, RichText, Sense, StrokeKind, Ui, WidgetInfo, vec2};
use egui_material_icons::MaterialIcon;
use egui_material_icons::icons::*;

use crate::app::command::{Command, SeatAction, SeatCommand};
use crate::app::panel::PanelContext;
use crate::paint::{color, theme};
use crate::sim::{Activity, Controls, Goal, SabotageKind, Unavailable, VentPhase, WorkKind};

const BUTTON_WIDTH: f32 = 74.0;
const GAP: f32 = 5.0;

/// Seconds at the start of a game for which the caption says how to walk.
const INTRODUCTION_TIME: f64 = 6.0;

fn icon(action: SeatAction) -> MaterialIcon {
    match action {
        SeatAction::Use => ICON_TOUCH_APP,
        SeatAction::Report => ICON_CAMPAIGN,
        SeatAction::Emergency => ICON_NOTIFICATIONS_ACTIVE,
        SeatAction::Kill => ICON_SKULL,
        SeatAction::Vent => ICON_AIR,
        SeatAction::Sabotage => ICON_BOLT,
    }
}

/// Puts the buttons within `room`, as near to `centre_x` as they fit. Gives what they cover.
pub fn show(
    ui: &mut Ui,
    cx: &mut PanelContext,
    room: Rect,
    centre_x: f32,
    controls: &Controls,
) -> Rect {
    let actions: Vec<SeatAction> = SeatAction::ALL
        .into_iter()
        .filter(|action| action.is_offered(controls))
        .collect();
    let pitch = (BUTTON_WIDTH + GAP)
        .min(room.width() / actions.len() as f32)
        .max(30.0);
    let width = pitch * actions.len() as f32;
    let left = (centre_x - width / 2.0)
        .min(room.right() - width)
        .max(room.left());
    for (index, &action) in actions.iter().enumerate() {
        let x = left + pitch * index as f32 + GAP / 2.0;
        button(
            ui,
            cx,
            Rect::from_x_y_ranges(x..=x + pitch - GAP, room.y_range()),
            action,
            controls,
        );
    }
    Rect::from_x_y_ranges(left..=left + width, room.y_range())
}

fn button(ui: &mut Ui, cx: &mut PanelContext, rect: Rect, action: SeatAction, controls: &Controls) {
    let refusal = action.control(controls).and_then(Result::err);
    let is_lit = refusal.is_none();
    let response = ui.interact(
        rect,
        ui.make_persistent_id(action.title()),
        Sense::CLICK | Sense::DRAG,
    );
    response.widget_info(|| WidgetInfo::labeled(egui::Role::Button, is_lit, action.title()));

    let tint = if action == SeatAction::Use {
        color::hex(0x1F7FC4)
    } else {
        color::hex(0xC42B2B)
    };
    let fill = match (is_lit, response.hovered()) {
        (true, true) => color::lighten(tint, 0.15),
        (true, false) => tint,
        (false, _) => color::fade(color::hex(0x1B1E24), 0.92),
    };
    let ink = if is_lit {
        Color32::WHITE
    } else {
        color::hex(0x8D939C)
    };
    let painter = ui.painter();
    painter.rect(
        rect,
        8.0,
        fill,
        (1.0, color::fade(ink, 0.5)),
        StrokeKind::Inside,
    );
    if action == SeatAction::Use
        && let Some(share) = progress(controls)
    {
        painter.rect_filled(
            rect.with_min_y(rect.bottom() - rect.height() * share),
            8.0,
            color::white(0.3),
        );
    }
    // The map opens for the doors even while the sabotages cool down.
    let waits_for = refusal.or(controls
        .sabotage(SabotageKind::Lights)
        .err()
        .filter(|_| action == SeatAction::Sabotage));
    let middle = rect.center() - vec2(0.0, 7.0);
    match waits_for {
        Some(Unavailable::Cooldown { seconds }) => painter.text(
            middle,
            Align2::CENTER_CENTER,
            seconds.ceil(),
            theme::bold(22.0),
            Color32::WHITE,
        ),
        _ => painter.text(
            middle,
            Align2::CENTER_CENTER,
            icon(action).codepoint,
            theme::icons(25.0),
            ink,
        ),
    };
    painter.text(
        rect.center_bottom() - vec2(0.0, 4.0),
        Align2::CENTER_BOTTOM,
        action.title(),
        theme::bold(11.0),
        ink,
    );
    painter.text(
        rect.min + vec2(6.0, 4.0),
        Align2::LEFT_TOP,
        action.key().name(),
        theme::bold(11.0),
        ink,
    );

    if action == SeatAction::Use {
        cx.send_if(
            response.is_pointer_button_down_on() || response.clicked(),
            Command::Seat(SeatCommand::HoldUse),
        );
    } else {
        cx.send_if(
            response.clicked(),
            Command::Seat(SeatCommand::Press(action)),
        );
    }
    response.on_hover_text(refusal.map_or(action.help().to_owned(), |reason| reason.to_string()));
}

/// The share that is done of the work in hand.
fn progress(controls: &Controls) -> Option<f32> {
    let Activity::Working {
        work, since, until, ..
    } = controls.activity
    else {
        return None;
    };
    work.is_held()
        .then(|| (controls.reach.tick.since(since) / until.since(since).max(0.01)).min(1.0) as f32)
}

/// Says why a key did nothing, or else what there is to do.
pub fn show_caption(
    ui: &mut Ui,
    cx: &PanelContext,
    centre: Pos2,
    controls: &Controls,
    refusal: Option<Unavailable>,
) {
    let ink = if refusal.is_some() {
        color::WARNING
    } else {
        Color32::WHITE
    };
    let Some(words) = refusal
        .map(|reason| reason.to_string())
        .or_else(|| advice(cx, controls))
    else {
        return;
    };
    let text = RichText::new(words).font(theme::bold(13.0)).color(ink);
    let size = ui
        .painter()
        .layout_no_wrap(text.text().to_owned(), theme::bold(13.0), ink)
        .size();
    let rect = Rect::from_center_size(centre, size + vec2(20.0, 6.0));
    ui.painter().rect_filled(rect, 10.0, color::black(0.8));
    ui.place(rect, Label::new(text).selectable(false).extend());
}

/// A hint for the person who plays, if there is one to give.
fn advice(cx: &PanelContext, controls: &Controls) -> Option<String> {
    let session = &cx.state.session;
    let game_state = controls.reach.game_state;
    let use_key = SeatAction::Use.key().name();
    let vent_key = SeatAction::Vent.key().name();
    if !session.is_live() {
        return Some("This is the past. Move to play on from here, in a new branch".to_owned());
    }
    if !session.time().is_playing() {
        return Some("Paused. Move, or press P, to go on".to_owned());
    }
    let words = match (controls.activity, controls.use_console()) {
        (
            Activity::Venting {
                phase: VentPhase::Inside,
                ..
            },
            _,
        ) => {
            format!("Steer to crawl to another vent. {vent_key} climbs out")
        }
        (
            Activity::Working {
                work: WorkKind::Repair,
                ..
            },
            _,
        ) if game_state.is_sabotaged(SabotageKind::Reactor) => {
            "Keep holding until someone holds the other panel".to_owned()
        }
        (Activity::Working { work, .. }, _) if work.is_held() => "Keep holding".to_owned(),
        (Activity::Working { .. }, _) => format!("Move, or press {use_key}, to leave"),
        (_, Ok(goal @ (Goal::WatchCameras(_) | Goal::CheckAdmin(_)))) => {
            format!(
                "Press {use_key}: {}",
                goal.describe(controls.reach.level, &[])
            )
        }
        (_, Ok(Goal::Repair(_))) => format!("Hold {use_key} to repair"),
        (_, Ok(goal)) => {
            let tasks = &game_state.player(controls.player).tasks;
            format!(
                "Hold {use_key} · {}",
                goal.describe(controls.reach.level, tasks)
            )
        }
        _ if session
            .run()?
            .keyboard_inputs(controls.reach.tick)
            .nth(2)
            .is_none()
            || controls.reach.tick.seconds() < INTRODUCTION_TIME =>
        {
            "Walk with WASD or the arrows, or click where to go".to_owned()
        }
        _ => return None,
    };
    Some(words)
}
