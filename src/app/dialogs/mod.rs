//! Dialogs. One is open at a time.

mod film;
mod help;
mod import;
mod palette;
mod path;

use std::path::PathBuf;

use egui::{Context, Id, Modal, RichText, Ui};
pub use film::{FilmSetup, Filming};
pub use import::TiledImport;
pub use path::PathPrompt;

use super::command::{Command, Switch};
use super::session::Work;
use super::state::Cx;
use super::travel::Travel;
use super::widgets::{command_switch, heading, hint};
use crate::game::{AgentFailure, BranchId};

pub enum Dialog {
    Path(PathPrompt),
    Palette(palette::Palette),
    Help,
    Settings,
    /// Asks before a command that would lose the map's unsaved changes.
    Unsaved(Command),
    UnsavedPreset,
    Tiled(Box<TiledImport>),
    ChangedOnDisk(Work, PathBuf),
    /// With the file that the work came from.
    Recover(Option<PathBuf>),
    DeleteBranch(BranchId),
    AgentFailed(AgentFailure),
    Film(FilmSetup),
    Filming(Filming),
}

impl Dialog {
    /// Says whether it stays open.
    pub fn show(&mut self, ctx: &Context, cx: &mut Cx) -> bool {
        let width: f32 = if matches!(self, Self::Help | Self::AgentFailed(_)) { 780.0 } else { 440.0 };
        let modal = Modal::new(Id::unique(("dialog", std::mem::discriminant(self)))).show(ctx, |ui| {
            ui.set_width(width.min(ctx.content_rect().width() - 40.0).max(60.0));
            match self {
                Self::Path(prompt) => prompt.show(ui, cx),
                Self::Palette(palette) => palette.show(ui, cx),
                Self::UnsavedPreset => {
                    let save = Command::Sequence(vec![Command::SavePreset, Command::Close]);
                    let answers =
                        [("Save", Some(save)), ("Discard changes", Some(Command::Close)), ("Cancel", None)];
                    question(
                        ui,
                        cx,
                        "Save the preset first?",
                        "The tunables differ from the preset's file.",
                        answers,
                    )
                }
                Self::Tiled(import) => import.show(ui, cx),
                Self::ChangedOnDisk(work, path) => {
                    let text = format!(
                        "{} was changed by another program, and there are unsaved edits here.",
                        path.display()
                    );
                    question(
                        ui,
                        cx,
                        "Reload the file?",
                        &text,
                        [("Reload", Some(Command::Reload(*work))), ("Keep my edits", None)],
                    )
                }
                Self::Recover(origin) => {
                    let what = origin.as_ref().map_or("a map".to_owned(), |path| path.display().to_string());
                    let answers = [
                        ("Recover", Some(Command::Recover(true))),
                        ("Discard it", Some(Command::Recover(false))),
                        ("Ask next time", None),
                    ];
                    question(
                        ui,
                        cx,
                        "Recover unsaved work?",
                        format!("Ghostlight stopped with unsaved changes to {what}."),
                        answers,
                    )
                }
                Self::DeleteBranch(id) => {
                    let title = cx
                        .state
                        .session
                        .branches()
                        .and_then(|all| all.get(*id))
                        .map_or(String::new(), |branch| branch.title());
                    let answers =
                        [("Delete", Some(Command::Travel(Travel::DeleteAnyway(*id)))), ("Cancel", None)];
                    question(
                        ui,
                        cx,
                        "Delete the branch?",
                        format!("“{title}” and its bookmarks will be gone."),
                        answers,
                    )
                }
                Self::AgentFailed(AgentFailure { player, tick, cause }) => {
                    let answers = [
                        ("Retry", Some(Command::Resume(None))),
                        ("Seat a built-in agent", Some(Command::Resume(Some(*player)))),
                        ("Stay paused", None),
                    ];
                    question(
                        ui,
                        cx,
                        &format!("{player}'s agent failed at {tick}"),
                        RichText::new(&*cause).monospace(),
                        answers,
                    )
                }
                Self::Film(setup) => setup.show(ui, cx),
                Self::Filming(filming) => filming.show(ui),
                Self::Help => help::show(ui, cx),
                Self::Settings => settings(ui, cx),
                Self::Unsaved(command) => unsaved(ui, cx, command),
            }
        });
        // A stray click must not throw away a film that is being made.
        modal.inner
            && (matches!(self, Self::Filming(_)) && modal.backdrop_response.clicked()
                || !modal.should_close())
    }
}

