//! These tests compile shaders in the styles that people write, with mistakes, and made to do harm.

use super::compile;

/// The body starts on line 3.
fn with_main(before: &str, body: &str) -> String {
    format!("out vec4 color; {before}\nvoid main() {{\n{body}\n}}\n")
}

fn fault(text: &str) -> String {
    compile(text).map_or_else(|error| format!("{error:#}"), |_| "it compiles".to_owned())
}

#[test]
fn shaders_compile_in_each_usual_style() {
    let styles: [(&str, &[&str], u32); 7] = [
        ("void main() { gl_FragColor = texture(source, uv + sin(time) / size); }", &["size", "time"], 0b10),
        (
            "// Édith’s\r\n#version 330 core\r\nlayout(location = 0) out vec4 o; in vec2 st;\r\n\
             uniform sampler2D tex; uniform float time, amount = 2.0 * 3.0; uniform ivec2 n; uniform bool on;\r\n\
             void main(void) { o = texelFetch(tex, textureSize(tex, 0) - n, 0) * (on ? amount : 1); }",
            &["time", "amount", "n", "on"],
            0,
        ),
        (
            "#ifdef GL_ES\nprecision mediump float;\n#endif\nuniform highp vec2 u_resolution; uniform float u_time;\n\
             varying lowp vec4 tint; uniform sampler2D texture;\n\
             void main() { vec4 sample = texture2D(texture, gl_TexCoord[0].xy);\n\
             if (sample.a < .5f) discard; gl_FragColor = tint * sample * gl_Color * u_time; }",
            &["u_resolution", "u_time"],
            0b10,
        ),
        (
            "void mainImage(out vec4 c, in vec2 p) { c = texture(iChannel0, p / iResolution.xy) * iTime; }",
            &["iResolution", "iTime"],
            0b10,
        ),
        (
            "#version 300 es\nprecision highp float;\n#define N 3\n#define SQUARE(x) ((x) * \\\n (x))\n\
             #define F SQUARE\n#if defined(N) && N > 2 && __VERSION__ == 300\nconst int TAPS = N * 2 - 3;\n\
             #elif 1\n' @\n#else\n#error\n#endif\nconst float W[TAPS] = float[](.2, 1e-1, 3.);\n\
             const vec3 LIGHT = normalize(vec3(1, 2, 3)); const mat2 TURN = mat2(cos(1.), 1, -1, 0);\n\
             const float K[] = float[2](1.0, 2.0); struct Ray { vec2 at; float size; }; out vec4 color;\n\
             vec4 tap(sampler2D picture, const in vec2 at, inout float n); float next(float n);\n\
             void main() { const int M = 2; float n = F(SQUARE(2.)); float own[M]; Ray ray = Ray(TURN * uv, 1.0);\n\
             for (int i = 0; i < W.length(); ++i) { if (i % 2 == 1) continue; color += tap(source, ray.at, n) * W[i]; }\n\
             do { n--; } while (n > K[1]); switch (int(n)) { case 1: color.rgb *= LIGHT; break; default: break; } }\n\
             vec4 tap(sampler2D picture, const in vec2 at, inout float n) { return textureLod(picture, at, next(n++)); }\n\
             float next(float n) { return n + 1.0; }",
            &["size"],
            0,
        ),
        (
            "out vec4 color; float speed = time * 2.0;\nvoid main() { vec2 uv = gl_FragCoord.xy;\n\
             color = vec4(mod(uv, 2.0), fwidth(uv.x), smoothstep(0., 1., atan(uv.y, speed))); color.xy *= -uv; }",
            &["time"],
            1,
        ),
        (
            "uniform float weights[] = float[](.2, .8); uniform mat2 skew = mat2(1);\n\
             float first(float x) { for (int i = 0; i < 9; i++) if (i > x) return weights[i % 2]; }\n\
             void mainImage(out vec4 c, vec2 p) { float time = iTime, whole, own[] = float[](1., modf(p.x, whole));\n\
             p *= skew * mat2(cos(time + vec4(0, 33, 11, 0))); vec4 source = texture(iChannel0, p + iMouse.xy);\n\
             c = source * first(own[iFrame % 2]); }",
            &["time", "iTime", "iFrame", "iMouse"],
            0b110,
        ),
    ];
    for (text, values, clocks) in styles {
        let compiled = compile(text).unwrap_or_else(|error| panic!("{error:#} in\n{text}"));
        assert_eq!(
            (compiled.values, compiled.clocks),
            (values.iter().map(|it| it.to_string()).collect(), clocks)
        );
        for part in ["#version 330 core\n", " sampler2D arcade_picture;", "uniform vec4 arcade_inputs[18];"] {
            assert!(compiled.glsl.contains(part), "{}", compiled.glsl);
        }
    }
}

