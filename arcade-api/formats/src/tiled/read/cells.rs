//! Reads the cells of a layer, in any of Tiled's encodings.

use super::allowance::Allowance;
use super::document::{MAX_PIXELS, Node, Result};
use crate::tiled::model::{Chunk, Layer};
use arcade_abi::{CELL_FLIP_DIAGONAL, CELL_FLIP_X, CELL_FLIP_Y, CELL_NUMBER};
use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use flate2::read::{GzDecoder, ZlibDecoder};
use ruzstd::decoding::StreamingDecoder;
use std::collections::btree_map::{BTreeMap, Entry};
use std::io::{self, Read};

/// Tiled lets its user choose the size of chunks in the file, and they are all cut to this one.
const CHUNK_SIDE: i32 = 16;
const CHUNK_CELLS: usize = (CHUNK_SIDE * CHUNK_SIDE) as usize;
/// The remaining bit turns a hexagon, and may be left over from when the map had those.
pub const CELL_BITS: u32 = CELL_FLIP_X | CELL_FLIP_Y | CELL_FLIP_DIAGONAL | CELL_NUMBER;

/// `grid` is the size of the map's tiles.
pub fn read_cells(
    node: Node,
    layer: &mut Layer,
    is_infinite: bool,
    grid: [i32; 2],
    allowance: &mut Allowance,
) -> Result<()> {
    let [most_columns, most_rows] = grid.map(|side| MAX_PIXELS / i64::from(side));
    let size = |node: Node| -> Result<[i32; 2]> {
        let columns = node.require("width")?.as_whole(0..=most_columns)?;
        Ok([columns, node.require("height")?.as_whole(0..=most_rows)?].map(|side| side as i32))
    };
    if !is_infinite && node.get("chunks").is_none() {
        let [columns, rows] = size(node)?;
        let cells = decode(node, node, [columns, rows], allowance)?;
        (layer.chunk_columns, layer.chunk_rows) = (columns.max(1), rows.max(1));
        layer.chunks.extend((!cells.is_empty()).then_some(Chunk { column: 0, row: 0, cells }));
        return Ok(());
    }
    let mut chunks = BTreeMap::new();
    for chunk in node.list("chunks")? {
        let left = chunk.require("x")?.as_whole(-most_columns..=most_columns)? as i32;
        let top = chunk.require("y")?.as_whole(-most_rows..=most_rows)? as i32;
        let [columns, rows] = size(chunk)?;
        let cells = decode(node, chunk, [columns, rows], allowance)?;
        for (index, &cell) in (0..).zip(&cells).filter(|(_, cell)| **cell != 0) {
            let (column, row) = (left + index % columns, top + index / columns);
            let (across, down) = (column.rem_euclid(CHUNK_SIDE), row.rem_euclid(CHUNK_SIDE));
            let kept = match chunks.entry((row - down, column - across)) {
                Entry::Occupied(known) => known.into_mut(),
                Entry::Vacant(new) => {
                    allowance.spend(CHUNK_CELLS * size_of::<u32>(), chunk)?;
                    new.insert(vec![0; CHUNK_CELLS])
                }
            };
            kept[(down * CHUNK_SIDE + across) as usize] = cell;
        }
    }
    (layer.chunk_columns, layer.chunk_rows) = (CHUNK_SIDE, CHUNK_SIDE);
    layer.chunks = chunks.into_iter().map(|((row, column), cells)| Chunk { column, row, cells }).collect();
    Ok(())
}

/// Returns the `data` of `holder`, which is `layer` or one of its chunks.
fn decode(
    layer: Node,
    holder: Node,
    [columns, rows]: [i32; 2],
    allowance: &mut Allowance,
) -> Result<Vec<u32>> {
    let count = (columns as usize).saturating_mul(rows as usize);
    allowance.spend(count.saturating_mul(size_of::<u32>()), holder)?;
    let data = holder.require("data")?;
    let mut cells = if let Some(cells) = data.as_cells() {
        cells.to_vec()
    } else if let Some(items) = data.value.as_array() {
        // The list holds something that is no cell, or nothing.
        let cell = |value| Ok(Node { value, ..data }.as_whole(0..=u32::MAX.into())? as u32);
        items.iter().map(cell).collect::<Result<_>>()?
    } else if layer.choice("encoding", &["csv", "base64"])? == 0 {
        let text = data.as_text()?.trim();
        let cell = |(index, word): (usize, &str)| {
            word.trim().parse::<u32>().map_err(|_| {
                let word: String = word.trim().chars().take(20).collect();
                let row = index / columns.max(1) as usize + 1;
                data.fault(format!("\"{word}\" in row {row} is not the number of a tile"))
            })
        };
        text.split_terminator(',').take(count + 1).enumerate().map(cell).collect::<Result<_>>()?
    } else {
        let text: Vec<u8> = data.as_text()?.bytes().filter(|byte| !byte.is_ascii_whitespace()).collect();
        let packed = STANDARD.decode(text).map_err(|_| data.fault("it is not base64"))?;
        let compression = layer.choice("compression", &["none", "zlib", "gzip", "zstd"])?;
        let bytes = unpack(&packed, compression, (count + 1) * size_of::<u32>())
            .map_err(|error| data.fault(format!("it cannot be unpacked: {error}")))?;
        bytes.as_chunks().0.iter().copied().map(u32::from_le_bytes).collect()
    };
    if cells.len() != count {
        let found = if cells.len() > count { "more".to_owned() } else { cells.len().to_string() };
        return Err(data.fault(format!("{columns}x{rows} needs {count} tiles, and it has {found}")));
    }
    cells.iter_mut().for_each(|cell| *cell = if *cell & CELL_NUMBER == 0 { 0 } else { *cell & CELL_BITS });
    Ok(cells)
}

/// Stops after `limit` bytes.
fn unpack(packed: &[u8], compression: usize, limit: usize) -> io::Result<Vec<u8>> {
    let reader: Box<dyn Read> = match compression {
        0 => Box::new(packed),
        1 => Box::new(ZlibDecoder::new(packed)),
        2 => Box::new(GzDecoder::new(packed)),
        _ => Box::new(StreamingDecoder::new(packed).map_err(io::Error::other)?),
    };
    let mut bytes = Vec::new();
    reader.take(limit as u64).read_to_end(&mut bytes).map(|_| bytes)
}
