//! The modal dialogs, of which one is open at a time.

mod buttons;
mod earlier_work;
mod film;
mod help;
mod import;

mod palette;
mod path;
mod questions;
mod settings;
mod system_dialog;
mod unkept_work;

use std::path::PathBuf;

pub use earlier_work::EarlierWork;
use egui::{Context, Id, Modal, Ui};
pub use film::{FilmProgress, FilmSetup};
pub use import::ImportDialog;
pub use path::PathPrompt;
pub use unkept_work::UnkeptWork;

use super::panel::PanelContext;
use super::session::DocumentKind;
use crate::game::AgentFailure;

const WIDTH: f32 = 440.0;
const WIDTH_FOR_LONG_LINES: f32 = 780.0;
const WIDTH_WITH_PREVIEW: f32 = 1040.0;

/// The dialog that is open, with whatever has been entered in it.
pub enum Dialog {
    /// Asks for the path of a file.
    Path(Box<PathPrompt>),
    Palette(palette::Palette),
    Help,
    Settings,
    /// Offers files for work that would be lost.
    UnkeptWork(Box<UnkeptWork>),
    /// Says why there is no link, and offers a file.
    NoLink(String),
    Import(Box<ImportDialog>),
    /// Asks whether to reload a file that has changed while there are unsaved edits.
    ChangedOnDisk {
        kind: DocumentKind,
        path: PathBuf,
    },
    EarlierWork(Vec<EarlierWork>),
    /// Asks how to go on after an outside agent failed.
    AgentFailed(AgentFailure),
    FilmSetup(FilmSetup),
    FilmProgress(FilmProgress),
}

impl Dialog {
    /// Draws the dialog, and says whether it stays open. The `show` of each dialog gives the same
    /// answer.
    pub fn show(&mut self, ctx: &Context, cx: &mut PanelContext) -> bool {
        let width = match self {
            Self::Import(_) => WIDTH_WITH_PREVIEW,
            Self::Help | Self::AgentFailed(_) | Self::EarlierWork(_) => WIDTH_FOR_LONG_LINES,
            _ => WIDTH,
        };
        let modal =
            Modal::new(Id::unique(("dialog", std::mem::discriminant(self)))).show(ctx, |ui| {
                ui.set_width(width.min(ctx.content_rect().width() - 40.0).max(60.0));
                self.show_contents(ui, cx)
            });
        if !modal.inner {
            return false;
        }
        // A stray click must not throw away answers, or a film that is being made.
        let holds_nothing = matches!(
            self,
            Self::Palette(_) | Self::Help | Self::Settings | Self::EarlierWork(_)
        );
        let is_stray_click = !holds_nothing && modal.backdrop_response.clicked();
        is_stray_click || !modal.should_close()
    }

    fn show_contents(&mut self, ui: &mut Ui, cx: &mut PanelContext) -> bool {
        match self {
            Self::Path(prompt) => prompt.show(ui, cx),
            Self::Palette(palette) => palette.show(ui, cx),
            Self::Help => help::show(ui, cx),
            Self::Settings => settings::show(ui, cx),
            Self::UnkeptWork(question) => question.show(ui, cx),
            Self::NoLink(cause) => questions::no_link(cx.state, cause).show(ui, cx),
            Self::Import(import) => import.show(ui, cx),
            Self::ChangedOnDisk { kind, path } => {
                questions::changed_on_disk(*kind, path).show(ui, cx)
            }
            Self::EarlierWork(entries) => earlier_work::show(ui, cx, entries),
            Self::AgentFailed(failure) => questions::agent_failed(failure).show(ui, cx),
            Self::FilmSetup(setup) => setup.show(ui, cx),
            Self::FilmProgress(progress) => progress.show(ui),
        }
    }
}
