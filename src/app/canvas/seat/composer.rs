//! Puts together any claim, true or not.

use egui::Ui;

use crate::app::widgets::{NumberField, drop_down};
use crate::game::Moment;
use crate::map::AreaId;
use crate::sim::{Charge, Claim, PlayerId};

/// The kinds of claim that the composer offers.
#[derive(Clone, Copy, Default, PartialEq)]
enum ClaimKind {
    #[default]
    WasAt,
    Saw,
    Alibi,
    VisualTask,
    Accuses(Charge),
}

impl ClaimKind {
    const ALL: [Self; 9] = [
        Self::WasAt,
        Self::Saw,
        Self::Alibi,
        Self::VisualTask,
        Self::Accuses(Charge::Suspicion),
        Self::Accuses(Charge::Kill),
        Self::Accuses(Charge::Vent),
        Self::Accuses(Charge::Lie),
        Self::Accuses(Charge::Speed),
    ];

    fn title(&self) -> String {
        let title = match self {
            Self::WasAt => "I was",
            Self::Saw => "I saw",
            Self::Alibi => "I stayed with",
            Self::VisualTask => "A visual task by",
            Self::Accuses(Charge::Suspicion) => "I suspect",
            Self::Accuses(Charge::Kill) => "A kill by",
            Self::Accuses(Charge::Vent) => "Venting by",
            Self::Accuses(Charge::Lie) => "A lie by",
            Self::Accuses(Charge::Speed) => "Too fast a trip by",
        };
        title.to_owned()
    }
}

/// The form in which a person builds a claim: its kind, player, room and time.
#[derive(Default)]
pub struct Composer {
    kind: ClaimKind,
    player: Option<PlayerId>,
    area: Option<AreaId>,
    /// The time that the claim is about, in seconds before the meeting began.
    seconds: Option<f64>,
}

impl Composer {
    /// Gives the claim when the user adds it.
    pub fn show(&mut self, ui: &mut Ui, moment: Moment, speaker: PlayerId) -> Option<Claim> {
        let level = moment.level;
        let (first, last) = moment.last_round()?;
        // Only the living can be accused or vouched for, but the dead may have been seen.
        let known = if self.kind == ClaimKind::Saw {
            moment.back_at(first)
        } else {
            moment
        };
        let players = known.game_state.living().without(speaker);
        let areas = level.play_area.middles.iter().map(|middle| middle.area);
        let mut player = self
            .player
            .filter(|&own| players.contains(own))
            .or(players.iter().next())?;
        let mut area = self
            .area
            .filter(|&own| areas.clone().any(|area| area == own))
            .or(areas.clone().next())?;
        let longest = last.since(first).floor();
        let mut seconds = self.seconds.unwrap_or(5.0).min(longest);

        let mut is_added = false;
        ui.horizontal_wrapped(|ui| {
            ui.spacing_mut().item_spacing.x = 4.0;
            drop_down(
                ui,
                "Kind of claim",
                &mut self.kind,
                ClaimKind::ALL,
                ClaimKind::title,
            );
            if self.kind != ClaimKind::WasAt {
                drop_down(
                    ui,
                    "Player in the claim",
                    &mut player,
                    players.iter(),
                    PlayerId::to_string,
                );
            }
            if !matches!(
                self.kind,
                ClaimKind::Alibi | ClaimKind::Accuses(Charge::Suspicion)
            ) {
                ui.label("in");
                drop_down(ui, "Place in the claim", &mut area, areas, |&area| {
                    level.area_name(area).to_owned()
                });
            }
        });
        ui.horizontal(|ui| {
            if self.kind != ClaimKind::Accuses(Charge::Suspicion) {
                let field =
                    NumberField::new("Seconds before the meeting", &mut seconds, 0.0..=longest);
                ui.add(field.decimals(0).unit("s"));
                ui.label(if self.kind == ClaimKind::Alibi {
                    "up to the meeting"
                } else {
                    "before the meeting"
                });
            }
            is_added = ui.button("Add claim").clicked();
        });
        self.player = Some(player);
        self.area = Some(area);
        self.seconds = Some(seconds);

        let tick = last.after(-seconds);
        let at = level.play_area.middle(area)?;
        is_added.then_some(match self.kind {
            ClaimKind::WasAt => Claim::WasAt { at, tick },
            ClaimKind::Saw => Claim::Saw { player, at, tick },
            ClaimKind::Alibi => Claim::VouchesAlibi {
                player,
                from: tick,
                to: last,
            },
            ClaimKind::VisualTask => Claim::VouchesTask { player, at, tick },
            ClaimKind::Accuses(charge) => Claim::Accuses {
                player,
                charge,
                at,
                tick,
            },
        })
    }
}
