//! One tunable's row: its label, its control and its reset button.

use egui::{Label, RichText, Sense, Ui, WidgetInfo, vec2};
use egui_material_icons::icons::ICON_RESTART_ALT;

use crate::app::command::Command;
use crate::app::panel::PanelContext;
use crate::app::widgets::{
    NumberControl, choice_control, color_control, refuse, switch, tunable_row,
};
use crate::game::Moment;
use crate::paint::theme;
use crate::paint::tuning_preview::TuningFocus;
use crate::params::{Class, Domain, Params, TUNABLES, Tunable};

/// The value that a tunable has at the tick on screen, if that is not its slider's.
fn value_in_game(cx: &PanelContext, tunable: &Tunable) -> Option<f64> {
    let raw = tunable.raw(cx.state.moment().filter(Moment::has_minds)?.rules);
    (tunable.class != Class::Look && raw != tunable.raw(cx.state.session.params())).then_some(raw)
}

fn show_mark(ui: &mut Ui, words: &str) {
    let (rect, mark) = ui.allocate_exact_size(vec2(7.0, 20.0), Sense::hover());
    ui.painter()
        .circle_filled(rect.center(), 3.5, ui.visuals().warn_fg_color);
    mark.widget_info(|| WidgetInfo::labeled(egui::Role::Image, true, words));
    mark.on_hover_text(words);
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

/// Shows one tunable's name and control.
pub fn row(ui: &mut Ui, cx: &mut PanelContext, tunable: &'static Tunable) {
    let params = cx.state.session.params();
    let in_game = value_in_game(cx, tunable);
    let label = tunable.label;
    let before = tunable.raw(params);
    let default = tunable.raw(&Params::default());
    let mut value = before;
    let mut is_in_use = false;
    let mut is_reset = false;
    let show_label = |ui: &mut Ui| {
        let mut text = RichText::new(label);
        if before != default {
            text = text
                .font(theme::bold(13.0))
                .color(ui.visuals().hyperlink_color);
        }
        if let Some(raw) = in_game {
            show_mark(
                ui,
                &format!("{label} is {} at this tick", tunable.value(raw)),
            );
        }
        ui.add(Label::new(text).truncate().show_tooltip_when_elided(false))
            .on_hover_ui(|ui| explain(ui, cx, tunable));
    };
    let row = tunable_row(ui, tunable.key, show_label, |ui, width| {
        is_in_use = control(ui, params, tunable, &mut value, in_game, width);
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
                is_reset = true;
            }
        }
    });
    if let Some(row) = row {
        cx.preview_tunable(
            ui,
            &row,
            is_in_use,
            TuningFocus {
                key: tunable.key,
                before,
            },
        );
    }
    if is_reset {
        take_value(ui, cx, tunable, &Params::default());
    } else if value != before {
        let mut params = params.clone();
        // A click past what another tunable allows would otherwise seem to do nothing.
        if ui.input(|input| input.pointer.any_pressed())
            && let Err(blocker) = tunable.set_unless_blocked(&mut params, value)
        {
            refuse(
                ui.ctx(),
                format!(
                    "“{label}” goes no further while “{}” is {}",
                    blocker.label,
                    blocker.text(&params)
                ),
            );
        }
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
        Domain::Color => {
            color_control(ui, tunable.key, value);
            false
        }
        Domain::Choice(names) => {
            choice_control(ui, tunable.key, value, names);
            false
        }
        Domain::Real(min, max) | Domain::Whole(min, max) => {
            let allowed = params.allowed_range(tunable);
            let control = NumberControl {
                name: tunable.key,
                range: min..=max,
                allowed: allowed.min..=allowed.max,
                step: matches!(tunable.domain, Domain::Whole(..)).then_some(1.0),
                unit: tunable.unit,
                notch: in_game,
            };
            control.show(ui, value, width)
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

/// Gives a tunable the value that it has in `other`, or says which tunable is in the way.
pub fn take_value(ui: &Ui, cx: &mut PanelContext, tunable: &Tunable, other: &Params) {
    let mut params = cx.state.session.params().clone();
    match tunable.set_unless_blocked(&mut params, tunable.raw(other)) {
        Ok(()) => cx.send(Command::SetParams {
            params: params.into(),
            label: tunable.label.to_lowercase(),
        }),
        Err(blocker) => refuse(
            ui.ctx(),
            format!(
                "“{}” cannot go back to {} while “{}” is {}. Change that first",
                tunable.label,
                tunable.text(other),
                blocker.label,
                blocker.text(&params)
            ),
        ),
    }
}
