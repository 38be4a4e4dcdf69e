//! The committed completions and man pages are those of the command's definition.

use clap_complete::Shell;
use ipucost::internals::command;

use crate::support::{Folder, assert_up_to_date, repository, run};

#[test]
fn completions_are_current() {
    for (shell, file) in [(Shell::Bash, "ipucost.bash"), (Shell::Zsh, "_ipucost"), (Shell::Fish, "ipucost.fish")] {
        let script = run(&format!("completions {shell}")).succeeded().shows(&["keep-prob"]).stdout;
        assert_up_to_date(&format!("completions/{file}"), &script);
    }
}

#[test]
fn man_pages_are_current() {
    let (mut command, fresh) = (command().disable_help_subcommand(true), Folder::new());
    command.build();
    clap_mangen::generate_to(command, fresh.path("")).unwrap();
    for page in fresh.files() {
        // The examples are to be copied, so they are neither filled nor hyphenated.
        assert_up_to_date(&format!("man/{page}"), &fresh.text(&page).replace(".SH EXTRA\n", ".SH EXTRA\n.nh\n.nf\n"));
    }
    assert_eq!(std::fs::read_dir(repository("man")).unwrap().count(), fresh.files().len(), "a page has no command");
}

#[test]
fn completions_offer_metrics_and_vertices() {
    run("completions bash").shows(&["--budget) COMPREPLY=($(compgen -W \"cycles poplibs_cycles", "poprand::Uniform"]);
}
