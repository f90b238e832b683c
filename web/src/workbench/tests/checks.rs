//! The grid of checks.

use sassmatch::findings::Rules;

use super::support::TWO_KERNELS;
use super::*;

#[test]
fn a_saved_check_comes_back_whole_and_keeps_the_comments_before_it() {
    let query = Query {
        arch: "sm_90a".parse().ok(),
        ..Query::new(r"PatternMatcher(pattern=r'LDG\.E\.64 .*')")
    };
    let expectations = Expectations {
        must: vec!["NOP\nLDG.E.64 R4, [R2] // '''\"".to_owned()],
        must_not: vec!["EXIT".to_owned()],
    };
    let mut new = NewCheck::named("a \"b\"");
    (new.query, new.expectations) = (Some(query.clone()), expectations.clone());
    let rules = Rules::built_in();
    let file = new.append_to("version = 1 # ours\n", &rules).unwrap();
    assert!(file.starts_with("version = 2 # ours"), "{file}");
    assert!(
        new.append_to(&file, &rules)
            .unwrap_err()
            .message()
            .contains("already")
    );

    let bench = checked(TWO_KERNELS, &file, None);
    let grid = bench.check_grid(0..9);
    assert_eq!(
        grid.summary,
        "0 of 1 check passed. By kernel: 1 passed, 1 failed"
    );
    let cells = grid.rows.iter().map(|row| {
        let detail = bench
            .cell_detail(CellId {
                column: 0,
                kernel: row.kernel.index,
            })
            .unwrap();
        assert_eq!(detail.matcher, Some((query.clone(), expectations.clone())));
        (row.cells[0], detail.instruction)
    });
    assert!(cells.eq([(CheckStatus::Fail, 3), (CheckStatus::Pass, 1)]));
}

fn checked(dump: &str, checks: &str, baseline: Option<String>) -> Bench {
    let files = baseline.map(|text| Attachment {
        name: "b.toml".to_owned(),
        text: text.into(),
    });
    let gate = Gate {
        checks: checks.to_owned(),
        files: Vec::from_iter(files),
    };
    let mut bench = bench(dump, &Query::new("NOP"));
    bench.set_gate(&gate).unwrap();
    while bench.step() {}
    bench
}

#[test]
fn no_kernel_passes_a_check_that_fails_on_a_must_line() {
    let file = "version = 1\n[[check]]\nname = 'c'\nmatcher = 'LDG'\nmust = ['EXIT']";
    let summary = checked(TWO_KERNELS, file, None).check_grid(0..9).summary;
    assert_eq!(
        summary,
        "0 of 1 check passed. By kernel: 0 passed, 0 failed, 2 undecided, and 1 other fault"
    );
}

#[test]
fn a_baseline_is_a_column_of_its_own() {
    let build =
        |registers| format!("Function k:\nREG:{registers} STACK:0 SHARED:0\nFunction : k\nEXIT ;");
    let baseline = checked(&build(32), "", None).baseline_text().unwrap();
    let bench = checked(&build(40), "", Some(baseline));
    let detail = bench
        .cell_detail(CellId {
            column: 0,
            kernel: 0,
        })
        .unwrap();
    assert_eq!(
        bench.check_grid(0..9).summary,
        "0 of 1 check passed. By kernel: 0 passed, 1 failed"
    );
    assert_eq!(detail.reasons, ["registers: 32 → 40"]);
}
