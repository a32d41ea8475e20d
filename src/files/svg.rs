//! A map as SVG, in map units, with a named layer for each kind of item.

use maud::{Markup, html};

use crate::geom::{Bounds, Point};
use crate::map::{AreaFloor, Blocks, ConsoleKind, Level, Rgb};

/// The units of space around the map.
const MARGIN: f64 = 2.0;

/// Wraps contents in a group that Inkscape knows as a layer. Other editors name a group by its id.
pub(super) fn layer(name: &str, contents: Markup) -> Markup {
    html! { g id=(name.to_lowercase().replace(' ', "-")) "inkscape:groupmode"="layer" "inkscape:label"=(name) { (contents) } }
}

/// Draws a map. `under_names` is drawn over the map but under the names of its rooms.
pub(super) fn map_svg(level: &Level, pixels_per_unit: f64, under_names: Markup) -> Markup {
    let view = level.bounds.grown(MARGIN);
    let Bounds { min, .. } = view;
    let size = view.size();
    let map = &level.map;
    let floors = |is_room: bool| {
        let areas = map
            .areas()
            .zip(&level.floors)
            .filter(move |(_, floor)| floor.is_room == is_room);
        let usual = if is_room {
            Rgb::hex(0x7C8794)
        } else {
            Rgb::hex(0x59616B)
        };
        html! { @for (area, floor) in areas {
            path d=(rings(floor.region.outlines())) fill=(String::from(area.color.unwrap_or(usual))) { (title(&floor.name)) }
        } }
    };
    let walls = |blocks: Blocks, usual: Rgb| {
        let walls = map
            .walls
            .iter()
            .zip(&level.walls)
            .filter(move |(wall, _)| wall.blocks == blocks);
        html! { @for (wall, region) in walls {
            path d=(rings(region.outlines())) fill=(String::from(wall.color.unwrap_or(usual))) { (title(&wall.id)) }
        } }
    };
    html! {
        svg xmlns="http://www.w3.org/2000/svg" "xmlns:inkscape"="http://www.inkscape.org/namespaces/inkscape"
            width=(number(size.x * pixels_per_unit)) height=(number(size.y * pixels_per_unit))
            viewBox=([min.x, min.y, size.x, size.y].map(number).join(" ")) fill-rule="evenodd" font-family="sans-serif" {
            (title(&map.name))
            (layer("Space", html! { rect x=(number(min.x)) y=(number(min.y)) width=(number(size.x)) height=(number(size.y)) fill="#14161A" {} }))
            (layer("Corridors", floors(false)))
            (layer("Rooms", floors(true)))
            (layer("Decontamination", html! { @for zone in &map.decontamination {
                path d=(rings([zone.outline.clone()])) fill="#5FE0A0" fill-opacity="0.35" { (title(&zone.id)) }
            } }))
            (layer("Furniture and windows", walls(Blocks::Walking, Rgb::hex(0x4A6B86))))
            (layer("Curtains", walls(Blocks::Sight, Rgb::hex(0x8A6FA8))))
            (layer("Walls", walls(Blocks::Both, Rgb::hex(0x2A2D33))))
            (equipment(level))
            (under_names)
            (layer("Names", html! { @for floor in level.floors.iter().filter(|floor| floor.is_room) { (room_name(floor)) } }))
        }
    }
}

fn equipment(level: &Level) -> Markup {
    let map = &level.map;
    let consoles = |for_tasks: bool, fill: &str| {
        let consoles = map
            .consoles
            .iter()
            .filter(|console| (console.kind == ConsoleKind::Task) == for_tasks);
        html! { @for console in consoles { (dot(console.at, 0.35, fill, &console.id)) } }
    };
    html! {
        (layer("Doors", html! { @for door in &map.doors {
            path d=(line(&[door.from, door.to])) stroke="#E8B04A" stroke-width="0.3" { (title(&door.id)) }
        } }))
        (layer("Task consoles", consoles(true, "#F5E04A")))
        (layer("Equipment", consoles(false, "#FF8A5C")))
        (layer("Vents", html! { @for vent in &map.vents { (dot(vent.at, 0.5, "#22262B", &vent.id)) } }))
        (layer("Cameras", html! { @for camera in &map.cameras { (dot(camera.at, 0.3, "#4FB3E8", &camera.id)) } }))
        (layer("Button", html! { @if let Some(at) = map.button { (dot(at, 0.5, "#E5383B", "button")) } }))
    }
}

fn room_name(floor: &AreaFloor) -> Markup {
    caption(floor.bounds.center(), &floor.name, "#FFFFFF")
}

/// Centred text with a dark edge.
pub(super) fn caption(at: Point, words: &str, fill: &str) -> Markup {
    html! {
        text x=(number(at.x)) y=(number(at.y)) font-size="1.3" text-anchor="middle" fill=(fill) stroke="#000000"
            stroke-width="0.25" stroke-linejoin="round" paint-order="stroke" { (xml_text(words)) }
    }
}

fn dot(at: Point, radius: f64, fill: &str, name: &str) -> Markup {
    html! { circle cx=(number(at.x)) cy=(number(at.y)) r=(radius) fill=(fill) { (title(name)) } }
}

fn title(words: &str) -> Markup {
    html! { title { (xml_text(words)) } }
}

/// Replaces control characters by spaces, since XML cannot hold most of them even when escaped.
pub(super) fn xml_text(words: &str) -> String {
    words.replace(
        |c: char| c.is_control() || matches!(c, '\u{FFFE}' | '\u{FFFF}'),
        " ",
    )
}

/// Formats a number with four decimals at most.
pub(super) fn number(value: f64) -> String {
    ((value * 1e4).round() / 1e4).to_string()
}

/// Path data for an open line.
pub(super) fn line(points: &[Point]) -> String {
    let pairs: Vec<String> = points
        .iter()
        .map(|p| format!("{} {}", number(p.x), number(p.y)))
        .collect();
    format!("M{}", pairs.join("L"))
}

/// Path data for closed rings.
pub(super) fn rings(rings: impl IntoIterator<Item = Vec<Point>>) -> String {
    rings.into_iter().map(|ring| line(&ring) + "Z").collect()
}
