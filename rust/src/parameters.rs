//! The levels and the settings, and the sizes that a pair of them fixes.

use core::fmt::Debug;

use crate::header;

/// These traits are public in name only, so no other crate can add a level or a size.
pub(crate) mod sealed {
    use core::fmt::Debug;

    pub trait Algorithm {
        const ALGORITHM: core::ffi::c_int;
    }

    /// Each type is as large as the workspace of one operation.
    pub trait Workspaces<L> {
        type Seed;
        type Verify;
        type VerifyStored;
    }

    pub trait Bytes:
        'static + AsRef<[u8]> + AsMut<[u8]> + Clone + Debug + Eq + Send + Sync
    {
        const ZEROS: Self;
        fn from_slice(bytes: &[u8]) -> Option<&Self>;
    }

    impl<const N: usize> Bytes for [u8; N] {
        const ZEROS: Self = [0; N];
        fn from_slice(bytes: &[u8]) -> Option<&Self> {
            bytes.try_into().ok()
        }
    }
}

/// A parameter set of FIPS 204.
pub trait Level: sealed::Algorithm + Copy + Debug + Eq {
    /// The length of a public key.
    const PUBLIC_KEY_BYTES: usize = size_of::<Self::PublicKeyBytes>();
    /// The length of a signature.
    const SIGNATURE_BYTES: usize = size_of::<Self::SignatureBytes>();
    /// `[u8; PUBLIC_KEY_BYTES]`
    type PublicKeyBytes: sealed::Bytes;
    /// `[u8; SIGNATURE_BYTES]`
    type SignatureBytes: sealed::Bytes;
}

/// How much stack an operation spends to save time. Every setting gives the same results.
pub trait Setting<L: Level>: sealed::Workspaces<L> + Copy + Debug + Eq {
    /// The stack that the workspace takes in key generation and signing.
    const SIGNING_WORKSPACE_BYTES: usize = size_of::<Self::Seed>();
    /// The same for verification.
    const VERIFYING_WORKSPACE_BYTES: usize = size_of::<Self::Verify>();
    /// The same for verification from storage.
    const STORED_WORKSPACE_BYTES: usize = size_of::<Self::VerifyStored>();
}

/// The least RAM.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Tiny {}

/// The budget of Bos, Renes and Sprenkels.
#[cfg(feature = "lowmem")]
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum LowMem {}

/// The fewest cycles, for tens of kilobytes.
#[cfg(feature = "fast")]
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Fast {}

macro_rules! setting {
    ($setting:ident, $level:ident, $index:expr) => {
        impl Setting<$level> for $setting {}

        impl sealed::Workspaces<$level> for $setting {
            type Seed = [u8; header::SEED_WORKSPACE_BYTES[$index]];
            type Verify = [u8; header::VERIFY_WORKSPACE_BYTES[$index]];
            type VerifyStored = [u8; header::VERIFY_STORED_WORKSPACE_BYTES[$index]];
        }
    };
}

macro_rules! level {
    ($level:ident, $index:literal, $about:literal) => {
        #[doc = $about]
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub enum $level {}

        impl sealed::Algorithm for $level {
            const ALGORITHM: core::ffi::c_int = header::ALGORITHM[$index];
        }

        impl Level for $level {
            type PublicKeyBytes = [u8; header::PUBLIC_KEY_BYTES[$index]];
            type SignatureBytes = [u8; header::SIGNATURE_BYTES[$index]];
        }

        setting!(Tiny, $level, 3 * $index);
        #[cfg(feature = "lowmem")]
        setting!(LowMem, $level, 3 * $index + 1);
        #[cfg(feature = "fast")]
        setting!(Fast, $level, 3 * $index + 2);
    };
}

#[cfg(feature = "ml-dsa-44")]
level!(MlDsa44, 0, "ML-DSA-44, of security category 2.");
#[cfg(feature = "ml-dsa-65")]
level!(MlDsa65, 1, "ML-DSA-65, of security category 3.");
#[cfg(feature = "ml-dsa-87")]
level!(MlDsa87, 2, "ML-DSA-87, of security category 5.");
