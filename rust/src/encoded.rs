use crate::parameters::sealed::Bytes;
use crate::{Error, Level};

/// A signature by value, for the traits of the crate `signature`. Every move of it costs its size
/// in stack, so firmware should prefer the methods that take a buffer.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Signature<L: Level>(pub(crate) L::SignatureBytes);

impl<L: Level> AsRef<[u8]> for Signature<L> {
    fn as_ref(&self) -> &[u8] {
        self.0.as_ref()
    }
}

/// Checks only the length. Verification checks the rest.
impl<L: Level> TryFrom<&[u8]> for Signature<L> {
    type Error = Error;

    fn try_from(bytes: &[u8]) -> Result<Self, Error> {
        Bytes::from_slice(bytes).cloned().map(Self).ok_or(Error::Signature)
    }
}

impl<L: Level<SignatureBytes = [u8; N]>, const N: usize> From<Signature<L>> for [u8; N] {
    fn from(signature: Signature<L>) -> Self {
        signature.0
    }
}

impl<L: Level<SignatureBytes = [u8; N]>, const N: usize> signature::SignatureEncoding
    for Signature<L>
{
    type Repr = [u8; N];
}
