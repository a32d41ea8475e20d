//! Sees to it that nothing is lost: recovery after a crash, and files that change under the window.

use egui::Context;

use super::App;
use super::dialogs::Dialog;
use super::session::Work;
use crate::files;
use crate::map::Map;

impl App {
    /// Call between gestures.
    pub(super) fn safeguard(&mut self, ctx: &Context) -> anyhow::Result<()> {
        let session = &self.state.session;
        let unsaved = session.unsaved_map().filter(|_| !self.may_close);
        self.recovery.keep(unsaved, session.map_path.as_deref())?;
        for (index, work) in [Work::Map, Work::Params].into_iter().enumerate() {
            let session = &self.state.session;
            let path = if work == Work::Map { &session.map_path } else { &session.preset_path }.as_deref();
            if self.dialog.is_none()
                && self.watches[index].has_changed(ctx, path)
                && path.is_some_and(|path| path.exists())
            {
                self.reload(work, false)?;
                ctx.request_repaint();
            }
        }
        Ok(())
    }

    /// Takes in the file as one step that can be undone. Unless `agreed`, unsaved edits make it ask first.
    pub(super) fn reload(&mut self, work: Work, agreed: bool) -> anyhow::Result<()> {
        let session = &mut self.state.session;
        let Some(path) = if work == Work::Map { &session.map_path } else { &session.preset_path }.clone()
        else {
            return Ok(());
        };
        if work == Work::Map {
            let map = files::load_draft(&path)?.map;
            match session.saved_map.replace(map.clone()) {
                old if !agreed && old.as_ref() == Some(&map) => return Ok(()),
                old if !agreed && old.as_ref() != Some(session.map()) => {
                    return self.ask_to_reload(work, path);
                }
                _ => session.set_map(Map::clone(&map), "reload", self.gesture)?,
            }
        } else {
            let params = files::load_preset(&path)?;
            match std::mem::replace(&mut session.saved_params, params.clone()) {
                old if !agreed && old == params => return Ok(()),
                old if !agreed && old != *session.params() => return self.ask_to_reload(work, path),
                _ => self.tune(params, "reload"),
            }
        }
        self.notices.announce(format!("Reloaded {}", path.display()));
        Ok(())
    }

    fn ask_to_reload(&mut self, work: Work, path: std::path::PathBuf) -> anyhow::Result<()> {
        self.dialog = Some(Dialog::ChangedOnDisk(work, path));
        Ok(())
    }

    pub(super) fn offer_rescue(&mut self) {
        self.rescue = self.recovery.find();
        if let Some(rescue) = &self.rescue {
            self.dialog = Some(Dialog::Recover(rescue.origin.clone()));
        }
    }

    /// The old copy goes only once this window has written its own.
    pub(super) fn recover(&mut self, wanted: bool) -> anyhow::Result<()> {
        let Some(rescue) = self.rescue.take() else { return Ok(()) };
        if wanted {
            self.open_map(files::load_draft(&rescue.map_path())?, rescue.origin.clone(), false);
            let session = &self.state.session;
            self.recovery.keep(Some(session.map()), session.map_path.as_deref())?;
        }
        rescue.discard();
        if !wanted {
            self.offer_rescue();
        }
        Ok(())
    }
}

impl Drop for App {
    /// A panic may come in the middle of a gesture, before its edits were written.
    fn drop(&mut self) {
        let session = &self.state.session;
        if let Some(map) = session.unsaved_map().filter(|_| std::thread::panicking()) {
            _ = self.recovery.keep(Some(map), session.map_path.as_deref());
        }
    }
}
