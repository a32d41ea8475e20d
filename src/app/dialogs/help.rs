//! The help dialog, which lists the shortcuts.

use egui::{Grid, Label, RichText, ScrollArea, Ui};

use super::buttons::button_row;
use crate::app::command::{Command, CommandGroup, SeatAction};
use crate::app::panel::PanelContext;
use crate::app::session::AppState;
use crate::app::widgets::{heading, hint};

/// Some keys or a use of the mouse, and what they do.
struct HelpRow {
    keys: String,
    effect: String,
}

/// Draws the dialog, and says whether it stays open.
pub fn show(ui: &mut Ui, cx: &mut PanelContext) -> bool {
    ui.heading("Shortcuts and help");
    hint(
        ui,
        "Try: pause, drag Crew radius in Tuning, and step. Then press V, or click a cell in Suspicion.",
    );
    let shortcuts = |ui: &mut Ui, title, groups: &[&str]| {
        let rows = shortcut_rows(ui, cx.state, groups);
        section(ui, title, rows);
    };
    ScrollArea::vertical()
        .max_height(ui.ctx().content_rect().height() - 150.0)
        .show(ui, |ui| {
            ui.columns_const(|[left, right]| {
                shortcuts(left, "Playback", &["Playback"]);
                shortcuts(left, "Files and window", &["Edit", "File", "Window"]);
                shortcuts(left, "Map editor", &["Map editor"]);
                section(left, "Canvas", canvas_rows());
                section(right, "Playing a seat", seat_rows());
                shortcuts(right, "View", &["Camera", "Viewpoint", "Overlay"]);
                shortcuts(right, "Time travel", &["Time travel"]);
            });
        });
    button_row(ui, &["Close"]).is_none()
}

/// A row for each command that has a shortcut, in the palette's groups with these titles.
fn shortcut_rows(ui: &Ui, state: &AppState, group_titles: &[&str]) -> Vec<HelpRow> {
    let groups = CommandGroup::all(state)
        .into_iter()
        .filter(|group| group_titles.contains(&group.title));
    let rows = groups
        .flat_map(|group| group.commands)
        .filter_map(|command| {
            let effect = match command {
                // One of the canvas's rows stands for all nine.
                Command::SelectAndFollow(_) => return None,
                Command::PlayPause => "Play or pause".to_owned(),
                _ => command.title(state),
            };
            Some(HelpRow {
                keys: command.shortcut_text(ui.ctx())?,
                effect,
            })
        });
    rows.collect()
}

/// The rows for the canvas's own input, which is in no command's shortcut.
fn canvas_rows() -> Vec<HelpRow> {
    let row = |keys: &str, effect: &str| HelpRow {
        keys: keys.to_owned(),
        effect: effect.to_owned(),
    };
    vec![
        row("Drag, arrows", "Pan"),
        row("Wheel", "Zoom"),
        row("Click a player", "Select and follow"),
        row("Right-click a player", "Take over"),
        row("1 to 9", "Follow that player"),
        row("Double-click", "Show the whole map"),
        row("Hold H", "Swap the baseline and the tuning"),
        row("Right-click a tab", "Close it"),
    ]
}

/// The rows for the keys of a person who plays.
fn seat_rows() -> Vec<HelpRow> {
    let walk = HelpRow {
        keys: "WASD, arrows".to_owned(),
        effect: "Walk, or click where to go".to_owned(),
    };
    let row = |action: SeatAction| HelpRow {
        keys: action.key().name().to_owned(),
        effect: action.help().to_owned(),
    };
    std::iter::once(walk)
        .chain(SeatAction::ALL.map(row))
        .collect()
}

fn section(ui: &mut Ui, title: &str, rows: Vec<HelpRow>) {
    heading(ui, title);
    Grid::new(title)
        .num_columns(2)
        .min_col_width(100.0)
        .min_row_height(14.0)
        .show(ui, |ui| {
            for row in rows {
                ui.label(RichText::new(row.keys).color(ui.visuals().hyperlink_color));
                ui.add(Label::new(row.effect).wrap());
                ui.end_row();
            }
        });
}
