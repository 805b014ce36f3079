//! The messages in which a game's calls to the resource table travel from its worker to the core.

use arcade_api::abi::{self, CounterAction};
use arcade_formats::{ReplyBuffer, ResolvedFile, ResourceProvider, ResourceRef, resource_table};
use serde::{Deserialize, Deserializer, Serialize};

/// Commands past this many in one call are dropped. No game has nearly as many files.
const MAX_COMMANDS: usize = 200_000;

/// A call whose reply the game waits for.
#[derive(Debug, Serialize, Deserialize)]
pub enum ResourceQuery {
    Resolve(ResourceRef),
    Get(ResourceRef),
    List(ResourceRef),
    /// The reply is always an error.
    Blame(DataFault),
}

/// A call that has no reply.
#[derive(Debug, Serialize, Deserialize)]
pub enum ResourceCommand {
    Queue(ResourceRef),
    Release(String),
    Count(CounterAction, String),
    Warn(DataFault),
}

impl ResourceCommand {
    /// Reads the commands of one call, and fails if there are more than a host would send.
    pub fn deserialize_all<'de, D: Deserializer<'de>>(from: D) -> Result<Vec<Self>, D::Error> {
        crate::bounded::list::<MAX_COMMANDS, _, _>(from)
    }
}

/// A fault that a game has found in a data file.
#[derive(Debug, Serialize, Deserialize)]
pub struct DataFault {
    pub path: String,
    /// The JSON pointer to the faulty field.
    pub field: String,
    pub message: String,
}

/// A query, with the commands that came before it.
#[derive(Debug, Serialize, Deserialize)]
pub struct ResourceRequest(
    #[serde(deserialize_with = "ResourceCommand::deserialize_all")] pub Vec<ResourceCommand>,
    pub ResourceQuery,
);

#[derive(Debug, Default, Serialize, Deserialize)]
pub struct ResourceReply {
    pub path: String,
    pub kind: String,
    pub json: String,
    pub names: Vec<String>,
}

/// Serves the resource table during one call into a game, by turning its entries into messages.
pub struct ResourceHost<'a> {
    send: &'a mut dyn FnMut(ResourceRequest) -> Result<ResourceReply, String>,
    /// The commands that have come since the last query.
    pub orders: Vec<ResourceCommand>,
    buffer: ReplyBuffer,
}

impl<'a> ResourceHost<'a> {
    pub fn new(send: &'a mut dyn FnMut(ResourceRequest) -> Result<ResourceReply, String>) -> Self {
        Self { send, orders: Vec::new(), buffer: ReplyBuffer::default() }
    }

    /// The table is valid until this host is moved or used in another way.
    pub fn table(&mut self) -> abi::ResourceTable {
        resource_table(self)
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

    fn reply_buffer(&mut self) -> &mut ReplyBuffer {
        &mut self.buffer
    }
}
