//! These tests look at what a lib is asked to do for a game's shaders.

use super::super::record;
use crate::assets::{Assets, EmbeddedFile, Source};
use crate::compose::{Cels, Frame, PiecePainter, PixelPainter, Placement, Shading};
use arcade_api::Shader;
use arcade_api::abi::{EffectKind, ShaderCall};
use arcade_api::prelude::{Canvas, Color, Effect, Place, Rect};

/// It paints every picture green, and then says whether that has worked.
struct Green {
    works: bool,
    calls: Vec<ShaderCall>,
}

impl Shading for Green {
    fn accepts(&mut self, _id: u64) -> bool {
        self.works
    }

    fn apply(&mut self, call: &ShaderCall, _size: (usize, usize), pixels: &mut [Color]) -> bool {
        self.calls.push(*call);
        pixels.fill(Color::GREEN);
        self.works
    }
}

fn frame_at(tick: u64, draw: impl FnOnce(&mut Canvas)) -> Frame {
    let file = |name, body| EmbeddedFile {
        path: format!("shaders/{name}.frag"),
        data: format!("uniform vec4 a, b; uniform float time; void main() {{ gl_FragColor = {body}; }}")
            .into(),
    };
    let embedded = vec![file("still", "a + b"), file("moving", "a * time")];
    let (assets, mut frame) = (Assets::new(Source { embedded, ..Source::default() }), Frame::new(64, 32));
    let placement = Placement { tick, has_world: true, ..Placement::still(frame.area()) };
    frame.add(&record(draw).unwrap(), placement, &assets, &mut Cels::new());
    frame
}

fn through(shader: Shader<'static>) -> impl Fn(&mut Canvas) {
    move |canvas| _ = canvas.shader(shader).draw(Rect::new(4, 2, Color::RED).at(8, 8))
}

#[test]
fn each_shader_of_a_canvas_gets_its_own_values_and_the_box_around_what_is_drawn() {
    let frame = frame_at(90, |canvas| {
        let outer = canvas.shader(Shader::new("still").set("b", [1, 2]).stand_in(Effect::blur(9)));
        let mut inner = outer.shader(Shader::new("moving").set("a", true).set("b", f32::NAN).margin(3));
        inner.draw(Rect::new(4, 2, Color::RED).at(8, 8)).draw(Rect::new(4, 2, Color::RED).at(12, 8));
        inner.filter(Effect::scanlines(1)).filter_with(Shader::new("still").set("a", 7));
    });
    let mut green = Green { works: true, calls: Vec::new() };
    PixelPainter::default().paint_shaded(&frame, &Cels::new(), &mut green);
    let seen: Vec<_> = green.calls.iter().map(|call| [0, 2, 3].map(|index| call.inputs[index])).collect();
    let (one, none) = ([1.0, 0.0, 0.0, 0.0], [0.0; 4]);
    let expected = [
        [[14.0, 8.0, 1.5, 3.0], one, none],
        [[14.0, 8.0, 0.0, 2.0], none, [1.0, 2.0, 0.0, 0.0]],
        [[64.0, 32.0, 0.0, 1.0], [7.0, 0.0, 0.0, 0.0], none],
    ];
    assert_eq!(seen, expected);
}

#[test]
fn either_the_shader_or_its_stand_in_is_applied_in_pixels_and_in_a_scene() {
    let fade = Effect::fade_to(Color::BLUE, 1);
    for (name, works, color, effect) in [
        ("still", true, Color::GREEN, EffectKind::SHADER),
        ("still", false, Color::BLUE, EffectKind::FADE),
        ("missing", true, Color::BLUE, EffectKind::FADE),
    ] {
        let (frame, cels) = (frame_at(0, through(Shader::new(name).stand_in(fade))), Cels::new());
        let (mut green, mut pixels) = (Green { works, calls: Vec::new() }, PixelPainter::default());
        pixels.paint_shaded(&frame, &cels, &mut green);
        assert_eq!([pixels.picture.get(8, 8), pixels.picture.get(7, 8)], [color, Color::NIGHT]);
        let mut pieces = PiecePainter::default();
        let effects = pieces.paint_shaded(&frame, &cels, &mut green).passes.iter().map(|pass| pass.effect);
        assert_eq!(Vec::from_iter(effects.filter(|effect| effect.0 != 0)), [effect]);
    }
}

#[test]
fn only_a_shader_that_reads_the_games_time_changes_a_frame_by_itself() {
    let changes = |shader| frame_at(1, through(shader)) != frame_at(2, through(shader));
    let shaders = [Shader::new("moving"), Shader::new("still"), Shader::new("moving").set("time", 1)];
    assert_eq!(shaders.map(changes), [true, false, false]);
}

#[test]
fn a_shader_counts_in_the_checksum_and_has_limits() {
    let checksum = |shader| record(through(shader)).unwrap().checksum(0);
    let plain = Shader::new("a");
    let others = [Shader::new("b"), plain.set("a", 1), plain.margin(1), plain.stand_in(Effect::crt())];
    assert!(others.into_iter().all(|other| checksum(other) != checksum(plain)));
    let five = (0..5).fold(plain, |shader, _| shader.set("a", 1));
    let fault = |draw: &dyn Fn(&mut Canvas)| record(draw).unwrap_err().to_string();
    assert!(fault(&|canvas| through(five)(&mut canvas.shader(five))).contains("limit of 8 values"));
    let many =
        |canvas: &mut Canvas| (0..17).for_each(|n| _ = canvas.filter_with(Shader::new(&n.to_string())));
    assert!(fault(&many).contains("limit of 16 different shaders"));
}
