//! The run along a time axis: scrubbing, zooming, a range and bookmarks.

mod lanes;
mod time_axis;

use egui::{PointerButton, Rect, Response, ScrollArea, Sense, Ui, WidgetInfo, vec2};
use egui_material_icons::icons::*;
use lanes::{Lanes, PointedMarker};
use time_axis::TimeAxis;

use super::hidden;
use crate::app::command::{Command, GAME_EXPORTS, TimeTravel};
use crate::app::panel::{
    Panel, PanelContext, command_icon, menu_items, moment_or_hint, play_button,
};
use crate::app::session::TickRange;
use crate::app::widgets::{icon_button, menu_button};
use crate::files::Tab;
use crate::paint::Viewpoint;
use crate::sim::EventKind;
use crate::sim::Tick;

/// The fewest ticks across the view, and the fewest when it shows the whole run.
const MIN_ZOOMED_SPAN: f64 = 30.0;
const MIN_WHOLE_SPAN: f64 = 1800.0;

/// The first tick in view, and how many are.
#[derive(Clone, Copy)]
struct TickSpan {
    from: f64,
    span: f64,
}

/// The Timeline tab.
#[derive(Default)]
pub struct TimelinePanel {
    /// The ticks that are zoomed in on, or `None` for the whole run.
    zoomed: Option<TickSpan>,
    /// Where the cursor was in the last frame.
    cursor: Tick,
}

impl Panel for TimelinePanel {
    fn show(&mut self, ui: &mut Ui, cx: &mut PanelContext) {
        let Some(moment) = moment_or_hint(ui, cx) else {
            return;
        };
        let whole = f64::from(moment.history.last().0).max(MIN_WHOLE_SPAN);
        let cursor = f64::from(moment.tick.0);
        if let Some(TickSpan { from, span }) = &mut self.zoomed
            && std::mem::replace(&mut self.cursor, moment.tick) != moment.tick
            && !(*from..=*from + *span).contains(&cursor)
        {
            *from = cursor - *span * 0.1;
        }
        ui.horizontal(|ui| self.toolbar(ui, cx, cursor, whole));

        hidden::notice(ui, cx, "what it did not notice, and what is still to come");
        let lanes = Lanes::new(&moment, ui.available_height());
        ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
            let (rect, response) = ui.allocate_exact_size(
                vec2(ui.available_width(), lanes.height()),
                Sense::CLICK | Sense::DRAG,
            );
            response.widget_info(|| WidgetInfo::labeled(egui::Role::Canvas, true, "Lanes"));
            let track = Rect::from_min_max(
                rect.min + vec2(lanes::LABEL_WIDTH, 0.0),
                rect.max - vec2(6.0, 0.0),
            );
            if track.width() < 10.0 {
                return;
            }
            let TickSpan { from, span } = self.zoomed.unwrap_or(TickSpan {
                from: 0.0,
                span: whole,
            });
            let axis = TimeAxis {
                track,
                from: from.min(whole - span).max(0.0),
                span,
            };
            let pointer = if response.dragged() {
                None
            } else {
                response.hover_pos()
            };
            let pointed = lanes.paint(ui, cx, &moment, axis, pointer);
            self.pan_and_zoom(ui, &response, axis, whole);

            let last = moment.history.last();
            let Some(pos) = response.interact_pointer_pos().or(response.hover_pos()) else {
                return;
            };
            let is_held = ui.input(|input| input.pointer.primary_down())
                && response.is_pointer_button_down_on();
            let origin = ui.input(|input| input.pointer.press_origin());
            let shift = ui.input(|input| input.modifiers.shift);
            let tick = axis.tick(pos.x).min(last);
            if is_held && let Some(origin) = origin {
                if origin.x < track.left() {
                    if let Some(player) = lanes.player_at(origin.y - rect.top()) {
                        cx.send(Command::Select(player));
                    }
                } else if shift {
                    let start = axis.tick(origin.x).min(last);
                    cx.send_if(
                        start != tick,
                        Command::TimeTravel(TimeTravel::SetRange(TickRange {
                            from: start.min(tick),
                            to: start.max(tick),
                        })),
                    );
                } else {
                    // A marker near the pointer draws the cursor to its exact tick.
                    cx.send(Command::Seek(
                        pointed.as_ref().map_or(tick, |marker| marker.tick),
                    ));
                }
            }
            if let Some(PointedMarker { tick, text, .. }) = pointed {
                let events = moment.history.events_between(tick.plus(-1), tick);
                let is_kill = events.iter().any(|event| {
                    matches!(
                        event.kind,
                        EventKind::Kill {
                            killer: Some(_),
                            ..
                        }
                    )
                });
                let is_spectator = cx.state.options.viewpoint == Viewpoint::Spectator;
                cx.send_if(
                    response.clicked() && is_kill && is_spectator,
                    Command::ShowTab(Tab::Sight),
                );
                response.on_hover_text_at_pointer(format!("{tick}  {text}"));
            }
        });
    }
}

