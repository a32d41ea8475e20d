//! The data of a Godot project: the map as a scene, the tuning, the atlas and the ghost.

use std::path::Path;

use serde_json::Value as Json;

use super::character::Character;
use super::contents::{ATLAS, Contents, kit_files};
use super::folder::ProjectFile;
use super::godot_text::{GodotFile, color, quoted, vector, vectors};
use super::shapes::{Patch, Shapes};
use crate::map::Rgb;
use crate::params::{Domain, Params, Raw, TUNABLES, Tunable, Value};

/// The name that the kit's `project.godot` has in place of the map's.
const STAND_IN_NAME: &str = "\"Ghostlight ship\"";

pub fn files(contents: &Contents) -> Vec<ProjectFile> {
    let kit = kit_files!("godot": "README.md", "demo/game.gd", "demo/game.tscn", "demo/walker.gd", "demo/walker.tscn",
        "addons/ghostlight/README.md", "addons/ghostlight/door.gd", "addons/ghostlight/ghost.gd",
        "addons/ghostlight/ghost.gdshader", "addons/ghostlight/ghostlight.gd", "addons/ghostlight/level.gd",
        "addons/ghostlight/marker.gd", "addons/ghostlight/sight.gd", "addons/ghostlight/tuning.gd",
        "addons/ghostlight/unshaded.tres");
    let name = Some(contents.setup.level.map.name.trim()).filter(|name| !name.is_empty());
    let project = include_str!("../../kits/godot/project.godot").replace(
        STAND_IN_NAME,
        &name.map_or(STAND_IN_NAME.to_owned(), quoted),
    );
    let atlas = contents.sheet.description(Path::new(ATLAS));
    let data = [
        ProjectFile::new("project.godot", project),
        ProjectFile::new("ship/map.tscn", map_scene(&contents.shapes)),
        ProjectFile::new("ship/tuning.tres", tuning_resource(&contents.setup.params)),
        ProjectFile::new("ship/crew.tres", sprite_frames(&atlas)),
        ProjectFile::new("ship/crew.tscn", crew_scene(&atlas, &contents.character)),
        ProjectFile::new("ship/ghost.tscn", ghost_scene(&contents.character)),
    ];
    kit.into_iter().chain(data).collect()
}

/// The same nodes as `rebuild` in `level.gd` makes from an edit.
fn map_scene(shapes: &Shapes) -> String {
    let mut scene = GodotFile::scene();
    let [level, door, marker] = ["level", "door", "marker"]
        .map(|name| scene.import("Script", &format!("addons/ghostlight/{name}.gd")));
    let unshaded = scene.import("Material", "addons/ghostlight/unshaded.tres");
    let triangles = shapes
        .navigation
        .triangles
        .iter()
        .map(|[a, b, c]| format!("PackedInt32Array({a}, {b}, {c})"));
    let mesh = [
        ("vertices", vectors(&shapes.navigation.vertices)),
        (
            "polygons",
            format!(
                "Array[PackedInt32Array]([{}])",
                Vec::from_iter(triangles).join(", ")
            ),
        ),
    ];
    let mesh = scene.define("NavigationPolygon", "navigation", &mesh);
    let occluders = shapes.occluders.iter().enumerate();
    let occluders = occluders.map(|(index, outline)| {
        scene.define(
            "OccluderPolygon2D",
            &format!("occluder_{index}"),
            &[("polygon", vectors(outline))],
        )
    });
    let occluders: Vec<String> = occluders.collect();

    scene.root("Map", "Node2D", &[("script", level)]);
    for (group, patches) in [("Floors", &shapes.floors), ("Walls", &shapes.walls)] {
        scene.node(".", group, "Node2D", &[]);
        for Patch {
            name,
            color: fill,
            opacity,
            outline,
        } in patches
        {
            scene.node(
                group,
                name,
                "Polygon2D",
                &[
                    ("color", color(*fill, *opacity)),
                    ("polygon", vectors(outline)),
                ],
            );
        }
    }
    scene.node(".", "Edges", "Node2D", &[]);
    for (index, outline) in shapes.occluders.iter().enumerate() {
        let line = [
            ("material", unshaded.clone()),
            ("points", vectors(outline)),
            ("closed", true.to_string()),
            ("width", "1.0".to_owned()),
            ("default_color", color(Rgb::hex(0xD6DBE5), 0.4)),
        ];
        scene.node("Edges", &format!("Edge {index}"), "Line2D", &line);
    }
    scene.node(".", "Colliders", "StaticBody2D", &[]);
    for (index, outline) in shapes.colliders.iter().enumerate() {
        // The mode that collides with the outline, and not with all that is inside it.
        let polygon = [
            ("build_mode", "1".to_owned()),
            ("polygon", vectors(outline)),
        ];
        scene.node(
            "Colliders",
            &format!("Collider {index}"),
            "CollisionPolygon2D",
            &polygon,
        );
    }
    scene.node(".", "Occluders", "Node2D", &[]);
    for (index, occluder) in occluders.into_iter().enumerate() {
        scene.node(
            "Occluders",
            &format!("Occluder {index}"),
            "LightOccluder2D",
            &[("occluder", occluder)],
        );
    }
    scene.node(
        ".",
        "Navigation",
        "NavigationRegion2D",
        &[("navigation_polygon", mesh)],
    );
    scene.node(".", "Markers", "Node2D", &[]);
    for own in &shapes.markers {
        let properties = [
            ("position", vector(own.at)),
            ("script", marker.clone()),
            ("kind", quoted(own.kind)),
            ("title", quoted(&own.name)),
        ];
        scene.node("Markers", &own.name, "Marker2D", &properties);
    }
    scene.node(".", "Doors", "Node2D", &[]);
    for own in &shapes.doors {
        let properties = [
            ("position", vector(own.from)),
            ("script", door.clone()),
            ("id", quoted(&own.id)),
            ("end", vector(own.to - own.from)),
        ];
        scene.node("Doors", &own.id, "Node2D", &properties);
    }
    scene.finish()
}

