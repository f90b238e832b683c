//! What the excerpt of a large dump keeps, and what it says of itself.

use super::*;

#[test]
fn an_excerpt_keeps_what_breaks_an_absence_and_does_not_pass() {
    let whole = large();
    let (link, document, copy) = shared(NO_STORES, Some(5), &whole);
    assert!(
        link.is_excerpt && link.url.len() > 6500,
        "{}",
        link.url.len()
    );
    assert_eq!(document.selected, Some(5));
    assert_eq!(answer(NO_STORES, &copy), (0, true));
    assert_eq!(answer("STG", &copy).0, 2);
    assert!(copy.gaps().all(|gap| gap.kind() == GapKind::Excerpt) && !copy.may_lack_kernels());

    let held = sassmatch::english::grouped(copy.instruction_count());
    let hash = &whole.digest()[..12];
    let first =
        format!("This is an excerpt: {held} of 3,000 instructions of the dump with hash {hash}.");
    assert_eq!(description(&copy, "STG"), first);
    assert_eq!(
        description(
            &copy,
            "instruction_count_is(\n  like('STG'),\n  count = 0\n)"
        ),
        first + " In the whole dump the sender had 0 matches."
    );
}

#[test]
fn an_excerpt_keeps_a_far_match_and_makes_none_across_a_cut() {
    let load = "LDG.E R0, desc[UR4][R2.64]";
    let whole: Listing = noise("k", 3000, &[(2500, load), (2600, STORE)])
        .parse()
        .unwrap();
    assert_eq!(answer(CARRY, &shared(CARRY, Some(0), &whole).2), (1, false));

    let (_, _, copy) = shared("any_of(like('LDG'), like('STG'))", Some(0), &whole);
    assert_eq!(texts(&copy).last_chunk(), Some(&[load, STORE]));
    assert_eq!(
        answer("findall(instructions_are(like('LDG'), like('STG')))", &copy),
        (0, true)
    );
}

#[test]
fn the_selected_kernel_stays_decided_and_others_give_their_matches() {
    let text = noise("small", 50, &[]) + &noise("large", 3000, &[(2900, STORE)]);
    let whole: Listing = text.parse().unwrap();
    let (link, _, copy) = shared("STG", Some(7), &whole);
    assert_eq!(
        link.holds,
        "an excerpt, 51 of 3,050 instructions: the selected kernel, and deciding lines of others"
    );
    assert_eq!(
        (copy.kernel_at(0).gaps().len(), answer("STG", &copy).0),
        (0, 1)
    );

    let link = Linker::new(&sharing("STG", None), "k", &whole)
        .link_to(7)
        .unwrap();
    assert_eq!(
        link.holds,
        "an excerpt, 50 of 3,050 instructions: the selected kernel"
    );
    let (_, copy) = opened(&link.url);
    assert_eq!(answer("STG", &copy), (0, true));
    assert!(description(&copy, "STG").ends_with("the sender had 1 match."));
}

#[test]
fn a_link_from_an_excerpt_is_an_excerpt_of_the_first_dump() {
    let whole = large();
    let (_, _, first) = shared(NO_STORES, Some(5), &whole);
    for base_url in [String::new(), "x".repeat(4000)] {
        let link = Link::new(&Sharing::new(Query::new("EXIT"), &base_url), "k", &first).unwrap();
        assert!(
            link.is_excerpt && link.holds.contains("of 3,000 instructions"),
            "{}",
            link.holds
        );
        let (_, second) = opened(&link.url);
        assert_eq!(second.excerpt().unwrap().digest(), Some(&*whole.digest()));
        assert_eq!(answer(NO_STORES, &second), (0, true));
        assert!(!description(&second, "EXIT").contains("sender"));
    }
}

#[test]
fn an_excerpt_keeps_the_dumps_own_gaps_and_each_lines_bytes() {
    let text = noise("k", 3000, &[(2000, "not ! code")]);
    let (_, _, copy) = shared("NOP", Some(0), &text.parse().unwrap());
    let kinds: Vec<_> = copy.gaps().map(|gap| gap.kind()).collect();
    assert_eq!(kinds, [GapKind::Unreadable, GapKind::Excerpt]);

    let mut random = fastrand::Rng::with_seed(3);
    let moves = (0..3000).flat_map(|_| [0x7e00_02ff, random.u32(..)]);
    let code: Vec<u8> = moves
        .chain([0xbf81_0000])
        .flat_map(u32::to_le_bytes)
        .collect();
    let whole = Listing::read_machine_code(&code[..], "gfx803".parse().unwrap()).unwrap();
    let (link, _, copy) = shared("like('s_endpgm')", Some(1000), &whole);
    assert!(link.is_excerpt && texts(&copy).last() == Some(&"s_endpgm"));
    for line in copy.kernel_at(0).instructions() {
        let original = whole
            .kernel_at(0)
            .instruction_at(line.offset().unwrap())
            .unwrap();
        assert_eq!(
            line.machine_code().unwrap(),
            original.machine_code().unwrap()
        );
    }
}

#[test]
fn a_comment_that_cannot_be_read_is_a_gap() {
    let comments = [
        "Excerpt of {\"digest\":\"a\\nb\"}",
        "Kernel facts [",
        "Assumed sm_none",
    ];
    for comment in comments {
        let listing: Listing = format!("//## {comment}\nNOP ;").parse().unwrap();
        assert!(listing.may_lack_kernels(), "{comment}");
        assert_eq!(listing.excerpt().and_then(Excerpt::digest), None);
    }
}

#[test]
fn marking_puts_a_gap_wherever_the_code_does_not_show_its_edge() {
    let cases: [(&str, &[usize]); 4] = [
        ("/*0000*/ EXIT ;\n/*0010*/ BRA 0x10 ;\n/*0020*/ NOP ;", &[]),
        ("/*0000*/ MOV R1, R2 ;\n/*0010*/ EXIT ;", &[2]),
        ("/*0040*/ EXIT ;\n.L_x_1:\n/*0050*/ BRA `(.L_x_1) ;", &[0]),
        ("MOV R1, R2 ;", &[0, 1]),
    ];
    for (text, gaps) in cases {
        let marked = Excerpt::mark(text, 20_000);
        let listing: Listing = marked.parse().unwrap();
        assert_eq!(gap_positions(&listing), gaps, "{text}");
        assert!(listing.may_lack_kernels());
        assert!(description(&listing, "NOP").ends_with(" of 20,000 instructions."));
        assert_eq!(Excerpt::mark(&marked, 30_000), marked);
    }
    assert_eq!(Excerpt::mark("NOP ;", 1), "NOP ;");
}
