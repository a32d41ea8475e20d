//! The map that the import dialog's answers give, worked out on another thread.

use std::sync::Arc;

use egui::{ScrollArea, Sense, Ui, vec2};

use crate::app::command::ImportChoices;
use crate::app::session::Job;
use crate::app::widgets::hint;
use crate::files::{Aliases, ImportedMap};
use crate::map::{Level, make_playable};
use crate::paint::{LevelShapes, PaintOptions, Renderer, View};
use crate::params::Params;

/// The share of the height that the picture takes. The notes have the rest.
const PICTURE_SHARE: f32 = 0.74;

/// All that the result depends on.
#[derive(PartialEq)]
struct Answers {
    pixels_per_unit: f64,
    aliases: Aliases,
    makes_playable: bool,
}

struct Converted {
    shapes: LevelShapes,
    notes: Vec<String>,
}

struct ShownMap {
    level: Arc<Level>,
    notes: Vec<String>,
}

#[derive(Default)]
pub struct ImportPreview {
    /// Those of the running job, or else of what is shown.
    answers: Option<Answers>,
    job: Option<Job<Option<Result<Converted, String>>>>,
    /// `None` until the first job has finished.
    shown: Option<Result<ShownMap, String>>,
    renderer: Renderer,
}

impl ImportPreview {
    pub fn show(&mut self, ui: &mut Ui, choices: &ImportChoices, looks: &Params) {
        self.keep_up_with(ui, choices, looks.look.hull_thickness);
        let size = vec2(ui.available_width(), ui.available_height() * PICTURE_SHARE);
        let (rect, _) = ui.allocate_exact_size(size, Sense::hover());
        ui.painter()
            .rect_filled(rect, 0.0, ui.visuals().extreme_bg_color);
        if let Some(Ok(ShownMap { level, .. })) = &self.shown
            && rect.is_positive()
        {
            let view = View::fit(rect, level.bounds.grown(1.5));
            let picture =
                self.renderer
                    .paint_level(ui.ctx(), level, looks, &PaintOptions::default(), view);
            ui.painter_at(rect).extend(picture.world);
        }
        ScrollArea::vertical()
            .id_salt("notes")
            .auto_shrink(false)
            .show(ui, |ui| {
                if self.job.is_some() {
                    ui.label("Converting…");
                    return;
                }
                match &self.shown {
                    Some(Ok(ShownMap { level, notes })) => {
                        ui.label(level.summary());
                        for note in notes {
                            hint(ui, note);
                        }
                    }
                    Some(Err(error)) => {
                        ui.colored_label(ui.visuals().error_fg_color, error);
                    }
                    None => {}
                }
            });
    }

    fn keep_up_with(&mut self, ui: &Ui, choices: &ImportChoices, hull_thickness: f64) {
        if let Some(job) = self.job.take_if(|job| !job.is_running(ui.ctx())) {
            self.shown = job.state().take().map(|converted| {
                let Converted { shapes, notes } = converted?;
                let level = shapes.level.clone();
                self.renderer.adopt(shapes);
                Ok(ShownMap { level, notes })
            });
        }
        let answers = Some(Answers {
            pixels_per_unit: choices.pixels_per_unit,
            aliases: choices.aliases.clone(),
            makes_playable: choices.makes_playable,
        });
        if self.job.is_none() && self.answers != answers {
            self.answers = answers;
            let choices = choices.clone();
            self.job = Some(Job::start(None, async move |worker| {
                let converted = convert(&choices, hull_thickness);
                *worker.state() = Some(converted);
            }));
            ui.ctx().request_repaint();
        }
    }
}

fn convert(choices: &ImportChoices, hull_thickness: f64) -> Result<Converted, String> {
    let imported = choices
        .source
        .convert(choices.pixels_per_unit, &choices.aliases);
    let ImportedMap {
        mut level,
        mut notes,
    } = imported.map_err(|error| error.to_string())?;
    if choices.makes_playable {
        match make_playable(&level) {
            Ok(completed) => {
                notes.push(format!("Make playable: {}", completed.summary()));
                level = completed.level;
            }
            Err(cause) => notes.push(format!("It cannot be made playable: {cause}")),
        }
    } else if let Err(reason) = level.play_area.check_playable() {
        notes.push(format!("No game can be played yet: {reason}"));
    }
    Ok(Converted {
        shapes: LevelShapes::new(level.into(), hull_thickness),
        notes,
    })
}
