//! Finds a library's tables of virtual methods by the names of those methods.

use crate::binary::{Binary, Target, WORD};
use std::collections::{BTreeMap, HashMap};

/// No class has nearly so many virtual methods.
const MAX_SLOTS: u64 = 1024;
/// A virtual destructor takes two slots.
const DESTRUCTOR_SLOTS: usize = 2;

/// A method's name, and how its mangled parameters start.
pub type Method = (&'static str, &'static str);

/// Each table has its address, and for each slot all the names of what it points to. A compiler may give several
/// methods the same code.
pub struct Vtables<'a>(BTreeMap<u64, Vec<Vec<&'a str>>>);

impl<'a> Vtables<'a> {
    pub fn of(binary: &Binary<'a>) -> Self {
        let mut names = HashMap::<u64, Vec<&str>>::new();
        for symbol in binary.symbols() {
            symbol
                .address
                .into_iter()
                .for_each(|address| names.entry(address).or_default().push(symbol.name));
        }
        let names_at = |place| match binary.pointer_at(place) {
            Some(Target::Imported(name)) => vec![name],
            Some(Target::Own(address)) => names.get(&address).cloned().unwrap_or_default(),
            None => Vec::new(),
        };
        let tables = binary.symbols().filter(|symbol| symbol.name.starts_with("_ZTV"));
        let read = tables.filter_map(|table| {
            let (start, slots) = (table.address?, 0..(table.size / WORD).min(MAX_SLOTS));
            Some((start, slots.map(|slot| names_at(start.wrapping_add(slot * WORD))).collect()))
        });
        Self(read.collect())
    }

    /// Returns the addresses from which a destructor and then `methods` follow. An object points to such an address.
    pub fn with(&self, methods: &[Method]) -> Vec<u64> {
        let fits = |slots: &[Vec<&str>]| {
            let (destructors, rest) = slots.split_at(DESTRUCTOR_SLOTS);
            destructors.iter().all(|names| names.iter().any(|name| is_destructor(name)))
                && rest.iter().zip(methods).all(|(names, method)| names.iter().any(|name| is(name, *method)))
        };
        let starts = self.0.iter().flat_map(|(address, slots)| {
            let found =
                slots.windows(DESTRUCTOR_SLOTS + methods.len()).enumerate().filter(|(_, slots)| fits(slots));
            found.map(move |(slot, _)| address.wrapping_add(slot as u64 * WORD))
        });
        starts.collect()
    }
}

fn is_destructor(symbol: &str) -> bool {
    ["D0Ev", "D1Ev", "D2Ev"].iter().any(|ending| symbol.contains(ending))
}

fn is(symbol: &str, (name, parameters): Method) -> bool {
    // A method that returns a string has a tag after its name, unless it is private to its file.
    let rest = symbol
        .rsplit_once(&format!("{}{name}", name.len()))
        .map(|(_, rest)| rest.trim_start_matches("B5cxx11"));
    rest.and_then(|rest| rest.strip_prefix('E')).is_some_and(|rest| rest.starts_with(parameters))
}
