//! A sound as a part of a game's state or data.

use arcade_api::Sound;

#[test]
fn a_sound_keeps_its_pan_when_saved_and_one_with_none_has_the_bytes_that_1_0_gave_it() {
    let (plain, panned) = (Sound::new("pop").pitch(2.0), Sound::new("pop").pitch(2.0).pan(-0.1));
    let (bytes, json) = (b"\x03pop\0\0\x80\x3f\0\0\0\x40", r#"{"name":"pop","volume":1.0,"pitch":2.0}"#);
    assert_eq!(postcard::to_stdvec(&plain).unwrap(), bytes);
    assert_eq!(serde_json::to_string(&plain).unwrap(), json);
    for sound in [plain, panned] {
        assert_eq!(postcard::from_bytes::<Sound>(&postcard::to_stdvec(&sound).unwrap()).unwrap(), sound);
        assert_eq!(serde_json::from_str::<Sound>(&serde_json::to_string(&sound).unwrap()).unwrap(), sound);
    }
}
