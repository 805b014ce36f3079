//! The words that a shader may have, and what each is called once naga reads it.

use super::tokens::Token;
use anyhow::Result;

/// All that is added to a shader has a name that starts with this.
pub const PREFIX: &str = "arcade_";
pub const SCALARS: [&str; 4] = ["float", "int", "uint", "bool"];
pub const PRECISIONS: [&str; 3] = ["lowp", "mediump", "highp"];
/// The prelude has its own of these.
const REPLACED: [&str; 12] = [
    "main",
    "sampler2D",
    "textureOffset",
    "textureGrad",
    "texelFetchOffset",
    "modf",
    "texelFetch",
    "textureSize",
    "gl_FragCoord",
    "gl_FragColor",
    "gl_TexCoord",
    "gl_Color",
];
/// These are keywords in Vulkan's dialect, and free for any use in OpenGL 3.3.
const FREED: [&str; 5] = ["sample", "sampler", "buffer", "shared", "restrict"];

/// `next` is the token that follows.
pub fn renamed(word: &str, next: &str) -> String {
    match word {
        // SFML's shaders call their picture `texture`.
        "texture" | "texture2D" | "textureLod" | "texture2DLod" if next == "(" => format!("{PREFIX}texture"),
        // A lib takes a pixel that is really discarded for one that has used up its steps.
        "discard" => format!("{PREFIX}discarded = true"),
        _ if REPLACED.contains(&word) || FREED.contains(&word) => format!("{PREFIX}{word}"),
        // Naga takes only a global for a constant, and the bridge decides on those.
        _ if word == "const" || PRECISIONS.contains(&word) => String::new(),
        _ => word.to_owned(),
    }
}

pub fn check(token: &Token) -> Result<()> {
    let is_sign = token.text.chars().all(|sign| "+-*/%<>=!&|^~?:;,.()[]{}".contains(sign));
    let fault = match token.text {
        text if text.starts_with(PREFIX) => "is a name that the arcade keeps for itself",
        text if text.starts_with("gl_") && !REPLACED.contains(&text) => {
            "is not there in a shader for a picture"
        }
        _ if !(is_sign || token.is_word() || token.is_number()) => "does not belong here",
        _ => return Ok(()),
    };
    Err(token.fault(format!("{} {fault}", token.quoted())))
}
