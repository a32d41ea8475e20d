//! The canvas tab: the picture of the map, with what the panels and the pointer add to it.

mod camera;
mod control_panel;
mod divider;
mod input;
mod seat;
mod status;

pub use camera::CameraMode;
use camera::{Camera, CameraTargets, MeetingTarget};
use egui::{Align2, Rect, Sense, Ui, WidgetInfo};
use web_time::{Duration, Instant};

use crate::app::command::Command;
use crate::app::panel::{CanvasPointer, PanelContext, PanelSet};
use crate::app::session::AppState;
use crate::app::widgets::primary_button;
use crate::files::{HudParts, Tab};
use crate::geom::{Bounds, Point, pt};
use crate::map::Level;
use crate::paint::hud::{self, HudLayout};
use crate::paint::offscreen::Framing;
use crate::paint::tuning_preview::TuningFocus;
use crate::paint::{Figures, PaintOptions, Pen, Scene, View, color, probes, tuning_preview};

const MAX_ZOOM: f64 = 3.0;
const MAX_ZOOM_EDITING: f64 = 30.0;

/// How far the camera may leave the map while it is edited, in units.
const EDITING_MARGIN: f64 = 200.0;

/// The smallest canvas. Nothing is drawn on a canvas with a side as short as this, in points.
const MIN_SIDE: f32 = 8.0;

/// What the last picture cost.
#[derive(Clone, Copy, Default)]
pub struct PaintCost {
    pub painting: Duration,
    /// A part of `painting`.
    pub vision: Duration,
    pub particles: usize,
}

/// The canvas tab, with its camera, its controls and what it painted last.
#[derive(Default)]
pub struct Canvas {
    pub camera: Camera,
    pub cost: PaintCost,
    /// The view of the last frame.
    pub view: Option<View>,
    /// A panel drew a heat map in the last frame.
    has_painted_floor: bool,
    /// Where the players were drawn in the last frame.
    figures: Figures,
    pub seat: seat::SeatControls,
    control_panel: control_panel::ControlPanel,
    divider: divider::Divider,
    player_list_scroll: f32,
    overview: Option<Overview>,
}

/// The view of the whole map, and what it was fitted to.
struct Overview {
    view: View,
    level_bounds: Bounds,
    covered_by_hud: Vec<Rect>,
}

