//! The table itself. A field's doc comment is its help text.

use super::Class::{Look, Rule, Setup};
use super::Domain::{Choice, Color, Real, Switch, Whole};
use super::Rgb;
use super::domain::{Class, Domain, Raw};

/// One row of the table.
pub struct Tunable {
    /// `group.name`. Keys are public and never change.
    pub key: &'static str,
    /// Its name in plain words, which no other tunable has.
    pub label: &'static str,
    /// The title of its group.
    pub group: &'static str,
    pub(super) help: &'static str,
    pub unit: &'static str,
    pub class: Class,
    pub domain: Domain,
    /// Gives its field's raw value.
    pub(super) read: fn(&Params) -> f64,
    /// Sets its field to a raw value, which must be in range.
    pub(super) write: fn(&mut Params, f64),
}

/// Declares an enum that a tunable can choose from, with the name that users type for each variant.
macro_rules! choice {
    ($name:ident { $($variant:ident = $text:literal),* }) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub enum $name { $($variant),* }

        impl $name {
            const NAMES: &[&str] = &[$($text),*];
        }

        impl Raw for $name {
            fn to_raw(self) -> f64 {
                f64::from(self as u8)
            }
            fn from_raw(raw: f64) -> Self {
                [$(Self::$variant),*][raw.round() as usize]
            }
        }
    };
}

