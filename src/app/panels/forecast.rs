//! The crew's win rate for the sliders as they stand, against the saved preset.

use std::sync::Arc;

use egui::Ui;

use crate::app::job::Job;
use crate::app::state::State;
use crate::app::widgets::toggle;
use crate::game::{Setup, Summary};
use crate::params::Class;
use crate::sim::Winner;
use crate::study::{Mean, Tally};

const GAMES: u64 = 2_000;

#[derive(Default)]
pub struct Forecast {
    on: bool,
    current: Option<Series>,
    saved: Option<Series>,
}

/// Games from seed 0 up.
struct Series {
    setup: Setup,
    job: Job<Vec<Summary>>,
}

fn plays_alike(a: &Setup, b: &Setup) -> bool {
    Arc::ptr_eq(&a.level, &b.level)
        && a.params.differences(&b.params).all(|tunable| tunable.class == Class::Look)
}

impl Series {
    /// Starts over unless `slot` is already playing that setup.
    fn follow<'a>(slot: &'a mut Option<Self>, setup: &Setup) -> &'a Self {
        slot.take_if(|series| !plays_alike(&series.setup, setup));
        slot.get_or_insert_with(|| {
            let base = setup.clone();
            let job = Job::start(Vec::new(), move |desk| {
                let play = |seed| Setup { seed, ..base.clone() }.play(|_, _| {});
                _ = desk.pool().run(GAMES, play, |_, game| game.map(|game| desk.state().push(game)));
            });
            Self { setup: setup.clone(), job }
        })
    }
}

impl Forecast {
    pub fn show(&mut self, ui: &mut Ui, state: &State) {
        toggle(ui, &mut self.on, "Crew win rate")
            .on_hover_text(format!("Plays up to {GAMES} games with these settings in the background"));
        let session = &state.session;
        if !self.on || session.run().is_none() {
            return (self.current, self.saved) = (None, None);
        }
        let now = session.setup();
        let before = Setup { params: Arc::new(session.saved_params.clone()), ..now.clone() };
        let saved = Series::follow(&mut self.saved, &before);
        self.current.take_if(|_| plays_alike(&now, &before));
        let current = (!plays_alike(&now, &before)).then(|| Series::follow(&mut self.current, &now));
        [Some(saved), current].into_iter().flatten().for_each(|series| _ = series.job.is_running(ui.ctx()));

        let (old, new) = (saved.job.state(), current.map(|series| series.job.state()));
        let (games, mut tally, mut gain) =
            (new.as_deref().unwrap_or(&old), Tally::default(), Mean::default());
        games.iter().for_each(|game| tally.add(game));
        let won = |game: &Summary| f64::from(game.winner == Winner::Crew);
        games.iter().zip(old.iter()).for_each(|(new, old)| gain.add(won(new) - won(old)));
        // Both lines are always there, so that no slider moves under the pointer.
        let line = |ui: &mut Ui, text: egui::RichText| ui.add(egui::Label::new(text).truncate());
        let rate = tally.win_rate().map_or("Playing…".to_owned(), |rate| {
            format!("{} in {} games", rate.percent().text("%"), tally.games)
        });
        line(ui, egui::RichText::new(rate).strong())
            .on_hover_text("The range in brackets is the 95% interval");
        let change = match gain.estimate() {
            _ if current.is_none() => "The rules are those of the saved preset".to_owned(),
            Some(gain) => format!("{} on the saved preset", gain.points()),
            None => "Comparing with the saved preset…".to_owned(),
        };
        line(ui, egui::RichText::new(change).weak())
            .on_hover_text("Both play the same seeds, on the map as it is now");
    }
}
