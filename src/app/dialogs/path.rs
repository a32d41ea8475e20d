//! Asks for a path: in the system's dialog, and in a field for desktops that have none.

use std::path::{MAIN_SEPARATOR_STR, Path, PathBuf};
use std::sync::mpsc::{Receiver, channel};
use std::time::{Duration, Instant};

use egui::{Context, Key, TextEdit, Ui};
use rfd::AsyncFileDialog;

use crate::app::command::Command;
use crate::app::documents::Errand;
use crate::app::state::Cx;
use crate::app::widgets::hint;

/// A system dialog that closes sooner than this was not cancelled: it never opened.
const NEVER_OPENED: Duration = Duration::from_millis(1200);

pub struct PathPrompt {
    errand: Errand,
    then: Option<Box<Command>>,
    typed: String,
    system: Option<(Instant, Receiver<Option<PathBuf>>)>,
    is_new: bool,
}

impl PathPrompt {
    pub fn new(
        ctx: &Context,
        errand: Errand,
        folder: &Path,
        then: Option<Box<Command>>,
        use_system: bool,
    ) -> Self {
        let typed =
            format!("{}{MAIN_SEPARATOR_STR}{}", folder.display(), errand.file_name().unwrap_or_default());
        let system = use_system.then(|| (Instant::now(), browse(ctx.clone(), &errand, folder)));
        Self { errand, then, typed, system, is_new: true }
    }

    pub fn show(&mut self, ui: &mut Ui, cx: &mut Cx) -> bool {
        if let Some((opened, answer)) =
            self.system.as_ref().and_then(|(opened, answers)| Some((*opened, answers.try_recv().ok()?)))
        {
            self.system = None;
            match answer {
                Some(path) => return self.accept(cx, path),
                None if opened.elapsed() > NEVER_OPENED => return false,
                None => {}
            }
        }
        ui.heading(self.errand.title());
        hint(
            ui,
            match &self.errand {
                errand if errand.is_log() => "End the name in .csv for a table, or in .jsonl for JSON Lines.",
                Errand::ExportFilm(.., false) => "Each frame's number is added to this name.",
                _ if self.system.is_some() => "Choose in the file dialog, or type a path.",
                errand if errand.file_name().is_some() => "Type a path.",
                _ => "Type a path. A file can also be dropped on the window.",
            },
        );
        let field = ui
            .add(TextEdit::singleline(&mut self.typed).desired_width(f32::INFINITY))
            .accessible_name("Path");
        if std::mem::take(&mut self.is_new) {
            field.request_focus();
        }
        let (path, writes) = (self.path(), self.errand.file_name().is_some());
        let beside = matches!(self.errand, Errand::ExportSheet(_)).then(|| path.with_extension("json"));
        let replaced: Vec<&PathBuf> =
            [&path].into_iter().chain(&beside).filter(|path| writes && path.is_file()).collect();
        for path in &replaced {
            ui.colored_label(
                ui.visuals().warn_fg_color,
                format!("{} exists and will be replaced.", path.display()),
            );
        }
        let verb = if !replaced.is_empty() {
            "Replace"
        } else if writes {
            "Save"
        } else {
            "Open"
        };
        match super::buttons(ui, &[verb, "Cancel"]) {
            Some(0) => self.accept(cx, path),
            None if field.lost_focus() && ui.input(|input| input.key_pressed(Key::Enter)) => {
                self.accept(cx, path)
            }
            answer => answer.is_none(),
        }
    }

    /// Read as a shell would: without the quotes that file managers add, and with `~` for the home folder.
    fn path(&self) -> PathBuf {
        let typed = Path::new(self.typed.trim().trim_matches('"'));
        let in_home = typed.strip_prefix("~").ok().and_then(|rest| Some(std::env::home_dir()?.join(rest)));
        self.with_extension(in_home.unwrap_or(typed.to_owned()))
    }

    fn with_extension(&self, path: PathBuf) -> PathBuf {
        let lacks_one = self.errand.file_name().is_some() && path.extension().is_none() && !path.is_dir();
        if lacks_one { path.with_extension(self.errand.extensions()[0]) } else { path }
    }

    fn accept(&mut self, cx: &mut Cx, path: PathBuf) -> bool {
        let carry = Command::Carry(self.errand.clone(), path);
        cx.send(match self.then.take() {
            Some(then) => Command::Sequence(vec![carry, *then]),
            None => carry,
        });
        false
    }
}

/// The blocking dialog would freeze the window, so the answer comes over a channel.
fn browse(ctx: Context, errand: &Errand, folder: &Path) -> Receiver<Option<PathBuf>> {
    let (sender, answers) = channel();
    let dialog = AsyncFileDialog::new()
        .set_title(errand.title())
        .set_directory(folder)
        .add_filter(errand.extensions().join(", "), &errand.extensions());
    let choice: std::pin::Pin<Box<dyn Future<Output = _> + Send>> = match errand.file_name() {
        Some(name) => Box::pin(dialog.set_file_name(name).save_file()),
        None => Box::pin(dialog.pick_file()),
    };
    std::thread::spawn(move || {
        _ = sender.send(pollster::block_on(choice).map(|file| file.path().to_owned()));
        ctx.request_repaint();
    });
    answers
}
