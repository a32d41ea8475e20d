//! Turns keys and seat commands into the inputs of the player at the keyboard.

use egui::{Context, Event, FocusDirection, Key};

use super::workbench::Workbench;
use crate::app::canvas::CameraMode;
use crate::app::command::{STEERING_KEYS, SeatAction, SeatCommand};
use crate::app::session::AppState;
use crate::files::Tab;
use crate::geom::Point;
use crate::paint::Viewpoint;
use crate::sim::{
    Controls, EditError, EventKind, Goal, Heading, KeyboardInput, PlayerId, WorkKind,
};

/// How far a hold of the Use key or button has got.
#[derive(Clone, Copy, Default, PartialEq)]
enum UseHold {
    #[default]
    Up,
    /// It is held, with nothing in reach yet.
    Seeking,
    Working,
    /// It opened or closed a screen.
    Spent,
}

/// The keys of the person who plays a seat, and the inputs that they have yet to send.
#[derive(Default)]
pub struct Seat {
    heading: Heading,
    use_hold: UseHold,
    is_use_button_held: bool,
    /// Inputs that wait while an outside agent thinks, since its tick is not whole yet.
    queued: Vec<KeyboardInput>,
    /// Keys that went down as part of a shortcut or a text, and count only once they have come up again.
    spent: Vec<Key>,
}

/// The game's keys in one frame.
#[derive(Default)]
struct PressedKeys {
    heading: Heading,
    is_use_held: bool,
    actions: Vec<SeatAction>,
}

impl Seat {
    /// Reads the keys and sends their inputs. Call it before time passes, so that a key shows in the same frame.
    pub fn read_keys(
        &mut self,
        ctx: &Context,
        workbench: &mut Workbench,
        is_dialog_open: bool,
    ) -> Result<(), EditError> {
        // The panels return when play is over, and for looking back or behind the scenes.
        let session = &workbench.state.session;
        let is_in_the_past = !session.is_live() && session.time().thinking().is_none();
        if workbench.state.seat().is_none() || workbench.state.shows_spoilers || is_in_the_past {
            workbench.dock.show_canvas_alone(false);
        }
        if workbench.state.seat().is_none() {
            *self = Self::default();
            return Ok(());
        }
        let session = &mut workbench.state.session;
        // The game pauses when the window loses the focus, as no key can reach it.
        if ctx.input(|input| input.events.contains(&Event::WindowFocused(false))) {
            session.seek(session.cursor());
        }
        let keys = self.take_pressed(ctx, is_dialog_open);
        let is_use_held = std::mem::take(&mut self.is_use_button_held) || keys.is_use_held;
        self.follow_heading(keys.heading, &workbench.state);
        self.follow_use_hold(ctx, is_use_held, workbench);
        for action in keys.actions {
            self.press(ctx, action, workbench);
        }
        self.send_queued_inputs(workbench)
    }

    /// Executes a command from the seat's buttons or menus.
    pub fn execute(
        &mut self,
        ctx: &Context,
        command: SeatCommand,
        workbench: &mut Workbench,
    ) -> Result<(), EditError> {
        let session = &mut workbench.state.session;
        match command {
            SeatCommand::PlayAs(role) => {
                session.play_as(role)?;
                sit_down(workbench);
            }
            SeatCommand::TakeOver(player) => {
                session.take_keyboard_input(KeyboardInput::TakeOver(player))?;
                sit_down(workbench);
            }
            SeatCommand::HandBack => {
                session.take_keyboard_input(KeyboardInput::HandBack)?;
                workbench.state.options.viewpoint = Viewpoint::Spectator;
            }
            SeatCommand::ToggleSpoilers => {
                show_spoilers(!workbench.state.shows_spoilers, &mut workbench.state)
            }
            SeatCommand::ToggleWaiting => session.time_mut().toggle_waiting_in_meetings(),
            SeatCommand::ShowWhatTheyThought => show_what_they_thought(workbench),
            SeatCommand::Press(action) => self.press(ctx, action, workbench),
            SeatCommand::HoldUse => self.is_use_button_held = true,
            SeatCommand::Input(input) => self.queued.push(input),
        }
        self.send_queued_inputs(workbench)
    }

