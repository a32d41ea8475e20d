//! The rules: the world, its step and what each player perceives of it.
//!
//! The [`World`] takes [`Action`]s and gives out [`Observation`]s, each to one player, and [`Event`]s,
//! which are the truth. It does the walking; minds only choose goals. The one exception is a person
//! at the keyboard, who steers.
//!
//! | Module | What it holds |
//! |---|---|
//! | `world` | All that a caller can do, and the order of the rules in a tick |
//! | `state` | `WorldState` and its parts, each of which keeps its own invariants |
//! | `rules` | One file for each rule, as functions of that state |
//! | `goals` | Which goals are legal, and how they are walked to and carried out |
//! | `keyboard`, `edits` | A person's input, and changes from outside the game |
//! | `messages` | The types that go in and come out |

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
#[cfg(any(feature = "python", all(test, feature = "cli")))]
pub use goals::legal::patrol_areas;
#[cfg(feature = "app")]
pub use keyboard::controls::Control;
pub use keyboard::controls::Controls;
pub use keyboard::input::{Heading, KeyboardInput};
pub use messages::action::{Action, Ballot, Goal, IllegalAnswer, Occasion, Prompt};
pub use messages::claim::{Charge, Claim, Subject};
pub use messages::event::{Event, EventKind};
pub use messages::observation::{Doing, Observation, SeenBody, Sighting};
pub use messages::situation::Situation;
pub use messages::spoken::rough_time;
pub use rules::deal::{Stream, random_stream};
#[cfg(feature = "paint")]
pub use rules::doors::sees_door;
pub use rules::kill::is_crowd;
#[cfg(feature = "paint")]
pub use rules::meeting::plurality;
pub use rules::reach::{Reach, Unavailable};
pub use rules::sight::any_camera_sees;
#[cfg(feature = "paint")]
pub use rules::sight::camera_sees;
pub use state::actor::{Activity, ActorStatus, Decontaminating, Route, VentPhase, WorkKind};
pub use state::assignment::{AssignedStage, Assignment};
pub use state::game_state::{
    Body, GameState, Life, Lock, Meeting, Player, Sabotage, SpeakingTurn, Verdict, Vote,
};
pub use state::outcome::{Cause, Winner};
#[cfg(feature = "app")]
pub use state::player::Identity;
pub use state::player::{MAX_PLAYERS, MAX_SEATS, PlayerId, PlayerSet, Role, Roster};
pub use state::sabotage_kind::SabotageKind;
pub use state::tick::{TICKS_PER_SECOND, Tick};
pub use world::World;
