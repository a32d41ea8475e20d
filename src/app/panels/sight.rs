//! The selected agent's rays, and why it cannot see someone.

use egui::Ui;

use super::{hidden, kill};
use crate::app::panel::{Panel, PanelContext, player_picker, selected_player};
use crate::app::session::AppState;
use crate::app::widgets::{heading, hint, page};
use crate::game::Moment;
use crate::geom::{Segment, Sight};
use crate::paint::{Pen, color, probes};
use crate::sim::{PlayerId, Role, SabotageKind};

/// The Sight tab.
#[derive(Default)]
pub struct SightPanel {
    target: Option<PlayerId>,
}

impl SightPanel {
    fn target(&self, moment: &Moment, observer: PlayerId) -> Option<PlayerId> {
        self.target.filter(|&target| {
            moment
                .game_state
                .everyone()
                .without(observer)
                .contains(target)
        })
    }
}

fn line_of_sight(moment: &Moment, observer: PlayerId, target: PlayerId) -> Option<Sight> {
    moment
        .level
        .sight
        .sight(
            moment.place(observer),
            moment.place(target),
            &moment.game_state.closed,
        )
        .ok()
}

/// Why one player does or does not see another by exact sight. It gives every reason, since mending one may not be enough.
fn explain(moment: &Moment, observer: PlayerId, target: PlayerId) -> Vec<String> {
    let game_state = moment.game_state;
    let [looker, other] = [observer, target].map(|player| moment.name(player));
    let distance = moment.place(observer).distance(moment.place(target));
    if !game_state.is_alive(observer) {
        return vec![format!("{looker} is a ghost and sees everyone.")];
    }
    if !game_state.is_alive(target) {
        return vec![format!(
            "{other} is a ghost, and the living never see ghosts."
        )];
    }
    let mut reasons = Vec::new();
    if moment.is_hidden(target) {
        reasons.push(format!("{other} is hidden, as in a vent."));
    }
    let sight = line_of_sight(moment, observer, target);
    let is_clear = matches!(sight, Some(Sight::Clear));
    match sight {
        Some(Sight::Clear) => {}
        Some(Sight::Blocked(hit)) => {
            let what = moment.level.describe(hit.by);
            let far = hit.at.distance(moment.place(observer));
            reasons.push(format!(
                "The {what} is in the way, {far:.2} units from {looker}. No radius sees past it."
            ));
        }
        None => reasons.push(format!(
            "{looker} stands inside something that blocks sight."
        )),
    }
    let radius = moment.vision_radius(observer);
    if distance > radius {
        let round_up = |units: f64| (units * 100.0).ceil() / 100.0;
        let proviso = if is_clear { "" } else { ", were the way clear" };
        let needed = round_up(distance);
        reasons.push(format!(
            "{other} is {distance:.2} units away and {looker} sees {radius:.2}. \
             A radius of {needed} would reach{proviso}."
        ));
        let factor = moment.rules.vision.lights_factor;
        if game_state.is_sabotaged(SabotageKind::Lights)
            && game_state.player(observer).role == Role::Crew
            && factor > 0.0
            && moment.report(observer).vision_radius.is_none()
        {
            reasons.push(format!(
                "The lights are out, so that takes a crew radius of {}.",
                round_up(distance / factor)
            ));
        }
    }
    if reasons.is_empty() {
        reasons.push(format!(
            "{looker} does see {other}, {distance:.2} units away with a radius of {radius:.2}."
        ));
    }
    let is_in_exact_sight = is_clear && distance <= radius && !moment.is_hidden(target);
    if moment.report(observer).has_sightings
        && moment.status(observer).sees.contains(target) != is_in_exact_sight
    {
        let verb = if is_in_exact_sight {
            "does not see"
        } else {
            "sees"
        };
        reasons.push(format!(
            "Your game says otherwise: that {looker} {verb} {other}."
        ));
    }
    reasons
}

impl Panel for SightPanel {
    fn show(&mut self, ui: &mut Ui, cx: &mut PanelContext) {
        let Some((moment, observer)) = selected_player(ui, cx) else {
            return;
        };
        if !hidden::check_open_mind(ui, cx, observer) {
            return;
        }
        page(ui, |ui| {
            kill::show(ui, cx);
            let target = self.target(&moment, observer);
            heading(
                ui,
                &format!(
                    "Why can't {} see {}?",
                    moment.name(observer),
                    target.map_or("…", |target| moment.name(target))
                ),
            );
            self.target = player_picker(
                ui,
                cx,
                "Look for",
                moment.game_state.everyone().without(observer),
                target,
            )
            .or(self.target);
            match target {
                Some(target) if !cx.state.knowledge(moment).sees_player(target) => {
                    hidden::notice(ui, cx, &format!("where {} is", moment.name(target)));
                }
                Some(target) => {
                    for reason in explain(&moment, observer, target) {
                        ui.label(reason);
                    }
                }
                None => hint(ui, "Pick the other player."),
            }
            let looks = &cx.state.looks.vision;
            let eye = moment.place(observer);
            let radius = moment.vision_radius(observer);
            let fan = || {
                moment
                    .level
                    .sampled_fan(eye, radius, &moment.game_state.closed, looks)
                    .ok()
            };
            match moment.game_state.is_alive(observer).then(fan).flatten() {
                Some(fan) => super::vision_lab::ray_table(
                    ui,
                    cx,
                    &fan,
                    (ui.available_height() - 56.0).max(120.0),
                ),
                None => hint(ui, "This player casts no rays."),
            }
        });
    }

    fn paint_overlay(&mut self, pen: &mut Pen, state: &AppState) {
        kill::paint_lines(pen, state);
        let Some((moment, observer)) = state.moment().zip(state.options.selected) else {
            return;
        };
        let Some(target) = self.target(&moment, observer) else {
            return;
        };
        let is_known = state.is_open_mind(observer) && state.knowledge(moment).sees_player(target);
        if !is_known || !moment.game_state.is_alive(observer) {
            return;
        }
        let eye = moment.place(observer);
        let other = moment.place(target);
        let radius = moment.vision_radius(observer);
        let wall = if let Some(Sight::Blocked(hit)) = line_of_sight(&moment, observer, target) {
            hit.at
        } else {
            other
        };
        let reach = eye + (wall - eye).unit() * wall.distance(eye).min(radius);
        pen.dotted(&[reach, other], 1.5, color::ALERT);
        probes::dashed_circle(pen, eye, radius, color::white(0.7));
        probes::ray(pen, Segment::new(eye, reach), color::COMPLETE);
        if wall != other {
            probes::spot(pen, wall);
        }
    }
}
