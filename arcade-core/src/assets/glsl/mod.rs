//! Turns a fragment shader, as people write one for OpenGL, into the checked GLSL 3.30 that libs are given.
//!
//! Naga reads only Vulkan's dialect, and limits nothing. So the text is split into `tokens`, its macros are
//! expanded by the `preprocessor`, and the `bridge` rewrites it for naga. What naga has read is held to a
//! number of `steps`, and then written out again.

mod bridge;
mod declarations;
mod functions;
mod names;
mod nesting;
mod preprocessor;
mod rewrites;
mod steps;
#[cfg(test)]
mod tests;
mod tokens;
mod translation;
mod wording;

use super::panics::guarded;
use anyhow::{Result, anyhow};
use arcade_api::abi::SHADER_INPUTS;
use naga::back::glsl::{Options, PipelineOptions, Version, Writer, WriterFlags};
use naga::front::glsl::Frontend;
use naga::valid::{Capabilities, GlobalUse, ModuleInfo, ValidationFlags, Validator};
use naga::{Module, ShaderStage};
use std::fmt;
use std::sync::mpsc;
use std::time::Duration;
use translation::Translation;

pub use bridge::FIRST_VALUE;

/// The limits on nesting keep naga within this, even where it is not optimised. Little of it is ever touched.
const STACK_BYTES: usize = 128 << 20;
/// No shader within the limits is known to take this long, but the arcade must go on if one does.
const DEADLINE: Duration = Duration::from_secs(20);
const TOO_LARGE: &str = "it is too large; make it simpler";
const MAX_OUTPUT_BYTES: usize = 1 << 20;
/// Naga gives the two uniforms these names, and the contract the others.
const PICTURE: (&str, &str) = ("_group_0_binding_0_fs", "arcade_picture");
const INPUTS: (&str, &str) = ("_group_0_binding_2_fs", "arcade_inputs");

pub struct Compiled {
    pub glsl: String,
    /// The names of the uniforms that a game may set, in the order of their inputs.
    pub values: Vec<String>,
    /// This has a bit for each of them that the shader reads, and that holds the game's time unless it is set.
    pub clocks: u32,
}

pub fn compile(text: &str) -> Result<Compiled> {
    let (text, (sender, outcome)) = (text.to_owned(), mpsc::channel());
    // Naga panics at an array of gigabytes.
    let compile = move || guarded(|| Ok(compile_here(&text))).map_err(|_| anyhow!(TOO_LARGE))?;
    std::thread::Builder::new().stack_size(STACK_BYTES).spawn(move || drop(sender.send(compile())))?;
    outcome.recv_timeout(DEADLINE).map_err(|_| anyhow!(TOO_LARGE))?
}

fn compile_here(text: &str) -> Result<Compiled> {
    let tokens = preprocessor::expand(&tokens::split(text)?)?;
    nesting::check(&tokens)?;
    let translation = bridge::translate(&tokens)?;
    let mut module = parse(&translation)?;
    steps::limit(&mut module).map_err(|(span, fault)| translation.fault([span], fault))?;
    let info = validate(&module, &translation)?;
    let is_read = |index: &usize| {
        module.global_variables.iter().any(|(handle, global)| {
            global.name.as_ref() == Some(&translation.values[*index])
                && info.get_entry_point(0)[handle].contains(GlobalUse::READ)
        })
    };
    let clocks = translation.clocks.iter().copied().filter(is_read).map(|index| 1 << index).sum();
    Ok(Compiled { glsl: write(&module, &info)?, values: translation.values, clocks })
}

fn parse(translation: &Translation) -> Result<Module> {
    let parse = |text| Frontend::default().parse(&ShaderStage::Fragment.into(), text);
    parse(&translation.text).map_err(|errors| {
        // Later errors often follow from the first, so only that is given.
        let Some(mut error) = errors.errors.into_iter().next() else { return anyhow!("it is no GLSL") };
        if !error.meta.is_defined() {
            // Some have no place. Naga reads in one pass, so the shortest text with the same error ends there.
            let is_same = |other: &naga::front::glsl::Error| other.to_string() == error.to_string();
            let has_it = |start| parse(start).is_err_and(|found| found.errors.iter().any(is_same));
            error.meta = translation.end_of_shortest(has_it);
        }
        wording::of_parsing(&error, translation)
    })
}

fn validate(module: &Module, translation: &Translation) -> Result<ModuleInfo> {
    // OpenGL lets a shader read its picture inside a branch.
    let flags = ValidationFlags::all() - ValidationFlags::CONTROL_FLOW_UNIFORMITY;
    let info = Validator::new(flags, Capabilities::empty()).validate(module);
    info.map_err(|error| wording::of_validation(&error, translation))
}

fn write(module: &Module, info: &ModuleInfo) -> Result<String> {
    let options =
        Options { version: Version::Desktop(330), writer_flags: WriterFlags::empty(), ..Options::default() };
    let pipeline =
        PipelineOptions { shader_stage: ShaderStage::Fragment, entry_point: "main".into(), multiview: None };
    let mut output = BoundedText(String::new());
    Writer::new(&mut output, module, info, &options, &pipeline, Default::default())
        .and_then(|mut writer| writer.write())
        .map_err(|error| match error {
            naga::back::glsl::Error::FmtError(_) => anyhow!(TOO_LARGE),
            other => anyhow!("it needs more than OpenGL 3.3 has: {other}"),
        })?;
    // Naga puts the inputs in a block, and a plain uniform is less work for a lib.
    let inputs = format!("uniform vec4 {}[{SHADER_INPUTS}];", INPUTS.0);
    let is_block = |line: &str| line.contains("uniform ") && line.contains(INPUTS.0);
    let lines = output.0.lines().flat_map(|line| [if is_block(line) { &inputs } else { line }, "\n"]);
    Ok(lines.collect::<String>().replace(PICTURE.0, PICTURE.1).replace(INPUTS.0, INPUTS.1))
}

/// Naga indents each level and spells out each zero of an array, so a short shader can have a long text.
struct BoundedText(String);

impl fmt::Write for BoundedText {
    fn write_str(&mut self, text: &str) -> fmt::Result {
        self.0.push_str(text);
        if self.0.len() > MAX_OUTPUT_BYTES { Err(fmt::Error) } else { Ok(()) }
    }
}
