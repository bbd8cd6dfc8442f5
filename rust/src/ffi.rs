//! The calls into dilithium.h, and all of the crate's `unsafe`.
//!
//! Every call is sound for the same reasons. Each pointer comes from a reference that outlives the
//! call, with its true length or with the length that dilithium.h fixes. The library keeps no
//! pointer and has no state, and it writes a workspace before it reads it. A panic in a callback
//! aborts, since those are `extern "C"`.

use core::ffi::{c_int, c_void};
use core::mem::MaybeUninit;
use core::{ptr, slice};

use crate::error::check;
use crate::header::{self, KEY_HASH_BYTES, MU_BYTES, RND_BYTES};
use crate::{Error, Level, Seed, Setting, VerifyingKey};

pub type Read<'a> = dyn FnMut(usize, &mut [u8]) -> bool + 'a;
pub type Write<'a> = dyn FnMut(&[u8]) -> bool + 'a;
type Hash = [u8; KEY_HASH_BYTES];
type Mu = [u8; MU_BYTES];

#[repr(C)]
struct PublicKey(c_int, *const u8, usize, *const u8, usize);
#[repr(C)]
struct Source(
    unsafe extern "C" fn(*mut c_void, *mut u8, usize, usize) -> c_int,
    *mut c_void,
    usize,
);
#[repr(C)]
struct Sink(unsafe extern "C" fn(*mut c_void, *const u8, usize) -> c_int, *mut c_void);
#[repr(C, align(8))]
pub struct MuState([u8; header::SIZE_OF_MU_STATE]);
#[repr(C, align(8))]
struct Workspace<T>(T);

const _: () = assert!(size_of::<PublicKey>() == header::SIZE_OF_PUBLIC_KEY);
const _: () = assert!(size_of::<Source>() == header::SIZE_OF_SOURCE);
const _: () = assert!(size_of::<Sink>() == header::SIZE_OF_SINK);

#[rustfmt::skip]
unsafe extern "C" {
    fn dilithium_seed_public_key(algorithm: c_int, key: Option<&Sink>, hash: Option<&mut Hash>,
        seed: &Seed, workspace: *mut c_void, size: usize) -> c_int;
    fn dilithium_seed_sign(algorithm: c_int, signature: &Sink, seed: &Seed, mu: &Mu,
        rnd: &[u8; RND_BYTES], workspace: *mut c_void, size: usize) -> c_int;
    fn dilithium_verify_mu(signature: *const u8, length: usize, key: &PublicKey, mu: &Mu,
        workspace: *mut c_void, size: usize) -> c_int;
    fn dilithium_verify_stored(algorithm: c_int, signature: &Source, key: &Source, hash: &Hash,
        mu: &Mu, workspace: *mut c_void, size: usize) -> c_int;
    fn dilithium_key_hash(hash: &mut Hash, key: &PublicKey) -> c_int;
    fn dilithium_key_hash_stored(hash: &mut Hash, algorithm: c_int, key: &Source) -> c_int;
    fn dilithium_mu_init(state: &mut MuState, algorithm: c_int, hash: &Hash, context: *const u8,
        length: usize) -> c_int;
    fn dilithium_mu_update(state: &mut MuState, piece: *const u8, length: usize) -> c_int;
    fn dilithium_mu_final(state: &mut MuState, mu: &mut Mu) -> c_int;
}

/// The workspace has a frame of its own, so that no caller's stack holds two at once.
#[inline(never)]
fn with_workspace<T>(call: impl FnOnce(*mut c_void, usize) -> c_int) -> Result<(), Error> {
    let mut workspace = MaybeUninit::<Workspace<T>>::uninit();
    check(call(workspace.as_mut_ptr().cast(), size_of::<T>()))
}

fn public_key<L: Level>(key: &L::PublicKeyBytes) -> PublicKey {
    PublicKey(L::ALGORITHM, key.as_ref().as_ptr(), L::PUBLIC_KEY_BYTES, ptr::null(), 0)
}

/// `read` must outlive the use of the result, and not be touched meanwhile.
fn source(read: &mut &mut Read, length: usize) -> Source {
    unsafe extern "C" fn call(user: *mut c_void, out: *mut u8, at: usize, length: usize) -> c_int {
        // SAFETY: `user` is `read`, and the library lends `out`, which is initialised here.
        let (read, out) = unsafe {
            out.write_bytes(0, length);
            (&mut *user.cast::<&mut Read>(), slice::from_raw_parts_mut(out, length))
        };
        (!read(at, out)).into()
    }
    Source(call, ptr::from_mut(read).cast(), length)
}

