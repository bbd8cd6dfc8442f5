use core::{ffi::c_int, fmt};

use crate::header;

/// Why an operation has failed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Error {
    /// The signature is not valid, or has the wrong length.
    Signature,
    /// The public key has the wrong length, or the stored one has another hash.
    Key,
    /// The context is longer than 255 bytes.
    Context,
    /// The random generator has failed.
    Generator,
    /// Your function for reading or writing has failed.
    Io,
    /// The C library has returned this other `dilithium_status`.
    Library(c_int),
}

pub(crate) fn check(status: c_int) -> Result<(), Error> {
    match status {
        0 => Ok(()),
        header::ERROR_SIGNATURE => Err(Error::Signature),
        header::ERROR_KEY => Err(Error::Key),
        header::ERROR_CONTEXT => Err(Error::Context),
        header::ERROR_IO => Err(Error::Io),
        _ => Err(Error::Library(status)),
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Signature => f.write_str("the signature is not valid"),
            Self::Key => f.write_str("the public key has the wrong length or hash"),
            Self::Context => f.write_str("the context is longer than 255 bytes"),
            Self::Generator => f.write_str("the random generator has failed"),
            Self::Io => f.write_str("reading or writing has failed"),
            Self::Library(status) => write!(f, "the C library has returned the status {status}"),
        }
    }
}

impl core::error::Error for Error {}

impl From<Error> for signature::Error {
    fn from(_: Error) -> Self {
        Self::new()
    }
}
