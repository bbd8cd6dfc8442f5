//! From a key's hash and a message to mu, which is all that signing and verification need of it.

use core::cell::RefCell;
use core::marker::PhantomData;

use crate::header::{KEY_HASH_BYTES, MU_BYTES};
use crate::{Error, Level, Setting, ffi};

/// The message representative of FIPS 204: a hash of the key's hash, the context and the message.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Mu(pub [u8; MU_BYTES]);

/// The hash of a public key, which FIPS 204 calls tr. A boot loader that holds it need not trust
/// the place where the key lies.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct KeyHash<L: Level>(pub(crate) [u8; KEY_HASH_BYTES], PhantomData<L>);

impl<L: Level> KeyHash<L> {
    /// Takes a hash that was computed before, as by `dilithium-lowmem key --hash`.
    pub const fn from_bytes(bytes: [u8; KEY_HASH_BYTES]) -> Self {
        Self(bytes, PhantomData)
    }

    /// The bytes to store.
    pub const fn as_bytes(&self) -> &[u8; KEY_HASH_BYTES] {
        &self.0
    }

    /// Hashes the public key that lies at `key_at`. `read(address, out)` must fill `out`.
    pub fn of_stored_key<E>(
        mut read: impl FnMut(usize, &mut [u8]) -> Result<(), E>,
        key_at: usize,
    ) -> Result<Self, Error> {
        let mut hash = Self::from_bytes([0; KEY_HASH_BYTES]);
        ffi::key_hash_stored::<L>(&mut hash.0, &mut |at, out| read_at(&mut read, key_at, at, out))?;
        Ok(hash)
    }

    /// Begins a message that comes in pieces. The context has at most 255 bytes.
    pub fn hasher(&self, context: &[u8]) -> Result<MessageHasher, Error> {
        let mut hasher = MessageHasher(ffi::MuState::CLOSED);
        hasher.0.init::<L>(&self.0, context)?;
        Ok(hasher)
    }

    /// The hash's state has left the stack again before a workspace enters it.
    #[inline(never)]
    pub(crate) fn mu(&self, pieces: &[&[u8]], context: &[u8]) -> Result<Mu, Error> {
        let mut hasher = self.hasher(context)?;
        pieces.iter().for_each(|piece| hasher.update(piece));
        hasher.finish()
    }

    /// Verifies the signature at `signature_at` under the public key at `key_at`, which must have
    /// this hash. `read(address, out)` must fill `out`, of at most 640 bytes. The verdict holds even
    /// if the storage answers differently each time.
    pub fn verify_stored<S: Setting<L>, E>(
        &self,
        read: impl FnMut(usize, &mut [u8]) -> Result<(), E>,
        key_at: usize,
        signature_at: usize,
        mu: &Mu,
    ) -> Result<(), Error> {
        let read = RefCell::new(read);
        ffi::verify_stored::<L, S>(
            &mut |at, out| read_at(&mut *read.borrow_mut(), signature_at, at, out),
            &mut |at, out| read_at(&mut *read.borrow_mut(), key_at, at, out),
            &self.0,
            &mu.0,
        )
    }
}

/// An address that came from the storage itself may be so large that the sum overflows.
fn read_at<E>(
    read: impl FnOnce(usize, &mut [u8]) -> Result<(), E>,
    start: usize,
    offset: usize,
    out: &mut [u8],
) -> bool {
    start.checked_add(offset + out.len()).is_some() && read(start + offset, out).is_ok()
}

/// Hashes a message in pieces. [`KeyHash::hasher`] makes one.
pub struct MessageHasher(ffi::MuState);

impl MessageHasher {
    /// Appends a piece.
    pub fn update(&mut self, piece: &[u8]) {
        self.0.update(piece);
    }

    /// Ends the message.
    pub fn finish(mut self) -> Result<Mu, Error> {
        let mut mu = Mu([0; MU_BYTES]);
        self.0.finish(&mut mu.0)?;
        Ok(mu)
    }
}
