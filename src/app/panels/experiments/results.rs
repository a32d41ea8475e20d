//! What the results of all experiments share: they are kept with the work, and can go stale.

use std::path::Path;
use std::sync::Arc;

use egui::Ui;
use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::app::command::Command;
use crate::app::panel::PanelContext;
use crate::app::session::{Attachment, Job, Storable, Worker};
use crate::files::FileError;
use crate::files::workspace::{AttachmentKind, load_results, save_results};
use crate::game::Setup;
use crate::params::Tunable;

/// The results of one kind of experiment.
pub trait Results: Sized + Send + 'static {
    const KIND: AttachmentKind;

    /// The results without [`Self::base`], as the workspace's file has them.
    type Stored: Serialize + DeserializeOwned;

    /// The map and rules that the games started from.
    fn base(&self) -> &Setup;

    fn to_stored(&self) -> Self::Stored;

    /// Rebuilds the results from their setup and their stored form. `None` if the two do not fit
    /// each other.
    fn from_stored(base: Setup, stored: Self::Stored) -> Option<Self>;
}

impl<R: Results> Storable for Worker<R> {
    fn store(&self, path: &Path) -> Result<(), FileError> {
        // The window draws the results too, so they are not locked while the file is written.
        let (base, stored) = {
            let results = self.state();
            (results.base().clone(), results.to_stored())
        };
        save_results(path, &base, stored)
    }
}

/// A job's results as an attachment for the workspace. `None` unless there is a job, and it has
/// ended.
pub fn attachment<R: Results>(job: Option<&Job<R>>, is_unsaved: bool) -> Option<Attachment> {
    Some(Attachment {
        kind: R::KIND,
        content: job?.final_results()?,
        is_unsaved,
    })
}

pub fn restore<R: Results>(path: &Path) -> Result<Option<Job<R>>, FileError> {
    Ok(Some(Job::finished(load_results(path, R::from_stored)?)))
}

/// How results compare with the map and the tuning as they are now.
#[derive(Clone, Copy)]
pub struct Freshness {
    pub has_same_map: bool,
    pub has_same_rules: bool,
}

/// Shows a warning if the map or a rule is no longer that of `base`, and offers the rules back.
/// The tunables that the experiment `varied` do not count.
pub fn check_freshness(
    ui: &mut Ui,
    cx: &mut PanelContext,
    base: &Setup,
    varied: &[&Tunable],
) -> Freshness {
    let map = &cx.state.session.level().map;
    let has_same_map = Arc::ptr_eq(&base.level.map, map) || base.level.map == *map;
    if !has_same_map {
        let warning = "The map has changed since these games were played. Run them again.";
        ui.colored_label(ui.visuals().warn_fg_color, warning);
    }
    let now = cx.state.session.params();
    let is_varied = |tunable: &Tunable| varied.iter().any(|own| own.key == tunable.key);
    let changed: Vec<&str> = now
        .differences_in_play(&base.params)
        .filter(|tunable| !is_varied(tunable))
        .map(|tunable| tunable.label)
        .collect();
    if !changed.is_empty() {
        ui.horizontal_wrapped(|ui| {
            let warning = format!(
                "This is stale: {} changed since its games.",
                changed.join(", ")
            );
            ui.colored_label(ui.visuals().warn_fg_color, warning);
            if ui.small_button("Back to its rules").clicked() {
                let mut params = base.params.with_looks(now);
                for tunable in varied {
                    tunable.set_nearest(&mut params, tunable.raw(now));
                }
                cx.send(Command::ReplaceTuning {
                    params: params.into(),
                    label: "the experiment's rules".to_owned(),
                });
            }
        });
    }
    Freshness {
        has_same_map,
        has_same_rules: changed.is_empty(),
    }
}
