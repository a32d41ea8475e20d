//! A report in words and tables, the same for the window, the terminal and the saved page.

use super::example::Example;
use super::figures::{Count, Durations};
use super::report::BalanceReport;
use crate::agent::ImpostorStyle;
use crate::sim::{Cause, Winner};
use crate::study::Estimate;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Topic {
    Levers,
    Endings,
    Styles,
    Places,
    Repairs,
}

pub struct Table {
    pub title: &'static str,
    /// How to read it.
    pub note: String,
    pub columns: &'static [&'static str],
    pub rows: Vec<Row>,
}

pub struct Row {
    pub cells: Vec<Cell>,
    pub bar: Option<Bar>,
    /// It shows something that a designer would want to mend.
    pub is_warning: bool,
}

pub struct Cell {
    pub text: String,
    pub example: Option<Example>,
}

/// A figure and its interval as positions along a scale, from 0 at its left to 1 at its right.
#[derive(Clone, Copy)]
pub struct Bar {
    pub zero: f64,
    pub figure: Estimate,
}

impl Cell {
    fn new(text: impl Into<String>, example: Option<Example>) -> Self {
        Self { text: text.into(), example }
    }

    fn count(count: Count) -> Self {
        Self::new(count.count.to_string(), count.first)
    }

    fn share(share: Option<Estimate>, example: Option<Example>) -> Self {
        Self::new(share.map(|share| share.percent().text("%")).unwrap_or_default(), example)
    }

    /// The mean, and the longest, which is the example.
    fn durations(durations: Durations) -> Self {
        let (Some(mean), Some(longest)) = (durations.mean(), durations.longest) else {
            return Self::new("", None);
        };
        Self::new(format!("{mean:.0} s, up to {:.0}", longest.seconds), Some(longest.example))
    }
}

impl Row {
    fn new<const N: usize>(cells: [Cell; N], share: Option<Estimate>) -> Self {
        Self { cells: cells.into(), bar: share.map(|figure| Bar { zero: 0.0, figure }), is_warning: false }
    }
}

impl Topic {
    pub const ALL: [Self; 5] = [Self::Levers, Self::Endings, Self::Styles, Self::Places, Self::Repairs];
}

impl BalanceReport {
    /// The win rate, the verdict if the games allow one, any warning about the map, and the length of a game.
    /// Empty before the first game.
    pub fn headlines(&self) -> Vec<Cell> {
        let baseline = &self.baseline;
        let Some(rate) = baseline.tally.win_rate() else { return Vec::new() };
        let crew_endings = Cause::ALL.into_iter().filter(|cause| cause.winner() == Winner::Crew);
        let a_win = crew_endings.filter_map(|cause| baseline.endings[cause as usize].first).next();
        let wins = format!("The crew wins {} of {} games", rate.percent().text("%"), baseline.tally.games);
        let mut headlines = vec![Cell::new(wins, a_win)];
        if let Some(verdict) = self.verdict() {
            headlines.push(verdict);
        }
        if let Some(warning) = &self.map_warning {
            headlines.push(Cell::new(format!("On this map the {warning}"), None));
        }
        if let (Some(mean), Some(longest)) = (baseline.tally.length(), baseline.lengths.longest) {
            let text =
                format!("A game lasts {}, and the longest took {:.0} s", mean.text(" s"), longest.seconds);
            headlines.push(Cell::new(text, Some(longest.example)));
        }
        headlines
    }

    /// Which side wins more than it should, and how it mostly does. `None` while the games cannot tell.
    fn verdict(&self) -> Option<Cell> {
        let rate = self.baseline.tally.win_rate().filter(|rate| !rate.holds(self.target))?;
        let (winner, side) = if rate.value > self.target {
            (Winner::Crew, "the crew")
        } else {
            (Winner::Impostors, "the impostors")
        };
        let causes = Cause::ALL.into_iter().filter(|cause| cause.winner() == winner);
        let cause = causes.max_by_key(|&cause| self.baseline.endings[cause as usize].count)?;
        let (_, reason) = cause.describe().split_once(": ")?;
        Some(Cell::new(
            format!("That favours {side}, who mostly win because {reason}"),
            self.baseline.endings[cause as usize].first,
        ))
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
        let effects = levers.iter().filter_map(|lever| Some((lever, lever.effect()?)));
        let widest =
            effects.clone().map(|(_, effect)| effect.high.max(-effect.low)).fold(f64::MIN_POSITIVE, f64::max);
        let rows = effects.map(|(lever, effect)| {
            let [value, low, high] =
                [effect.value, effect.low, effect.high].map(|end| 0.5 + end / widest / 2.0);
            let cells = vec![
                Cell::new(lever.tunable().key, None),
                Cell::new(format!("{} to {}", lever.low.value(), lever.high.value()), None),
                Cell::new(effect.points().replace(" points", ""), lever.example()),
            ];
            Row {
                cells,
                bar: Some(Bar { zero: 0.5, figure: Estimate { value, low, high } }),
                is_warning: false,
            }
        });
        Table {
            title: "Levers",
            note: format!(
                "The points of win rate that the crew gains from the first value to the second, on the same {} seeds. \
                 An interval that holds 0 shows no effect.",
                self.lever_seeds
            ),
            columns: &["Tunable", "Tried", "Effect"],
            rows: rows.collect(),
        }
    }

    fn ending_table(&self) -> Table {
        let row = |cause: Cause| {
            let games = self.baseline.endings[cause as usize];
            let share = self.baseline.share(games);
            Row::new([Cell::new(cause.describe(), None), Cell::share(share, games.first)], share)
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
        let played =
            ImpostorStyle::ALL.into_iter().zip(self.baseline.styles).filter(|(_, own)| own.games.count > 0);
        let rows = played.map(|(style, figures)| {
            let share = Estimate::of_trials(figures.crew_wins.count, figures.games.count);
            let wins = Cell::share(share, figures.crew_wins.first);
            Row::new([Cell::new(style.name(), None), Cell::count(figures.games), wins], share)
        });
        Table {
            title: "Impostor styles",
            note: "How the crew does against each way of playing an impostor.".into(),
            columns: &["Style", "Games", "Crew wins"],
            rows: rows.collect(),
        }
    }

    fn place_table(&self) -> Table {
        let rows = self.baseline.places_by_kills().into_iter().map(|(area, place)| {
            let visited =
                self.baseline.share(place.visits).map(|share| format!("{:.0}%", share.value * 100.0));
            let cells = vec![
                Cell::new(self.base.level.area_name(area), None),
                Cell::count(place.kills),
                Cell::count(place.unseen),
                Cell::durations(place.until_found),
                Cell::new(visited.unwrap_or_default(), place.visits.first),
            ];
            Row { cells, bar: None, is_warning: self.baseline.is_rarely_visited(place) }
        });
        Table {
            title: "Places",
            note: "A kill is unseen if no crewmate saw it. A body that nobody reported has no time. \
                   Places that the living enter in under 5% of the games are marked."
                .into(),
            columns: &["Place", "Kills", "Unseen", "Body found in", "Visited in"],
            rows: rows.collect(),
        }
    }

    fn repair_table(&self) -> Table {
        let rows = self.repairs.iter().map(|walk| {
            let figures = self.baseline.sabotages[walk.kind as usize];
            let cells = vec![
                Cell::new(walk.label(), None),
                Cell::new(self.base.level.area_name(walk.from), None),
                Cell::count(figures.started),
                Cell::durations(figures.until_fixed),
                if walk.timer.is_some() { Cell::count(figures.losses) } else { Cell::new("", None) },
            ];
            Row { cells, bar: None, is_warning: walk.is_tight() }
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
