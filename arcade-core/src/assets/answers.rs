//! The facts that a worker has been told, so that a game may ask in every tick with no round trip.

use super::budget::ENTRY_BYTES;
use super::fact::Fact;
use super::font_metrics::Metrics;
use super::protocol::ResourceReply;
use arcade_api::abi::MAX_RAW_BYTES;
use arcade_formats::tiled::LentMaps;
use std::collections::HashMap;
use std::hash::BuildHasher;

/// All is forgotten when there is more than this, which leaves room beside the largest file.
const MAX_BYTES: usize = MAX_RAW_BYTES + (32 << 20);

#[derive(Default)]
pub struct Answers {
    /// The keys are hashes, so that looking one up allocates nothing.
    known: HashMap<u64, Answer>,
    bytes: usize,
    /// A game points into these until it returns, so they are not forgotten with the rest.
    pub(super) maps: LentMaps,
}

pub(super) struct Answer {
    fact: Fact,
    pub reply: Result<ResourceReply, String>,
    /// The core does not know yet that the run depends on it.
    was_for_draw: bool,
    font: Option<Metrics>,
}

impl Answers {
    pub(super) fn get_or_ask(
        &mut self,
        fact: Fact<&str>,
        is_for_draw: bool,
        ask: impl FnOnce() -> Result<ResourceReply, String>,
    ) -> &mut Answer {
        let key = self.known.hasher().hash_one(fact);
        let will_do = |known: &Answer| known.fact.borrowed() == fact && (is_for_draw || !known.was_for_draw);
        if !self.known.get(&key).is_some_and(will_do) {
            self.known.remove(&key);
            if self.bytes > MAX_BYTES {
                self.known.clear();
                self.bytes = 0;
            }
        }
        self.known.entry(key).or_insert_with(|| {
            let reply = ask();
            let content = reply.as_ref().map_or_else(String::len, |reply| reply.bytes.len());
            self.bytes += 2 * ENTRY_BYTES + fact.key().len() + content;
            Answer { fact: fact.map(str::to_owned), reply, was_for_draw: is_for_draw, font: None }
        })
    }
}

impl Answer {
    /// Returns `None` if the font cannot be loaded.
    pub fn font(&mut self) -> Option<&Metrics> {
        if self.font.is_none() {
            let ResourceReply { size, bytes, .. } = self.reply.as_mut().ok()?;
            self.font = Metrics::new(*size, std::mem::take(bytes).into_vec());
        }
        self.font.as_ref()
    }
}
