//! Bad input and failing callbacks give errors, and leave nothing behind.
#![cfg(feature = "ml-dsa-65")]

use core::{fmt, mem::MaybeUninit};

use dilithium_lowmem::rand_core::{TryCryptoRng, TryRng};
use dilithium_lowmem::signature::{Keypair, RandomizedSigner, Signer};
use dilithium_lowmem::*;

type Key = SigningKey<MlDsa65>;
const SEED: Seed = [0xC7; 32];

struct Broken;

impl TryRng for Broken {
    type Error = fmt::Error;

    fn try_next_u32(&mut self) -> Result<u32, fmt::Error> {
        Err(fmt::Error)
    }

    fn try_next_u64(&mut self) -> Result<u64, fmt::Error> {
        Err(fmt::Error)
    }

    fn try_fill_bytes(&mut self, _: &mut [u8]) -> Result<(), fmt::Error> {
        Err(fmt::Error)
    }
}

impl TryCryptoRng for Broken {}

#[test]
fn a_broken_generator_makes_no_key_and_no_signature() {
    assert_eq!(Key::generate(&mut Broken).unwrap_err(), Error::Generator);
    let (key, mut signature) = (Key::from_seed(&SEED), [1; MlDsa65::SIGNATURE_BYTES]);
    assert_eq!(key.sign_into(&mut signature, b"", b"", &mut Broken), Err(Error::Generator));
    assert!(signature.iter().all(|&byte| byte == 0));
    assert!(key.try_sign_with_rng(&mut Broken, b"").is_err());
}

#[test]
fn wrong_lengths_are_refused() {
    let (key, mut buffer) = (Key::from_seed(&SEED), [1; MlDsa65::SIGNATURE_BYTES]);
    let (public, signature) = (key.verifying_key(), key.sign(b""));
    assert_eq!(key.sign_into(&mut buffer, b"", &[0; 256], Deterministic), Err(Error::Context));
    assert!(buffer.iter().all(|&byte| byte == 0));
    assert_eq!(public.verify_with_context(b"", &[0; 256], &buffer), Err(Error::Context));

    let longer = [signature.as_ref(), &[0]].concat();
    for wrong in [&[], &longer[..buffer.len() - 1], &longer[..]] {
        assert_eq!(public.verify_with_context(b"", b"", wrong), Err(Error::Signature));
        assert_eq!(Signature::<MlDsa65>::try_from(wrong), Err(Error::Signature));
    }
    assert_eq!(VerifyingKey::from_slice(public.as_ref()), Ok(&public));
    assert_eq!(VerifyingKey::<MlDsa65>::from_slice(&public.as_ref()[1..]), Err(Error::Key));
}

#[test]
fn a_failing_callback_ends_the_operation() {
    let (key, mu, mut calls) = (Key::from_seed(&SEED), Mu([0; 64]), 0);
    let mut write = |_: &[u8]| {
        calls += 1;
        Err(())
    };
    assert_eq!(key.write_signature(&mut write, &mu, Deterministic), Err(Error::Io));
    assert_eq!(key.write_verifying_key(&mut write), Err(Error::Io));
    assert_eq!(calls, 2);

    let read = |_, _: &mut [u8]| Err(());
    assert_eq!(key.key_hash().verify_stored::<Tiny, _>(read, 0, 0, &mu), Err(Error::Io));
    assert_eq!(KeyHash::<MlDsa65>::of_stored_key(read, 0), Err(Error::Io));
    let endless = |_, _: &mut [u8]| Ok::<(), ()>(());
    assert_eq!(KeyHash::<MlDsa65>::of_stored_key(endless, usize::MAX - 100), Err(Error::Io));
}

#[test]
fn a_stored_key_must_have_the_hash() {
    let (trusted, other) = (Key::from_seed(&SEED), Key::from_seed(&[1; 32]));
    let mu = trusted.key_hash().hasher(b"").unwrap().finish().unwrap();
    let mut flash = Vec::new();
    let mut write = |piece: &[u8]| std::io::Write::write_all(&mut flash, piece);
    other.write_verifying_key(&mut write).unwrap();
    other.write_signature(&mut write, &mu, Deterministic).unwrap();

    let read = |at, out: &mut [u8]| std::io::Read::read_exact(&mut &flash[at..], out);
    let verify = |key: &Key| {
        key.key_hash().verify_stored::<Tiny, _>(read, 0, MlDsa65::PUBLIC_KEY_BYTES, &mu)
    };
    assert_eq!((verify(&other), verify(&trusted)), (Ok(()), Err(Error::Key)));
}

#[test]
#[allow(unsafe_code)]
fn the_seed_is_neither_printed_nor_left_behind() {
    let mut place = MaybeUninit::new(Key::from_seed(&SEED));
    // SAFETY: the key is initialised until it is dropped, once, and is bytes without padding.
    let (printed, left) = unsafe {
        let printed = format!("{:?}", place.assume_init_ref());
        place.assume_init_drop();
        (printed, place.as_ptr().cast::<[u8; size_of::<Key>()]>().read())
    };
    assert!(!printed.contains("199, 199"));
    assert!(!left.windows(2).any(|pair| pair == &SEED[..2]));
}