#[test]
fn a_mistake_is_told_at_the_authors_line() {
    for (before, body, expected) in [
        ("", "color = vec4(1)\ncolor.a = 1.0;", "line 3, column 15: a `;` must follow `)`"),
        ("", "color = colr;", "line 3, column 9: `colr` is not declared; did you mean \"color\"?"),
        ("", "\r\r\ncolor = vec3(1);", "line 5, column 9: the value's type is not that of the variable"),
        (
            "",
            "color = texture(uv);",
            "line 3, column 9: there is no function `texture` that takes these values",
        ),
        ("", "color = vec4(uv + color);", "line 3, column 14: the types on the two sides"),
        ("", "if (time) color = vec4(1);", "line 3, column 5: a condition must be a bool"),
        ("", "\ncolor = vec4(sqrt(-1.0));\ncolor.a = 1.0;", "line 4, column 25: sqrt built-in function"),
        ("", "color = vec4((1);", "line 3, column 13: this `(` is never closed"),
        ("", "color = “1”;", "line 3, column 9: `“` does not belong here"),
        ("", "gl_FragDepth = 1.0;", "line 3, column 1: `gl_FragDepth` is not there"),
        ("", "arcade_steps = 0;", "line 3, column 1: `arcade_steps` is a name that the arcade keeps"),
        ("\n#define BAD nothing", "color = BAD;", "line 4, column 9: `nothing` is not declared"),
        ("\n#include \"a\"", "", "line 2, column 2: a shader is one file"),
        ("\n#if 1", "", "line 2, column 2: this has no #endif"),
        ("uniform mat4 m;", "", "line 1, column 25: a uniform is a sampler2D, a float"),
        ("uniform float w[3];", "", "line 1, column 32: a shader takes no array"),
        ("uniform float w", "", "line 1, column 31: a `;` must follow `w`"),
        ("uniform sampler2D a, b;", "", "line 1, column 38: a shader has one picture, which is `a`"),
        ("void f(); void f() { f(); }", "f();", "there is no function `f`"),
    ] {
        let fault = fault(&with_main(before, body));
        assert!(fault.contains(expected), "{fault}, for {before} {body}");
    }
    assert_eq!(fault("// Nothing."), "it has no `void main()`");
    assert!(fault("void main() {}").starts_with("it gives no colour"));
}

#[test]
fn a_shader_that_would_exhaust_the_core_or_a_driver_is_refused() {
    let chain = |link: &dyn Fn(usize) -> String| (1..60).map(link).collect::<String>();
    let sum = |terms: &str, count| format!("color.x = {}time;", terms.repeat(count));
    let (deep, bomb) = ("too deeply nested", "its macros expand to too much");
    for (before, body, expected) in [
        (String::new(), format!("color = {}color{};", "(".repeat(2000), ")".repeat(2000)), deep),
        (String::new(), sum("- ", 2000), deep),
        (String::new(), sum("time + ", 2000), deep),
        (String::new(), "if (true) {} else ".repeat(1000) + "{}", deep),
        (String::new(), "color.x++;".repeat(5000), "10000 words"),
        (format!("\n#if {}1\n#endif", "!".repeat(5000)), String::new(), deep),
        (chain(&|n| format!("\n#define M{n} M{0} M{0}", n - 1)) + "\n#define M0", "M59".into(), bomb),
        ("\n#define D(x) x x".into(), format!("{}{}", "D(".repeat(40), "1)".repeat(40)), bomb),
        (
            "void f0() {}".to_owned() + &chain(&|n| format!("void f{n}() {{ f{0}(); f{0}(); }}", n - 1)),
            "f59();".into(),
            "30000 operations",
        ),
        (String::new(), "float a[100000000];".into(), "16384 bytes"),
        (String::new(), "float a[2000000000][2000000000];".into(), "too large"),
        (String::new(), ("if (true) ".repeat(400) + ";").repeat(4), "too large"),
        (
            "struct S0 { float a; }; const S0 c0 = S0(1.0);".to_owned()
                + &(1..40)
                    .map(|n| {
                        format!("struct S{n} {{ S{0} a, b; }}; const S{n} c{n} = S{n}(c{0}, c{0});", n - 1)
                    })
                    .collect::<String>(),
            "S39 copy = c39;".into(),
            deep,
        ),
        // The deepest that is allowed must fit the stack.
        (String::new(), sum("- ", 980), "it compiles"),
        (String::new(), sum("time + ", 490), "it compiles"),
        (String::new(), sum("color.y = ", 240), "it compiles"),
        (String::new(), "if (true) ".repeat(200) + ";", "it compiles"),
    ] {
        let fault = fault(&with_main(&before, &body));
        assert!(fault.contains(expected), "{fault}, not {expected}, for {body:.40}");
    }
}
