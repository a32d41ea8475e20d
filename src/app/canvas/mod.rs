//! The canvas tab: the picture, the pointer and the camera.

mod camera;
mod controls;

use std::time::{Duration, Instant};

pub use camera::CameraMode;
use camera::{Camera, Subjects};
use egui::{Align2, CursorIcon, Key, Rect, Response, Sense, Ui, WidgetInfo, vec2};

use crate::app::command::Command;
use crate::app::panel::{CanvasPointer, PanelContext, PanelSet};
use crate::app::session::{AppState, ThinkingAgent};
use crate::files::{HudParts, Tab};
use crate::geom::{Bounds, Point, pt};
use crate::map::Unplayable;
use crate::paint::hud::{self, HudLayout};
use crate::paint::{ClickTarget, PaintOptions, Pen, Scene, View, color, probes, theme};
use crate::sim::{Goal, Intervention, PlayerId};

const MOST_ZOOM: f64 = 3.0;
const MOST_ZOOM_EDITING: f64 = 30.0;

/// Points per second at which the arrow keys pan.
const PAN_SPEED: f32 = 700.0;

/// What the last picture cost.
#[derive(Clone, Copy, Default)]
pub struct PaintCost {
    pub painting: Duration,
    pub vision: Duration,
    pub particles: usize,
}

#[derive(Default)]
pub struct Canvas {
    pub camera: Camera,
    pub cost: PaintCost,
    /// That of the last frame.
    pub view: Option<View>,
    list_scroll: f32,
    /// The overview, and what it was fitted to.
    overview: Option<(View, Bounds, Vec<Rect>)>,
}

impl Canvas {
    /// The `visible` panels may mark the canvas and take the pointer.
    pub fn show(&mut self, ui: &mut Ui, cx: &mut PanelContext, panels: &mut dyn PanelSet, visible: &[Tab]) {
        let (state, rect) = (cx.state, ui.available_rect_before_wrap());
        if !(rect.width() > 8.0 && rect.height() > 8.0) {
            return;
        }
        let response = ui.allocate_rect(rect, Sense::CLICK | Sense::DRAG);
        response.widget_info(|| WidgetInfo::labeled(egui::Role::Canvas, true, "Map"));
        let editing = visible.contains(&Tab::MapEditor);
        let parts = if editing || state.moment().is_none() { HudParts::NONE } else { state.settings.parts };
        let places = HudLayout::new(rect, parts, state.session.params().game.players as usize);

        if let Some(view) = self.view {
            let touch = CanvasPointer { response: &response, view };
            let taken = visible
                .iter()
                .any(|&tab| panels.get(tab).is_some_and(|panel| panel.handle_pointer(&touch, cx)));
            self.steer(ui, cx, &touch, taken);
        }
        let subjects = self.subjects(cx, rect, &places, editing);
        let (view, moving) = self.camera.update(&subjects, ui.input(|input| input.stable_dt).min(0.1).into());
        self.view = Some(view);
        if moving {
            ui.ctx().request_repaint();
        }

        let pointer = ui.ctx().pointer_hover_pos().filter(|_| ui.rect_contains_pointer(rect));
        let pointer = pointer.map(|pos| view.world_from_screen(pos));
        let fog = state.options.fog && !editing;
        let mut pen = Pen::new(ui.ctx(), view, &mut cx.renderer.textures);
        visible.iter().for_each(|&tab| {
            panels.get(tab).into_iter().for_each(|panel| panel.paint_floor(&mut pen, state))
        });
        let floor_shapes = pen.finish();
        let plain = editing || !floor_shapes.is_empty();
        let options =
            PaintOptions { pointer, fog, plain, list_scroll: self.list_scroll, ..state.options.clone() };
        let started = Instant::now();
        let mut picture = match state.scene() {
            Some(scene) => cx.renderer.paint(ui.ctx(), &Scene { options: &options, ..scene }, view, &places),
            None => cx.renderer.paint_level(ui.ctx(), state.level(), state.session.params(), &options, view),
        };
        picture.world.splice(picture.floor..picture.floor, floor_shapes);
        self.cost = PaintCost {
            painting: started.elapsed(),
            vision: picture.vision_time,
            particles: picture.particles,
        };

        let mut pen = Pen::new(ui.ctx(), view, &mut cx.renderer.textures);
        visible.iter().for_each(|&tab| {
            panels.get(tab).into_iter().for_each(|panel| panel.paint_overlay(&mut pen, state))
        });
        let compared = state
            .session
            .branches()
            .and_then(|branches| branches.compared())
            .map(|other| other.run.history());
        if let Some((scene, other)) = state
            .scene()
            .zip(compared)
            .filter(|(scene, other)| scene.viewer().is_none() && other.last() >= scene.moment.tick)
        {
            probes::compared_players(&mut pen, &scene, &other.at(scene.moment.tick));
        }
        state.hovered.ray.into_iter().for_each(|ray| probes::ray(&mut pen, ray, color::WARNING));
        state.hovered.spot.into_iter().for_each(|spot| probes::spot(&mut pen, spot));
        standstill(&mut pen, state, editing);
        let painter = ui.painter_at(rect);
        [picture.world, pen.finish(), picture.hud].into_iter().for_each(|shapes| painter.extend(shapes));

        picture.targets.into_iter().for_each(|(rect, target)| self.offer(ui, cx, rect, target));
        if let Some(list) = places.player_list.filter(|&list| ui.rect_contains_pointer(list)) {
            let overflow = hud::player_list_overflow(list, state.session.params().game.players as usize);
            self.list_scroll =
                (self.list_scroll - ui.input(|input| input.smooth_scroll_delta.y)).clamp(0.0, overflow);
        }
        // A quick answer would only make the sign flicker.
        if let Some(ThinkingAgent { player, since }) =
            state.session.time().thinking().filter(|agent| agent.since.elapsed().as_millis() > 200)
        {
            let place = Align2::CENTER_TOP
                .anchor_size(egui::pos2(rect.center().x, places.free_top), vec2(200.0, 24.0));
            // An agent can be seated by role, so its name would give that away.
            let name = if state.is_open_mind(player) { player.name() } else { "An agent" };
            let text = egui::RichText::new(format!(" {name} is thinking… {} s ", since.elapsed().as_secs()))
                .font(theme::bold(14.0));
            ui.place(
                place,
                egui::Label::new(text.color(color::white(1.0)).background_color(color::black(0.8))),
            );
        }
        if let Some(rect) = places.controls {
            controls::show(ui, cx, rect);
        }
        if state.session.is_at_end() && state.session.time().lead() > 1.0 && !plain {
            let place =
                Align2::CENTER_CENTER.anchor_size(rect.center() + vec2(0.0, 120.0), vec2(120.0, 28.0));
            cx.send_if(ui.place(place, egui::Button::new("Next game")).clicked(), Command::NextSeed);
        }
    }

