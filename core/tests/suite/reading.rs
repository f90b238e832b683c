use std::io::Read;

use sassmatch::Listing;

use crate::support::{TWO_KERNELS, texts};

#[test]
fn reads_names_offsets_and_control_codes() {
    let listing: Listing = TWO_KERNELS.parse().unwrap();
    let copy = listing.kernel("copy").unwrap();
    assert_eq!((copy.title().as_str(), copy.arch().unwrap().to_string().as_str()), ("copy(float*)", "sm_90"));
    assert_eq!(copy.instructions().map(|line| line.offset().unwrap()).collect::<Vec<_>>(), [0, 16, 32]);
    let controls: Vec<_> =
        copy.instructions().map(|line| line.control().map(|control| (control.stall(), control.wait()))).collect();
    assert_eq!(controls, [Some((5, 4)), None, None]);
    assert_eq!(listing.kernels().len(), 2);
}

/// Hands over one byte at a time.
struct Trickle<'a>(&'a [u8]);

impl Read for Trickle<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> std::io::Result<usize> {
        self.0.read(&mut buffer[..1])
    }
}

#[test]
fn neither_chunking_nor_encoding_changes_the_result() {
    let whole: Listing = TWO_KERNELS.parse().unwrap();
    let windows = format!("\u{feff}{}", TWO_KERNELS.replace('\n', "\r\n"));
    let utf16: Vec<u8> = windows.encode_utf16().flat_map(u16::to_le_bytes).collect();
    for bytes in [TWO_KERNELS.as_bytes(), windows.as_bytes(), &utf16] {
        assert_eq!(texts(&Listing::read(Trickle(bytes)).unwrap()), texts(&whole));
    }
}

#[test]
fn a_damaged_instruction_is_counted_and_shown() {
    let listing: Listing =
        "/*0000*/ NOP ;\n/*0010*/ LDG.E R0, desc[UR4][R2.6\nLDG looks right to me\nFADD R0, , R1\n".parse().unwrap();
    assert_eq!(texts(&listing), ["NOP"]);
    assert_eq!(listing.unreadable_lines().collect::<Vec<_>>(), [(2, "LDG.E R0, desc[UR4][R2.6"), (4, "FADD R0, , R1")]);
}

#[test]
fn nothing_to_read_is_an_error() {
    for (text, cause) in [("", "empty"), ("hello\n", "no SASS instruction"), ("\nFADD R0, , R1", "line 2")] {
        assert!(text.parse::<Listing>().unwrap_err().message().contains(cause), "{text:?}");
    }
}
