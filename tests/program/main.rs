//! The program and the library, from outside.

mod commands;
mod formats;
mod probe;

use assert_cmd::Command;
use assert_cmd::assert::Assert;

/// Arguments are split at spaces, and `@name` stands for that file in `folder`.
fn ghostlight_in(folder: &std::path::Path, arguments: &str) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_ghostlight"));
    command.env_remove("DISPLAY").env_remove("WAYLAND_DISPLAY").env_remove("WAYLAND_SOCKET");
    command.args(
        arguments
            .split_whitespace()
            .map(|word| word.strip_prefix('@').map_or(word.into(), |name| folder.join(name))),
    );
    command
}

fn ghostlight(arguments: &str) -> Command {
    ghostlight_in("tests/formats".as_ref(), arguments)
}

fn stdout(run: &Assert) -> String {
    String::from_utf8(run.get_output().stdout.clone()).unwrap()
}

fn stderr(run: &Assert) -> String {
    String::from_utf8(run.get_output().stderr.clone()).unwrap()
}

fn json_lines(text: &str) -> Vec<serde_json::Value> {
    text.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}
