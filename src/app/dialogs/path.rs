//! Asks for a path: in the system's dialog and, since not every desktop has one, in a field as well.
//! A web browser asks only for the name to download a file under.

use std::path::{MAIN_SEPARATOR_STR, Path, PathBuf};

use egui::text::{CCursor, CCursorRange};
use egui::{Context, Id, Key, TextEdit, Ui};

use super::buttons::button_row;
use super::system_dialog::SystemDialog;
use crate::app::command::{Command, FileAction, FilmFormat};
use crate::app::panel::PanelContext;
use crate::app::widgets::{hint, refuse};
use crate::host;
use crate::paint::film::frame_path;

/// The dialog that asks for the path of a [`FileAction`], and then sends it.
pub struct PathPrompt {
    action: FileAction,
    /// What follows once the action has been done.
    then: Option<Command>,
    typed: String,
    system_dialog: Option<SystemDialog>,
    is_first_frame: bool,
}

impl PathPrompt {
    /// A prompt that starts in `folder`. It opens the system's dialog too, if that is wanted and
    /// possible.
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

    /// Draws the dialog, and says whether it stays open.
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
            self.select_name(ui.ctx(), field.id);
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
        // Enter confirms unless another control has the keyboard, such as Cancel.
        let is_entered = ui.input(|input| input.key_pressed(Key::Enter))
            && ui.memory(|memory| memory.focused().is_none());
        match button_row(ui, &[verb, "Cancel"]) {
            Some("Cancel") => false,
            None if !is_entered => true,
            _ if self.lacks_name() => {
                refuse(ui.ctx(), "Type a name first".to_owned());
                field.request_focus();
                true
            }
            _ => {
                self.accept(cx, path);
                false
            }
        }
    }

    /// Selects the file's name without its folder and its ending, so that typing replaces just that.
    fn select_name(&self, ctx: &Context, field: Id) {
        let start = self
            .typed
            .rfind(std::path::is_separator)
            .map_or(0, |last| last + 1);
        let name = &self.typed[start..];
        let end = start + name.find('.').unwrap_or(name.len());
        let [start, end] =
            [start, end].map(|byte| CCursor::new(self.typed[..byte].chars().count()));
        let mut state = TextEdit::load_state(ctx, field).unwrap_or_default();
        state
            .cursor
            .set_char_range(Some(CCursorRange::two(start, end)));
        state.store(ctx, field);
    }

    /// Whether the field is empty, or holds a folder or an ending where a file is needed.
    fn lacks_name(&self) -> bool {
        let typed = self.typed.trim().trim_matches('"');
        let name = typed
            .rsplit(std::path::is_separator)
            .next()
            .unwrap_or_default();
        let endings = self.action.extensions();
        let is_only_an_ending = name
            .strip_prefix('.')
            .is_some_and(|rest| endings.contains(&rest));
        typed.is_empty() || !endings.is_empty() && (name.is_empty() || is_only_an_ending)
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

    /// The line of help over the field.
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
            FileAction::ExportProject(_) if !host::CAN.use_paths => {
                "The folder comes as one ZIP archive of this name."
            }
            FileAction::ExportProject(_) => {
                "Name a folder. In one that you exported to before, the files that you changed stay as they are."
            }
            FileAction::ExportMap => {
                "End the name in .json for an engine, in .tmx or .tmj for Tiled, or in .svg for a drawing."
            }
            _ if !host::CAN.use_paths => "Name the file. Its ending chooses the format.",
            _ if self.system_dialog.is_some() => "Choose in the file dialog, or type a path.",
            action if action.writes() => "Type a path.",
            _ => "Type a path. A file can also be dropped on the window.",
        }
    }

    /// The typed path, read as a shell would: without the quotes that file managers add, and with
    /// `~` for the home folder.
    fn typed_path(&self) -> PathBuf {
        let typed = Path::new(self.typed.trim().trim_matches('"'));
        let in_home = typed
            .strip_prefix("~")
            .ok()
            .and_then(|rest| Some(std::env::home_dir()?.join(rest)));
        self.with_usual_extension(in_home.unwrap_or(typed.to_owned()))
    }

    /// Adds the action's usual extension to a path to write that names no format, such as "ghost v1.5".
    fn with_usual_extension(&self, path: PathBuf) -> PathBuf {
        let lacks_extension =
            self.action.writes() && !FileAction::names_a_format(&path) && !path.is_dir();
        match self.action.extensions().first() {
            Some(usual) if lacks_extension => path.with_added_extension(usual),
            _ => path,
        }
    }

    /// The existing files that the action would write over. Of a film's frames, only the first is
    /// checked.
    fn replaced_files(&self, path: &Path) -> Vec<PathBuf> {
        let mut written = match self.action {
            FileAction::ExportAtlas(_) => {
                vec![path.to_owned(), path.with_extension("json")]
            }
            FileAction::ExportFilm {
                format: FilmFormat::PngFrames,
                ..
            } => vec![frame_path(path, 1)],
            FileAction::ExportProject(_) => Vec::new(),
            _ if self.action.writes() => vec![path.to_owned()],
            _ => Vec::new(),
        };
        written.retain(|file| file.is_file());
        written
    }

    /// Sends the action with its path, and then whatever was to follow it.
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
