//! Turns keys and seat commands into the inputs of the player at the keyboard.

use egui::{Context, Event};

use super::App;
use super::seat_keys::{SeatKeys, UseHold};
use crate::app::canvas::CameraMode;
use crate::app::command::{SeatAction, SeatCommand};
use crate::files::Tab;
use crate::geom::Point;
use crate::paint::Viewpoint;
use crate::sim::{
    Controls, EditError, EventKind, Goal, Heading, KeyboardInput, PlayerId, WorkKind,
};

impl App {
    /// Comes before time passes, so that a key shows in the very frame that reads it.
    pub(super) fn read_seat_keys(&mut self, ctx: &Context) -> Result<(), EditError> {
        if self.state.seat().is_none() {
            self.seat_keys = SeatKeys::default();
            return Ok(());
        }
        let session = &mut self.state.session;
        if ctx.input(|input| input.events.contains(&Event::WindowFocused(false))) {
            session.seek(session.cursor());
        }
        let keys = self.seat_keys.take_pressed(ctx, self.dialog.is_some());
        let is_use_held =
            std::mem::take(&mut self.seat_keys.is_use_button_held) || keys.is_use_held;
        self.follow_heading(keys.heading);
        self.follow_use_hold(ctx, is_use_held);
        for action in keys.actions {
            self.press(ctx, action);
        }
        self.send_queued_inputs()
    }

    pub(super) fn run_seat_command(
        &mut self,
        ctx: &Context,
        command: SeatCommand,
    ) -> Result<(), EditError> {
        let session = &mut self.state.session;
        match command {
            SeatCommand::PlayAs(role) => {
                session.play_as(role)?;
                self.sit_down();
            }
            SeatCommand::TakeOver(player) => {
                session.take_keyboard_input(KeyboardInput::TakeOver(player))?;
                self.sit_down();
            }
            SeatCommand::HandBack => {
                session.take_keyboard_input(KeyboardInput::HandBack)?;
                self.state.options.viewpoint = Viewpoint::Spectator;
            }
            SeatCommand::ToggleSpoilers => self.show_spoilers(!self.state.shows_spoilers),
            SeatCommand::ToggleWaiting => session.time_mut().toggle_waiting_in_meetings(),
            SeatCommand::ShowWhatTheyThought => self.show_what_they_thought(),
            SeatCommand::Press(action) => self.press(ctx, action),
            SeatCommand::HoldUse => self.seat_keys.is_use_button_held = true,
            SeatCommand::Input(input) => self.seat_keys.queued.push(input),
        }
        self.send_queued_inputs()
    }

    fn sit_down(&mut self) {
        let time = self.state.session.time_mut();
        time.set_speed(1.0);
        time.set_range(None);
        time.forget_jump();
        time.play();
        self.state.shows_spoilers = false;
        self.canvas.seat.reset();
        self.dock.reveal(Tab::Canvas);
    }

    fn show_spoilers(&mut self, is_shown: bool) {
        self.state.shows_spoilers = is_shown;
        self.state.options.viewpoint = match self.state.options.keyboard_player {
            Some(player) if !is_shown => Viewpoint::Player(player),
            _ => Viewpoint::Spectator,
        };
    }

    /// Selects the crewmate who suspected the player most at any time, for its evidence. A verdict tells
    /// everyone the role of the ejected, so for those it goes back to just before.
    fn show_what_they_thought(&mut self) {
        let Some((player, moment)) = self.state.options.keyboard_player.zip(self.state.moment())
        else {
            return;
        };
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
        self.state.options.selected = crew
            .iter()
            .max_by(|a, b| suspicion(a).total_cmp(&suspicion(b)));
        if let Some(tick) = before_verdict {
            self.state.session.jump_to(tick);
        }
        self.show_spoilers(true);
        self.panels.suspicion.show_suspicion_of(player);
        self.dock.reveal(Tab::Suspicion);
    }

