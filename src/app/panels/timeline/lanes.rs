//! Draws the lanes of the timeline: one for meetings, one for sabotages, and one for each player.

use egui::{Align2, Color32, Painter, Pos2, Rect, Ui, pos2, vec2};
use egui_material_icons::MaterialIcon;
use egui_material_icons::icons::*;

use super::time_axis::{RULER_HEIGHT, TimeAxis, paint_ruler};
use crate::app::panel::PanelContext;
use crate::app::session::TickRange;
use crate::app::widgets::player_color;
use crate::game::Moment;
use crate::paint::{ViewerKnowledge, color, theme};
use crate::sim::{EventKind, GameState, PlayerId, Tick};
use crate::trace::Finding;

/// The width of the lanes' names.
pub const LABEL_WIDTH: f32 = 66.0;

/// The lanes from the top. Those of the players follow in their order.
const MEETINGS: usize = 0;
const SABOTAGES: usize = 1;
const FIRST_PLAYER: usize = 2;

/// How near the pointer must come to a marker, in points.
const POINTER_REACH: f32 = 7.0;

/// An event's sign in one lane.
struct Marker {
    lane: usize,
    /// The marker's icon, or `None` for a dot.
    icon: Option<MaterialIcon>,
    ink: Color32,
}

/// The marker nearest to the pointer.
pub struct PointedMarker {
    pub tick: Tick,
    pub text: String,
    player: Option<PlayerId>,
    distance: f32,
}

/// The bar of one meeting or sabotage.
#[derive(PartialEq)]
struct LaneBar {
    since: Tick,
    name: &'static str,
    fill: Color32,
}

fn meeting_bar(game_state: &GameState) -> Option<LaneBar> {
    let meeting = game_state.meeting.as_ref()?;
    Some(LaneBar {
        since: meeting.since,
        name: "",
        fill: color::hex(0x3B7EA8),
    })
}

fn sabotage_bar(game_state: &GameState) -> Option<LaneBar> {
    let sabotage = game_state.sabotage.as_ref()?;
    let fill = color::hex(if sabotage.kind.is_critical() {
        0xB8383C
    } else {
        0x9A6410
    });
    Some(LaneBar {
        since: sabotage.since,
        name: sabotage.kind.name(),
        fill,
    })
}

/// The vertical layout of the timeline's lanes.
pub struct Lanes {
    players: usize,
    /// A trace has a lane for its findings, above all others.
    has_audit: bool,
    pitch: f32,
}

fn lane_of(player: PlayerId) -> usize {
    FIRST_PLAYER + player.index()
}

impl Lanes {
    pub fn new(moment: &Moment, room: f32) -> Self {
        let players = moment.game_state.players.len();
        let has_audit = !moment.has_minds();
        Self {
            players,
            has_audit,
            pitch: ((room - RULER_HEIGHT - 1.0)
                / (players + FIRST_PLAYER + usize::from(has_audit)) as f32)
                .floor()
                .clamp(12.0, 22.0),
        }
    }

    /// Where the numbered lanes begin, from the top of the ruler.
    fn top(&self) -> f32 {
        RULER_HEIGHT + if self.has_audit { self.pitch } else { 0.0 }
    }

