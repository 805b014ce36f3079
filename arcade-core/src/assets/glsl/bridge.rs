//! Rewrites a shader for OpenGL as one that naga reads.
//!
//! Every global becomes a plain variable, which a new `main` sets before it calls the author's. Naga would
//! silently drop a global's value that it cannot work out itself.

use super::declarations::{Variable, depth_change, listed_items, statements, variables};
use super::functions::{in_calling_order, with_array_sizes, with_last_return};
use super::names::{self, SCALARS, renamed};
use super::steps::MAX_STEPS;
use super::tokens::Token;
use super::translation::Translation;
use super::{nesting, rewrites};
use anyhow::{Result, bail, ensure};
use arcade_api::abi::SHADER_INPUTS;
use std::collections::HashSet;

/// The values follow the two inputs that every shader has.
pub const FIRST_VALUE: usize = 2;
const MAX_UNIFORMS: usize = SHADER_INPUTS - FIRST_VALUE;
/// Naga's work grows with the product of the globals and the functions.
const MAX_GLOBALS: usize = 256;
/// A shader may use these without declaring them. Those that start with `i` are Shadertoy's.
const UNDECLARED: [(&str, &str, &str); 9] = [
    ("uniform", "sampler2D", "source"),
    ("uniform", "vec2", "size"),
    ("uniform", "float", "time"),
    ("in", "vec2", "uv"),
    ("uniform", "sampler2D", "iChannel0"),
    ("uniform", "vec3", "iResolution"),
    ("uniform", "float", "iTime"),
    ("uniform", "int", "iFrame"),
    ("uniform", "vec4", "iMouse"),
];
/// Naga cannot work out most functions in a constant. One with only these stays a constant, as a size must be.
const CONSTANT_WORDS: [&str; 7] = ["true", "false", "min", "max", "abs", "floor", "ceil"];

/// This is a piece of the new text, with the author's token that it stands for.
type Piece<'a> = (Token<'a>, String);

#[derive(Default)]
struct Bridge<'a> {
    translation: Translation<'a>,
    /// These statements give the globals their values.
    setup: Vec<Piece<'a>>,
    constants: HashSet<&'a str>,
    picture: Option<&'a str>,
    output: Option<&'a str>,
}

/// The tokens' brackets must match.
pub fn translate<'a>(tokens: &[Token<'a>]) -> Result<Translation<'a>> {
    tokens.iter().try_for_each(names::check)?;
    let globals = global_names(tokens);
    ensure!(globals.len() <= MAX_GLOBALS, "it is over the limit of {MAX_GLOBALS} functions and globals");
    let tokens = &rewrites::apply(tokens, &globals);
    nesting::check(tokens)?;
    let is_shadertoy = !globals.contains("main");
    ensure!(!is_shadertoy || globals.contains("mainImage"), "it has no `void main()`");
    let mut bridge = Bridge::default();
    bridge.translation.text = include_str!("prelude.glsl")
        .replace("ARCADE_MAX_STEPS", &MAX_STEPS.to_string())
        .replace("ARCADE_BOTTOM_UP", &is_shadertoy.to_string());
    for (storage, kind, name) in UNDECLARED.into_iter().filter(|(.., name)| !globals.contains(name)) {
        if let Some(&name) = tokens.iter().find(|token| token.text == name) {
            let type_name = Token { text: kind, ..name };
            bridge.declare(&Variable { storage, type_name, name, brackets: &[], value: &[] })?;
            // The name may be only that of a local variable, so it must not take the place of the one picture.
            bridge.picture = None;
        }
    }
    let mut functions = Vec::new();
    for statement in statements(tokens).filter(|statement| statement[0].text != "precision") {
        match variables(statement)? {
            Some(variables) => variables.iter().try_for_each(|variable| bridge.declare(variable))?,
            None if statement.iter().take(2).any(|token| token.text == "struct") => {
                bridge.write(pieces(statement))
            }
            None => functions.push(statement),
        }
    }
    ensure!(functions.len() <= MAX_GLOBALS, "it is over the limit of {MAX_GLOBALS} functions");
    for function in in_calling_order(&functions) {
        bridge.write(pieces(&with_last_return(with_array_sizes(function))));
    }
    let call = match bridge.output {
        _ if is_shadertoy => "mainImage(arcade_gl_FragColor, arcade_gl_FragCoord.xy);".to_owned(),
        Some(output) => format!("arcade_main(); arcade_gl_FragColor = {};", renamed(output, "")),
        None if tokens.iter().any(|token| token.text == "gl_FragColor") => "arcade_main();".to_owned(),
        None => bail!("it gives no colour; declare `out vec4 color;` and set that"),
    };
    let entry =
        *tokens.iter().rfind(|token| ["main", "mainImage"].contains(&token.text)).unwrap_or(&tokens[0]);
    let setup = std::mem::take(&mut bridge.setup);
    bridge.write([(entry, "void main() { arcade_begin();".into())]);
    bridge.write(setup);
    bridge.write([(entry, call + "arcade_finish(arcade_gl_FragColor); }")]);
    Ok(bridge.translation)
}

/// Returns the words that are in no bracket and follow no operator.
fn global_names<'a>(tokens: &[Token<'a>]) -> HashSet<&'a str> {
    let (mut depth, mut names) = (0, HashSet::new());
    for pair in tokens.windows(2) {
        depth += depth_change(&pair[0]);
        if depth == 0 && pair[1].is_word() && (pair[0].is_word() || [",", "]"].contains(&pair[0].text)) {
            names.insert(pair[1].text);
        }
    }
    names
}

