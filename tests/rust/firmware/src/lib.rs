//! Signs and verifies on the project's HAL, and prints each call's stack and then the results.
#![no_std]

use core::convert::Infallible;
use core::ffi::{c_char, c_int};
use core::fmt::{self, Write};
use core::hint::black_box;

use dilithium_lowmem::rand_core::{TryCryptoRng, TryRng};
use dilithium_lowmem::signature::RandomizedSigner;
use dilithium_lowmem::*;

unsafe extern "C" {
    safe fn hal_setup(clock: c_int);
    safe fn hal_spraystack();
    safe fn hal_checkstack() -> usize;
    safe fn hal_exit(status: c_int) -> !;
    fn hal_send_str(text: *const c_char);
}

struct Line([u8; 80], usize);

impl Write for Line {
    fn write_str(&mut self, text: &str) -> fmt::Result {
        self.0[self.1..][..text.len()].copy_from_slice(text.as_bytes());
        self.1 += text.len();
        Ok(())
    }
}

#[inline(never)]
fn print(text: fmt::Arguments) {
    let mut line = Line([0; 80], 0);
    line.write_fmt(text).unwrap();
    assert_eq!(line.0.last(), Some(&0));
    // SAFETY: the text ends with a zero.
    unsafe { hal_send_str(line.0.as_ptr().cast()) }
}

/// The call is opaque, so none of its frames can become part of this one.
#[inline(never)]
fn measure(name: &str, call: &mut dyn FnMut()) {
    hal_spraystack();
    black_box(call)();
    let used = hal_checkstack();
    print(format_args!("stack {name} {used}"));
}

struct Sevens;

impl TryRng for Sevens {
    type Error = Infallible;

    fn try_next_u32(&mut self) -> Result<u32, Infallible> {
        unreachable!()
    }

    fn try_next_u64(&mut self) -> Result<u64, Infallible> {
        unreachable!()
    }

    fn try_fill_bytes(&mut self, out: &mut [u8]) -> Result<(), Infallible> {
        out.fill(7);
        Ok(())
    }
}

impl TryCryptoRng for Sevens {}

#[unsafe(no_mangle)]
extern "C" fn main() -> c_int {
    const KEY: usize = MlDsa65::PUBLIC_KEY_BYTES;
    let (seed, message, context) = black_box((&[1; 32], b"message", b"context"));
    let (mut public, mut signature) = ([0; KEY], [0; MlDsa65::SIGNATURE_BYTES]);
    hal_setup(0);

    let key = SigningKey::<MlDsa65>::from_seed(seed);
    key.verifying_key_into(&mut public).unwrap();
    measure("from_seed", &mut || drop(black_box(SigningKey::<MlDsa65>::from_seed(seed))));
    measure("sign_into", &mut || {
        key.sign_into(&mut signature, message, context, &mut Sevens).unwrap();
    });
    measure("from_seed+sign_into", &mut || {
        let key = SigningKey::<MlDsa65>::from_seed(seed);
        key.sign_into(&mut signature, message, context, &mut Sevens).unwrap();
    });
    measure("sign_with_rng", &mut || {
        black_box(&key.sign_with_rng(&mut Sevens, message));
    });

    let verifier = VerifyingKey::<MlDsa65>::from_ref(&public);
    measure("verify_with_context", &mut || {
        verifier.verify_with_context(message, context, &signature).unwrap();
    });
    assert_eq!(verifier.verify_with_context(message, b"", &signature), Err(Error::Signature));

    let mut hasher = key.key_hash().hasher(context).unwrap();
    hasher.update(message);
    let mu = hasher.finish().unwrap();
    let read = |at: usize, out: &mut [u8]| {
        let from = if at < KEY { &public[at..] } else { &signature[at - KEY..] };
        from.get(..out.len()).map(|bytes| out.copy_from_slice(bytes)).ok_or(())
    };
    measure("verify_stored", &mut || {
        key.key_hash().verify_stored::<Tiny, _>(read, 0, KEY, &mu).unwrap();
    });

    for byte in public.iter().chain(&signature) {
        print(format_args!("byte {byte}"));
    }
    0
}

#[panic_handler]
fn panic(_: &core::panic::PanicInfo) -> ! {
    print(format_args!("ERROR panic"));
    hal_exit(1)
}
