//! AMD GCN3 machine code and code objects.
//!
//! ```
//! use sassmatch::gcn3;
//!
//! let load = gcn3::decode(&[0x02, 0x00, 0x02, 0xc0, 0x04, 0x00, 0x00, 0x00])?;
//! assert_eq!(load.to_string(), "s_load_dword s0, s[4:5], 0x4");
//! assert_eq!((load.format().to_string(), load.size()), ("SMEM".to_owned(), 8));
//! # Ok::<(), gcn3::DecodeError>(())
//! ```
//!
//! To match patterns in a code object, give it to [`Listing::read`](crate::Listing::read).

mod decode;
mod object;

pub use decode::*;
pub use object::*;
