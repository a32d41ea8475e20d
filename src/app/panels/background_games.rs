//! Games that a panel plays in the background, and starts again whenever the rules or the map change.

use std::sync::{Arc, MutexGuard};

use egui::Context;

use crate::app::session::Job;
use crate::game::{PlayError, Setup};
use crate::map::{Level, Map};
use crate::params::Params;

/// What decides the games of a series.
#[derive(Clone)]
pub struct GameSettings {
    pub map: Arc<Map>,
    pub params: Params,
}

impl GameSettings {
    pub fn has_rules_of(&self, other: &Self) -> bool {
        self.params
            .differences_in_play(&other.params)
            .next()
            .is_none()
    }

    pub fn is_on(&self, map: &Arc<Map>) -> bool {
        Arc::ptr_eq(&self.map, map) || self.map == *map
    }
}

/// What to play: how many games, from seed 0 up, and what to take from each.
pub struct Plan<R> {
    pub games: u64,
    pub play: fn(&Setup) -> Result<R, PlayError>,
}

/// The games of one [`GameSettings`].
pub struct Series<R> {
    settings: GameSettings,
    job: Job<Vec<R>>,
}

impl<R: Send + 'static> Series<R> {
    /// Starts over unless `slot` is already playing on those settings. Only a map other than `compiled` is compiled.
    pub fn follow<'a>(
        slot: &'a mut Option<Self>,
        plan: Plan<R>,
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
                    (plan.play)(&Setup {
                        seed,
                        ..base.clone()
                    })
                };
                let take =
                    |_, game: Result<R, PlayError>| game.map(|game| worker.state().push(game));
                _ = worker.pool().run(plan.games, play, take).await;
            });
            Self {
                settings: settings.clone(),
                job,
            }
        })
    }

    /// Whether games are still to come. While they are, asking keeps the window repainting.
    pub fn is_running(&self, ctx: &Context) -> bool {
        self.job.is_running(ctx)
    }

    /// The games so far, in the order of their seeds.
    pub fn games(&self) -> MutexGuard<'_, Vec<R>> {
        self.job.state()
    }
}
