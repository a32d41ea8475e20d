//! A control for every tunable.

use egui::{
    Align, CollapsingHeader, ComboBox, Label, Layout, RichText, Sense, Slider, SliderClamping, Ui,
    WidgetInfo, vec2,
};
use egui_material_icons::icons::{ICON_REDO, ICON_RESTART_ALT, ICON_UNDO};
use serde::{Deserialize, Serialize};

use crate::app::command::{Command, FileAction};
use crate::app::panel::{
    Panel, PanelContext, bundled_presets_menu, command_icon, menu_item, menu_items,
};
use crate::app::session::DocumentKind;
use crate::app::widgets::{NumberField, free_text_field, hint, page, switch};
use crate::paint::theme;
use crate::paint::tuning_preview::TuningFocus;
use crate::params::{Class, Domain, Params, TUNABLES, Tunable};

#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
pub struct TuningPanel {
    #[serde(skip)]
    search: String,
    #[serde(skip)]
    changed_only: bool,
    forecast: super::forecast::Forecast,
}

impl Panel for TuningPanel {
    fn show(&mut self, ui: &mut Ui, cx: &mut PanelContext) {
        let params = cx.state.session.params();
        let defaults = Params::default();
        ui.horizontal(|ui| {
            ui.menu_button("Presets", |ui| {
                menu_item(ui, cx, Command::AskForPath(FileAction::Open));
                bundled_presets_menu(ui, cx);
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
            let changed = params.differences(&defaults).count();
            if changed > 0 || self.changed_only {
                ui.toggle_value(&mut self.changed_only, format!("{changed} set"))
                    .on_hover_text("List only what differs from the defaults");
            }
            free_text_field(
                ui,
                "Search tunables",
                "Search",
                &mut self.search,
                f32::INFINITY,
            );
        });

        show_preset(ui, cx);
        self.forecast.show(ui, cx.state);
        let search = self.search.to_lowercase();
        let filtered = self.changed_only || !search.trim().is_empty();
        let wanted = |tunable: &&Tunable| {
            let words = || {
                format!(
                    "{} {} {} {}",
                    tunable.group,
                    tunable.key,
                    tunable.label(),
                    tunable.help()
                )
                .to_lowercase()
            };
            !filtered
                || search.split_whitespace().all(|word| words().contains(word))
                    && (!self.changed_only || tunable.raw(params) != tunable.raw(&defaults))
        };
        let found: Vec<&Tunable> = TUNABLES.iter().filter(wanted).collect();
        // At the bottom, so that no slider moves under the pointer when it goes.
        if let Some(moment) = cx.state.moment()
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
                    if group[0].key.starts_with("ghost.") {
                        offer_first_ghost(ui, cx);
                    }
                    for tunable in group {
                        row(ui, cx, tunable);
                    }
                });
            }
        });
    }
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

/// For a game on screen whose `rules` are not the sliders'.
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

/// The value that a tunable has at the tick on screen, if that is not its slider's.
fn value_in_game(cx: &PanelContext, tunable: &Tunable) -> Option<f64> {
    let raw = tunable.raw(cx.state.moment()?.rules);
    (tunable.class != Class::Look && raw != tunable.raw(cx.state.session.params())).then_some(raw)
}

fn show_mark(ui: &mut Ui, words: &str) {
    let (rect, mark) = ui.allocate_exact_size(vec2(7.0, 20.0), Sense::hover());
    ui.painter()
        .circle_filled(rect.center(), 3.5, ui.visuals().warn_fg_color);
    mark.widget_info(|| WidgetInfo::labeled(egui::Role::Image, true, words));
    mark.on_hover_text(words);
}

