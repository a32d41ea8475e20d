//! What the canvas says when the game does not move.

use std::time::Duration;

use egui::{Align2, Button, Label, Pos2, Rect, RichText, Ui, vec2};

use crate::app::command::{Command, SeatCommand};
use crate::app::panel::PanelContext;
use crate::app::session::{AppState, PlayedRole, ThinkingAgent};
use crate::map::Unplayable;
use crate::paint::hud::ENDING_BUTTONS_BELOW;
use crate::paint::{Pen, color, theme};

/// For a quicker answer, the sign would only flicker.
const MIN_THINKING_TIME: Duration = Duration::from_millis(200);

/// Seconds after the end of a game at which the button for the next one appears.
const NEXT_GAME_DELAY: f64 = 1.0;

/// Says why no game is running, and what to do about it. The editor has no end screen to do that.
pub fn paint_why_stopped(pen: &mut Pen, state: &AppState, is_editing: bool) {
    if let Some(reason) = state.session.why_waiting() {
        let advice = match reason {
            Unplayable::NoFloor => "Draw a room with the Map editor, in the Edit layout",
            Unplayable::NoTask => {
                "Place a console with the Map editor, or have all that is missing placed"
            }
        };
        paint_banner(pen, format!("The game waits: {reason}"), advice);
    } else if is_editing
        && let Some(cause) = state.moment().and_then(|moment| moment.game_state.ended)
    {
        paint_banner(
            pen,
            cause.describe().to_string(),
            "Restart to play on the map as it is now",
        );
    }
}

fn paint_banner(pen: &mut Pen, reason: String, advice: &str) {
    let top = pen.view.rect.center_top() + vec2(0.0, 56.0);
    pen.tag(top, reason, theme::bold(13.0), color::WARNING);
    pen.tag(
        top + vec2(0.0, 22.0),
        advice,
        theme::regular(12.0),
        color::white(1.0),
    );
}

/// Under the banner, if the map only lacks what can be added for the user.
pub fn show_make_playable(ui: &mut Ui, cx: &mut PanelContext, canvas: Rect) {
    if cx.state.session.why_waiting() == Some(Unplayable::NoTask) {
        let place = Align2::CENTER_TOP
            .anchor_size(canvas.center_top() + vec2(0.0, 94.0), vec2(130.0, 28.0));
        let button = Button::new(Command::MakePlayable.title(cx.state));
        cx.send_if(ui.place(place, button).clicked(), Command::MakePlayable);
    }
}

pub fn show_thinking_agent(ui: &mut Ui, state: &AppState, centre_top: Pos2) {
    if let Some(ThinkingAgent { player, since }) = state.session.time().thinking()
        && since.elapsed() > MIN_THINKING_TIME
    {
        // An agent can be seated by role, so its name would give that away.
        let name = if state.is_open_mind(player) {
            player.name()
        } else {
            "An agent"
        };
        let text = RichText::new(format!(
            " {name} is thinking… {} s ",
            since.elapsed().as_secs()
        ))
        .font(theme::bold(14.0))
        .color(color::white(1.0))
        .background_color(color::black(0.8));
        ui.place(
            Align2::CENTER_TOP.anchor_size(centre_top, vec2(200.0, 24.0)),
            Label::new(text),
        );
    }
}

pub fn show_end_buttons(ui: &mut Ui, cx: &mut PanelContext, canvas: Rect) {
    let session = &cx.state.session;
    let Some(moment) = session.moment() else {
        return;
    };
    if !session.is_at_end() || session.time().lead() <= NEXT_GAME_DELAY {
        return;
    }
    let mut button = |right: f32, width: f32, title: &str, command: Command| {
        let place = Align2::CENTER_CENTER.anchor_size(
            canvas.center() + vec2(right, ENDING_BUTTONS_BELOW),
            vec2(width, 28.0),
        );
        cx.send_if(ui.place(place, Button::new(title)).clicked(), command);
    };
    match session.keyboard_player() {
        Some(player) => {
            let role = if moment.game_state.impostors().contains(player) {
                PlayedRole::Impostor
            } else {
                PlayedRole::Crew
            };
            let review = SeatCommand::ShowWhatTheyThought;
            button(-64.0, 200.0, &review.title(), Command::Seat(review));
            button(
                104.0,
                120.0,
                "Play again",
                Command::Seat(SeatCommand::PlayAs(role)),
            );
        }
        None => button(0.0, 120.0, "Next game", Command::NextSeed),
    }
}
