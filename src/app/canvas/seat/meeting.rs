//! A meeting from the inside: the transcript, what to say, and the vote.

use egui::{
    Align, Button, Layout, Rect, RichText, ScrollArea, Sense, StrokeKind, Ui, UiBuilder, Vec2, vec2,
};

use super::composer::Composer;
use crate::app::command::{Command, SeatCommand};
use crate::app::panel::{PanelContext, command_switch};
use crate::app::widgets::{heading, hint, player_color, refuse};
use crate::game::{BranchId, Moment};
use crate::paint::theme;
use crate::sim::{Ballot, Claim, EventKind, KeyboardInput, Meeting, PlayerId, Roster, Tick};

const SIZE: Vec2 = vec2(860.0, 560.0);

/// Points that the composer takes under the list of claims, with the buttons that say them.
const COMPOSER_HEIGHT: f32 = 136.0;

/// The most claims that a person may make in one turn, which is as many as an agent may.
const MAX_CLAIMS: usize = 16;

/// A claim that the person could make, and whether it is ticked.
struct OfferedClaim {
    claim: Claim,
    is_chosen: bool,
}

/// Tells one player's part in one meeting from any other.
#[derive(PartialEq)]
struct Attendance {
    branch: Option<BranchId>,
    since: Tick,
    player: PlayerId,
}

/// The controls with which a person speaks and votes in a meeting.
#[derive(Default)]
pub struct MeetingControls {
    attendance: Option<Attendance>,
    offered: Vec<OfferedClaim>,
    composer: Composer,
}

impl MeetingControls {
    pub fn show(
        &mut self,
        ui: &mut Ui,
        cx: &mut PanelContext,
        room: Rect,
        moment: Moment,
        meeting: &Meeting,
        player: PlayerId,
    ) {
        let attendance = Some(Attendance {
            branch: cx.state.session.current_branch_id(),
            since: meeting.since,
            player,
        });
        if self.attendance != attendance {
            let offered = moment
                .truthful_claims(player)
                .into_iter()
                .map(|claim| OfferedClaim {
                    claim,
                    is_chosen: false,
                });
            *self = Self {
                attendance,
                offered: offered.collect(),
                composer: Composer::default(),
            };
        }
        let rect =
            Rect::from_center_size(room.center(), SIZE.min(room.size()).max(vec2(200.0, 120.0)));
        // Keeps clicks between the controls from reaching the map.
        ui.interact(
            rect,
            ui.make_persistent_id("meeting panel"),
            Sense::CLICK | Sense::DRAG,
        )
        .accessible_name("Meeting panel");
        ui.painter().rect(
            rect,
            8.0,
            ui.visuals().panel_fill,
            ui.visuals().window_stroke,
            StrokeKind::Inside,
        );
        let ui = &mut ui.new_child(
            UiBuilder::new()
                .id_salt("meeting")
                .max_rect(rect.shrink(12.0)),
        );
        ui.shrink_clip_rect(rect);

        header(ui, cx, moment, meeting, player);
        ui.separator();
        let is_alive = moment.game_state.is_alive(player);
        if !is_alive {
            return transcript(ui, moment, meeting);
        }
        ballots(ui, cx, moment, meeting, player);
        ui.separator();
        ui.columns_const(|[left, right]| {
            transcript(left, moment, meeting);
            self.speech(right, cx, moment, meeting, player);
        });
    }

    /// Shows the controls for the player's turn to speak.
    fn speech(
        &mut self,
        ui: &mut Ui,
        cx: &mut PanelContext,
        moment: Moment,
        meeting: &Meeting,
        player: PlayerId,
    ) {
        ui.with_layout(Layout::top_down(Align::Min), |ui| {
            heading(ui, "What you saw");
            let is_said = |claim| {
                moment.history.events_between(meeting.since, moment.tick).iter().any(|event| {
                    matches!(&event.kind, EventKind::Statement { player: own, claims, .. } if *own == player && claims.contains(&claim))
                })
            };
            let height = (ui.available_height() - COMPOSER_HEIGHT).max(30.0);
            ScrollArea::vertical().id_salt("claims").max_height(height).auto_shrink(false).show(ui, |ui| {
                let has_room = self.offered.iter().filter(|offer| offer.is_chosen).count() < MAX_CLAIMS;
                for offer in self.offered.iter_mut().filter(|offer| !is_said(offer.claim)) {
                    let words = offer.claim.describe(moment.level);
                    ui.add_enabled(
                        has_room || offer.is_chosen,
                        egui::Checkbox::new(&mut offer.is_chosen, words),
                    );
                }
            });
            heading(ui, "Anything else, true or not");
            if let Some(claim) = self.composer.show(ui, moment, player) {
                if is_said(claim) {
                    refuse(ui.ctx(), "You have said that already".to_owned());
                } else {
                    self.offered.retain(|offer| offer.claim != claim);
                    self.offered.insert(0, OfferedClaim { claim, is_chosen: true });
                }
            }
            ui.add_space(4.0);
            ui.horizontal(|ui| {
                let has_chosen = self.offered.iter().any(|offer| offer.is_chosen);
                let say = ui.add_enabled(has_chosen, Button::new("Say it").selected(has_chosen));
                if say.on_disabled_hover_text("Tick or add a claim first").clicked() {
                    let mut said = Vec::new();
                    for offer in self.offered.iter_mut().filter(|offer| offer.is_chosen).take(MAX_CLAIMS) {
                        offer.is_chosen = false;
                        said.push(offer.claim);
                    }
                    cx.send(KeyboardInput::Say(said).into());
                }
                if cx.state.session.is_waiting_for_keyboard() && !meeting.turns.is_empty() {
                    cx.send_if(ui.button("Pass").clicked(), KeyboardInput::Say(Vec::new()).into());
                }
            });
        });
    }
}