/// Keeps its room once there is a ghost, so that no slider moves under the pointer.
fn offer_first_ghost(ui: &mut Ui, cx: &mut PanelContext) {
    let Some(scene) = cx.state.scene() else {
        return;
    };
    let ghosts = scene.shown() - scene.moment.game_state.living();
    ui.horizontal(|ui| match ghosts.iter().next() {
        Some(ghost) => {
            let button = ui.button(format!("Follow {ghost}'s ghost"));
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

/// The rows of the tunables whose keys start with any of `prefixes`.
pub fn rows(ui: &mut Ui, cx: &mut PanelContext, prefixes: &[&str]) {
    for tunable in TUNABLES.iter().filter(|tunable| {
        prefixes
            .iter()
            .any(|prefix| tunable.key.starts_with(prefix))
    }) {
        row(ui, cx, tunable);
    }
}

fn row(ui: &mut Ui, cx: &mut PanelContext, tunable: &'static Tunable) {
    let size = vec2(ui.available_width(), 20.0);
    // Rows just past the edge are built too, so that the Tab key can reach them.
    if !ui.is_rect_visible(egui::Rect::from_min_size(ui.cursor().min, size).expand(30.0)) {
        ui.add_space(size.y + ui.spacing().item_spacing.y);
        return;
    }
    let params = cx.state.session.params();
    let in_game = value_in_game(cx, tunable);
    let label = tunable.label();
    let before = tunable.raw(params);
    let default = tunable.raw(&Params::default());
    let mut value = before;
    let mut is_in_use = false;
    let row = ui.scope_builder(
        egui::UiBuilder::new().scope_id(ui.scope_id().with(tunable.key)),
        |ui| {
            ui.allocate_ui_with_layout(size, Layout::left_to_right(Align::Center), |ui| {
                ui.spacing_mut().item_spacing.x = 4.0;
                ui.set_min_size(size);
                let text = if before == default {
                    RichText::new(&label)
                } else {
                    RichText::new(&label)
                        .font(theme::bold(13.0))
                        .color(ui.visuals().hyperlink_color)
                };
                let width = (size.x * 0.36).clamp(40.0, 140.0);
                ui.allocate_ui_with_layout(
                    vec2(width, size.y),
                    Layout::left_to_right(Align::Center),
                    |ui| {
                        ui.set_min_width(width);
                        if let Some(raw) = in_game {
                            show_mark(
                                ui,
                                &format!("{label} is {} at this tick", tunable.value(raw)),
                            );
                        }
                        ui.add(Label::new(text).truncate().show_tooltip_when_elided(false))
                            .on_hover_ui(|ui| explain(ui, cx, tunable));
                    },
                );
                is_in_use = control(
                    ui,
                    params,
                    tunable,
                    &mut value,
                    in_game,
                    (size.x - width - 28.0).max(40.0),
                );
                if before != default {
                    let reset = egui::Button::new(
                        RichText::new(ICON_RESTART_ALT.codepoint).font(theme::icons(14.0)),
                    )
                    .frame(false);
                    if ui
                        .add(reset)
                        .accessible_name(format!("Reset {}", tunable.key))
                        .on_hover_text("Back to the default")
                        .clicked()
                    {
                        value = default;
                    }
                }
            });
        },
    );
    let is_pointed_at =
        ui.rect_contains_pointer(row.response.rect.expand(2.5)) && ui.ctx().dragged_id().is_none();
    if is_in_use || is_pointed_at && cx.hovered.tuning.is_none() {
        let same_row = cx
            .state
            .hovered
            .tuning
            .filter(|focus| focus.key == tunable.key);
        cx.hovered.tuning = Some(same_row.unwrap_or(TuningFocus {
            key: tunable.key,
            before,
        }));
    }
    if value != before {
        let mut params = params.clone();
        tunable.set_nearest(&mut params, value);
        cx.send(Command::SetParams {
            params: params.into(),
            label: label.to_lowercase(),
        });
    }
}

/// Says whether it is being dragged. A slider gets a notch at the value `in_game`.
fn control(
    ui: &mut Ui,
    params: &Params,
    tunable: &Tunable,
    value: &mut f64,
    in_game: Option<f64>,
    width: f32,
) -> bool {
    match tunable.domain {
        Domain::Switch => {
            if switch(ui, *value != 0.0, "")
                .accessible_name(tunable.key)
                .clicked()
            {
                *value = 1.0 - *value;
            }
            false
        }
        Domain::Choice(names) => {
            let menu = ComboBox::from_id_salt("choice")
                .selected_text(names[*value as usize])
                .show_ui(ui, |ui| {
                    for (index, name) in (0_u8..).zip(names) {
                        ui.selectable_value(value, index.into(), *name);
                    }
                });
            menu.response.accessible_name(tunable.key);
            false
        }
        Domain::Real(min, max) | Domain::Whole(min, max) => {
            let whole = matches!(tunable.domain, Domain::Whole(..));
            let crate::params::RawRange {
                min: least,
                max: most,
            } = params.allowed_range(tunable);
            let field_width = 74.0;
            ui.spacing_mut().slider_width = (width - field_width - 4.0).max(16.0);
            let slider = Slider::new(value, min..=max)
                .show_value(false)
                .clamping(SliderClamping::Edits);
            let slider = ui
                .add(if whole { slider.step_by(1.0) } else { slider })
                .accessible_name(tunable.key);
            // Or the next shortcut would be typed into the search field.
            if slider.drag_started() {
                ui.memory_mut(|memory| memory.stop_text_input());
            }
            if let Some(raw) = in_game {
                // The handle stops this far short of either end.
                let rail = slider.rect.shrink2(vec2(slider.rect.height() / 2.5, 2.0));
                let x = egui::lerp(rail.x_range(), ((raw - min) / (max - min)) as f32);
                ui.painter()
                    .vline(x, rail.y_range(), (2.0, ui.visuals().warn_fg_color));
            }
            let name = format!("{} value", tunable.key);
            let field = NumberField::new(&name, value, least..=most)
                .speed((max - min) / 200.0)
                .decimals(if whole { 0 } else { 4 })
                .unit(tunable.unit);
            let field = ui.add_sized([field_width, 20.0], field);
            slider.dragged() || field.dragged()
        }
    }
}

fn explain(ui: &mut Ui, cx: &PanelContext, tunable: &Tunable) {
    ui.set_max_width(300.0);
    ui.label(tunable.help());
    ui.weak(format!(
        "{}: {}, by default {} {}",
        tunable.key,
        tunable.domain,
        tunable.get(&Params::default()),
        tunable.unit
    ));
    ui.weak(match tunable.class {
        Class::Look => "A look: it never changes the game.",
        Class::Rule => "A rule: the game goes on from the tick on screen with the new value.",
        Class::Setup => "A setup value: changing it restarts the game.",
    });
    if let Some(raw) = value_in_game(cx, tunable) {
        ui.colored_label(
            ui.visuals().warn_fg_color,
            format!("At this tick it is {}.", tunable.value(raw)),
        );
    }
}
