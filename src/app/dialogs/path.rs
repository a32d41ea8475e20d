//! Asks for a path: in the system's dialog and, since not every desktop has one, in a field as well.
//! A web browser asks only for the name to download a file under.

use std::path::{MAIN_SEPARATOR_STR, Path, PathBuf};

use egui::{Context, Key, TextEdit, Ui};

use super::buttons::button_row;
use super::system_dialog::SystemDialog;
use crate::app::command::{Command, FileAction, FilmFormat};
use crate::app::panel::PanelContext;
use crate::app::widgets::hint;
use crate::host;
use crate::paint::film::frame_path;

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
        let typed = if host::CAN.use_paths {
            format!("{}{MAIN_SEPARATOR_STR}{name}", folder.display())
        } else {
            name.to_owned()
        };
        let system_dialog = (use_system_dialog && host::CAN.use_paths)
            .then(|| SystemDialog::open(ctx.clone(), &action, folder));
        Self {
            action,
            then,
            typed,
            system_dialog,
            is_first_frame: true,
        }
    }

    pub fn show(&mut self, ui: &mut Ui, cx: &mut PanelContext) -> bool {
        // A dialog that was cancelled and one that never opened give the same answer, so the field stays for both.
        if let Some(answer) = self.system_dialog.as_ref().and_then(SystemDialog::answer) {
            self.system_dialog = None;
            if let Some(path) = answer {
                return self.take_chosen(cx, &path);
            }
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
        let verb = if !host::CAN.use_paths {
            "Download"
        } else if !replaced.is_empty() {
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

    /// Accepts a path from the system's dialog, unless it would replace a file that the user has not been warned of.
    /// It then goes into the field, which warns. Says whether the prompt stays open.
    fn take_chosen(&mut self, cx: &mut PanelContext, chosen: &Path) -> bool {
        // GTK's dialog adds no extension.
        let path = self.with_usual_extension(chosen.to_owned());
        if self.replaced_files(&path).iter().all(|file| file == chosen) {
            self.accept(cx, path);
            return false;
        }
        self.typed = path.display().to_string();
        self.is_first_frame = true;
        true
    }

    fn advice(&self) -> &'static str {
        match &self.action {
            action if action.writes_log() => {
                "End the name in .csv for a table, or in .jsonl for JSON Lines."
            }
            FileAction::ExportFilm {
                format: FilmFormat::PngFrames,
                ..
            } if !host::CAN.use_paths => {
                "The frames come in one ZIP archive, each with its number added to this name."
            }
            FileAction::ExportFilm {
                format: FilmFormat::PngFrames,
                ..
            } => "Each frame's number is added to this name.",
            FileAction::ExportMap => {
                "End the name in .json for an engine, in .tmx or .tmj for Tiled, or in .svg for a drawing."
            }
            _ if !host::CAN.use_paths => "Name the file. Its ending chooses the format.",
            _ if self.system_dialog.is_some() => "Choose in the file dialog, or type a path.",
            action if action.writes() => "Type a path.",
            _ => "Type a path. A file can also be dropped on the window.",
        }
    }

    /// Read as a shell would: without the quotes that file managers add, and with `~` for the home folder.
    fn typed_path(&self) -> PathBuf {
        let typed = Path::new(self.typed.trim().trim_matches('"'));
        let in_home = typed
            .strip_prefix("~")
            .ok()
            .and_then(|rest| Some(std::env::home_dir()?.join(rest)));
        self.with_usual_extension(in_home.unwrap_or(typed.to_owned()))
    }

    /// For a file to write that has none.
    fn with_usual_extension(&self, path: PathBuf) -> PathBuf {
        let lacks_extension = self.action.writes() && path.extension().is_none() && !path.is_dir();
        if lacks_extension {
            path.with_extension(self.action.extensions()[0])
        } else {
            path
        }
    }

    fn replaced_files(&self, path: &Path) -> Vec<PathBuf> {
        let mut written = match self.action {
            FileAction::ExportSpriteSheet(_) | FileAction::ExportAtlas(_) => {
                vec![path.to_owned(), path.with_extension("json")]
            }
            FileAction::ExportFilm {
                format: FilmFormat::PngFrames,
                ..
            } => vec![frame_path(path, 1)],
            _ if self.action.writes() => vec![path.to_owned()],
            _ => Vec::new(),
        };
        written.retain(|file| file.is_file());
        written
    }

    fn accept(&mut self, cx: &mut PanelContext, path: PathBuf) {
        let run = Command::RunFileAction {
            action: self.action.clone(),
            path,
        };
        cx.send(match self.then.take() {
            Some(then) => Command::Sequence(vec![run, then]),
            None => run,
        });
    }
}
