use std::io::{Write, stdout};
use std::path::PathBuf;

use strum::VariantArray;

use super::check::report_problems;
use super::{Outcome, status, tell};
use crate::files::{self, Aliases, ImportedMap, ObjectKind};

#[derive(clap::Args)]
pub struct Args {
    /// A traced JSON map, or a Tiled map (.tmx, .tmj)
    file: PathBuf,
    /// Pixels to a unit [default: 32 for a traced map, one tile for Tiled]
    #[arg(long, value_name = "PX_PER_UNIT", value_parser = parse_scale)]
    scale: Option<f64>,
    /// Say what the Tiled objects of a class, name or layer are: room, corridor, wall, furniture, window, curtain,
    /// door, vent, task, button, camera, decontamination, reactor_panel, oxygen_keypad, light_panel, radio,
    /// security_desk, admin_table or ignore
    #[arg(long = "as", value_name = "NAME=KIND", value_parser = parse_alias)]
    aliases: Vec<(String, ObjectKind)>,
    /// Where to write the map
    #[arg(short, long, value_name = "MAP.ron")]
    output: PathBuf,
}

fn parse_scale(text: &str) -> Result<f64, &'static str> {
    text.trim()
        .parse()
        .ok()
        .filter(|scale: &f64| scale.is_finite() && *scale > 0.0)
        .ok_or("write a number above 0")
}

fn parse_alias(text: &str) -> Result<(String, ObjectKind), String> {
    let (name, kind) = text.rsplit_once('=').ok_or("write NAME=KIND, like props=furniture")?;
    let kinds: Vec<String> = ObjectKind::VARIANTS.iter().map(|kind| kind.name()).collect();
    let Some(kind) = ObjectKind::parse(kind) else {
        return Err(format!("`{kind}` is not a kind; the kinds are {}", kinds.join(", ")));
    };
    Ok((name.to_owned(), kind))
}

impl Args {
    pub fn run(self) -> Outcome {
        super::refuse_to_overwrite(Some(&self.file), &self.output)?;
        let ImportedMap { level, notes } =
            files::read_foreign(&self.file)?.convert(self.scale, &Aliases(self.aliases))?;
        files::save_map(&self.output, &level.map)?;
        for note in notes {
            tell("note", format_args!("{}: {note}", self.file.display()));
        }
        report_problems(&self.output, &level);
        let map = &level.map;
        let size = level.bounds.size();
        let counts = [
            ("rooms", map.rooms.len()),
            ("corridors", map.corridors.len()),
            ("walls", map.walls.len()),
            ("doors", map.doors.len()),
            ("consoles", map.consoles.len()),
            ("vents", map.vents.len()),
            ("cameras", map.cameras.len()),
        ];
        let counts = counts.map(|(what, count)| format!("{what} {count}")).join(", ");
        writeln!(stdout(), "{}: {:.1} x {:.1} units; {counts}", self.output.display(), size.x, size.y)?;
        Ok(status(true))
    }
}
