//! The short scenes that tell of a kill, a report, an emergency and an ejection. Each is a function of its event's age.

use std::f32::consts::FRAC_PI_2;

use egui::{Align2, Color32, Pos2, Rect, Shape, Stroke, Vec2, pos2, vec2};
use egui_material_icons::icons::ICON_CAMPAIGN;

use super::layout::HudLayout;
use crate::paint::animation::{ease, ease_out, noise};
use crate::paint::sprites::crewmate::CrewmateSprite;
use crate::paint::{Pen, Scene, color, theme};
use crate::sim::{Ballot, EventKind, Meeting, PlayerId, Role, Verdict};

/// Seconds for which the card of a kill stays, and the banner that opens a meeting.
const KILL_CARD_TIME: f64 = 3.0;
const BANNER_TIME: f64 = 2.0;

/// Seconds in which each fades in and out.
const FADE: f64 = 0.2;

const ALARM_RED: Color32 = color::hex(0xFF5A5A);

/// All but opaque on its first tick, so that it can be read in a pause on the event.
fn opacity(age: f64, lasts: f64) -> f64 {
    (0.9 + 0.1 * ease_out(age / FADE)) * ease((lasts - age) / FADE)
}

fn figure(at: Pos2, size: f32, player: PlayerId, opacity: f64) -> CrewmateSprite {
    CrewmateSprite {
        opacity,
        ..CrewmateSprite::new(at, size, color::player(player))
    }
}

