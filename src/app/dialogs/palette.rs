use egui::{Button, Key, Modifiers, RichText, TextEdit, Ui, vec2};

use crate::app::command::Command;
use crate::app::state::Cx;
use crate::app::widgets::hint;

const ROWS: usize = 12;

#[derive(Default)]
pub struct Palette {
    query: String,
    chosen: usize,
}

impl Palette {
    pub fn show(&mut self, ui: &mut Ui, cx: &mut Cx) -> bool {
        let pressed = |ui: &Ui, key| ui.input_mut(|input| input.consume_key(Modifiers::NONE, key));
        let (down, up, enter) =
            (pressed(ui, Key::ArrowDown), pressed(ui, Key::ArrowUp), pressed(ui, Key::Enter));
        let field =
            TextEdit::singleline(&mut self.query).hint_text("Type a command").desired_width(f32::INFINITY);
        let field = ui.add(field).accessible_name("Command");
        field.request_focus();

        let query = self.query.to_lowercase();
        let all = Command::catalogue(cx.state)
            .into_iter()
            .flat_map(|(group, commands)| commands.into_iter().map(move |c| (group, c)));
        let all = all
            .filter(|(_, command)| command.is_enabled(cx.state))
            .map(|(group, command)| (group, command.title(cx.state), command));
        let mut found: Vec<_> = all
            .filter(|(group, title, _)| {
                query.split_whitespace().all(|word| format!("{group} {title}").to_lowercase().contains(word))
            })
            .collect();
        found.sort_by_key(|(_, title, _)| !title.to_lowercase().starts_with(query.trim()));
        let moved = (self.chosen + usize::from(down)).saturating_sub(up.into());
        self.chosen = if field.changed() { 0 } else { moved.min(found.len().saturating_sub(1)) };

        // A fixed height keeps the field still while the list shrinks.
        ui.set_min_height(ROWS as f32 * 27.0);
        if found.is_empty() {
            hint(ui, "No command has those words.");
        }
        for (index, (group, title, command)) in
            found.into_iter().enumerate().skip((self.chosen + 1).saturating_sub(ROWS)).take(ROWS)
        {
            let keys =
                command.shortcut().map_or(String::new(), |keys| crate::app::keys::written(ui.ctx(), &keys));
            let row = Button::selectable(index == self.chosen, (RichText::new(group).weak(), title))
                .shortcut_text(keys);
            if ui.add(row.min_size(vec2(ui.available_width(), 22.0))).clicked()
                || enter && index == self.chosen
            {
                cx.send(command);
                return false;
            }
        }
        true
    }
}
