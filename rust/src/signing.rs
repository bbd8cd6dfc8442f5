use core::{fmt, marker::PhantomData};

use signature::rand_core::TryCryptoRng;
use signature::{Keypair, MultipartSigner, RandomizedMultipartSigner, RandomizedSigner, Signer};
use zeroize::{Zeroize, ZeroizeOnDrop, Zeroizing};

use crate::header::{KEY_HASH_BYTES, RND_BYTES, SEED_BYTES};
use crate::parameters::sealed::Bytes;
use crate::{Error, KeyHash, Level, Mu, Setting, Signature, Tiny, VerifyingKey, ffi};

/// The secret from which FIPS 204 derives a key pair.
pub type Seed = [u8; SEED_BYTES];

/// Where a signature's rnd comes from: `&mut` a generator, or [`Deterministic`].
pub trait Randomness {
    /// Fills rnd.
    fn draw(self, rnd: &mut [u8; RND_BYTES]) -> Result<(), Error>;
}

impl<R: TryCryptoRng + ?Sized> Randomness for &mut R {
    fn draw(self, rnd: &mut [u8; RND_BYTES]) -> Result<(), Error> {
        self.try_fill_bytes(rnd).map_err(|_| Error::Generator)
    }
}

/// Signs without randomness. Prefer a generator, which makes fault and side-channel attacks harder.
#[derive(Clone, Copy, Debug)]
pub struct Deterministic;

impl Randomness for Deterministic {
    fn draw(self, rnd: &mut [u8; RND_BYTES]) -> Result<(), Error> {
        rnd.fill(0);
        Ok(())
    }
}

/// A secret key, held as its seed and the hash of its public key. Dropping it zeroes the seed. A
/// move can leave a copy behind, as for any value in Rust, so make it where it will stay.
#[derive(Clone)]
pub struct SigningKey<L: Level, S: Setting<L> = Tiny> {
    seed: Seed,
    hash: KeyHash<L>,
    setting: PhantomData<S>,
}

impl<L: Level, S: Setting<L>> SigningKey<L, S> {
    /// Takes as long as a key generation, to compute the hash.
    ///
    /// # Panics
    /// Only if you have given the C library a SHAKE engine or a yield function, and that fails.
    pub fn from_seed(seed: &Seed) -> Self {
        let mut hash = KeyHash::from_bytes([0; KEY_HASH_BYTES]);
        let hashed = ffi::seed_public_key::<L, S>(None, Some(&mut hash.0), seed);
        assert!(hashed.is_ok(), "key generation has failed");
        Self { seed: *seed, hash, setting: PhantomData }
    }

    /// Draws a new seed.
    pub fn generate<R: TryCryptoRng + ?Sized>(rng: &mut R) -> Result<Self, Error> {
        let mut seed = Zeroizing::new([0; SEED_BYTES]);
        rng.try_fill_bytes(&mut *seed).map_err(|_| Error::Generator)?;
        Ok(Self::from_seed(&seed))
    }

    /// The secret to store.
    pub const fn as_seed(&self) -> &Seed {
        &self.seed
    }

    /// The hash of the public key, from which a message in pieces begins.
    pub const fn key_hash(&self) -> &KeyHash<L> {
        &self.hash
    }

    /// Computes the public key into a buffer, which is all zeros after an error.
    pub fn verifying_key_into(&self, key: &mut L::PublicKeyBytes) -> Result<(), Error> {
        fill(key.as_mut(), |write| self.public_key_to(write))
    }

    /// Passes the public key to `write`, in pieces and in order.
    pub fn write_verifying_key<E>(
        &self,
        mut write: impl FnMut(&[u8]) -> Result<(), E>,
    ) -> Result<(), Error> {
        self.public_key_to(&mut |piece| write(piece).is_ok())
    }

    /// Signs into a buffer, which is all zeros after an error. The context has at most 255 bytes.
    pub fn sign_into(
        &self,
        signature: &mut L::SignatureBytes,
        message: &[u8],
        context: &[u8],
        randomness: impl Randomness,
    ) -> Result<(), Error> {
        fill(signature.as_mut(), |write| {
            self.signature_to(write, &self.hash.mu(&[message], context)?, randomness)
        })
    }

    /// The same for a message that has been hashed.
    pub fn sign_mu_into(
        &self,
        signature: &mut L::SignatureBytes,
        mu: &Mu,
        randomness: impl Randomness,
    ) -> Result<(), Error> {
        fill(signature.as_mut(), |write| self.signature_to(write, mu, randomness))
    }

