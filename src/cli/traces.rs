//! What the commands that read a trace have in common.

use std::path::Path;
use std::sync::Arc;

use super::tell;
use crate::files;
use crate::trace::{Trace, View};

/// Reads a trace on the map of `--map`, if that is given.
pub fn view_on(map: Option<&Path>) -> anyhow::Result<View> {
    let level = map.map(files::load_map).transpose()?.map(Arc::new);
    Ok(View {
        level,
        ..View::default()
    })
}

/// Prints what is to be said of a game's lines. Says whether the game was read to its end.
pub fn report_notes(source: &Path, trace: &Trace) -> bool {
    let source = source.display();
    for note in trace.notes().all() {
        tell("warning", format_args!("{source}: {note}"));
    }
    if trace.notes().left_out() > 0 {
        tell(
            "warning",
            format_args!(
                "{source}: {} more lines are passed over",
                trace.notes().left_out()
            ),
        );
    }
    if trace.is_mostly_off_floor() {
        let advice = trace.better_units().map(|units| {
            format!(
                "; a scale of {} with y_up {} puts them on it",
                units.scale, units.y_up
            )
        });
        tell(
            "warning",
            format_args!(
                "{source}: most players are off the floor, so the `scale` or `y_up` of the `hello` is likely wrong{}",
                advice.unwrap_or_default()
            ),
        );
    }
    if let Some(refusal) = trace.refusal() {
        tell(
            "error",
            format_args!("{source}: {refusal}; the rest of that game is not read"),
        );
    }
    trace.refusal().is_none()
}
