//! The baseline's picture of the game, on one side of a divider that can be dragged.

use egui::{Align2, Color32, CursorIcon, Rect, Sense, Ui, WidgetInfo, pos2, vec2};

use crate::app::panel::PanelContext;
use crate::app::session::{AppState, Comparing};
use crate::files::HudParts;
use crate::game::Moment;
use crate::paint::hud::HudLayout;
use crate::paint::{PaintOptions, Scene, View, color, stage};
use crate::params::{Class, Params, Tunable};

/// How near to the divider the pointer has to be, and how near to an edge of the canvas it may go, in points.
const GRAB: f32 = 7.0;

/// A view is of a ghost that is within this many units of its middle.
const NEAR_THE_MIDDLE: f64 = 2.5;

/// The divider between the baseline and the tuning.
#[derive(Default)]
pub struct Divider {
    /// How far it is from the middle, as a share of the canvas's width.
    offset: f32,
}

/// How the canvas is shared out in one frame.
pub struct Split {
    /// The rules at the tick on screen, with the baseline's looks and radii.
    baseline: Params,
    /// The baseline's part of the canvas, and its view.
    part: Rect,
    baseline_view: View,
    /// The view of the tuning's part.
    pub view: View,
    /// Where the divider is, and the titles to its left and right. `None` if the baseline has all of the canvas.
    divider: Option<(f32, [&'static str; 2])>,
}

impl Split {
    /// Whether each part has a view of its own, of the same ghost.
    pub fn is_of_a_ghost(&self) -> bool {
        self.baseline_view != self.view
    }
}

impl Divider {
    /// Shares out the canvas, if the baseline is to be seen. Unless the user `is_comparing`, that is only while its key is held.
    pub fn split(&self, state: &AppState, view: View, is_comparing: bool) -> Option<Split> {
        let scene = state.scene()?;
        let looks = state
            .session
            .looks_with(state.session.documents().baseline());
        // The game is not played again, so of all rules only those of sight can be shown.
        let mut rules = scene.moment.rules.clone();
        if scene.moment.has_minds() {
            rules.vision = looks.vision.clone();
        }
        let baseline = rules.with_looks(&looks);
        let now = scene.moment.rules.with_looks(scene.looks);
        // A game at an earlier tick can have other radii than the tuning, which is no difference from the baseline.
        let is_tuned = |tunable: &Tunable| tunable.raw(&looks) != tunable.raw(scene.looks);
        let comparing = Comparing {
            is_one_at_a_time: state.comparing.is_one_at_a_time || !is_comparing,
            ..state.comparing
        };
        let sides = comparing.sides(&baseline, &now, is_tuned);
        let whole = view.rect;
        let [left, right] = sides[..] else {
            let is_shown = sides[0].is_baseline;
            return is_shown.then_some(Split {
                baseline,
                part: whole,
                baseline_view: view,
                view,
                divider: None,
            });
        };

        let x = (whole.center().x + self.offset * whole.width())
            .min(whole.right() - GRAB)
            .max(whole.left() + GRAB)
            .round();
        let mut parts = [whole.with_max_x(x), whole.with_min_x(x)];
        if right.is_baseline {
            parts.reverse();
        }
        // Half of a ghost cannot be judged. So if the view is of one, each part has all of it.
        let mut ghosts = (scene.shown() - scene.moment.game_state.living()).iter();
        let is_of_a_ghost = baseline.differences(&now).any(Tunable::shapes_ghosts)
            && ghosts.any(|ghost| scene.place(ghost).within(NEAR_THE_MIDDLE, view.centre));
        let [baseline_view, view] = parts.map(|part| {
            if is_of_a_ghost {
                view.shifted(part.center() - whole.center())
            } else {
                view
            }
        });
        let divider = Some((x, [left.title(), right.title()]));
        Some(Split {
            baseline,
            part: parts[0],
            baseline_view,
            view,
            divider,
        })
    }

    /// Paints the baseline over its part of the canvas, and the divider.
    pub fn show(&mut self, ui: &Ui, cx: &mut PanelContext, split: &Split, options: &PaintOptions) {
        let Some(scene) = cx.state.scene() else {
            return;
        };
        let whole = split.view.rect;
        let looks = &split.baseline;
        let rules = if looks.differs_in(Class::Rule, scene.moment.rules) {
            looks
        } else {
            scene.moment.rules
        };
        let scene = Scene {
            moment: Moment {
                rules,
                ..scene.moment
            },
            looks,
            options,
            ..scene
        };
        let renderer = cx
            .renderer
            .for_picture(("canvas", 0), scene.moment.level, looks);
        let picture = renderer.paint(
            ui.ctx(),
            &scene,
            split.baseline_view,
            &HudLayout::new(whole, HudParts::NONE, 0),
        );
        ui.painter_at(split.part).extend(picture.world);
        if split.is_of_a_ghost() {
            // A click there would pick whoever the tuning's picture has under it.
            ui.interact(split.part, ui.make_persistent_id("baseline"), Sense::CLICK);
        }

        let painter = ui.painter_at(whole);
        let y = whole.top() + 0.78 * whole.height();
        let Some((x, [left, right])) = split.divider else {
            stage::caption(
                &painter,
                pos2(whole.center().x, y),
                Align2::CENTER_CENTER,
                "Baseline",
            );
            return;
        };
        let knob = pos2(x, y);
        painter.vline(x, whole.y_range(), (3.0, color::black(0.5)));
        painter.vline(x, whole.y_range(), (1.0, Color32::WHITE));
        painter.circle(knob, GRAB, Color32::WHITE, (1.0, color::black(0.6)));
        stage::caption(
            &painter,
            knob - vec2(GRAB + 4.0, 0.0),
            Align2::RIGHT_CENTER,
            left,
        );
        stage::caption(
            &painter,
            knob + vec2(GRAB + 4.0, 0.0),
            Align2::LEFT_CENTER,
            right,
        );

        let strip = Rect::from_x_y_ranges(x - GRAB..=x + GRAB, whole.y_range());
        let response = ui.interact(strip, ui.make_persistent_id("divider"), Sense::DRAG);
        response.widget_info(|| WidgetInfo::labeled(egui::Role::Splitter, true, "Divider"));
        if let Some(pointer) = response
            .on_hover_cursor(CursorIcon::ResizeHorizontal)
            .interact_pointer_pos()
        {
            self.offset = ((pointer.x - whole.center().x) / whole.width()).clamp(-0.5, 0.5);
        }
    }
}