    /// Passes the signature to `write`, in pieces and in order, so that it is never in RAM. After an
    /// error, discard what has been written.
    pub fn write_signature<E>(
        &self,
        mut write: impl FnMut(&[u8]) -> Result<(), E>,
        mu: &Mu,
        randomness: impl Randomness,
    ) -> Result<(), Error> {
        self.signature_to(&mut |piece| write(piece).is_ok(), mu, randomness)
    }

    fn public_key_to(&self, write: &mut ffi::Write) -> Result<(), Error> {
        ffi::seed_public_key::<L, S>(Some(write), None, &self.seed)
    }

    fn signature_to(
        &self,
        write: &mut ffi::Write,
        mu: &Mu,
        randomness: impl Randomness,
    ) -> Result<(), Error> {
        let mut rnd = Zeroizing::new([0; RND_BYTES]);
        randomness.draw(&mut rnd)?;
        ffi::seed_sign::<L, S>(write, &self.seed, &mu.0, &rnd)
    }

    fn by_value(
        &self,
        pieces: &[&[u8]],
        randomness: impl Randomness,
    ) -> signature::Result<Signature<L>> {
        let mut signature = Signature::<L>(Bytes::ZEROS);
        self.sign_mu_into(&mut signature.0, &self.hash.mu(pieces, &[])?, randomness)?;
        Ok(signature)
    }
}

/// Gathers in `buffer` what `produce` writes, and zeroes it after an error.
fn fill(
    buffer: &mut [u8],
    produce: impl FnOnce(&mut ffi::Write) -> Result<(), Error>,
) -> Result<(), Error> {
    let mut filled = 0;
    let result = produce(&mut |piece| {
        let place = buffer.get_mut(filled..filled + piece.len());
        filled += piece.len();
        place.map(|place| place.copy_from_slice(piece)).is_some()
    });
    result.inspect_err(|_| buffer.fill(0))
}

impl<L: Level, S: Setting<L>> Drop for SigningKey<L, S> {
    fn drop(&mut self) {
        self.seed.zeroize();
    }
}

impl<L: Level, S: Setting<L>> ZeroizeOnDrop for SigningKey<L, S> {}

impl<L: Level, S: Setting<L>> fmt::Debug for SigningKey<L, S> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("SigningKey").field("hash", &self.hash).finish_non_exhaustive()
    }
}

/// This panics where [`SigningKey::from_seed`] does.
impl<L: Level, S: Setting<L>> Keypair for SigningKey<L, S> {
    type VerifyingKey = VerifyingKey<L, S>;

    fn verifying_key(&self) -> VerifyingKey<L, S> {
        let mut key = VerifyingKey::<L, S>::new(Bytes::ZEROS);
        assert!(self.verifying_key_into(&mut key.0).is_ok(), "key generation has failed");
        key
    }
}

/// Deterministic, with an empty context.
impl<L: Level, S: Setting<L>> Signer<Signature<L>> for SigningKey<L, S> {
    fn try_sign(&self, message: &[u8]) -> signature::Result<Signature<L>> {
        self.by_value(&[message], Deterministic)
    }
}

/// Deterministic, with an empty context.
impl<L: Level, S: Setting<L>> MultipartSigner<Signature<L>> for SigningKey<L, S> {
    fn try_multipart_sign(&self, pieces: &[&[u8]]) -> signature::Result<Signature<L>> {
        self.by_value(pieces, Deterministic)
    }
}

/// Hedged, with an empty context.
impl<L: Level, S: Setting<L>> RandomizedSigner<Signature<L>> for SigningKey<L, S> {
    fn try_sign_with_rng<R: TryCryptoRng + ?Sized>(
        &self,
        rng: &mut R,
        message: &[u8],
    ) -> signature::Result<Signature<L>> {
        self.by_value(&[message], rng)
    }
}

/// Hedged, with an empty context.
impl<L: Level, S: Setting<L>> RandomizedMultipartSigner<Signature<L>> for SigningKey<L, S> {
    fn try_multipart_sign_with_rng<R: TryCryptoRng + ?Sized>(
        &self,
        rng: &mut R,
        pieces: &[&[u8]],
    ) -> signature::Result<Signature<L>> {
        self.by_value(pieces, rng)
    }
}
