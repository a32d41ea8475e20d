//! A balance report as one page of HTML, which needs no other file and runs no script.

use std::path::Path;

use maud::{DOCTYPE, Markup, PreEscaped, html};

use super::svg::{caption, layer, line, map_svg, number, rings};
use super::{FileError, Output};
use crate::params::{Class, Params};
use crate::study::balance::{BalanceReport, Bar, Cell, Table, Topic};

/// The most kills that the map shows. More dots would only hide one another.
const MAX_KILLS_DRAWN: usize = 3000;

const PIXELS_PER_UNIT: f64 = 12.0;
const BAR_WIDTH: f64 = 160.0;

/// Writes a report's page over any old file of that name.
pub fn save_balance_page(path: &Path, report: &BalanceReport) -> Result<(), FileError> {
    Output::replacing(path)?.save(balance_page(report).into_string())
}

/// Renders a report as a whole HTML document.
pub fn balance_page(report: &BalanceReport) -> Markup {
    let title = format!("Balance of {}", report.base.level.map.name);
    html! {
        (DOCTYPE)
        html lang="en" {
            head {
                meta charset="utf-8";
                meta name="viewport" content="width=device-width, initial-scale=1";
                title { (title) }
                style { (PreEscaped(include_str!("balance_page.css"))) }
            }
            body {
                h1 { (title) }
                @for (index, cell) in report.headlines().iter().enumerate() { p.headline[index == 0] { (cell.text) } }
                @match &report.findings.advice {
                    Some(advice) => div.advice {
                        p { (advice.headline(report.findings.target)) }
                        @for suggestion in advice.suggestions() {
                            p {
                                b { (suggestion.remedy.words(&report.base)) ". " }
                                (suggestion.outcome()) " "
                                code { (suggestion.remedy.recipe(&report.base)) }
                            }
                        }
                    },
                    None => p.warning { "This report was saved before all its games were played." },
                }
                p.note {
                    "Seeds from " (report.findings.seeds.start) ", with built-in agents and " (changed_rules(&report.base.params))
                    ". Brackets hold 95% intervals. The seed beside a figure is that of a game that shows it."
                }
                @for topic in Topic::ALL {
                    (table(&report.table(topic), picture(report, topic)))
                }
            }
        }
    }
}

/// Lists the rules that differ from the defaults, as "key = value".
fn changed_rules(params: &Params) -> String {
    let usual = Params::default();
    let changed = params
        .differences(&usual)
        .filter(|own| own.class != Class::Look);
    let settings: Vec<String> = changed
        .map(|own| format!("{} = {}", own.key, own.get(params)))
        .collect();
    if settings.is_empty() {
        "the default rules".to_owned()
    } else {
        settings.join(", ")
    }
}

fn table(table: &Table, picture: Markup) -> Markup {
    html! { @if !table.rows.is_empty() {
        h2 { (table.title) }
        p.note { (table.note) }
        (picture)
        table {
            thead { tr { @for column in table.columns { th { (column) } } } }
            tbody { @for row in &table.rows {
                tr.warning[row.is_warning] {
                    @for own in &row.cells { (cell(own)) }
                    @if let Some(own) = row.bar { td { (bar(own)) } }
                }
            } }
        }
    } }
}

fn cell(cell: &Cell) -> Markup {
    html! { td {
        (cell.text)
        @if let Some(example) = cell.example {
            " " small title=(format!("{}, at {}", example.flags(), example.tick)) { "seed " (example.seed) }
        }
    } }
}

fn bar(Bar { zero, figure }: Bar) -> Markup {
    let x = |share: f64| number(share * BAR_WIDTH);
    html! { svg.bar width=(BAR_WIDTH) height="12" aria-hidden="true" {
        rect x=(x(zero.min(figure.value))) y="1" width=(x((figure.value - zero).abs())) height="10" {}
        path d=(format!("M{} 6H{}M{} 0V12", x(figure.low), x(figure.high), x(zero))) {}
    } }
}

/// Draws the map with a topic's marks. It is empty for a topic that has none.
fn picture(report: &BalanceReport, topic: Topic) -> Markup {
    let (marks, legend) = match topic {
        Topic::Places => (
            place_marks(report),
            "Red kills went unseen, and white ones were seen. Orange places are hardly visited.",
        ),
        Topic::Repairs => (repair_marks(report), "The longest walk to each repair."),
        Topic::Levers | Topic::Endings | Topic::Styles => return html! {},
    };
    html! { figure { (map_svg(&report.base.level, PIXELS_PER_UNIT, marks)) figcaption.note { (legend) } } }
}

fn place_marks(report: &BalanceReport) -> Markup {
    let baseline = &report.findings.baseline;
    let empty = baseline
        .places
        .iter()
        .filter(|(_, place)| baseline.is_rarely_visited(place));
    layer(
        "Kills",
        html! {
            @for (area, _) in empty {
                path d=(rings(report.base.level.floors[area.index()].region.outlines())) fill="#FFA500" fill-opacity="0.6" {}
            }
            @for kill in baseline.kills.iter().take(MAX_KILLS_DRAWN) {
                circle cx=(number(kill.at.x)) cy=(number(kill.at.y)) r="0.25" fill-opacity="0.45"
                    fill=(if kill.witnessed { "#FFFFFF" } else { "#FF2020" }) {}
            }
        },
    )
}

fn repair_marks(report: &BalanceReport) -> Markup {
    layer(
        "Repairs",
        html! { @for walk in &report.findings.repairs {
            @let ink = if walk.is_tight() { "#FFA500" } else { "#7FE3FF" };
            path d=(line(&walk.path)) fill="none" stroke=(ink) stroke-width="0.25" stroke-linejoin="round" {}
            @if let Some(&panel) = walk.path.last() { (caption(panel, &walk.label(), ink)) }
        } },
    )
}
