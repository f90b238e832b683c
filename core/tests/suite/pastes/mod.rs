//! Listings as they come out of logs, searches, forums and tables.

mod amd;
mod two_listings;

use std::process::Command;

use sassmatch::report::Statistics;
use sassmatch::{ErrorKind, Listing, Matcher, Sides};

use crate::reading::gzipped;
use crate::support::{TWO_KERNELS, fixture, texts};

fn read(text: &str) -> Listing {
    let listing: Listing = text
        .parse()
        .unwrap_or_else(|error| panic!("{error}: {text}"));
    assert_eq!(listing.unreadable_lines().next(), None, "{text}");
    listing
}

/// Everything that a link would keep of the listing.
fn whole(listing: &Listing) -> String {
    listing.to_text(0..listing.instruction_count() as u32)
}

fn joined(text: &str) -> String {
    texts(&read(text)).join(" / ")
}

/// Each kernel's name and length.
fn outline(text: &str) -> String {
    let listing = read(text);
    let kernels = listing.kernels().map(|kernel| {
        let name = kernel.name().unwrap_or("?");
        format!("{name} {}", kernel.instructions().len())
    });
    kernels.collect::<Vec<_>>().join(", ")
}

#[test]
fn no_prefix_changes_a_listing() {
    let prefixes = [
        "test (12.8)\tRun make\t2026-03-09T14:02:11.1200000Z ",
        "#14 N.250 ",
        "     N\t",
        "   N  ",
        "N:",
        "N-",
        "N: ",
        "  N │ ",
        "out/my-dump.sass:",
        "./k.txt-",
        "k.sass:N:",
        "k.sass-N-",
        "dump:N:",
        "C:\\work\\k.sass:N:",
        "build-1  | [rank0]: ",
        "> job\tstep\t2026-03-09T14:02:11Z #3 0.1 k.s:N:",
    ];
    for name in [
        "inputs/cuobjdump-cubin.sass",
        "inputs/nvdisasm-line-info.sass",
        "inputs/triton-get-sass.sass",
        "inputs/cuda-gdb-disassemble.txt",
        "inputs/ncu-source.csv",
        "inputs/ncu-print-source.txt",
        "inputs/compiler-explorer.txt",
        "amd/loads.objdump.txt",
    ] {
        let plain = fixture(name);
        let expected = whole(&read(&plain));
        for prefix in prefixes {
            let prefixed = plain.lines().zip(101..).map(|(line, number)| {
                format!("{}{line}\n", prefix.replace('N', &number.to_string()))
            });
            let got = whole(&read(&prefixed.collect::<String>()));
            assert_eq!(got, expected, "{prefix:?} on {name}");
        }
    }
}

#[test]
fn what_grep_finds_in_two_files_is_two_kernels() {
    let found = "a.sass:9: /*0040*/ STL [R1], R0 ;\n--\na.sass:31: /*00f0*/ LDL R0, [R1] ;\n\
        k.cu:3: warning: unused\na.sass-33- /*0100*/ EXIT ;\nb.sass:7: /*0130*/ STL [R1], R2 ;";
    assert_eq!(outline(found), "? 3, ? 1");
    let headed =
        "a.sass\n9: /*0040*/ STL [R1], R0 ;\n11- /*0050*/ NOP ;\n\nb.sass\n7: /*0020*/ EXIT ;";
    assert_eq!(outline(headed), "? 2, ? 1");
}

#[test]
fn an_instruction_behind_something_unknown_is_reported() {
    for line in [
        "E       /*0010*/ LDL R0, [R1] ;",
        "! /*0010*/ LDL R0, [R1] ;",
        "- LDL R0, [R1]",
        "3. @P0 LDL R0, [R1]",
        "Before: LDL R0, [R1]",
        "done: s_endpgm",
        "| LDL R0, [R1] | a spill |",
        "wave 3 = 0xdc500000   flat_load_dword v0, v[0:1]",
        "MOV R1, R2    MOV R3, R4    MOV R5, R6",
        "[{\"SM\":{}},[{\"sass-instructions\":[]}]]",
    ] {
        let listing: Listing = format!("NOP ;\n{line}\nEXIT ;").parse().unwrap();
        assert_eq!(texts(&listing), ["NOP", "EXIT"], "{line}");
        assert_eq!(listing.unreadable_lines().collect::<Vec<_>>(), [(2, line)]);
    }
}

#[test]
fn comments_and_sentences_may_quote_instructions() {
    for line in [
        "// was   LDL R0, [R1] ;",
        "; v_mov_b32 v0, v1",
        "I expected LDL R0, [R1] here",
        "- `LDL R0, [R1]` is the spill",
        "The <code>LDL</code> is slow",
        "s_count = s_total;",
        "  .value_kind:     global_buffer",
        "+ s_barrier is cheap",
    ] {
        assert_eq!(joined(&format!("NOP ;\n{line}\nEXIT ;")), "NOP / EXIT");
    }
    assert_eq!(joined("s_nop 0   ; s_mov_b32 s0, 1"), "s_nop 0");
}

