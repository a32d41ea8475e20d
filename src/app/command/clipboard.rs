//! What can be done to the map editor's picked items as a whole.

/// A clipboard command of the map editor.
#[derive(Clone, Debug, PartialEq)]
pub enum ClipboardAction {
    SelectAll,
    Cut,
    Copy,
    /// The system answers with [`Self::Paste`].
    AskToPaste,
    Paste(String),
    Duplicate,
    Delete,
}

impl ClipboardAction {
    /// The actions that the Edit menu and the palette list.
    pub const LISTED: [Self; 6] = [
        Self::Cut,
        Self::Copy,
        Self::AskToPaste,
        Self::Duplicate,
        Self::Delete,
        Self::SelectAll,
    ];

    pub fn title(&self) -> &'static str {
        match self {
            Self::SelectAll => "Select all",
            Self::Cut => "Cut",
            Self::Copy => "Copy",
            Self::AskToPaste | Self::Paste(_) => "Paste",
            Self::Duplicate => "Duplicate",
            Self::Delete => "Delete",
        }
    }
}
