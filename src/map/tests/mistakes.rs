//! What the author of a map is warned of.

use super::*;

fn messages(map: Map) -> Vec<String> {
    let found = problems(&Level::compile(map).unwrap()).into_iter();
    found
        .filter(|problem| problem.severity == Severity::Warning)
        .map(|problem| problem.message)
        .collect()
}

#[test]
fn the_vision_lab_has_no_mistakes() {
    for name in ["long-haul", "outpost", "vision-lab"] {
        assert_eq!(messages((*bundled(name).map).clone()), [""; 0], "{name}");
    }
}

#[test]
fn mistakes_are_named() {
    let mut map = square(vec![line("divider", pt(7.0, 0.0), pt(7.0, 10.0))]);
    map.add_task_console(
        "Far",
        Console {
            id: "far".into(),
            kind: ConsoleKind::Task,
            at: pt(9.5, 5.0),
        },
    );
    map.vents.push(Vent {
        id: "v".into(),
        at: pt(2.0, 2.0),
        links: vec!["gone".into()],
    });
    map.corridors.push(area(
        "bow",
        vec![pt(0.0, 0.0), pt(2.0, 2.0), pt(2.0, 0.0), pt(0.0, 2.0)],
    ));
    let expected = [
        "no game can be played: no task can be reached from where the players start",
        "corridor bow has an outline that crosses itself",
        "vent v links to gone, which does not exist",
        "console far (Far) cannot be reached from where the players start",
    ];
    assert_eq!(messages(map), expected);
}

#[test]
fn a_task_with_an_empty_stage_or_none_is_named() {
    let mut map = (*bundled("vision-lab").map).clone();
    let mut task = map.tasks[0].clone();
    task.stages.truncate(1);
    task.stages.push(crate::map::TaskStage {
        seconds: 1.0,
        consoles: Vec::new(),
    });
    map.tasks.push(crate::map::Task {
        name: "Hollow".into(),
        ..task.clone()
    });
    map.tasks.push(crate::map::Task {
        name: "Bare".into(),
        stages: Vec::new(),
        ..task
    });
    assert_eq!(
        messages(map),
        [
            "task Hollow is never dealt: its stage 2 has no console",
            "task Bare is never dealt: it has no stage"
        ]
    );
}

#[test]
fn a_passage_too_narrow_and_a_door_that_seals_nothing_are_named() {
    let mut map = square(vec![
        line("north", pt(6.0, 0.0), pt(6.0, 4.0)),
        line("south", pt(6.0, 4.7), pt(6.0, 10.0)),
    ]);
    map.add_task_console(
        "Near",
        Console {
            id: "near".into(),
            kind: ConsoleKind::Task,
            at: pt(1.0, 1.0),
        },
    );
    map.doors = vec![
        door("short", pt(0.0, 8.0), pt(5.0, 8.0)),
        door("whole", pt(0.0, 9.0), pt(6.0, 9.0)),
    ];
    let found = messages(map);
    assert!(
        found[0]
            .starts_with("a passage of 0.70 units is too narrow for a player, and cuts off floor"),
        "{found:?}"
    );
    assert_eq!(
        found[1..],
        ["door short seals nothing: it ends 0.75 units short of a wall"]
    );
}

#[test]
fn an_open_room_is_named_unless_one_of_its_doors_is_already() {
    let mut map = square(Vec::new());
    map.rooms
        .push(area("east", rectangle(14.0, 0.0, 24.0, 10.0)));
    map.corridors
        .push(area("north", rectangle(10.0, 1.0, 14.0, 3.0)));
    map.corridors
        .push(area("south", rectangle(10.0, 7.0, 14.0, 9.0)));
    map.add_task_console(
        "Near",
        Console {
            id: "near".into(),
            kind: ConsoleKind::Task,
            at: pt(1.0, 1.0),
        },
    );
    map.doors = vec![door("north", pt(10.0, 1.0), pt(10.0, 3.0))];
    let found = messages(map.clone());
    assert!(
        matches!(&found[..], [only] if only.starts_with("room cannot be sealed")),
        "{found:?}"
    );

    map.doors[0].to = pt(10.0, 2.5);
    assert_eq!(
        messages(map),
        ["door north seals nothing: it ends 0.50 units short of a wall"]
    );
}
