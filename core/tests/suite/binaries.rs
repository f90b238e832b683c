//! Binaries, as far as they need no vendor's tool. `tests/python` has the rest.

use std::io::Cursor;

use sassmatch::Reader;
use sassmatch::binary::Contents;

use crate::cli::run;
use crate::gate::assert_says;
use crate::reading::gzipped;
use crate::support::amd_bytes;

/// The first bytes of an ELF file for NVIDIA's GPUs.
const CUBIN: &[u8] = b"\x7fELF\x02\x01\x01\x41\x08\0\0\0\0\0\0\0\x02\0\xbe\0";

#[test]
fn a_hip_object_gives_its_code_objects_compressed_or_not() {
    for name in ["offload.o", "offload.compressed.o"] {
        let contents = Contents::read(Cursor::new(amd_bytes(name))).unwrap();
        let found = contents
            .amd
            .iter()
            .map(|code| (code.arch().to_string(), code.is_decoded()));
        assert!(found.eq([("gfx803".to_owned(), true), ("gfx90a".to_owned(), false)]));
        assert!(contents.amd[1].heading().contains(" SHARED:256") && contents.nvidia.is_empty());
        assert_says(
            &run(
                &["match", "--select-arch", "gfx803", "s_barrier", "-"],
                amd_bytes(name),
            ),
            0,
            "reverse gfx803",
        );
    }
}

#[test]
fn no_cut_or_changed_byte_panics_and_no_cut_is_taken_for_the_whole() {
    let mut random = fastrand::Rng::with_seed(15);
    for name in ["offload.o", "offload.compressed.o"] {
        let whole = amd_bytes(name);
        for _ in 0..300 {
            let at = random.usize(20..whole.len());
            assert!(
                Contents::read(Cursor::new(&whole[..at])).is_err(),
                "{name} cut at {at}"
            );
            let mut changed = whole.clone();
            changed[at] = random.u8(..);
            _ = Contents::read(Cursor::new(changed));
        }
    }
}

#[test]
fn a_missing_tool_is_named() {
    let missing = run(&["stats", "--cuobjdump", "/no/such/cuobjdump", "-"], CUBIN);
    assert_says(
        &missing,
        2,
        "--cuobjdump /no/such/cuobjdump: there is no such program",
    );
}

#[test]
fn the_library_gives_the_command_that_makes_a_files_dump() {
    for (name, bytes, command) in [
        (
            "my k.cubin",
            CUBIN.to_vec(),
            "`cuobjdump -sass -res-usage 'my k.cubin' > 'my k.cubin.sass'`",
        ),
        (
            "libhip.so",
            amd_bytes("offload.o"),
            "`sassmatch dump libhip.so > libhip.so.sass`",
        ),
        (
            "k.hsaco",
            amd_bytes("loads.gfx90a.hsaco"),
            "`llvm-objdump -d k.hsaco > k.hsaco.sass`",
        ),
        (
            "k.hipfb",
            b"CCOB\x03\0\x01\0, and then the packed bytes".to_vec(),
            "`sassmatch dump k.hipfb >",
        ),
        (
            "k.sass.bz2",
            b"BZh91AY&SY, and then the packed bytes".to_vec(),
            "`bunzip2 -k k.sass.bz2`",
        ),
        ("k.cubin.gz", gzipped(CUBIN), "`gunzip -k k.cubin.gz`"),
    ] {
        let mut reader = Reader::of_file(name);
        let error = reader
            .feed(&bytes)
            .and_then(|()| reader.finish())
            .unwrap_err();
        assert!(error.message().contains(command), "{error}");
    }
}