    /// In the past, the recorded steering plays on until the person presses a key of their own.
    fn follow_heading(&mut self, heading: Heading) {
        let is_fresh = std::mem::replace(&mut self.seat_keys.heading, heading) != heading
            && heading != Heading::NONE;
        let session = &self.state.session;
        let (Some(run), Some((player, moment))) = (session.run(), self.state.seat()) else {
            return;
        };
        if is_fresh && let Some(direction) = heading.direction() {
            let crawl = crawl_towards(&moment.controls(player), direction);
            self.seat_keys.queued.extend(crawl.map(KeyboardInput::Act));
        }
        // Work that was held in a recorded past has no key that could let go of it.
        let is_working = moment.status(player).activity.work().is_some();
        if is_fresh && is_working && self.seat_keys.use_hold == UseHold::Up {
            self.seat_keys.queued.push(KeyboardInput::Release);
        }
        // A pause keeps the heading, so that stepping goes on with it.
        let is_due = is_fresh || session.is_live() && session.time().is_playing();
        if is_due && (is_fresh || heading != run.keyboard_heading(moment.tick)) {
            self.seat_keys.queued.push(KeyboardInput::Steer(heading));
        }
    }

    fn follow_use_hold(&mut self, ctx: &Context, is_held: bool) {
        let Some((player, moment)) = self.state.seat() else {
            return;
        };
        let is_live =
            self.state.session.is_live() || self.state.session.time().thinking().is_some();
        let keys = &mut self.seat_keys;
        let work = moment.status(player).activity.work();
        match (keys.use_hold, is_held) {
            (UseHold::Working, false) if is_live => {
                keys.queued.push(KeyboardInput::Release);
                keys.use_hold = UseHold::Up;
            }
            (_, false) => keys.use_hold = UseHold::Up,
            (UseHold::Up, true) if work.is_some_and(|work| !WorkKind::is_held(work)) => {
                keys.queued.push(KeyboardInput::Release);
                keys.use_hold = UseHold::Spent;
            }
            (UseHold::Up | UseHold::Seeking, true) => match moment.controls(player).use_console() {
                Ok(goal) => {
                    keys.queued.push(KeyboardInput::Act(goal));
                    let is_screen = matches!(goal, Goal::WatchCameras(_) | Goal::CheckAdmin(_));
                    keys.use_hold = if is_screen {
                        UseHold::Spent
                    } else {
                        UseHold::Working
                    };
                }
                Err(reason) => {
                    keys.use_hold = UseHold::Seeking;
                    self.canvas.seat.tell_refusal(ctx, reason);
                }
            },
            (UseHold::Working | UseHold::Spent, true) => {}
        }
    }

    fn press(&mut self, ctx: &Context, action: SeatAction) {
        let Some((player, moment)) = self.state.seat().filter(|_| action != SeatAction::Use) else {
            return;
        };
        match action.control(&moment.controls(player)) {
            Some(Ok(goal)) => self.seat_keys.queued.push(KeyboardInput::Act(goal)),
            Some(Err(reason)) => self.canvas.seat.tell_refusal(ctx, reason),
            None => self.canvas.seat.toggle_sabotage_map(),
        }
    }

    /// Doing something also ends a pause, and brings the camera back to the player.
    fn send_queued_inputs(&mut self) -> Result<(), EditError> {
        if self.state.session.time().thinking().is_some() {
            return Ok(());
        }
        for input in std::mem::take(&mut self.seat_keys.queued) {
            let is_letting_go = matches!(
                input,
                KeyboardInput::Steer(Heading::NONE) | KeyboardInput::Release
            );
            self.state.session.take_keyboard_input(input)?;
            if !is_letting_go {
                self.state.session.time_mut().play();
                self.state.options.selected = self.state.options.keyboard_player;
                if matches!(
                    self.canvas.camera.mode(),
                    CameraMode::Free | CameraMode::Overview
                ) {
                    self.canvas.camera.follow();
                }
            }
        }
        Ok(())
    }
}

/// From inside a vent, the crawl to the linked one that lies most nearly in a direction.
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
