//! The map that the import dialog's answers give, and its art, worked out in the background.

use std::sync::Arc;

use egui::{Context, Ui};

use crate::app::command::Import;
use crate::app::session::Job;
use crate::app::widgets::hint;
use crate::files::{FileError, ImportAnswers, ImportedMap, LabelledMap, MapArt};
use crate::host::task::make_way;
use crate::map::{Level, Map, make_playable};
use crate::paint::LevelShapes;

/// What one set of answers gives.
pub struct Converted {
    level: Arc<Level>,
    completed: Option<(Arc<Map>, String)>,
    /// The level as it will be in the end, and its shapes until a renderer has taken them.
    pub shown: Arc<Level>,
    pub shapes: Option<LevelShapes>,
    pub pixels_per_unit: f64,
    notes: Vec<String>,
}

pub struct Conversion {
    source: Arc<LabelledMap>,
    /// The answers that the running job, or else the result, was made from.
    answers: Option<ImportAnswers>,
    job: Option<Job<Option<Result<Converted, FileError>>>>,
    result: Option<Result<Converted, FileError>>,
    art_job: Option<Job<Option<MapArt>>>,
    art: Option<Arc<MapArt>>,
}

impl Conversion {
    pub fn new(source: Arc<LabelledMap>) -> Self {
        let drawn = source.clone();
        let art_job = source.has_art().then(|| {
            Job::start(None, async move |worker| {
                let art = drawn.draw_art().await;
                *worker.state() = art;
            })
        });
        Self {
            source,
            answers: None,
            job: None,
            result: None,
            art_job,
            art: None,
        }
    }

    /// Takes in what has finished, and starts again if the answers have changed.
    pub fn keep_up_with(
        &mut self,
        ctx: &Context,
        answers: &ImportAnswers,
        scale: f64,
        hull_thickness: f64,
    ) {
        if let Some(job) = self.art_job.take_if(|job| !job.is_running(ctx)) {
            self.art = job.state().take().map(Arc::new);
        }
        if let Some(job) = self.job.take_if(|job| !job.is_running(ctx)) {
            self.result = job.state().take();
        }
        if self.job.is_none() && self.answers.as_ref() != Some(answers) {
            let answers = self.answers.insert(answers.clone()).clone();
            let source = self.source.clone();
            self.job = Some(Job::start(None, async move |worker| {
                let converted = convert(&source, &answers, scale, hull_thickness).await;
                *worker.state() = Some(converted);
            }));
            ctx.request_repaint();
        }
    }

    pub fn is_ready_for(&self, answers: &ImportAnswers) -> bool {
        self.job.is_none() && self.art_job.is_none() && self.answers.as_ref() == Some(answers)
    }

    pub fn art(&self) -> Option<&Arc<MapArt>> {
        self.art.as_ref()
    }

    pub fn converted(&mut self) -> Option<&mut Converted> {
        self.result.as_mut()?.as_mut().ok()
    }

    /// The import, unless the conversion failed.
    pub fn finished(&self, answers: &ImportAnswers) -> Option<Import> {
        let converted = self.result.as_ref()?.as_ref().ok()?;
        Some(Import {
            source: self.source.clone(),
            answers: answers.clone(),
            pixels_per_unit: converted.pixels_per_unit,
            level: converted.level.clone(),
            completed: converted.completed.clone(),
            art: self.art.clone().filter(|_| answers.keeps_art),
        })
    }

    pub fn show_notes(&self, ui: &mut Ui) {
        match &self.result {
            Some(Ok(converted)) if self.job.is_none() => {
                ui.label(converted.shown.summary());
                for note in &converted.notes {
                    hint(ui, note);
                }
            }
            Some(Err(error)) if self.job.is_none() => {
                _ = ui.colored_label(ui.visuals().error_fg_color, error.to_string())
            }
            _ => _ = ui.label("Converting…"),
        }
    }
}

/// Converts a map in stages, between which a page can draw.
async fn convert(
    source: &LabelledMap,
    answers: &ImportAnswers,
    pixels_per_unit: f64,
    hull_thickness: f64,
) -> Result<Converted, FileError> {
    make_way().await;
    let ImportedMap { level, mut notes } = source.convert(pixels_per_unit, &answers.aliases)?;
    let level = Arc::new(level);
    let mut shown = level.clone();
    let mut completed = None;
    make_way().await;
    if answers.makes_playable {
        match make_playable(&level) {
            Ok(playable) => {
                notes.push(format!("Make playable: {}", playable.summary()));
                completed = Some((playable.level.map.clone(), playable.summary()));
                shown = playable.level.into();
            }
            Err(cause) => notes.push(format!("It cannot be made playable: {cause}")),
        }
    } else if let Err(reason) = level.play_area.check_playable() {
        notes.push(format!("No game can be played yet: {reason}"));
    }
    make_way().await;
    let shapes = Some(LevelShapes::new(shown.clone(), hull_thickness));
    Ok(Converted {
        level,
        completed,
        shown,
        shapes,
        pixels_per_unit,
        notes,
    })
}
