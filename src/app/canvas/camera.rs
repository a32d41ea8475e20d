//! Where the canvas looks, and how it gets there.

use egui::{Pos2, Vec2};

use crate::files::workspace::KeptCamera;
use crate::geom::{Bounds, Point, pt};
use crate::paint::{POINTS_PER_UNIT, View};
use crate::sim::Tick;

const ZOOM_SECONDS: f64 = 0.3;
const MIN_ZOOM: f64 = 0.5;

/// The zoom for following and for meetings, unless the view is closer already.
const CLOSE_UP_ZOOM: f64 = 1.6;

/// The zoom for what a lab is about.
const LAB_ZOOM: f64 = 2.2;

/// The camera lands on a target that is this near, in points on the screen.
const LANDING_DISTANCE: f64 = 0.3;

/// What steers the camera: the user, the followed player, the whole map, a meeting or a lab.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum CameraMode {
    Free,
    Following,
    #[default]
    Overview,
    Meeting,
    /// What a lab is about, for as long as the user has not touched the camera.
    CloseUp,
}

/// What there is to look at in this frame.
pub struct CameraTargets {
    /// The view of the whole map.
    pub overview: View,
    /// Where the centre of the view may be.
    pub bounds: Bounds,
    pub followed: Option<Point>,
    pub close_up: Option<Point>,
    pub meeting: Option<MeetingTarget>,
    pub max_zoom: f64,
    /// The share of the way to its target that the camera moves in a sixtieth of a second.
    pub follow_factor: f64,
}

/// The meeting that the camera goes to: when it began, and where the emergency button is.
#[derive(Clone, Copy)]
pub struct MeetingTarget {
    pub since: Tick,
    pub button: Point,
}

/// A zoom that is under way, from one scale to another.
#[derive(Clone, Copy)]
struct ZoomAnimation {
    from: f64,
    to: f64,
    elapsed: f64,
    /// The place on the screen that stays put.
    anchor: Option<Pos2>,
}

/// The canvas's camera: its mode, its current view, and any zoom or glide that is under way.
#[derive(Default)]
pub struct Camera {
    /// The mode that the user chose. Never a meeting or a close-up, which only stand in for the
    /// others.
    chosen: CameraMode,
    /// The view as it stands. `None` until the first frame, which jumps rather than glides.
    view: Option<View>,
    /// The scale that the user asked for, outside the overview.
    scale: Option<f64>,
    zoom: Option<ZoomAnimation>,
    /// The anchor of the next zoom.
    anchor: Option<Pos2>,
    /// Where a free camera is gliding to.
    destination: Option<Point>,
    /// When the meeting on screen began.
    meeting: Option<Tick>,
    /// The user took the camera back during the meeting on screen.
    has_left_meeting: bool,
    /// Whether a lab in view has something to show, and whether the user has since asked for the whole map.
    has_close_up: bool,
    has_left_close_up: bool,
    is_moving: bool,
}

impl Camera {
    pub fn mode(&self) -> CameraMode {
        if self.meeting.is_some() && !self.has_left_meeting {
            CameraMode::Meeting
        } else if self.chosen == CameraMode::Overview
            && self.has_close_up
            && !self.has_left_close_up
        {
            CameraMode::CloseUp
        } else {
            self.chosen
        }
    }

    /// Whether it was still on its way after the last update.
    pub fn is_moving(&self) -> bool {
        self.is_moving
    }

    fn choose(&mut self, mode: CameraMode) {
        if self.mode() != self.chosen || self.chosen == CameraMode::Overview {
            self.scale = self.view.map(|view| view.scale);
        }
        self.chosen = mode;
        self.destination = None;
        self.anchor = None;
        self.has_left_meeting = true;
    }

    pub fn reset(&mut self) {
        self.choose(CameraMode::Overview);
        self.has_left_close_up = true;
    }

    pub fn follow(&mut self) {
        let was_overview = self.chosen == CameraMode::Overview;
        self.choose(CameraMode::Following);
        if was_overview {
            self.scale = Some(
                self.scale
                    .unwrap_or(0.0)
                    .max(CLOSE_UP_ZOOM * POINTS_PER_UNIT),
            );
        }
    }

    pub fn follow_at(&mut self, scale: f64) {
        self.choose(CameraMode::Following);
        self.scale = Some(scale);
    }

    pub fn toggle_follow(&mut self) {
        if self.mode() == CameraMode::Following {
            self.choose(CameraMode::Free)
        } else {
            self.follow()
        }
    }

    /// Follows the selected player at `zoom`, from the first frame on.
    pub fn start_following(&mut self, zoom: f64) {
        self.chosen = CameraMode::Following;
        self.scale = Some(zoom * POINTS_PER_UNIT);
    }

    /// The camera as a workspace stores it. `None` in the overview.
    pub fn kept(&self) -> Option<KeptCamera> {
        let scale = self.scale.filter(|_| self.chosen != CameraMode::Overview)?;
        let centre = self
            .destination
            .or(self.view.map(|view| view.centre))?
            .limited();
        Some(KeptCamera {
            centre,
            zoom: scale / POINTS_PER_UNIT,
            is_following: self.chosen == CameraMode::Following,
        })
    }

