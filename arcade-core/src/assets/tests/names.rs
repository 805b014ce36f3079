use super::*;
use arcade_formats::{Kind, ResourceRef, reference_to};
use proptest::prelude::*;
use proptest::sample::select;

proptest! {
    #![proptest_config(seeded(512))]

    #[test]
    fn no_name_leads_out_of_the_root(
        name in r"(\.\.|\.|/|\\|:|@|a|é| |maps|Cave|\.spr|\.png|\x00){0,9}",
        within in r"(|Cave|\.\.|/|a/b)",
        kind in select(Kind::BUILT_IN),
    ) {
        let reference = ResourceRef { within, ..ResourceRef::new(kind, &name) };
        for path in reference.paths().into_iter().flatten() {
            prop_assert!(path.split('/').all(|step| !["", ".", ".."].contains(&step)), "{path}");
            prop_assert!(!path.contains(['\\', '\0']), "{path}");
        }
    }

    #[test]
    fn every_spelling_of_a_file_is_one_resource(
        steps in prop::collection::vec("[a-z][a-zé0-9_ ]{0,5}[a-z]", 1..4),
        map in prop::option::of("[A-Z][a-z]{1,4}"),
    ) {
        let (bare, start) = (steps.join("/"), map.as_ref().map_or(String::new(), |map| format!("{map}:")));
        let path = format!("{}sprites/{bare}.spr", map.map_or(String::new(), |map| format!("maps/{map}/")));
        let assets = Assets::new(source(&[(&path, br#"{"text": "a"}"#)]));
        let first = assets.cel(&reference_to(&path), "", 0).id;
        for rest in [
            bare.clone(),
            format!("{bare}.spr"),
            format!("sprites/{bare}"),
            format!("@sprites/{bare}.SPR"),
            format!("./{}.spr", steps.join("\\")),
            bare.to_uppercase(),
            bare.replace('é', "e\u{301}"),
        ] {
            prop_assert_eq!(assets.cel(&format!("{start}{rest}"), "", 0).id, first, "{}", rest);
        }
        prop_assert_eq!(assets.take_warnings(), [""; 0]);
    }
}
