//! A balance report's tables, whose figures open the games that show them.

use egui::{Grid, Rangef, Rect, RichText, ScrollArea, Sense, Ui, vec2};

use crate::app::command::Command;
use crate::app::panel::PanelContext;
use crate::app::widgets::hint;
use crate::game::Setup;
use crate::study::balance::{Bar, Cell, Table, Topic};

/// A longer table shows this many rows until it is unfolded, and at most the second many after that.
const FOLDED_LEVERS: usize = 8;
const MAX_ROWS: usize = 60;

const BAR_WIDTH: f32 = 80.0;

/// Shows a table's cell, which opens the games behind its figure. `base` is `None` if the games can
/// no longer be opened, since the map has changed.
pub fn figure(
    ui: &mut Ui,
    cx: &mut PanelContext,
    base: Option<&Setup>,
    cell: &Cell,
    text: RichText,
) {
    let Some((base, example)) = base.zip(cell.example) else {
        let label = ui.label(text);
        if let Some(key) = cell.key {
            label.on_hover_text(key);
        }
        return;
    };
    let response = ui.link(text).on_hover_ui(|ui| {
        let change = example
            .change
            .map(|change| format!(", with {}", change.words()))
            .unwrap_or_default();
        ui.label(format!(
            "Open seed {} at {}{change}",
            example.seed, example.tick
        ));
    });
    if response.hovered() {
        cx.hovered.spot = example.at;
    }
    if response.clicked() {
        let params = example
            .setup(base)
            .params
            .with_looks(cx.state.session.params());
        cx.send(Command::OpenGame {
            params: params.into(),
            seed: example.seed,
            tick: example.tick,
        });
        cx.send(example.at.map_or(Command::ResetView, Command::LookAt));
    }
}

pub fn show_table(
    ui: &mut Ui,
    cx: &mut PanelContext,
    base: Option<&Setup>,
    topic: Topic,
    table: &Table,
) {
    if table.rows.is_empty() {
        let why = if topic == Topic::Repairs {
            "This map has nothing to sabotage."
        } else {
            "Their games are still to come."
        };
        return hint(ui, why);
    }
    hint(ui, &table.note);
    let unfolded_id = ui.scope_id().with("unfolded");
    let is_folded =
        topic == Topic::Levers && !ui.data(|data| data.get_temp(unfolded_id).unwrap_or(false));
    let shown = table
        .rows
        .len()
        .min(if is_folded { FOLDED_LEVERS } else { MAX_ROWS });
    ScrollArea::horizontal()
        .id_salt(table.title)
        .show(ui, |ui| {
            ui.spacing_mut().interact_size.y = 16.0;
            Grid::new(table.title)
                .striped(true)
                .spacing(vec2(12.0, 2.0))
                .show(ui, |ui| {
                    for &column in table.columns {
                        ui.weak(column);
                    }
                    ui.end_row();
                    for row in &table.rows[..shown] {
                        for cell in &row.cells {
                            let text = RichText::new(&cell.text);
                            figure(
                                ui,
                                cx,
                                base,
                                cell,
                                if row.is_warning {
                                    text.color(ui.visuals().warn_fg_color)
                                } else {
                                    text
                                },
                            );
                        }
                        if let Some(bar) = row.bar {
                            show_bar(ui, bar);
                        }
                        ui.end_row();
                    }
                });
        });
    let hidden = table.rows.len() - shown;
    if hidden > 0 && !is_folded {
        hint(ui, &format!("The saved page has {hidden} more."));
    } else if hidden > 0
        && ui
            .small_button(format!("Show the other {hidden}"))
            .clicked()
    {
        ui.data_mut(|data| data.insert_temp(unfolded_id, true));
    }
}

fn show_bar(ui: &mut Ui, Bar { zero, figure }: Bar) {
    let (rect, _) = ui.allocate_exact_size(vec2(BAR_WIDTH, 11.0), Sense::hover());
    let x = |share: f64| rect.left() + rect.width() * share as f32;
    let span = Rangef::new(x(zero.min(figure.value)), x(zero.max(figure.value)));
    let ink = (1.0, ui.visuals().strong_text_color());
    ui.painter().rect_filled(
        Rect::from_x_y_ranges(span, rect.y_range()),
        1.0,
        ui.visuals().hyperlink_color.gamma_multiply(0.7),
    );
    ui.painter()
        .hline(x(figure.low)..=x(figure.high), rect.center().y, ink);
    ui.painter().vline(x(zero), rect.y_range(), ink);
}
