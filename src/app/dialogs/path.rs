//! Asks for a path: in the system's dialog, and in a field for desktops that have none.

use std::path::{MAIN_SEPARATOR_STR, Path, PathBuf};
use std::pin::Pin;
use std::sync::mpsc::{Receiver, channel};
use std::time::{Duration, Instant};

use egui::{Context, Key, TextEdit, Ui};
use rfd::AsyncFileDialog;

use super::buttons::button_row;
use crate::app::command::{Command, FileAction, FilmFormat};
use crate::app::panel::PanelContext;
use crate::app::widgets::hint;

/// A system dialog that closes sooner than this was not cancelled: it never opened.
const MIN_TIME_TO_CANCEL: Duration = Duration::from_millis(1200);

pub struct PathPrompt {
    action: FileAction,
    /// What follows once the action has been done.
    then: Option<Command>,
    typed: String,
    system_dialog: Option<SystemDialog>,
    is_first_frame: bool,
}

impl PathPrompt {
    pub fn new(
        ctx: &Context,
        action: FileAction,
        folder: &Path,
        then: Option<Command>,
        use_system_dialog: bool,
    ) -> Self {
        let name = action.suggested_name().unwrap_or_default();
        let typed = format!("{}{MAIN_SEPARATOR_STR}{name}", folder.display());
        let system_dialog = use_system_dialog.then(|| SystemDialog::open(ctx.clone(), &action, folder));
        Self { action, then, typed, system_dialog, is_first_frame: true }
    }

    pub fn show(&mut self, ui: &mut Ui, cx: &mut PanelContext) -> bool {
        if let Some(dialog) = &self.system_dialog
            && let Ok(answer) = dialog.answer.try_recv()
        {
            if let Some(path) = answer {
                self.accept(cx, path);
                return false;
            }
            if dialog.opened.elapsed() > MIN_TIME_TO_CANCEL {
                return false;
            }
            self.system_dialog = None;
        }
        ui.heading(self.action.title());
        hint(ui, self.advice());
        let field = TextEdit::singleline(&mut self.typed).desired_width(f32::INFINITY);
        let field = ui.add(field).accessible_name("Path");
        if self.is_first_frame {
            field.request_focus();
            self.is_first_frame = false;
        }
        let path = self.typed_path();
        let replaced = self.replaced_files(&path);
        for file in &replaced {
            let warning = format!("{} exists and will be replaced.", file.display());
            ui.colored_label(ui.visuals().warn_fg_color, warning);
        }
        let verb = if !replaced.is_empty() {
            "Replace"
        } else if self.action.writes() {
            "Save"
        } else {
            "Open"
        };
        let is_entered = field.lost_focus() && ui.input(|input| input.key_pressed(Key::Enter));
        match button_row(ui, &[verb, "Cancel"]) {
            Some("Cancel") => false,
            None if !is_entered => true,
            _ => {
                self.accept(cx, path);
                false
            }
        }
    }

    fn advice(&self) -> &'static str {
        match &self.action {
            action if action.writes_log() => "End the name in .csv for a table, or in .jsonl for JSON Lines.",
            FileAction::ExportFilm { format: FilmFormat::PngFrames, .. } => {
                "Each frame's number is added to this name."
            }
            _ if self.system_dialog.is_some() => "Choose in the file dialog, or type a path.",
            action if action.writes() => "Type a path.",
            _ => "Type a path. A file can also be dropped on the window.",
        }
    }

    /// Read as a shell would: without the quotes that file managers add, and with `~` for the home folder.
    /// A file to write gets the usual extension if it has none.
    fn typed_path(&self) -> PathBuf {
        let typed = Path::new(self.typed.trim().trim_matches('"'));
        let in_home = typed.strip_prefix("~").ok().and_then(|rest| Some(std::env::home_dir()?.join(rest)));
        let path = in_home.unwrap_or(typed.to_owned());
        let lacks_extension = self.action.writes() && path.extension().is_none() && !path.is_dir();
        if lacks_extension { path.with_extension(self.action.extensions()[0]) } else { path }
    }

    fn replaced_files(&self, path: &Path) -> Vec<PathBuf> {
        let mut written = match self.action {
            FileAction::ExportSpriteSheet(_) => vec![path.to_owned(), path.with_extension("json")],
            _ if self.action.writes() => vec![path.to_owned()],
            _ => Vec::new(),
        };
        written.retain(|file| file.is_file());
        written
    }

    fn accept(&mut self, cx: &mut PanelContext, path: PathBuf) {
        let run = Command::RunFileAction { action: self.action.clone(), path };
        cx.send(match self.then.take() {
            Some(then) => Command::Sequence(vec![run, then]),
            None => run,
        });
    }
}

/// The blocking kind would freeze the window, so the answer comes over a channel.
struct SystemDialog {
    opened: Instant,
    answer: Receiver<Option<PathBuf>>,
}

impl SystemDialog {
    fn open(ctx: Context, action: &FileAction, folder: &Path) -> Self {
        let opened = Instant::now();
        let (sender, answer) = channel();
        let dialog = AsyncFileDialog::new()
            .set_title(action.title())
            .set_directory(folder)
            .add_filter(action.extensions().join(", "), &action.extensions());
        let choice: Pin<Box<dyn Future<Output = _> + Send>> = match action.suggested_name() {
            Some(name) => Box::pin(dialog.set_file_name(name).save_file()),
            None => Box::pin(dialog.pick_file()),
        };
        std::thread::spawn(move || {
            _ = sender.send(pollster::block_on(choice).map(|file| file.path().to_owned()));
            ctx.request_repaint();
        });
        Self { opened, answer }
    }
}
