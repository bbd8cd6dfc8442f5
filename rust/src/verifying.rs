use core::marker::PhantomData;

use signature::{MultipartVerifier, Verifier};

use crate::header::KEY_HASH_BYTES;
use crate::parameters::sealed::Bytes;
use crate::{Error, KeyHash, Level, Mu, Setting, Signature, Tiny, ffi};

/// A public key, in the encoding of FIPS 204.
#[derive(Clone, Debug, PartialEq, Eq)]
#[repr(transparent)]
pub struct VerifyingKey<L: Level, S: Setting<L> = Tiny>(
    pub(crate) L::PublicKeyBytes,
    PhantomData<S>,
);

impl<L: Level, S: Setting<L>> VerifyingKey<L, S> {
    /// Takes a key by value.
    pub const fn new(bytes: L::PublicKeyBytes) -> Self {
        Self(bytes, PhantomData)
    }

    /// Uses a key where it lies, as in flash.
    pub const fn from_ref(bytes: &L::PublicKeyBytes) -> &Self {
        ffi::key_in_place(bytes)
    }

    /// The same for a slice, which must have the right length.
    pub fn from_slice(bytes: &[u8]) -> Result<&Self, Error> {
        Bytes::from_slice(bytes).map(Self::from_ref).ok_or(Error::Key)
    }

    /// The encoding.
    pub const fn as_bytes(&self) -> &L::PublicKeyBytes {
        &self.0
    }

    /// Computes the key's hash, from which a message in pieces begins.
    pub fn key_hash(&self) -> Result<KeyHash<L>, Error> {
        let mut hash = KeyHash::from_bytes([0; KEY_HASH_BYTES]);
        ffi::key_hash::<L>(&mut hash.0, &self.0)?;
        Ok(hash)
    }

    /// Verifies a signature where it lies. The context has at most 255 bytes.
    pub fn verify_with_context(
        &self,
        message: &[u8],
        context: &[u8],
        signature: &[u8],
    ) -> Result<(), Error> {
        self.verify_mu(&self.mu(&[message], context)?, signature)
    }

    /// Verifies the signature of a message that has been hashed.
    pub fn verify_mu(&self, mu: &Mu, signature: &[u8]) -> Result<(), Error> {
        ffi::verify_mu::<L, S>(signature, &self.0, &mu.0)
    }

    #[inline(never)]
    fn mu(&self, pieces: &[&[u8]], context: &[u8]) -> Result<Mu, Error> {
        self.key_hash()?.mu(pieces, context)
    }
}

impl<L: Level, S: Setting<L>> AsRef<[u8]> for VerifyingKey<L, S> {
    fn as_ref(&self) -> &[u8] {
        self.0.as_ref()
    }
}

impl<L: Level, S: Setting<L>> Verifier<Signature<L>> for VerifyingKey<L, S> {
    fn verify(&self, message: &[u8], signature: &Signature<L>) -> signature::Result<()> {
        self.multipart_verify(&[message], signature)
    }
}

impl<L: Level, S: Setting<L>> MultipartVerifier<Signature<L>> for VerifyingKey<L, S> {
    fn multipart_verify(
        &self,
        pieces: &[&[u8]],
        signature: &Signature<L>,
    ) -> signature::Result<()> {
        Ok(self.verify_mu(&self.mu(pieces, &[])?, signature.as_ref())?)
    }
}