impl Canvas {
    /// The `visible` panels may draw on the canvas and take the pointer.
    pub fn show(
        &mut self,
        ui: &mut Ui,
        cx: &mut PanelContext,
        panels: &mut dyn PanelSet,
        visible: &[Tab],
    ) {
        let state = cx.state;
        let rect = ui.available_rect_before_wrap();
        if !(rect.width() > MIN_SIDE && rect.height() > MIN_SIDE) {
            return;
        }
        let response = ui.allocate_rect(rect, Sense::CLICK | Sense::DRAG);
        response.widget_info(|| WidgetInfo::labeled(egui::Role::Canvas, true, "Map"));
        let is_editing = visible.contains(&Tab::MapEditor);
        let hud_parts = if is_editing || state.moment().is_none() {
            HudParts::NONE
        } else {
            state.settings.parts
        };
        let mut hud = HudLayout::new(rect, hud_parts, state.player_count());

        if let Some(view) = self.view {
            input::handle(
                ui,
                cx,
                &mut self.camera,
                &CanvasPointer {
                    response: &response,
                    view,
                },
                &self.figures,
                panels,
                visible,
            );
        }
        self.seat.aim_camera(state, &mut self.camera, rect);
        let close_up = visible
            .iter()
            .find_map(|&tab| panels.get(tab)?.close_up(state));
        let targets = CameraTargets {
            close_up: close_up.filter(|_| !is_editing),
            ..self.camera_targets(state, rect, &hud, is_editing)
        };
        let view = self
            .camera
            .update(&targets, input::frame_seconds(ui).into());
        let has_lab = visible.contains(&Tab::GhostLab) || visible.contains(&Tab::VisionLab);
        let is_comparing = has_lab
            || state.session.documents().pinned().is_some() && visible.contains(&Tab::Tuning);
        // A wider radius would show a person at the keyboard more than their player sees.
        let may_compare = !is_editing && !self.has_painted_floor && state.seat().is_none();
        let split = may_compare
            .then(|| self.divider.split(state, view, is_comparing))
            .flatten();
        let view = split.as_ref().map_or(view, |split| split.view);
        self.view = Some(view);
        // That ghost has moved from the middle to where the list and the minimap are.
        if split.as_ref().is_some_and(divider::Split::is_of_a_ghost) {
            (hud.player_list, hud.minimap) = (None, None);
        }
        if self.camera.is_moving() {
            ui.ctx().request_repaint();
        }

        let mut pen = Pen::new(ui.ctx(), view, &mut cx.renderer.textures);
        for &tab in visible {
            if let Some(panel) = panels.get(tab) {
                panel.paint_floor(&mut pen, state);
            }
        }
        let floor_shapes = pen.finish();
        self.has_painted_floor = !floor_shapes.is_empty();
        let pointer = ui
            .ctx()
            .pointer_hover_pos()
            .filter(|_| ui.rect_contains_pointer(rect));
        let options = PaintOptions {
            pointer: pointer.map(|pos| view.world_from_screen(pos)),
            fog: state.options.fog && !is_editing,
            plain: is_editing || self.has_painted_floor,
            hides_cards: split.is_some()
                || state.hovered.tuning.is_some_and(TuningFocus::marks_the_map),
            list_scroll: self.player_list_scroll,
            ..state.options.clone()
        };
        let started = Instant::now();
        let mut picture = match state.scene() {
            Some(scene) => cx.renderer.paint(
                ui.ctx(),
                &Scene {
                    options: &options,
                    ..scene
                },
                view,
                &hud,
            ),
            None => cx.renderer.paint_level(
                ui.ctx(),
                state.level(),
                state.session.params(),
                &options,
                view,
            ),
        };
        picture
            .world
            .splice(picture.floor..picture.floor, floor_shapes);
        self.cost = PaintCost {
            painting: started.elapsed(),
            vision: picture.vision_time,
            particles: picture.particles,
        };

        let mut pen = Pen::new(ui.ctx(), view, &mut cx.renderer.textures);
        pen.space = picture.space;
        paint_overlays(&mut pen, state, panels, visible);
        self.figures = picture.figures;
        seat::paint_pointers(&mut pen, state, &self.figures);
        let slider_cards = state
            .scene()
            .zip(state.hovered.tuning)
            .and_then(|(scene, focus)| {
                tuning_preview::draw_marks(&mut pen, &scene, &self.figures, focus)
            });
        let overlays = std::mem::take(&mut pen.shapes);
        let make_playable = status::paint_warning(&mut pen, state, is_editing);
        if let Some((scene, cards)) = state.scene().zip(slider_cards) {
            cards.draw(&mut pen, &scene, &self.figures, split.is_some());
        }
        let thinking = status::thinking_agent(state).map(|words| {
            let card = hud::notice(
                &mut pen,
                Align2::CENTER_TOP,
                &[(words.clone(), color::white(1.0))],
                None,
            );
            (card, words)
        });
        let notices = pen.finish();

        let painter = ui.painter_at(rect);
        painter.extend(picture.world);
        if let Some(split) = &split {
            self.divider.show(ui, cx, split, &options);
        }
        painter.extend(overlays);
        painter.extend(picture.hud);
        painter.extend(notices);
        if let Some((card, words)) = thinking {
            let sign = ui.interact(card, ui.make_persistent_id("thinking"), Sense::hover());
            sign.widget_info(|| WidgetInfo::labeled(egui::Role::Label, true, &words));
        }
        if let Some(hint) = picture
            .hint
            .filter(|_| !is_editing && cx.hovered.player.is_none())
        {
            response.on_hover_text_at_pointer(hint);
        }
        for (rect, target) in picture.targets {
            input::handle_click_target(ui, cx, &mut self.camera, rect, target);
        }
        if let Some(list) = hud
            .player_list
            .filter(|&list| ui.rect_contains_pointer(list))
        {
            let overflow = hud::player_list_overflow(list, state.player_count());
            let wheel = ui.input(|input| input.smooth_scroll_delta.y);
            self.player_list_scroll = (self.player_list_scroll - wheel).clamp(0.0, overflow);
        }
        if let Some(place) = make_playable {
            let button = primary_button(ui, &Command::MakePlayable.title(state));
            cx.send_if(ui.place(place, button).clicked(), Command::MakePlayable);
        }
        if let Some(rect) = hud.controls {
            self.control_panel.show(ui, cx, rect);
        }
        self.seat.show(ui, cx, rect, &hud, is_editing);
        if !options.plain {
            status::show_end_buttons(ui, cx, rect);
        }
    }

