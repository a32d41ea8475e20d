//! The short scenes that tell of a kill, a report, an emergency and an ejection. Each is a function of its event's age.

use std::f32::consts::FRAC_PI_2;

use egui::{Align2, Color32, Pos2, Rect, Shape, Stroke, Vec2, vec2};
use egui_material_icons::icons::ICON_CAMPAIGN;

use super::meeting::table_rect;
use crate::game::explain::VoteCount;
use crate::paint::animation::{ease, ease_out, noise};
use crate::paint::sprites::crewmate::CrewmateSprite;
use crate::paint::{ClickTarget, Pen, Scene, color, theme};
use crate::sim::{EventKind, Meeting, Role, Verdict};

/// Seconds for which the card of a kill stays, and the banner that opens a meeting.
const KILL_CARD_TIME: f64 = 3.0;
const BANNER_TIME: f64 = 2.0;

/// Seconds in which each fades in and out.
const FADE: f64 = 0.2;

const ALARM_RED: Color32 = color::hex(0xFF5A5A);

/// The opacity of a scene at an `age`. It is all but opaque on its first tick, so that it can be
/// read in a pause on the event.
fn opacity(age: f64, lasts: f64) -> f64 {
    (0.9 + 0.1 * ease_out(age / FADE)) * ease((lasts - age) / FADE)
}

fn figure(at: Pos2, size: f32, suit: Color32, opacity: f64) -> CrewmateSprite {
    CrewmateSprite {
        opacity,
        ..CrewmateSprite::new(at, size, suit)
    }
}

/// A card with two lines of text, and a small stage to their left.
struct Banner {
    title: String,
    detail: String,
    fill: Color32,
    border: Color32,
    shown: f64,
}

impl Banner {
    /// Draws the card clear of its `subject`. Gives the card, and the middle of its stage.
    fn draw(self, pen: &mut Pen, subject: Rect) -> (Rect, Pos2) {
        const STAGE_WIDTH: f32 = 112.0;
        let width = (pen.view.rect.width() - STAGE_WIDTH - 32.0).clamp(60.0, 260.0);
        let title = pen.layout(
            self.title,
            theme::bold(if width < 200.0 { 13.0 } else { 16.0 }),
            width,
        );
        let detail = pen.layout(self.detail, theme::regular(12.0), width);
        let text = vec2(
            title.size().x.max(detail.size().x),
            title.size().y + detail.size().y,
        );
        let size = vec2(STAGE_WIDTH + text.x + 14.0, text.y.max(40.0) + 16.0);
        let card = pen.place_card(Align2::CENTER_BOTTOM, size, Some(subject));
        pen.rect(card, 8.0, color::fade(self.fill, self.shown));
        pen.border(card, 8.0, (1.5, color::fade(self.border, self.shown)));
        let corner = card.left_center() + vec2(STAGE_WIDTH + 2.0, -text.y / 2.0);
        pen.add(Shape::galley(
            corner + vec2(0.0, title.size().y),
            detail,
            color::white(0.8 * self.shown),
        ));
        pen.add(Shape::galley(corner, title, color::white(self.shown)));
        (card, card.left_center() + vec2(STAGE_WIDTH / 2.0, 0.0))
    }
}

/// The latest kill that the viewer noticed, acted out on a card, with a ring at its place.
pub(super) fn draw_kill(pen: &mut Pen, scene: &Scene) -> Option<(Rect, ClickTarget)> {
    let moment = &scene.moment;
    let mut recent = moment.recent(KILL_CARD_TIME).iter().rev();
    let kill = recent.find(|event| {
        matches!(event.kind, EventKind::Kill { .. }) && scene.knowledge().knows_of(event)
    });
    let event = kill.filter(|_| moment.game_state.meeting.is_none())?;
    let EventKind::Kill {
        killer,
        victim,
        at,
        witnesses,
    } = event.kind
    else {
        return None;
    };
    let age = scene.age(event.tick);
    let shown = opacity(age, KILL_CARD_TIME);
    let closing = if scene.options.reduced_motion {
        0.0
    } else {
        1.0 - ease_out(age / 0.5) as f32
    };
    let radius = pen.points(2.2).max(34.0) * (1.0 + 1.5 * closing);
    pen.add(Shape::circle_stroke(
        pen.at(at),
        radius,
        (5.0, color::black(0.5 * shown)),
    ));
    pen.add(Shape::circle_stroke(
        pen.at(at),
        radius,
        (2.5, color::fade(ALARM_RED, shown)),
    ));

    let title = match killer {
        Some(killer) => format!("{} killed {}", scene.name(killer), scene.name(victim)),
        None => format!("{} was struck down", scene.name(victim)),
    };
    let place = moment.level.place_name(at);
    let detail = match (scene.viewer(), witnesses.is_empty()) {
        (Some(_), _) => format!("in {place}"),
        (None, true) => format!("in {place}, unseen"),
        (None, false) => format!("in {place}, seen by {}", moment.roster().names(witnesses)),
    };
    let ring = Rect::from_center_size(pen.at(at), Vec2::splat(2.0 * pen.points(2.2).max(34.0)));
    let banner = Banner {
        title,
        detail,
        fill: color::hex(0x2A0D10),
        border: ALARM_RED,
        shown,
    };
    let (card, stage) = banner.draw(pen, ring);
    pen.glow(
        stage,
        vec2(54.0, 26.0),
        0.3,
        color::fade(ALARM_RED, 0.55 * shown),
    );
    act_out_kill(
        pen,
        stage - vec2(26.0, 0.0),
        killer.map(|killer| scene.suit(killer)),
        scene.suit(victim),
        age,
        shown,
    );
    let target = ClickTarget::Kill {
        victim,
        tick: event.tick,
        place: at,
        is_card: true,
    };
    (killer.is_some() && scene.viewer().is_none()).then_some((card, target))
}

