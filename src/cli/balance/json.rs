//! A balance report as one JSON object.

use serde_json::{Value, json};

use crate::agent::ImpostorStyle;
use crate::sim::Cause;
use crate::study::Estimate;
use crate::study::balance::{BalanceReport, Remedy, Suggestion};

/// Adds a figure to `object` as `name`, and its interval as `name_interval`.
fn with_estimate(mut object: Value, name: &str, estimate: Option<Estimate>) -> Value {
    object[name] = json!(estimate.map(|estimate| estimate.value));
    object[format!("{name}_interval")] =
        json!(estimate.map(|estimate| [estimate.low, estimate.high]));
    object
}

pub fn as_json(report: &BalanceReport) -> Value {
    let baseline = &report.findings.baseline;
    let level = &report.base.level;
    let whole = json!({ "map": level.map.name, "games": baseline.tally.games, "games_in_all": report.findings.games_played, "target": report.findings.target });
    let whole = with_estimate(whole, "crew_wins", baseline.tally.win_rate());
    let mut whole = with_estimate(whole, "seconds", baseline.tally.length());

    let causes = Cause::ALL
        .into_iter()
        .zip(baseline.endings)
        .map(|(cause, games)| {
            let row = json!({ "cause": cause, "games": games.count, "example": games.first });
            with_estimate(row, "share", baseline.share(games))
        });
    whole["causes"] = causes.collect();
    let styles = ImpostorStyle::ALL.into_iter().zip(baseline.styles).map(|(style, own)| {
        let row = json!({ "style": style.name(), "games": own.games.count, "example": own.games.first });
        with_estimate(row, "crew_wins", Estimate::of_trials(own.crew_wins.count, own.games.count))
    });
    whole["styles"] = styles.collect();
    let places = baseline.places_by_kills().into_iter().map(|(area, place)| {
        json!({
            "name": level.area_name(area),
            "games_visited": place.visits.count,
            "kills": place.kills.count,
            "unseen_kills": place.unseen.count,
            "seconds_until_found": place.until_found.mean(),
            "example": place.kills.first.or(place.visits.first),
        })
    });
    whole["places"] = places.collect();
    let repairs = report.findings.repairs.iter().map(|walk| {
        let figures = baseline.sabotages[walk.kind as usize];
        json!({
            "system": walk.kind,
            "furthest_place": level.area_name(walk.from),
            "seconds_at_worst": walk.seconds,
            "timer": walk.timer,
            "sabotaged": figures.started.count,
            "seconds_until_fixed": figures.until_fixed.mean(),
            "games_lost": figures.losses.count,
            "example": figures.losses.first.or(figures.started.first),
        })
    });
    whole["repairs"] = repairs.collect();
    let levers = report.levers().into_iter().map(|lever| {
        let row = json!({
            "key": lever.tunable().key,
            "from": lever.low.value(),
            "to": lever.high.value(),
            "seeds": lever.seeds(),
            "example": lever.example(),
        });
        with_estimate(row, "effect", lever.effect())
    });
    whole["levers"] = levers.collect();
    let suggestions = report
        .findings
        .advice
        .as_ref()
        .map_or(&[][..], |advice| advice.suggestions());
    whole["suggestions"] = suggestions
        .iter()
        .map(|own| suggestion(report, own))
        .collect();
    let single_change = |own: &Suggestion| {
        let Remedy::Rules(changes) = &own.remedy else {
            return None;
        };
        let [change] = changes[..] else { return None };
        Some(with_outcome(
            json!({ "key": change.tunable.key, "value": change.value() }),
            report,
            own,
        ))
    };
    whole["suggestion"] = suggestions.iter().find_map(single_change).into();
    whole
}

fn suggestion(report: &BalanceReport, suggestion: &Suggestion) -> Value {
    let row = match &suggestion.remedy {
        Remedy::Rules(changes) => {
            let values: Value = changes
                .iter()
                .map(|change| (change.tunable.key, json!(change.value())))
                .collect();
            json!({ "changes": values })
        }
        Remedy::Map(edit) => {
            let level = &report.base.level;
            json!({ "map_edit": edit.words(level), "places": edit.places(&level.map) })
        }
    };
    with_outcome(row, report, suggestion)
}

fn with_outcome(mut row: Value, report: &BalanceReport, suggestion: &Suggestion) -> Value {
    row["helps"] = (!suggestion.is_useless).into();
    row["games"] = suggestion.games.into();
    row["on_target"] = suggestion.is_on_target(report.findings.target).into();
    let row = with_estimate(
        row,
        "seconds",
        suggestion.tally.as_ref().and_then(|tally| tally.length()),
    );
    with_estimate(row, "crew_wins", Some(suggestion.crew_wins))
}
