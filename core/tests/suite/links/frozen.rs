//! The links of each released format.

use super::*;

fn version_1(listing: &str) -> (Document, Listing) {
    let stored = json!({
        "matcher": NO_STORES, "flavor": "exact", "arch": null, "cuda": "13.0.0",
        "must": [], "must_not": [], "name": "k", "listing": listing, "selected": 0,
    });
    opened(&format!("#{}", link_of(stored.to_string().as_bytes())))
}

#[test]
fn a_link_of_version_1_that_was_cut_gets_gaps() {
    let cases: [(&str, &[usize]); 4] = [
        (
            "Function : k\n/*0000*/ MOV R1, R2 ;\n/*0010*/ @P0 EXIT ;",
            &[2],
        ),
        ("Function : k\n/*0400*/ EXIT ;\n/*0410*/ BRA 0x410 ;", &[0]),
        // It is long enough to have been cut, and an `EXIT` may stand anywhere.
        (&noise("k", 600, &[(599, "EXIT")]), &[600]),
        (&"/**/ MOV R1, R2 ;\n".repeat(2000), &[0, 2000]),
    ];
    for (text, gaps) in cases {
        let (document, listing) = version_1(text);
        assert_eq!(gap_positions(&listing), gaps);
        assert_eq!(answer(NO_STORES, &listing), (0, true));
        assert!(document.caveat.unwrap().contains("excerpt"));
        assert!(shared("NOP", None, &listing).0.is_excerpt);
    }
}

#[test]
fn a_link_of_version_1_that_shows_no_cut_keeps_its_answer() {
    let whole_kernel = noise("k", 600, &[(599, "BRA 0x2570")]);
    let cases = [
        (&*whole_kernel, true),
        ("Function : \n/*0060*/ MOV R1, R2 ;", false),
        (TWO_KERNELS, false),
    ];
    for (text, has_caveat) in cases {
        let (document, listing) = version_1(text);
        assert_eq!(
            (&*document.listing, document.caveat.is_some()),
            (text, has_caveat)
        );
        assert_eq!(answer(NO_STORES, &listing), (1, false));
    }
}

fn frozen(name: &str) -> (Document, Listing) {
    let link = fixture(&format!("frozen/{name}"));
    opened(&format!("#{}", link.rsplit('#').next().unwrap()))
}

#[test]
fn the_frozen_links_of_version_1_open() {
    for (name, count) in [("link-v1.txt", 2), ("b502a61/link.txt", 1)] {
        let (document, listing) = frozen(name);
        let found = document.query.parse().unwrap().find(&listing).unwrap();
        assert_eq!((found.count(), listing.gaps().count()), (count, 0));
    }
}

#[test]
fn the_frozen_link_of_version_2_opens() {
    let (document, listing) = frozen("link-v2.txt");
    let settings = Query {
        flavor: sassmatch::Flavor::Reprospect,
        arch: "sm_90a".parse().ok(),
        cuda: "12.8".parse().unwrap(),
        ..Query::new("LoadGlobalMatcher()")
    };
    assert_eq!(
        (&document.query, &*document.dump_name),
        (&settings, "stated.sass")
    );
    assert_eq!(document.expectations.must, ["LDG.E R0, desc[UR4][R2.64]"]);
    assert_eq!(document.expectations.must_not, ["EXIT"]);
    let original: Listing = fixture("frozen/b502a61/stated.sass").parse().unwrap();
    assert_eq!(content(&listing), content(&original));
    assert_eq!(
        listing
            .instruction(document.selected.unwrap())
            .unwrap()
            .opcode(),
        "LDG"
    );
    assert_eq!((listing.excerpt(), document.caveat), (None, None));
}

#[test]
fn the_frozen_excerpt_of_version_2_opens() {
    let (document, listing) = frozen("link-v2-excerpt.txt");
    assert_eq!(document.query.matcher, NO_STORES);
    assert_eq!(answer(NO_STORES, &listing), (0, true));
    assert!(listing.may_lack_kernels() && answer("STG", &listing).0 == 2);
    assert_eq!(
        description(&listing, NO_STORES),
        "This is an excerpt: 93 of 3,001 instructions of the dump with hash b041ab666883. \
         In the whole dump the sender had 1 match."
    );
}