#[test]
fn tags_and_lost_line_breaks_lose_no_instruction() {
    for text in [
        "[code]LDG.E R0, [R2.64];\n@P0 EXIT;[/code]",
        "It gives this:[CODE=asm]LDG.E R0, [R2.64]\n[b]@P0 EXIT[/b][/CODE] Why?",
        "<pre><code class=\"sass\">LDG.E&nbsp;R0,&nbsp;[R2.64]<br/>@P0 EXIT</code></pre>",
        "```LDG.E R0, [R2.64];\n@P0 EXIT;```",
        "LDG.E R0, [R2.64]; @P0 EXIT;",
        "LDG.E R0, [R2.64];@P0 EXIT",
        "LDG.E R0, [R2.64] ;      @P0 EXIT ; // done",
        "LDG.E R0, [R2.64] @P0 EXIT",
        "/*0000*/ LDG.E R0, [R2.64] ; /* 0x0000000402007981 */ /*0010*/ @P0 EXIT ;",
        ".L_x_0: LDG.E R0, [R2.64] ;\n.L_x_1: @P0 EXIT ;",
    ] {
        assert_eq!(joined(text), "LDG.E R0, [R2.64] / @P0 EXIT", "{text}");
    }
    assert_eq!(
        joined("v_mov_b32 v[i], v1; s_waitcnt vmcnt(0); s_barrier"),
        "v_mov_b32 v[i], v1 / s_waitcnt vmcnt(0) / s_barrier"
    );
    let one_line = "/*0000*/  NOP ;    /*0010*/  MOV R1, R2 ;    /*0020*/  EXIT ;";
    assert_eq!(joined(one_line), "NOP / MOV R1, R2 / EXIT");
}

#[test]
fn prose_is_no_heading_of_a_table() {
    let dump = fixture("inputs/nvdisasm-default.sass");
    for prose in [
        "Comparing flags, source, and output:",
        "Source, then the listing:",
        "Address, source, and so on",
        "flags,source,output",
        "Kernel name, as the tool prints it:",
    ] {
        let listing = read(&format!("{prose}\n{dump}"));
        assert_eq!(whole(&listing), whole(&read(&dump)), "{prose}");
    }
}

#[test]
fn rows_of_the_profilers_window_lose_their_metrics() {
    for text in [
        "9   00007f20 1be00080       LDG.E R0, [R2.64]  12  64\n10  00007f20 1be00090  @P0  EXIT",
        "9 00007f20 1be00080 LDG.E R0, [R2.64]\n10 00007f20 1be00090 @P0 EXIT",
        "00007f20 1be00080\tLDG.E R0, [R2.64]\tGlobal\t12\n00007f20 1be00090\t@P0 EXIT\t3",
        "#\tAddress\tSource\tSamples\n9\t00007f20 1be00080\tLDG.E R0, [R2.64]\t12\n\
            10\t00007f20 1be00090\t@P0 EXIT\t3",
    ] {
        let listing = read(text);
        assert_eq!(texts(&listing), ["LDG.E R0, [R2.64]", "@P0 EXIT"], "{text}");
        assert_eq!(listing.instruction(1).unwrap().offset(), Some(16));
    }
    assert_eq!(
        joined("9\tLDG.E R0, [R2.64]\t12\t64\n10\tEXIT\t3\t64\nNANOSLEEP  100"),
        "LDG.E R0, [R2.64] / EXIT / NANOSLEEP 100"
    );
    assert!("LDG\t12\t3\nSTG\t4\t1".parse::<Listing>().is_err());
}

#[test]
fn every_document_of_json_is_read() {
    let json = fixture("inputs/nvdisasm-json.json");
    let one = outline(&json);
    for between in ["", "\n", "\n\u{feff}", "\n$ nvdisasm -json b.cubin\n"] {
        let both = format!("{}{between}{json}", json.trim());
        assert_eq!(outline(&both), format!("{one}, {one}"));
    }
    assert_eq!(outline(&format!("{json}\nEXIT ;")), format!("{one}, ? 1"));
    let cut = format!("{json}\n{}", &json[..300]).parse::<Listing>();
    assert!(matches!(cut.unwrap_err().kind(), ErrorKind::DamagedDump(_)));
}

#[test]
fn zeros_may_follow_a_member_of_gzip_and_nothing_else_may() {
    let member = gzipped(TWO_KERNELS.as_bytes());
    let kernels =
        |parts: &[&[u8]]| Listing::read(&parts.concat()[..]).map(|listing| listing.kernels().len());
    assert_eq!(kernels(&[&member, &[0; 1]]), Ok(2));
    assert_eq!(kernels(&[&member, &[0; 300_000], &member, &[0; 9]]), Ok(4));
    assert!(kernels(&[&member, &[0; 9], b"EXIT ;"]).is_err());
    assert!(kernels(&[&member[..member.len() - 12], &[0; 512]]).is_err());
}

#[test]
fn no_mixture_of_marks_panics() {
    let pieces = [
        "MOV R1, R2",
        "s_endpgm",
        "v_mov_b32 v0, 1",
        "/*0010*/",
        "/*",
        ";",
        " ",
        "   ",
        "\t",
        "\n",
        "\n",
        "|",
        " | ",
        ">",
        "<",
        "+",
        "-",
        "é",
        "│",
        "12",
        ":",
        "k.s",
        "[code]",
        "<br>",
        "```",
        "0x00001000",
        "00007f20",
        "@P0",
        "//",
        "top:",
        "s_branch top",
        ".kernel ",
        "{",
        ",source,",
    ];
    let mut random = fastrand::Rng::with_seed(11);
    for _ in 0..2000 {
        let text: String = (0..12).filter_map(|_| random.choice(pieces)).collect();
        if let Err(error) = text.parse::<Listing>()
            && matches!(error.kind(), ErrorKind::TwoListings(_))
        {
            assert!(Sides::read(text.as_bytes()).is_ok(), "{text:?}");
        }
    }
}

#[test]
fn markup_comes_off_code_but_not_off_a_name() {
    for name in ["copy(float**, float**)", "scale <b>"] {
        let listing: Listing = format!("Function : {name}\nEXIT ;").parse().unwrap();
        assert_eq!(listing.kernel_at(0).name(), Some(name));
    }
    let bold: Listing = "MOV R0, R1;\n**STL [R1], R0;**\n".parse().unwrap();
    assert_eq!(texts(&bold), ["MOV R0, R1", "STL [R1], R0"]);
}
