//! Which parts of the HUD are shown. Settings store this, and painting reads it.

/// Which parts of the canvas's own interface are shown.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct HudParts {
    pub task_bar: bool,
    pub player_list: bool,
    pub minimap: bool,
    pub controls: bool,
}

#[cfg(feature = "app")]
impl HudParts {
    pub const NONE: Self = Self {
        task_bar: false,
        player_list: false,
        minimap: false,
        controls: false,
    };
}

impl Default for HudParts {
    fn default() -> Self {
        Self {
            task_bar: true,
            player_list: true,
            minimap: true,
            controls: true,
        }
    }
}
