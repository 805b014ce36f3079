//! The symbols and relocations of a shared library, read from its file without running any of it.

use elf::abi::{ET_DYN, SHF_ALLOC, SHT_NOBITS, SHT_RELA};
use elf::endian::LittleEndian;
use elf::file::Class;
use elf::string_table::StringTable;
use elf::symbol::SymbolTable;
use elf::{ElfBytes, ParseError};
use std::collections::HashMap;

/// The size of an address.
pub const WORD: u64 = 8;

pub struct Binary<'a> {
    elf: ElfBytes<'a, LittleEndian>,
    bytes: &'a [u8],
    /// The symbols that the loader sees, which are all that a stripped library has.
    dynamic: Vec<Symbol<'a>>,
    others: Vec<Symbol<'a>>,
    /// The loader fills in each of these places.
    relocations: HashMap<u64, Relocation>,
}

pub struct Symbol<'a> {
    pub name: &'a str,
    /// An imported symbol has no address.
    pub address: Option<u64>,
    pub size: u64,
}

#[derive(Clone, Copy)]
struct Relocation {
    /// An index among the dynamic symbols, of which the first stands for the library's own start.
    symbol: usize,
    addend: i64,
}

/// What a pointer in the library leads to.
pub enum Target<'a> {
    Imported(&'a str),
    Own(u64),
}

impl<'a> Binary<'a> {
    /// Returns `None` unless it is a whole shared library for a 64-bit processor.
    pub fn parse(bytes: &'a [u8]) -> Option<Self> {
        let elf = ElfBytes::<LittleEndian>::minimal_parse(bytes).ok()?;
        if elf.ehdr.e_type != ET_DYN || elf.ehdr.class != Class::ELF64 {
            return None;
        }
        let (dynamic, others) = (symbols(elf.dynamic_symbol_table())?, symbols(elf.symbol_table())?);
        let mut relocations = HashMap::new();
        let loaded =
            elf.section_headers()?.iter().filter(|section| section.sh_flags & u64::from(SHF_ALLOC) != 0);
        for section in loaded.filter(|section| section.sh_type == SHT_RELA) {
            let entries = elf.section_data_as_relas(&section).ok()?;
            relocations.extend(
                entries
                    .map(|it| (it.r_offset, Relocation { symbol: it.r_sym as usize, addend: it.r_addend })),
            );
        }
        Some(Self { elf, bytes, dynamic, others, relocations })
    }

    pub fn machine(&self) -> u16 {
        self.elf.ehdr.e_machine
    }

    pub fn is_stripped(&self) -> bool {
        self.others.is_empty()
    }

    pub fn symbols(&self) -> impl Iterator<Item = &Symbol<'a>> {
        self.dynamic.iter().chain(&self.others)
    }

    /// Returns the address of an exported symbol.
    pub fn export(&self, name: &str) -> Option<u64> {
        self.dynamic.iter().find(|symbol| symbol.name == name)?.address
    }

    pub fn contains(&self, bytes: &[u8]) -> bool {
        memchr::memmem::find(self.bytes, bytes).is_some()
    }

    /// Returns each place that the loader fills with the address of a symbol, and that symbol's name.
    pub fn bindings(&self) -> impl Iterator<Item = (u64, &'a str)> {
        let exact = self.relocations.iter().filter(|(_, relocation)| relocation.addend == 0);
        exact.filter_map(|(place, relocation)| Some((*place, self.dynamic.get(relocation.symbol)?.name)))
    }

    pub fn pointer_at(&self, place: u64) -> Option<Target<'a>> {
        match self.relocations.get(&place) {
            Some(&Relocation { symbol: 0, addend }) => Some(Target::Own(addend as u64)),
            Some(&Relocation { symbol, addend }) => {
                self.dynamic.get(symbol).map(|symbol| match symbol.address {
                    Some(address) => Target::Own(address.wrapping_add_signed(addend)),
                    None => Target::Imported(symbol.name),
                })
            }
            // Packed relocations keep the address in the place itself.
            None => self.word_at(place).map(Target::Own),
        }
    }

    fn word_at(&self, place: u64) -> Option<u64> {
        let mut sections = self.elf.section_headers()?.iter().filter(|section| section.sh_type != SHT_NOBITS);
        let section = sections.find(|it| it.sh_addr > 0 && place.wrapping_sub(it.sh_addr) < it.sh_size)?;
        let start = section.sh_offset.checked_add(place - section.sh_addr)?;
        Some(u64::from_le_bytes(*self.bytes.get(start as usize..)?.first_chunk()?))
    }
}

type Table<'a> = Result<Option<(SymbolTable<'a, LittleEndian>, StringTable<'a>)>, ParseError>;

fn symbols(table: Table<'_>) -> Option<Vec<Symbol<'_>>> {
    let Some((symbols, names)) = table.ok()? else { return Some(Vec::new()) };
    let read = |symbol: elf::symbol::Symbol| Symbol {
        name: names.get(symbol.st_name as usize).unwrap_or_default(),
        address: (!symbol.is_undefined()).then_some(symbol.st_value),
        size: symbol.st_size,
    };
    Some(symbols.iter().map(read).collect())
}
