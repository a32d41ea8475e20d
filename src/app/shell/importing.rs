//! Opens a map that came from another program, and makes a map playable.

use super::App;
use super::replacing::Replacer;
use crate::app::command::ImportChoices;
use crate::app::dialogs::{Dialog, ImportDialog};
use crate::app::panels::ReferencePicture;
use crate::files::ImportedMap;
use crate::geom::Bounds;
use crate::map::{self, Level, Map};

impl App {
    pub(super) fn open_imported(&mut self, ImportedMap { level, notes }: ImportedMap) {
        let mut lines = vec![format!("Imported {}", level.map.name)];
        lines.extend(notes);
        self.notices.success(lines.join("\n"));
        self.open_map(level, None, false);
    }

    /// If the map cannot be converted, the dialog returns with the answers that were given.
    pub(super) fn import_labelled(
        &mut self,
        choices: &ImportChoices,
        by: Replacer,
    ) -> anyhow::Result<()> {
        let ImportChoices {
            source,
            pixels_per_unit,
            aliases,
            ..
        } = choices;
        let converted = source.convert(*pixels_per_unit, aliases);
        if converted.is_ok() && !self.leave_map(by) {
            return Ok(());
        }
        match converted {
            // The dialog has shown the notes.
            Ok(imported) => self.open_imported(ImportedMap {
                notes: Vec::new(),
                ..imported
            }),
            Err(error) => {
                self.dialog = Some(Dialog::Import(ImportDialog::resume(choices.clone()).into()));
                return Err(error.into());
            }
        }
        if let Some(art) = choices.keeps_art.then(|| source.draw_art()).flatten() {
            if let Some(first) = art.unread.first() {
                self.notices.error(format!(
                    "The reference picture lacks {} of its images. {first}",
                    art.unread.len()
                ));
            }
            let span = Bounds {
                min: art.span.min / *pixels_per_unit,
                max: art.span.max / *pixels_per_unit,
            };
            self.panels
                .editor
                .set_picture(Some(ReferencePicture::imported(art.picture, span)));
        }
        if choices.makes_playable {
            self.make_playable()
        } else {
            Ok(())
        }
    }

    pub(super) fn make_playable(&mut self) -> anyhow::Result<()> {
        let session = &mut self.state.session;
        // The session's own level may be behind a large map that is being edited.
        let completed = map::make_playable(&Level::compile(session.map().clone())?)?;
        let is_under_way = session.run().is_some_and(|run| run.history().last().0 > 0);
        let has_new_tasks = completed.level.map.tasks.len() > session.map().tasks.len();
        session.set_map(
            Map::clone(&completed.level.map),
            "make playable",
            self.gesture,
        )?;
        let advice = if is_under_way && has_new_tasks {
            ". Restart the game to deal the new tasks"
        } else {
            ""
        };
        self.notices
            .success(format!("Make playable: {}{advice}", completed.summary()));
        Ok(())
    }
}
