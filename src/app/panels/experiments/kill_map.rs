//! Where kills happen over many games, drawn on the canvas.

use std::collections::BTreeMap;

use egui::Ui;

use super::controls::{Progress, check_map_is_current, start_or_cancel};
use crate::app::panel::PanelContext;
use crate::app::session::{AppState, Job};
use crate::app::widgets::{Row, Table, hint};
use crate::game::Setup;
use crate::geom::Point;
use crate::map::Level;
use crate::paint::{Pen, SampledHeatMap, hud};
use crate::study::{KillSite, kill_sites};

#[derive(Clone, Copy, PartialEq, Eq)]
enum Layer {
    Kills,
    Unwitnessed,
    TimeUntilFound,
}

pub struct KillMap {
    games: u64,
    layer: Layer,
    experiment: Option<Experiment>,
}

struct Experiment {
    base: Setup,
    job: Job<Kills>,
    picture: Option<KillPicture>,
}

struct Kills {
    played: u64,
    wanted: u64,
    sites: Vec<KillSite>,
}

impl Progress for Kills {
    fn games_played(&self) -> u64 {
        self.played
    }

    fn games_wanted(&self) -> u64 {
        self.wanted
    }
}

/// The heat map and the table for the first `games`.
struct KillPicture {
    games: u64,
    layer: Layer,
    heat_map: SampledHeatMap,
    /// Most kills first.
    rooms: Vec<RoomKills>,
}

#[derive(Default)]
struct RoomKills {
    name: String,
    kills: usize,
    unwitnessed: usize,
    /// For each body that was reported.
    seconds_until_found: Vec<f64>,
}

impl Default for KillMap {
    fn default() -> Self {
        Self { games: 500, layer: Layer::Kills, experiment: None }
    }
}

impl KillMap {
    pub fn show(&mut self, ui: &mut Ui, cx: &mut PanelContext) {
        let job = self.experiment.as_ref().map(|experiment| &experiment.job);
        if start_or_cancel(ui, "Map them", &mut self.games, "games", job) {
            let base = cx.state.session.setup();
            self.experiment = Some(Experiment { job: start(base.clone(), self.games), base, picture: None });
        }
        let Some(Experiment { base, job, picture }) = &mut self.experiment else {
            hint(
                ui,
                "Plays many games and maps their kills on the canvas, for as long as this page is in view.",
            );
            return;
        };
        ui.horizontal_wrapped(|ui| {
            ui.selectable_value(&mut self.layer, Layer::Kills, "All kills");
            ui.selectable_value(&mut self.layer, Layer::Unwitnessed, "Unwitnessed kills");
            ui.selectable_value(&mut self.layer, Layer::TimeUntilFound, "Time until found");
        });
        let is_running = job.is_running(ui.ctx());
        let kills = job.state();
        if let Some(old) = picture {
            // Redrawn only for each tenth more games, so that a long run costs few frames.
            let allowed_lag = if is_running { old.games / 10 } else { 0 };
            if old.layer != self.layer || kills.played > old.games + allowed_lag {
                *picture = None;
            }
        }
        let picture = picture.get_or_insert_with(|| KillPicture::new(&base.level, &kills, self.layer));
        check_map_is_current(ui, cx.state, base);
        hint(ui, &format!("{} games. A body that nobody reported has no time.", picture.games));
        let columns = [("Place", 130.0), ("Kills", 50.0), ("Unwitnessed", 90.0), ("Found after", 0.0)];
        Table::new(&columns, picture.rooms.len(), 420.0).show(ui, |index| picture.rooms[index].row());
    }

    /// `None` unless the games were played on the map that is on screen.
    fn picture(&self, state: &AppState) -> Option<&KillPicture> {
        let experiment = self.experiment.as_ref()?;
        experiment.picture.as_ref().filter(|_| experiment.base.level.map == state.level().map)
    }

    pub fn paint_floor(&self, pen: &mut Pen, state: &AppState) {
        if let Some(picture) = self.picture(state) {
            picture.heat_map.draw(pen);
        }
    }

    pub fn paint_overlay(&self, pen: &mut Pen, state: &AppState) {
        let Some(picture) = self.picture(state) else { return };
        let title = match picture.layer {
            Layer::Kills => "Kills, least to most".to_owned(),
            Layer::Unwitnessed => "Unwitnessed kills, least to most".to_owned(),
            Layer::TimeUntilFound => format!("Until found, 0 to {:.0} s", picture.heat_map.most),
        };
        hud::heat_legend(pen, title);
    }
}

fn start(base: Setup, wanted: u64) -> Job<Kills> {
    Job::start(Kills { played: 0, wanted, sites: Vec::new() }, move |worker| {
        let play = |seed| kill_sites(&Setup { seed, ..base.clone() });
        // The only error is a map that hosts no game, and this page is not shown for one.
        _ = worker.pool().run(wanted, play, |_, sites| {
            sites.map(|sites| {
                let mut kills = worker.state();
                kills.played += 1;
                kills.sites.extend(sites);
            })
        });
    })
}

impl KillPicture {
    fn new(level: &Level, kills: &Kills, layer: Layer) -> Self {
        let shown = kills.sites.iter().filter(|kill| match layer {
            Layer::Kills => true,
            Layer::Unwitnessed => !kill.witnessed,
            Layer::TimeUntilFound => kill.found_after.is_some(),
        });
        let places: Vec<Point> = shown.clone().map(|kill| kill.at).collect();
        let seconds: Vec<f64> = shown.filter_map(|kill| kill.found_after).collect();
        let heat_map =
            SampledHeatMap::new(level, &places, (layer == Layer::TimeUntilFound).then_some(&seconds));
        Self { games: kills.played, layer, heat_map, rooms: kills_by_room(level, &kills.sites) }
    }
}

fn kills_by_room(level: &Level, sites: &[KillSite]) -> Vec<RoomKills> {
    let mut by_name: BTreeMap<&str, RoomKills> = BTreeMap::new();
    for kill in sites {
        let name = level.place_name(kill.at);
        let room = by_name
            .entry(name)
            .or_insert_with(|| RoomKills { name: name.to_owned(), ..RoomKills::default() });
        room.kills += 1;
        room.unwitnessed += usize::from(!kill.witnessed);
        if let Some(seconds) = kill.found_after {
            room.seconds_until_found.push(seconds);
        }
    }
    let mut rooms: Vec<RoomKills> = by_name.into_values().collect();
    rooms.sort_by_key(|room| std::cmp::Reverse(room.kills));
    rooms
}

impl RoomKills {
    fn row(&self) -> Row {
        let seconds = &self.seconds_until_found;
        let mean = if seconds.is_empty() {
            String::new()
        } else {
            format!("{:.1} s", seconds.iter().sum::<f64>() / seconds.len() as f64)
        };
        [self.name.clone(), self.kills.to_string(), self.unwitnessed.to_string(), mean].into()
    }
}
