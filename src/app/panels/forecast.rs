//! The crew's win rate for the sliders and the map as they stand, against the saved ones.

use std::sync::Arc;

use egui::Ui;
use serde::{Deserialize, Serialize};

use crate::app::session::{AppState, Job};
use crate::app::widgets::toggle;
use crate::game::{Setup, Summary};
use crate::map::{Level, Map};
use crate::params::Params;
use crate::sim::Winner;
use crate::study::{PairedGain, Tally};

const GAMES: u64 = 2_000;

#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Forecast {
    on: bool,
    #[serde(skip)]
    current: Option<Series>,
    #[serde(skip)]
    saved: Option<Series>,
}

/// What decides the games of a series.
#[derive(Clone)]
struct GameSettings {
    map: Arc<Map>,
    params: Params,
}

impl GameSettings {
    fn has_rules_of(&self, other: &Self) -> bool {
        self.params
            .differences_in_play(&other.params)
            .next()
            .is_none()
    }

    fn is_on(&self, map: &Arc<Map>) -> bool {
        Arc::ptr_eq(&self.map, map) || self.map == *map
    }
}

/// Games from seed 0 up.
struct Series {
    settings: GameSettings,
    job: Job<Vec<Summary>>,
}

impl Series {
    /// Starts over unless `slot` is already playing on those settings. Only a map other than `compiled` is compiled.
    fn follow<'a>(
        slot: &'a mut Option<Self>,
        settings: &GameSettings,
        compiled: &Arc<Level>,
    ) -> &'a Self {
        slot.take_if(|series| {
            !series.settings.has_rules_of(settings) || !series.settings.is_on(&settings.map)
        });
        slot.get_or_insert_with(|| {
            let ready = settings.is_on(&compiled.map).then(|| compiled.clone());
            let GameSettings { map, params } = settings.clone();
            let job = Job::start(Vec::new(), async move |worker| {
                let Some(level) = ready.or_else(|| Level::compile(map).ok().map(Arc::new)) else {
                    return;
                };
                let base = Setup::new(level, params, 0);
                let play = |seed| {
                    Setup {
                        seed,
                        ..base.clone()
                    }
                    .play(|_, _| {})
                };
                _ = worker
                    .pool()
                    .run(GAMES, play, |_, game| {
                        game.map(|game| worker.state().push(game))
                    })
                    .await;
            });
            Self {
                settings: settings.clone(),
                job,
            }
        })
    }
}

impl Forecast {
    pub fn show(&mut self, ui: &mut Ui, state: &AppState) {
        toggle(ui, &mut self.on, "Crew win rate").on_hover_text(format!(
            "Plays up to {GAMES} games with these settings in the background"
        ));
        let session = &state.session;
        if !self.on || session.run().is_none() {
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
            params: session.documents().saved_params().clone(),
        };
        let same_rules = now.has_rules_of(&before);
        let same_map = now.is_on(&before.map);
        let saved = Series::follow(&mut self.saved, &before, level);
        let current = if same_rules && same_map {
            self.current = None;
            None
        } else {
            Some(Series::follow(&mut self.current, &now, level))
        };
        // Asking also keeps the window repainting while a job runs.
        let is_comparing = saved.job.is_running(ui.ctx());
        if let Some(current) = current {
            current.job.is_running(ui.ctx());
        }

        let old = saved.job.state();
        let new = current.map(|series| series.job.state());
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
            "preset"
        } else if same_rules {
            "map"
        } else {
            "preset and map"
        };
        let change = match gain.estimate() {
            _ if current.is_none() => "The rules are those of the saved preset".to_owned(),
            Some(gain) => format!("{} on the saved {changed}", gain.points()),
            None if old.is_empty() && !is_comparing => {
                "The saved map hosts no game to compare".to_owned()
            }
            None => format!("Comparing with the saved {changed}…"),
        };
        line(ui, egui::RichText::new(change).weak()).on_hover_text(
            "Against the preset and the map as they were last opened or saved, on the same seeds",
        );
    }
}
