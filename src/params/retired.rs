//! Switches that turned a corrected rule off. No game has them, but files that name them still open.

use super::{Class, Domain, Params, Tunable};

/// A switch that is gone.
pub struct Retired {
    pub tunable: Tunable,
    /// The key that it followed in the table, and so in the text that a sweep's fingerprint hashes.
    #[cfg_attr(
        not(feature = "app"),
        allow(dead_code, reason = "only a fingerprint reads it")
    )]
    pub after: &'static str,
}

pub static RETIRED: [Retired; 2] = [
    Retired {
        tunable: switch("kill.through_glass", |_, raw| {
            note_if_on(
                raw,
                "kill.through_glass was on, but is gone: no kill reaches through a window",
            );
        }),
        after: "kill.first_cooldown",
    },
    Retired {
        tunable: switch("meeting.seats_across_walls", |_, raw| {
            note_if_on(
                raw,
                "meeting.seats_across_walls was on, but is gone: players meet on the button's side of any wall",
            );
        }),
        after: "meeting.anonymous_votes",
    },
];

/// A tunable that is always off, and whose `write` changes nothing.
const fn switch(key: &'static str, write: fn(&mut Params, f64)) -> Tunable {
    Tunable {
        key,
        label: "",
        group: "",
        help: "",
        unit: "",
        class: Class::Rule,
        domain: Domain::Switch,
        read: |_| 0.0,
        write,
    }
}

fn note_if_on(raw: f64, note: &str) {
    if raw != 0.0 {
        log::warn!("{note}");
    }
}
