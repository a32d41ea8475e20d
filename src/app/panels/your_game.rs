//! The Your game tab: how to connect a game, and the state of the one that is attached or opened.

use egui::{CollapsingHeader, Frame, Label, RichText, Ui};

use crate::app::command::{Command, FileAction, GameCommand};
use crate::app::panel::{Panel, PanelContext, command_button};
use crate::app::widgets::{NumberField, heading, hint, page, refuse, switch, text_field};
use crate::host;
use crate::trace::{DEFAULT_PORT, Trace, Units};

/// For each client: its language, where it is, and the lines that give a first picture.
const SNIPPETS: [[&str; 3]; 3] = [
    [
        "JavaScript",
        "Copy kits/web/ghostlight.mjs into your game.",
        r#"import { Ghostlight } from "./ghostlight.mjs";
const debug = new Ghostlight({ scale: 32, port: PORT });
debug.bind("vision.crew_radius", settings, "sight");

// In every frame:
debug.frame(seconds, players.map(
  (p) => ({ id: p.name, at: [p.x, p.y] })));"#,
    ],
    [
        "GDScript",
        "Copy kits/godot/addons/ghostlight into your project.",
        r#"var debug := Ghostlight.new({"scale": 32, "port": PORT})
func _ready() -> void:
	add_child(debug)
	debug.bind("vision.crew_radius", self, "sight")
func _physics_process(_delta: float) -> void:
	debug.frame(Time.get_ticks_msec() / 1000.0, players.map(
		func(p): return {"id": p.name, "at": p.position}))"#,
    ],
    [
        "Python",
        "The ghostlight package has it.",
        r#"import ghostlight
debug = ghostlight.Client(scale=32, port=PORT)
debug.bind("vision.crew_radius", settings, "sight")

# In every frame:
debug.frame(seconds, [
    {"id": p.name, "at": (p.x, p.y)} for p in players])"#,
    ],
];

#[derive(Default)]
pub struct YourGamePanel {
    /// The index of the snippet that is shown.
    language: usize,
}

impl Panel for YourGamePanel {
    fn show(&mut self, ui: &mut Ui, cx: &mut PanelContext) {
        let session = &cx.state.session;
        page(ui, |ui| {
            connection(ui, cx);
            if let Some(trace) = session.trace() {
                summary(ui, cx, trace);
                units(ui, cx, trace);
                map(ui, cx, trace);
                notes(ui, trace);
            }
            if session.attached().is_none() && host::CAN.listen {
                let header = CollapsingHeader::new("Lines to paste into your game")
                    .id_salt(session.trace().is_none());
                header
                    .default_open(session.trace().is_none())
                    .show_unindented(ui, |ui| self.snippet(ui, cx));
            }
        });
    }
}

impl YourGamePanel {
    fn snippet(&mut self, ui: &mut Ui, cx: &PanelContext) {
        let port = cx
            .state
            .session
            .connection()
            .map_or(DEFAULT_PORT, |connection| connection.port());
        let [_, origin, code] = SNIPPETS[self.language];
        let code = code.replace("PORT", &port.to_string());
        ui.horizontal_wrapped(|ui| {
            for (index, [language, ..]) in SNIPPETS.into_iter().enumerate() {
                ui.selectable_value(&mut self.language, index, language);
            }
            if ui
                .button("Copy")
                .accessible_name("Copy these lines")
                .clicked()
            {
                ui.ctx().copy_text(code.clone());
            }
        });
        Frame::new()
            .fill(ui.visuals().extreme_bg_color)
            .corner_radius(4.0)
            .inner_margin(6.0)
            .show(ui, |ui| {
                ui.set_width(ui.available_width());
                let code = RichText::new(code.replace('\t', "    "))
                    .monospace()
                    .size(11.5);
                ui.add(Label::new(code).wrap().selectable(true));
            });
        hint(
            ui,
            &format!(
                "{origin} The scale is how many of your lengths make one map unit, about a player's width."
            ),
        );
    }
}

/// Whether a port is open and a game is on it, with the buttons that change that.
fn connection(ui: &mut Ui, cx: &mut PanelContext) {
    let Some(connection) = cx.state.session.connection() else {
        if !host::CAN.listen {
            return hint(
                ui,
                "A web page cannot wait for a game. Drop a trace here, or attach your game to the desktop program.",
            );
        }
        ui.horizontal_wrapped(|ui| {
            command_button(
                ui,
                cx,
                Command::Game(GameCommand::Attach),
                "Waits for your game on this computer only",
            );
            port_field(ui, cx, cx.state.session.listen_options().next_port());
        });
        return;
    };
    ui.horizontal_wrapped(|ui| {
        let state = match (connection.is_connected(), connection.is_game_paused()) {
            (false, _) => "Waiting on",
            (true, false) => "Attached on",
            (true, true) => "Paused on",
        };
        ui.strong(format!("{state} ws://127.0.0.1:{}", connection.port()));
        command_button(
            ui,
            cx,
            Command::Game(GameCommand::StopListening),
            "Hangs up. What has come so far stays",
        );
        if !connection.is_connected() {
            port_field(ui, cx, connection.port());
        }
    });
    if let Some(origin) = connection.refused_origin() {
        ui.horizontal_wrapped(|ui| {
            ui.colored_label(
                ui.visuals().warn_fg_color,
                format!("A page of {origin} was turned away, since it is not local."),
            );
            // Any site can claim the origin "null", by way of a sandboxed frame.
            let help = if origin == "null" {
                "Lets in every page that hides its origin"
            } else {
                "Until you stop listening"
            };
            cx.send_if(
                ui.button("Allow it").on_hover_text(help).clicked(),
                Command::Game(GameCommand::AllowOrigin(origin.to_owned())),
            );
        });
    }
}