/// Declares [`Params`], a struct for each group, and [`TUNABLES`].
/// A row reads `"Label" name: type = default, domain, "unit", class;`.
macro_rules! tunables {
    ($($group:ident: $type:ident, $title:literal {
        $($(#[doc = $help:literal])+ $label:literal $field:ident: $kind:ty = $default:expr, $domain:expr, $unit:literal, $class:ident;)*
    })*) => {
        /// A value for every tunable: the rules of a game and how it is drawn.
        #[derive(Clone, Debug, PartialEq)]
        pub struct Params { $(pub(crate) $group: $type),* }

        $(#[derive(Clone, Debug, PartialEq)]
        pub struct $type { $($(#[doc = $help])+ pub $field: $kind),* })*

        impl Default for Params {
            fn default() -> Self {
                Self { $($group: $type { $($field: $default),* }),* }
            }
        }

        pub static TUNABLES: &[Tunable] = &[$($(Tunable {
            key: concat!(stringify!($group), ".", stringify!($field)),
            label: $label,
            group: $title,
            help: concat!($($help),+),
            unit: $unit,
            class: $class,
            domain: $domain,
            read: |params| params.$group.$field.to_raw(),
            write: |params, raw| params.$group.$field = Raw::from_raw(raw),
        },)*)*];
    };
}

choice!(VisionMethod { Exact = "exact", Sampled = "sampled" });
choice!(CrewMind { Bayes = "bayes", Witness = "witness", Random = "random" });
choice!(BarUpdates { Always = "always", Meetings = "meetings", Never = "never" });
choice!(ImpostorMind {
    Mixed = "mixed", Stalker = "stalker", Venter = "venter", Saboteur = "saboteur", Framer = "framer", Pair = "pair"
});

tunables! {
    vision: VisionParams, "Vision" {
        /// How far a crewmate sees.
        "Crew radius" crew_radius: f64 = 5.0, Real(0.5, 30.0), "units", Rule;
        /// How far an impostor sees.
        "Impostor radius" impostor_radius: f64 = 7.0, Real(0.5, 30.0), "units", Rule;
        /// The share of the crew's radius that is left while the lights are out.
        "Lights-out factor" lights_factor: f64 = 0.25, Real(0.0, 1.0), "×", Rule;
        /// The share of the radius that is drawn at full brightness.
        "Fade starts at" fade_start: f64 = 0.7, Real(0.0, 1.0), "×", Look;
        /// The share of the radius at which the fade bends, and gets steeper.
        "Fade bends at" fade_knee: f64 = 0.9, Real(0.0, 1.0), "×", Look;
        /// The brightness where the fade bends.
        "Light at the bend" knee_alpha: f64 = 0.5, Real(0.0, 1.0), "", Look;
        /// How strongly the spectator's view dims what no living player sees.
        "Spectator's fog" spectator_fog: f64 = 0.5, Real(0.0, 1.0), "", Look;
        /// How strongly a player's own view darkens what that player cannot see.
        "Player's fog" player_fog: f64 = 1.0, Real(0.0, 1.0), "", Look;
        /// The extra darkness of a wall's shadow close to the eye.
        "Wall shadows" shadow_alpha: f64 = 0.35, Real(0.0, 1.0), "", Look;
        /// What the fog is drawn from: the exact polygon or the fan of rays. Agents always see exactly.
        "Fog drawn from" method: VisionMethod = VisionMethod::Exact, Choice(VisionMethod::NAMES), "", Look;
        /// The angle between the sampled fan's rays.
        "Ray spacing" ray_step: f64 = 2.0, Real(0.25, 45.0), "°", Look;
        /// How far to each side of a corner the fan casts extra rays. At 0 it casts none.
        "Rays at corners" corner_offset: f64 = 0.5, Real(0.0, 5.0), "°", Look;
    }
    ghost: GhostParams, "Ghost" {
        /// The body size of ghosts and of the living. Every ratio of a ghost scales by it.
        "Body size" size: f64 = 0.8, Real(0.3, 3.0), "units", Look;
        /// How far a ghost bobs up and down, as a share of its size.
        "Bob height" hover_amplitude: f64 = 0.08, Real(0.0, 0.5), "×", Look;
        /// How often a ghost bobs.
        "Bob rate" hover_frequency: f64 = 1.2, Real(0.0, 5.0), "Hz", Look;
        /// A ghost's mean height above the floor, as a share of its size.
        "Hover height" hover_offset: f64 = 0.15, Real(0.0, 1.0), "×", Look;
        /// A ghost's mean opacity.
        "Opacity" base_alpha: f64 = 0.5, Real(0.0, 1.0), "", Look;
        /// How far the opacity swings to either side of its mean.
        "Pulse depth" alpha_amplitude: f64 = 0.05, Real(0.0, 0.5), "", Look;
        /// How often the opacity pulses.
        "Pulse rate" alpha_frequency: f64 = 0.7, Real(0.0, 5.0), "Hz", Look;
        /// The number of drips, or tendrils, in the tail.
        "Drips in the tail" tendrils: u32 = 4, Whole(1.0, 8.0), "", Look;
        /// The tail's mean length, as a share of the size.
        "Tail length" tail_length: f64 = 0.6, Real(0.1, 2.0), "×", Look;
        /// The spread between the shortest and the longest drip that a player can get.
        "Tail unevenness" length_variation: f64 = 0.25, Real(0.0, 1.0), "×", Look;
        /// How far the tail's tips swing, as a share of the body's width.
        "Tail sway" wave_amplitude: f64 = 0.12, Real(0.0, 0.5), "×", Look;
        /// How often the tail swings.
        "Sway rate" wave_frequency: f64 = 1.8, Real(0.0, 5.0), "Hz", Look;
        /// How far each drip of the tail swings ahead of its neighbour.
        "Sway stagger" phase_offset: f64 = 90.0, Real(0.0, 360.0), "°", Look;
        /// The opacity at the tail's tips, as a share of the body's.
        "Tip opacity" tip_alpha: f64 = 0.3, Real(0.0, 1.0), "×", Look;
        /// The opacity of the glow, as a share of the body's.
        "Glow" glow_alpha: f64 = 0.3, Real(0.0, 1.0), "×", Look;
        /// The width of each line of the rim, a light one inside a dark one, as a share of the size. At 0 there is none.
        "Rim width" rim_width: f64 = 0.035, Real(0.0, 0.1), "×", Look;
        /// The colour that a ghost is tinted with, once the tint has some strength.
        "Tint" tint: Rgb = Rgb::hex(0xFFFFFF), Color, "", Look;
        /// How much of a ghost's own colour the tint replaces.
        "Tint strength" tint_strength: f64 = 0.0, Real(0.0, 1.0), "", Look;
        /// How colourful a ghost is. At 0 it is grey.
        "Saturation" saturation: f64 = 1.0, Real(0.0, 2.0), "×", Look;
        /// How long a moving ghost leaves a trail behind it. At 0 there is none.
        "Trail" trail: f64 = 0.0, Real(0.0, 2.0), "s", Look;
        /// How fast a ghost drifts.
        "Ghost speed" speed: f64 = 4.0, Real(0.5, 12.0), "units/s", Rule;
    }
    game: GameParams, "Game" {
        /// The number of players.
        "Players" players: u32 = 8, Whole(4.0, 15.0), "", Setup;
        /// How many of the players are impostors. They must be fewer than the crew.
        "Impostors" impostors: u32 = 2, Whole(1.0, 3.0), "", Setup;
        /// How fast the living walk.
        "Walk speed" walk_speed: f64 = 4.0, Real(0.5, 12.0), "units/s", Rule;
        /// When a game that nobody has won ends.
        "Time limit" time_limit: f64 = 1200.0, Real(10.0, 1200.0), "s", Rule;
    }
    tasks: TaskParams, "Tasks" {
        /// Tasks that every player shares.
        "Common tasks" common: u32 = 1, Whole(0.0, 3.0), "", Setup;
        /// Long tasks for each player.
        "Long tasks" long: u32 = 1, Whole(0.0, 5.0), "", Setup;
        /// Short tasks for each player.
        "Short tasks" short: u32 = 2, Whole(1.0, 8.0), "", Setup;
        /// How close a player comes to use a console.
        "Console reach" reach: f64 = 1.5, Real(0.5, 5.0), "units", Rule;
        /// Scales the time that the map gives each stage of a task.
        "Task length" duration_factor: f64 = 1.0, Real(0.1, 5.0), "×", Rule;
        /// Whether a visual task shows onlookers that its player is crew.
        "Visual tasks" visual: bool = true, Switch, "", Rule;
        /// When players are shown how far the crew's tasks have got. The spectator always is.
        "Task bar updates" bar_updates: BarUpdates = BarUpdates::Always, Choice(BarUpdates::NAMES), "", Rule;
    }
    kill: KillParams, "Kills" {
        /// How close an impostor comes to kill.
        "Kill range" range: f64 = 1.8, Real(0.5, 6.0), "units", Rule;
        /// The wait after a kill or a meeting. It pauses in a vent.
        "Kill cooldown" cooldown: f64 = 18.0, Real(0.0, 120.0), "s", Rule;
        /// The wait at the start of a game.
        "First kill after" first_cooldown: f64 = 10.0, Real(0.0, 120.0), "s", Setup;
        /// With so many players in kill range of the victim, or one fewer in the dark, onlookers cannot tell who struck. At 0 they always can.
        "Crowd that hides a kill" crowd: u32 = 3, Whole(0.0, 15.0), "", Rule;
    }
    meeting: MeetingParams, "Meetings" {
        /// How close a player comes to report a body.
        "Report range" report_range: f64 = 2.5, Real(0.5, 10.0), "units", Rule;
        /// How many times each player may press the emergency button.
        "Button uses" button_uses: u32 = 1, Whole(0.0, 9.0), "", Rule;
        /// How long the button is locked at the start and after a meeting.
        "Button cooldown" button_cooldown: f64 = 15.0, Real(0.0, 60.0), "s", Rule;
        /// How long players talk before they vote.
        "Discussion time" discussion: f64 = 15.0, Real(0.0, 120.0), "s", Rule;
        /// The longest that voting lasts. It ends once everyone has voted.
        "Voting time" voting: f64 = 120.0, Real(1.0, 300.0), "s", Rule;
        /// How long the result is shown before play goes on.
        "Verdict time" verdict: f64 = 3.0, Real(0.0, 10.0), "s", Rule;
        /// Whether everyone learns an ejected player's role.
        "Reveal roles" reveal_roles: bool = true, Switch, "", Rule;
        /// Whether players learn only the counts, and not who voted for whom.
        "Anonymous votes" anonymous_votes: bool = false, Switch, "", Rule;
    }
    sabotage: SabotageParams, "Sabotage" {
        /// The wait after a sabotage ends. It pauses in meetings.
        "Sabotage cooldown" cooldown: f64 = 30.0, Real(0.0, 300.0), "s", Rule;
        /// The wait at the start of a game.
        "First sabotage after" first_cooldown: f64 = 10.0, Real(0.0, 300.0), "s", Setup;
        /// How long the crew has to stop a meltdown.
        "Reactor countdown" reactor_time: f64 = 30.0, Real(5.0, 120.0), "s", Rule;
        /// How long the crew has to restore the oxygen.
        "Oxygen countdown" oxygen_time: f64 = 30.0, Real(5.0, 120.0), "s", Rule;
        /// How long a keypad, the lights or the radio takes to fix.
        "Repair time" repair_time: f64 = 3.0, Real(0.1, 20.0), "s", Rule;
        /// Whether a sabotage and a locked room can be had at the same time.
        "Sabotage with locks" with_locked_doors: bool = false, Switch, "", Rule;
    }
    ship: ShipParams, "Doors and vents" {
        /// How long a room's doors stay locked.
        "Door lock time" lock_time: f64 = 10.0, Real(1.0, 30.0), "s", Rule;
        /// How long after locking a room it can be locked again.
        "Door lock cooldown" lock_cooldown: f64 = 30.0, Real(1.0, 300.0), "s", Rule;
        /// How long climbing into or out of a vent takes.
        "Vent time" vent_time: f64 = 0.3, Real(0.05, 3.0), "s", Rule;
        /// How long crossing a decontamination zone takes.
        "Decontamination" decontamination_time: f64 = 3.0, Real(0.0, 10.0), "s", Rule;
    }
    agents: AgentParams, "Agents" {
        /// How the crew reasons: from all evidence, from hard evidence alone, or not at all.
        "Crew reasoning" crew: CrewMind = CrewMind::Bayes, Choice(CrewMind::NAMES), "", Setup;
        /// The style in which the impostors play. With `mixed`, each game's seed picks one.
        "Impostor style" impostors: ImpostorMind = ImpostorMind::Mixed, Choice(ImpostorMind::NAMES), "", Setup;
        /// How often players look around. Kills and vents are witnessed on their own tick regardless.
        "Glance interval" glance_interval: u32 = 6, Whole(1.0, 60.0), "ticks", Rule;
        /// The bonus that the current goal gets over its rivals.
        "Goal stickiness" inertia: f64 = 0.15, Real(0.0, 1.0), "", Rule;
        /// The suspicion at which a crewmate of average temperament votes to eject.
        "Vote threshold" vote_threshold: f64 = 0.8, Real(0.0, 1.0), "", Rule;
        /// How much temperaments differ between players. At 0 all are alike.
        "Temperament spread" temperament: f64 = 1.0, Real(0.0, 2.0), "×", Setup;
    }
    look: SceneryParams, "Scenery" {
        /// How thick the hull is drawn, outward from the floor's edge.
        "Hull thickness" hull_thickness: f64 = 0.5, Real(0.2, 1.5), "units", Look;
        /// The opacity of the grid on the floor.
        "Grid opacity" grid_alpha: f64 = 0.05, Real(0.0, 0.5), "", Look;
        /// The size of room names.
        "Room name size" room_label_size: f64 = 18.0, Real(8.0, 32.0), "points", Look;
        /// The size of player names.
        "Player name size" name_size: f64 = 14.0, Real(8.0, 24.0), "points", Look;
        /// How far an idle player bobs.
        "Idle bob" idle_bob: f64 = 0.1, Real(0.0, 0.5), "units", Look;
        /// How long a door takes to slide.
        "Door slide time" door_slide: f64 = 0.3, Real(0.05, 2.0), "s", Look;
        /// How long a body takes to fade to half its opacity.
        "Body fade time" body_ageing: f64 = 60.0, Real(1.0, 300.0), "s", Look;
        /// The share of the gap to its target that the camera closes each sixtieth of a second.
        "Camera follow speed" follow_factor: f64 = 0.1, Real(0.01, 1.0), "×", Look;
    }
}