/// `write` must outlive the use of the result, and not be touched meanwhile.
fn sink(write: &mut &mut Write) -> Sink {
    unsafe extern "C" fn call(user: *mut c_void, bytes: *const u8, length: usize) -> c_int {
        // SAFETY: `user` is `write`, and the library lends `bytes`, which it has written.
        let (write, bytes) =
            unsafe { (&mut *user.cast::<&mut Write>(), slice::from_raw_parts(bytes, length)) };
        (!write(bytes)).into()
    }
    Sink(call, ptr::from_mut(write).cast())
}

pub fn seed_public_key<L: Level, S: Setting<L>>(
    mut write: Option<&mut Write>,
    hash: Option<&mut Hash>,
    seed: &Seed,
) -> Result<(), Error> {
    let sink = write.as_mut().map(sink);
    // SAFETY: see the top of the file.
    with_workspace::<S::Seed>(|memory, size| unsafe {
        dilithium_seed_public_key(L::ALGORITHM, sink.as_ref(), hash, seed, memory, size)
    })
}

pub fn seed_sign<L: Level, S: Setting<L>>(
    mut write: &mut Write,
    seed: &Seed,
    mu: &Mu,
    rnd: &[u8; RND_BYTES],
) -> Result<(), Error> {
    let sink = sink(&mut write);
    // SAFETY: see the top of the file.
    with_workspace::<S::Seed>(|memory, size| unsafe {
        dilithium_seed_sign(L::ALGORITHM, &sink, seed, mu, rnd, memory, size)
    })
}

pub fn verify_mu<L: Level, S: Setting<L>>(
    signature: &[u8],
    key: &L::PublicKeyBytes,
    mu: &Mu,
) -> Result<(), Error> {
    let key = public_key::<L>(key);
    // SAFETY: see the top of the file.
    with_workspace::<S::Verify>(|memory, size| unsafe {
        dilithium_verify_mu(signature.as_ptr(), signature.len(), &key, mu, memory, size)
    })
}

pub fn verify_stored<L: Level, S: Setting<L>>(
    mut signature: &mut Read,
    mut key: &mut Read,
    hash: &Hash,
    mu: &Mu,
) -> Result<(), Error> {
    let signature = source(&mut signature, L::SIGNATURE_BYTES);
    let key = source(&mut key, L::PUBLIC_KEY_BYTES);
    // SAFETY: see the top of the file.
    with_workspace::<S::VerifyStored>(|memory, size| unsafe {
        dilithium_verify_stored(L::ALGORITHM, &signature, &key, hash, mu, memory, size)
    })
}

pub fn key_hash<L: Level>(hash: &mut Hash, key: &L::PublicKeyBytes) -> Result<(), Error> {
    // SAFETY: see the top of the file.
    check(unsafe { dilithium_key_hash(hash, &public_key::<L>(key)) })
}

pub fn key_hash_stored<L: Level>(hash: &mut Hash, mut key: &mut Read) -> Result<(), Error> {
    let key = source(&mut key, L::PUBLIC_KEY_BYTES);
    // SAFETY: see the top of the file.
    check(unsafe { dilithium_key_hash_stored(hash, L::ALGORITHM, &key) })
}

impl MuState {
    pub const CLOSED: Self = Self([0; header::SIZE_OF_MU_STATE]);

    pub fn init<L: Level>(&mut self, hash: &Hash, context: &[u8]) -> Result<(), Error> {
        // SAFETY: see the top of the file.
        check(unsafe {
            dilithium_mu_init(self, L::ALGORITHM, hash, context.as_ptr(), context.len())
        })
    }

    /// An error closes the state, so `finish` reports it.
    pub fn update(&mut self, piece: &[u8]) {
        // SAFETY: see the top of the file.
        unsafe { dilithium_mu_update(self, piece.as_ptr(), piece.len()) };
    }

    pub fn finish(&mut self, mu: &mut Mu) -> Result<(), Error> {
        // SAFETY: see the top of the file.
        check(unsafe { dilithium_mu_final(self, mu) })
    }
}

pub const fn key_in_place<L: Level, S: Setting<L>>(
    bytes: &L::PublicKeyBytes,
) -> &VerifyingKey<L, S> {
    // SAFETY: VerifyingKey is `repr(transparent)` over these bytes, and any bytes are a key.
    unsafe { &*ptr::from_ref(bytes).cast() }
}
