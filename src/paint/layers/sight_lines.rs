//! Who can see whom: an arrow from each living player toward everyone in its sight.

use egui::Shape;

use crate::paint::{Figures, Pen, Scene, color};
use crate::sim::PlayerId;

/// In a crowd, in which all see all, the arrows would only hide the floor. A watcher who sees more
/// players than this gets none, unless it is selected.
const MAX_ARROWS: usize = 3;

/// Each arrow goes half of the way, so that two players who see each other meet in the middle.
pub fn draw(pen: &mut Pen, scene: &Scene, figures: &Figures) {
    let moment = &scene.moment;
    let game_state = moment.game_state;
    if scene.viewer().is_some() || !scene.options.fog || game_state.meeting.is_some() {
        return;
    }
    let is_in_the_open = |&player: &PlayerId| !moment.status(player).activity.is_hidden();
    let players: Vec<PlayerId> = game_state.living().iter().filter(is_in_the_open).collect();
    for &watcher in &players {
        let eye = moment.place(watcher);
        let is_seen = |&&other: &&PlayerId| {
            other != watcher
                && eye.within(moment.vision_radius(watcher), moment.place(other))
                && moment
                    .level
                    .sight
                    .sees(eye, moment.place(other), &game_state.closed)
        };
        let seen: Vec<&PlayerId> = players.iter().filter(is_seen).collect();
        if seen.len() > MAX_ARROWS && scene.subject() != Some(watcher) {
            continue;
        }
        let ink = color::player_on(watcher, true);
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
