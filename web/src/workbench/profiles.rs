//! Joins each open profile to the open dumps of the same binary.

use std::cmp::Reverse;

use super::dump::Dump;
use super::{Bench, counted, grouped};

impl Bench {
    /// For whenever a dump has been opened or closed.
    pub(super) fn join_profiles(&mut self) {
        let open = self.open.iter_mut();
        let (mut profiles, dumps): (Vec<_>, Vec<_>) =
            open.partition(|it| it.listing().is_profile());
        // A kernel takes the first figures that it is offered, and the newest are wanted.
        profiles.sort_by_key(|profile| Reverse(profile.id));
        for profile in &mut profiles {
            profile.joins.clear();
        }
        let mut has_changed = false;
        for dump in dumps {
            let had_samples = dump.listing().samples().is_some();
            dump.joins.clear();
            dump.change_listing(sassmatch::Listing::forget_joined);
            for profile in &mut profiles {
                join(dump, profile);
            }
            if had_samples || dump.listing().samples().is_some() {
                dump.start_over(self.matcher.as_ref());
                has_changed = true;
            }
        }
        if has_changed {
            self.forget_findings();
            self.linting.forget_found();
            self.checking.forget_runs();
        }
    }
}

fn join(dump: &mut Dump, profile: &mut Dump) {
    let Some(joining) = dump.change_listing(|own| own.join_profile(profile.listing())) else {
        return;
    };
    let mut sentences = vec![format!(
        "{} has the samples of {} of the {} in {}.",
        dump.name,
        grouped(joining.joined.len()),
        counted(profile.listing().kernels().len(), "kernel"),
        profile.name
    )];
    sentences.extend(joining.notes(profile.listing()));
    dump.joins.push(sentences.join(" "));
    profile.joins.push(sentences.join(" "));
}
