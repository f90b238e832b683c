//! `sassmatch link`, and the exports.

use super::*;

#[test]
fn the_command_line_says_when_it_made_an_excerpt() {
    for (dump, is_excerpt) in [
        (TWO_KERNELS.to_owned(), false),
        (noise("k", 3000, &[(2900, STORE)]), true),
    ] {
        let ran = run(&["link", "--json", NO_STORES, "-"], &dump);
        assert_eq!((ran.code, &ran.json()["excerpt"]), (0, &json!(is_excerpt)));
        assert_eq!(
            ran.err.contains("excerpt") && ran.err.contains("--workspace"),
            is_excerpt
        );
        let (_, copy) = opened(ran.json()["url"].as_str().unwrap());
        assert_eq!(answer("STG", &copy).0, 1);
    }
}

/// The heading and the dump that `link --workspace` writes.
fn workspace(args: &[&str], input: &[u8]) -> (Value, Vec<u8>) {
    let file = tempfile::NamedTempFile::new().unwrap();
    let command = ["link", "--workspace", file.path().to_str().unwrap()];
    let ran = run(&[&command, args].concat(), input);
    assert!(ran.code == 0 && ran.out.contains("#v2."), "{}", ran.err);
    let bytes = std::fs::read(file).unwrap();
    assert!(bytes.starts_with(b"{\"sassmatch_workspace\":2,"));
    let (heading, dump) = bytes.split_at(bytes.iter().position(|&byte| byte == b'\n').unwrap() + 1);
    let heading: Value = serde_json::from_slice(heading).unwrap();
    assert_eq!(heading["dumps"][0]["bytes"], dump.len());
    (heading, dump.to_vec())
}

#[test]
fn a_workspace_holds_the_question_and_the_dumps_own_bytes() {
    let path = fixture_path("inputs/powershell-utf16.sass");
    let bytes = std::fs::read(&path).unwrap();
    let flags = ["--cuda", "12.8", "--must-not", "EXIT", "like('*')"];
    let (heading, dump) = workspace(&[&flags[..], &[path.to_str().unwrap()]].concat(), b"");
    let expected = json!({
        "sassmatch_workspace": 2, "matcher": "like('*')", "flavor": "exact", "arch": null,
        "cuda": "12.8.0", "must": [], "must_not": ["EXIT"],
        "dumps": [{"name": "powershell-utf16.sass", "bytes": bytes.len(), "selected": 0}],
    });
    assert_eq!((heading, &dump), (expected, &bytes));
    assert_eq!(workspace(&["NOP", "-"], &bytes).1, bytes);

    let (heading, dump) = workspace(&["--kernel", "plain", "STG", "-"], TWO_KERNELS.as_bytes());
    let listing = Listing::read(&dump[..]).unwrap();
    assert_eq!(
        (texts(&listing).len(), &heading["dumps"][0]["selected"]),
        (2, &json!(1))
    );
}

#[test]
fn a_workspace_is_not_written_over_its_dump() {
    let mut file = tempfile::NamedTempFile::new().unwrap();
    file.write_all(TWO_KERNELS.as_bytes()).unwrap();
    let path = file.path().to_str().unwrap();
    let ran = run(&["link", "--workspace", path, "NOP", path], "");
    assert!(
        ran.code == 2 && ran.err.contains("the dump itself"),
        "{}",
        ran.err
    );
    assert_eq!(std::fs::read_to_string(path).unwrap(), TWO_KERNELS);
}

#[test]
fn an_export_says_what_it_reads_lacks_or_refuses() {
    let export = |kind, matcher, listing| {
        Export::new(kind, &sharing(matcher, Some(0)), "k.sass", listing).unwrap()
    };
    let whole = large();
    let (_, _, excerpt) = shared(NO_STORES, Some(5), &whole);
    for kind in [ExportKind::Shell, ExportKind::Rust] {
        assert_eq!(
            export(kind, "STG", &whole).reads_file.as_deref(),
            Some("k.sass")
        );
    }
    for kind in [
        ExportKind::Markdown,
        ExportKind::Shell,
        ExportKind::Rust,
        ExportKind::Python,
    ] {
        let export = export(kind, "StoreGlobalMatcher()", &excerpt);
        assert!(export.text.contains("This is an excerpt: "), "{kind:?}");
        assert_eq!((export.reads_file, export.refusal), (None, None));
    }
    assert!(
        export(ExportKind::Markdown, "STG", &whole)
            .text
            .contains("(with an excerpt, ")
    );
    assert!(
        export(ExportKind::Markdown, NO_STORES, &excerpt)
            .text
            .contains("1 kernel is undecided")
    );
    let refused = export(ExportKind::Python, NO_STORES, &whole);
    assert!(refused.refusal.unwrap().ends_with("it has no like"));
}