fn header(ui: &mut Ui, cx: &mut PanelContext, moment: Moment, meeting: &Meeting, player: PlayerId) {
    let caller = meeting.caller;
    let cause = match meeting.body {
        Some(body) => {
            format!(
                "{caller} found {}'s body in {}",
                body.victim,
                moment.level.place_name(body.at)
            )
        }
        None => format!("{caller} called an emergency meeting"),
    };
    let is_waiting = cx.state.session.is_waiting_for_keyboard();
    let seconds_to = |tick: Tick| tick.since(moment.tick).ceil();
    let status = match (is_waiting, meeting.turns.is_empty()) {
        (true, false) => "Your turn to speak".to_owned(),
        (true, true) => "Your turn to vote".to_owned(),
        _ if moment.tick < meeting.voting_from => {
            format!("Talk: {} s", seconds_to(meeting.voting_from))
        }
        _ => format!("Vote: {} s", seconds_to(meeting.voting_until)),
    };
    ui.horizontal(|ui| {
        ui.label(
            RichText::new(cause)
                .font(theme::bold(16.0))
                .color(ui.visuals().error_fg_color),
        );
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            if moment.game_state.is_alive(player) {
                let help = "The clock stops at each of your turns, and before the vote";
                command_switch(ui, cx, Command::Seat(SeatCommand::ToggleWaiting), help);
            }
            ui.label(
                RichText::new(status)
                    .font(theme::bold(14.0))
                    .color(ui.visuals().hyperlink_color),
            );
        });
    });
    let before = moment
        .last_round()
        .map_or(moment, |(first, _)| moment.back_at(first));
    let lost = before.game_state.living() - moment.game_state.living();
    if !moment.game_state.is_alive(player) {
        hint(ui, "Ghosts cannot speak or vote.");
    } else if !lost.is_empty() {
        hint(
            ui,
            &format!("Dead in this round: {lost}. It ended at {}.", meeting.since),
        );
    }
}

/// Shows the buttons with which the player votes.
fn ballots(
    ui: &mut Ui,
    cx: &mut PanelContext,
    moment: Moment,
    meeting: &Meeting,
    player: PlayerId,
) {
    let cast = meeting
        .votes
        .iter()
        .find(|vote| vote.voter == player)
        .map(|vote| vote.ballot);
    let others = moment.game_state.living().without(player).iter();
    ui.horizontal_wrapped(|ui| {
        ui.strong("Vote");
        for ballot in others.map(Ballot::Eject).chain([Ballot::Skip]) {
            let (text, name) = match ballot {
                Ballot::Eject(other) => {
                    let text = RichText::new(other.name())
                        .font(theme::bold(13.0))
                        .color(player_color(ui, Roster::COLORS, other));
                    (text, format!("Vote for {other}"))
                }
                Ballot::Skip => (RichText::new("Skip"), "Skip the vote".to_owned()),
            };
            let button = Button::new(text)
                .selected(cast == Some(ballot))
                .min_size(vec2(58.0, 24.0));
            let button = ui
                .add_enabled(meeting.is_open_to_vote(player, moment.tick), button)
                .accessible_name(name);
            let reason = if cast.is_some() {
                "You have voted"
            } else {
                "The vote opens after the talk"
            };
            cx.send_if(
                button.on_disabled_hover_text(reason).clicked(),
                KeyboardInput::Vote(ballot).into(),
            );
        }
    });
}

fn transcript(ui: &mut Ui, moment: Moment, meeting: &Meeting) {
    ui.with_layout(Layout::top_down(Align::Min), |ui| {
        heading(ui, "What is said");
        let area = ScrollArea::vertical()
            .id_salt("transcript")
            .auto_shrink(false)
            .stick_to_bottom(true);
        area.show(ui, |ui| {
            for event in moment.history.events_between(meeting.since, moment.tick) {
                let EventKind::Statement { player, .. } = event.kind else {
                    continue;
                };
                ui.horizontal_wrapped(|ui| {
                    ui.spacing_mut().item_spacing.y = 1.0;
                    ui.label(
                        RichText::new(player.name())
                            .font(theme::bold(13.0))
                            .color(player_color(ui, Roster::COLORS, player)),
                    );
                    ui.label(event.words(moment.level, moment.roster()));
                });
            }
        });
    });
}
