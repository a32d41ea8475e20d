//! A report in words and tables, the same for the window, the terminal and the saved page.

use super::example::Example;
use super::figures::{Count, Durations};
use super::report::BalanceReport;
use super::suggestion::{is_rough, often_times_out};
use crate::agent::ImpostorStyle;
use crate::params::Domain;
use crate::sim::{Cause, Winner};
use crate::study::Estimate;

/// The subject of one of a report's tables.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Topic {
    Levers,
    Endings,
    Styles,
    Places,
    Repairs,
}

/// One table of a report, as text.
pub struct Table {
    pub title: &'static str,
    /// How to read it.
    pub note: String,
    pub columns: &'static [&'static str],
    pub rows: Vec<Row>,
}

/// One row of a table.
pub struct Row {
    pub cells: Vec<Cell>,
    pub bar: Option<Bar>,
    /// Whether it shows something that a designer would want to mend.
    pub is_warning: bool,
}

/// A figure in words, with a game that shows it.
pub struct Cell {
    pub text: String,
    pub example: Option<Example>,
    /// The key of the tunable that the text names, which is what a command line takes.
    pub key: Option<&'static str>,
}

/// A figure and its interval as positions along a scale, from 0 at its left to 1 at its right.
#[derive(Clone, Copy)]
pub struct Bar {
    pub zero: f64,
    pub figure: Estimate,
}

impl Cell {
    fn new(text: impl Into<String>, example: Option<Example>) -> Self {
        Self {
            text: text.into(),
            example,
            key: None,
        }
    }

    fn count(count: Count) -> Self {
        Self::new(count.count.to_string(), count.first)
    }

    fn share(share: Option<Estimate>, example: Option<Example>) -> Self {
        Self::new(
            share
                .map(|share| share.percent().text("%"))
                .unwrap_or_default(),
            example,
        )
    }

    /// The mean, and the longest, which is the example.
    fn durations(durations: Durations) -> Self {
        let (Some(mean), Some(longest)) = (durations.mean(), durations.longest) else {
            return Self::new("", None);
        };
        Self::new(
            format!("{mean:.0} s, up to {:.0}", longest.seconds),
            Some(longest.example),
        )
    }
}

impl Row {
    fn new<const N: usize>(cells: [Cell; N], share: Option<Estimate>) -> Self {
        Self {
            cells: cells.into(),
            bar: share.map(|figure| Bar { zero: 0.0, figure }),
            is_warning: false,
        }
    }
}

impl Topic {
    pub const ALL: [Self; 5] = [
        Self::Levers,
        Self::Endings,
        Self::Styles,
        Self::Places,
        Self::Repairs,
    ];
}

impl BalanceReport {
    /// The win rate, the verdict if the games allow one, any timeouts, any warning about the map, and the length of a game.
    /// Empty before the first game.
    pub fn headlines(&self) -> Vec<Cell> {
        let baseline = &self.findings.baseline;
        let Some(rate) = baseline.tally.win_rate() else {
            return Vec::new();
        };
        let crew_endings = Cause::ALL
            .into_iter()
            .filter(|cause| cause.winner() == Winner::Crew);
        let a_win = crew_endings
            .filter_map(|cause| baseline.endings[cause as usize].first)
            .next();
        let wins = format!(
            "The crew wins {} of {} games",
            rate.percent().text("%"),
            baseline.tally.games
        );
        let mut headlines = vec![Cell::new(wins, a_win)];
        headlines.extend(self.verdict());
        let timeouts = baseline.endings[Cause::Timeout as usize];
        if let Some(share) = baseline.share(timeouts).filter(|_| timeouts.count > 0) {
            let text = format!(
                "Time runs out in {} of the games, and nobody wins those",
                share.percent().text("%")
            );
            headlines.push(Cell::new(text, timeouts.first));
        }
        if let Some(warning) = &self.map_warning {
            headlines.push(Cell::new(format!("On this map the {warning}"), None));
        }
        if let (Some(mean), Some(longest)) = (baseline.tally.length(), baseline.lengths.longest) {
            let text = format!(
                "A game lasts {}, and the longest took {:.0} s",
                mean.text(" s"),
                longest.seconds
            );
            headlines.push(Cell::new(text, Some(longest.example)));
        }
        headlines
    }

