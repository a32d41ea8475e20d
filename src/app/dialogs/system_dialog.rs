//! The system's own dialog for choosing a file.

use std::path::{Path, PathBuf};
use std::sync::mpsc::{Receiver, Sender, channel};

use egui::Context;

use crate::app::command::FileAction;

/// An open file dialog of the system. Its answer comes over a channel, since waiting for it would
/// freeze the window.
pub struct SystemDialog(Receiver<Option<PathBuf>>);

impl SystemDialog {
    pub fn open(ctx: Context, action: &FileAction, folder: &Path) -> Self {
        let (sender, answer) = channel();
        ask(ctx, action, folder, sender);
        Self(answer)
    }

    /// The user's choice: `None` while the dialog is open, and `Some(None)` if it closed with no
    /// choice.
    pub fn answer(&self) -> Option<Option<PathBuf>> {
        self.0.try_recv().ok()
    }
}

/// Opens the dialog, and waits for its answer on another thread.
#[cfg(not(target_arch = "wasm32"))]
fn ask(ctx: Context, action: &FileAction, folder: &Path, answer: Sender<Option<PathBuf>>) {
    let dialog = rfd::AsyncFileDialog::new()
        .set_title(action.title())
        .set_directory(folder)
        .add_filter(action.extensions().join(", "), action.extensions());
    let choice: std::pin::Pin<Box<dyn Future<Output = _> + Send>> = match action.suggested_name() {
        _ if action.extensions().is_empty() => Box::pin(dialog.pick_folder()),
        Some(name) => Box::pin(dialog.set_file_name(name).save_file()),
        None => Box::pin(dialog.pick_file()),
    };
    std::thread::spawn(move || {
        _ = answer.send(pollster::block_on(choice).map(|file| file.path().to_owned()));
        ctx.request_repaint();
    });
}

/// Does nothing, since a browser has no paths to choose from.
#[cfg(target_arch = "wasm32")]
fn ask(_: Context, _: &FileAction, _: &Path, _: Sender<Option<PathBuf>>) {}
