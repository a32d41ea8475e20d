//! The options and settings that are either on or off.

use crate::files::Settings;
use crate::paint::PaintOptions;

/// An option that a command turns on or off.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Switch {
    Fog,
    Roles,
    TaskBar,
    PlayerList,
    Minimap,
    Controls,
    LightTheme,
    ReducedMotion,
    Symbols,
    CentreOnMeetings,
    Tips,
}

impl Switch {
    pub const ALL: [Self; 11] = [
        Self::Fog,
        Self::Roles,
        Self::TaskBar,
        Self::PlayerList,
        Self::Minimap,
        Self::Controls,
        Self::LightTheme,
        Self::ReducedMotion,
        Self::Symbols,
        Self::CentreOnMeetings,
        Self::Tips,
    ];

    pub fn title(self) -> &'static str {
        match self {
            Self::Fog => "Fog of war",
            Self::Roles => "Reveal impostors",
            Self::TaskBar => "Task bar",
            Self::PlayerList => "Player list",
            Self::Minimap => "Minimap",
            Self::Controls => "Control panel",
            Self::LightTheme => "Light theme instead of dark",
            Self::ReducedMotion => "Reduced motion",
            Self::Symbols => "Symbols on player colours",
            Self::CentreOnMeetings => "Centre the view on meetings",
            Self::Tips => "Things to try",
        }
    }

    pub fn is_on(self, options: &PaintOptions, settings: &Settings) -> bool {
        *self.flag(&mut options.clone(), &mut settings.clone())
    }

    pub fn toggle(self, options: &mut PaintOptions, settings: &mut Settings) {
        let flag = self.flag(options, settings);
        *flag = !*flag;
    }

    fn flag<'a>(self, options: &'a mut PaintOptions, settings: &'a mut Settings) -> &'a mut bool {
        match self {
            Self::Fog => &mut options.fog,
            Self::Roles => &mut options.reveal_roles,
            Self::TaskBar => &mut settings.parts.task_bar,
            Self::PlayerList => &mut settings.parts.player_list,
            Self::Minimap => &mut settings.parts.minimap,
            Self::Controls => &mut settings.parts.controls,
            Self::LightTheme => &mut settings.light,
            Self::ReducedMotion => &mut settings.reduced_motion,
            Self::Symbols => &mut settings.symbols,
            Self::CentreOnMeetings => &mut settings.centre_on_meetings,
            Self::Tips => &mut settings.tips,
        }
    }
}
