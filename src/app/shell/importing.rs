//! Opens a map that came from another program, and makes a map playable.

use super::feedback::Feedback;
use super::workbench::Workbench;
use crate::app::command::Import;
use crate::app::dialogs::{Dialog, ImportDialog};
use crate::app::panels::ReferencePicture;
use crate::files::{ForeignMap, ImportedMap};
use crate::geom::Bounds;
use crate::map::{self, Level, Map};

/// Opens a level editor's map in the import dialog. A traced map replaces the open one at once.
pub fn open_foreign_map(
    source: ForeignMap,
    workbench: &mut Workbench,
    feedback: &mut Feedback,
) -> anyhow::Result<()> {
    match source {
        ForeignMap::Labelled(source) => {
            let earlier = workbench.state.settings.answers_for(&source.path).cloned();
            feedback.open(Dialog::Import(
                ImportDialog::new(source.into(), earlier).into(),
            ))
        }
        traced => open_imported(
            traced.convert(None, &Default::default())?,
            workbench,
            feedback,
        ),
    }
    Ok(())
}

/// Opens a converted map as unsaved work, and shows the importer's notes.
pub fn open_imported(
    ImportedMap { level, notes }: ImportedMap,
    workbench: &mut Workbench,
    feedback: &mut Feedback,
) {
    let mut lines = vec![format!("Imported {}", level.map.name)];
    lines.extend(notes);
    feedback.success(lines.join("\n"));
    workbench.open_map(level, None, false);
}

/// Opens what the import dialog made, lays its art on the floor, and makes it playable as one undo step.
pub fn finish_import(
    import: &Import,
    workbench: &mut Workbench,
    feedback: &mut Feedback,
) -> anyhow::Result<()> {
    workbench
        .state
        .settings
        .remember_import(import.answers.clone());
    feedback.success(format!("Imported {}", import.level.map.name));
    workbench.open_map(import.level.clone(), None, false);
    if let Some(art) = &import.art {
        if let Some(first) = art.unread.first() {
            feedback.error(format!(
                "The reference picture lacks {} of its images. {first}",
                art.unread.len()
            ));
        }
        let span = Bounds {
            min: art.span.min / import.pixels_per_unit,
            max: art.span.max / import.pixels_per_unit,
        };
        workbench
            .panels
            .editor
            .set_picture(Some(ReferencePicture::imported(art.picture.clone(), span)));
    }
    if let Some((map, summary)) = &import.completed {
        workbench.set_map(Map::clone(map), "make playable")?;
        feedback.success(format!("Make playable: {summary}"));
    }
    Ok(())
}

/// Adds to the open map what it lacks for a good game, as one undo step, and says what that was.
pub fn make_playable(workbench: &mut Workbench, feedback: &mut Feedback) -> anyhow::Result<()> {
    let session = &workbench.state.session;
    // The session's own level may be behind a large map that is being edited.
    let completed = map::make_playable(&Level::compile(session.map().clone())?)?;
    let is_under_way = session.run().is_some_and(|run| run.history().last().0 > 0);
    let has_new_tasks = completed.level.map.tasks.len() > session.map().tasks.len();
    workbench.set_map(Map::clone(&completed.level.map), "make playable")?;
    let advice = if is_under_way && has_new_tasks {
        ". Restart the game to deal the new tasks"
    } else {
        ""
    };
    feedback.success(format!("Make playable: {}{advice}", completed.summary()));
    Ok(())
}
