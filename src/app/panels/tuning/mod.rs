//! A control for every tunable, with the presets and the baseline above them.

mod baseline;
mod forecast;
mod gallery;
mod game_tuning;
mod row;

use egui::{Align, CollapsingHeader, Label, Layout, RichText, Ui};
use egui_material_icons::icons::{ICON_REDO, ICON_RESTART_ALT, ICON_UNDO};
pub use row::rows;
use serde::{Deserialize, Serialize};

use crate::app::command::{Command, FileAction};
use crate::app::panel::{Panel, PanelContext, command_icon, menu_item, menu_items};
use crate::app::session::{DocumentKind, Session};
use crate::app::widgets::{free_text_field, hint, menu_button, page};
use crate::game::Moment;
use crate::paint::theme;
use crate::params::{Params, TUNABLES, Tunable};
use crate::trace::Trace;

/// Words that people search for, by the word that the labels and the help have for them.
const SYNONYMS: [(&str, &[&str]); 6] = [
    (
        "opacity",
        &[
            "alpha",
            "opaque",
            "transparent",
            "transparency",
            "translucent",
            "see-through",
            "faint",
        ],
    ),
    ("colour", &["color", "hue"]),
    ("vision", &["sight", "view", "fov"]),
    ("lights", &["blackout", "dark"]),
    ("rim", &["outline", "border"]),
    ("tail", &["tentacle", "wisp"]),
];

/// The Tuning tab, with its filters.
#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
pub struct TuningPanel {
    #[serde(skip)]
    search: String,
    /// The list of differences from the baseline is shown in place of the sliders.
    #[serde(skip)]
    shows_differences: bool,
    /// The user's own tuning is shown, though the trace on screen has tunables.
    #[serde(skip)]
    shows_own: bool,
    forecast: forecast::Forecast,
}

fn trace_with_tunables(session: &Session) -> Option<&Trace> {
    session
        .trace()
        .filter(|trace| !trace.tuning().all().is_empty())
}

impl TuningPanel {
    /// Whether its sliders are those of the user's game.
    pub fn shows_game_values(&self, session: &Session) -> bool {
        !self.shows_own && trace_with_tunables(session).is_some()
    }
}

impl Panel for TuningPanel {
    fn show(&mut self, ui: &mut Ui, cx: &mut PanelContext) {
        let params = cx.state.session.params();
        if let Some(trace) = trace_with_tunables(&cx.state.session) {
            ui.horizontal(|ui| {
                ui.selectable_value(&mut self.shows_own, false, "Your game's values");
                ui.selectable_value(&mut self.shows_own, true, "Your own tuning");
            });
            if !self.shows_own {
                return game_tuning::show(ui, cx, trace);
            }
        } else if cx.state.session.trace().is_some() {
            hint(
                ui,
                "Your game lists no tunables, so these change only how it is drawn.",
            );
        }
        ui.horizontal(|ui| {
            menu_button(ui, "Presets", |ui| {
                gallery::show(ui, cx);
                ui.separator();
                menu_item(ui, cx, Command::AskForPath(FileAction::Open));
                menu_item(ui, cx, Command::SavePreset);
                menu_items(
                    ui,
                    cx,
                    [FileAction::SavePreset, FileAction::ExportPreset].map(Command::AskForPath),
                );
            });
            command_icon(ui, cx, ICON_UNDO, Command::Undo(Some(DocumentKind::Preset)));
            command_icon(ui, cx, ICON_REDO, Command::Redo(Some(DocumentKind::Preset)));
            command_icon(ui, cx, ICON_RESTART_ALT, Command::ResetParams);
            let search = free_text_field(
                ui,
                "Search tunables",
                "Search",
                &mut self.search,
                f32::INFINITY,
            );
            self.shows_differences &= !search.changed();
        });

        ui.horizontal(|ui| {
            ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                self.forecast.show_switch(ui);
                ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
                    show_preset(ui, cx)
                });
            });
        });
        baseline::show_controls(ui, cx, &mut self.shows_differences);
        self.forecast.show(ui, cx.state);
        if self.shows_differences {
            return page(ui, |ui| baseline::show_differences(ui, cx));
        }

        let search = self.search.to_lowercase();
        let filtered = !search.trim().is_empty();
        let found: Vec<&Tunable> = TUNABLES
            .iter()
            .filter(|tunable| matches(tunable, &search))
            .collect();

        // At the bottom, so that no slider moves under the pointer when it goes.
        if let Some(moment) = cx.state.moment().filter(Moment::has_minds)
            && moment.rules.differences_in_play(params).next().is_some()
        {
            egui::Panel::bottom("other rules")
                .frame(egui::Frame::NONE)
                .show(ui, |ui| offer_rules_of_game(ui, cx, moment.rules));
        }
        page(ui, |ui| {
            if found.is_empty() {
                hint(ui, "No tunable matches. Try fewer words.");
            }
            for (index, group) in found.chunk_by(|a, b| a.group == b.group).enumerate() {
                let title = RichText::new(group[0].group).font(theme::bold(13.0));
                let header = CollapsingHeader::new(title)
                    .id_salt((group[0].group, filtered))
                    .default_open(filtered || index < 2);
                header.show_unindented(ui, |ui| {
                    if group[0].shapes_ghosts() {
                        offer_first_ghost(ui, cx);
                    }
                    for tunable in group {
                        row::row(ui, cx, tunable);
                    }
                });
            }
        });
    }
}

