//! Keeps a copy of the unsaved map, and offers it after a crash.

use super::App;
use crate::app::dialogs::Dialog;
use crate::app::session::DocumentKind;
use crate::files;

impl App {
    /// Writes the copy if the unsaved map has changed, and removes it once there is nothing to lose.
    pub(super) fn update_recovery_copy(&mut self) -> anyhow::Result<()> {
        let session = &self.state.session;
        let unsaved = if self.may_close { None } else { session.unsaved_map() };
        self.recovery_files.update(unsaved, session.documents().path(DocumentKind::Map))
    }

    pub(super) fn offer_recovery(&mut self) {
        self.recoverable = self.recovery_files.find_abandoned();
        if let Some(copy) = &self.recoverable {
            self.dialog = Some(Dialog::Recover { origin: copy.origin.clone() });
        }
    }

    /// The old copy goes only once this window has written its own.
    pub(super) fn recover_map(&mut self) -> anyhow::Result<()> {
        let Some(copy) = self.recoverable.take() else { return Ok(()) };
        self.open_map(files::load_draft(&copy.map_path())?, copy.origin.clone(), false);
        self.update_recovery_copy()?;
        copy.discard();
        Ok(())
    }

    /// Goes on to offer the next one, if several windows crashed.
    pub(super) fn discard_recoverable_map(&mut self) {
        if let Some(copy) = self.recoverable.take() {
            copy.discard();
            self.offer_recovery();
        }
    }
}

impl Drop for App {
    /// A panic may come in the middle of a gesture, before its edits were written.
    fn drop(&mut self) {
        if std::thread::panicking() && self.state.session.unsaved_map().is_some() {
            _ = self.update_recovery_copy();
        }
    }
}
