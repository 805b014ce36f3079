//! Writes `include/arcade.h`: the contract in `arcade-abi` through cbindgen, between the files in `parts`.

use arcade_abi::Color;
use regex_lite::{Captures, Regex};
use std::path::{Path, PathBuf};

type Result<T, E = Box<dyn std::error::Error>> = std::result::Result<T, E>;

const CONVENIENCES: &[&str] = &[
    "values.h",
    "tick.h",
    "input.h",
    "profile.h",
    "resources.h",
    "draw.h",
    "pen.h",
    "measure.h",
    "shader.h",
    "camera.h",
    "collision.h",
    "maps.h",
    "lib.h",
    "embed.h",
    "wasm.h",
    "export.h",
];

fn main() -> Result<()> {
    Ok(std::fs::write(here("../include/arcade.h"), header()?)?)
}

fn here(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(path)
}

fn header() -> Result<String> {
    let part = |name: &str| std::fs::read_to_string(here("parts").join(name));
    let source = contract_source()?;
    let contract = [bindings(&source)?, extension_names(&source)?, palette()].join("\n");
    let mut sections = vec![part("opening.h")?.replace("// RULES\n", &rules()?), with_c_names(&contract)?];
    for name in CONVENIENCES {
        sections.push(part(name)?);
    }
    sections.push(part("closing.h")?);
    Ok(sections.join("\n"))
}

fn contract_source() -> Result<String> {
    let mut files: Vec<_> = here("../abi/src").read_dir()?.flatten().map(|file| file.path()).collect();
    files.retain(|file| file.is_file());
    files.sort();
    Ok(files.iter().map(std::fs::read_to_string).collect::<Result<_, _>>()?)
}

/// The rules that hold everywhere, from the contract's own documentation.
fn rules() -> Result<String> {
    let module = std::fs::read_to_string(here("../abi/src/lib.rs"))?;
    let rules =
        module.lines().filter_map(|line| line.strip_prefix("//!")).skip_while(|line| !line.starts_with(" -"));
    Ok(rules.map(|line| format!("//{}\n", line.replace("[`Status`]", "status"))).collect())
}

fn bindings(source: &str) -> Result<String> {
    let mut config = cbindgen::Config::from_file(here("cbindgen.toml"))?;
    // cbindgen starts from exported functions, and the contract has only tables.
    let structs = Regex::new(r"(?m)^pub struct (\w+)[ (]")?;
    config.export.include = structs.captures_iter(source).map(|found| found[1].to_owned()).collect();
    let mut output = Vec::new();
    cbindgen::Builder::new()
        .with_config(config)
        .with_src(here("../abi/src/lib.rs"))
        .generate()?
        .write(&mut output);
    let text = String::from_utf8(output)?;

    // A constant that is a struct comes out as a compound literal, which C++ lacks.
    let text = Regex::new(r"(?m)(^//.*\n)*^#define \w+ \(\w+\)\{.*\n")?.replace_all(&text, "");
    // cbindgen has one prefix for types and constants alike.
    Ok(Regex::new(r"\bArcade([A-Z][A-Z0-9_]+)\b")?.replace_all(&text, "ARCADE_$1").into())
}

/// cbindgen leaves out constants that are strings.
fn extension_names(source: &str) -> Result<String> {
    let constants = Regex::new(r#"(?m)((?:^///.*\n)+)pub const (\w+): &str = (".*");"#)?;
    let define = |found: Captures| {
        format!("{}#define ARCADE_{} {}\n", found[1].replace("///", "//"), &found[2], &found[3])
    };
    Ok(constants.captures_iter(source).map(define).collect())
}

/// A macro makes the palette, and cbindgen expands none.
fn palette() -> String {
    let define = |(name, Color { r, g, b, .. }): &(&str, Color)| {
        format!("#define ARCADE_COLOR_{} 0x{r:02x}{g:02x}{b:02x}\n", name.to_uppercase())
    };
    let colors: String = Color::PALETTE.iter().map(define).collect();
    format!("// The cabinet's palette, as 0xRRGGBB.\n{colors}")
}

/// Has the comments call types and constants what C calls them, wherever only one can be meant.
fn with_c_names(contract: &str) -> Result<String> {
    let declarations = Regex::new(r"(?m)^#define (\w+)|^(?:\}|typedef \w+) (\w+);")?;
    let names: Vec<&str> = declarations
        .captures_iter(contract)
        .filter_map(|found| Some(found.get(1).or(found.get(2))?.as_str()))
        .collect();
    let c_name = |name: &str| {
        let fits = |known: &&&str| **known == format!("Arcade{name}") || known.ends_with(&format!("_{name}"));
        if let [only] = names.iter().filter(fits).collect::<Vec<_>>()[..] { Some(*only) } else { None }
    };
    let mentions = Regex::new(r"\[?`(const )?([A-Z]\w+)([^`\n]*)`\]?")?;
    let rename = |found: &Captures| {
        let qualifier = found.get(1).map_or("", |word| word.as_str());
        format!("`{qualifier}{}{}`", c_name(&found[2]).unwrap_or(&found[2]), &found[3])
    };
    Ok(mentions.replace_all(contract, rename).into())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_committed_header_is_up_to_date() {
        let committed = std::fs::read_to_string(here("../include/arcade.h")).unwrap();
        assert!(committed == header().unwrap(), "arcade-api/include/arcade.h is stale; run `make header`");
    }

    #[test]
    fn every_macro_has_the_prefix() {
        let header = header().unwrap();
        let macros = header.lines().filter_map(|line| line.strip_prefix("#define "));
        assert_eq!(macros.filter(|name| !name.starts_with("ARCADE_")).collect::<Vec<_>>(), [""; 0]);
    }

    /// cbindgen silently drops what it cannot translate.
    #[test]
    fn no_constant_of_the_contract_is_lost() {
        let (source, header) = (contract_source().unwrap(), header().unwrap());
        let constants = Regex::new(r"(?m)^ *pub const (\w+): (&?\w+) =").unwrap();
        let wanted = constants.captures_iter(&source).filter(|found| &found[2] != "Self");
        let wanted: Vec<String> = wanted
            .map(|found| match found[2].starts_with(char::is_uppercase) {
                true => format!("#defineARCADE{}{} ", found[2].to_uppercase(), found[1].replace('_', "")),
                false => format!("#defineARCADE{} ", found[1].replace('_', "")),
            })
            .collect();
        let defined = header.replace("#define ", "#define").replace('_', "");
        assert!(wanted.len() > 80);
        assert_eq!(wanted.iter().filter(|name| !defined.contains(*name)).collect::<Vec<_>>(), [""; 0]);
    }
}
