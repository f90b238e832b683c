use std::io::Read;

use sassmatch::{Listing, Reader};

use crate::support::{TWO_KERNELS, fixture, samples, texts};

#[test]
fn reads_names_offsets_and_control_codes() {
    let listing: Listing = TWO_KERNELS.parse().unwrap();
    let copy = listing.kernel("copy").unwrap();
    assert_eq!(
        (
            copy.title().as_str(),
            copy.arch().unwrap().to_string().as_str()
        ),
        ("copy(float*)", "sm_90")
    );
    assert_eq!(
        copy.instructions()
            .map(|line| line.offset().unwrap())
            .collect::<Vec<_>>(),
        [0, 16, 32]
    );
    let controls: Vec<_> = copy
        .instructions()
        .map(|line| {
            line.control()
                .map(|control| (control.stall(), control.wait()))
        })
        .collect();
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
    for bytes in [
        TWO_KERNELS.as_bytes(),
        windows.as_bytes(),
        &utf16,
        TWO_KERNELS.replace('\n', "\r").as_bytes(),
    ] {
        assert_eq!(
            texts(&Listing::read(Trickle(bytes)).unwrap()),
            texts(&whole)
        );
    }
}

#[test]
fn a_damaged_instruction_is_counted_and_shown() {
    let listing: Listing =
        "/*0000*/ NOP ;\n/*0010*/ LDG.E R0, desc[UR4][R2.6\nLDG looks right to me\nFADD R0, , R1\n"
            .parse()
            .unwrap();
    assert_eq!(texts(&listing), ["NOP"]);
    assert_eq!(
        listing.unreadable_lines().collect::<Vec<_>>(),
        [(2, "LDG.E R0, desc[UR4][R2.6"), (4, "FADD R0, , R1")]
    );
}

#[test]
fn nothing_to_read_is_an_error() {
    for (text, cause) in [
        ("", "empty"),
        ("hello\n", "no SASS instruction"),
        ("\nFADD R0, , R1", "line 2"),
    ] {
        assert!(
            text.parse::<Listing>()
                .unwrap_err()
                .message()
                .contains(cause),
            "{text:?}"
        );
    }
}

pub fn gzipped(bytes: &[u8]) -> Vec<u8> {
    let mut packed = Vec::new();
    flate2::read::GzEncoder::new(bytes, flate2::Compression::fast())
        .read_to_end(&mut packed)
        .unwrap();
    packed
}

#[test]
fn every_form_is_read_with_no_setting_gzipped_or_not() {
    assert!(samples().len() > 30);
    for (bytes, expected) in samples() {
        for read in [
            Listing::read(&bytes[..]),
            Listing::read(&gzipped(&bytes)[..]),
            Listing::read(Trickle(&bytes)),
        ] {
            let Some(kernels) = expected["kernels"].as_array() else {
                let message = read.unwrap_err().to_string();
                assert!(
                    expected["message_names"]
                        .as_array()
                        .unwrap()
                        .iter()
                        .any(|name| message.contains(name.as_str().unwrap())),
                    "{message}"
                );
                assert!(message.contains("cuobjdump -sass"), "{message}");
                continue;
            };
            let listing = read.unwrap();
            assert_eq!(
                (listing.kernels().len(), listing.unreadable_count()),
                (kernels.len(), 0),
                "{expected}"
            );
            for (kernel, expected) in listing.kernels().zip(kernels) {
                assert_eq!(
                    expected["instructions"],
                    kernel
                        .instructions()
                        .map(|line| line.text())
                        .collect::<serde_json::Value>()
                );
                assert!(
                    expected["name"].is_null() || expected["name"].as_str() == kernel.name(),
                    "{kernel:?}"
                );
                assert_eq!(
                    expected["arch"].as_str(),
                    kernel.arch().map(|arch| arch.to_string()).as_deref()
                );
            }
        }
    }
}