    /// What it shows, for a film to show too. `None` if that is the whole map.
    pub fn framing(&self) -> Option<Framing> {
        let mode = self.camera.mode();
        let seen = self.view.filter(|_| mode != CameraMode::Overview)?.bounds();
        Some(Framing::Part {
            seen,
            follows: mode == CameraMode::Following,
        })
    }

    fn camera_targets(
        &mut self,
        state: &AppState,
        rect: Rect,
        hud: &HudLayout,
        is_editing: bool,
    ) -> CameraTargets {
        let level = state.level();
        let overview = self.overview(level, rect, hud.covered());
        let margin = if is_editing { EDITING_MARGIN } else { 0.0 };
        let scene = state.scene();
        let meeting = scene.and_then(|scene| scene.moment.game_state.meeting.as_ref());
        // Someone who edits the map or reads a heat map is not watching the game.
        let is_about_the_map = is_editing || self.has_painted_floor || state.options.heat.is_some();
        let meeting = meeting.filter(|_| state.settings.centre_on_meetings && !is_about_the_map);
        CameraTargets {
            overview,
            bounds: Bounds::of([level.bounds.min, level.bounds.max, overview.centre]).grown(margin),
            close_up: None,
            followed: scene.and_then(|scene| Some(scene.place(scene.subject()?))),
            meeting: meeting.map(|meeting| MeetingTarget {
                since: meeting.since,
                button: level.play_area.hub,
            }),
            max_zoom: if is_editing {
                MAX_ZOOM_EDITING
            } else {
                MAX_ZOOM
            },
            follow_factor: state.session.params().look.follow_factor,
        }
    }

    /// The view of the whole map, fitted again only when the canvas, the level's size or the HUD
    /// has changed.
    fn overview(&mut self, level: &Level, rect: Rect, covered_by_hud: Vec<Rect>) -> View {
        if let Some(old) = &self.overview
            && old.view.rect == rect
            && old.level_bounds == level.bounds
            && old.covered_by_hud == covered_by_hud
        {
            return old.view;
        }
        let view = if level.floors.is_empty() {
            let room_to_draw = Bounds {
                min: Point::ZERO,
                max: pt(40.0, 25.0),
            };
            View::fit(rect, room_to_draw)
        } else {
            View::overview(rect, level, &covered_by_hud)
        };
        self.overview = Some(Overview {
            view,
            level_bounds: level.bounds,
            covered_by_hud,
        });
        view
    }
}

/// What the panels draw, the players of a compared branch, and what the pointer is over in a panel.
fn paint_overlays(pen: &mut Pen, state: &AppState, panels: &mut dyn PanelSet, visible: &[Tab]) {
    for &tab in visible {
        if let Some(panel) = panels.get(tab) {
            panel.paint_overlay(pen, state);
        }
    }
    if let Some(scene) = state.scene().filter(|scene| scene.viewer().is_none())
        && let Some(other) = state
            .session
            .branches()
            .and_then(|branches| branches.compared())
        && other.history().last() >= scene.moment.tick
    {
        probes::compared_players(pen, &scene, &other.history().at(scene.moment.tick));
    }
    if let Some(ray) = state.hovered.ray {
        probes::ray(pen, ray, color::WARNING);
    }
    if let Some(spot) = state.hovered.spot {
        probes::spot(pen, spot);
    }
}