/// The tunables that are of use to another game, which has neither our agents nor our scenery.
pub(super) fn exported_tunables() -> impl Iterator<Item = &'static Tunable> {
    TUNABLES
        .iter()
        .filter(|tunable| !tunable.key.starts_with("agents.") && !tunable.key.starts_with("look."))
}

/// A tunable's value as a literal, which a script and a resource both read.
pub(super) fn literal(tunable: &Tunable, params: &Params) -> String {
    match tunable.get(params) {
        _ if tunable.domain == Domain::Color => color(Rgb::from_raw(tunable.raw(params)), 1.0),
        Value::Real(number) => format!("{number:?}"),
        Value::Text(text) => quoted(&text),
        other => other.to_string(),
    }
}

fn tuning_resource(params: &Params) -> String {
    let mut resource = GodotFile::resource("Resource");
    let script = resource.import("Script", "addons/ghostlight/tuning.gd");
    let names: Vec<String> = exported_tunables()
        .map(|tunable| tunable.key.replace('.', "_"))
        .collect();
    let values = names
        .iter()
        .zip(exported_tunables())
        .map(|(name, tunable)| (&**name, literal(tunable, params)));
    resource.main_resource(&Vec::from_iter(
        [("script", script)].into_iter().chain(values),
    ));
    resource.finish()
}

/// The entries of a list in an atlas's JSON.
fn entries(list: &Json) -> impl Iterator<Item = &Json> {
    list.as_array().into_iter().flatten()
}

fn sprite_frames(atlas: &Json) -> String {
    let mut resource = GodotFile::resource("SpriteFrames");
    let pages = entries(&atlas["textures"]).map(|page| {
        resource.import(
            "Texture2D",
            &format!("ship/{}", page["image"].as_str().unwrap_or_default()),
        )
    });
    let pages: Vec<String> = pages.collect();
    for (index, frame) in entries(&atlas["frames"]).enumerate() {
        let [x, y, width, height] = ["x", "y", "w", "h"].map(|field| &frame["frame"][field]);
        let page = pages[frame["page"].as_u64().unwrap_or_default() as usize].clone();
        resource.define(
            "AtlasTexture",
            &format!("frame_{index}"),
            &[
                ("atlas", page),
                ("region", format!("Rect2({x}, {y}, {width}, {height})")),
            ],
        );
    }
    let animations = atlas["animations"].as_object().into_iter().flatten().map(|(name, frames)| {
        let frames = entries(frames).filter_map(Json::as_str).map(|index| format!("{{\"duration\": 1.0, \"texture\": SubResource(\"frame_{index}\")}}"));
        format!(
            "{{\n\"frames\": [{}],\n\"loop\": true,\n\"name\": &\"{name}\",\n\"speed\": {}.0\n}}",
            Vec::from_iter(frames).join(", "),
            atlas["frame_rate"]
        )
    });
    resource.main_resource(&[(
        "animations",
        format!("[{}]", Vec::from_iter(animations).join(", ")),
    )]);
    resource.finish()
}

fn crew_scene(atlas: &Json, character: &Character) -> String {
    let mut scene = GodotFile::scene();
    let properties = [
        // Nearest or linear.
        (
            "texture_filter",
            if character.is_pixel_art { "1" } else { "2" }.to_owned(),
        ),
        (
            "material",
            scene.import("Material", "addons/ghostlight/unshaded.tres"),
        ),
        (
            "sprite_frames",
            scene.import("SpriteFrames", "ship/crew.tres"),
        ),
        ("animation", "&\"idle\"".to_owned()),
        ("centered", false.to_string()),
        (
            "offset",
            format!("Vector2(-{}, -{})", atlas["origin"][0], atlas["origin"][1]),
        ),
        (
            "metadata/pixels_per_size",
            atlas["pixels_per_size"].to_string(),
        ),
    ];
    scene.root("Crew", "AnimatedSprite2D", &properties);
    scene.finish()
}

fn ghost_scene(character: &Character) -> String {
    let mut scene = GodotFile::scene();
    let drips = character
        .drips
        .iter()
        .flatten()
        .map(|share| format!("{share:.4}"));
    let properties = [
        ("texture", scene.import("Texture2D", "ship/character.png")),
        (
            "script",
            scene.import("Script", "addons/ghostlight/ghost.gd"),
        ),
        ("tuning", scene.import("Resource", "ship/tuning.tres")),
        (
            "feet",
            format!("Vector2({}, {})", character.feet[0], character.feet[1]),
        ),
        ("hem", format!("{:?}", character.hem)),
        ("is_pixel_art", character.is_pixel_art.to_string()),
        ("has_outline", character.has_outline.to_string()),
        (
            "drips",
            format!("PackedVector2Array({})", Vec::from_iter(drips).join(", ")),
        ),
    ];
    scene.root("Ghost", "Sprite2D", &properties);
    scene.finish()
}
