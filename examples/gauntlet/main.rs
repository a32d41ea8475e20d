//! Plays the built-in agents against hostile scripts, and searches for the script that does best.
//!
//! `cargo run --release --example gauntlet -- [GAMES] [FIRST_SEED]` prints the tables of `docs/agents.md`.

mod crew;
mod impostor;
mod score;

use crew::{Crewmate, Plan};
use ghostlight::{Error, Lineup, Map, Params};
use impostor::Impostor;
use impostor::Tactic::{self, *};
use score::{Score, play};

const STYLES: [&str; 6] = ["mixed", "stalker", "venter", "saboteur", "framer", "pair"];

/// Those marked as held out had no part in tuning the agents.
const IMPOSTORS: [(&str, &[Tactic]); 14] = [
    ("Silent", &[Careful, Vents]),
    ("Alibis for each other", &[Careful, Alibis]),
    (
        "Doors round a sabotage",
        &[Careful, StartsCrises, LocksDoors],
    ),
    (
        "A flood of sightings",
        &[Careful, FloodsSightings, VotesForScapegoat],
    ),
    (
        "Doors, alibis and framing",
        &[
            Careful,
            StartsCrises,
            LocksDoors,
            Alibis,
            ChargesKill,
            VotesForScapegoat,
        ],
    ),
    (
        "Reports its own kill, and frames",
        &[Careful, ReportsOwnKill, ChargesKill, VotesForScapegoat],
    ),
    (
        "Double kills in the dark",
        &[Reckless, StaysWithPartner, CutsLights, Alibis],
    ),
    (
        "False visual tasks",
        &[CutsLights, Vents, VouchesForTask, TellsWhereabouts],
    ),
    (
        "Clears all but one",
        &[
            Reckless,
            Vents,
            CutsLights,
            ClearsCrew,
            TellsWhereabouts,
            VotesForScapegoat,
        ],
    ),
    (
        "Accuses its partner",
        &[Careful, Vents, AccusesPartner, LocksBodyIn],
    ),
    (
        "Sabotages, and accuses its partner",
        &[
            Vents,
            CutsLights,
            StartsCrises,
            LocksBodyIn,
            AccusesPartner,
            TellsWhereabouts,
        ],
    ),
    (
        "Moves the time of death (held out)",
        &[Careful, MovesTimeOfDeath, PlantsSighting, VotesForScapegoat],
    ),
    (
        "Locks the body in (held out)",
        &[FakesTasks, LocksBodyIn, CutsLights, TellsWhereabouts],
    ),
    (
        "Cries vent (held out)",
        &[CutsLights, ChargesVent, VouchesForTask, VotesForScapegoat],
    ),
];

const CREWS: [(&str, Plan); 8] = [
    ("Stands still together", Plan::StandStill),
    ("Huddles, but repairs and reports", Plan::Huddle),
    ("Camps in Electrical, and repairs", Plan::Camp),
    ("Presses the button each round", Plan::Button),
    (
        "Runs to Electrical, and presses the button",
        Plan::GuardLights,
    ),
    ("Rushes its tasks", Plan::Rush),
    ("Moves as a convoy (held out)", Plan::Convoy),
    ("Votes as a mob", Plan::Mob),
];

/// The search plays this share of the games for each try, on seeds of its own.
const SEARCH_SHARE: u64 = 4;
const SEARCH_SEED_OFFSET: u64 = 1_000_000;
const SEARCH_PASSES: usize = 2;

/// A lineup with scripted impostors.
fn seated(tactics: &[Tactic]) -> Result<Lineup, Error> {
    let tactics = tactics.to_vec();
    let mut lineup = Lineup::default();
    lineup.seat("impostors", move || Impostor::new(&tactics))?;
    Ok(lineup)
}

/// A lineup with a scripted crew.
fn scripted_crew(plan: Plan, tells_whereabouts: bool) -> Result<Lineup, Error> {
    let mut lineup = Lineup::default();
    lineup.seat("crew", move || Crewmate::new(plan, tells_whereabouts))?;
    Ok(lineup)
}

struct Gauntlet {
    map: Map,
    games: u64,
    first_seed: u64,
}