    /// Reads the game's keys and takes them away from every widget, so that an arrow moves no slider and no focus.
    fn take_pressed(&mut self, ctx: &Context, is_dialog_open: bool) -> PressedKeys {
        let has_modifier = ctx.input(|input| input.modifiers.command || input.modifiers.alt);
        if is_dialog_open || ctx.text_edit_focused() || has_modifier {
            self.spent = ctx.input(|input| input.keys_down.iter().copied().collect());
            return PressedKeys::default();
        }
        self.spent
            .retain(|&key| ctx.input(|input| input.key_down(key)));
        let is_ours = |key: &Key| {
            STEERING_KEYS.as_flattened().contains(key)
                || SeatAction::ALL.iter().any(|own| own.key() == *key)
        };
        let is_game_key = |event: &mut Event| matches!(event, Event::Key { key, modifiers, .. } if is_ours(key) && !modifiers.command);
        let mut fresh = Vec::new();
        ctx.input_mut(|input| {
            for event in input.events.extract_if(.., is_game_key) {
                if let Event::Key {
                    key,
                    pressed: true,
                    repeat: false,
                    ..
                } = event
                {
                    fresh.push(key);
                }
            }
        });
        // A tap that began and ended within one frame counts for that frame.
        let is_held = |key: Key| {
            fresh.contains(&key)
                || !self.spent.contains(&key) && ctx.input(|input| input.key_down(key))
        };
        let [left, right, up, down] =
            STEERING_KEYS.map(|keys| i8::from(keys.into_iter().any(is_held)));
        if left + right + up + down > 0 {
            ctx.memory_mut(|memory| memory.move_focus(FocusDirection::None));
        }
        PressedKeys {
            heading: Heading {
                right: right - left,
                down: down - up,
            },
            is_use_held: is_held(SeatAction::Use.key()),
            actions: SeatAction::ALL
                .into_iter()
                .filter(|action| fresh.contains(&action.key()))
                .collect(),
        }
    }

    /// Queues the steering, or the crawl between vents, that the direction keys ask for. In the past, the
    /// recorded steering plays on until the person presses a key of their own.
    fn follow_heading(&mut self, heading: Heading, state: &AppState) {
        let is_fresh =
            std::mem::replace(&mut self.heading, heading) != heading && heading != Heading::NONE;
        let session = &state.session;
        let (Some(run), Some((player, moment))) = (session.run(), state.seat()) else {
            return;
        };
        if is_fresh && let Some(direction) = heading.direction() {
            let crawl = crawl_towards(&moment.controls(player), direction);
            self.queued.extend(crawl.map(KeyboardInput::Act));
        }
        // Work that was held in a recorded past has no key that could let go of it.
        let is_working = moment.status(player).activity.work().is_some();
        if is_fresh && is_working && self.use_hold == UseHold::Up {
            self.queued.push(KeyboardInput::Release);
        }
        // A pause keeps the heading, so that stepping goes on with it.
        let is_due = is_fresh || session.is_live() && session.time().is_playing();
        if is_due && (is_fresh || heading != run.keyboard_heading(moment.tick)) {
            self.queued.push(KeyboardInput::Steer(heading));
        }
    }

    /// Starts or stops work at a console as the Use key goes down or up.
    fn follow_use_hold(&mut self, ctx: &Context, is_held: bool, workbench: &mut Workbench) {
        let Some((player, moment)) = workbench.state.seat() else {
            return;
        };
        let is_live = workbench.state.session.is_live()
            || workbench.state.session.time().thinking().is_some();
        let work = moment.status(player).activity.work();
        match (self.use_hold, is_held) {
            (UseHold::Working, false) if is_live => {
                self.queued.push(KeyboardInput::Release);
                self.use_hold = UseHold::Up;
            }
            (_, false) => self.use_hold = UseHold::Up,
            // Work that needs no holding, such as watching a screen, ends at the next press.
            (UseHold::Up, true) if work.is_some_and(|work| !WorkKind::is_held(work)) => {
                self.queued.push(KeyboardInput::Release);
                self.use_hold = UseHold::Spent;
            }
            (UseHold::Up | UseHold::Seeking, true) => match moment.controls(player).use_console() {
                Ok(goal) => {
                    self.queued.push(KeyboardInput::Act(goal));
                    let is_screen = matches!(goal, Goal::WatchCameras(_) | Goal::CheckAdmin(_));
                    self.use_hold = if is_screen {
                        UseHold::Spent
                    } else {
                        UseHold::Working
                    };
                }
                Err(reason) => {
                    self.use_hold = UseHold::Seeking;
                    workbench.canvas.seat.tell_refusal(ctx, reason);
                }
            },
            (UseHold::Working | UseHold::Spent, true) => {}
        }
    }