    fn subjects(&mut self, cx: &PanelContext, rect: Rect, places: &HudLayout, editing: bool) -> Subjects {
        let (state, level, covered) = (cx.state, cx.state.level(), places.covered());
        self.overview.take_if(|(view, bounds, under)| {
            view.rect != rect || *bounds != level.bounds || *under != covered
        });
        let (overview, ..) = *self.overview.get_or_insert_with(|| {
            let blank = View::fit(rect, Bounds { min: Point::ZERO, max: pt(40.0, 25.0) });
            (
                if level.floors.is_empty() { blank } else { View::overview(rect, level, &covered) },
                level.bounds,
                covered,
            )
        });
        let scene = state.scene();
        let meeting = scene
            .and_then(|scene| scene.moment.game_state.meeting.as_ref())
            .filter(|_| state.settings.centre_on_meetings && !editing);
        Subjects {
            overview,
            bounds: Bounds::of([level.bounds.min, level.bounds.max, overview.centre]).grown(if editing {
                200.0
            } else {
                0.0
            }),
            followed: scene.and_then(|scene| Some(scene.place(scene.subject()?))),
            meeting: meeting.map(|meeting| (meeting.since, level.play_area.hub)),
            most_zoom: if editing { MOST_ZOOM_EDITING } else { MOST_ZOOM },
            follow_factor: state.session.params().look.follow_factor,
        }
    }

