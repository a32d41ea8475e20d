use egui::{Grid, RichText, ScrollArea, Ui};

use crate::app::command::Command;
use crate::app::state::Cx;
use crate::app::widgets::{heading, hint};

const POINTER: [(&str, &str); 6] = [
    ("Drag, arrows", "Pan"),
    ("Wheel", "Zoom"),
    ("Click a player", "Select and follow"),
    ("1 to 9", "Follow that player"),
    ("Double-click", "Show the whole map"),
    ("Right-click a tab", "Close it"),
];

pub fn show(ui: &mut Ui, cx: &mut Cx) -> bool {
    ui.heading("Shortcuts and help");
    hint(ui, "Try: pause, drag Crew radius in Tuning, and step. Then press V, or click a cell in Suspicion.");
    let rows = |groups: &[&str]| {
        let catalogue = Command::catalogue(cx.state).into_iter().filter(|(group, _)| groups.contains(group));
        let commands = catalogue
            .flat_map(|(_, commands)| commands)
            .filter(|command| !matches!(command, Command::Focus(_)));
        let title = |command: &Command| {
            if *command == Command::PlayPause { "Play or pause".to_owned() } else { command.title(cx.state) }
        };
        commands
            .filter_map(|command| {
                Some((crate::app::keys::written(ui.ctx(), &command.shortcut()?), title(&command)))
            })
            .collect::<Vec<_>>()
    };
    let pointer = POINTER.map(|(how, what)| (how.to_owned(), what.to_owned())).to_vec();
    let sections = [
        vec![
            ("Playback", rows(&["Playback"])),
            ("Files and window", rows(&["Edit", "File", "Window"])),
            ("Map editor", rows(&["Map editor"])),
        ],
        vec![
            ("View", rows(&["Camera", "Viewpoint", "Overlay"])),
            ("Time travel", rows(&["Time travel"])),
            ("Canvas", pointer),
        ],
    ];
    ScrollArea::vertical().max_height(ui.ctx().content_rect().height() - 150.0).show(ui, |ui| {
        ui.columns(2, |columns| {
            for (ui, (title, rows)) in sections
                .iter()
                .enumerate()
                .flat_map(|(column, own)| own.iter().map(move |section| (column, section)))
            {
                let ui = &mut columns[ui];
                heading(ui, title);
                Grid::new(title).num_columns(2).min_col_width(100.0).min_row_height(14.0).show(ui, |ui| {
                    for (keys, what) in rows {
                        ui.label(RichText::new(keys).color(ui.visuals().hyperlink_color));
                        ui.add(egui::Label::new(what).wrap());
                        ui.end_row();
                    }
                });
            }
        });
    });
    super::buttons(ui, &["Close"]).is_none()
}
