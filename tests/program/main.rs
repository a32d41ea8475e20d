//! The program and the library, from outside.

#[cfg(unix)]
mod agents;
mod commands;
mod exchange;
mod formats;
mod icons;
mod imports;
mod library;
mod old_files;
mod outputs;
mod probe;
mod recordings;
mod reports;
mod retired;
mod sweeps;
mod traces;
mod tuning;

use assert_cmd::Command;
use assert_cmd::assert::Assert;

/// Arguments are split at spaces, and `@name` stands for that file in `folder`.
fn ghostlight_in(folder: &std::path::Path, arguments: &str) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_ghostlight"));
    command
        .env_remove("DISPLAY")
        .env_remove("WAYLAND_DISPLAY")
        .env_remove("WAYLAND_SOCKET");
    command.args(arguments.split_whitespace().map(|word| {
        word.strip_prefix('@')
            .map_or(word.into(), |name| folder.join(name))
    }));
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
    text.lines()
        .map(|line| serde_json::from_str(line).unwrap())
        .collect()
}

/// All that a command printed, as one value.
fn printed_json(run: &Assert) -> serde_json::Value {
    serde_json::from_str(&stdout(run)).unwrap()
}

fn unzipped(path: &std::path::Path) -> String {
    std::io::read_to_string(flate2::read::GzDecoder::new(
        std::fs::File::open(path).unwrap(),
    ))
    .unwrap()
}

#[cfg(unix)]
fn start(arguments: &[&str]) -> std::process::Child {
    std::process::Command::new(env!("CARGO_BIN_EXE_ghostlight"))
        .args(arguments)
        .stderr(std::process::Stdio::piped())
        .spawn()
        .unwrap()
}

#[cfg(unix)]
fn signal(name: &str, process: u32) {
    Command::new("sh")
        .args(["-c", &format!("kill -s {name} {process}")])
        .assert()
        .success();
}

/// As `timeout` does. The process may be gone by the second.
#[cfg(unix)]
fn signal_twice(name: &str, process: u32) {
    let script = format!("kill -s {name} {process} && {{ kill -s {name} {process}; true; }}");
    Command::new("sh").args(["-c", &script]).assert().success();
}

/// The limit only keeps a broken test from hanging.
#[cfg(unix)]
fn wait_until(done: impl Fn() -> bool) {
    for _ in 0..6_000 {
        if done() {
            return;
        }
        std::thread::sleep(std::time::Duration::from_millis(10));
    }
    panic!("it did not happen within a minute");
}
