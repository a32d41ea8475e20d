//! One file for each tab but the canvas.

mod agent;
mod audit;
mod background_games;
mod branches;
mod breakpoints;
mod comparison;
mod condition;
mod editor;
mod events;
mod evidence;
mod experiments;
mod ghost_lab;
mod hidden;
mod intervene;
mod kill;
mod meeting;

mod outside_agent;
mod paths;
mod performance;
mod reported;
mod scores;
mod screens;
mod seats;
mod sight;
mod suspicion;
mod timeline;
mod tuning;
mod vision_lab;
mod your_game;

use std::path::Path;

pub use editor::{ReferencePicture, texture_of};
pub use experiments::PreparedExperiment;
pub use performance::Stage;

use crate::app::panel::{Panel, PanelSet};
use crate::app::session::Attachment;
use crate::files::workspace::{AttachmentKind, Choices, KeptAttachment, Workspace};
use crate::files::{FileError, Tab};

/// The set of all panels, each with its state.
#[derive(Default)]
pub struct Panels {
    pub tuning: tuning::TuningPanel,
    ghost_lab: ghost_lab::GhostLabPanel,
    vision_lab: vision_lab::VisionLabPanel,
    pub editor: editor::EditorPanel,
    outline: editor::OutlinePanel,
    properties: editor::PropertiesPanel,
    tasks: editor::TasksPanel,
    problems: editor::ProblemsPanel,
    agent: agent::AgentPanel,
    pub suspicion: suspicion::SuspicionPanel,
    paths: paths::PathsPanel,
    sight: sight::SightPanel,
    meeting: meeting::MeetingPanel,
    events: events::EventsPanel,
    intervene: intervene::IntervenePanel,
    security: screens::SecurityPanel,
    admin: screens::AdminPanel,
    pub performance: performance::PerformancePanel,
    timeline: timeline::TimelinePanel,
    breakpoints: breakpoints::BreakpointsPanel,
    branches: branches::BranchesPanel,
    pub experiments: experiments::ExperimentsPanel,
    pub seats: seats::SeatsPanel,
    your_game: your_game::YourGamePanel,
    audit: audit::AuditPanel,
}

impl PanelSet for Panels {
    fn get(&mut self, tab: Tab) -> Option<&mut dyn Panel> {
        Some(match tab {
            Tab::Canvas => return None,
            Tab::Tuning => &mut self.tuning,
            Tab::GhostLab => &mut self.ghost_lab,
            Tab::VisionLab => &mut self.vision_lab,
            Tab::MapEditor => &mut self.editor,
            Tab::Outline => &mut self.outline,
            Tab::Properties => &mut self.properties,
            Tab::Tasks => &mut self.tasks,
            Tab::Problems => &mut self.problems,
            Tab::Agent => &mut self.agent,
            Tab::Suspicion => &mut self.suspicion,
            Tab::Paths => &mut self.paths,
            Tab::Sight => &mut self.sight,
            Tab::Meeting => &mut self.meeting,
            Tab::Events => &mut self.events,
            Tab::Intervene => &mut self.intervene,
            Tab::Security => &mut self.security,
            Tab::Admin => &mut self.admin,
            Tab::Performance => &mut self.performance,
            Tab::Timeline => &mut self.timeline,
            Tab::Breakpoints => &mut self.breakpoints,
            Tab::Branches => &mut self.branches,
            Tab::Experiments => &mut self.experiments,
            Tab::Seats => &mut self.seats,
            Tab::YourGame => &mut self.your_game,
            Tab::Audit => &mut self.audit,
        })
    }
}

impl Panels {
    #[cfg(test)]
    pub fn forget_commands(&mut self) {
        self.seats = Default::default();
    }

    /// The pictures and results that are kept with the work.
    pub fn attachments(&self) -> Vec<Attachment> {
        let picture = self.editor.picture().map(ReferencePicture::attachment);
        picture
            .into_iter()
            .chain(self.experiments.attachments())
            .chain(self.seats.trial.attachment())
            .collect()
    }

    /// How the controls are set. A panel's serialized fields are stored under their names.
    pub fn choices(&self) -> Choices {
        let mut choices = Choices::default();
        choices.put("tuning", &self.tuning);
        choices.put("ghost_lab", &self.ghost_lab);
        choices.put("vision_lab", &self.vision_lab);
        choices.put("experiments", &self.experiments);
        self.editor.put_choices(&mut choices);
        choices
    }

    /// Takes the choices and attachments of the workspace in `folder`. Gives an error for each that cannot be read.
    pub fn restore(&mut self, workspace: &Workspace, folder: &Path) -> Vec<FileError> {
        let choices = &workspace.choices;
        self.tuning = choices.get("tuning");
        self.ghost_lab = choices.get("ghost_lab");
        self.vision_lab = choices.get("vision_lab");
        self.experiments = choices.get("experiments");
        self.editor.restore_choices(choices);
        let restore = |kept: &KeptAttachment| {
            let path = folder.join(&kept.file);
            match kept.kind {
                AttachmentKind::ReferencePicture => ReferencePicture::restore(&path, choices)
                    .map(|picture| self.editor.set_picture(Some(picture))),
                AttachmentKind::Trial => self.seats.trial.restore(&path),
                // These belong to no panel.
                AttachmentKind::Baseline | AttachmentKind::GhostArt => Ok(()),
                _ => self.experiments.restore(kept, &path),
            }
        };
        workspace
            .attachments
            .iter()
            .map(restore)
            .filter_map(Result::err)
            .collect()
    }

    /// Drops all that pointed into the map that was open.
    pub fn forget_map(&mut self) {
        self.vision_lab.forget_map();
        self.paths = Default::default();
        self.timeline = Default::default();
        self.editor.forget_map();
    }
}
