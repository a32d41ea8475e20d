//! Where kills happen over many games, drawn on the canvas.

use std::collections::BTreeMap;

use egui::Ui;

use super::controls::{controls, is_current};
use crate::app::panel::PanelContext;
use crate::app::session::{AppState, Job};
use crate::app::widgets::{Table, hint};
use crate::game::Setup;
use crate::paint::{Pen, SampledHeatMap};
use crate::study::{KillSite, kill_sites};

#[derive(Clone, Copy, PartialEq, Eq)]
enum Layer {
    Kills,
    Unwitnessed,
    Delay,
}

pub struct Floor {
    games: u64,
    layer: Layer,
    running: Option<(Setup, Job<Sites>)>,
    drawn: Option<Drawn>,
}

#[derive(Default)]
struct Sites {
    played: u64,
    wanted: u64,
    kills: Vec<KillSite>,
}

/// What was made of the first `games`.
struct Drawn {
    games: u64,
    layer: Layer,
    survey: SampledHeatMap,
    rooms: Vec<[String; 4]>,
}

impl Default for Floor {
    fn default() -> Self {
        Self { games: 500, layer: Layer::Kills, running: None, drawn: None }
    }
}

impl Floor {
    pub fn show(&mut self, ui: &mut Ui, cx: &mut PanelContext) {
        if controls(
            ui,
            "Map them",
            (&mut self.games, "games"),
            self.running.as_ref().map(|(_, job)| job),
            |sites| (sites.played, sites.wanted),
        ) {
            let (base, wanted) = (cx.state.session.setup(), self.games);
            let job = Job::start(Sites { wanted, ..Sites::default() }, move |worker| {
                _ = worker.pool().run(
                    wanted,
                    |seed| kill_sites(&Setup { seed, ..base.clone() }),
                    |_, kills| {
                        kills.map(|kills| {
                            let mut sites = worker.state();
                            sites.played += 1;
                            sites.kills.extend(kills);
                        })
                    },
                );
            });
            (self.running, self.drawn) = (Some((cx.state.session.setup(), job)), None);
        }
        let Some((base, job)) = &self.running else {
            return hint(
                ui,
                "Plays many games and maps their kills on the canvas, for as long as this page is in view.",
            );
        };
        ui.horizontal_wrapped(|ui| {
            for (layer, title) in [
                (Layer::Kills, "All kills"),
                (Layer::Unwitnessed, "Unwitnessed kills"),
                (Layer::Delay, "Time until found"),
            ] {
                ui.selectable_value(&mut self.layer, layer, title);
            }
        });
        let (is_running, sites) = (job.is_running(ui.ctx()), job.state());
        // Redrawn only for each tenth more games, so that a long run costs few frames.
        self.drawn.take_if(|drawn| {
            drawn.layer != self.layer
                || sites.played > drawn.games + if is_running { drawn.games / 10 } else { 0 }
        });
        let drawn = self.drawn.get_or_insert_with(|| Drawn::new(base, &sites, self.layer));
        is_current(ui, cx.state, base);
        hint(ui, &format!("{} games. A body that nobody reported has no time.", drawn.games));
        Table::new(
            &[("Place", 130.0), ("Kills", 50.0), ("Unwitnessed", 90.0), ("Found after", 0.0)],
            drawn.rooms.len(),
            420.0,
        )
        .show(ui, |index| drawn.rooms[index].clone().into());
    }

    /// `None` unless the games were played on the map that is on screen.
    fn shown(&self, state: &AppState) -> Option<&Drawn> {
        self.running.as_ref().filter(|(base, _)| base.level.map == state.level().map).and(self.drawn.as_ref())
    }

    pub fn paint_floor(&self, pen: &mut Pen, state: &AppState) {
        self.shown(state).into_iter().for_each(|drawn| drawn.survey.draw(pen));
    }

    pub fn paint_overlay(&self, pen: &mut Pen, state: &AppState) {
        let Some(drawn) = self.shown(state) else { return };
        let title = match drawn.layer {
            Layer::Kills => "Kills, least to most".to_owned(),
            Layer::Unwitnessed => "Unwitnessed kills, least to most".to_owned(),
            Layer::Delay => format!("Until found, 0 to {:.0} s", drawn.survey.most),
        };
        crate::paint::hud::heat_legend(pen, title);
    }
}

impl Drawn {
    fn new(base: &Setup, sites: &Sites, layer: Layer) -> Self {
        let shown = sites.kills.iter().filter(|kill| match layer {
            Layer::Kills => true,
            Layer::Unwitnessed => !kill.witnessed,
            Layer::Delay => kill.found_after.is_some(),
        });
        let (places, delays): (Vec<_>, Vec<_>) =
            shown.map(|kill| (kill.at, kill.found_after.unwrap_or(0.0))).unzip();
        let mut by_room: BTreeMap<&str, Vec<&KillSite>> = BTreeMap::new();
        sites
            .kills
            .iter()
            .for_each(|kill| by_room.entry(base.level.place_name(kill.at)).or_default().push(kill));
        let mut rooms: Vec<_> = by_room.into_iter().collect();
        rooms.sort_by_key(|(_, kills)| std::cmp::Reverse(kills.len()));
        let rooms = rooms.into_iter().map(|(name, kills)| {
            let delays: Vec<f64> = kills.iter().filter_map(|kill| kill.found_after).collect();
            let delay = if delays.is_empty() {
                String::new()
            } else {
                format!("{:.1} s", delays.iter().sum::<f64>() / delays.len() as f64)
            };
            [
                name.to_owned(),
                kills.len().to_string(),
                kills.iter().filter(|kill| !kill.witnessed).count().to_string(),
                delay,
            ]
        });
        Self {
            games: sites.played,
            layer,
            survey: SampledHeatMap::new(&base.level, &places, (layer == Layer::Delay).then_some(&delays)),
            rooms: rooms.collect(),
        }
    }
}