/// The latest kill that the viewer noticed, acted out on a card that ends at `bottom`, with a ring at its place.
pub(super) fn draw_kill(pen: &mut Pen, scene: &Scene, hud_layout: &HudLayout, bottom: f32) {
    let moment = &scene.moment;
    let mut recent = moment.recent(KILL_CARD_TIME).iter().rev();
    let kill = recent.find(|event| {
        matches!(event.kind, EventKind::Kill { .. }) && scene.knowledge().knows_of(event)
    });
    let Some(event) = kill.filter(|_| moment.game_state.meeting.is_none()) else {
        return;
    };
    let EventKind::Kill {
        killer,
        victim,
        at,
        witnesses,
    } = event.kind
    else {
        return;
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

    let title = killer.map_or(format!("{victim} was struck down"), |killer| {
        format!("{killer} killed {victim}")
    });
    let place = moment.level.place_name(at);
    let detail = match (scene.viewer(), witnesses.is_empty()) {
        (Some(_), _) => format!("in {place}"),
        (None, true) => format!("in {place}, unseen"),
        (None, false) => format!("in {place}, seen by {witnesses}"),
    };
    let title = pen.layout(title, theme::bold(16.0), 220.0);
    let detail = pen.layout(detail, theme::regular(12.0), 220.0);
    let text_size = vec2(
        title.size().x.max(detail.size().x),
        title.size().y + detail.size().y,
    );
    let size = vec2(text_size.x + 128.0, text_size.y.max(40.0) + 16.0);
    let card =
        Align2::CENTER_BOTTOM.anchor_size(pos2(hud_layout.free_bottom.center(), bottom), size);
    pen.rect(card, 8.0, color::fade(color::hex(0x2A0D10), 0.95 * shown));
    pen.border(card, 8.0, (1.5, color::fade(ALARM_RED, shown)));
    pen.glow(
        card.left_center() + vec2(56.0, 0.0),
        vec2(54.0, 26.0),
        0.3,
        color::fade(ALARM_RED, 0.55 * shown),
    );
    act_out_kill(
        pen,
        card.left_center() + vec2(30.0, 0.0),
        killer,
        victim,
        age,
        shown,
    );
    let corner = card.left_center() + vec2(116.0, -text_size.y / 2.0);
    pen.add(Shape::galley(
        corner + vec2(0.0, title.size().y),
        detail,
        color::white(0.8 * shown),
    ));
    pen.add(Shape::galley(corner, title, color::white(shown)));
}

fn act_out_kill(
    pen: &mut Pen,
    at: Pos2,
    killer: Option<PlayerId>,
    victim: PlayerId,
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

/// A band across the canvas, low enough to leave the table in view.
fn band(pen: &Pen, height: f32) -> Rect {
    let canvas = pen.view.rect;
    Rect::from_center_size(
        canvas.lerp_inside(vec2(0.5, 0.78)),
        vec2(canvas.width(), height),
    )
}

/// Who called the meeting, and why.
pub(super) fn draw_call(pen: &mut Pen, scene: &Scene, meeting: &Meeting) {
    let age = scene.age(meeting.since);
    if age >= BANNER_TIME || meeting.verdict.is_some() {
        return;
    }
    let shown = opacity(age, BANNER_TIME);
    let band = band(pen, 92.0);
    pen.rect(band, 0.0, color::fade(color::hex(0x8E1116), 0.96 * shown));
    for y in [band.top(), band.bottom()] {
        pen.add(Shape::hline(
            band.x_range(),
            y,
            (3.0, color::fade(ALARM_RED, shown)),
        ));
    }
    let caller = meeting.caller;
    let (title, detail) = match meeting.body {
        Some(body) => {
            let place = scene.moment.level.place_name(body.at);
            (
                "BODY REPORTED",
                format!("{caller} found {} in {place}", body.victim),
            )
        }
        None => ("EMERGENCY MEETING", format!("{caller} pressed the button")),
    };
    let font = theme::bold((band.width() / 22.0).min(28.0));
    let title = pen.text(
        band.center() + vec2(0.0, 6.0),
        Align2::CENTER_BOTTOM,
        title,
        font,
        color::white(shown),
    );
    pen.text(
        band.center() + vec2(0.0, 10.0),
        Align2::CENTER_TOP,
        detail,
        theme::regular(14.0),
        color::white(shown),
    );

    let slide = if scene.options.reduced_motion {
        0.0
    } else {
        60.0 * (1.0 - ease_out(age / 0.4)) as f32
    };
    let left = pos2(title.left() - 90.0 - slide, band.center().y + 2.0);
    let right = pos2(title.right() + 62.0 + slide, band.center().y + 4.0);
    let shouter = figure(left, 42.0, caller, shown);
    shouter.backlight(pen);
    shouter.draw(pen);
    pen.icon(
        left + vec2(46.0, -8.0),
        ICON_CAMPAIGN,
        40.0,
        color::white(shown),
    );
    if let Some(body) = meeting.body {
        CrewmateSprite {
            tilt: FRAC_PI_2,
            ..figure(right, 40.0, body.victim, shown)
        }
        .draw_body(pen, 1.0);
    } else {
        pen.rect(
            Rect::from_center_size(right, Vec2::splat(52.0)),
            6.0,
            color::fade(color::hex(0xD8C23A), shown),
        );
        pen.add(Shape::circle_filled(right, 21.0, color::black(0.8 * shown)));
        pen.add(Shape::circle_filled(
            right,
            17.0,
            color::fade(color::hex(0xE02020), shown),
        ));
    }
}

/// The ejected player tumbles through space, under the result and the count.
pub(super) fn draw_verdict(pen: &mut Pen, scene: &Scene, meeting: &Meeting, verdict: Verdict) {
    let moment = &scene.moment;
    let age = scene.age(verdict.tick);
    let shown = opacity(age, f64::INFINITY);
    let done = if scene.options.reduced_motion {
        0.0
    } else {
        (age / moment.rules.meeting.verdict.max(0.1)) as f32
    };
    let band = band(pen, 124.0);
    pen.rect(band, 0.0, color::fade(color::hex(0x04050A), 0.97 * shown));
    let stars = (0..60).map(|star| {
        let drift = done * 0.06 * noise(star, 2) as f32;
        band.lerp_inside(vec2(
            (noise(star, 0) as f32 - drift).rem_euclid(1.0),
            noise(star, 1) as f32,
        ))
    });
    pen.dots(stars, 1.0, color::white(0.8 * shown));
    if let Some(player) = verdict.ejected {
        let at = band.lerp_inside(vec2(0.2 + 0.6 * done.min(1.0), 0.3));
        let ejected = CrewmateSprite {
            tilt: done * 7.0,
            ..figure(at, 36.0, player, shown)
        };
        ejected.backlight(pen);
        ejected.draw(pen);
    }
    let title = match verdict
        .ejected
        .map(|player| (player, moment.game_state.player(player).role))
    {
        None => "Nobody was ejected".to_owned(),
        Some((player, _)) if !moment.rules.meeting.reveal_roles => format!("{player} was ejected"),
        Some((player, Role::Impostor)) => format!("{player} was ejected, and was an impostor"),
        Some((player, Role::Crew)) => format!("{player} was ejected, and was not an impostor"),
    };
    let ballot = verdict.ejected.map_or(Ballot::Skip, Ballot::Eject);
    let votes = meeting
        .votes
        .iter()
        .filter(|vote| vote.ballot == ballot)
        .count();
    let count = match verdict.ejected {
        Some(_) => format!("{votes} of {} votes", meeting.votes.len()),
        None => format!(
            "No player got the most votes; {votes} of {} skipped",
            meeting.votes.len()
        ),
    };
    let middle = band.center() + vec2(0.0, if verdict.ejected.is_some() { 36.0 } else { 6.0 });
    let font = theme::bold((band.width() / 26.0).min(22.0));
    pen.text(
        middle,
        Align2::CENTER_BOTTOM,
        title,
        font,
        color::white(shown),
    );
    pen.text(
        middle,
        Align2::CENTER_TOP,
        count,
        theme::regular(13.0),
        color::fade(color::MUTED, shown),
    );
}
