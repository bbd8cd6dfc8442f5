#![no_std]
#![doc = include_str!("../README.md")]

#[cfg(not(any(feature = "ml-dsa-44", feature = "ml-dsa-65", feature = "ml-dsa-87")))]
compile_error!("enable at least one of the features ml-dsa-44, ml-dsa-65 and ml-dsa-87");

mod encoded;
mod error;
#[allow(unsafe_code)]
mod ffi;
mod message;
mod parameters;
mod signing;
mod verifying;

/// The constants of dilithium.h, from build.rs. An array lists the levels in ascending order, and
/// a workspace's has the three settings within each level.
mod header {
    include!(concat!(env!("OUT_DIR"), "/header.rs"));
}

pub use encoded::Signature;
pub use error::Error;
pub use message::{KeyHash, MessageHasher, Mu};
pub use parameters::*;
pub use signature::{self, rand_core};
pub use signing::{Deterministic, Randomness, Seed, SigningKey};
pub use verifying::VerifyingKey;