impl TimelinePanel {
    fn toolbar(&mut self, ui: &mut Ui, cx: &mut PanelContext, cursor: f64, whole: f64) {
        let mut button =
            |ui: &mut Ui, icon, travel| command_icon(ui, cx, icon, Command::TimeTravel(travel));
        button(ui, ICON_FAST_REWIND, TimeTravel::PlayBackwards);
        button(
            ui,
            ICON_KEYBOARD_DOUBLE_ARROW_LEFT,
            TimeTravel::PreviousEvent,
        );
        play_button(ui, cx);
        let mut button =
            |ui: &mut Ui, icon, travel| command_icon(ui, cx, icon, Command::TimeTravel(travel));
        button(ui, ICON_KEYBOARD_DOUBLE_ARROW_RIGHT, TimeTravel::NextEvent);
        button(ui, ICON_BOOKMARK_ADD, TimeTravel::AddBookmark);
        ui.separator();
        button(ui, ICON_FIRST_PAGE, TimeTravel::RangeStart);
        button(ui, ICON_LAST_PAGE, TimeTravel::RangeEnd);
        let session = &cx.state.session;
        if let Some(TickRange { from, to }) = session.time().range() {
            cx.send_if(
                ui.selectable_label(session.time().is_looping(), format!("Loop {from} to {to}"))
                    .clicked(),
                Command::TimeTravel(TimeTravel::Loop),
            );
            command_icon(
                ui,
                cx,
                ICON_CLOSE,
                Command::TimeTravel(TimeTravel::ClearRange),
            );
        }
        ui.separator();
        for (icon, name, factor) in [
            (ICON_ZOOM_IN, "Zoom the timeline in", 2.0),
            (ICON_ZOOM_OUT, "Zoom the timeline out", 0.5),
        ] {
            if icon_button(ui, icon, name)
                .on_hover_text(format!(
                    "{name} (Ctrl or Cmd and the wheel). Drag with the right button to pan"
                ))
                .clicked()
            {
                self.zoom(factor, cursor, whole);
            }
        }
        menu_button(ui, "Export", |ui| menu_items(ui, cx, GAME_EXPORTS));
    }

    /// Zooms by `factor`, so that `pivot` stays where it is on screen.
    fn zoom(&mut self, factor: f64, pivot: f64, whole: f64) {
        let TickSpan { from, span } = self.zoomed.unwrap_or(TickSpan {
            from: 0.0,
            span: whole,
        });
        let new = (span / factor).max(MIN_ZOOMED_SPAN);
        self.zoomed = (new < whole).then(|| {
            let from = pivot - (pivot - from) * new / span;
            TickSpan {
                from: from.clamp(0.0, whole - new),
                span: new,
            }
        });
    }

    fn pan_and_zoom(&mut self, ui: &Ui, response: &Response, axis: TimeAxis, whole: f64) {
        let zoom = ui.input(|input| input.zoom_delta());
        let scrolled = if response.hovered() {
            ui.input(|input| input.smooth_scroll_delta.x)
        } else {
            0.0
        };
        let dragged = if response.dragged() && !response.dragged_by(PointerButton::Primary) {
            response.drag_delta().x
        } else {
            0.0
        };
        if let Some(TickSpan { from, .. }) = &mut self.zoomed {
            *from = axis.from - f64::from((dragged + scrolled) / axis.track.width()) * axis.span;
        }
        if zoom != 1.0
            && let Some(pos) = response.hover_pos()
        {
            self.zoom(zoom.into(), axis.tick(pos.x).0.into(), whole);
        }
    }
}
