//! What can be done to the map editor's picked items as a whole.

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
    /// Those in the Edit menu and the palette.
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