    /// Draws the lane of a trace's findings, and gives the one under the pointer.
    fn findings<'a>(
        &self,
        painter: &Painter,
        ui: &Ui,
        findings: &'a [Finding],
        axis: TimeAxis,
        pointer: Option<Pos2>,
    ) -> Option<&'a Finding> {
        let middle = self.middle(axis, MEETINGS) - self.pitch;
        let label = pos2(axis.track.left() - LABEL_WIDTH + 2.0, middle);
        ui.painter().text(
            label,
            Align2::LEFT_CENTER,
            "Audit",
            theme::bold(11.0),
            ui.visuals().weak_text_color(),
        );
        let band = (middle - self.pitch / 2.0 + 2.0..=middle + self.pitch / 2.0 - 2.0).into();
        let mut painted = Rect::NOTHING;
        let mut pointed = None;
        for finding in findings {
            let bar = axis
                .rect_between(finding.from.tick, finding.to.tick, band)
                .expand2(vec2(0.5, 0.0));
            // Thousands of findings lie on the same few points.
            if bar.intersects(axis.track) && !painted.expand(1.0).contains_rect(bar) {
                painter.rect_filled(bar, 1.0, color::fade(ui.visuals().error_fg_color, 0.7));
                painted = bar;
            }
            if pointer.is_some_and(|pointer| bar.expand(2.0).contains(pointer)) {
                pointed = Some(finding);
            }
        }
        pointed
    }

    pub fn height(&self) -> f32 {
        self.top() + self.pitch * (self.players + FIRST_PLAYER) as f32
    }

    /// The player whose lane is at `y`, which is measured from the top of the ruler.
    pub fn player_at(&self, y: f32) -> Option<PlayerId> {
        let seat = (((y - self.top()) / self.pitch) as usize).checked_sub(FIRST_PLAYER)?;
        (seat < self.players).then_some(PlayerId(seat as u8))
    }

    fn middle(&self, axis: TimeAxis, lane: usize) -> f32 {
        axis.track.top() + self.top() + self.pitch * (lane as f32 + 0.5)
    }

    /// Gives the marker under the pointer.
    pub fn paint(
        &self,
        ui: &Ui,
        cx: &mut PanelContext,
        moment: &Moment,
        axis: TimeAxis,
        pointer: Option<Pos2>,
    ) -> Option<PointedMarker> {
        let knowledge = cx.state.knowledge(*moment).at_horizon();
        let session = &cx.state.session;
        let visuals = ui.visuals();
        let painter = ui.painter_at(axis.track.expand2(vec2(6.0, 0.0)));
        self.names(ui, cx, &knowledge, axis);
        paint_ruler(&painter, ui, axis);
        if let Some(TickRange { from, to }) = session.time().range() {
            painter.rect_filled(
                axis.rect_between(from, to, axis.track.y_range()),
                0.0,
                color::fade(color::ACCENT, 0.18),
            );
        }
        self.spans(&painter, ui, &knowledge, axis);

        let mut nearest: Option<PointedMarker> = None;
        let mut offer = |at: Pos2, tick, player, text: &dyn Fn() -> String| {
            let Some(pointer) = pointer else { return };
            let distance = pointer.distance(at);
            if distance
                < nearest
                    .as_ref()
                    .map_or(POINTER_REACH, |other| other.distance)
            {
                nearest = Some(PointedMarker {
                    tick,
                    text: text(),
                    player,
                    distance,
                });
            }
        };
        if let Some(trace) = session.trace() {
            let findings = if knowledge.viewer().is_none() {
                trace.findings()
            } else {
                &[]
            };
            if let Some((finding, at)) = self
                .findings(&painter, ui, findings, axis, pointer)
                .zip(pointer)
            {
                offer(at, finding.from.tick, Some(finding.player), &|| {
                    finding.describe(moment.history)
                });
            }
        }
        let in_view = moment.history.events_between(
            axis.tick(axis.track.left()).plus(-1),
            axis.tick(axis.track.right()),
        );
        for event in in_view.iter().filter(|event| knowledge.knows_of(event)) {
            let [actor, object] = knowledge.players_in(event);
            for Marker { lane, icon, ink } in markers(&event.kind, actor, object, ui)
                .into_iter()
                .flatten()
            {
                let at = pos2(axis.x(event.tick), self.middle(axis, lane));
                match icon {
                    Some(icon) => {
                        painter.circle_filled(at, self.pitch.min(15.0) * 0.5, visuals.panel_fill);
                        painter.text(
                            at,
                            Align2::CENTER_CENTER,
                            icon.codepoint,
                            theme::icons(self.pitch.min(15.0)),
                            ink,
                        );
                    }
                    None => {
                        painter.circle_filled(at, 2.5, ink);
                    }
                }
                offer(at, event.tick, actor.or(object), &|| {
                    knowledge.describe(event)
                });
            }
        }
        if let Some(branch) = session.branches().map(|branches| branches.current()) {
            let fork = branch
                .fork
                .map(|fork| (fork.tick, ICON_CALL_SPLIT, "This branch forks here"));
            for (tick, icon, name) in branch
                .bookmarks
                .iter()
                .map(|own| (own.tick, ICON_BOOKMARK, &*own.name))
                .chain(fork)
            {
                let at = pos2(axis.x(tick), axis.track.top() + RULER_HEIGHT / 2.0);
                painter.vline(
                    at.x,
                    axis.track.y_range(),
                    (1.0, color::fade(visuals.warn_fg_color, 0.6)),
                );
                painter.circle_filled(at, 7.0, visuals.panel_fill);
                painter.text(
                    at,
                    Align2::CENTER_CENTER,
                    icon.codepoint,
                    theme::icons(14.0),
                    visuals.warn_fg_color,
                );
                offer(at, tick, None, &|| name.to_owned());
            }
        }
        painter.vline(
            axis.x(moment.tick),
            axis.track.y_range(),
            (2.0, visuals.strong_text_color()),
        );
        let nearest = nearest?;
        cx.hovered.player = nearest.player;
        Some(nearest)
    }

    /// Draws the names beside the lanes.
    fn names(&self, ui: &Ui, cx: &PanelContext, knowledge: &ViewerKnowledge, axis: TimeAxis) {
        let end = knowledge.moment();
        let options = &cx.state.options;
        let weak = ui.visuals().weak_text_color();
        let players = end.history.seats().iter().map(|player| {
            (
                end.name(player),
                player_color(ui, end.roster(), player),
                Some(player),
            )
        });
        for (lane, (name, ink, player)) in [("Meetings", weak, None), ("Sabotage", weak, None)]
            .into_iter()
            .chain(players)
            .enumerate()
        {
            let at = pos2(axis.track.left() - LABEL_WIDTH, self.middle(axis, lane));
            let row = Rect::from_x_y_ranges(
                at.x..=axis.track.right(),
                at.y - self.pitch / 2.0..=at.y + self.pitch / 2.0,
            );
            if player.is_some() && player == options.selected {
                ui.painter()
                    .rect_filled(row, 2.0, color::fade(ui.visuals().text_color(), 0.12));
            }
            let column = row
                .with_max_x(axis.track.left() - 8.0)
                .expand2(vec2(0.0, 4.0));
            let text = ui.painter_at(column).text(
                at + vec2(2.0, 0.0),
                Align2::LEFT_CENTER,
                name,
                theme::bold(11.0),
                ink,
            );
            if player.is_some_and(|player| knowledge.is_known_impostor(player)) {
                ui.painter().circle_filled(
                    text.intersect(column).right_center() + vec2(6.0, 0.0),
                    2.5,
                    ui.visuals().error_fg_color,
                );
            }
        }
    }

    /// Lives, meetings and sabotages.
    fn spans(&self, painter: &Painter, ui: &Ui, knowledge: &ViewerKnowledge, axis: TimeAxis) {
        let end = knowledge.moment();
        let band = |lane, half: f32| {
            (self.middle(axis, lane) - half..=self.middle(axis, lane) + half).into()
        };
        for player in end.history.seats().iter() {
            let died = knowledge.known_dead_since(player).unwrap_or(end.tick);
            let ink = player_color(ui, end.roster(), player);
            let is_absent = |(_, state): &(Tick, GameState)| state.absent.contains(player);
            let mut stays = end
                .game_states()
                .chunk_by(|a, b| is_absent(a) == is_absent(b))
                .peekable();
            while let Some([first, ..]) = stays.next() {
                let (from, to) = (first.0, stays.peek().map_or(end.tick, |next| next[0].0));
                if is_absent(first) {
                    continue;
                }
                painter.rect_filled(
                    axis.rect_between(from, to, band(lane_of(player), 0.5)),
                    0.0,
                    color::fade(ink, 0.35),
                );
                painter.rect_filled(
                    axis.rect_between(from, died.clamp(from, to), band(lane_of(player), 1.5)),
                    0.0,
                    ink,
                );
            }
        }
        for lane in [MEETINGS, SABOTAGES] {
            let running = if lane == MEETINGS {
                meeting_bar
            } else {
                sabotage_bar
            };
            let mut stretches = end
                .game_states()
                .chunk_by(|a, b| running(&a.1) == running(&b.1))
                .peekable();
            while let Some(stretch) = stretches.next() {
                let Some(LaneBar { since, name, fill }) = running(&stretch[0].1) else {
                    continue;
                };
                let rect = axis.rect_between(
                    since,
                    stretches.peek().map_or(end.tick, |next| next[0].0),
                    band(lane, self.pitch / 2.0 - 1.0),
                );
                painter.rect_filled(rect, 2.0, fill);
                if lane == MEETINGS {
                    painter.rect_filled(
                        rect.with_min_y(rect.bottom())
                            .with_max_y(axis.track.bottom()),
                        0.0,
                        color::fade(fill, 0.12),
                    );
                }
                let shown = rect.intersect(axis.track);
                let label =
                    painter.layout_no_wrap(name.to_owned(), theme::regular(10.0), Color32::WHITE);
                if label.size().x + 3.0 <= shown.width() {
                    let corner = shown.left_center() + vec2(3.0, -label.size().y / 2.0);
                    painter.galley(corner, label, Color32::WHITE);
                }
            }
        }
    }
}

