//! Every level and setting against the crate ml-dsa, both ways.

use core::convert::Infallible;

use dilithium_lowmem::rand_core::{Rng, TryCryptoRng, TryRng, utils};
use dilithium_lowmem::signature::{
    Keypair, MultipartSigner, MultipartVerifier, RandomizedMultipartSigner, RandomizedSigner,
    SignatureEncoding, Signer, Verifier,
};
use dilithium_lowmem::*;

/// Repeatable bytes, which are no secret.
#[derive(Clone)]
struct Sequence(u64);

impl TryRng for Sequence {
    type Error = Infallible;

    fn try_next_u32(&mut self) -> Result<u32, Infallible> {
        self.0 = self.0.wrapping_mul(6364136223846793005).wrapping_add(1);
        Ok((self.0 >> 32) as u32)
    }

    fn try_next_u64(&mut self) -> Result<u64, Infallible> {
        utils::next_u64_via_u32(self)
    }

    fn try_fill_bytes(&mut self, out: &mut [u8]) -> Result<(), Infallible> {
        utils::fill_bytes_via_next_word(out, || self.try_next_u32())
    }
}

impl TryCryptoRng for Sequence {}

impl Sequence {
    fn bytes(&mut self, length: usize) -> Vec<u8> {
        let mut bytes = vec![0; length];
        self.fill_bytes(&mut bytes);
        bytes
    }
}

fn agree<L, S, Theirs, const N: usize>(case: u64)
where
    L: Level<SignatureBytes = [u8; N]>,
    S: Setting<L>,
    Theirs: ml_dsa::MlDsaParams,
{
    let mut rng = Sequence(case);
    let key = SigningKey::<L, S>::generate(&mut rng).unwrap();
    let their_key = ml_dsa::ExpandedSigningKey::<Theirs>::from_seed(key.as_seed().into());
    let (public, their_public) = (key.verifying_key(), their_key.verifying_key());
    assert_eq!(public.as_ref(), &their_public.encode()[..]);
    assert_eq!(key.key_hash(), &public.key_hash().unwrap());

    for (message, context) in [(vec![], vec![]), (rng.bytes(300), rng.bytes(255))] {
        let mut ours = [0; N];
        key.sign_into(&mut ours, &message, &context, Deterministic).unwrap();
        assert_eq!(
            ours[..],
            their_key.sign_deterministic(&message, &context).unwrap().encode()[..]
        );

        key.sign_into(&mut ours, &message, &context, &mut rng).unwrap();
        let decoded = ml_dsa::Signature::try_from(&ours[..]).unwrap();
        assert!(their_public.verify_with_context(&message, &context, &decoded));

        let mut same_rng = rng.clone();
        let mut theirs = their_key.sign_randomized(&message, &context, &mut rng).unwrap().encode();
        assert_ne!(ours[..], theirs[..]);
        assert_eq!(public.verify_with_context(&message, &context, &theirs), Ok(()));
        assert_eq!(public.verify_with_context(&message, b"x", &theirs), Err(Error::Signature));

        let mut hasher = key.key_hash().hasher(&context).unwrap();
        message.chunks(7).for_each(|piece| hasher.update(piece));
        let (mu, mut streamed) = (hasher.finish().unwrap(), Vec::new());
        let write = |piece: &[u8]| std::io::Write::write_all(&mut streamed, piece);
        key.write_signature(write, &mu, &mut same_rng).unwrap();
        assert_eq!(streamed, &theirs[..]);

        for expected in [Ok(()), Err(Error::Signature)] {
            let flash = [&[0; 5], &theirs[..], public.as_ref()].concat();
            let read = |at, out: &mut [u8]| std::io::Read::read_exact(&mut &flash[at..], out);
            assert_eq!(&KeyHash::of_stored_key(read, 5 + N).unwrap(), key.key_hash());
            assert_eq!(key.key_hash().verify_stored::<S, _>(read, 5 + N, 5, &mu), expected);
            assert_eq!(public.verify_mu(&mu, &theirs), expected);
            theirs[rng.next_u32() as usize % N] ^= 1;
        }
    }

    let pieces: &[&[u8]] = &[b"in ", b"", b"pieces"];
    let signature: Signature<L> = key.sign(b"in pieces");
    assert_eq!(signature.to_bytes()[..], their_key.sign(b"in pieces").encode()[..]);
    assert_eq!(key.multipart_sign(pieces), signature);
    let hedged = key.sign_with_rng(&mut rng.clone(), b"in pieces");
    assert_eq!(key.multipart_sign_with_rng(&mut rng.clone(), pieces), hedged);
    let theirs = their_key.sign_with_rng(&mut rng, b"in pieces").encode();
    assert_eq!(Signature::try_from(&theirs[..]).as_ref(), Ok(&hedged));
    assert!(public.verify(b"in pieces", &hedged).is_ok());
    assert!(public.multipart_verify(pieces, &hedged).is_ok());
    assert!(public.multipart_verify(&pieces[1..], &hedged).is_err());
}

macro_rules! level {
    ($feature:literal, $name:ident, $level:ident) => {
        #[test]
        #[cfg(feature = $feature)]
        fn $name() {
            agree::<$level, Tiny, ml_dsa::$level, { $level::SIGNATURE_BYTES }>(1);
            #[cfg(feature = "lowmem")]
            agree::<$level, LowMem, ml_dsa::$level, { $level::SIGNATURE_BYTES }>(2);
            #[cfg(feature = "fast")]
            agree::<$level, Fast, ml_dsa::$level, { $level::SIGNATURE_BYTES }>(3);
        }
    };
}

level!("ml-dsa-44", ml_dsa_44, MlDsa44);
level!("ml-dsa-65", ml_dsa_65, MlDsa65);
level!("ml-dsa-87", ml_dsa_87, MlDsa87);
