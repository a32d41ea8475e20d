//! Who sees whom: an arrow from each living player toward everyone whom the game says it sees.

use egui::{Color32, Shape};

use crate::paint::{Figures, Overlay, Pen, Scene, color};
use crate::sim::PlayerId;

/// The colours of a sighting that both the game and exact sight have, that the game alone has, and
/// that it lacks.
pub const COMPARISON_COLORS: [Color32; 3] = [
    color::hex(0x7CFF9A),
    color::hex(0xFF3D71),
    color::hex(0xFFE14D),
];

/// The most arrows from one watcher.
///
/// In a crowd, in which all see all, the arrows would only hide the floor. A watcher who sees more
/// players than this gets none, unless it is selected.
const MAX_ARROWS: usize = 3;

/// Draws the sight lines. Each arrow goes half of the way, so that two players who see each other
/// meet in the middle.
pub fn draw(pen: &mut Pen, scene: &Scene, figures: &Figures) {
    let moment = &scene.moment;
    let game_state = moment.game_state;
    if scene.options.overlays.has(Overlay::Sightings) && game_state.meeting.is_none() {
        return draw_comparison(pen, scene);
    }
    if scene.viewer().is_some() || !scene.options.fog || game_state.meeting.is_some() {
        return;
    }
    let is_in_the_open = |&player: &PlayerId| !moment.is_hidden(player);
    let players: Vec<PlayerId> = game_state.living().iter().filter(is_in_the_open).collect();
    for &watcher in &players {
        let is_seen = |&&other: &&PlayerId| moment.status(watcher).sees.contains(other);
        let seen: Vec<&PlayerId> = players.iter().filter(is_seen).collect();
        if seen.len() > MAX_ARROWS && scene.subject() != Some(watcher) {
            continue;
        }
        let ink = scene.ink(watcher);
        for &other in seen {
            let way = figures.spot(other) - figures.spot(watcher);
            let from = pen.at(figures.spot(watcher));
            let tip = from.lerp(pen.at(figures.spot(other)), 0.5);
            if from.distance(tip) < figures.size {
                continue;
            }
            let along = (tip - from).normalized();
            let shaft = [from, tip - along * 5.0];
            pen.add(Shape::line_segment(shaft, (3.5, color::black(0.55))));
            pen.arrowhead(tip + along * 0.5, way, 9.0, color::black(0.55));
            pen.add(Shape::line_segment(shaft, (1.5, ink)));
            pen.arrowhead(tip - along, way, 6.5, ink);
        }
    }
}

/// Draws each line of sight that the game recorded or that exact sight has, in the colour of who has it.
fn draw_comparison(pen: &mut Pen, scene: &Scene) {
    let moment = &scene.moment;
    let [by_both, by_game_alone, by_exact_alone] = COMPARISON_COLORS;
    let is_in_the_open =
        |&player: &PlayerId| moment.game_state.is_alive(player) && !moment.is_hidden(player);
    let known = scene.shown();
    for watcher in (known & scene.knowledge().open_minds())
        .iter()
        .filter(is_in_the_open)
    {
        let opacity = if scene.is_in_focus(watcher) {
            1.0
        } else {
            0.55
        };
        for other in known.without(watcher).iter() {
            let line = [scene.place(watcher), scene.place(other)];
            let is_exact = is_in_the_open(&other) && moment.sees(watcher, moment.place(other));
            match (moment.status(watcher).sees.contains(other), is_exact) {
                (true, true) => {
                    pen.line(line[0], line[1], (1.2, color::fade(by_both, 0.7 * opacity)))
                }
                (true, false) => {
                    pen.line(line[0], line[1], (3.0, color::fade(by_game_alone, opacity)))
                }
                (false, true) => pen.dotted(&line, 2.0, color::fade(by_exact_alone, opacity)),
                (false, false) => {}
            }
        }
    }
}
