//! The canvas's warnings, its sign that an agent is thinking, and its buttons at the end of a game.

use std::time::Duration;

use egui::{Align2, Button, Rect, Ui, vec2};

use crate::app::command::{Command, SeatCommand};
use crate::app::panel::PanelContext;
use crate::app::session::{AppState, ThinkingAgent};
use crate::app::widgets::primary_button;
use crate::map::Unplayable;
use crate::paint::{Pen, color, hud};

/// How long an agent must think before a sign says so. For a quicker answer, the sign would only
/// flicker.
const MIN_THINKING_TIME: Duration = Duration::from_millis(200);

/// Seconds after the end of a game at which the button for the next one appears.
const NEXT_GAME_DELAY: f64 = 1.0;

/// Draws the warning, if there is one. Gives a place under it for Make playable, if that would mend it.
pub fn paint_warning(pen: &mut Pen, state: &AppState, is_editing: bool) -> Option<Rect> {
    let is_dragging = pen.ctx.input(|input| input.pointer.any_down());
    let (reason, advice) = warning(state, is_editing, is_dragging)?;
    let lines = [
        (reason, color::WARNING),
        (advice.to_owned(), color::white(1.0)),
    ];
    hud::notice(pen, Align2::CENTER_TOP, &lines, None);
    (state.session.why_waiting() == Some(Unplayable::NoTask))
        .then(|| pen.place_card(Align2::CENTER_TOP, vec2(130.0, 28.0), None))
}

/// A warning with advice: the map is unplayable, a trace is off the floor or on another map, or
/// the game has ended under the editor, which has no end screen.
fn warning(
    state: &AppState,
    is_editing: bool,
    is_dragging: bool,
) -> Option<(String, &'static str)> {
    if let Some(reason) = state.session.why_waiting() {
        let advice = match reason {
            Unplayable::NoFloor => "Draw a room with the Map editor, in the Edit layout",
            Unplayable::NoTask => {
                "Place a console with the Map editor, or have all that is missing placed"
            }
        };
        return Some((format!("The game waits: {reason}"), advice));
    }
    let (reason, advice) = match state.session.trace() {
        Some(trace) if trace.is_mostly_off_floor() => (
            "Most players are off the floor",
            "The scale or y_up is the likely cause: see the Your game tab",
        ),
        Some(_) if is_editing && !is_dragging && !state.session.is_trace_on_own_map() => (
            "Your game is on another map than the one that you edit",
            "The Your game tab can put both on the same",
        ),
        None if is_editing => (
            state.moment()?.game_state.ended?.describe(),
            "Restart to play on the map as it is now",
        ),
        _ => return None,
    };
    Some((reason.to_owned(), advice))
}

/// The sign that an outside agent is thinking, once it has for a while.
pub fn thinking_agent(state: &AppState) -> Option<String> {
    let ThinkingAgent { player, since } = state.session.time().thinking()?;
    // An agent can be seated by role, so its name would give that away.
    let name = if state.is_open_mind(player) {
        player.name()
    } else {
        "An agent"
    };
    let elapsed = since.elapsed();
    (elapsed > MIN_THINKING_TIME).then(|| format!("{name} is thinking… {} s", elapsed.as_secs()))
}

pub fn show_end_buttons(ui: &mut Ui, cx: &mut PanelContext, canvas: Rect) {
    let session = &cx.state.session;

    if !session.is_at_end() || session.trace().is_some() || session.time().lead() <= NEXT_GAME_DELAY
    {
        return;
    }
    let centre = hud::ending_buttons_centre(canvas);
    let place = |offset_x: f32, width: f32| {
        Align2::CENTER_CENTER.anchor_size(centre + vec2(offset_x, 0.0), vec2(width, 28.0))
    };
    let Some((_, role)) = session.last_seat() else {
        let next = ui.place(place(0.0, 120.0), primary_button(ui, "Next game"));
        return cx.send_if(next.clicked(), Command::NextSeed);
    };
    // Side by side if the canvas is wide enough, and otherwise one over the other.
    let [review_place, again_place] = if canvas.width() > 350.0 {
        [place(-64.0, 200.0), place(104.0, 120.0)]
    } else {
        [-11.0, 11.0].map(|down| {
            place(0.0, 180.0)
                .shrink2(vec2(0.0, 4.0))
                .translate(vec2(0.0, down))
        })
    };
    let review = SeatCommand::ShowWhatTheyThought;
    let button = ui.place(review_place, Button::new(review.title()));
    cx.send_if(button.clicked(), Command::Seat(review));
    let button = ui.place(again_place, primary_button(ui, "Play again"));
    cx.send_if(button.clicked(), Command::Seat(SeatCommand::PlayAs(role)));
}
