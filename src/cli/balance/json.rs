//! A balance report as one JSON object.

use serde_json::{Value, json};

use crate::agent::ImpostorStyle;
use crate::sim::Cause;
use crate::study::Estimate;
use crate::study::balance::{Advice, BalanceReport};

/// Adds a figure to `object` as `name`, and its interval as `name_interval`.
fn with_estimate(mut object: Value, name: &str, estimate: Option<Estimate>) -> Value {
    object[name] = json!(estimate.map(|estimate| estimate.value));
    object[format!("{name}_interval")] =
        json!(estimate.map(|estimate| [estimate.low, estimate.high]));
    object
}

pub fn as_json(report: &BalanceReport) -> Value {
    let baseline = &report.baseline;
    let level = &report.base.level;
    let whole =
        json!({ "map": level.map.name, "games": baseline.tally.games, "target": report.target });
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
    let repairs = report.repairs.iter().map(|walk| {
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
            "seeds": report.lever_seeds,
            "example": lever.example(),
        });
        with_estimate(row, "effect", lever.effect())
    });
    whole["levers"] = levers.collect();
    whole["suggestion"] = match report.advice {
        Some(Advice::Set(own)) => {
            let row = json!({
                "key": own.change.tunable.key,
                "value": own.change.value(),
                "games": own.games,
                "on_target": own.crew_wins.holds(report.target),
            });
            with_estimate(row, "crew_wins", Some(own.crew_wins))
        }
        _ => Value::Null,
    };
    whole
}
