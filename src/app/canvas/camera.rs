//! Where the canvas looks, and how it gets there.

use egui::{Pos2, Vec2};

use crate::geom::{Bounds, Point, pt};
use crate::paint::{POINTS_PER_UNIT, View};
use crate::sim::Tick;

const ZOOM_TIME: f64 = 0.3;
const LEAST_ZOOM: f64 = 0.5;

/// Following and meetings zoom in this far, unless the view is closer already.
const CLOSE_UP: f64 = 1.6;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum CameraMode {
    Free,
    Following,
    #[default]
    Overview,
    Meeting,
}

/// What there is to look at in this frame.
pub struct Subjects {
    pub overview: View,
    pub bounds: Bounds,
    pub followed: Option<Point>,
    /// When the meeting on screen began, and the button.
    pub meeting: Option<(Tick, Point)>,
    pub most_zoom: f64,
    pub follow_factor: f64,
}

#[derive(Clone, Copy)]
struct Zoom {
    from: f64,
    to: f64,
    elapsed: f64,
    /// The place on the screen that stays put.
    anchor: Option<Pos2>,
}

#[derive(Default)]
pub struct Camera {
    /// Never [`CameraMode::Meeting`], which only interrupts the others.
    chosen: CameraMode,
    /// `None` until the first frame, which jumps rather than glides.
    view: Option<View>,
    /// The scale that the user asked for, outside the overview.
    scale: Option<f64>,
    zoom: Option<Zoom>,
    anchor: Option<Pos2>,
    /// Where a free camera is gliding to.
    heading: Option<Point>,
    meeting: Option<Tick>,
    /// The user took the camera back during the meeting on screen.
    left_meeting: bool,
}

impl Camera {
    pub fn mode(&self) -> CameraMode {
        if self.meeting.is_some() && !self.left_meeting { CameraMode::Meeting } else { self.chosen }
    }

    fn choose(&mut self, mode: CameraMode) {
        if self.mode() != self.chosen || self.chosen == CameraMode::Overview {
            self.scale = self.view.map(|view| view.scale);
        }
        (self.chosen, self.heading, self.anchor, self.left_meeting) = (mode, None, None, true);
    }

    pub fn reset(&mut self) {
        self.choose(CameraMode::Overview);
    }

    pub fn follow(&mut self) {
        let was_overview = self.chosen == CameraMode::Overview;
        self.choose(CameraMode::Following);
        if was_overview {
            self.scale = Some(self.scale.unwrap_or(0.0).max(CLOSE_UP * POINTS_PER_UNIT));
        }
    }

    pub fn toggle_follow(&mut self) {
        if self.mode() == CameraMode::Following { self.choose(CameraMode::Free) } else { self.follow() }
    }

    /// Follows the selected player at `zoom`, from the first frame on.
    pub fn start_following(&mut self, zoom: f64) {
        self.chosen = CameraMode::Following;
        self.scale = Some(zoom * POINTS_PER_UNIT);
    }

    /// Glides to a place, close enough to see what happens there.
    pub fn look_at(&mut self, place: Point) {
        self.follow();
        self.pan_to(place);
    }

    pub fn pan_to(&mut self, place: Point) {
        self.choose(CameraMode::Free);
        self.heading = Some(place);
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

    /// Moves on by `seconds`. Gives the view, and whether it is still on its way.
    pub fn update(&mut self, subjects: &Subjects, seconds: f64) -> (View, bool) {
        let (overview, meeting) = (subjects.overview, subjects.meeting.map(|(since, _)| since));
        if std::mem::replace(&mut self.meeting, meeting) != meeting {
            self.left_meeting = false;
        }
        if self.chosen == CameraMode::Following && subjects.followed.is_none() {
            self.chosen = CameraMode::Free;
        }
        let (least, most) = (
            (LEAST_ZOOM * POINTS_PER_UNIT).min(overview.scale),
            (subjects.most_zoom * POINTS_PER_UNIT).max(overview.scale),
        );
        self.scale = self.scale.map(|scale| scale.clamp(least, most));
        let own = self.scale.filter(|_| self.chosen != CameraMode::Overview).unwrap_or(overview.scale);
        let (centre, scale) = match self.mode() {
            CameraMode::Overview => (Some(overview.centre), own),
            CameraMode::Meeting => {
                (subjects.meeting.map(|(_, button)| button), own.max(CLOSE_UP * POINTS_PER_UNIT))
            }
            CameraMode::Following => (subjects.followed, own),
            CameraMode::Free => (self.heading, own),
        };
        let centre = centre.map(|centre| subjects.bounds.clamp(centre));
        let resized = |view: &View| self.mode() == CameraMode::Overview && view.rect != overview.rect;
        let settled = View { centre: centre.unwrap_or(overview.centre), scale, ..overview };
        let mut view = self
            .view
            .filter(|view| !resized(view))
            .map_or(settled, |view| View { rect: overview.rect, ..view });

        self.ease_zoom(&mut view, scale, seconds);
        if let Some(centre) = centre {
            let share = 1.0 - (1.0 - subjects.follow_factor).powf(seconds * 60.0);
            view.centre = if view.centre.within(0.3 / view.scale, centre) {
                centre
            } else {
                view.centre.lerp(centre, share)
            };
        }
        view.centre = subjects.bounds.clamp(view.centre);
        self.view = Some(view);
        (view, self.zoom.is_some() || centre.is_some_and(|centre| centre != view.centre))
    }

    fn ease_zoom(&mut self, view: &mut View, to: f64, seconds: f64) {
        if view.scale == to {
            return self.zoom = None;
        }
        let fresh = Zoom { from: view.scale, to, elapsed: 0.0, anchor: self.anchor };
        let zoom = self.zoom.insert(self.zoom.filter(|zoom| zoom.to == to).unwrap_or(fresh));
        zoom.elapsed += seconds;
        let left = (1.0 - zoom.elapsed / ZOOM_TIME).max(0.0).powi(3);
        let scale = to * (zoom.from / to).powf(left);
        let offset = zoom.anchor.map_or(Vec2::ZERO, |anchor| anchor - view.rect.center());
        view.centre = view.centre + pt(offset.x.into(), offset.y.into()) * (1.0 / view.scale - 1.0 / scale);
        view.scale = scale;
    }
}