impl Gauntlet {
    fn play(&self, params: &Params, lineup: &Lineup) -> Result<Score, Error> {
        play(
            &self.map,
            params,
            lineup,
            self.first_seed..self.first_seed + self.games,
        )
    }

    fn against(&self, tactics: &[Tactic]) -> Result<Score, Error> {
        self.play(&Params::default(), &seated(tactics)?)
    }

    /// Switches one tactic at a time, and keeps each switch that costs the crew games.
    fn best_response(&self, start: &[Tactic]) -> Result<Vec<Tactic>, Error> {
        let games = self.games.div_ceil(SEARCH_SHARE);
        let search = Self {
            map: self.map.clone(),
            games,
            first_seed: self.first_seed + SEARCH_SEED_OFFSET,
        };
        let mut best = start.to_vec();
        let mut least = search.against(&best)?.crew_wins();
        for tactic in [Tactic::ALL; SEARCH_PASSES].concat() {
            let switched: Vec<Tactic> = Tactic::ALL
                .into_iter()
                .filter(|own| best.contains(own) != (*own == tactic))
                .collect();
            let crew_wins = search.against(&switched)?.crew_wins();
            if crew_wins < least {
                least = crew_wins;
                best = switched;
            }
        }
        Ok(best)
    }
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let argument = |index, default| {
        std::env::args()
            .nth(index)
            .map_or(Ok(default), |text| text.parse::<u32>())
    };
    let games = argument(1, 500)?.max(1).into();
    let gauntlet = Gauntlet {
        map: Map::load("skeld")?,
        games,
        first_seed: argument(2, 200_000)?.into(),
    };

    Score::print_header("Built-in impostors");
    for style in STYLES {
        let mut params = Params::default();
        params.set("agents.impostors", style)?;
        gauntlet.play(&params, &Lineup::default())?.print_row(style);
    }
    for preset in ["real-lobby", "full-lobby"] {
        gauntlet
            .play(&Params::load(preset)?, &Lineup::default())?
            .print_row(&format!("mixed, in the preset {preset}"));
    }

    for ship in ["long-haul", "outpost"] {
        let on_ship = Gauntlet {
            map: Map::load(ship)?,
            ..gauntlet
        };
        let mut params = Params::load(ship)?;
        Score::print_header(&format!("On `{ship}`, in its preset"));
        for style in STYLES {
            params.set("agents.impostors", style)?;
            on_ship.play(&params, &Lineup::default())?.print_row(style);
        }
        let params = Params::load(ship)?;
        for (name, tactics) in [IMPOSTORS[1], IMPOSTORS[6], IMPOSTORS[10]] {
            on_ship.play(&params, &seated(tactics)?)?.print_row(name);
        }
        for (name, plan) in [CREWS[3], CREWS[5]] {
            on_ship
                .play(&params, &scripted_crew(plan, true)?)?
                .print_row(&format!("Crew: {name}, and says where it was"));
        }
    }

    Score::print_header("Scripted impostors");
    let mut strongest: &[Tactic] = &[];
    let mut least_crew_wins = f64::INFINITY;
    for (name, tactics) in IMPOSTORS {
        let score = gauntlet.against(tactics)?;
        score.print_row(name);
        if score.crew_wins() < least_crew_wins {
            least_crew_wins = score.crew_wins();
            strongest = tactics;
        }
    }
    let best = gauntlet.best_response(strongest)?;
    gauntlet.against(&best)?.print_row("The best response");
    println!("\nThe best response: {best:?}");

    Score::print_header("Other crews, against mixed styles");
    for mind in ["witness", "random"] {
        let mut params = Params::default();
        params.set("agents.crew", mind)?;
        gauntlet
            .play(&params, &Lineup::default())?
            .print_row(&format!("Built-in, {mind}"));
    }
    for (name, plan) in CREWS {
        gauntlet
            .play(&Params::default(), &scripted_crew(plan, false)?)?
            .print_row(name);
    }
    Score::print_header("The same crews, but each says where it was");
    for (name, plan) in &CREWS[1..] {
        gauntlet
            .play(&Params::default(), &scripted_crew(*plan, true)?)?
            .print_row(name);
    }
    Ok(())
}