    /// The answer in two or three words.
    pub fn short_verdict(&self) -> &'static str {
        let tally = &self.findings.baseline.tally;
        match (self.favoured_side(), tally.win_rate()) {
            (Some(Winner::Crew), _) => "Favours the crew",
            (Some(_), _) => "Favours the impostors",
            (None, Some(rate)) if often_times_out(tally) || !rate.holds(self.findings.target) => {
                "Time decides too many games"
            }
            (None, Some(rate)) if !is_rough(rate) => "Fair, as far as these games tell",
            (None, _) => "Too few games to tell",
        }
    }

    /// The side that wins more than its share of the target. `None` while the games cannot tell.
    fn favoured_side(&self) -> Option<Winner> {
        // A game that the crew does not win may have timed out, so each side is held against its own share.
        let target = self.findings.target;
        let is_favoured = |&(winner, share): &(Winner, f64)| {
            Estimate::of_trials(
                self.findings.baseline.wins_of(winner),
                self.findings.baseline.tally.games,
            )
            .is_some_and(|rate| rate.low > share)
        };
        [(Winner::Crew, target), (Winner::Impostors, 1.0 - target)]
            .into_iter()
            .find(is_favoured)
            .map(|(winner, _)| winner)
    }

    /// Which side wins more than its share of the target, and how. `None` while the games cannot tell.
    fn verdict(&self) -> Option<Cell> {
        let games = |cause: &Cause| self.findings.baseline.endings[*cause as usize];
        let causes_of = |winner| {
            Cause::ALL
                .into_iter()
                .filter(move |cause| cause.winner() == winner)
        };
        let winner = self.favoured_side()?;
        let side = if winner == Winner::Crew {
            "the crew"
        } else {
            "the impostors"
        };
        let most = causes_of(winner).map(|cause| games(&cause).count).max()?;
        let usual: Vec<Cause> = causes_of(winner)
            .filter(|cause| games(cause).count == most)
            .collect();
        let reasons: Vec<&str> = usual
            .iter()
            .filter_map(|cause| Some(cause.describe().split_once(": ")?.1))
            .collect();
        let how = if 2 * most > self.findings.baseline.wins_of(winner) {
            "mostly win"
        } else {
            "win most often"
        };
        let text = format!(
            "That favours {side}, who {how} because {}",
            reasons.join(", or because ")
        );
        Some(Cell::new(text, games(usual.first()?).first))
    }

    pub fn table(&self, topic: Topic) -> Table {
        match topic {
            Topic::Levers => self.lever_table(),
            Topic::Endings => self.ending_table(),
            Topic::Styles => self.style_table(),
            Topic::Places => self.place_table(),
            Topic::Repairs => self.repair_table(),
        }
    }

    fn lever_table(&self) -> Table {
        let levers = self.levers();
        let effects = levers
            .iter()
            .filter_map(|lever| Some((lever, lever.effect()?)));
        let widest = effects
            .clone()
            .map(|(_, effect)| effect.high.max(-effect.low))
            .fold(f64::MIN_POSITIVE, f64::max);
        let rows = effects.map(|(lever, effect)| {
            let [value, low, high] =
                [effect.value, effect.low, effect.high].map(|end| 0.5 + end / widest / 2.0);
            let first = match lever.tunable().domain {
                Domain::Switch => lever.low.amount(),
                _ => lever.low.value().to_string(),
            };
            let cells = vec![
                Cell {
                    key: Some(lever.tunable().key),
                    ..Cell::new(lever.tunable().label, None)
                },
                Cell::new(format!("{first} to {}", lever.high.amount()), None),
                Cell::new(effect.points().replace(" points", ""), lever.example()),
            ];
            Row {
                cells,
                bar: Some(Bar {
                    zero: 0.5,
                    figure: Estimate { value, low, high },
                }),
                is_warning: false,
            }
        });
        Table {
            title: "Levers",
            note: format!(
                "The points of win rate that the crew gains from the first value to the second, on up to {} seeds. \
                 Several are turned in each game, and one stops once its effect is clear. An interval that holds 0 shows no effect.",
                self.findings.lever_seeds
            ),
            columns: &["Tunable", "Tried", "Effect"],
            rows: rows.collect(),
        }
    }

    fn ending_table(&self) -> Table {
        let row = |cause: Cause| {
            let games = self.findings.baseline.endings[cause as usize];
            let share = self.findings.baseline.share(games);
            Row::new(
                [
                    Cell::new(cause.describe(), None),
                    Cell::share(share, games.first),
                ],
                share,
            )
        };
        let rows = Cause::ALL.map(row).into();
        Table {
            title: "Endings",
            note: "How the games were decided.".into(),
            columns: &["Ending", "Games"],
            rows,
        }
    }

    fn style_table(&self) -> Table {
        let played = ImpostorStyle::ALL
            .into_iter()
            .zip(self.findings.baseline.styles)
            .filter(|(_, own)| own.games.count > 0);
        let rows = played.map(|(style, figures)| {
            let share = Estimate::of_trials(figures.crew_wins.count, figures.games.count);
            let wins = Cell::share(share, figures.crew_wins.first);
            Row::new(
                [
                    Cell::new(style.name(), None),
                    Cell::count(figures.games),
                    wins,
                ],
                share,
            )
        });
        Table {
            title: "Impostor styles",
            note: "How the crew does against each way of playing an impostor.".into(),
            columns: &["Style", "Games", "Crew wins"],
            rows: rows.collect(),
        }
    }

    fn place_table(&self) -> Table {
        let rows = self
            .findings
            .baseline
            .places_by_kills()
            .into_iter()
            .map(|(area, place)| {
                let visited = self
                    .findings
                    .baseline
                    .share(place.visits)
                    .map(|share| format!("{:.0}%", share.value * 100.0));
                let cells = vec![
                    Cell::new(self.base.level.area_name(area), None),
                    Cell::count(place.kills),
                    Cell::count(place.unseen),
                    Cell::durations(place.until_found),
                    Cell::new(visited.unwrap_or_default(), place.visits.first),
                ];
                Row {
                    cells,
                    bar: None,
                    is_warning: self.findings.baseline.is_rarely_visited(place),
                }
            });
        Table {
            title: "Places",
            note:
                "A kill is unseen if no crewmate saw it. A body that nobody reported has no time. \
                   Places that the living enter in under 5% of the games are marked."
                    .into(),
            columns: &["Place", "Kills", "Unseen", "Body found in", "Visited in"],
            rows: rows.collect(),
        }
    }

    fn repair_table(&self) -> Table {
        let rows = self.findings.repairs.iter().map(|walk| {
            let figures = self.findings.baseline.sabotages[walk.kind as usize];
            let cells = vec![
                Cell::new(walk.label(), None),
                Cell::new(self.base.level.area_name(walk.from), None),
                Cell::count(figures.started),
                Cell::durations(figures.until_fixed),
                if walk.timer.is_some() {
                    Cell::count(figures.losses)
                } else {
                    Cell::new("", None)
                },
            ];
            Row {
                cells,
                bar: None,
                is_warning: walk.is_tight(),
            }
        });
        Table {
            title: "Repairs",
            note: "The longest walk to a panel and the work there, with every door open, against the timer. \
                   One that takes over 80% of its timer is marked."
                .into(),
            columns: &["At worst", "From", "Sabotaged", "Fixed in", "Games lost"],
            rows: rows.collect(),
        }
    }
}
