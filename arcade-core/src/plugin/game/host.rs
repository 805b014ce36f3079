//! The services that the core offers a game during one request.

use super::messages::{MAX_CUES, NamedCue};
use super::profile::ProfileClient;
use crate::assets::{Answers, Count, ResourceCommand, ResourceReply, ResourceRequest};
use crate::plugin::protocol::Answer;
use arcade_api::abi::CounterAction;

/// Takes a request to the resource manager, and waits for its reply.
pub type AskResources<'a> = &'a mut dyn FnMut(ResourceRequest) -> Answer<ResourceReply>;

pub struct Host<'a> {
    pub cues: CueQueue,
    pub resources: ResourceClient<'a>,
    /// The driver lends the game's own for each call.
    pub profile: ProfileClient,
    /// The driver keeps these from one request to the next, and lends them for each call.
    pub answers: Answers,
}

impl<'a> Host<'a> {
    pub fn new(ask: AskResources<'a>) -> Self {
        let resources = ResourceClient { ask, commands: Vec::new(), restarted_counters: Vec::new() };
        Self {
            cues: CueQueue(Vec::new()),
            resources,
            answers: Answers::default(),
            profile: ProfileClient::default(),
        }
    }
}

pub struct CueQueue(Vec<NamedCue>);

impl CueQueue {
    /// Reads no further in `cues` once the queue is full.
    pub fn extend(&mut self, cues: impl Iterator<Item = NamedCue>) {
        self.0.extend(cues.take(MAX_CUES - self.0.len()));
    }

    pub fn take(&mut self) -> Vec<NamedCue> {
        std::mem::take(&mut self.0)
    }
}

/// The game's connection to the resource manager.
pub struct ResourceClient<'a> {
    ask: AskResources<'a>,
    commands: Vec<ResourceCommand>,
    restarted_counters: Vec<String>,
}

impl ResourceClient<'_> {
    /// The commands of an earlier call in this request go first, as a tick's do before a question of `draw`.
    pub fn ask(&mut self, ResourceRequest(commands, query): ResourceRequest) -> Answer<ResourceReply> {
        self.queue(commands);
        let request = ResourceRequest(self.take_commands(), query);
        (self.ask)(request)
    }

    /// Queues the commands that followed the game's last question. They travel with the reply.
    pub fn queue(&mut self, mut commands: Vec<ResourceCommand>) {
        self.note_restarts(&commands);
        if self.commands.is_empty() {
            self.commands = commands;
        } else {
            self.commands.append(&mut commands);
        }
    }

    pub fn take_commands(&mut self) -> Vec<ResourceCommand> {
        std::mem::take(&mut self.commands)
    }

    /// Returns whether the game has started this counter again since the request was sent.
    pub fn is_stale(&self, count: &Count) -> bool {
        self.restarted_counters.contains(&count.name)
    }

    fn note_restarts(&mut self, commands: &[ResourceCommand]) {
        self.restarted_counters.extend(commands.iter().filter_map(|command| match command {
            ResourceCommand::Count(CounterAction::START, name) => Some(name.clone()),
            _ => None,
        }));
    }
}
