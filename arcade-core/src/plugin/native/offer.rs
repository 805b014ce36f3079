//! Calls an adapter's `offer`.

use super::library::{self, Table};
use super::status::{check_status, required};
use super::text::read_text;
use crate::plugin::info::Offer;
use crate::plugin::protocol::{Answer, answer};
use anyhow::{Result, bail};
use arcade_api::abi::{self, Bytes, Growable};
use std::path::Path;

/// The outer error is about the adapter, and the inner one is its reason against the library.
pub fn offer(adapter: &Path, library: &Path) -> Result<Answer<Option<Offer>>> {
    let Table::Game(table) = library::load(adapter)? else { bail!("it is not a game") };
    let extension: abi::AdapterExtension = library::extension(table.extension, abi::ADAPTER_EXTENSION);
    let (entry, path) = (required(extension.offer, "offer")?, library.as_os_str().as_encoded_bytes());
    let mut raw = abi::Offer { size: abi::Offer::SIZE, ..Growable::ZERO };
    // SAFETY: the arguments outlive the call, and the adapter keeps the texts until its next one.
    let texts = unsafe {
        check_status(entry(Bytes::new(path), &mut raw))
            .map(|()| [raw.id, raw.name, raw.description].map(|text| read_text(text)))
    };
    Ok(answer(texts)
        .map(|[id, name, description]| (!id.is_empty()).then_some(Offer { id, name, description })))
}
