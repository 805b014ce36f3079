//! The resource manager: finds a game's files by name and keeps them ready to use.
//!
//! A `Tree` finds and reads files, `loader` makes an `Asset` of one, the `AssetCache` keeps those and loads in
//! the background, and `Assets` is the interface that the rest of the core uses.

mod answers;
mod ascii;
mod aseprite;
mod asset;
mod budget;
mod cache;
mod cel;
mod counters;
mod data;
mod decoder;
mod digests;
mod download_cache;
mod error;
mod fact;
mod file_format;
mod folder;
mod font;
mod font_face;
mod font_metrics;
mod forwarding;
mod gif_file;
mod http_client;
mod image_file;
mod learning;
mod limits;
mod loader;
mod manager;
mod name_index;
mod panics;
mod picture;
mod protocol;
mod proxy;
mod queries;
mod regions;
mod registry;
mod remote;
mod replacement;
mod resource_host;
mod server;
mod sound;
mod sound_event;
mod sound_file;
mod sound_tags;
mod source;
mod sprite;
#[cfg(test)]
mod tests;
mod text_form;
mod tree;
mod unknown_fields;
mod warnings;
mod watcher;

pub use answers::Answers;
pub use ascii::nearest_ascii;
pub use asset::{Asset, Content};
pub use cel::{Cel, CelId};
pub use counters::Count;
pub use data::{files_of_kind, kind_of, locate_error, missing_reference};
pub use decoder::Decoder;
pub use digests::{Digests, describe_digest};
pub use file_format::FileFormat;
pub use font::Font;
pub use font_face::{FontFace, Line};
pub use loader::load;
pub use manager::Assets;
pub use panics::guarded;
pub use picture::{MAX_IMAGE_SIDE, Picture, blend};
pub use protocol::{ResourceCommand, ResourceReply, ResourceRequest};
pub use regions::visible_part;
pub use replacement::bare_name;
pub use resource_host::ResourceHost;
pub use server::Server;
pub use sound::{Body, Clip};
pub use sound_event::{Event, Limit, Note};
pub use sound_file::Part;
pub use source::{EmbeddedFile, Overrides, Source};
pub use sprite::Sprite;
pub use text_form::{HALF_CELL, Mark, TextForm, half_block, half_block_of};
pub use tree::Tree;

pub use arcade_formats::{Form, decode_text};