#[test]
fn control_prefixes_and_source_lines_are_kept() {
    let read = |name: &str| {
        fixture(&format!("inputs/{name}"))
            .parse::<Listing>()
            .unwrap()
    };
    for (name, index, wait, write) in [
        ("maxas.sass", 13, 0x20, 7),
        ("maxas.sass", 10, 0, 5),
        ("triton-get-sass.sass", 10, 0x20, 7),
        ("cuassembler.cuasm", 4, 0, 2),
    ] {
        let control = read(name)
            .kernels()
            .next()
            .unwrap()
            .instructions()
            .nth(index)
            .unwrap()
            .control()
            .unwrap();
        assert_eq!(
            (control.wait(), control.write()),
            (wait, write),
            "{name} {index}"
        );
    }
    let listing = read("nvdisasm-line-info.sass");
    let lines: Vec<u32> = listing
        .kernels()
        .flat_map(|kernel| kernel.instructions())
        .map(|line| line.source().unwrap().1)
        .take(8)
        .collect();
    assert_eq!(lines, [3, 4, 4, 4, 4, 4, 2, 5]);
}

#[test]
fn a_gzip_file_that_is_cut_short_is_refused() {
    let packed = gzipped(TWO_KERNELS.as_bytes());
    assert!(
        Listing::read(&packed[..packed.len() - 20])
            .unwrap_err()
            .message()
            .contains("gzip")
    );
}

#[test]
fn json_may_have_been_through_a_formatter() {
    let original = fixture("inputs/nvdisasm-json.json");
    let formatted = format!(
        "  {:#}",
        serde_json::from_str::<serde_json::Value>(&original).unwrap()
    );
    assert_eq!(
        texts(&formatted.parse().unwrap()),
        texts(&original.parse().unwrap())
    );
}

/// Lines that end in CRLF are never given to the quick reader.
#[test]
fn the_quick_reader_agrees_with_the_general_ones_on_damaged_dumps() {
    let dump = fixture("dumps/vector_loads.sm_80.sass");
    let mut random = fastrand::Rng::with_seed(5);
    for _ in 0..300 {
        let mut damaged = dump.clone();
        for _ in 0..20 {
            let at = random.usize(..damaged.len() - 1);
            let text = [
                "", " ", "\t", "\n", ";", "&", "?", "/", "*", "g", "0", "@P0 ", "[",
            ][random.usize(..13)];
            damaged.replace_range(at..at + random.usize(..2), text);
        }
        let read = |text: &str| {
            let listing: Listing = text.parse().unwrap();
            let lines = listing.kernels().flat_map(|kernel| kernel.instructions());
            let lines = lines.map(|line| {
                (
                    line.index(),
                    line.offset(),
                    line.text().to_owned(),
                    line.control(),
                )
            });
            (lines.collect::<Vec<_>>(), listing.unreadable_count())
        };
        let ((quick, unread), (general, also_unread)) =
            (read(&damaged), read(&damaged.replace('\n', "\r\n")));
        quick
            .iter()
            .zip(&general)
            .for_each(|(quick, general)| assert_eq!(quick, general));
        assert_eq!((quick.len(), unread), (general.len(), also_unread));
    }
}

/// So many distinct texts, each twice, that the reader fetches them ahead. One in 1,000 is damaged.
fn large_dump() -> (String, Vec<String>) {
    let (mut dump, mut readable) = (String::new(), Vec::new());
    for number in 0..60_000 {
        let mut text = format!("MOV R1, {:#x}", number % 30_000);
        if number % 1000 == 999 {
            text.push_str(", [");
        } else {
            readable.push(text.clone());
        }
        let word = "/* 0x000fe20000000800 */";
        dump += &format!("  /*{:04x}*/ {text} ; {word}\n  {word}\n", 16 * number);
    }
    (dump, readable)
}

#[test]
fn a_large_dump_reads_the_same_whatever_size_it_is_said_to_have() {
    let (dump, readable) = large_dump();
    for bytes in [dump.as_bytes(), &gzipped(dump.as_bytes())] {
        let size = bytes.len() as u64;
        for expected in [0, size / 3, size, 15 * size, u64::MAX] {
            let mut reader = Reader::default();
            reader.expect_bytes(expected);
            for piece in bytes.chunks(10_000) {
                reader.feed(piece).unwrap();
            }
            let listing = reader.finish().unwrap();
            assert!(texts(&listing) == readable, "{expected}");
            assert_eq!(listing.distinct_texts().count(), readable.len() / 2);
            let unreadable = listing.unreadable_lines().map(|(number, _)| number);
            assert!(unreadable.eq((1..=60).map(|nth| 2000 * nth - 1)));
        }
    }
}
