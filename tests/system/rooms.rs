//! Interiors and floors, in `assets show`, in `check` and in the manor.

use arcade_tests::Home;

const NOOK: &str = "{
  entityMap: {
    W: { class: org.example.Things, method: createWall, assets: [images/old wall.png, 0] }
    1: { method: createDesk, assets: [images/desk.png] } // no such image
  }
  tileGrid: [[., ., .], [., ., .], [., ., .]]
  entityGrid: [
    [W, W, W]
    [W, ., .]
    [W, x, 1]
  ]
}";

const FLOOR: &str = "{
  defaultInteriorWall: { method: createPanel }
  entityMap: { |: { method: createVerticalDoor } }
  roomMap: {
    A: { type: nook, offset: [2, 0], dimensions: [3, 3] }
    H: { type: hallway, offset: [2, 3], dimensions: [2, 3] }
  }
  floorGrid: [
    AAAHH
    AAA|H
    AAAHH
  ]
}";

fn house() -> Home {
    let home = Home::with("");
    home.write("game/maps/nook/a.json", NOOK);
    home.write("game/floors/ground.json", FLOOR);
    home
}

#[test]
fn an_interior_and_a_floor_are_drawn_with_a_legend_though_their_images_are_missing() {
    let home = house();
    for (file, kind, width, entities, rows) in [
        ("maps/nook/a.json", "interior", 3, 6, "W W W\n    W . .\n    W x 1\n"),
        ("floors/ground.json", "floor", 5, 10, "W W W p p\n    W . . | .\n    W . 1 p .\n"),
    ] {
        let facts = home.json(&format!("assets show game/{file} --png out.png"));
        assert_eq!(facts["kind"], kind);
        assert_eq!([&facts["width"], &facts["height"], &facts["entities"]], [width, 3, entities]);
        assert_eq!(image::image_dimensions(home.path("out.png")).unwrap(), (width * 16, 48));
        let run = home.run(&format!("assets show game/{file}"));
        assert!(run.stdout.contains(rows), "{}", run.stdout);
        assert!(run.stdout.contains("W  createWall, images/old wall.png (5)"), "{}", run.stdout);
        assert_eq!(run.stderr, "");
    }
    assert_eq!(home.run("check --strict game").status, Some(0));
}

#[test]
fn the_seed_decides_the_draw_and_a_loose_floor_finds_the_folders_beside_it() {
    let home = Home::with("");
    home.write("loose/ground.json", FLOOR);
    home.write("loose/nook/a.json", NOOK);
    home.write("loose/nook/b.interior", NOOK.replace("x, 1", "1, 1"));
    home.write("loose/nook/blocks the door.json", NOOK.replace("[W, ., .]", "[W, 1, 1]"));
    let draws = || -> Vec<_> {
        let drawn = |seed| home.json(&format!("assets show loose/ground.json --seed {seed}"));
        (0..8).map(|seed| drawn(seed)["rooms"][0]["interior"].as_str().unwrap().to_owned()).collect()
    };
    let mut first = draws();
    assert_eq!(first, draws());
    first.sort();
    first.dedup();
    assert!(matches!(&first[..], [a, b] if a.ends_with("a.json") && b.ends_with("b.interior")), "{first:?}");
}

#[test]
fn check_names_each_fault_and_its_place() {
    let (nook, floor) = (("maps/nook/a.json", NOOK), ("floors/ground.json", FLOOR));
    for ((file, text), from, to, expected) in [
        (nook, "[W, ., .]", "[W, .]", "line 9, column 5: entityGrid[1]: the grid is ragged: row 2"),
        (nook, "x, 1", "x, 11", "line 10, column 12: entityGrid[2][2]: the symbol \"11\" is longer than one"),
        (nook, "1: {", "desk: {", "line 4, column 5: entityMap.desk: the symbol \"desk\" is longer than one"),
        (nook, "[[., ., .], ", "[", "the grids differ in size: tileGrid is 3x2, and entityGrid is 3x3"),
        (nook, "x, 1]", "x, 1}", "line 10, column 13"),
        (
            floor,
            "[2, 3], d",
            "[2, 2], d",
            "line 6, column 5: roomMap.H: room 'H' (hallway) overlaps room 'A'",
        ),
        (floor, "[2, 0]", "[3, 0]", "line 5, column 5: roomMap.A: room 'A' (nook) leaves the floor"),
        (
            floor,
            "[3, 3]",
            "[3, 2]",
            "no interior fits room 'A' (nook), which is 3x2: those in maps/nook/ are 3x3",
        ),
        (floor, "nook", "attic", "no interior fits room 'A' (attic), which is 3x3: maps/attic/ has none"),
        (floor, "nook", "../nook", "its type is not the name of a folder"),
    ] {
        let home = house();
        home.write(&format!("game/{file}"), text.replace(from, to));
        for path in [file, "floors/ground.json"] {
            let run = home.run(&format!("check game/{path}"));
            assert!(run.status == Some(1) && run.stdout.contains(expected), "{expected}\n{}", run.stdout);
        }
    }
}

#[test]
fn a_room_that_is_not_on_the_grid_is_a_warning_and_a_faulty_floor_is_still_shown() {
    let home = house();
    home.write("game/floors/ground.json", FLOOR.replace("H:", "Z:"));
    let run = home.run("check game");
    assert!(run.status == Some(0) && run.stdout.contains("room 'Z' (hallway) is skipped"), "{}", run.stdout);
    home.write("game/floors/ground.json", FLOOR.replace("nook", "attic"));
    let run = home.run("assets show game/floors/ground.json");
    assert!(run.stdout.contains("5x3 cells") && run.stderr.contains("no interior fits"), "{}", run.stderr);
}

#[test]
fn an_interior_dropped_into_the_mods_folder_joins_the_manors_draw() {
    let (home, file) = (Home::with("manor"), ".local/share/arcade/mods/manor/maps/kitchen/mine.json");
    let rows = ["WWWWWWWWWWW", "Wcc...cc..c"].into_iter().chain(["W.........."; 6]).collect::<Vec<_>>();
    let kitchen = |chore: &str| {
        let legend = format!("W: {{ method: createWall }}, c: {{ properties: {{ chore: {chore} }} }}");
        format!("{{ entityMap: {{ {legend} }}, entityGrid: [{}] }}", rows.join(", "))
    };
    home.write(file, kitchen("Peel the moon"));
    let is_listed = |seed| {
        home.run(&format!("run manor --seed {seed} --ticks 1 --text")).stdout.contains("Peel the moon")
    };
    assert!((0..60).any(is_listed));

    home.write(file, kitchen("5"));
    let complaint = home.run("run manor --ticks 1").stderr;
    assert!(complaint.contains("maps/kitchen/mine.json: the entity 'c': chore: invalid type"), "{complaint}");
}