    /// Queues an action such as Kill or Report, or shows why it is refused. Use is held instead of pressed.
    fn press(&mut self, ctx: &Context, action: SeatAction, workbench: &mut Workbench) {
        let Some((player, moment)) = workbench.state.seat().filter(|_| action != SeatAction::Use)
        else {
            return;
        };
        match action.control(&moment.controls(player)) {
            Some(Ok(goal)) => self.queued.push(KeyboardInput::Act(goal)),
            Some(Err(reason)) => workbench.canvas.seat.tell_refusal(ctx, reason),
            None => workbench.canvas.seat.toggle_sabotage_map(),
        }
    }

    /// Hands the queued inputs to the game. Any but letting go also ends a pause, and brings the camera back.
    fn send_queued_inputs(&mut self, workbench: &mut Workbench) -> Result<(), EditError> {
        if workbench.state.session.time().thinking().is_some() {
            return Ok(());
        }
        for input in std::mem::take(&mut self.queued) {
            let is_letting_go = matches!(
                input,
                KeyboardInput::Steer(Heading::NONE) | KeyboardInput::Release
            );
            workbench.state.session.take_keyboard_input(input)?;
            if !is_letting_go {
                workbench.state.session.time_mut().play();
                workbench.state.options.selected = workbench.state.options.keyboard_player;
                if matches!(
                    workbench.canvas.camera.mode(),
                    CameraMode::Free | CameraMode::Overview | CameraMode::CloseUp
                ) {
                    workbench.canvas.camera.follow();
                }
            }
        }
        Ok(())
    }
}

/// The crawl to the linked vent that lies most nearly in `direction`, for a player who is in a vent.
fn crawl_towards(controls: &Controls, direction: Point) -> Option<Goal> {
    let vents = &controls.reach.level.map.vents;
    let ways = controls.linked_vents().iter().map(|&vent| {
        let alignment = (vents[vent.index()].at - controls.at())
            .unit()
            .dot(direction);
        (vent, alignment)
    });
    let (vent, _) = ways
        .filter(|(_, alignment)| *alignment > 0.0)
        .max_by(|(_, a), (_, b)| a.total_cmp(b))?;
    Some(Goal::Vent(vent))
}

/// Readies the window for a person who has just taken a seat: normal speed, no spoilers, the canvas alone.
fn sit_down(workbench: &mut Workbench) {
    let time = workbench.state.session.time_mut();
    time.set_speed(1.0);
    time.set_range(None);
    time.forget_jump();
    time.play();
    workbench.state.shows_spoilers = false;
    workbench.canvas.seat.reset();
    workbench.dock.show_canvas_alone(true);
}

/// Switches between the spectator's view and that of the player at the keyboard.
fn show_spoilers(is_shown: bool, state: &mut AppState) {
    state.shows_spoilers = is_shown;
    state.options.viewpoint = match state.options.keyboard_player {
        Some(player) if !is_shown => Viewpoint::Player(player),
        _ => Viewpoint::Spectator,
    };
}

/// Opens the Suspicion tab on the crewmate who at any time suspected the person's player most.
fn show_what_they_thought(workbench: &mut Workbench) {
    let Some(((player, _), moment)) = workbench
        .state
        .session
        .last_seat()
        .zip(workbench.state.moment())
    else {
        return;
    };
    // A verdict tells everyone the role of the ejected, so for those the beliefs of just before count.
    let ejects_player = |event: &&crate::sim::Event| matches!(event.kind, EventKind::Verdict { ejected, .. } if ejected == Some(player));
    let before_verdict = moment
        .events()
        .iter()
        .find(ejects_player)
        .map(|verdict| verdict.tick.plus(-1));
    let moment = moment.back_at(before_verdict.unwrap_or(moment.tick));
    let crew = (moment.game_state.everyone() - moment.game_state.impostors()).without(player);
    let suspicion = |observer: &PlayerId| {
        moment
            .suspicions(*observer)
            .iter()
            .map(|(_, belief)| belief.of(player))
            .fold(0.0, f64::max)
    };
    workbench.state.options.selected = crew
        .iter()
        .max_by(|a, b| suspicion(a).total_cmp(&suspicion(b)));
    if let Some(tick) = before_verdict {
        workbench.state.session.jump_to(tick);
    }
    show_spoilers(true, &mut workbench.state);
    workbench.panels.suspicion.show_suspicion_of(player);
    workbench.dock.reveal(Tab::Suspicion);
}
