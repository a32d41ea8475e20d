//! Where a tick lies along the timeline, and the ruler that shows it.

use egui::{Painter, Rect, Ui, pos2};

use crate::paint::{color, theme};
use crate::sim::{TICKS_PER_SECOND, Tick};

pub const RULER_HEIGHT: f32 = 16.0;

/// The ticks between the ruler's marks: the first of these that leaves `RULER_GAP` points for a label.
const RULER_STEPS: [u32; 11] = [6, 30, 60, 120, 300, 600, 900, 1800, 3600, 7200, 18_000];
const MAX_RULER_STEP: u32 = 36_000;
const RULER_GAP: f64 = 56.0;

/// The mapping between ticks and positions along the timeline.
#[derive(Clone, Copy)]
pub struct TimeAxis {
    pub track: Rect,
    /// The tick at the left end.
    pub from: f64,
    /// How many ticks are in view.
    pub span: f64,
}

impl TimeAxis {
    pub fn x(self, tick: Tick) -> f32 {
        self.track.left()
            + ((f64::from(tick.0) - self.from) / self.span) as f32 * self.track.width()
    }

    pub fn tick(self, x: f32) -> Tick {
        Tick(
            (self.from + f64::from((x - self.track.left()) / self.track.width()) * self.span)
                .round() as u32,
        )
    }

    pub fn rect_between(self, from: Tick, to: Tick, y: egui::Rangef) -> Rect {
        Rect::from_x_y_ranges(self.x(from)..=self.x(to).max(self.x(from) + 1.0), y)
    }
}

pub fn paint_ruler(painter: &Painter, ui: &Ui, axis: TimeAxis) {
    let room = |step: u32| f64::from(step) / axis.span * f64::from(axis.track.width());
    let step = RULER_STEPS
        .into_iter()
        .find(|&step| room(step) > RULER_GAP)
        .unwrap_or(MAX_RULER_STEP);
    for tick in ((axis.from as u32).next_multiple_of(step)..=(axis.from + axis.span) as u32)
        .step_by(step as usize)
        .map(Tick)
    {
        let x = axis.x(tick);
        let ink = ui.visuals().weak_text_color();
        let clock = tick.to_string();
        painter.vline(x, axis.track.y_range(), (1.0, color::fade(ink, 0.2)));
        let label = if f64::from(step) < TICKS_PER_SECOND {
            &clock
        } else {
            clock.trim_end_matches(".0")
        };
        let label = painter.layout_no_wrap(label.to_owned(), theme::regular(10.0), ink);
        if x >= axis.track.left() - 3.0 && x + 3.0 + label.size().x <= axis.track.right() {
            painter.galley(pos2(x + 3.0, axis.track.top() + 1.0), label, ink);
        }
    }
}
