//! Task icons: the subject's own, or the whole crew's when nobody is selected.

use std::collections::BTreeMap;

use egui::{Rect, Shape, vec2};
use egui_material_icons::MaterialIcon;
use egui_material_icons::icons::{ICON_CHECK, ICON_PRIORITY_HIGH, ICON_STAR};

use crate::geom::Point;
use crate::map::ConsoleId;
use crate::paint::animation::ease;
use crate::paint::{Pen, Scene, color, theme};
use crate::sim::{Activity, Assignment, EventKind, PlayerId, PlayerSet, SabotageKind, WorkKind};

const ICON_SIZE: f64 = 0.5;
const PROGRESS_COLOR: egui::Color32 = color::hex(0x3D9BFF);

/// Seconds for which a finished stage is marked.
const FINISHED_TIME: f64 = 1.4;

/// The state of a task's marker. At a console that several tasks share, the later of these is
/// shown.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum MarkerState {
    Done,
    Available,
}

/// Draws the markers, and gives the places of their counters, for names to keep clear of.
pub fn draw(pen: &mut Pen, scene: &Scene) -> Vec<Rect> {
    let moment = &scene.moment;
    let game_state = scene.moment.game_state;
    let place = |console: ConsoleId| {
        moment
            .level
            .map
            .consoles
            .get(console.index())
            .map(|console| console.at)
    };
    let owners = scene.subject().map_or(
        game_state.everyone() - game_state.impostors(),
        PlayerSet::only,
    );
    let listed = if game_state.is_sabotaged(SabotageKind::Comms) {
        PlayerSet::NONE
    } else {
        owners
    };

    let mut consoles: BTreeMap<ConsoleId, MarkerState> = BTreeMap::new();
    for task in listed
        .iter()
        .flat_map(|player| game_state.player(player).tasks.iter())
    {
        for (console, stage) in task
            .stages
            .iter()
            .map(|stage| stage.console)
            .zip(0..=task.stages_done)
        {
            let state = if stage < task.stages_done {
                MarkerState::Done
            } else {
                MarkerState::Available
            };
            consoles
                .entry(console)
                .and_modify(|other| *other = state.max(*other))
                .or_insert(state);
        }
    }
    // A star marks the consoles of visual tasks.
    let visual = moment
        .level
        .play_area
        .tasks
        .iter()
        .filter(|task| moment.level.map.tasks[task.id.index()].visual);
    let starred = visual
        .flat_map(|task| task.stages.iter().flatten())
        .filter_map(|&console| place(console));
    for at in starred.filter(|&at| moment.rules.tasks.visual && scene.sees(at)) {
        let corner = pen.at(at + Point::new(0.42, -0.42));
        let size = pen.points(ICON_SIZE).max(7.0);
        pen.icon(corner, ICON_STAR, size + 4.0, color::black(0.8));
        pen.icon(corner, ICON_STAR, size, color::hex(0xFFD84A));
        pen.explain(&[at + Point::new(0.42, -0.42)], || {
            "A visual task: whoever watches it being done knows that the player is crew".to_owned()
        });
    }
    for (at, state) in consoles
        .into_iter()
        .filter_map(|(console, state)| Some((place(console)?, state)))
    {
        match state {
            MarkerState::Available => marker(
                pen,
                at,
                0.9 + 0.2 * scene.pulse(1.5),
                ICON_PRIORITY_HIGH,
                color::AVAILABLE,
            ),
            MarkerState::Done => marker(pen, at, 1.0, ICON_CHECK, color::MUTED),
        }
    }
    let mut counters = Vec::new();
    for player in listed.iter() {
        for task in game_state.player(player).tasks.iter() {
            let Some(stage) = task.next_stage() else {
                continue;
            };
            let Some(at) = place(stage.console) else {
                continue;
            };
            if moment.can_use(player, moment.level.play_area.console(stage.console)) {
                let radius = moment.rules.tasks.reach;
                let yellow = color::fade(color::AVAILABLE, 0.3);
                pen.disc(
                    at,
                    radius,
                    color::fade(yellow, 0.25 + 0.35 * scene.pulse(1.5)),
                );
                pen.ring(at, radius, (2.0, yellow));
            }
            if scene.subject().is_some() && task.stages.len() > 1 {
                stages(
                    pen,
                    task,
                    at,
                    task.stages
                        .get(task.stages_done + 1)
                        .and_then(|stage| place(stage.console)),
                    &mut counters,
                );
            }
        }
    }
    for player in scene.knowledge().open_minds().iter() {
        progress(pen, scene, player);
    }
    for event in moment
        .recent(FINISHED_TIME)
        .iter()
        .filter(|event| scene.notices(event))
    {
        if let EventKind::Task { at, .. } = event.kind {
            finished(pen, at, scene.age(event.tick));
        }
    }
    counters
}