/// A row of buttons at the bottom of a dialog. Gives the index of the one that was clicked.
fn buttons(ui: &mut Ui, labels: &[&str]) -> Option<usize> {
    ui.add_space(8.0);
    ui.horizontal(|ui| labels.iter().map(|&label| ui.button(label).clicked()).collect::<Vec<_>>())
        .inner
        .iter()
        .position(|&clicked| clicked)
}

fn settings(ui: &mut Ui, cx: &mut Cx) -> bool {
    ui.heading("Settings");
    let mut group = |ui: &mut Ui, title, switches: &[(Switch, &str)]| {
        heading(ui, title);
        switches.iter().for_each(|&(switch, help)| command_switch(ui, cx, Command::Toggle(switch), help));
    };
    group(
        ui,
        "Look",
        &[
            (Switch::LightTheme, "Light panels and a light ground"),
            (Switch::ReducedMotion, "Nothing shakes, flickers or flashes"),
            (Switch::Symbols, "Tell players apart without colour"),
        ],
    );
    group(
        ui,
        "Canvas",
        &[
            (Switch::TaskBar, "The crew's progress, along the top"),
            (Switch::PlayerList, "Who is alive, on the right"),
            (Switch::Minimap, "The whole map, at the bottom right"),
            (Switch::Controls, "Playback and overlays, at the bottom left"),
            (Switch::CentreOnMeetings, "Move to the button while a meeting is on"),
        ],
    );
    heading(ui, "Sound");
    ui.horizontal(|ui| super::canvas::volume(ui, cx));
    if let Some(reason) = &cx.state.why_silent {
        hint(ui, &format!("Silent: {reason}."));
    }
    buttons(ui, &["Close"]).is_none()
}

fn unsaved(ui: &mut Ui, cx: &mut Cx, command: &Command) -> bool {
    let [save, discard] =
        [Command::SaveThen, Command::Discarding].map(|wrap| Some(wrap(command.clone().into())));
    let session = &cx.state.session;
    let titles = session.unsaved_branches().map(|branch| format!("“{}”", branch.title()));
    let branches = match titles.collect::<Vec<_>>().join(", ") {
        none if none.is_empty() => none,
        titles => format!("Named or bookmarked, but in no recording: {titles}."),
    };
    if !session.is_unsaved() {
        let text = match session.unsaved_map() {
            Some(_) => format!(
                "Another branch has changes to the map that are not saved. To keep them, cancel and switch to it in Branches. {branches}"
            ),
            None => branches + " To keep one, cancel, switch to it and save a recording.",
        };
        return question(ui, cx, "Drop the branches?", &text, [("Drop them", discard), ("Cancel", None)]);
    }
    let text = format!("{} has changes that are not saved. {branches}", session.map().name);
    question(
        ui,
        cx,
        "Save the map first?",
        &text,
        [("Save", save), ("Discard changes", discard), ("Cancel", None)],
    )
}

/// Says whether it is still unanswered.
fn question<const N: usize>(
    ui: &mut Ui,
    cx: &mut Cx,
    title: &str,
    text: impl Into<egui::WidgetText>,
    answers: [(&str, Option<Command>); N],
) -> bool {
    ui.heading(title);
    ui.label(text);
    let answer = buttons(ui, &answers.each_ref().map(|(label, _)| *label));
    cx.commands.extend(answer.and_then(|index| answers[index].1.clone()));
    answer.is_none()
}