    /// `taken` says that a panel has used the primary button.
    fn steer(&mut self, ui: &Ui, cx: &mut PanelContext, touch: &CanvasPointer, taken: bool) {
        let response = touch.response;
        if response.dragged() {
            let for_panel = taken && response.dragged_by(egui::PointerButton::Primary);
            // The view holds still under a tool, even if the edit changes the map's size.
            self.camera.pan(if for_panel { egui::Vec2::ZERO } else { response.drag_delta() });
        } else if taken && response.clicked() {
            self.camera.pan(egui::Vec2::ZERO);
        }
        let zoom = ui.input(|input| input.zoom_delta() * (input.smooth_scroll_delta.y / 250.0).exp());
        if response.hovered() && zoom != 1.0 {
            self.camera.zoom_by(zoom.into(), response.hover_pos());
        }
        let held = |key| f32::from(ui.input(|input| input.key_down(key)));
        let arrows =
            vec2(held(Key::ArrowLeft) - held(Key::ArrowRight), held(Key::ArrowUp) - held(Key::ArrowDown));
        if arrows != egui::Vec2::ZERO
            && ui.memory(|memory| memory.focused().is_none() && memory.top_modal_layer().is_none())
        {
            self.camera.pan(arrows * PAN_SPEED * ui.input(|input| input.stable_dt).min(0.1));
            ui.ctx().request_repaint();
        }
        if taken {
            return;
        }
        let player = cx
            .state
            .scene()
            .zip(touch.position())
            .and_then(|(scene, at)| player_at(&scene, at, touch.grab_radius()));
        if player.is_some() {
            cx.hovered.player = player;
            ui.ctx().set_cursor_icon(CursorIcon::PointingHand);
        }
        if response.double_clicked() {
            cx.send(Command::ResetView);
        } else if response.clicked()
            && let Some(player) = player
        {
            cx.send(Command::SelectAndFollow(player));
        }
    }

    /// Makes something that was drawn respond to the pointer.
    fn offer(&mut self, ui: &mut Ui, cx: &mut PanelContext, rect: Rect, target: ClickTarget) {
        let (name, sense) = match target {
            ClickTarget::Report { victim, .. } => (format!("Report {victim}'s body"), Sense::CLICK),
            ClickTarget::Listed(player) => (format!("{player} in the player list"), Sense::CLICK),
            ClickTarget::Minimap(_) => ("Minimap view".to_owned(), Sense::CLICK | Sense::DRAG),
        };
        let response: Response =
            ui.interact(rect, ui.make_persistent_id(&name), sense).on_hover_cursor(CursorIcon::PointingHand);
        response.widget_info(|| WidgetInfo::labeled(egui::Role::Button, true, &name));
        match target {
            ClickTarget::Report { player, victim } => {
                let order = Command::Intervene(Intervention::Order(player, Goal::Report(victim)));
                cx.send_if(response.on_hover_text(format!("Order {player} to report")).clicked(), order);
            }
            ClickTarget::Listed(player) => {
                cx.hovered.player = cx.hovered.player.or(response.hovered().then_some(player));
                cx.send_if(response.clicked(), Command::SelectAndFollow(player));
            }
            ClickTarget::Minimap(view) => {
                if let Some(pos) = response.interact_pointer_pos() {
                    self.camera.pan_to(view.world_from_screen(pos));
                    ui.ctx().request_repaint();
                }
                if let Some(name) =
                    response.hover_pos().and_then(|pos| hud::room_at(cx.state.level(), &view, pos))
                {
                    ui.painter().text(
                        rect.left_bottom() + vec2(8.0, -6.0),
                        Align2::LEFT_BOTTOM,
                        name,
                        theme::bold(11.0),
                        color::white(1.0),
                    );
                }
            }
        }
    }
}

fn player_at(scene: &Scene, at: Point, reach: f64) -> Option<PlayerId> {
    let near = scene
        .shown()
        .iter()
        .filter(|&player| scene.place(player).within(reach.max(scene.looks.ghost.size), at));
    near.min_by_key(|&player| scene.place(player).distance(at).to_bits())
}

/// Says why no game is running, and what to do about it. The editor has no end screen to do that.
fn standstill(pen: &mut Pen, state: &AppState, editing: bool) {
    let ended = state.moment().and_then(|moment| moment.game_state.ended).filter(|_| editing);
    let (reason, advice) = match (state.session.why_waiting(), ended) {
        (Some(reason), _) => {
            let advice = match reason {
                Unplayable::NoFloor => "Draw a room with the Map editor, in the Edit layout",
                Unplayable::NoTask => "Place a console with the Map editor, in the Edit layout",
            };
            (format!("The game waits: {reason}"), advice)
        }
        (None, Some(cause)) => (cause.describe().to_string(), "Restart to play on the map as it is now"),
        (None, None) => return,
    };
    let top = pen.view.rect.center_top() + vec2(0.0, 56.0);
    pen.tag(top, reason, theme::bold(13.0), color::WARNING);
    pen.tag(top + vec2(0.0, 22.0), advice, theme::regular(12.0), color::white(1.0));
}
