//! Whether the arcade listens for guests, and where.

use crate::app::effects::{Effect, Effects};
use crate::net::sharing::{self, Audience};
use crate::plugin::{Catalog, LibInfo, Plugin, ShareAddress};

pub struct Invitation {
    lib: Option<Plugin<LibInfo>>,
    /// `--share` has named this address.
    named: Option<ShareAddress>,
    /// The player was last given these addresses to choose from.
    offered: Vec<ShareAddress>,
    /// This is set from the moment that the lib is asked to listen.
    address: Option<ShareAddress>,
    link: Option<String>,
    /// The invitation is that of `--share`, and no guest has come yet.
    pub is_from_launch: bool,
}

impl Invitation {
    pub fn new(catalog: &Catalog, named: Option<ShareAddress>) -> Self {
        let (lib, (offered, address, link)) = (catalog.lib_for_guests().cloned(), Default::default());
        Self { lib, is_from_launch: named.is_some(), named, offered, address, link }
    }

    pub fn refresh(&mut self, catalog: &Catalog) {
        self.lib = catalog.lib_for_guests().cloned();
    }

    /// Returns the addresses to choose from, or `None` if no lib takes guests.
    pub fn offer(&mut self) -> Option<&[ShareAddress]> {
        let named = self.named.as_ref().map(|named| named.listen.ip());
        let others = sharing::choices().into_iter().filter(|other| Some(other.listen.ip()) != named);
        self.offered = self.named.iter().cloned().chain(others).collect();
        self.lib.as_ref().map(|_| &*self.offered)
    }

    /// Asks the shell to listen on the address of `--share`, if there is one.
    pub fn open_named(&mut self, effects: &mut Effects) {
        self.open(self.named.clone(), effects);
    }

    pub fn open_offered(&mut self, index: usize, effects: &mut Effects) {
        self.open(self.offered.get(index).cloned(), effects);
    }

    pub fn set_link(&mut self, link: String) {
        self.link = Some(link);
    }

    /// Returns `None` unless the lib is listening.
    pub fn link(&self) -> Option<(&str, Audience)> {
        let (link, address) = self.link.as_deref().zip(self.address.as_ref())?;
        let is_direct = link.contains(&format!("//{}:", address.host));
        Some(match Audience::of(address) {
            Audience::ThisComputer | Audience::LocalNetwork if !is_direct => (link, Audience::Proxy),
            audience => (link, audience),
        })
    }

    pub fn browse(&self, effects: &mut Effects) {
        self.link.iter().for_each(|link| effects.push(Effect::Browse(link.clone())));
    }

    pub fn end(&mut self, effects: &mut Effects) {
        (self.address, self.link, self.is_from_launch) = (None, None, false);
        effects.push(Effect::StopSharing);
    }

    fn open(&mut self, address: Option<ShareAddress>, effects: &mut Effects) {
        if let Some((lib, address)) = self.lib.clone().zip(address).filter(|_| self.address.is_none()) {
            self.address = Some(address.clone());
            effects.push(Effect::Share(Box::new(lib), address));
        }
    }
}