fn marker(pen: &mut Pen, at: Point, scale: f64, icon: MaterialIcon, color: egui::Color32) {
    if pen.is_near(at, 1.0) && scale > 0.05 {
        let centre = pen.at(at);
        let size = pen.points(ICON_SIZE).max(8.0) * scale as f32;
        pen.add(Shape::circle_filled(
            centre,
            size * 0.68,
            color::black(0.8 * f64::from(color.a()) / 255.0),
        ));
        pen.icon(centre, icon, size * 1.15, color);
    }
}

/// Draws the way on to the stage after this one, and a counter unless it would cover another.
fn stages(
    pen: &mut Pen,
    task: &Assignment,
    at: Point,
    next: Option<Point>,
    counters: &mut Vec<Rect>,
) {
    if let Some(next) = next.filter(|&next| next != at) {
        let way = (next - at).unit();
        pen.dotted(
            &[at + way * 1.3, next],
            1.2,
            color::fade(color::AVAILABLE, 0.55),
        );
        pen.explain(&[at + way * 1.3, next], || {
            format!(
                "{} has several stages, and goes on at the end of this line",
                task.name
            )
        });
        pen.arrowhead(pen.at(at + way * 1.3), way, 8.0, color::AVAILABLE);
    }
    let below = pen.at(at) + vec2(0.0, pen.points(0.4) + 9.0);
    let room = Rect::from_center_size(below, vec2(28.0, 14.0));
    if !counters.iter().any(|other| other.intersects(room)) {
        let count = format!("{}/{}", task.stages_done + 1, task.stages.len());
        pen.tag(below, count, theme::bold(10.0), color::AVAILABLE);
        counters.push(room);
    }
}

/// A ring that fills as a player works at a console.
fn progress(pen: &mut Pen, scene: &Scene, player: PlayerId) {
    let Activity::Working {
        work,
        console,
        since,
        until,
    } = scene.moment.status(player).activity
    else {
        return;
    };
    let Some(console) = scene.moment.level.map.consoles.get(console.index()) else {
        return;
    };
    if matches!(
        work,
        WorkKind::Task | WorkKind::VisualTask | WorkKind::Pretence | WorkKind::Repair
    ) {
        let centre = pen.at(console.at);
        let radius = pen.points(ICON_SIZE).max(8.0) * 1.05;
        pen.add(Shape::circle_stroke(
            centre,
            radius,
            (3.5, color::black(0.55)),
        ));
        pen.arc(
            centre,
            radius,
            scene.progress(since, until),
            (2.5, PROGRESS_COLOR),
        );
    }
}

/// The mark shrinks into a green check, which stays for a second and then fades.
fn finished(pen: &mut Pen, at: Point, age: f64) {
    marker(
        pen,
        at,
        1.0 - ease(age / 0.12),
        ICON_PRIORITY_HIGH,
        color::AVAILABLE,
    );
    marker(
        pen,
        at,
        1.3 * ease((age - 0.08) / 0.2),
        ICON_CHECK,
        color::fade(color::COMPLETE, (FINISHED_TIME - age) / 0.4),
    );
}
