//! Plays many games on all cores, and sums them up as a row of a table.

use std::ops::Range;

use ghostlight::{Calibration, Error, Lineup, Map, Params, Summary, Winner};

#[derive(Default)]
pub struct Score {
    pub games: Vec<Summary>,
    pub calibration: Calibration,
}

pub fn play(
    map: &Map,
    params: &Params,
    lineup: &Lineup,
    seeds: Range<u64>,
) -> Result<Score, Error> {
    let threads = std::thread::available_parallelism().map_or(1, usize::from);
    let share = |thread: usize| -> Result<Vec<_>, Error> {
        let seeds = seeds.clone().skip(thread).step_by(threads);
        seeds
            .map(|seed| ghostlight::play_calibrated(map, params, seed, lineup))
            .collect()
    };
    std::thread::scope(|scope| {
        let workers: Vec<_> = (0..threads)
            .map(|thread| scope.spawn(move || share(thread)))
            .collect();
        let mut score = Score::default();
        for worker in workers {
            for (summary, calibration) in worker.join().expect("a game never panics")? {
                score.games.push(summary);
                score.calibration.merge(&calibration);
            }
        }
        Ok(score)
    })
}

impl Score {
    pub fn crew_wins(&self) -> f64 {
        self.share_won_by(Winner::Crew)
    }

    fn share_won_by(&self, winner: Winner) -> f64 {
        self.games
            .iter()
            .filter(|game| game.winner == winner)
            .count() as f64
            / self.games.len() as f64
    }

    pub fn print_header(title: &str) {
        println!(
            "\n| {title} | Crew wins | Timeouts | Ejections that hit | Calibration error |\n|---|---|---|---|---|"
        );
    }

    pub fn print_row(&self, name: &str) {
        let percent = |share: f64| format!("{:.1}%", share * 100.0);
        let hits: u32 = self.games.iter().map(|game| game.ejected_impostors).sum();
        let misses: u32 = self.games.iter().map(|game| game.ejected_crew).sum();
        let accuracy =
            (hits + misses > 0).then(|| percent(f64::from(hits) / f64::from(hits + misses)));
        println!(
            "| {name} | {} | {} | {} | {} |",
            percent(self.crew_wins()),
            percent(self.share_won_by(Winner::None)),
            accuracy.unwrap_or_default(),
            self.calibration
                .error()
                .map(|error| format!("{error:.3}"))
                .unwrap_or_default()
        );
    }
}
