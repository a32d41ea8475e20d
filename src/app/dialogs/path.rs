//! Asks for a path: in the system's dialog, in a file browser on desktops that have none, or in a field.
//! A web browser asks only for the name to download a file under.

use std::path::{MAIN_SEPARATOR_STR, Path, PathBuf};
use std::time::Duration;

use egui::{Align2, Area, Color32, Context, Id, Key, Order, Sense, TextEdit, Ui};
use egui_file::{FileDialog, State};

use super::buttons::button_row;
use super::system_dialog::SystemDialog;
use crate::app::command::{Command, FileAction, FilmFormat};
use crate::app::panel::PanelContext;
use crate::app::widgets::hint;
use crate::files;
use crate::host::IS_BROWSER;
use crate::paint::film::frame_path;

/// A system dialog that closes sooner than this was not cancelled: it never opened.
const MIN_TIME_TO_CANCEL: Duration = Duration::from_millis(1200);

pub struct PathPrompt {
    action: FileAction,
    /// What follows once the action has been done.
    then: Option<Command>,
    typed: String,
    system_dialog: Option<SystemDialog>,
    browser: Option<FileDialog>,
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
        let typed = if IS_BROWSER {
            name.to_owned()
        } else {
            format!("{}{MAIN_SEPARATOR_STR}{name}", folder.display())
        };
        let system_dialog =
            (use_system_dialog && !IS_BROWSER).then(|| SystemDialog::open(ctx.clone(), &action, folder));
        Self { action, then, typed, system_dialog, browser: None, is_first_frame: true }
    }

    pub fn show(&mut self, ui: &mut Ui, cx: &mut PanelContext) -> bool {
        if let Some(dialog) = &self.system_dialog
            && let Ok(answer) = dialog.answer.try_recv()
        {
            let was_cancelled = dialog.opened.elapsed() > MIN_TIME_TO_CANCEL;
            self.system_dialog = None;
            match answer {
                Some(path) => return self.take_chosen(cx, &path, true),
                None if was_cancelled => return false,
                None => self.open_browser(),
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
        let verb = if IS_BROWSER {
            "Download"
        } else if !replaced.is_empty() {
            "Replace"
        } else if self.action.writes() {
            "Save"
        } else {
            "Open"
        };
        let is_entered = field.lost_focus() && ui.input(|input| input.key_pressed(Key::Enter));
        let buttons: &[&str] = if IS_BROWSER { &[verb, "Cancel"] } else { &[verb, "Browse…", "Cancel"] };
        match button_row(ui, buttons) {
            Some("Browse…") => {
                self.open_browser();
                true
            }
            Some("Cancel") => false,
            None if !is_entered => true,
            _ => {
                self.accept(cx, path);
                false
            }
        }
    }

    /// Accepts a path from a dialog, unless it would replace a file that the user has not been warned of.
    /// It then goes into the field, which warns. Says whether the prompt stays open.
    fn take_chosen(&mut self, cx: &mut PanelContext, chosen: &Path, has_warned: bool) -> bool {
        // GTK's dialog adds no extension.
        let path = self.with_usual_extension(chosen.to_owned());
        if self.replaced_files(&path).iter().all(|file| has_warned && file == chosen) {
            self.accept(cx, path);
            return false;
        }
        self.typed = path.display().to_string();
        self.is_first_frame = true;
        true
    }

    pub fn is_browsing(&self) -> bool {
        !IS_BROWSER && self.browser.is_some()
    }

    fn open_browser(&mut self) {
        let typed = self.typed_path();
        let folder = typed.ancestors().find(|folder| folder.is_dir()).unwrap_or(Path::new("."));
        let browser = match self.action.suggested_name() {
            Some(name) => FileDialog::save_file().default_filename(name),
            None => FileDialog::open_file(),
        };
        let extensions = self.action.extensions();
        let is_offered =
            move |path: &Path| extensions.iter().any(|extension| files::has_extension(path, extension));
        let mut browser = browser
            .initial_path(folder)
            .title(self.action.title())
            .show_files_filter(Box::new(is_offered))
            // Renaming would replace a file of the new name without asking.
            .show_rename(false)
            .anchor(Align2::CENTER_CENTER, [0.0, 0.0])
            .default_size([560.0, 400.0])
            .keep_on_top(true);
        browser.open();
        self.browser = Some(browser);
    }

    /// Shows the browser, which is a window of its own. Says whether the prompt stays open.
    pub fn browse(&mut self, ctx: &Context, cx: &mut PanelContext) -> bool {
        let Some(browser) = &mut self.browser else { return true };
        let whole = ctx.content_rect();
        Area::new(Id::unique("behind the browser")).order(Order::Middle).fixed_pos(whole.min).show(
            ctx,
            |ui| {
                ui.allocate_rect(whole, Sense::CLICK | Sense::DRAG);
                ui.painter().rect_filled(whole, 0.0, Color32::from_black_alpha(100));
            },
        );
        match (browser.show(ctx).state(), browser.path().map(Path::to_owned)) {
            (State::Open, _) => true,
            (State::Selected, Some(path)) => {
                self.browser = None;
                self.take_chosen(cx, &path, false)
            }
            _ => false,
        }
    }

    fn advice(&self) -> &'static str {
        match &self.action {
            action if action.writes_log() => "End the name in .csv for a table, or in .jsonl for JSON Lines.",
            FileAction::ExportFilm { format: FilmFormat::PngFrames, .. } if IS_BROWSER => {
                "The frames come in one ZIP archive, each with its number added to this name."
            }
            FileAction::ExportFilm { format: FilmFormat::PngFrames, .. } => {
                "Each frame's number is added to this name."
            }
            FileAction::ExportMap => {
                "End the name in .json for an engine, in .tmx or .tmj for Tiled, or in .svg for a drawing."
            }
            _ if IS_BROWSER => "Name the file. Its ending chooses the format.",
            _ if self.system_dialog.is_some() => "Choose in the file dialog, or type a path.",
            action if action.writes() => "Type a path.",
            _ => "Type a path. A file can also be dropped on the window.",
        }
    }

    /// Read as a shell would: without the quotes that file managers add, and with `~` for the home folder.
    fn typed_path(&self) -> PathBuf {
        let typed = Path::new(self.typed.trim().trim_matches('"'));
        let in_home = typed.strip_prefix("~").ok().and_then(|rest| Some(std::env::home_dir()?.join(rest)));
        self.with_usual_extension(in_home.unwrap_or(typed.to_owned()))
    }

    /// For a file to write that has none.
    fn with_usual_extension(&self, path: PathBuf) -> PathBuf {
        let lacks_extension = self.action.writes() && path.extension().is_none() && !path.is_dir();
        if lacks_extension { path.with_extension(self.action.extensions()[0]) } else { path }
    }

    fn replaced_files(&self, path: &Path) -> Vec<PathBuf> {
        let mut written = match self.action {
            FileAction::ExportSpriteSheet(_) | FileAction::ExportAtlas(_) => {
                vec![path.to_owned(), path.with_extension("json")]
            }
            FileAction::ExportFilm { format: FilmFormat::PngFrames, .. } => vec![frame_path(path, 1)],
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