fn pieces<'a>(tokens: &[Token<'a>]) -> Vec<Piece<'a>> {
    let text = |index: usize| tokens.get(index).map_or("", |token| token.text);
    let piece = |index: usize| match [0, 1, 2, 3].map(|ahead| text(index + ahead)) {
        // Naga does not take an array's size from its value.
        ["[", "]", "=", _] | ["[", "]", _, "="] => format!("[{}", listed_items(&tokens[index..])),
        [word, next, ..] => renamed(word, next),
    };
    tokens.iter().enumerate().map(|(index, token)| (*token, piece(index))).collect()
}

impl<'a> Bridge<'a> {
    fn write(&mut self, pieces: impl IntoIterator<Item = Piece<'a>>) {
        pieces.into_iter().for_each(|(origin, text)| self.translation.write(origin, &text));
    }

    fn declare(&mut self, variable: &Variable<'a, '_>) -> Result<()> {
        let Variable { storage, type_name, name, brackets, value } = *variable;
        let own = |text: &str| (name, text.to_owned());
        let value = match (storage, type_name.text) {
            ("const", _) if self.stays_constant(variable) => {
                let (head, value) = (pieces(&[type_name, name]), pieces(value));
                self.write([vec![own("const")], head, vec![own("=")], value, vec![own(";")]].concat());
                return Ok(());
            }
            ("" | "const", _) => pieces(value),
            // A game cannot set these, so they keep their defaults.
            ("uniform", kind) if !value.is_empty() && (!brackets.is_empty() || kind.starts_with("mat")) => {
                pieces(value)
            }
            _ if !brackets.is_empty() => {
                return Err(brackets[0].fault("a shader takes no array; declare each value alone"));
            }
            ("uniform", "sampler2D") => match self.picture.replace(name.text) {
                Some(first) => {
                    return Err(name.fault(format!("a shader has one picture, which is `{first}`")));
                }
                None => Vec::new(),
            },
            ("uniform", _) => self.uniform_value(variable)?,
            ("out", "vec4") if self.output.replace(name.text).is_none() => Vec::new(),
            ("out", _) => return Err(name.fault("a shader has one `out`, which is a vec4")),
            (_, "vec2") => vec![own("arcade_uv")],
            (_, "vec4") => vec![own("arcade_gl_Color")],
            _ => return Err(name.fault("what comes `in` is a vec2 for the place, or a vec4 for the colour")),
        };
        let brackets = match brackets {
            [_, _] if !value.is_empty() => vec![own(&format!("[{}]", listed_items(variable.value)))],
            _ => pieces(brackets),
        };
        self.write([pieces(&[type_name, name]), brackets.clone(), vec![own(";")]].concat());
        if !value.is_empty() {
            // Only a declaration takes a list in braces as its value.
            self.setup.push(own(&format!("{{ {} arcade_value", renamed(type_name.text, ""))));
            self.setup.extend([brackets, vec![own("=")], value].concat());
            self.setup.push(own(&format!("; {} = arcade_value; }}", renamed(name.text, ""))));
        }
        Ok(())
    }

    fn stays_constant(&mut self, variable: &Variable<'a, '_>) -> bool {
        let is_known =
            |word| SCALARS.contains(&word) || CONSTANT_WORDS.contains(&word) || self.constants.contains(word);
        SCALARS.contains(&variable.type_name.text)
            && variable.brackets.is_empty()
            && variable.value.iter().all(|token| !token.is_word() || is_known(token.text))
            && self.constants.insert(variable.name.text)
    }

    /// Returns what the game has set, and otherwise the uniform's default.
    fn uniform_value(
        &mut self,
        &Variable { type_name, name, value, .. }: &Variable<'a, '_>,
    ) -> Result<Vec<Piece<'a>>> {
        let (index, kind) = (self.translation.values.len(), type_name.text);
        let parts = match kind.strip_prefix(['i', 'u', 'b']).unwrap_or(kind) {
            _ if SCALARS.contains(&kind) => "x",
            "vec2" => "xy",
            "vec3" => "xyz",
            "vec4" => "xyzw",
            _ => return Err(type_name.fault("a uniform is a sampler2D, a float, an int, a bool or a vector")),
        };
        if index == MAX_UNIFORMS {
            return Err(name.fault(format!("it is over the limit of {MAX_UNIFORMS} uniforms")));
        }
        self.translation.values.push(name.text.to_owned());
        let (plain, own) = (name.text.to_lowercase().replace('_', ""), |text: String| vec![(name, text)]);
        let default = match (plain.strip_prefix(['u', 'i']).unwrap_or(&plain), parts) {
            (word, "x") if word == "time" || name.text == "iFrame" => {
                self.translation.clocks.push(index);
                own(if word == "time" { "arcade_data[0].z" } else { "round(arcade_data[0].z * 60.0)" }.into())
            }
            ("size" | "resolution", "xy" | "xyz") if value.is_empty() => {
                own(format!("vec3(arcade_size, 1.0).{parts}"))
            }
            _ if value.is_empty() => own("0".into()),
            _ => pieces(value),
        };
        let given = format!("arcade_is_set({index}) ? {kind}(arcade_data[{}].{parts})", FIRST_VALUE + index);
        Ok([own(format!("{given} : {kind}(")), default, own(")".into())].concat())
    }
}
