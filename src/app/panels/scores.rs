//! A decision's candidates, each as a bar of its considerations.

use egui::{Align2, Color32, Rect, Sense, Ui, WidgetInfo, pos2, vec2};

use crate::agent::{Consideration, Decision, Scored};
use crate::game::Moment;
use crate::paint::{color, theme};
use crate::sim::PlayerId;

/// The Okabe-Ito colours, which stay apart under any colour vision.
const INKS: [u32; 7] = [
    0x56B4E9, 0xE69F00, 0x009E73, 0xF0E442, 0xCC79A7, 0xD55E00, 0x0072B2,
];

/// A lead smaller than this is called a tie.
const TIE: f32 = 0.005;

/// The colour of a consideration, by its index. After the plain colours come their darker shades,
/// and then their lighter ones.
fn nth_ink(index: usize) -> Color32 {
    let plain = color::hex(INKS[index % INKS.len()]);
    match index / INKS.len() {
        0 => plain,
        1 => color::darken(plain, 0.45),
        _ => color::lighten(plain, 0.55),
    }
}

fn title(moment: &Moment, player: PlayerId, decision: &Decision, scored: &Scored) -> String {
    let then = moment.back_at(decision.tick);
    scored
        .choice
        .describe(then.level, &then.game_state.player(player).tasks)
}

fn is_by_outside_agent(moment: &Moment, player: PlayerId, decision: &Decision) -> bool {
    moment
        .back_at(decision.tick)
        .outside_seats()
        .contains(player)
}

pub fn winner(moment: &Moment, player: PlayerId, decision: &Decision) -> String {
    title(moment, player, decision, decision.winner())
}

/// Why the winner won, read off the scores.
pub fn verdict(moment: &Moment, player: PlayerId, decision: &Decision) -> String {
    let name = winner(moment, player, decision);
    let score = decision.winner().score();
    if is_by_outside_agent(moment, player, decision) {
        return format!("An outside agent chose “{name}”.");
    }
    match decision.edge() {
        None => format!("“{name}” was the only choice."),
        Some((rival, _, gain)) if gain < TIE => {
            format!(
                "“{name}” was all but tied with “{}”, at {score:.2}.",
                title(moment, player, decision, rival)
            )
        }
        Some((rival, on, gain)) => format!(
            "“{name}” beat “{}” by {score:.2} to {:.2}, gaining most on {} ({gain:+.2}).",
            title(moment, player, decision, rival),
            rival.score(),
            on.name()
        ),
    }
}

pub fn show(ui: &mut Ui, moment: &Moment, player: PlayerId, decision: &Decision) {
    show_among(ui, moment, player, decision, &[decision]);
}

/// Shows a decision's scores in colours that mean the same for all of `compared`, of which it is
/// one.
pub fn show_among(
    ui: &mut Ui,
    moment: &Moment,
    player: PlayerId,
    decision: &Decision,
    compared: &[&Decision],
) {
    let mut used: Vec<Consideration> = Vec::new();
    for &(consideration, _) in compared
        .iter()
        .flat_map(|peer| peer.ranked.iter())
        .flat_map(|scored| &scored.parts)
    {
        if !used.contains(&consideration) {
            used.push(consideration);
        }
    }
    let ink =
        |wanted: Consideration| nth_ink(used.iter().position(|&own| own == wanted).unwrap_or(0));
    // An outside agent need not give a score.
    let is_unscored = is_by_outside_agent(moment, player, decision)
        && decision.ranked.len() == 1
        && decision.winner().parts.is_empty();
    let reach = |sign: f32| {
        let sums = decision.ranked.iter().map(|scored| {
            scored
                .parts
                .iter()
                .map(|(_, value)| (value * sign).max(0.0))
                .sum::<f32>()
        });
        sums.fold(0.05, f32::max)
    };
    let against = reach(-1.0);
    let toward = reach(1.0);
    legend(ui, &used, &ink);
    ui.scope(|ui| {
        ui.spacing_mut().item_spacing.y = 1.0;
        for (rank, scored) in decision.ranked.iter().enumerate() {
            let (row, response) =
                ui.allocate_exact_size(vec2(ui.available_width(), 18.0), Sense::hover());
            let name = title(moment, player, decision, scored);
            let text = ui.visuals().text_color();
            let score = if is_unscored {
                "none".to_owned()
            } else {
                format!("{:.2}", scored.score())
            };
            response.widget_info(|| {
                WidgetInfo::labeled(egui::Role::Label, true, format!("{name} scores {score}"))
            });
            let font = if rank == 0 {
                theme::bold(12.0)
            } else {
                theme::regular(12.0)
            };
            let bar = Rect::from_x_y_ranges(
                (row.left() + (row.width() * 0.46).max(110.0)).min(row.right() - 50.0)
                    ..=row.right() - 38.0,
                row.y_range().shrink(3.0),
            );
            let mut job = egui::text::LayoutJob::simple_singleline(name, font.clone(), text);
            job.wrap = egui::text::TextWrapping::truncate_at_width(
                (bar.left() - row.left() - 4.0).max(1.0),
            );
            ui.painter()
                .galley(row.min + vec2(0.0, 1.0), ui.painter().layout_job(job), text);
            ui.painter()
                .text(row.right_center(), Align2::RIGHT_CENTER, score, font, text);
            let unit = bar.width() / (against + toward);
            let zero = bar.left() + against * unit;
            // What counts against a choice stacks to the left of zero, and what counts for it to the right.
            let mut left_end = zero;
            let mut right_end = zero;
            for &(consideration, value) in &scored.parts {
                let end = if value > 0.0 {
                    &mut right_end
                } else {
                    &mut left_end
                };
                let piece = Rect::from_two_pos(
                    pos2(*end, bar.top()),
                    pos2(*end + value * unit, bar.bottom()),
                );
                ui.painter().rect(
                    piece,
                    0.0,
                    ink(consideration),
                    (0.5, Color32::from_black_alpha(120)),
                    egui::StrokeKind::Inside,
                );
                *end += value * unit;
            }
            ui.painter().vline(zero, row.y_range(), (1.0, text));
            response.on_hover_ui(|ui| breakdown(ui, scored, &ink));
        }
    });
}

/// Says which colour is which consideration.
fn legend(ui: &mut Ui, used: &[Consideration], ink: &dyn Fn(Consideration) -> Color32) {
    ui.horizontal_wrapped(|ui| {
        ui.spacing_mut().item_spacing = vec2(8.0, 0.0);
        ui.spacing_mut().interact_size.y = 14.0;
        ui.label(
            egui::RichText::new("Against on the left, for on the right:")
                .small()
                .weak(),
        );
        for &consideration in used {
            let mut job = egui::text::LayoutJob::simple_singleline(
                "■ ".to_owned(),
                theme::regular(11.0),
                ink(consideration),
            );
            job.append(
                consideration.name(),
                0.0,
                egui::TextFormat::simple(theme::regular(11.0), ui.visuals().weak_text_color()),
            );
            ui.add(egui::Label::new(job).extend())
                .on_hover_text(consideration.help());
        }
    });
}

fn breakdown(ui: &mut Ui, scored: &Scored, ink: &dyn Fn(Consideration) -> Color32) {
    let total: f32 = scored.parts.iter().map(|(_, value)| value.abs()).sum();
    egui::Grid::new("parts").show(ui, |ui| {
        for &(consideration, value) in &scored.parts {
            ui.colored_label(ink(consideration), "■");
            ui.label(consideration.name());
            ui.label(format!("{value:+.3} ({:.0}%)", 100.0 * value.abs() / total));
            ui.weak(consideration.help());
            ui.end_row();
        }
    });
}
