//! What a game or a file cannot make the manager do.

use super::*;
use arcade_api::abi::CounterAction;
use arcade_formats::{Kind, ResourceRef};
use protocol::ResourceQuery;

fn get(assets: &Assets, reference: ResourceRef) -> Result<ResourceReply, String> {
    assets.serve(ResourceRequest(Vec::new(), ResourceQuery::Get(reference)))
}

/// Returns a manager whose budget has only `room` left, for as long as the charge lasts.
fn nearly_full(files: &[(&str, &[u8])], room: usize) -> (Assets, budget::Charge) {
    let assets = Assets::new(source(files));
    let charge = assets.budget().charge((1 << 30) - room).unwrap();
    (assets, charge)
}

#[test]
fn resources_past_the_budget_are_refused_until_others_are_released() {
    let image = numbered_png(100, 100);
    let (assets, _rest) = nearly_full(&[("images/a.png", &image), ("images/b.png", &image)], 60_000);
    let load =
        |name| get(&assets, ResourceRef { batch: "map".into(), ..ResourceRef::new(Kind::IMAGE, name) });
    assert!(load("a").is_ok());
    assert!(load("b").unwrap_err().contains("over the limit of 1 GiB"));
    assets.apply(vec![ResourceCommand::Release("map".into())]);
    assert!(load("b").is_ok());
}

#[test]
fn an_image_that_is_drawn_counts_twice() {
    let (assets, _rest) = nearly_full(&[("images/a.png", &numbered_png(100, 100))], 60_000);
    assert_eq!(assets.cel("a.png", "", 0).text.marks[0].glyph, '?');
    assert!(assets.take_warnings()[0].contains("over the limit of 1 GiB"));
}

#[test]
fn batches_and_the_queue_count_against_the_budget() {
    let (assets, rest) = nearly_full(&[("a.json", b"1")], 10_000);
    let in_batch =
        |number: u32| ResourceRef { batch: number.to_string(), ..ResourceRef::new(Kind::JSON, "a.json") };
    (0..1000).for_each(|number| assert_eq!(get(&assets, in_batch(number)).unwrap().json, "1"));
    assets.apply(vec![ResourceCommand::Queue(in_batch(1000))]);
    assert!(assets.take_warnings()[0].contains("over the limit of 1 GiB"));

    drop(rest);
    assets.apply((0..1000).map(|number| ResourceCommand::Release(number.to_string())).collect());
    assert!(assets.budget().charge((1 << 30) - 1000).is_ok());
}

#[test]
fn every_name_that_a_game_gives_has_a_limit() {
    let (assets, long) = (Assets::new(source(&[("a.json", b"1")])), || "x".repeat(1025));
    let sound = ResourceRef::new(Kind::JSON, "a.json");
    for wrong in [
        ResourceRef { kind: long(), ..sound.clone() },
        ResourceRef { folder: long(), ..sound.clone() },
        ResourceRef { within: long(), ..sound.clone() },
        ResourceRef { batch: long(), ..sound.clone() },
    ] {
        assert!(get(&assets, wrong).unwrap_err().contains("limit of 1024 bytes"));
    }
    assets.apply(vec![ResourceCommand::Count(CounterAction::START, long())]);
    assert_eq!(assets.counts(), []);
}

#[test]
fn an_embedded_file_has_the_limit_of_its_kind() {
    assert!(fault_of(&[("a.ttf", &vec![0; (64 << 20) + 1])]).ends_with("over the limit of 64 MiB"));
}

#[test]
fn the_files_that_one_takes_in_have_a_limit_together() {
    let large = format!("{{\"fixed\": \"{}\"}}", "x".repeat(1 << 20));
    let all = format!("{{\"combine\": {:?}}}", ["large"; 17]);
    let fault =
        fault_of(&[("generators/all.gen", all.as_bytes()), ("generators/large.gen", large.as_bytes())]);
    assert!(fault.contains("together are over the limit of 16 MiB"), "{fault}");
}

#[test]
fn a_linked_cel_counts_in_each_frame_that_shows_it() {
    let words = |words: &[u16]| words.iter().flat_map(|word| word.to_le_bytes()).collect::<Vec<_>>();
    let sized = |body: Vec<u8>| [(body.len() as u32 + 4).to_le_bytes().to_vec(), body].concat();
    let cel = |kind: u8, rest: Vec<u8>| {
        sized([words(&[0x2005, 0, 0, 0]), vec![255, kind], vec![0; 8], rest].concat())
    };
    let frame = |chunks: &[Vec<u8>]| {
        sized([words(&[0xf1fa, chunks.len() as u16, 9, 0, 0, 0]), chunks.concat()].concat())
    };
    let layer = sized(words(&[0x2004, 1, 0, 0, 0, 0, 0, 255, 0, 0]));
    let first = frame(&[layer, cel(0, [words(&[1024, 1024]), vec![0; 4 << 20]].concat())]);
    let mut header = words(&[0xa5e0, 2000, 1, 1, 32, 1]);
    header.resize(124, 0);
    let file = sized([header, first, frame(&[cel(1, words(&[0]))]).repeat(1999)].concat());
    assert!(fault_of(&[("a.ase", &file)]).contains("the layers of all its frames are over the limit"));
}

#[test]
fn nothing_is_told_of_a_folder_behind_a_link_that_leads_out() {
    let dir = tempfile::tempdir().unwrap();
    std::fs::create_dir(dir.path().join("game")).unwrap();
    std::fs::write(dir.path().join("secret.json"), "1").unwrap();
    crate::platform::testing::link(dir.path(), &dir.path().join("game/out"));
    let assets = Assets::new(Source { folders: vec![dir.path().join("game")], ..Source::default() });
    let told = |name: &str| {
        get(&assets, ResourceRef::new(Kind::JSON, &format!("out/{name}.json"))).unwrap_err().replace(name, "")
    };
    assert!(told("secret").contains("a link that leads out"));
    assert_eq!(told("secret"), told("secrex"));
}
