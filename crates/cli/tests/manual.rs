//! The manual says what the command does.

mod support;

use std::fs;

use support::*;

#[test]
fn the_reference_is_current() {
    let written = fs::read_to_string(root().join("docs/reference.md")).unwrap();
    assert!(
        written == Scratch::new().prints("methods"),
        "run: overtone methods > docs/reference.md"
    );
}

#[test]
fn its_commands_run() {
    let mut commands = 0;
    for page in fs::read_dir(root().join("docs")).unwrap() {
        let Ok(text) = fs::read_to_string(page.unwrap().path()) else {
            continue;
        };
        let (scratch, text) = (
            Scratch::new(),
            text.replace("\\\n", "")
                .replace("examples/", "")
                .replace("docs/", ""),
        );
        let blocks = text
            .split("```sh\n")
            .skip(1)
            .flat_map(|block| block.split("```").next());
        for command in blocks
            .flat_map(str::lines)
            .filter_map(|line| line.strip_prefix("overtone "))
        {
            let command = command.split(" #").next().unwrap();
            match command.split_once(" > ") {
                Some((arguments, file)) => scratch.write(file.trim(), scratch.prints(arguments)),
                None => assert!(!scratch.prints(command).is_empty(), "{command}"),
            }
            commands += 1;
        }
    }
    assert!(commands >= 5, "only {commands} commands were found");
}
