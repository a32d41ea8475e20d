//! What the tuned radii come to, in sentences: from the map at once, and from games in the background.

use std::sync::Arc;

use egui::{Label, RichText, Ui};

use crate::app::panels::background_games::{GameSettings, Plan, Series};
use crate::app::session::AppState;
use crate::map::Level;
use crate::params::Params;
use crate::study::{RoomSight, SightInGame, SightInGames};

const PLAN: Plan<SightInGame> = Plan {
    games: 300,
    play: SightInGame::play,
};

/// The figures of fewer games than this would be mostly chance.
const MIN_GAMES: usize = 30;

/// The figures of the tuning and of the baseline.
#[derive(Default)]
pub struct InPlay {
    rooms: Option<(Arc<Level>, RoomSight)>,
    current: Option<Series<SightInGame>>,
    baseline: Option<Series<SightInGame>>,
}

impl InPlay {
    pub fn show(&mut self, ui: &mut Ui, state: &AppState) {
        let session = &state.session;
        let level = session.level();
        let tunings = [session.params(), session.documents().baseline()];

        self.rooms.take_if(|(known, _)| !Arc::ptr_eq(known, level));
        let (_, rooms) = self
            .rooms
            .get_or_insert_with(|| (level.clone(), RoomSight::of(level)));
        let seen = |radius: fn(&Params) -> f64| {
            tunings.map(|params| rooms.share_seen(radius(params)).map(percent))
        };
        let help = "From a random place in a room, as a mean over the rooms of this map";
        figure(
            ui,
            seen(|params| params.vision.crew_radius),
            "of a room is in a crewmate's sight",
            help,
        );
        figure(
            ui,
            seen(|params| params.vision.crew_radius * params.vision.lights_factor),
            "with the lights out",
            help,
        );
        figure(
            ui,
            seen(|params| params.vision.impostor_radius),
            "is in an impostor's sight",
            help,
        );

        if !session.can_simulate() {
            return;
        }
        let [now, before] = tunings.map(|params| GameSettings {
            map: level.map.clone(),
            params: params.clone(),
        });
        // While the two are alike, the baseline's games serve both, and are at hand once they differ.
        let baseline = Series::follow(&mut self.baseline, PLAN, &before, level);
        let current = if now.has_rules_of(&before) {
            self.current = None;
            baseline
        } else {
            Series::follow(&mut self.current, PLAN, &now, level)
        };
        let figures = [current, baseline].map(|series| {
            series.is_running(ui.ctx());
            let games = series.games();
            SightInGames::of(if games.len() < MIN_GAMES { &[] } else { &games })
        });
        let played = current.games().len();
        figure(
            ui,
            figures
                .each_ref()
                .map(|own| own.median_warning.map(|seconds| format!("{seconds:.1} s"))),
            "of warning before an impostor is near",
            &format!(
                "From seeing an impostor to being within its kill range: the median over {played} games"
            ),
        );
        let interval = figures[0]
            .witnessed
            .map(|share| share.percent().text("%"))
            .unwrap_or_default();
        figure(
            ui,
            figures
                .each_ref()
                .map(|own| own.witnessed.map(|share| percent(share.value))),
            "of kills are seen by a crewmate",
            &format!("{interval} in {played} games, with its 95% interval"),
        );
    }
}

fn percent(share: f64) -> String {
    format!("{:.0}%", 100.0 * share)
}

/// One line: a figure, what it is, and the baseline's figure if that is another.
fn figure(ui: &mut Ui, [now, before]: [Option<String>; 2], meaning: &str, help: &str) {
    ui.horizontal(|ui| {
        ui.spacing_mut().item_spacing.x = 4.0;
        ui.label(RichText::new(now.as_deref().unwrap_or("…")).strong());
        if let Some(before) = before.filter(|before| now.as_ref().is_some_and(|now| now != before))
        {
            ui.weak(format!("(was {before})"));
        }
        ui.add(
            Label::new(meaning)
                .truncate()
                .show_tooltip_when_elided(false),
        )
        .on_hover_text(format!("{meaning}. {help}"));
    });
}