/// The killer and the victim are given by their suits.
fn act_out_kill(
    pen: &mut Pen,
    at: Pos2,
    killer: Option<Color32>,
    victim: Color32,
    age: f64,
    shown: f64,
) {
    let fallen = ease((age - 0.15) / 0.35) as f32;
    let body = CrewmateSprite {
        facing: -Vec2::X,
        tilt: FRAC_PI_2 * fallen,
        ..figure(at + vec2(52.0, 6.0 * fallen), 24.0, victim, shown)
    };
    if fallen > 0.0 {
        body.draw_body(pen, fallen)
    } else {
        body.draw(pen)
    }
    if let Some(killer) = killer {
        let thrust = ((age / 0.4).min(1.0) as f32 * std::f32::consts::PI).sin();
        let at = at + vec2(12.0 * thrust, 0.0);
        CrewmateSprite {
            tilt: 0.3 * thrust,
            ..figure(at, 26.0, killer, shown)
        }
        .draw(pen);
        let blade = [vec2(15.0, 2.0), vec2(32.0, 3.0), vec2(15.0, 8.0)].map(|corner| at + corner);
        pen.add(Shape::convex_polygon(
            blade.to_vec(),
            color::white(shown),
            Stroke::NONE,
        ));
    }
}

/// Who called the meeting, and why.
pub(super) fn draw_call(pen: &mut Pen, scene: &Scene, meeting: &Meeting) {
    let age = scene.age(meeting.since);
    if age >= BANNER_TIME || meeting.verdict.is_some() {
        return;
    }
    let shown = opacity(age, BANNER_TIME);
    let caller = scene.name(meeting.caller);
    let (title, detail) = match meeting.body {
        Some(body) => {
            let place = scene.moment.level.place_name(body.at);
            (
                "BODY REPORTED",
                format!("{caller} found {} in {place}", scene.name(body.victim)),
            )
        }
        None => ("EMERGENCY MEETING", format!("{caller} pressed the button")),
    };
    let banner = Banner {
        title: title.to_owned(),
        detail,
        fill: color::hex(0x8E1116),
        border: ALARM_RED,
        shown,
    };
    let (_, stage) = banner.draw(pen, table_rect(pen, scene));
    let shouter = figure(
        stage - vec2(34.0, 0.0),
        26.0,
        scene.suit(meeting.caller),
        shown,
    );
    shouter.backlight(pen);
    shouter.draw(pen);
    pen.icon(
        stage - vec2(5.0, 6.0),
        ICON_CAMPAIGN,
        24.0,
        color::white(shown),
    );
    let right = stage + vec2(30.0, 2.0);
    if let Some(body) = meeting.body {
        CrewmateSprite {
            tilt: FRAC_PI_2,
            ..figure(right, 24.0, scene.suit(body.victim), shown)
        }
        .draw_body(pen, 1.0);
    } else {
        pen.rect(
            Rect::from_center_size(right, Vec2::splat(32.0)),
            4.0,
            color::fade(color::hex(0xD8C23A), shown),
        );
        pen.add(Shape::circle_filled(right, 13.0, color::black(0.8 * shown)));
        pen.add(Shape::circle_filled(
            right,
            10.5,
            color::fade(color::hex(0xE02020), shown),
        ));
    }
}

/// The ejected player tumbles through space, beside the result and the count.
pub(super) fn draw_verdict(pen: &mut Pen, scene: &Scene, meeting: &Meeting, verdict: Verdict) {
    let moment = &scene.moment;
    let age = scene.age(verdict.tick);
    let shown = opacity(age, f64::INFINITY);
    let done = if scene.options.reduced_motion {
        0.5
    } else {
        (age / moment.rules.meeting.verdict.max(0.1)).min(1.0) as f32
    };
    let title = format!(
        "{} was ejected",
        verdict
            .ejected
            .map_or("Nobody", |player| scene.name(player))
    );
    let role = verdict
        .ejected
        .and_then(|player| moment.role(player))
        .filter(|_| moment.rules.meeting.reveal_roles);
    let role = role.map(|role| match role {
        Role::Impostor => "An impostor".to_owned(),
        Role::Crew => "Not an impostor".to_owned(),
    });
    // A trace need not report its votes.
    let has_count = moment.has_minds() || !meeting.votes.is_empty();
    let count = has_count.then(|| {
        format!(
            "The vote: {}",
            VoteCount::new(meeting.votes.iter().copied())
        )
    });
    let detail = role.into_iter().chain(count).collect::<Vec<_>>().join(". ");
    let banner = Banner {
        title,
        detail,
        fill: color::hex(0x04050A),
        border: color::MUTED,
        shown,
    };
    let (_, stage) = banner.draw(pen, table_rect(pen, scene));
    let space = Rect::from_center_size(stage, vec2(100.0, 46.0));
    let stars = (0..22).map(|star| {
        let drift = done * 0.2 * noise(star, 2) as f32;
        space.lerp_inside(vec2(
            (noise(star, 0) as f32 - drift).rem_euclid(1.0),
            noise(star, 1) as f32,
        ))
    });
    pen.dots(stars, 1.0, color::white(0.8 * shown));
    if let Some(player) = verdict.ejected {
        let at = space.lerp_inside(vec2(0.2 + 0.6 * done, 0.5));
        let ejected = CrewmateSprite {
            tilt: done * 7.0,
            ..figure(at, 24.0, scene.suit(player), shown)
        };
        ejected.backlight(pen);
        ejected.draw(pen);
    }
}
