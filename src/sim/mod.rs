//! The rules: the world, its step and what each player perceives of it.
//!
//! The world takes [`Action`]s and gives out [`Observation`]s, each to one player, and [`Event`]s,
//! which are the truth. It does the walking; minds only choose goals. The one exception is a person
//! at the keyboard, who steers.

mod action;
mod actor;
mod assignment;
mod claim;
mod controls;
mod deal;
mod decontamination;
mod doors;
mod edit;
mod event;
mod game_state;
mod hash;
mod keyboard;
mod keyboard_input;
mod kill;
mod legal_goals;
mod map_edit;
mod meeting;
mod observation;
mod outcome;
mod perceive;
mod player;
mod pursue;
mod reach;
mod sabotage;
mod sabotage_kind;
mod situation;
mod tick;
mod unavailable;
mod vent;
mod walk;
mod world;

#[cfg(test)]
pub mod tests;

pub use action::{Action, Ballot, Goal, Occasion, Prompt};
pub use actor::{Activity, ActorStatus, Decontaminating, Route, VentPhase, WorkKind};
pub use assignment::{AssignedStage, Assignment};
pub use claim::{Charge, Claim, Subject};
pub use controls::{Control, Controls};
pub use deal::{Stream, random_stream};
pub use doors::sees_door;
pub use edit::{Edit, EditError, Intervention};
pub use event::{Event, EventKind};
pub use game_state::{Body, GameState, Life, Lock, Meeting, Player, Sabotage, SpeakingTurn, Verdict, Vote};
pub use keyboard_input::{Heading, KeyboardInput};
#[cfg(any(feature = "python", test))]
pub use legal_goals::patrol_areas;
pub use meeting::plurality;
pub use observation::{Doing, Observation, SeenBody, Sighting};
pub use outcome::{Cause, Winner};
pub use perceive::{any_camera_sees, camera_sees};
pub use player::{MAX_PLAYERS, PlayerId, PlayerSet, Role, among_seats};
pub use reach::Reach;
pub use sabotage_kind::SabotageKind;
pub use situation::Situation;
pub use tick::{TICKS_PER_SECOND, Tick};
pub use unavailable::Unavailable;
pub use world::World;
