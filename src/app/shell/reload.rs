//! Takes in the map or the preset when another program changes its file.

use std::path::Path;

use egui::Context;

use super::App;
use crate::app::dialogs::Dialog;
use crate::app::session::{DocumentKind, Preset};
use crate::files;
use crate::map::Map;

const UNDO_LABEL: &str = "reload";

impl App {
    /// Call between gestures. A change waits while a dialog is open.
    pub(super) fn reload_changed_files(&mut self, ctx: &Context) -> anyhow::Result<()> {
        for kind in [DocumentKind::Map, DocumentKind::Preset] {
            let path = self.state.session.documents().path(kind);
            let watcher = match kind {
                DocumentKind::Map => &mut self.map_watcher,
                DocumentKind::Preset => &mut self.preset_watcher,
            };
            if self.dialog.is_none()
                && watcher.has_changed(ctx, path)
                && path.is_some_and(Path::exists)
            {
                self.reload(kind)?;
                ctx.request_repaint();
            }
        }
        Ok(())
    }

    /// Takes in the file, or asks first if there are unsaved edits.
    fn reload(&mut self, kind: DocumentKind) -> anyhow::Result<()> {
        let documents = self.state.session.documents_mut();
        let Some(path) = documents.path(kind).map(Path::to_owned) else {
            return Ok(());
        };
        let has_edits;
        // The window's own save also counts as a change on disk, but brings nothing new.
        let is_new;
        match kind {
            DocumentKind::Map => {
                let map = files::load_draft(&path)?.map;
                has_edits = documents.is_map_unsaved();
                is_new = documents.saved_map() != Some(&map);
                documents.set_map_file(path.clone(), map);
            }
            DocumentKind::Preset => {
                let params = files::load_preset(&path)?;
                has_edits = documents.is_preset_unsaved();
                is_new = *documents.saved_params() != params;
                documents.set_preset(Preset::in_file(&path, params));
            }
        }
        if is_new && !has_edits {
            self.revert_to_file(kind)?;
        } else if is_new {
            self.dialog = Some(Dialog::ChangedOnDisk { kind, path });
        }
        Ok(())
    }

    /// Takes in the file as it was last read, as one step that can be undone.
    pub(super) fn revert_to_file(&mut self, kind: DocumentKind) -> anyhow::Result<()> {
        let session = &mut self.state.session;
        match kind {
            DocumentKind::Map => {
                if let Some(map) = session.documents().saved_map() {
                    session.set_map(Map::clone(map), UNDO_LABEL, self.gesture)?;
                }
            }
            DocumentKind::Preset => {
                session.set_params(
                    session.documents().saved_params().clone(),
                    UNDO_LABEL,
                    self.gesture,
                );
            }
        }
        if let Some(path) = session.documents().path(kind) {
            self.notices.success(format!("Reloaded {}", path.display()));
        }
        Ok(())
    }
}
