//! What opens over the ship: the cameras, the admin table, the ways out of a vent and the sabotage map.

use egui::{Align2, Button, Color32, Rect, Sense, StrokeKind, Ui, Vec2, WidgetInfo, vec2};
use egui_material_icons::MaterialIcon;
use egui_material_icons::icons::*;

use crate::app::panel::PanelContext;
use crate::game::Moment;
use crate::paint::{View, color, theme};
use crate::sim::{
    Control, Controls, Goal, KeyboardInput, PlayerId, SabotageKind, Unavailable, WorkKind,
};

const SCREEN_SIZE: Vec2 = vec2(620.0, 400.0);

/// The most camera feeds shown. More would be too small to read, and the Security tab has them all.
const MAX_FEEDS: usize = 9;

/// Points from the player to the button for a linked vent.
const LINK_DISTANCE: f32 = 110.0;

const MAP_BUTTON_RADIUS: f32 = 13.0;

fn backdrop(ui: &mut Ui, rect: Rect, name: &str) {
    // Keeps clicks from reaching the map.
    let response = ui.interact(
        rect,
        ui.make_persistent_id(name),
        Sense::CLICK | Sense::DRAG,
    );
    response.widget_info(|| WidgetInfo::labeled(egui::Role::Image, true, name));
    ui.painter().rect(
        rect,
        8.0,
        color::hex(0x101216),
        (1.0, color::white(0.4)),
        StrokeKind::Inside,
    );
}

/// Shows the screen that the player is watching.
pub fn show_watched(
    ui: &mut Ui,
    cx: &mut PanelContext,
    room: Rect,
    moment: Moment,
    player: PlayerId,
) {
    let Some(scene) = cx.state.scene() else {
        return;
    };
    let rect = Rect::from_center_size(
        room.center(),
        SCREEN_SIZE.min(room.size()).max(Vec2::splat(60.0)),
    );
    let inner = rect.shrink(6.0);
    match moment.status(player).activity.work() {
        Some(WorkKind::Admin) => {
            backdrop(ui, rect, "Head counts");
            ui.painter_at(inner)
                .extend(cx.renderer.paint_admin_table(ui.ctx(), &scene, inner));
        }
        Some(WorkKind::Cameras) => {
            backdrop(ui, rect, "Camera feeds");
            let feeds = moment.level.map.cameras.len().min(MAX_FEEDS);
            let columns = ((feeds as f64).sqrt().ceil() as usize).max(1);
            let size = inner.size() / vec2(columns as f32, feeds.div_ceil(columns) as f32);
            for camera in 0..feeds {
                let corner =
                    inner.min + vec2((camera % columns) as f32, (camera / columns) as f32) * size;
                let feed = Rect::from_min_size(corner, size).shrink(1.5);
                ui.painter_at(feed)
                    .extend(cx.renderer.paint_feed(ui.ctx(), &scene, camera, feed));
            }
        }
        _ => {}
    }
}

pub fn show_vent_links(ui: &mut Ui, cx: &mut PanelContext, canvas: Rect, controls: &Controls) {
    let level = controls.reach.level;
    let mut taken: Vec<Rect> = Vec::new();
    for &vent in controls.linked_vents() {
        let at = level.map.vents[vent.index()].at;
        let way = (at - controls.at()).unit();
        let centre = canvas.center() + vec2(way.x as f32 * 1.3, way.y as f32) * LINK_DISTANCE;
        let mut rect = Rect::from_center_size(centre, vec2(150.0, 26.0));
        while taken.iter().any(|other| other.intersects(rect)) {
            rect = rect.translate(vec2(0.0, 30.0));
        }
        taken.push(rect);
        let button = ui.place(
            rect,
            Button::new(format!("Crawl to {}", level.place_name(at))).truncate(),
        );
        cx.send_if(
            button.clicked(),
            KeyboardInput::Act(Goal::Vent(vent)).into(),
        );
    }
}

/// Says whether it stays open. It closes once a sabotage has been started.
pub fn show_sabotage_map(
    ui: &mut Ui,
    cx: &mut PanelContext,
    rect: Rect,
    controls: &Controls,
) -> bool {
    let Some(scene) = cx.state.scene() else {
        return false;
    };
    let level = controls.reach.level;
    backdrop(ui, rect, "Sabotage map");
    let view = View::fit(rect.shrink(16.0), level.bounds);
    ui.painter_at(rect).extend(cx.renderer.paint_sabotage_map(
        ui.ctx(),
        &scene,
        view,
        controls.player,
    ));

    let mut taken: Vec<Rect> = Vec::new();
    let mut place = |at| {
        let mut spot = Rect::from_center_size(
            view.screen_from_world(at),
            Vec2::splat(2.0 * MAP_BUTTON_RADIUS),
        );
        while taken.iter().any(|other| other.intersects(spot)) {
            spot = spot.translate(vec2(4.0, 0.0));
        }
        taken.push(spot);
        spot
    };
    for lock in &level.play_area.locks {
        let spot = place(level.floors[lock.room.index()].bounds.center());
        let name = Goal::Lock(lock.room).describe(level, &[]);
        map_button(ui, cx, spot, ICON_LOCK, &name, controls.lock(lock.room));
    }
    let mut stays_open = true;
    for kind in SabotageKind::ALL {
        let Some(&panel) = kind.panels(level).first() else {
            continue;
        };
        let icon = match kind {
            SabotageKind::Reactor => ICON_LOCAL_FIRE_DEPARTMENT,
            SabotageKind::Oxygen => ICON_AIR,
            SabotageKind::Lights => ICON_LIGHTBULB,
            SabotageKind::Comms => ICON_WIFI_OFF,
        };
        let spot = place(level.map.consoles[panel.index()].at);
        let name = Goal::Sabotage(kind).describe(level, &[]);
        stays_open &= !map_button(ui, cx, spot, icon, &name, controls.sabotage(kind));
    }
    stays_open
}

/// Says whether it was carried out.
fn map_button(
    ui: &mut Ui,
    cx: &mut PanelContext,
    rect: Rect,
    icon: MaterialIcon,
    name: &str,
    control: Control,
) -> bool {
    let response = ui.interact(rect, ui.make_persistent_id(name), Sense::CLICK);
    response.widget_info(|| WidgetInfo::labeled(egui::Role::Button, control.is_ok(), name));
    let (fill, ink) = match control {
        Ok(Goal::Lock(_)) => (color::hex(0x55606E), Color32::WHITE),
        Ok(_) => (color::hex(0xD42B2B), Color32::WHITE),
        Err(_) => (color::hex(0x1B1E24), color::hex(0x8D939C)),
    };
    let painter = ui.painter();
    painter.circle(
        rect.center(),
        MAP_BUTTON_RADIUS,
        fill,
        (if response.hovered() { 2.0 } else { 1.0 }, ink),
    );
    match control {
        Err(Unavailable::Cooldown { seconds }) => painter.text(
            rect.center(),
            Align2::CENTER_CENTER,
            seconds.ceil(),
            theme::bold(12.0),
            ink,
        ),
        _ => painter.text(
            rect.center(),
            Align2::CENTER_CENTER,
            icon.codepoint,
            theme::icons(16.0),
            ink,
        ),
    };
    let response = response
        .on_hover_text(control.map_or_else(|why| format!("{name}. {why}"), |_| name.to_owned()));
    let Some(goal) = control.ok().filter(|_| response.clicked()) else {
        return false;
    };
    cx.send(KeyboardInput::Act(goal).into());
    true
}
