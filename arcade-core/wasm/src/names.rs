//! The names of a module's functions, for messages.

use std::collections::HashMap;
use wasmparser::{Name, NameSectionReader};

const MAX_NAME_CHARS: usize = 120;
const C_LIBRARY: [&str; 14] = [
    "abort", "exit", "_Exit", "sbrk", "malloc", "calloc", "realloc", "free", "dlfree", "memcpy", "memmove",
    "memset", "memcmp", "strlen",
];
const RUNTIME_PREFIXES: [&str; 7] = ["__", "std::", "operator new", "_ZN4core", "_ZN3std", "_ZN5alloc", "_R"];

#[derive(Default)]
pub struct FunctionNames(HashMap<u32, Box<str>>);

impl FunctionNames {
    /// A module runs all the same if this section is damaged, so what can be read is used.
    pub fn read(section: NameSectionReader) -> Self {
        let functions = section.into_iter().map_while(Result::ok).find_map(|names| match names {
            Name::Function(functions) => Some(functions),
            _ => None,
        });
        let named = functions.into_iter().flatten().map_while(Result::ok);
        Self(named.map(|function| (function.index, function.name.into())).collect())
    }

    /// Returns whether the function is the language's own. A fault in one is blamed on its caller, since `abort`
    /// or `memcpy` would tell an author nothing.
    pub fn is_runtime(&self, function: u32) -> bool {
        self.0.get(&function).is_some_and(|name| {
            C_LIBRARY.contains(&&**name)
                || name.contains("dlmalloc")
                // The name of a template in C++ starts with its result.
                || name.split(['(', '<']).next().is_some_and(|start| start.contains(" std::"))
                || RUNTIME_PREFIXES.iter().any(|prefix| name.starts_with(prefix) && !is_own_rust(name))
        })
    }

    pub fn describe(&self, function: u32) -> String {
        let Some(name) = self.0.get(&function) else { return format!("function {function}") };
        let name: String =
            format!("{:#}", rustc_demangle::demangle(name)).chars().take(MAX_NAME_CHARS).collect();
        format!("`{name}`")
    }
}

/// In Rust's newer mangling, the first word of a name is its crate's.
fn is_own_rust(name: &str) -> bool {
    let Some((_, path)) = name.strip_prefix("_R").and_then(|rest| rest.split_once('_')) else { return false };
    !["4core", "3std", "5alloc", "7__", "11panic_abort", "17compiler_builtins"]
        .iter()
        .any(|it| path.starts_with(it))
}
