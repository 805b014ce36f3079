//! The blocks of a guest's memory in which the host puts what it lends.

use serde::{Deserialize, Serialize};

const FIRST_BLOCK_BYTES: u32 = 16 << 10;
/// Each block is twice as large as the last, up to this size.
const DOUBLING_LIMIT: u32 = 16 << 20;

#[derive(Clone, Copy, Serialize, Deserialize)]
pub struct Block {
    pub start: u32,
    pub size: u32,
}

/// The guest's allocator knows of the blocks, so they are part of its state.
#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Arena {
    blocks: Vec<Block>,
    /// This is the block that is being filled, and how much of it is used.
    #[serde(skip)]
    next: (usize, u32),
}

impl Arena {
    /// Returns the address of `size` bytes, unless another block is needed.
    pub fn take(&mut self, size: u32) -> Option<u32> {
        loop {
            let (index, used) = self.next;
            let block = self.blocks.get(index)?;
            if let Some(end) = used.checked_add(size).filter(|end| *end <= block.size) {
                self.next = (index, end.saturating_add(7) & !7);
                return block.start.checked_add(used);
            }
            self.next = (index + 1, 0);
        }
    }

    /// Returns how large the next block should be if it is to hold `size` bytes.
    pub fn block_size_for(&self, size: u32) -> u32 {
        let doubled = self.blocks.last().map_or(FIRST_BLOCK_BYTES, |last| last.size.min(DOUBLING_LIMIT) * 2);
        doubled.max(size)
    }

    pub fn add(&mut self, block: Block) {
        self.blocks.push(block);
    }

    /// Takes back all that has been lent.
    pub fn reset(&mut self) {
        self.next = (0, 0);
    }

    pub fn blocks(&self) -> &[Block] {
        &self.blocks
    }
}
