//! The reasons for which a button of the seat is not lit.

/// Why a player cannot do something now. It tells nothing that the player does not know.
#[derive(Clone, Copy, Debug, PartialEq, thiserror::Error)]
pub enum Unavailable {
    #[error("Ready in {} s", .seconds.ceil())]
    Cooldown { seconds: f64 },
    #[error("The game is over")]
    GameOver,
    #[error("Not during a meeting")]
    InMeeting,
    #[error("Ghosts cannot do that")]
    Ghost,
    #[error("Only impostors can do that")]
    NotImpostor,
    #[error("Not from inside a vent")]
    InVent,
    #[error("Not during a sabotage")]
    Sabotaged,
    #[error("Not while a room is locked")]
    Locked,
    #[error("Communications are down")]
    CommsDown,
    #[error("The map lacks the equipment")]
    NoEquipment,
    #[error("Nothing to use within reach")]
    NoConsole,
    #[error("No body within reach")]
    NoBody,
    #[error("No crewmate within reach")]
    NoVictim,
    #[error("No vent within reach")]
    NoVent,
    #[error("The button is out of reach")]
    NotAtButton,
    #[error("You have no emergency meeting left")]
    ButtonUsed,
}
