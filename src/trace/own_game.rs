//! Writes one of our own games as a trace, with a frame for each tick that holds only what has changed.

use serde_json::{Map, Value as Json, json};

use super::message::{Order, VERSION};
use crate::files::{self, event_json};
use crate::game::{History, Moment};
use crate::geom::Point;
use crate::params::{Class, Params, TUNABLES, Values};
use crate::sim::{PlayerId, Tick};

/// Places are written to this many parts of a unit.
const PLACE_PRECISION: f64 = 1e4;

/// The lines of the whole game. `color_of` gives a player's colour as `#RRGGBB`.
pub fn trace_of(history: &History, color_of: impl Fn(PlayerId) -> String) -> Vec<u8> {
    let start = history.at(Tick(0));
    let player = |player| json!({ "id": history.roster.id(player), "name": start.name(player), "color": color_of(player), "role": start.role(player) });
    let hello = json!({
        "type": "hello",
        "version": VERSION,
        "name": format!("Seed {}", history.seed),
        "map": files::map_json(&start.level.map),
        "players": history.seats().iter().map(player).collect::<Json>(),
        "tunables": rule_values(start.rules).iter().map(|(key, value)| json!({ "key": key, "value": value })).collect::<Json>(),
    });
    let mut lines = vec![hello.to_string()];
    let mut events = history.events().iter().peekable();
    let mut ship = Map::new();
    let mut players = vec![Map::new(); history.players.len()];
    let mut before = start;
    for tick in (0..=history.last().0).map(Tick) {
        let now = history.at(tick);
        if !std::ptr::eq(now.rules, before.rules) {
            lines.push(Order::Set(&rule_values(now.rules)).line());
        }
        if !std::ptr::eq(now.level, before.level) {
            lines
                .push(json!({ "type": "map", "map": files::map_json(&now.level.map) }).to_string());
        }
        // Events come first, so that a meeting is known before the frame in which everyone jumps to the table.
        while let Some(event) = events.next_if(|event| event.tick <= tick) {
            let mut message = Map::from_iter([
                ("type".to_owned(), json!("event")),
                ("time".to_owned(), json!(time_of(tick))),
            ]);
            message.extend(
                event_json(event, &history.roster)
                    .into_iter()
                    .filter(|(field, _)| field != "tick"),
            );
            lines.push(Json::from(message).to_string());
        }
        let mut updates = Vec::new();
        for (player, sent) in history.seats().iter().zip(&mut players) {
            let mut update = Map::from_iter([("id".to_owned(), json!(history.roster.id(player)))]);
            add_changes(&mut update, sent, player_fields(&now, &before, player));
            if update.len() > 1 {
                updates.push(update);
            }
        }
        let mut frame = Map::from_iter(
            [
                ("type", json!("frame")),
                ("time", json!(time_of(tick))),
                ("players", json!(updates)),
            ]
            .map(|(field, value)| (field.to_owned(), value)),
        );
        add_changes(&mut frame, &mut ship, ship_fields(&now));
        lines.push(Json::from(frame).to_string());
        before = now;
    }
    (lines.join("\n") + "\n").into_bytes()
}

fn time_of(tick: Tick) -> f64 {
    (tick.seconds() * 1e4).round() / 1e4
}

fn place(at: Point) -> Json {
    json!(at.rounded(PLACE_PRECISION))
}

/// The values that decide the game. How it is drawn stays with whoever opens the trace.
fn rule_values(rules: &Params) -> Values {
    let in_play = TUNABLES
        .iter()
        .filter(|tunable| tunable.class != Class::Look);
    in_play
        .map(|tunable| (tunable.key.to_owned(), tunable.get(rules)))
        .collect()
}

/// Adds to `message` those of the `fields` that differ from what was `sent` last.
fn add_changes(
    message: &mut Map<String, Json>,
    sent: &mut Map<String, Json>,
    fields: Vec<(&str, Json)>,
) {
    for (field, value) in fields {
        if sent.get(field) != Some(&value) {
            sent.insert(field.to_owned(), value.clone());
            message.insert(field.to_owned(), value);
        }
    }
}

fn ship_fields(now: &Moment) -> Vec<(&'static str, Json)> {
    let state = now.game_state;
    let doors = state
        .closed
        .iter()
        .map(|door| json!(now.level.map.doors[door.index()].id));
    let bodies = state
        .bodies
        .iter()
        .map(|body| json!({ "id": now.roster().id(body.victim), "at": place(body.at) }));
    vec![
        ("closed", doors.collect()),
        ("bodies", bodies.collect()),
        (
            "sabotage",
            json!(state.sabotage.as_ref().map(|sabotage| sabotage.kind)),
        ),
        ("task_bar", json!(now.task_share())),
    ]
}

fn player_fields(now: &Moment, before: &Moment, player: PlayerId) -> Vec<(&'static str, Json)> {
    let (game_state, status, roster) = (now.game_state, now.status(player), now.roster());
    let state = match game_state.is_alive(player) {
        false => "ghost",
        true if now.is_hidden(player) => "hidden",
        true => "alive",
    };
    // `sees` is for a player's own eyes. One who watches the cameras also sees through those.
    let last_glance = Tick(now.tick.0 - now.tick.0 % now.rules.agents.glance_interval);
    let has_watched =
        now.watches_cameras(player) || now.back_at(last_glance).watches_cameras(player);
    let sees = status
        .sees
        .iter()
        .filter(|&other| !has_watched || now.sees(player, now.place(other)));
    let mut fields = vec![
        ("at", place(now.place(player))),
        ("state", json!(state)),
        ("radius", json!(game_state.vision_radius(player, now.rules))),
        ("sees", sees.map(|other| roster.id(other)).collect()),
    ];
    // These take long to write out, so they are looked at only where the history has a change.
    let is_first = now.tick == Tick(0);
    if is_first || now.route(player) != before.route(player) {
        let points = now
            .route(player)
            .into_iter()
            .flat_map(|route| &route.points);
        fields.push(("path", points.copied().map(place).collect()));
    }
    if is_first || status.goal != before.status(player).goal {
        let thought = status
            .goal
            .map(|goal| goal.describe(now.level, &game_state.player(player).tasks));
        fields.push(("thought", json!(thought)));
    }
    if is_first || now.suspicion(player) != before.suspicion(player) {
        let chance = |other| {
            (
                roster.id(other).to_owned(),
                json!((now.suspicion(player).of(other) * 1e4).round() / 1e4),
            )
        };
        fields.push((
            "suspicions",
            game_state
                .everyone()
                .without(player)
                .iter()
                .map(chance)
                .collect::<Map<_, _>>()
                .into(),
        ));
    }
    fields
}
