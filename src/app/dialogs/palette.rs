//! The command palette: finds any command by the words of its title.

use egui::{Button, Key, Modifiers, RichText, TextEdit, Ui, vec2};

use crate::app::command::{Command, CommandGroup};
use crate::app::panel::PanelContext;
use crate::app::session::AppState;
use crate::app::widgets::hint;

const VISIBLE_ROWS: usize = 12;
const ROW_HEIGHT_WITH_GAP: f32 = 27.0;

/// The palette's search text, and the chosen row.
#[derive(Default)]
pub struct Palette {
    query: String,
    /// The index of the match that Enter runs.
    chosen: usize,
}

/// A command that the query finds.
struct Match {
    group: &'static str,
    title: String,
    command: Command,
}

impl Palette {
    /// Draws the palette, and says whether it stays open.
    pub fn show(&mut self, ui: &mut Ui, cx: &mut PanelContext) -> bool {
        // The keys are taken before the field is drawn, which would otherwise act on them.
        let pressed = |key| ui.input_mut(|input| input.consume_key(Modifiers::NONE, key));
        let down = pressed(Key::ArrowDown);
        let up = pressed(Key::ArrowUp);
        let enter = pressed(Key::Enter);
        let field = TextEdit::singleline(&mut self.query)
            .hint_text("Type a command")
            .desired_width(f32::INFINITY);
        let field = ui.add(field).accessible_name("Command");
        field.request_focus();

        let matches = self.matches(cx.state);
        let moved = (self.chosen + usize::from(down)).saturating_sub(usize::from(up));
        self.chosen = if field.changed() {
            0
        } else {
            moved.min(matches.len().saturating_sub(1))
        };

        // A fixed height keeps the field still while the list shrinks.
        ui.set_min_height(VISIBLE_ROWS as f32 * ROW_HEIGHT_WITH_GAP);
        if matches.is_empty() {
            hint(ui, "No command that works right now has those words.");
        }
        let first_visible = (self.chosen + 1).saturating_sub(VISIBLE_ROWS);
        for (index, found) in matches
            .into_iter()
            .enumerate()
            .skip(first_visible)
            .take(VISIBLE_ROWS)
        {
            let is_chosen = index == self.chosen;
            let row =
                Button::selectable(is_chosen, (RichText::new(found.group).weak(), found.title))
                    .shortcut_text(found.command.shortcut_text(ui.ctx()).unwrap_or_default())
                    .min_size(vec2(ui.available_width(), 22.0));
            if ui.add(row).clicked() || enter && is_chosen {
                cx.send(found.command);
                return false;
            }
        }
        true
    }

    /// The enabled commands that have every word of the query. Those that start with it come first.
    fn matches(&self, state: &AppState) -> Vec<Match> {
        let query = self.query.to_lowercase();
        let mut matches = Vec::new();
        for group in CommandGroup::all(state) {
            for command in group.commands {
                let title = command.title(state);
                let text = format!("{} {title}", group.title).to_lowercase();
                if command.is_enabled(state)
                    && query.split_whitespace().all(|word| text.contains(word))
                {
                    matches.push(Match {
                        group: group.title,
                        title,
                        command,
                    });
                }
            }
        }
        matches.sort_by_key(|found| !found.title.to_lowercase().starts_with(query.trim()));
        matches
    }
}
