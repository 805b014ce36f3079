//! Checks a `.vox` file's chunks around `dot_vox`, which skips a damaged one without a word, follows any
//! nesting, and forgets the ids of nodes and layers.

use anyhow::{Context, Result, anyhow, ensure};
use dot_vox::DotVoxData;
use std::collections::{HashMap, HashSet};

/// Unlike voxels, these take many times their size once they are read.
const MAX_OTHER_BYTES: usize = 4 << 20;
const HEADER_BYTES: usize = 12;
const CUT_SHORT: &str = "it is cut short";

pub struct VoxFile {
    pub data: DotVoxData,
    /// This gives a node's index in `data.scenes` by its id.
    pub nodes: HashMap<u32, usize>,
    pub hidden_layers: HashSet<u32>,
}

struct Chunk<'a> {
    name: &'a [u8],
    content: &'a [u8],
    children: &'a [u8],
}

impl VoxFile {
    pub fn read(bytes: &[u8]) -> Result<Self> {
        let main = take_chunk(&mut bytes.get(8..).unwrap_or_default())?;
        ensure!(main.name == b"MAIN", "it is damaged: it has no MAIN chunk");
        let (mut rest, mut other_bytes) = (main.children, 0);
        let (mut models, mut nodes, mut layers) = (0, Vec::new(), Vec::new());
        while !rest.is_empty() {
            let Chunk { name, content, children } = take_chunk(&mut rest)?;
            let is_whole = match name {
                b"SIZE" => content.len() >= 12,
                b"RGBA" => content.len() == 1024,
                _ => str::from_utf8(name).is_ok(),
            };
            ensure!(is_whole && children.is_empty(), "it is damaged in a chunk {}", name.escape_ascii());
            other_bytes += HEADER_BYTES + if name == b"XYZI" { 0 } else { content.len() };
            ensure!(
                other_bytes <= MAX_OTHER_BYTES,
                "apart from its voxels, it is over the limit of {} MiB",
                MAX_OTHER_BYTES >> 20
            );
            match name {
                b"XYZI" => models += 1,
                b"nTRN" | b"nGRP" | b"nSHP" => nodes.push(word(content, 0)?),
                b"LAYR" => layers.push(word(content, 0)?),
                _ => {}
            }
        }
        let data = dot_vox::load_bytes(bytes).map_err(|_| anyhow!("it is damaged"))?;
        ensure!(data.models.len() == models, "it is damaged: a model lacks its size or some of its voxels");
        ensure!(
            (data.scenes.len(), data.layers.len()) == (nodes.len(), layers.len()),
            "it is damaged: a node or a layer cannot be read"
        );
        let hidden = layers.into_iter().zip(&data.layers).filter(|(_, layer)| layer.hidden());
        let hidden_layers = hidden.map(|(id, _)| id).collect();
        Ok(Self { data, nodes: nodes.into_iter().zip(0..).collect(), hidden_layers })
    }
}

fn take_chunk<'a>(bytes: &mut &'a [u8]) -> Result<Chunk<'a>> {
    let mut take = |length: usize| bytes.split_off(..length).context(CUT_SHORT);
    let header = take(HEADER_BYTES)?;
    let (content, children) = (take(word(header, 4)? as usize)?, take(word(header, 8)? as usize)?);
    Ok(Chunk { name: &header[..4], content, children })
}

fn word(bytes: &[u8], at: usize) -> Result<u32> {
    Ok(u32::from_le_bytes(*bytes[at..].first_chunk().context(CUT_SHORT)?))
}
