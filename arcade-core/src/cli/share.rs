//! The option that invites guests from the start.

use crate::net::{Address, sharing};
use crate::plugin::ShareAddress;
use anyhow::{Context, Result};
use clap::Args;

#[derive(Args, Default, PartialEq)]
pub struct Share {
    /// Let friends watch and play in their browser, by a link to this address; * is every address, and port 0 any
    /// that is free
    #[arg(id = "share", long = "share", value_name = "ADDR:PORT", value_parser = address)]
    pub address: Option<Address>,
}

impl Share {
    pub fn resolve(&self) -> Result<Option<ShareAddress>> {
        self.address.as_ref().map(sharing::resolve).transpose().context("--share")
    }
}

fn address(text: &str) -> Result<Address, String> {
    // The system would take a bare number for an IP address.
    match text.trim().parse::<u32>() {
        Ok(port) => {
            Err(format!("say who may reach it too: 127.0.0.1:{port} is this computer, and *:{port} anyone"))
        }
        Err(_) => Address::parse(text, 0),
    }
}