/// Whether a tunable has every word of a search in lower case: as typed, in the singular, or by a synonym.
fn matches(tunable: &Tunable, search: &str) -> bool {
    let words = || {
        format!(
            "{} {} {} {}",
            tunable.group,
            tunable.key,
            tunable.label,
            tunable.help()
        )
        .to_lowercase()
    };
    search.split_whitespace().all(|typed| {
        let singular = typed
            .strip_suffix('s')
            .filter(|stem| stem.len() > 2)
            .unwrap_or(typed);
        let synonyms = SYNONYMS
            .iter()
            .filter(|(_, others)| others.contains(&singular));
        let words = words();
        words.contains(singular) || synonyms.into_iter().any(|(ours, _)| words.contains(ours))
    })
}

/// Names the preset that is open, and says how far the sliders have left it.
fn show_preset(ui: &mut Ui, cx: &PanelContext) {
    let documents = cx.state.session.documents();
    let mut text = format!("Preset: {}", documents.preset_name());
    let changed = documents
        .params()
        .differences(documents.saved_params())
        .count();
    if changed > 0 {
        text += &format!(", with {changed} changed");
    }
    let label = ui.add(Label::new(text).truncate());
    if let Some(path) = documents.path(DocumentKind::Preset) {
        label.on_hover_text(path.display().to_string());
    }
}

/// Offers to take over the `rules` of the game on screen, where they are not the sliders'.
fn offer_rules_of_game(ui: &mut Ui, cx: &mut PanelContext, rules: &Params) {
    let params = cx.state.session.params();
    let count = rules.differences_in_play(params).count();
    let values = if count == 1 {
        "1 marked value differs".to_owned()
    } else {
        format!("{count} marked values differ")
    };
    let note = format!(
        "{values} in the game on screen. It takes yours when you change a rule or the map."
    );
    ui.add_space(4.0);
    ui.label(
        RichText::new(note)
            .small()
            .color(ui.visuals().warn_fg_color),
    );
    if ui.small_button("Use the game's values").clicked() {
        let label = "the game's values".to_owned();
        cx.send(Command::ReplaceTuning {
            params: rules.with_looks(params).into(),
            label,
        });
    }
}

/// Keeps its room once there is a ghost, so that no slider moves under the pointer.
fn offer_first_ghost(ui: &mut Ui, cx: &mut PanelContext) {
    let Some(scene) = cx.state.scene() else {
        return;
    };
    let ghosts = scene.shown() - scene.moment.game_state.living();
    ui.horizontal(|ui| match ghosts.iter().next() {
        Some(ghost) => {
            let button = ui.button(format!("Follow {}'s ghost", scene.name(ghost)));
            cx.send_if(button.clicked(), Command::SelectAndFollow(ghost));
        }
        None => {
            cx.send_if(
                ui.button(Command::GoToFirstGhost.title(cx.state)).clicked(),
                Command::GoToFirstGhost,
            );
            ui.add(Label::new(RichText::new("There is none to see yet").weak()).truncate());
        }
    });
}
