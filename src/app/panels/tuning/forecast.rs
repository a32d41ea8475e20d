//! The crew's win rate for the sliders and the map as they stand, against the baseline on the saved map.

use egui::Ui;
use serde::{Deserialize, Serialize};

use crate::app::panels::background_games::{GameSettings, Plan, Series};
use crate::app::session::AppState;
use crate::app::widgets::toggle;
use crate::game::Summary;
use crate::sim::Winner;
use crate::study::{PairedGain, Tally};

const GAMES: u64 = 2_000;

const PLAN: Plan<Summary> = Plan {
    games: GAMES,
    play: |setup| setup.play(|_, _| {}),
};

/// The win-rate forecast in the Tuning tab.
#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Forecast {
    on: bool,
    #[serde(skip)]
    current: Option<Series<Summary>>,
    #[serde(skip)]
    saved: Option<Series<Summary>>,
}

impl Forecast {
    pub fn show_switch(&mut self, ui: &mut Ui) {
        toggle(ui, &mut self.on, "Crew win rate").on_hover_text(format!(
            "Plays up to {GAMES} games with these settings in the background"
        ));
    }

    pub fn show(&mut self, ui: &mut Ui, state: &AppState) {
        let session = &state.session;
        if !self.on || !session.can_simulate() {
            self.current = None;
            self.saved = None;
            return;
        }
        let level = session.level();
        let now = GameSettings {
            map: level.map.clone(),
            params: session.params().clone(),
        };
        let map = session.documents().saved_map().unwrap_or(&now.map).clone();
        let before = GameSettings {
            map,
            params: session.documents().baseline().clone(),
        };
        let same_rules = now.has_rules_of(&before);
        let same_map = now.is_on(&before.map);
        let saved = Series::follow(&mut self.saved, PLAN, &before, level);
        let current = if same_rules && same_map {
            self.current = None;
            None
        } else {
            Some(Series::follow(&mut self.current, PLAN, &now, level))
        };
        // Asking also keeps the window repainting while a job runs.
        let is_comparing = saved.is_running(ui.ctx());
        if let Some(current) = current {
            current.is_running(ui.ctx());
        }

        let old = saved.games();
        let new = current.map(|series| series.games());
        let games = new.as_deref().unwrap_or(&old);
        let mut tally = Tally::default();
        let mut gain = PairedGain::default();
        for game in games.iter() {
            tally.add(game);
        }
        let won = |game: &Summary| game.winner == Winner::Crew;
        for (new, old) in games.iter().zip(old.iter()) {
            gain.add(won(new), won(old));
        }
        // Both lines are always there, so that no slider moves under the pointer.
        let line = |ui: &mut Ui, text: egui::RichText| ui.add(egui::Label::new(text).truncate());
        let rate = tally.win_rate().map_or("Playing…".to_owned(), |rate| {
            format!("{} in {} games", rate.percent().text("%"), tally.games)
        });
        line(ui, egui::RichText::new(rate).strong())
            .on_hover_text("The range in brackets is the 95% interval");
        let changed = if same_map {
            "the baseline"
        } else if same_rules {
            "the saved map"
        } else {
            "the baseline and the saved map"
        };
        let change = match gain.estimate() {
            _ if current.is_none() => "The rules are those of the baseline".to_owned(),
            Some(gain) => format!("{} on {changed}", gain.points()),
            None if old.is_empty() && !is_comparing => {
                "The saved map hosts no game to compare".to_owned()
            }
            None => format!("Comparing with {changed}…"),
        };
        line(ui, egui::RichText::new(change).weak()).on_hover_text(
            "Against the baseline, and the map as it was last opened or saved, on the same seeds",
        );
    }
}