    /// Puts the camera where a workspace had it, from the first frame on.
    pub fn restore(&mut self, kept: KeptCamera) {
        self.chosen = if kept.is_following {
            CameraMode::Following
        } else {
            CameraMode::Free
        };
        self.scale = Some(kept.zoom * POINTS_PER_UNIT);
        self.destination = (!kept.is_following).then_some(kept.centre);
        self.has_left_meeting = true;
    }

    /// Glides to a place, close enough to see what happens there.
    pub fn look_at(&mut self, place: Point) {
        self.follow();
        self.pan_to(place);
    }

    pub fn pan_to(&mut self, place: Point) {
        self.choose(CameraMode::Free);
        self.destination = Some(place);
    }

    /// Moves the world by `by` on the screen. Zero only pins the camera where it is.
    pub fn pan(&mut self, by: Vec2) {
        self.choose(CameraMode::Free);
        self.view = self.view.map(|view| view.shifted(by));
    }

    pub fn zoom_by(&mut self, factor: f64, anchor: Option<Pos2>) {
        self.choose(if self.mode() == CameraMode::Following {
            CameraMode::Following
        } else {
            CameraMode::Free
        });
        self.scale = self.scale.map(|scale| scale * factor);
        self.anchor = anchor.filter(|_| self.chosen == CameraMode::Free);
    }

    /// Moves on by `seconds`, and gives the view.
    pub fn update(&mut self, targets: &CameraTargets, seconds: f64) -> View {
        let overview = targets.overview;
        self.has_close_up = targets.close_up.is_some();
        self.has_left_close_up &= self.has_close_up;
        let meeting = targets.meeting.map(|meeting| meeting.since);
        if self.meeting != meeting {
            self.meeting = meeting;
            // A camera that was restored in a meeting stays where it was.
            self.has_left_meeting &= self.view.is_none();
        }
        if self.chosen == CameraMode::Following && targets.followed.is_none() {
            self.chosen = CameraMode::Free;
        }
        let min_scale = (MIN_ZOOM * POINTS_PER_UNIT).min(overview.scale);
        let max_scale = (targets.max_zoom * POINTS_PER_UNIT).max(overview.scale);
        self.scale = self.scale.map(|scale| scale.clamp(min_scale, max_scale));

        let scale = self.target_scale(targets);
        let centre = self.target_centre(targets);
        let mut view = match self.view {
            // The overview jumps with the size of the canvas.
            Some(view) if self.mode() != CameraMode::Overview || view.rect == overview.rect => {
                View {
                    rect: overview.rect,
                    ..view
                }
            }
            _ => View {
                centre: centre.unwrap_or(overview.centre),
                scale,
                ..overview
            },
        };
        self.ease_zoom(&mut view, scale, seconds);
        if let Some(centre) = centre {
            let share = 1.0 - (1.0 - targets.follow_factor).powf(seconds * 60.0);
            let has_arrived = view.centre.within(LANDING_DISTANCE / view.scale, centre);
            view.centre = if has_arrived {
                centre
            } else {
                view.centre.lerp(centre, share)
            };
        }
        view.centre = targets.bounds.clamp(view.centre);
        self.view = Some(view);
        self.is_moving = self.zoom.is_some() || centre.is_some_and(|centre| centre != view.centre);
        view
    }

    fn target_scale(&self, targets: &CameraTargets) -> f64 {
        let scale = match self.scale {
            Some(scale) if self.chosen != CameraMode::Overview => scale,
            _ => targets.overview.scale,
        };
        match self.mode() {
            CameraMode::Meeting => scale.max(CLOSE_UP_ZOOM * POINTS_PER_UNIT),
            CameraMode::CloseUp => scale.max(LAB_ZOOM * POINTS_PER_UNIT),
            _ => scale,
        }
    }

    /// The point that the camera should move to. `None` if the camera may stay where it is.
    fn target_centre(&self, targets: &CameraTargets) -> Option<Point> {
        let centre = match self.mode() {
            CameraMode::Overview => targets.overview.centre,
            CameraMode::Meeting => targets.meeting?.button,
            CameraMode::Following => targets.followed?,
            CameraMode::CloseUp => targets.close_up?,
            CameraMode::Free => self.destination?,
        };
        Some(targets.bounds.clamp(centre))
    }

    fn ease_zoom(&mut self, view: &mut View, to: f64, seconds: f64) {
        if view.scale == to {
            self.zoom = None;
            return;
        }
        let mut zoom = match self.zoom {
            Some(zoom) if zoom.to == to => zoom,
            _ => ZoomAnimation {
                from: view.scale,
                to,
                elapsed: 0.0,
                anchor: self.anchor,
            },
        };
        zoom.elapsed += seconds;
        self.zoom = Some(zoom);
        let share_left = (1.0 - zoom.elapsed / ZOOM_SECONDS).max(0.0).powi(3);
        let scale = to * (zoom.from / to).powf(share_left);
        let offset = zoom
            .anchor
            .map_or(Vec2::ZERO, |anchor| anchor - view.rect.center());
        view.centre =
            view.centre + pt(offset.x.into(), offset.y.into()) * (1.0 / view.scale - 1.0 / scale);
        view.scale = scale;
    }
}
