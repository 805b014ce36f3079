//! The key exchange, and all the keys that follow from it.
//!
//! SPAKE2 gives both sides one secret if they have the same code. Its shares tell nothing about the code, and
//! whoever makes one up has tried a single code with it.

use crate::net::Code;
use ring::{aead, hkdf, hmac};
use spake2::{Ed25519Group, Identity, Password, Spake2};

/// A share is a letter for the side, and a point of the curve.
pub const SHARE_BYTES: usize = 33;
pub const PROOF_BYTES: usize = 32;

#[derive(Clone, Copy)]
pub enum Side {
    Guest,
    Host,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Channel {
    Stream,
    Datagram,
}

/// Each claim has a proof of its own, so none can be sent back or stand for another.
#[derive(Clone, Copy)]
pub enum Claim {
    HostKnowsCode,
    GuestKnowsCode,
    Welcome,
    Full,
}

/// One side's half of the exchange. Finishing uses it up, so it meets only one guess.
pub struct KeyExchange(Spake2<Ed25519Group>);

impl KeyExchange {
    /// Also returns the share to send.
    pub fn start(side: Side, code: &Code) -> (Self, Vec<u8>) {
        let start = match side {
            Side::Guest => Spake2::start_a,
            Side::Host => Spake2::start_b,
        };
        let [guest, host] = ["arcade guest", "arcade host"].map(|name| Identity::new(name.as_bytes()));
        let (exchange, share) = start(&Password::new(code.secret()), &guest, &host);
        (Self(exchange), share)
    }

    /// Returns `None` if the share is malformed. A wrong code shows only in the proofs.
    pub fn finish(self, their_share: &[u8], transcript: &[u8]) -> Option<Session> {
        self.0.finish(their_share).ok().map(|secret| Session::new(&secret, transcript))
    }
}

/// The secret of one connection.
pub struct Session(hkdf::Prk);

impl Session {
    /// Every key depends on the transcript, so the proofs fail if a byte of it was changed on the way.
    pub fn new(secret: &[u8], transcript: &[u8]) -> Self {
        Self(hkdf::Salt::new(hkdf::HKDF_SHA256, transcript).extract(secret))
    }

    pub fn prove(&self, claim: Claim) -> Vec<u8> {
        hmac::sign(&self.proof_key(), &[claim as u8]).as_ref().to_vec()
    }

    pub fn verify(&self, claim: Claim, proof: &[u8]) -> bool {
        hmac::verify(&self.proof_key(), &[claim as u8], proof).is_ok()
    }

    pub fn frame_key(&self, sender: Side, channel: Channel) -> aead::LessSafeKey {
        let purpose = [b"frames", &[sender as u8, channel as u8][..]];
        aead::LessSafeKey::new(self.derive(&purpose, &aead::CHACHA20_POLY1305))
    }

    fn proof_key(&self) -> hmac::Key {
        self.derive(&[b"proofs"], hmac::HMAC_SHA256)
    }

    fn derive<'a, L: hkdf::KeyType, K: From<hkdf::Okm<'a, L>>>(&'a self, purpose: &'a [&[u8]], kind: L) -> K {
        self.0.expand(purpose, kind).expect("HKDF gives far more bytes than a key has").into()
    }
}
