//! Importing by looking: the dialog's picture, its answers, and the command that matches them.

use super::*;
use crate::geom::pt;

/// A hut of bricks on grass. The grass is on a layer whose name is guessed to mean walls.
fn write_hut(folder: &Path) -> PathBuf {
    let is_wall = |x, y| x == 0 || x == 9 || y == 0 || y == 9;
    let bricks: Vec<&str> = (0..100)
        .map(|index| {
            if is_wall(index % 10, index / 10) {
                "7"
            } else {
                "0"
            }
        })
        .collect();
    let text = format!(
        r#"<map orientation="orthogonal" width="10" height="10" tilewidth="16" tileheight="16">
        <layer name="Solid"><data encoding="csv">{}</data></layer>
        <layer name="Top"><data encoding="csv">{}</data></layer></map>"#,
        ["1"; 100].join(","),
        bricks.join(",")
    );
    std::fs::write(folder.join("hut.tmx"), text).unwrap();
    folder.join("hut.tmx")
}

#[test]
fn a_guess_is_taken_back_a_clicked_tile_is_made_wall_and_the_answers_are_remembered() {
    let home = tempfile::tempdir().unwrap();
    let hut = write_hut(home.path());
    let mut user = User::at_home(home.path(), "edit");
    user.with_file("import a map", &hut);
    user.click("Take back the guess for Solid");
    let picture = user.find("The map to import");
    let on_the_wall = picture.center() - vec2(0.0, picture.height() * 0.42);
    let pixel = |user: &User| user.screenshot()[(on_the_wall.x as usize, on_the_wall.y as usize)];
    user.wait_until(|user| user.sees("walls 0"));
    user.hover(Pos2::ZERO);
    let unlit = pixel(&user);
    user.hover(user.find("Top (36 tiles)").center());
    assert!(pixel(&user) != unlit, "pointing lights it");
    user.click_with(PointerButton::Primary, on_the_wall);
    user.click("Make tile 7 wall");
    assert!(user.sees("--as 'Solid=unused' --as 'tile 7=wall' --make-playable"));
    user.click("Import");
    user.wait_until(|user| user.dialog().is_none());
    let sight = &user.session().level().sight;
    assert!(sight.contains(pt(5.0, 5.0)) && !sight.contains(pt(0.5, 5.0)));

    let mut user = user.restart(home.path(), "edit");
    user.with_file("import a map", &hut);
    assert!(user.sees("--as 'tile 7=wall'"));
    user.click("Take back the answer for tile 7");
    assert!(!user.sees("--as 'tile 7=wall'"));
}

#[test]
fn making_a_wall_floor_leaves_the_rest_of_the_open_ground() {
    let mut user = User::paused("edit");
    let hut = write_hut(user.path("").as_path());
    user.with_file("import a map", &hut);
    user.click("Take back the guess for Solid");
    user.wait_until(|user| user.sees("walls 0"));
    let picture = user.find("The map to import");
    user.click_with(
        PointerButton::Primary,
        picture.center() - vec2(0.0, picture.height() * 0.42),
    );
    user.click("Make tile 7 wall");
    user.click("Make tile 7 floor");
    user.click("Import");
    user.wait_until(|user| user.dialog().is_none());
    let sight = &user.session().level().sight;
    assert!(sight.contains(pt(5.0, 5.0)) && sight.contains(pt(0.5, 5.0)));
}
