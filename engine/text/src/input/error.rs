//! Why a text or a file cannot be read.

use fourmen_rules::{Error, PositionError};

pub(super) type Result<T> = std::result::Result<T, InputError>;

/// Why a text or a file cannot be read: one line that names the cause.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct InputError(pub(super) String);

impl From<PositionError> for InputError {
    fn from(error: PositionError) -> InputError {
        InputError(error.to_string())
    }
}

impl From<InputError> for Error {
    fn from(error: InputError) -> Error {
        Error::Input(error.0)
    }
}

/// An [`InputError`] with a formatted message.
macro_rules! refusal {
    ($($message:tt)*) => { $crate::input::InputError(format!($($message)*)) };
}
pub(super) use refusal;
