use super::*;

/// The sheet has two rows of three cells of one pixel, with a margin and a spacing of one.
const GRID: &str = r#""image": "s.png", "grid": {"size": [1, 1], "margin": 1, "spacing": 1}"#;

/// Returns each state's name with the red of its frames, or the fault.
fn states(fields: &str) -> String {
    let file = format!("{{{fields}}}");
    let describe = |state: &sprite::Animation| {
        format!("{}{:?}", state.name, Vec::from_iter(state.cels().flat_map(|cel| reds(&cel.picture))))
    };
    match first_of(&[("s.spr", file.as_bytes()), ("images/s.png", &numbered_png(7, 4))]) {
        Ok(asset) => Vec::from_iter(asset.sprite().unwrap().states.iter().map(describe)).join(" "),
        Err(fault) => fault,
    }
}

#[test]
fn the_cells_of_a_sheet_are_frames_and_states() {
    let cells = "0[9] 1[11] 2[13] 3[23] 4[25] 5[27]";
    assert_eq!(states(GRID), format!("[9, 11, 13, 23, 25, 27] {cells}"));
    assert_eq!(states(&format!(r#"{GRID}, "cells": "5-4, 0""#)), format!("[27, 25, 9] {cells}"));
    let named = r#""a": {"cell": 1}, "b": {"cells": [2, 0]}, "c": {"like": "b", "region": [0, 0, 1, 1]},
        "d": {"frames": [{"cell": 3}, {"region": [1, 0, 1, 1]}]}, "e": {"like": "c", "cell": 4}"#;
    assert_eq!(
        states(&format!(r#"{GRID}, "states": {{{named}}}"#)),
        format!("a[11] b[13, 9] c[1, 1] d[23, 2] e[25, 25] {cells}")
    );
    assert_eq!(states(r#""grid": [3, 1], "states": {"a": {"image": "s.png", "cells": 3}}"#), "a[11, 12, 13]");
    assert_eq!(
        [0, 9, 10, 4095, 4096].map(arcade_formats::cell_state),
        [Some("0"), Some("9"), Some("10"), Some("4095"), None]
    );
}

#[test]
fn a_wrong_sheet_says_why() {
    for (fields, fault) in [
        (
            format!(r#"{GRID}, "states": {{"a": {{"cells": "4-6"}}}}"#),
            "state \"a\": there is no cell 6; the last is 5",
        ),
        (format!(r#"{GRID}, "cells": "0-4000000000""#), "it must name from 1 to 4096 cells"),
        (format!(r#"{GRID}, "cells": "0..3""#), "ranges such as \"0-3, 7\""),
        (format!(r#"{GRID}, "cells": [0], "frames": [{{}}]"#), "keep one"),
        (
            r#""image": "s.png", "grid": [8, 8]"#.into(),
            "a `grid` of 8x8 on an image of 7x4 has no whole cell",
        ),
        (r#""image": "s.png", "grid": [0, 8]"#.into(), "a whole number from 1 to 65535"),
        (r#""image": "s.png", "grid": 16"#.into(), "[width, height]"),
        (r#""image": "s.png", "grid": {"size": [1, 1], "spaceing": 1}"#.into(), "did you mean \"spacing\""),
        (r#""image": "s.png", "cell": 0"#.into(), "a cell needs an `image` and a `grid`"),
        (r#""image": "t.png", "grid": [1, 1]"#.into(), "the game has no images/t.png"),
    ] {
        assert!(states(&fields).contains(fault), "{fields} gives {}", states(&fields));
    }
}
