//! The rules: the world, its step and what each player perceives of it.
//!
//! The world takes [`Action`]s and gives out [`Observation`]s, each to one player, and [`Event`]s,
//! which are the truth. It does the walking; minds only choose goals. The one exception is a person
//! at the keyboard, who steers.

mod edits;
mod goals;
mod hash;
mod keyboard;
mod messages;
mod rules;
mod state;
mod world;

#[cfg(test)]
pub mod tests;

pub use edits::edit::{Edit, EditError, Intervention};
#[cfg(any(feature = "python", test))]
pub use goals::legal::patrol_areas;
pub use keyboard::controls::{Control, Controls};
pub use keyboard::input::{Heading, KeyboardInput};
pub use keyboard::unavailable::Unavailable;
pub use messages::action::{Action, Ballot, Goal, Occasion, Prompt};
pub use messages::claim::{Charge, Claim, Subject};
pub use messages::event::{Event, EventKind};
pub use messages::illegal_answer::IllegalAnswer;
pub use messages::observation::{Doing, Observation, SeenBody, Sighting};
pub use messages::situation::Situation;
pub use rules::deal::{Stream, random_stream};
pub use rules::doors::sees_door;
pub use rules::meeting::plurality;
pub use rules::perceive::{any_camera_sees, camera_sees};
pub use rules::reach::Reach;
pub use state::actor::{Activity, ActorStatus, Decontaminating, Route, VentPhase, WorkKind};
pub use state::assignment::{AssignedStage, Assignment};
pub use state::game_state::{
    Body, GameState, Life, Lock, Meeting, Player, Sabotage, SpeakingTurn, Verdict, Vote,
};
pub use state::outcome::{Cause, Winner};
pub use state::player::{MAX_PLAYERS, PlayerId, PlayerSet, Role};
pub use state::sabotage_kind::SabotageKind;
pub use state::tick::{TICKS_PER_SECOND, Tick};
pub use world::World;