fn port_field(ui: &mut Ui, cx: &mut PanelContext, port: u16) {
    ui.weak("Port");
    if let Some(typed) = text_field(ui, "Port to listen on", &port.to_string(), 44.0) {
        match typed.parse() {
            Ok(port) => cx.send(Command::Game(GameCommand::ListenOn(port))),
            Err(_) => refuse(
                ui.ctx(),
                format!("“{typed}” is no port: write a whole number up to 65535"),
            ),
        }
    }
}

fn summary(ui: &mut Ui, cx: &mut PanelContext, trace: &Trace) {
    let history = trace.history();
    heading(ui, trace.title());
    ui.horizontal_wrapped(|ui| {
        ui.label(format!(
            "Players {}  ·  length {}  ·  frames {}",
            history.players.len(),
            history.last(),
            trace.frames().len()
        ));
        command_button(
            ui,
            cx,
            Command::AskForPath(FileAction::SaveRecording),
            "All that has come so far",
        );
    });
    if let Some(refusal) = trace.refusal() {
        ui.colored_label(
            ui.visuals().error_fg_color,
            format!("It is read no further from {refusal}."),
        );
    }
}

/// The game's scale and the direction of its y, with an offer of better ones where its players are off the floor.
fn units(ui: &mut Ui, cx: &mut PanelContext, trace: &Trace) {
    let chosen = cx.state.session.view().and_then(|view| view.units);
    let before = chosen.unwrap_or(trace.units());
    let mut units = before;
    if trace.is_mostly_off_floor() {
        ui.colored_label(
            ui.visuals().warn_fg_color,
            "Most players are off the floor. The scale or y_up is the likely cause.",
        );
        if let Some(better) = trace.better_units() {
            let offer = format!(
                "Use a scale of {}, with y {}",
                better.scale,
                if better.y_up { "up" } else { "down" }
            );
            if ui
                .button(offer)
                .on_hover_text("That puts them on the floor")
                .clicked()
            {
                units = better;
            }
        }
    }
    ui.horizontal_wrapped(|ui| {
        ui.label("Scale");
        ui.add(
            NumberField::new("Scale of your game", &mut units.scale, Units::SCALES)
                .speed(before.scale / 200.0)
                .decimals(6),
        )
        .on_hover_text("Your game's lengths in one map unit");
        units.y_up ^= switch(ui, units.y_up, "y grows upward").clicked();
        if chosen.is_some() {
            cx.send_if(
                ui.button("As it says")
                    .on_hover_text("Go by the game's own hello")
                    .clicked(),
                Command::Game(GameCommand::Units(None)),
            );
        }
    });
    cx.send_if(
        units != before,
        Command::Game(GameCommand::Units(Some(units))),
    );
}

/// Which map the game is shown on, and the ways to make that the one in the editor.
fn map(ui: &mut Ui, cx: &mut PanelContext, trace: &Trace) {
    let session = &cx.state.session;
    let is_on_own_map = session.is_trace_on_own_map();
    let takes_maps = trace.is_live() && trace.about().is_some_and(|about| about.takes_maps);
    ui.label(match trace.level() {
        None => "It has no map, so its players stand on empty ground.".to_owned(),
        Some(level) if is_on_own_map && takes_maps => format!(
            "It is on {}. Your edits of that reach the game.",
            level.map.name
        ),
        Some(level) if is_on_own_map => format!(
            "It is on {}, which is the map that you edit.",
            level.map.name
        ),
        Some(level) if level.map.name == session.map().name => format!(
            "It is on {}, but not as you have edited it.",
            level.map.name
        ),
        Some(level) => format!(
            "It is on {}, while you edit {}.",
            level.map.name,
            session.map().name
        ),
    });
    ui.horizontal_wrapped(|ui| {
        if !is_on_own_map {
            command_button(
                ui,
                cx,
                Command::Game(GameCommand::ShowOnMyMap),
                &format!("Draws and audits it on {}", session.map().name),
            );
        }
        if !is_on_own_map && trace.level().is_some() {
            command_button(
                ui,
                cx,
                Command::UseMapOfGame,
                "Makes it the map that you edit. It can be undone",
            );
        }
        if trace.view().level.is_some() {
            command_button(
                ui,
                cx,
                Command::Game(GameCommand::ShowOnItsMap),
                "Goes by the game's own hello",
            );
        }
    });
}

fn notes(ui: &mut Ui, trace: &Trace) {
    let notes = trace.notes();
    if notes.all().is_empty() {
        return;
    }
    heading(ui, "Notes on its messages");
    for note in notes.all() {
        ui.colored_label(ui.visuals().warn_fg_color, note.to_string());
    }
    if notes.left_out() > 0 {
        hint(ui, &format!("And {} more.", notes.left_out()));
    }
}
