//! AMD's listings, as they are pasted.

use super::*;

#[test]
fn amd_tables_keep_all_operands_and_nothing_more() {
    for text in [
        "s_nop      2     Flow Control\ns_waitcnt  vmcnt(0) & lgkmcnt(1)  Flow Control\n\
            v_mov_b32  v0,  4  Vector ALU  4  7E000284\ns_endpgm    Flow Control",
        "0x000100\ts_nop\t2\tFlow Control\t1\n0x000104\ts_waitcnt\tvmcnt(0) & lgkmcnt(1)\tFlow Control\n\
            0x000108\tv_mov_b32\tv0, 4\tVector ALU\n0x00010C\ts_endpgm\t\tFlow Control",
        "Address, Opcode, Operands, Functional Unit\n0x000100,s_nop,2,Flow Control\n\
            0x000104,s_waitcnt,vmcnt(0) & lgkmcnt(1),Flow Control\n\
            0x000108,v_mov_b32,\"v0, 4\",Vector ALU\n0x00010C,s_endpgm,,Flow Control",
        "/*bf800002         */ s_nop 2\n/*bf8c0170         */ s_waitcnt vmcnt(0) & lgkmcnt(1)\n\
            /*000000000008: 7e000284 */ v_mov_b32 v0, 4\n/*bf810000         */ s_endpgm",
    ] {
        let expected = "s_nop 2 / s_waitcnt vmcnt(0) & lgkmcnt(1) / v_mov_b32 v0, 4 / s_endpgm";
        assert_eq!(joined(text), expected, "{text}");
        assert_eq!(joined(&text.replace(' ', "\u{a0}")), expected, "{text}");
    }
    let pair = "v_dual_mov_b32 v0, v1 :: v_dual_mov_b32 v3, v4";
    assert_eq!(read(pair).kernels().len(), 1);
}

#[test]
fn a_waits_counters_match_however_they_are_joined() {
    let waits = [
        "vmcnt(0) lgkmcnt(1)",
        "vmcnt(0) & lgkmcnt(1)",
        "vmcnt(0)&lgkmcnt(1)",
    ];
    let listing = read(&waits.map(|wait| format!("s_waitcnt {wait}\n")).concat());
    let count = |wait: &str| {
        let matcher = Matcher::parse(&format!("like('s_waitcnt {wait}')")).unwrap();
        matcher.find(&listing).unwrap().count()
    };
    assert_eq!(waits.map(count), [3; 3]);
    assert_eq!(count("vmcnt(0)"), 0);
}

#[test]
fn amd_functions_keep_their_names() {
    for text in [
        ".type fill,@function\nfill:\n.Lfunc_begin0:\ns_nop 1\ns_trap 2\n.type copy,@function\ncopy:\ns_endpgm",
        "fill:\ns_cbranch_execz done\ns_endpgm\ncopy:\ncopy$local:\ns_endpgm",
        "fill:\ns_nop 1 // 000000001000: BF800001\ns_endpgm // 000000001004: BF810000\n\
            s_nop 0 // 000000001008: BF800000\ncopy:\ns_endpgm // 000000001100: BF810000",
        "fill:\ns_nop 1 // 000000001000: BF800001\ns_trap 2 // 000000001004: BF920002\n\
            copy:\ns_endpgm // 000000001100: BF810000",
        "0000000000001000 fill:\ns_nop 1\ns_endpgm\n<copy>:\ns_endpgm",
        ".kernel fill\n.text\ns_nop 1\ns_endpgm\n.kernel copy\n.text\ns_endpgm",
        ".kernel fill\n.kernel copy\n.text\nfill:\ns_nop 1\ns_endpgm\ncopy:\ns_endpgm",
        "Disassembly for function fill:\n  0x7f0000001000 <+0>:  s_nop 1\n=> 0x7f0000001004 <+4>:  s_trap 2\n\
            Disassembly for function copy:\n  0x7f0000001108 <+8>:  s_endpgm",
    ] {
        assert_eq!(outline(text), "fill 2, copy 1", "{text}");
    }
}

#[test]
fn a_label_that_is_branched_to_names_no_function() {
    let early_end = "fill:\ns_cbranch_execz skip\ns_endpgm\nskip:\ns_nop 1\ns_endpgm";
    assert_eq!(outline(early_end), "fill 4");
    let excerpt = "again:\ns_nop 1\ns_cbranch_scc1 again";
    assert_eq!(outline(excerpt), "? 2");
    let listing = read(excerpt);
    let labels: Vec<&str> = listing.instruction(0).unwrap().labels().collect();
    assert_eq!(labels, ["again"]);
    assert_eq!(outline("start:\nEXIT ;\nlater:\nEXIT ;"), "? 2");
}

#[test]
fn a_directive_outranks_a_comment_wherever_it_stands() {
    let code = "k:\ns_endpgm\n";
    let comment = "; NumVgprs: 12\n";
    let directive = ".amdhsa_kernel k\n.amdhsa_next_free_vgpr 40\n.end_amdhsa_kernel\n";
    let expression = &directive.replace("40", "max(k.num_vgpr, 1)");
    for (parts, registers) in [
        ([code, directive, comment], 40),
        ([code, comment, directive], 40),
        ([directive, code, comment], 40),
        ([code, "; NumVgprs: 12\nother:\ns_endpgm\n", directive], 40),
        ([code, expression, comment], 12),
    ] {
        let listing = read(&parts.concat());
        let statistics = Statistics::of(listing.kernel_at(0));
        assert_eq!(statistics.registers.value, registers, "{parts:?}");
    }
}
