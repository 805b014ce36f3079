//! The worker's side of a game's calls for resources, maps and measures.

use super::answers::{Answer, Answers};
use super::fact::Fact;
use super::font_metrics::Metrics;
use super::limits::max_bytes;
use super::protocol::{
    DataFault, MAX_COMMANDS, ResourceCommand, ResourceQuery, ResourceReply, ResourceRequest,
};
use super::source::EmbeddedFile;
use crate::read_limit::over_the_limit;
use arcade_api::abi::{self, CounterAction, Extent};
use arcade_formats::tiled::{LentMaps, MapData, MapProvider, maps_table};
use arcade_formats::{
    FontMetrics, Measurer, Monospace, ReplyBuffer, ResolvedFile, ResourceProvider, ResourceRef,
    measure_table, resource_table,
};

/// Serves the tables of resources, maps and measures during one call into a game, by turning its entries into messages.
pub struct ResourceHost<'a> {
    send: &'a mut dyn FnMut(ResourceRequest) -> Result<ResourceReply, String>,
    /// The commands that have come since the last query.
    pub orders: Vec<ResourceCommand>,
    /// This is set if the call is `draw`.
    pub is_drawing: bool,
    answers: &'a mut Answers,
    buffer: ReplyBuffer,
}

impl<'a> ResourceHost<'a> {
    pub fn new(
        send: &'a mut dyn FnMut(ResourceRequest) -> Result<ResourceReply, String>,
        answers: &'a mut Answers,
    ) -> Self {
        answers.maps.drop_idle();
        Self { send, orders: Vec::new(), is_drawing: false, answers, buffer: ReplyBuffer::default() }
    }

    /// The tables are valid until this host is moved or used in another way.
    pub fn tables(&mut self) -> (abi::ResourceTable, abi::MeasureTable, abi::TileMapsExtension) {
        let resources = resource_table(self);
        let context = resources.context.cast::<Self>();
        (resources, measure_table(context), maps_table(context))
    }

    /// Asks the core only for what it has not answered before.
    fn learn(&mut self, fact: Fact<&str>) -> &mut Answer {
        let Self { send, orders, is_drawing, answers, .. } = self;
        answers.get_or_ask(fact, *is_drawing, || {
            let query = ResourceQuery::Learn { fact: fact.map(str::to_owned), is_for_draw: *is_drawing };
            send(ResourceRequest(std::mem::take(orders), query))
        })
    }

    fn query(&mut self, query: ResourceQuery) -> Result<ResourceReply, String> {
        (self.send)(ResourceRequest(std::mem::take(&mut self.orders), query))
    }

    fn query_file(&mut self, query: ResourceQuery) -> Result<ResolvedFile, String> {
        self.query(query).map(|ResourceReply { path, kind, json, .. }| ResolvedFile { path, kind, json })
    }

    fn push(&mut self, command: ResourceCommand) {
        if self.orders.len() < MAX_COMMANDS {
            self.orders.push(command);
        }
    }
}

impl ResourceProvider for ResourceHost<'_> {
    fn resolve(&mut self, reference: ResourceRef) -> Result<ResolvedFile, String> {
        self.query_file(ResourceQuery::Resolve(reference))
    }

    fn get(&mut self, reference: ResourceRef) -> Result<ResolvedFile, String> {
        self.query_file(ResourceQuery::Get(reference))
    }

    fn list(&mut self, folder: ResourceRef) -> Result<Vec<String>, String> {
        self.query(ResourceQuery::List(folder)).map(|reply| reply.names)
    }

    fn queue(&mut self, reference: ResourceRef) {
        self.push(ResourceCommand::Queue(reference));
    }

    fn release(&mut self, batch: String) {
        self.push(ResourceCommand::Release(batch));
    }

    fn count(&mut self, action: CounterAction, counter: String) {
        self.push(ResourceCommand::Count(action, counter));
    }

    fn blame(&mut self, path: String, field: String, message: String) -> String {
        self.query(ResourceQuery::Blame(DataFault { path, field, message })).err().unwrap_or_default()
    }

    fn warn(&mut self, path: String, field: String, message: String) {
        self.push(ResourceCommand::Warn(DataFault { path, field, message }));
    }

    fn bytes(&mut self, path: &str) -> Result<&[u8], String> {
        self.learn(Fact::Bytes(path))
            .reply
            .as_ref()
            .map(|reply| reply.bytes.as_slice())
            .map_err(String::clone)
    }

    fn add(&mut self, path: String, data: &[u8]) -> Result<(), String> {
        // The core would end a worker whose message is far too large.
        if data.len() > max_bytes(&path) {
            return Err(over_the_limit(max_bytes(&path)).to_string());
        }
        self.query(ResourceQuery::Add(EmbeddedFile { path, data: data.to_vec() })).map(drop)
    }

    fn reply_buffer(&mut self) -> &mut ReplyBuffer {
        &mut self.buffer
    }
}

impl MapProvider for ResourceHost<'_> {
    fn load_map(&mut self, name: &str) -> Result<MapData, String> {
        let reply = self.query(ResourceQuery::Learn { fact: Fact::Map(name.into()), is_for_draw: false })?;
        postcard::from_bytes(&reply.bytes).map_err(|error| error.to_string())
    }

    fn lent_maps(&mut self) -> &mut LentMaps {
        &mut self.answers.maps
    }
}

impl Measurer for ResourceHost<'_> {
    fn sprite_size(&mut self, name: &str, state: &str) -> Extent {
        let (width, height) =
            self.learn(Fact::Size(name, state)).reply.as_ref().map_or((0, 0), |reply| reply.size);
        Extent { width, height }
    }

    fn with_font<T>(&mut self, name: &str, measure: impl FnOnce(&dyn FontMetrics) -> T) -> T {
        let metrics = (!name.is_empty()).then(|| self.learn(Fact::Font(name)).font()).flatten();
        measure(metrics.map_or(&Monospace::OWN, |metrics: &Metrics| metrics))
    }
}