/// An event has up to two: for who acted, and for who was acted on.
fn markers(
    kind: &EventKind,
    actor: Option<PlayerId>,
    object: Option<PlayerId>,
    ui: &Ui,
) -> [Option<Marker>; 2] {
    let visuals = ui.visuals();
    let actor = actor.map(lane_of);
    let object = object.map(lane_of);
    let bad = visuals.error_fg_color;
    let plain = visuals.strong_text_color();
    let warm = visuals.warn_fg_color;
    let sign = |lane: Option<usize>, icon, ink| {
        lane.map(|lane| Marker {
            lane,
            icon: Some(icon),
            ink,
        })
    };
    match kind {
        EventKind::Task { .. } => [
            actor.map(|lane| Marker {
                lane,
                icon: None,
                ink: color::hex(0x2DB84D),
            }),
            None,
        ],
        EventKind::Kill { .. } => [sign(actor, ICON_SWORDS, bad), sign(object, ICON_SKULL, bad)],
        EventKind::VentEnter { .. } | EventKind::VentExit { .. } => {
            [sign(actor, ICON_AIR, color::hex(0xA77BE8)), None]
        }
        EventKind::Sabotage { .. } => [sign(actor, ICON_BOLT, warm), None],
        EventKind::Repair { .. } => [sign(actor, ICON_BUILD, plain), None],
        EventKind::Lock { .. } => [sign(actor.or(Some(SABOTAGES)), ICON_LOCK, warm), None],
        EventKind::Report { .. } | EventKind::Emergency { .. } => {
            [sign(actor, ICON_CAMPAIGN, plain), None]
        }
        EventKind::Verdict { .. } => [
            sign(Some(MEETINGS), ICON_HOW_TO_VOTE, plain),
            sign(object, ICON_EJECT, bad),
        ],
        EventKind::Other { .. } => [
            Some(Marker {
                lane: actor.unwrap_or(MEETINGS),
                icon: None,
                ink: plain,
            }),
            None,
        ],
        EventKind::Edit { .. } => [sign(Some(MEETINGS), ICON_EDIT, warm), None],
        EventKind::End { .. } => [sign(Some(MEETINGS), ICON_FLAG, plain), None],
        EventKind::Start { .. } | EventKind::Statement { .. } | EventKind::Vote { .. } => {
            [None, None]
        }
    }
}
