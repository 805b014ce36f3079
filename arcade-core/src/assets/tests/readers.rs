use super::*;
use proptest::prelude::*;
use proptest::sample::{Index, select};

/// A file of each kind that is JSON. A line break may stand wherever these have a space.
const TEXTS: [(&str, &str); 10] = [
    ("a.spr", r#"{ "image":"sheet", "states":{ "é":{ "region":[0, 0, 1, 1] } } }"#),
    ("b.json", r#"{ "frames":[ {"frame":{"x":1, "y":0, "w":1, "h":2}} ], "meta":{ "image":"sheet.png" } }"#),
    (
        "c.spr",
        r#"{ "path":"sheet", "frameSize":{"x":1,"y":1}, "states":[ {"pos":{"x":0,"y":0}, "frames":2} ] }"#,
    ),
    ("a.fnt", r#"{ "file":"blocks", "size":12 }"#),
    ("a.sfx", r#"{ "sounds":[ "tone" ], "pitch":[1, 2] }"#),
    ("a.pal", r#"{ "image":"sheet" }"#),
    ("a.par", r#"{ "emitters":[ { "life":[5, 9], "palette":{ "colors":["red"] } } ] }"#),
    ("a.gen", r#"{ "repeat":{ "times":3, "from":{ "random":[ {"value":"é", "weight":2} ] } } }"#),
    ("a.lvl", r#"{ "name":"Été", "map":"Cave", "rules":{ "speed":1.5 } }"#),
    ("a.map", r#"{ "paths":[ [[0, 0], [8, 8]] ], "scenery":[ {"sprite":"wall"} ] }"#),
];

fn among_others(path: &str, bytes: &[u8]) -> Result<Arc<Asset>, String> {
    let (sheet, font, tone) = (numbered_png(2, 2), sample("blocks.ttf"), sample("tone.flac"));
    first_of(&[
        (path, bytes),
        ("images/sheet.png", &sheet),
        ("font_files/blocks.ttf", &font),
        ("sounds/tone.flac", &tone),
    ])
}

/// Describes an asset's content closely enough to tell two readings apart.
fn fingerprint(asset: &Asset) -> String {
    match &asset.content {
        Content::Data(json) => json.clone(),
        Content::Event(event) => format!("{:?}", event.file),
        Content::Font(face) => {
            let line =
                Line { text: "Ai", color: arcade_api::Color::RED, background: Default::default(), halves: 1 };
            format!("{:?}", face.cel(line).map(|cel| cel.picture.clone()))
        }
        _ => {
            let states = asset.sprite().into_iter().flat_map(|sprite| &sprite.states);
            let pictures =
                |state: &super::sprite::Animation| Vec::from_iter(state.cels().map(|cel| reds(&cel.picture)));
            format!("{:?}", Vec::from_iter(states.map(|state| (&state.name, pictures(state)))))
        }
    }
}

fn every_file() -> Vec<(&'static str, Vec<u8>)> {
    let samples = ["tone.flac", "tone.ogg", "tone.mp3", "blocks.ttf"].map(|name| (name, sample(name)));
    let made = [
        ("a.png", numbered_png(3, 3)),
        ("a.ase", aseprite_file()),
        ("a.gif", images::two_frames(None)),
        ("a.jpg", images::jpeg(6)),
        ("a.bmp", images::bmp()),
    ];
    TEXTS.map(|(path, text)| (path, text.into())).into_iter().chain(samples).chain(made).collect()
}

proptest! {
    #![proptest_config(seeded(600))]

    #[test]
    fn a_file_reads_the_same_however_it_was_saved(
        (path, clean) in select(&TEXTS[..]),
        gaps in prop::collection::vec(select(&[" ", "\n", "\r\n", "\t", " // é \"\r\n", "/* ] */"][..]), 1..5),
        trailing_commas: bool,
        in_capitals: bool,
        encoding in 0..4,
    ) {
        let text = if trailing_commas { clean.replace(" }", ", }").replace(" ]", ", ]") } else { clean.into() };
        let text: String = text.split(' ').zip(gaps.iter().cycle()).flat_map(|(word, gap)| [word, gap]).collect();
        let marked = format!("\u{feff}{text}");
        let bytes = match encoding {
            0 => text.into_bytes(),
            1 => marked.into_bytes(),
            2 => marked.encode_utf16().flat_map(u16::to_le_bytes).collect(),
            _ => marked.encode_utf16().flat_map(u16::to_be_bytes).collect(),
        };
        let saved = among_others(&if in_capitals { path.to_uppercase() } else { path.into() }, &bytes);
        prop_assert_eq!(fingerprint(&saved.unwrap()), fingerprint(&among_others(path, clean.as_bytes()).unwrap()));
    }

    #[test]
    fn a_damaged_file_loads_or_is_refused_by_name(
        (path, mut bytes) in select(every_file()),
        changes in prop::collection::vec((any::<Index>(), prop_oneof![any::<u8>(), b'0'..=b'9', Just(255)]), 0..4),
        cut in prop::option::weighted(0.2, any::<Index>()),
    ) {
        changes.into_iter().for_each(|(place, byte)| *place.get_mut(&mut bytes) = byte);
        bytes.truncate(cut.map_or(usize::MAX, |cut| cut.index(bytes.len())));
        match among_others(path, &bytes) {
            Ok(asset) => drop(fingerprint(&asset)),
            Err(fault) => {
                prop_assert!(fault.starts_with(&format!("{path}: ")), "{fault}");
                // Those words are for a panic, which only a decoder that is not ours may have.
                let has_panicked = fault == format!("{path}: it is damaged");
                prop_assert!(!has_panicked || TEXTS.iter().all(|text| text.0 != path));
            }
        }
    }
}

#[test]
fn a_value_that_makes_no_sense_has_its_line_and_column() {
    let fault = fault_of(&[("a.par", b"{\"emitters\": [{},\n  {\"life\": 0}]}")]);
    assert_eq!(fault, "a.par: line 2, column 4: emitters[1]: `life` is 0, and must be from 1 to 36000");
}

#[test]
fn a_circle_of_references_and_a_generator_that_would_never_end_are_refused() {
    let files =
        [("generators/a.gen", &br#"{"generator": "b"}"#[..]), ("generators/b.gen", br#"{"combine": ["a"]}"#)];
    assert!(fault_of(&files).ends_with("circle: generators/a.gen > generators/b.gen > generators/a.gen"));
    let endless = br#"{"repeat": {"times": 4000000000, "from": {"fixed": 1}}}"#;
    assert!(fault_of(&[("a.gen", endless)]).contains("limit of 100000 steps"));
}
